"""Making matrices and arrays, and turning them round."""

from __future__ import annotations

import math
from typing import Any, cast

import numpy as np

from rlike.base.vectors.names_and_dims import set_dimnames
from rlike.language import export
from rlike.numeric.arrays import AnyArray
from rlike.numeric.execution.memory import require_memory
from rlike.values import (
    Array,
    Classed,
    DataFrame,
    List,
    RError,
    RStops,
    Unsupported,
    Vector,
    as_atomic,
    as_value,
    warn,
)
from rlike.values.conditions import follows_r
from rlike.values.indexing.extraction import dropped
from rlike.values.indexing.subscripts import locate_known
from rlike.values.inputs import as_count, numeric_vector
from rlike.values.interop.from_python import is_pandas
from rlike.values.interop.items import lone_item, lone_number
from rlike.values.types import storage
from rlike.values.types.array import plain_array
from rlike.values.types.dist import Dist
from rlike.values.types.list_array import numbered, rearranged
from rlike.values.types.scalars import NA
from rlike.values.types.vector import plain_vector

_ONE = np.ones(1)


def as_array_like(x: Any, argument: str = "x") -> Vector:
    """A vector or array, with a data frame taken as its matrix and a factor as its labels."""
    if type(x) is Vector or type(x) is Array:
        return x
    value = as_value(x)
    if isinstance(value, DataFrame):
        return value.to_matrix()
    if not isinstance(value, Vector):
        raise Unsupported(f"'{argument}' is a list, which is not supported here: use unlist()")
    return Vector(value.plain(), value.r_names) if isinstance(value, Classed) else value


def _is_list(x: Any) -> bool:
    return isinstance(x, List) and not isinstance(x, DataFrame)


def _extent(given: Any, argument: str) -> int:
    if isinstance(given, Vector) and len(given) > 1:
        warn(f"'{argument}' has {len(given)} values, and only the first is used")
        given = given.scalar(0)
    return as_count(given, argument)


def _contents(data: Any) -> AnyArray:
    value = as_value(data)
    if data is None or isinstance(value, DataFrame):
        raise RError("'data' must be a vector: for a data frame use as_matrix()")
    return as_array_like(value, "data").flat


def _misfit(count: int, rows: int, columns: int) -> str:
    for extent, name in ((rows, "rows"), (columns, "columns")):
        if extent and count % extent and extent % count:
            return (
                f"data length [{count}] is not a sub-multiple or multiple of the number of {name} [{extent}]"
            )
    return f"data length differs from size of matrix: [{count} != {rows} x {columns}]"


