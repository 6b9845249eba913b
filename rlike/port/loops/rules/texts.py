"""Single strings, such as the states of a chain. They stay the library's values, and are read where used."""

from __future__ import annotations

from typing import Any

from rlike.port.loops import ordinary
from rlike.port.loops.ordinary import Operand
from rlike.port.loops.surroundings import Outside
from rlike.port.loops.terms import IN_VECTOR, INTEGER, Boxed, Refused, Tag, Term
from rlike.port.loops.writer import Writer
from rlike.values import Vector, as_value
from rlike.values.interop.items import lone_item
from rlike.values.types.vector import plain_vector


def may_be_text(out: Writer, x: Operand) -> bool:
    if isinstance(x, Outside):
        return isinstance(value := out.outside(x.path), str) or (type(value) is Vector and value.has_text)
    return isinstance(x, Boxed) and x.code != "None"


def one(out: Writer, x: Operand) -> str:
    """Code for a str, which raises unless the value is one bare string that is neither NA nor empty."""
    if isinstance(x, Boxed) and x.text:
        return out.python(x.text)
    ordinary.use_library(out)
    return out.let(f"{out.python(_one)}({ordinary.boxed(out, x)})")


def _one(x: Any) -> str:
    if type(text := lone_item(x)) is not str or not text:
        raise Refused
    return text


def compared(out: Writer, symbol: str, x: Operand, y: Operand) -> Term:
    return Term(f"({one(out, x)} {symbol} {one(out, y)})", Tag(IN_VECTOR), is_bool=True)


def population(out: Writer, x: Operand) -> tuple[str, Term]:
    """Code for the strings of a bare vector, and their number."""
    ordinary.use_library(out)
    strings = out.let(f"{out.python(_strings)}({ordinary.boxed(out, x)})")
    return strings, Term(out.let(f"len({strings}) + 0.0"), Tag(INTEGER))


def _strings(x: Any) -> Any:
    if (
        type(x := as_value(x)) is not Vector
        or not x.has_text
        or x.r_names is not None
        or x.attributes
        or x._origin
    ):
        raise Refused
    return x._data


def chosen(out: Writer, strings: str, position: Term) -> Boxed:
    return Boxed(out.let(f"{out.python(_at)}({strings}, trunc({position.code}))"))


def _at(strings: Any, position: int) -> Vector:
    return plain_vector(strings[position - 1 : position].copy())
