"""Public functions that answer their commonest call before any matching or dispatch.

A front is made from the usual public function, to which it passes every other call, and from the declaration.
It asks for exact types, so no marker, class or foreign value gets past it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rlike.language.declarations import Export
from rlike.language.matching import MISSING, Matcher
from rlike.values.interop.items import unstored
from rlike.values.types.scalars import PLAIN_NUMBERS, UNUSUAL, Double
from rlike.values.types.single import ONES, Single
from rlike.values.types.vector import Vector


def of_number(usual: Callable[..., Any], _: Matcher, declared: Export) -> Callable[..., Any]:
    """For a function that says what it does `on_number`."""
    methods, on_number = declared.methods, declared.on_number
    assert on_number

    def front(x: Any = MISSING, /, *args: Any, **kwargs: Any) -> Any:
        if args or kwargs or (methods is not None and methods.serves_plain_values):
            return usual(**kwargs) if x is MISSING and not args else usual(x, *args, **kwargs)
        kind = type(x)
        try:
            if kind in ONES or (kind is Vector and len(x._data) == 1 and type(x := unstored(x)) in ONES):
                if (number := x._number) - number == 0.0:
                    result = Single()
                    result._number = on_number(number) * 1.0
                    return result
            elif kind in PLAIN_NUMBERS and (number := x.real) - number == 0.0:
                return Double(on_number(number))
        except UNUSUAL:
            pass
        return usual() if x is MISSING else usual(x)

    return front
