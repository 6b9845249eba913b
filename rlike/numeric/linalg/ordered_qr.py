"""The QR decomposition that R gives by default: columns stay in order unless they are dependent.

LAPACK does the arithmetic of a wide matrix. The result is stored in LINPACK's way, where each reflector
is scaled by its leading element, and that element is kept apart.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.linalg import householder, lapack


class OrderedQr(NamedTuple):
    """R above the diagonal of `factors` and reflectors below, for the columns `matrix[:, pivot]`."""

    factors: Floats
    leading: Floats
    pivot: Ints
    rank: int

    @property
    def triangle(self) -> Floats:
        """The factor R of the independent columns."""
        return lapack.upper_triangle(self.factors[: self.rank, : self.rank])


def ordered_qr(matrix: Floats, tolerance: float) -> OrderedQr:
    """Decompose, moving to the end each column of which under `tolerance` of its length is new."""
    return ordered_qr_beside(matrix, matrix.shape[1], tolerance)[0]


def ordered_qr_beside(both: Floats, width: int, tolerance: float) -> tuple[OrderedQr, Floats, float]:
    """`ordered_qr` of the first `width` columns, `Q.T` times the others, and the least share of an
    independent column's length that is new.
    """
    rows = len(both)
    pivot: Ints = np.arange(width)
    factors, leading, effects = _decompose(both, width)
    rank, lengths = min(rows, width), _column_lengths(factors)
    if (novelty := _least_novelty(factors, lengths, rank)) < tolerance:
        unit_columns = np.triu(factors[:width]) / [length or 1.0 for length in lengths]
        pivot, rank = _independent_first(unit_columns, tolerance)
        factors, leading, effects = *_decompose(both[:, pivot], width)[:2], None
        novelty = _least_novelty(factors, _column_lengths(factors), rank)
    if rows <= width:
        leading[rows - 1 :] = np.abs(factors[rows - 1, rows - 1 :])
    qr = OrderedQr(factors, leading, pivot, rank)
    return qr, times_q(qr, both[:, width:], transpose=True) if effects is None else effects, novelty


def _column_lengths(factors: Floats) -> list[float]:
    columns = factors[: factors.shape[1]].T.tolist()
    lengths = [math.hypot(*column[:count]) for count, column in enumerate(columns, 1)]
    if not all(map(math.isfinite, lengths)):
        raise np.linalg.LinAlgError("the lengths of its columns overflow")
    return lengths


def _least_novelty(factors: Floats, lengths: list[float], rank: int) -> float:
    return min([abs(factors.item(j, j)) / (lengths[j] or 1.0) for j in range(rank)], default=1.0)


def _decompose(both: Floats, columns: int) -> tuple[Floats, Floats, Floats | None]:
    """The factors, their leading elements and, if that comes free, `Q.T` times the later columns."""
    rows = len(both)
    if columns <= householder.MOST_COLUMNS:
        count = both.shape[1] if both.shape[1] <= columns + householder.MOST_COLUMNS else columns
        factors, leading = householder.decompose(both[:, :count], columns)
        # The reciprocal of a tiny length overflows, which LAPACK avoids.
        if math.isfinite(sum(leading.tolist())):
            return factors[:, :columns], leading, factors[:, columns:] if count == both.shape[1] else None
    factors, scales = lapack.compact_qr(both[:, :columns])
    leading = np.zeros(columns)
    for j in range(min(rows - 1, columns)):
        if scales[j] == 0 and factors[j, j] != 0:
            # LAPACK skips a column that is already triangular, but LINPACK reflects it.
            scales[j] = 2.0
            factors[j, j:] = 0.0 - factors[j, j:]
        factors[j + 1 :, j] *= scales[j]
        leading[j] = scales[j]
    return factors, leading, None


def _independent_first(unit_columns: Floats, tolerance: float) -> tuple[Ints, int]:
    """The order of the columns and the rank, by Gram-Schmidt. Overwrites its input."""
    rows, columns = unit_columns.shape
    kept: list[int] = []
    dependent: list[int] = []
    for j in range(columns):
        length = np.linalg.norm(unit_columns[:, j])
        if j - len(dependent) >= rows:
            kept.append(j)
        elif length < tolerance or length == 0:
            dependent.append(j)
        else:
            kept.append(j)
            direction = unit_columns[:, j] / length
            unit_columns[:, j:] -= np.outer(direction, direction @ unit_columns[:, j:])
    return np.array(kept + dependent), min(len(kept), rows)


def times_q(qr: OrderedQr, right: Floats, transpose: bool = False) -> Floats:
    """`Q @ right`, or `Q.T @ right`."""
    if max(qr.rank, right.shape[1]) <= householder.MOST_COLUMNS:
        return householder.reflect(qr.factors, qr.leading, qr.rank, right, transpose)
    scales = qr.leading[: min(qr.rank, len(qr.factors) - 1)]
    reflectors = qr.factors[:, : len(scales)] / np.where(scales == 0, 1.0, scales)
    return lapack.apply_reflectors(reflectors, scales, right, transpose)
