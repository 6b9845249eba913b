"""Estimates of how much a matrix can magnify errors."""

from __future__ import annotations

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.execution.scipy_routines import lapack as routines
from rlike.numeric.linalg import lapack


def triangular_condition(upper: Floats) -> float:
    """A lower bound on the 1-norm condition number of an upper triangle.

    Cline, Moler, Stewart and Wilkinson (1979), An estimate for the condition number of a matrix: solve
    U'y = e, choosing each sign in e to make y and the sums still to come large, and then Uz = y.
    """
    if not np.diagonal(upper).all():
        return np.inf
    upper = upper / np.abs(upper).sum(axis=0).max()
    y, sums = np.zeros(len(upper)), np.zeros(len(upper))
    with np.errstate(all="ignore"):
        for k, row in enumerate(upper):
            choices = np.array([-1.0, 1.0] if sums[k] > 0 else [1.0, -1.0]) - sums[k]
            ahead = sums[k + 1 :] + np.outer(choices / row[k], row[k + 1 :])
            best = np.argmax(np.abs(choices) + np.abs(ahead).sum(axis=1))
            y[k], sums[k + 1 :] = choices[best] / row[k], ahead[best]
        z = lapack.triangular_solve(upper, y[:, None] / np.abs(y).sum())
        return float(np.nan_to_num(np.abs(z).sum(), nan=np.inf, posinf=np.inf))


def reciprocal_condition(matrix: Floats, norm: str, is_triangular: bool) -> float:
    """LAPACK's estimate for a square matrix, in the norm "1" or "I"."""
    if is_triangular:
        return float(routines.dtrcon(matrix, norm=norm)[0])
    factors, _, singular = routines.dgetrf(matrix)
    return 0.0 if singular else float(routines.dgecon(factors, routines.dlange(norm, matrix), norm=norm)[0])
