"""Rounding to decimal places, and division with remainder, as R documents them."""

from __future__ import annotations

import math

import numpy as np

from rlike.numeric.arrays import Floats


def _by_squaring(base: float) -> Floats:
    """Powers from 0, each the product of those for its binary digits. Beyond 1e22 R's round like these."""
    powers = [1.0]
    while base < math.inf:
        powers += [each * base for each in powers]
        base *= base
    return np.array(powers)


_POWERS_OF_TEN = _by_squaring(10.0)[:309]
# Below this size, scaling errs by a tenth of the margin that is left around a tie.
_PLAIN_DIGITS, _PLAIN_SIZE, _NO_TIE = frozenset(range(16)), 1e10, 0.49999


def round_number(x: float, digits: float) -> float | None:
    """`round_decimals` for one number, where the answer is plain to see. Otherwise None."""
    if digits not in _PLAIN_DIGITS or not abs(scaled := x * 10.0**digits) < _PLAIN_SIZE:
        return None
    nearest = round(scaled)
    return math.copysign(nearest / 10.0**digits, x) if not digits or abs(scaled - nearest) < _NO_TIE else None


def _ten_to(exponents: Floats) -> Floats:
    """Powers of ten for whole exponents, held between 1 and the largest that there is."""
    return _POWERS_OF_TEN[np.fmin(np.fmax(exponents, 0), 308).astype(np.intp)]


@np.errstate(all="ignore")
def round_decimals(x: Floats, digits: Floats) -> Floats:
    """The nearer of the two neighbouring doubles with `digits` decimals; the even one on a tie."""
    if digits.size == 1 and x.size and digits.item() in _PLAIN_DIGITS:
        # Far from a tie, the nearer neighbour is plain to see.
        factor = 10.0 ** digits.item()
        nearest = np.rint(scaled := x * factor)
        if np.abs(scaled - nearest).max() < _NO_TIE and np.abs(nearest).max() < _PLAIN_SIZE:
            return np.asarray(nearest / factor)
    digits = np.floor(digits + 0.5)
    size, finer, coarser = np.abs(x), _ten_to(digits), _ten_to(-digits)
    scaled = size * finer / coarser
    low, high = np.floor(scaled), np.ceil(scaled)
    below, above = low / finer * coarser, high / finer * coarser
    down, up = size - below, above - size
    rounded = np.copysign(np.where((down < up) | ((down == up) & (low % 2 == 0)), below, above), x)
    has_no_more_digits = (digits > 0) & (digits + (np.frexp(size)[1] - 0.5) * np.log10(2) > 15)
    return np.where(has_no_more_digits | ~np.isfinite(scaled), x, rounded)


def round_significant(x: Floats, digits: Floats) -> Floats:
    digits = np.clip(np.round(digits), 1, 22)
    with np.errstate(all="ignore"):
        places = digits - 1 - np.floor(np.log10(np.abs(x)))
        # A further factor, because 10 ** places overflows for the smallest numbers.
        finer, coarser, extra = _ten_to(places), _ten_to(-places), _ten_to(places - 308)
        rounded = np.rint(x * finer * extra / coarser) / finer / extra * coarser
    return np.where(np.isfinite(rounded) & np.isfinite(places), rounded, x)


def floor_divide(x: Floats, y: Floats) -> Floats:
    quotient = x / y
    return np.where(np.isfinite(quotient), np.floor_divide(x, y), quotient)


def remainder(x: Floats, y: Floats) -> Floats:
    """With the sign of the divisor. Dividing by 0 gives NaN, even for NA."""
    return np.where(y == 0, np.nan, np.mod(x, y))
