"""Short vectors of doubles, element by element.

NumPy takes as long to start as Python takes for ten operations. So a short row, a `c` of numbers or a few
draws also have code for each element, which arithmetic passes on, a variable keeps as a tuple, and summaries
and subscripts use. Both ways are written, and whichever nothing needs is dropped.
"""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from rlike.port.loops.terms import IS_DOUBLE, MOST_ELEMENTS, Term
from rlike.port.loops.writer import Writer


def with_elements(out: Writer, x: Term, codes: Iterable[str]) -> Term:
    return x._replace(code=out.offer(x.code), elements=tuple(map(out.offer, codes)))


def short_length(length: Term) -> int:
    """A length that is written as a small number, and otherwise 0."""
    return int(length.constant) if length.constant in range(2, MOST_ELEMENTS + 1) else 0  # type: ignore[arg-type]


def as_tuple(out: Writer, x: Term) -> str:
    return out.offer(f"({', '.join(x.elements)},)")


def array_of(out: Writer, numbers: str) -> str:
    return out.offer(f"{out.python(np.array)}({numbers})")


def of_tuple(out: Writer, x: Term, length: int) -> Term:
    """The vector whose numbers are the tuple that x has for its code."""
    whole = x._replace(code=array_of(out, x.code))
    return with_elements(out, whole, (f"{x.code}[{at}]" for at in range(length)))


def combined(out: Writer, result: Term, form: str, *operands: Term) -> Term:
    """The result of an operation, with `form` for each element if some operand has its own."""
    length = max(len(x.elements) for x in operands)
    if not length or any(x.rank > 1 or (x.rank and not x.tag.known & IS_DOUBLE) for x in operands):
        return result
    return with_elements(out, result, map(form.format, *(of_length(out, x, length) for x in operands)))


def of_length(out: Writer, x: Term, length: int) -> Iterable[str]:
    if not x.rank or len(x.elements) == length:
        return x.elements or [out.let(out.number(x))] * length
    out.require(f"len({x.code}) == {length}")
    numbers = out.offer(f"{x.code}.tolist()")
    return [out.offer(f"{numbers}[{at}]") for at in range(length)]
