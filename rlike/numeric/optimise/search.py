"""What the minimisers take and give, and derivatives by differences."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats

# A minimiser never changes an array that it has passed to one of these.
Objective = Callable[[Floats], float]
Gradient = Callable[[Floats], Floats]


class Rules(NamedTuple):
    """When to stop, under R's names. `trace` is given the text of any reports, due `every` so many steps."""

    maxit: int
    abstol: float
    reltol: float
    trace: Callable[[str], None] | None = None
    every: int = 10

    def say(self, text: str) -> None:
        if self.trace:
            self.trace(text)

    def say_outcome(self, value: float, steps: int, converged: bool) -> None:
        outcome = "converged" if converged else f"stopped after {steps} iterations"
        self.say(f"final  value {value:f} \n{outcome}\n")


class Found(NamedTuple):
    """`code` is the `convergence` of R's `optim`. The counts are of calls of the function and gradient."""

    x: Floats
    value: float
    calls: int
    gradients: int | None
    code: int = 0
    message: str | None = None


def moved(x: Floats, j: int, to: float) -> Floats:
    """A copy with one coordinate changed."""
    point = x.copy()
    point[j] = to
    return point


def central_differences(f: Objective, x: Floats, steps: Floats, box: Floats | None = None) -> Floats:
    """The gradient. Steps are cut short at the sides of `box`, whose rows are the lower and upper ones."""
    below, above, widths = x - steps, x + steps, steps + steps
    if box is not None:
        is_cut = (below < box[0]) | (above > box[1])
        below, above = np.maximum(below, box[0]), np.minimum(above, box[1])
        widths = np.where(is_cut, above - below, widths)
    ends = enumerate(zip(below.tolist(), above.tolist(), widths.tolist()))
    return np.array(
        [(f(moved(x, j, to)) - f(moved(x, j, at))) / (width or 1.0) for j, (at, to, width) in ends]
    )


def hessian_from_gradient(gradient: Gradient, x: Floats, steps: Floats) -> Floats:
    """Central differences of the gradient, made symmetric."""
    rows = np.empty((len(x), len(x)))
    for j, step in enumerate(steps):
        rows[j] = (gradient(moved(x, j, x[j] + step)) - gradient(moved(x, j, x[j] - step))) / (2 * step)
    return (rows + rows.T) / 2
