"""Rules for the functions that build and rearrange vectors, and for linear algebra."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from rlike.numeric.linalg import lapack
from rlike.numeric.vectors import summation
from rlike.port.loops.rules import labels, operators, subscripts
from rlike.port.loops.rules.elements import as_tuple, short_length, with_elements
from rlike.port.loops.rules.library import LONGEST, Rules, count, flag, whole
from rlike.port.loops.rules.operators import as_doubles
from rlike.port.loops.terms import (
    DOUBLE,
    IN_VECTOR,
    INTEGER,
    IS_DOUBLE,
    LOGICAL,
    MOST_ELEMENTS,
    POSITION,
    Refused,
    Tag,
    Term,
)
from rlike.port.loops.writer import Writer

RULES = Rules()
# The library is the quicker in a longer table.
_MOST_SEARCHED = 100
_DTYPES = {LOGICAL: "bool", INTEGER: "int", DOUBLE: "float"}


def array_tag(out: Writer, tag: Tag, is_position: bool = False) -> int:
    """An array's tag must be known beforehand. What only the run will tell is taken to be a double."""
    found = DOUBLE if (tag & IS_DOUBLE).unknown or tag.known & IS_DOUBLE else tag.known & INTEGER
    out.require_bits(tag, IS_DOUBLE, are_set=found == DOUBLE)
    return found | POSITION * is_position


def new_array(out: Writer, items: str, tag: int) -> Term:
    dtype = f", {_DTYPES[tag & DOUBLE]}" * (not tag & IS_DOUBLE)
    return Term(f"{out.python(np.array)}({items}{dtype})", Tag(tag), 1)


def _vector(x: Term, is_double: bool = False) -> Term:
    if x.rank != 1 or (is_double and not x.tag.known & IS_DOUBLE):
        raise Refused
    return x


def _bare(x: Term) -> Term:
    if _vector(x).labels:
        raise Refused
    return x


@RULES.add("c")
def _combine(out: Writer, /, *unnamed: Term, **named: Term) -> Term:
    parts = (*unnamed, *named.values())
    if not parts or not named.keys().isdisjoint(("recursive", "use_names", "*")):
        raise Refused
    is_position = all(x.tag.known & POSITION for x in parts)
    if not is_position:
        out.require_bits(min(x.tag & POSITION for x in parts), POSITION, are_set=False)
    tag = array_tag(out, functools.reduce(Tag.__or__, (x.tag for x in parts)), is_position)
    if all(x.elements or not x.rank for x in parts):
        numbers = [each for x in parts for each in x.elements or [out.let(out.number(x))]]
        joined = new_array(out, f"({', '.join(numbers)},)", tag)
        if tag == DOUBLE and len(numbers) <= MOST_ELEMENTS:
            joined = with_elements(out, joined, numbers)
    else:
        flat = [
            x.code + ".ravel(order='F')" * (x.rank > 1) if x.rank else f"[{out.number(x)}]" for x in parts
        ]
        options = f"dtype={_DTYPES[tag & DOUBLE]}, casting='unsafe'"
        joined = Term(f"{out.python(np.concatenate)}([{', '.join(flat)}], {options})", Tag(tag), 1)
    if named:
        return labels.on(joined, labels.of_tagged(out, parts, [""] * len(unnamed) + list(named)))
    return labels.on(joined, labels.of_joined(out, parts))


@RULES.add("numeric", "integer", "logical", named=True)
def _zeros(name: str, out: Writer, length: Term) -> Term:
    tag = {"numeric": DOUBLE, "integer": INTEGER, "logical": LOGICAL}[name]
    zeros = Term(f"{out.python(np.zeros)}({count(out, length)}, {_DTYPES[tag]})", Tag(tag), 1)
    return _repeated(out, zeros, "0.0", length)


