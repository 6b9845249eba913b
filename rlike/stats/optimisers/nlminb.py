"""Minimisation within bounds, under the arguments and result of R's `nlminb`."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.optimise.bounded import bounded_quasi_newton
from rlike.numeric.optimise.search import Rules, central_differences
from rlike.stats.optimisers.optim import bounds_of
from rlike.stats.optimisers.user_functions import (
    as_parameters,
    nonzero_scales,
    one_number,
    several_numbers,
    starting_point,
    with_arguments,
)
from rlike.values import Integer, Record, RError, Vector
from rlike.values.inputs import as_count, as_keywords, as_positive, numeric_vector, refuse_arguments

_CONTROL = {"iter_max": 150, "eval_max": math.inf, "rel_tol": 1e-10, "trace": 0}
_RELATIVE_STEP = 6e-6
_PAIRS_KEPT = 20


class BoundedMinimum(Record):
    """The best `par` found and its `objective`. `convergence` is 0 for success, as `message` explains."""

    par: Vector
    objective: float
    convergence: int
    iterations: int
    evaluations: Vector
    message: str


@export(calls=True, draws=True, prints=True)
def nlminb(
    start: Any, objective: Any, gradient: Any = None, hessian: Any = None, *args: Any, scale: Any = 1,
    control: Any = None, lower: Any = -math.inf, upper: Any = math.inf, **kwargs: Any,
) -> BoundedMinimum:  # fmt: skip
    """Minimise a function within bounds. It reaches R's minimum by other steps, those of L-BFGS-B.

    Args:
        start, lower, upper: The first guess, and the bounds.
        objective: The function. It may be NA or infinite, except at `start`.
        gradient: Its gradient, by default from differences.
        hessian: Not supported.
        scale: The search is on `scale` times the parameters.
        control: A list of `iter_max`, `eval_max`, `rel_tol` and `trace`.

    Returns:
        `par`, `objective`, `convergence` (0 for success), `iterations`, `evaluations` and `message`.

    >>> round(nlminb(c(1, 1), lambda p: sum((p - c(2, 3)) ** 2), upper=2.5).par, 4)
    [1] 2.0 2.5
    """
    given, (first, names) = as_keywords(control, "control"), starting_point(start, "start")
    refuse_arguments("nlminb", hessian=hessian is not None, **dict.fromkeys(given.keys() - _CONTROL, True))
    limits, units = (
        _CONTROL | given,
        np.abs(nonzero_scales(np.resize(numeric_vector(scale, "scale"), len(first)), "scale", len(first))),
    )
    box = (
        np.array([np.resize(bounds_of(*side), len(first)) for side in ((lower, "lower"), (upper, "upper"))])
        * units
    )
    if not len(first) or (box[0] > box[1]).any():
        raise RError("'start' must have some values, and 'lower' cannot be above 'upper'")
    f = with_arguments(objective, "objective", args, kwargs)
    slopes_at = None if gradient is None else with_arguments(gradient, "gradient", args, kwargs)

    def value(x: Floats) -> float:
        return one_number(f(as_parameters(x / units, names)), "objective")

    if not math.isfinite(initial := value(first := np.clip(first * units, *box))):
        raise RError("'objective' is NA or infinite at 'start'")

    def finite_value(x: Floats) -> float:
        """Where there is no value, a high one makes the line search step back."""
        return own if math.isfinite(own := value(x)) else initial + 1 + abs(initial)

    def slopes(x: Floats) -> Floats:
        if slopes_at:
            found = several_numbers(slopes_at(as_parameters(x / units, names)), "gradient", len(x)) / units
        else:
            found = central_differences(value, x, _RELATIVE_STEP * np.maximum(np.abs(x), 1e-2), box)
        return np.where(np.isfinite(found), found, 0.0)

    reports: list[str] = []
    most = min(
        as_count(limits["iter_max"], "iter_max"), as_positive(min(limits["eval_max"], 1e9), "eval_max")
    )
    # A small fall says less of the distance left than it does for a Newton step, so ask for more.
    factr = as_positive(limits["rel_tol"], "rel_tol") * 1e-4 / np.finfo(float).eps
    rules = Rules(int(most), -math.inf, 0, reports.append, 1)
    found = bounded_quasi_newton(finite_value, slopes, first, box, rules, _PAIRS_KEPT, factr, 0)
    if every := as_count(limits["trace"], "trace"):
        print(*reports[:-1:every], sep="", end="")
    free = np.clip(slopes(found.x), found.x - box[1], found.x - box[0]) * np.maximum(np.abs(found.x), 1)
    # At a minimum, rounding makes the last line search fail.
    is_level = found.code == 0 or (found.code != 1 and np.abs(free).max() <= 1e-4 * (1 + abs(found.value)))
    failure = (
        "iteration limit reached without convergence (10)" if found.code == 1 else "false convergence (8)"
    )
    return BoundedMinimum(
        {
            "par": Vector(found.x / units, names),
            "objective": found.value,
            "convergence": Integer(not is_level),
            "iterations": Integer(len(reports) - 1),
            "evaluations": Vector(np.full(2, found.calls, np.int32), ("function", "gradient")),
            "message": "relative convergence (4)" if is_level else failure,
        }
    )
