"""Arguments of drawing functions, as the plain arrays and scalars that drawing needs."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

import numpy as np

from rlike.numeric.arrays import AnyArray, Bools, Floats
from rlike.values import DataFrame, List, Missing, RError, Vector, as_value
from rlike.values.inputs import NumericMatrix, as_finite, as_flag, numeric_matrix
from rlike.values.interop.from_python import as_atomic
from rlike.values.types import storage

Pars = dict[str, Any]
Function = TypeVar("Function", bound=Callable[..., Any])


def typed(function: Function) -> Function:
    """Check each argument annotated `bool` or `float`, and pass it on as one. Errors name it."""
    checks: dict[str, Callable[[Any, str], Any]] = {"bool": as_flag, "float": number}
    kinds = {name: text.partition(" | ") for name, text in function.__annotations__.items()}
    positional = function.__code__.co_varnames[: function.__code__.co_argcount]

    def checked(name: str, value: Any) -> Any:
        kind, _, alternative = kinds.get(name, ("", "", ""))
        return value if kind not in checks or (value is None and alternative) else checks[kind](value, name)

    @functools.wraps(function)
    def with_checks(*args: Any, **kwargs: Any) -> Any:
        given = (*map(checked, positional, args), *args[len(positional) :])
        return function(*given, **{name: checked(name, value) for name, value in kwargs.items()})

    return cast(Function, with_checks)


def numbers(x: Any, name: str, length: int | None = None) -> Floats:
    """Flat floats, with NaN for NA. A factor gives its codes, and None gives no numbers."""
    if isinstance(x, float | int):
        values = np.array([x], dtype=float)
    elif x is None:
        values = np.empty(0)
    else:
        value = as_atomic(x, name)
        if value.r_type == "character" and any(storage.parse_number(s) is None for s in value.flat if s):
            raise RError(f"'{name}' must hold numbers, not text")
        values = value.doubles().ravel(order="F")
    if length is not None and len(values) != length:
        raise RError(f"'{name}' must have length {length}, not {len(values)}")
    return values


def data_matrix(x: Any) -> NumericMatrix:
    """A matrix, or the columns of a data frame or list with factors as their codes."""
    value = as_value(x)
    if isinstance(value, List):
        frame = value if isinstance(value, DataFrame) else DataFrame(value.elements, value.r_names)
        value = frame.with_factors_as_codes()
    return numeric_matrix(value)


def number(x: Any, name: str, lowest: float = -math.inf, highest: float = math.inf) -> float:
    """As `as_finite`, but a factor gives its code, and text may spell the number."""
    return as_finite(x if isinstance(x, float | int) else numbers(x, name, 1)[0], name, lowest, highest)


def optional_number(x: Any, name: str) -> float | None:
    """One finite number, or None for NULL and NA."""
    return None if is_absent(x) else number(x, name)


def is_absent(x: Any) -> bool:
    """Whether an argument is NULL or a single NA."""
    if isinstance(x, Vector):
        return len(x) == 1 and bool(x.is_na().all())
    return x is None or isinstance(x, Missing) or (isinstance(x, float) and math.isnan(x))


def is_logical(x: Any) -> bool:
    """Whether an argument is a single TRUE or FALSE."""
    if isinstance(x, Vector):
        return x.r_type == "logical" and len(x) == 1 and not is_absent(x)
    return isinstance(x, bool | np.bool_)


def is_text(x: Any) -> bool:
    """Whether an argument is a character vector."""
    return isinstance(x, str) or (isinstance(value := as_value(x), Vector) and value.r_type == "character")


def codes_or_texts(x: Any, name: str) -> AnyArray:
    """A flat style vector, such as `col` or `pch`: floats, or objects that are text or None."""
    value = as_atomic(x, name)
    return value.flat if value.r_type == "character" else value.doubles().ravel(order="F")


def recycle(values: AnyArray, length: int, what: str = "an argument") -> AnyArray:
    """The rows of an array, repeated or cut to a length."""
    if len(values) == length:
        return values
    if not len(values):
        raise RError(f"{what} is empty, where {length} values are needed")
    return values[np.arange(length) % len(values)]


def styles(x: Any, name: str, length: int) -> Vector:
    """A style vector, such as `col` or `pch`, recycled to a length."""
    value = as_atomic(x, name)
    return value.take(recycle(np.arange(len(value)), length, f"'{name}'"))


def finite_numbers(x: Any, name: str, length: int) -> Floats:
    """Finite numbers, recycled to a length."""
    values = recycle(numbers(x, name), length, f"'{name}'")
    if not np.isfinite(values).all():
        raise RError(f"'{name}' must hold finite numbers")
    return values


def recycle_together(**arguments: Any) -> list[Floats]:
    """Coordinates at the length of the longest. Either all are empty or none is."""
    columns = [numbers(x, name) for name, x in arguments.items()]
    length = max(map(len, columns))
    empty = [name for name, column in zip(arguments, columns) if not len(column)]
    if length and empty:
        raise RError(f"'{empty[0]}' is empty, but the other coordinates are not")
    return [recycle(column, length) for column in columns]


def element(x: Any, position: int) -> Any:
    """The element of a style vector at a 0-based position, recycling."""
    if x is None or isinstance(x, str | float | int | Missing):
        return x
    value = as_value(x)
    return value.take(np.array([position % len(value)])) if len(value) else None


def finite_range(values: Floats, name: str, keep: Bools | None = None) -> tuple[float, float]:
    """The least and greatest finite value, as the limits of an axis."""
    finite = values[np.isfinite(values) if keep is None else np.isfinite(values) & keep]
    if not len(finite):
        raise RError(f"'{name}' has no finite values to set the limits of the plot")
    return float(finite.min()), float(finite.max())


def default(x: Any, fallback: Any) -> Any:
    """`x`, or `fallback` if it is None."""
    return fallback if x is None else x


def overridden(usual: Mapping[str, Any], given: Mapping[str, Any]) -> Pars:
    """The usual arguments, with those that were given in their place."""
    return {**usual, **given}


def without(pars: Mapping[str, Any], *names: str) -> Pars:
    """Graphical parameters less the named ones."""
    return {name: value for name, value in pars.items() if name not in names}


def for_frame(pars: Mapping[str, Any]) -> Pars:
    """The parameters of a plot that reach its axes, box and titles: not those that style the data."""
    return without(pars, "col", "bg", "pch", "cex", "lty", "lwd", "lab")


def line_style(pars: Mapping[str, Any]) -> Pars:
    """The type and width of lines, where a call gave them."""
    return {name: pars[name] for name in ("lty", "lwd") if pars.get(name) is not None}


def for_adding(pars: Mapping[str, Any]) -> Pars:
    """The parameters of a plot that still mean something when adding to one."""
    return without(pars, "axes", "frame_plot", "ann")
