"""Reading through subscripts: R's `[`, `[[` and `$`."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from rlike.numeric.arrays import Ints
from rlike.values.conditions import BadSubscript, SubscriptError, follows_r
from rlike.values.indexing import subscripts
from rlike.values.inputs import as_text
from rlike.values.interop.alignment import by_row
from rlike.values.interop.from_python import as_atomic, as_value
from rlike.values.interop.rows import numpy_rows
from rlike.values.spelling import completions
from rlike.values.types import hooks, storage
from rlike.values.types.array import Array
from rlike.values.types.classed import Classed
from rlike.values.types.frame import DataFrame, column_rows
from rlike.values.types.list_array import ListArray, numbered, rearranged
from rlike.values.types.lists import List
from rlike.values.types.scalars import Missing, as_float
from rlike.values.types.vector import Value, Vector


def get_item(x: Value, key: Any) -> Any:
    """Python's `x[key]`."""
    if hooks.overloaded and (found := hooks.by_method(*as_call(x, key))) is not NotImplemented:
        return found
    if subscripts.is_double_bracket(key):
        return element(x, key)
    if isinstance(x, List) and subscripts.names_field(key):
        position = x.field_position(key)
        if position is None:
            raise SubscriptError(str(x.no_such_field(key)))
        return x.elements[position]
    if type(key) is tuple and len(key) == 2 and key[1] is Ellipsis and isinstance(key[0], np.ndarray | list):
        return numpy_rows(x, key[0])
    keys = subscripts.as_keys(key)
    try:
        result = extract(x, keys, drop=True)
    except SubscriptError:
        if _names_absent_column(x, keys) and follows_r():
            return None
        raise
    if isinstance(result, Vector) and result.r_names is None and all(map(_selects_one, keys)):
        return result if result.attributes else result.scalar(0)
    return result


def _names_absent_column(x: Value, keys: tuple[Any, ...]) -> bool:
    """Whether this is `d[i, j]` for some rows of one column that is not there, which R takes as NULL."""
    if not isinstance(x, DataFrame) or len(keys) != 2 or subscripts.is_empty(keys[0]):
        return False
    columns = subscripts.locate(keys[1], len(x), x.r_names).positions
    return len(columns) == 1 and columns[0] >= len(x)


def get_undropped(x: Value, key: Any) -> Any:
    keys = subscripts.as_keys(key)
    found = hooks.by_method("[", x, *keys, drop=False)
    return extract(x, keys, drop=False) if found is NotImplemented else found


def as_call(x: Value, key: Any, suffix: str = "") -> tuple[Any, ...]:
    """The R generic that Python's `x[key]` stands for, and its arguments."""
    if subscripts.is_double_bracket(key):
        return "[[" + suffix, x, *key
    generic = "$" if isinstance(x, List) and subscripts.names_field(key) else "["
    return generic + suffix, x, *subscripts.as_keys(key)


def _selects_one(key: Any) -> bool:
    """Whether a subscript gives one element whatever the data are."""
    if isinstance(key, Missing):
        return key.r_type != "logical"
    return isinstance(key, str) or (type(key) in subscripts.PLAIN_NUMBERS and as_float(key) >= 1)


def extract(x: Value, keys: tuple[Any, ...], drop: bool) -> Value:
    """R's `x[...]`."""
    if not isinstance(keys[0], Value | int | slice) and (len(keys) > 1 or isinstance(x, Vector)):
        keys = (by_row(keys[0], x), *keys[1:])
    if isinstance(x, DataFrame):
        return _from_frame(x, keys, drop)
    if isinstance(x, ListArray):
        return rearranged(x, as_atomic(extract(numbered(x), keys, drop)))
    if isinstance(x, Array) and (len(keys) > 1 or (x.ndim == 1 and getattr(keys[0], "ndim", 1) == 1)):
        return _from_array(x, keys, drop)
    if len(keys) != 1:
        raise BadSubscript(f"{len(keys)} subscripts were given for a {x.r_class[0]} that has no dimensions")
    if subscripts.is_empty(keys[0]):
        return x.copy()
    if isinstance(x, Vector):
        return x.take(subscripts.locate_elements(x, keys[0]).positions)
    return x.take(subscripts.locate(keys[0], len(x), x.r_names).positions)


def _from_array(x: Array, keys: tuple[Any, ...], drop: bool) -> Vector:
    if len(keys) != x.ndim:
        raise BadSubscript(f"{len(keys)} subscripts were given for {x.ndim} dimensions")
    data, dimnames = x._data, list(x.dimnames)
    along = []
    for axis, key in enumerate(keys):
        if x.ndim == 1:  # A table of one dimension may be subscripted past its end, like a vector.
            along.append((0.0, axis, subscripts.locate(key, len(x), x.r_names).positions))
        elif not subscripts.is_empty(key):
            positions = subscripts.locate_within(
                key, data.shape[axis], dimnames[axis], subscripts.axis_word(axis)
            )
            along.append((len(positions) / max(data.shape[axis], 1), axis, positions))
    # Taking the smallest share first keeps the intermediate results small.
    for _, axis, positions in sorted(along):
        data, labels = storage.take(data, positions, axis), dimnames[axis]
        dimnames[axis] = None if labels is None else storage.take(labels, positions)
    if drop and data.shape == (0,):
        return Vector(data, dimnames[0])
    result = x.rearranged(data if along else x.data, dimnames, x.axis_names)
    part = dropped(result) if drop and 1 in data.shape else result
    if x._origin is None or (drop and len(data) == 1):
        return part
    return part.traced(x, next((positions for _, axis, positions in along if axis == 0), None))


