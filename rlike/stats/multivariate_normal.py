"""The multivariate normal distribution: distances, densities and draws."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.base.linalg.arguments import failing_as, size_of, square_matrix
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.distributions import multivariate_normal
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.execution.row_blocks import block_product, map_blocks
from rlike.numeric.linalg import lapack, principal_axes, symmetry
from rlike.numeric.random import stream
from rlike.numeric.statistics import moments
from rlike.values import Array, Double, RError, RStops, Vector, as_atomic, warn
from rlike.values.conditions import stops_if
from rlike.values.departures import departing
from rlike.values.inputs import (
    NumericMatrix,
    as_choice,
    as_count,
    as_flag,
    as_number,
    numeric_matrix,
    numeric_vector,
    one_for_each,
    require_finite,
)
from rlike.values.interop.alignment import matched

_ROUNDING = lapack.EPSILON**0.5
# A variable is a combination of the others if they leave less than this share of its variance.
_UNEXPLAINED = 16 * lapack.EPSILON


@export(rows=("x",))
def mahalanobis(x: Any, center: Any, cov: Any, inverted: Any = False, tol: Any = lapack.EPSILON) -> Any:
    """The squared Mahalanobis distance from `center` of each row of `x`, or of the one point `x`.

    `center` has one value, or one for each column.

    With `inverted=True`, `cov` is the inverse of the covariance. `tol` is passed to `solve`.

    >>> mahalanobis(rbind(a=c(2, 0), b=c(2, 3)), c(0, 0), diag(c(4, 9)))
    a b
    1 2
    """
    points = numeric_matrix(x, vector_as_row=True)
    columns = points.data.shape[1]
    center, cov = matched(center, points.column_names, "center"), matched(cov, points.column_names, "cov")
    precision = _covariance_matrix(cov, "cov", columns, "x").data
    origin = numeric_vector(center, "center")
    origin = one_for_each(origin.repeat(columns) if len(origin) == 1 else origin, "center", columns)
    with failing_as("'cov' is singular"):
        if not as_flag(inverted, "inverted"):
            precision = lapack.inverse(precision, as_number(tol, "tol"))
        return _for_each_point(points, multivariate_normal.quadratic_form(points.data, origin, precision))


@export(rows=("x",))
def dmvnorm(x: Any, mean: Any = None, sigma: Any = None, log: Any = False, checkSymmetry: Any = True) -> Any:
    """The normal density at each row of `x`, or at the one point `x`. The default is the standard one.

    A singular `sigma` has no density: the result is Inf at the mean and 0 elsewhere, with a warning.

    >>> round(dmvnorm(c(1, 2), sigma=matrix(c(9, 3, 3, 4), 2)), 7)
    0.0182368
    """
    points = numeric_matrix(x, vector_as_row=True)
    columns = points.data.shape[1]
    if columns == 0:
        raise RError("'x' is empty: a point needs at least one coordinate")
    mean, sigma = matched(mean, points.column_names, "mean"), matched(sigma, points.column_names, "sigma")
    center = np.zeros(columns) if mean is None else one_for_each(mean, "mean", columns)
    with np.errstate(all="ignore"):
        if sigma is None:
            density = multivariate_normal.Gaussian.from_variances(center, np.ones(columns)).log_density(
                points.data
            )
        else:
            density = _log_density(points.data, center, _sigma(sigma, columns, "x", checkSymmetry))
        return _for_each_point(points, density if as_flag(log, "log") else np.exp(density, out=density))


def _log_density(x: Floats, mean: Floats, sigma: Floats) -> Floats:
    try:
        distribution = multivariate_normal.Gaussian.from_covariance(mean, sigma)
    except lapack.NotPositiveDefiniteError:
        _require_semidefinite(lapack.symmetric_eigenvalues(sigma.T), "sigma", _ROUNDING)
        warn("'sigma' is singular, so there is no density: the result is Inf at the mean and 0 elsewhere")
        return np.where((x == mean).all(axis=1), np.inf, -np.inf)
    if (distribution.whitening.diagonal() ** 2 * sigma.diagonal()).max() * _UNEXPLAINED > 1:
        warn("'sigma' is singular but for rounding, so the size of the density means nothing")
    density = distribution.log_density(x)
    if np.isnan(density).any():
        # Infinite coordinates cancel in the product, but such a point is infinitely far away.
        density[np.isnan(density) & ~np.isnan(x - mean).any(axis=1)] = -np.inf
    return density


@export(draws=True, order=("sigma", "mean"))
def rmvnorm(
    n: Any,
    mean: Any = None,
    sigma: Any = None,
    method: Any = "eigen",
    pre0_9_9994: Any = False,
    checkSymmetry: Any = True,
    rnorm: Any = None,
) -> Array:
    """`n` rows drawn as mvtnorm draws them, through the "eigen", "svd" or "chol" root of `sigma`.

    `sigma` may be singular. `rnorm` is another source of standard normal numbers.

    >>> set_seed(1)
    >>> rmvnorm(2, c(x=0, y=10), diag(c(1, 4)))
                  x        y
    [1,] -0.6264538 10.36729
    [2,] -0.8356286 13.19056
    """
    if mean is None and sigma is None:
        raise RError("give 'mean' or 'sigma', to say how many variables there are")
    if mean is None:
        mean = np.zeros(len(square_matrix(sigma, "sigma").data))
    center, sigma = numeric_vector(mean, "mean"), matched(sigma, as_atomic(mean, "mean").r_names, "sigma")
    covariance = _sigma(np.eye(len(center)) if sigma is None else sigma, len(center), "mean", checkSymmetry)
    root = _root(covariance, as_choice(method, "method", ("eigen", "svd", "chol")))
    by_column = as_flag(pre0_9_9994, "pre0_9_9994")
    draws = _standard_normals(as_count(n, "n"), len(center), by_column, rnorm)
    return Array(_transformed(draws, root, center), (None, as_atomic(mean, "mean").r_names))


def _root(sigma: Floats, method: str) -> Floats:
    """A matrix whose cross product is `sigma`."""
    if method == "chol":
        root, pivot, rank = lapack.pivoted_cholesky(sigma)
        if rank < len(sigma):
            warn(f"'sigma' is singular or not positive definite: the draws have rank {rank}")
        return root[:, np.argsort(pivot)]
    values, vectors = lapack.symmetric_eigen(sigma)
    if values[-1] < -_ROUNDING * abs(values[0]):
        warn(
            f"'sigma' has the negative eigenvalue {values[-1]:.6g}, so it is not the covariance of the draws"
        )
    left, right = vectors, vectors.T
    if method == "svd":
        left, values, right = lapack.svd(sigma)
    return np.asarray((left * np.sqrt(np.maximum(values, 0))) @ right)


@export(draws=True, order=("mu", "Sigma"))
def mvrnorm(n: Any = 1, mu: Any = None, Sigma: Any = None, tol: Any = 1e-6, empirical: Any = False) -> Vector:
    """`n` rows drawn as MASS draws them, or one vector when `n` is 1.

    With `empirical=True` the sample's own mean and covariance are exactly `mu` and `Sigma`.
    """
    rows, center = as_count(n, "n"), numeric_vector(mu, "mu")
    Sigma = matched(Sigma, as_atomic(mu, "mu").r_names, "Sigma")
    covariance = _covariance_matrix(Sigma, "Sigma", len(center), "mu")
    require_finite(covariance, "Sigma")
    values, vectors = lapack.symmetric_eigen(covariance.data)
    _require_semidefinite(values, "Sigma", as_number(tol, "tol"))
    is_empirical = as_flag(empirical, "empirical")
    if is_empirical and rows <= len(center):
        raise stops_if(rows < len(center))(
            f"'n' must be at least {len(center) + 1} for empirical=True with {len(center)} variables"
        )
    draws = _standard_normals(rows, len(center), by_column=True)
    if is_empirical:
        draws = principal_axes.whitened(draws, moments.column_means(draws), np.ones(len(center)), rows - 1)
    draws = _transformed(draws, (vectors * np.sqrt(np.maximum(values, 0))).T, center)
    names = as_atomic(mu, "mu").r_names
    names = covariance.row_names if names is None else names
    return Vector(draws[0], names) if rows == 1 else Array(draws, (None, names))


def _covariance_matrix(given: Any, argument: str, variables: int, counted_from: str) -> NumericMatrix:
    matrix = square_matrix(given, argument)
    if len(matrix.data) != variables:
        raise RStops(f"'{argument}' is {size_of(matrix)}, but '{counted_from}' has {variables} variables")
    return matrix


def _sigma(given: Any, variables: int, counted_from: str, check_symmetry: Any) -> Floats:
    matrix = _covariance_matrix(given, "sigma", variables, counted_from)
    require_finite(matrix, "sigma")
    if as_flag(check_symmetry, "checkSymmetry") and not symmetry.is_symmetric(matrix.data, _ROUNDING):
        raise RStops("'sigma' must be a symmetric matrix")
    return matrix.data


def _require_semidefinite(eigenvalues: Floats, argument: str, tolerance: float) -> None:
    if eigenvalues[-1] < -tolerance * abs(eigenvalues[0]):
        departing("for an indefinite 'sigma', R's dmvnorm gives 0 or Inf")
        raise RError(
            f"'{argument}' is not a covariance matrix: it has the negative eigenvalue {eigenvalues[-1]:.6g}"
        )


def _for_each_point(points: NumericMatrix, values: Floats) -> Any:
    return Double(values[0]) if points.was_vector else Vector(values, points.row_names)


def _standard_normals(rows: int, columns: int, by_column: bool, source: Any = None) -> Floats:
    count = rows * columns
    require_memory(count, f"{rows} draws of {columns} variables")
    if source is None:
        draws = stream.normals(count)
    else:
        draws = one_for_each(as_function(source, "rnorm")(count), "rnorm", count, "draws").copy()
    return draws.reshape((rows, columns), order="F" if by_column else "C")


def _transformed(draws: Floats, root: Floats, mean: Floats) -> Floats:
    """`draws @ root + mean`, written over the draws."""
    return map_blocks(lambda block: block_product(block, root) + mean, draws, np.zeros(len(mean)), draws)
