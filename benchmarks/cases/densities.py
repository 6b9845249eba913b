"""Kernel densities."""

from __future__ import annotations

import rlike
from benchmarks.case import Case, Inputs, gaussian


def _normal(n: int, names: str = "x") -> Inputs:
    return lambda rng: {name: rng.standard_normal(n) for name in names}


CASES = [
    Case(
        "density, n = 2,000,000",
        _normal(2_000_000),
        lambda x: rlike.density(x),
        "density(x)",
        lambda fit: fit.y,
    ),
    Case(
        "kde2d, n = 50,000 on 50 x 50",
        _normal(50_000, "xy"),
        lambda x, y: rlike.kde2d(x, y, n=50),
        "MASS::kde2d(x, y, n = 50)",
        lambda fit: fit.z,
    ),
    Case(
        "kde, 200,000 x 2",
        gaussian(200_000, 2),
        lambda x: rlike.kde(x, rlike.diag(2) / 16),
        "ks::kde(x, diag(2) / 16)",
        lambda fit: rlike.max(fit.estimate),
        rtol=1e-3,
    ),
    # Each side bins on its own grid.
    Case("Hpi, 50,000 x 2", gaussian(50_000, 2), lambda x: rlike.Hpi(x), "ks::Hpi(x)", rtol=0.02),
    Case("Hpi unbinned, 500 x 3", gaussian(500, 3, 3), lambda x: rlike.Hpi(x), "ks::Hpi(x)", rtol=2e-3),
]
