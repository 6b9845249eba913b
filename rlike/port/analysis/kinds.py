"""What an expression may evaluate to.

Python's operators and subscripts have R's meaning on R values but not on its own numbers, strings and
None. Knowing which an operand may be lets the port write `a / b` wherever that is exact.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import reduce
from operator import or_
from typing import ClassVar, NamedTuple


class Fields(NamedTuple):
    """Every field that a list or frame may have, and the names of those that it is sure to have."""

    kinds: Mapping[str, Kind]
    certain: frozenset[str]

    def joined(self, other: Fields) -> Fields:
        merged = {name: kind | other.kinds.get(name, Kind.NOTHING) for name, kind in self.kinds.items()}
        return Fields({**other.kinds, **merged}, self.certain & other.certain)


def fields_of(kinds: Mapping[str, Kind]) -> Fields:
    # Fields are followed one level down, so that a list which holds itself has a finite description.
    return Fields({name: kind.flags_only() for name, kind in kinds.items()}, frozenset(kinds))


class Kind:
    """A set of possibilities. Joining two branches is `|`, and `&` picks out flags.

    Where they are known, it also has the `constant` that a scalar must be, and a list's `fields`.
    """

    __slots__ = ("constant", "fields", "flags")

    NOTHING: ClassVar[Kind]
    # What holds the value
    PYTHON_INT: ClassVar[Kind]
    PYTHON_FLOAT: ClassVar[Kind]
    SCALAR: ClassVar[Kind]  # One of rlike's numbers, a bool, a str or an NA.
    NULL: ClassVar[Kind]
    ATOMIC: ClassVar[Kind]
    FRAME: ClassVar[Kind]
    MODEL: ClassVar[Kind]  # A list that the library made, or code, or an environment.
    LIST: ClassVar[Kind]
    FUNCTION: ClassVar[Kind]
    FORMULA: ClassVar[Kind]
    # What its elements are
    NUMBER: ClassVar[Kind]
    LOGICAL: ClassVar[Kind]
    TEXT: ClassVar[Kind]
    FUNCTIONS: ClassVar[Kind]
    NULLS: ClassVar[Kind]
    UNTOLD: ClassVar[Kind]  # The script does not show.
    NA: ClassVar[Kind]
    NOT_POSITIVE: ClassVar[Kind]
    # Nothing rules out NULL. Python fails loudly on None, except in `==`, `!=` and a test.
    ABSENT: ClassVar[Kind]
    # The state of a variable
    UNSET: ClassVar[Kind]
    SKIPPED: ClassVar[Kind]  # It counts a loop that may not have run, which R marks with NULL.
    STAND_IN: ClassVar[Kind]  # It is NULL in R, and here the empty value that it is about to grow from.
    PROMISE: ClassVar[Kind]  # A parameter that may not have been evaluated yet.
    # How a function returns
    SHOWN: ClassVar[Kind]
    HIDDEN: ClassVar[Kind]

    def __init__(self, flags: int, constant: float | str | None = None, fields: Fields | None = None) -> None:
        self.flags, self.constant, self.fields = flags, constant, fields

    def __or__(self, other: Kind) -> Kind:
        constant, fields = self.constant, self.fields
        if other.flags & SCALARS.flags and constant != other.constant:
            constant = None if self.flags & SCALARS.flags else other.constant
        if other.flags & LISTS.flags and fields is not other.fields:
            both = fields and other.fields and fields.joined(other.fields)
            fields = both if self.flags & LISTS.flags else other.fields
        return Kind(self.flags | other.flags, constant, fields)

    def __and__(self, other: Kind) -> Kind:
        return Kind(self.flags & other.flags)

    def __invert__(self) -> Kind:
        return Kind(~self.flags)

    def __bool__(self) -> bool:
        return self.flags != 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Kind) or self.flags != other.flags:
            return False
        return self.constant == other.constant and self.fields == other.fields

    def __hash__(self) -> int:
        return self.flags

    def without(self, other: Kind) -> Kind:
        """The same value, now known not to be `other`."""
        flags = self.flags & ~other.flags
        constant = self.constant if flags & SCALARS.flags else None
        return Kind(flags, constant, self.fields if flags & LISTS.flags else None)

    def flags_only(self) -> Kind:
        return Kind(self.flags)

    def being(self, constant: float | str) -> Kind:
        return Kind(self.flags, constant)

    def having(self, fields: Fields | None) -> Kind:
        return Kind(self.flags, self.constant, fields)


for _place, _name in enumerate(Kind.__annotations__):
    setattr(Kind, _name, Kind(1 << _place >> 1))

SCALARS = Kind(Kind.PYTHON_INT.flags | Kind.PYTHON_FLOAT.flags | Kind.SCALAR.flags)
LISTS = Kind(Kind.FRAME.flags | Kind.MODEL.flags | Kind.LIST.flags)
PLAIN = Kind.PYTHON_INT | Kind.PYTHON_FLOAT
VALUES = Kind.ATOMIC | LISTS
HOLDERS = SCALARS | VALUES | Kind.NULL | Kind.FUNCTION
TYPES = Kind.NUMBER | Kind.LOGICAL | Kind.TEXT | Kind.UNTOLD
CONTENT = TYPES | Kind.NA | Kind.NOT_POSITIVE | Kind.FUNCTIONS | Kind.NULLS

NUMBERS = Kind.NUMBER | Kind.NA | Kind.NOT_POSITIVE
TRUTHS = Kind.LOGICAL | Kind.NOT_POSITIVE
ANY_CONTENT = Kind.UNTOLD | NUMBERS
STRING = Kind.SCALAR | Kind.TEXT
# NULL and functions count as possible only where the script shows them.
FROM_LIBRARY = Kind.SCALAR | Kind.ATOMIC | Kind.FRAME | Kind.MODEL | ANY_CONTENT
ARGUMENT = FROM_LIBRARY | Kind.LIST
UNKNOWN = ARGUMENT | PLAIN
STATES = Kind.UNSET | Kind.SKIPPED | Kind.STAND_IN | Kind.PROMISE
TRUTH = Kind.SCALAR | TRUTHS
EITHER = Kind.SHOWN | Kind.HIDDEN


def join(kinds: Iterable[Kind]) -> Kind:
    return reduce(or_, kinds, Kind.NOTHING)


def held_only_in(kind: Kind, holders: Kind) -> bool:
    return not kind & HOLDERS & ~holders


def is_value(kind: Kind) -> bool:
    """Whether it is certainly a vector, list or the like, whose operators and subscripts are R's."""
    return held_only_in(kind, VALUES)


