"""R's conventions for every r function: recycled parameters, and NA with a warning for invalid ones."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from rlike.language.matching import Matcher
from rlike.numeric.arrays import Floats
from rlike.numeric.distributions import family as formulas
from rlike.numeric.distributions.family import Family
from rlike.numeric.execution.memory import require_memory
from rlike.stats.vectorised.formulas import BLOCK, bare_numbers, chosen_form, real_numbers, spread
from rlike.values import RStops, Vector, as_value, warn
from rlike.values.inputs import as_count
from rlike.values.types import storage
from rlike.values.types.scalars import PLAIN_NUMBERS, Double, as_float
from rlike.values.types.single import ONE_NUMBER, Single, single, single_integer
from rlike.values.types.vector import plain_vector

_FLOATS = frozenset((float, Double))
# An argument that was not given. MISSING may be given, and is then an error.
_NONE: Any = object()


def draws_of(family: Family, n: Any, /, **parameters: Any) -> Vector:
    """n draws from R's stream. A vector n stands for its length."""
    if "ncp" in parameters:
        family = chosen_form(family, parameters)
    numbers, length = bare_numbers(parameters.values())
    count = n if type(n) is int and n > 0 else as_count(n, "n") if type(n) in ONE_NUMBER else _count(n)
    if length == count == 1 and (value := family.draw_one(*numbers)) is not None:
        return _one(family, value)
    if 1 < count <= BLOCK and length in (1, count) and family.holds(family.drawable, numbers):
        return _several(family, storage.quiet_context().run(family.draw, count, *numbers))
    return _several(family, _draws(family, as_count(count, "n"), parameters), parameters.values())


def from_numbers(family: Family) -> Callable[..., Callable[..., Any]]:
    """The front of an r function whose one or two parameters are the family's, for single numbers."""
    return functools.partial(_front, family)


def _front(family: Family, usual: Callable[..., Any], matcher: Matcher, _: Any) -> Callable[..., Any]:
    names = [name for name in matcher.positional[1:] if name != "ncp"]
    defaults = dict(zip(matcher.positional[::-1], (matcher.function.__defaults__ or ())[::-1]))
    first, second = (float(defaults.get(name, math.nan)) for name in (names[0], names[-1]))
    known, is_pair, is_discrete, draw_one = frozenset(names), len(names) > 1, family.discrete, family.draw_one

    def front(n: Any = _NONE, a: Any = _NONE, b: Any = _NONE, /, *args: Any, **kwargs: Any) -> Any:
        x, y, is_matched = a, b, not (args or kwargs)
        if kwargs and a is _NONE and known.issuperset(kwargs):
            x, y, is_matched = kwargs.get(names[0], _NONE), kwargs.get(names[-1], _NONE), True
        if is_matched and type(n) in PLAIN_NUMBERS and (is_pair or b is _NONE):
            # Anything but a bare number becomes NaN, from which nothing is drawn.
            x = first if x is _NONE else x.real if type(x) in _FLOATS else _number(x)
            y = second if y is _NONE else y.real if type(y) in _FLOATS else _number(y)
            if (count := n.real) == 1:
                if (value := draw_one(x, y) if is_pair else draw_one(x)) is not None:
                    if is_discrete or value != value:
                        return _one(family, value)
                    result = Single()
                    result._number = value
                    return result
            elif 2 <= count <= BLOCK and family.drawable(*(numbers := (x, y) if is_pair else (x,))):
                return _several(family, storage.quiet_context().run(family.draw, int(count), *numbers))
        return usual(*[each for each in (n, a, b) if each is not _NONE], *args, **kwargs)

    return front


def _number(x: Any) -> float:
    return x._number if type(x) is Single else as_float(x) if type(x) in ONE_NUMBER else math.nan


def _count(n: Any) -> int:
    if n is None:
        raise RStops("'n' must be a count or a vector, but is NULL")
    value = as_value(n, copy=False)
    return as_count(value, "n") if len(value) == 1 else len(value)


@np.errstate(all="ignore")
def _draws(family: Family, count: int, parameters: dict[str, Any]) -> Floats:
    require_memory(count, f"n = {count} random numbers")
    columns = [spread(real_numbers(given, name), count) for name, given in parameters.items()]
    return formulas.draws(family, count, columns)


def _one(family: Family, value: float) -> Vector:
    if not family.discrete and value == value:
        return single(value)
    return (
        single_integer(int(value))
        if value <= storage.LARGEST_INTEGER
        else _several(family, np.array([value]))
    )


def _several(family: Family, values: Floats, parameters: Iterable[Any] = ()) -> Vector:
    # `argmax` stops at a NaN.
    highest = values.item(values.argmax()) if len(values) else 0.0
    if highest <= storage.LARGEST_INTEGER:
        return plain_vector(values.astype(storage.INTEGER) if family.discrete else values)
    if highest != highest:
        warn(f"NAs produced: {family.requirement}")
        # R answers NA for a parameter of length zero, and NaN for one that is NA.
        empty = any(len(as_value(given, copy=False)) == 0 for given in parameters)
        values[np.isnan(values)] = storage.NA_DOUBLE if empty or family.discrete else np.nan
    if family.discrete and not np.count_nonzero(values > storage.LARGEST_INTEGER):
        return plain_vector(storage.coerce(values, "integer"))
    return plain_vector(values)
