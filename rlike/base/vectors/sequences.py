"""Sequences, repetition, and the two ends of a value."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.vectors.building import c
from rlike.language import export
from rlike.language.dispatch import users_method
from rlike.numeric.arrays import AnyArray
from rlike.numeric.execution.memory import require_memory
from rlike.values import Array, DataFrame, RError, RStops, Value, Vector, as_atomic, as_value
from rlike.values.conditions import Unsupported, follows_r, warn
from rlike.values.indexing.extraction import extract
from rlike.values.inputs import as_count, as_finite, numeric_vector
from rlike.values.interop.items import lone_number
from rlike.values.types import storage
from rlike.values.types.provenance import label
from rlike.values.types.scalars import DOUBLE_TYPES, PLAIN_NUMBERS, Integer, Whole, as_float
from rlike.values.types.vector import labels_at, plain_vector

_WHOLE = (int, Whole, Integer)
_FUZZ = 1e-10
# So few numbers always fit in memory.
_SHORT = 10**5


def _steps(count: float, first: int = 0) -> AnyArray:
    """Consecutive whole numbers, as R integers where they fit."""
    if count > _SHORT:
        require_memory(count, f"a sequence of {count:g} numbers")
    fits = abs(first) + count < storage.LARGEST_INTEGER
    return np.arange(first, first + int(count), dtype=np.int32 if fits else float)


def _integer_if_whole(data: AnyArray) -> Vector:
    is_whole = (data == np.floor(data)).all() and (np.abs(data) <= storage.LARGEST_INTEGER).all()
    return Vector(data.astype(np.int32) if is_whole else data)


@export(generic=True, eager=True, returns="numbers", traits=("harmless",))
def seq(
    from_: Any = None, to: Any = None, by: Any = None, length_out: Any = None, along_with: Any = None
) -> Vector:
    """A regular sequence. `seq(1, n)` is R's `1:n`: both ends are included.

    >>> seq(0, 1, length=5)
    [1] 0.00 0.25 0.50 0.75 1.00
    """
    if by is length_out is along_with is None:
        first = from_.real if type(from_) in _WHOLE else _lone_whole(from_)
        last = to.real if type(to) in _WHOLE else _lone_whole(to)
        if abs(first) < _SHORT and abs(last) < _SHORT:
            way = 1 if first <= last else -1
            return plain_vector(np.arange(first, last + way, way, dtype=storage.INTEGER))
    if along_with is not None:
        length_out = len(as_value(along_with, copy=False))
    if length_out is not None:
        return _of_length(
            from_, to, by, as_count(math.ceil(as_finite(length_out, "length_out")), "length_out")
        )
    if to is None and by is None and from_ is not None:
        only = as_value(from_, copy=False)
        is_number = len(only) == 1 and only.r_type in ("integer", "double")
        return seq(1, from_) if is_number else seq_along(only)
    start, stop = _bound(from_, "from"), _bound(to, "to")
    if by is None:
        count = abs(stop - start) + 1 + _FUZZ
        if start.is_integer() and start <= stop and abs(start) + count < storage.LARGEST_INTEGER:
            return Vector(_steps(count, int(start)))
        steps = _steps(count)
        return _integer_if_whole(start + steps if start <= stop else start - steps)
    step = as_finite(by, "by")
    if start != stop and (step == 0 or (stop - start) / step < 0):
        raise RStops(f"'by' = {step:g} never leads from {start:g} to {stop:g}")
    data = start + step * _steps((0 if start == stop else (stop - start) / step) + 1 + _FUZZ)
    data = np.minimum(data, stop) if step > 0 else np.maximum(data, stop)
    return (
        _integer_if_whole(data) if _is_integer(by) and (from_ is None or _is_integer(from_)) else Vector(data)
    )


def _lone_whole(x: Any) -> float:
    """One whole number, or else NaN."""
    return math.nan if (number := lone_number(x)) is None or number % 1 else int(number)


def _bound(given: Any, argument: str) -> float:
    """As in R, an end may be a number written as text, such as a row name."""
    if isinstance(given, Vector) and len(given) > 1 and follows_r():
        # A port writes both alike, but R's seq stops here and its `:` takes the first element.
        raise Unsupported(f"'{argument}' of seq() or ':' must be one number, but has length {len(given)}")
    number = storage.parse_number(given) if isinstance(given, str) else None
    return as_finite(1 if given is None else given if number is None else number, argument)


def _is_integer(x: Any) -> bool:
    return as_value(x).r_type == "integer"


def _of_length(from_: Any, to: Any, by: Any, length: int) -> Vector:
    steps = _steps(length)
    if from_ is not None and to is not None:
        if by is not None:
            raise RStops("give only three of 'from', 'to', 'by' and 'length_out'")
        start, stop = as_finite(from_, "from"), as_finite(to, "to")
        data = start + steps * ((stop - start) / max(length - 1, 1))
        data[1:][-1:] = stop
        return Vector(data)
    step = 1.0 if by is None else as_finite(by, "by")
    if to is None:
        data = as_finite(1 if from_ is None else from_, "from") + steps * step
    else:
        data = as_finite(to, "to") - steps[::-1] * step
    given = [x for x in (from_, to, by) if x is not None]
    return _integer_if_whole(data) if len(given) != 1 and all(map(_is_integer, given)) else Vector(data)


def _first_count(x: Any, argument: str) -> int:
    """A count of which R takes the first, as in the common slip `seq_len(dim(m))`."""
    if type(x) is Vector and len(x._data) > 1 and follows_r():
        warn(f"first element used of '{argument.replace('_', '.')}' argument")
        x = x.scalar(0)
    return as_count(x, argument)


@export(r_name="seq_len", returns="count")
def seq_len(length_out: Any) -> Vector:
    """1, 2, ... up to a count, which may be 0."""
    return plain_vector(_steps(_first_count(length_out, "length_out"), 1))


@export(r_name="seq_along", returns="count")
def seq_along(along_with: Any) -> Vector:
    """1, 2, ... for each element."""
    return plain_vector(_steps(own_length(as_value(along_with, copy=False)), 1))


@export(generic=True, eager=True, returns="rearranged", traits=("harmless",))
def rep(x: Any, times: Any = 1, length_out: Any = None, each: Any = 1) -> Any:
    """Repeat a whole vector `times` times, or each element `each` times, or as often as `times` lists."""
    if x is None:
        return None
    n_each = each if type(each) is int and each == 1 else _first_count(each, "each")
    is_counted = type(times) in _WHOLE and 0 <= times.real < _SHORT and n_each == 1 and length_out is None
    if is_counted and type(x) in DOUBLE_TYPES:
        (filled := np.empty(times.real)).fill(as_float(x))
        return plain_vector(filled)
    value = as_value(x)
    if type(value) is Vector and value.r_names is None and not value.attributes and length_out is None:
        data = value._data
        count = times.real if type(times) in PLAIN_NUMBERS else None if value._origin else lone_number(times)
        if count is not None and count >= 0 and (count + 1) * n_each * len(data) < _SHORT:
            data = data if n_each == 1 else data.repeat(n_each)
            return plain_vector(
                data.repeat(int(count)) if len(data) == 1 else data[None].repeat(int(count), 0).ravel()
            )
    require_memory(len(value) * n_each, "the repeated vector")
    value = c(value) if isinstance(value, DataFrame) else value
    if n_each != 1:
        value = _rearranged(value, lambda flat: flat.repeat(n_each))
    if length_out is not None:
        length = _first_count(length_out, "length_out")
        require_memory(length, "the repeated vector")
        if not len(value):
            return value.take(np.arange(length))
        return _rearranged(value, lambda flat: storage.recycled(flat, length))
    counts: AnyArray = numeric_vector(as_count(times, "times") if isinstance(times, str) else times, "times")
    lowest, highest = storage.extremes(counts)
    if len(counts) not in (1, len(value)) or not -1 < lowest <= highest < math.inf:
        raise RStops(f"'times' must be one count, or one for each of the {len(value)} elements")
    if highest * len(value) > _SHORT:
        require_memory(counts.sum() * (len(value) if len(counts) == 1 else 1), "the repeated vector")
    whole = counts.astype(np.intp)
    return _rearranged(value, lambda flat: np.tile(flat, whole[0]) if len(whole) == 1 else flat.repeat(whole))


@export(r_name="rep_len")
def rep_len(x: Any, length_out: Any) -> Any:
    """Recycle to a length, without names."""
    return c(rep(x, length_out=length_out), use_names=False)


@export(generic=True, returns=("rearranged", "elementwise"))
def rev(x: Any) -> Any:
    """The elements in reverse order."""
    value = as_value(x)
    if (isinstance(value, Array) and value.ndim == 1) or users_method("[", value):
        return value[Vector(np.arange(own_length(value), 0, -1))]
    return None if x is None else _rearranged(value, lambda flat: flat[::-1].copy())


def own_length(x: Value) -> int:
    """The length, as the user's method for the class tells it if there is one."""
    own = users_method("length", x)
    return as_count(own(x), "length") if own else len(x)


