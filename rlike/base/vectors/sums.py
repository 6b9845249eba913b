"""Reductions to one value. These hide Python's sum, min, max, range, all and any in this file."""

from __future__ import annotations

import builtins
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rlike.base.vectors.building import c, joined_numbers
from rlike.base.vectors.ordering import sort_key
from rlike.language import export
from rlike.numeric.arrays import AnyArray
from rlike.numeric.vectors import summation
from rlike.values import (
    Array,
    Classed,
    DataFrame,
    Double,
    Integer,
    List,
    Positions,
    RError,
    RStops,
    Vector,
    as_atomic,
    as_value,
    warn,
)
from rlike.values.inputs import as_flag, as_number
from rlike.values.interop.items import lone_number
from rlike.values.types import storage
from rlike.values.types.scalars import FROM_STORAGE, NA, NA_integer_, NA_real_

_PLAIN = (Vector, Array, Positions)
# Python adds so few whole numbers before NumPy has started.
_FEW = 100


def _pooled(name: str, values: tuple[Any, ...], na_rm: Any, allows_text: bool = False) -> AnyArray:
    """All the elements of all the arguments, flat."""
    if len(values) == 1 and type(x := values[0]) in _PLAIN and x._data.dtype.kind != "O" and not na_rm:
        return x._data if x._data.ndim == 1 else x._data.ravel(order="K")  # type: ignore[no-any-return]
    if len(values) > 1 and not na_rm and (numbers := joined_numbers(values)) is not None:
        return numbers._data
    pieces = []
    for x in values:
        value = as_value(x, copy=False)
        for part in value if isinstance(value, DataFrame) else [value]:
            is_text = part.r_type == "character" and (not allows_text or isinstance(value, DataFrame))
            if not isinstance(part, Vector) or isinstance(part, Classed) or is_text:
                raise RError(
                    f"{name}() needs numbers, but was given {'text' if is_text else 'a ' + part.r_class[0]}"
                )
            pieces.append(part._data.ravel(order="K"))
    data = pieces[0] if len(pieces) == 1 else storage.concatenated([*pieces, np.empty(0, dtype=np.int8)])
    return data[~storage.is_na(data)] if as_flag(na_rm, "na_rm") else data


def _starts_classed(values: Sequence[Any]) -> bool:
    if not values or type(values[0]) in _PLAIN or isinstance(values[0], int | float):
        return False
    return isinstance(as_value(values[0], copy=False), Classed)


def on_storage(name: str, values: tuple[Any, ...], function: Callable[[Vector], Any]) -> Vector:
    """A summary of classed vectors, such as dates, from that of their storage."""
    pooled = c(*values)
    if not (isinstance(pooled, Classed) and pooled.allows(name)):
        raise RStops(f"{name}() needs numbers, but was given a {as_value(values[0]).r_class[0]}")
    result = as_atomic(function(Vector(pooled.data)))
    return pooled.like(result.data, result.r_names)


def _double(result: float, data: AnyArray) -> Double:
    """NA in the data outranks NaN in the result."""
    return NA_real_ if math.isnan(result) and storage.first_true_na(data) < len(data) else Double(result)


def whole_sum(data: AnyArray) -> int:
    """Of flat integers or truths with no NA."""
    if len(data) < _FEW:
        return data.tobytes().count(1) if data.itemsize == 1 else builtins.sum(data.tolist())
    return int(np.count_nonzero(data) if data.itemsize == 1 else data.sum(dtype=np.int64))


@export(group="Summary")
def sum(*values: Any, na_rm: bool = False) -> Any:
    """The sum of all elements."""
    if len(values) == 1 and type(x := values[0]) is Vector and x._data.dtype.kind != "O" and not na_rm:
        data = x._data
    elif _starts_classed(values):
        return on_storage("sum", values, lambda numbers: sum(numbers, na_rm=na_rm))
    else:
        data = _pooled("sum", values, na_rm)
    if data.dtype.kind == "f":
        return Double(result) if (result := summation.total(data)) == result else _double(result, data)
    if data.dtype.kind == "c":
        return complex(data.sum())
    if storage.has_na(data):
        return NA_integer_
    whole = whole_sum(data)
    return Integer(whole) if abs(whole) <= storage.LARGEST_INTEGER else Double(whole)


@export(group="Summary")
def prod(*values: Any, na_rm: bool = False) -> Any:
    """The product of all elements."""
    data = _pooled("prod", values, na_rm)
    if data.dtype.kind == "c":
        return complex(data.prod())
    return _double(summation.product(storage.coerce(data, "double")), data)


