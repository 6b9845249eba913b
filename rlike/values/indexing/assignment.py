"""Writing through subscripts: R's `[<-`, `[[<-` and `$<-`. A failed assignment changes nothing."""

from __future__ import annotations

import math
import sys
from typing import Any

import numpy as np

from rlike.numeric.arrays import Ints
from rlike.numeric.execution.memory import require_memory
from rlike.values.conditions import BadSubscript, RError, RStops, SubscriptError, Unsupported, follows_r, warn
from rlike.values.indexing import subscripts
from rlike.values.indexing.extraction import as_call, extract
from rlike.values.indexing.subscripts import Selection
from rlike.values.interop.from_python import as_atomic, as_value, held, is_foreign
from rlike.values.types import hooks, storage
from rlike.values.types.array import Array
from rlike.values.types.classed import Classed
from rlike.values.types.frame import DataFrame
from rlike.values.types.list_array import ListArray, numbered
from rlike.values.types.lists import List
from rlike.values.types.scalars import SCALARS
from rlike.values.types.vector import Labels, Value, Vector


def assigned_by_method(x: Value, key: Any, value: Any) -> bool:
    """Assign through the class's own method, if it has one."""
    result = hooks.by_method(*as_call(x, key, "<-"), value=value) if hooks.overloaded else NotImplemented
    if result is not NotImplemented and result is not x:
        x._become(as_value(result))
    return result is not NotImplemented


def set_in_vector(x: Vector, key: Any, value: Any) -> None:
    if assigned_by_method(x, key, value):
        return None
    replacement = as_value(value, copy=False) if is_data(value) else List([value])
    if isinstance(replacement, DataFrame):
        replacement = replacement.to_matrix()
    if not isinstance(replacement, Vector):
        return _set_as_list(x, key, value)
    if not len(x) and not len(replacement) and not isinstance(key, list):
        if x.r_type == "logical" and follows_r() and _selects_any(x, key):
            # A port cannot tell NULL, which R leaves alone here, from logical(0), where R stops.
            raise Unsupported("a value of length zero cannot be assigned into NULL")
        if x.r_type == replacement.r_type:
            return None
    if subscripts.is_double_bracket(key):
        if len(replacement) != 1:
            raise RStops(f"x[[i]] takes one value, but {len(replacement)} were given")
        if not isinstance(x, Array) or len(key) == 1:
            return put(x, subscripts.locate_one(key, len(x), x.r_names), replacement)
        key = tuple(key)
    if not isinstance(key, tuple):
        return put(x, subscripts.locate_elements(x, key), replacement)
    if not isinstance(x, Array):
        raise BadSubscript(f"{max(len(key), 2)} subscripts were given for a vector that has no dimensions")
    return _put_block(x, subscripts.locate_in_dimensions(x, subscripts.as_keys(key)), replacement)


def _selects_any(x: Vector, key: Any) -> bool:
    return not isinstance(key, tuple) and len(subscripts.locate_elements(x, key).positions) > 0


def _set_as_list(x: Vector, key: Any, value: Any) -> None:
    """A vector that is given a list, or a function, becomes a list."""
    if isinstance(x, Classed):
        raise RError(f"cannot put a list into a {x.r_class[0]}")
    if subscripts.is_double_bracket(key) and len(x) and isinstance(value, List) and len(value) != 1:
        raise RStops(f"one element of a vector cannot hold a list of {len(value)}")
    cells = elements_of(x)
    listed = (
        ListArray(cells, x.shape, x.dimnames, x.axis_names)
        if isinstance(x, Array)
        else List(cells, x.r_names)
    )
    listed.attributes, listed._is_column = x.attributes, x._is_column
    set_in_list(listed, Vector(storage.strings([key])) if isinstance(key, str) else key, value)
    x._become(listed)


def _refuse_unfit(positions: list[Ints], count: int, n_values: int) -> None:
    if n_values > 1 and any(storage.extremes(along)[0] < 0 for along in positions):
        raise BadSubscript("NA subscripts are allowed in an assignment only with a single value")
    if count and not n_values:
        raise RStops("the replacement has length zero")


def _holders(x: Vector) -> int:
    return sys.getrefcount(x._data)


_HELD_ONCE = _holders(Vector(np.zeros(1)))


def _is_unshared(x: Vector) -> bool:
    """Whether all who read the storage have let go of it, so that a loop may read and assign in turn."""
    if _holders(x) > _HELD_ONCE or not (x._data.flags.f_contiguous and x._data.flags.writeable):
        return False
    if x._capacity is None:
        return x._data.base is None and x._data.flags.owndata
    # Our view of the spare room holds it too.
    return sys.getrefcount(x._capacity) <= _HELD_ONCE + 1


def make_writable(x: Vector, r_type: str) -> None:
    """Give x storage of a type that nobody else can see."""
    if r_type != x.r_type or not (x._owns_data or _is_unshared(x)):
        x._data, x._capacity = np.array(storage.coerce(x._data, r_type), order="F"), None
    x._owns_data = True


