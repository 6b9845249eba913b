"""What R's binary operators do to storage, element by element: types, NA and overflow."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray
from rlike.numeric.vectors.rounding import floor_divide, remainder
from rlike.values.collation import text_ranks
from rlike.values.conditions import RError, warn
from rlike.values.types import storage
from rlike.values.types.scalars import COMPARISON

Operation = Callable[[Any, Any], Any]


def _is_bounded(x: AnyArray) -> bool:
    if x.size == 1:
        return math.isfinite(x.item())
    lowest, highest = storage.extremes(x.ravel(order="K"))
    return bool(-math.inf < lowest and highest < math.inf)


def _power(x: AnyArray, y: AnyArray) -> AnyArray:
    result: AnyArray = np.power(x + 0.0, y)  # R takes -0 as 0
    # C gives a negative number to an infinite power, and -Inf to a fraction, a value. R does not.
    is_whole = y.size == 1 and x.dtype.kind == "f" and y.item() % 1 == 0
    if x.dtype.kind == "f" and not (is_whole or (_is_bounded(x) and _is_bounded(y))):
        return np.where((x < 0) & (np.isinf(y) | (y != np.floor(y))) & ~np.isnan(y), np.nan, result)
    return result


ARITHMETIC: dict[str, Operation] = {
    "+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": _power,
    "%%": remainder, "%/%": floor_divide,
}  # fmt: skip
_ON_INTEGERS: dict[str, Any] = ARITHMETIC | {"%%": np.remainder, "%/%": np.floor_divide}


def computed(symbol: str, a: AnyArray, b: AnyArray) -> AnyArray:
    """An operator on two arrays that broadcast together."""
    if symbol not in ARITHMETIC:
        return _compare(symbol, a, b) if symbol in COMPARISON else _connect(symbol, a, b)
    with np.errstate(all="ignore"):
        return _calculate(symbol, a, b)


def _calculate(symbol: str, a: AnyArray, b: AnyArray) -> AnyArray:
    r_type = storage.common_type((storage.type_of(a), storage.type_of(b)))
    if r_type == "character":
        raise RError(f"'{symbol}' needs numbers, but was given text")
    if r_type == "complex" and symbol in ("%%", "%/%"):
        raise RError(f"'{symbol}' needs real numbers, but was given complex ones")
    if r_type in ("logical", "integer") and symbol not in "/^":
        return _on_integers(symbol, storage.coerce(a, "integer"), storage.coerce(b, "integer"))
    working_type = "complex" if r_type == "complex" else "double"
    a, b = (storage.coerce(side, working_type) if side.size == 1 else side for side in (a, b))
    if symbol == "^" and a.ndim >= b.ndim and b.size == 1 and b.item() == 2:
        symbol, b = "*", a
    operation = ARITHMETIC[symbol]
    return np.asarray(operation(storage.coerce(a, working_type), storage.coerce(b, working_type)))


def _on_integers(symbol: str, a: AnyArray, b: AnyArray) -> AnyArray:
    operation = _ON_INTEGERS[symbol]
    result, largest = operation(a, b), [storage.largest_magnitude(side) for side in (a, b)]
    if symbol in "+-*" and sum(largest) + (symbol == "*") * math.prod(largest) <= storage.LARGEST_INTEGER:
        return result  # type: ignore[no-any-return]
    lost = storage.is_na(a) | storage.is_na(b)
    if symbol in ("%%", "%/%"):
        return storage.with_na(result, lost | (b == 0))
    overflowed = (np.abs(operation(a, b, dtype=np.int64)) > storage.LARGEST_INTEGER) & ~lost
    if overflowed.any():
        warn("integer overflow gave NA")
    return storage.with_na(result, lost | overflowed)


def _compare(symbol: str, a: AnyArray, b: AnyArray) -> AnyArray:
    if object in (a.dtype, b.dtype):
        a, b = storage.coerce(a, "character"), storage.coerce(b, "character")
    if a.dtype == object and symbol not in ("==", "!="):
        both = np.concatenate([a.ravel(), b.ravel()])
        ranks = np.where(storage.is_na(both), np.nan, text_ranks(both))
        a, b = ranks[: a.size].reshape(a.shape), ranks[a.size :].reshape(b.shape)

    truths = storage.stored(storage.quietly(COMPARISON[symbol], a, b))
    for side in (a, b):
        if storage.has_na(side):
            truths = storage.with_na(truths, np.broadcast_to(storage.is_na(side), truths.shape))
    return truths


def _connect(symbol: str, a: AnyArray, b: AnyArray) -> AnyArray:
    if a.dtype.kind == "O" or b.dtype.kind == "O":
        raise RError(f"'{symbol}' needs logical values or numbers, but was given text")
    a, b = storage.coerce(a, "logical"), storage.coerce(b, "logical")
    if not (storage.has_na(a) or storage.has_na(b)):
        return a | b if symbol == "|" else a & b
    # FALSE settles an "and", and TRUE an "or", whatever the other side is.
    decisive = int(symbol == "|")
    settled = (a == decisive) | (b == decisive)
    return storage.with_na(settled if decisive else ~settled, ~settled & ((a | b) < 0))
