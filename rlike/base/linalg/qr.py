"""The QR decomposition, its factors, and least squares through it."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from rlike.base.linalg.arguments import failing_as, require_rows, shaped_like
from rlike.language import export
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.linalg import lapack, ordered_qr
from rlike.numeric.linalg.ordered_qr import OrderedQr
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
from rlike.values.types.vector import Labels, positions_from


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
        factors, auxiliary, pivot, rank = _decomposed(matrix, tol)
    compact = Array(factors, (matrix.row_names, labels_at(matrix.column_names, pivot)))
    fields = {
        "qr": compact,
        "rank": Integer(rank),
        "qraux": Vector(auxiliary),
        "pivot": positions_from(pivot),
    }
    result = Qr.owning(fields)
    result.attributes.update(attributes)
    return result


def _decomposed(matrix: NumericMatrix, tol: Any) -> OrderedQr:
    with failing_as("cannot decompose 'x'"):
        return ordered_qr.ordered_qr(matrix.data, as_number(tol, "tol"))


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
    return _coefficients(_unpacked(qr), y, "y", storage.NA_DOUBLE)


@export
def qr_solve(a: Any, b: Any = None, tol: Any = 1e-7) -> Vector:
    """Solve `a @ x = b`, by least squares if there are more equations than unknowns, or invert `a`."""
    if isinstance(a, Qr):
        parts = _unpacked(a)
    else:
        matrix = finite_matrix(a, "a")
        parts = _Parts(_decomposed(matrix, tol), False, matrix.column_names)
    (rows, columns), rank = parts.qr.factors.shape, parts.qr.rank
    if rank < min(rows, columns):
        raise RStops(f"'a' is singular: it is {rows} x {columns}, but has rank {rank}")
    if b is None and rows != columns:
        raise RStops(f"'a' must be a square matrix to be inverted, but is {rows} x {columns}")
    return _coefficients(parts, np.eye(rows) if b is None else b, "b", 0.0)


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


class _Parts(NamedTuple):
    """A decomposition as plain arrays, with the names of the columns in their original order."""

    qr: OrderedQr
    is_lapacks: bool
    names: Labels

    def times_q(self, right: Floats, transpose: bool = False) -> Floats:
        if self.is_lapacks:
            return lapack.apply_reflectors(self.qr.factors, self.qr.leading, right, transpose)
        return ordered_qr.times_q(self.qr, right, transpose)


def _unpacked(qr: Qr) -> _Parts:
    plain = OrderedQr(_factors(qr), qr.qraux.doubles(), _pivot(qr), int(qr.rank))
    names = labels_at(qr.qr.dimnames[1], plain.pivot.argsort())
    return _Parts(plain, bool(qr.attributes.get("useLAPACK")), names)


def _response(qr: Qr, y: Any, argument: str) -> NumericMatrix:
    response = finite_matrix(y, argument)
    require_rows(response, argument, len(_factors(qr)))
    return response


def _times_q(qr: Qr, right: Floats, transpose: bool = False) -> Floats:
    return _unpacked(qr).times_q(right, transpose)


def _coefficients(parts: _Parts, y: Any, argument: str, undetermined: float) -> Vector:
    (factors, _, pivot, rank), response = parts.qr, finite_matrix(y, argument)
    require_rows(response, argument, len(factors))
    coefficients = np.full((factors.shape[1], response.data.shape[1]), undetermined)
    if rank:
        effects = parts.times_q(response.data, transpose=True)
        with failing_as("the triangular factor is singular"):
            coefficients[pivot[:rank]] = lapack.triangular_solve(factors[:rank, :rank], effects[:rank])
    return shaped_like(response, coefficients, parts.names)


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
