"""Gaussian mixtures, cluster trees and DBSCAN."""

from __future__ import annotations

from typing import Any

import numpy as np

import rlike
from benchmarks.case import Case, Peer, gaussian, points
from benchmarks.expressions import expression
from rlike.numeric.arrays import Floats

_SCIPY_NAMES = {"ward.D2": "ward", "mcquitty": "weighted"}


def _linkage(d: Floats, method: str) -> Any:
    from scipy.cluster.hierarchy import linkage

    return linkage(d, _SCIPY_NAMES.get(method, method))


def _hclust(method: str) -> Case:
    return Case(
        f"hclust {method}, n = 4,000",
        lambda rng: {"d": rlike.dist(points(rng, 4000, 10))},
        lambda d: rlike.hclust(d, method),
        f"hclust(d, '{method}')",
        answer=lambda tree: tree.height,
        peers=[Peer("SciPy", lambda d: _linkage(d, method), lambda joins: joins[:, 2])],
        target=2,
    )


def _tree(rng: np.random.Generator) -> dict[str, Any]:
    tree = rlike.hclust(rlike.dist(points(rng, 3000, 4)))
    return {"merge": tree.merge, "height": tree.height}


def _dbscan_peer(x: Floats, eps: float) -> Any:
    from sklearn.cluster import DBSCAN

    return DBSCAN(eps, min_samples=5).fit(x)


def _dbscan(p: int, eps: float) -> Case:
    return Case(
        f"dbscan, 100,000 x {p}",
        gaussian(100_000, p, 4),
        lambda x: rlike.dbscan(x, eps),
        f"dbscan::dbscan(x, {eps})",
        answer=lambda fit: fit.cluster,
        peers=[Peer("scikit-learn", lambda x: _dbscan_peer(x, eps), lambda fit: fit.labels_ + 1)],
    )


def _mixture(
    name: str, n: int, p: int, code: str = "", target: float | None = None, **arguments: Any
) -> Case:
    return Case(
        f"Mclust{name}, {n:,} x {p}",
        gaussian(n, p, 3),
        lambda x: rlike.Mclust(x, **arguments),
        f"suppressMessages(library(mclust)); Mclust(x, {code} verbose = FALSE)[c('G', 'bic')]",
        answer=lambda fit: fit.bic,
        target=target,
        rtol=1e-4,
    )


CASES = [
    *(_hclust(method) for method in ("complete", "average", "single", "ward.D2")),
    Case(
        "cutree, n = 3,000, k = 2 to 20",
        _tree,
        lambda **tree: rlike.cutree(tree, range(2, 21)),
        "cutree(list(merge = merge, height = height), 2:20)",
    ),
    Case(
        "cophenetic, n = 3,000",
        _tree,
        lambda **tree: rlike.cophenetic(tree),
        "cophenetic(structure(list(merge = merge, height = height, order = 1:3000), class = 'hclust'))",
    ),
    expression("order.dendrogram(as.dendrogram(hclust(dist(z))))"),
    _dbscan(2, 0.05),
    _dbscan(5, 0.5),
    Case(
        "kNNdist, 100,000 x 4", gaussian(100_000, 4), lambda x: rlike.kNNdist(x, 5), "dbscan::kNNdist(x, 5)"
    ),
    _mixture("", 750, 4, target=3),
    _mixture("", 20_000, 1),
    _mixture(" VVV", 30_000, 10, "2:4, 'VVV',", G=[2, 3, 4], modelNames="VVV"),
    Case(
        "densityMclust, 750 x 2",
        gaussian(750, 2, 3),
        lambda x: rlike.densityMclust(x, plot=False),
        "suppressMessages(library(mclust)); densityMclust(x, plot = FALSE, verbose = FALSE)['density']",
        answer=lambda fit: fit.density,
        rtol=1e-4,
    ),
]
