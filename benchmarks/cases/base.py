"""Sums, arithmetic and ordering. NumPy's plain sums are less accurate than R's and ours."""

from __future__ import annotations

from typing import Any

import numpy as np

import rlike
from benchmarks.case import Case, Peer


def _matrix(rng: np.random.Generator) -> dict[str, Any]:
    return {"x": rng.normal(5, 1, (150_000, 40))}


def _vector(rng: np.random.Generator) -> dict[str, Any]:
    return {"x": rng.normal(5, 1, 2_000_000)}


def _groups(rng: np.random.Generator) -> dict[str, Any]:
    return _vector(rng) | {"g": rng.integers(1, 20, 2_000_000)}


def _numpy(run: Any) -> list[Peer]:
    return [Peer("NumPy", run)]


CASES = [
    Case("colMeans, 150,000 x 40", _matrix, rlike.colMeans, "colMeans(x)", peers=_numpy(lambda x: x.mean(0))),
    Case("rowSums, 150,000 x 40", _matrix, rlike.rowSums, "rowSums(x)", peers=_numpy(lambda x: x.sum(1))),
    Case(
        "crossprod, 150,000 x 40", _matrix, rlike.crossprod, "crossprod(x)", peers=_numpy(lambda x: x.T @ x)
    ),
    Case("sweep, 150,000 x 40", _matrix, lambda x: rlike.sweep(x, 2, rlike.seq(1, 40)), "sweep(x, 2, 1:40)"),
    Case(
        "apply over rows, 20,000 x 40",
        lambda rng: {"x": rng.normal(size=(20_000, 40))},
        lambda x: rlike.apply(x, 1, rlike.max),
        "apply(x, 1, max)",
    ),
    Case("sum, 2,000,000", _vector, lambda x: rlike.sum(x), "sum(x)", peers=_numpy(lambda x: x.sum())),
    Case("mean, 2,000,000", _vector, rlike.mean, "mean(x)", peers=_numpy(lambda x: x.mean())),
    Case("sd, 2,000,000", _vector, rlike.sd, "sd(x)", peers=_numpy(lambda x: x.std(ddof=1))),
    Case("cumsum, 2,000,000", _vector, rlike.cumsum, "cumsum(x)", peers=_numpy(lambda x: x.cumsum())),
    Case("exp(-x^2 / 2), 2,000,000", _vector, lambda x: rlike.exp(-(x**2) / 2), "exp(-x^2 / 2)"),
    Case("round, 2,000,000", _vector, lambda x: rlike.round(x, 2), "round(x, 2)"),
    Case("sort, 2,000,000", _vector, rlike.sort, "sort(x)", peers=_numpy(lambda x: np.sort(x))),
    Case(
        "order, 2,000,000",
        _vector,
        lambda x: rlike.order(x),
        "order(x)",
        peers=_numpy(lambda x: np.argsort(x, kind="stable")),
    ),
    Case("table, 2,000,000", _groups, lambda x, g: rlike.table(g), "table(g)"),
    Case("tapply, 2,000,000", _groups, lambda x, g: rlike.tapply(x, g, rlike.mean), "tapply(x, g, mean)"),
]
