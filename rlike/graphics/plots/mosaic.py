"""Tables as tiles whose areas are the counts."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from rlike.base.vectors.factors import as_factor, cut
from rlike.graphics.colour.palettes import gray_colors
from rlike.graphics.engine.inputs import (
    default,
    finite_numbers,
    finite_range,
    for_frame,
    is_logical,
    line_style,
    number,
    numbers,
    overridden,
    styles,
    typed,
)
from rlike.graphics.engine.window import start_plot
from rlike.graphics.primitives.axes import axis, draw_titles
from rlike.graphics.primitives.shapes import rect
from rlike.graphics.primitives.text import text
from rlike.language import export, method
from rlike.language.call_sites import argument_text
from rlike.modelling.grouped import xtabs
from rlike.modelling.model_frame import read_formula
from rlike.numeric.arrays import Floats
from rlike.numeric.geometry.pretty import pretty_breaks
from rlike.values import Array, RError, Table, as_atomic, as_value
from rlike.values.inputs import numeric_matrix

_RESIDUAL_CUTS = (-4, -2, 0, 2, 4)
_RESIDUAL_LABELS = ("<-4", "-4:-2", "-2:0", "0:2", "2:4", ">4")
_RESIDUAL_COLOURS = np.array(["#FF0000", "#FF8080", "#FFFFFF", "#FFFFFF", "#8080FF", "#0000FF"])
_KEY_WIDTH = 0.18


@export(generic=True, invisible=True, quoting=True, scoped=True)
@typed
def mosaicplot(
    x: Any, main: Any = None, sub: Any = None, xlab: Any = None, ylab: Any = None, *, off: Any = None,
    color: Any = None, shade: bool = False, cex_axis: float = 0.66, las: Any = 0, border: Any = None,
    ax: Any = None,
) -> None:  # fmt: skip
    """Draw a table, or `"~ a + b"` in data, by dividing a square across and down by each variable in turn.

    `color` goes with the levels of the last variable. `shade` colours each tile by its Pearson
    residual under independence instead (Friendly 1994, "Mosaic displays for multi-way contingency tables").
    """
    table = _counts(x)
    counts, turn = table.doubles(), int(number(las, "las", 0, 3))
    usual_gaps = [min(2 * (n - 1), 10) for n in table.shape]
    gaps = finite_numbers(default(off, usual_gaps), "off", table.ndim) / 100
    canvas = start_plot((0, 1), (0, 1), {"ax": ax, "xaxs": "i", "yaxs": "i"})
    # One row of labels for each variable, above and to the left in turn.
    row = 1.5 * cex_axis * canvas.device.line_height * canvas.per_inch
    corner = np.array([row[0] * (table.ndim // 2), 1 - row[1] * ((table.ndim + 1) // 2)])
    starts, ends = corner[None], np.array([[1 - _KEY_WIDTH * shade, 0.0]])
    is_first = np.ones((1, 2), bool)
    for depth, size in enumerate(table.shape):
        side, parts = depth % 2, counts.sum(axis=tuple(range(depth + 1, table.ndim))).reshape(-1, size)
        lows, highs = np.stack([_divided(part, gaps[depth]) for part in parts], axis=1).reshape(2, -1)
        starts, ends, is_first = (np.repeat(each, size, axis=0) for each in (starts, ends, is_first))
        origins, spans = starts[:, side].copy(), ends[:, side] - starts[:, side]
        starts[:, side], ends[:, side] = origins + spans * lows, origins + spans * highs
        levels = np.tile(np.arange(size), len(parts))
        is_first[:, side] &= levels == 0
        shown = is_first[:, 1 - side]
        middles, step = (starts + ends)[shown, side] / 2, depth // 2 + 0.5
        places = (row[0] * step, middles) if side else (middles, 1 - row[1] * step)
        labels = np.asarray(default(table.dimnames[depth], np.arange(1, size + 1)))[levels[shown]]
        is_turned = turn in ((0, 3) if side else (2, 3))
        across, up = np.broadcast_arrays(*places)
        text(across, up, labels, cex=cex_axis, srt=90 * is_turned, xpd=True)
    shades = (
        (gray_colors(table.shape[-1]) if color else "grey") if is_logical(color) else default(color, "grey")
    )
    style = {"col": styles(shades, "color", table.shape[-1]).take(levels)}
    if shade:
        style = _residual_style(np.digitize(_pearson_residuals(counts).ravel(), _RESIDUAL_CUTS))
        _draw_key(corner[1], cex_axis)
    rect(starts[:, 0], ends[:, 1], ends[:, 0], starts[:, 1], border=border, xpd=True, **style)
    variables = (*default(table.axis_names, ()), "", "")
    titles = {"xlab": default(xlab, variables[0]), "ylab": default(ylab, variables[1])}
    draw_titles({"mgp": (1, 1, 0)}, main=default(main, argument_text("x")), sub=sub, **titles)


@method(mosaicplot, str)
def _mosaic_formula(formula: str, data: Any = None, **options: Any) -> None:
    if isinstance(as_value(data), Table):
        table = xtabs(f"Freq {formula}" if str(formula).lstrip().startswith("~") else formula, data)
    else:
        table = xtabs("~ .", read_formula(formula, data).frame)
    mosaicplot(table, **overridden({"main": argument_text("data") if data is not None else ""}, options))


def _pearson_residuals(counts: Floats) -> Floats:
    axes = set(range(counts.ndim))
    shares = (counts.sum(axis=tuple(axes - {each})) / counts.sum() for each in sorted(axes))
    expected = counts.sum() * functools.reduce(np.multiply.outer, shares)
    return np.asarray((counts - expected) / np.sqrt(np.where(expected > 0, expected, 1)))


def _residual_style(bands: Any) -> dict[str, Any]:
    return {"col": _RESIDUAL_COLOURS[bands], "lty": np.where(bands < 3, 2, 1)}


def _draw_key(top: float, cex: float) -> None:
    bands, left = np.arange(len(_RESIDUAL_LABELS)), 1 - _KEY_WIDTH / 2
    bottoms, tops = (top * (0.22 + 0.78 * side) for side in _divided(np.ones(len(bands)), 0.15))
    rect(left, bottoms, left + 0.06, tops, xpd=True, **_residual_style(bands))
    text(np.full(len(bands), 1.0), (bottoms + tops) / 2, _RESIDUAL_LABELS, cex=cex, srt=90, xpd=True)
    text(left + 0.03, 0, "Standardized\nResiduals:", adj=(0, 0.5), cex=cex, srt=90, xpd=True)


@export(generic=True, invisible=True, quoting=True, scoped=True, paired=("x", "y"))
def spineplot(
    x: Any,
    y: Any = None,
    breaks: Any = None,
    *,
    col: Any = None,
    border: Any = None,
    axes: bool = True,
    **pars: Any,
) -> Table:
    """How the levels of `y` share each level of `x`, in bars as wide as their counts.

    Numbers in `x` are first cut at the `breaks` of a histogram. `x` may also be a table, or `"y ~ x"`.
    """
    if y is None:
        given, edges = _counts(x), None
        if given.ndim != 2:
            raise RError("'x' must be a two-way table, unless 'y' is given")
        counts, (across, up) = (
            given.data,
            (default(n, range(1, k + 1)) for n, k in zip(given.dimnames, given.shape)),
        )
        names = default(given.axis_names, ("", ""))
    else:
        groups, classes, edges = as_atomic(x), as_factor(as_atomic(y, "y")), None
        if len(groups) != len(classes):
            raise RError(f"'x' has {len(groups)} values but 'y' has {len(classes)}")
        if groups.has_numbers:
            edges = _edges(numbers(groups, "x"), breaks)
            groups = cut(groups, edges, include_lowest=True)
        groups = as_factor(groups)
        # The last row and column hold NA.
        tally = np.zeros((len(groups.levels) + 1, len(classes.levels) + 1), dtype=np.int32)
        np.add.at(tally, (groups.groups(), classes.groups()), 1)
        counts, across, up = tally[:-1, :-1], groups.levels, classes.levels
        names = argument_text("x"), argument_text("y")
    if breaks is not None and edges is None:
        raise RError("'breaks' is only for numbers in 'x'")
    pars = overridden({"xlab": names[0], "ylab": names[1]}, pars)
    labels = [[*map(str, each)] for each in (across, up)]
    table = Table(counts, labels, (str(pars["xlab"]), str(pars["ylab"])))
    # The first level of y goes at the top.
    cells, gap = _counts(table).doubles()[:, ::-1], 0.02 * (len(across) - 1) * (edges is None)
    left, right = ((1 + gap) * side for side in _divided(cells.sum(axis=1), gap / (1 + gap)))
    start_plot((0, 1 + gap), (0, 1), {"xaxs": "i", "yaxs": "i"} | pars)
    for i, row in enumerate(cells):
        bottom, top = _divided(row, 0)
        rect(
            left[i],
            bottom,
            right[i],
            top,
            col=default(col, gray_colors(len(row))),
            border=border,
            **line_style(pars),
        )
    draw_titles(pars)
    if not axes:
        return table
    middles = (
        np.mean(_divided(cells[0], 0), axis=0) if cells[0].all() else (np.arange(len(up)) + 0.5) / len(up)
    )
    axis(2, at=middles, labels=labels[1][::-1], tick=False, **for_frame(pars))
    if edges is None:
        axis(1, at=(left + right) / 2, labels=labels[0], tick=False, **for_frame(pars))
    else:
        axis(1, at=np.append(left, 1), labels=edges, **for_frame(pars))
    axis(4, **for_frame(pars))
    return table


@method(spineplot, str)
def _spine_formula(formula: str, data: Any = None, **options: Any) -> Table:
    model = read_formula(formula, data)
    if model.response is None or len(model.predictors) != 1:
        raise RError("the formula must have one variable on each side")
    titles = {"xlab": model.predictors.column_names()[0], "ylab": model.response_label}
    return spineplot(model.predictors.elements[0], model.response, **overridden(titles, options))


def _edges(values: Floats, breaks: Any) -> Floats:
    """The `breaks` themselves, or round ones for about that many classes; by default Sturges's number."""
    wanted = numbers(default(breaks, np.ceil(np.log2(max(len(values), 1)) + 1)), "breaks")
    if len(wanted) > 1:
        return np.sort(wanted)
    return pretty_breaks(*finite_range(values, "x"), int(number(wanted, "breaks", 1, 10_000)))


def _counts(x: Any) -> Array:
    value = as_value(x)
    table = value if isinstance(value, Array) else numeric_matrix(value).to_array()
    counts = numbers(table, "x")
    if not (np.isfinite(counts).all() and (counts >= 0).all() and counts.sum() > 0):
        raise RError("'x' must hold counts that are not missing, not negative and not all zero")
    return table


def _divided(counts: Floats, gaps: float) -> tuple[Floats, Floats]:
    """Where each part of 0 to 1 begins and ends, when a share `gaps` goes between the parts."""
    shares = (1 - gaps) * (counts / counts.sum() if counts.any() else np.full(len(counts), 1 / len(counts)))
    ends = np.cumsum(shares) + np.linspace(0, gaps, len(counts))
    return ends - shares, ends
