"""General-purpose minimisation."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.base.io.cat import cat
from rlike.language import export
from rlike.numeric import brent
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.optimise.bounded import bounded_quasi_newton
from rlike.numeric.optimise.descent import conjugate_gradients, variable_metric
from rlike.numeric.optimise.direct import anneal, nelder_mead
from rlike.numeric.optimise.search import Found, Rules, central_differences, hessian_from_gradient
from rlike.stats.optimisers.one_dimension import search_range
from rlike.stats.optimisers.user_functions import (
    as_parameters,
    made_finite,
    nonzero_scales,
    one_number,
    several_numbers,
    starting_point,
    with_arguments,
)
from rlike.values import Array, Double, Integer, Record, RError, RStops, Vector, as_value, warn
from rlike.values.inputs import (
    as_choice,
    as_count,
    as_flag,
    as_keywords,
    as_number,
    as_positive,
    numeric_vector,
)
from rlike.values.types import storage
from rlike.values.types.vector import Labels

_METHODS = ("Nelder-Mead", "BFGS", "CG", "L-BFGS-B", "SANN", "Brent")
_CONTROL: dict[str, Any] = {
    "trace": 0, "fnscale": 1, "parscale": None, "ndeps": None, "maxit": 100, "abstol": -math.inf,
    "reltol": brent.ROOT_EPSILON, "alpha": 1, "beta": 0.5, "gamma": 2, "REPORT": 10,
    "warn_1d_NelderMead": True, "type": 1, "lmm": 5, "factr": 1e7, "pgtol": 0, "tmax": 10, "temp": 10,
}  # fmt: skip
_OWN_CONTROL = {"Nelder-Mead": {"maxit": 500}, "SANN": {"maxit": 10_000, "REPORT": 100}}


class Optimum(Record):
    """The best `par` found and its `value`, with `counts` of the calls of the function and the gradient.

    `convergence` is 0 for success, 1 at the limit of iterations, 10 for a degenerate simplex, and 52 for a
    failure of L-BFGS-B that `message` explains.
    """

    par: Vector
    value: float
    counts: Vector
    convergence: int
    message: str | None
    hessian: Array


class _Scaled:
    """The problem that is solved: `fn / fnscale` as a function of `par / parscale`."""

    def __init__(self, par: Any, fn: Any, gr: Any, dots: Any, control: dict[str, Any]) -> None:
        start, self.names = starting_point(par, "par")
        self.fn = with_arguments(fn, "fn", *dots)
        self.gr = None if gr is None else with_arguments(gr, "gr", *dots)
        self.fnscale = as_number(control["fnscale"], "fnscale")
        if not 0 < abs(self.fnscale) < math.inf:
            raise RError("'fnscale' must be finite and not 0")
        self.parscale, self.ndeps = (
            np.full(len(start), usual)
            if control[name] is None
            else nonzero_scales(control[name], name, len(start))
            for name, usual in (("parscale", 1.0), ("ndeps", 1e-3))
        )
        self.start, self.is_scaled = start / self.parscale, control["parscale"] is not None

    def point(self, x: Floats) -> Vector:
        return as_parameters(x * self.parscale if self.is_scaled else x, self.names)

    def value(self, x: Floats) -> float:
        return one_number(self.fn(self.point(x)), "fn") / self.fnscale

    def finite_value(self, x: Floats) -> float:
        if not math.isfinite(value := self.value(x)):
            raise RStops("L-BFGS-B needs finite values of 'fn'")
        return value

    def from_gr(self, x: Floats) -> Floats:
        assert self.gr
        return several_numbers(self.gr(self.point(x)), "gr", len(x))

    def gradient(self, x: Floats, box: Floats | None = None) -> Floats:
        if self.gr:
            return self.from_gr(x) * self.parscale / self.fnscale
        slopes = central_differences(self.value, x, self.ndeps, box)
        if not all(finite := list(map(math.isfinite, slopes.tolist()))):
            raise RStops(f"non-finite finite-difference value [{finite.index(False) + 1}]")
        return slopes

    def hessian(self, x: Floats) -> Array:
        require_memory(24 * len(x) ** 2, f"the Hessian of {len(x)} parameters")
        scaled = hessian_from_gradient(self.gradient, x, self.ndeps / self.parscale)
        return Array(scaled * self.fnscale / np.outer(self.parscale, self.parscale), (self.names, self.names))


@export(calls=True, draws=True, prints=True)
def optim(
    par: Any, fn: Any, gr: Any = None, *args: Any, method: Any = "Nelder-Mead", lower: Any = -math.inf,
    upper: Any = math.inf, control: Any = None, hessian: bool = False, **kwargs: Any,
) -> Optimum:  # fmt: skip
    """Minimise a function of a vector.

    Args:
        par: The starting values. `fn` and `gr` get an R vector, subscripted from 1, with the same names.
        fn: The function. It may return NA or Inf, except at the start and with "L-BFGS-B".
        gr: Its gradient, by default from differences. With "SANN", a function that proposes the next point.
        *args: Further arguments for `fn` and `gr`, as are other keywords.
        method: "Nelder-Mead", "BFGS", "CG", "L-BFGS-B", "SANN" or, for one parameter, "Brent".
        lower: Bounds for "L-BFGS-B" and "Brent".
        upper: The same.
        control: A list or dict of R's settings: `maxit`, `reltol`, `abstol`, `fnscale` (-1 maximises),
            `parscale`, `ndeps`, `trace`, `REPORT`, `alpha`, `beta`, `gamma`, `type`, `lmm`, `factr`,
            `pgtol`, `temp` and `tmax`.
        hessian: Whether to add the Hessian at the solution, by differences.

    Returns:
        `par`, `value`, `counts`, `convergence` (0 for success), `message`, and perhaps `hessian`.

    >>> fit = optim(c(0, 1), lambda p: -mean(dnorm(precip, p[1], p[2], log=True)), lower=c(0, 1), method="L")
    >>> round(fit.par, 1)
    [1] 34.9 13.6
    """
    chosen, sides = (
        as_choice(method, "method", _METHODS),
        (bounds_of(lower, "lower"), bounds_of(upper, "upper")),
    )
    is_bounded = max(sides[0].tolist()) > -math.inf or min(sides[1].tolist()) < math.inf
    if is_bounded and chosen not in ("L-BFGS-B", "Brent"):
        warn("bounds can only be used with method L-BFGS-B (or Brent)")
        chosen = "L-BFGS-B"
    settings = _settings(control, chosen)
    problem = _Scaled(par, fn, gr, (args, kwargs), settings)
    with np.errstate(all="ignore"):
        if chosen == "Brent":
            found = _on_a_line(
                problem, search_range(None, lower, upper), as_positive(settings["reltol"], "reltol")
            )
            best, counts = Vector(found.x * problem.parscale), storage.missing("logical", 2)
        else:
            found = _search(problem, chosen, settings, sides)
            best = _shaped_as(par, found.x * problem.parscale, problem.names)
            counts = storage.missing("integer", 2)
            counts[0] = found.calls
            if found.gradients is not None:
                counts[1] = found.gradients
        fields = {
            "par": best,
            "value": Double(found.value * problem.fnscale),
            "counts": Vector(counts, ["function", "gradient"]),
            "convergence": Integer(found.code),
            "message": found.message,
        }
        return Optimum(fields | ({"hessian": problem.hessian(found.x)} if hessian else {}))


@export(calls=True)
def optimHess(par: Any, fn: Any, gr: Any = None, *args: Any, control: Any = None, **kwargs: Any) -> Array:
    """The Hessian that `optim` would give at `par`."""
    problem = _Scaled(par, fn, gr, (args, kwargs), _settings(control, "BFGS"))
    with np.errstate(all="ignore"):
        return problem.hessian(problem.start)


def _shaped_as(par: Any, x: Floats, names: Labels) -> Vector:
    if isinstance(start := as_value(par), Array):
        return Array(x.reshape(start.shape, order="F"), start.dimnames)
    return Vector(x, names)


def bounds_of(x: Any, argument: str) -> Floats:
    """NA is no bound."""
    if type(x) is float and not math.isnan(x):
        return np.array([x])
    side = numeric_vector(x, argument)
    if not len(side):
        raise RError(f"'{argument}' is empty")
    return np.where(np.isnan(side), -math.inf if argument == "lower" else math.inf, side)


def _settings(control: Any, method: str) -> dict[str, Any]:
    given = as_keywords(control, "control")
    if unknown := [name for name in given if name not in _CONTROL]:
        warn(f"unknown names in control: {', '.join(unknown)}")
    if method == "L-BFGS-B" and given.keys() & {"reltol", "abstol"}:
        warn("method L-BFGS-B uses 'factr' (and 'pgtol') instead of 'reltol' and 'abstol'")
    return _CONTROL | _OWN_CONTROL.get(method, {}) | given


def _on_a_line(problem: _Scaled, ends: tuple[float, float], tolerance: float) -> Found:
    if len(problem.start) != 1:
        raise RStops('method = "Brent" is only available for one-dimensional optimization')
    best = brent.minimum(
        lambda x: made_finite(problem.value(x / problem.parscale), keeps_sign=True), *ends, tolerance
    )
    return Found(best / problem.parscale, problem.value(best / problem.parscale), 0, None)


def _search(problem: _Scaled, method: str, settings: dict[str, Any], sides: tuple[Floats, Floats]) -> Found:
    def size(name: str, or_zero: bool = False) -> float:
        return as_positive(settings[name], name, or_zero)

    f, start, trace = problem.value, problem.start, cat if as_number(settings["trace"], "trace") > 0 else None
    maxit, every = as_count(settings["maxit"], "maxit"), as_count(settings["REPORT"], "REPORT", 1)
    rules = Rules(maxit, as_number(settings["abstol"], "abstol"), size("reltol", True), trace, every)
    if not len(start):
        return Found(start, f(start), 1, None)
    if method == "SANN":
        propose = (lambda x: problem.from_gr(x) / problem.parscale) if problem.gr else None
        return anneal(f, start, rules, size("temp"), as_count(settings["tmax"], "tmax", 1), propose)
    if method == "L-BFGS-B":
        box = np.array([storage.recycled(side, len(start)) for side in sides]) / problem.parscale
        box = np.where(problem.parscale > 0, box, box[::-1])
        return bounded_quasi_newton(
            problem.finite_value, lambda x: problem.gradient(x, box), start, box, rules,
            as_count(settings["lmm"], "lmm", 1, 1000), size("factr", True), size("pgtol", True),
        )  # fmt: skip
    if method == "Nelder-Mead":
        if len(start) == 1 and as_flag(settings["warn_1d_NelderMead"], "warn.1d.NelderMead"):
            warn(
                "one-dimensional optimization by Nelder-Mead is unreliable:\n"
                'use "Brent" or optimize() directly'
            )
        rules.say("  Nelder-Mead direct search function minimizer\n")
    if not math.isfinite(value := f(start)):
        raise RStops("function cannot be evaluated at initial parameters: 'fn' is NA or infinite at 'par'")
    if method == "CG":
        kind = as_count(settings["type"], "type", 1, 3)
        return conjugate_gradients(f, problem.gradient, start, value, rules, kind)
    require_memory(24 * len(start) ** 2, f"{method} with {len(start)} parameters")
    if method == "BFGS":
        return variable_metric(f, problem.gradient, start, value, rules)
    return nelder_mead(f, start, value, rules, (size("alpha"), size("beta"), size("gamma")))
