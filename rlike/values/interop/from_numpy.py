"""NumPy arrays and runs of Python scalars as R's storage."""

from __future__ import annotations

import math
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray
from rlike.numeric.execution.row_blocks import copied
from rlike.values.conditions import RError
from rlike.values.types import storage
from rlike.values.types.integer64 import is_too_long
from rlike.values.types.scalars import NA, to_storage


def is_pandas_na(x: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and (x is pandas.NA or x is pandas.NaT)


def from_numpy(x: AnyArray, copy: bool) -> AnyArray:
    if type(x) is not np.ndarray and isinstance(x, np.ma.MaskedArray):
        return storage.with_na(from_numpy(np.asarray(x), copy=True), np.ma.getmaskarray(x))
    x = np.asarray(x)
    if x.dtype == object:
        return from_scalars(x.ravel().tolist()).reshape(x.shape)
    if x.dtype.kind in "iu" and is_too_long(x):
        raise RError(
            "a matrix cannot hold whole numbers beyond 2^53 exactly: use .astype(float) to round them"
        )
    # Our own int8 means logical, and our int32 has no room for its lowest value.
    if x.dtype == np.int8 or (x.dtype == np.int32 and storage.is_na(x).any()):
        x = x.astype(np.int64)
    data = storage.stored(x)
    return copied(data) if copy and np.may_share_memory(data, x) else data


def from_scalars(items: Sequence[Any]) -> AnyArray:
    kinds = set(map(type, items))
    if kinds and kinds <= {float, int}:
        with suppress(OverflowError):
            return np.array(items, dtype=float)
    if kinds == {str}:
        return storage.strings(items)
    among_text = any(issubclass(kind, str) for kind in kinds)
    typed = [to_storage(NA if is_missing(item, among_text) else item) for item in items]
    types = storage.strings(r_type for r_type, _ in typed)
    result = storage.missing(storage.common_type(set(types)), len(items))
    for r_type in set(types):
        same = np.array([item for own, item in typed if own == r_type], dtype=storage.DTYPES[r_type])
        result[types == r_type] = storage.coerce(same, storage.type_of(result))
    return result


def is_missing(item: Any, among_text: bool) -> bool:
    """pandas marks missing text with a plain NaN, which stays so in `.to_numpy()` and `.tolist()`."""
    return item is None or is_pandas_na(item) or (among_text and type(item) is float and math.isnan(item))
