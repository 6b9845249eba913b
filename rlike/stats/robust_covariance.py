"""Estimates of location and scatter that outliers cannot drag far, as in MASS."""

from __future__ import annotations

import itertools
import math
from typing import Any

import numpy as np

from rlike.base.linalg.arguments import failing_as
from rlike.base.linalg.scale import column_setting, numbers_or
from rlike.language import export
from rlike.language.call_sites import recorded_call
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.random import stream
from rlike.numeric.statistics import moments, resistant
from rlike.numeric.statistics.correlation import scaled_to_unit_variances
from rlike.stats.distributions import qchisq
from rlike.values import Array, Double, Integer, List, RError, RStops, Vector, warn
from rlike.values.departures import departing
from rlike.values.inputs import (
    NumericMatrix,
    as_choice,
    as_count,
    as_finite,
    as_flag,
    as_weights,
    finite_matrix,
)
from rlike.values.types.vector import positions_from

_MOST_SUBSETS_TO_LIST = 5000


@export(package="MASS", draws=True)
def cov_rob(
    x: Any, cor: Any = False, quantile_used: Any = None, method: Any = "mve", nsamp: Any = "best"
) -> List:
    """The mean and covariance of the rows that lie near the tightest half of the data.

    Args:
        x: A numeric matrix or data frame.
        cor: Whether to give the correlations too.
        quantile_used: The number of rows in that half.
        method: It has the smallest ellipsoid ("mve") or determinant ("mcd"). "classical" takes all rows.
        nsamp: The number of random starts, "sample", or "exact" for all. "best" is "exact" if that is quick.

    Returns:
        `center`, `cov`, `msg`, the log criterion `crit`, the rows `best` of that half, `cor` and `n_obs`.

    >>> cov_rob(trees[1:15, :]).best
    [1]  5  6  8  9 10 11 12 13 14
    """
    matrix, kind = _data(x), as_choice(method, "method", ("mve", "mcd", "classical"))
    data, search = matrix.data, dict[str, Any]()
    n, p = data.shape
    if n <= p + 1:
        raise RStops(f"'x' must have at least {p + 2} rows, for its {p} columns")
    if kind != "classical":
        count = as_count(
            (n + p + 1) // 2 if quantile_used is None else quantile_used, "quantile_used", p + 1, n - 1
        )
        if not np.subtract(*np.quantile(data, [0.75, 0.25], axis=0)).all():
            raise RStops("a column of 'x' has an interquartile range of 0")
        if kind == "mcd":
            departing("R's search for the least determinant may end at other rows", is_mend=False)
        starts = _starts(n, p + 1, nsamp)
        rows, criterion, singular_count = resistant.tightest(data, starts, count, by_volume=kind == "mve")
        search["msg"] = f"{singular_count} singular samples of size {p + 1} out of {len(starts)}"
        search |= {"crit": Double(criterion), "best": positions_from(rows)}
        data = data[_near(data, rows, criterion)]
    center, scatter = moments.means_and_scatter(data)
    covariance = scatter / (len(data) - 1)
    found = {"center": Vector(center, matrix.column_names), "cov": _labelled(covariance, matrix)}
    return List(found | search | _correlations(covariance, matrix, cor) | {"n.obs": Integer(n)})


@export(package="MASS", draws=True)
def cov_mve(x: Any, cor: Any = False, quantile_used: Any = None, nsamp: Any = "best") -> List:
    """`cov_rob` by the ellipsoid of minimum volume."""
    return cov_rob(x, cor, quantile_used, "mve", nsamp)


@export(package="MASS", draws=True)
def cov_mcd(x: Any, cor: Any = False, quantile_used: Any = None, nsamp: Any = "best") -> List:
    """`cov_rob` by the minimum covariance determinant."""
    return cov_rob(x, cor, quantile_used, "mcd", nsamp)


def _data(x: Any) -> NumericMatrix:
    if np.abs((matrix := finite_matrix(x)).data).max() > 1e100:
        raise RError("the values of 'x' are too large to square: rescale them")
    return matrix


