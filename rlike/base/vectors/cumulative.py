"""Running sums, products and extremes."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.language import export
from rlike.numeric.arrays import AnyArray
from rlike.numeric.vectors import summation
from rlike.values import Classed, DataFrame, RError, Vector, as_value, warn
from rlike.values.types import storage
from rlike.values.types.vector import plain_vector

Scan = Callable[[AnyArray], AnyArray]


def _running(x: Any, on_doubles: Scan, on_integers: Scan | None, on_complex: Scan | None = None) -> Any:
    value = x if type(x) is Vector else as_value(x, copy=False)
    if not isinstance(value, Vector) or isinstance(value, Classed):
        if not isinstance(value, DataFrame):
            raise RError(f"cannot accumulate a {value.r_class[0]}")
        return value.with_columns([_running(column, on_doubles, on_integers, on_complex) for column in value])
    data = value._data.ravel(order="F")
    if (kind := data.dtype.kind) == "c":
        if on_complex is None:
            raise RError("complex numbers have no order, and so no running extremes")
        result = storage.quietly(on_complex, data)
    elif on_integers and kind == "i" and x is not None:
        result = _until_na(storage.coerce(data, "integer"), on_integers)
    else:
        data = data if kind == "f" else storage.coerce(data, "double")
        result = on_doubles(data)
        if len(result) and math.isnan(result.item(-1)):
            result[storage.first_true_na(data) :] = storage.NA_DOUBLE
    return plain_vector(result, value.r_names)


def _until_na(data: AnyArray, scan: Scan) -> AnyArray:
    """An integer result is NA from the first NA, or overflow, onwards."""
    known = scan(data[: storage.first_true_na(data)] if storage.has_na(data) else data)
    if len(known) == len(data):
        return known
    return np.concatenate([known, storage.missing("integer", len(data) - len(known))])


def _integer_sums(data: AnyArray) -> AnyArray:
    sums = np.add.accumulate(data.astype(np.int64))
    if storage.largest_magnitude(sums) > storage.LARGEST_INTEGER:
        sums = sums[: (np.abs(sums) > storage.LARGEST_INTEGER).argmax()]
        warn("integer overflow gave NA: use cumsum(as_numeric(x))")
    return sums.astype(np.int32)


@export(group="Math", rows=("x",))
def cumsum(x: Any) -> Any:
    """Running sums."""
    return _running(x, summation.running_sums, _integer_sums, np.cumsum)


@export(group="Math", rows=("x",))
def cumprod(x: Any) -> Any:
    """Running products."""
    return _running(x, summation.running_products, None, np.cumprod)


@export(group="Math", rows=("x",))
def cummax(x: Any) -> Any:
    """Running maxima."""
    return _running(x, np.maximum.accumulate, np.maximum.accumulate)


@export(group="Math", rows=("x",))
def cummin(x: Any) -> Any:
    """Running minima."""
    return _running(x, np.minimum.accumulate, np.minimum.accumulate)
