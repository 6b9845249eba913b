"""Contour lines."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.grids import Grid, read_grid, require_surface
from rlike.graphics.engine.inputs import default, element, finite_range, number, numbers, typed
from rlike.graphics.engine.lettering import Font, Label, as_labels
from rlike.graphics.engine.marks import draw_line, draw_text, upright_angle
from rlike.graphics.engine.window import start_plot
from rlike.graphics.primitives.axes import draw_frame
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.geometry.pretty import pretty_breaks
from rlike.printing.cells import number_cell
from rlike.values import List, RError, warn
from rlike.values.inputs import as_choice, refuse_arguments

_BREAK = np.full((1, 2), np.nan)
# A label is tried at no more than this many places along a line.
_PLACES_TRIED = 60
# The least ratio of chord to arc at which a label still looks as if it lies on its line.
_STRAIGHT_ENOUGH = 0.99
# The centre of a label keeps this share of its height from other lines, and of both widths from another.
_CLEARANCE = 0.9


@export(generic=True, invisible=True, quoting=True)
@typed
def contour(
    x: Any = None, y: Any = None, z: Any = None, nlevels: int = 10, levels: Any = None, labels: Any = None,
    xlim: Any = None, ylim: Any = None, zlim: Any = None, labcex: float = 0.6, drawlabels: bool = True,
    method: str = "flattest", vfont: Any = None, axes: bool = True, frame_plot: bool | None = None,
    col: Any = None, lty: Any = None, lwd: Any = None, add: bool = False, ax: Any = None, **pars: Any,
) -> None:  # fmt: skip
    """Draw labelled contours of `z[i, j]`, the height at `x[i]`, `y[j]`, at about `nlevels` round levels."""
    method = as_choice(method, "method", ("flattest", "simple", "edge"))
    refuse_arguments("contour", vfont=vfont is not None)
    grid, pars = read_grid(x, y, z), pars | {"ax": ax}
    heights = contour_levels(grid, nlevels, levels, zlim)
    if not add:
        start_plot(default(xlim, grid.x[[0, -1]]), default(ylim, grid.y[[0, -1]]), pars)
    texts = as_labels(labels, "labels") or [Label(number_cell(each, 7)) for each in heights]
    taken: list[tuple[Floats, float]] = []
    for i, pieces in enumerate(_trace(grid, heights)):
        canvas = Canvas(pars | {"lty": element(lty, i), "lwd": element(lwd, i)})
        colour = default(element(col, i), canvas.par["fg"])
        if drawlabels and (label := texts[i % len(texts)]):
            font = canvas.font(number(labcex, "labcex", 0) / canvas.device.par["cex"])
            room = functools.partial(_room_at, canvas, grid, np.abs(np.delete(heights, i) - heights[i]))
            pieces = [_labelled(canvas, piece, label, font, colour, taken, method, room) for piece in pieces]
        if pieces:
            path = np.vstack([part for piece in pieces for part in (piece, _BREAK)])
            draw_line(canvas, path, colour, label=f"_contour {heights[i]:.15g}")
    if not add:
        draw_frame(pars, axes, frame_plot)


@export
def contourLines(x: Any = None, y: Any = None, z: Any = None, nlevels: int = 10, levels: Any = None) -> List:
    """The lines that `contour` would draw, each a list of its `level`, `x` and `y`."""
    grid = read_grid(x, y, z)
    heights = contour_levels(grid, nlevels, levels, None)
    traced = zip(heights, _trace(grid, heights))
    return List(
        List({"level": level, "x": line[:, 0], "y": line[:, 1]}) for level, lines in traced for line in lines
    )


def contour_levels(grid: Grid, nlevels: int, levels: Any, zlim: Any) -> Floats:
    require_surface(grid)
    if levels is None:
        limits = finite_range(grid.z, "z") if zlim is None else finite_range(numbers(zlim, "zlim", 2), "zlim")
        return pretty_breaks(*limits, int(number(nlevels, "nlevels", 0, 10_000)))
    heights = numbers(levels, "levels")
    if not np.isfinite(heights).all():
        raise RError("'levels' must be finite")
    return heights


def _trace(grid: Grid, levels: Floats) -> list[list[Floats]]:
    """For each level, its lines as k x 2 points."""
    from contourpy import contour_generator

    low, high = finite_range(grid.z, "z")
    if low == high:
        warn("all the values of 'z' are equal, so there are no contours")
        return []
    traced = []
    for level in levels:
        # As in R, a height that is exactly on the level counts as a little above it.
        heights = np.where(grid.z == level, level + 1e-3 * (high - low), grid.z)
        tracer = contour_generator(grid.x, grid.y, np.ma.masked_invalid(heights.T), line_type="Separate")
        traced.append([np.asarray(line, dtype=float) for line in tracer.lines(level)])
    return traced


def _room_at(canvas: Canvas, grid: Grid, rises: Floats, inches: Floats) -> Floats:
    """About how many inches it is from some points to the next contour, which is one of `rises` away."""
    points = canvas.from_inches(inches)
    i, j = (np.searchsorted(own, at).clip(1, len(own) - 1) for own, at in zip((grid.x, grid.y), points.T))
    corners = [np.column_stack([grid.x[i - back], grid.y[j - back]]) for back in (0, 1)]
    changes = np.column_stack([grid.z[i, j] - grid.z[i - 1, j], grid.z[i, j] - grid.z[i, j - 1]])
    with np.errstate(all="ignore"):
        slopes = np.hypot(*(changes / np.subtract(*map(canvas.to_inches, corners))).T)
        return np.asarray(rises.min(initial=np.inf) / slopes)


def _labelled(
    canvas: Canvas,
    line: Floats,
    label: Label,
    font: Font,
    col: Any,
    taken: list[tuple[Floats, float]],
    method: str,
    room: Callable[[Floats], Floats],
) -> Floats:
    """Write a label on a free stretch of a line, the straightest or the first, and return what is left."""
    inches = canvas.to_inches(line)
    distance = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(inches, axis=0).T))])
    width = font.extent(label).width + font.extent(Label("n")).width
    if not distance[-1] > 3 * width:
        return line
    starts = np.linspace(width / 2, distance[-1] - 1.5 * width, _PLACES_TRIED)
    along = starts[:, None] + np.linspace(0, width, 3)
    first, middle, last = np.stack([np.interp(along.T, distance, column) for column in inches.T], axis=-1)
    is_free = ((middle > width / 2) & (middle < canvas.size - width / 2)).all(axis=1)
    chords = last - first
    is_free &= np.hypot(*chords.T) > _STRAIGHT_ENOUGH * width
    is_free &= ~(room(middle) < _CLEARANCE * font.extent(label).height)
    for centre, other_width in taken:
        is_free &= np.hypot(*(middle - centre).T) > _CLEARANCE * (width + other_width)
    if not is_free.any():
        return line
    # Among stretches that are about as straight, a level one is easiest to read.
    best = int(np.argmax(np.where(is_free, np.hypot(*chords.T) + 0.02 * np.abs(chords[:, 0]), -1)))
    best = best if method == "flattest" else int(np.argmax(is_free))
    taken.append((middle[best], width))
    rotation = upright_angle(*chords[best])
    start, centre, end = canvas.from_inches(np.array([first[best], middle[best], last[best]]))
    draw_text(
        canvas, label, tuple(centre), canvas.ax.transData, font, canvas.colours(col)[0], (0.5, 0.5), rotation
    )
    if method == "simple":
        return line
    return np.vstack(
        [line[distance < starts[best]], start, _BREAK, end, line[distance > starts[best] + width]]
    )
