"""Factors, scaling and the other fits of a multivariate course."""

from __future__ import annotations

from typing import Any

import numpy as np

import rlike
from benchmarks.case import Case, Inputs, gaussian


def _factored(rows: int, columns: int, names: str = "x") -> Inputs:
    """Matrices that share three common factors."""

    def draw(rng: np.random.Generator) -> dict[str, Any]:
        common = rng.standard_normal((rows, 3))
        return {
            name: np.asfortranarray(
                common @ rng.standard_normal((3, columns)) + rng.standard_normal((rows, columns))
            )
            for name in names
        }

    return draw


CASES = [
    Case(
        "cancor, 200,000 x (20 + 20)",
        _factored(200_000, 20, "xy"),
        lambda x, y: rlike.cancor(x, y),
        "cancor(x, y)",
        lambda fit: fit.cor,
    ),
    Case(
        "factanal, 100,000 x 40",
        _factored(100_000, 40),
        lambda x: rlike.factanal(x, 3, scores="regression"),
        'factanal(x, 3, scores = "regression")',
        lambda fit: fit.criteria.data[0],
        rtol=1e-5,
    ),
    Case(
        "isoMDS, n = 400",
        _factored(400, 6),
        lambda x: rlike.isoMDS(rlike.dist(x), trace=False),
        "MASS::isoMDS(dist(x), trace = FALSE)",
        lambda fit: fit.stress,
    ),
    Case(
        "sammon, n = 1,000",
        _factored(1000, 6),
        lambda x: rlike.sammon(rlike.dist(x), trace=False),
        "MASS::sammon(dist(x), trace = FALSE)",
        lambda fit: fit.stress,
        # The last bit of the input moves R's own stress by 2e-4 on the way.
        rtol=1e-3,
    ),
    Case(
        "corresp, 2,000 x 500",
        lambda rng: {"x": 1.0 * rng.poisson(np.exp(rng.random((2000, 3)) @ rng.random((3, 500))))},
        lambda x: rlike.corresp(x, 2),
        "MASS::corresp(x, 2)",
        lambda fit: fit.cor,
    ),
    Case(
        "manova, 200,000 x 10 in 8 groups",
        lambda rng: _factored(200_000, 10)(rng) | {"g": rng.integers(1, 9, 200_000)},
        lambda x, g: rlike.summary(rlike.manova("as.matrix(x) ~ factor(g)")),
        "summary(manova(as.matrix(x) ~ factor(g)))",
        lambda table: table.stats[1, 2:3],
    ),
    Case(
        "fanny, 1,000 x 4",
        gaussian(1000, 4, 3),
        lambda x: rlike.fanny(x, 3, tol=1e-10),
        "cluster::fanny(x, 3, tol = 1e-10)",
        lambda fit: fit.objective,
    ),
    *(
        Case(
            f"cov.rob {method}, 5,000 x 5",
            _factored(5000, 5),
            lambda x, method=method: rlike.cov_rob(x, method=method),
            f"MASS::cov.rob(x, method = '{method}')",
            lambda fit: fit.crit,
            rtol=rtol,
        )
        # The two searches for the least determinant may end at different rows.
        for method, rtol in (("mve", 1e-8), ("mcd", 1e-2))
    ),
]
