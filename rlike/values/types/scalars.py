"""Scalars. They are Python's own floats and ints, in subclasses that keep R's arithmetic.

A plain Python number stands for an R double, as the literal 5 does in R.
"""

from __future__ import annotations

import math
import operator
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.stored import constant, storable
from rlike.values.collation import collation_key
from rlike.values.conditions import RError, RStops, follows_r, is_internal
from rlike.values.types import hooks, storage
from rlike.values.types.special_methods import COMPARISON as COMPARISON
from rlike.values.types.special_methods import CONTAINERS, general_operator
from rlike.values.types.special_methods import METHOD_NAMES as METHOD_NAMES
from rlike.values.types.special_methods import ON_NUMBERS as ON_NUMBERS
from rlike.values.types.special_methods import UNUSUAL as UNUSUAL
from rlike.values.types.special_methods import Method as Method
from rlike.values.types.special_methods import Operators as Operators
from rlike.values.types.special_methods import with_quick_operators as with_quick_operators

EXPORTED = ("NA", "NA_integer_", "NA_real_", "NA_character_", "NaN", "Inf", "pi", "Integer")


class Scalar(Operators):
    """A scalar takes subscripts as R's vector of one does. To Python it is still no sequence."""

    __slots__ = ()
    __iter__: Any = None
    _operands: tuple[type, ...] = (int, float)

    def __getitem__(self, key: Any) -> Any:
        return hooks.as_value(self)[key]


class Missing(Scalar):
    """NA of logical, integer or character type. NA_real_ is a Double."""

    def __init__(self, r_type: str, name: str) -> None:
        self.r_type, self._name = r_type, name

    def __bool__(self) -> bool:
        raise RStops("missing value where TRUE or FALSE is needed")

    def __float__(self) -> float:
        return storage.NA_DOUBLE

    def __repr__(self) -> str:
        return "NA"

    def __reduce__(self) -> tuple[Any, ...]:
        return constant, (self._name,)

    def __hash__(self) -> int:
        return hash(self._name)


Missing._operands = (int, float, complex, str, Missing)


@storable
class Double(Scalar, float):  # type: ignore[misc]
    """An R double: dividing by zero gives Inf, and comparing NaN gives NA."""

    __slots__ = ()
    __hash__ = float.__hash__

    def __bool__(self) -> bool:
        return bool(NA) if math.isnan(self) else self.real != 0

    def __neg__(self) -> Double:
        return Double(-self.real)

    def __abs__(self) -> Double:
        return Double(abs(self.real))

    def __repr__(self) -> str:
        return "NA" if math.isnan(self) and storage.is_true_na(np.array(self)) else float.__repr__(self)


@storable
class Whole(Scalar, int):  # type: ignore[misc]
    """An R double with a whole value, such as nrow(x) - 1, which Python may still use as an int."""

    __slots__ = ()
    __hash__ = int.__hash__


class Integer(Whole):
    """An R integer, as R's literal 5L."""

    __slots__ = ()


class Logical(Scalar):
    """TRUE or FALSE. It passes for a bool, but `~` negates it, where `~True` is -2 and so still true.

    bool cannot be subclassed, and NumPy would read a list of an int's subclass as positions, not as a mask.
    """

    __slots__ = ("real",)
    __class__ = bool  # type: ignore[assignment]

    def __init__(self, truth: bool) -> None:
        self.real = int(truth)

    def __bool__(self) -> bool:
        return self is TRUE

    def __invert__(self) -> Any:
        return FALSE if self is TRUE else TRUE

    def __and__(self, other: Any) -> Any:
        if type(other) is Logical or type(other) is bool:
            return TRUE if self.real & other.real else FALSE
        return super().__and__(other)

    def __or__(self, other: Any) -> Any:
        if type(other) is Logical or type(other) is bool:
            return TRUE if self.real | other.real else FALSE
        return super().__or__(other)

    __rand__, __ror__ = __and__, __or__

    def __xor__(self, other: Any) -> Any:
        return self != other if isinstance(other, bool) else Scalar.__xor__(self, other)

    __rxor__ = __xor__

    def __index__(self) -> int:
        return self.real

    __hash__ = __index__

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.array(self is TRUE, dtype=dtype)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return bool, (self.real,)

    def __format__(self, spec: str) -> str:
        return format(self is TRUE, spec)

    def __repr__(self) -> str:
        return repr(self is TRUE)


