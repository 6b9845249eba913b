"""Summaries that can take all the columns of a matrix in one step, which spares a call for each."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.vectors import ordering, sums
from rlike.numeric.arrays import AnyArray
from rlike.numeric.vectors import summation
from rlike.values import Vector
from rlike.values.types import storage
from rlike.values.types.vector import positions_from

# It gets one or more rows of finite numbers. It gives one or more results for each column, or declines.
Columnwise = Callable[[AnyArray], Vector | None]

# The fewest columns for which a form is used: one that adds them up, and one that only compares.
_MANY, _SEVERAL = 50, 4
_forms: dict[Callable[..., Any], Columnwise] = {}
_fewest: dict[Callable[..., Any], int] = {}
_heeding_shape: set[Callable[..., Any]] = set()


def columnwise(
    function: Callable[..., Any], heeds_shape: bool = False, fewest: int = _MANY
) -> Callable[[Columnwise], Columnwise]:
    """Register the form of a public function that summarises every column at once.

    A function that `heeds_shape` treats a matrix otherwise than the vector of its elements.
    """
    _fewest[function] = fewest
    if heeds_shape:
        _heeding_shape.add(function)
    return lambda form: _forms.setdefault(function, form)


def form_of(
    function: Callable[..., Any], count: int, options: dict[str, Any], of_matrices: bool = False
) -> Columnwise | None:
    """What stands in for `count` calls of a function with these options, if anything does."""
    form = _forms.get(function) if hasattr(function, "r_export") else None
    if form is None or count < _fewest[function] or (of_matrices and function in _heeding_shape):
        return None
    # A form sees no NA, so this one option makes no difference.
    is_only_na_rm = list(options) == ["na_rm"] and isinstance(options["na_rm"], bool)
    if options and not (is_only_na_rm and "na_rm" in inspect.signature(function).parameters):
        return None
    return lambda data: form(data) if _are_finite_numbers(data) else None


def _are_finite_numbers(data: AnyArray) -> bool:
    if not data.size or data.dtype.kind not in "if":
        return False
    return bool(np.isfinite(data).all() if data.dtype.kind == "f" else not storage.is_na(data).any())


@columnwise(sums.sum)
def _sums(data: AnyArray) -> Vector | None:
    totals = summation.column_sums(data) if data.dtype.kind == "f" else summation.whole_column_sums(data)
    return Vector(totals) if np.isfinite(totals).all() else None


@columnwise(sums.mean)
def _means(data: AnyArray) -> Vector:
    return Vector(summation.column_averages(storage.coerce(data, "double"), len(data)))


@columnwise(sums.max, fewest=_SEVERAL)
def _maxima(data: AnyArray) -> Vector:
    return _as_numbers(data.max(axis=0))


@columnwise(sums.min, fewest=_SEVERAL)
def _minima(data: AnyArray) -> Vector:
    return _as_numbers(data.min(axis=0))


def _as_numbers(extremes: AnyArray) -> Vector:
    return Vector(storage.coerce(extremes, storage.common_type(["integer", storage.type_of(extremes)])))


@columnwise(sums.any, fewest=_SEVERAL)
def _any(data: AnyArray) -> Vector | None:
    return Vector(data.max(axis=0)) if storage.type_of(data) == "logical" else None


@columnwise(sums.all, fewest=_SEVERAL)
def _all(data: AnyArray) -> Vector | None:
    return Vector(data.min(axis=0)) if storage.type_of(data) == "logical" else None


@columnwise(ordering.which_max, fewest=_SEVERAL)
def _first_maxima(data: AnyArray) -> Vector:
    return positions_from(data.argmax(axis=0))


@columnwise(ordering.which_min, fewest=_SEVERAL)
def _first_minima(data: AnyArray) -> Vector:
    return positions_from(data.argmin(axis=0))
