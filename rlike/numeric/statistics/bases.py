"""Bases for curves in a regression: orthogonal polynomials, B-splines and natural splines."""

from __future__ import annotations

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.smooth.b_splines import basis_at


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


def _splines(x: Floats, inner: Floats, ends: Floats, degree: int, derivative: int = 0) -> Floats:
    knots = np.sort(np.concatenate([inner, ends.repeat(degree + 1)]))
    return basis_at(x, knots, degree, derivative).matrix()


def b_splines(x: Floats, inner: Floats, ends: Floats, degree: int) -> Floats:
    """Every B-spline on the knots. Beyond the ends, the outer pieces go on."""
    values = _splines(x, inner, ends, degree)
    values[np.isinf(x)] = np.nan
    values[np.isnan(x)] = x[np.isnan(x), None]
    return values


def natural_splines(x: Floats, inner: Floats, ends: Floats, intercept: bool) -> Floats:
    """The combinations of cubic B-splines that have no curvature at either end, continued as lines.

    Chambers and Hastie (1992), Statistical Models in S, chapter 7.
    """
    values = _splines(nearest := x.clip(*ends), inner, ends, 3)
    if len(beyond := (x != nearest).nonzero()[0]):
        values[beyond] += (x - nearest)[beyond, None] * _splines(nearest[beyond], inner, ends, 3, 1)
    curvatures = _splines(ends, inner, ends, 3, 2)[:, not intercept :]
    straight: Floats = values[:, not intercept :] @ np.linalg.qr(curvatures.T, mode="complete")[0][:, 2:]
    straight[np.isnan(x)] = x[np.isnan(x), None]
    return straight
