"""Weighted means and covariances."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.linalg.scale import column_setting, numbers_or
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.statistics import correlation, exact_covariance, moments
from rlike.numeric.vectors import summation
from rlike.values import Array, Double, Integer, Record, RStops, Vector
from rlike.values.inputs import as_choice, as_flag, as_weights, finite_matrix, numeric_vector, one_for_each


class WeightedCovariance(Record):
    """`cov` about `center` from `n_obs` rows, with `wt` if it was given and `cor` if asked for."""

    cov: Array
    center: Vector
    n_obs: int
    wt: Vector
    cor: Array


@export(generic=True, paired=("x", "w"))
def weighted_mean(x: Any, w: Any = None, na_rm: Any = False) -> float:
    """The mean of `x` with weights `w`. A value with weight zero does not count, even if it is NA.

    >>> weighted_mean(c(1, 2, 4), c(2, 1, 1))
    2.0
    """
    values = numeric_vector(x, "x")
    weights = np.ones(len(values)) if w is None else one_for_each(w, "w", len(values), "values")
    counted = weights != 0
    if as_flag(na_rm, "na_rm"):
        counted &= ~np.isnan(values)
    if not counted.all():
        values, weights = values[counted], weights[counted]
    with np.errstate(all="ignore"):
        return Double((values * weights).sum() / weights.sum())


@export(paired=("x", "wt"))
def cov_wt(
    x: Any, wt: Any = None, cor: Any = False, center: Any = True, method: Any = "unbiased"
) -> WeightedCovariance:
    """The mean and covariance of rows with weights `wt`; `method="ML"` has no correction for bias.

    `center` may be False, for moments about zero, or a number for each column.

    >>> cov_wt(faithful, method="ML").cov
              eruptions   waiting
    eruptions  1.297939  13.92642
    waiting   13.926419 184.14381
    """
    matrix = finite_matrix(x)
    if matrix.was_vector:
        raise RStops("'x' must be a matrix or a data frame, but is a vector")
    rows, columns = matrix.data.shape
    require_memory(3 * columns**2, "the covariance matrix")
    given = as_weights(wt, "wt", rows)
    shares = None if wt is None else given / given.sum()
    centers = column_setting(center, "center", matrix)
    # At a lecture's size the plain weighted sums have R's last bits, and so its eigenvectors' signs.
    is_small = exact_covariance.suits(rows, columns)
    weights = np.full(rows, 1 / rows) if shares is None and is_small else shares
    data = np.asfortranarray(matrix.data) if is_small else matrix.data
    if centers is True:
        centers = Vector(_center(data, weights, is_small), matrix.column_names)
    is_unbiased = as_choice(method, "method", ("unbiased", "ML")) == "unbiased"
    divisor = rows - is_unbiased if weights is None else 1 - is_unbiased * summation.total(weights**2)
    with np.errstate(all="ignore"):
        covariance = moments.scatter(data, numbers_or(centers, 0.0, matrix), weights) / divisor
    labels = (matrix.column_names, matrix.column_names)
    fields = {
        "cov": Array(covariance, labels),
        "center": Double(0) if centers is None else centers,
        "n.obs": Integer(rows),
    }
    if shares is not None:
        fields["wt"] = Vector(shares, getattr(wt, "r_names", None))
    if as_flag(cor, "cor"):
        fields["cor"] = Array(correlation.scaled_to_unit_variances(covariance), labels)
    return WeightedCovariance(fields)


def _center(x: Floats, weights: Floats | None, is_small: bool) -> Floats:
    if is_small and weights is not None:
        return summation.column_sums(weights[:, None] * x)
    return moments.column_means(x, weights)
