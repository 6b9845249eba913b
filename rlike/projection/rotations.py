"""Rotations that make loadings easier to read: varimax and promax."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rlike.base.linalg.arguments import failing_as, require_finite_entries
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.projection.factors import promax_rotation, varimax_rotation
from rlike.projection.loadings import Loadings, as_loadings
from rlike.values import Array, Record, RStops, as_value
from rlike.values.inputs import as_flag, as_number, as_positive, numeric_matrix


class Rotation(Record):
    """The rotated `loadings`, which are the given ones times `rotmat`."""

    loadings: Loadings
    rotmat: Array


@export
def varimax(x: Any, normalize: Any = True, eps: Any = 1e-5) -> Any:
    """Rotate loadings so that each factor has a few large ones and the rest near zero.

    Args:
        x: Loadings, with a column for each factor. A single column is returned as it is.
        normalize: Whether each variable counts alike, however well the factors explain it.
        eps: The relative gain below which to stop.

    Returns:
        The rotated `loadings` and the orthogonal matrix `rotmat`.

    >>> round(varimax(cbind(c(0.7, 0.6, 0.5), c(0.4, 0.1, -0.5))).rotmat[1, :], 2)
    [1]  0.83 -0.56
    """
    by_row, tolerance = as_flag(normalize, "normalize"), as_number(eps, "eps")
    return _rotated(x, lambda loadings: varimax_rotation(loadings, by_row, tolerance))


@export
def promax(x: Any, m: Any = 4) -> Any:
    """Sharpen the varimax loadings by letting the factors be correlated.

    Args:
        x: Loadings, with a column for each factor. A single column is returned as it is.
        m: The power of the varimax loadings to aim for, usually 2 to 4.

    Returns:
        The transformed `loadings` and the matrix `rotmat`.

    >>> round(promax(cbind(c(0.7, 0.6, 0.5), c(0.4, 0.1, -0.5))).rotmat[1, :], 2)
    [1]  0.71 -0.45
    """
    power = as_positive(m, "m")
    return _rotated(x, lambda loadings: promax_rotation(loadings, power))


def _rotated(x: Any, find_rotation: Callable[[Floats], Floats]) -> Any:
    matrix = numeric_matrix(x)
    if matrix.was_vector:
        raise RStops("'x' must be a matrix of loadings, but is a vector")
    require_finite_entries(matrix, "x")
    if matrix.data.shape[1] < 2:
        return as_value(x).copy()
    with failing_as("cannot rotate the loadings"):
        rotation = find_rotation(matrix.data)
    loadings = matrix._replace(data=matrix.data @ rotation).to_array()
    return Rotation({"loadings": as_loadings(loadings), "rotmat": Array(rotation)})
