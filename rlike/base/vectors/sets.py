"""Equality between elements: distinct values, matching, and sets."""

from __future__ import annotations

import itertools
from typing import Any, cast

import numpy as np

from rlike.base.vectors.building import c
from rlike.language import export
from rlike.numeric.arrays import AnyArray, Bools, Floats, Ints
from rlike.numeric.vectors.sorting import Rows, first_equal, first_matches
from rlike.values import Array, Classed, DataFrame, Integer, Value, Vector, as_atomic, as_value
from rlike.values.indexing.extraction import extract
from rlike.values.inputs import as_count, refuse_arguments
from rlike.values.interop.from_python import unboxed
from rlike.values.interop.items import like_argument, lone_item
from rlike.values.interop.json_values import to_plain
from rlike.values.types import storage
from rlike.values.types.integer64 import Integer64
from rlike.values.types.scalars import NA_integer_
from rlike.values.types.single import single_position
from rlike.values.types.vector import Positions

# Python's dictionaries are quicker than NumPy for fewer elements than this, but tell NaN from NaN.
_FEW = 200
# Likewise its lists, to search for one item.
_VERY_FEW = 50
_FLAT = (Vector, Positions)
_STORED_NAS = {storage.NA_OF["logical"], storage.NA_OF["integer"]}


def _keys(data: AnyArray) -> Rows:
    """Integers that are equal just where the flat values are. NA equals NA, and NaN equals NaN."""
    if data.dtype == object:
        texts = data.tolist()
        number_of = dict(zip(dict.fromkeys(texts), itertools.count()))
        return [np.fromiter(map(number_of.__getitem__, texts), np.int32, len(texts))]
    if data.dtype.kind == "c":
        whole = np.where(storage.is_true_na(data), storage.NA_OF["complex"], data)
        return [*_keys(whole.real), *_keys(whole.imag)]
    return [_canonical_bits(data) if data.dtype.kind == "f" else data]


def _canonical_bits(numbers: Floats) -> Ints:
    same = numbers + 0.0  # -0 becomes 0
    if storage.has_na(same):
        lost = np.isnan(same)
        same[lost] = np.where(storage.is_true_na(numbers[lost]), storage.NA_DOUBLE, np.nan)
    return same.view(np.int64)


def _comparable(x: Value) -> AnyArray:
    """Flat storage to match on: a factor's labels, and for a list some text that tells its elements apart."""
    if isinstance(x, Vector):
        return x.plain()
    elements = [as_value(element) for element in x]
    return storage.strings(
        e.texts()[0] if isinstance(e, Vector) and len(e) == 1 else str(to_plain(e)) for e in elements
    )


def distinct_elements(x: Vector) -> tuple[Ints, Ints]:
    """The 0-based position where each value first appears, and for each element that of its own value."""
    firsts = first_equal(_keys(x.flat))
    return (firsts == np.arange(len(firsts))).nonzero()[0], firsts


def _on_one_footing(x: Value, table: Value) -> list[Value]:
    """64-bit ids are matched as such, and a classed vector beside text as its text."""
    if isinstance(x, Vector) and isinstance(table, Vector):
        if Integer64 in (type(x), type(table)):
            ids = x if isinstance(x, Integer64) else table
            return [Vector(ids.cast(x)), Vector(ids.cast(table))]
        if x.has_text != table.has_text:
            return [Vector(side.texts()) if isinstance(side, Classed) else side for side in (x, table)]
    return [x, table]


def match_positions(x: Value, table: Value) -> Ints:
    """The 0-based first match of each element in a table, or -1."""
    if type(x) in _FLAT and type(table) in _FLAT:
        wanted, known = cast(Vector, x)._data, cast(Vector, table)._data
    else:
        wanted, known = map(_comparable, _on_one_footing(x, table))
    if not len(known):
        return np.full(len(wanted), -1)
    if wanted.dtype is not known.dtype:
        r_type = storage.common_type(map(storage.type_of, (wanted, known)))
        wanted, known = storage.coerce(wanted, r_type), storage.coerce(known, r_type)
    if len(wanted) == 1 and not storage.has_na(wanted):
        return np.array([_first_position(wanted.item(), known)])
    if known.dtype.kind == "O" or (len(wanted) + len(known) < _FEW and not storage.has_na(wanted)):
        position_of = dict(zip(known[::-1].tolist(), range(len(known) - 1, -1, -1)))
        return np.fromiter(map(position_of.get, wanted.tolist(), itertools.repeat(-1)), np.intp, len(wanted))
    return first_matches(_keys(wanted), _keys(known))


def _first_position(item: Any, known: AnyArray) -> int:
    """Where an item that is not NA first is in flat storage, from 0, or -1."""
    if len(known) < _VERY_FEW or known.dtype.kind == "O":
        items = known.tolist()
        return items.index(item) if item in items else -1
    is_equal = known == item
    return place if is_equal[place := int(is_equal.argmax())] else -1


def _lone_position(x: Any, table: Any) -> int | None:
    """The same for one number or string in a plain vector of its own sort. None for anything else."""
    if type(table) not in _FLAT or (item := lone_item(x)) is None:
        return None
    known = table._data
    if (type(item) is str) != (known.dtype.kind == "O") or item in _STORED_NAS:
        return None
    return _first_position(item, known)