def put(x: Vector, selection: Selection, replacement: Vector) -> None:
    """Assign to flat positions, growing the vector if they lie past its end."""
    positions = selection.positions
    _refuse_unfit([positions], len(positions), len(replacement))
    if len(positions) % max(len(replacement), 1):
        warn(f"{len(replacement)} values do not fit evenly into {len(positions)} places")
    positions = positions[positions >= 0] if storage.extremes(positions)[0] < 0 else positions
    needed = selection.needed_length()
    if needed > len(x):
        if x.ndim > 1 and not x._is_column and follows_r():
            x._become(Vector(x.flat))
        elif x._is_column or x.ndim > 1:
            what = (
                "a column cannot outgrow its data frame" if x._is_column else "a matrix cannot grow this way"
            )
            raise SubscriptError(f"subscript out of bounds: {what} (element {needed} of {len(x)})")
        require_memory(needed, f"a vector of length {needed}")
    data = x.cast(replacement)
    make_writable(x, storage.type_of(data))
    if needed > len(x):
        _grow(x, needed, selection.new_names)
    x._data.ravel(order="F")[positions] = data if len(data) == 1 else storage.recycled(data, len(positions))


def _grow(x: Vector, length: int, new_names: tuple[str, ...]) -> None:
    x.r_names = grown_names(x.r_names, len(x), length, new_names)
    if x._capacity is None or len(x._capacity) < length:
        x._capacity = storage.missing(x.r_type, max(length, 2 * len(x)))
        x._capacity[: len(x)] = x._data
    x._data = x._capacity[:length]
    if isinstance(x, Array):
        x.dimnames = (x.r_names,)


def grown_names(names: Labels, before: int, after: int, new_names: tuple[str, ...]) -> Labels:
    if names is None and not new_names:
        return None
    grown = np.full(after, "", dtype=object)
    grown[:before] = "" if names is None else names
    grown[before : before + len(new_names)] = new_names
    return grown


def _put_block(x: Array, along: list[Ints], replacement: Vector) -> None:
    count = math.prod(map(len, along))
    _refuse_unfit(along, count, len(replacement))
    if count % max(len(replacement), 1):
        raise RStops(f"{len(replacement)} values do not fit evenly into {count} places")
    along = [positions[positions >= 0] for positions in along]
    shape = [len(positions) for positions in along]
    data = x.cast(replacement)
    make_writable(x, storage.type_of(data))
    x._data[np.ix_(*along)] = storage.recycled(data, math.prod(shape)).reshape(shape, order="F")


def set_in_list(x: List, key: Any, value: Any) -> None:
    if assigned_by_method(x, key, value):
        return
    if isinstance(key, list) and len(key) == 1 and isinstance(path := key[0], Vector) and len(path) > 1:
        # x[[c(i, j)]] is x[[i]][[j]].
        first, rest = path[[1]], path.take(np.arange(1, len(path)))
        if (inner := x[[first]]) is None:
            raise SubscriptError(f"subscript out of bounds: there is no element {first!r} to look into")
        inner = as_value(inner)
        inner[[rest]] = value
        key, value = [first], inner
    key = subscripts.as_keys(key) if isinstance(key, tuple) else key
    if isinstance(x, ListArray) and isinstance(key, tuple | list) and len(key) > 1:
        places = Vector(as_atomic(extract(numbered(x), tuple(key), drop=True)).flat + 1)
        key = [places] if isinstance(key, list) else places
    if isinstance(key, tuple):
        raise BadSubscript(f"{len(key)} subscripts were given for a list")
    if subscripts.names_field(key) or subscripts.is_double_bracket(key):
        selection = subscripts.locate_one(
            [x.own_spelling(key)] if isinstance(key, str) else key, len(x), x.r_names
        )
        replacements = [value]
    else:
        selection = subscripts.locate(key, len(x), x.r_names)
        replacements = elements_of(value)
    if x._is_column and (value is None or selection.needed_length() > len(x)):
        raise SubscriptError("a column cannot grow or shrink apart from its data frame")
    if isinstance(x, ListArray) and (value is None or selection.needed_length() > len(x)):
        raise SubscriptError("a list with dimensions cannot grow or shrink: drop them first, with c()")
    if value is None:
        remove_elements(x, selection.positions)
        return
    _refuse_unfit([selection.positions], len(selection.positions), len(replacements))
    if len(selection.positions) % max(len(replacements), 1):
        warn(f"{len(replacements)} values do not fit evenly into {len(selection.positions)} places")
    positions = selection.positions[selection.positions >= 0].tolist()
    kept = [held(replacements[i % len(replacements)]) for i in range(len(positions))]
    needed = selection.needed_length()
    if needed > len(x):
        require_memory(needed, f"a list of length {needed}")
        x.r_names = grown_names(x.r_names, len(x), needed, selection.new_names)
        x.elements.extend([None] * (needed - len(x)))
    for position, element in zip(positions, kept):
        x.elements[position] = element


def is_data(x: Any) -> bool:
    """Whether x is data, rather than code, a function or another object that only a list can hold."""
    return x is None or isinstance(x, (Vector, List, *SCALARS)) or is_foreign(x)


def elements_of(x: Any) -> list[Any]:
    """What as.list would hold. A Python list or tuple counts as a list, not as a matrix."""
    if isinstance(x, list | tuple):
        return [held(item) for item in x]
    if not is_data(x):
        return [x]
    value = as_value(x)
    return [value.scalar(i) for i in range(len(value))] if isinstance(value, Classed) else list(value)


def remove_elements(x: List, positions: Ints) -> None:
    kept = np.setdiff1d(np.arange(len(x)), positions)
    x.r_names = x._names_at(kept)
    x.elements = [x.elements[i] for i in kept]