def dropped(x: Array) -> Vector:
    """An array without its dimensions of extent 1."""
    kept = [axis for axis in range(x.ndim) if x.shape[axis] != 1]
    if len(kept) > 1:
        axis_names = None if x.axis_names is None else [x.axis_names[axis] for axis in kept]
        return x.rearranged(x.data.squeeze(), [x.dimnames[axis] for axis in kept], axis_names)
    # A lone element keeps a name only if just one dimension offers one.
    offered = [x.dimnames[axis] for axis in kept] or [own for own in x.dimnames if own is not None]
    return Vector(x.flat, offered[0] if len(offered) == 1 else None)


def _from_frame(x: DataFrame, keys: tuple[Any, ...], drop: bool) -> Value:
    if len(keys) > 2:
        raise SubscriptError(f"{len(keys)} subscripts were given for a data frame")
    if len(keys) == 1 and getattr(keys[0], "ndim", 1) == 2:
        return extract(x.to_matrix(), keys, drop)
    if len(keys) == 2 and len(x) > 1 and subscripts.is_empty(keys[1]):
        rows = subscripts.as_subscript(keys[0])
        return x.copy() if isinstance(rows, slice) else x.take_rows(_frame_rows(x, rows))
    try:
        columns = subscripts.locate_within(keys[-1], len(x), x.r_names, "column")
    except BadSubscript as error:
        raise BadSubscript(
            str(error).replace("subscript out of bounds", "undefined columns selected")
        ) from None
    if storage.extremes(columns)[0] < 0:
        raise BadSubscript("NA cannot select a column")
    if len(keys) == 1:
        return x.take(columns)
    rows = subscripts.as_subscript(keys[0])
    if drop and len(columns) == 1:
        column: Value = x.elements[columns[0]]
        return column.copy() if isinstance(rows, slice) else column_rows(column, _frame_rows(x, rows))
    chosen = x if subscripts.is_empty(keys[1]) else x.take(columns)
    return chosen.copy() if isinstance(rows, slice) else chosen.take_rows(_frame_rows(x, rows))


def _frame_rows(x: DataFrame, rows: Vector) -> Ints:
    if rows.r_type != "character":
        return subscripts.locate(rows if type(rows) is Vector else Vector(rows.flat), x.n_rows).positions
    labels = x.row_labels()
    positions, unknown, _ = subscripts.locate(rows, x.n_rows, labels)
    for offset, name in enumerate(unknown):
        found = completions(name, labels)
        positions[positions == x.n_rows + offset] = np.argmax(labels == found[0]) if len(found) == 1 else -1
    return positions


def element(x: Value, keys: list[Any]) -> Any:
    """R's `x[[...]]`."""
    if len(keys) == 2 and isinstance(x, DataFrame):
        return element(
            element(x, keys[1:]), [keys[0]] if not isinstance(keys[0], str) else _row_number(x, keys[0])
        )
    if isinstance(x, List) and len(keys) == 1 and isinstance(keys[0], Vector) and len(keys[0]) > 1:
        return functools.reduce(lambda inner, key: element(as_value(inner), [key]), keys[0], x)
    if isinstance(x, Array | ListArray) and len(keys) > 1:
        chosen = extract(x, tuple(keys), drop=True)
        if len(chosen) != 1:
            raise BadSubscript(f"x[[i, j]] selects one element, but the subscripts select {len(chosen)}")
        return element(chosen, [1])
    positions, unknown, _ = subscripts.locate_one(keys, len(x), x.r_names)
    position = int(positions[0])
    if isinstance(x, List) and (unknown or position < 0):
        return None
    if position >= len(x):
        wanted = f"named '{unknown[0]}'" if unknown else f"{position + 1}, only {len(x)}"
        raise BadSubscript(f"subscript out of bounds: there is no element {wanted}")
    if isinstance(x, List):
        return x.elements[position]
    assert isinstance(x, Vector)
    return x.take(positions).scalar(0) if position < 0 else x.scalar(position)


def _row_number(x: DataFrame, name: str) -> list[int]:
    return [int(subscripts.locate_within(name, x.n_rows, x.row_labels(), "row")[0]) + 1]


def field(x: Any, name: str) -> Any:
    """R's `x$name` to the letter: None, not an error, when there is no such field."""
    if x is None:
        return None
    value, name = as_value(x), as_text(name, "name")
    if hooks.overloaded and (found := hooks.by_method("$", value, name)) is not NotImplemented:
        return found
    if isinstance(value, Classed):
        return value.field(name)
    if value.r_type in ("environment", "language"):
        return value[name]
    if not isinstance(value, List):
        raise BadSubscript(f"a {value.r_class[0]} vector has no fields: use x[['{name}']] for an element")
    names = [] if value.r_names is None else value.r_names.tolist()
    matches = [name] if name in names else completions(name, filter(None, names))
    return value.elements[names.index(matches[0])] if len(matches) == 1 else None
