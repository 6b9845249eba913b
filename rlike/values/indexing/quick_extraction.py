"""Reading through the subscripts of `quick_keys`, from a value with no class."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray
from rlike.values.indexing.extraction import get_item, get_undropped
from rlike.values.indexing.quick_keys import (
    MISSED,
    WHOLE,
    cell_of_array,
    cell_of_frame,
    cells_by_rows,
    one_name,
    position,
    several,
)
from rlike.values.indexing.subscripts import ALL
from rlike.values.types import hooks, storage
from rlike.values.types.array import Array, plain_array
from rlike.values.types.factor import Factor
from rlike.values.types.lists import List
from rlike.values.types.scalars import FROM_STORAGE, PLAIN_NUMBERS, Double, Text
from rlike.values.types.single import single, single_integer, single_position, single_truth
from rlike.values.types.storage import INTEGER, LARGEST_INTEGER, LOGICAL
from rlike.values.types.vector import Positions, Vector, labels_at, plain_vector

# One of these selects a scalar. Any other subscript gives a vector, even of one element.
_SCALAR_KEYS = PLAIN_NUMBERS | {str, Text}
_BLANK: Any = ALL


def _vector_of_one(item: Any, data: AnyArray) -> Vector:
    if type(item) is float:
        return single(item)
    if data.dtype is LOGICAL and item >= 0:
        return single_truth(item > 0)
    is_integer = data.dtype is INTEGER and item >= -LARGEST_INTEGER
    return single_integer(item) if is_integer else plain_vector(np.array([item], data.dtype))


def get_from_vector(x: Any, key: Any) -> Any:
    try:
        if type(x) is Vector and not x.attributes:
            data, names = x._data, x.r_names
            if type(key) in WHOLE and names is None and (i := key.real - 1) >= 0:
                item = data.item(i)
                return Double(item) if type(item) is float else FROM_STORAGE[x.r_type](item)
            if (i := position(key, names)) >= 0 and (type(key) in _SCALAR_KEYS or not x._origin):
                item = data.item(i)
                if names is None:
                    return x.scalar(i) if type(key) in PLAIN_NUMBERS else _vector_of_one(item, data)
                return plain_vector(data[i : i + 1].copy(), names[i : i + 1])
            if not x._origin and (chosen := several(key, len(data))) is not None:
                part = data[chosen].copy() if type(chosen) is slice else data[chosen]
                return plain_vector(part, None if names is None else names[chosen])
            if type(key) is list and len(key) == 1 and (i := position(key[0], names)) >= 0:
                return x.scalar(i)
        elif type(x) is Factor and not x.attributes and "factor" not in hooks.overloaded and not x.ordered:
            chosen = np.array([i]) if (i := position(key)) >= 0 else several(key, len(x))
            if isinstance(chosen, np.ndarray):
                return x.take(chosen)
        elif type(x) is Positions and x.r_names is None and not (x.attributes or x._origin):
            if (i := position(key)) >= 0 and (item := x._data.item(i)) >= -LARGEST_INTEGER:
                return single_position(item)
            if (chosen := several(key, len(x._data))) is not None:
                return Positions(x._data[chosen].copy())
    except MISSED:
        pass
    return get_item(x, key)


def get_from_array(x: Any, key: Any) -> Any:
    kind = type(x)
    if kind is not Array:
        return get_item(x, key)
    data = x._data
    try:
        if type(key) is tuple and data.ndim == 2 and len(key) < 3 and "class" not in x.attributes:
            first, last = key if len(key) == 2 else (key[0], _BLANK)
            rows, columns = x._dimnames
            if type(first) in WHOLE and type(last) in WHOLE and rows is None and columns is None:
                i, j = first.real, last.real
                if i > 0 and j > 0 and type(item := data.item(i - 1, j - 1)) is float:
                    return Double(item)
            i = first.real - 1 if type(first) in WHOLE else position(first, rows)
            if i < 0:
                if (part := _several_rows(x, first, last)) is not None:
                    return part
            elif type(last) is slice and last.start is last.stop is last.step is None:
                if len(line := data[i]) > 1:
                    return plain_vector(line.copy(), columns)
            elif (j := position(last, columns)) >= 0:
                item = data.item(i, j)
                # An element keeps a name if just one dimension offers one.
                if (rows is None) is not (columns is None):
                    name = columns[j : j + 1] if rows is None else rows[i : i + 1]
                    return plain_vector(np.array([item], data.dtype), name)
                if type(first) not in _SCALAR_KEYS or type(last) not in _SCALAR_KEYS:
                    return _vector_of_one(item, data)
                return Double(item) if type(item) is float else FROM_STORAGE[x.r_type](item)
            elif (across := several(last, data.shape[1])) is not None and len(line := data[i, across]) > 1:
                return plain_vector(line.copy(), None if columns is None else columns[across])
        elif (cell := cell_of_array(x, key)) is not None:
            if not x.has_dimnames or (type(key) is not tuple and len(cell) > 1):
                return FROM_STORAGE[x.r_type](data.item(cell))
        elif type(key) in (Vector, Positions) and data.shape[1:] == (1,) and not (x.attributes or x._origin):
            # One column, as a product gives.
            chosen = several(key, len(data))
            if chosen is not None:
                return plain_vector(data[chosen, 0])
        elif type(key) is Array and (cells := cells_by_rows(x, key)):
            return plain_vector(data[cells])
    except MISSED:
        pass
    return get_item(x, key)


def _several_rows(x: Any, first: Any, last: Any) -> Any:
    """Of one column or of several, or else None."""
    data, (rows, columns) = x._data, x._dimnames
    if (chosen := several(first, len(data))) is None or (x._origin and chosen is not ALL):
        return None
    if (j := position(last, columns)) >= 0:
        part = data[chosen, j].copy() if type(chosen) is slice else data[:, j][chosen]
        return plain_vector(part, labels_at(rows, chosen)).traced(x) if len(part) > 1 else None
    block = _block(x, chosen, last)
    return None if block is None or 1 in block._data.shape else block


def _block(x: Any, chosen: Any, last: Any) -> Array | None:
    """Chosen rows and some columns, with nothing dropped."""
    data, (rows, columns) = x._data, x._dimnames
    if x._origin or (across := several(last, data.shape[1])) is None:
        return None
    if across is ALL:
        part = data[chosen].copy(order="K") if type(chosen) is slice else storage.take_within(data, chosen)
    else:
        part = data if chosen is ALL else storage.take_within(data, np.arange(len(data))[chosen])
        part, columns = (
            storage.take_within(part, np.arange(data.shape[1])[across], 1),
            labels_at(columns, across),
        )
    return plain_array(part, (labels_at(rows, chosen), columns), x.axis_names) if part.size else None


def get_without_dropping(x: Any, key: Any) -> Any:
    try:
        if (
            type(x) is Array
            and type(key) is tuple
            and len(key) == 2 == x.ndim
            and "class" not in x.attributes
        ):
            chosen = slice(i, i + 1) if (i := position(key[0])) >= 0 else several(key[0], len(x._data))
            if chosen is not None and (block := _block(x, chosen, key[1])) is not None:
                return block
    except MISSED:
        pass
    return get_undropped(x, key)


def get_from_list(x: Any, key: Any) -> Any:
    try:
        if type(key) is list and len(key) == 1 and not hooks.has_methods(x):
            if (i := position(key[0])) >= 0:
                return x.elements[i]
            if type(x) is List and (name := one_name(key[0])) and x.r_names is not None:
                return x.elements[x.r_names.tolist().index(name)]
        elif type(key) is tuple and (cell := cell_of_frame(x, key)):
            return cell[0].scalar(cell[1])
    except MISSED:
        pass
    return get_item(x, key)
