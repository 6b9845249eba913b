"""A Newton-type minimiser with a line search, and secant updates where there is no Hessian.

Dennis and Schnabel (1983), Numerical Methods for Unconstrained Optimization and Nonlinear Equations:
the search is their A6.3.1, the stopping rules A7.2.1 and the update A9.4.2.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.brent import ROOT_EPSILON
from rlike.numeric.optimise.search import Gradient, Objective, central_differences, moved


class Iterate(NamedTuple):
    """`code` is 0 until the search ends, and then as R's `nlm` has it."""

    x: Floats
    value: float
    gradient: Floats
    number: int = 0
    code: int = 0


class Problem(NamedTuple):
    """A function with any derivatives it has, and settings under R's names. `noise` is its relative error."""

    f: Objective
    gradient: Gradient | None
    hessian: Gradient | None
    typsize: Floats
    fscale: float
    noise: float
    gradtol: float
    stepmax: float
    steptol: float
    iterlim: int

    def sizes(self, x: Floats) -> Floats:
        return np.maximum(np.abs(x), self.typsize)

    def differences(self, x: Floats, value: float, central: bool = False) -> Floats:
        if central:
            return central_differences(self.f, x, self.noise ** (1 / 3) * self.sizes(x))
        steps = math.sqrt(self.noise) * self.sizes(x)
        return np.array([(self.f(moved(x, j, x[j] + step)) - value) / step for j, step in enumerate(steps)])

    def is_level(self, at: Iterate) -> bool:
        steepest = (np.abs(at.gradient) * self.sizes(at.x)).max()
        return bool(steepest / max(abs(at.value), self.fscale) <= self.gradtol)

    def second_differences(self, x: Floats, value: float) -> Floats:
        """The Hessian by forward differences. R's steps do not grow with a negative coordinate."""
        steps = (x + self.noise ** (1 / 3) * np.maximum(x, self.typsize)) - x
        shifts, hessian = np.diag(steps), np.empty((len(x), len(x)))
        near = [self.f(x + shift) for shift in shifts]
        for i, j in zip(*np.triu_indices(len(x))):
            bend = (value - near[i]) + (self.f(x + (shifts[i] + shifts[j])) - near[j])
            hessian[i, j] = hessian[j, i] = bend / (steps[i] * steps[j])
        return hessian


def minimise(problem: Problem, x: Floats, value: float, report: Callable[[Iterate, Floats], None]) -> Iterate:
    """`report` is given each iterate but the last, and the step that led to it."""
    central, is_scaled, longest_steps = False, False, 0

    def slopes(x: Floats, value: float) -> Floats:
        return problem.gradient(x) if problem.gradient else problem.differences(x, value, central)

    now, step = Iterate(x, value, slopes(x, value)), np.zeros(len(x))
    if problem.is_level(now):
        return now._replace(code=1)
    root = np.diag(1 / problem.typsize)
    while True:
        report(now, step)
        if problem.hessian:
            root = _positive_root(problem.hessian(now.x), problem.typsize)
        found = _line_search(problem, now, root)
        if found is None and not (problem.gradient or central):
            # Near the minimum, forward differences may point uphill.
            central = True
            now = now._replace(gradient=slopes(now.x, now.value))
            found = _line_search(problem, now, root)
        if found is None:
            return now._replace(number=now.number + 1, code=3)
        x, value, is_longest = found
        before, now, step = now, Iterate(x, value, slopes(x, value), now.number + 1), x - now.x
        longest_steps = longest_steps + 1 if is_longest else 0
        has_settled = (np.abs(step) / problem.sizes(x)).max() <= problem.steptol
        ends = {1: problem.is_level(now), 2: has_settled, 4: now.number >= problem.iterlim}
        if code := next((code for code, holds in ends.items() if holds), 5 * (longest_steps >= 5)):
            return now._replace(code=code)
        change = now.gradient - before.gradient
        curvature = float(step @ change)
        if not problem.hessian and curvature > ROOT_EPSILON * _length(step) * _length(change):
            if not is_scaled:
                # Shanno and Phua (1978): the first curvature that is seen sets the scale.
                root, is_scaled = root * (math.sqrt(curvature) / _length(root @ step)), True
            noise = problem.noise if problem.gradient else math.sqrt(problem.noise)
            floor = noise * np.maximum(np.abs(now.gradient), np.abs(before.gradient))
            if (np.abs(change - root.T @ (root @ step)) >= floor).any():
                root = _updated(root, step, change, curvature)


def _length(x: Floats) -> Any:
    """`np.linalg.norm` without its checks, which take longer than the sum."""
    return np.sqrt(x.dot(x))


def _updated(root: Floats, step: Floats, change: Floats, curvature: float) -> Floats:
    """The BFGS update of an upper triangular root of the Hessian."""
    image = root @ step
    image *= math.sqrt(curvature) / _length(image)
    return np.linalg.qr(root + image[:, None] * ((change - root.T @ image) / curvature), mode="r")


def _positive_root(hessian: Floats, typical: Floats) -> Floats:
    """A root of the Hessian, with any negative curvature reversed so that the step leads downhill."""
    curvatures, axes = np.linalg.eigh(hessian * np.outer(typical, typical))
    floor = sys.float_info.epsilon * np.abs(curvatures).max() or 1.0
    root: Floats = np.sqrt(np.maximum(np.abs(curvatures), floor))[:, None] * axes.T / typical
    return root


def _line_search(problem: Problem, at: Iterate, root: Floats) -> tuple[Floats, float, bool] | None:
    """A lower point, its value, and whether the step was the longest allowed."""
    try:
        direction = -np.linalg.solve(root, np.linalg.solve(root.T, at.gradient))
    except np.linalg.LinAlgError:
        return None
    if not math.isfinite(reach := float(_length(direction / problem.typsize))):
        return None
    direction *= problem.stepmax / max(reach, problem.stepmax)
    slope, relative = np.float64(at.gradient @ direction), (np.abs(direction) / problem.sizes(at.x)).max()
    length, earlier = np.float64(1), None
    while True:
        value = problem.f(x := at.x + length * direction)
        if value <= at.value + 1e-4 * slope * length:
            return x, value, length == 1 and reach > 0.99 * problem.stepmax
        if length * relative < problem.steptol or not length:
            return None
        if value == sys.float_info.max:
            length, earlier = 0.1 * length, None
            continue
        bend = (value - at.value - length * slope) / length**2
        if earlier is None:
            guess = -slope / (2 * bend)
        else:
            cubic = (bend - earlier[1]) / (length - earlier[0])
            square = bend - cubic * length
            guess = min((np.sqrt(square**2 - 3 * cubic * slope) - square) / (3 * cubic), length / 2)
        earlier, length = (length, bend), guess if guess > length / 10 else length / 10
