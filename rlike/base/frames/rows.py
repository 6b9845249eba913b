"""Choosing rows: the complete ones, or those that meet a condition."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export
from rlike.values import Array, DataFrame, List, RError, RStops, Vector, as_atomic, as_value
from rlike.values.indexing.extraction import extract
from rlike.values.indexing.subscripts import ALL
from rlike.values.types.vector import labels_at


@export(rows=("...",), paired=("...",))
def complete_cases(*values: Any) -> Vector:
    """TRUE for each row with no NA."""
    parts = [part for x in values for part in _atomic_parts(as_value(x))]
    if len({part.shape[0] for part in parts}) != 1:
        raise RError("the arguments must have one number of rows")
    return Vector(~np.any([part.is_na().any(axis=tuple(range(1, part.ndim))) for part in parts], axis=0))


@export(generic=True, traits=("keeps columns",))
def na_omit(object: Any) -> Any:
    """Drop the elements, or rows, with NA. The attribute "na.action" lists them."""
    return _without_incomplete(object, "omit")


@export
def na_exclude(object: Any) -> Any:
    """Like `na_omit`, but as the `na_action` of `prcomp` or `princomp` it leaves rows of NA in the scores."""
    return _without_incomplete(object, "exclude")


def _without_incomplete(object: Any, action: str) -> Any:
    value = as_value(object)
    complete = complete_cases(value).data.astype(bool)
    if complete.all():
        return None if object is None else value
    is_flat = isinstance(value, Vector) and value.ndim == 1
    result = extract(value, (complete,) if is_flat else (complete, ALL), drop=False)
    labels = value.dimnames[0] if isinstance(value, Array) else value.r_names
    if isinstance(value, DataFrame):
        labels = value.row_labels()
    rows = np.flatnonzero(~complete)
    is_matrix = isinstance(value, Array) and value.ndim == 2
    if is_matrix:
        # R lists a matrix's rows as it meets them down the columns, and as doubles.
        rows = rows[np.argsort(as_atomic(value).is_na()[rows].argmax(axis=1), kind="stable")]
    positions = rows + (1.0 if is_matrix else 1)
    result.attributes["na.action"] = Vector(positions, labels_at(labels, rows), {"class": (action,)})
    return result


@export
def na_fail(object: Any) -> Any:
    """The object if it has no NA, and otherwise an error."""
    value = as_value(object)
    incomplete = np.flatnonzero(complete_cases(value).data == 0)
    if len(incomplete):
        raise RStops(f"case {incomplete[0] + 1} has a missing value")
    return value


@export
def na_pass(object: Any) -> Any:
    """The object with its NAs: the `na_action` that keeps every row."""
    return None if object is None else as_value(object)


def _atomic_parts(x: Any) -> list[Vector]:
    """The vectors and matrices in a value. A data frame's list column has none."""
    if isinstance(x, DataFrame):
        flat = [column for _, column in x.spread_columns() if isinstance(column, Vector)]
        return flat or [Vector(np.zeros(x.n_rows))]
    return list(map(as_atomic, x if isinstance(x, List) else [x]))
