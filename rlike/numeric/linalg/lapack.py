"""The one home of LAPACK calls. They are the routines R uses, so signs usually agree with R's too.

No function here changes its input. Matrices must be finite unless a docstring says otherwise.
"""

from __future__ import annotations

import functools
import math
import operator

import numpy as np

from rlike.numeric.arrays import AnyArray, Floats, Ints
from rlike.numeric.execution.scipy_routines import lapack

EPSILON = float(np.finfo(np.float64).eps)


class NotPositiveDefiniteError(np.linalg.LinAlgError):
    """A Cholesky factorisation met a pivot that is not positive, in row `order` (from 1)."""

    def __init__(self, order: int) -> None:
        super().__init__(order)
        self.order = order

    def __str__(self) -> str:
        return f"its top left {self.order} x {self.order} block is not positive definite"


class SingularMatrixError(np.linalg.LinAlgError):
    """A matrix has no inverse, or none that floating point can find."""


def _require_convergence(status: int, what: str) -> None:
    if status != 0:
        raise np.linalg.LinAlgError(f"the {what} did not converge")


def symmetric_eigen(matrix: AnyArray, count: int | None = None) -> tuple[Floats, AnyArray]:
    """The largest `count` eigenvalues, or all, and eigenvectors in columns. Reads the lower triangle only."""
    if np.iscomplexobj(matrix):
        values, vectors, status = lapack.zheev(matrix, lower=1)
    else:
        # The workspace size selects the blocked algorithm, which R also gets.
        work, integer_work, _ = lapack.dsyevr_lwork(size := len(matrix), lower=1)
        chosen = {} if count is None else {"range": "I", "il": size - count + 1, "iu": size}
        values, vectors, found, _, status = lapack.dsyevr(
            matrix, lower=1, lwork=int(work), liwork=integer_work, **chosen
        )
        values, vectors = values[:found], vectors[:, :found]
    _require_convergence(status, "eigendecomposition")
    return values[::-1][:count].copy(), vectors[:, ::-1][:, :count].copy(order="F")


def symmetric_eigenvalues(matrix: AnyArray) -> Floats:
    """Eigenvalues, largest first, of a matrix or a stack of them. Reads the lower triangle only."""
    return np.linalg.eigvalsh(matrix)[..., ::-1].astype(np.float64)


def general_eigen(matrix: AnyArray) -> tuple[AnyArray, AnyArray]:
    """Eigenvalues by falling modulus, and unit eigenvectors. Both are real where they can be."""
    values, vectors = np.linalg.eig(matrix)
    if _are_real(values, matrix):
        values, vectors = values.real, np.where(values.imag < 0, -vectors.imag, vectors.real)
    order = np.argsort(-np.abs(values), kind="stable")
    return values[order], vectors[:, order]


def general_eigenvalues(matrix: AnyArray) -> AnyArray:
    """The values of `general_eigen` alone."""
    values: AnyArray = np.linalg.eigvals(matrix)
    if _are_real(values, matrix):
        values = values.real
    return values[np.argsort(-np.abs(values), kind="stable")]


def _are_real(values: AnyArray, matrix: AnyArray) -> bool:
    """A conjugate pair within rounding of the real line is a repeated real eigenvalue."""
    return not np.iscomplexobj(matrix) and bool(np.all(abs(values.imag) <= 10 * EPSILON * abs(values.real)))


def svd(matrix: AnyArray, full: bool = False) -> tuple[AnyArray, Floats, AnyArray]:
    """`u, d, vt` with `matrix = u @ diag(d) @ vt`; `full` makes `u` and `vt` square."""
    left, values, right = np.linalg.svd(matrix, full_matrices=full)
    return left, values.astype(np.float64, copy=False), right


def singular_values(matrix: AnyArray) -> Floats:
    """Singular values, largest first."""
    return np.linalg.svd(matrix, compute_uv=False).astype(np.float64, copy=False)


def cholesky(matrix: Floats) -> Floats:
    """The upper triangular `root` with `root.T @ root = matrix`. Reads the upper triangle only."""
    root, status = lapack.dpotrf(matrix)
    if status != 0:
        raise NotPositiveDefiniteError(status)
    # Optimised builds let a NaN pivot pass.
    if not root[-1, -1] > 0:
        raise NotPositiveDefiniteError(int(np.argmin(root.diagonal() > 0)) + 1)
    return np.asarray(root)


def pivoted_cholesky(matrix: Floats, tolerance: float = -1.0) -> tuple[Floats, Ints, int]:
    """`root, pivot, rank` with `root.T @ root = matrix[pivot][:, pivot]`, if semi-definite."""
    root, pivot, rank, _ = lapack.dpstrf(np.triu(matrix), tol=tolerance)
    root[rank:, rank:] = 0.0
    return root, pivot - 1, rank


