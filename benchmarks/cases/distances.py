"""Distances, and the exact k-medoids on them."""

from __future__ import annotations

from typing import Any

import numpy as np

import rlike
from benchmarks.case import Case, Peer, gaussian, points
from rlike.numeric.arrays import Floats

_SCIPY_NAMES = {"manhattan": "cityblock", "maximum": "chebyshev"}


def _pdist(x: Floats, method: str) -> Any:
    from scipy.spatial.distance import pdist

    return pdist(x, _SCIPY_NAMES.get(method, method), **({"p": 3} if method == "minkowski" else {}))


def _dist(method: str, n: int, p: int, target: float | None = None) -> Case:
    return Case(
        f"dist {method}, {n:,} x {p}",
        gaussian(n, p),
        lambda x: rlike.dist(x, method, p=3),
        f"dist(x, '{method}', p = 3)",
        peers=[Peer("SciPy", lambda x: _pdist(x, method), np.asarray)],
        target=target,
    )


def _sparse_with_gaps(rng: np.random.Generator) -> dict[str, Any]:
    x = points(rng, 2000, 10)
    return {"x": np.where(x > 2, np.nan, np.maximum(x, 0))}


def _kmedoids(n: int) -> Case:
    return Case(
        f"kmedoids, n = {n}, k = 3",
        lambda rng: {"d": rlike.dist(points(rng, n, 2))},
        lambda d: rlike.kmedoids(d, 3),
        "clue::kmedoids(d, 3)",
        answer=lambda fit: fit.criterion,
        target=100,
    )


CASES = [
    _dist("euclidean", 4000, 10, target=15),
    _dist("euclidean", 600, 500),
    *(_dist(method, 2000, 10) for method in ("manhattan", "maximum", "canberra", "minkowski")),
    Case("dist euclidean with NA, 2,000 x 10", _sparse_with_gaps, lambda x: rlike.dist(x), "dist(x)"),
    Case(
        "dist binary with NA, 2,000 x 10",
        _sparse_with_gaps,
        lambda x: rlike.dist(x, "binary"),
        "dist(x, 'binary')",
    ),
    _kmedoids(68),
]
