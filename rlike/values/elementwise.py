"""Functions of one value, element by element: signs, rounding, and what R's Math group shares."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike import values
from rlike.numeric.arrays import AnyArray
from rlike.numeric.rounding import round_decimals
from rlike.values import storage
from rlike.values.arithmetic import binary
from rlike.values.border import as_value, unboxed
from rlike.values.conditions import RError, warn
from rlike.values.factor import Factor
from rlike.values.frame import DataFrame
from rlike.values.scalars import Double, Integer, Whole
from rlike.values.subscripts import PLAIN_NUMBERS
from rlike.values.vector import Positions, Vector

_REAL_ONLY = ("floor", "ceiling", "trunc", "sign", "gamma", "lgamma", "digamma")


def elementwise(
    name: str, x: Any, function: Callable[[AnyArray], AnyArray], keeps_integers: bool = False
) -> Any:
    """Apply a function of floats to each element, or each column, keeping attributes and NA."""
    value = as_value(x, copy=False)
    if isinstance(value, DataFrame):
        return value.with_columns([elementwise(name, column, function, keeps_integers) for column in value])
    if not isinstance(value, Vector) or isinstance(value, Factor) or value.r_type == "character" or x is None:
        raise RError(
            f"{name} needs numbers, but was given {'NULL' if x is None else 'a ' + value.r_class[0]}"
        )
    data = value._data if value.r_type == "complex" else storage.coerce(value._data, "double")
    if value.r_type == "complex" and name in _REAL_ONLY:
        raise RError(f"{name} needs real numbers, but was given complex ones")
    with np.errstate(all="ignore"):
        result = function(data)
    if np.isnan(result).any():
        lost = np.isnan(data)
        if (np.isnan(result) & ~lost).any():
            warn(f"{name} gave NaN")
        result = np.where(lost, data, result) if data.dtype == result.dtype else result
    if keeps_integers and value.r_type in ("logical", "integer"):
        result = storage.coerce(result, "integer")
    return unboxed(
        value.with_labels_only(result) if isinstance(value, Positions) else value.with_data(result), x
    )


def negative(x: Any) -> Any:
    if isinstance(x, float) and type(x) in PLAIN_NUMBERS:
        return Double(-float(x))
    if type(x) in PLAIN_NUMBERS:
        return (Integer if type(x) is Integer else Whole)(-int(x))
    result = elementwise("'-'", x, np.negative, keeps_integers=True)
    # NumPy would count these from the end, where R drops them.
    return Positions(result.data, result.r_names) if isinstance(x, Positions) else result


def absolute(x: Any) -> Any:
    if isinstance(x, float) and type(x) in PLAIN_NUMBERS:
        return Double(abs(float(x)))
    if type(x) in PLAIN_NUMBERS:
        return (Integer if type(x) is Integer else Whole)(abs(int(x)))
    return elementwise("abs", x, np.abs, keeps_integers=True)


def rounded(x: Any, digits: Any, rule: Callable[[AnyArray, AnyArray], AnyArray] = round_decimals) -> Any:
    places = values.inputs.numeric_vector(digits, "digits")
    if not len(places):
        raise RError("'digits' must not be empty")
    if len(places) > 1 and not isinstance(x, DataFrame):
        x = binary("+", x, Vector(np.zeros(len(places), dtype=np.int32)))

    def apply(data: AnyArray) -> AnyArray:
        each = (
            places if len(places) == 1 else storage.recycled(places, data.size).reshape(data.shape, order="F")
        )
        return (
            rule(data.real, each) + 1j * rule(data.imag, each) if data.dtype.kind == "c" else rule(data, each)
        )

    result = elementwise("round", x, apply)
    # Adding NA digits makes those results NA, and adding 0 leaves the others alone.
    lost = np.where(np.isnan(places), places, 0)
    return unboxed(binary("+", result, Vector(lost)), x) if lost.any() else result
