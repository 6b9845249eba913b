"""Covariances and correlations of Pearson, Spearman and Kendall between the columns of two matrices.

`y=None` compares `x` with itself. NaN marks a missing observation.
The coefficients are those of Pearson (1895), Spearman (1904) and Kendall (1945, tau-b).
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Bools, Floats
from rlike.numeric.statistics import exact_covariance, moments
from rlike.numeric.statistics.ranks import Ranking, average_ranks, concordance

# Sums of squares outside this range have overflowed, or lost digits to underflow.
_SAFE_SQUARES = (1e-280, 1e280)
# A difference this much smaller than its terms has lost three digits.
_WORST_CANCELLATION = 1e-3
_MOST_COLUMNS_PAIR_BY_PAIR = 30


class Association(NamedTuple):
    """A coefficient for each pair of columns, and the pairs that have none, by cause."""

    values: Floats
    missing: Bools
    constant: Bools


class _Sums(NamedTuple):
    """Sums of products about the means, and the sums of squares that scale them to correlations."""

    products: Floats
    x_squares: Floats
    y_squares: Floats


def over_all_rows(x: Floats, y: Floats | None, method: str, correlate: bool) -> Association:
    """Coefficients from every row, so that one missing value spoils its whole column."""
    shape = (x.shape[1], (x if y is None else y).shape[1])
    missing, constant = np.zeros(shape, dtype=bool), np.zeros(shape, dtype=bool)
    if len(x) < 2:
        return Association(np.full(shape, np.nan), ~missing, constant)
    if method == "spearman":
        x, y = _ranked(x), None if y is None else _ranked(y)
    if method != "kendall" and (exact := exact_covariance.of_columns(x, y, correlate)) is not None:
        return Association(exact, missing, constant)
    if method == "kendall":
        sums, divisor = _kendall_sums(x, y), 1
    else:
        sums, divisor = _pearson_sums(x, y), len(x) - 1
        if correlate and not _in_safe_range(np.append(sums.x_squares, sums.y_squares)).all():
            sums = _pearson_sums(_near_one(x), None if y is None else _near_one(y))
    if method == "kendall" or np.isnan(sums.products).any():
        missing = np.isnan(x).any(axis=0)[:, None] | np.isnan(x if y is None else y).any(axis=0)
    if not correlate:
        return Association(sums.products / divisor, missing, constant)
    values, constant = _correlations(sums)
    if y is None:
        for matrix, on_diagonal in ((values, 1), (missing, False), (constant, False)):
            np.fill_diagonal(matrix, on_diagonal)
    return Association(values, missing, constant & ~missing)


def over_complete_pairs(x: Floats, y: Floats | None, method: str, correlate: bool) -> Association:
    """Each coefficient from the rows where both of its columns are present."""
    other = x if y is None else y
    shape = (x.shape[1], other.shape[1])
    result = Association(np.empty(shape), np.zeros(shape, dtype=bool), np.zeros(shape, dtype=bool))
    remaining = np.ones(shape, dtype=bool)
    is_small = max(shape) <= _MOST_COLUMNS_PAIR_BY_PAIR and exact_covariance.suits(len(x), max(shape))
    if method == "pearson" and not is_small:
        result.values[:], remaining = _pearson_of_pairs(x, other, correlate)
    for i, j in np.argwhere(np.triu(remaining | remaining.T) if y is None else remaining):
        present = ~(np.isnan(x[:, i]) | np.isnan(other[:, j]))
        if method == "pearson" and is_small:
            exact = exact_covariance.of_two(x[present, i], other[present, j], correlate, pairwise=True)
            if exact is not None:
                result.values[i, j] = exact
                continue
        pair = over_all_rows(x[present, i, None], other[present, j, None], method, correlate)
        for matrix, cell in zip(result, pair):
            matrix[i, j] = cell[0, 0]
    if y is None:
        below = np.tril_indices(shape[0], -1)
        for matrix in result:
            matrix[below] = matrix.T[below]
    return result


def scaled_to_unit_variances(covariance: Floats) -> Floats:
    """The correlation matrix of a covariance matrix."""
    with np.errstate(all="ignore"):
        reciprocals = np.sqrt(1 / covariance.diagonal())
        correlation: Floats = reciprocals[:, None] * covariance * reciprocals
    np.fill_diagonal(correlation, 1)
    return correlation


def _pearson_of_pairs(x: Floats, y: Floats, correlate: bool) -> tuple[Floats, Bools]:
    """All pairs at once by matrix products, and the pairs for which that is not accurate."""
    with np.errstate(all="ignore"):
        x_present, x_filled = _centred_with_zeros(x)
        y_present, y_filled = (x_present, x_filled) if y is x else _centred_with_zeros(y)
        counts = x_present.T @ y_present
        x_sums, y_sums = x_filled.T @ y_present, x_present.T @ y_filled
        x_raw, y_raw = (x_filled**2).T @ y_present, x_present.T @ y_filled**2
        sums = _Sums(
            x_filled.T @ y_filled - x_sums * y_sums / counts,
            x_raw - x_sums**2 / counts,
            y_raw - y_sums**2 / counts,
        )
        accurate = counts > 1
        for squares, raw in ((sums.x_squares, x_raw), (sums.y_squares, y_raw)):
            accurate &= (squares > _WORST_CANCELLATION * raw) & _in_safe_range(squares)
        values = _correlations(sums)[0] if correlate else sums.products / (counts - 1)
    if correlate and y is x:
        np.fill_diagonal(values, 1)
    return values, ~accurate


def _centred_with_zeros(x: Floats) -> tuple[Floats, Floats]:
    present = ~np.isnan(x)
    filled = np.where(present, x, 0.0)
    filled -= filled.sum(axis=0) / np.maximum(present.sum(axis=0), 1)
    filled *= present
    return present.astype(np.float64), filled


def _pearson_sums(x: Floats, y: Floats | None) -> _Sums:
    if y is None:
        products = moments.means_and_scatter(x)[1]
        return _Sums(products, products.diagonal()[:, None], products.diagonal())
    x_means, y_means = moments.column_means(x), moments.column_means(y)
    return _Sums(
        moments.cross_scatter(x, x_means, y, y_means),
        moments.sums_of_squares(x, x_means)[:, None],
        moments.sums_of_squares(y, y_means),
    )


def _kendall_sums(x: Floats, y: Floats | None) -> _Sums:
    """Sums of products of signs, over ordered pairs of rows: twice the count over unordered ones."""
    left = [Ranking.of(column) for column in x.T]
    right = left if y is None else [Ranking.of(column) for column in y.T]
    x_squares, y_squares = (np.array([2.0 * one.untied_pairs() for one in side]) for side in (left, right))
    products = np.empty((len(left), len(right)))
    for i, j in np.ndindex(products.shape):
        if y is None and j <= i:
            products[i, j] = x_squares[i] if j == i else products[j, i]
        else:
            products[i, j] = 2 * concordance(left[i], right[j])
    return _Sums(products, x_squares[:, None], y_squares)


def _correlations(sums: _Sums) -> tuple[Floats, Bools]:
    with np.errstate(all="ignore"):
        spread = np.sqrt(sums.x_squares * sums.y_squares)
        # One root is exact for perfectly correlated columns; two stay in range for extreme ones.
        spread = np.where(
            _in_safe_range(spread**2), spread, np.sqrt(sums.x_squares) * np.sqrt(sums.y_squares)
        )
        values = np.clip(sums.products / spread, -1, 1)
    return values, (sums.x_squares == 0) | (sums.y_squares == 0)


def _in_safe_range(squares: Floats) -> Bools:
    return (squares > _SAFE_SQUARES[0]) & (squares < _SAFE_SQUARES[1])


def _near_one(x: Floats) -> Floats:
    """Each column scaled by a power of two, which changes no digit and no correlation."""
    largest = np.maximum(x.max(axis=0), -x.min(axis=0))
    scaled: Floats = np.ldexp(x, -np.frexp(largest)[1])
    return scaled


def _ranked(x: Floats) -> Floats:
    ranks = np.empty(x.shape, order="F")
    for j in range(x.shape[1]):
        column = x[:, j]
        # The search stops at a NaN.
        ranks[:, j] = np.nan if math.isnan(column[column.argmin()]) else average_ranks(column)
    return ranks
