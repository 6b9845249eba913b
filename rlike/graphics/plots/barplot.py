"""Bar plots."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.vectors.factors import as_factor
from rlike.graphics.colour.palettes import gray_colors
from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.inputs import (
    Pars,
    default,
    element,
    finite_range,
    for_frame,
    is_logical,
    line_style,
    numbers,
    overridden,
    recycle,
    recycle_together,
    styles,
)
from rlike.graphics.engine.lettering import as_labels
from rlike.graphics.engine.par import par
from rlike.graphics.engine.window import log_axes, start_plot
from rlike.graphics.primitives.axes import axis, draw_titles
from rlike.graphics.primitives.legend import legend
from rlike.graphics.primitives.shapes import rect
from rlike.language import export, method
from rlike.modelling.model_frame import read_formula
from rlike.numeric.arrays import Floats
from rlike.values import Array, List, RError, RStops, Vector, as_value
from rlike.values.inputs import as_keywords, numeric_matrix, refuse_arguments, require_entries


@export(generic=True, invisible=True, quoting=True, masks=("subset",), shown_for=("plot=FALSE",))
def barplot(
    height: Any, width: Any = 1, space: Any = None, names_arg: Any = None, legend_text: Any = None,
    beside: bool = False, horiz: bool = False, density: Any = None, angle: Any = 45, col: Any = None,
    border: Any = None, main: Any = None, sub: Any = None, xlab: Any = None, ylab: Any = None,
    xlim: Any = None, ylim: Any = None, xpd: Any = True, log: str = "", axes: bool = True,
    axisnames: bool = True, cex_axis: Any = None, cex_names: Any = None, inside: bool = True,
    plot: bool = True, axis_lty: Any = 0, offset: Any = 0, add: bool = False, args_legend: Any = None,
    ax: Any = None, **pars: Any,
) -> Vector:  # fmt: skip
    """Draw a bar for each value, stacking a matrix's columns unless `beside`. Returns their midpoints.

    >>> barplot(c(3, 1, 2))
    [1] 0.7 1.9 3.1
    """
    refuse_arguments("barplot", inside=not inside)
    if isinstance(as_value(height, copy=False), List):
        raise RStops("'height' must be a vector or a matrix; as_matrix() converts a data frame")
    require_entries(table := numeric_matrix(height, "height"), "height")
    is_grouped = beside and not table.was_vector
    is_table = table.was_vector and isinstance(height, Array)
    heights = table.data if not (beside or table.was_vector) else table.data.reshape((1, -1), order="F")
    left, right = _bar_sides(heights.shape[1], len(table.data) if is_grouped else 0, width, space)
    middles = (left + right) / 2
    result = (
        Array(middles.reshape(table.data.shape, order="F")) if is_grouped or is_table else Vector(middles)
    )
    if not plot:
        return result

    along, pars = int(not horiz), pars | {"ax": ax}
    limits = [xlim, ylim]
    bottoms, tops, span = _bar_ends(heights, offset, log_axes(log)[along], limits[along])
    if not add:
        limits[along], limits[1 - along] = span, default(limits[1 - along], (left.min(), right.max()))
        start_plot(limits[0], limits[1], overridden({"xy"[along] + "axs": "i"}, pars), log)
    col = default(col, "grey" if table.was_vector else gray_colors(len(table.data)))
    style = {"density": density, "angle": angle, "col": col, "border": default(border, par("fg"))}
    _draw_bars((left, right), (bottoms, tops), horiz, style, {"xpd": xpd, "ax": ax})

    names = default(names_arg, table.row_names if table.was_vector else table.column_names)
    if axisnames and names is not None:
        places = _name_places(len(as_labels(names, "names_arg")), middles, table.data.shape)
        axis(2 - along, at=places, labels=names, lty=axis_lty, cex_axis=cex_names, **for_frame(pars))
    if is_logical(legend_text):
        legend_text = table.row_names if legend_text and not table.was_vector else None
    if legend_text is not None:
        _add_legend(
            legend_text, style, is_reversed=bool(beside or table.was_vector) == bool(horiz), given=args_legend
        )
    draw_titles(pars, main=main, sub=sub, xlab=xlab, ylab=ylab)
    if axes:
        axis(1 + along, cex_axis=cex_axis, **for_frame(pars), **line_style(pars))
    return result


@method(barplot, str)
def _barplot_formula(
    formula: str, data: Any = None, subset: Any = None, na_action: Any = None, **options: Any
) -> Vector:
    """Heights by one factor, or by two with the first making the pieces of each bar."""
    model = read_formula(formula, data, subset, na_action)
    factors = [as_factor(column) for column in model.predictors]
    if model.response is None or not 1 <= len(factors) <= 3 - model.response.ndim:
        raise RError(f"the formula {formula!r} needs heights on its left and one or two factors on its right")
    cells, values = tuple(factor.groups() for factor in factors), numeric_matrix(model.response, "height")
    if len(set(zip(*cells))) < len(values.data):
        raise RError("some groups have more than one height: summarise them first, as with aggregate()")
    if values.was_vector:
        heights = np.full([len(factor.levels) for factor in factors], np.nan)
        heights[cells] = values.data[:, 0]
        table = Array(heights, [factor.levels for factor in factors])
    else:
        table = Array(values.data.T, (values.column_names, factors[0].texts()))
    titles = [model.predictors.column_names()[-1], model.response_label if values.was_vector else None]
    usual = dict(zip(("ylab", "xlab") if options.get("horiz") else ("xlab", "ylab"), titles))
    return barplot(
        Vector(table.data, table.r_names) if table.ndim == 1 else table, **overridden(usual, options)
    )


def _bar_sides(n: int, group_size: int, width: Any, space: Any) -> tuple[Floats, Floats]:
    """Where each of n bars begins and ends. Two spaces are those within and between groups."""
    widths, gaps = numbers(width, "width"), numbers(default(space, (0, 1) if group_size else 0.2), "space")
    if not (len(widths) and len(gaps) and np.isfinite([*widths, *gaps]).all()):
        raise RError("'width' and 'space' must be finite numbers")
    gaps = gaps * widths.mean()
    if group_size:
        widths = recycle(widths, group_size)
        gaps = np.array([gaps[1], *[gaps[0]] * (group_size - 1)]) if len(gaps) == 2 else gaps
    right = np.cumsum(recycle(gaps, n) + recycle(widths, n))
    return right - recycle(widths, n), right


def _bar_ends(heights: Floats, offset: Any, is_log: bool, limits: Any) -> tuple[Floats, Floats, Any]:
    """The bottom and top of each piece of each bar, and the limits of the axis along them."""
    offsets, base = recycle_together(offset=offset, height=heights[0])[0][: heights.shape[1]], 0.0
    if is_log:
        if (heights + offsets <= 0).any():
            raise RError("'height' must be positive on a logarithmic axis")
        base = 0.9 * finite_range(heights, "height")[0] if limits is None else numbers(limits, "ylim", 2)[0]
    levels = np.vstack([np.full(heights.shape[1], base), np.cumsum(heights, axis=0)])
    # Bars stand a little clear of the edge of the plot.
    own = levels[1:] if len(heights) == 1 else levels
    reach = offsets + np.vstack([own, own * (0.9 if is_log else -0.01)])
    return (
        offsets + levels[:-1],
        offsets + levels[1:],
        finite_range(reach, "height") if limits is None else limits,
    )


def _draw_bars(
    sides: tuple[Floats, Floats], ends: tuple[Floats, Floats], horiz: bool, style: Pars, pars: Pars
) -> None:
    """Styles go bar by bar, or in a stack layer by layer."""
    for layer, (bottom, top) in enumerate(zip(*ends)):
        own = style if len(ends[0]) == 1 else {name: element(x, layer) for name, x in style.items()}
        (x0, x1), (y0, y1) = ((bottom, top), sides) if horiz else (sides, (bottom, top))
        rect(x0, y0, x1, y1, **own, **pars)


def _name_places(count: int, middles: Floats, shape: tuple[int, ...]) -> Floats:
    if count == len(middles):
        return middles
    if count != shape[1]:
        raise RStops(f"'names_arg' has {count} names for {len(middles)} bars")
    return np.asarray(middles.reshape(shape, order="F").mean(axis=0))


def _add_legend(labels: Any, style: Pars, is_reversed: bool, given: Any) -> None:
    """At the top right, with the entries in the order in which the bars appear from the top."""
    texts = as_labels(labels, "legend_text")
    order = np.arange(len(texts))[:: -1 if is_reversed else 1]
    keys = {
        name.replace("col", "fill"): styles(x, name, len(texts)).take(order)
        for name, x in style.items()
        if x is not None and name != "border"
    }
    canvas = Canvas({})
    x, y = canvas.from_inches(canvas.size - 0.1)
    chosen = as_keywords(given, "args_legend")
    place = {"x": x, "y": y, "xjust": 1} if "x" not in chosen else {"xjust": 1}
    legend(**overridden({"legend": [texts[i] for i in order], **place, **keys}, chosen))
