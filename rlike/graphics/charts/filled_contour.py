"""Contours with the bands between them coloured, beside a key."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.graphics.colour.palettes import hcl_colors
from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.grids import Grid, read_grid
from rlike.graphics.engine.inputs import default, numbers, recycle, typed
from rlike.graphics.engine.par import changed_parameters, layout, lcm, par
from rlike.graphics.engine.window import start_plot
from rlike.graphics.plots.contour import contour_levels
from rlike.graphics.primitives.axes import axis, box
from rlike.graphics.primitives.shapes import rect
from rlike.graphics.primitives.titles import title
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.values import RError

Step = Callable[[], Any] | None


@export(invisible=True, prints=True, lazy=("plot_title", "plot_axes", "key_title", "key_axes"))
@typed
def filled_contour(
    x: Any = None, y: Any = None, z: Any = None, xlim: Any = None, ylim: Any = None, zlim: Any = None,
    levels: Any = None, nlevels: float = 20, color_palette: Any = None, col: Any = None,
    plot_title: Step = None, plot_axes: Step = None, key_title: Step = None, key_axes: Step = None,
    key_border: Any = None, asp: Any = None, xaxs: str = "i", yaxs: str = "i", las: Any = 1,
    axes: bool = True, frame_plot: bool | None = None, **titles: Any,
) -> None:  # fmt: skip
    """Colour the surface `z[i, j]` by height, on a page of its own.

    `color_palette` is a function of the number of bands. `plot_title`, `plot_axes`, `key_title` and
    `key_axes` are functions of no arguments that draw those parts, and are the way to add to the plot.
    """
    steps = {"plot_title": plot_title, "plot_axes": plot_axes, "key_title": key_title, "key_axes": key_axes}
    for name, step in steps.items():
        if step is not None and not callable(step):
            raise RError(f"'{name}' must be a function of no arguments, such as `lambda: axis(1)`")
    grid = read_grid(x, y, z)
    edges = contour_levels(grid, int(nlevels), levels, zlim)
    if len(edges) < 2 or (np.diff(edges) <= 0).any():
        raise RError("'levels' must be two or more finite numbers in rising order: is 'z' constant?")
    if col is None and color_palette is not None:
        col = as_function(color_palette, "color_palette")(len(edges) - 1)
    col = hcl_colors(len(edges) - 1, "YlOrRd", rev=True) if col is None else col
    below, left, above, _ = numbers(par("mar"), "mar")
    with changed_parameters(mfrow=(1, 1), mar=(below, 1, above, left), las=las):
        layout(np.array([[2, 1]]), widths=["1", str(lcm((3 + left) * par("csi") * 2.54).scalar(0))])
        start_plot((0, 1), edges[[0, -1]], {"xaxs": "i", "yaxs": "i"})
        rect(0, edges[:-1], 1, edges[1:], col=col, border=key_border)
        (key_axes or (lambda: axes and axis(4)))()
        box()
        (key_title or (lambda: None))()
        par(mar=(below, left, above, 1))
        window = {"xaxs": xaxs, "yaxs": yaxs, "asp": asp}
        fill_bands(
            start_plot(default(xlim, grid.x[[0, -1]]), default(ylim, grid.y[[0, -1]]), window),
            grid,
            edges,
            col,
        )
        (plot_axes or (lambda: axes and [axis(1), axis(2)]))()
        if default(frame_plot, axes):
            box()
        (plot_title or (lambda: title(**titles)))()


def fill_bands(canvas: Canvas, grid: Grid, edges: Floats, col: Any) -> None:
    """Colour the parts of a surface whose heights lie between successive `edges`."""
    from contourpy import contour_generator
    from matplotlib.collections import PathCollection
    from matplotlib.path import Path

    tracer = contour_generator(grid.x, grid.y, np.ma.masked_invalid(grid.z.T), fill_type="OuterCode")
    # A band leaves out its lower edge, which the first must not.
    lowers = np.append(np.nextafter(edges[0], -np.inf), edges[1:-1])
    bands: list[Any] = [tracer.filled(lower, upper) for lower, upper in zip(lowers, edges[1:])]
    paths = [Path.make_compound_path(*map(Path, *band)) for band in bands]
    fills = recycle(canvas.colours(col), len(paths), "'col'")
    canvas.add(PathCollection(paths, facecolors=fills, edgecolors="none", antialiaseds=False))
