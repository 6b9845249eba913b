"""Histograms."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.engine.inputs import (
    default,
    finite_range,
    for_frame,
    is_logical,
    is_text,
    line_style,
    number,
    numbers,
    typed,
)
from rlike.graphics.engine.window import start_plot
from rlike.graphics.plots.plot import plot as generic_plot
from rlike.graphics.primitives.axes import axis, axTicks, draw_titles
from rlike.graphics.primitives.points_lines import lines
from rlike.graphics.primitives.shapes import rect
from rlike.graphics.primitives.text import text
from rlike.language import export, method
from rlike.language.call_sites import argument_text
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.geometry.pretty import Taste, pretty_breaks
from rlike.numeric.statistics import histogram
from rlike.values import DataFrame, Record, RError, RStops, Vector, as_value, warn
from rlike.values.inputs import as_choice, as_count, as_flag, as_text, numeric_vector, refuse_arguments
from rlike.values.times.classes import Moment

_RULES = {
    "sturges": histogram.sturges_classes,
    "scott": histogram.scott_classes,
    "fd": histogram.freedman_diaconis_classes,
    "freedman-diaconis": histogram.freedman_diaconis_classes,
}
_MOST_CLASSES = 1_000_000


class Histogram(Record):
    """The classes of a histogram. `equidist` says whether they are all as wide."""

    R_CLASS = ("histogram",)
    breaks: Vector
    counts: Vector
    density: Vector
    mids: Vector
    xname: str
    equidist: bool


@export(invisible=True, quoting=True, generic=True, shown_for=("plot=FALSE",))
@typed
def hist(
    x: Any, breaks: Any = "Sturges", freq: bool | None = None, probability: bool | None = None,
    include_lowest: bool = True, right: bool = True, fuzz: float = 1e-7, *, plot: bool = True,
    nclass: Any = None, warn_unused: bool = True, **pars: Any,
) -> Histogram:  # fmt: skip
    """Draw a histogram and return its classes.

    `breaks` is the break points, a rough number of classes, "Sturges", "Scott" or "FD", or a function
    that gives one of those. Drawing takes `col`, `border`, `density`, `angle`, `labels`, `add`, and
    the titles, limits and parameters of `plot`.

    >>> hist(iris.Sepal_Length).counts
    [1]  5 27 27 30 31 18  6  6
    """
    if isinstance(as_value(x, copy=False), DataFrame):
        raise RStops("'x' must be a numeric vector, not a data frame: choose one column")
    values = numeric_vector(x, "x")
    values = values[np.isfinite(values)]
    edges = _breaks(values, default(nclass, breaks))
    counts = histogram.class_counts(values, edges, right, include_lowest, number(fuzz, "fuzz", 0))
    if lost := len(values) - counts.sum():
        raise RStops(f"'breaks' leave out {lost} of the values: they must span all of 'x'")
    if probability is not None and freq == probability:
        raise RError("'probability' is the opposite of 'freq': give only one")
    if probability is not None or freq is not None:
        pars["freq"] = freq if probability is None else not probability
    result = _histogram(edges, counts, argument_text("x"))
    if plot:
        generic_plot(result, **pars)
    elif warn_unused and pars:
        warn(f"nothing is drawn, so there is no use for {', '.join(map(repr, pars))}")
    return result


def _histogram(edges: Floats, counts: Ints, name: str) -> Histogram:
    widths = np.diff(edges)
    with np.errstate(all="ignore"):
        density = counts / (counts.sum() * widths)
        is_even = bool(np.ptp(widths) < 1e-7 * np.ptp(edges))
    mids = (edges[1:] + edges[:-1]) / 2
    return Histogram(
        {
            "breaks": edges,
            "counts": counts,
            "density": density,
            "mids": mids,
            "xname": name,
            "equidist": is_even,
        }
    )


@method(generic_plot, Histogram)
def _plot_histogram(
    x: Histogram, freq: bool | None = None, density: Any = None, angle: Any = 45, col: Any = "lightgray",
    border: Any = None, lty: Any = None, xlim: Any = None, ylim: Any = None, axes: bool = True,
    labels: Any = False, add: bool = False, ax: Any = None, **pars: Any,
) -> None:  # fmt: skip
    freq, pars = as_flag(default(freq, x.equidist), "freq"), pars | {"ax": ax}
    if freq and not x.equidist:
        warn("the classes differ in width, so the areas of counts mislead: use freq=False")
    edges, heights = numbers(x.breaks, "breaks"), numbers(x.counts if freq else x.density, "x")
    if not add:
        start_plot(
            default(xlim, edges[[0, -1]]), default(ylim, finite_range(np.append(heights, 0), "x")), pars
        )
        titles = {
            "main": f"Histogram of {x.xname}",
            "xlab": x.xname,
            "ylab": "Frequency" if freq else "Density",
        }
        draw_titles(pars, **titles)
        if axes:
            ticks = axTicks(2).data
            for side, at in ((1, None), (2, ticks[ticks % 1 == 0] if freq else None)):
                axis(side, at=at, **for_frame(pars), **line_style(pars))
    rect(edges[:-1], 0, edges[1:], heights, density, angle, col, border, lty, ax=ax)
    if not is_logical(labels) or labels:
        text(x.mids, heights, heights.round(3) if is_logical(labels) else labels, adj=(0.5, -0.5))


@method(lines, Histogram)
def _add_histogram(x: Histogram, **pars: Any) -> None:
    generic_plot(x, add=True, **pars)


@export
@typed
def pretty(
    x: Any, n: int = 5, min_n: int | None = None, shrink_sml: float = 0.75, high_u_bias: float = 1.5,
    u5_bias: float | None = None, eps_correct: int = 0, f_min: float = 2**-10,
) -> Vector:  # fmt: skip
    """About `n + 1` equally spaced round values that cover the range of `x`.

    >>> pretty(c(0, 97))
    [1]   0  20  40  60  80 100
    """
    refuse_arguments("pretty", f_min=f_min != 2**-10, x=isinstance(x, Moment))
    values, n = numbers(x, "x"), int(number(n, "n", 0, _MOST_CLASSES))
    if not np.isfinite(values).any():
        return Vector(np.empty(0))
    bias = number(high_u_bias, "high_u_bias", 0)
    taste = Taste(
        int(number(default(min_n, n // 3), "min_n", 0, n)),
        number(shrink_sml, "shrink_sml", 1e-300),
        bias,
        number(default(u5_bias, 0.5 + 1.5 * bias), "u5_bias", 0),
        int(number(eps_correct, "eps_correct", 0, 2)),
    )
    return Vector(pretty_breaks(*finite_range(values, "x"), n, taste))


@export(r_name="nclass.Sturges")
def nclass_Sturges(x: Any) -> int:
    """The number of classes for a histogram by Sturges' rule."""
    return _classes(x, "sturges")


