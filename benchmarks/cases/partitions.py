"""Partitioning around medoids, and the measures of a partition's quality."""

from __future__ import annotations

from typing import Any

import numpy as np

import rlike
from benchmarks.case import Case, Peer, gaussian, points
from benchmarks.expressions import expression
from rlike.numeric.arrays import Floats


def _fast_pam(x: Floats) -> Any:
    import kmedoids
    from scipy.spatial.distance import pdist, squareform

    return kmedoids.fastpam1(squareform(pdist(x)), 10, init="build")


def _silhouettes(x: Floats, g: Any) -> Any:
    from sklearn.metrics import silhouette_samples

    return silhouette_samples(x, g)


def _rand_index(a: Any, b: Any) -> Any:
    from sklearn.metrics import adjusted_rand_score

    return adjusted_rand_score(a, b)


def _two_labellings(rng: np.random.Generator) -> dict[str, Any]:
    a = rng.integers(10, size=1_000_000)
    return {"a": a, "b": (a + rng.integers(3, size=len(a))) % 10}


CASES = [
    Case(
        "pam, 1,500 x 5, k = 10",
        gaussian(1500, 5),
        lambda x: rlike.pam(x, 10),
        "cluster::pam(x, 10)[1:4]",
        lambda fit: np.sort(fit.id_med.to_numpy()),
        [Peer("kmedoids", _fast_pam, lambda fit: np.sort(fit.medoids) + 1)],
        target=10,
    ),
    Case(
        "dist and silhouette, 4,000 x 5",
        lambda rng: {"x": points(rng, 4000, 5), "g": rng.integers(1, 7, 4000)},
        lambda x, g: rlike.silhouette(g, rlike.dist(x))[:, 3],
        "cluster::silhouette(g, dist(x))[, 3]",
        peers=[Peer("scikit-learn", _silhouettes, np.asarray)],
    ),
    Case(
        "clusGap with kmeans, 1,000 x 4, B = 10",
        gaussian(1000, 4, 3),
        lambda x: rlike.clusGap(x, rlike.kmeans, 6, 10, iter_max=50).Tab,
        "cluster::clusGap(x, kmeans, 6, 10, verbose = FALSE, iter.max = 50)$Tab",
    ),
    expression("cluster::maxSE(v, p)"),
    expression("cluster::sortSilhouette(cluster::silhouette(k[1:1000], dist(z)))[, 3]"),
    Case(
        "adjustedRandIndex, 1 million",
        _two_labellings,
        lambda a, b: rlike.adjustedRandIndex(a, b),
        "mclust::adjustedRandIndex(a, b)",
        peers=[Peer("scikit-learn", _rand_index, float)],
    ),
]
