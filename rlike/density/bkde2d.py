"""A binned kernel estimate in two dimensions, as in KernSmooth: Wand and Jones (1995), appendix D."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.vectors.building import unlist
from rlike.density.bandwidth import finite_values
from rlike.density.bandwidth_matrix import grid_sizes
from rlike.language import export
from rlike.numeric.statistics import plug_in
from rlike.numeric.statistics.bandwidths import standard_deviation
from rlike.numeric.statistics.gaussian_kde import Lattice
from rlike.values import Array, Double, List, RError, Vector, warn
from rlike.values.inputs import as_choice, as_count, finite_matrix

# In bandwidths.
_REACH, _MARGIN = 3.4, 1.5


@export(package="KernSmooth", returns="scalar")
def dpik(x: Any, scalest: Any = "minim", level: Any = 2, *, gridsize: Any = 401) -> float:
    """The plug-in bandwidth of a normal kernel, after `level` pilot estimates on `gridsize` bins.

    `scalest` measures the spread: "stdev", "iqr", or the lesser of these, "minim".

    >>> round(dpik(faithful.eruptions), 3)
    0.165
    """
    values, rule = finite_values(x, "x", 2), as_choice(scalest, "scalest", ("minim", "stdev", "iqr"))
    by_quartiles = np.subtract(*np.quantile(values, [0.75, 0.25])) / 1.349
    deviation = standard_deviation(values)
    spread = {"minim": min(deviation, by_quartiles), "stdev": deviation, "iqr": by_quartiles}[rule]
    if not 0 < spread < np.inf:
        raise RError("the spread of 'x' is zero or too large, so it has no plug-in bandwidth")
    stages, (bins,) = as_count(level, "level", 0, 5), grid_sizes(gridsize, "gridsize", 1)
    return Double(spread * plug_in.univariate_bandwidth((values - values.mean()) / spread, stages, int(bins)))


@export(package="KernSmooth")
def bkde2D(x: Any, bandwidth: Any, gridsize: Any = 51, range_x: Any = None) -> List:
    """The estimate `fhat` on the grid `x1` by `x2`, from two columns and a `bandwidth` for each.

    `range_x` lists the two ranges of the grid. Points outside it are left out.

    >>> dim(bkde2D(faithful, c(0.3, 5)).fhat)
    [1] 51 51
    """
    from scipy.ndimage import convolve1d

    data, widths = finite_matrix(x).data, np.resize(finite_values(bandwidth, "bandwidth", 1), 2)
    if data.shape[1] != 2 or not 0 < widths.min() <= widths.max() < 1e100:
        raise RError("'x' must have two columns, and 'bandwidth' must be positive")
    lattice = Lattice.around(data, _MARGIN * widths, grid_sizes(gridsize, "gridsize", 2))
    if range_x is not None:
        ends = finite_values(unlist(range_x), "range_x", 4)
        lattice = lattice._replace(low=ends[0:4:2], high=ends[1:4:2])
    if not (lattice.low < lattice.high).all():
        raise RError("each range of the grid must rise: see 'range_x'")
    if (lattice.spacing > _REACH * widths).any():
        warn("the grid is too coarse for so small a bandwidth: raise 'gridsize'")
    estimate = lattice.binned(data, ((lattice.low <= data) & (data < lattice.high)).all(axis=1) / len(data))
    for axis, (size, step, width) in enumerate(zip(lattice.sizes, lattice.spacing, widths)):
        reach = int(min(_REACH * width / step, size - 1))
        kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) * step / width) ** 2)
        estimate = convolve1d(estimate, kernel / (kernel.sum() * step), axis, mode="constant")
    across, up = map(Vector, lattice.axes())
    return List({"x1": across, "x2": up, "fhat": Array(estimate)})
