"""Linear equations, inverses and determinants."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.linalg.arguments import (
    failing_as,
    real_or_complex_matrix,
    require_finite_entries,
    require_rows,
    require_square,
    shaped_like,
    size_of,
)
from rlike.base.linalg.qr import Qr, qr_solve
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack, principal_axes
from rlike.values import Array, Double, Integer, Record, RStops, Vector
from rlike.values.inputs import NumericMatrix, as_count, as_flag, as_number, numeric_matrix, require_entries
from rlike.values.types import storage


class Determinant(Record):
    """A determinant as its `modulus`, by default on the log scale, and its `sign`."""

    R_CLASS = ("det",)
    modulus: Vector
    sign: int


@export(generic=True)
def solve(a: Any, b: Any = None, tol: Any = lapack.EPSILON) -> Vector:
    """Solve `a @ x = b`, or without `b` invert `a`, which may also be the result of `qr`.

    It is an error if the reciprocal condition number of `a` is below `tol`.

    >>> solve(matrix(c(2, 0, 0, 4), 2), c(1, 1))
    [1] 0.50 0.25
    """
    if isinstance(a, Qr):
        return qr_solve(a, b)
    matrix = real_or_complex_matrix(a, "a")
    require_square(matrix, "a")
    require_entries(matrix, "a")
    if b is None:
        right = NumericMatrix(np.eye(len(matrix.data), order="F"), None, matrix.row_names)
    else:
        right = real_or_complex_matrix(b, "b")
        require_rows(right, "b", len(matrix.data))
        require_entries(right, "b")
    with failing_as("'a' is singular"):
        solution = lapack.solve(matrix.data, right.data, as_number(tol, "tol"))
    return shaped_like(right, solution, matrix.column_names)


@export
def backsolve(r: Any, x: Any, k: Any = None, upper_tri: Any = True, transpose: Any = False) -> Vector:
    """Solve `r @ y = x`, reading only the upper triangle of the first `k` rows and columns of `r`."""
    return _substitute(numeric_matrix(r, "r"), "r", x, k, upper_tri, transpose)


@export
def forwardsolve(l: Any, x: Any, k: Any = None, upper_tri: Any = False, transpose: Any = False) -> Vector:  # noqa: E741
    """Solve `l @ y = x`, reading only the lower triangle of the first `k` rows and columns of `l`."""
    return _substitute(numeric_matrix(l, "l"), "l", x, k, upper_tri, transpose)


def _substitute(matrix: NumericMatrix, argument: str, x: Any, k: Any, upper: Any, transpose: Any) -> Vector:
    triangle = _leading_block(matrix, argument, k, "k")
    right = numeric_matrix(x, "x")
    right = right._replace(data=right.data[: len(triangle)], column_names=None)
    require_rows(right, "x", len(triangle))
    require_entries(right, "x")
    with failing_as(f"'{argument}' is singular"):
        solution = lapack.triangular_solve(
            triangle, right.data, as_flag(upper, "upper_tri"), as_flag(transpose, "transpose")
        )
    return shaped_like(right, solution, None)


def _leading_block(matrix: NumericMatrix, argument: str, size: Any, size_argument: str) -> Floats:
    require_entries(matrix, argument)
    count = matrix.data.shape[1] if size is None else as_count(size, size_argument, 1)
    if count > min(matrix.data.shape):
        raise RStops(f"'{size_argument}' is {count}, but '{argument}' is only {size_of(matrix)}")
    return matrix.data[:count, :count]


@export
def chol2inv(x: Any, size: Any = None) -> Array:
    """The inverse of a matrix from its Cholesky factor `x`, of which the first `size` columns count."""
    root = _leading_block(numeric_matrix(x), "x", size, "size")
    with failing_as("'x' is singular"):
        return Array(lapack.cholesky_inverse(root))


@export
def ginv(X: Any, tol: Any = lapack.EPSILON**0.5) -> Array:
    """The Moore-Penrose inverse. Singular values up to `tol` times the largest count as zero."""
    matrix = real_or_complex_matrix(X, "X")
    require_finite_entries(matrix, "X")
    with failing_as("cannot invert 'X'"):
        left, values, right = principal_axes.thin_svd(matrix.data)
        kept = values > max(as_number(tol, "tol") * values[0], 0)
        return Array(right[kept].conj().T @ (left[:, kept].conj() / values[kept]).T)


@export
def det(x: Any) -> float:
    """The determinant of a square matrix.

    >>> round(det(matrix(c(9, 3, 3, 4), 2)), 10)
    27.0
    """
    logarithm, sign = _log_determinant(x)
    return Double(sign * float(storage.quietly(np.exp, logarithm)))


@export
def determinant(x: Any, logarithm: Any = True) -> Determinant:
    """The size and sign of a determinant, with the size as a logarithm unless asked otherwise."""
    modulus, sign = _log_determinant(x)
    on_log_scale = as_flag(logarithm, "logarithm")
    with np.errstate(over="ignore"):
        size = np.array([modulus if on_log_scale else np.exp(modulus)])
    return Determinant({"modulus": Vector(size, None, {"logarithm": on_log_scale}), "sign": Integer(sign)})


def _log_determinant(x: Any) -> tuple[float, int]:
    matrix = numeric_matrix(x)
    if matrix.was_vector:
        raise RStops("'x' must be a square matrix, but is a vector")
    require_square(matrix, "x")
    if storage.has_na(matrix.data):
        return matrix.data[np.isnan(matrix.data)][0], 1
    return lapack.log_determinant(matrix.data)
