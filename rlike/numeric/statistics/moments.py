"""Means, scatter and covariance of the columns of a matrix, accurately and in little memory.

On the accuracy of such sums see Chan, Golub and LeVeque (1983).
"""

from __future__ import annotations

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.execution.row_blocks import (
    block_crossproduct,
    row_blocks,
    rows_in_a_block,
    sum_over_blocks,
)
from rlike.numeric.linalg import lapack
from rlike.numeric.statistics.exact_covariance import suits
from rlike.numeric.vectors import summation

_ROWS_IN_A_SAMPLE = 256


def column_means(x: Floats, weights: Floats | None = None) -> Floats:
    """The mean of each column, with optional weights for the rows. A constant column's is exact.

    A first estimate is corrected by the mean of what is left, which recovers the digits that a
    large offset would cost. Columns that are not finite give NaN or an infinity, silently.
    """
    total = len(x) if weights is None else weights.sum()
    with np.errstate(all="ignore"):
        estimate = _rough_means(x, weights)
        means: Floats = estimate + _sums_about(x, estimate, weights) / total
        return means


def _rough_means(x: Floats, weights: Floats | None) -> Floats:
    """A centre near the mean, and exactly on it for a constant column. Zero where not finite."""
    if len(x) == 0:
        return np.zeros(x.shape[1])
    if weights is None:
        x = x[:: max(len(x) // _ROWS_IN_A_SAMPLE, 1)] if len(x) > rows_in_a_block(x.shape[1]) else x
        shares = np.full(len(x), 1 / len(x))
    else:
        shares = weights / weights.sum()
    estimate = shares @ x
    estimate += _sums_about(x, estimate, shares)
    return np.where(np.isfinite(estimate), estimate, 0.0)


def _sums_about(x: Floats, center: Floats, weights: Floats | None) -> Floats:
    return sum_over_blocks(lambda rows, centred: _column_sums(centred, rows, weights), x, center)


def _column_sums(block: Floats, rows: slice, weights: Floats | None) -> Floats:
    return (np.ones(len(block)) if weights is None else weights[rows]) @ block


def scatter(x: Floats, center: Floats, weights: Floats | None = None) -> Floats:
    """The sum over rows of `weight * outer(row - center, row - center)`. Weights are not negative."""

    def block_scatter(rows: slice, centred: Floats) -> Floats:
        if weights is not None:
            centred *= np.sqrt(weights[rows])[:, None]
        return block_crossproduct(centred)

    return sum_over_blocks(block_scatter, x, center)


def means_and_scatter(x: Floats) -> tuple[Floats, Floats]:
    """Column means and the scatter about them, reading a large matrix only once."""

    def sums_above_scatter(rows: slice, centred: Floats) -> Floats:
        return np.concatenate([_column_sums(centred, rows, None)[None], block_crossproduct(centred)])

    with np.errstate(all="ignore"):
        estimate = _rough_means(x, None)
        totals = sum_over_blocks(sums_above_scatter, x, estimate)
        sums = totals[0]
        shift = sums / len(x)
        # Where the products overflowed, so may their correction, and Inf - Inf would hide it.
        products, is_finite = totals[1:], np.isfinite(sums)
        overflowed = np.isinf(products) & is_finite & is_finite[:, None]
        return estimate + shift, np.where(overflowed, products, products - np.outer(sums, sums) / len(x))


@np.errstate(all="ignore")
def accurate_root(scatter: Floats, worst_condition: float = 1e4) -> Floats | None:
    """The Cholesky root of a scatter matrix, which multiplies rounding error by its condition number.

    None where that loses too many digits, or the squares are out of range: decompose the rows instead.
    """
    lengths = np.sqrt(scatter.diagonal())
    if not ((lengths > 1e-140) & (lengths < 1e140)).all():
        return None
    values = lapack.symmetric_eigenvalues(scatter / lengths / lengths[:, None])
    return lapack.cholesky(scatter) if values[-1] * worst_condition > values[0] else None


def cross_scatter(x: Floats, x_center: Floats, y: Floats, y_center: Floats) -> Floats:
    """Sums of products about the centres, of each column of `x` with each column of `y`."""
    total = np.zeros((x.shape[1], y.shape[1]))
    with np.errstate(all="ignore"):
        for rows in row_blocks(x if x.shape[1] > y.shape[1] else y):
            total += (x[rows] - x_center).T @ (y[rows] - y_center)
    return total


@np.errstate(all="ignore")
def sums_of_squares(x: Floats, center: Floats) -> Floats:
    """The diagonal of `scatter`, without the rest."""
    return sum_over_blocks(lambda _, centred: np.einsum("ij,ij->j", centred, centred), x, center)


def means_of_present(x: Floats) -> Floats:
    """The mean of each column, skipping NaN. For small input it is rounded once, as R's is."""
    means = summation.column_quotients(x, len(x)) if suits(*x.shape) else column_means(x)
    for j in np.isnan(means).nonzero()[0]:
        means[j] = column_means(x[~np.isnan(x[:, j]), j, None])[0]
    return means


def root_mean_squares(x: Floats, center: Floats) -> Floats:
    """Each column's spread about `center`, with divisor n - 1, skipping NaN, at any magnitude."""
    with np.errstate(all="ignore"):
        is_small = suits(*x.shape)
        sums = summation.column_quotients((x - center) ** 2, None) if is_small else sums_of_squares(x, center)
    roots = np.sqrt(sums / max(len(x) - 1, 1))
    for j in np.flatnonzero(~((roots > 1e-140) & np.isfinite(roots))):
        with np.errstate(all="ignore"):
            deviations = x[:, j] - center[j]
            deviations = deviations[~np.isnan(deviations)]
            exponent = np.frexp(np.abs(deviations).max(initial=0))[1]
            squares = np.ldexp(deviations, -exponent) ** 2
            roots[j] = np.ldexp(np.sqrt(squares.sum() / max(len(squares) - 1, 1)), exponent)
    return roots
