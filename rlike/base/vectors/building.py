"""Making vectors and lists, and joining them end to end."""

from __future__ import annotations

import itertools
import string
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from rlike.language import export
from rlike.language.matching import dots
from rlike.numeric.execution.memory import require_memory
from rlike.values import Array, Classed, Double, Factor, Integer, List, Value, Vector, as_value
from rlike.values.indexing.assignment import elements_of, is_data
from rlike.values.inputs import as_choice, as_count
from rlike.values.times.calendar import MONTHS
from rlike.values.times.classes import Temporal
from rlike.values.types import storage
from rlike.values.types.scalars import DOUBLE_TYPES, Logical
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
    return as_value(x) if is_data(x) else List([x])


@export(labels=True, generic=True, traits=("harmless",))
def c(*values: Any, recursive: bool = False, use_names: bool = True, **named_values: Any) -> Any:
    """Join values into one vector, or into a list if any is a list.

    >>> c(a=1, b=2) * 10
     a  b
    10 20
    """
    if not named_values and (result := joined_numbers(values)) is not None:
        return result
    pairs = dots(values, named_values)
    are_named_scalars = use_names and all(tag and type(x) in _RANKS for tag, x in pairs)
    if are_named_scalars and (result := joined_numbers([x for _, x in pairs])) is not None:
        return plain_vector(result.data, storage.strings([tag for tag, _ in pairs]))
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
_RANKS = {bool: 0, Logical: 0, SingleTruth: 0, Integer: 1, SingleInteger: 1}
_RANKS |= dict.fromkeys((*DOUBLE_TYPES, Single), 2)
_DTYPES = tuple(storage.DTYPES.values())[:3]
_STORED_RANKS = {dtype: rank for rank, dtype in enumerate(_DTYPES)}
_ARRAYS = frozenset((Vector, Array, Positions))


def joined_numbers(values: Sequence[Any]) -> Vector | None:
    """Numbers with no names or class end to end, as loops join them at every step. None for anything else."""
    pieces: list[Any] = []
    rank, has_arrays, positions = 0, False, 0
    for x in values:
        kind = type(x)
        if kind in _RANKS:
            pieces.append(x._number if kind in UNSTORED else x.real)
            own = _RANKS[kind]
        elif kind is SinglePosition:
            pieces.append(x._number)
            own, positions = 1 if type(x._number) is int else 2, positions + 1
        elif (
            kind in _ARRAYS
            and x.r_names is None
            and (own := _STORED_RANKS.get((data := x._data).dtype, -1)) >= 0
        ):
            if own < 2 and storage.has_na(data):
                return None
            has_arrays |= data.size != 1
            pieces.append(
                data.item() if data.size == 1 else data if data.ndim == 1 else data.ravel(order="F")
            )
            positions += kind is Positions
        else:
            return None
        if own > rank:
            rank = own
    try:
        if has_arrays:
            data = np.concatenate(pieces, None, dtype=_DTYPES[rank], casting="unsafe")
        else:
            data = np.array(pieces, _DTYPES[rank])
    except OverflowError:
        return None
    return None if not pieces else Positions(data) if positions == len(pieces) else plain_vector(data)


def joined(parts: list[tuple[str, Value]], use_names: bool = True) -> Value:
    """Tagged values end to end, with names made from the tags and their own names."""
    names = _joined_names(parts) if use_names else None
    vectors = [part for _, part in parts if isinstance(part, Vector)]
    if len(vectors) < len(parts):
        return List(itertools.chain.from_iterable(elements_of(part) for _, part in parts), names)
    return vectors[0].combined(vectors, names)


def _joined_names(parts: list[tuple[str, Value]]) -> Labels:
    if not any((tag and len(part)) or part.r_names is not None for tag, part in parts):
        return None
    names: list[str | None] = []
    for tag, part in parts:
        own = [""] * len(part) if part.r_names is None else part.r_names.tolist()
        if tag:
            unnamed = tag if len(part) == 1 else None
            own = [f"{tag}.{name}" if name else unnamed or f"{tag}{i}" for i, name in enumerate(own, 1)]
        names += own
    return storage.strings(names)


@export(generic=True, returns="nullable")
def unlist(x: Any, recursive: bool = True, use_names: bool = True) -> Any:
    """Flatten a list into a vector."""
    value = List(x) if isinstance(x, list | tuple) else as_data(x)
    if not isinstance(value, List):
        return None if x is None else value
    if (value.r_names is None or not use_names) and (result := joined_numbers(value.elements)) is not None:
        return result
    parts = [(tag, as_data(element)) for tag, element in value.named_elements() if element is not None]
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
    return Vector(
        np.full(size, "", dtype=object) if r_type == "character" else np.zeros(size, storage.DTYPES[r_type])
    )
