"""Assignment into data frames, which may add rows and columns."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.numeric.arrays import Ints
from rlike.values.conditions import BadSubscript, RError, RStops, SubscriptError, follows_r, warn
from rlike.values.indexing import assignment, subscripts
from rlike.values.indexing.subscripts import ALL, Selection
from rlike.values.interop.alignment import by_row
from rlike.values.interop.from_python import as_atomic, as_value
from rlike.values.types import storage
from rlike.values.types.array import Array
from rlike.values.types.frame import DataFrame, as_column, column_rows, make_unique
from rlike.values.types.lists import List
from rlike.values.types.vector import Vector


def set_in_frame(x: DataFrame, key: Any, value: Any) -> None:
    if assignment.assigned_by_method(x, key, value):
        return
    value = by_row(value, x)
    if subscripts.is_double_bracket(key) and len(key) == 2 and not isinstance(key[0], str):
        key = tuple(key)
    if subscripts.names_field(key) or subscripts.is_double_bracket(key):
        column = subscripts.locate_one(
            [x.own_spelling(key)] if isinstance(key, str) else key, len(x), x.r_names
        )
        _set_columns(x, column, None if value is None else [as_value(value)])
    elif getattr(key, "ndim", 1) == 2:
        _set_cells(x, key, as_atomic(value, "value"))
    else:
        keys = subscripts.as_keys(key) if isinstance(key, tuple) else (ALL, key)
        if len(keys) != 2:
            raise SubscriptError(f"{len(keys)} subscripts were given for a data frame")
        rows, columns = (
            subscripts.as_subscript(by_row(keys[0], x)),
            subscripts.locate(keys[1], len(x), x.r_names),
        )
        if isinstance(rows, slice):
            _set_columns(x, columns, _whole_columns(value, x.n_rows, len(columns.positions)))
        else:
            labels = x.row_labels() if rows.r_type == "character" else None
            _set_block(x, subscripts.locate(rows, x.n_rows, labels), columns, value)


def _whole_columns(value: Any, n_rows: int, n_columns: int) -> list[Any] | None:
    """None removes the columns. So does an empty list in R, and there no values fill one with NA."""
    if value is None:
        return None
    replacement = as_value(value)
    if not len(replacement) and follows_r():
        if isinstance(replacement, List):
            return None
        if n_columns == 1:
            return [replacement.take(np.full(n_rows, -1))]
    return _split(replacement, n_rows, n_columns)


def _split(value: Any, n_rows: int, n_columns: int) -> list[Any]:
    """One replacement for each selected column."""
    replacement = as_value(value)
    if isinstance(replacement, List) and len(replacement):
        if len(replacement) > n_columns:
            if not follows_r():
                raise RError(f"{len(replacement)} columns cannot replace {n_columns}")
            warn(f"{len(replacement)} columns were given to replace {n_columns}")
        return [replacement.elements[j % len(replacement)] for j in range(n_columns)]
    cells = n_rows * n_columns
    if not isinstance(replacement, Vector) or (cells and (not len(replacement) or cells % len(replacement))):
        raise RStops(f"{len(replacement)} values do not fit evenly into {n_rows} rows of {n_columns} columns")
    data = storage.recycled(replacement.flat, cells)
    return [replacement.like(data[j * n_rows : (j + 1) * n_rows]) for j in range(n_columns)]


def _fitted_column(value: Any, n_rows: int) -> Any:
    column = as_column(as_value(value).copy())
    height = column.r_size
    if height == n_rows:
        return column
    if not height or n_rows % height or height > n_rows:
        raise RStops(f"the replacement has {height} rows, but the data frame has {n_rows}")
    return as_column(column_rows(column, np.arange(n_rows) % height))


def _names_after(x: DataFrame, columns: Selection) -> list[str]:
    positions = columns.positions.tolist()
    if min(positions, default=0) < 0:
        raise SubscriptError("NA cannot select a column")
    added = sorted(set(positions).difference(range(len(x))))
    if added and added[-1] >= len(x) + len(added):
        raise BadSubscript(f"column {added[-1] + 1} would leave a gap after the {len(x)} columns there are")
    return x.column_names() + (list(columns.new_names) or [f"V{j + 1}" for j in added])


def _set_columns(x: DataFrame, columns: Selection, replacements: list[Any] | None) -> None:
    if replacements is None:
        assignment.remove_elements(x, columns.positions)
        return
    names = _names_after(x, columns)
    fitted = [_fitted_column(replacement, x.n_rows) for replacement in replacements]
    x.elements.extend([None] * (len(names) - len(x)))
    x.r_names = storage.strings(names)
    for position, column in zip(columns.positions, fitted):
        x.elements[position] = column


def _set_block(x: DataFrame, rows: Selection, columns: Selection, value: Any) -> None:
    if (rows.positions < 0).any():
        raise BadSubscript("NA cannot select a row to assign to in a data frame: use which()")
    names = _names_after(x, columns)
    n_chosen = len(rows.positions)
    if not n_chosen:
        return
    replacements = [
        _fitted_column(part, n_chosen) for part in _split(value, n_chosen, len(columns.positions))
    ]
    if rows.positions.max() >= x.n_rows:
        _add_rows(x, int(rows.positions.max()) + 1, rows.new_names)
    x.elements.extend(as_column(Vector(storage.missing("logical", x.n_rows))) for _ in names[len(x) :])
    x.r_names = storage.strings(names)
    for position, replacement in zip(columns.positions, replacements):
        _put_rows(x.elements[position], rows.positions, replacement)


def _put_rows(column: Any, rows: Ints, replacement: Any) -> None:
    if isinstance(column, Array | DataFrame):
        column[Vector(rows + 1), :] = replacement
    elif isinstance(column, Vector) and isinstance(replacement, Vector):
        assignment.put(column, Selection(rows), replacement)
    else:
        column[Vector(rows + 1)] = replacement


def _add_rows(x: DataFrame, n_rows: int, new_names: tuple[str, ...]) -> None:
    x.elements = [as_column(column_rows(column, np.arange(n_rows))) for column in x.elements]
    numbers = np.arange(x.n_rows + 1, n_rows + 1, dtype=np.int32)
    if new_names or (
        x.row_names is not None and (x.row_names.dtype == object or np.isin(numbers, x.row_names).any())
    ):
        labels = [*x.row_labels(), *(new_names or map(str, numbers))]
        x.row_names = storage.strings(make_unique(labels))
    elif x.row_names is not None:
        x.row_names = np.concatenate([x.row_names, numbers])
    elif follows_r():
        # R's row names are no longer automatic, which shows once the frame becomes a matrix.
        x.row_names = np.arange(1, n_rows + 1, dtype=np.int32)
    x.n_rows = n_rows


def _set_cells(x: DataFrame, key: Any, value: Vector) -> None:
    """Assign through a logical matrix or a matrix of coordinates."""
    grid = Array(np.zeros((x.n_rows, len(x)), dtype=np.int8), (x.row_labels(), x.r_names))
    cells = subscripts.locate_elements(grid, key).positions
    cells = cells[cells >= 0]
    if cells.max(initial=-1) >= len(grid):
        raise SubscriptError("the logical matrix is larger than the data frame")
    if len(cells) and (not len(value) or len(cells) % len(value)):
        raise RError(f"{len(value)} values do not fit evenly into {len(cells)} cells")
    columns, rows = np.divmod(cells, max(x.n_rows, 1))
    for j in np.unique(columns):
        mine = np.flatnonzero(columns == j)
        _put_rows(x.elements[j], rows[mine], value.take(mine % len(value)))
