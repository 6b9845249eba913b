"""Principal components by the singular value decomposition of the data."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.linalg.arguments import failing_as, require_finite_entries
from rlike.base.linalg.scale import centers_and_spreads, numbers_or
from rlike.language import export, method
from rlike.language.generics import predict, render, summary
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import principal_axes
from rlike.projection.observations import Components, FormulaData, importance, new_scores
from rlike.values import Array, RError, RStops, Vector
from rlike.values.departures import departing
from rlike.values.inputs import NumericMatrix, as_count, as_flag, as_number, numeric_matrix, shown_digits
from rlike.values.types.vector import numbered_labels


class Prcomp(Components):
    """Standard deviations `sdev`, axes in the columns of `rotation`, and scores `x`.

    `center` and `scale` hold what was subtracted and divided by, or False.
    """

    R_CLASS = ("prcomp",)
    rotation: Array
    x: Array


class PrcompSummary(Components):
    """The fields of the fit, and the table `importance`."""

    R_CLASS = ("summary.prcomp",)
    rotation: Array
    importance: Array


@export(generic=True, quoting=True, masks=("subset",), rows=("x", "data"))
def prcomp(
    x: Any, retx: Any = True, center: Any = True, scale_: Any = False, tol: Any = None, rank_: Any = None
) -> Prcomp:
    """Principal components of the rows of `x`, or of `prcomp("~ a + b", data)`. Signs are arbitrary.

    Variances have divisor n - 1.

    Args:
        x: A matrix or data frame of numbers, or a formula without a response.
        retx: Keep the scores, as the field `x`.
        center: Subtract the means; or a number to subtract from each column.
        scale_: Divide by the standard deviations; or a number to divide each column by.
        tol: Leave out components whose standard deviation is this times the first, or less.
        rank_: The most components to keep.

    Returns:
        A `Prcomp`, with `sdev`, `center`, `scale`, `rotation` and `x`.

    >>> prcomp(USArrests, scale=True).sdev
    [1] 1.5748783 0.9948694 0.5971291 0.4164494
    """
    if isinstance(x, Array) and "scaled:scale" in x.attributes and scale_ is False:
        departing("R's prcomp reports an earlier scale() as its own", r"\$scale\b|output")
    return _fit(numeric_matrix(x), retx, center, scale_, tol, rank_)


@method(prcomp, str)
def _prcomp_formula(
    formula: str, data: Any = None, subset: Any = None, na_action: Any = None, retx: Any = True,
    center: Any = True, scale_: Any = False, tol: Any = None, rank_: Any = None,
) -> Prcomp:  # fmt: skip
    variables = FormulaData(formula, data, subset, na_action)
    fit = _fit(variables.matrix, retx, center, scale_, tol, rank_)
    variables.record_in(fit, "x")
    return fit


def _fit(matrix: NumericMatrix, retx: Any, center: Any, scale: Any, tol: Any, rank: Any) -> Prcomp:
    require_finite_entries(matrix, "x")
    centers, spreads = centers_and_spreads(matrix, center, scale, "scale_")
    subtracted, divisors = numbers_or(centers, 0.0, matrix), numbers_or(spreads, 1.0, matrix)
    if (constant := np.flatnonzero(np.abs(divisors) < 1e-305)).size:
        raise RStops(
            f"{matrix.column_label(constant[0])} of 'x' is constant or has scale 0, so it cannot be scaled"
        )
    if not (np.isfinite(subtracted).all() and np.isfinite(divisors).all()):
        raise RError("'center' and 'scale_', whether given or found from 'x', must be finite")
    with failing_as("cannot decompose 'x'"):
        values, axes = principal_axes.principal_axes(matrix.data, subtracted, divisors)
    kept = _components_kept(values, tol, rank)
    axes, names = axes[:, :kept], numbered_labels(kept, "PC")
    fields = {
        "sdev": Vector(values / np.sqrt(max(len(matrix.data) - 1, 1))),
        "rotation": Array(axes, (matrix.column_names, names)),
        "center": False if centers is None else centers,
        "scale": False if spreads is None else spreads,
    }
    if as_flag(retx, "retx"):
        projected = principal_axes.project(matrix.data, subtracted, axes / divisors[:, None])
        fields["x"] = Array(projected, (matrix.row_names, names))
    return Prcomp(fields)


def _components_kept(values: Floats, tol: Any, rank: Any) -> int:
    kept = len(values) if tol is None else int((values > as_number(tol, "tol") * values[0]).sum())
    if kept == 0:
        raise RError("'tol' leaves no components")
    return kept if rank is None else min(kept, as_count(rank, "rank_", 1))


@method(predict, Prcomp)
def _predict(object: Prcomp, newdata: Any = None) -> Array:
    if newdata is not None:
        return new_scores(object, object.rotation, newdata)
    if object.field_position("x") is None:
        raise RStops("the fit kept no scores: give 'newdata', or fit again with retx=True")
    return object.x.copy()


@method(render, Prcomp)
def _render(x: Prcomp, print_x: Any = False, **options: Any) -> str:
    variables, kept = x.rotation.shape
    text = (
        f"Standard deviations (1, .., p={len(x.sdev)}):\n{render(x.sdev, **options)}"
        f"\nRotation (n x k) = ({variables} x {kept}):\n{render(x.rotation, **options)}"
    )
    if as_flag(print_x, "print_x") and x.field_position("x") is not None:
        text += f"\nRotated variables:\n{render(x.x, **options)}"
    return text


@method(summary, Prcomp)
def _summary(object: Prcomp) -> PrcompSummary:
    names = object.rotation.dimnames[1]
    labels = [] if names is None else names.tolist()
    table = importance(object.sdev, labels + [""] * (len(object.sdev) - len(labels)), decimals=5)
    return PrcompSummary(dict(object.named_elements()) | {"importance": table})


@method(render, PrcompSummary)
def _render_summary(x: PrcompSummary, digits: Any = None) -> str:
    kept, total = x.rotation.shape[1], len(x.sdev)
    which = "" if kept == total else f"first k={kept} (out of {total}) "
    table = Array(x.importance.data[:, :kept], (x.importance.dimnames[0], x.rotation.dimnames[1]))
    digits = shown_digits(digits)
    return f"Importance of {which}components:\n{render(table, digits=digits)}"
