"""The library's functions that a kernel can call, each written in terms of its own algorithm."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.vectors.sums import whole_sum
from rlike.numeric.statistics.exact_covariance import of_prepared, prepared, suit_as_pair, variance_about
from rlike.numeric.vectors import summation
from rlike.numeric.vectors.rounding import round_number
from rlike.port.loops.rules import elements, operators
from rlike.port.loops.rules.operators import as_doubles
from rlike.port.loops.terms import (
    DOUBLE,
    IN_VECTOR,
    INTEGER,
    IS_DOUBLE,
    LOGICAL,
    POSITION,
    Refused,
    Tag,
    Term,
    constant,
)
from rlike.port.loops.writer import Writer
from rlike.stats.quantile import middle_value
from rlike.values.types.storage import LARGEST_INTEGER


class Rules(dict[str, Callable[..., Term]]):
    """A rule takes the writer and the function's arguments, under their Python names, and refuses any other.

    It gives the result whatever labels R would.
    """

    def add(self, *names: str, named: bool = False) -> Callable[[Any], Any]:
        """File a rule for some functions. If `named`, it is first told which."""

        def add(write: Any) -> Any:
            self.update({name: functools.partial(write, name) if named else write for name in names})
            return write

        return add


RULES = Rules({symbol: functools.partial(operators.binary, symbol) for symbol in "^/"})
RULES.update(negative=operators.negative, not_=operators.not_)
# Longer vectors go the ordinary way, which checks that they fit in memory.
LONGEST = 1_000_000

_MATHS = {
    "sqrt": np.sqrt, "exp": np.exp, "expm1": np.expm1, "log": np.log, "log1p": np.log1p, "log10": np.log10,
    "log2": np.log2, "sin": np.sin, "cos": np.cos, "tan": np.tan, "asin": np.arcsin, "acos": np.arccos,
    "atan": np.arctan, "sinh": np.sinh, "cosh": np.cosh, "tanh": np.tanh, "floor": np.floor,
    "ceiling": np.ceil,
}  # fmt: skip
_ON_FLOATS = {"floor": "{x} // 1.0", "ceiling": "-(-{x} // 1.0)", "log": "{f}({x}) if {x} else -inf"}


def count(out: Writer, x: Term) -> str:
    """Code for an int that is a vector's length."""
    number = out.one(x)
    out.require_bits(x.tag, INTEGER)
    out.require(f"0.0 <= {number} <= {float(LONGEST)} and {number} % 1.0 == 0.0")
    return out.let(f"trunc({number})")


def whole(out: Writer, x: Term) -> str:
    """A float that can be an end of `from:to`."""
    number = out.one(x)
    out.require(f"abs({number}) < {LARGEST_INTEGER} and {number} % 1.0 == 0.0")
    return number


def flag(x: Term | None, default: bool = False) -> bool:
    if x is not None and (x.constant is None or x.tag.known != LOGICAL):
        raise Refused
    return default if x is None else bool(x.constant)


def _summary(out: Writer, code: str, tag: int) -> Term:
    return Term(out.known(Term(code, Tag(tag), may_be_nan=True)), Tag(tag))


def _flat(x: Term) -> str:
    if not x.rank:
        raise Refused
    return x.code if x.rank == 1 else f"{x.code}.ravel(order='K')"


@RULES.add(*_MATHS, named=True)
def _maths(name: str, out: Writer, x: Term) -> Term:
    """What R would warn of raises an error, or in a compiled kernel gives NaN, which is never let pass."""
    if x.rank:
        found = Term(
            f"{out.python(_MATHS[name])}({as_doubles(out, x)})", Tag(DOUBLE), x.rank, labels=x.labels
        )
        # Of any other function, NumPy's last bit may not be Python's.
        if name == "sqrt" and x.elements:
            roots = [out.let(f"{out.python(math.sqrt)}({each})") for each in x.elements]
            return elements.with_elements(out, found, roots)
        return out.held(found)
    function = out.kernel(getattr(math, name, None))
    code = _ON_FLOATS.get(name, "{f}({x})").format(f=function, x=out.let(out.number(x)))
    return Term(out.let(code), x.tag & IN_VECTOR | DOUBLE, may_be_nan=True, labels=x.labels)


def of_number(out: Writer, function: Callable[[float], float], x: Term) -> Term:
    """Any other function that declares what it does `on_number`."""
    if x.rank or x.labels:
        raise Refused
    out.require_bits(x.tag, INTEGER)
    out.require(f"-inf < {(number := out.known(x))} < inf")
    code = out.let(f"{out.python(function)}({number}) * 1.0")
    return Term(code, x.tag & IN_VECTOR | DOUBLE, may_be_nan=True)


@RULES.add("abs")
def _abs(out: Writer, x: Term) -> Term:
    if x.rank and not x.tag.known & INTEGER:
        raise Refused
    tag = x.tag & ~POSITION | INTEGER
    result = Term(f"abs({out.number(x)})", tag, x.rank, may_be_nan=x.may_be_nan, labels=x.labels)
    return elements.combined(out, result, "abs({})", x)


@RULES.add("sign")
def _sign(out: Writer, x: Term) -> Term:
    if x.rank:
        return Term(f"{out.python(np.sign)}({as_doubles(out, x)})", Tag(DOUBLE), x.rank, labels=x.labels)
    number = out.known(x)
    code = f"(1.0 if {number} > 0.0 else -1.0 if {number} < 0.0 else 0.0)"
    return Term(code, x.tag & IN_VECTOR | DOUBLE, labels=x.labels)


