"""Kernel densities, their bandwidths, the empirical distribution function and checks of normality."""

from __future__ import annotations

from typing import Any

import rlike
from benchmarks.case import Case, Inputs, Peer
from rlike.numeric.arrays import Floats


def _normal(n: int, names: str = "x") -> Inputs:
    return lambda rng: {name: rng.standard_normal(n) for name in names}


def _scipy_ecdf(x: Floats, y: Floats) -> Any:
    from scipy.stats import ecdf

    return ecdf(x).cdf.evaluate(y)


def _scipy_shapiro(x: Floats) -> Any:
    from scipy.stats import shapiro

    return shapiro(x)


CASES = [
    Case(
        "density, n = 2,000,000",
        _normal(2_000_000),
        lambda x: rlike.density(x),
        "density(x)",
        lambda fit: fit.y,
    ),
    Case("density, n = 200", _normal(200), lambda x: rlike.density(x), "density(x)", lambda fit: fit.y),
    Case("bw.SJ, n = 1,000,000", _normal(1_000_000), lambda x: rlike.bw_SJ(x), "bw.SJ(x)"),
    Case("bw.ucv, n = 1,000,000", _normal(1_000_000), lambda x: rlike.bw_ucv(x), "bw.ucv(x)"),
    Case(
        "kde2d, n = 50,000 on 50 x 50",
        _normal(50_000, "xy"),
        lambda x, y: rlike.kde2d(x, y, n=50),
        "MASS::kde2d(x, y, n = 50)",
        lambda fit: fit.z,
    ),
    Case(
        "ecdf of 500,000 at as many",
        _normal(500_000, "xy"),
        lambda x, y: rlike.ecdf(x)(y),
        "ecdf(x)(y)",
        peers=[Peer("SciPy", _scipy_ecdf, lambda shares: shares)],
    ),
    Case(
        "qqnorm, n = 500,000",
        _normal(500_000),
        lambda x: rlike.qqnorm(x, plot_it=False),
        "qqnorm(x, plot.it = FALSE)",
        lambda points: points.x,
    ),
    Case(
        "shapiro.test, n = 5,000",
        _normal(5000),
        lambda x: rlike.shapiro_test(x),
        "shapiro.test(x)",
        lambda test: test.statistic,
        peers=[Peer("SciPy", _scipy_shapiro, lambda test: test.statistic)],
    ),
]
