"""The minimum, a zero and the integral of a function of one number."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.io.cat import cat
from rlike.base.text.pasting import single_quoted
from rlike.language import export, method
from rlike.language.call_sites import recorded_call
from rlike.language.code import Language
from rlike.language.generics import render
from rlike.numeric import brent
from rlike.numeric.arrays import Floats
from rlike.numeric.optimise.quadrature import Integral, integral
from rlike.printing.cells import number_cell
from rlike.stats.optimisers.user_functions import made_finite, one_number, with_arguments
from rlike.values import Double, Integer, List, Record, RError, RStops, Vector, warn
from rlike.values.conditions import stops_if
from rlike.values.inputs import (
    as_choice,
    as_count,
    as_digits,
    as_flag,
    as_number,
    as_positive,
    numeric_vector,
)
from rlike.values.interop.from_python import held
from rlike.values.types import storage

_TOLERANCE = sys.float_info.epsilon**0.25
_MOST_PIECES = 10_000_000


def search_range(interval: Any, lower: Any, upper: Any) -> tuple[float, float]:
    ends = numeric_vector(interval, "interval") if interval is not None else np.empty(0)
    if not len(ends) and (lower is None or upper is None):
        raise RStops("give 'interval', or both 'lower' and 'upper'")
    low = ends.item(ends.argmin()) if lower is None else as_number(lower, "lower")
    high = ends.item(ends.argmax()) if upper is None else as_number(upper, "upper")
    if not 0 < high - low < math.inf:
        raise stops_if(not -math.inf < low < high < math.inf)(
            f"'lower' must be below 'upper' and both finite, but they are {low:g} and {high:g}"
        )
    return low, high


@export(calls=True)
def optimize(
    f: Any, interval: Any = None, *args: Any, lower: Any = None, upper: Any = None, maximum: bool = False,
    tol: Any = _TOLERANCE, **kwargs: Any,
) -> List:  # fmt: skip
    """A local minimum of a function of one variable.

    Args:
        f: A function of one number. Further arguments go to it.
        interval, lower, upper: Where to search: both ends, or each by name.
        maximum: Whether to seek a maximum.
        tol: The accuracy wanted.

    Returns:
        The place of the `minimum` (or `maximum`), and the `objective` there.

    >>> round(optimize(lambda x: (x - 1 / 3) ** 2, c(0, 1)).minimum, 4)
    0.3333
    """
    call, sign = with_arguments(f, "f", args, kwargs), -1 if maximum else 1
    best = brent.minimum(
        lambda x: made_finite(sign * one_number(call(Double(x)), "f"), keeps_sign=True),
        *search_range(interval, lower, upper),
        as_positive(tol, "tol"),
    )
    return List({"maximum" if maximum else "minimum": Double(best), "objective": held(call(Double(best)))})


@export(calls=True)
def optimise(f: Any, interval: Any = None, *args: Any, **kwargs: Any) -> List:
    """The same as `optimize`."""
    return optimize(f, interval, *args, **kwargs)


@export(calls=True)
def uniroot(
    f: Any, interval: Any = None, *args: Any, lower: Any = None, upper: Any = None, f_lower: Any = None,
    f_upper: Any = None, extendInt: Any = "no", check_conv: bool = False, tol: Any = _TOLERANCE,
    maxiter: Any = 1000, trace: Any = 0, **kwargs: Any,
) -> List:  # fmt: skip
    """A root of a function of one variable.

    Args:
        f: A function of one number. Further arguments go to it.
        interval, lower, upper: Where to search. The signs of `f` must differ at the ends.
        f_lower, f_upper: Its values there, if they are known.
        extendInt: Let the interval grow until the signs differ: "yes", or "upX" or "downX" for a function
            that rises or falls through zero.
        tol, maxiter: The accuracy wanted, and the most steps.
        check_conv: Whether running out of steps is an error rather than a warning.
        trace: Whether to report the growth of the interval.

    Returns:
        The `root`, `f_root`, `iter`, `init_it` (the steps of growth) and `estim_prec`.

    >>> round(uniroot(lambda x: x**2 - 2, c(0, 2), tol=1e-9).root, 6)
    1.414214
    """
    call = with_arguments(f, "f", args, kwargs)

    def value(x: float) -> float:
        return one_number(call(Double(x)), "f")

    if interval is not None and (count := len(numeric_vector(interval, "interval"))) != 2:
        raise RStops(f"'interval' must have length 2, but has length {count}")
    growth = as_choice(extendInt, "extendInt", ("no", "yes", "downX", "upX"))
    tolerance, most, detail = (
        as_positive(tol, "tol"),
        as_count(maxiter, "maxiter", 1),
        as_count(trace, "trace"),
    )
    ends = []
    for name, x, given in zip(("lower", "upper"), search_range(interval, lower, upper), (f_lower, f_upper)):
        ends.append((x, value(x) if given is None else as_number(given, f"f_{name}")))
        if math.isnan(ends[-1][1]):
            raise RStops(f"f.{name} = f({name}) is NA")
    grown = 0 if growth == "no" else _widen(value, ends, growth, most, detail)
    if _have_one_sign(ends):
        raise RStops("f() values at end points not of opposite sign")
    ends = [(x, min(max(y, -sys.float_info.max), sys.float_info.max)) for x, y in ends]
    found = next((brent.Zero(x, 0, 0.0) for x, y in ends if y == 0), None) or brent.zero_between(
        lambda x: made_finite(value(x), keeps_sign=True), ends[0], ends[1], tolerance, most + 1
    )
    if found.steps > most:
        if check_conv:
            raise RStops(f"_NOT_ converged in {most} iterations")
        warn(f"_NOT_ converged in {most} iterations")
    return List(
        {
            "root": Double(found.x),
            "f.root": held(call(Double(found.x))),
            "iter": Integer(grown + min(found.steps, most)),
            "init.it": Integer(grown) if grown else Vector(storage.missing("integer", 1)),
            "estim.prec": Double(found.width),
        }
    )


def _have_one_sign(ends: list[tuple[float, float]]) -> bool:
    (_, first), (_, second) = ends
    return (first > 0 and second > 0) or (first < 0 and second < 0)


def _widen(
    f: Callable[[float], float], ends: list[tuple[float, float]], growth: str, most: int, detail: int
) -> int:
    """Move the ends outwards by doubling steps until they enclose a root. Returns the number of steps."""
    steps, count = [-0.01 * max(abs(ends[0][0]), 1e-4), 0.01 * max(abs(ends[1][0]), 1e-4)], 0
    rise, start = 1 if growth == "upX" else -1, f"search in [{ends[0][0]:g},{ends[1][0]:g}]"
    while True:
        if growth == "yes":
            sides = [0, 1] if _have_one_sign(ends) else []
        else:
            sides = [side for side in (0, 1) if rise * steps[side] * ends[side][1] < 0][:1]
        if not sides:
            if detail and count:
                cat(f"{start} ... extended to [{ends[0][0]:g}, {ends[1][0]:g}] in {count} steps\n")
            return count
        if (count := count + 1) > most:
            raise RStops(f"no sign change found in {most} iterations")
        for side in sides:
            x = ends[side][0] + steps[side]
            if not math.isfinite(x):
                raise RStops(f"no sign change found in {count} iterations")
            if math.isnan(y := f(x)):
                steps[side] /= 2
            else:
                ends[side], steps[side] = (x, y), 2 * steps[side]


class Integration(Record):
    """The `value` of an integral, an estimate of its `abs_error`, and "OK" or what went wrong."""

    R_CLASS = ("integrate",)
    value: float
    abs_error: float
    subdivisions: int
    message: str
    call: Language


@export(calls=True, quoting=True)
def integrate(
    f: Any, lower: Any, upper: Any, *args: Any, subdivisions: Any = 100, rel_tol: Any = _TOLERANCE,
    abs_tol: Any = None, stop_on_error: bool = True, **kwargs: Any,
) -> Integration:  # fmt: skip
    """The integral of a function by adaptive quadrature.

    Args:
        f: Given a vector, it must return as many numbers: see `Vectorize`. Further arguments go to it.
        lower, upper: The limits. Either may be infinite.
        subdivisions: The most pieces to cut the range into.
        rel_tol, abs_tol: The accuracy wanted.
        stop_on_error: If false, a failure is only told in `message`.

    Returns:
        The `value`, its `abs_error`, the `subdivisions` used and a `message`.

    >>> integrate(dnorm, -1.96, 1.96)
    0.9500042 with absolute error < 1e-11
    """
    call = with_arguments(f, "f", args, kwargs)

    def values(x: Floats) -> Floats:
        heights = numeric_vector(call(Vector(x.copy())), "f()")
        if len(heights) != len(x):
            raise RStops("evaluation of function gives a result of incorrect length: see Vectorize()")
        if not np.isfinite(heights).all():
            raise RStops("non-finite function value")
        return heights

    a, b = as_number(lower, "lower"), as_number(upper, "upper")
    relative = as_positive(rel_tol, "rel_tol", or_zero=True)
    absolute = relative if abs_tol is None else as_positive(abs_tol, "abs_tol", or_zero=True)
    if not absolute and relative <= 50 * sys.float_info.epsilon:
        raise RError("with an 'abs_tol' of 0, 'rel_tol' must be above 50 times the machine's epsilon")
    pieces, found = as_count(subdivisions, "subdivisions", 1, _MOST_PIECES), Integral(0.0, 0.0, 1, "OK")
    if a != b:
        with np.errstate(all="ignore"):
            found = integral(values, min(a, b), max(a, b), absolute, relative, pieces)
    if as_flag(stop_on_error, "stop_on_error") and found.message != "OK":
        raise RStops(found.message)
    return Integration(
        {
            "value": Double(found.value if a <= b else -found.value),
            "abs.error": Double(found.error),
            "subdivisions": Integer(found.pieces),
            "message": found.message,
            "call": recorded_call("integrate"),
        }
    )


@method(render, Integration)
def _render(x: Integration, digits: Any = None) -> str:
    if x.message != "OK":
        return f"failed with message {single_quoted(x.message)}\n"
    value = number_cell(x.value, None if digits is None else as_digits(digits, minimum=1))
    return f"{value} with absolute error < {number_cell(x.abs_error, 2)}\n"
