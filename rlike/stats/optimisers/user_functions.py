"""A user's function, made into one of plain numbers. It is called very often, so each call does little."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function, with_dots
from rlike.base.vectors.building import unlist
from rlike.numeric.arrays import Floats
from rlike.values import List, RError, RStops, Vector, as_atomic, warn
from rlike.values.inputs import numeric_vector, one_for_each
from rlike.values.types.single import Single, single
from rlike.values.types.vector import Labels, plain_vector

Call = Callable[[Any], Any]


def with_arguments(function: Any, argument: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Call:
    """The function of its first argument alone."""
    return with_dots(as_function(function, argument), args, kwargs)


def as_parameters(x: Floats, names: Labels = None) -> Vector:
    """A point as a vector. Assigning into it leaves `x` as it is."""
    return single(x.item()) if len(x) == 1 and names is None else plain_vector(x.copy(), names)


def starting_point(x: Any, argument: str) -> tuple[Floats, Labels]:
    x = unlist(x) if isinstance(x, List | dict) else x
    start = numeric_vector(x, argument).copy()
    if not np.isfinite(start).all():
        raise RError(f"'{argument}' must be finite, but has a missing or infinite value")
    return start, as_atomic(x, argument).r_names


def one_number(result: Any, argument: str) -> float:
    """What a function returned, which may be NA."""
    if type(result) is Single:
        return float(result._number)
    if isinstance(result, float):
        return float(result)
    return float(several_numbers(result, argument, 1).item())


def several_numbers(result: Any, argument: str, count: int) -> Floats:
    numbers = numeric_vector(result, f"{argument}()")
    if len(numbers) != count:
        wanted = "one number" if count == 1 else f"{count} numbers"
        raise RStops(f"'{argument}' must return {wanted}, but returned {len(numbers)}")
    return numbers


def made_finite(value: float, keeps_sign: bool = False) -> float:
    """The value or, with R's warning, the largest double."""
    if math.isfinite(value):
        return value
    if keeps_sign and value < 0:
        warn("-Inf replaced by maximally negative value")
        return -sys.float_info.max
    warn("NA/Inf replaced by maximum positive value")
    return sys.float_info.max


def nonzero_scales(x: Any, argument: str, count: int) -> Floats:
    """Finite numbers other than 0, one for each parameter."""
    numbers = one_for_each(x, argument, count, "parameters")
    if not (np.isfinite(numbers).all() and numbers.all()):
        raise RError(f"'{argument}' must be finite and not 0")
    return numbers
