"""Canonical correlations by QR and SVD: Bjorck and Golub (1973), Mathematics of Computation 27, 579-594."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.linalg import lapack
from rlike.numeric.linalg.ordered_qr import ordered_qr, times_q
from rlike.numeric.statistics import moments

_RANK_TOLERANCE = 1e-7
_FEWEST_ROWS_TO_CONDENSE = 2000
# Cross products lose as many digits as their condition number has.
_WORST_CONDITION = 1e5


class Variates(NamedTuple):
    """One column of `coefficients` for each variate, over the independent `columns` of the data."""

    coefficients: Floats
    columns: Ints


def canonical_correlations(
    x: Floats, x_center: Floats, y: Floats, y_center: Floats
) -> tuple[Floats, Variates, Variates]:
    """The correlations, and the variates of each side."""
    x, y = _condensed(x, x_center, y, y_center) or (x - x_center, y - y_center)
    (x_basis, x_triangle, x_columns), (y_basis, y_triangle, y_columns) = _basis(x, "x"), _basis(y, "y")
    left, correlations, right = lapack.svd(x_basis.T @ y_basis, full=True)
    return (
        correlations,
        Variates(lapack.triangular_solve(x_triangle, left), x_columns),
        Variates(lapack.triangular_solve(y_triangle, right.T), y_columns),
    )


def _basis(x: Floats, name: str) -> tuple[Floats, Floats, Ints]:
    qr = ordered_qr(x, _RANK_TOLERANCE)
    if not (rank := qr.rank):
        raise np.linalg.LinAlgError(f"'{name}' has rank 0")
    return times_q(qr, np.eye(len(x), rank)), qr.factors[:rank, :rank], qr.pivot[:rank]


def _condensed(x: Floats, x_center: Floats, y: Floats, y_center: Floats) -> tuple[Floats, Floats] | None:
    """A few rows with the cross products of the centred data, if there are many and no accuracy is lost.

    The first rows stay as they are, because they decide the signs in a QR decomposition.
    """
    kept = x.shape[1] + y.shape[1]
    if len(x) < max(_FEWEST_ROWS_TO_CONDENSE, 4 * kept):
        return None
    across = moments.cross_scatter(x[kept:], x_center, y[kept:], y_center)
    products = np.block(
        [[moments.scatter(x[kept:], x_center), across], [across.T, moments.scatter(y[kept:], y_center)]]
    )
    if (root := moments.accurate_root(products, _WORST_CONDITION)) is None:
        return None
    rows = np.vstack([np.hstack([x[:kept] - x_center, y[:kept] - y_center]), root])
    return rows[:, : x.shape[1]], rows[:, x.shape[1] :]
