"""Sums at least as accurate as R's extended-precision ones, in plain doubles.

Adding and subtracting a large power of two splits each number into a coarse part, whose sums are
exact, and a remainder too small for its rounding to matter (Rump, Ogita and Oishi 2008).
"""

from __future__ import annotations

import math

import numpy as np

from rlike.numeric.arrays import Floats

_NUMBERS_IN_CACHE = 32768
_SHORT = 200


def _splitter(x: Floats, axis: int | None) -> Floats:
    """The power of two for each sum; 0, which splits nothing off, where a sum is not safely finite."""
    largest = np.maximum(x.max(axis=axis, initial=0), -x.min(axis=axis, initial=0))
    bound = largest * (2.0 * len(x))
    return np.where(bound < 1e307, np.ldexp(1.0, np.frexp(np.minimum(bound, 1e307))[1]), 0.0)


def _sums_in_two_parts(x: Floats) -> tuple[Floats, Floats]:
    """The column sums as coarse and fine parts."""
    height, width = x.shape
    if x.size > _NUMBERS_IN_CACHE and width > 1 and (x.flags.f_contiguous or width > height):
        step = max(_NUMBERS_IN_CACHE // height, 1)
        sides = (
            [_sums_in_two_parts(x[:, j : j + step]) for j in range(0, width, step)] if step < width else []
        )
        if sides:
            return np.concatenate([side[0] for side in sides]), np.concatenate([side[1] for side in sides])
    step = max(_NUMBERS_IN_CACHE // max(width, 1), 64)
    if height > step:
        blocks = [_sums_in_two_parts(x[i : i + step]) for i in range(0, height, step)]
        coarse, fine = _sums_in_two_parts(np.array([block[0] for block in blocks]))
        return coarse, fine + np.sum([block[1] for block in blocks], axis=0)
    x = np.asfortranarray(x) if height > width else np.ascontiguousarray(x)
    splitter, ones = _splitter(x, 0), np.ones(height)
    parts = x + splitter
    parts -= splitter
    coarse = ones @ parts
    return coarse, np.where(np.isfinite(coarse), ones @ np.subtract(x, parts, out=parts), 0.0)


def column_sums(x: Floats) -> Floats:
    with np.errstate(all="ignore"):
        coarse, fine = _sums_in_two_parts(x)
        return coarse + fine


def column_averages(x: Floats, counts: Floats | float) -> Floats:
    """Column sums over counts, rounded once, so that the mean of equal numbers is that number."""
    with np.errstate(all="ignore"):
        coarse, fine = _sums_in_two_parts(x)
        # With 24 bits, the estimate times a count is exact, and so is what it leaves over.
        fraction, exponent = np.frexp((coarse + fine) / counts)
        estimate = np.ldexp(fraction.astype(np.float32).astype(float), exponent)
        means = estimate + ((coarse - estimate * counts) + fine) / counts
        # Dividing first rescues a sum that overflowed, and leaves NaN and Inf as they are.
        return (
            means
            if np.isfinite(means).all()
            else np.where(np.isfinite(means), means, (x / counts).sum(axis=0) + 0 / np.float64(counts))
        )


def total(x: Floats) -> float:
    if len(x) <= _SHORT:
        try:
            return math.fsum(x.tolist())
        except (OverflowError, ValueError):
            pass
    return float(column_sums(x[:, None])[0])


def running_sums(x: Floats) -> Floats:
    with np.errstate(all="ignore"):
        splitter = _splitter(np.where(np.isfinite(x), x, 0), None)
        coarse = (x + splitter) - splitter
        return np.asarray(np.cumsum(coarse) + np.cumsum(np.where(np.isfinite(x), x - coarse, 0)))
