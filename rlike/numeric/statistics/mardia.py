"""Mardia's (1970) measures of multivariate skewness and kurtosis."""

from __future__ import annotations

import numpy as np

from rlike.numeric.arrays import Floats


def skewness_and_kurtosis(white: Floats) -> tuple[float, float]:
    """b1 and b2 of data with mean zero and unit covariance.

    b1 is the mean cube of all n x n inner products. That equals the sum of the squared third
    moments, which takes time linear in n.
    """
    cubes = sum(float(np.square((white.T * column) @ white).sum()) for column in white.T)
    squared_lengths = np.einsum("ij,ij->i", white, white)
    return cubes / len(white) ** 2, float(squared_lengths @ squared_lengths) / len(white)
