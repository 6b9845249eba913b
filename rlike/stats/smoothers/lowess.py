"""Smoothers that give only a curve to draw: LOWESS and kernel regression."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.engine.coordinates import read_xy
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.smooth.local import kernel_averages, robust_local_lines
from rlike.stats.smoothers.interpolation import evenly_spaced
from rlike.values import List, RError, RStops, Vector
from rlike.values.inputs import as_choice, as_count, as_positive, numeric_vector, one_for_each
from rlike.values.types.storage import NA_DOUBLE


def finite_points(x: Any, y: Any) -> tuple[Floats, Floats]:
    across, up = read_xy(x, y)[:2]
    if not len(across):
        raise RStops("'x' has no values")
    for name, values in (("x", across), ("y", up)):
        if not (finite := np.isfinite(values)).all():
            raise RError(f"'{name}' has a missing or infinite value at position {np.argmin(finite) + 1}")
    return across, up


def _in_order(x: Any, y: Any) -> tuple[Floats, Floats]:
    across, up = finite_points(x, y)
    order = np.argsort(across, kind="stable")
    return across[order], up[order]


@export(paired=("x", "y"), order=("y",))
def lowess(x: Any, y: Any = None, f: Any = 2 / 3, iter: Any = 3, delta: Any = None) -> List:
    """Cleveland's robust smooth.

    Args:
        x, y: The points.
        f: The share of them that each local line uses.
        iter: The number of further passes, which discount outliers.
        delta: Points this near the last fit are interpolated. By default a hundredth of the range.

    Returns:
        The sorted `x` and the smoothed `y`, ready for `lines`.

    >>> round(head(lowess(cars).y, 3), 2)
    [1]  4.97  4.97 13.12
    """
    across, up = _in_order(x, y)
    gap = (
        0.01 * (float(across[-1]) - float(across[0])) if delta is None else as_positive(delta, "delta", True)
    )
    smooth = robust_local_lines(across, up, as_positive(f, "f"), as_count(iter, "iter", 0, 10_000), gap)
    return List({"x": Vector(across), "y": Vector(smooth)})


@export(paired=("x", "y"))
def ksmooth(
    x: Any, y: Any, kernel: Any = "box", bandwidth: Any = 0.5, range_x: Any = None, n_points: Any = None,
    x_points: Any = None,
) -> List:  # fmt: skip
    """Kernel regression, by Nadaraya and Watson.

    Args:
        x, y: The points.
        kernel, bandwidth: "box" or "normal", with its quartiles at a quarter of `bandwidth` either side.
        x_points, n_points, range_x: Where to estimate, or at how many even steps over what range.

    Returns:
        The sorted places `x` and the estimates `y`.

    >>> ksmooth(cars.speed, cars.dist, bandwidth=2, x_points=c(4, 30)).y
    [1]  6 NA
    """
    if y is None:
        raise RStops("numeric y must be supplied: for density estimation use density()")
    across, up = _in_order(x, y)
    if x_points is not None:
        points = numeric_vector(x_points, "x_points")
        points = np.sort(points[~np.isnan(points)])
    else:
        ends = across[[0, -1]] if range_x is None else one_for_each(range_x, "range_x", 2, "ends")
        count = max(100, len(across)) if n_points is None else n_points
        points = evenly_spaced(float(ends[0]), float(ends[1]), count, "n_points")
    is_normal = as_choice(kernel, "kernel", ("box", "normal")) == "normal"
    smooth = kernel_averages(across, up, points, as_positive(bandwidth, "bandwidth"), is_normal)
    return List({"x": Vector(points), "y": Vector(np.where(np.isnan(smooth), NA_DOUBLE, smooth))})
