"""Every kind of subscript, turned into 0-based positions in one place."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from rlike.numeric.arrays import Ints
from rlike.numeric.execution.memory import require_memory
from rlike.values.conditions import BadSubscript, SubscriptError, follows_r
from rlike.values.interop.from_python import as_value, is_pandas
from rlike.values.types import hooks, storage
from rlike.values.types.array import Array
from rlike.values.types.scalars import PLAIN_NUMBERS as PLAIN_NUMBERS
from rlike.values.types.scalars import Integer, Text, Whole, as_float
from rlike.values.types.vector import Labels, Vector

ALL = slice(None)
_WHOLE = (int, Whole, Integer)
_BEYOND_ANY_LENGTH = 2.0**52
# NumPy subtracts an array sooner than a Python number.
_ONE = np.array(1, dtype=np.intp)


class Selection(NamedTuple):
    """0-based positions, with -1 for NA. Names not found are numbered on from the end, in `new_names`."""

    positions: Ints
    new_names: tuple[str, ...] = ()
    # Assigning through a long logical subscript extends a vector to its length, even where it is FALSE.
    reach: int = 0

    def needed_length(self) -> int:
        return max(storage.extremes(self.positions)[1] + 1 if len(self.positions) else 0, self.reach)


def is_empty(key: Any) -> bool:
    """Whether a subscript is a bare colon, which R leaves blank."""
    if isinstance(key, slice):
        return key.start is None and key.stop is None and key.step is None
    return key is hooks.missing


def as_subscript(key: Any) -> Vector | slice:
    """A subscript as an R vector (or ALL), refusing what is likely to be counted from 0."""
    if isinstance(key, Vector) and key._data.dtype.kind != "c":
        return key
    if isinstance(key, slice) or key is hooks.missing:
        return ALL if is_empty(key) else _inclusive_range(key)
    if type(key) in PLAIN_NUMBERS and as_float(key) == 0 and not follows_r():
        raise SubscriptError("subscript 0: R values count from 1 (write c(0) for R's empty selection)")
    subscript = as_value(key, copy=False)
    if not isinstance(subscript, Vector) or subscript.r_type == "complex":
        raise BadSubscript(f"a {subscript.r_class[0]} cannot be a subscript")
    if subscript.r_type in ("integer", "double") and _counts_from_zero(key):
        raise SubscriptError(
            f"a {type(key).__name__} of numbers usually counts from 0, but R values count from 1: "
            "write x[c(i + 1)] if it does, or x[c(i)] if it counts from 1 already"
        )
    return subscript


def _counts_from_zero(key: Any) -> bool:
    if isinstance(key, list | tuple):
        return any(isinstance(item, np.number) for item in key)
    return isinstance(key, np.ndarray | np.integer | range) or is_pandas(key)


def _inclusive_range(key: slice) -> Vector:
    if key.start is None or key.stop is None or key.step is not None:
        raise SubscriptError(
            "a range needs both ends and no step, and includes both ends: write x[2:length(x)], "
            "x[-1] to drop the first, or x[seq(1, n, by=2)]"
        )
    if type(key.start) in _WHOLE and type(key.stop) in _WHOLE and 0 < key.start.real <= key.stop.real < 10**6:
        return Vector(np.arange(key.start.real, key.stop.real + 1, dtype=np.int32))
    ends = [as_subscript(end) for end in (key.start, key.stop)]
    if any(
        isinstance(end, slice) or end.r_type == "character" or end.is_na().tolist() != [False] for end in ends
    ):
        raise SubscriptError("each end of a range must be one number, and not NA")
    start, stop = (float(end) for end in ends if isinstance(end, Vector))
    require_memory(4 * abs(stop - start), f"the range {start:g}:{stop:g}")
    steps = np.arange(int(abs(stop - start) + 1e-10) + 1)
    return Vector(start + steps if start <= stop else start - steps)


def locate(key: Any, extent: int, names: Labels = None) -> Selection:
    """The positions that a subscript selects among `extent` elements. They may lie past the end."""
    if type(key) in PLAIN_NUMBERS and 1 <= as_float(key) < _BEYOND_ANY_LENGTH:
        return Selection(np.array([int(key) - 1]))
    subscript = as_subscript(key)
    if isinstance(subscript, slice):
        return Selection(np.arange(extent))
    data, r_type = subscript._data.ravel(order="F"), subscript.r_type
    if r_type == "character":
        return _by_name(data.tolist(), extent, names)
    if r_type == "logical":
        mask = storage.recycled(data, extent) if 0 < len(data) < extent else data
        positions = mask.astype(bool).nonzero()[0]
        if storage.has_na(mask):
            positions[mask[positions] < 0] = -1
        return Selection(positions, reach=len(data))
    lowest, highest = storage.extremes(data)
    if lowest >= 1 and highest < _BEYOND_ANY_LENGTH:
        return Selection(data.astype(np.intp) - _ONE)
    if -extent <= lowest and highest <= -1:
        return Selection(all_but(~data.astype(np.intp), extent))
    if r_type == "double":
        lost = ~np.isfinite(data)
        numbers = np.where(lost, 0, data).clip(-_BEYOND_ANY_LENGTH, _BEYOND_ANY_LENGTH).astype(np.intp)
    else:
        lost = storage.is_na(data)
        numbers = np.where(lost, 0, data).astype(np.intp)
    if numbers.min(initial=0) >= 0:
        return Selection(numbers[(numbers > 0) | lost] - 1)
    if numbers.max() > 0 or lost.any():
        raise BadSubscript("negative subscripts cannot be mixed with positive ones or NA")
    return Selection(all_but(~numbers[(numbers < 0) & (numbers >= -extent)], extent))


def all_but(dropped: Any, extent: int) -> Ints:
    """The 0-based positions that are left."""
    is_kept = np.empty(extent, bool)
    is_kept.fill(True)
    is_kept[dropped] = False
    return is_kept.nonzero()[0]


def _by_name(wanted: list[str | None], extent: int, names: Labels) -> Selection:
    if len(wanted) == 1 and wanted[0] and names is not None:
        with suppress(ValueError):
            return Selection(np.array([names.tolist().index(wanted[0])]))
        return Selection(np.array([extent]), (wanted[0],))
    known = {} if names is None else dict(zip(names[::-1].tolist(), range(extent - 1, -1, -1)))
    known.pop("", None)
    known.pop(None, None)
    new_names = tuple(name for name in dict.fromkeys(wanted) if name is not None and name not in known)
    known.update(zip(new_names, range(extent, extent + len(new_names))))
    return Selection(np.array([known.get(name, -1) for name in wanted], dtype=np.intp), new_names)


def locate_within(key: Any, extent: int, names: Labels, what: str) -> Ints:
    """The positions that a subscript selects where none may lie past the end."""
    positions, unknown, _ = locate(key, extent, names)
    if unknown:
        raise BadSubscript(f"subscript out of bounds: there is no {what} named '{unknown[0]}'")
    if len(positions) and positions.item(positions.argmax()) >= extent:
        raise BadSubscript(
            f"subscript out of bounds: there is no {what} {positions.max() + 1}, only {extent}"
        )
    return positions


def locate_known(key: Any, extent: int, names: Labels, what: str) -> Ints:
    """The positions that an argument such as MARGIN chooses: at least one, and none of them NA."""
    positions = locate_within(key, extent, names, what)
    if not len(positions) or positions.min() < 0:
        raise SubscriptError(f"{'NA is not a' if len(positions) else 'nothing was chosen as the'} {what}")
    return positions


def locate_in_dimensions(x: Array, keys: tuple[Any, ...]) -> list[Ints]:
    """One array of positions for each dimension."""
    if len(keys) != x.ndim:
        raise SubscriptError(f"{len(keys)} subscripts were given for {x.ndim} dimensions")
    return [locate_within(*along) for along in zip(keys, x.shape, x.dimnames, map(axis_word, range(x.ndim)))]


def axis_word(axis: int) -> str:
    return ("row", "column", "layer")[min(axis, 2)]


def locate_elements(x: Vector, key: Any) -> Selection:
    """The flat positions for a single subscript, which for an array may be a matrix of coordinates."""
    subscript = as_subscript(key) if isinstance(x, Array) else key
    if isinstance(x, Array) and is_coordinates(subscript, x.ndim):
        assert isinstance(subscript, Array)
        if subscript.r_type == "integer" and not storage.has_na(subscript._data):
            # NumPy refuses what is out of range, and the rules below say why.
            with suppress(ValueError):
                return Selection(np.ravel_multi_index(tuple(subscript._data.T - _ONE), x.shape, order="F"))
        if subscript.r_type != "character" and (subscript.doubles() < 1).any():
            raise BadSubscript("a matrix of coordinates must hold positions from 1")
        along = np.array(locate_in_dimensions(x, tuple(Vector(column) for column in subscript.data.T)))
        flat = np.ravel_multi_index(tuple(along), x.shape, mode="clip", order="F")
        return Selection(np.where((along < 0).any(axis=0), -1, flat))
    return locate(subscript, len(x), x.r_names)


def is_coordinates(subscript: Any, n_dimensions: int) -> bool:
    return (
        isinstance(subscript, Array)
        and subscript.r_type != "logical"
        and subscript.shape[1:] == (n_dimensions,)
    )


def as_keys(key: Any) -> tuple[Any, ...]:
    """The subscripts between Python's brackets. `m[i, ]` arrives as a tuple of one, and leaves a blank."""
    if not isinstance(key, tuple):
        return (key,)
    return (key[0], ALL) if len(key) == 1 else key


def names_field(key: Any) -> bool:
    """Whether a list's `x[key]` means `x$key`. In a port, a string that R code computed means R's `[`."""
    return isinstance(key, str) and not (type(key) is Text and follows_r())


def is_double_bracket(key: Any) -> bool:
    """Whether `x[key]` was written `x[[...]]`. A list of booleans is a mask instead."""
    return isinstance(key, list) and not all(isinstance(item, bool | np.bool_) for item in key)


def locate_one(keys: list[Any], extent: int, names: Labels) -> Selection:
    """The one position that `[[` selects."""
    if len(keys) > 1:
        raise SubscriptError("x[[i]] selects one element: write x[c(i, j)] for several")
    subscript = as_subscript(keys[0])
    if isinstance(subscript, Vector) and subscript.r_type == "logical":
        subscript = Vector(subscript.doubles())
    selection = locate(subscript, extent, names)
    if len(selection.positions) != 1:
        raise BadSubscript(
            f"x[[i]] selects one element, but the subscript selects {len(selection.positions)}"
        )
    return selection
