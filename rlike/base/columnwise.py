"""Summaries that can take all the columns of a matrix in one step, which spares `apply` a call for each."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base import ordering, sums
from rlike.numeric import summation
from rlike.numeric.arrays import AnyArray
from rlike.values import Array, Vector, storage
from rlike.values.vector import positions_from

# It gets at least two rows of finite numbers. It gives one or more results for each column, or declines.
Columnwise = Callable[[AnyArray], Vector | None]

_FEWEST_COLUMNS = 50
_forms: dict[Callable[..., Any], Columnwise] = {}
_heeding_shape: set[Callable[..., Any]] = set()


def columnwise(function: Callable[..., Any], heeds_shape: bool = False) -> Callable[[Columnwise], Columnwise]:
    """Register the form of a public function that summarises every column at once.

    A function that `heeds_shape` treats a matrix otherwise than the vector of its elements.
    """
    if heeds_shape:
        _heeding_shape.add(function)
    return lambda form: _forms.setdefault(function, form)


def all_columns_at_once(
    function: Callable[..., Any], data: AnyArray, were_matrices: bool = False
) -> Vector | None:
    """The function's result for each column, or None if it has to be called on each."""
    form = _forms.get(function) if hasattr(function, "r_export") else None
    if form is None or (were_matrices and function in _heeding_shape):
        return None
    if data.shape[0] < 2 or data.shape[1] < _FEWEST_COLUMNS or data.dtype.kind not in "if":
        return None
    is_complete = np.isfinite(data).all() if data.dtype.kind == "f" else not storage.is_na(data).any()
    return form(data) if is_complete else None


@columnwise(sums.sum)
def _sums(data: AnyArray) -> Vector:
    return Vector(summation.column_sums(data) if data.dtype.kind == "f" else data.sum(axis=0, dtype=np.int64))


@columnwise(sums.mean)
def _means(data: AnyArray) -> Vector:
    return Vector(summation.column_averages(storage.coerce(data, "double"), len(data)))


@columnwise(sums.prod)
def _products(data: AnyArray) -> Vector | None:
    try:
        with np.errstate(over="raise", under="raise"):
            return Vector(data.prod(axis=0, dtype=float))
    except FloatingPointError:
        return None


@columnwise(sums.max)
def _maxima(data: AnyArray) -> Vector:
    return _as_numbers(data.max(axis=0))


@columnwise(sums.min)
def _minima(data: AnyArray) -> Vector:
    return _as_numbers(data.min(axis=0))


def _as_numbers(extremes: AnyArray) -> Vector:
    return Vector(storage.coerce(extremes, storage.common_type(["integer", storage.type_of(extremes)])))


@columnwise(sums.range)
def _ranges(data: AnyArray) -> Vector:
    return Array(_as_numbers(np.array([data.min(axis=0), data.max(axis=0)])).data)


@columnwise(sums.any)
def _any(data: AnyArray) -> Vector | None:
    return Vector(data.max(axis=0)) if storage.type_of(data) == "logical" else None


@columnwise(sums.all)
def _all(data: AnyArray) -> Vector | None:
    return Vector(data.min(axis=0)) if storage.type_of(data) == "logical" else None


@columnwise(ordering.which_max)
def _first_maxima(data: AnyArray) -> Vector:
    return positions_from(data.argmax(axis=0))


@columnwise(ordering.which_min)
def _first_minima(data: AnyArray) -> Vector:
    return positions_from(data.argmin(axis=0))
