"""Means, scatter and covariance of the columns of a matrix, accurately and in little memory."""

from __future__ import annotations

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.blocks import centred_blocks, row_blocks, rows_in_a_block

_ROWS_IN_A_SAMPLE = 256


def column_means(x: Floats, weights: Floats | None = None) -> Floats:
    """The mean of each column, with optional weights for the rows. A constant column's is exact.

    A first estimate is corrected by the mean of what is left, which recovers the digits that a
    large offset would cost. Columns that are not finite give NaN or an infinity, silently.
    """
    total = len(x) if weights is None else weights.sum()
    with np.errstate(all="ignore"):
        estimate = _rough_means(x, weights)
        remainder = np.zeros(x.shape[1])
        for rows, centred in centred_blocks(x, estimate):
            remainder += _column_sums(centred, None if weights is None else weights[rows])
        means: Floats = estimate + remainder / total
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
    estimate += sum(shares[rows] @ centred for rows, centred in centred_blocks(x, estimate))
    return np.where(np.isfinite(estimate), estimate, 0.0)


def _column_sums(block: Floats, weights: Floats | None = None) -> Floats:
    return (np.ones(len(block)) if weights is None else weights) @ block


def scatter(x: Floats, center: Floats, weights: Floats | None = None) -> Floats:
    """The sum over rows of `weight * outer(row - center, row - center)`. Weights are not negative."""
    total = np.zeros((x.shape[1], x.shape[1]))
    for rows, centred in centred_blocks(x, center):
        if weights is not None:
            centred *= np.sqrt(weights[rows])[:, None]
        total += centred.T @ centred
    return total


def means_and_scatter(x: Floats) -> tuple[Floats, Floats]:
    """Column means and the scatter about them, reading a large matrix only once."""
    sums = np.zeros(x.shape[1])
    total = np.zeros((x.shape[1], x.shape[1]))
    with np.errstate(all="ignore"):
        estimate = _rough_means(x, None)
        for _, centred in centred_blocks(x, estimate):
            sums += _column_sums(centred)
            total += centred.T @ centred
        return estimate + sums / len(x), total - np.outer(sums, sums) / len(x)


def covariance(x: Floats) -> Floats:
    """The covariance matrix with divisor n - 1. NaN with fewer than two rows."""
    if len(x) < 2:
        return np.full((x.shape[1], x.shape[1]), np.nan)
    return means_and_scatter(x)[1] / (len(x) - 1)


def cross_scatter(x: Floats, y: Floats) -> Floats:
    """Sums of products about the means, of each column of `x` with each column of `y`."""
    x_means, y_means = column_means(x), column_means(y)
    total = np.zeros((x.shape[1], y.shape[1]))
    with np.errstate(all="ignore"):
        for rows in row_blocks(x if x.shape[1] > y.shape[1] else y):
            total += (x[rows] - x_means).T @ (y[rows] - y_means)
    return total


def sums_of_squares(x: Floats, center: Floats, weights: Floats | None = None) -> Floats:
    """The diagonal of `scatter`, without the rest."""
    total = np.zeros(x.shape[1])
    with np.errstate(all="ignore"):
        for rows, centred in centred_blocks(x, center):
            centred *= centred
            total += _column_sums(centred, None if weights is None else weights[rows])
    return total


def column_variances(x: Floats) -> Floats:
    """The variance of each column with divisor n - 1. NaN with fewer than two rows."""
    if len(x) < 2:
        return np.full(x.shape[1], np.nan)
    return sums_of_squares(x, column_means(x)) / (len(x) - 1)
