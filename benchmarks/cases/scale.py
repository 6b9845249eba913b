"""Time and memory on inputs far larger than a lecture's."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

import rlike
from benchmarks.case import Measure, points
from benchmarks.timing import peak_bytes, timed
from rlike.numeric.arrays import Floats

Work = Callable[[Floats], Any]


def _peak(name: str, work: Work) -> Measure:
    def take(rng: np.random.Generator) -> float:
        # Stored by columns, as R values and pandas frames are, which is the dearer order for kmeans.
        x = rng.random((10, 10_000_000)).T
        x[::2, 0] += 3
        work(x[:500_000])
        return 1 + peak_bytes(lambda: work(x)) / x.nbytes

    return Measure(f"{name}, peak memory on 10 million x 10", take, "x the input", limit=2.5)


def _growth(name: str, work: Work, n: int, p: int, expected: int) -> Measure:
    def take(rng: np.random.Generator) -> float:
        x = points(rng, 10 * n, p)
        work(x)
        return timed(lambda: work(x))[0] / timed(lambda: work(x[:n]))[0]

    return Measure(
        f"{name}, {10 * n:,} x {p} (the work grows {expected}x)", take, f"x the time of {n:,} rows"
    )


def _medoids(p: int) -> Measure:
    def take(rng: np.random.Generator) -> float:
        d = rlike.dist(points(rng, 1000, p))
        return timed(lambda: rlike.kmedoids(d, 5))[0]

    return Measure(f"kmedoids, n = 1,000, k = 5, one cloud in {p} dimensions", take, "s", limit=60)


def _medoids_memory(rng: np.random.Generator) -> float:
    d = rlike.dist(points(rng, 1000, 2, clusters=5))
    return peak_bytes(lambda: rlike.kmedoids(d, 5)) / 1e6


CASES = [
    _peak("kmeans", lambda x: rlike.kmeans(x, 2)),
    _peak("var", lambda x: rlike.var(x)),
    _peak("mahalanobis", lambda x: rlike.mahalanobis(x, np.zeros(10), np.eye(10))),
    _growth("kmeans MacQueen", lambda x: rlike.kmeans(x, x[:16], algorithm="MacQueen"), 80_000, 8, 10),
    _growth("var", lambda x: rlike.var(x), 150_000, 40, 10),
    _growth("dist", lambda x: rlike.dist(x), 1000, 10, 100),
    _medoids(2),
    _medoids(4),
    Measure("kmedoids, n = 1,000, k = 5, peak memory", _medoids_memory, "MB", limit=2000),
]
