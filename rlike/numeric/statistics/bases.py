"""Bases for curves in a regression: orthogonal polynomials, B-splines and natural splines."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.numeric.arrays import Floats


def recurrence(x: Floats, degree: int) -> tuple[Floats, Floats]:
    """The centres and squared norms in the recurrence of the monic polynomials that are orthogonal over `x`.

    Forsythe (1957), J. SIAM 5, 74-88. The norms begin with a 1, for the polynomial of degree -1.
    """
    shift = x.sum() / len(x)
    centred, found = x - shift, [np.ones(len(x))]
    centres, norms = [], [1.0, float(len(x))]
    for _ in range(degree):
        following = centred * found[-1]
        centres.append(following.dot(found[-1]) / norms[-1] + shift)
        # Taking out every earlier polynomial, and twice, keeps high degrees orthogonal.
        for earlier, norm in 2 * list(zip(found, norms[1:])):
            following -= earlier * (following.dot(earlier) / norm)
        found.append(following)
        norms.append(float(following.dot(following)))
    return np.array(centres), np.array(norms)


def orthogonal_polynomials(x: Floats, degree: int, centres: Floats, norms: Floats) -> Floats:
    """A column of ones, and then the polynomials of a recurrence, scaled by their norms."""
    columns = [np.zeros(len(x)), np.ones(len(x))]
    for k in range(degree):
        columns.append((x - centres[k]) * columns[-1] - norms[k + 1] / norms[k] * columns[-2])
    scales = np.sqrt(norms[1 : degree + 2])
    scales[0] = 1.0
    return np.asarray(np.array(columns[1:]).T / scales)


def _splines(inner: Floats, ends: Floats, degree: int) -> Any:
    from scipy.interpolate import BSpline

    knots = np.sort(np.concatenate([inner, np.repeat(ends, degree + 1)]))
    return BSpline(knots, np.eye(len(knots) - degree - 1), degree)


def b_splines(x: Floats, inner: Floats, ends: Floats, degree: int) -> Floats:
    """Every B-spline on the knots. Beyond the ends, the outer pieces go on."""
    values: Floats = _splines(inner, ends, degree)(x)
    values[np.isnan(x)] = x[np.isnan(x), None]
    return values


def natural_splines(x: Floats, inner: Floats, ends: Floats, intercept: bool) -> Floats:
    """The combinations of cubic B-splines that have no curvature at either end, continued as lines.

    Chambers and Hastie (1992), Statistical Models in S, chapter 7.
    """
    splines, nearest = _splines(inner, ends, 3), np.clip(x, *ends)
    values = splines(nearest) + (x - nearest)[:, None] * splines(nearest, 1)
    curvatures = splines(ends, 2)[:, not intercept :]
    straight: Floats = values[:, not intercept :] @ np.linalg.qr(curvatures.T, mode="complete")[0][:, 2:]
    straight[np.isnan(x)] = x[np.isnan(x), None]
    return straight
