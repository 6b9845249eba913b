"""What a kernel knows of a value: the code for its numbers, its rank, and a tag for its type.

A single number is always a Python float. Anything longer is a NumPy array: of floats, of integers with no
NA, or of bools.
"""

from __future__ import annotations

import functools
from typing import Any, NamedTuple

import numpy as np

from rlike.values import Array, List, Positions, Vector
from rlike.values.types import storage
from rlike.values.types.array import plain_array
from rlike.values.types.scalars import FALSE, SCALARS, TRUE, Double, Integer, Logical, Whole
from rlike.values.types.single import UNSTORED, Single, SingleInteger, SinglePosition, SingleTruth
from rlike.values.types.vector import plain_vector

# The bits of a tag. Each type includes the narrower ones, so a sum's tag is the union of its operands'.
LOGICAL, INTEGER, WHOLE, DOUBLE = 0, 0b1, 0b11, 0b111
IS_DOUBLE, IN_VECTOR, POSITION = 0b10, 0b1000, 0b10000
# The tags of a variable that the kernel has no value for, and of NULL.
UNSET, NULL = -1, -2
# What any other variable holds while it has no value.
ABSENT = object()
# The longest vector that is quicker element by element.
MOST_ELEMENTS = 8

TAGS = {"logical": LOGICAL, "integer": INTEGER, "double": DOUBLE}
_SCALAR_TAGS = {
    bool: LOGICAL, Logical: LOGICAL, Integer: INTEGER, int: WHOLE, Whole: WHOLE, float: DOUBLE,
    Double: DOUBLE, Single: DOUBLE | IN_VECTOR, SingleTruth: IN_VECTOR,
    SingleInteger: INTEGER | IN_VECTOR, SinglePosition: INTEGER | IN_VECTOR | POSITION,
}  # fmt: skip
_STORAGE_TAGS = {np.dtype(storage.DTYPES[r_type]): tag for r_type, tag in TAGS.items()}
_DTYPES = {tag & WHOLE: dtype for dtype, tag in _STORAGE_TAGS.items()}
_SINGLES = {LOGICAL: SingleTruth, INTEGER: SingleInteger, WHOLE: Single}
_HARMLESS = frozenset(("scaled:center", "scaled:scale"))
_BOOL = np.dtype(bool)
_DATA = (Vector, List, *SCALARS)
_ALL, _EXACT = DOUBLE | IN_VECTOR | POSITION, 2**53


class Refused(Exception):
    """The code, or a value that it uses, is more than a kernel can take."""


class Again(Exception):
    """Something has been learnt that changes what was written before."""


class Unreached(Exception):
    """The kernel always stops at the point being written."""


class Tag(NamedTuple):
    """The bits that are known while writing, and code for any that only the run will tell."""

    known: int
    unknown: str = ""

    def __or__(self, other: Tag | int) -> Tag:
        other = Tag(other) if isinstance(other, int) else other
        return Tag(self.known | other.known, " | ".join(sorted({self.unknown, other.unknown} - {""})))

    def __and__(self, mask: int) -> Tag:
        is_open = self.unknown and mask & ~self.known & _ALL
        return Tag(self.known & mask, f"({self.unknown}) & {mask}" if is_open else "")

    def __str__(self) -> str:
        return f"({self.unknown}{f' | {self.known}' * bool(self.known)})" if self.unknown else str(self.known)


class Term(NamedTuple):
    """Code with no effect but perhaps to raise. The tag of an array is always known."""

    code: str
    tag: Tag
    rank: int = 0
    constant: float | None = None
    is_bool: bool = False  # the code gives a Python bool
    may_be_nan: bool = False
    may_change: bool = False  # it shares memory with an array that the loop assigns into
    is_positive: bool = False  # an array of integers, all above 0
    negates: str = ""  # code for such an array, of which this is the negative
    labels: tuple[str, ...] = ()  # see labels.py
    elements: tuple[str, ...] = ()  # see elements.py


