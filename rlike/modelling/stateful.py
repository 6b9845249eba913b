"""Transformations that depend on the whole training set, and so must remember it: poly, bs, ns and scale.

Each leaves what it learnt in the attributes of its result. `makepredictcall` turns those into the arguments
that make the same call treat new data alike.
"""

from __future__ import annotations

import functools
import itertools
from typing import Any

import numpy as np

from rlike.language import export, method
from rlike.language.code import Language, as_argument
from rlike.language.generics import predict
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.statistics import bases
from rlike.numeric.statistics.quantiles import quantiles
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Call
from rlike.values import Array, Factor, Integer, List, RError, RStops, Vector, as_atomic, as_value, warn
from rlike.values.inputs import as_count, numeric_matrix, numeric_vector
from rlike.values.types.vector import numbered_labels

_SPLINE_STATE = {
    "bs": ("degree", "knots", "Boundary.knots", "intercept"),
    "ns": ("knots", "Boundary.knots", "intercept"),
}


def _with_state(call: Any, function: str, state: dict[str, Any], keeps_others: bool = False) -> Any:
    """A call of `function`, on its data and with other arguments. Any other call stays as it is."""
    node = call.node if isinstance(call, Language) else None
    if not isinstance(node, Call) or deparse(node.function).rpartition("::")[2] != function:
        return call
    data = [each for each in node.arguments if each.name == "x"] or [x for x in node.arguments if not x.name][
        :1
    ]
    kept = [each for each in node.arguments if each.name not in state] if keeps_others else data
    return Language(Call(node.function, (*kept, *(as_argument(*pair) for pair in state.items()))))


@export(generic=True)
def makepredictcall(var: Any, call: Any) -> Any:
    """The call that makes a formula's variable for new data, given its value `var` in training."""
    state = {part: as_value(var).attributes.get(f"scaled:{part}", False) for part in ("center", "scale")}
    return _with_state(call, "scale", state)


@method(makepredictcall, "poly")
def _for_polynomials(var: Any, call: Any) -> Any:
    return _with_state(call, "poly", {"coefs": var.attributes.get("coefs")}, keeps_others=True)


@method(makepredictcall, "bs", "ns")
def _for_splines(var: Any, call: Any) -> Any:
    kind = var.r_class[0]
    return _with_state(call, kind, {name: var.attributes[name] for name in _SPLINE_STATE[kind]})


def _numbers(x: Any, argument: str = "x") -> Floats:
    if isinstance(as_value(x, copy=False), Factor):
        raise RError(f"'{argument}' must be numeric, but is a factor")
    return numeric_vector(x, argument)


@export(rows=("x",))
def poly(
    x: Any, *others: Any, degree: Any = None, coefs: Any = None, raw: bool = False, simple: bool = False
) -> Array:
    """Orthogonal polynomials in `x` up to a degree, or with `raw` its powers: `poly(x, 3)`.

    Several variables, or a matrix, give all their products up to that degree.

    >>> poly(c(1, 2, 3), 2, raw=True, simple=True)
         1 2
    [1,] 1 1
    [2,] 2 4
    [3,] 3 9
    """
    if degree is None and len(others) == 1 and len(as_value(others[0])) == 1:
        degree, others = others[0], ()
    highest = as_count(1 if degree is None else degree, "degree", 1, 1000)
    is_matrix = len(getattr(as_value(x, copy=False), "shape", ())) == 2
    variables = [*(numeric_matrix(x).data.T if is_matrix else [_numbers(x)]), *map(_numbers, others)]
    if len({len(each) for each in variables}) != 1:
        raise RError("poly() needs one or more variables, of one length")
    require_memory(len(variables[0]) + (highest + 1) ** len(variables), "the products of these polynomials")
    given = (
        [None] * len(variables)
        if coefs is None
        else [coefs]
        if len(variables) == 1
        else list(as_value(coefs))
    )
    columns, learnt = zip(
        *(_polynomials(each, highest, raw, own) for each, own in zip(variables, given, strict=True))
    )
    powers = [
        p[::-1] for p in itertools.product(range(highest + 1), repeat=len(variables)) if 0 < sum(p) <= highest
    ]
    data = functools.reduce(np.multiply, [own.take(k, axis=1) for own, k in zip(columns, zip(*powers))])
    result = Array(
        data,
        (as_value(x).r_names if raw and not is_matrix else None, [".".join(map(str, p)) for p in powers]),
    )
    if not simple:
        state = {} if raw else {"coefs": learnt[0] if len(learnt) == 1 else List(learnt)}
        degrees = Vector(np.array([sum(p) for p in powers], np.int32 if len(variables) == 1 else float))
        result.attributes.update(state | {"degree": degrees, "class": ("poly", "matrix")})
    return result


