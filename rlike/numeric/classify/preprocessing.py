"""Preparing data for a classifier: whitening, and filling gaps by regression.

For whitening see Kessy, Lewin and Strimmer (2018); for the gaps, Buck (1960).
"""

from __future__ import annotations

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack
from rlike.numeric.vectors.sorting import members_of_groups


def whitening_matrix(covariance: Floats, symmetric: bool) -> Floats:
    """A matrix that takes centred rows to unit covariance: onto principal axes, or turned back from them.

    The covariance must be positive definite. Going through its Cholesky root keeps columns on very
    different scales accurate.
    """
    inverse_root = lapack.triangular_inverse(lapack.cholesky(covariance))
    axes, _, rotation = lapack.svd(inverse_root)
    on_axes = inverse_root @ rotation.T
    return np.asarray(on_axes @ axes.T if symmetric else on_axes[:, ::-1])


def fill_by_regression(x: Floats, means: Floats, covariance: Floats) -> Floats:
    """A copy of `x` with each NaN replaced by its linear prediction from the rest of its row."""
    filled = x.copy()
    spreads = np.sqrt(covariance.diagonal())
    spreads[spreads == 0] = 1.0
    correlation = covariance / spreads / spreads[:, None]
    incomplete = np.flatnonzero(np.isnan(x).any(axis=1))
    patterns, pattern_of_row = np.unique(np.isnan(x[incomplete]), axis=0, return_inverse=True)
    for missing, members in zip(patterns, members_of_groups(pattern_of_row.ravel(), len(patterns))):
        known, rows = ~missing, incomplete[members]
        # The solution of least norm shares the slope among predictors that are collinear.
        among, across = correlation[np.ix_(known, known)], correlation[np.ix_(known, missing)]
        slopes = np.linalg.lstsq(among, across, rcond=1e-12)[0]
        scores = (x[np.ix_(rows, known)] - means[known]) / spreads[known]
        filled[np.ix_(rows, missing)] = means[missing] + scores @ slopes * spreads[missing]
    return filled
