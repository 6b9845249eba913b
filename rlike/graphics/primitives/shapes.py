"""Segments, arrows, straight lines, rectangles and polygons."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.coordinates import read_xy
from rlike.graphics.engine.inputs import (
    default,
    element,
    is_absent,
    is_logical,
    number,
    numbers,
    recycle,
    recycle_together,
    typed,
)
from rlike.graphics.engine.marks import draw_line, draw_polygons, draw_segments
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.geometry.outlines import hatch_lines
from rlike.values import List, RError, warn
from rlike.values.inputs import refuse_arguments

_SHORTEST_ARROW = 1e-3


@export(invisible=True)
def segments(
    x0: Any, y0: Any, x1: Any = None, y1: Any = None, col: Any = None, lty: Any = None, lwd: Any = None,
    **pars: Any,
) -> None:  # fmt: skip
    """Draw a line from each (`x0`, `y0`) to (`x1`, `y1`). Every argument recycles."""
    canvas = Canvas(pars | {"lty": lty, "lwd": lwd})
    draw_segments(canvas, _ends(canvas, x0, y0, x1, y1), default(col, canvas.par["fg"]))


@export(invisible=True)
@typed
def arrows(
    x0: Any, y0: Any, x1: Any = None, y1: Any = None, length: float = 0.25, angle: float = 30, code: int = 2,
    col: Any = None, lty: Any = None, lwd: Any = None, **pars: Any,
) -> None:  # fmt: skip
    """Draw arrows, with heads `length` inches long at the start (`code` 1), the end (2) or both (3)."""
    canvas = Canvas(pars | {"lty": lty, "lwd": lwd})
    length, angle, code = number(length, "length", 0), number(angle, "angle"), int(number(code, "code", 0, 3))
    ends, col = _ends(canvas, x0, y0, x1, y1), default(col, canvas.par["fg"])
    draw_segments(canvas, ends, col)
    if not length or not code:
        return
    tail, tip = (canvas.to_inches(ends) @ [1, 1j]).T
    is_short = np.abs(tip - tail) < _SHORTEST_ARROW
    if is_short.any():
        warn("an arrow is too short to have a direction, so it has no head")
    for point, other in [(tail, tip)] * (code & 1) + [(tip, tail)] * (code >> 1):
        for turn in (-math.radians(angle), math.radians(angle)):
            barb = np.where(is_short, np.nan, point + length * np.exp(1j * (np.angle(other - point) + turn)))
            pairs = np.column_stack([point, barb])
            draw_segments(canvas, canvas.from_inches(np.stack([pairs.real, pairs.imag], axis=-1)), col)


@export(invisible=True)
def abline(
    a: Any = None, b: Any = None, h: Any = None, v: Any = None, reg: Any = None, coef: Any = None,
    untf: bool = False, **pars: Any,
) -> None:  # fmt: skip
    """Draw straight lines: with intercept `a` and slope `b`, level at `h`, or upright at `v`.

    `a` may also hold both coefficients, or be a fitted model that has them.
    """
    canvas = Canvas(pars)
    across, up = _reach(canvas, 0), _reach(canvas, 1)
    ends = [np.empty((0, 2, 2))]
    if (line := _intercept_and_slope(default(coef, default(reg, a)), b)) is not None:
        if untf and any(canvas.is_log):
            x = canvas.to_data(np.linspace(across[0], across[1], 201), 0)
            draw_line(canvas, canvas.placed(x, line[0] + line[1] * x))
        else:
            ends.append(_sloping_line(canvas, *line, across, up))
    for axis, given, span in ((1, h, across), (0, v, up)):
        levels = numbers(given, "vh"[axis])[:, None]
        along, level = np.broadcast_arrays(canvas.to_data(span, 1 - axis), levels)
        ends.append(canvas.placed(along, level) if axis else canvas.placed(level, along))
    draw_segments(canvas, np.concatenate(ends))


@export(invisible=True)
def rect(
    xleft: Any, ybottom: Any, xright: Any, ytop: Any, density: Any = None, angle: Any = 45, col: Any = None,
    border: Any = None, lty: Any = None, lwd: Any = None, **pars: Any,
) -> None:  # fmt: skip
    """Draw rectangles, filled with `col` or shaded with `density` lines to the inch."""
    canvas = Canvas(pars | {"lty": lty, "lwd": lwd})
    left, bottom, right, top = recycle_together(xleft=xleft, ybottom=ybottom, xright=xright, ytop=ytop)
    corners = canvas.placed(
        np.column_stack([left, right, right, left]), np.column_stack([bottom, bottom, top, top])
    )
    corners[np.isnan(corners).any(axis=(1, 2))] = np.nan
    draw_areas(canvas, corners, col, border, density, angle)


@export(invisible=True, order=("y",))
def polygon(
    x: Any, y: Any = None, density: Any = None, angle: Any = 45, border: Any = None, col: Any = None,
    lty: Any = None, *, fillOddEven: bool = False, **pars: Any,
) -> None:  # fmt: skip
    """Draw polygons, with NA between one and the next, filled or shaded as in `rect`."""
    refuse_arguments("polygon", fillOddEven=fillOddEven)
    canvas, xy = Canvas(pars | {"lty": lty}), read_xy(x, y)
    corners = canvas.placed(xy.x, xy.y)
    parts = np.split(corners, np.flatnonzero(np.isnan(corners).any(axis=1)))
    outlines = [part[~np.isnan(part).any(axis=1)] for part in parts]
    draw_areas(canvas, [outline for outline in outlines if len(outline) > 1], col, border, density, angle)


def draw_areas(
    canvas: Canvas,
    outlines: Sequence[Floats] | Floats,
    col: Any,
    border: Any,
    density: Any = None,
    angle: Any = 45,
) -> None:
    """Polygons that are filled, or shaded where they have a `density` that is not NA or negative."""
    fills, densities = canvas.colours(col), numbers(density, "density")
    is_shaded = recycle(densities >= 0, len(outlines)) if len(densities) else np.zeros(len(outlines), bool)
    if is_shaded.any():
        col = canvas.par["fg"] if is_absent(col) else col
        fills = np.where(is_shaded[:, None], 0, recycle(fills, len(outlines)))
    for i in np.flatnonzero(is_shaded).tolist():
        per_inch, slant = number(element(density, i), "density", 0, 1000), number(element(angle, i), "angle")
        strokes = hatch_lines(canvas.to_inches(outlines[i]), per_inch, slant)
        draw_segments(canvas, canvas.from_inches(strokes), element(col, i))
    if border is None or (is_logical(border) and border):
        border = col if is_shaded.any() else canvas.par["fg"]
    draw_polygons(canvas, outlines, fills, canvas.colours(None if is_logical(border) else border, "border"))


def _ends(canvas: Canvas, x0: Any, y0: Any, x1: Any, y1: Any) -> Floats:
    if x1 is None and y1 is None:
        raise RError("one of 'x1' and 'y1' is needed")
    ends = np.array(recycle_together(x0=x0, y0=y0, x1=default(x1, x0), y1=default(y1, y0))).T
    return canvas.placed(ends[:, ::2], ends[:, 1::2])


def _reach(canvas: Canvas, axis: int) -> Floats:
    """How far a straight line must run along an axis to leave the region that clips it."""
    beyond = 0 if canvas.par["xpd"] is False else canvas.device.size[axis] * canvas.per_inch[axis]
    return np.add(canvas.ends(axis), [-beyond, beyond])


def _intercept_and_slope(a: Any, b: Any) -> tuple[float, float] | None:
    if a is None and b is None:
        return None
    if isinstance(a, List):
        coefficients = numbers(a.coefficients, "reg")
        if len(coefficients) > 2:
            warn(f"only the first two of the {len(coefficients)} coefficients are drawn")
        a, b = (0, coefficients[0]) if len(coefficients) == 1 else coefficients[:2]
    elif b is None:
        a, b = numbers(a, "coef", 2)
    return number(a, "a"), number(b, "b")


def _sloping_line(canvas: Canvas, intercept: float, slope: float, across: Floats, up: Floats) -> Floats:
    """The part of a line near the plot: the far ends of a steep one would overflow the renderer."""
    if slope:
        margin = np.ptp(up)
        across = np.clip(
            across, *sorted((np.array([up.min() - margin, up.max() + margin]) - intercept) / slope)
        )
    return canvas.placed(canvas.to_data(across, 0), canvas.to_data(intercept + slope * across, 1))[None]
