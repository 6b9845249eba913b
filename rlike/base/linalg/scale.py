"""Centring and scaling the columns of a matrix."""

from __future__ import annotations

from typing import Any, Literal

import numpy as np

from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.statistics import moments
from rlike.values import Array, Vector, as_atomic
from rlike.values.departures import departing
from rlike.values.inputs import NumericMatrix, as_flag, numeric_matrix, one_for_each
from rlike.values.interop.alignment import matched


@export(generic=True, returns="vector", rows=("x",))
def scale(x: Any, center: Any = True, scale: Any = True) -> Array:
    """Subtract each column's mean and divide by its standard deviation, skipping NA.

    `center` and `scale` may each be False, or one number for each column. What was used is kept in
    the attributes "scaled:center" and "scaled:scale".

    >>> scale(c(1, 2, 3))[:, 1]
    [1] -1  0  1
    """
    matrix = numeric_matrix(x)
    centers, spreads = centers_and_spreads(matrix, center, scale)
    with np.errstate(all="ignore"):
        result = matrix.data - numbers_or(centers, 0.0, matrix)
        if spreads is not None:
            result /= numbers_or(spreads, 1.0, matrix)
    used = {"scaled:center": centers, "scaled:scale": spreads}
    attributes = {name: value for name, value in used.items() if value is not None}
    if isinstance(x, Array) and x.ndim == 2 and "ts" in x.r_class:
        attributes = {name: value for name, value in x.attributes.items() if name not in used} | attributes
    return Array(result, (matrix.row_names, matrix.column_names), attributes=attributes)


def centers_and_spreads(
    matrix: NumericMatrix, center: Any, scale: Any, scale_argument: str = "scale"
) -> tuple[Vector | None, Vector | None]:
    """What `scale` would subtract and divide by, or None for a step that is left out."""
    centers = column_setting(center, "center", matrix)
    if centers is True:
        centers = Vector(moments.means_of_present(matrix.data), matrix.column_names)
    spreads = column_setting(scale, scale_argument, matrix)
    if spreads is True:
        roots = moments.root_mean_squares(matrix.data, numbers_or(centers, 0.0, matrix))
        if ((roots > 1e150) | (roots < 1e-150) & (roots > 0)).any():
            departing("R's squares overflow or underflow at this scale")
        spreads = Vector(roots, matrix.column_names)
    return centers, spreads


def column_setting(given: Any, argument: str, matrix: NumericMatrix) -> Vector | Literal[True] | None:
    """True to work it out from the data, None to go without, or the caller's number for each column."""
    if type(given) is bool:
        return given or None
    value = as_atomic(matched(given, matrix.column_names, argument), argument)
    if value.r_type == "logical":
        return True if as_flag(value, argument) else None
    one_for_each(value, argument, matrix.data.shape[1])
    return value.copy()


def numbers_or(given: Any, default: float, matrix: NumericMatrix) -> Floats:
    """A number for each column: those of `given` if it is a vector, else the default."""
    return (
        given.doubles().ravel(order="F")
        if isinstance(given, Vector)
        else np.full(matrix.data.shape[1], default)
    )