@export(returns="rearranged")
def matrix(
    data: Any = NA, nrow: Any = None, ncol: Any = None, byrow: bool = False, dimnames: Any = None
) -> Array:
    """A matrix filled down the columns, or along the rows if `byrow`.

    >>> matrix(c(9, 3, 3, 4), ncol=2)
         [,1] [,2]
    [1,]    9    3
    [2,]    3    4
    """
    if _is_list(data):
        return cast(Array, rearranged(data, matrix(numbered(data), nrow, ncol, byrow, dimnames)))
    flat = _contents(data)
    rows = None if nrow is None else _extent(nrow, "nrow")
    columns = (1 if rows is None else None) if ncol is None else _extent(ncol, "ncol")
    if len(flat) and (rows, columns) in ((0, None), (None, 0)):
        raise RError("a matrix with no rows or no columns cannot hold the data")
    rows = -(-len(flat) // max(columns or 1, 1)) if rows is None else rows
    columns = -(-len(flat) // max(rows, 1)) if columns is None else columns
    require_memory(rows * columns, f"a {rows} x {columns} matrix")
    if len(flat) > 1 and (rows * columns % len(flat) or not rows * columns):
        warn(_misfit(len(flat), rows, columns))
    order: Any = "C" if byrow else "F"
    result = plain_array(storage.recycled(flat, rows * columns).reshape((rows, columns), order=order))
    return result if dimnames is None else set_dimnames(result, dimnames)


@export(returns="rearranged")
def array(data: Any = NA, dim: Any = None, dimnames: Any = None) -> Array:
    """An array of any number of dimensions, filled along the first."""
    flat = _contents(data)
    shape = (
        [len(flat)]
        if dim is None
        else [as_count(extent, "dim") for extent in numeric_vector(dim, "dim").tolist()]
    )
    if not shape:
        raise RStops("'dim' must give at least one extent")
    require_memory(math.prod(map(float, shape)), "the array")
    result = Array(storage.recycled(flat, math.prod(shape)).reshape(shape, order="F"))
    return result if dimnames is None else set_dimnames(result, dimnames)


@export(generic=True, returns="rearranged")
def t(x: Any) -> Array:
    """The transpose. A vector becomes one row."""
    if type(x) is Vector and not x.attributes:
        return plain_array(x.data[None], (None, x.r_names if len(x) else None))
    if type(x) is Array and x.ndim == 2 and not x.attributes:
        return plain_array(x.data.T, x.dimnames[::-1], x.axis_names and x.axis_names[::-1])
    if _is_list(x):
        return cast(Array, rearranged(x, t(numbered(x))))
    if isinstance(x, Classed | Dist) and follows_r():
        raise Unsupported(f"a matrix cannot keep the class of a {x.r_class[0]}: convert it before t()")
    value = as_array_like(x)
    if x is None or value.ndim > 2:
        raise RStops("'x' must be a matrix or vector: for an array use aperm()")
    if not isinstance(value, Array):
        return Array(value.data[None, :], (None, value.r_names), None, dict(value.attributes))
    if value.ndim == 1:
        return value.rearranged(
            value.data[None, :], (None, value.r_names), value.axis_names and ("", *value.axis_names)
        )
    result = aperm(value)
    result.attributes = dict(value.attributes)
    return result


def axes_of(x: Array, chosen: Any, argument: str) -> list[int]:
    """The 0-based dimensions that numbers or names of dimnames select."""
    if type(number := lone_item(chosen)) in (int, float) and number in range(1, x.ndim + 1):
        return [int(number) - 1]
    titles = None if x.axis_names is None else storage.strings(x.axis_names)
    axes = locate_known(as_value(chosen), x.ndim, titles, f"dimension (in '{argument}')").tolist()
    if len(set(axes)) < len(axes):
        raise RError(f"'{argument}' names a dimension twice")
    return list(axes)


@export(generic=True)
def aperm(a: Any, perm: Any = None) -> Array:
    """An array with its dimensions in another order, by default reversed."""
    value = as_array_like(a) if is_pandas(a) else as_value(a)
    if not isinstance(value, Array):
        raise RStops("'a' must be an array")
    axes = list(range(value.ndim))[::-1] if perm is None else axes_of(value, perm, "perm")
    if sorted(axes) != list(range(value.ndim)):
        raise RStops(f"'perm' must list each of the {value.ndim} dimensions once")
    titles = value.axis_names and [value.axis_names[axis] for axis in axes]
    return value.rearranged(value.data.transpose(axes), [value.dimnames[axis] for axis in axes], titles)


@export
def drop(x: Any) -> Any:
    """Remove the dimensions of extent 1."""
    if type(x) is Array and x._data.shape[1:] == (1,) and x._dimnames[0] is x._dimnames[1] is None:
        return plain_vector(x.data.ravel())
    value = as_value(x)
    return dropped(value) if isinstance(value, Array) and 1 in value.shape else None if x is None else value


@export
def diag(x: Any = None, nrow: Any = None, ncol: Any = None, names: bool = True) -> Vector:
    """A matrix's diagonal, a diagonal matrix from a vector, or the identity of a given size."""
    if nrow is None and ncol is None and lone_number(x) is not None:
        return _identity(x)
    value = Vector(x.data) if isinstance(x, Classed) else as_array_like(1 if x is None else x)
    if value.ndim > 2:
        raise RError(f"'x' must be a matrix or vector, but has {value.ndim} dimensions")
    if isinstance(value, Array) and value.ndim == 2:
        if nrow is not None or ncol is not None:
            raise RStops("'nrow' and 'ncol' cannot be given when 'x' is a matrix")
        size = min(value.shape)
        rows, columns = (None if own is None else own[:size].tolist() for own in value.dimnames)
        return Vector(value.data.diagonal().copy(), rows if rows == columns and names else None)
    if len(value) == 1 and nrow is None and ncol is None:
        return _identity(x)
    height = len(value) if nrow is None else as_count(nrow, "nrow")
    width = height if ncol is None else as_count(ncol, "ncol")
    return _diagonal_matrix(value.doubles() if value.r_type == "character" else value.flat, height, width)


def _identity(x: Any) -> Array:
    return _diagonal_matrix(_ONE, size := as_count(x, "x"), size)


def _diagonal_matrix(entries: AnyArray, height: int, width: int) -> Array:
    require_memory(height * width, f"a {height} x {width} matrix")
    data = np.zeros(height * width, entries.dtype)
    data[: width * width : width + 1] = (
        entries if len(entries) == 1 else storage.recycled(entries, min(height, width))
    )
    return plain_array(data.reshape(height, width))


@export(r_name="diag<-", returns="elementwise")
def set_diag(x: Any, value: Any) -> Any:
    """R's `diag(x) <- value`, as a new matrix."""
    result = as_value(x).copy()
    size = min(_matrix_shape(result))
    if len(as_value(value)) not in (1, size):
        raise RStops(f"the diagonal has {size} elements, but {len(as_value(value))} values were given")
    result[Array(np.arange(1, size + 1).repeat(2).reshape(size, 2))] = value
    return result


def _matrix_shape(x: Any) -> tuple[int, int]:
    value = as_value(x, copy=False)
    if isinstance(value, DataFrame):
        return value.n_rows, len(value)
    if not isinstance(value, Array) or value.ndim != 2:
        raise RStops("'x' must be a matrix or data frame")
    return value.shape[0], value.shape[1]


@export
def row(x: Any) -> Array:
    """The row number of each element."""
    return Array(np.indices(_matrix_shape(x), np.int32)[0] + 1)


@export
def col(x: Any) -> Array:
    """The column number of each element."""
    return Array(np.indices(_matrix_shape(x), np.int32)[1] + 1)


@export
def lower_tri(x: Any, diag: bool = False) -> Array:
    """TRUE below the diagonal, and on it if `diag`."""
    return _triangle(x, np.less_equal if diag else np.less)


@export
def upper_tri(x: Any, diag: bool = False) -> Array:
    """TRUE above the diagonal, and on it if `diag`."""
    return _triangle(x, np.greater_equal if diag else np.greater)


def _triangle(x: Any, compare: np.ufunc) -> Array:
    """A comparison of each element's column number with its row number."""
    value = as_array_like(x)
    rows, columns = _matrix_shape(value) if value.ndim > 1 else (len(value), 1)
    numbers = np.arange(max(rows, columns), dtype=np.min_scalar_type(max(rows, columns)))
    return plain_array(compare(numbers[:columns, None], numbers[:rows]).T.view(np.int8))


@export
def toeplitz(x: Any, r: Any = None) -> Array:
    """The matrix with first column `x`, first row `r` (by default `x`), and constant diagonals."""
    column, top = as_atomic(x).flat, as_atomic(x if r is None else r, "r").flat
    r_type = storage.common_type(map(storage.type_of, (column, top)))
    diagonals = np.concatenate([storage.coerce(part, r_type) for part in (column, top[:0:-1])])
    require_memory(2 * len(column) * len(top), "the matrix")
    return Array(diagonals[np.subtract.outer(np.arange(len(column)), np.arange(len(top)))])


@export
def arrayInd(ind: Any, _dim: Any) -> Array:
    """The row, column and so on of positions in an array of the extents `_dim`."""
    shape = [as_count(extent, ".dim", 1, storage.LARGEST_INTEGER) for extent in as_atomic(_dim, ".dim")]
    size = min(math.prod(shape), 2**52)
    positions = np.array([as_count(i, "ind", 1, size) - 1 for i in as_atomic(ind, "ind")], dtype=np.intp)
    if not shape or size < math.prod(shape):
        raise RError("'.dim' must be the extents of an array")
    return Array(np.column_stack(np.unravel_index(positions, shape, order="F")) + 1)
