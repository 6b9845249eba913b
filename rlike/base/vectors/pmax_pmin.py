"""The largest or smallest of several vectors, element by element."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.vectors.ordering import sort_key
from rlike.language import export
from rlike.numeric.arrays import AnyArray
from rlike.values import Array, Classed, RError, Vector, as_atomic, warn
from rlike.values.interop.from_python import unboxed
from rlike.values.interop.items import like_argument, lone_number
from rlike.values.operators.arithmetic import spread_over
from rlike.values.types import storage
from rlike.values.types.vector import plain_vector

# In longer vectors, an attempt that meets NA would waste more than the others save.
_SHORT = 10_000


def _of_two_doubles(x: Any, y: Any, sign: int) -> Any:
    """Plain doubles beside a number, or as many others. None for anything else, and where there is NA."""
    a, b = _doubles(x), _doubles(y)
    if a is None or b is None:
        return None
    if type(a) is not np.ndarray and type(b) is not np.ndarray:
        if float not in (type(a), type(b)):
            return None
        return like_argument(float(b if sign * b > sign * a else a), x if isinstance(x, Vector) else y)
    if type(a) is type(b) and a.shape != b.shape:
        return None
    best = np.maximum(b, a) if sign > 0 else np.minimum(b, a)
    if storage.has_na(best):
        return None
    return x.with_labels_only(best) if type(a) is np.ndarray else plain_vector(best.ravel(order="F"))


def _doubles(x: Any) -> Any:
    if type(x) in (Vector, Array) and 1 < x._data.size < _SHORT:
        return x._data if x._data.dtype is storage.DOUBLE and not x.attributes else None
    return lone_number(x)


def _parallel(values: tuple[Any, ...], sign: int, na_rm: bool) -> Any:
    if len(values) == 2 and (quick := _of_two_doubles(values[0], values[1], sign)) is not None:
        return quick
    vectors = [as_atomic(x, "...", copy=False) for x in values]
    if vectors and isinstance(model := vectors[0], Classed) and model.allows("pmax"):
        best = _parallel(tuple(Vector(model.cast(vector), vector.r_names) for vector in vectors), sign, na_rm)
        return model.like(best.data, best.r_names)
    if not vectors or any(isinstance(vector, Classed) for vector in vectors):
        raise RError("pmin() and pmax() need vectors of numbers or text")
    length = max(map(len, vectors)) if all(map(len, vectors)) else 0
    if any(length % len(vector) for vector in vectors if length):
        warn("the lengths of the arguments do not divide the longest")
    r_type = storage.common_type(["integer", *(vector.r_type for vector in vectors)])
    first = vectors[0]
    shape = first.shape if len(first) == length else (length,)
    best, *others = (storage.coerce(spread_over(vector, shape), r_type) for vector in vectors)
    for other in others:
        best = _better(best, other, sign, na_rm)
    result = Vector(best) if len(first) != length else first.with_labels_only(best if others else best.copy())
    if first.attributes and (len(first) == length or "tsp" not in first.attributes):
        result.attributes = dict(first.attributes)
    return unboxed(result, *values)


def _better(best: AnyArray, other: AnyArray, sign: int, skips_na: bool) -> AnyArray:
    if best.dtype.kind in "if":
        result: AnyArray = np.maximum(other, best) if sign > 0 else np.minimum(other, best)
    else:
        pair = np.array(np.broadcast_arrays(best, other))
        keys = sort_key(Vector(pair.ravel())).reshape(pair.shape)
        result = np.where(sign * keys[1] > sign * keys[0], other, best)
    if storage.has_na(best) or storage.has_na(other):
        lost_best, lost_other = storage.is_na(best), storage.is_na(other)
        np.copyto(result, best, where=lost_best | lost_other)
        np.copyto(result, other, where=lost_best if skips_na else lost_other)
    return result


@export(rows=("...",), paired=("...",))
def pmax(*values: Any, na_rm: bool = False) -> Any:
    """The elementwise largest of some vectors."""
    return _parallel(values, 1, na_rm)


@export(rows=("...",), paired=("...",))
def pmin(*values: Any, na_rm: bool = False) -> Any:
    """The elementwise smallest of some vectors."""
    return _parallel(values, -1, na_rm)
