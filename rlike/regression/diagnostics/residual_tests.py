"""Tests of a fit's residuals for outliers, unequal variances and autocorrelation, as in car and lmtest."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.text.p_values import p_value_cells
from rlike.base.vectors.maths import signif
from rlike.language import export, method
from rlike.language.call_sites import argument_text
from rlike.language.code import Formula, formula_of, is_formula
from rlike.language.generics import render
from rlike.modelling.fits import getCall
from rlike.modelling.model_frame import ModelFrame, read_formula
from rlike.modelling.saved_fits import call_arguments
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.linalg import lapack
from rlike.numeric.optimise.quadrature import integral
from rlike.numeric.random import stream
from rlike.numeric.random.sampling import sample_indices
from rlike.numeric.regression import least_squares
from rlike.printing.cells import number_cell
from rlike.regression import fields
from rlike.regression.anova_table import NA
from rlike.regression.diagnostics.influence import Deletions, rstudent
from rlike.regression.generalised.summary import dispersion_of
from rlike.regression.likelihood import linear_fit
from rlike.regression.linear.lm import fit_frame
from rlike.stats.distributions import pchisq, pnorm, pt
from rlike.stats.inference.arguments import p_value_for, sample_of
from rlike.stats.inference.htest import HypothesisTest, htest
from rlike.values import Array, DataFrame, List, RError, Vector, as_value
from rlike.values.inputs import as_choice, as_count, as_flag, as_number, refuse_arguments

_MOST_ROWS_FOR_EXACT = 99


@export(package="car")
def outlierTest(model: Any, cutoff: Any = 0.05, n_max: Any = 10, order: bool = True) -> List:
    """The studentised residuals whose Bonferroni p-value is at most `cutoff`, or else the largest.

    >>> round(outlierTest(lm("dist ~ speed", cars)).bonf_p, 4)
        49
    0.1285
    """
    fields.refuse_matrix_response(linear_fit(model, "outlierTest"), "outlierTest")
    values, edge = rstudent(model), as_number(cutoff, "cutoff")
    if not len(values := values.take(np.flatnonzero(~values.is_na()))):
        raise RError("the fit has no studentised residuals")
    is_known = fields.is_glm(model) and dispersion_of(model)[1] is None
    p = 2 * fields.upper_tail(
        pt, abs(values.data), np.inf if is_known else fields.number(model, "df.residual") - 1
    )
    rows = np.argsort(p, kind="stable") if order else np.arange(len(p))
    outliers = rows[p[rows] * len(p) <= edge][: as_count(n_max, "n_max", 1)]
    shown = values.take(rows := outliers if len(outliers) else p.argmin(keepdims=True))
    adjusted = np.where(p[rows] * len(p) > 1, NA, p[rows] * len(p))
    found = {"rstudent": shown, "p": shown.with_data(p[rows]), "bonf.p": shown.with_data(adjusted)}
    return List(found | {"signif": len(outliers) > 0, "cutoff": edge}, attributes={"class": ("outlierTest",)})


@method(render, "outlierTest")
def _render_outliers(x: List, digits: Any = 5) -> str:
    columns = {
        "rstudent": x.rstudent,
        "unadjusted p-value": signif(x.p, digits),
        "Bonferroni p": signif(x.bonf_p, digits),
    }
    none = f"No Studentized residuals with Bonferroni p < {number_cell(x.cutoff)}\nLargest |rstudent|:\n"
    return none * (not x.signif) + render(DataFrame(columns, row_names=x.rstudent.r_names))


def _least_squares_fit(given: Any, data: Any, function: str) -> List:
    """A fit by `lm`, or that of a formula."""
    fit = fit_frame(read_formula(given, data), formula_of(given)) if is_formula(given) else given
    fields.refuse_matrix_response(linear_fit(fit, function), function)
    if fields.is_glm(fit) or not fields.number(fit, "df.residual") > 0 or not fields.residual_squares(fit):
        raise RError(f"{function}() needs a fit of lm() that leaves some residuals")
    return fit


def _columns_in_rows(fit: List, written: Any, data: Any) -> Floats:
    """The model matrix of another formula, in the rows of a fit, and by default from its data."""
    data = call_arguments(fit, "formula", "data").get("data") if data is None and getCall(fit) else data
    other: ModelFrame = read_formula(written, data)
    places = {label: at for at, label in enumerate(other.frame.row_labels())}
    rows = [places.get(label, -1) for label in fields.frame(fit).row_labels()]
    if -1 in rows or not np.isfinite((columns := other.model_matrix().data[rows]).sum()):
        raise RError("the variables of the variance must be finite in every row of the fit")
    return columns


def _variance_score(errors: Floats, columns: Floats, is_studentised: bool) -> tuple[float, float]:
    """The statistic of Breusch and Pagan (1979), or of Koenker (1981), and its degrees of freedom."""
    excess = np.square(errors) / np.square(errors).mean() - 1
    solution = least_squares.solve(np.column_stack([np.ones(len(errors)), columns]), excess[:, None])
    if solution.rank < 2:
        raise RError("the model of the variance needs a predictor besides the intercept")
    explained = np.square(solution.effects[1 : solution.rank]).sum()
    return explained / (np.square(excess).mean() if is_studentised else 2), solution.rank - 1.0


@export(package="car", scoped=True)
def ncvTest(model: Any, var_formula: Any = None) -> List:
    """The score test that the variance changes with the fitted values, or the terms of `var_formula`.

    >>> round(ncvTest(lm("dist ~ speed", cars)).p, 4)
    0.031
    """
    rows = Deletions(_least_squares_fit(linear_fit(model, "ncvTest"), None, "ncvTest"), "ncvTest")
    written: Formula = formula_of("~fitted.values" if var_formula is None else var_formula, "var_formula")
    columns = (
        fields.numbers(model, "fitted.values")
        if var_formula is None
        else _columns_in_rows(model, written, None)
    )
    statistic, df = _variance_score(rows.errors, columns[rows.used], False)
    found = {"formula": written, "formula.name": "Variance", "ChiSquare": statistic, "Df": df}
    found |= {"p": pchisq(statistic, df, lower_tail=False), "test": "Non-constant Variance Score Test"}
    return List(found, attributes={"class": ("chisqTest",)})


@method(render, "chisqTest")
def _render_score(x: List) -> str:
    return (
        f"{x.test} \n{x.formula_name} formula: {' '.join(x.formula.texts())} \n"
        f"Chisquare = {number_cell(x.ChiSquare)}, Df = {number_cell(x.Df)}, "
        f"p = {p_value_cells(np.array([x.p]), 5)[0]}\n"
    )


@export(package="lmtest", quoting=True, scoped=True)
def bptest(formula: Any, varformula: Any = None, studentize: bool = True, data: Any = None) -> HypothesisTest:
    """The Breusch-Pagan test that the variance changes with the predictors, or the terms of `varformula`.

    Args:
        formula, data: A formula and its data, or a fit of `lm`.
        varformula: The model of the variance.
        studentize: Use Koenker's form, which does not need normal errors.

    Returns:
        A test, with its `statistic`, `parameter` and `p_value`.

    >>> round(bptest("dist ~ speed", data=cars).p_value, 4)
        BP
    0.073
    """
    fit = _least_squares_fit(formula, data, "bptest")
    refuse_arguments("bptest", weights=fields.optional_numbers(fit, "weights") is not None)
    columns = fields.model_matrix(fit).data if varformula is None else _columns_in_rows(fit, varformula, data)
    statistic, df = _variance_score(fields.numbers(fit, "residuals"), columns, studentize)
    return htest(
        statistic={"BP": statistic},
        parameter={"df": df},
        method=f"{'studentized ' * studentize}Breusch-Pagan test",
        p_value={"BP": pchisq(statistic, df, lower_tail=False)},
        data_name=argument_text("formula"),
    )


def _durbin_watson(errors: Floats, lag: int = 1) -> Any:
    """The statistic of each column."""
    return np.square(errors[lag:] - errors[:-lag]).sum(axis=0) / np.square(errors).sum(axis=0)


def _chance_below_zero(weights: Floats) -> float:
    """That of a weighted sum of squared normals, by the inversion of Imhof (1961)."""

    def wave(u: Floats) -> Floats:
        products = np.outer(u, weights)
        return np.asarray(
            np.sin(np.arctan(products).sum(axis=1) / 2) / u * np.exp(-np.log1p(products**2).sum(axis=1) / 4)
        )

    return float(np.clip(0.5 - integral(wave, 0, np.inf, 1e-14, 1e-13, 200).value / np.pi, 0, 1))


@export(package="lmtest", quoting=True, scoped=True)
def dwtest(
    formula: Any, *, alternative: Any = "greater", exact: Any = None, data: Any = None
) -> HypothesisTest:
    """The test of Durbin and Watson (1971) for autocorrelation.

    Args:
        formula, data: A formula and its data, or a fit of `lm`.
        alternative: "greater", "two.sided" or "less", of the autocorrelation.
        exact: By default for fewer than 100 rows. Otherwise the p-value is by the normal approximation.

    Returns:
        A test, with its `statistic` and `p_value`.

    >>> round(dwtest("dist ~ speed", data=cars).p_value, 4)
    0.0952
    """
    side = as_choice(alternative, "alternative", ("greater", "two.sided", "less"))
    rows = Deletions(_least_squares_fit(formula, data, "dwtest"), "dwtest")
    refuse_arguments("dwtest", weights=fields.optional_numbers(rows.fit, "weights") is not None)
    n, steps, statistic = len(rows.errors), np.diff(rows.basis, axis=0), float(_durbin_watson(rows.errors))
    if n <= _MOST_ROWS_FOR_EXACT if exact is None else as_flag(exact, "exact"):
        require_memory(4 * n * n, f"the exact test of {n} rows")
        left = np.diff(np.eye(n), axis=0) - steps @ rows.basis.T
        low = _chance_below_zero(lapack.symmetric_eigenvalues(left.T @ left)[: int(rows.df)] - statistic)
    else:
        bends = np.diff(steps, axis=0, prepend=0, append=0)
        mean = (2 * (n - 1) - np.square(steps).sum()) / rows.df
        squares = 2 * (3 * n - 4) - 2 * np.square(bends).sum() + np.square(steps.T @ steps).sum()
        low = float(pnorm(statistic, mean, np.sqrt(2 * (squares / rows.df - mean**2) / (rows.df + 2))))
    relation = {"greater": "greater than", "two.sided": "not", "less": "less than"}[side]
    return htest(
        statistic={"DW": statistic},
        method="Durbin-Watson test",
        alternative=f"true autocorrelation is {relation} 0",
        p_value=p_value_for(side, 1 - low, low),
        data_name=argument_text("formula"),
    )


@export(package="car", draws=True)
def durbinWatsonTest(
    model: Any, max_lag: Any = 1, simulate: bool = True, reps: Any = 1000, method: Any = "resample",
    alternative: Any = "two.sided",
) -> List | Vector:  # fmt: skip
    """The Durbin-Watson statistics of a fit up to `max_lag`, with p-values from `reps` bootstrap samples.

    `method` is "resample" or "normal", and `alternative` "two.sided", "positive" or "negative". A vector
    of residuals gives the statistics alone.

    >>> round(durbinWatsonTest(lm("dist ~ speed", cars), simulate=False).dw, 4)
    [1] 1.6762
    """
    fit = _least_squares_fit(model, None, "durbinWatsonTest") if isinstance(as_value(model), List) else None
    errors = sample_of(model, "model", 2) if fit is None else fields.numbers(fit, "residuals")
    lags = range(1, as_count(max_lag, "max_lag", 1, len(errors) - 1) + 1)
    with np.errstate(all="ignore"):
        statistics = np.array([_durbin_watson(errors, lag) for lag in lags])
    if fit is None:
        return Vector(statistics)
    side = as_choice(alternative, "alternative", ("two.sided", "positive", "negative"))
    side = "two.sided" if len(lags) > 1 else side
    found = {
        "r": np.array([errors[lag:] @ errors[:-lag] for lag in lags]) / (errors @ errors),
        "dw": statistics,
    }
    if simulate:
        count = len(errors) * as_count(reps, "reps", 1)
        require_memory(3 * count, f"{reps} bootstrap samples")
        is_normal = as_choice(method, "method", ("resample", "normal")) == "normal"
        draws = stream.normals(count) if is_normal else errors[sample_indices(len(errors), count, True)]
        samples = draws.reshape(len(errors), -1, order="F")
        left = least_squares.residuals_of(least_squares.solve(fields.model_matrix(fit).data, samples))
        above = np.array([(_durbin_watson(left, lag) > own).mean() for lag, own in zip(lags, statistics)])
        found["p"] = {"positive": 1 - above, "negative": above}.get(side, 2 * np.minimum(above, 1 - above))
    return List(found | {"alternative": side}, attributes={"class": ("durbinWatsonTest",)})


@method(render, "durbinWatsonTest")
def _render_lags(x: List) -> str:
    columns = [np.arange(1.0, len(x.r) + 1), *(each.data for each in x.elements[:-1])]
    headings = ("lag", "Autocorrelation", "D-W Statistic", "p-value")[: len(columns)]
    relation = {"two.sided": "!=", "positive": ">", "negative": "<"}[x.alternative]
    table = render(Array(np.column_stack(columns), ([""] * len(x.r), headings)))
    claim = f" {relation} 0" if len(columns) > 3 else "0"
    return f"{table} Alternative hypothesis: rho{'[lag]' * (len(x.r) > 1)}{claim}\n"
