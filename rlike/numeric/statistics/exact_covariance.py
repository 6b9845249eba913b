"""Covariances with R's last bit, on which the signs of eigenvectors turn.

Experiment shows that R rounds each mean to a double, and adds up the products about them in x86's extended
precision. Where NumPy has that type we do the same. Elsewhere the sums are exact, which gives R's bits in 99
entries of 100.

None leaves the answer to plainer arithmetic: for large input, and values missing, extreme or constant.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray, Floats
from rlike.numeric.execution.quiet import quietly
from rlike.numeric.vectors.summation import (
    HAS_EXTENDED_PRECISION,
    average,
    column_averages,
    extended_ones,
    quotient,
)

# This takes many times as long as BLAS, so it is kept for input of a lecture's size.
_MOST_CELLS, _MOST_PRODUCTS = 50_000, 2_000_000
_SMALLEST, _LARGEST = 1e-200, 1e200
_WIDE = np.dtype(np.longdouble)
# Multiplying by this is the quickest way to widen a number.
_ONE = np.longdouble(1)


def suits(rows: int, columns: int) -> bool:
    return rows > 1 and 0 < rows * columns <= _MOST_CELLS and rows * columns**2 <= _MOST_PRODUCTS


def suit_as_pair(x: Floats, y: Floats) -> bool:
    return len(x) == len(y) and suits(len(x), 2)


def _centred(x: Floats, rounds_means: bool = True) -> AnyArray:
    """A vector, or each column, about its mean, in extended precision."""
    wide, add, count = x.astype(_WIDE), extended_ones(len(x)).dot, _ONE * len(x)
    means = add(wide) / count
    if rounds_means:
        means += add(wide - means) / count
        means = _ONE * float(means) if x.ndim == 1 else means.astype(np.float64).astype(_WIDE)
    wide -= means
    return wide


def _among(x: Floats) -> AnyArray:
    """The covariance matrix, before the last rounding."""
    if not HAS_EXTENDED_PRECISION:
        return _by_splitting(x)
    wide = _centred(x)
    return np.asarray(wide.T.dot(wide) / (_ONE * (len(x) - 1)))


def _between(x: Floats, y: Floats) -> tuple[AnyArray, AnyArray]:
    """Covariances of the columns of x with those of y, and the variances of all, before the last rounding."""
    both, width = np.concatenate([x, y], axis=1), x.shape[1]
    if not HAS_EXTENDED_PRECISION:
        values = _by_splitting(both)
        return values[:width, width:], values.diagonal()
    rows = _centred(both).T
    return rows[:width].dot(rows[width:].T) / (len(x) - 1), np.vecdot(rows, rows) / (len(x) - 1)


def _by_splitting(x: Floats) -> Floats:
    """Split each deviation into a part so coarse that sums of its products are exact, and a rest too small
    for its rounding to matter (Ozaki, Ogita, Oishi and Rump 2012)."""
    centred = x - (means := column_averages(x, len(x)))
    lengths = np.sqrt(np.einsum("ij,ij->j", centred, centred))
    splitter = 2.0**29 * lengths + 4 * abs(means)
    on_grid, origin = (x + splitter) - splitter, (means + splitter) - splitter
    coarse, rest = on_grid - origin, (x - on_grid) - (means - origin)
    fine = rest.T @ (coarse + centred)
    values = quotient(coarse.T @ coarse, (fine + fine.T) / 2, len(x) - 1)
    # What is this small is our own rounding, where the terms have cancelled.
    return np.where(abs(values) < 2.0**-70 / len(x) * np.outer(lengths, lengths), 0.0, values)


def variance(x: Floats) -> float | None:
    return quietly(variance_about, x, average(x)) if suits(len(x), 1) else None


def variance_about(x: Floats, mean: float) -> float | None:
    """The same, for a caller that has the `average`, and has silenced NumPy."""
    if not suits(len(x), 1):
        return None
    if HAS_EXTENDED_PRECISION:
        wide = x.astype(_WIDE)
        wide -= _ONE * mean
        value = float(wide.dot(wide) / (len(x) - 1))
    else:
        value = float(_by_splitting(x[:, None])[0, 0])
    return value if _SMALLEST < value < _LARGEST else None


@np.errstate(all="ignore")
def of_two(x: Floats, y: Floats, correlate: bool, pairwise: bool = False) -> float | None:
    """The covariance or correlation of two vectors. For pairwise complete ones, R rounds only the result."""
    if not suit_as_pair(x, y):
        return None
    return of_prepared(prepared(x, pairwise), prepared(y, pairwise), correlate, pairwise)


def prepared(x: Floats, pairwise: bool = False) -> AnyArray:
    """The part of `of_two` that needs just one vector, which a permutation test does once."""
    return _centred(x, not pairwise) if HAS_EXTENDED_PRECISION else x


def of_prepared(a: AnyArray, b: AnyArray, correlate: bool, pairwise: bool = False) -> float | None:
    if HAS_EXTENDED_PRECISION:
        divisor = len(a) - 1
        first, value, second = a.dot(a) / divisor, a.dot(b) / divisor, b.dot(b) / divisor
    else:
        first, value, _, second = _by_splitting(np.array([a, b]).T).flat
    if not (_SMALLEST < first < _LARGEST and _SMALLEST < second < _LARGEST):
        return None
    if correlate and pairwise:
        value /= np.sqrt(first) * np.sqrt(second)
    elif correlate:
        value = float(value) / (float(np.sqrt(first)) * float(np.sqrt(second)))
    return max(-1.0, min(float(value), 1.0)) if correlate else float(value)


@np.errstate(all="ignore")
def of_columns(x: Floats, y: Floats | None = None, correlate: bool = False) -> Floats | None:
    """The matrix of covariances or correlations among the columns of x, or between them and those of y."""
    width = x.shape[1]
    if not suits(len(x), width + (0 if y is None else y.shape[1])):
        return None
    if y is None:
        values: Floats = _among(x).astype(np.float64)
        variances = values.diagonal()
    elif width == y.shape[1] == 1 and (value := of_two(x[:, 0], y[:, 0], correlate)) is not None:
        return np.array([[value]])
    else:
        wide, variances = _between(x, y)
        values = wide.astype(np.float64)
    if not _are_usual(variances.astype(np.float64, copy=False), or_zero=not correlate):
        return None
    if not correlate:
        return values
    deviations = np.sqrt(variances).astype(np.float64, copy=False)
    values /= deviations[:width, None] * (deviations if y is None else deviations[width:])
    if y is None:
        values.flat[:: width + 1] = 1.0
    return np.maximum(np.minimum(values, 1.0), -1.0)


def _are_usual(variances: Any, or_zero: bool) -> bool:
    # Both searches stop at a NaN.
    if variances[variances.argmin()] > _SMALLEST and variances[variances.argmax()] < _LARGEST:
        return True
    return or_zero and all(_SMALLEST < each < _LARGEST or not each for each in variances.tolist())