@RULES.add("round")
def _round(out: Writer, x: Term, digits: Term = constant(0, DOUBLE)) -> Term:  # noqa: B008
    if x.rank or digits.constant is None:
        raise Refused
    out.require_bits(x.tag, IS_DOUBLE)
    code = f"float({out.python(round_number)}({out.known(x)}, {digits.code}))"
    return Term(out.let(code), x.tag & IN_VECTOR | DOUBLE, labels=x.labels)


@RULES.add("is_na", "is_nan", "is_finite", named=True)
def _is_na(name: str, out: Writer, x: Term) -> Term:
    """Of a number that is not NA. If that keeps failing, the library takes over."""
    if x.rank:
        raise Refused
    test = f"abs({out.known(x)}) < {'inf' if name == 'is_finite' else 0.0}"
    return Term(f"({test})", x.tag & IN_VECTOR, is_bool=True, labels=x.labels)


@RULES.add("Integer")
def _integer(out: Writer, x: Term) -> Term:
    if x.constant is None or abs(x.constant) > LARGEST_INTEGER:
        raise Refused
    return constant(x.constant, INTEGER)


@RULES.add("min", "max", named=True)
def _extreme(name: str, out: Writer, first: Term, /, *others: Term) -> Term:
    tag = Tag(INTEGER)
    numbers: list[str] = []
    for x in (first, *others):
        tag |= _widened(x.tag)
        if x.rank and not x.elements:
            data = out.let(x.code)
            x = Term(f"float({data}.item({data}.arg{name}()))", x.tag, may_be_nan=True)
        numbers += map(out.known, [Term(each, x.tag, may_be_nan=True) for each in x.elements] or [x])
    if len(numbers) == 2:
        a, b = numbers
        return Term(f"({b} if {b} {'<' if name == 'min' else '>'} {a} else {a})", tag)
    return Term(f"{name}({', '.join(numbers)})" if len(numbers) > 1 else numbers[0], tag)


def _widened(tag: Tag) -> Tag:
    """The tag of a scalar of the same R type that Python does not take for an int."""
    is_double = tag & IS_DOUBLE
    return tag & INTEGER | is_double | Tag(2 * is_double.known, is_double.unknown and f"2 * {is_double}")


@RULES.add("ifelse")
def _ifelse(out: Writer, test: Term, yes: Term, no: Term) -> Term:
    if test.rank > 1 or max(yes.rank, no.rank) > test.rank:
        raise Refused
    a, b = out.known(yes), out.known(no)
    if test.rank:
        for side in (yes, no):
            out.require_bits(side.tag, IS_DOUBLE)
        tests = out.known(test)
        chosen = out.let(f"{out.python(np.where)}({tests}, {a}, {b})")
        out.require(f"0 < len({chosen}) == len({tests})")
        return Term(chosen, Tag(DOUBLE), 1, labels=test.labels)
    truth = out.let(out.truth(test))
    tag, other = _widened(yes.tag), _widened(no.tag)
    tag = tag if tag == other else Tag(0, out.let(f"{tag} if {truth} else {other}"))
    return Term(f"({a} if {truth} else {b})", tag | test.tag & IN_VECTOR, labels=test.labels)


@RULES.add("sum")
def _sum(out: Writer, x: Term, /) -> Term:
    if x.elements:
        return _summary(out, f"{out.python(math.fsum)}(({', '.join(x.elements)},))", DOUBLE)
    if x.tag.known & IS_DOUBLE:
        return _summary(out, f"{out.python(summation.total)}({_flat(x)})", DOUBLE)
    total = out.let(f"float({out.python(whole_sum)}({_flat(x)}))")
    out.require(f"abs({total}) <= {LARGEST_INTEGER}")
    return Term(total, Tag(INTEGER))


@RULES.add("mean")
def _mean(out: Writer, x: Term) -> Term:
    x = out.held(x)
    if x.tag.known & IS_DOUBLE:
        return _summary(out, f"{out.python(summation.average)}({_flat(x)})", DOUBLE)
    return Term(f"({_sum(out, x).code} / {x.code}.size)", Tag(DOUBLE))


@RULES.add("prod")
def _prod(out: Writer, x: Term, /) -> Term:
    return _summary(out, f"{out.python(summation.product)}({_flat(x)}.astype(float))", DOUBLE)


@RULES.add("var", "sd", named=True)
def _spread(name: str, out: Writer, x: Term) -> Term:
    if x.rank != 1:
        raise Refused
    data = as_doubles(out, x)
    mean = out.let(f"{out.python(summation.average)}({data})")
    found = out.let(f"{out.python(variance_about)}({data}, {mean})")
    out.require(found)
    return _summary(out, f"{out.python(math.sqrt if name == 'sd' else float)}({found})", DOUBLE)


@RULES.add("any", "all", named=True)
def _any_or_all(name: str, out: Writer, x: Term, /) -> Term:
    if x.tag.known & INTEGER:
        raise Refused
    out.is_compilable = False
    return Term(f"({'1' if name == 'any' else '0 not'} in {_flat(x)}.tobytes())", Tag(LOGICAL), is_bool=True)


@RULES.add("median")
def _median(out: Writer, x: Term) -> Term:
    if x.rank != 1 or not x.tag.known & IS_DOUBLE:
        raise Refused
    return _summary(out, f"float({out.python(middle_value)}({out.known(x)}))", DOUBLE)


@RULES.add("cor", "cov", named=True)
def _of_two(name: str, out: Writer, x: Term, y: Term) -> Term:
    if x.rank != 1 or y.rank != 1:
        raise Refused
    out.require(f"{out.python(suit_as_pair)}({x.code}, {y.code})")
    a, b = (out.let(f"{out.python(prepared)}({as_doubles(out, side)})") for side in (x, y))
    found = f"{out.python(of_prepared)}({a}, {b}, {name == 'cor'})"
    return _summary(out, f"float({found})", DOUBLE)
