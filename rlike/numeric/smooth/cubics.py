"""Interpolating cubics. Each method chooses the slopes at the points, which settle the curve."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.execution.scipy_routines import lapack


class Cubics(NamedTuple):
    """Beyond the ends the curve is "cubic", "linear" or "periodic"."""

    x: Floats
    y: Floats
    slopes: Floats
    beyond: str

    @np.errstate(all="ignore")
    def at(self, points: Floats, derivative: int = 0) -> Floats:
        x, y, slopes, beyond = self
        if len(x) == 1:
            return 0 * points + (0 if derivative else y[0])
        if beyond == "periodic":
            points = x[0] + (points - x[0]) % (x[-1] - x[0])
        piece = x[1:].searchsorted(points, "right")
        inner = np.minimum(piece, len(x) - 2)
        width = x[inner + 1] - x[inner]
        secant = (y[inner + 1] - y[inner]) / width
        cubic = (slopes[inner] + slopes[inner + 1] - 2 * secant) / width**2
        # About the last point, the last piece has another square term.
        square = (secant - slopes[inner]) / width - cubic * width * np.where(piece > inner, -2, 1)
        terms = np.array([y[piece], slopes[piece], square, cubic])
        if beyond == "linear":
            terms[2:, (points < x[0]) | (points >= x[-1])] = 0
        offsets = points - x[piece]
        heights = 0 * offsets
        for power in range(3, derivative - 1, -1):
            heights = heights * offsets + math.perm(power, derivative) * terms[power]
        return heights


@np.errstate(all="ignore")
def interpolating(x: Floats, y: Floats, method: str) -> Cubics:
    """The curve through points in increasing order, by one of the methods of R's `splinefun`."""
    widths = np.diff(x)
    secants = np.diff(y) / widths
    if len(x) < 3:
        slopes = np.resize(secants, len(x))
    elif method == "periodic":
        from scipy.interpolate import CubicSpline

        slopes = CubicSpline(x, y, bc_type=method)(x, 1)
    elif method == "natural":
        slopes = _smoothly_joined(widths, secants, 2.0, 3 * secants[[0, -1]])
    elif method == "monoH.FC":
        slopes = _fritsch_carlson(secants)
    else:
        slopes = _forsythe(x, widths, secants)
    if method == "hyman" and len(x) > 2:
        slopes = _hyman(slopes, secants)
    beyond = {"natural": "linear", "monoH.FC": "linear", "periodic": "periodic"}
    return Cubics(x, y, slopes, beyond.get(method, "cubic"))


def _forsythe(x: Floats, widths: Floats, secants: Floats) -> Floats:
    """Forsythe, Malcolm and Moler (1977): an end piece has the third derivative of the last four points."""
    third = np.diff(np.diff(secants) / (x[2:] - x[:-2])) / (x[3:] - x[:-3]) if len(x) > 3 else np.zeros(1)
    return _smoothly_joined(
        widths, secants, 1.0, 2 * secants[[0, -1]] + third[[0, -1]] * widths[[0, -1]] ** 2
    )


def _smoothly_joined(widths: Floats, secants: Floats, end_weight: float, ends: Floats) -> Floats:
    """The slopes of continuous curvature. `ends` are `end_weight * end slope + next slope`."""
    below, diagonal, above, right = np.ones((4, len(widths) + 1))
    below[1:-1], diagonal[1:-1], above[1:-1] = widths[1:], 2 * (widths[1:] + widths[:-1]), widths[:-1]
    right[1:-1] = 3 * (widths[1:] * secants[:-1] + widths[:-1] * secants[1:])
    diagonal[[0, -1]], right[[0, -1]] = end_weight, ends
    *_, slopes, status = lapack.dgtsv(below[1:], diagonal, above[:-1], right)
    if status:
        raise np.linalg.LinAlgError("singular matrix")
    return np.asarray(slopes)


def _hyman(slopes: Floats, secants: Floats) -> Floats:
    """Hyman (1983), SIAM J. Sci. Stat. Comput. 4, 645-654: at most three times either secant."""
    sides = np.abs(np.r_[secants[0], secants, secants[-1]])
    direction = np.sign(secants.sum())
    return np.asarray(direction * np.clip(direction * slopes, 0, 3 * np.minimum(sides[:-1], sides[1:])))


def _fritsch_carlson(secants: Floats) -> Floats:
    """Fritsch and Carlson (1980), SIAM J. Numer. Anal. 17, 238-246."""
    slopes: Floats = np.r_[secants[0], (secants[1:] + secants[:-1]) / 2, secants[-1]]
    for k, secant in enumerate(secants):
        if secant == 0:
            slopes[k : k + 2] = 0
            continue
        a, b = slopes[k : k + 2] / secant
        left, right = 2 * a + b - 3, a + 2 * b - 3
        if left > 0 and right > 0 and 3 * a * (a + b - 2) < left**2:
            slopes[k : k + 2] *= 3 / np.hypot(a, b)
    return slopes
