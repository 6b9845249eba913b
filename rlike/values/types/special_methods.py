"""Python's operator methods with R's meanings, and the rules for two plain numbers."""

from __future__ import annotations

import math
import operator
import sys
from collections.abc import Callable
from typing import Any

from rlike.values.conditions import ArgumentError, follows_r, is_internal
from rlike.values.types import hooks

Method = Callable[[Any, Any], Any]


def _power(x: float, y: float) -> float:
    if y == 2:
        return x * x
    return math.pow(_finite(x) + 0.0, _finite(y))  # R takes -0 as 0


def _finite(x: float) -> float:
    if x - x:
        raise ArithmeticError
    return x


# Each gives R's answer for two Python numbers, or raises one of UNUSUAL to leave it to the rules for vectors.
ON_NUMBERS: dict[str, Method] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": _power,
    "%%": lambda x, y: _finite(x) % _finite(y), "%/%": lambda x, y: _finite(x) // _finite(y),
}  # fmt: skip
UNUSUAL = (ArithmeticError, ValueError)
COMPARISON: dict[str, Method] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne,
}  # fmt: skip
# The classes whose own reflected operators a scalar gives way to at once.
CONTAINERS: set[type] = set()
METHOD_NAMES = {
    "+": "add", "-": "sub", "*": "mul", "/": "truediv", "^": "pow", "%%": "mod", "%/%": "floordiv",
    "<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne",
}  # fmt: skip


def general_operator(symbol: str, reflected: bool = False) -> Method:
    def apply(self: Any, other: Any) -> Any:
        # Anything else decides for itself, so that "-" * n and arrays work as Python users expect.
        if not isinstance(other, self._operands) and not (other is None and _is_asked_by_port()):
            return NotImplemented
        return hooks.binary(symbol, other, self) if reflected else hooks.binary(symbol, self, other)

    return apply


def with_quick_operators(cls: type[Operators], make: Callable[[str, Method, bool], Method]) -> None:
    """Give a class the methods that `make(symbol, general method, reflected)` returns."""
    if cls._operands == Operators._operands:
        CONTAINERS.add(cls)
    for symbol, name in METHOD_NAMES.items():
        setattr(cls, f"__{name}__", make(symbol, general_operator(symbol), False))
        if symbol in ON_NUMBERS:
            setattr(cls, f"__r{name}__", make(symbol, general_operator(symbol, reflected=True), True))


class Operators:
    """Python's operators with R's meanings."""

    __slots__ = ()
    _operands: tuple[type, ...] = (object,)

    __add__, __radd__ = general_operator("+"), general_operator("+", reflected=True)
    __sub__, __rsub__ = general_operator("-"), general_operator("-", reflected=True)
    __mul__, __rmul__ = general_operator("*"), general_operator("*", reflected=True)
    __truediv__, __rtruediv__ = general_operator("/"), general_operator("/", reflected=True)
    __floordiv__, __rfloordiv__ = general_operator("%/%"), general_operator("%/%", reflected=True)
    __mod__, __rmod__ = general_operator("%%"), general_operator("%%", reflected=True)
    __pow__, __rpow__ = general_operator("^"), general_operator("^", reflected=True)
    __rmatmul__ = general_operator("%*%", reflected=True)
    __and__, __rand__ = general_operator("&"), general_operator("&", reflected=True)
    __or__, __ror__ = general_operator("|"), general_operator("|", reflected=True)
    __lt__, __le__, __gt__, __ge__ = (
        general_operator("<"),
        general_operator("<="),
        general_operator(">"),
        general_operator(">="),
    )
    __eq__ = general_operator("==")
    __ne__ = general_operator("!=")

    def __matmul__(self, other: Any) -> Any:
        return hooks.matrix_product(self, other)

    def __xor__(self, other: Any) -> Any:
        raise ArgumentError("^ is not a power in Python: write x**2 for R's x^2, or xor(a, b) for logicals")

    __rxor__ = __xor__

    def __neg__(self) -> Any:
        return hooks.negative(self)

    def __pos__(self) -> Any:
        return hooks.negative(hooks.negative(self))

    def __invert__(self) -> Any:
        return hooks.not_(self)

    def __abs__(self) -> Any:
        return hooks.absolute(self)


def _is_asked_by_port() -> bool:
    """Whether a port wrote the operator. The library compares with None to find NA among strings."""
    frame = sys._getframe()
    while frame.f_back is not None and frame.f_globals.get("__name__") in _OPERATOR_MODULES:
        frame = frame.f_back
    return not is_internal(frame) and follows_r()


_OPERATOR_MODULES = (__name__, "rlike.values.types.scalars", "rlike.values.operators.on_singles")
