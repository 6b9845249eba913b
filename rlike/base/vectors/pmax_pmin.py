"""The largest or smallest of several vectors, element by element."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.vectors.ordering import sort_key
from rlike.language import export
from rlike.numeric.arrays import AnyArray
from rlike.values import Classed, RError, Vector, as_atomic, warn
from rlike.values.inputs import as_flag
from rlike.values.interop.from_python import unboxed
from rlike.values.operators.arithmetic import spread_over
from rlike.values.types import storage


def _parallel(values: tuple[Any, ...], sign: int, na_rm: Any) -> Any:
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
    first, skips_na = vectors[0], as_flag(na_rm, "na_rm")
    shape = first.shape if len(first) == length else (length,)
    best, *others = (storage.coerce(spread_over(vector, shape), r_type) for vector in vectors)
    for other in others:
        best = _better(best, other, sign, skips_na)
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
    lost_best, lost_other = storage.is_na(best), storage.is_na(other)
    if lost_best.any() or lost_other.any():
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
