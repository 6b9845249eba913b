"""Minimisers that follow the gradient: variable metric and conjugate gradients."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.optimise.search import Found, Gradient, Objective, Rules

_CONJUGATE_RULES = ("Fletcher Reeves", "Polak Ribiere", "Beale Sorenson")
_FEW = 7
_TEN = np.array(10.0)
_LOWER = np.tri(_FEW, dtype=bool)


class _Step(NamedTuple):
    """Where a line search ended. One that has not `moved` keeps the value that it last tried."""

    x: Floats
    value: float
    length: float
    calls: int
    moved: bool


def _dot(a: Floats, b: Floats) -> Any:
    """Short sums go in order, as R's do, since the last bit can decide how many calls a search makes."""
    return a @ b if len(b) > _FEW else np.add.reduce(a * b, -1)


def _backtrack(
    f: Objective, x: Floats, value: float, direction: Floats, slope: float, length: float
) -> _Step:
    """Nash's search: the step is cut to a fifth until it gains enough, or is too small to count."""
    calls, tried, offset = 0, value, _TEN + x
    while np.count_nonzero(_TEN + (point := x + length * direction) != offset):
        tried, calls = f(point), calls + 1
        if math.isfinite(tried) and tried <= value + slope * length * 1e-4:
            return _Step(point, tried, length, calls, True)
        if not (length := 0.2 * length):
            return _Step(x, tried, length, calls, False)
    return _Step(point, tried, length, calls, False)


def variable_metric(f: Objective, gradient: Gradient, x: Floats, value: float, rules: Rules) -> Found:
    """BFGS: Nash (1990), Compact Numerical Methods for Computers, algorithm 21. `value` is that at `x`."""
    if not rules.maxit:
        return Found(x, value, 0, 0)
    rules.say(f"initial  value {value:f} \n")
    slopes, tried = gradient(x), value
    calls = steps = restarted_at = 1
    while True:
        if restarted_at == steps:
            inverse = np.eye(len(x))
        direction = -_dot(inverse, slopes)
        has_gained, is_downhill = False, (slope := float(_dot(direction, slopes))) < 0
        if is_downhill:
            step = _backtrack(f, x, value, direction, slope, 1.0)
            x, tried, calls = step.x, step.value if step.calls else tried, calls + step.calls
            enough = tried > rules.abstol and abs(tried - value) > rules.reltol * (abs(value) + rules.reltol)
            has_gained = step.moved and enough
            if step.moved or not enough:
                value = tried
        if has_gained:
            before, slopes, steps = slopes, gradient(x), steps + 1
            if not _update(inverse, step.length * direction, slopes - before):
                restarted_at = steps
        if steps % rules.every == 0:
            rules.say(f"iter{steps:4d} value {tried:f}\n")
        is_stuck = not has_gained and restarted_at == steps
        if is_stuck or steps >= rules.maxit:
            break
        if not has_gained or steps - restarted_at > 2 * len(x):
            restarted_at = steps
    rules.say_outcome(value, steps, steps < rules.maxit)
    return Found(x, value, calls, steps, int(steps >= rules.maxit))


def _update(inverse: Floats, step: Floats, change: Floats) -> bool:
    """Correct the inverse Hessian in place, unless the curvature along the step is not positive."""
    if not (curvature := float(_dot(step, change))) > 0:
        return False
    image = _dot(inverse, change)
    stretch = 1 + _dot(image, change) / curvature
    if len(step) > _FEW:
        inverse += np.column_stack([stretch * step - image, -step]) @ (np.array([step, image]) / curvature)
    else:
        mixed = image[:, None] * step
        whole = ((stretch * step)[:, None] * step - mixed - mixed.T) / curvature
        inverse += np.where(_LOWER[: len(step), : len(step)], whole, whole.T)
    return True


def conjugate_gradients(
    f: Objective, gradient: Gradient, x: Floats, value: float, rules: Rules, kind: int
) -> Found:
    """Nash (1990), algorithm 22, with the update of Fletcher and Reeves (1), Polak (2) or Beale (3).

    As in R, the point returned is the one from which the last step set out.
    """
    if not rules.maxit:
        return Found(x, value, 0, 0)
    n, tolerance = len(x), rules.reltol * len(x) * math.sqrt(rules.reltol)
    rules.say(
        f"  Conjugate gradients function minimizer\nMethod: {_CONJUGATE_RULES[kind - 1]}\n"
        f"tolerance used in gradient test={tolerance:g}\n"
    )
    calls, gradients, origin = 1, 0, x
    while True:
        direction, before, length = np.zeros(n), np.zeros(n), 1.0
        cycle_began = gradients
        for _ in range(n):
            if rules.trace:
                rules.say(f"{gradients} {calls} {value:f}\nparameters {_in_sevens(x)}\n")
            if (gradients := gradients + 1) > rules.maxit:
                return Found(origin, value, calls, gradients, 1)
            origin, slopes = x, gradient(x)
            top = float(slopes @ (slopes if kind == 1 else slopes - before))
            bottom = float(direction @ (slopes - before) if kind == 3 else before @ before)
            if not (has_moved := top > tolerance):
                break
            direction, before = direction * (top / bottom if bottom > 0 else 1) - slopes, slopes
            step = _backtrack(f, x, value, direction, float(_dot(direction, slopes)), length)
            x, calls, has_moved = step.x, calls + step.calls, step.moved
            rules.say("*" * (step.calls - has_moved))
            if not has_moved:
                break
            halfway = origin + step.length / 2 * direction
            at_halfway, calls = f(halfway), calls + 1
            rules.say(" i< " if at_halfway < step.value else " i> ")
            x, value = (halfway, at_halfway) if at_halfway < step.value else (x, step.value)
            length = min(1.7 * step.length, 1.0)
        if gradients == cycle_began + 1 and (not has_moved or value <= rules.abstol):
            break
    rules.say(
        "Exiting from conjugate gradients minimizer\n"
        f"    {calls} function evaluations used\n    {gradients} gradient evaluations used\n"
    )
    return Found(origin, value, calls, gradients)


def _in_sevens(x: Floats) -> str:
    return "\n".join("".join(f"{each:10.5f} " for each in x[at : at + 7]) for at in range(0, len(x), 7))
