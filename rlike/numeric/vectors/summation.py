"""Sums and products at least as accurate as R's extended-precision ones, in plain doubles.

Adding and subtracting a number above all the sums splits each number into a coarse part, whose sums are
exact, and a remainder too small for its rounding to matter (Rump, Ogita and Oishi 2008).
"""

from __future__ import annotations

import contextlib
import math
from typing import Any, TypeVar

import numpy as np

from rlike.numeric.arrays import AnyArray, Floats, Ints
from rlike.numeric.execution.quiet import quiet_context, quietly
from rlike.numeric.execution.threads import blocks

Number = TypeVar("Number", float, Floats)

_SHORT = 500
HAS_EXTENDED_PRECISION = np.finfo(np.longdouble).nmant == 63
# Where the processor has 80-bit numbers, they are the quickest way for these lengths.
_EXTENDED_LENGTHS = range(50, 3000 * HAS_EXTENDED_PRECISION)
_CACHED_BLOCK = 1 << 16
_WIDE = np.dtype(np.longdouble)
_ONES = np.ones(_EXTENDED_LENGTHS.stop, _WIDE)


def quotient(coarse: Number, fine: Number, count: Any) -> Number:
    """`(coarse + fine) / count`, rounded once. NaN near overflow."""
    rough = (coarse + fine) / count
    # Cut to 24 bits (Veltkamp), the estimate times a count is exact, and so is what it leaves over.
    scaled = rough * (2.0**29 + 1)
    estimate = scaled - (scaled - rough)
    result: Number = estimate + ((coarse - estimate * count) + fine) / count
    return result


def _split_sums(x: Floats) -> Floats:
    # Broadcasting along short rows is slow.
    x = np.asfortranarray(x) if x.shape[1] < 16 else x
    parts = np.abs(x)
    bound = parts.sum(axis=0)
    splitter = np.where(bound < 1e306, 4 * bound, 0.0)  # 0 splits nothing off
    np.add(x, splitter, out=parts)
    parts -= splitter
    coarse, fine = parts.sum(axis=0), np.subtract(x, parts, out=parts).sum(axis=0)
    return np.array([coarse, np.where(np.isfinite(fine), fine, 0.0)])


def _sums_in_two_parts(x: Floats) -> Floats:
    """The column sums as a row of coarse parts above a row of fine ones."""
    height = max(_CACHED_BLOCK // max(x.shape[1], 1), 256)
    if len(x) <= height:
        return _split_sums(x)
    coarse, fine = np.stack([_split_sums(x[rows]) for rows in blocks(len(x), height)], axis=1)
    totals = _split_sums(coarse)
    totals[1] += fine.sum(axis=0)
    return totals


@np.errstate(all="ignore")
def column_sums(x: Floats) -> Floats:
    return np.asarray(_sums_in_two_parts(x).sum(axis=0))


def column_quotients(x: Floats, counts: Floats | float | None) -> Floats:
    """R's colSums, or given the counts its colMeans."""
    if HAS_EXTENDED_PRECISION and 0 < x.size < _EXTENDED_LENGTHS.stop:
        sums = extended_sum(x)
        return quietly(lambda: (sums if counts is None else sums / counts).astype(np.float64))  # type: ignore[no-any-return]
    return column_sums(x) if counts is None else column_averages(x, counts)


def whole_column_sums(x: AnyArray) -> Ints:
    """For integers, whose sums are exact anyway."""
    return np.asarray(np.einsum("ij->j", x, dtype=np.int64))


@np.errstate(all="ignore")
def column_averages(x: Floats, counts: Floats | float) -> Floats:
    """Column sums over counts, rounded once, so that the mean of equal numbers is that number."""
    coarse, fine = _sums_in_two_parts(x)
    means = quotient(coarse, fine, counts)
    if np.isfinite(means).all():
        return np.asarray(means)
    # Dividing first rescues a sum that overflowed, and leaves NaN and Inf as they are.
    return np.where(np.isfinite(means), means, (x / counts).sum(axis=0) + 0 / np.float64(counts))


def extended_ones(length: int) -> AnyArray:
    """Its `dot` adds in order, in 80 bits, and so with R's rounding. No other way starts as soon."""
    return _ONES[:length] if length <= len(_ONES) else np.ones(length, _WIDE)


def extended_sum(x: AnyArray) -> Any:
    """The sum of each column."""
    return quiet_context().run(extended_ones(len(x)).dot, x)


def average(x: Floats) -> float:
    """The mean of a flat array. A short one is quicker in plain Python."""
    if (count := len(x)) in _EXTENDED_LENGTHS:
        add, wide = _ONES[:count].dot, x.astype(_WIDE)
        if math.isfinite(first := quiet_context().run(add, wide) / count):
            wide -= first
            return float(first + add(wide) / count)
    if 0 < count <= _SHORT:
        numbers = x.tolist()
        try:
            coarse = math.fsum(numbers)
            numbers.append(-coarse)
            if math.isfinite(mean := quotient(coarse, math.fsum(numbers), count)):
                return mean
        except (OverflowError, ValueError):
            pass
    return float(column_averages(x[:, None], count)[0])


def total(x: Floats) -> float:
    count = len(x)
    if count in _EXTENDED_LENGTHS and math.isfinite(result := float(extended_sum(x))):
        return result
    if count <= _SHORT:
        try:
            return math.fsum(x.tolist())
        except (OverflowError, ValueError):
            pass
    return float(column_sums(x[:, None])[0])


@np.errstate(all="raise")
def _extended_product(x: Floats) -> float:
    return float(np.multiply.reduce(x.astype(_WIDE)))


def product(x: Floats) -> float:
    """The product of a flat array. Only the final result can overflow or underflow."""
    if HAS_EXTENDED_PRECISION and len(x) <= _SHORT:
        with contextlib.suppress(FloatingPointError):
            if math.isfinite(whole := _extended_product(x)):
                return whole
    fractions, exponents = np.frexp(x)
    result, exponent = 1.0, int(exponents.sum(dtype=np.int64))
    with np.errstate(all="ignore"):
        # A fraction is at least a half, so this many cannot underflow.
        for part in blocks(len(x), 1000):
            result, shift = math.frexp(result * fractions[part].prod())
            exponent += shift
        return float(np.ldexp(result, max(min(exponent, 9999), -9999)))


def running_sums(x: Floats) -> Floats:
    return quiet_context().run(lambda: np.add.accumulate(x.astype(_WIDE)).astype(np.float64))


@np.errstate(all="ignore")
def running_products(x: Floats) -> Floats:
    """In extended precision where there is any, so that a product can leave the doubles and come back."""
    return np.cumprod(x, dtype=np.longdouble).astype(np.float64)