class Boxed(NamedTuple):
    """The name of one of the library's own values."""

    code: str
    text: str | None = None  # if it is a constant string
    bare: Term | None = None  # if it is an array but for harmless attributes


def constant(number: float, tag: int) -> Term:
    if number != number or (tag == WHOLE and abs(number) >= _EXACT):
        raise Refused
    return Term(f"({float(number)!r})", Tag(tag), constant=float(number))


def literal(value: Any) -> Term:
    if type(value) not in (bool, int, float):
        raise Refused
    return constant(value, _SCALAR_TAGS[type(value)])


class Layout(NamedTuple):
    """All that a kernel assumes of an array. `labelled` tells which dimensions have names."""

    tag: int
    labelled: tuple[bool, ...]
    is_plain: bool = True  # it has no attributes, such as those of `scale`, which only subscripts drop


# Looking one up is quicker than making it, and then equal ones are the same.
one_layout = functools.cache(Layout)


def layout_of(x: Any) -> Layout | None:
    kind = type(x)
    if kind is Vector or kind is Positions:
        if x.attributes or x._origin or (tag := _STORAGE_TAGS.get(x._data.dtype)) is None:
            return None
        return one_layout(tag if kind is Vector else tag | POSITION, (x.r_names is not None,), True)
    if kind in UNSTORED:
        return one_layout(TAGS[x.r_type] | POSITION * (kind is SinglePosition), (False,), True)
    if kind is not Array or x._origin or (tag := _STORAGE_TAGS.get(x._data.dtype)) is None:
        return None
    if x._data.ndim < 2 or x.axis_names or not _HARMLESS.issuperset(x.attributes):
        return None
    return one_layout(tag, tuple([labels is not None for labels in x._dimnames]), not x.attributes)


def labels_of(x: Any) -> tuple[Any, ...]:
    return tuple(x._dimnames) if type(x) is Array else (x.r_names,)


def is_data(x: Any) -> bool:
    """Whether the library can work on it without running or reading anything of the script's."""
    return x is None or isinstance(x, _DATA)


def as_number(x: Any, may_have_name: bool = False) -> tuple[float, int]:
    """One number that is not NA, with its tag. Anything else is UNSET."""
    if (tag := _SCALAR_TAGS.get(type(x))) is not None:
        number = x._number if tag & IN_VECTOR else x.real
        if number == number and (tag != WHOLE or abs(number) < _EXACT):
            return float(number), tag | DOUBLE if type(number) is float else tag
    elif (layout := layout_of(x)) and x._data.shape == (1,) and not storage.has_na(x._data):
        return float(x._data[0]), layout.tag | IN_VECTOR if may_have_name or x.r_names is None else UNSET
    return 0.0, UNSET


def as_array(data: Any) -> Any:
    """Storage as a kernel computes with it."""
    if data.dtype.kind != "i":
        return data
    if storage.has_na(data):
        raise Refused
    return data.view(_BOOL) if data.itemsize == 1 else data


def from_number(number: float, tag: int, names: Any = None) -> Any:
    if names is not None and tag & IN_VECTOR:
        return from_array(np.array([number]), tag, names)
    if tag & IN_VECTOR:
        kind = SinglePosition if tag & POSITION else _SINGLES[tag & WHOLE]
        result = kind()
        result._number = number if tag & IS_DOUBLE else int(number) if tag & INTEGER else bool(number)
        return result
    if tag & IS_DOUBLE:
        return Whole(number) if tag == WHOLE and abs(number) < _EXACT else Double(number)
    return Integer(number) if tag else TRUE if number else FALSE


def from_array(data: Any, tag: int, *labels: Any) -> Vector:
    data = np.array(data, _DTYPES[tag & WHOLE])
    if data.ndim > 1:
        return plain_array(data, labels or (None,) * data.ndim)
    return Positions(data, *labels) if tag & POSITION else plain_vector(data, *labels)
