"""Minimisation by a Newton-type method."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from rlike.base.io.cat import cat
from rlike.language import export
from rlike.language.generics import render
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.optimise.newton import Iterate, Problem, minimise
from rlike.numeric.optimise.search import hessian_from_gradient
from rlike.stats.optimisers.user_functions import (
    Call,
    as_parameters,
    made_finite,
    nonzero_scales,
    one_number,
    starting_point,
    with_arguments,
)
from rlike.values import Array, Double, Integer, Record, RError, RStops, Vector, as_value, warn
from rlike.values.inputs import as_count, as_positive, numeric_vector

_SOLVED = "Current iterate is probably solution."
_OUTCOMES = {
    1: f"Relative gradient close to zero.\n{_SOLVED}",
    2: f"Successive iterates within tolerance.\n{_SOLVED}",
    3: "Last global step failed to locate a point lower than x.\nEither x is an approximate local minimum of "
    "the function,\nthe function is too non-linear for this algorithm,\nor steptol is too large.",
    4: "Iteration limit exceeded.  Algorithm failed.",
    5: "Maximum step size exceeded 5 consecutive times.\nEither the function is unbounded below,\nbecomes "
    "asymptotic to a finite value\nfrom above in some direction,\nor stepmx is too small.",
}


class NewtonMinimum(Record):
    """The `minimum`, reached at `estimate`.

    `code` is 1 if the gradient is near zero, 2 if the steps have become small, 3 if no lower point was
    found, 4 at the limit of iterations, and 5 if the function seems to fall without end.
    """

    minimum: float
    estimate: Vector
    gradient: Vector
    hessian: Array
    code: int
    iterations: int


class _WithDerivatives:
    """A function whose result may carry its derivatives as attributes. The latest result is kept."""

    def __init__(self, call: Call) -> None:
        self.call, self.place, self.latest = call, b"", None

    def result(self, x: Floats) -> Any:
        if (place := x.tobytes()) != self.place:
            self.latest, self.place = self.call(as_parameters(x)), place
        return self.latest

    def value(self, x: Floats) -> float:
        return made_finite(one_number(self.result(x), "f"))

    def has(self, name: str, x: Floats, count: int) -> bool:
        given = as_value(self.result(x)).attributes.get(name)
        if given is not None and len(numeric_vector(given, name)) != count:
            warn(f"{name} supplied is of the wrong length or mode, so ignored")
            return False
        return given is not None

    def derivative(self, name: str, x: Floats, count: int) -> Floats:
        numbers = numeric_vector(as_value(self.result(x)).attributes.get(name), name)
        if len(numbers) != count or not np.isfinite(numbers).all():
            raise RError(f"the {name} that 'f' gives must be {count} finite numbers at every point")
        return numbers.copy()

    def gradient(self, x: Floats) -> Floats:
        return self.derivative("gradient", x, len(x))

    def hessian(self, x: Floats) -> Floats:
        return self.derivative("hessian", x, len(x) ** 2).reshape(len(x), len(x))


@export(calls=True, prints=True)
def nlm(
    f: Any, p: Any, *args: Any, hessian: bool = False, typsize: Any = None, fscale: Any = 1,
    print_level: Any = 0, ndigit: Any = 12, gradtol: Any = 1e-6, stepmax: Any = None, steptol: Any = 1e-6,
    iterlim: Any = 100, check_analyticals: bool = True, **kwargs: Any,
) -> NewtonMinimum:  # fmt: skip
    """Minimise a function of a vector by a Newton-type method.

    Args:
        f: The function. Its result may have the attributes "gradient" and "hessian", as from `deriv`.
        p: The starting values.
        *args: Further arguments for `f`, as are other keywords.
        hessian: Whether to add the Hessian at the solution, by differences.
        typsize: The size that each parameter is expected to have.
        fscale: The size that the minimum is expected to have.
        print_level: 1 shows the first and last iterations, and 2 all.
        ndigit: The significant digits of `f`.
        gradtol: A scaled gradient below this ends the search.
        stepmax: The longest scaled step.
        steptol: A relative step below this ends the search.
        iterlim: The most iterations.
        check_analyticals: Whether given derivatives are compared with differences at the start.

    Returns:
        `minimum`, `estimate`, `gradient`, perhaps `hessian`, `code` (1 or 2 for success) and `iterations`.

    >>> round(nlm(lambda x: mean((x - c(3, 5)) ** 2), c(10, 10)).estimate, 3)
    [1] 3 5
    """
    function, start = _WithDerivatives(with_arguments(f, "f", args, kwargs)), starting_point(p, "p")[0]
    if not (n := len(start)):
        raise RStops("'p' is empty")
    require_memory(48 * n * n, f"nlm with {n} parameters")
    typical = np.ones(n) if typsize is None else np.abs(nonzero_scales(typsize, "typsize", n))
    level = as_count(print_level, "print_level", 0, 2)

    def report(now: Iterate, step: Floats) -> None:
        if level > (now.number > 0):
            cat(_description(now, step))

    with np.errstate(all="ignore"):
        value, has_gradient = function.value(start), function.has("gradient", start, n)
        problem = Problem(
            function.value,
            function.gradient if has_gradient else None,
            function.hessian if has_gradient and function.has("hessian", start, n * n) else None,
            typical,
            as_positive(fscale, "fscale"),
            max(10.0 ** -as_count(ndigit, "ndigit", 1), sys.float_info.epsilon),
            as_positive(gradtol, "gradtol", or_zero=True),
            1000 * max(float(np.linalg.norm(start / typical)), 1)
            if stepmax is None
            else as_positive(stepmax, "stepmax"),
            as_positive(steptol, "steptol", or_zero=True),
            as_count(iterlim, "iterlim", 1),
        )
        if check_analyticals:
            _check_derivatives(problem, start, value)
        last = minimise(problem, start, value, report)
        if level:
            cat(f"{_description(last, None)}{_OUTCOMES[last.code]}\n\n")
        fields = {
            "minimum": Double(last.value),
            "estimate": Vector(last.x),
            "gradient": Vector(last.gradient),
        }
        if hessian:
            fields["hessian"] = Array(problem.second_differences(last.x, last.value))
    return NewtonMinimum(fields | {"code": Integer(last.code), "iterations": Integer(last.number)})


def _check_derivatives(problem: Problem, x: Floats, value: float) -> None:
    if not problem.gradient:
        return
    slopes, sizes, tolerance = problem.gradient(x), problem.sizes(x), max(0.1, problem.noise**0.5)
    allowed = tolerance * np.maximum(np.abs(slopes), max(abs(value), problem.fscale) / sizes)
    if (np.abs(slopes - problem.differences(x, value)) > allowed).any():
        raise RStops("probable coding error in analytic gradient")
    if problem.hessian:
        given = problem.hessian(x)
        error = np.abs(given - hessian_from_gradient(problem.gradient, x, problem.noise**0.5 * sizes))
        if (error > tolerance * np.maximum(np.abs(given), np.maximum(np.abs(slopes), 1) / sizes)).any():
            raise RStops("probable coding error in analytic Hessian")


def _description(now: Iterate, step: Floats | None) -> str:
    parts = {"Step:": step, "Parameter:": now.x, "Function Value": now.value, "Gradient:": now.gradient}
    shown = (
        f"{title}\n{render(Vector(np.array(x, ndmin=1)))}" for title, x in parts.items() if x is not None
    )
    return f"iteration = {now.number}\n{''.join(shown)}\n"