def number_operator(symbol: str, otherwise: Method, reflected: bool = False) -> Method:
    """An operator for two numbers, without NumPy's overhead. `.real` is the number as Python's own type."""
    rule = COMPARISON.get(symbol) or ON_NUMBERS[symbol]
    keeps_whole = symbol not in ("/", "^")

    def compare(x: Any, y: Any) -> Any:
        if type(y) in _NUMBERS_AND_TRUTHS:
            a, b = x.real, y.real
            if a == a and b == b:
                return TRUE if rule(a, b) else FALSE
        return NotImplemented if type(y) in CONTAINERS else otherwise(x, y)

    def calculate(x: Any, y: Any) -> Any:
        kind = type(y)
        if kind in _NUMBERS_AND_TRUTHS:
            try:
                result = rule(y.real, x.real) if reflected else rule(x.real, y.real)
                if type(result) is float or not keeps_whole:
                    return Double(result)
                if kind not in _INTEGERS or type(x) not in _INTEGERS:
                    if result or symbol != "*" or x.real + y.real >= 0:
                        return Whole(result) if abs(result) < _EXACT else Double(result)
                    return Double(-0.0)
                if abs(result) <= storage.LARGEST_INTEGER:
                    return Integer(result)
            except UNUSUAL:
                pass
        return NotImplemented if kind in CONTAINERS else otherwise(x, y)

    return compare if symbol in COMPARISON else calculate


def _double_operator(symbol: str, otherwise: Method, reflected: bool) -> Method:
    """The same for a Double, whose sums, products and quotients are float's own."""
    general = number_operator(symbol, otherwise, reflected)

    def power(x: Any, y: Any) -> Any:
        return Double((base := x.real) * base) if type(y) is int and y == 2 else general(x, y)

    if symbol not in "+-*/":
        return power if symbol == "^" and not reflected else general
    on_floats = getattr(float, f"__{'r' * reflected}{METHOD_NAMES[symbol]}__")
    # Of NA and NaN, R keeps the left one. Which one C keeps in a sum or a product depends on the build.
    if symbol in "+*" and storage.is_true_na(np.array(on_floats(storage.NA_DOUBLE, math.nan))) == reflected:
        on_floats = getattr(float, f"__{'r' * (not reflected)}{METHOD_NAMES[symbol]}__")

    def calculate(x: Any, y: Any) -> Any:
        if type(y) in PLAIN_NUMBERS:
            try:
                return Double(on_floats(x, y))
            except UNUSUAL:
                pass
        return NotImplemented if type(y) in CONTAINERS else general(x, y)

    return calculate


def _whole_operator(symbol: str, otherwise: Method, reflected: bool) -> Method:
    """The same for a Whole, which is most often a subscript that moves by a step."""
    general, adds = number_operator(symbol, otherwise, reflected), symbol == "+"

    def moved(x: Any, y: Any) -> Any:
        # Python is quickest on ints of one digit, which has 30 bits.
        if type(y) is int and -(2**29) < (result := x.real + y if adds else x.real - y) < 2**29:
            return Whole(result)
        return general(x, y)

    return moved if symbol in "+-" and not reflected else general


with_quick_operators(Double, _double_operator)
with_quick_operators(Whole, _whole_operator)
with_quick_operators(Logical, number_operator)


def _text_comparison(symbol: str, on_text: Callable[[Any, Any], bool]) -> Callable[[str, Any], Any]:
    def compare(self: str, other: Any) -> Any:
        if isinstance(other, str):
            return on_text(self, other)
        return general_operator(symbol)(self, other)

    return compare


def _collated(compare: Callable[[Any, Any], bool]) -> Callable[[str, str], bool]:
    return lambda a, b: compare(collation_key(a), collation_key(b))


def _unless_ported(symbol: str, in_python: Method) -> Method:
    """Python joins and repeats strings, where R stops."""

    def apply(self: Any, other: Any) -> Any:
        is_ported = is_scalar(other) and not is_internal(sys._getframe(1)) and follows_r()
        return hooks.binary(symbol, self, other) if is_ported else in_python(self, other)

    return apply


