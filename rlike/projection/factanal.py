"""Maximum likelihood factor analysis."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from rlike.base.io.cat import cat
from rlike.base.linalg.arguments import failing_as, require_finite_entries
from rlike.base.programming.functions import match_fun
from rlike.language import export, method
from rlike.language.code import Formula, Language
from rlike.language.generics import render
from rlike.modelling.fits import model_call, naresid
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack, principal_axes
from rlike.numeric.projection.factors import ProfileLikelihood, conventional_order, factor_covariance
from rlike.numeric.statistics import moments
from rlike.numeric.statistics.correlation import scaled_to_unit_variances
from rlike.printing.cells import cells, number_cell, number_cells
from rlike.projection.loadings import Loadings, as_loadings
from rlike.projection.observations import FormulaData, chosen_rows, given_moments
from rlike.stats.distributions import pchisq, runif
from rlike.stats.optimisers.optim import Optimum, optim
from rlike.values import (
    NA,
    Array,
    Double,
    Integer,
    List,
    Record,
    RError,
    RStops,
    Vector,
    as_atomic,
    as_value,
)
from rlike.values.conditions import stops_if
from rlike.values.inputs import (
    NumericMatrix,
    as_choice,
    as_count,
    as_digits,
    as_flag,
    as_keywords,
    as_number,
    numeric_matrix,
    refuse_arguments,
    require_finite,
)
from rlike.values.types.vector import numbered_labels

# The search measures uniquenesses in this unit, which sets the length of its first step.
_UNIT = 0.01


class FactorAnalysis(Record):
    """The `loadings` and `uniquenesses` that fit `correlation`, and the test that `factors` are enough."""

    R_CLASS = ("factanal",)
    converged: bool
    loadings: Loadings
    uniquenesses: Vector
    correlation: Array
    criteria: Vector
    factors: float
    dof: float
    method: str
    rotmat: Array
    scores: Array
    STATISTIC: Vector
    PVAL: Vector
    n_obs: int
    call: Language


class _Control(NamedTuple):
    nstart: Any = 1
    trace: Any = False
    lower: Any = 0.005
    opt: Any = None
    rotate: Any = None


@export(
    quoting=True,
    draws=True,
    prints=True,
    calls=True,
    masks=("subset",),
    rows=("x", "data"),
    traits=("shows package",),
)
def factanal(
    x: Any = None, factors: Any = None, data: Any = None, covmat: Any = None, n_obs: Any = NA,
    subset: Any = None, na_action: Any = None, start: Any = None, scores: Any = "none",
    rotation: Any = "varimax", control: Any = None, **settings: Any,
) -> FactorAnalysis:  # fmt: skip
    """Explain the correlations of some variables by a few common factors.

    Args:
        x: A matrix or data frame, or a formula such as "~ a + b + c".
        factors: How many factors to fit.
        covmat, n_obs: Instead of `x`, a covariance matrix and its number of rows, or a result of `cov_wt`.
        subset: The rows to use.
        start: Uniquenesses to start from, a set in each column. The best fit is kept.
        scores: "none", "regression" or "Bartlett".
        rotation: "varimax", "promax", "none", or a function of the loadings.
        control: A list, or keywords: `nstart` starts, all but the first random; `trace`; the `lower` bound
            of a uniqueness; `opt`, the control of `optim`; and `rotate`, arguments for the rotation.
        data, na_action: For a formula, as in `lm`.

    Returns:
        `loadings`, `uniquenesses`, `correlation`, `criteria`, `dof` and, where they apply, `rotmat`,
        `scores` and the chi-squared test's `STATISTIC` and `PVAL`.

    >>> round(factanal(swiss, 2).uniquenesses[1:2], 2)
      Fertility Agriculture
           0.42        0.49
    """
    options = _control(as_keywords(control, "control") | settings)
    kind = as_choice(scores, "scores", ("none", "regression", "Bartlett"))
    matrix, omitted = _observations(x, data, subset, na_action)
    if covmat is not None:
        if kind != "none":
            raise RError("'scores' need the data 'x', and no 'covmat'")
        covariance, _, n_obs = given_moments(covmat, n_obs)
    elif matrix is not None:
        require_finite_entries(matrix, "x")
        means, scatter = moments.means_and_scatter(matrix.data)
        n_obs, names = Integer(len(matrix.data)), matrix.column_names
        covariance = NumericMatrix(scatter / max(n_obs - 1, 1), names, names)
    else:
        raise RError("give the data 'x', or else a covariance matrix 'covmat'")
    fit = _fit(_correlation(covariance), as_count(factors, "factors", 1), start, options)
    if not (isinstance(rotation, str) and rotation == "none"):
        _rotate(fit, match_fun(rotation), as_keywords(options.rotate, "rotate"))
    if omitted is not None:
        fit["na.action"] = omitted
    if matrix is not None and kind != "none":
        weights = _score_weights(fit, kind) / np.sqrt(covariance.data.diagonal())[:, None]
        labels = (matrix.row_names, fit.loadings.dimnames[1])
        fit["scores"] = naresid(omitted, Array(principal_axes.project(matrix.data, means, weights), labels))
    if fit.dof > 0 and not as_atomic(n_obs, "n_obs").is_na().all():
        # Bartlett's (1950) correction brings the statistic nearer to chi-squared.
        size = as_number(n_obs, "n_obs") - 1 - (2 * len(fit.uniquenesses) + 5) / 6 - 2 * fit.factors / 3
        fit["STATISTIC"] = Vector(size * fit.criteria.data[:1], ["objective"])
        fit["PVAL"] = pchisq(fit.STATISTIC, fit.dof, lower_tail=False)
    fit["n.obs"], fit["call"] = n_obs, model_call("factanal")
    return fit


def _control(given: dict[str, Any]) -> _Control:
    # Textbooks name the only method that there is.
    as_choice(given.pop("method", "mle"), "method", ("mle",))
    for name in given.keys() - _Control._fields:
        raise RError(f"'{name}' is not an argument of factanal, nor one of {', '.join(_Control._fields)}")
    return _Control(**given)


def _observations(
    x: Any, data: Any, subset: Any, na_action: Any
) -> tuple[NumericMatrix | None, Vector | None]:
    """The data, and the rows dropped for missing values."""
    if isinstance(x, (str, Formula)):
        variables = FormulaData(x, data, subset, na_action)
        return variables.matrix, variables.omitted
    if data is not None:
        raise RError("'data' is only used when 'x' is a formula")
    refuse_arguments("factanal", subset=x is None and subset is not None)
    if x is None:
        return None, None
    matrix = chosen_rows(numeric_matrix(x), subset)
    if na_action is not None and np.isnan(matrix.data).any():
        raise RError("'x' has missing values, and 'na_action' needs a formula: use '~ .' and 'data'")
    return matrix, None


def _correlation(covariance: NumericMatrix) -> NumericMatrix:
    if len(covariance.data) < 3:
        raise RStops("factor analysis requires at least three variables")
    if not np.isfinite(covariance.data).all():
        raise RError("the variances of 'x' are too large to hold: rescale it")
    if (constant := np.flatnonzero(covariance.data.diagonal() <= 0)).size:
        raise RStops(f"{covariance.column_label(constant[0])} has no positive variance")
    correlation = scaled_to_unit_variances(covariance.data)
    if not np.allclose(correlation, correlation.T, rtol=0, atol=1e-8):
        raise RError("'covmat' must be symmetric")
    if lapack.symmetric_eigenvalues(correlation)[-1] < 1e-14:
        raise stops_if(np.linalg.cond(correlation, 1) * lapack.EPSILON > 1)(
            "the correlation matrix is singular or indefinite: some variables may depend on others"
        )
    return covariance._replace(data=correlation)


def _fit(correlation: NumericMatrix, factors: int, start: Any, options: _Control) -> FactorAnalysis:
    size, names = len(correlation.data), correlation.column_names
    if (dof := ((size - factors) ** 2 - size - factors) / 2) < 0 or factors > size:
        raise RStops(f"{factors} factors are too many for {size} variables")
    likelihood = ProfileLikelihood(correlation.data, factors)
    best = _search(likelihood, _starts(likelihood, start, options.nstart), options)
    loadings = likelihood.loadings(best.par.data)
    labels = (names, numbered_labels(factors, "Factor"))
    criteria = np.array([best.value, *best.counts.doubles()])
    return FactorAnalysis(
        {
            "converged": True,
            "loadings": as_loadings(Array(loadings @ conventional_order(loadings), labels)),
            "uniquenesses": Vector(best.par.data, names),
            "correlation": correlation.to_array(),
            "criteria": Vector(criteria, ["objective", "counts.function", "counts.gradient"]),
            "factors": Double(factors),
            "dof": Double(dof),
            "method": "mle",
        }
    )


def _starts(likelihood: ProfileLikelihood, start: Any, nstart: Any) -> list[Floats]:
    first = likelihood.start()
    if start is None:
        return [first, *(np.full(len(first), each) for each in runif(as_count(nstart, "nstart", 1) - 1).data)]
    require_finite(given := numeric_matrix(start, "start"), "start")
    if len(given.data) != len(first):
        raise RError(f"'start' must have {len(first)} rows, but has {len(given.data)}")
    return list(given.data.T)


def _search(likelihood: ProfileLikelihood, starts: list[Floats], options: _Control) -> Optimum:
    """The best of the searches that converge."""
    if not 0 < (lower := as_number(options.lower, "lower")) < 1:
        raise RError(f"'lower' must be between 0 and 1, but is {lower:g}")
    searches = []
    for number, start in enumerate(starts, 1):
        found = optim(
            start, lambda at: likelihood.misfit(at.data), lambda at: likelihood.gradient(at.data),
            method="L-BFGS-B", lower=lower, upper=1,
            control={"parscale": np.full(len(start), _UNIT)} | as_keywords(options.opt, "opt"),
        )  # fmt: skip
        if as_flag(options.trace, "trace"):
            cat(
                "start", number, "value:", found.value, "uniqs:", *number_cells(found.par.data.round(4)), "\n"
            )
        if found.convergence == 0:
            searches.append(found)
    if not searches:
        raise RStops("unable to optimize from this starting value: try a larger 'nstart' or 'lower'")
    return min(searches, key=lambda found: found.value)


def _rotate(fit: FactorAnalysis, rotation: Any, arguments: dict[str, Any]) -> None:
    result = as_value(rotation(fit.loadings, **arguments))
    fields = dict(result.named_elements()) if isinstance(result, List) else {"loadings": result}
    loadings = numeric_matrix(fields.get("loadings"), "the result of 'rotation'").data
    if loadings.shape != fit.loadings.shape:
        raise RError("'rotation' must return loadings of the size that it is given")
    order = conventional_order(loadings)
    fit["loadings"] = as_loadings(Array(loadings @ order, fit.loadings.dimnames))
    if "rotmat" in fields:
        fit["rotmat"] = Array(numeric_matrix(fields["rotmat"], "rotmat").data @ order)


def _score_weights(fit: FactorAnalysis, kind: str) -> Floats:
    """What multiplies the standardised data: Thomson (1951), or Bartlett (1937)."""
    loadings = fit.loadings.doubles()
    with failing_as("cannot compute the scores"):
        if kind == "regression":
            return lapack.solve(fit.correlation.doubles(), loadings)
        weighted = loadings / fit.uniquenesses.doubles()[:, None]
        return lapack.solve(loadings.T @ weighted, weighted.T).T


@method(render, FactorAnalysis)
def _render(x: FactorAnalysis, digits: Any = 3, **options: Any) -> str:
    fields, shown = dict(x.named_elements()), as_digits(digits)
    call = str(x.call).replace("\n", "")
    text = f"\nCall:\n{call}\n\nUniquenesses:\n{render(round(x.uniquenesses, shown))}"
    text += render(x.loadings, digits=shown, **options)
    if "rotmat" in fields:
        between = factor_covariance(x.rotmat.doubles())
        if not np.allclose(between, np.eye(len(between)), rtol=0, atol=1e-8):
            names = x.loadings.dimnames[1]
            text += "\nFactor Correlations:\n" + render(Array(between, (names, names)), digits=max(shown, 1))
    dof = number_cell(x.dof)
    if "STATISTIC" not in fields:
        misfit = number_cell(round(x.criteria.data[0], 4))
        return f"{text}\nThe degrees of freedom for the model is {dof} and the fit was {misfit} \n"
    return (
        f"{text}\nTest of the hypothesis that {number_cell(x.factors)} "
        f"{'factor is' if x.factors == 1 else 'factors are'} sufficient.\n"
        f"The chi square statistic is {number_cell(round(x.STATISTIC.data[0], 2))} "
        f"on {dof} degree{'' if x.dof == 1 else 's'} of freedom.\n"
        f"The p-value is {cells(x.PVAL.flat, 3)[0]} \n"
    )
