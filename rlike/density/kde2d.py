"""The kernel density estimate in two dimensions."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.density.bandwidth import bandwidth_nrd, finite_values
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.statistics.kernel_density import gaussian_density_2d
from rlike.values import Array, List, RError, RStops, Vector
from rlike.values.inputs import one_for_each
from rlike.values.types import storage


@export
def kde2d(x: Any, y: Any, h: Any = None, n: Any = 25, lims: Any = None) -> List:
    """A Gaussian kernel estimate of a density in two dimensions.

    Args:
        x, y: The points.
        h: Four standard deviations of the kernel: one number, or two for x and y.
        n: The number of grid points, likewise.
        lims: (x from, x to, y from, y to), by default the ranges of the data.

    Returns:
        The grid `x` and `y` and the heights `z`, for `contour`, `image` or `persp`.

    >>> dim(kde2d(faithful.eruptions, faithful.waiting, n=c(20, 30)).z)
    [1] 20 30
    """
    fewest = 2 if h is None else 1
    across = finite_values(x, "x", fewest)
    up = finite_values(one_for_each(y, "y", len(across), "points"), "y", fewest)
    widths = _pair([bandwidth_nrd(across), bandwidth_nrd(up)] if h is None else h, "h")
    if widths.min() / 4 <= 0:
        raise RStops("'h' must be positive" + (": give it, as the quartiles coincide" if h is None else ""))
    sizes = np.ceil(_pair(n, "n"))
    if sizes.min() < 1:
        raise RError("'n' must be at least 1")
    require_memory(3 * float(sizes[0]) * float(sizes[1]), f"a grid of n = {sizes[0]:g} by {sizes[1]:g}")
    if lims is None:
        lims = [across.min(), across.max(), up.min(), up.max()]
    limits = finite_values(lims, "lims", 4)
    grid_x, grid_y = (np.linspace(limits[2 * i], limits[2 * i + 1], int(sizes[i])) for i in range(2))
    with np.errstate(over="ignore"):
        z = gaussian_density_2d(across, up, grid_x, grid_y, widths[0] / 4, widths[1] / 4)
    return List({"x": Vector(grid_x), "y": Vector(grid_y), "z": Array(z)})


def _pair(x: Any, argument: str) -> Floats:
    return storage.recycled(finite_values(x, argument, 1), 2)
