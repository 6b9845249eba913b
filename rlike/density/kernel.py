"""The kernel density estimate in one dimension."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, overload

import numpy as np

from rlike.density.bandwidth import bw_bcv, bw_nrd, bw_nrd0, bw_SJ, bw_ucv, positive_number
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.shapes import abline
from rlike.language import export, method
from rlike.language.call_sites import argument_text, recorded_call
from rlike.language.code import Language
from rlike.language.generics import render, summary
from rlike.numeric.arrays import Bools, Floats
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.statistics.kernel_density import KERNELS, Kernel, binned_density
from rlike.values import DataFrame, Double, Integer, Record, RError, RStops, Vector, as_atomic, warn
from rlike.values.conditions import stops_if
from rlike.values.departures import departing
from rlike.values.inputs import (
    as_choice,
    as_digits,
    as_flag,
    as_number,
    as_text,
    numeric_vector,
    one_for_each,
)

_RULES: dict[str, Callable[[Floats], float]] = {
    "nrd0": bw_nrd0,
    "nrd": bw_nrd,
    "ucv": bw_ucv,
    "bcv": bw_bcv,
    "sj": bw_SJ,
    "sj-ste": bw_SJ,
    "sj-dpi": partial(bw_SJ, method="dpi"),
}


class Density(Record):
    """A density estimate `y` at the points `x`, from `n` observations with the bandwidth `bw`."""

    R_CLASS = ("density",)
    x: Vector
    y: Vector
    bw: float
    n: int
    old_coords: bool
    call: Language
    data_name: str
    has_na: bool


@overload
def density(
    x: Any, bw: Any = None, adjust: Any = 1, kernel: Any = None, weights: Any = None,
    window: Any = "gaussian", width: Any = None, give_Rkern: Literal[False] = False, subdensity: Any = False,
    warnWbw: Any = None, n: Any = 512, from_: Any = None, to: Any = None, cut: Any = 3, ext: Any = 4,
    old_coords: Any = False, na_rm: Any = False,
) -> Density: ...  # fmt: skip
@overload
def density(*args: Any, **options: Any) -> Any: ...
@export(quoting=True, generic=True)
def density(
    x: Any, bw: Any = None, adjust: Any = 1, kernel: Any = None, weights: Any = None,
    window: Any = "gaussian", width: Any = None, give_Rkern: Any = False, subdensity: Any = False,
    warnWbw: Any = None, n: Any = 512, from_: Any = None, to: Any = None, cut: Any = 3, ext: Any = 4,
    old_coords: Any = False, na_rm: Any = False,
) -> Any:  # fmt: skip
    """A kernel density estimate at `n` points, from `cut` bandwidths below the data to as far above.

    Args:
        x: The numbers.
        bw: The kernel's standard deviation, or a rule: "nrd0" (the default), "nrd", "ucv", "bcv", "SJ" or
            "SJ-dpi".
        adjust: What to multiply the bandwidth by.
        kernel: "gaussian" (the default), "epanechnikov", "rectangular", "triangular", "biweight", "cosine" or
            "optcosine".
        weights: One for each number. They should sum to 1.
        window, width: S's ways to give the kernel and its full width.
        give_Rkern: Give only the integral of the squared kernel.
        subdensity: Allow weights that do not sum to 1.
        warnWbw: Warn that a bandwidth rule ignores the weights.
        n: The number of points.
        from_, to: The first and the last point.
        cut: By default those are this many bandwidths beyond the data.
        ext: The grid for the convolution reaches this many bandwidths further still.
        old_coords: Use the grid of R before 4.4.
        na_rm: Leave out NA, which is otherwise an error.

    Returns:
        A `Density`, with `x`, `y`, `bw`, `n`, `old_coords`, `call`, `data_name` and `has_na`.

    >>> fit = density(faithful.eruptions, bw="SJ")
    >>> round(fit.bw, 3), len(fit.y)
    (0.14, 512)
    """
    shape = KERNELS[as_choice(window if kernel is None else kernel, "kernel", tuple(KERNELS))]
    if as_flag(give_Rkern, "give_Rkern"):
        return Double(shape.roughness)
    values, mass, count = _observations(
        x, weights, as_flag(na_rm, "na_rm"), as_flag(subdensity, "subdensity")
    )
    # R lets two negatives cancel.
    factor = as_number(adjust, "adjust")
    rule = _bandwidth_or_rule(bw, width, shape, may_be_negative=factor < 0)
    worth_warning = np.ptp(mass) > 0 if warnWbw is None else as_flag(warnWbw, "warnWbw")
    if isinstance(rule, str) and weights is not None and worth_warning:
        warn("the rule for 'bw' takes no account of 'weights'")
    chosen = _RULES[rule](values) if isinstance(rule, str) else rule
    bandwidth = positive_number(chosen * (factor if chosen < 0 else positive_number(factor, "adjust")), "bw")
    size = math.ceil(positive_number(n, "n"))
    grid = _grid(values, size, from_, to, as_number(cut, "cut") * bandwidth)
    margin, old = as_number(ext, "ext") * bandwidth, as_flag(old_coords, "old_coords")
    if not (margin >= 0 and 0 < float(grid[-1] - grid[0]) + 2 * margin < math.inf):
        raise RError("'from', 'to' and 'ext' must span a finite range of positive length")
    return Density(
        {
            "x": Vector(grid[:size]),
            "y": Vector(binned_density(values, mass, shape, bandwidth, grid, margin, old)[:size]),
            "bw": Double(bandwidth),
            "n": Integer(count),
            "old.coords": old,
            "call": recorded_call("density.default"),
            "data.name": argument_text("x"),
            "has.na": False,
        }
    )


def _observations(x: Any, weights: Any, na_rm: bool, subdensity: bool) -> tuple[Floats, Floats | float, int]:
    """The finite values, their weights, and the sample size. Infinite values take their share away."""
    values = numeric_vector(x)
    finite = np.isfinite(values)
    known = finite if finite.all() else ~np.isnan(values)
    count = int(np.count_nonzero(known))
    if count < len(values) and not na_rm:
        raise RStops("'x' has missing values: use na_rm=True to leave them out")
    if not finite.any():
        raise stops_if(not count)("'x' has no finite values")
    if weights is not None and np.isinf(values).any():
        departing("R's density takes the weight of an infinite value away twice")
    mass = 1 / count if weights is None else _weights(weights, known, subdensity)[finite]
    return values if known is finite else values[finite], mass, count


def _weights(weights: Any, known: Bools, subdensity: bool) -> Floats:
    """Weights that summed to 1 still do so without the missing values."""
    mass = one_for_each(weights, "weights", len(known), "values")
    if not (np.isfinite(mass[known]) & (mass[known] >= 0)).all():
        raise RStops("'weights' must be finite and not negative")
    if not known.all() and _is_one(mass.sum()) and mass[known].any():
        mass = mass / mass[known].sum()
    if not subdensity and not _is_one(mass[known].sum()):
        warn("'weights' do not sum to 1, so neither does the estimate integrate to 1")
    return mass


def _is_one(total: float) -> bool:
    return bool(abs(total - 1) < 1.5e-8)


def _bandwidth_or_rule(bw: Any, width: Any, kernel: Kernel, may_be_negative: bool) -> float | str:
    given, argument = (width, "width") if bw is None else (bw, "bw")
    if given is None:
        return "nrd0"
    if as_atomic(given, argument).r_type != "character":
        read = as_number if may_be_negative else positive_number
        return read(given, argument) / (2 * kernel.reach if bw is None else 1)
    rule = as_text(given, argument)
    if rule.lower() not in _RULES:
        raise RStops(f"'{argument}' must be a number or one of {', '.join(_RULES)}, but is {rule!r}")
    return rule.lower()


def _grid(values: Floats, size: int, from_: Any, to: Any, overhang: float) -> Floats:
    """At least the two ends, which fix the working grid even if only one point is wanted."""
    require_memory(24 * size, f"a density at n = {size} points")
    low = float(values.min()) - overhang if from_ is None else as_number(from_, "from")
    high = float(values.max()) + overhang if to is None else as_number(to, "to")
    if not math.isfinite(high - low):
        raise RStops("'from' and 'to' must span a finite range")
    return np.linspace(low, high, max(size, 2))


def _bandwidth_text(fit: Density, digits: int = 4) -> str:
    return f"{float(fit.bw):.{digits}g}"


@method(render, Density)
def _render_density(x: Density, digits: Any = None) -> str:
    shown = 4 if digits is None else as_digits(digits, minimum=1)
    call = repr(x.call).replace("\n", "")
    data = f"{x.data_name} ({x.n} obs.);\tBandwidth 'bw' = {_bandwidth_text(x, shown)}"
    return f"\nCall:\n\t{call}\n\nData: {data}\n\n" + render(summary(DataFrame([x.x, x.y], ["x", "y"])))


@method(plot, Density)
def _plot_density(
    x: Density,
    main: Any = None,
    xlab: Any = None,
    ylab: Any = "Density",
    type: Any = "l",
    zero_line: Any = True,
    **parameters: Any,
) -> None:
    if main is None:
        main = x.call.text().replace("density.default", "density", 1)
    if xlab is None:
        xlab = f"N = {x.n}   Bandwidth = {_bandwidth_text(x)}"
    plot(x.x, x.y, main=main, xlab=xlab, ylab=ylab, type=type, **parameters)
    if as_flag(zero_line, "zero_line"):
        abline(h=0, lwd=0.25, col="gray")