def _polynomials(x: Floats, degree: int, raw: bool, coefs: Any) -> tuple[Floats, List | None]:
    """The columns of degree 0 and up, and the constants of their recurrence."""
    if raw:
        return np.power.outer(x, np.arange(degree + 1.0)), None
    if coefs is not None:
        centres, norms = (numeric_vector(as_value(coefs)[name], name) for name in ("alpha", "norm2"))
        if len(centres) < degree or len(norms) < degree + 2:
            raise RError(f"'coefs' do not reach degree {degree}")
    elif not np.isfinite(x).all():
        raise RStops("missing or infinite values are not allowed in 'poly'")
    elif degree >= len(set(x[: 2 * degree].tolist())) and degree >= len(np.unique(x)):
        raise RStops("'degree' must be less than the number of unique points")
    else:
        with np.errstate(all="ignore"):
            centres, norms = bases.recurrence(x, degree)
        if not (np.isfinite(norms) & (norms > 0)).all():
            raise RError(f"the scale of 'x' is too extreme for polynomials of degree {degree}")
    learnt = List({"alpha": Vector(centres.copy()), "norm2": Vector(norms.copy())})
    return bases.orthogonal_polynomials(x, degree, centres, norms), learnt


def _knots(x: Floats, count: int | None, knots: Any, boundary: Any) -> tuple[Floats, Floats]:
    """The inner knots, by default at `count` quantiles, and the two outer ones."""
    known = x[~np.isnan(x)]
    if boundary is None and not len(known):
        raise RStops("'x' has no values to place the knots by")
    ends = (
        np.array([known.min(), known.max()])
        if boundary is None
        else np.sort(_numbers(boundary, "Boundary_knots"))
    )
    if len(ends) != 2 or not np.isfinite(ends).all() or ends[0] == ends[1]:
        raise RError("'Boundary_knots', by default the range of 'x', must be two different finite numbers")
    if knots is not None or count is None:
        inner = np.empty(0) if knots is None else _numbers(knots, "knots")
        if not ((inner >= ends[0]) & (inner <= ends[1])).all():
            raise RError("'knots' must lie between the boundary knots")
        return inner, ends
    if count < 0:
        warn("'df' was too small; the smallest possible is used")
    inside = known[(known >= ends[0]) & (known <= ends[1])]
    inner = quantiles(inside, np.linspace(0, 1, max(count, 0) + 2)[1:-1])
    if np.isnan(inner).any():
        raise RError("no value of 'x' lies between the boundary knots")
    if not set(inner.tolist()).isdisjoint(ends.tolist()):
        raise RError("some quantiles of 'x' fall on a boundary knot: lower 'df', or give 'knots'")
    return inner, ends


def _basis(
    kind: str, x: Any, data: Floats, degree: int, knots: tuple[Floats, Floats], intercept: bool
) -> Array:
    state = {"degree": Integer(degree), "knots": Vector(knots[0]), "Boundary.knots": Vector(knots[1])}
    attributes = state | {"intercept": intercept, "class": (kind, "basis", "matrix")}
    return Array(data, (as_atomic(x).r_names, numbered_labels(data.shape[1])), attributes=attributes)


@export(package="splines", rows=("x",))
def bs(
    x: Any,
    df: Any = None,
    knots: Any = None,
    degree: Any = 3,
    intercept: bool = False,
    Boundary_knots: Any = None,
) -> Array:
    """The B-spline basis of `df` columns, or with these inner `knots`."""
    values, power = _numbers(x), as_count(degree, "degree", 1, 100)
    count = None if df is None else as_count(df, "df", 0, 10_000) - power - intercept
    inner, ends = _knots(values, count, knots, Boundary_knots)
    if ((values < ends[0]) | (values > ends[1])).any():
        warn("some 'x' values beyond boundary knots may cause ill-conditioned bases")
    data = bases.b_splines(values, inner, ends, power)[:, not intercept :]
    return _basis("bs", x, data, power, (inner, ends), intercept)


@export(package="splines", rows=("x",))
def ns(
    x: Any, df: Any = None, knots: Any = None, intercept: bool = False, Boundary_knots: Any = None
) -> Array:
    """The basis of natural cubic splines, which are straight beyond the boundary knots."""
    values = _numbers(x)
    count = None if df is None else as_count(df, "df", 0, 10_000) - 1 - intercept
    inner, ends = _knots(values, count, knots, Boundary_knots)
    return _basis("ns", x, bases.natural_splines(values, inner, ends, intercept), 3, (inner, ends), intercept)


@method(predict, "poly")
def _predict_polynomials(object: Array, newdata: Any) -> Array:
    coefs = object.attributes.get("coefs")
    return poly(newdata, degree=max(object.attributes["degree"]), coefs=coefs, raw=coefs is None, simple=True)


@method(predict, "bs", "ns")
def _predict_splines(object: Array, newx: Any) -> Array:
    kind = object.r_class[0]
    state = {name.replace(".", "_"): object.attributes[name] for name in _SPLINE_STATE[kind]}
    return bs(newx, **state) if kind == "bs" else ns(newx, **state)
