"""The probability of a box under a multivariate normal distribution, as in the mvtnorm package."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.base.linalg.arguments import square_matrix
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack, symmetry
from rlike.values import Double, RError, RStops, Vector
from rlike.values.conditions import stops_if
from rlike.values.departures import departing
from rlike.values.inputs import as_flag, numeric_vector, require_finite

_LOG2_OF_POINTS, _REPEATS = 12, 8
_MOST_VARIABLES = 1000


@export(package="mvtnorm")
def pmvnorm(
    lower: Any = -math.inf, upper: Any = math.inf, mean: Any = 0, corr: Any = None, sigma: Any = None,
    keepAttr: Any = True,
) -> Any:  # fmt: skip
    """The chance that each variable is between its `lower` and `upper` limits, given `corr` or `sigma`.

    With three or more limited variables it is an estimate, whose "error" is an attribute. It draws nothing.

    >>> round(pmvnorm(upper=c(0, 0), corr=matrix(c(1, 0.5, 0.5, 1), 2), keepAttr=False), 6)
    0.333333
    """
    low, high, correlations = _standardised({"lower": lower, "upper": upper, "mean": mean}, corr, sigma)
    limited, message, names = np.isfinite(low) | np.isfinite(high), "Normal Completion", None
    if (low == high).any():
        chance, error, message = 0.0, 0.0, "lower == upper"
    elif limited.sum() < 2:
        chance, error = math.prod(map(_between, low, high)), 2e-16 * limited.any()
        if len(low) == 1:
            error, message, names = 0.0, "univariate: using pnorm", ["upper"]
    elif limited.sum() == 2:
        chance, error = _of_two(low[limited], high[limited], correlations[limited][:, limited][0, 1]), 1e-15
    else:
        departing("R's pmvnorm of three or more variables is a random estimate", is_mend=False)
        chance, error = _of_many(low[limited], high[limited], correlations[limited][:, limited])
    if not as_flag(keepAttr, "keepAttr"):
        return Double(chance)
    return Vector(np.array([chance], float), names, {"error": Double(error), "msg": message})


def _standardised(given: dict[str, Any], corr: Any, sigma: Any) -> tuple[Floats, Floats, Floats]:
    vectors = {name: numeric_vector(x, name) for name, x in given.items()}
    count, (argument, spread) = (
        max(map(len, vectors.values())),
        ("sigma", sigma) if corr is None else ("corr", corr),
    )
    if corr is not None and sigma is not None:
        raise RError("give 'corr' or 'sigma', not both")
    if not 1 <= count <= _MOST_VARIABLES:
        raise RError(f"'lower' and 'upper' must be limits for 1 to {_MOST_VARIABLES} variables")
    require_finite(matrix := square_matrix(np.eye(count) if spread is None else spread, argument), argument)
    for name, x in vectors.items():
        if len(x) not in (1, len(matrix.data)) or np.isnan(x).any() or (name == "mean" and np.isinf(x).any()):
            raise stops_if(len(x) > len(matrix.data))(
                f"'{name}' must have a number for each of the {len(matrix.data)} variables"
            )
    if (vectors["lower"] > vectors["upper"]).any():
        raise RStops("'lower' must not exceed 'upper'")
    variances = matrix.data.diagonal()
    if not (variances > 0).all() or (corr is not None and not np.allclose(variances, 1)):
        raise RError(f"the diagonal of '{argument}' must be {'positive' if corr is None else 'ones'}")
    deviations = np.sqrt(variances)
    correlations = matrix.data / np.outer(deviations, deviations)
    if (
        not symmetry.is_symmetric(correlations, 1e-8)
        or lapack.symmetric_eigenvalues(correlations)[-1] < -1e-10
    ):
        raise RError(f"'{argument}' must be symmetric and positive semi-definite")
    low, high = ((vectors[name] - vectors["mean"]) / deviations for name in ("lower", "upper"))
    return low, high, correlations


def _between(low: float, high: float) -> float:
    low, high = (low, high) if low > 0 else (-high, -low)
    return (math.erfc(low / math.sqrt(2)) - math.erfc(high / math.sqrt(2))) / 2


def _of_two(low: Floats, high: Floats, correlation: float) -> float:
    """Sheppard's integral over the angle whose sine is the correlation, for each corner (Genz 2004)."""
    from scipy.integrate import quad

    def density(angle: float, h: float, k: float) -> float:
        return math.exp(-(((h - k * math.sin(angle)) / math.cos(angle)) ** 2 + k * k) / 2) / (2 * math.pi)

    chance, top = math.prod(map(_between, low, high)), math.asin(min(max(correlation, -1), 1))
    for h, k, sign in (
        (low[0], low[1], 1),
        (high[0], high[1], 1),
        (low[0], high[1], -1),
        (high[0], low[1], -1),
    ):
        if max(abs(h), abs(k)) < 40:
            chance += sign * quad(density, 0, top, (h, k), full_output=True, epsabs=1e-16, epsrel=1e-13)[0]
    return max(chance, 0.0)


def _of_many(low: Floats, high: Floats, correlations: Floats) -> tuple[float, float]:
    """One variable after another, each given the earlier ones (Genz 1992), at fixed Sobol points."""
    from scipy.special import ndtr, ndtri
    from scipy.stats.qmc import Sobol

    order = np.argsort(ndtr(high) - ndtr(low), kind="stable")
    # The small ridge lets a singular matrix through.
    root = lapack.cholesky(correlations[order][:, order] + 1e-9 * np.eye(len(order)))
    estimates = []
    for seed in range(_REPEATS):
        points, chances = Sobol(len(order), seed=seed).random_base2(_LOG2_OF_POINTS), 1.0
        for j, variable in enumerate(order):
            shift = points[:, :j] @ root[:j, j]
            below, above = (ndtr((limit[variable] - shift) / root[j, j]) for limit in (low, high))
            chances = chances * (above - below)
            points[:, j] = ndtri((below + points[:, j] * (above - below)).clip(1e-300, 1 - 1e-16))
        estimates.append(np.mean(chances))
    return float(np.mean(estimates)), 3.5 * float(np.std(estimates, ddof=1)) / math.sqrt(_REPEATS)
