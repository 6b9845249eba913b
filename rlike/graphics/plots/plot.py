"""The generic `plot`, and its methods for R's basic values."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.vectors.factors import as_factor
from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.coordinates import read_plot_formula, read_xy
from rlike.graphics.engine.inputs import Pars, default, finite_range, for_frame, numbers, overridden
from rlike.graphics.plots.barplot import barplot
from rlike.graphics.plots.boxplot import boxplot_groups, split_by
from rlike.graphics.plots.curve import curve
from rlike.graphics.plots.mosaic import mosaicplot, spineplot
from rlike.graphics.plots.pairs import pairs
from rlike.graphics.plots.scatterplot import scatterplot
from rlike.graphics.plots.stripchart import stripchart
from rlike.graphics.primitives.axes import axis
from rlike.graphics.primitives.points_lines import table_places
from rlike.language import export, method
from rlike.language.call_sites import argument_text
from rlike.values import Array, DataFrame, Factor, RError, Table, Vector, as_value
from rlike.values.inputs import as_flag


@export(
    generic=True,
    invisible=True,
    quoting=True,
    masks=("subset", "..."),
    paired=("x", "y"),
    order=("x", "y", "pch"),
)
def plot(
    x: Any, y: Any = None, type: str = "p", xlim: Any = None, ylim: Any = None, log: str = "",
    main: Any = None, sub: Any = None, xlab: Any = None, ylab: Any = None, ann: bool | None = None,
    axes: bool = True, frame_plot: bool | None = None, panel_first: Callable[[], Any] | None = None,
    panel_last: Callable[[], Any] | None = None, asp: Any = None, ax: Any = None, **pars: Any,
) -> Any:  # fmt: skip
    """Start a new plot of vectors, a matrix, data frame, factor, table, function, formula or model.

    Other arguments are graphical parameters, such as `col`, `pch`, `cex`, `lty` and `lwd`. `ax` is a
    matplotlib Axes to draw on. `panel_first` and `panel_last` are functions of no arguments.

    >>> plot(iris.Sepal_Length, iris.Petal_Length, col=iris.Species, pch=19)
    >>> par("xaxp")
    [1] 4.5 8.0 7.0
    """
    scatterplot(
        read_xy(x, y, argument_text("x"), argument_text("y")), "x" if y is None else "y", type=type,
        xlim=xlim, ylim=ylim, log=log, main=main, sub=sub, xlab=xlab, ylab=ylab, ann=ann, axes=axes,
        frame_plot=frame_plot, panel_first=panel_first, panel_last=panel_last, asp=asp, ax=ax, **pars,
    )  # fmt: skip
    return None


@method(plot, Callable)  # type: ignore[arg-type]
def _plot_function(
    x: Callable[[Any], Any], y: Any = None, to: Any = None, from_: Any = None, **pars: Any
) -> Any:
    return curve(x, default(from_, y), to, **overridden({"ylab": argument_text("x")}, pars))


@method(plot, DataFrame)
def _plot_frame(x: DataFrame, *others: Any, **pars: Any) -> Any:
    names, columns = x.column_names(), [_categorical(column) for column in x.elements]
    if not columns:
        raise RError("'x' has no columns")
    if len(columns) == 1:
        return (plot if isinstance(columns[0], Factor) else stripchart)(columns[0], *others, **pars)
    if len(columns) == 2:
        # As in R, the labels come first by position, and `y` is short for `ylab`.
        pars = {"ylab" if name == "y" else name: given for name, given in pars.items()}
        labels = dict(zip((name for name in ("xlab", "ylab") if name not in pars), others))
        return plot(*columns, *others[len(labels) :], **_labelled(pars | labels, names[0], names[1]))
    return pairs(x.with_columns(columns), *others, **pars)


@method(plot, Factor)
def _plot_factor(x: Factor, y: Any = None, **pars: Any) -> Any:
    if y is None:
        groups = x.groups()
        return barplot(Vector(np.bincount(groups[groups >= 0], minlength=len(x.levels)), x.levels), **pars)
    response, pars = _categorical(as_value(y)), _labelled(pars, *_across_and_up(pars, "x", "y"))
    if isinstance(response, Factor):
        return spineplot(x, response, **pars)
    return boxplot_groups(split_by(numbers(response, "y"), [x]), **pars)


@method(plot, Table)
def _plot_table(x: Table, type: str = "h", ylim: Any = None, lwd: Any = None, **pars: Any) -> Any:
    if x.ndim > 1:
        return mosaicplot(x, **overridden({"main": argument_text("x")}, pars))
    places, counts = table_places(x), numbers(x, "x")
    pars = _labelled(pars, x.axis_names[0] if x.axis_names else "", argument_text("x"))
    ylim = (0, finite_range(counts, "x")[1]) if ylim is None else ylim
    plot(places, counts, type=type, ylim=ylim, lwd=default(lwd, 2), **overridden(pars, {"xaxt": "n"}))
    if pars.get("axes", True):
        axis(1, at=places, labels=default(x.r_names, True), **Canvas.known(for_frame(pars)))
    return None


@method(plot, str)
def _plot_formula(formula: str, data: Any = None, *, subset: Any = None, **pars: Any) -> Any:
    model, pars = read_plot_formula(formula, data, subset, pars)
    if model.response is None:
        return plot(model.predictors, **pars)
    if not len(model.predictors):
        return plot(model.response, **_labelled(pars, "Index", model.response_label))
    result = None
    for name, column in model.predictors.named_elements():
        draw = spineplot if isinstance(model.response, Factor) else plot
        labels = _across_and_up(pars, name, model.response_label)
        result = draw(_categorical(column), model.response, **_labelled(pars, *labels))
    return result


def _labelled(pars: Pars, xlab: str, ylab: str) -> Pars:
    return pars | {"xlab": default(pars.get("xlab"), xlab), "ylab": default(pars.get("ylab"), ylab)}


def _across_and_up(pars: Pars, groups: str, values: str) -> tuple[str, str]:
    return (values, groups) if as_flag(pars.get("horizontal", False), "horizontal") else (groups, values)


def _categorical(column: Any) -> Any:
    """Text as a factor, and anything else as it is."""
    is_plain_text = (
        isinstance(column, Vector) and not isinstance(column, Array) and column.r_type == "character"
    )
    return as_factor(column) if is_plain_text else column
