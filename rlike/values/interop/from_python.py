"""The way in: Python, NumPy and pandas objects as R values."""

from __future__ import annotations

import datetime
import sys
from collections.abc import ItemsView, Iterator, KeysView, Mapping, ValuesView
from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray
from rlike.values.conditions import RError, Unsupported, follows_r
from rlike.values.interop.from_arrow import from_arrow, is_arrow
from rlike.values.interop.from_numpy import from_numpy, from_scalars, is_missing, is_pandas_na
from rlike.values.interop.from_pandas import from_pandas, from_times
from rlike.values.types import storage
from rlike.values.types.array import Array
from rlike.values.types.classed import Classed
from rlike.values.types.integer64 import LARGEST_EXACT, integer64_from, is_too_long
from rlike.values.types.lists import List
from rlike.values.types.scalars import DOUBLE_TYPES, FROM_STORAGE, SCALARS, Double, Text, Whole, to_storage
from rlike.values.types.vector import Value, Vector, plain_vector

MAX_NESTING = 32
_OURS_OR_SCALAR = (Value, *SCALARS)
_TIMES = (datetime.date, datetime.timedelta, np.datetime64, np.timedelta64)
_CONTAINERS = (np.ndarray, list, tuple, range, dict, *_TIMES)


def is_pandas(x: Any) -> bool:
    pandas = sys.modules.get("pandas")
    if pandas is None or isinstance(x, _OURS_OR_SCALAR):
        return False
    return isinstance(
        x, (pandas.DataFrame, pandas.Series, pandas.Index, pandas.api.extensions.ExtensionArray)
    )


def is_foreign(x: Any) -> bool:
    """Whether x is a Python, NumPy, pandas, polars or Arrow container."""
    if isinstance(x, _OURS_OR_SCALAR):
        return False
    return isinstance(x, _CONTAINERS) or is_pandas(x) or is_pandas_na(x) or is_arrow(x)


def as_value(x: Any, copy: bool = True) -> Value:
    """Anything as an R value. R values pass through, a scalar is boxed, and None gives an empty vector.

    With `copy=False` the result may share the caller's memory, so it must not be returned or kept.
    """
    if isinstance(x, Value):
        return x
    if isinstance(x, SCALARS):
        r_type, item = to_storage(x)
        return plain_vector(np.array([item], storage.DTYPES[r_type]))
    if x is None:
        return Vector(np.empty(0, dtype=np.int8))
    if isinstance(x, np.ndarray):
        if x.dtype.kind in "mM" and x.ndim < 2:
            return from_times(x.reshape(-1))
        if x.dtype.kind in "iu" and x.ndim == 1 and is_too_long(np.ma.filled(x, 0)):
            return integer64_from(np.ma.filled(x, 0), np.ma.getmaskarray(x))
        return shaped(from_numpy(x, copy))
    if is_pandas(x):
        return from_pandas(x, copy)
    if is_pandas_na(x):
        return Vector(storage.missing("logical", 1))
    if isinstance(x, Mapping):
        return List(x.values(), map(str, x))
    if isinstance(x, range):
        return Vector(np.arange(x.start, x.stop, x.step))
    if isinstance(x, list | tuple | Iterator | KeysView | ValuesView | ItemsView):
        return _from_sequence(list(x), MAX_NESTING)
    if isinstance(x, _TIMES):
        return from_times([x])
    if is_arrow(x):
        return from_arrow(x)
    if hasattr(x, "__array__"):
        return as_value(np.asarray(x), copy)
    raise RError(f"cannot use a {type(x).__name__} as data")


def as_atomic(x: Any, argument: str = "x", copy: bool = True) -> Vector:
    """Anything but a list or data frame as a vector, factor or array."""
    try:
        value = as_value(x, copy)
    except RError as error:
        raise RError(f"{error} (in '{argument}')" if argument != "x" else str(error)) from None
    if not isinstance(value, Vector):
        # R may reach the methods of a script's own class from inside its functions.
        is_scripts = type(value) is List and "class" in value.attributes and follows_r()
        message = f"'{argument}' must be a vector or matrix, not a {value.r_class[0]}"
        raise (Unsupported if is_scripts else RError)(message)
    return value


def shaped(data: AnyArray) -> Vector:
    return Array(data) if data.ndim > 1 else Vector(data.reshape(-1))


def held(x: Any) -> Any:
    """What a list keeps of an element: something that the giver cannot change afterwards."""
    if isinstance(x, Value):
        return x.copy()
    if type(x) in DOUBLE_TYPES:
        return Whole(x) if isinstance(x, int) else Double(x)
    if type(x) is str:
        return Text(x)
    if isinstance(x, np.generic) and not isinstance(x, _TIMES):
        r_type, item = to_storage(x)
        return FROM_STORAGE[r_type](item)
    return as_value(x) if is_foreign(x) else x


def unboxed(result: Value, *arguments: Any) -> Any:
    """An elementwise result: a Python scalar when every argument was one."""
    for x in arguments:
        if not isinstance(x, SCALARS):
            return result
    return result.scalar(0) if isinstance(result, Vector) and len(result) == 1 else result


def _from_sequence(items: list[Any], depth_left: int) -> Value:
    """Scalars make a vector, rows of one length a matrix, and anything else a list."""
    if not depth_left:
        raise RError(f"cannot use lists nested more than {MAX_NESTING} deep")
    if all(isinstance(item, SCALARS) or is_missing(item, False) for item in items):
        if _are_long_ids(items):
            return integer64_from(np.array(list(map(int, items)), dtype=object), np.zeros(len(items), bool))
        return Vector(from_scalars(items))
    if all(isinstance(item, _TIMES) or is_missing(item, False) for item in items):
        return from_times(items)
    items = [_from_sequence(list(x), depth_left - 1) if isinstance(x, list | tuple) else x for x in items]
    if not all(isinstance(item, (*SCALARS, Vector, np.ndarray)) for item in items):
        return List(items)
    rows = [as_atomic(item) for item in items]
    if len({row.shape for row in rows}) > 1 or any(isinstance(row, Classed) for row in rows):
        return List(items)
    r_type = storage.common_type(row.r_type for row in rows)
    data = np.stack([storage.coerce(row.data, r_type) for row in rows])
    # Elements of named vectors are vectors of length 1, which stand for scalars here.
    if any(isinstance(item, SCALARS) or _is_named_element(item) for item in items):
        return Vector(data.reshape(-1))
    return shaped(data)


def _are_long_ids(items: list[Any]) -> bool:
    """Whether these are all whole numbers of 64 bits, some of which a double would round."""
    if not all(isinstance(item, int | np.integer) for item in items):
        return False
    largest = max(map(abs, map(int, items)), default=0)
    return LARGEST_EXACT < largest < 2**64 and any(int(item) != float(item) for item in items)


def _is_named_element(x: Any) -> bool:
    return isinstance(x, Vector) and len(x) == 1 and x.r_names is not None
