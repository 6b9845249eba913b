"""Joining two data frames on the values of some columns."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.frames.cbind_rbind import rbind
from rlike.base.frames.data_frame import as_data_frame
from rlike.base.text.arguments import words_of
from rlike.base.vectors.ordering import order
from rlike.base.vectors.sets import distinct_elements, match_positions
from rlike.language import export
from rlike.numeric.arrays import Ints
from rlike.numeric.execution.memory import require_memory
from rlike.values import DataFrame, Factor, RError, RStops, Vector, as_atomic, as_value, warn
from rlike.values.inputs import as_texts, numeric_vector
from rlike.values.types import storage
from rlike.values.types.frame import column_rows

_SHARED: Any = object()


@export(generic=True)
def merge(
    x: Any, y: Any, by: Any = _SHARED, by_x: Any = _SHARED, by_y: Any = _SHARED, all: bool = False,
    all_x: bool | None = None, all_y: bool | None = None, sort: bool = True, suffixes: Any = (".x", ".y"),
    no_dups: bool = True, incomparables: Any = None,
) -> DataFrame:  # fmt: skip
    """Pair each row of `x` with each row of `y` that has the same values in the columns `by`.

    `by` is by default the columns that both have; 0 or "row.names" is the row names, and None pairs all
    rows. `all_x` and `all_y` keep the rows that have no partner.

    >>> merge(data_frame(k=c(2, 1), a=c(5, 6)), data_frame(k=c(1, 3), b=c(7, 8)), all_x=True)
      k a  b
    1 1 6  7
    2 2 5 NA
    """
    left, right = _as_frame(x, "x"), _as_frame(y, "y")
    if by is _SHARED:
        by = Vector(storage.strings(name for name in left.column_names() if name in right.column_names()))
    left_keys, left_rest = _keys_and_rest(left, by if by_x is _SHARED else by_x, "x")
    right_keys, right_rest = _keys_and_rest(right, by if by_y is _SHARED else by_y, "y")
    if len(left_keys) != len(right_keys):
        raise RStops(f"'by_x' names {len(left_keys)} columns, but 'by_y' names {len(right_keys)}")
    names = _joined_names(left_keys, left_rest, right_rest, as_texts(suffixes, "suffixes"), no_dups)
    if not len(left_keys):
        require_memory(left.n_rows * right.n_rows * len(names), "every pair of rows")
        j, i = np.divmod(np.arange(left.n_rows * right.n_rows), max(left.n_rows, 1))
        return DataFrame([*_rows(left_rest, i), *_rows(right_rest, j)], names, n_rows=len(i))

    keys = rbind(left_keys, right_keys.with_columns(right_keys.elements, left_keys.r_names))
    groups = _groups(keys, incomparables)
    i, j = _partners(groups[: left.n_rows], groups[left.n_rows :], len(names))
    lone_i = np.setdiff1d(np.arange(left.n_rows), i) if (all if all_x is None else all_x) else i[:0]
    lone_j = np.setdiff1d(np.arange(right.n_rows), j) if (all if all_y is None else all_y) else j[:0]
    key_rows = np.concatenate([i, lone_i, left.n_rows + lone_j])
    i = np.concatenate([i, lone_i, np.full(len(lone_j), -1)])
    j = np.concatenate([j, np.full(len(lone_i), -1), lone_j])
    # The keys of y can change the type or add levels only if some of them are kept.
    shown = _rows(keys if len(lone_j) else left_keys, key_rows)
    columns = [*shown, *_rows(left_rest, i), *_rows(right_rest, j)]
    if sort:
        is_by_text = (len(keys) > 1 or isinstance(shown[0], Factor)) and not len(lone_i) and not len(lone_j)
        in_order = order(*([_pasted(shown)] if is_by_text else shown)).zero_based()
        columns = [column_rows(column, in_order) for column in columns]
    return DataFrame(columns, names)


def _as_frame(x: Any, name: str) -> DataFrame:
    value = as_value(x, copy=False)
    return DataFrame({name: value}) if type(value) is Vector else as_data_frame(value)


def _rows(x: DataFrame, positions: Ints) -> list[Any]:
    return [column_rows(column, positions) for column in x]


def _pasted(keys: list[Any]) -> Vector:
    """The keys as text. When every row has a partner, R orders several keys, or a factor, by that."""
    return Vector(storage.strings(map("\r".join, zip(*map(words_of, keys)))))


def _keys_and_rest(x: DataFrame, by: Any, which: str) -> tuple[DataFrame, DataFrame]:
    chosen, names = as_atomic(by, "by"), ["row.names", *x.column_names()]
    if chosen.r_type == "character":
        for name in chosen.texts():
            if names.count(name) != 1:
                raise RStops(
                    f"'by' names '{name}', and '{which}' has {names.count(name)} columns of that name"
                )
        numbers = [*map(names.index, chosen.texts())]
    elif chosen.r_type == "logical" and len(chosen) == len(x):
        numbers = (np.flatnonzero(chosen.flat == 1) + 1).tolist()
    else:
        given = numeric_vector(chosen, "by")
        if not np.isin(given, np.arange(len(names))).all() or (len(given) and chosen.r_type == "logical"):
            raise RError(f"'by' must be names of columns of '{which}', or numbers from 0 to {len(x)}")
        numbers = given.astype(int).tolist()
    numbers = list(dict.fromkeys(numbers))
    keys = DataFrame(
        [x.elements[k - 1] if k else Vector(x.row_labels()) for k in numbers],
        [names[k] if k else "Row.names" for k in numbers],
    )
    if any(key.ndim > 1 for key in keys):
        raise RError("a column in 'by' must be a vector, not a matrix")
    others = [k - 1 for k in range(1, len(names)) if k not in numbers]
    return keys, x.with_columns([x.elements[k] for k in others], [names[k + 1] for k in others])


def _joined_names(
    keys: DataFrame, x: DataFrame, y: DataFrame, suffixes: list[str], no_dups: bool
) -> list[str]:
    if len(suffixes) != 2:
        raise RError("'suffixes' must be two strings")
    shared = set(x.column_names()) & set(y.column_names())
    taken = shared | set(keys.column_names() if no_dups else ())
    names = [
        *keys.column_names(),
        *(name + suffixes[0] if name in shared else name for name in x.column_names()),
        *(name + suffixes[1] if name in taken else name for name in y.column_names()),
    ]
    if len(set(names)) < len(names):
        warn("the result has columns of the same name")
    return names


def _groups(keys: DataFrame, incomparables: Any) -> Ints:
    """For each row, the first that has the same keys."""
    groups: Ints = np.zeros(keys.n_rows, dtype=np.intp)
    for key in keys:
        groups = distinct_elements(Vector(groups * float(len(groups)) + distinct_elements(key)[1]))[1]
    if incomparables is None:
        return groups
    if len(keys) > 1:
        raise RError("'incomparables' needs a single column in 'by'")
    is_alone = match_positions(keys.elements[0], as_atomic(incomparables, "incomparables")) >= 0
    return np.where(is_alone, np.arange(len(groups)), groups)


def _partners(left: Ints, right: Ints, n_columns: int) -> tuple[Ints, Ints]:
    """The pairs of rows in the same group: by group, then by left row, then by right row."""
    i, j = np.argsort(left, kind="stable"), np.argsort(right, kind="stable")
    first = np.searchsorted(right[j], left[i])
    counts = np.searchsorted(right[j], left[i], side="right") - first
    require_memory(counts.sum() * n_columns, f"{counts.sum()} matching pairs of rows")
    within = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    return np.repeat(i, counts), j[np.repeat(first, counts) + within]