def _starts(n: int, size: int, nsamp: Any) -> Ints:
    plan = as_choice(nsamp, "nsamp", ("best", "exact", "sample")) if isinstance(nsamp, str) else ""
    if plan == "exact" or (plan == "best" and math.comb(n, size) < _MOST_SUBSETS_TO_LIST):
        require_memory(6 * size * min(math.comb(n, size), 10**18), 'nsamp="exact"')
        return np.array(list(itertools.combinations(range(n), size)))
    count = min(500 * size, 3000) if plan else as_count(nsamp, "nsamp", 1, 10**7)
    # R's stream gives these as `sample` does with sample.kind = "Rounding".
    picks = (stream.uniforms(count * size).reshape(count, size) * (n - np.arange(size))).astype(np.intp)
    for later in reversed(range(size)):
        for earlier in reversed(range(later)):
            picks[picks[:, later] == picks[:, earlier], later] = n - 1 - earlier
    return picks


def _near(x: Floats, rows: Ints, criterion: float) -> Any:
    """Which rows are within the 97.5% contour of a normal distribution that has `rows` as its core."""
    p, share = x.shape[1], len(rows) / len(x)
    (log_determinant,), (distances,) = resistant.ellipsoids(x, rows[None])
    if not np.isfinite(criterion + log_determinant):
        raise RError("most rows of 'x' lie in a plane, so their covariance is singular")
    return distances < np.quantile(distances, share) * qchisq(0.975, p) / qchisq(share, p)


def _labelled(square: Floats, matrix: NumericMatrix) -> Array:
    return Array(square, (matrix.column_names,) * 2)


def _correlations(covariance: Floats, matrix: NumericMatrix, cor: Any) -> dict[str, Any]:
    return {"cor": _labelled(scaled_to_unit_variances(covariance), matrix)} if as_flag(cor, "cor") else {}


@export(package="MASS", quoting=True, paired=("x", "wt"))
def cov_trob(
    x: Any, wt: Any = None, cor: Any = False, center: Any = True, nu: Any = 5, maxit: Any = 25,
    tol: Any = 0.01,
) -> List:  # fmt: skip
    """Fit a t distribution with `nu` degrees of freedom (Kent, Tyler and Vardi 1994).

    Args:
        x: A matrix or data frame.
        wt, cor, center: As for `cov_wt`.
        nu: The degrees of freedom.
        maxit, tol: Rows are weighted anew, at most `maxit` times, until no weight moves by `tol`.

    Returns:
        The `cov` and the `center`, with `n_obs` and the number of steps `iter`.

    >>> round(cov_trob(trees).center, 1)
     Girth Height Volume
      13.0   76.0   28.6
    """
    matrix = _data(x)
    data, (n, p) = matrix.data, matrix.data.shape
    counts, given = as_weights(wt, "wt", n), column_setting(center, "center", matrix)
    df, tolerance, most = as_finite(nu, "nu", 1e-9), as_finite(tol, "tol", 0), as_count(maxit, "maxit", 1)
    location = counts @ data / counts.sum() if given is True else np.zeros(p) + numbers_or(given, 0.0, matrix)
    weights, steps = counts * (1 + p / df), 0
    while steps < most:
        centred, before = data - location, weights
        with failing_as("the covariance matrix of 'x' is singular"):
            sphered = np.linalg.solve(
                np.linalg.cholesky(centred.T * weights @ centred / weights.sum()), centred.T
            )
        weights = counts * (df + p) / (df + (sphered**2).sum(axis=0))
        location = weights @ data / weights.sum() if given is True else location
        if np.abs(weights - before).max() < tolerance:
            break
        steps += 1
    else:
        warn(f"no convergence in {most} steps: raise 'maxit'")
    covariance = centred.T * weights @ centred / counts.sum()
    found = {"cov": _labelled(covariance, matrix), "center": Vector(location, matrix.column_names)}
    found |= {} if wt is None else {"wt": Vector(counts)}
    ending = {"call": recorded_call("cov.trob"), "iter": Integer(steps)}
    return List(found | {"n.obs": Integer(n)} | _correlations(covariance, matrix, cor) | ending)
