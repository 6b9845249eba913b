"""The largest or smallest of several vectors, element by element."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.ordering import sort_key
from rlike.values import Factor, RError, Vector, as_atomic, export, storage, warn
from rlike.values.border import unboxed
from rlike.values.inputs import as_flag


def _parallel(values: tuple[Any, ...], sign: int, na_rm: Any) -> Any:
    vectors = [as_atomic(x, "...", copy=False) for x in values]
    if not vectors or any(isinstance(vector, Factor) for vector in vectors):
        raise RError("pmin() and pmax() need vectors of numbers or text")
    length = max(map(len, vectors)) if all(map(len, vectors)) else 0
    if any(length % len(vector) for vector in vectors if length):
        warn("the lengths of the arguments do not divide the longest")
    r_type = storage.common_type(["integer", *(vector.r_type for vector in vectors)])
    best, *others = (storage.recycled(storage.coerce(vector.flat, r_type), length) for vector in vectors)
    for other in others:
        keys = sort_key(Vector(np.concatenate([best, other]))).reshape(2, length)
        is_settled_by_na = np.isnan(keys[0 if as_flag(na_rm, "na_rm") else 1])
        best = np.where(is_settled_by_na | (sign * keys[1] > sign * keys[0]), other, best)
    first = vectors[0]
    if len(first) != length:
        return Vector(best)
    return unboxed(first.with_labels_only(best.reshape(first.shape, order="F").copy()), *values)


@export
def pmax(*values: Any, na_rm: bool = False) -> Any:
    """The elementwise largest of some vectors."""
    return _parallel(values, 1, na_rm)


@export
def pmin(*values: Any, na_rm: bool = False) -> Any:
    """The elementwise smallest of some vectors."""
    return _parallel(values, -1, na_rm)