@export
def nclass_scott(x: Any) -> int:
    """The number of classes for a histogram by Scott's rule."""
    return _classes(x, "scott")


@export
def nclass_FD(x: Any) -> int:
    """The number of classes for a histogram by Freedman and Diaconis' rule."""
    return _classes(x, "fd")


def _classes(x: Any, rule: str) -> int:
    values = numeric_vector(x, "x")
    if not len(values) or not np.isfinite(values).all():
        raise RError("'x' must have values, and all of them finite")
    return _RULES[rule](values)


def _breaks(values: Floats, breaks: Any) -> Floats:
    if callable(breaks):
        breaks = breaks(Vector(values))
    if not is_text(breaks) and len(edges := numbers(breaks, "breaks")) > 1:
        if not np.isfinite(edges).all():
            raise RError("'breaks' must be finite")
        return np.sort(edges)
    if not len(values):
        raise RStops("'x' has no finite values")
    if is_text(breaks):
        breaks = _RULES[as_choice(as_text(breaks, "breaks").lower(), "breaks", list(_RULES))](values)
    count = as_count(breaks, "breaks", 1)
    if count > _MOST_CLASSES:
        warn(f"'breaks' asks for {count} classes, and gets about {_MOST_CLASSES}")
    return pretty_breaks(float(values.min()), float(values.max()), min(count, _MOST_CLASSES), Taste())
