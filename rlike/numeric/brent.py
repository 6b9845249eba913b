"""Zeros and minima on a line, by Brent (1973), Algorithms for Minimization without Derivatives, 4 and 5.

The book lets a step be half the last but one. R's `uniroot` visits the points that half the last one gives,
and at a loose tolerance that decides the answer, so SciPy's `brentq` will not do.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

ROOT_EPSILON = math.sqrt(sys.float_info.epsilon)
_GOLDEN = (3 - math.sqrt(5)) / 2


@dataclass(slots=True)
class _Point:
    x: float
    y: float


class Zero(NamedTuple):
    """`width` is that of the last bracket."""

    x: float
    steps: int
    width: float


def zero(f: Callable[[float], float], low: float, high: float, tol: float) -> float:
    """A point within `tol` of a change of sign in `f`, whose signs at `low` and `high` must differ."""
    return zero_between(f, (low, f(low)), (high, f(high)), tol).x


def zero_between(
    f: Callable[[float], float], low: tuple[float, float], high: tuple[float, float], tol: float,
    most_steps: float = math.inf,
) -> Zero:  # fmt: skip
    """The same, from two known points of the graph."""
    previous = opposite = _Point(*low)
    best, steps = _Point(*high), 0
    while steps < most_steps:
        last_step = abs(best.x - previous.x)
        if abs(opposite.y) < abs(best.y):
            previous, best, opposite = best, opposite, best
        least, to_middle = 2 * sys.float_info.epsilon * abs(best.x) + tol / 2, (opposite.x - best.x) / 2
        if best.y == 0 or not abs(to_middle) > least:
            break
        is_improving = last_step >= least and abs(best.y) < abs(previous.y)
        step = _interpolated_step(best, previous, opposite) if is_improving else math.inf
        # Bisect unless the step stays in the nearer three quarters and halves the last one.
        is_safe = step / to_middle >= 0 and abs(step) < min(1.5 * abs(to_middle) - least / 2, last_step / 2)
        x = best.x + math.copysign(max(abs(step if is_safe else to_middle), least), to_middle)
        previous, best, steps = best, _Point(x, f(x)), steps + 1
        if best.y and (best.y > 0) == (opposite.y > 0):
            opposite = previous
    return Zero(best.x, steps, abs(opposite.x - best.x))


def _interpolated_step(best: _Point, a: _Point, b: _Point) -> float:
    """From `best` to where Lagrange's polynomial for x in terms of y has y = 0. `a` may be `b`."""
    if a == b:
        return (a.x - best.x) * (best.y / (best.y - a.y))
    by_a = (a.x - best.x) * (best.y / (best.y - a.y) * (b.y / (b.y - a.y)))
    return by_a + (b.x - best.x) * (best.y / (best.y - b.y) * (a.y / (a.y - b.y)))


def minimum(
    f: Callable[[float], float], low: float, high: float, tol: float, relative: float = ROOT_EPSILON,
    most_steps: float = math.inf,
) -> float:  # fmt: skip
    """A local minimum, to within about `tol` plus `relative` of its size: golden sections and parabolas."""
    start = low + _GOLDEN * (high - low)
    best = second = third = _Point(start, f(start))
    step = earlier_step = 0.0
    while (most_steps := most_steps - 1) >= 0:
        middle, least = (low + high) / 2, relative * abs(best.x) + tol / 3
        if not abs(best.x - middle) > 2 * least - (high - low) / 2:
            break
        to_vertex = _step_to_vertex(best, second, third) if abs(earlier_step) > least else math.inf
        # A parabola that overflows gives NaN, and then, as in R, the least step downwards.
        if math.isnan(to_vertex) or (
            abs(to_vertex) < abs(earlier_step) / 2 and low < best.x + to_vertex < high
        ):
            earlier_step, step = step, to_vertex
            if min(best.x + step - low, high - best.x - step) < 2 * least:
                step = least if best.x < middle else -least
        else:
            earlier_step = (high if best.x < middle else low) - best.x
            step = _GOLDEN * earlier_step
        x = best.x + (step if abs(step) >= least else least if step > 0 else -least)
        new = _Point(x, f(x))
        if new.y <= best.y:
            low, high = (low, best.x) if x < best.x else (best.x, high)
            best, second, third = new, best, second
            continue
        low, high = (x, high) if x < best.x else (low, x)
        if new.y <= second.y or second.x == best.x:
            second, third = new, second
        elif new.y <= third.y or third.x in (best.x, second.x):
            third = new
    return best.x


def _step_to_vertex(best: _Point, a: _Point, b: _Point) -> float:
    """From `best` to the turning point of the parabola through all three."""
    by_a, by_b = (best.x - a.x) * (best.y - b.y), (best.x - b.x) * (best.y - a.y)
    bend = 2 * (by_a - by_b)
    return ((best.x - b.x) * by_b - (best.x - a.x) * by_a) / bend if bend else math.inf
