"""Rounding to decimal places, and division with remainder, as R documents them."""

from __future__ import annotations

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.threads import blocks, in_threads

# The temporaries of this many stay in the processor's cache.
_NUMBERS_IN_A_BLOCK = 16384


def round_decimals(x: Floats, digits: Floats) -> Floats:
    """The nearer of the two neighbouring doubles with `digits` decimals; the even one on a tie."""
    if digits.size == 1 and x.size > _NUMBERS_IN_A_BLOCK:
        flat = x.ravel(order="F")
        parts = in_threads(
            lambda block: round_decimals(flat[block], digits), blocks(x.size, _NUMBERS_IN_A_BLOCK)
        )
        return np.concatenate(parts).reshape(x.shape, order="F")
    digits = np.floor(digits + 0.5)
    with np.errstate(all="ignore"):
        size = np.abs(x)
        scale = 10.0 ** np.minimum(np.abs(digits), 308)
        scaled = np.where(digits >= 0, size * scale, size / scale)
        low, high = np.floor(scaled), np.ceil(scaled)
        below, above = (np.where(digits >= 0, end / scale, end * scale) for end in (low, high))
        down, up = size - below, above - size
        rounded = np.copysign(np.where((down < up) | ((down == up) & (low % 2 == 0)), below, above), x)
        has_no_more_digits = (digits > 0) & (digits + (np.frexp(size)[1] - 0.5) * np.log10(2) > 15)
    return np.where(has_no_more_digits | ~np.isfinite(scaled), x, np.where(np.isnan(digits), digits, rounded))


def round_significant(x: Floats, digits: Floats) -> Floats:
    digits = np.clip(np.round(digits), 1, 22)
    with np.errstate(all="ignore"):
        places = digits - 1 - np.floor(np.log10(np.abs(x)))
        # Two factors, because 10 ** places overflows for the smallest numbers.
        scale, extra = 10.0 ** np.minimum(np.abs(places), 308), 10.0 ** np.maximum(places - 308, 0)
        rounded = np.where(places > 0, np.rint(x * scale * extra) / scale / extra, np.rint(x / scale) * scale)
    return np.where(np.isfinite(rounded), rounded, x)


def floor_divide(x: Floats, y: Floats) -> Floats:
    quotient = x / y
    return np.where(np.isfinite(quotient), np.floor_divide(x, y), quotient)


def remainder(x: Floats, y: Floats) -> Floats:
    """With the sign of the divisor. Dividing by 0 gives NaN, even for NA."""
    return np.where(y == 0, np.nan, np.mod(x, y))