def _rearranged(x: Value, rearrange: Callable[[AnyArray], AnyArray]) -> Value:
    """The elements, and their names, as a function moves or repeats those of a flat array."""
    if isinstance(x, Vector) and x._origin is None:
        return x.like(rearrange(x.flat), None if x.r_names is None else rearrange(x.r_names))
    return x.take(rearrange(np.arange(len(x))))


@export(order=("x", "after"))
def append(x: Any, values: Any, after: Any = None) -> Any:
    """Insert values after a position, by default at the end."""
    value = as_value(x)
    if after is None or as_count(after, "after") >= len(value):
        return c(x, values)
    before, rest = np.split(np.arange(len(value)), [as_count(after, "after")])
    return c(value.take(before), values, value.take(rest))


def _kept(count: float, extent: int, from_start: bool) -> slice:
    """The 0-based part at one end. A negative count is of those left out."""
    kept = int(min(count, extent) if count >= 0 else max(extent + count, 0))
    return slice(0, kept) if from_start else slice(extent - kept, extent)


def _end(x: Any, n: Any, from_start: bool, number_rows: bool) -> Any:
    is_plain = type(x) is Vector and not (x.attributes or x._origin or users_method("[", x))
    if is_plain and (count := lone_number(n)) is not None:
        part = _kept(count, len(x._data), from_start)
        return plain_vector(x._data[part].copy(), labels_at(x.r_names, part))
    value = as_value(x)
    extents = (value.n_rows, len(value)) if isinstance(value, DataFrame) else getattr(value, "shape", None)
    extents = extents if isinstance(value, DataFrame | Vector) and extents else (own_length(value),)
    wanted = as_atomic(n, "n").doubles().ravel().tolist()
    if len(wanted) > len(extents) or all(map(math.isnan, wanted)):
        raise RError(f"'n' must hold from 1 to {len(extents)} counts")
    keys: list[Any] = [slice(None)] * len(extents)
    for axis, (asked, extent) in enumerate(zip(wanted, extents)):
        if not math.isnan(asked):
            part = _kept(asked, extent, from_start)
            keys[axis] = Vector(_steps(part.stop - part.start, part.start + 1))
    if users_method("[", value):
        return value[keys[0]] if len(keys) == 1 else value.nodrop[tuple(keys)]
    result = extract(value, tuple(keys), drop=False)
    if number_rows and isinstance(result, Array) and result.ndim > 1:
        return _numbered(result, keys, extents)
    return None if x is None else result


