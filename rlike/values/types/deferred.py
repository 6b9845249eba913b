"""A field of a large fit that is worked out when it is first read, such as half a million row names."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from rlike.numeric.arrays import Floats
from rlike.values.types.vector import Value

Kind = TypeVar("Kind", bound=Value)
Result = TypeVar("Result")


def once(make: Callable[[], Result]) -> Callable[[], Result]:
    """`functools.cache` for a function of no arguments, and much quicker to set up."""
    made: list[Result] = []

    def result() -> Result:
        if not made:
            made.append(make())
        return made[0]

    return result


def deferred(kind: type[Kind], make: Callable[[], Kind], doubles: Floats | None = None) -> Kind:
    """A value of class `kind` that turns into `make()` when anything but a copy is asked of it.

    If only its labels are costly, give its `doubles`, which can then be read without making it.
    """
    plain: type = kind
    value: Kind = _waiting(_waiting_class(plain), once(make), doubles)
    return value


def is_unread(value: Any) -> bool:
    """Whether it is a deferred value that has not been made yet."""
    return isinstance(value, Value) and "_make" in object.__getattribute__(value, "__dict__")


def _waiting(kind: type, make: Callable[[], Value], doubles: Floats | None) -> Any:
    value: Any = object.__new__(kind)
    object.__setattr__(value, "__dict__", {"_make": make, "_doubles": doubles})
    return value


def _made(value: Value) -> Value:
    made = object.__getattribute__(value, "_make")().copy()
    object.__setattr__(value, "__dict__", vars(made))
    object.__setattr__(value, "__class__", type(made))
    return value


@functools.cache
def _waiting_class(kind: type) -> type:
    def get(self: Value, name: str) -> Any:
        make, doubles = object.__getattribute__(self, "__dict__").values()
        if name == "copy":
            return functools.partial(_waiting, type(self), make, doubles)
        if name == "doubles" and doubles is not None:
            return lambda: doubles
        return kind if name == "__class__" else getattr(_made(self), name)

    def put(self: Value, name: str, value: Any) -> None:
        setattr(_made(self), name, value)

    return type(kind.__name__, (kind,), {"__getattribute__": get, "__setattr__": put})
