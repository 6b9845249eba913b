"""Brent's (1973) searches for a minimum and for a zero.

R stops its bandwidth searches at a loose tolerance, so its answer is wherever these steps happen to be.
"""

from __future__ import annotations

import math
from collections.abc import Callable

_EPSILON = 2.0**-52
_GOLDEN_SECTION = (3 - math.sqrt(5)) / 2
_MOST_STEPS = 1000


def minimum(f: Callable[[float], float], low: float, high: float, tol: float) -> float:
    """A local minimum in [low, high], by parabolic steps with golden sections as the safeguard."""
    best = second = third = low + _GOLDEN_SECTION * (high - low)
    f_best = f_second = f_third = f(best)
    step = earlier_step = 0.0
    for _ in range(_MOST_STEPS):
        middle, least_step = (low + high) / 2, math.sqrt(_EPSILON) * abs(best) + tol / 3
        if abs(best - middle) <= 2 * least_step - (high - low) / 2:
            break
        jump = _to_vertex(best - second, f_best - f_second, best - third, f_best - f_third)
        if abs(earlier_step) > least_step and abs(jump) < abs(earlier_step) / 2 and low < best + jump < high:
            earlier_step, step = step, jump
            if min(best + step - low, high - best - step) < 2 * least_step:
                step = least_step if best < middle else -least_step
        else:
            earlier_step = (high if best < middle else low) - best
            step = _GOLDEN_SECTION * earlier_step
        trial = best + math.copysign(max(abs(step), least_step), 1 if step > 0 else -1)
        f_trial = f(trial)
        if f_trial <= f_best:
            low, high = (low, best) if trial < best else (best, high)
            third, f_third, second, f_second, best, f_best = second, f_second, best, f_best, trial, f_trial
            continue
        low, high = (trial, high) if trial < best else (low, trial)
        if f_trial <= f_second or second == best:
            third, f_third, second, f_second = second, f_second, trial, f_trial
        elif f_trial <= f_third or third in (best, second):
            third, f_third = trial, f_trial
    return best


def _to_vertex(run1: float, rise1: float, run2: float, rise2: float) -> float:
    """The step to the vertex of the parabola through a point and two others, given back from it."""
    r, q = run1 * rise2, run2 * rise1
    return (run2 * q - run1 * r) / (2 * (r - q)) if r != q else math.inf


def zero(f: Callable[[float], float], low: float, high: float, tol: float) -> float:
    """A zero between points of opposite sign, by inverse interpolation with bisection as the safeguard."""
    previous, f_previous, best, f_best = low, f(low), high, f(high)
    opposite, f_opposite = previous, f_previous
    for _ in range(_MOST_STEPS):
        last_step = best - previous
        if abs(f_opposite) < abs(f_best):
            previous, f_previous, best, f_best = best, f_best, opposite, f_opposite
            opposite, f_opposite = previous, f_previous
        least_step, step = 2 * _EPSILON * abs(best) + tol / 2, (opposite - best) / 2
        if abs(step) <= least_step or f_best == 0:
            break
        if abs(last_step) >= least_step and abs(f_previous) > abs(f_best):
            jump = _to_zero(best, f_best, previous, f_previous, opposite, f_opposite)
            if (
                jump * math.copysign(1, step) < 1.5 * abs(step) - least_step / 2
                and abs(jump) < abs(last_step) / 2
            ):
                step = jump
        previous, f_previous = best, f_best
        best += math.copysign(max(abs(step), least_step), step)
        f_best = f(best)
        if (f_best > 0) == (f_opposite > 0):
            opposite, f_opposite = previous, f_previous
    return best


def _to_zero(b: float, fb: float, a: float, fa: float, c: float, fc: float) -> float:
    """The step from b to the zero of the secant, or of the inverse parabola if there are three points."""
    s = fb / fa
    if a == c:
        return (b - a) * s / (1 - s)
    q, r = fa / fc, fb / fc
    bottom = (q - 1) * (r - 1) * (s - 1)
    return s * ((b - a) * (r - 1) - (c - b) * q * (q - r)) / bottom if bottom else math.inf