def _numbered(x: Array, keys: list[Any], extents: tuple[int, ...]) -> Array:
    """The end of a matrix, labelled with the row and column numbers that it had in the whole."""
    rows, columns, *layers = x.dimnames
    if rows is None and isinstance(keys[0], Vector):
        width = len(f"[{extents[0]},]")
        rows = storage.strings(label(f"[{i},]".rjust(width), int(i) - 1) for i in keys[0].data)
    if columns is None and isinstance(keys[1], Vector) and len(keys[1]) < extents[1]:
        columns = storage.strings(f"[,{j}]" for j in keys[1])
    layers = [
        key.texts() if own is None and isinstance(key, Vector) else own for key, own in zip(keys[2:], layers)
    ]
    return x.rearranged(x.data, (rows, columns, *layers), x.axis_names)


@export(generic=True, returns=("rearranged", "elementwise"), traits=("keeps columns",))
def head(x: Any, n: Any = 6) -> Any:
    """The first `n` elements or rows; a negative `n` leaves that many out at the end."""
    return _end(x, n, from_start=True, number_rows=False)


@export(generic=True, returns=("rearranged", "elementwise"), traits=("keeps columns",))
def tail(x: Any, n: Any = 6, keepnums: bool = True) -> Any:
    """The last `n` elements or rows; a negative `n` leaves that many out at the start."""
    return _end(x, n, from_start=False, number_rows=keepnums)


@export(generic=True)
def diff(x: Any, lag: Any = 1, differences: Any = 1) -> Any:
    """Differences between elements, or between the rows of a matrix."""
    if x is None:
        return None
    value: Any = as_atomic(x, copy=False)
    gap, attributes = as_count(lag, "lag", 1), value.attributes if type(value) is Vector else {}
    for _ in range(as_count(differences, "differences", 1)):
        if value.shape[0] <= gap:
            return value.take(np.arange(0))
        value = _rows(value, slice(gap, None)) - _rows(value, slice(-gap))
    if "class" in attributes:
        value.attributes["class"] = attributes["class"]
    return value


def _rows(x: Vector, part: slice) -> Vector:
    """Consecutive elements or rows, without a copy."""
    if isinstance(x, Array):
        return x.rearranged(x.data[part], (labels_at(x.dimnames[0], part), *x.dimnames[1:]), x.axis_names)
    return x.like(x.data[part], labels_at(x.r_names, part))
