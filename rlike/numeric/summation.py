"""Sums at least as accurate as R's extended-precision ones, in plain doubles.

Adding and subtracting a large power of two splits each number into a coarse part, whose sums are
exact, and a remainder too small for its rounding to matter (Rump, Ogita and Oishi 2008).
"""

from __future__ import annotations

import itertools
import math
from contextlib import suppress

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.pieces import over_pieces
from rlike.numeric.threads import blocks, in_threads

_NUMBERS_IN_A_BLOCK = 131072
_SHORT = 500
_FACTORS_AT_ONCE = 16


def _splitter(bound: Floats) -> Floats:
    """A power of two above each sum of absolute values; 0, which splits nothing off, near overflow."""
    return np.where(bound < 1e306, np.ldexp(4.0, np.frexp(np.minimum(bound, 1e306))[1]), 0.0)


def _plain_sums(x: Floats) -> Floats:
    is_long_and_contiguous = x.strides[0] == x.itemsize and len(x) > 100
    return np.asarray(x.sum(axis=0) if is_long_and_contiguous else np.einsum("ij->j", x))


def _block_sums(x: Floats) -> Floats:
    # Broadcasting along short rows is slow.
    x = np.asfortranarray(x) if x.shape[1] < 16 else x
    parts = np.abs(x)
    splitter = _splitter(_plain_sums(parts))
    np.add(x, splitter, out=parts)
    parts -= splitter
    coarse = _plain_sums(parts)
    fine = _plain_sums(np.subtract(x, parts, out=parts))
    return np.array([coarse, np.where(np.isfinite(coarse), fine, 0.0)])


def _sums_in_two_parts(x: Floats) -> Floats:
    """The column sums as a row of coarse parts above a row of fine ones."""

    def sums_of(block: tuple[slice, slice]) -> Floats:
        with np.errstate(all="ignore"):
            return _block_sums(x[block])

    height, width = x.shape
    if x.size <= _NUMBERS_IN_A_BLOCK:
        return _block_sums(x)
    is_by_column = x.strides[0] <= x.strides[1]
    step = min(height, _NUMBERS_IN_A_BLOCK if is_by_column else max(_NUMBERS_IN_A_BLOCK // width, 64))
    rows, columns = blocks(height, step), blocks(width, _NUMBERS_IN_A_BLOCK // step)
    sums = np.hstack(in_threads(sums_of, list(itertools.product(rows, columns))))
    if len(rows) == 1:
        return sums
    coarse, fine = sums.reshape(2, len(rows), width)
    totals = _block_sums(coarse)
    totals[1] += fine.sum(axis=0)
    return totals


def column_sums(x: Floats) -> Floats:
    with np.errstate(all="ignore"):
        coarse, fine = _sums_in_two_parts(x)
        return np.asarray(coarse + fine)


def column_averages(x: Floats, counts: Floats | float) -> Floats:
    """Column sums over counts, rounded once, so that the mean of equal numbers is that number."""
    with np.errstate(all="ignore"):
        coarse, fine = _sums_in_two_parts(x)
        # With 24 bits, the estimate times a count is exact, and so is what it leaves over.
        fraction, exponent = np.frexp((coarse + fine) / counts)
        estimate = np.ldexp(fraction.astype(np.float32).astype(float), exponent)
        means = estimate + ((coarse - estimate * counts) + fine) / counts
        # Dividing first rescues a sum that overflowed, and leaves NaN and Inf as they are.
        if np.isfinite(means).all():
            return np.asarray(means)
        return np.where(np.isfinite(means), means, (x / counts).sum(axis=0) + 0 / np.float64(counts))


def total(x: Floats) -> float:
    if len(x) <= _SHORT:
        try:
            return math.fsum(x.tolist())
        except (OverflowError, ValueError):
            pass
    return float(column_sums(x[:, None])[0])


def group_sums(x: Floats, groups: Ints, count: int) -> Floats:
    """The sum of a flat array within each of `count` groups, numbered from 0."""

    def sums_in(part: slice) -> Floats:
        numbers, labels = x[part], groups[part]
        splitter = _splitter(np.bincount(labels, np.abs(numbers), count))[labels]
        parts = numbers + splitter
        parts -= splitter
        coarse = np.bincount(labels, parts, count)
        fine = np.bincount(labels, np.subtract(numbers, parts, out=parts), count)
        return np.array([coarse, np.where(np.isfinite(coarse), fine, 0.0)])

    with np.errstate(all="ignore"):
        return column_sums(np.vstack(over_pieces(sums_in, len(x), max(_NUMBERS_IN_A_BLOCK, 4 * count))))


def product(x: Floats) -> float:
    """The product of a flat array. Only the final result can overflow or underflow."""
    if len(x) > _SHORT:
        whole = len(x) - len(x) % _FACTORS_AT_ONCE
        with suppress(FloatingPointError), np.errstate(all="ignore", over="raise", under="raise"):
            x = np.append(x[:whole].reshape(_FACTORS_AT_ONCE, -1).prod(axis=0), x[whole:])
    fractions, exponents = np.frexp(x)
    result, exponent = 1.0, int(exponents.sum(dtype=np.int64))
    with np.errstate(all="ignore"):
        # A fraction is at least a half, so this many cannot underflow.
        for part in blocks(len(x), 1000):
            result, shift = math.frexp(result * fractions[part].prod())
            exponent += shift
        return float(np.ldexp(result, max(min(exponent, 9999), -9999)))
