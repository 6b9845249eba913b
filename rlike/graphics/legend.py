"""Legends."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from rlike.graphics.canvas import Canvas
from rlike.graphics.coordinates import read_xy
from rlike.graphics.inputs import Pars, default, element, is_absent, is_text, number, numbers, recycle, typed
from rlike.graphics.lettering import Label, as_labels
from rlike.graphics.marks import draw_symbols
from rlike.graphics.parameters import line_types
from rlike.graphics.plotmath import Expression
from rlike.graphics.shapes import rect, segments
from rlike.graphics.text import text
from rlike.numeric.arrays import Floats
from rlike.values import List, RError, export
from rlike.values.inputs import as_choice, as_count, refuse_arguments

# Each keyword's place, as shares of the plot's width and height.
_KEYWORDS = {
    "bottomright": (1, 0),
    "bottom": (0.5, 0),
    "bottomleft": (0, 0),
    "left": (0, 0.5),
    "topleft": (0, 1),
    "top": (0.5, 1),
    "topright": (1, 1),
    "right": (1, 0.5),
    "center": (0.5, 0.5),
}
# In characters: the size of a filled box, and how far lines start to the left when symbols sit on them.
_SWATCH = (0.8, 0.5)
_MERGED_SHIFT = -0.7


class _Table(NamedTuple):
    """The box's size, where each entry starts, and the title's baseline: inches from the top left."""

    size: Floats
    x: Floats
    y: Floats
    title_y: float


@export(invisible=True)
@typed
def legend(
    x: Any,
    y: Any = None,
    legend: Any = None,
    fill: Any = None,
    col: Any = None,
    border: Any = "black",
    lty: Any = None,
    lwd: Any = None,
    pch: Any = None,
    angle: Any = 45,
    density: Any = None,
    bty: str = "o",
    bg: Any = None,
    box_lwd: Any = None,
    box_lty: Any = None,
    box_col: Any = None,
    pt_bg: Any = None,
    cex: Any = 1,
    pt_cex: Any = None,
    pt_lwd: Any = None,
    xjust: float = 0,
    yjust: float = 1,
    x_intersp: float = 1,
    y_intersp: float = 1,
    adj: Any = (0, 0.5),
    text_width: Any = None,
    text_col: Any = None,
    text_font: Any = None,
    merge: bool | None = None,
    trace: bool = False,
    plot: bool = True,
    ncol: int = 1,
    horiz: bool = False,
    title: Any = None,
    inset: Any = 0,
    xpd: Any = None,
    title_col: Any = None,
    title_adj: float = 0.5,
    title_cex: Any = None,
    title_font: Any = None,
    seg_len: float = 2,
    ax: Any = None,
) -> List:
    """Add a legend with its top left at (`x`, `y`), or at a keyword such as "topright".

    Returns its box as `rect`, and the places of its labels as `text`.
    """
    refuse_arguments("legend", trace=trace)
    if legend is None and y is not None and (isinstance(y, Expression) or is_text(y) or is_text(x)):
        y, legend = None, y
    canvas, labels = Canvas({"ax": ax}), [label or Label("NA") for label in as_labels(legend, "legend")]
    if not labels:
        raise RError("'legend' must give at least one label")
    n, size = len(labels), number(element(cex, 0), "cex", 0)
    char = np.array([0.75, 1]) * canvas.device.char_height * canvas.device.par["cex"] * size
    has_fill, has_lines = fill is not None or density is not None, lwd is not None or _has_lines(lty)
    shift = _MERGED_SHIFT * char[0] * (has_lines and default(merge, pch is not None))
    swatch, line = has_fill * _SWATCH[0] * char[0], has_lines * number(seg_len, "seg_len") * char[0]
    key_width = swatch + line + shift + number(x_intersp, "x_intersp") * char[0]

    font = canvas.font(size, number(default(element(text_font, 0), 1), "text_font"))
    title_cex = number(default(title_cex, size), "title_cex", 0)
    title_font = number(default(title_font, font.face), "title_font")
    heading = [
        canvas.font(title_cex, title_font).extent(each) for each in as_labels(title, "title")[:1] if each
    ]
    extents = np.array([font.extent(label)[:2] for label in labels])
    widths = _text_widths(canvas, text_width, extents[:, 0])
    rows = 1 if horiz else math.ceil(n / as_count(ncol, "ncol", 1))
    table = _arranged(widths + key_width, extents[:, 1], rows, char, number(y_intersp, "y_intersp"), heading)
    corner, table = _placed(canvas, x, y, table, (xjust, yjust), inset)

    def at(across: Any, up: Any) -> tuple[Floats, Floats]:
        points = canvas.from_inches(corner + np.stack(np.broadcast_arrays(across, up), axis=-1))
        return points[..., 0], points[..., 1]

    text_x = table.x + key_width
    style: Pars = {"xpd": xpd}
    look: Pars
    if plot:
        if as_choice(bty, "bty", ("o", "n")) == "o":
            look = {
                "col": default(bg, canvas.device.par["bg"]),
                "border": box_col,
                "lty": box_lty,
                "lwd": box_lwd,
            }
            xs, ys = at([0, table.size[0]], [-table.size[1], 0])
            rect(xs[0], ys[0], xs[1], ys[1], **look, **style)
        if has_fill:
            left, half = table.x + shift, _SWATCH[1] * char[1] / 2
            corners = *at(left, table.y - half), *at(left + swatch, table.y + half)
            rect(*corners, density=density, angle=angle, col=fill, border=border, **style)
        start, col = table.x + swatch + shift, default(col, canvas.par["col"])
        if has_lines:
            segments(*at(start, table.y), *at(start + line, table.y), col, default(lty, 1), lwd, **style)
        if pch is not None:
            look = {"pch": _symbols(pch), "col": col, "bg": pt_bg, "cex": default(pt_cex, cex)}
            symbols = Canvas(look | style | {"lwd": default(pt_lwd, _or_one(lwd))})
            draw_symbols(symbols, symbols.placed(*at(start + line / (2 if shift else 1), table.y)))
        if heading:
            look = {"cex": title_cex, "col": default(title_col, element(text_col, 0)), "font": title_font}
            across, up = at(table.size[0] * title_adj, table.title_y)
            text(across, up, title, adj=(title_adj, 0), **look, **style)
        text(*at(text_x, table.y), labels, adj=adj, cex=cex, col=text_col, font=text_font, **style)
    return _description(canvas, corner, table, text_x)


def _has_lines(lty: Any) -> bool:
    return lty is not None and (is_text(lty) or any(kind != "blank" for kind in line_types(lty)))


def _symbols(pch: Any) -> Any:
    """One string gives a character to each entry."""
    return list(pch) if isinstance(pch, str) and pch else pch


def _or_one(lwd: Any) -> Any:
    return None if lwd is None else np.nan_to_num(numbers(lwd, "lwd"), nan=1)


def _text_widths(canvas: Canvas, given: Any, own: Floats) -> Floats:
    """The width in inches kept for each label: the widest for all, or with NA its own."""
    if given is None:
        return np.full(len(own), own.max())
    return (
        own if is_absent(given) else recycle(numbers(given, "text_width"), len(own)) / abs(canvas.per_inch[0])
    )


def _arranged(
    widths: Floats, heights: Floats, rows: int, char: Floats, spacing: float, heading: list[Any]
) -> _Table:
    """Entries down the columns, each column as wide as its widest entry."""
    column, row = np.divmod(np.arange(len(widths)), rows)
    lefts = np.cumsum([0, *(widths[column == j].max() + char[0] for j in range(column[-1] + 1))])
    tallest = max(char[1], heights.max())
    step = tallest + char[1] * (spacing - 1)
    title_height = max(char[1], heading[0].height) if heading else 0
    title_room = title_height + char[1] * (spacing - 1) if heading else 0
    width = lefts[-1] + char[0] / 2
    extra = max(heading[0].width + char[0] / 2 - width, 0) if heading else 0
    size = np.array([width + extra, rows * step + title_room + char[1]])
    return _Table(
        size,
        char[0] + extra / 2 + lefts[column],
        -(tallest + step) / 2 - title_room - row * step,
        -title_height,
    )


def _placed(
    canvas: Canvas, x: Any, y: Any, table: _Table, just: tuple[float, float], inset: Any
) -> tuple[Floats, _Table]:
    """The top left corner in inches. Two opposite corners for `x` and `y` also set the size."""
    down = np.array([0, table.size[1]])
    if is_text(x):
        shares = np.array(_KEYWORDS[as_choice(x, "x", list(_KEYWORDS))])
        inward = recycle(numbers(inset, "inset"), 2) * canvas.size * (1 - 2 * shares)
        return shares * (canvas.size - table.size) + inward + down, table
    xy = read_xy(x, y)
    points = canvas.to_inches(canvas.placed(xy.x, xy.y))
    if len(points) not in (1, 2) or np.isnan(points).any():
        raise RError("'x' and 'y' must give one point or two corners, or 'x' a keyword such as \"topright\"")
    if len(points) == 2:
        return np.array([points[:, 0].min(), points[:, 1].max()]), table._replace(size=np.ptp(points, axis=0))
    return points[0] - table.size * just + down, table


def _description(canvas: Canvas, corner: Floats, table: _Table, text_x: Floats) -> List:
    (left, top), (w, h) = corner * canvas.per_inch + canvas.usr[::2], table.size * canvas.per_inch
    places = {"x": left + text_x * canvas.per_inch[0], "y": top + table.y * canvas.per_inch[1]}
    return List({"rect": List({"w": w, "h": h, "left": left, "top": top}), "text": List(places)})
