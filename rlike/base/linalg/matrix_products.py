"""Cross products, Kronecker products, norms and the test of symmetry."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.base.apply.apply_outer import outer
from rlike.base.linalg.arguments import failing_as
from rlike.language import export
from rlike.numeric.arrays import AnyArray
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.linalg import lapack, symmetry
from rlike.numeric.linalg.norms import matrix_norm
from rlike.values import Array, Double, RError, RStops, Value, Vector, as_atomic, as_value
from rlike.values.inputs import as_choice, as_flag, as_number, as_text, numeric_matrix
from rlike.values.interop.from_python import is_pandas
from rlike.values.operators.matrix_product import as_multiplicand, matrix_product
from rlike.values.types.array import plain_array
from rlike.values.types.vector import Labels

_NORM_ALIASES = {"1": "O", "E": "F"}


@export
def crossprod(x: Any, y: Any = None) -> Array:
    """`t(x) @ y`, or `t(x) @ x` without `y`. A vector is a column.

    >>> crossprod(c(1, 2, 3))
         [,1]
    [1,]   14
    """
    left = _transposed(x if _is_matrix(x) else _vector_as_column(as_multiplicand(x)))
    return matrix_product(left, _transposed(left) if y is None else y)


@export
def tcrossprod(x: Any, y: Any = None) -> Array:
    """`x @ t(y)`, or `x @ t(x)` without `y`. Two vectors give their outer product."""
    left = as_multiplicand(x)
    right = left if y is None else as_multiplicand(y)
    if not (_is_matrix(left) or _is_matrix(right)):
        left, right = _vector_as_column(left), _vector_as_column(right)
    elif isinstance(left, Array) and left.ndim == 2 and not _is_matrix(right):
        # R reads the vector as a row only beside another row.
        column = _vector_as_column(right)
        right = _transposed(column) if left.shape[0] == 1 else column
    return matrix_product(left, _transposed(right))


def _is_matrix(x: Value) -> bool:
    return isinstance(x, Array) and x.ndim == 2


def _vector_as_column(x: Value) -> Value:
    if isinstance(x, Vector) and not _is_matrix(x) and "factor" not in x.r_class:
        return plain_array(x.flat[:, None])
    return x


def _transposed(x: Value) -> Value:
    """A view of a matrix the other way round. Anything else is left for the product to judge."""
    if isinstance(x, Array) and x.ndim == 2:
        return plain_array(x.data.T, x._dimnames[::-1], x.axis_names and x.axis_names[::-1])
    return x


@export
def kronecker(X: Any, Y: Any, FUN: Any = "*", make_dimnames: Any = False, **arguments: Any) -> Array:
    """The Kronecker product: each element of `X` becomes the block `FUN(element, Y)`.

    >>> kronecker(diag(2), matrix(c(1, 2), 1))
         [,1] [,2] [,3] [,4]
    [1,]    1    2    0    0
    [2,]    0    0    1    2
    """
    left, right = as_atomic(X, "X", copy=False), as_atomic(Y, "Y", copy=False)
    require_memory(len(left) * len(right), "the Kronecker product")
    rank = max(left.ndim, right.ndim)
    left_shape, right_shape = ((*x.shape, *[1] * (rank - x.ndim)) for x in (left, right))
    pairs = outer(left.like(left.flat), right.like(right.flat), FUN, **arguments)
    # Along each dimension, the subscript of Y runs fastest.
    interleaved = [axis for own in range(rank) for axis in (rank + own, own)]
    data = pairs.data.reshape(left_shape + right_shape, order="F").transpose(interleaved)
    data = data.reshape([a * b for a, b in zip(left_shape, right_shape)], order="F")
    if not as_flag(make_dimnames, "make_dimnames"):
        return Array(data)
    sides = zip(_padded_dimnames(left, rank), left_shape, _padded_dimnames(right, rank), right_shape)
    return Array(data, [_joined_labels(*side) for side in sides])


def _padded_dimnames(x: Vector, rank: int) -> list[Labels]:
    own = x.dimnames if isinstance(x, Array) else (x.r_names,)
    return [*own, *[None] * (rank - len(own))]


def _joined_labels(left: Labels, left_extent: int, right: Labels, right_extent: int) -> list[str] | None:
    if left is None and right is None:
        return None
    firsts = [""] * left_extent if left is None else left
    seconds = [""] * right_extent if right is None else right
    return [f"{first}:{second}" for first in firsts for second in seconds]


@export
def norm(x: Any, type: Any = "O") -> float:
    """A matrix norm: "O" (largest column sum), "I" (row sum), "F" (Frobenius), "M" (entry) or "2"."""
    letter = as_text(type, "type").upper()
    kind = as_choice(_NORM_ALIASES.get(letter, letter), "type", ("O", "I", "F", "M", "2"))
    matrix = numeric_matrix(x)
    if matrix.was_vector and kind != "2":
        raise RStops("'x' must be a matrix: for the length of a vector, use type=\"2\"")
    with failing_as("cannot take the norm of 'x'"):
        size = matrix_norm(matrix.data, kind)
    return Double(matrix.data[np.isnan(matrix.data)][0] if math.isnan(size) else size)


@export
def isSymmetric(
    object: Any,
    tol: Any = 100 * lapack.EPSILON,
    tol1: Any = None,
    trans: Any = "C",
    check_attributes: Any = True,
) -> bool:
    """Whether a matrix equals its transpose up to rounding, with the same names on rows and columns.

    `tol1`, by default `8 * tol`, is the tolerance for each of the outer rows on its own.
    """
    matrix = as_multiplicand(object)
    if (
        is_pandas(object)
        and isinstance(matrix, Array)
        and object.ndim == 2
        and object.index.equals(object.columns)
    ):
        matrix = Array(matrix.data)  # default labels would survive on the columns alone
    if not (isinstance(matrix, Array) and matrix.ndim == 2):
        raise RError(f"'object' must be a matrix, not a {matrix.r_class[0]}")
    if matrix.shape[0] != matrix.shape[1]:
        return False
    if as_flag(check_attributes, "check_attributes") and not _has_symmetric_names(matrix):
        return False
    if matrix.r_type == "character":
        return bool((matrix.data == matrix.data.T).all())
    data: AnyArray = matrix.data if matrix.r_type == "complex" else matrix.doubles()
    mirror = data.T.conj() if as_text(trans, "trans") == "C" else data.T
    tolerance, edge_tolerance = as_number(tol, "tol"), math.inf
    if tol1 is None or len(as_value(tol1)):
        edge_tolerance = 8 * tolerance if tol1 is None else as_number(tol1, "tol1")
    return symmetry.nearly_mirrors(data, mirror, tolerance, edge_tolerance)


def _has_symmetric_names(matrix: Array) -> bool:
    rows, columns = (None if labels is None else labels.tolist() for labels in matrix.dimnames)
    return rows == columns and len(set(matrix.axis_names or [""])) == 1
