"""Vectors of one that hold a Python number until their array is asked for.

`rnorm(1)` is a vector, and a simulation does all its arithmetic on such vectors. Whatever reads the storage
or sets a name or attribute turns the value into an ordinary `Vector`, so no other code need know of them.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.numeric.arrays import AnyArray
from rlike.values.types import storage
from rlike.values.types.scalars import (
    COMPARISON,
    FROM_STORAGE,
    ON_NUMBERS,
    PLAIN_NUMBERS,
    UNUSUAL,
    Method,
    with_quick_operators,
)
from rlike.values.types.vector import Vector


def _storing(name: str, reads_as_none: bool = False) -> Any:
    def get(self: _Unstored) -> Any:
        return None if reads_as_none else getattr(self._store(), name)

    return property(get, lambda self, value: setattr(self._store(), name, value))


class _Unstored(Vector):
    # `object`'s own is quicker than any written here.
    if TYPE_CHECKING:

        def __init__(self) -> None: ...

    else:
        __init__ = object.__init__
    _data, attributes, r_names = _storing("_data"), _storing("attributes"), _storing("r_names", True)

    def _store(self) -> Vector:
        data = np.array([self._number], dtype=storage.DTYPES[self.r_type])
        vars(self).update(_data=data, r_names=None, attributes={})
        self.__class__ = Vector  # type: ignore[assignment]
        return self

    @property
    def r_type(self) -> str:
        return "logical" if type(self._number) is bool else "double"

    def with_data(self, data: AnyArray) -> Any:
        return Vector(data)

    def copy(self) -> Any:
        twin = type(self)()
        twin._number = self._number
        return twin

    def scalar(self, position: int) -> Any:
        return FROM_STORAGE[self.r_type](self._number)

    def __len__(self) -> int:
        return 1

    def __iter__(self) -> Iterator[Any]:
        return iter((self.scalar(0),))

    def __float__(self) -> float:
        return float(self._number)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self._store().__reduce_ex__(protocol)


class Single(_Unstored):
    """One double, as `single` makes it."""

    def __neg__(self) -> Single:
        result = Single()
        result._number = -self._number
        return result

    def __abs__(self) -> Single:
        return single(abs(self._number))


class SingleTruth(_Unstored):
    """One TRUE or FALSE."""

    def __bool__(self) -> bool:
        return self._number  # type: ignore[no-any-return]


def single(number: float) -> Single:
    """A vector of one Python float."""
    result = Single()
    result._number = number
    return result


def _single_operator(symbol: str, otherwise: Method, reflected: bool) -> Method:
    rule = COMPARISON.get(symbol) or ON_NUMBERS[symbol]

    def compare(x: Single, y: Any) -> Any:
        if type(y) is Single:
            a, b = x._number, y._number
        elif type(y) in PLAIN_NUMBERS:
            a, b = x._number, y.real
        else:
            return otherwise(x, y)
        if a != a or b != b:
            return otherwise(x, y)
        result = SingleTruth()
        result._number = rule(a, b)
        return result

    def calculate(x: Single, y: Any) -> Any:
        result = Single()
        try:
            if type(y) is Single:
                result._number = rule(x._number, y._number)
            elif type(y) not in PLAIN_NUMBERS:
                return otherwise(x, y)
            elif reflected:
                result._number = rule(y.real * 1.0, x._number)
            else:
                result._number = rule(x._number, y.real)
        except UNUSUAL:
            return otherwise(x, y)
        return result

    return compare if symbol in COMPARISON else calculate


with_quick_operators(Single, _single_operator)
