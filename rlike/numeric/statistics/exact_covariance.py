"""Covariances with R's last bit, on which the signs of eigenvectors turn.

Experiment shows that R rounds each mean to a double, and adds up the products about them in x86's extended
precision. Where NumPy has that type we do the same. Elsewhere the sums are exact, which gives R's bits in 99
entries of 100.

None leaves the answer to plainer arithmetic: for large input, and values missing, extreme or constant.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.numeric.arrays import Floats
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


def suits(rows: int, columns: int) -> bool:
    return rows > 1 and 0 < rows * columns <= _MOST_CELLS and rows * columns**2 <= _MOST_PRODUCTS


def _covariances(x: Floats, rounds_means: bool = True) -> Any:
    """Before the last rounding."""
    if not HAS_EXTENDED_PRECISION:
        return _by_splitting(x)
    wide = x.astype(np.longdouble)
    add = extended_ones(len(x)).dot
    means = add(wide) / len(x)
    if rounds_means:
        means = np.float64(means + add(wide - means) / len(x))
    wide -= means
    return wide.T.dot(wide) / (len(x) - 1)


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
        wide = np.subtract(x, mean, dtype=np.longdouble)
        value = float(wide.dot(wide) / (len(x) - 1))
    else:
        value = float(_by_splitting(x[:, None])[0, 0])
    return value if _SMALLEST < value < _LARGEST else None


@np.errstate(all="ignore")
def of_two(x: Floats, y: Floats, correlate: bool, pairwise: bool = False) -> float | None:
    """The covariance or correlation of two vectors. For pairwise complete ones, R rounds only the result."""
    if len(x) != len(y) or not suits(len(x), 2):
        return None
    first, value, _, second = _covariances(np.array([x, y]).T, not pairwise).flat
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
    wide = _covariances(x if y is None else np.hstack([x, y]))
    values: Floats = wide.astype(np.float64)
    if not all(_SMALLEST < each < _LARGEST or not (each or correlate) for each in values.diagonal().tolist()):
        return None
    if correlate:
        deviations = np.sqrt((values if y is None else wide).diagonal()).astype(np.float64)
        values = np.maximum(np.minimum(values / (deviations[:, None] * deviations), 1), -1)
        values.flat[:: len(values) + 1] = 1
    return values if y is None else values[:width, width:]
