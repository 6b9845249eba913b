"""Copies of a value with some of it changed."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.language import export
from rlike.numeric.random import stream
from rlike.values import NA, List, RError, RStops, as_atomic, as_value
from rlike.values.inputs import as_choice, as_number, numeric_vector
from rlike.values.interop.from_python import unboxed
from rlike.values.types import storage


@export(order=("values",))
def replace(x: Any, list: Any, values: Any) -> Any:
    """`x` with other values at the subscript `list`.

    >>> replace(c(1, 2, 3), 2, 0)
    [1] 1 0 3
    """
    if x is None and not len(as_value(values)):
        return None
    result = as_value(x).copy()
    result[as_value(list)] = values
    return result


@export(r_name="is.na<-")
def set_is_na(x: Any, value: Any) -> Any:
    """R's `is.na(x) <- value`: a copy with NA at that subscript."""
    return replace(x, value, NA)


@export(r_name="storage.mode<-")
def set_storage_mode(x: Any, value: Any) -> Any:
    """R's `storage.mode(x) <- value`: a copy of another type, with the same attributes."""
    given, r_type = as_atomic(x), as_choice(value, "value", (*storage.TYPES, "numeric"))
    if "factor" in given.r_class:
        raise RError("the type of a factor cannot be changed")
    return given.with_data(storage.coerce(given.data, r_type.replace("numeric", "double")))


@export(r_name="mode<-")
def set_mode(x: Any, value: Any) -> Any:
    """R's `mode(x) <- value`. Integers are numeric already."""
    is_numeric = as_atomic(x).r_type == "integer" and as_atomic(value, "value").texts().tolist() == [
        "numeric"
    ]
    return as_value(x) if is_numeric else set_storage_mode(x, value)


@export
def modifyList(x: Any, val: Any, keep_null: bool = False) -> List:
    """`x` with the named elements of `val` in place of its own, list within list. NULL removes one."""
    result, changes = as_value(x).copy(), as_value(val)
    if not (isinstance(result, List) and isinstance(changes, List)):
        raise RStops("'x' and 'val' must be lists")
    for name, new in changes.named_elements():
        old = dict(result.named_elements()).get(name)
        if isinstance(old, List) and isinstance(new, List):
            new = modifyList(old, new, keep_null)
        if name:
            result[as_value(name)] = None if new is None and not keep_null else List([new])
    return result


@export(draws=True)
def jitter(x: Any, factor: Any = 1, amount: Any = None) -> Any:
    """Numbers with uniform noise of up to `amount` added, to pull ties apart in a plot.

    By default that is `factor` fifths of the smallest gap, and with `amount=0` fiftieths of the range.
    """
    numbers, share = numeric_vector(x), as_number(factor, "factor")
    finite = numbers[np.isfinite(numbers)]
    if not len(numbers):
        return as_value(x)
    if not len(finite):
        raise RError("'x' has no finite values")
    spread = float(finite.max()) - float(finite.min()) or abs(float(finite[0])) or 1.0
    if amount is None and math.isfinite(spread):
        # Gaps count only to a thousandth of the range's order of magnitude.
        distinct = np.unique(as_atomic(round(as_value(finite), 3 - math.floor(math.log10(spread)))).data)
        gap = np.diff(distinct).min() if len(distinct) > 1 else abs(distinct[0] or spread) / 10
        reach = share / 5 * float(gap)
    else:
        reach = as_number(0 if amount is None else amount, "amount") or share * (spread / 50)
    if not 0 <= 2 * reach < math.inf:
        raise RError("'factor' and 'amount' must give a finite amount of noise that is not negative")
    noise = -reach + 2 * reach * stream.uniforms(len(numbers)) if reach else 0
    value = as_atomic(x)
    return unboxed(value.with_data((numbers + noise).reshape(value.shape, order="F")), x)
