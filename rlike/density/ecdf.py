"""Step functions, such as the empirical distribution function."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.frames.summary import Summary
from rlike.density.bandwidth import finite_values
from rlike.graphics.engine.inputs import overridden
from rlike.graphics.engine.par import par
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.points_lines import lines, points
from rlike.graphics.primitives.shapes import abline, segments
from rlike.language import call_site, export, method
from rlike.language.call_sites import argument_text
from rlike.language.code import Language, call_from_texts
from rlike.language.generics import render, summary
from rlike.language.matching import Matcher
from rlike.numeric.arrays import Floats
from rlike.stats.quantile import quantile
from rlike.stored import storable
from rlike.values import RError, RStops, Vector
from rlike.values.inputs import as_flag, numeric_vector, shown_digits
from rlike.values.interop.from_python import unboxed

_MOST_POINTS_DRAWN = 999


@storable
class StepFunction:
    """Call it for its height at each value. `heights` has one more than `steps`, for the far left."""

    r_class: tuple[str, ...] = ("stepfun", "function")
    is_left_continuous = False

    def __init__(self, steps: Floats, heights: Floats, call: Language) -> None:
        self.steps, self.heights, self.call = steps, heights, call

    def at(self, values: Floats) -> Floats:
        """The function at plain numbers."""
        places = np.searchsorted(self.steps, values, "left" if self.is_left_continuous else "right")
        return np.where(np.isnan(values), values, self.heights[places])

    def __call__(self, v: Any) -> Any:
        return unboxed(Vector(self.at(numeric_vector(v, "v"))), v)

    def __repr__(self) -> str:
        return render(self).removesuffix("\n")


@storable
class Ecdf(StepFunction):
    """A step function: call it for the share of the sample at or below each value."""

    r_class = ("ecdf", "stepfun", "function")

    def __init__(self, sample: Floats, call: Language) -> None:
        self.steps, self.counts = np.unique(sample, return_counts=True)
        # Rounded data may hold both 0 and -0, and R prints whichever came first.
        self.steps[self.steps == 0] = sample[np.argmax(sample == 0)]
        self.heights = np.append(0, np.cumsum(self.counts)) / len(sample)
        self.call = call


@export(quoting=True)
def stepfun(x: Any, y: Any, *, right: bool = False) -> StepFunction:
    """The function that steps to `y[i + 1]` at `x[i]` or, with `right`, just after it.

    >>> stepfun(c(1, 2), c(0, 5, 9))(c(0, 1, 3))
    [1] 0 5 9
    """
    steps, heights = numeric_vector(x), numeric_vector(y, "y")
    if not len(steps) or len(heights) != len(steps) + 1 or not (steps[1:] >= steps[:-1]).all():
        raise RStops("'x' must be in increasing order, and 'y' must have one value more")
    named = call_site().named_arguments()
    call = call_from_texts(
        "stepfun", ((name * (name in named), text) for name, text in call_site().matched())
    )
    result = StepFunction(steps.copy(), heights.copy(), call)
    result.is_left_continuous = right
    return result


@export(quoting=True)
def ecdf(x: Any) -> Ecdf:
    """The empirical distribution function of a sample, without its missing values.

    >>> share = ecdf(c(1, 2, 2, 5))
    >>> share(c(0, 2, 9))
    [1] 0.00 0.75 1.00
    """
    values = numeric_vector(x)
    values = values[~np.isnan(values)]
    if len(values) == 0:
        raise RStops("'x' has no values that are not missing")
    return Ecdf(values, call_from_texts("ecdf", (("", argument_text("x")),)))


@export(generic=True)
def knots(Fn: Any) -> Vector:
    """The values at which a step function steps."""
    if not isinstance(Fn, StepFunction):
        raise RError("'Fn' must be a result of ecdf() or stepfun()")
    return Vector(Fn.steps.copy())


@method(quantile, Ecdf)
def _quantile_of_ecdf(x: Ecdf, *args: Any, **kwargs: Any) -> Vector:
    return quantile(np.repeat(x.steps, x.counts), *args, **kwargs)


def _first_and_last(values: Floats, digits: Any) -> str:
    shown = shown_digits(digits, fewer=2, least=1)
    ends = values if len(values) <= 5 else values[[0, 1, 2, -2, -1]]
    texts = [f"{each:{shown + 1}.{shown}g}".replace("inf", "Inf") for each in ends.tolist()]
    return ", ".join([*texts[:3], *[" ..."] * (len(values) > 5), *texts[3:]])


@method(render, StepFunction, "ecdf", "stepfun")
def _render(x: StepFunction, digits: Any = None) -> str:
    text = f"\nCall: {x.call!r}\n x[1:{len(x.steps)}] = {_first_and_last(x.steps, digits)}\n"
    if isinstance(x, Ecdf):
        return f"Empirical CDF {text}"
    return f"Step function{text}{len(x.heights)} plateau levels = {_first_and_last(x.heights, digits)}\n"


class EcdfSummary(Summary):
    """The summary of the distinct values, printed under its "header" attribute."""


@method(summary, Ecdf)
def _summarise_ecdf(object: Ecdf, digits: Any = None, quantile_type: Any = 7) -> EcdfSummary:
    plain = summary(knots(object), digits=digits, quantile_type=quantile_type)
    header = f"Empirical CDF:\t  {len(object.steps)} unique values with summary\n"
    return EcdfSummary(plain.data, plain.r_names, {"header": header, "class": ("summary.ecdf",)})


@method(render, EcdfSummary)
def _render_ecdf_summary(x: EcdfSummary, digits: Any = None) -> str:
    return f"{x.attributes['header']}{render(Summary(x.data, x.r_names), digits=digits)}"


@method(plot, StepFunction, "stepfun")
def _plot_steps(
    x: StepFunction, xval: Any = None, xlim: Any = None, ylim: Any = None, xlab: Any = "x", main: Any = None,
    add: Any = False, do_points: Any = None, col: Any = None, col_points: Any = None, cex_points: Any = None,
    col_hor: Any = None, col_vert: Any = None, lty: Any = None, lwd: Any = None, *, ylab: Any = "f(x)",
    verticals: Any = True, pch: Any = 1, **parameters: Any,
) -> None:  # fmt: skip
    steps = x.steps[np.isfinite(x.steps)] if xval is None else np.sort(numeric_vector(xval, "xval"))
    limits, overhang = _horizontal_range(steps, xlim)
    left, right = limits.min() - overhang, limits.max() + overhang
    steps = steps[(left <= steps) & (steps <= right)]
    ends = np.concatenate([[left], steps, [right]])
    levels = x.at(ends[:-1] / 2 + ends[1:] / 2)
    if not as_flag(add, "add"):
        heights = np.append(levels, x.at(steps))
        ylim = [heights.min(), heights.max()] if ylim is None else ylim
        main = x.call.text() if main is None else main
        plot(limits, [0, 1], type="n", xlim=limits, ylim=ylim, xlab=xlab, ylab=ylab, main=main, **parameters)
        parameters = {}
    stroke = _given(col=col, lty=lty, lwd=lwd)
    segments(ends[:-1], levels, ends[1:], levels, **(stroke | _given(col=col_hor) | parameters))
    if len(steps) <= _MOST_POINTS_DRAWN if do_points is None else as_flag(do_points, "do_points"):
        size = par("cex") if cex_points is None else cex_points
        points(steps, x.at(steps), pch=pch, cex=size, **(_given(col=col) | _given(col=col_points)))
    if as_flag(verticals, "verticals"):
        segments(steps, levels[:-1], steps, levels[1:], **(stroke | _given(col=col_vert)))


@export(invisible=True)
def plot_ecdf(x: Any, **parameters: Any) -> None:
    """Draw the empirical distribution function of a sample."""
    plot(x if isinstance(x, Ecdf) else ecdf(x), **parameters)


@method(plot, Ecdf, "ecdf")
def _plot_ecdf(x: Ecdf, *args: Any, col_01line: Any = "gray70", **parameters: Any) -> None:
    given, rest = Matcher(_plot_steps).match((x, *args), parameters, "plot")
    _plot_steps(*given, **overridden({"ylab": "Fn(x)", "verticals": False, "pch": 19}, rest))
    abline(h=[0, 1], col=col_01line, lty=2)


@method(lines, StepFunction)
def _add_steps(x: StepFunction, **parameters: Any) -> None:
    plot(x, add=True, **parameters)


def _horizontal_range(steps: Floats, xlim: Any) -> tuple[Floats, float]:
    """The limits of the axis, and how far beyond them the outermost steps run."""
    if xlim is not None:
        limits = finite_values(xlim, "xlim", 2)
        return limits, float(np.ptp(limits))
    if len(steps) == 0 or not np.isfinite(steps).all():
        raise RError("there are no finite steps to plot: give 'xlim', or a finite 'xval'")
    room = max(0.08 * np.ptp(steps), np.median(np.diff(steps))) if len(steps) > 1 else abs(steps[0]) / 16
    return np.array([steps[0] - room, steps[-1] + room]), float(room)


def _given(**parameters: Any) -> dict[str, Any]:
    return {name: value for name, value in parameters.items() if value is not None}
