"""The QR decomposition, its factors, and least squares through it."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.linalg.arguments import failing_as, require_rows, shaped_like
from rlike.language import export
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.linalg import lapack, ordered_qr
from rlike.values import Array, Integer, Positions, Record, RError, RStops, Vector
from rlike.values.inputs import (
    NumericMatrix,
    as_count,
    as_flag,
    as_number,
    finite_matrix,
    numeric_vector,
    one_for_each,
)
from rlike.values.types import storage
from rlike.values.types.value import labels_at
from rlike.values.types.vector import positions_from


class Qr(Record):
    """A QR decomposition of the columns `x[:, pivot]` in compact form; see `qr_Q` and `qr_R`."""

    R_CLASS = ("qr",)
    qr: Array
    rank: int
    qraux: Vector
    pivot: Positions


@export(generic=True)
def qr(x: Any, tol: Any = 1e-7, LAPACK: Any = False) -> Qr:
    """The QR decomposition. A column within `tol` of depending on earlier ones moves to the end.

    With `LAPACK=True` the longest remaining column comes next, and the rank is not examined.

    >>> qr(cbind(c(1, 2, 3), c(2, 4, 6))).rank
    1
    """
    matrix = finite_matrix(x)
    attributes = {"useLAPACK": True} if as_flag(LAPACK, "LAPACK") else {}
    if attributes:
        factors, auxiliary, pivot = lapack.pivoted_qr(matrix.data)
        rank = min(factors.shape)
    else:
        with failing_as("cannot decompose 'x'"):
            factors, auxiliary, pivot, rank = ordered_qr.ordered_qr(matrix.data, as_number(tol, "tol"))
    compact = Array(factors, (matrix.row_names, labels_at(matrix.column_names, pivot)))
    fields = {
        "qr": compact,
        "rank": Integer(rank),
        "qraux": Vector(auxiliary),
        "pivot": positions_from(pivot),
    }
    return Qr(fields, attributes=attributes)


@export
def qr_Q(qr: Qr, complete: Any = False, Dvec: Any = None) -> Array:
    """The orthogonal factor, square if `complete`, with its columns multiplied by `Dvec` if given."""
    rows, columns = _factors(qr).shape
    width = rows if as_flag(complete, "complete") else min(rows, columns)
    require_memory(2 * rows * width, "the factor Q")
    orthogonal = _times_q(qr, np.eye(rows, width, order="F"))
    return Array(orthogonal if Dvec is None else orthogonal * one_for_each(Dvec, "Dvec", width))


@export
def qr_R(qr: Qr, complete: Any = False) -> Array:
    """The triangular factor, with as many rows as the original matrix if `complete`."""
    factors = _factors(qr)
    rows = np.arange(len(factors) if as_flag(complete, "complete") else min(factors.shape))
    return Array(np.triu(factors[rows]), (labels_at(qr.qr.dimnames[0], rows), qr.qr.dimnames[1]))


@export
def qr_X(qr: Qr) -> Array:
    """The matrix that was decomposed."""
    product = _times_q(qr, np.triu(_factors(qr)))
    original = np.argsort(_pivot(qr))
    return Array(product[:, original], (qr.qr.dimnames[0], labels_at(qr.qr.dimnames[1], original)))


@export
def qr_coef(qr: Qr, y: Any) -> Vector:
    """Least squares coefficients of `y`, with NA for the columns that depend on others."""
    return _coefficients(qr, _response(qr, y, "y"), storage.NA_DOUBLE)


@export
def qr_solve(a: Any, b: Any = None, tol: Any = 1e-7) -> Vector:
    """Solve `a @ x = b`, by least squares if there are more equations than unknowns, or invert `a`."""
    if not isinstance(a, Qr):
        finite_matrix(a, "a")
        a = qr(a, tol)
    rows, columns = a.qr.shape
    if a.rank < min(rows, columns):
        raise RStops(f"'a' is singular: it is {rows} x {columns}, but has rank {a.rank}")
    if b is None and rows != columns:
        raise RStops(f"'a' must be a square matrix to be inverted, but is {rows} x {columns}")
    return _coefficients(a, _response(a, np.eye(rows) if b is None else b, "b"), 0.0)


@export
def qr_qy(qr: Qr, y: Any) -> Vector:
    """`Q @ y`, with the complete Q."""
    response = _response(qr, y, "y")
    return shaped_like(response, _times_q(qr, response.data), response.row_names)


@export
def qr_qty(qr: Qr, y: Any) -> Vector:
    """`t(Q) @ y`, with the complete Q."""
    response = _response(qr, y, "y")
    return shaped_like(response, _times_q(qr, response.data, transpose=True), response.row_names)


@export
def qr_fitted(qr: Qr, y: Any, k: Any = None) -> Vector:
    """The least squares fit to `y` of the first `k` columns, by default of all that are independent."""
    response = _response(qr, y, "y")
    count = qr.rank if k is None else as_count(k, "k")
    if count > qr.rank:
        raise RError(f"'k' is {count}, but the rank is only {qr.rank}")
    return _without_effects(qr, response, slice(int(count), None))


@export
def qr_resid(qr: Qr, y: Any) -> Vector:
    """The residuals of the least squares fit to `y`."""
    response = _response(qr, y, "y")
    return _without_effects(qr, response, slice(int(qr.rank)))


def _factors(qr: Any) -> Floats:
    if not isinstance(qr, Qr):
        raise RError("'qr' must be the result of qr()")
    return qr.qr.doubles()


def _pivot(qr: Qr) -> Ints:
    return numeric_vector(qr.pivot).astype(np.intp) - 1


def _response(qr: Qr, y: Any, argument: str) -> NumericMatrix:
    response = finite_matrix(y, argument)
    require_rows(response, argument, len(_factors(qr)))
    return response


def _times_q(qr: Qr, right: Floats, transpose: bool = False) -> Floats:
    reflectors, scales = _factors(qr), qr.qraux.doubles()
    if qr.attributes.get("useLAPACK"):
        return lapack.apply_reflectors(reflectors, scales, right, transpose)
    return ordered_qr.times_q(
        ordered_qr.OrderedQr(reflectors, scales, _pivot(qr), int(qr.rank)), right, transpose
    )


def _coefficients(qr: Qr, response: NumericMatrix, undetermined: float) -> Vector:
    factors, pivot, rank = _factors(qr), _pivot(qr), int(qr.rank)
    coefficients = np.full((factors.shape[1], response.data.shape[1]), undetermined)
    if rank:
        effects = _times_q(qr, response.data, transpose=True)
        with failing_as("the triangular factor is singular"):
            coefficients[pivot[:rank]] = lapack.triangular_solve(factors[:rank, :rank], effects[:rank])
    return shaped_like(response, coefficients, labels_at(qr.qr.dimnames[1], np.argsort(pivot)))


def _without_effects(qr: Qr, response: NumericMatrix, dropped: slice) -> Vector:
    """The response less its parts along some columns of Q."""
    effects = _times_q(qr, response.data, transpose=True)
    effects[dropped] = 0.0
    return shaped_like(response, _times_q(qr, effects), response.row_names)


@export(package="MASS")
def Null(M: Any) -> Array:
    """An orthonormal basis of the vectors that are orthogonal to the columns of `M`."""
    decomposition = qr(M)
    return Array(qr_Q(decomposition, complete=True).data[:, int(decomposition.rank) :])
