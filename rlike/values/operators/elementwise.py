"""Functions of one value, element by element: signs, rounding, and what R's Math group shares."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray
from rlike.numeric.vectors.rounding import round_decimals, round_number
from rlike.values.conditions import RError, warn
from rlike.values.inputs import numeric_vector
from rlike.values.interop.from_python import as_value, unboxed
from rlike.values.operators.arithmetic import binary
from rlike.values.types import hooks, storage
from rlike.values.types.array import Array
from rlike.values.types.classed import Classed
from rlike.values.types.frame import DataFrame
from rlike.values.types.scalars import PLAIN_NUMBERS, Double, Integer, Whole, as_float
from rlike.values.types.single import ONES, Single, single, single_integer
from rlike.values.types.vector import Positions, Vector

_REAL_ONLY = ("floor", "ceiling", "trunc", "sign", "gamma", "lgamma", "digamma")
_ALWAYS_DEFINED = frozenset((np.negative, np.abs, np.floor, np.ceil, np.trunc, np.rint))
_PLAIN, _SIGNED = (Vector, Array), (storage.DOUBLE, storage.INTEGER)


def elementwise(
    name: str, x: Any, function: Callable[..., AnyArray], *further: AnyArray, keeps_integers: bool = False
) -> Any:
    """Apply a function of floats to each element, or each column, keeping attributes and NA.

    `further` arguments of the function have the shape of x, or one element.
    """
    if type(x) in _PLAIN and (data := x._data).dtype.kind in "if" and not x.attributes:
        if data.dtype is not storage.DOUBLE and not keeps_integers:
            data = storage.coerce(data, "double")
        if data.dtype is storage.DOUBLE:
            result = storage.quiet_context().run(function, data, *further)
            if result.dtype is storage.DOUBLE and (function in _ALWAYS_DEFINED or not storage.has_na(result)):
                return x.with_data(result)
    value = as_value(x, copy=False)
    if isinstance(value, DataFrame):
        columns = [
            elementwise(name, each, function, *further, keeps_integers=keeps_integers) for each in value
        ]
        return value.restored(value.with_columns(columns), keeps_attributes=True)
    is_allowed = isinstance(value, Classed) and value.allows(name)
    if not isinstance(value, Vector) or not (value.has_numbers or is_allowed) or x is None:
        raise RError(
            f"{name} needs numbers, but was given {'NULL' if x is None else 'a ' + value.r_class[0]}"
        )
    if value.r_type == "complex" and name in _REAL_ONLY:
        raise RError(f"{name} needs real numbers, but was given complex ones")
    data = value._data
    if keeps_integers and value.r_type in ("logical", "integer"):
        # NA is its own negative, and so its own absolute value.
        result = function(storage.coerce(data, "integer"))
    elif function in _ALWAYS_DEFINED and value.r_type == "double":
        result = function(data)
    else:
        result = _with_nan_checked(name, function, data, *further)
    return unboxed(
        value.with_labels_only(result) if isinstance(value, Positions) else value.with_data(result), x
    )


def _with_nan_checked(
    name: str, function: Callable[..., AnyArray], x: AnyArray, *further: AnyArray
) -> AnyArray:
    """NA and NaN come out as they went in, and any other NaN brings a warning."""
    data = x if x.dtype.kind == "c" else storage.coerce(x, "double")
    with np.errstate(all="ignore"):
        result = function(data, *further)
    if (undefined := np.isnan(result)).any():
        lost = np.isnan(data)
        if (undefined & ~lost).any():
            warn("NaNs produced")
        if data.dtype == result.dtype:
            np.copyto(result, data, where=lost)
    return result


def negative(x: Any) -> Any:
    # An integer NA is its own negative.
    if type(x) in (Vector, Array, Positions) and x._data.dtype in _SIGNED and not x.attributes:
        return x.with_data(-x._data)
    if type(x) in PLAIN_NUMBERS:
        return _same_kind(x, -x.real if x.real or type(x) is Integer else -float(x))
    if hooks.overloaded and (found := hooks.by_method("-", x)) is not NotImplemented:
        return found
    result = elementwise("'-'", x, np.negative, keeps_integers=True)
    # NumPy would count these from the end, where R drops them.
    return Positions(result.data, result.r_names) if isinstance(x, Positions) else result


def _same_kind(x: Any, number: float) -> Any:
    return (Double if type(number) is float else Integer if type(x) is Integer else Whole)(number)


def absolute(x: Any) -> Any:
    if type(x) in PLAIN_NUMBERS:
        return _same_kind(x, abs(x.real))
    if type(x) in ONES:
        return (single if type(x._number) is float else single_integer)(abs(x._number))
    return elementwise("abs", x, np.abs, keeps_integers=True)


def rounded(x: Any, digits: Any, rule: Callable[[AnyArray, AnyArray], AnyArray] = round_decimals) -> Any:
    if (
        rule is round_decimals
        and type(digits) in PLAIN_NUMBERS
        and (type(x) is Single or type(x) in PLAIN_NUMBERS)
    ):
        number = round_number(x._number if type(x) is Single else as_float(x), digits.real)
        if number is not None:
            return single(float(number)) if type(x) is Single else Double(number)
    places = numeric_vector(digits, "digits")
    if not len(places):
        raise RError("'digits' must not be empty")
    if rule is round_decimals and places.tolist() == [0] and as_value(x, copy=False).r_type != "complex":
        return elementwise("round", x, np.rint)
    has_lost = storage.has_na(places)
    each = np.where(np.isnan(places), 0, places) if has_lost else places
    if len(places) > 1:
        if isinstance(value := as_value(x, copy=False), DataFrame):
            fitted = (Vector(storage.recycled(places, max(len(column), 1))) for column in value)
            return value.with_columns(map(rounded, value, fitted, itertools.repeat(rule)))
        x = binary("+", x, Vector(np.zeros(len(places), dtype=np.int32)))
        each = storage.recycled(each, len(x)).reshape(x.shape, order="F")

    def apply(data: AnyArray, each: AnyArray) -> AnyArray:
        if data.dtype.kind == "c":
            return rule(data.real, each) + 1j * rule(data.imag, each)
        return rule(data, each)

    result = elementwise("round", x, apply, each)
    # Adding NA digits makes those results NA, and adding 0 leaves the others alone.
    return (
        unboxed(binary("+", result, Vector(np.where(np.isnan(places), places, 0))), x) if has_lost else result
    )
