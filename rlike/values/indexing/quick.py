"""The subscripts that loops use at every step: those within range, into a value with no class.

Each function answers only where the full rules would give the same, and otherwise hands over to them.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.values.indexing import assignment, frame_assignment
from rlike.values.indexing.extraction import get_item
from rlike.values.indexing.subscripts import ALL, all_but, is_empty
from rlike.values.interop.from_python import held
from rlike.values.types import hooks, storage
from rlike.values.types.array import Array, plain_array
from rlike.values.types.factor import Factor
from rlike.values.types.frame import DataFrame
from rlike.values.types.lists import List
from rlike.values.types.scalars import FROM_STORAGE, PLAIN_NUMBERS, Double, Integer, Logical, Text, Whole
from rlike.values.types.single import Single, SingleTruth, single
from rlike.values.types.storage import DOUBLE
from rlike.values.types.vector import Labels, Positions, Vector, plain_vector

# A subscript out of range, or one that is NA, infinite or beyond any double.
_MISSED = (IndexError, ValueError, OverflowError)
_INTEGER, _LOGICAL = storage.DTYPES["integer"], storage.DTYPES["logical"]
# Stands for the last of three or more subscripts, which no shortcut for a matrix takes.
_NO_KEY: Any = object()
_WHOLE = (int, Whole, Integer)
# NumPy subtracts an array sooner than a Python number.
_ONE = np.array(1, dtype=np.intp)


def _position(key: Any, names: Labels = None) -> int:
    """The 0-based position that one positive number or name selects. It is negative for any other key."""
    kind = type(key)
    if kind in PLAIN_NUMBERS:
        return int(key) - 1
    if kind is Single:
        return int(key._number) - 1
    if (
        (kind is Positions or kind is Vector)
        and key._data.size == 1
        and key._data.dtype in (_INTEGER, DOUBLE)
    ):
        return int(key._data.item()) - 1
    return names.tolist().index(name) if names is not None and (name := _name(key)) else -1


def _name(key: Any) -> str:
    """The one name that a key gives, and otherwise an empty string."""
    if type(key) is Vector and key._data.size == 1 and not key.attributes:
        key = key._data.item()
    return str(key) if type(key) is str or type(key) is Text else ""


def _several(key: Any, extent: int) -> Any:
    """A NumPy index for a range, a full mask, or positions in range to keep or drop. Otherwise None."""
    kind = type(key)
    if kind is slice:
        if key.step is None and type(key.start) in _WHOLE and type(key.stop) in _WHOLE:
            return (
                slice(key.start.real - 1, key.stop.real)
                if 0 < key.start.real <= key.stop.real <= extent
                else None
            )
        return ALL if is_empty(key) else None
    if kind in PLAIN_NUMBERS:
        return all_but(-int(key) - 1, extent) if -extent <= key.real <= -1 else None
    if (kind is not Vector and kind is not Positions) or key._data.dtype.kind not in "if":
        return None
    data = key._data
    lowest, highest = storage.extremes(data)
    if data.dtype is _LOGICAL:
        return data.view(bool).nonzero()[0] if lowest >= 0 and len(data) == extent else None
    if -extent <= lowest and highest <= -1:
        return all_but(~data.astype(np.intp), extent)
    return data.astype(np.intp) - _ONE if lowest >= 1 and highest <= extent else None


def _part_of_matrix(x: Any, key: tuple[Any, ...]) -> Any:
    """Several rows of one column or of several, or else None."""
    data, (rows, columns) = x._data, x._dimnames
    if len(key) > 2 or x._origin or (chosen := _several(key[0], len(data))) is None:
        return None
    rows = None if rows is None else rows[chosen]
    if len(key) == 1 or is_empty(key[1]):
        part = data[chosen].copy(order="K") if type(chosen) is slice else storage.take(data, chosen)
        return plain_array(part, (rows, columns), x.axis_names) if min(part.shape) > 1 else None
    if (j := _position(key[1], columns)) >= 0:
        return plain_vector(part.copy(), rows) if len(part := data[chosen, j]) > 1 else None
    if (across := _several(key[1], data.shape[1])) is None:
        return None
    part = data if chosen is ALL else storage.take(data, np.arange(len(data))[chosen])
    part = storage.take(part, np.arange(data.shape[1])[across], 1)
    labels = rows, None if columns is None else columns[across]
    return plain_array(part, labels, x.axis_names) if min(part.shape) > 1 else None


def _cell_of_array(x: Any, key: Any) -> tuple[int, ...] | None:
    """The NumPy index of one element of an array, by one subscript or by one for each dimension."""
    keys = key if type(key) is tuple and len(key) == x._data.ndim else (key,)
    if x.attributes or not PLAIN_NUMBERS.issuperset(map(type, keys)):
        return None
    index = tuple([int(each) - 1 for each in keys])
    if min(index) < 0:
        return None
    if len(index) == x._data.ndim:
        return index
    return divmod(index[0], len(x._data))[::-1] if x._data.ndim == 2 and x._data.size else None


def get_from_vector(x: Any, key: Any) -> Any:
    try:
        if type(x) is Vector and not x.attributes:
            data, names = x._data, x.r_names
            if type(key) in PLAIN_NUMBERS and (i := int(key) - 1) >= 0:
                pass
            elif type(key) is Single and names is None and not x._origin and (i := int(key._number) - 1) >= 0:
                return plain_vector(data[[i]]) if data.dtype is not DOUBLE else single(data.item(i))
            elif x._origin or (chosen := _several(key, len(data))) is None:
                i = _position(key, names) if type(key) is str or type(key) is Text else -1
            else:
                part = data[chosen].copy() if type(chosen) is slice else data[chosen]
                return plain_vector(part, None if names is None else names[chosen])
            if i >= 0:
                item = data.item(i)
                if names is not None:
                    return plain_vector(data[i : i + 1].copy(), names[i : i + 1])
                return Double(item) if type(item) is float else FROM_STORAGE[x.r_type](item)
        elif type(x) is Array and type(key) is tuple and x._data.ndim == 2 and "class" not in x.attributes:
            first, last = key if len(key) == 2 else (key[0], ALL if len(key) == 1 else _NO_KEY)
            rows, columns = x._dimnames
            i = int(first) - 1 if type(first) in PLAIN_NUMBERS else _position(first, rows)
            if i >= 0 and type(last) is slice and last.start is last.stop is last.step is None:
                if len(line := x._data[i]) > 1:
                    return plain_vector(line.copy(), columns)
            elif type(first) in PLAIN_NUMBERS and type(last) in PLAIN_NUMBERS and i >= 0:
                j = int(key[1]) - 1
                # An element keeps a name if just one dimension offers one.
                if j >= 0 and (rows is None) is (columns is None):
                    item = x._data.item(i, j)
                    return Double(item) if type(item) is float else FROM_STORAGE[x.r_type](item)
            elif is_empty(first) and (j := _position(last, columns)) >= 0 and len(line := x._data[:, j]) > 1:
                return plain_vector(line.copy(), rows).traced(x)
            elif (part := _part_of_matrix(x, key)) is not None:
                return part
        elif type(x) is Array and (cell := _cell_of_array(x, key)) is not None:
            if not x.has_dimnames or (type(key) is not tuple and len(cell) > 1):
                return FROM_STORAGE[x.r_type](x._data.item(cell))
        elif type(x) is Array and type(key) in (Vector, Positions) and x.shape[1:] == (1,):
            # One column, as a product gives.
            if not (x.attributes or x._origin) and (chosen := _several(key, len(x))) is not None:
                return plain_vector(x._data[chosen, 0])
        elif type(x) is Factor and not x.attributes and "factor" not in hooks.overloaded and not x.ordered:
            is_one = type(key) in PLAIN_NUMBERS and key.real >= 1
            chosen = np.array([int(key) - 1]) if is_one else _several(key, len(x))
            if isinstance(chosen, np.ndarray):
                return x.take(chosen)
        elif type(x) is Positions and x.r_names is None and not (x.attributes or x._origin):
            is_one = type(key) in PLAIN_NUMBERS and key.real >= 1
            if (chosen := [int(key) - 1] if is_one else _several(key, len(x))) is not None:
                return Positions(x._data[chosen].copy())
    except _MISSED:
        pass
    return get_item(x, key)


def get_from_list(x: Any, key: Any) -> Any:
    try:
        if type(key) is list and len(key) == 1 and not hooks.has_methods(x):
            if (i := _position(key[0])) >= 0:
                return x.elements[i]
            if type(x) is List and (name := _name(key[0])) and x.r_names is not None:
                return x.elements[x.r_names.tolist().index(name)]
        elif type(key) is tuple and (cell := _cell(x, key)):
            return cell[0].scalar(cell[1])
    except _MISSED:
        pass
    return get_item(x, key)


def _cell(x: Any, key: tuple[Any, ...]) -> tuple[Vector, int] | None:
    """The column and the 0-based row of one cell of a data frame."""
    if type(x) is not DataFrame or len(key) != 2 or type(key[0]) not in PLAIN_NUMBERS or hooks.has_methods(x):
        return None
    i, across = int(key[0]) - 1, key[1]
    if isinstance(across, str) and across:
        j = x.column_names().index(across)
    else:
        j = int(across) - 1 if type(across) in PLAIN_NUMBERS else -1
    is_cell = 0 <= i < x.n_rows and j >= 0 and type(x.elements[j]) is Vector and not x.elements[j].attributes
    return (x.elements[j], i) if is_cell else None


def _fitting(value: Any, dtype: Any) -> Any:
    """A value as the number or flat array to store, if it leaves the type of the storage as it is."""
    kind = type(value)
    if dtype is DOUBLE:
        if kind in PLAIN_NUMBERS:
            return value.real
        if kind is Single:
            return value._number
    if kind is Vector or kind is Positions or kind is Array:
        data = value._data
        if data.dtype is dtype or (dtype is DOUBLE and data.dtype.kind == "i" and not storage.has_na(data)):
            return data.item() if data.size == 1 else data.ravel(order="F")
    elif kind is str or kind is Text:
        return str(value) if dtype.kind == "O" else None
    elif kind is Integer:
        return value.real if dtype is _INTEGER and abs(value.real) <= storage.LARGEST_INTEGER else None
    elif (kind is Logical or kind is bool or kind is SingleTruth) and dtype.kind in "if":
        return bool(value)
    return None


def set_in_vector(x: Any, key: Any, value: Any) -> None:
    if (type(x) is Vector or type(x) is Array) and not x.attributes:
        if not x._owns_data:
            assignment.make_writable(x, x.r_type)
        data = x._data
        try:
            if type(value) is Double and data.dtype is DOUBLE:
                new: Any = value
            elif type(value) is Single and data.dtype is DOUBLE:
                new = value._number
            else:
                new = _fitting(value, data.dtype)
            if new is None:
                pass
            elif data.ndim == 1:
                i = int(key) - 1 if type(key) in PLAIN_NUMBERS else _position(key, x.r_names)
                if i >= 0 and type(new) is not np.ndarray:
                    if i < len(data):
                        data[i] = new
                        return
                    if x._capacity is not None and x.r_names is None and not x._is_column:
                        x._capacity[i] = new
                        x._data = x._capacity[: i + 1]
                        return
                elif type(new) is not np.ndarray and (chosen := _several(key, len(data))) is not None:
                    data[chosen] = new
                    return
            elif type(x) is Array and data.ndim == 2 and type(key) is tuple:
                if type(new) is not np.ndarray and len(key) == 2:
                    i, j = _position(key[0], x._dimnames[0]), _position(key[1], x._dimnames[1])
                    if i >= 0 and j >= 0:
                        data[i, j] = new
                        return
                if _set_line(data, key, new):
                    return
            elif type(new) is not np.ndarray and (cell := _cell_of_array(x, key)) is not None:
                data[cell] = new
                return
        except _MISSED:
            pass
    assignment.set_in_vector(x, key, value)


def _set_line(data: Any, key: tuple[Any, ...], new: Any) -> bool:
    """Assign to a whole row or column, if that is what the key selects."""
    first, last = key if len(key) == 2 else (key[0], ALL if len(key) == 1 else _NO_KEY)
    axis, i = (0, _position(first)) if is_empty(last) else (1, _position(last) if is_empty(first) else -1)
    if i < 0 or (type(new) is np.ndarray and len(new) != data.shape[1 - axis]):
        return False
    data[(ALL, i) if axis else i] = new
    return True


def set_in_list(x: Any, key: Any, value: Any) -> None:
    if type(x) is List and value is not None and not x.attributes:
        try:
            i = _position(key[0]) if type(key) is list and len(key) == 1 else -1
        except _MISSED:
            i = -1
        name = _name(key[0]) if type(key) is list and len(key) == 1 else key if type(key) is str else ""
        if name and x.r_names is not None:
            names = x.r_names.tolist()
            if name in names:
                i = names.index(name)
            elif type(key) is list and not x._is_column:
                x.elements.append(held(value))
                x.r_names = np.concatenate([x.r_names, storage.strings([name])])
                return
        if 0 <= i < len(x.elements) or (i == len(x.elements) and x.r_names is None and not x._is_column):
            x.elements[i : i + 1] = [held(value)]
            return
    assignment.set_in_list(x, key, value)


def set_in_frame(x: Any, key: Any, value: Any) -> None:
    try:
        cell = _cell(x, key) if type(key) is tuple else None
    except _MISSED:
        cell = None
    if cell and (new := _fitting(value, cell[0]._data.dtype)) is not None and type(new) is not np.ndarray:
        set_in_vector(cell[0], cell[1] + 1, value)
    else:
        frame_assignment.set_in_frame(x, key, value)
