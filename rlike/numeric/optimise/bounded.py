"""L-BFGS-B: Byrd, Lu, Nocedal and Zhu (1995), SIAM Journal on Scientific Computing 16, 1190-1208.

SciPy has a later revision, which takes other steps than R once a bound is met.
"""

from __future__ import annotations

import functools
import sys
from collections import deque

import numpy as np

from rlike.numeric.arrays import Bools, Floats
from rlike.numeric.optimise.search import Found, Gradient, Objective, Rules
from rlike.numeric.optimise.wolfe_search import Trial, wolfe_step

_EPSILON = sys.float_info.epsilon
_LONGEST_STEP = 1e10


@functools.lru_cache(16)
def _triangle(size: int) -> tuple[Bools, Bools]:
    """The cells below the diagonal, and those on it."""
    return np.tri(size, k=-1, dtype=bool), np.eye(size, dtype=bool)


class _Model:
    """The Hessian `scale * I - basis @ middle @ basis.T`, from recent steps and changes of the gradient."""

    def __init__(self, pairs: deque[tuple[Floats, Floats]], size: int) -> None:
        steps, changes = np.array(pairs).reshape(len(pairs), 2, size).transpose(1, 0, 2)
        products = steps @ changes.T
        self.scale = changes[-1] @ changes[-1] / products[-1, -1] if pairs else 1.0
        self.basis = np.concatenate([changes, self.scale * steps]).T
        count = len(pairs)
        below, on = _triangle(count)
        self.inner = np.empty((2 * count, 2 * count))
        self.inner[count:, :count] = lower = np.where(below, products, 0.0)
        self.inner[:count, :count], self.inner[:count, count:] = np.where(on, -products, 0.0), lower.T
        self.inner[count:, count:] = self.scale * steps @ steps.T
        self.middle = np.linalg.inv(self.inner)

    def cauchy_point(self, x: Floats, slopes: Floats, box: Floats) -> tuple[Floats, Bools]:
        """The first minimum along the steepest path that bends at the bounds, and what is free there."""
        sides = np.where(slopes < 0, box[1], box[0])
        times = (x - sides) / slopes
        if np.count_nonzero(slopes) < len(x):
            times = np.where(slopes == 0, np.where((x == box).any(axis=0), 0, np.inf), times)
        is_free, point, elapsed = times > 0, x.copy(), 0.0
        direction = np.where(is_free, -slopes, 0)
        speed, heading, travelled = (
            direction @ direction,
            self.basis.T @ direction,
            np.zeros(len(self.middle)),
        )
        for j in (*times.argsort(kind="stable").tolist()[len(x) - np.count_nonzero(is_free) :], None):
            bent = heading @ self.middle
            slope = speed * (self.scale * elapsed - 1) - bent @ travelled
            further = max(0.0, -slope / (self.scale * speed - bent @ heading))
            if j is None or further < times[j] - elapsed or not direction.any():
                break
            travelled, elapsed = travelled + (times[j] - elapsed) * heading, times[j]
            heading = heading - direction[j] * self.basis[j]
            point[j], direction[j], is_free[j] = sides[j], 0, False
            speed = direction @ direction
        return (point + (elapsed + further) * direction if np.count_nonzero(direction) else point), is_free

    def target(self, x: Floats, slopes: Floats, box: Floats) -> Floats:
        """From the Cauchy point towards the minimum over the free variables, as far as the bounds allow."""
        point, is_free = self.cauchy_point(x, slopes, box)
        if not len(self.middle) or not np.count_nonzero(is_free):
            return point
        moved, basis = point - x, self.basis[is_free]
        residual = (slopes + self.scale * moved)[is_free] - basis @ (self.middle @ (self.basis.T @ moved))
        correction = np.linalg.solve(self.scale * self.inner - basis.T @ basis, basis.T @ residual)
        direction = np.zeros(len(x))
        direction[is_free] = -(residual + basis @ correction) / self.scale
        sides, room = _room(point, direction, box)
        length = min(1.0, room[room.argmin()])
        return np.where(room <= length, sides, point + length * direction)


