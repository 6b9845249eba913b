"""Running sums, products and extremes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray
from rlike.numeric.summation import running_sums
from rlike.values import DataFrame, Factor, RError, Unsupported, Vector, as_value, export, storage


def _running(x: Any, accumulate: Callable[[AnyArray], AnyArray], keeps_integers: bool = True) -> Any:
    value = as_value(x, copy=False)
    if isinstance(value, DataFrame):
        return value.with_columns([_running(column, accumulate, keeps_integers) for column in value])
    if not isinstance(value, Vector) or isinstance(value, Factor):
        raise RError(f"cannot accumulate a {value.r_class[0]}")
    if value.r_type == "complex":
        raise Unsupported("running sums, products and extremes of complex numbers are not supported")
    data = value.doubles().ravel(order="F")
    with np.errstate(all="ignore"):
        result = accumulate(data)
    if np.isnan(result[-1:]).any():
        result = storage.with_na(result, np.logical_or.accumulate(storage.is_true_na(data)))
    is_whole = keeps_integers and value.r_type in ("logical", "integer") and x is not None
    return Vector(storage.coerce(result, "integer") if is_whole else result, value.r_names)


@export
def cumsum(x: Any) -> Any:
    """Running sums."""
    return _running(x, running_sums)


@export
def cumprod(x: Any) -> Any:
    """Running products."""
    return _running(x, np.cumprod, keeps_integers=False)


@export
def cummax(x: Any) -> Any:
    """Running maxima."""
    return _running(x, np.maximum.accumulate)


@export
def cummin(x: Any) -> Any:
    """Running minima."""
    return _running(x, np.minimum.accumulate)
