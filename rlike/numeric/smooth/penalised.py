"""The cubic smoothing spline on [0, 1], in a basis of B-splines.

Green and Silverman (1994), Nonparametric Regression and Generalized Linear Models, chapters 2 and 3.
Symmetric matrices are kept as LAPACK's lower bands: row k holds the k-th diagonal.
"""

from __future__ import annotations

from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.execution.kernels import fastest_together, lean_kernel
from rlike.numeric.execution.scipy_routines import lapack
from rlike.numeric.smooth.b_splines import Basis, basis_at

# In the integral of a squared line, R's penalty matrix has this for one third.
_THIRD = 0.333
_TIMES_IN_THE_MATRIX = np.array([1.0, 2.0, 2.0, 2.0])
# LAPACK inverts a root of this size in a tenth of the time that interpreting the kernel takes.
_MOST_SPLINES_TO_INVERT_WHOLE = 110


class Solution(NamedTuple):
    """`inverse` has the bands of the inverse of the penalised cross-products."""

    penalty: float
    coefficients: Floats
    inverse: Floats


def usual_knot_count(n: int) -> int:
    """All of up to 49 points, and then ever fewer: 100 of 200, 140 of 800 and 200 of 3200."""
    if n < 50:
        return n
    if n >= 3200:
        return int(200 + (n - 3200) ** 0.2)
    return int(2 ** float(np.interp(n, [50, 200, 800, 3200], np.log2([50, 100, 140, 200]))))


def curve_at(knots: Floats, coefficients: Floats, x: Floats, derivative: int) -> Floats:
    """The spline or a derivative. Beyond the ends it is a line."""
    heights = basis_at(nearest := x.clip(0, 1), knots, 3, derivative).times(coefficients)
    if len(beyond := (x != nearest).nonzero()[0]):
        excess = x[beyond] - nearest[beyond]
        if derivative:
            heights[beyond] = np.where(np.isnan(excess), np.nan, heights[beyond] if derivative == 1 else 0.0)
        else:
            heights[beyond] += excess * basis_at(nearest[beyond], knots, 3, 1).times(coefficients)
    return heights


class SmoothingProblem:
    """Distinct points with weights, to be fitted at any penalty. `knots` repeat each end four times."""

    def __init__(self, x: Floats, y: Floats, weights: Floats, knots: Floats) -> None:
        self.y, self.weights, self.basis = y, weights, basis_at(x, knots, 3)
        first, values, size = self.basis
        self.products, self.roughness = _bands(self.basis, weights * values), _roughness(knots)
        self.moments = sum(np.bincount(first + k, weights * y * values[k], size) for k in range(4))
        self.ratio = float(self.products[0, 2:-3].sum() / self.roughness[0, 2:-3].sum())

    def solved(self, penalty: float) -> Solution:
        """Raises LinAlgError if the penalty is too small or too large for the arithmetic."""
        root, status = lapack.dpbtrf(self.products + penalty * self.roughness, lower=1)
        if status:
            raise np.linalg.LinAlgError("the penalised cross-products are not positive definite")
        return Solution(penalty, lapack.dpbtrs(root, self.moments, lower=1)[0], _inverse_bands(root))

    def residuals(self, fit: Solution) -> Floats:
        return self.y - self.basis.times(fit.coefficients)

    def freedom(self, fit: Solution) -> float:
        """The sum of the leverages, without a pass over the points."""
        return float(np.vecdot(fit.inverse, self.products).dot(_TIMES_IN_THE_MATRIX))

    def leverages(self, fit: Solution) -> Floats:
        first, values, _ = self.basis
        bands, total = fit.inverse * _TIMES_IN_THE_MATRIX[:, None], np.zeros(len(self.y))
        for a, b in combinations_with_replacement(range(4), 2):
            total += bands[b - a, a:].take(first) * values[a] * values[b]
        return total * self.weights


def _bands(basis: Basis, others: Floats) -> Floats:
    """The sums over the points of the products of `others` with the values of the basis."""
    first, values, size = basis
    bands = np.zeros((4, size))
    for a, b in combinations_with_replacement(range(4), 2):
        bands[b - a] += np.bincount(first + a, others[a] * values[b], size)
    return bands


def _roughness(knots: Floats) -> Floats:
    """The integrals of the products of second derivatives, which are linear between knots."""
    places = knots[3:-3]
    widths, start = places[1:] - places[:-1], basis_at(places[:-1], knots, 3, 2)
    rise = basis_at(places[:-1], knots, 3, 3).values * widths
    return _bands(start, widths * (start.values + rise / 2)) + _bands(
        start._replace(values=rise), widths * (start.values / 2 + _THIRD * rise)
    )


def _inverse_bands(root: Floats) -> Floats:
    size = root.shape[1]
    if size <= _MOST_SPLINES_TO_INVERT_WHOLE:
        whole = lapack.dtbtrs(root, np.eye(size, order="F"), uplo="L")[0]
        bands = np.zeros((4, size))
        for k in range(4):
            np.vecdot(whole.T[k:], whole.T[: size - k], bands[k, : size - k])
        return bands
    inverse = np.zeros((4, size + 3))
    fastest_together(_invert_bands, 20 * size)(_invert_bands)(np.ascontiguousarray(root), inverse)
    return inverse[:, :-3]


@lean_kernel
def _invert_bands(root: Floats, inverse: Floats) -> None:
    """Hutchinson and de Hoog (1985): the bands of the inverse need only themselves and the Cholesky root."""
    for i in range(root.shape[1] - 1, -1, -1):
        for offset in range(3, -1, -1):
            total = 1 / root[0, i] if offset == 0 else 0.0
            for k in range(1, 4):
                total -= root[k, i] * (
                    inverse[offset - k, i + k] if k < offset else inverse[k - offset, i + offset]
                )
            inverse[offset, i] = total / root[0, i]