def has_only(kind: Kind, types: Kind) -> bool:
    return not kind & (TYPES | Kind.NULL) & ~types


def may_be_scalar(kind: Kind, types: Kind) -> bool:
    return bool(kind & Kind.SCALAR and kind & types)


def without_plain(kind: Kind) -> Kind:
    """The kind once Python's own numbers have been made R's."""
    return (kind | Kind.SCALAR).without(PLAIN) if kind & PLAIN else kind


def as_content(kind: Kind) -> Kind:
    """What a list or vector gains by holding such a value."""
    return kind & CONTENT | (Kind.FUNCTIONS if kind & Kind.FUNCTION else Kind.NOTHING)


def element_of(kind: Kind) -> Kind:
    """What `[[` or a loop takes out. Elements of positions stay vectors."""
    found = Kind.NOTHING
    if kind & (SCALARS | Kind.ATOMIC):
        found |= Kind.SCALAR | kind & CONTENT | (Kind.ATOMIC if kind & Kind.UNTOLD else Kind.NOTHING)
    if kind & Kind.FRAME:
        found |= Kind.ATOMIC | ANY_CONTENT
    if kind & (Kind.LIST | Kind.MODEL):
        found |= ARGUMENT | kind & CONTENT | (Kind.FUNCTION if kind & Kind.FUNCTIONS else Kind.NOTHING)
        found |= Kind.NULL if kind & Kind.NULLS else Kind.ABSENT
    return found


def boxed_kind(kind: Kind) -> Kind:
    return kind.without(SCALARS) | Kind.ATOMIC if kind & SCALARS else kind


def of_number(number: float) -> Kind:
    """The kind of one of Python's own numbers."""
    holder = Kind.PYTHON_INT if isinstance(number, int) else Kind.PYTHON_FLOAT
    return (holder | Kind.NUMBER | (Kind.NOTHING if number > 0 else Kind.NOT_POSITIVE)).being(number)
