"""Dissimilarities between rows whose variables may be of mixed kinds, as in the cluster package."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.frames.data_frame import as_data_frame
from rlike.clustering.dissimilarity import Dissimilarity, Objects, read_objects
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.cluster.gower import gower
from rlike.values import Array, DataFrame, Factor, RError, Vector, as_atomic, as_value, warn
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_choice, as_flag, as_keywords, numeric_vector
from rlike.values.types import storage

_LETTERS = {
    "asymm": "A", "symm": "S", "factor": "N", "ordered": "O", "logratio": "I", "ordratio": "T",
    "numeric": "I", "integer": "I",
}  # fmt: skip


@export(rows=("x",))
def daisy(
    x: Any, metric: Any = "euclidean", stand: Any = False, type: Any = None, weights: Any = None,
    warnBin: Any = None, warnAsym: Any = None, warnConst: Any = None, warnType: Any = True,
) -> Dissimilarity:  # fmt: skip
    """The dissimilarity of each pair of rows. NA is allowed.

    Args:
        x: A matrix or data frame. Any column that is not plain numbers brings in Gower's coefficient.
        metric: "euclidean", "manhattan" or "gower".
        stand: Divide each column by its mean absolute deviation first. Gower's uses the range instead.
        type: A list that gives columns, by number or name, the kind "asymm", "symm", "factor", "ordered",
            "logratio", "ordratio" or "numeric".
        weights: The weight of each column in Gower's coefficient.
        warnType, warnAsym, warnBin, warnConst: Warn of odd columns: any, logical, two-valued, constant.

    Returns:
        A `dist`, for `agnes`, `diana`, `pam` or `hclust`.

    >>> c(daisy(data_frame(size=c(1, 2, 5), kind=factor(c("a", "a", "b")))))
    [1] 0.125 1.000 0.875
    """
    value = as_value(x)
    if (
        not isinstance(value, DataFrame | Array)
        or value.ndim != 2
        or value.shape[0] < 2
        or not value.shape[1]
    ):
        raise RError("'x' must be a matrix or data frame, with a column and at least 2 rows")
    frame = as_data_frame(value)
    warns = [as_flag(warnType if x is None else x, "warnType") for x in (warnBin, warnAsym, warnConst)]
    kinds = _kinds(frame, type, warns_of_logical=warns[1])
    columns = np.array([_coded(frame, j, kind, warns[2]) for j, kind in enumerate(kinds)])
    letters = [_LETTERS[kind] for kind in kinds]
    labels = value.own_row_labels() if isinstance(value, DataFrame) else value.dimnames[0]
    metric = as_choice(metric, "metric", ("euclidean", "manhattan", "gower"))
    if warns[0] and len(set(letters)) > 1:
        _warn_of_two_values(columns, letters)
    if metric != "gower" and set(letters) == {"I"}:
        if weights is not None:
            raise RError("'weights' needs metric=\"gower\"")
        return read_objects(Array(columns.T, (labels, None)), False, metric, stand).dissimilarities()
    as_flag(stand, "stand")
    is_asymmetric = np.array(letters) == "A"
    triangle = gower(
        _over_ranges(columns, letters), _weights(weights, len(kinds)), is_asymmetric, storage.NA_DOUBLE
    )
    return Objects(triangle, frame.n_rows, labels, "mixed", types=Vector(np.array(letters))).dissimilarities()


def _kinds(frame: DataFrame, given: Any, warns_of_logical: bool) -> list[str]:
    kinds: dict[int, str] = {}
    names = frame.column_names()
    for kind, chosen in as_keywords(given, "type").items():
        columns = as_atomic(chosen, "type")
        places = (
            [names.index(x) + 1 if x in names else 0 for x in columns] if columns.has_text else columns.flat
        )
        if kind not in _LETTERS or not all(place in range(1, len(names) + 1) for place in places):
            raise RError(f"'type' must give columns of 'x' the kinds {', '.join(_LETTERS)}: see '{kind}'")
        kinds |= {int(place) - 1: kind for place in places}
    for j, column in enumerate(frame):
        if not isinstance(column, Vector) or column.ndim > 1 or column.r_type in ("character", "complex"):
            raise stops_if(column.r_type == "character")(
                f"column '{names[j]}' of 'x' must be numbers, a factor or logical"
            )
        if j not in kinds and column.r_type == "logical":
            kinds[j] = "asymm"
            if warns_of_logical:
                warn(f"the logical column '{names[j]}' is taken as 'asymm'")
        elif isinstance(column, Factor):
            kinds.setdefault(j, "ordered" if column.ordered else "factor")
    return [kinds.get(j, "numeric") for j in range(len(names))]


def _coded(frame: DataFrame, j: int, kind: str, warns_of_constant: bool) -> Floats:
    """A column as numbers: logarithms, codes from 0, or as it is."""
    column, name = frame.elements[j], frame.column_names()[j]
    numbers = storage.coerce(column.data, "double")
    if np.isinf(numbers).any() or (kind == "logratio" and (numbers <= 0).any()):
        raise RError(f"column '{name}' of 'x' must be finite{' and positive' * (kind == 'logratio')}")
    if kind == "logratio":
        return np.log10(numbers)
    if kind in ("numeric", "integer") or (kind == "ordered" and isinstance(column, Factor)):
        return np.asarray(numbers)
    values, codes = np.unique(numbers, return_inverse=True)
    count = int((~np.isnan(values)).sum())
    if kind in ("asymm", "symm") and count > 2:
        raise RError(f"column '{name}' of 'x' is to be binary, but has {count} values")
    if kind in ("asymm", "symm") and count < 2:
        if warns_of_constant:
            warn(f"column '{name}' of 'x' is to be binary, but has only one value")
        codes = np.minimum(numbers - isinstance(column, Factor), 1)
    return np.where(np.isnan(numbers), np.nan, codes)


def _warn_of_two_values(columns: Floats, letters: list[str]) -> None:
    for j, (column, letter) in enumerate(zip(columns, letters), 1):
        if letter == "I" and len(np.unique(column[~np.isnan(column)])) == 2:
            warn(f"column {j} of 'x' has two values, but is taken as a measurement: see 'type'")


def _over_ranges(columns: Floats, letters: list[str]) -> Floats:
    lowest = np.fmin.reduce(columns, axis=1, keepdims=True)
    ranges = np.fmax.reduce(columns, axis=1, keepdims=True) - lowest
    is_measured = np.isin(letters, ["I", "O", "T"])[:, None] & (ranges > 0)
    return np.where(is_measured, (columns - lowest) / np.where(is_measured, ranges, 1), columns)


def _weights(given: Any, count: int) -> Floats:
    weights = np.ones(count) if given is None else numeric_vector(given, "weights")
    if len(weights) not in (1, count) or not (np.isfinite(weights) & (weights >= 0)).all():
        raise RError(f"'weights' must have a number, 0 or more, for each of the {count} columns")
    return np.resize(weights, count)
