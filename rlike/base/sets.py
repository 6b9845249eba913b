"""Equality between elements: distinct values, matching, and sets."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.building import c, concatenated
from rlike.numeric.arrays import AnyArray, Bools, Ints
from rlike.values import (
    Array,
    DataFrame,
    Factor,
    Integer,
    Value,
    Vector,
    as_atomic,
    as_value,
    export,
    storage,
)
from rlike.values.border import unboxed
from rlike.values.extraction import extract
from rlike.values.inputs import as_count, refuse_arguments
from rlike.values.plain import to_plain
from rlike.values.scalars import NA_integer_
from rlike.values.vector import Positions


def _identities(data: AnyArray) -> Ints:
    """Numbers that are equal just where the flat values are. NA equals NA, and NaN equals NaN."""
    if data.dtype == object:
        seen: dict[Any, int] = {}
        return np.array([seen.setdefault(text, len(seen)) for text in data.tolist()], dtype=np.intp)
    if data.dtype.kind == "i" and len(data) and int(data.max()) - int(data.min()) < 2 * len(data):
        return np.asarray(data.astype(np.intp) - int(data.min()))
    return np.where(storage.is_true_na(data), 0, np.unique(data, return_inverse=True)[1] + 1)


def _comparable(x: Value) -> AnyArray:
    """Flat storage to match on: a factor's labels, and for a list some text that tells its elements apart."""
    if isinstance(x, Vector):
        return x.texts() if isinstance(x, Factor) else x.flat
    elements = [as_value(element) for element in x]
    return storage.strings(
        e.texts()[0] if isinstance(e, Vector) and len(e) == 1 else str(to_plain(e)) for e in elements
    )


def _first_occurrences(identities: Ints, among: int) -> Ints:
    """For each element, the first of the leading `among` elements that equals it, or -1."""
    first = np.full(identities.max(initial=0) + 1, among)
    np.minimum.at(first, identities[:among], np.arange(among))
    return np.where(first == among, -1, first)[identities]


def distinct_elements(x: Vector) -> tuple[Ints, Ints]:
    """A 0-based position for each distinct value, and for each element which of those it equals."""
    identities = _identities(x.flat)
    somewhere = np.full(identities.max(initial=0) + 1, -1)
    somewhere[identities] = np.arange(len(x))
    return somewhere[somewhere >= 0], (np.cumsum(somewhere >= 0) - 1)[identities]


def match_positions(x: Value, table: Value) -> Ints:
    """The 0-based first match of each element in a table, or -1."""
    both = concatenated([_comparable(table), _comparable(x)])
    return _first_occurrences(_identities(both), len(table))[len(table) :]


@export
def match(x: Any, table: Any, nomatch: Any = NA_integer_) -> Positions:
    """The position in `table` of each element of `x`."""
    found = match_positions(as_value(x, copy=False), as_value(table, copy=False))
    otherwise = storage.take(storage.coerce(as_atomic(nomatch, "nomatch").flat, "integer"), np.array([0]))
    return Positions(np.where(found < 0, otherwise, found + 1).astype(np.int32))


@export
def is_element(el: Any, set: Any) -> Any:
    """R's `el %in% set`."""
    return unboxed(Vector(match_positions(as_value(el, copy=False), as_value(set, copy=False)) >= 0), el)


def _repeats(x: Value, from_last: bool) -> Bools:
    """Which elements, or rows of a matrix or data frame, were seen before."""
    if isinstance(x, DataFrame):
        columns = [column.flat for _, column in x.spread_columns()]
    elif isinstance(x, Array) and x.ndim > 1:
        columns = list(x.data.reshape(x.shape[0], -1).T) if len(x) else []
    else:
        columns = [x.flat if isinstance(x, Vector) else _comparable(x)]
    identities = _identities(columns[0]) if columns else np.zeros(0, dtype=np.intp)
    for column in columns[1:]:
        identities = _identities(identities * (2.0 * len(column) + 2) + _identities(column))
    step = -1 if from_last else 1
    is_repeat: Bools = _first_occurrences(identities[::step], len(identities)) != np.arange(len(identities))
    return is_repeat[::step]


@export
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
    repeats = np.flatnonzero(duplicated(x, incomparables, fromLast, MARGIN).data)
    return Integer(repeats[-1 if fromLast else 0] + 1 if len(repeats) else 0)


@export
def unique(x: Any, incomparables: Any = False, fromLast: bool = False, MARGIN: Any = 1) -> Any:
    """The distinct elements, or rows, in order of appearance."""
    value = as_value(x)
    is_new = duplicated(value, incomparables, fromLast, MARGIN).data == 0
    n_dimensions = 2 if isinstance(value, DataFrame) else value.ndim if isinstance(value, Vector) else 1
    if n_dimensions > 1:
        keys = tuple(is_new if axis + 1 == int(MARGIN) else slice(None) for axis in range(n_dimensions))
        return extract(value, keys, drop=False)
    result = value.take(np.flatnonzero(is_new))
    result.r_names = None
    return None if x is None else result


def _members(x: Any, y: Any) -> tuple[Any, Any]:
    """Two sets as flat vectors. Factors count as their labels unless both are factors."""
    a, b = (as_value(c(as_value(v), use_names=False)) for v in (x, y))
    if isinstance(a, Factor) != isinstance(b, Factor):
        a, b = (Vector(v.texts()) if isinstance(v, Factor) else v for v in (a, b))
    return a, b


@export
def union(x: Any, y: Any) -> Any:
    """The distinct elements of either."""
    return unique(c(*_members(x, y)))


@export
def intersect(x: Any, y: Any) -> Any:
    """The distinct elements of `x` that are in `y`."""
    a, b = _members(x, y)
    return None if x is None or y is None else c(unique(a[is_element(a, b)]), b[c(0)])


@export
def setdiff(x: Any, y: Any) -> Any:
    """The distinct elements of `x` that are not in `y`."""
    a, b = _members(x, y)
    return None if x is None else unique(a[~is_element(a, b)])


@export
def setequal(x: Any, y: Any) -> bool:
    """Whether two vectors have the same distinct elements."""
    return not len(as_value(setdiff(x, y))) and not len(as_value(setdiff(y, x)))
