"""Making vectors and lists, and joining them end to end."""

from __future__ import annotations

import itertools
import string
import sys
from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from rlike.language import export
from rlike.language.matching import dots, named
from rlike.numeric.arrays import AnyArray
from rlike.numeric.execution.memory import require_memory
from rlike.values import Array, Classed, Double, Factor, Integer, List, Value, Vector, as_value
from rlike.values.indexing.assignment import elements_of, is_data
from rlike.values.inputs import as_choice, as_count
from rlike.values.spelling import without_keyword_escape
from rlike.values.times.calendar import MONTHS
from rlike.values.times.classes import Temporal
from rlike.values.types import storage
from rlike.values.types.scalars import DOUBLE_TYPES, NA, Logical, Text
from rlike.values.types.single import UNSTORED, Single, SingleInteger, SinglePosition, SingleTruth
from rlike.values.types.vector import Labels, Positions, plain_vector

EXPORTED = ("letters", "LETTERS", "month_name", "month_abb", "_Machine")

letters = Vector(storage.strings(string.ascii_lowercase))
LETTERS = Vector(storage.strings(string.ascii_uppercase))
month_name = Vector(storage.strings(MONTHS))
month_abb = Vector(storage.strings(name[:3] for name in month_name))
_Machine = List(
    {
        "double.eps": Double(sys.float_info.epsilon),
        "double.neg.eps": Double(sys.float_info.epsilon / 2),
        "double.xmin": Double(sys.float_info.min),
        "double.xmax": Double(sys.float_info.max),
        "double.digits": Integer(sys.float_info.mant_dig),
        "integer.max": Integer(storage.LARGEST_INTEGER),
    }
)


def as_data(x: Any) -> Value:
    """Like as_value, but a function or other object becomes a list of one."""
    return x if isinstance(x, Vector) else as_value(x) if is_data(x) else List([x])


@export(labels=True, generic=True, traits=("harmless",))
def c(*values: Any, recursive: bool = False, use_names: bool = True, **named_values: Any) -> Any:
    """Join values into one vector, or into a list if any is a list.

    >>> c(a=1, b=2) * 10
     a  b
    10 20
    """
    if named_values:
        tags = [""] * len(values) + [*map(without_keyword_escape, named_values)]
        result = plainly_joined((*values, *named_values.values()), tags, use_names)
    else:
        result = plainly_joined(values, None, use_names)
    if result is not None:
        return result
    pairs = dots(values, named_values)
    if named in map(type, values):
        result = plainly_joined([x for _, x in pairs], [tag for tag, _ in pairs], use_names)
        if result is not None:
            return result
    parts = [(tag, as_data(x)) for tag, x in pairs if x is not None]
    if parts and pairs[0][1] is None:
        # R goes by the class of the first argument, and NULL has none.
        parts = [
            (tag, Vector(x.flat, x.r_names) if isinstance(x, Factor | Temporal) else x) for tag, x in parts
        ]
    if recursive:
        parts = [(tag, as_value(unlist(part))) for tag, part in parts]
    return joined(parts, use_names) if parts else None


# The place of each scalar's type in `storage.TYPES`.
_LOGICAL, _INTEGER, _DOUBLE, _COMPLEX, _TEXT = range(5)
_RANKS = dict.fromkeys((bool, Logical, SingleTruth), _LOGICAL) | {Integer: _INTEGER, SingleInteger: _INTEGER}
_RANKS |= dict.fromkeys((*DOUBLE_TYPES, Single), _DOUBLE)
_DTYPES = tuple(storage.DTYPES.values())
_STORED_RANKS = {dtype: rank for rank, dtype in enumerate(_DTYPES)}
_ARRAYS = frozenset((Vector, Array, Positions))
Tags = Sequence[str | None] | None


def plainly_joined(values: Sequence[Any], tags: Tags = None, use_names: bool = True) -> Vector | None:
    """Numbers or strings of no class end to end, as loops join them at each step. None for anything else."""
    pieces: list[Any] = []
    rank = positions = texts = 0
    has_arrays = has_names = has_integers = has_na = False
    for x in values:
        kind = type(x)
        if kind in _RANKS:
            pieces.append(x._number if kind in UNSTORED else x.real)
            own = _RANKS[kind]
        elif kind in _ARRAYS:
            data = x._data
            own = _STORED_RANKS[data.dtype]
            if data.size == 1:
                pieces.append(data.item())
            else:
                pieces.append(data if data.ndim == 1 else data.ravel(order="F"))
                has_arrays = True
            if own != _DOUBLE or kind is Positions:
                has_integers |= own < _DOUBLE
                positions += kind is Positions
                texts += own == _TEXT
            if x.r_names is not None:
                has_names = True
        elif kind is SinglePosition:
            pieces.append(x._number)
            own, positions = _INTEGER if type(x._number) is int else _DOUBLE, positions + 1
        elif kind is str or kind is Text:
            pieces.append(str(x))
            own, texts = _TEXT, texts + 1
        elif x is NA:
            pieces.append(NA)
            own, has_na = _LOGICAL, True
        elif x is None:
            continue
        else:
            return None
        if own > rank:
            rank = own
    if not pieces or (rank > _DOUBLE and texts < len(pieces)) or (has_integers and _loses_na(values, rank)):
        return None
    if has_na:
        pieces = [storage.NA_OF[storage.TYPES[rank]] if piece is NA else piece for piece in pieces]
    try:
        data = _end_to_end(pieces, rank) if has_arrays else np.array(pieces, _DTYPES[rank])
    except OverflowError:
        return None
    if not use_names or not (has_names or (tags and any(tags))):
        names = None
    elif tags and all(tags) and len(pieces) == len(tags) and not (has_names or has_arrays):
        names = np.array(tags, object)
    else:
        names = _joined_names(values, tags)
    return Positions(data, names) if positions == len(pieces) else plain_vector(data, names)