def _room(x: Floats, direction: Floats, box: Floats) -> tuple[Floats, Floats]:
    """The bound that each variable heads for, and the length of the step that reaches it."""
    sides = np.where(direction > 0, box[1], box[0])
    return sides, np.where(direction == 0, np.inf, np.maximum((sides - x) / direction, 0))


class _Walker:
    """The point last evaluated, and the number of evaluations."""

    def __init__(self, f: Objective, gradient: Gradient, box: Floats) -> None:
        self._f, self._gradient, self._box, self.calls = f, gradient, box, 0

    def visit(self, x: Floats) -> None:
        self.x, self.calls = x.clip(self._box[0], self._box[1]), self.calls + 1
        self.value, self.slopes = self._f(self.x), self._gradient(self.x)

    def search(self, target: Floats, is_first: bool) -> bool:
        """Move along the line to `target`, and say whether that succeeded."""
        x, direction, is_bound = self.x, target - self.x, np.isfinite(self._box)
        if not (slope := float(self.slopes @ direction)) < 0:
            return False

        def evaluate(step: float) -> Trial:
            self.visit(target if step == 1 else x + step * direction)
            return Trial(step, self.value, float(self.slopes @ direction))

        room = float(_room(x, direction, self._box)[1].min())
        longest = 1.0 if is_first and is_bound.any() else min(room, _LONGEST_STEP)
        step = min(float(1 / np.linalg.norm(direction)), longest) if is_first and not is_bound.all() else 1.0
        return wolfe_step(evaluate, Trial(0, self.value, slope), step, max(longest, step)) is not None


@np.errstate(all="ignore")
def bounded_quasi_newton(
    f: Objective, gradient: Gradient, x: Floats, box: Floats, rules: Rules, memory: int, factr: float,
    pgtol: float,
) -> Found:  # fmt: skip
    """The rows of `box` are the lower and upper bounds."""
    if (box[0] > box[1]).any():
        return Found(x, f(x), 0, 0, 52, "ERROR: NO FEASIBLE SOLUTION")
    pairs: deque[tuple[Floats, Floats]] = deque(maxlen=memory)
    at, steps, has_stalled = _Walker(f, gradient, box), 0, False
    at.visit(x)
    while True:
        x, value, slopes = at.x, at.value, at.slopes
        if steps > rules.maxit:
            code, message = 1, "NEW_X"
        elif np.abs(slopes.clip(x - box[1], x - box[0])).max(initial=0) <= pgtol:
            code, message = 0, "CONVERGENCE: NORM OF PROJECTED GRADIENT <= PGTOL"
        elif has_stalled:
            code, message = 0, "CONVERGENCE: REL_REDUCTION_OF_F <= FACTR*EPSMCH"
        elif _advanced(at, pairs, box, is_first=not steps):
            if (steps := steps + 1) % rules.every == 0:
                rules.say(f"iter {steps:4d} value {at.value:f}\n")
            has_stalled = value - at.value <= factr * _EPSILON * max(abs(value), abs(at.value), 1)
            if (step := at.x - x) @ (change := at.slopes - slopes) > -_EPSILON * (slopes @ step):
                pairs.append((step, change))
            continue
        elif pairs:
            # Try again from the same point, by steepest descent.
            at.x, at.value, at.slopes = x, value, slopes
            pairs.clear()
            continue
        else:
            code, message = 52, "ERROR: ABNORMAL_TERMINATION_IN_LNSRCH"
        rules.say_outcome(value, steps, not code)
        return Found(x, value, at.calls, at.calls, code, message)


def _advanced(at: _Walker, pairs: deque[tuple[Floats, Floats]], box: Floats, is_first: bool) -> bool:
    try:
        target = _Model(pairs, len(at.x)).target(at.x, at.slopes, box)
    except np.linalg.LinAlgError:
        return False
    return at.search(target, is_first)
