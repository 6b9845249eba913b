"""Sums and means along rows and columns, and sweeping such statistics out."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.base.linalg.matrices import as_array_like, axes_of
from rlike.language import export
from rlike.numeric.vectors import summation
from rlike.values import Array, DataFrame, RStops, Vector, as_atomic, as_value, warn
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_count, numeric_matrix, numeric_vector
from rlike.values.interop.alignment import matched
from rlike.values.interop.from_python import is_pandas
from rlike.values.types import storage
from rlike.values.types.vector import plain_vector


def _numeric_array(x: Any) -> Array:
    if isinstance(x, Array) and x._data.ndim > 1 and x._data.dtype.kind in "if":
        return x
    if isinstance(x, DataFrame) or (is_pandas(x) and x.ndim == 2):
        return numeric_matrix(x).to_array()
    value = as_value(x, copy=False)
    if not isinstance(value, Array) or value.ndim < 2:
        raise RStops("'x' must be a matrix, array or data frame, not a plain vector")
    if value.r_type in ("character", "complex"):
        raise stops_if(value.r_type == "character")(f"'x' must hold real numbers, but is {value.r_type}")
    return value


def _margin(x: Any, na_rm: bool, dims: Any, of_rows: bool, averages: bool) -> Vector:
    if isinstance(x, Vector) and x._data.dtype.kind == "c":
        whole = np.where(x.is_na(), complex(np.nan, np.nan), x.data)
        real, imaginary = (
            _margin(x.with_data(part), na_rm, dims, of_rows, averages) for part in (whole.real, whole.imag)
        )
        return real.with_data(real.data + 1j * imaginary.data)
    value, split = _numeric_array(x), as_count(dims, "dims", 1)
    data, shape = value._data, value._data.shape
    if split >= len(shape):
        raise RStops(f"'dims' must be less than the {len(shape)} dimensions of 'x'")
    is_whole = data.dtype.kind == "i" and not storage.has_na(data)
    data = data if is_whole else storage.coerce(data, "double")
    if len(shape) > 2:
        data = data.reshape((math.prod(shape[:split]), math.prod(shape[split:])), order="F")
    data = data.T if of_rows else data
    counts: Any = len(data)
    if na_rm and not is_whole:
        lost = np.isnan(data)
        data, counts = np.where(lost, 0, data), len(data) - lost.sum(axis=0)
    if is_whole:
        result = summation.whole_column_sums(data).astype(float)
        result = storage.quietly(np.divide, result, counts) if averages else result
    else:
        result = summation.column_quotients(data, counts if averages else None)
    if storage.has_na(result):
        undefined = np.flatnonzero(np.isnan(result))
        result[undefined] = np.where(
            storage.is_true_na(data[:, undefined]).any(axis=0), storage.NA_DOUBLE, np.nan
        )
    kept = slice(None, split) if of_rows else slice(split, None)
    if len(shape[kept]) == 1:
        return plain_vector(result, value._dimnames[kept][0])
    return Array(
        result.reshape(shape[kept], order="F"),
        value.dimnames[kept],
        value.axis_names and value.axis_names[kept],
    )


@export
def colSums(x: Any, na_rm: bool = False, dims: Any = 1) -> Vector:
    """The sum of each column."""
    return _margin(x, na_rm, dims, of_rows=False, averages=False)


@export(rows=("x",))
def rowSums(x: Any, na_rm: bool = False, dims: Any = 1) -> Vector:
    """The sum of each row."""
    return _margin(x, na_rm, dims, of_rows=True, averages=False)


@export
def colMeans(x: Any, na_rm: bool = False, dims: Any = 1) -> Vector:
    """The mean of each column.

    >>> round(colMeans(faithful), 2)
    eruptions   waiting
         3.49     70.90
    """
    return _margin(x, na_rm, dims, of_rows=False, averages=True)


@export(rows=("x",))
def rowMeans(x: Any, na_rm: bool = False, dims: Any = 1) -> Vector:
    """The mean of each row."""
    return _margin(x, na_rm, dims, of_rows=True, averages=True)


@export(calls=True, rows=("x",))
def sweep(
    x: Any, MARGIN: Any, STATS: Any, FUN: Any = "-", check_margin: bool = True, **arguments: Any
) -> Any:
    """Combine each row (`MARGIN=1`) or column (2) with its own statistic, by default subtracting it."""
    value = as_value(x)
    grid = Array(np.empty((value.n_rows, len(value)), np.int8)) if isinstance(value, DataFrame) else value
    if not isinstance(grid, Array):
        raise RStops("'x' must be a matrix, array or data frame")
    axes = axes_of(grid, MARGIN, "MARGIN")
    if len(axes) == 1 and (is_pandas(STATS) or is_pandas(x)) and np.ndim(STATS) == 1:
        labels = (value.own_row_labels(), value.r_names) if isinstance(value, DataFrame) else grid.dimnames
        STATS = matched(STATS, labels[axes[0]], "STATS")
    statistics = as_array_like(STATS, "STATS").flat
    order = axes + [axis for axis in range(grid.ndim) if axis not in axes]
    extents = [grid.shape[axis] for axis in axes]
    needed = math.prod(extents)
    fits = len(statistics) > 0 and needed % len(statistics) == 0
    if check_margin and not fits:
        warn(f"{len(statistics)} statistics do not fit evenly along a margin of {needed}")
    shape = [grid.shape[axis] if axis in axes or not fits else 1 for axis in order]
    block = storage.recycled(statistics, math.prod(shape)).reshape(shape, order="F")
    spread = np.broadcast_to(block.transpose(sorted(range(len(order)), key=order.__getitem__)), grid.shape)
    return as_function(FUN)(value, Array(spread), **arguments)


@export
def slice_index(x: Any, MARGIN: Any) -> Vector:
    """For each cell of an array, the number of its slice along some dimensions, as `row` gives for rows."""
    shape = as_atomic(x, copy=False).shape
    axes = [as_count(each, "MARGIN", 1, len(shape)) - 1 for each in numeric_vector(MARGIN, "MARGIN")]
    if not axes:
        raise RStops("'MARGIN' must name a dimension")
    places = np.ravel_multi_index(tuple(np.indices(shape)[axes]), [shape[axis] for axis in axes], order="F")
    return (Array if isinstance(x, Array) or len(shape) > 1 else Vector)((places + 1).astype(np.int32))