@export
def match(x: Any, table: Any, nomatch: Any = NA_integer_) -> Positions:
    """The position in `table` of each element of `x`."""
    if nomatch is NA_integer_ and (place := _lone_position(x, table)) is not None and place >= 0:
        return single_position(place + 1)
    found = match_positions(as_value(x, copy=False), as_value(table, copy=False))
    positions = found.astype(np.int32) + 1
    if nomatch is not NA_integer_ or np.count_nonzero(positions) < len(positions):
        otherwise = storage.coerce(as_atomic(nomatch, "nomatch").flat, "integer")
        positions[found < 0] = otherwise[0] if len(otherwise) else storage.NA_OF["integer"]
    return Positions(positions)


@export(returns=("truth", "elementwise"))
def is_element(el: Any, set: Any) -> Any:
    """R's `el %in% set`."""
    if (place := _lone_position(el, set)) is not None:
        return like_argument(place >= 0, el)
    return unboxed(Vector(match_positions(as_value(el, copy=False), as_value(set, copy=False)) >= 0), el)


def _repeats(x: Value, from_last: bool) -> Bools:
    """Which elements, or rows of a matrix or data frame, were seen before."""
    if isinstance(x, DataFrame):
        columns = [v.flat if isinstance(v, Vector) else _comparable(v) for _, v in x.spread_columns()]
    elif isinstance(x, Array) and x.ndim > 1:
        columns = list(x.data.reshape(x.shape[0], -1).T) if len(x) else []
    else:
        columns = [x.flat if isinstance(x, Vector) else _comparable(x)]
    step = -1 if from_last else 1
    keys = [key[::step].copy() if from_last else key for column in columns for key in _keys(column)]
    return (first_equal(keys) < np.arange(len(keys[0])))[::step] if keys else np.zeros(0, dtype=bool)


@export(generic=True, returns="truth", rows=("x",))
def duplicated(x: Any, incomparables: Any = False, fromLast: bool = False, MARGIN: Any = 1) -> Vector:
    """TRUE for each element, or row, that repeats an earlier one. `MARGIN=2` compares a matrix's columns."""
    value, axis = as_value(x, copy=False), as_count(MARGIN, "MARGIN", 1) - 1
    has_axis = isinstance(value, Array) and axis < value.ndim
    refuse_arguments("duplicated", incomparables=incomparables is not False, MARGIN=axis and not has_axis)
    turned = Array(np.moveaxis(value.data, axis, 0)) if isinstance(value, Array) else value
    return Vector(_repeats(turned, fromLast))


@export
def anyDuplicated(x: Any, incomparables: Any = False, fromLast: bool = False, MARGIN: Any = 1) -> int:
    """The position of the first repeat, or 0."""
    repeats = duplicated(x, incomparables, fromLast, MARGIN).data.nonzero()[0]
    return Integer(repeats[-1 if fromLast else 0] + 1 if len(repeats) else 0)


@export(generic=True, returns=("rearranged", "elementwise"), traits=("keeps columns",))
def unique(x: Any, incomparables: Any = False, fromLast: bool = False, MARGIN: Any = 1) -> Any:
    """The distinct elements, or rows, in order of appearance."""
    value = as_value(x, copy=False)
    if incomparables is fromLast is False and type(MARGIN) is int and MARGIN == 1 and _is_short_and_plain(x):
        return type(x)(np.array([*dict.fromkeys(x._data.tolist())], x._data.dtype))
    is_new = duplicated(value, incomparables, fromLast, MARGIN).data == 0
    n_dimensions = 2 if isinstance(value, DataFrame) else value.ndim if isinstance(value, Vector) else 1
    if n_dimensions > 1:
        keys = tuple(is_new if axis + 1 == int(MARGIN) else slice(None) for axis in range(n_dimensions))
        return extract(value, keys, drop=False)
    result = value.take(np.flatnonzero(is_new))
    result.r_names = None
    return None if x is None else result


def _is_short_and_plain(x: Any) -> bool:
    is_plain = type(x) in _FLAT and not (x.attributes or x._origin)
    return is_plain and len(x._data) < _FEW and not storage.has_na(x._data)


def _members(x: Any, y: Any) -> tuple[Any, Any]:
    """Two sets as flat vectors. They keep a class only if both have it."""
    given = map(as_value, (x, y))
    a, b = (v.like(v.flat) if isinstance(v, Vector) else as_value(c(v, use_names=False)) for v in given)
    if type(a) is not type(b):
        a, b = (Vector(v.plain()) if isinstance(v, Classed) else v for v in (a, b))
    return a, b


@export
def union(x: Any, y: Any) -> Any:
    """The distinct elements of either."""
    return unique(c(*_members(x, y)))


@export
def intersect(x: Any, y: Any) -> Any:
    """The distinct elements of `x` that are in `y`."""
    a, b = _members(x, y)
    if x is None or y is None:
        return None
    return c(unique(a.take((match_positions(a, b) >= 0).nonzero()[0])), b.take(np.arange(0)))


@export
def setdiff(x: Any, y: Any) -> Any:
    """The distinct elements of `x` that are not in `y`."""
    a, b = _members(x, y)
    return None if x is None else unique(a.take((match_positions(a, b) < 0).nonzero()[0]))


@export
def setequal(x: Any, y: Any) -> bool:
    """Whether two vectors have the same distinct elements."""
    a, b = _members(x, y)
    return bool((match_positions(a, b) >= 0).all() and (match_positions(b, a) >= 0).all())