@RULES.add("rep")
def _rep(out: Writer, x: Term, times: Term) -> Term:
    if x.rank or x.labels or times.rank:
        raise Refused
    out.require_bits(x.tag, POSITION, are_set=False)
    once = new_array(out, f"[{(number := out.let(out.number(x)))}]", array_tag(out, x.tag))
    return _repeated(
        out, once._replace(code=f"{out.offer(once.code)}.repeat({count(out, times)})"), number, times
    )


def _repeated(out: Writer, x: Term, number: str, times: Term) -> Term:
    length = short_length(times)
    return with_elements(out, x, [number] * length) if length and x.tag.known == DOUBLE else x


@RULES.add("seq")
def _seq(out: Writer, from_: Term, to: Term) -> Term:
    first, last = whole(out, from_), whole(out, to)
    out.require(f"0.0 <= {last} - {first} < {LONGEST}")
    code = f"{out.python(np.arange)}(trunc({first}), trunc({last}) + 1)"
    return Term(code, Tag(INTEGER), 1, is_positive=(from_.constant or 0) >= 1)


@RULES.add("as_numeric", "as_double")
def _as_numeric(out: Writer, x: Term) -> Term:
    if not x.rank:
        return Term(out.number(x), x.tag & IN_VECTOR | DOUBLE, may_be_nan=x.may_be_nan)
    return Term(f"{as_doubles(out, x)}.ravel(order='F')", Tag(DOUBLE), 1, may_change=x.may_change)


@RULES.add("as_vector")
def _as_vector(out: Writer, x: Term) -> Term:
    if not x.tag.known & IS_DOUBLE:
        raise Refused
    return RULES["as_numeric"](out, x)


@RULES.add("drop")
def _drop(out: Writer, x: Term) -> Term:
    """Of one column, as a product gives."""
    if x.rank != 2 or labels.of_axis(x, 1) != labels.NONE:
        raise Refused
    out.require(f"{x.code}.shape[1] == 1 < len({x.code})")
    return labels.on(Term(f"{x.code}[:, 0]", x.tag, 1, may_change=x.may_change), labels.of_axis(x, 0))


@RULES.add("rev")
def _rev(out: Writer, x: Term) -> Term:
    return _bare(x)._replace(code=f"{x.code}[::-1].copy()", may_change=False, elements=())


@RULES.add("sort")
def _sort(out: Writer, x: Term, decreasing: Term | None = None) -> Term:
    code = f"{out.python(_sorted)}({out.known(_bare(x))})" + "[::-1]" * flag(decreasing)
    return x._replace(code=code, may_change=False, elements=())


def _sorted(x: Any) -> Any:
    x = x.copy()
    x.sort()
    return x


@RULES.add("order")
def _order(out: Writer, x: Term, /) -> Term:
    return Term(
        f"{out.known(_vector(x))}.argsort(kind='stable') + 1", Tag(INTEGER | POSITION), 1, is_positive=True
    )


@RULES.add("diff")
def _diff(out: Writer, x: Term) -> Term:
    _vector(_bare(x), is_double=True)
    return Term(f"{x.code}[1:] - {x.code}[:-1]", Tag(DOUBLE), 1)


@RULES.add("cumsum", "cumprod", named=True)
def _running(name: str, out: Writer, x: Term) -> Term:
    function = summation.running_sums if name == "cumsum" else summation.running_products
    found = Term(f"{out.python(function)}({out.known(_vector(x, is_double=True))})", Tag(DOUBLE), 1)
    return labels.on(found, *x.labels)


@RULES.add("is_element")
def _is_element(out: Writer, el: Term, set: Term) -> Term:
    if el.rank or set.rank != 1:
        raise Refused
    numbers = as_tuple(out, set) if set.elements else out.let(f"{set.code}.tolist()")
    out.require(f"len({numbers}) <= {_MOST_SEARCHED}")
    return Term(f"({out.known(el)} in {numbers})", Tag(IN_VECTOR), is_bool=True)


@RULES.add("which")
def _which(out: Writer, x: Term) -> Term:
    if _bare(x).tag.known & INTEGER:
        raise Refused
    return Term(f"{x.code}.nonzero()[0] + 1", Tag(INTEGER | POSITION), 1, is_positive=True)