def joined_numbers(values: Sequence[Any]) -> Vector | None:
    """The same for numbers alone, without their names."""
    result = plainly_joined(values, None, False)
    return None if result is None or result._data.dtype.kind == "O" else result


def _loses_na(values: Sequence[Any], rank: int) -> bool:
    """Whether a logical or integer NA would become a number in a wider type."""
    for x in values:
        if type(x) in _ARRAYS and x._data.dtype is not _DTYPES[rank] and storage.has_na(x._data):
            return True
    return False


def _end_to_end(pieces: list[Any], rank: int) -> AnyArray:
    """Flat arrays and single items as one array."""
    if rank == _TEXT:
        pieces = [piece if type(piece) is np.ndarray else np.array([piece], object) for piece in pieces]
    return np.concatenate(pieces, None, dtype=_DTYPES[rank], casting="unsafe")


def joined(parts: list[tuple[str, Value]], use_names: bool = True) -> Value:
    """Tagged values end to end, with names made from the tags and their own names."""
    tags, values = zip(*parts)
    is_named = use_names and (any(tags) or any(x.r_names is not None for x in values))
    names = _joined_names(values, tags) if is_named else None
    if all(isinstance(x, Vector) for x in values):
        return cast(Value, values[0].combined(values, names))
    return List(itertools.chain.from_iterable(map(elements_of, values)), names)


def _joined_names(values: Sequence[Any], tags: Tags) -> Labels:
    """The names of R values and scalars end to end, if any of them gives one."""
    names: list[str | None] = []
    has_own = False
    for x, tag in zip(values, tags or itertools.repeat("")):
        if type(x) in _RANKS or not isinstance(x, Value):
            if x is not None:
                names.append(tag or "")
        else:
            own = [""] * len(x) if x.r_names is None else x.r_names.tolist()
            names += _tagged(tag, own) if tag else own
            has_own |= x.r_names is not None
    return storage.strings(names) if has_own or any(names) else None


def _tagged(tag: str, names: list[str | None]) -> list[str | None]:
    if len(names) == 1 and not names[0]:
        return [tag]
    return [f"{tag}.{name}" if name else f"{tag}{i}" for i, name in enumerate(names, 1)]


@export(generic=True, returns="nullable")
def unlist(x: Any, recursive: bool = True, use_names: bool = True) -> Any:
    """Flatten a list into a vector."""
    value = x if isinstance(x, List) else List(x) if isinstance(x, list | tuple) else as_data(x)
    if not isinstance(value, List):
        return None if x is None else value
    return flattened(value.elements, value.r_names, recursive, use_names)


def flattened(elements: list[Any], names: Labels, recursive: bool = True, use_names: bool = True) -> Any:
    """`unlist` of a list's elements under their names."""
    tags = None if names is None else names.tolist()
    if (result := plainly_joined(elements, tags, use_names)) is not None:
        return result
    parts = [(tag, as_data(x)) for tag, x in zip(tags or itertools.repeat(""), elements) if x is not None]
    if recursive:
        parts = [piece for tag, part in parts for piece in _apart_if_lone(tag, part)]
        inner = [(tag, unlist(part, True, use_names) if _holds_data(part) else part) for tag, part in parts]
        parts = [(tag, part) for tag, part in inner if part is not None]
    are_vectors = parts and all(isinstance(part, Vector) for _, part in parts)
    if are_vectors and not (isinstance(first := parts[0][1], Classed) and first.SURVIVES_UNLIST):
        parts = [(tag, Vector(x.stripped(), x.r_names) if isinstance(x, Classed) else x) for tag, x in parts]
    return joined(parts, use_names) if parts else None


def _apart_if_lone(tag: str, x: Value) -> list[tuple[str, Value]]:
    """Among named elements, R does not number a lone value that has no name: it gets the list's."""
    if not (tag and isinstance(x, List) and x.r_names is not None):
        return [(tag, x)]
    pairs = [(name, as_data(each)) for name, each in x.named_elements() if each is not None]
    if sum(len(each) for name, each in pairs if not name) != 1:
        return [(tag, x)]
    return [(f"{tag}.{name}" if name else tag, each) for name, each in pairs]


def _holds_data(x: Value) -> bool:
    return isinstance(x, List) and (len(x) != 1 or is_data(x.elements[0]))


@export(returns="list")
def vector(mode: str = "logical", length: Any = 0) -> Any:
    """A vector of zeros, FALSE or empty strings, or a list of NULL."""
    r_type = as_choice(mode, "mode", (*storage.TYPES, "numeric", "list")).replace("numeric", "double")
    return List([None] * len(_blank("double", length))) if r_type == "list" else _blank(r_type, length)


@export(returns="numbers")
def numeric(length: Any = 0) -> Vector:
    """A vector of zeros."""
    return _blank("double", length)


@export
def double(length: Any = 0) -> Vector:
    """A vector of zeros."""
    return _blank("double", length)


@export(returns="numbers")
def integer(length: Any = 0) -> Vector:
    """A vector of integer zeros."""
    return _blank("integer", length)


@export
def logical(length: Any = 0) -> Vector:
    """A vector of FALSE."""
    return _blank("logical", length)


@export(returns="text")
def character(length: Any = 0) -> Vector:
    """A vector of empty strings."""
    return _blank("character", length)


def _blank(r_type: str, length: Any) -> Vector:
    size = as_count(length, "length")
    require_memory(size, f"a vector of length {size}")
    return plain_vector(
        np.full(size, "", dtype=object) if r_type == "character" else np.zeros(size, storage.DTYPES[r_type])
    )
