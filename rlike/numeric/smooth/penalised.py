"""The cubic smoothing spline on [0, 1], in a basis of B-splines.

Green and Silverman (1994), Nonparametric Regression and Generalized Linear Models, chapters 2 and 3.
Symmetric matrices are kept as LAPACK's lower bands: row k holds the k-th diagonal.
"""

from __future__ import annotations

from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.execution.kernels import fastest_together, lean_kernel

# In the integral of a squared line, R's penalty matrix has this for one third.
_THIRD = 0.333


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
    from scipy.interpolate import BSpline

    spline, nearest = BSpline(knots, coefficients, 3), np.clip(x, 0, 1)
    if derivative > 1:
        return np.where(np.abs(x - nearest) > 0, 0.0, spline(nearest, derivative))
    return np.asarray(
        spline(nearest, 1) if derivative else spline(nearest) + (x - nearest) * spline(nearest, 1)
    )


class SmoothingProblem:
    """Distinct points with weights, to be fitted at any penalty. `knots` repeat each end four times."""

    def __init__(self, x: Floats, y: Floats, weights: Floats, knots: Floats) -> None:
        from scipy.interpolate import BSpline

        self.y, self.weights = y, weights
        self.basis = BSpline.design_matrix(x, knots, 3)
        self._first, self._values = (
            self.basis.indices[::4].astype(np.intp),
            self.basis.data.reshape(-1, 4).T.copy(),
        )
        size = len(knots) - 4
        self.products, self.roughness = np.zeros((4, size)), _roughness(knots)
        for a, b in combinations_with_replacement(range(4), 2):
            self.products[b - a] += np.bincount(
                self._first + a, weights * self._values[a] * self._values[b], size
            )
        self.moments = (weights * y) @ self.basis
        self.ratio = float(self.products[0, 2:-3].sum() / self.roughness[0, 2:-3].sum())

    def solved(self, penalty: float) -> Solution:
        """Raises LinAlgError if the penalty is too small or too large for the arithmetic."""
        from scipy.linalg import cho_solve_banded, cholesky_banded

        root = cholesky_banded(self.products + penalty * self.roughness, lower=True, check_finite=False)
        inverse = np.zeros((4, root.shape[1] + 3))
        fastest_together(_invert_bands, 20 * root.shape[1])(_invert_bands)(
            np.ascontiguousarray(root), inverse
        )
        coefficients = cho_solve_banded((root, True), self.moments, check_finite=False)
        return Solution(penalty, coefficients, inverse[:, :-3])

    def residuals(self, fit: Solution) -> Floats:
        return np.asarray(self.y - self.basis @ fit.coefficients)

    def freedom(self, fit: Solution) -> float:
        """The sum of the leverages, without a pass over the points."""
        return float((fit.inverse * self.products).sum(axis=1) @ [1, 2, 2, 2])

    def leverages(self, fit: Solution) -> Floats:
        values, total = self._values, np.zeros(len(self.y))
        for a, b in combinations_with_replacement(range(4), 2):
            total += ((1 if a == b else 2) * fit.inverse[b - a, a:])[self._first] * values[a] * values[b]
        return total * self.weights


def _roughness(knots: Floats) -> Floats:
    """The integrals of the products of second derivatives, which are linear between knots."""
    from scipy.sparse import diags_array, eye_array

    size = len(knots) - 4
    bends: Any = eye_array(size)
    for order in (1, 2):
        rates = (4 - order) / (knots[4:-order] - knots[order:size])
        bends = diags_array([-rates, rates], offsets=[0, 1], shape=(len(rates), len(rates) + 1)) @ bends
    bends = bends.tocsr()
    start, rise, widths = bends[:-1], bends[1:] - bends[:-1], diags_array(np.diff(knots[3:-3]))
    whole = start.T @ widths @ (start + rise / 2) + rise.T @ widths @ (start / 2 + _THIRD * rise)
    return np.array([np.pad(whole.diagonal(k), (0, k)) for k in range(4)])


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
