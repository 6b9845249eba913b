"""Local polynomials on binned data, as in KernSmooth: Wand and Jones (1995), chapter 5 and appendix D."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.density.bandwidth import finite_values
from rlike.density.bandwidth_matrix import grid_sizes
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.statistics.gaussian_kde import Lattice
from rlike.values import List, RError, Vector
from rlike.values.inputs import as_choice, as_count, as_number

# In bandwidths, and as a share of the range.
_REACH, _MARGIN = 4, 0.05


@export(package="KernSmooth", paired=("x", "y"))
def locpoly(
    x: Any, y: Any = None, drv: Any = 0, degree: Any = None, kernel: Any = "normal", bandwidth: Any = None,
    gridsize: Any = 401, *, range_x: Any = None,
) -> List:  # fmt: skip
    """Estimate a regression curve, or without `y` a density, by weighted polynomials about each grid point.

    Args:
        x, y: The points.
        drv: Which derivative to estimate.
        degree: That of the polynomials, by default `drv + 1`. With 0 it is Nadaraya and Watson's estimate.
        kernel, bandwidth: Only "normal", and its standard deviation.
        gridsize, range_x: The number of grid points, and their range. Points outside it are left out.

    Returns:
        The grid `x` and the estimates `y`, which are NaN where too few points are near.

    >>> round(locpoly(cars.speed, cars.dist, bandwidth=3, gridsize=22).y[12], 1)
    40.4
    """
    as_choice(kernel, "kernel", ("normal",))
    across, width, order = (
        finite_values(x, "x", 2),
        as_number(bandwidth, "bandwidth"),
        as_count(drv, "drv", 0, 9),
    )
    highest = order + 1 if degree is None else as_count(degree, "degree", order, 10)
    if y is not None and len(up := finite_values(y, "y", 2)) != len(across):
        raise RError(f"'x' has {len(across)} values but 'y' has {len(up)}")
    points = across[:, None]
    lattice = Lattice.around(
        points, _MARGIN * np.ptp(across) * (y is None), grid_sizes(gridsize, "gridsize", 1)
    )
    if range_x is not None:
        ends = finite_values(range_x, "range_x", 2)
        lattice = lattice._replace(low=ends[:1], high=ends[1:2])
    step = float(lattice.spacing[0])
    if not (0 < step <= _REACH * width < math.inf):
        raise RError(
            "the grid must rise, in steps below 4 bandwidths: see 'bandwidth', 'gridsize' and 'range_x'"
        )
    kept = lattice.holds(points).astype(float)
    counts = lattice.binned(points, kept)
    if y is None:
        counts, sums = np.ones(len(counts)), counts / (len(across) * step)
    else:
        sums = lattice.binned(points, kept * up)
    reach = int(min(_REACH * width / step, len(counts) - 1))
    terms = _local_coefficients(counts, sums, np.arange(-reach, reach + 1) * step / width, highest)
    estimates = terms[:, order] * math.factorial(order) / width**order
    return List({"x": Vector(lattice.axes()[0]), "y": Vector(estimates)})


def _local_coefficients(counts: Floats, sums: Floats, lags: Floats, degree: int) -> Floats:
    """A row for each bin. `lags` are the distances to its neighbours, in bandwidths."""
    from scipy.ndimage import correlate1d

    def moments(values: Floats, count: int) -> Floats:
        weights = (np.exp(-0.5 * lags**2) * lags**power for power in range(count))
        return np.column_stack([correlate1d(values, each, mode="constant") for each in weights])

    powers = np.arange(degree + 1)
    normal, right = moments(counts, 2 * degree + 1)[:, powers[:, None] + powers], moments(sums, degree + 1)
    is_determined = correlate1d((counts > 0).astype(float), np.ones(len(lags)), mode="constant") > degree
    is_determined &= np.linalg.det(normal) != 0
    found = np.full(right.shape, np.nan)
    found[is_determined] = np.linalg.solve(normal[is_determined], right[is_determined, :, None])[..., 0]
    return found
