"""Single values as Python's own bool, int, float and str, which need no array to be worked on."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.values.types import storage
from rlike.values.types.scalars import DOUBLE_TYPES, FROM_STORAGE, Integer, Logical, Text, as_float
from rlike.values.types.single import UNSTORED, single, single_integer, single_position, single_truth
from rlike.values.types.vector import Positions, Vector, plain_vector

R_TYPES = {bool: "logical", int: "integer", float: "double", str: "character"}
_BOXES: dict[str, Callable[[Any], Vector]] = {
    "logical": single_truth,
    "integer": single_integer,
    "double": single,
    "character": lambda text: plain_vector(np.array([text], object)),
}


def lone_item(x: Any) -> Any:
    """What a scalar, or a vector of one without names or attributes, holds. A logical gives a bool, and an
    integer an int. NA, NaN and everything else give None.
    """
    kind = type(x)
    if kind in UNSTORED:
        item = x._number
    elif kind is Vector or kind is Positions:
        if len(data := x._data) != 1 or x.r_names is not None or x.attributes or x._origin:
            return None
        item = data.item()
        if type(item) is int and data.dtype == storage.LOGICAL:
            return None if item < 0 else item > 0
        if type(item) is int:
            return None if item < -storage.LARGEST_INTEGER else item
        if type(item) is not float and type(item) is not str:
            return None
    elif kind in DOUBLE_TYPES:
        item = as_float(x)
    elif kind is str or kind is Text:
        return str(x)
    elif kind is Integer:
        return x.real if abs(x.real) <= storage.LARGEST_INTEGER else None
    else:
        return bool(x) if kind is bool or kind is Logical else None
    return item if item == item else None


def lone_number(x: Any) -> float | None:
    """The same for a number or logical alone."""
    return None if type(item := lone_item(x)) is str else item


def like_argument(item: bool | int | float | str, argument: Any) -> Any:
    """An elementwise result of one item: a scalar if the argument was one, and else a vector."""
    r_type = R_TYPES[type(item)]
    if not isinstance(argument, Vector):
        return FROM_STORAGE[r_type](item)
    return _BOXES[r_type](item)


def item_text(item: bool | int | float | str) -> str:
    """An item as as.character writes it."""
    if type(item) is bool:
        return "TRUE" if item else "FALSE"
    return storage.number_text(item) if type(item) is float else str(item)


def unstored(x: Any) -> Any:
    """A twin that holds its number, if x is a bare vector of one number. Otherwise x itself.

    Reading the storage makes a vector of one ordinary, and then all that is calculated from it would be.
    """
    if (type(x) is not Vector and type(x) is not Positions) or (number := lone_number(x)) is None:
        return x
    return single_position(number) if type(x) is Positions else _BOXES[R_TYPES[type(number)]](number)
