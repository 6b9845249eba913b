"""Heights over a rectangular grid, as `image`, `contour` and `persp` take them."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from rlike.graphics.engine.inputs import numbers
from rlike.numeric.arrays import Floats
from rlike.values import DataFrame, List, RError, RStops, as_value
from rlike.values.inputs import numeric_matrix


class Grid(NamedTuple):
    """`z[i, j]` is the height at `x[i]`, `y[j]`."""

    x: Floats
    y: Floats
    z: Floats
    has_own_axes: bool


def read_grid(x: Any, y: Any, z: Any, allows_edges: bool = False) -> Grid:
    """From x, y and z; from z alone, over the unit square; or from a list that holds all three.

    With `allows_edges`, x and y may be the edges of the cells, and so one longer.
    """
    first = as_value(x)
    if isinstance(first, List) and not isinstance(first, DataFrame):
        x, y, z = first.x, first.y, first.z if z is None else z
    elif z is None:
        x, z = None, x
    matrix = numeric_matrix(z, "z")
    if matrix.was_vector or not matrix.data.size:
        raise RError("'z' must be a matrix with at least one value")
    axes = []
    for name, given, count, lines in zip("xy", (x, y), matrix.data.shape, ("rows", "columns")):
        values = np.linspace(0, 1, count) if given is None else numbers(given, name)
        if not np.isfinite(values).all() or (np.diff(values) <= 0).any():
            raise RStops(f"'{name}' must be finite and increasing")
        if len(values) not in (count, count + allows_edges):
            raise RStops(f"'{name}' has {len(values)} values, but 'z' has {count} {lines}")
        axes.append(values)
    return Grid(axes[0], axes[1], np.where(np.isfinite(matrix.data), matrix.data, np.nan), x is not None)


def require_surface(grid: Grid) -> None:
    """Raise unless there are cells to interpolate in."""
    if min(grid.z.shape) < 2:
        raise RStops("'z' must have at least two rows and two columns")