@export(generic=True)
def mean(x: Any, trim: Any = 0, na_rm: bool = False) -> Any:
    """The mean, after cutting the fraction `trim` from each end."""
    if type(x) in _PLAIN and not na_rm and type(trim) is int and not trim:
        data = x._data if x._data.ndim == 1 else x._data.ravel(order="K")
        if data.dtype.kind in "if":
            return _mean(data)
    value = as_value(x, copy=False)
    if isinstance(value, Classed) and value.allows("mean"):
        return on_storage("mean", (value,), lambda numbers: mean(numbers, trim, na_rm))
    if not isinstance(value, Vector) or not value.has_numbers or x is None:
        advice = ": use colMeans() for its columns" if isinstance(value, DataFrame) else ""
        warn(f"the mean of a {value.r_class[0]} is NA{advice}")
        return NA_real_
    data = _pooled("mean", (value,), na_rm)
    if data.dtype.kind == "c":
        return complex(data.mean())
    fraction = as_number(trim, "trim")
    if fraction > 0 and len(data):
        if storage.has_na(data := storage.coerce(data, "double")):
            return NA_real_
        cut = builtins.min(int(len(data) * builtins.min(fraction, 0.5)), (len(data) - 1) // 2)
        data = np.sort(data)[cut : len(data) - cut]
    return _mean(data)


def _mean(data: AnyArray) -> Double:
    if data.dtype.kind == "f":
        return Double(result) if (result := summation.average(data)) == result else _double(result, data)
    if not len(data):
        return Double(math.nan)
    return NA_real_ if storage.has_na(data) else Double(whole_sum(data) / len(data))


def _extreme(name: str, values: tuple[Any, ...], na_rm: Any) -> Any:
    if (
        len(values) == 2
        and (a := lone_number(values[0])) is not None
        and (b := lone_number(values[1])) is not None
    ):
        chosen = b if (a < b if name == "max" else a > b) else a
        return Double(chosen) if type(a) is float or type(b) is float else Integer(chosen)
    if _starts_classed(values):
        return on_storage(name, values, lambda numbers: _extreme(name, (numbers,), na_rm))
    data = _pooled(name, values, na_rm, allows_text=True)
    r_type = storage.type_of(data)
    if r_type == "complex" or (r_type == "character" and not len(data)):
        raise RError(
            f"{name}() has no answer for {'complex numbers' if len(data) else 'an empty character vector'}"
        )
    if not len(data):
        warn(f"{name}() of no values is {'-Inf' if name == 'max' else 'Inf'}")
        return Double(-math.inf if name == "max" else math.inf)
    if r_type == "double":
        # Both argmax and argmin stop at the first NaN.
        return _double(data.item(data.argmax() if name == "max" else data.argmin()), data)
    if r_type != "character":
        lowest, highest = storage.extremes(data)
        if lowest == storage.NA_OF[r_type]:
            return NA_integer_
        return Integer(highest if name == "max" else lowest)
    key = sort_key(Vector(data))
    return FROM_STORAGE[r_type](data.item(key.argmax() if name == "max" else key.argmin()))


@export(group="Summary")
def max(*values: Any, na_rm: bool = False) -> Any:
    """The largest of all elements."""
    return _extreme("max", values, na_rm)


@export(group="Summary")
def min(*values: Any, na_rm: bool = False) -> Any:
    """The smallest of all elements."""
    return _extreme("min", values, na_rm)


@export(group="Summary")
def range(*values: Any, na_rm: bool = False, finite: bool = False) -> Vector:
    """The smallest and the largest of all elements."""
    flat = [c(x, recursive=True) if type(x) is List else x for x in values]
    if _starts_classed(flat):
        return on_storage("range", values, lambda numbers: range(numbers, na_rm=na_rm, finite=finite))
    if finite:
        data = _pooled("range", tuple(flat), na_rm=True)
        flat = [Vector(data[np.isfinite(data)])]
    result: Vector = c(min(*flat, na_rm=na_rm), max(*flat, na_rm=na_rm))
    return result


def _settled_by(name: str, decisive: bool, values: tuple[Any, ...], na_rm: Any) -> Any:
    data = _pooled(name, values, na_rm, allows_text=True)
    if data.dtype is not storage.LOGICAL:
        if data.dtype.kind != "i" and len(data):
            warn(f"{name}() took {storage.type_of(data)} values as logical ones")
        data = storage.coerce(data, "logical")
    truths = data.tobytes()
    return decisive if decisive in truths else NA if storage.NA_BYTE in truths else not decisive


@export(group="Summary", returns="logical")
def any(*values: Any, na_rm: bool = False) -> Any:
    """Whether any element is TRUE; NA if that depends on a missing one."""
    return _settled_by("any", True, values, na_rm)


@export(group="Summary", returns="logical")
def all(*values: Any, na_rm: bool = False) -> Any:
    """Whether every element is TRUE; NA if that depends on a missing one."""
    return _settled_by("all", False, values, na_rm)
