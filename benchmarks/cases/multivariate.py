"""Covariances, the multivariate normal and principal components."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from typing import Any

import numpy as np

import rlike
from benchmarks.case import Case, Inputs, Peer, gaussian, points
from benchmarks.expressions import expression
from rlike.numeric.arrays import Floats


def _correlated(n: int, p: int) -> Inputs:
    """Inputs with `x` away from the origin, its mean `m` and its covariance `s`."""

    def draw(rng: np.random.Generator) -> dict[str, Any]:
        root = np.eye(p) + rng.standard_normal((p, p)) / (3 * p**0.5)
        mean = 10 * rng.standard_normal(p)
        return {"x": points(rng, n, p) @ root + mean, "m": mean, "s": root.T @ root}

    return draw


def _only(inputs: Inputs, *names: str) -> Inputs:
    return lambda rng: {name: value for name, value in inputs(rng).items() if name in names}


def _with_gaps(rng: np.random.Generator) -> dict[str, Any]:
    x = points(rng, 50_000, 40)
    return {"x": np.where(x > 2, np.nan, x)}


def _stats() -> Any:
    return importlib.import_module("scipy.stats")


def _pca(x: Floats) -> Any:
    model = importlib.import_module("sklearn.decomposition").PCA()
    model.fit_transform(x)
    return np.sqrt(model.explained_variance_)


def _numpy_mahalanobis(x: Floats, m: Floats, s: Floats) -> Any:
    centred = x - m
    return np.einsum("ij,ij->i", centred @ np.linalg.inv(s), centred)


def _tall(n: int, p: int, targets: dict[str, float]) -> list[Case]:
    inputs = _correlated(n, p)
    data = _only(inputs, "x")

    def case(name: str, given: Inputs, ours: Callable[..., Any], r: str, peer: Peer, **more: Any) -> Case:
        return Case(f"{name}, {n:,} x {p}", given, ours, r, peers=[peer], target=targets.get(name), **more)

    return [
        case("var", data, lambda x: rlike.var(x), "var(x)", Peer("NumPy", lambda x: np.cov(x.T), np.asarray)),
        case(
            "cor",
            data,
            lambda x: rlike.cor(x),
            "cor(x)",
            Peer("NumPy", lambda x: np.corrcoef(x.T), np.asarray),
        ),
        case(
            "mahalanobis",
            inputs,
            lambda x, m, s: rlike.mahalanobis(x, m, s),
            "mahalanobis(x, m, s)",
            Peer("NumPy", _numpy_mahalanobis, np.asarray),
        ),
        case(
            "dmvnorm",
            inputs,
            lambda x, m, s: rlike.dmvnorm(x, m, s, log=True),
            "mvtnorm::dmvnorm(x, m, s, log = TRUE)",
            Peer("SciPy", lambda x, m, s: _stats().multivariate_normal.logpdf(x, m, s), np.asarray),
        ),
        case(
            "rmvnorm",
            _only(inputs, "m", "s"),
            lambda m, s: rlike.rmvnorm(n, m, s),
            f"mvtnorm::rmvnorm({n}, m, s)",
            Peer("NumPy", lambda m, s: np.random.default_rng().multivariate_normal(m, s, n)),
        ),
        case(
            "prcomp",
            data,
            lambda x: rlike.prcomp(x),
            "prcomp(x)",
            Peer("scikit-learn", _pca, np.asarray),
            answer=lambda fit: fit.sdev,
        ),
    ]


def _plain(name: str, size: str, inputs: Inputs, field: str | None = None) -> Case:
    """A function of one matrix, compared by one field of its result if that is a list."""
    function = getattr(rlike, name.replace(".", "_"))
    return Case(
        f"{name}, {size}",
        inputs,
        lambda x: function(x),
        f"{name}(x)",
        answer=lambda result: result if field is None else result[field],
    )


_DATA = gaussian(100_000, 40)
CASES = [
    *_tall(150_000, 40, {"var": 15, "cor": 15, "mahalanobis": 10, "dmvnorm": 4, "rmvnorm": 4, "prcomp": 3}),
    *_tall(500_000, 3, {}),
    Case(
        "cor Kendall, n = 5,000",
        lambda rng: {"x": rng.standard_normal(5000), "y": rng.standard_normal(5000)},
        lambda x, y: rlike.cor(x, y, method="kendall"),
        "cor(x, y, method = 'kendall')",
        peers=[Peer("SciPy", lambda x, y: _stats().kendalltau(x, y).statistic, np.asarray)],
        target=100,
    ),
    Case(
        "cor Spearman, 50,000 x 10",
        gaussian(50_000, 10),
        lambda x: rlike.cor(x, method="spearman"),
        "cor(x, method = 'spearman')",
        peers=[Peer("SciPy", lambda x: _stats().spearmanr(x).statistic, np.asarray)],
    ),
    Case("cor pairwise, 50,000 x 40", _with_gaps, lambda x: rlike.cor(x, use="pair"), "cor(x, use = 'pair')"),
    Case(
        "cmdscale, n = 1,000",
        lambda rng: {"d": rlike.dist(points(rng, 1000, 5))},
        lambda d: rlike.cmdscale(d),
        "cmdscale(d)",
        answer=abs,
    ),
    Case(
        "mvrnorm, 100,000 x 40",
        _only(_correlated(1, 40), "m", "s"),
        lambda m, s: rlike.mahalanobis(rlike.mvrnorm(100_000, m, s), m, s),
        "mahalanobis(MASS::mvrnorm(100000, m, s), m, s)",
    ),
    Case(
        "mardia_test, 100,000 x 10",
        gaussian(100_000, 10),
        lambda x: rlike.mardia_test(x).b1p,
        "w <- scale(x, scale = FALSE); w <- w %*% solve(chol(crossprod(w) / nrow(w)))\n"
        "sum(sapply(1:10, function(j) sum(crossprod(w * w[, j], w)^2))) / nrow(w)^2",
    ),
    expression("predict(prcomp(m), m)^2"),
    expression("ellipse::ellipse(0.5, npoints = 1e6)"),
    expression("trans3d(x, y, u, diag(4))"),
    expression("length(contourLines(outer(sin(1:1000 / 30), cos(1:1000 / 20)), levels = 1:9 / 10))"),
    _plain("var", "2,000 x 500", gaussian(2000, 500)),
    _plain("scale", "100,000 x 40", _DATA),
    _plain("cov.wt", "100,000 x 40", _DATA, "cov"),
    _plain("princomp", "100,000 x 40", _DATA, "sdev"),
]
