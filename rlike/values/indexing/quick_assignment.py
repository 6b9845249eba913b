"""Writing through the subscripts of `quick_keys`, into a value with no class."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.values.indexing import assignment, frame_assignment
from rlike.values.indexing.quick_keys import MISSED, cell_of_array, cell_of_frame, one_name, position, several
from rlike.values.indexing.subscripts import ALL
from rlike.values.interop.from_python import held
from rlike.values.types import storage
from rlike.values.types.array import Array
from rlike.values.types.lists import List
from rlike.values.types.scalars import PLAIN_NUMBERS, Double, Integer, Logical, Text
from rlike.values.types.single import ONES, Single, SingleTruth
from rlike.values.types.storage import DOUBLE, INTEGER
from rlike.values.types.vector import Positions, Vector


def _fitting(value: Any, dtype: Any) -> Any:
    """A value as the number or flat array to store, if it leaves the type of the storage as it is."""
    kind = type(value)
    if kind in ONES:
        return value._number if dtype is DOUBLE or (dtype is INTEGER and type(value._number) is int) else None
    if dtype is DOUBLE and kind in PLAIN_NUMBERS:
        return value.real
    if kind is Vector or kind is Positions or kind is Array:
        data = value._data
        if data.dtype is dtype or (dtype is DOUBLE and data.dtype.kind == "i" and not storage.has_na(data)):
            return data.item() if data.size == 1 else data.ravel(order="F")
    elif kind is str or kind is Text:
        return str(value) if dtype.kind == "O" else None
    elif kind is Integer:
        return value.real if dtype is INTEGER and abs(value.real) <= storage.LARGEST_INTEGER else None
    elif (kind is Logical or kind is bool or kind is SingleTruth) and dtype.kind in "if":
        return bool(value)
    return None


def set_in_vector(x: Any, key: Any, value: Any) -> None:
    kind = type(x)
    if (kind is Vector or kind is Array) and not x.attributes:
        if not x._owns_data:
            assignment.make_writable(x, x.r_type)
        data = x._data
        try:
            if type(value) is Double and data.dtype is DOUBLE:
                new, is_one = value, True
            elif type(value) is Single and data.dtype is DOUBLE:
                new, is_one = value._number, True
            else:
                new = _fitting(value, data.dtype)
                is_one = new is not None and type(new) is not np.ndarray
            if is_one and kind is Vector and type(key) in PLAIN_NUMBERS:
                if 0 <= (i := int(key) - 1) < len(data):
                    data[i] = new
                    return
            elif is_one and type(key) is tuple and len(key) == 2 == data.ndim:
                first, last = key
                i = int(first) - 1 if type(first) in PLAIN_NUMBERS else position(first, x._dimnames[0])
                j = int(last) - 1 if type(last) in PLAIN_NUMBERS else position(last, x._dimnames[1])
                if i >= 0 and j >= 0:
                    data[i, j] = new
                    return
            if (is_one and _set_element(x, key, new)) or (new is not None and _set_several(x, key, new)):
                return
        except MISSED:
            pass
    assignment.set_in_vector(x, key, value)


def _set_element(x: Any, key: Any, new: Any) -> bool:
    """One element, which may be in the spare room after a vector's last."""
    if x._data.ndim > 1:
        if (cell := cell_of_array(x, key)) is not None:
            x._data[cell] = new
        return cell is not None
    if (i := position(key, x.r_names)) < 0:
        return False
    if i >= len(x._data) and x._capacity is not None and x.r_names is None and not x._is_column:
        x._capacity[i] = new
        x._data = x._capacity[: i + 1]
    x._data[i] = new
    return True


def _set_several(x: Any, key: Any, new: Any) -> bool:
    """Part of a vector, or of one row or column, from one value or from as many as it has."""
    data, index = x._data, None
    if data.ndim == 1:
        index = several(key, len(data))
    elif data.ndim == 2 and type(key) is tuple and len(key) < 3:
        first, last = key if len(key) == 2 else (key[0], ALL)
        if (i := position(first, x._dimnames[0])) >= 0:
            data, index = data[i], several(last, data.shape[1])
        elif (j := position(last, x._dimnames[1])) >= 0:
            data, index = data[:, j], several(first, len(data))
    if index is None:
        return False
    if type(new) is np.ndarray:
        if len(new) != len(data[index] if type(index) is slice else index):
            return False
        # NumPy does not guard a list of positions against values that share the memory.
        new = new if type(index) is slice else new.copy()
    data[index] = new
    return True


def set_in_list(x: Any, key: Any, value: Any) -> None:
    if type(x) is List and value is not None and not x.attributes:
        try:
            i = position(key[0]) if type(key) is list and len(key) == 1 else -1
        except MISSED:
            i = -1
        name = one_name(key[0]) if type(key) is list and len(key) == 1 else key if type(key) is str else ""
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
        cell = cell_of_frame(x, key) if type(key) is tuple else None
    except MISSED:
        cell = None
    if cell and (new := _fitting(value, cell[0]._data.dtype)) is not None and type(new) is not np.ndarray:
        set_in_vector(cell[0], cell[1] + 1, value)
    else:
        frame_assignment.set_in_frame(x, key, value)
