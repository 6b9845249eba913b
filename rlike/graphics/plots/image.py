"""Matrices as grids of coloured cells."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.colour.colours import TRANSPARENT
from rlike.graphics.colour.palettes import hcl_colors
from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.grids import read_grid
from rlike.graphics.engine.inputs import default, finite_range, numbers
from rlike.graphics.engine.window import start_plot
from rlike.graphics.primitives.axes import draw_frame
from rlike.language import call_site, export
from rlike.numeric.arrays import Floats, Ints
from rlike.values import RError, RStops
from rlike.values.inputs import refuse_arguments


@export(generic=True, invisible=True, quoting=True)
def image(
    x: Any = None, y: Any = None, z: Any = None, zlim: Any = None, xlim: Any = None, ylim: Any = None,
    col: Any = None, add: bool = False, xaxs: str = "i", yaxs: str = "i", xlab: Any = None, ylab: Any = None,
    breaks: Any = None, oldstyle: bool = False, useRaster: bool = False, axes: bool = True,
    frame_plot: bool | None = None, log: str = "", ax: Any = None, **pars: Any,
) -> None:  # fmt: skip
    """Colour the cell at `x[i]`, `y[j]` by `z[i, j]`: rows run across the plot, and columns up it."""
    from matplotlib.collections import QuadMesh

    refuse_arguments("image", oldstyle=oldstyle)
    grid, pars = read_grid(x, y, z, allows_edges=True), pars | {"ax": ax}
    across, up = _edges(grid.x, grid.z.shape[0]), _edges(grid.y, grid.z.shape[1])
    if not add:
        window = pars | {"xaxs": xaxs, "yaxs": yaxs}
        start_plot(default(xlim, across[[0, -1]]), default(ylim, up[[0, -1]]), window, log)
    canvas = Canvas(pars)
    colours = canvas.colours(hcl_colors(12, "YlOrRd", rev=True) if col is None else col)
    classes = (
        _even_classes(grid.z, zlim, len(colours))
        if breaks is None
        else _classes(grid.z, breaks, len(colours))
    )
    cells = QuadMesh(np.stack(np.meshgrid(across, up), axis=-1), antialiased=False, edgecolors="none")
    cells.set_facecolor(np.vstack([colours, TRANSPARENT])[classes.T.ravel()])  # type: ignore[arg-type]
    cells.set_rasterized(bool(useRaster))
    canvas.add(cells)
    if not add:
        own = [(call_site().text(name) or "") if grid.has_own_axes and y is not None else "" for name in "xy"]
        draw_frame(pars, axes, frame_plot, xlab=default(xlab, own[0]), ylab=default(ylab, own[1]))


def _widened(value: float) -> Floats:
    """A range round a single value."""
    room = 0.4 * abs(value) or 1
    return np.array([value - room, value + room])


def _edges(values: Floats, count: int) -> Floats:
    """The edges of `count` cells, from their edges or their middles."""
    if len(values) > count:
        return values
    if count == 1:
        return _widened(values[0])
    halves = np.diff(values) / 2
    return np.concatenate([[values[0] - halves[0]], values[:-1] + halves, [values[-1] + halves[-1]]])


def _even_classes(z: Floats, zlim: Any, count: int) -> Ints:
    """Which of `count` equal parts of `zlim` each value is in, or -1."""
    low, high = finite_range(z, "z") if zlim is None else numbers(zlim, "zlim", 2)
    if not (np.isfinite([low, high]).all() and low <= high):
        raise RError("'zlim' must be two finite numbers in rising order")
    if low == high:
        low, high = _widened(low)
    classes = np.floor((count - 1e-5) * (z - low) / (high - low) + 1e-7)
    return np.where((classes >= 0) & (classes < count), classes, -1).astype(np.intp)


def _classes(z: Floats, breaks: Any, count: int) -> Ints:
    edges = np.sort(numbers(breaks, "breaks"))
    if len(edges) != count + 1:
        raise RStops(f"'breaks' must have one value more than the {count} colours, not {len(edges)}")
    classes = np.searchsorted(edges, z) - 1 + (z == edges[0])
    return np.where(classes < count, classes, -1)
