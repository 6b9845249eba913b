"""R's matrix product."""

from __future__ import annotations

from typing import Any, cast

import numpy as np

from rlike.numeric.execution.memory import require_memory
from rlike.values.conditions import RError
from rlike.values.inputs import numeric_matrix
from rlike.values.interop.alignment import for_product
from rlike.values.interop.from_python import as_value, is_pandas
from rlike.values.types import hooks, storage
from rlike.values.types.array import Array, describe_shape, plain_array
from rlike.values.types.frame import DataFrame
from rlike.values.types.provenance import Origin
from rlike.values.types.storage import DOUBLE, quiet_context
from rlike.values.types.vector import Value, Vector

SMALL = 1000
_PLAIN = (Vector, Array)


def as_multiplicand(x: Any) -> Value:
    """R refuses to multiply its data frames, but pandas' multiply as matrices."""
    if is_pandas(x) and x.ndim == 2:
        matrix = numeric_matrix(x).to_array()
        matrix._origin = Origin(x.index)
        return matrix
    return as_value(x, copy=False)


def _numbers(x: Any) -> Any:
    """One side as a matrix or a flat vector, of doubles or complex numbers."""
    value = x if isinstance(x, Vector) else as_multiplicand(x)
    if not isinstance(value, Vector) or not value.has_numbers:
        advice = ": use as_matrix()" if isinstance(value, DataFrame) else ""
        raise RError(f"a matrix product needs numeric matrices or vectors, not a {value.r_class[0]}{advice}")
    data = value._data if value._data.dtype.kind != "i" else storage.coerce(value._data, "double")
    return value.with_labels_only(data) if data.ndim == 2 else Vector(data.ravel(order="F"))


def matrix_product(left: Any, right: Any) -> Array:
    """R's `%*%`. A vector is a row or a column, whichever conforms."""
    x, y = left, right
    if not (
        type(x) in _PLAIN
        and type(y) in _PLAIN
        and (a := x._data).dtype is DOUBLE is (b := y._data).dtype
        and a.ndim < 3 > b.ndim
        and "class" not in x.attributes
        and "class" not in y.attributes
    ):
        if (found := hooks.by_method("%*%", x, y)) is not NotImplemented:
            return cast(Array, found)
        if is_pandas(x) or is_pandas(y):
            x = as_multiplicand(x)
            y = for_product(x, as_multiplicand(y))
        x, y = _numbers(x), _numbers(y)
        a, b = x._data, y._data
    rows = columns = row_title = column_title = origin = None
    if a.ndim == 2:
        rows, row_title, origin = x._dimnames[0], x.axis_names, x._origin
    if b.ndim == 2:
        columns, column_title = y._dimnames[1], y.axis_names
    if a.ndim + b.ndim < 4:
        a, b = conforming(a, b)
    if a.shape[1] != len(b):
        raise RError(f"cannot multiply {describe_shape(x)} by {describe_shape(y)}: the sizes do not conform")
    product = plain_array(multiplied(a, b), (rows, columns))
    if row_title or column_title:
        product.axis_names = (row_title[0] if row_title else "", column_title[1] if column_title else "")
    return product.traced(x) if origin else product


def conforming(a: Any, b: Any) -> tuple[Any, Any]:
    """Two matrices, where a flat array becomes a row or a column."""
    if a.ndim == 1:
        a = a[None] if b.ndim == 1 or len(a) == len(b) else a[:, None]
    if b.ndim == 1:
        b = b[:, None] if len(b) == a.shape[1] else b[None]
    return a, b


def multiplied(a: Any, b: Any) -> Any:
    if 1 < a.size < SMALL and 1 < b.size < SMALL:
        # `dot` starts sooner, but takes a 1 x 1 matrix for a scalar, and then 0 times NaN for 0.
        return quiet_context().run(a.dot, b)
    require_memory(len(a) * b.shape[1], f"a {len(a)} x {b.shape[1]} product")
    return storage.quietly(np.matmul, a, b)
