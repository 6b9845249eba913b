"""A binned kernel estimate in two dimensions, as in KernSmooth: Wand and Jones (1995), appendix D."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.vectors.building import unlist
from rlike.density.bandwidth import finite_values
from rlike.density.bandwidth_matrix import grid_sizes
from rlike.language import export
from rlike.numeric.statistics.gaussian_kde import Lattice
from rlike.values import Array, List, RError, RStops, Vector, warn
from rlike.values.inputs import finite_matrix

# In bandwidths.
_REACH, _MARGIN = 3.4, 1.5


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
        raise RStops("'x' must have two columns, and 'bandwidth' must be positive")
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
