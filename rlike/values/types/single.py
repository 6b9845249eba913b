"""Vectors of one that hold a Python number until their array is asked for.

`rnorm(1)` is a vector, and a simulation does all its arithmetic on such vectors. Whatever reads the storage
or sets a name or attribute turns the value into an ordinary vector, so no other code need know of them.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.numeric.arrays import AnyArray
from rlike.values.types import storage
from rlike.values.types.scalars import FROM_STORAGE, PLAIN_NUMBERS
from rlike.values.types.vector import Positions, Vector

_R_TYPES = {bool: "logical", int: "integer"}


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
    _STORED: type[Vector] = Vector

    def _store(self) -> Vector:
        data = np.array([self._number], dtype=storage.DTYPES[self.r_type])
        vars(self).update(_data=data, r_names=None, attributes={})
        self.__class__ = self._STORED  # type: ignore[assignment]
        return self

    @property
    def r_type(self) -> str:
        return _R_TYPES.get(type(self._number), "double")

    def with_data(self, data: AnyArray) -> Any:
        return self._STORED(data)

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


class SingleInteger(_Unstored):
    """One integer that is not NA."""

    def __neg__(self) -> SingleInteger:
        return single_integer(-self._number)


class SingleTruth(_Unstored):
    """One TRUE or FALSE."""

    def __bool__(self) -> bool:
        return self._number  # type: ignore[no-any-return]

    def __invert__(self) -> SingleTruth:
        return single_truth(not self._number)


class SinglePosition(_Unstored, Positions):
    """One position that is not NA: an int or, as `which_max(x) + 1` is in R, a float."""

    _STORED = Positions

    def scalar(self, position: int) -> Any:
        return self.copy()

    def __neg__(self) -> SinglePosition:
        return single_position(-self._number)


# Those that hold a number, and all of them.
ONES = frozenset((Single, SingleInteger, SinglePosition))
UNSTORED = ONES | {SingleTruth}
ONE_NUMBER = ONES | PLAIN_NUMBERS


def single(number: float) -> Single:
    """A vector of one Python float."""
    result = Single()
    result._number = number
    return result


def single_integer(number: int) -> SingleInteger:
    """A vector of one Python int, within the range of R's integers."""
    result = SingleInteger()
    result._number = number
    return result


def single_truth(truth: bool) -> SingleTruth:
    """A vector of one Python bool."""
    result = SingleTruth()
    result._number = truth
    return result


def single_position(number: float) -> SinglePosition:
    """The same for a position, counted from 1."""
    result = SinglePosition()
    result._number = number
    return result
