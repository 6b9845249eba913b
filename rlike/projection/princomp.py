"""Principal components by the eigendecomposition of a covariance or correlation matrix."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.linalg.arguments import failing_as, require_finite_entries
from rlike.language import export, method
from rlike.language.call_sites import recorded_call
from rlike.language.code import Language
from rlike.language.generics import predict, render, summary
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack
from rlike.numeric.statistics import moments
from rlike.printing.cells import cells
from rlike.projection.loadings import Loadings, as_loadings, blanked_table
from rlike.projection.observations import (
    Components,
    FormulaData,
    Moments,
    chosen_rows,
    given_moments,
    importance,
    new_scores,
)
from rlike.projection.observations import scores as scores_of
from rlike.values import (
    Array,
    Double,
    Integer,
    RError,
    RStops,
    Vector,
    as_atomic,
    warn,
)
from rlike.values.inputs import NumericMatrix, as_flag, as_number, numeric_matrix
from rlike.values.types import storage
from rlike.values.types.value import numbered_labels

# A negative eigenvalue this much smaller than the largest is rounding error.
_ROUNDING = 1e-13


class Princomp(Components):
    """Standard deviations `sdev`, `loadings` and `scores` of `n_obs` rows, after `center` and `scale`."""

    R_CLASS = ("princomp",)
    loadings: Loadings
    n_obs: int
    scores: Array | None
    call: Language


class PrincompSummary(Components):
    """The fields of the fit, and how to print its loadings."""

    R_CLASS = ("summary.princomp",)
    loadings: Loadings
    cutoff: float
    print_loadings: bool


@export(generic=True, quoting=True, masks=("subset",), rows=("x", "data"))
def princomp(
    x: Any = None,
    cor: Any = False,
    scores: Any = True,
    covmat: Any = None,
    subset: Any = None,
    fix_sign: Any = True,
) -> Princomp:
    """Principal components of the rows of `x`, of `princomp("~ a + b", data)`, or of a matrix `covmat`.

    Variances have divisor n.

    Args:
        x: A matrix or data frame of numbers, or a formula without a response.
        cor: Use the correlations, not the covariances.
        scores: Keep the scores.
        covmat: A covariance matrix, or the result of `cov_wt`, in place of `x`.
        subset: The rows to use.
        fix_sign: Choose the signs so that the first variable's loadings are not negative.

    Returns:
        A `Princomp`, with `sdev`, `center`, `scale`, `loadings`, `n_obs`, `scores` and `call`.

    >>> princomp(USArrests, cor=True).sdev
       Comp.1    Comp.2    Comp.3    Comp.4
    1.5748783 0.9948694 0.5971291 0.4164494
    """
    if x is None and (covmat is None or subset is not None):
        raise RError("give the data 'x', or else a covariance matrix 'covmat' and no 'subset'")
    return _fit(None if x is None else chosen_rows(numeric_matrix(x), subset), cor, scores, covmat, fix_sign)


@method(princomp, str)
def _princomp_formula(
    formula: str, data: Any = None, subset: Any = None, na_action: Any = None, cor: Any = False,
    scores: Any = True, covmat: Any = None, fix_sign: Any = True,
) -> Princomp:  # fmt: skip
    variables = FormulaData(formula, data, subset, na_action)
    fit = _fit(variables.matrix, cor, scores, covmat, fix_sign)
    variables.record_in(fit, "scores")
    return fit


def _fit(matrix: NumericMatrix | None, cor: Any, scores: Any, covmat: Any, fix_sign: Any) -> Princomp:
    covariance, center, n_obs = _moments(matrix, covmat)
    variables = covariance.column_names
    spreads = _deviations(covariance) if as_flag(cor, "cor") else np.ones(len(covariance.data))
    variances, axes = _decompose(covariance.data / np.outer(spreads, spreads))
    if as_flag(fix_sign, "fix_sign"):
        axes *= np.where(axes[0] < 0, -1, 1)
    labels = numbered_labels(len(axes), "Comp.")
    fit = Princomp(
        {
            "sdev": Vector(np.sqrt(variances), labels),
            "loadings": as_loadings(Array(axes, (variables, labels))),
            "center": Vector(storage.missing("double", len(axes))) if center is None else center,
            "scale": Vector(spreads, variables),
            "n.obs": n_obs,
            "scores": None,
            "call": recorded_call("princomp"),
        }
    )
    if as_flag(scores, "scores") and matrix is not None and center is not None:
        if matrix.data.shape[1] != len(axes):
            raise RError(f"'x' has {matrix.data.shape[1]} columns, but 'covmat' has {len(axes)}")
        fit["scores"] = scores_of(fit, fit.loadings, matrix)
    return fit


def _moments(matrix: NumericMatrix | None, covmat: Any) -> Moments:
    if matrix is None or covmat is not None:
        given = given_moments(covmat)
        if matrix is not None and given.center is None:
            warn("'covmat' has no centre, so 'x' gets no scores and is not used")
        return given
    require_finite_entries(matrix, "x")
    rows, columns = matrix.data.shape
    if rows < max(columns, 2):
        raise RStops(
            f"'x' has {rows} rows and {columns} columns: princomp needs more rows, but prcomp does not"
        )
    means, scatter = moments.means_and_scatter(matrix.data)
    if not np.isfinite(scatter).all():
        raise RError("the variances of 'x' are too large to hold: rescale it, or use prcomp")
    names = matrix.column_names
    return Moments(NumericMatrix(scatter / rows, names, names), Vector(means, names), Integer(rows))


def _deviations(covariance: NumericMatrix) -> Floats:
    variances = covariance.data.diagonal()
    if (constant := np.flatnonzero(variances <= 0)).size:
        raise RStops(
            f"{covariance.column_label(constant[0])} has no positive variance, so cor=True cannot be used"
        )
    return np.sqrt(variances)


def _decompose(covariance: Floats) -> tuple[Floats, Floats]:
    with failing_as("cannot decompose the covariance matrix"):
        variances, axes = lapack.symmetric_eigen(covariance)
    if variances[-1] < -_ROUNDING * variances[0]:
        raise RStops(
            f"'covmat' is not a covariance matrix: it has the negative eigenvalue {variances[-1]:.6g}"
        )
    return np.maximum(variances, 0), axes


@method(predict, Princomp)
def _predict(object: Princomp, newdata: Any = None) -> Array | None:
    if newdata is None:
        return None if object.scores is None else object.scores.copy()
    return new_scores(object, object.loadings, newdata)


@method(render, Princomp)
def _render(x: Princomp, **options: Any) -> str:
    n_obs = cells(as_atomic(x.n_obs).flat)[0]
    return (
        f"Call:\n{x.call}\n\nStandard deviations:\n{render(x.sdev, **options)}"
        f"\n {len(x.scale)}  variables and  {n_obs} observations.\n"
    )


@method(summary, Princomp)
def _summary(object: Princomp, loadings: Any = False, cutoff: Any = 0.1) -> PrincompSummary:
    printing = {
        "cutoff": Double(as_number(cutoff, "cutoff")),
        "print.loadings": as_flag(loadings, "loadings"),
    }
    return PrincompSummary(dict(object.named_elements()) | printing)


@method(render, PrincompSummary)
def _render_summary(x: PrincompSummary, digits: Any = 3, loadings: Any = None, cutoff: Any = None) -> str:
    text = f"Importance of components:\n{render(importance(x.sdev, x.sdev.r_names))}"
    if x.print_loadings if loadings is None else as_flag(loadings, "loadings"):
        text += blanked_table(x.loadings, digits, x.cutoff if cutoff is None else cutoff)
    return text
