"""R's operators, written on floats and arrays."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.port.loops.rules import elements, labels
from rlike.port.loops.terms import (
    DOUBLE,
    IN_VECTOR,
    INTEGER,
    IS_DOUBLE,
    LOGICAL,
    POSITION,
    WHOLE,
    Refused,
    Tag,
    Term,
    constant,
)
from rlike.port.loops.writer import Writer
from rlike.values.operators.elements import ARITHMETIC
from rlike.values.operators.matrix_product import SMALL, conforming, multiplied
from rlike.values.types.storage import LARGEST_INTEGER

_IN_PYTHON = {"%%": "%", "%/%": "//"}
_NO_POSITION = DOUBLE | IN_VECTOR


def binary(symbol: str, out: Writer, x: Term, y: Term) -> Term:
    if symbol == "%*%":
        return _product(out, x, y)
    return labels.of_operation(
        out, (_on_arrays if x.rank or y.rank else _on_numbers)(out, symbol, x, y), x, y
    )


def _on_numbers(out: Writer, symbol: str, x: Term, y: Term) -> Term:
    tag = (x.tag | y.tag) & _NO_POSITION
    if symbol in ("&", "|"):
        return Term(f"({out.truth(x)} {symbol} {out.truth(y)})", tag & IN_VECTOR, is_bool=True)
    if symbol not in ARITHMETIC:
        return Term(f"({out.known(x)} {symbol} {out.known(y)})", tag & IN_VECTOR, is_bool=True)
    if symbol == "^":
        return Term(_power(out, x, y), tag | DOUBLE, may_be_nan=x.may_be_nan or y.constant != 2)
    a, b = out.number(x), out.number(y)
    if symbol in _IN_PYTHON:
        a, b = out.known(x), out.known(y)
        out.require(f"0.0 < abs({b}) < inf")
        out.require(f"-inf < {a} < inf")
    tag |= DOUBLE if symbol == "/" else INTEGER
    if symbol in "+-" and y.constant is not None and y.tag.known in (INTEGER, WHOLE):
        tag |= x.tag & POSITION
    result = Term(f"({a} {_IN_PYTHON.get(symbol, symbol)} {b})", tag, may_be_nan=True)
    if not tag.known & IS_DOUBLE:
        result = out.held(result)
        out.require(f"{tag & IS_DOUBLE} or abs({result.code}) <= {LARGEST_INTEGER}")
    return result


def _power(out: Writer, x: Term, y: Term) -> str:
    if y.constant == 2:
        base = out.let(out.number(x))
        return f"({base} * {base})"
    # The compiler would turn a power with a constant into a root or the like, which rounds otherwise.
    a, b = (out.known(v) if v.constant is None else out.hidden(v.constant) for v in (x, y))
    for side in (a, b):
        out.require(f"-inf < {side} < inf")
    return out.let(f"{a} * {a} if {b} == 2.0 else {out.kernel(math.pow)}({a} + 0.0, {b})")


def negative(out: Writer, x: Term) -> Term:
    if x.constant:
        return constant(-x.constant, x.tag.known | INTEGER)
    if x.rank and not x.tag.known & INTEGER:
        raise Refused
    result = Term(f"(-{out.number(x)})", x.tag | INTEGER, x.rank, may_be_nan=x.may_be_nan, labels=x.labels)
    if x.is_positive:
        return result._replace(code=out.offer(result.code), negates=x.code)
    return elements.combined(out, result, "-{}", x)


def not_(out: Writer, x: Term) -> Term:
    if x.rank:
        return Term(f"({out.known(x)} == 0)", Tag(LOGICAL), x.rank, labels=x.labels)
    return Term(f"(not {out.truth(x)})", x.tag & IN_VECTOR, is_bool=True, labels=x.labels)


def _on_arrays(out: Writer, symbol: str, x: Term, y: Term) -> Term:
    """NumPy recycles one number as R does, and raises where R would recycle more."""
    rank = max(x.rank, y.rank)
    a, b = (_operand(out, v, symbol) for v in (x, y))
    if x.rank == y.rank > 1:
        a, b = out.let(a), out.let(b)
        out.require(f"{a}.shape == {b}.shape")
    elif rank > 1 and x.rank and y.rank:
        if x.rank + y.rank != 3:
            raise Refused
        out.require(f"len({a}) == len({b})")
        a, b = (code if v.rank == 2 else out.let(f"{code}[:, None]") for code, v in ((a, x), (b, y)))
    if symbol in ("&", "|"):
        a, b = (code if v.rank and not v.tag.known else f"({code} != 0)" for code, v in ((a, x), (b, y)))
        return Term(f"({a} {symbol} {b})", Tag(LOGICAL), rank)
    if symbol not in ARITHMETIC:
        return Term(f"({a} {symbol} {b})", Tag(LOGICAL), rank)
    if symbol not in "/^":
        out.require_bits(x.tag | y.tag, IS_DOUBLE)
    if symbol in "+-*/":
        result = Term(f"({a} {symbol} {b})", Tag(DOUBLE), rank)
        return elements.combined(out, result, f"{{}} {symbol} {{}}", x, y)
    if symbol == "^" and y.constant == 2:
        result = Term(f"{out.python(np.square)}({as_doubles(out, x)})", Tag(DOUBLE), rank)
        return elements.combined(out, result, "{0} * {0}", x)
    return Term(f"{out.python(_calculated)}({symbol!r}, {a}, {b})", Tag(DOUBLE), rank)


def _operand(out: Writer, x: Term, symbol: str) -> str:
    code = out.known(x) if symbol not in ARITHMETIC or (x.may_be_nan and not x.rank) else out.number(x)
    return code if x.rank else for_numpy(out, code)


def for_numpy(out: Writer, number: str) -> str:
    """NumPy starts sooner on an array than on a Python number, and filling one is quicker than making it.

    An array is filled again only when its number has changed, and then the old value has no more uses.
    """
    if number not in out.fillers:
        out.fillers[number] = _filler(np.empty(()))
    return out.offer(f"{out.python(out.fillers[number])}({number})")


def _filler(array: Any) -> Callable[[float], Any]:
    view = array.data

    def filled(number: float) -> Any:
        view[()] = number
        return array

    return filled


def as_doubles(out: Writer, x: Term) -> str:
    return out.let(f"{x.code}.astype(float)") if x.rank and not x.tag.known & IS_DOUBLE else out.number(x)


def _calculated(symbol: str, x: Any, y: Any) -> Any:
    a, b = np.array(x, float, copy=None, ndmin=1), np.array(y, float, copy=None, ndmin=1)
    return a * a if symbol == "^" and b.size == 1 and b.item() == 2 else ARITHMETIC[symbol](a, b)


def packed(out: Writer, x: Term) -> Term:
    """A row of a matrix is a view with gaps, on which BLAS would round otherwise."""
    return x._replace(code=out.let(f"{x.code}.ravel()")) if x.rank == 1 else x


def _product(out: Writer, x: Term, y: Term) -> Term:
    if not (0 < x.rank < 3 and 0 < y.rank < 3):
        raise Refused
    a, b = (as_doubles(out, packed(out, side)) for side in (x, y))
    if x.rank == 1:
        a = out.let(f"{out.python(conforming)}({a}, {b})[0]")
    if y.rank == 1:
        b = out.let(f"{b}[:, None] if len({b}) == {a}.shape[1] else {b}[None]")
    are_small = " and ".join(out.let(f"1 < {each}.size < {SMALL}") for each in (a, b))
    found = Term(f"{a}.dot({b}) if {are_small} else {out.python(multiplied)}({a}, {b})", Tag(DOUBLE), 2)
    names = [labels.of_axis(v, axis) if v.rank == 2 else labels.NONE for axis, v in enumerate((x, y))]
    return labels.on(found, *names)
