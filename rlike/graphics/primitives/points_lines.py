"""Points and lines through data."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.coordinates import at_formula, read_xy
from rlike.graphics.engine.inputs import numbers
from rlike.graphics.engine.marks import draw_line, draw_segments, draw_symbols
from rlike.language import export, method
from rlike.numeric.arrays import Floats
from rlike.values import RError, RStops, Table, warn
from rlike.values.inputs import as_text
from rlike.values.types import storage


@export(
    generic=True,
    invisible=True,
    quoting=True,
    masks=("subset", "..."),
    paired=("x", "y"),
    traits=("unlabelled",),
    order=("x", "y", "pch"),
)
def points(x: Any, y: Any = None, type: str = "p", **pars: Any) -> None:
    """Add points to the current plot. `pch`, `col`, `bg`, `cex` and `lwd` recycle."""
    xy = read_xy(x, y)
    draw_series(Canvas(pars), xy.x, xy.y, type)


@export(
    generic=True,
    invisible=True,
    quoting=True,
    masks=("subset", "..."),
    paired=("x", "y"),
    traits=("unlabelled",),
)
def lines(x: Any, y: Any = None, type: str = "l", **pars: Any) -> None:
    """Join points on the current plot with lines, which break at NA."""
    xy = read_xy(x, y)
    draw_series(Canvas(pars), xy.x, xy.y, type)


method(points, str)(at_formula(points))
method(lines, str)(at_formula(lines))


@method(points, Table)
@method(lines, Table)
def _add_table(x: Table, y: Any = None, type: str | None = None, lwd: Any = 2, **pars: Any) -> None:
    across, up = (table_places(x), numbers(x, "x")) if y is None else read_xy(x, y)[:2]
    draw_series(Canvas(pars | {"lwd": lwd}), across, up, type or "h")


def table_places(x: Table) -> Floats:
    """Where the counts of a one-way table stand: at its labels if they are numbers, else at 1, 2, ..."""
    if x.ndim != 1:
        raise RError(f"'x' must be a one-way table, but has {x.ndim} dimensions")
    places = [None] if x.r_names is None else [storage.parse_number(name or "") for name in x.r_names]
    return np.arange(1.0, len(x) + 1) if None in places else np.array(places, dtype=float)


def plot_type(type: Any) -> str:
    """The letter that says how a series is drawn."""
    text = as_text(type, "type")
    if not text or text[0] not in "plbcohsSn":
        raise RStops(f"'type' must be one of p, l, b, c, o, h, s, S and n, not {text!r}")
    if len(text) > 1:
        warn(f"only the first letter of the 'type' {text!r} counts")
    return text[0]


def draw_series(canvas: Canvas, x: Floats, y: Floats, type: str) -> None:
    """Draw points in the way that `type` says."""
    kind, places = plot_type(type), canvas.placed(x, y)
    if not len(places):
        return
    if kind in "lo":
        draw_line(canvas, places)
    elif kind in "sS":
        draw_line(canvas, _steps(places, across_first=kind == "s"))
    elif kind in "bc":
        draw_segments(canvas, _links(canvas, places), canvas.par["col"], is_one_line=True)
    elif kind == "h":
        floor = canvas.to_data(min(canvas.ends(1)), 1) if canvas.is_log[1] else 0
        draw_segments(canvas, np.stack([canvas.placed(x, np.full(len(x), floor)), places], axis=1))
    if kind in "pbo":
        draw_symbols(canvas, places)


def _steps(places: Floats, across_first: bool) -> Floats:
    doubled = np.repeat(np.where(np.isnan(places).any(axis=1, keepdims=True), np.nan, places), 2, axis=0)
    ahead, behind = doubled[1:], doubled[:-1]
    return np.column_stack([ahead[:, 0], behind[:, 1]] if across_first else [behind[:, 0], ahead[:, 1]])


def _links(canvas: Canvas, places: Floats) -> Floats:
    """Segments between successive points that stop short of each, leaving room for its symbol."""
    inches = canvas.to_inches(places)
    steps, room = np.diff(inches, axis=0), 0.5 * canvas.device.char_height * canvas.device.par["cex"]
    lengths = np.hypot(*steps.T)
    fits = lengths > 2 * room
    inset = steps[fits] * (room / lengths[fits, None])
    return canvas.from_inches(np.stack([inches[:-1][fits] + inset, inches[1:][fits] - inset], axis=1))