@RULES.add("which_min", "which_max", named=True)
def _which_extreme(name: str, out: Writer, x: Term) -> Term:
    # NumPy finds a NaN if there is one.
    index = out.let(f"int({_vector(x).code}.arg{name[-3:]}())")
    out.known(Term(f"{x.code}.item({index})", x.tag, may_be_nan=True))
    found = Term(f"({index} + 1.0)", Tag(INTEGER | IN_VECTOR | POSITION))
    return labels.on(found, labels.of_element(out, x, [index]))


@RULES.add("pmin", "pmax", named=True)
def _parallel(name: str, out: Writer, x: Term, y: Term, /) -> Term:
    out.require_bits(x.tag | y.tag, IS_DOUBLE)
    a, b = out.known(x), out.known(y)
    if x.labels or (y.rank and not x.rank == y.rank == 1 and (x.rank or y.rank > 1)):
        raise Refused
    if not (x.rank or y.rank):
        return Term(f"{name[1:]}({a}, {b})", (x.tag | y.tag) & IN_VECTOR | DOUBLE)
    function = np.minimum if name == "pmin" else np.maximum
    return Term(f"{out.python(function)}({b}, {a})", Tag(DOUBLE), max(x.rank, y.rank))


@RULES.add("t")
def _transpose(out: Writer, x: Term) -> Term:
    if x.rank not in (1, 2):
        raise Refused
    x = operators.packed(out, x)
    found = Term(
        f"{x.code}[None]" if x.rank == 1 else f"{x.code}.T", x.tag & DOUBLE, 2, may_change=x.may_change
    )
    return labels.on(found, labels.NONE if x.rank == 1 else labels.of_axis(x, 1), labels.of_axis(x, 0))


def _matrix(x: Term) -> Term:
    if x.rank != 2 or not x.tag.known & IS_DOUBLE:
        raise Refused
    return x


@RULES.add("crossprod")
def _crossprod(out: Writer, x: Term, y: Term | None = None) -> Term:
    return operators.binary("%*%", out, out.held(_transpose(out, _matrix(x))), y or x)


@RULES.add("colSums", "colMeans", "rowSums", "rowMeans", named=True)
def _margin(name: str, out: Writer, x: Term) -> Term:
    data = out.let(_matrix(x).code + ".T" * (name[0] == "r"))
    counts = f"len({data})" if name.endswith("Means") else None
    found = Term(f"{out.python(summation.column_quotients)}({data}, {counts})", Tag(DOUBLE), 1)
    return labels.on(found._replace(code=out.known(found)), labels.of_axis(x, name[0] == "c"))


def _square(out: Writer, x: Term) -> str:
    out.require(f"0 < len({_matrix(x).code}) == {subscripts.extent_of(x, 1)}")
    return x.code


@RULES.add("solve")
def _solve(out: Writer, a: Term, b: Term | None = None) -> Term:
    if b is None:
        found = Term(f"{out.python(lapack.inverse)}({_square(out, a)})", Tag(DOUBLE), 2)
        return labels.on(found, *a.labels[::-1])
    if b.rank not in (1, 2):
        raise Refused
    out.require(f"len({b.code}) == len({_square(out, a)}) <= {b.code}.size")
    right = as_doubles(out, b) + "[:, None]" * (b.rank == 1)
    found = Term(
        f"{out.python(lapack.solve)}({a.code}, {right})" + "[:, 0]" * (b.rank == 1), Tag(DOUBLE), b.rank
    )
    return labels.on(found, *(labels.of_axis(x, 1) for x in (a, b)[: b.rank]))


@RULES.add("chol")
def _chol(out: Writer, x: Term) -> Term:
    out.require(f"{out.python(np.isfinite)}({_square(out, x)}).all()")
    return labels.on(Term(f"{out.python(lapack.cholesky)}({x.code})", Tag(DOUBLE), 2), *x.labels)
