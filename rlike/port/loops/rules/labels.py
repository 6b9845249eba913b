"""Names and dimnames in a kernel.

A term has code for the labels of each axis, which gives an array of strings or None. It runs only if the
labels are kept, so `sum((X[i, ] - m)^2)` pays nothing for them. A term that cannot have any has no such code.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlike.port.loops.terms import IN_VECTOR, Refused, Tag, Term
from rlike.port.loops.writer import Writer
from rlike.values.spelling import without_keyword_escape

NONE = "None"


def of_axis(x: Any, axis: int) -> str:
    return str(x.labels[axis]) if x.labels else NONE


def on(x: Term, *labels: str) -> Term:
    """The term with these labels. A number that has a name is a vector."""
    if set(labels) <= {NONE}:
        return x._replace(labels=())
    in_vector = Tag(0, f"{IN_VECTOR} * ({labels[0]} is not None)" * (not x.rank))
    return x._replace(labels=labels, tag=x.tag | in_vector, constant=None)


def chosen(labels: str, index: str) -> str:
    return NONE if labels == NONE else f"(None if {labels} is None else {labels}[{index}])"


def of_element(out: Writer, x: Any, indices: list[str]) -> str:
    """An element keeps a name if just one dimension offers one."""
    names = [chosen(labels, f"{at} : {at} + 1") for labels, at in zip(x.labels, indices) if labels != NONE]
    return f"{out.python(_only)}({', '.join(names)})" if len(names) > 1 else [*names, NONE][0]


def _only(*names: Any) -> Any:
    found = [each for each in names if each is not None]
    return found[0] if len(found) == 1 else None


def require_several(out: Writer, x: Term) -> None:
    """R has other rules for the labels of one element, or of none."""
    if x.rank and len(x.elements) < 2:
        out.require(f"{x.code}.size > 1")


def of_operation(out: Writer, result: Term, x: Term, y: Term) -> Term:
    """Arithmetic keeps the labels of the first operand that has some, among those shaped as the result."""
    if not (x.labels or y.labels):
        return result
    result = out.held(result) if result.rank else result
    if x.rank == y.rank == 1:
        sizes = [len(side.elements) or f"len({side.code})" for side in (x, y)]
        out.require(f"{sizes[0]} == {sizes[1]} > 0")
    elif any(side.labels and side.rank < result.rank for side in (x, y)):
        require_several(out, result)
    first, *other = [side.labels for side in (x, y) if side.rank == result.rank and side.labels] or [()]
    if other and other[0] != first:
        has_none = " and ".join(f"{labels} is None" for labels in first if labels != NONE)
        first = tuple(f"({b} if {has_none} else {a})" for a, b in zip(first, other[0]))
    # Each operation would double the code.
    return on(result, *(out.let(each) if len(each) > 200 else each for each in first))


def of_joined(out: Writer, parts: Sequence[Term]) -> str:
    """`c` names what has no name "", if anything has one."""
    if not any(x.labels and x.rank < 2 for x in parts):
        return NONE
    pairs = [f"({of_axis(x, 0) if x.rank < 2 else NONE}, {f'{x.code}.size' if x.rank else 1})" for x in parts]
    return f"{out.python(_joined)}({', '.join(pairs)})"


def of_tagged(out: Writer, parts: Sequence[Term], keywords: list[str]) -> str:
    """`c` of single numbers, which must have no names of their own."""
    for x in parts:
        if x.rank:
            raise Refused
        if x.labels:
            out.require(f"{x.labels[0]} is None")
    return out.python(np.array([without_keyword_escape(each) for each in keywords], object))


def _joined(*pairs: tuple[Any, int]) -> Any:
    if all(names is None or not size for names, size in pairs):
        return None
    return np.array([x for names, size in pairs for x in ([""] * size if names is None else names)], object)


def position(out: Writer, labels: str, name: str) -> str:
    """Code for the index of a name, which raises if there is none."""
    if labels == NONE:
        raise Refused
    return out.let(f"{out.let(f'{labels}.tolist()')}.index({name})")
