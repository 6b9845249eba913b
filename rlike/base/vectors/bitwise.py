"""Integers as rows of bits."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.language import export
from rlike.numeric.arrays import AnyArray
from rlike.values import RError, Vector, as_atomic
from rlike.values.interop.from_python import unboxed
from rlike.values.operators.arithmetic import aligned
from rlike.values.types import storage

_NA = storage.NA_OF["integer"]


def _combined(a: Any, b: Any, function: Callable[[AnyArray, AnyArray], AnyArray]) -> Any:
    sides = as_atomic(a, "a"), as_atomic(b, "b")
    if not all(side.has_numbers and side.r_type != "complex" for side in sides):
        raise RError("a bitwise function needs whole numbers")
    _, *data = aligned(*(Vector(storage.coerce(side.flat, "integer")) for side in sides))
    left, right = np.broadcast_arrays(*data)
    bits = function(left.astype(np.uint32), right.astype(np.uint32)).astype(np.int32)
    return unboxed(Vector(np.where((left == _NA) | (right == _NA), _NA, bits).astype(np.int32)), a, b)


@export
def bitwAnd(a: Any, b: Any) -> Any:
    """The bits that both have."""
    return _combined(a, b, np.bitwise_and)


@export
def bitwOr(a: Any, b: Any) -> Any:
    """The bits that either has."""
    return _combined(a, b, np.bitwise_or)


@export
def bitwXor(a: Any, b: Any) -> Any:
    """The bits that just one has."""
    return _combined(a, b, np.bitwise_xor)


def _shifted(a: Any, n: Any, function: Callable[[AnyArray, AnyArray], AnyArray]) -> Any:
    # The top bit alone is NA.
    return _combined(a, n, lambda bits, places: np.where(places < 32, function(bits, places % 32), 2**31))


@export
def bitwShiftL(a: Any, n: Any) -> Any:
    """The bits moved `n` places to the left, or NA from 32 places on."""
    return _shifted(a, n, np.left_shift)


@export
def bitwShiftR(a: Any, n: Any) -> Any:
    """The bits moved `n` places to the right, with zeros coming in."""
    return _shifted(a, n, np.right_shift)