def upper_triangle(matrix: Floats) -> Floats:
    """`np.triu` of a square matrix, which is slow to make its mask."""
    return np.where(_is_upper(len(matrix)), matrix, 0.0)


@functools.lru_cache(4)
def _is_upper(size: int) -> AnyArray:
    return ~np.tri(size, k=-1, dtype=bool)


def cholesky_inverse(root: Floats) -> Floats:
    """The inverse of `root.T @ root`, from the upper triangle of `root`."""
    _require_nonzero_diagonal(root)
    upper, _ = lapack.dpotri(root)
    return np.asarray(np.where(_is_upper(len(root)), upper, upper.T))


def triangular_inverse(root: Floats) -> Floats:
    """The inverse of an upper triangular matrix."""
    result, status = lapack.dtrtri(root)
    if status != 0:
        _require_nonzero_diagonal(root)
    return np.asarray(result)


def triangular_solve(matrix: Floats, right: Floats, upper: bool = True, transpose: bool = False) -> Floats:
    """Solve `matrix @ x = right` (or with `matrix.T`), reading one triangle only."""
    _require_nonzero_diagonal(matrix)
    if not matrix.flags.f_contiguous:  # LAPACK reads the transpose of such a matrix without a copy
        matrix, upper, transpose = matrix.T, not upper, not transpose
    solution: Floats = lapack.dtrtrs(matrix, right, lower=not upper, trans=int(transpose))[0]
    return solution


def _require_nonzero_diagonal(matrix: Floats) -> None:
    if 0 in (diagonal := matrix.diagonal().tolist()):
        raise SingularMatrixError(f"diagonal element {diagonal.index(0) + 1} is zero")


def solve(matrix: AnyArray, right: AnyArray, tolerance: float = EPSILON) -> AnyArray:
    """Solve `matrix @ x = right`, unless the reciprocal condition number is below `tolerance`.

    A matrix that is not finite passes its NaN on to the result.
    """
    is_complex = "c" in (matrix.dtype.kind, right.dtype.kind)
    eliminate, condition = (lapack.zgesv, lapack.zgecon) if is_complex else (lapack.dgesv, lapack.dgecon)
    factors, _, solution, status = eliminate(matrix, right)
    if status > 0:
        raise SingularMatrixError(f"elimination leaves a zero pivot in column {status}")
    if tolerance > 0 and math.isfinite(size := (lapack.zlange if is_complex else lapack.dlange)("1", matrix)):
        reciprocal = condition(factors, size)[0]
        if reciprocal < tolerance:
            raise SingularMatrixError(f"its reciprocal condition number is only {reciprocal:.6g}")
    return np.asarray(solution)


def inverse(matrix: AnyArray, tolerance: float = EPSILON) -> AnyArray:
    """The inverse, unless the reciprocal condition number is below `tolerance`."""
    return solve(matrix, np.eye(len(matrix)), tolerance)


def log_determinant(matrix: Floats) -> tuple[float, int]:
    """The logarithm of the determinant's size, and its sign. A singular matrix gives `-inf, 1`."""
    if matrix.size == 0:
        return 0.0, 1
    factors, pivot, status = lapack.dgetrf(matrix)
    if status > 0:
        return -np.inf, 1
    diagonal = factors.diagonal()
    flips = sum(map(operator.ne, pivot.tolist(), range(len(pivot)))) + sum([x < 0 for x in diagonal.tolist()])
    return np.add.accumulate(np.log(np.abs(diagonal))).item(-1), -1 if flips % 2 else 1


def qr_triangle(matrix: Floats) -> Floats:
    """The triangular factor of an unpivoted QR decomposition."""
    return np.linalg.qr(matrix, mode="r").astype(np.float64, copy=False)


def pivoted_qr(matrix: Floats) -> tuple[Floats, Floats, Ints]:
    """LAPACK's compact QR with the largest column first: `factors, reflector scales, pivot`."""
    factors, pivot, scales, _, _ = lapack.dgeqp3(matrix, lwork=66 * (matrix.shape[1] + 1))
    return factors, scales, pivot - 1


def compact_qr(matrix: Floats) -> tuple[Floats, Floats]:
    """LAPACK's compact QR without pivoting: `factors, reflector scales`."""
    factors, scales, _, _ = lapack.dgeqrf(matrix, lwork=64 * matrix.shape[1])
    return factors, scales


def apply_reflectors(factors: Floats, scales: Floats, right: Floats, transpose: bool = False) -> Floats:
    """`Q @ right` (or `Q.T @ right`) for the first `len(scales)` reflectors of a compact QR."""
    if scales.size == 0 or right.size == 0:
        return right.copy()
    product: Floats = lapack.dormqr(
        "L", "T" if transpose else "N", factors[:, : len(scales)], scales, right, 64 * right.shape[1] + 4160
    )[0]
    return product