@storable
class Text(str):
    """A string taken from an R value: it sorts in R's order, and "1" equals 1."""

    _operands = (int, float)
    __hash__ = str.__hash__
    __eq__ = _text_comparison("==", str.__eq__)
    __ne__ = _text_comparison("!=", str.__ne__)
    __lt__ = _text_comparison("<", _collated(operator.lt))
    __le__ = _text_comparison("<=", _collated(operator.le))
    __gt__ = _text_comparison(">", _collated(operator.gt))
    __ge__ = _text_comparison(">=", _collated(operator.ge))

    __add__, __radd__ = (
        _unless_ported("+", lambda x, y: str.__add__(x, y) if isinstance(y, str) else NotImplemented),
        _unless_ported("+", lambda x, y: NotImplemented),
    )
    __mul__ = __rmul__ = _unless_ported(
        "*", lambda x, y: str.__mul__(x, y) if hasattr(y, "__index__") else NotImplemented
    )
    __mod__ = _unless_ported("%%", str.__mod__)
    __sub__, __truediv__, __pow__ = (_unless_ported(x, lambda x, y: NotImplemented) for x in "-/^")

    def __bool__(self) -> bool:
        """In a port only the likes of "TRUE" can be tested, and elsewhere any string but "" is true."""
        is_ported = not is_internal(sys._getframe(1)) and follows_r()
        return bool(hooks.as_value(self)) if is_ported else len(self) > 0

    def __getitem__(self, key: Any) -> Any:
        """In a port it is R's vector of one string, and elsewhere Python's sequence of characters."""
        is_ported = not is_internal(sys._getframe(1)) and follows_r()
        return hooks.as_value(self)[key] if is_ported else str.__getitem__(self, key)


TRUE: Any = Logical(True)
FALSE: Any = Logical(False)
NA = Missing("logical", "NA")
NA_integer_ = Missing("integer", "NA_integer_")
NA_character_ = Missing("character", "NA_character_")
NA_real_ = Double(storage.NA_DOUBLE)
NaN = Double("nan")
Inf = Double("inf")
pi = Double(math.pi)

# The exact types of the scalars that are R doubles.
DOUBLE_TYPES = frozenset((int, float, Double, Whole))
PLAIN_NUMBERS = DOUBLE_TYPES | {Integer}
_INTEGERS = frozenset((Integer, Logical, bool))
_NUMBERS_AND_TRUTHS = PLAIN_NUMBERS | _INTEGERS
_EXACT = 2**53
SCALARS = (int, float, complex, str, Missing, Logical, np.generic)

_NA_INTEGER = storage.NA_OF["integer"]
FROM_STORAGE: dict[str, Callable[[Any], Any]] = {
    "logical": lambda item: NA if item < 0 else TRUE if item else FALSE,
    "integer": lambda item: NA_integer_ if item == _NA_INTEGER else Integer(item),
    "double": Double,
    "complex": complex,
    "character": lambda item: NA_character_ if item is None else Text(item),
}


def is_scalar(x: Any) -> bool:
    return isinstance(x, SCALARS)


def as_float(x: Any) -> float:
    """A Python int beyond the range of doubles is infinite, as such a literal is in R."""
    try:
        return float(x)
    except OverflowError:
        return math.inf if x > 0 else -math.inf


def to_storage(x: Any) -> tuple[str, Any]:
    """A scalar's R type, and the item that stands for it in storage."""
    if isinstance(x, (float, np.floating)):
        return "double", x
    if isinstance(x, str):
        return "character", str(x)
    if type(x) is int or type(x) is Whole:
        return "double", as_float(x)
    if isinstance(x, bool | np.bool_):
        return "logical", bool(x)
    if isinstance(x, np.timedelta64):
        raise RError("cannot use a timedelta64: convert it to a number first")
    if isinstance(x, Integer | np.integer) and abs(int(x)) <= storage.LARGEST_INTEGER:
        return "integer", x
    if isinstance(x, int | np.integer):
        return "double", as_float(x)
    if isinstance(x, Missing):
        return x.r_type, storage.NA_OF[x.r_type]
    if isinstance(x, complex | np.complexfloating):
        return "complex", x
    raise RError(f"cannot use a value of type {type(x).__name__}: convert it to a number or text first")
