"""Work the size of a lecture's, where the cost of each call counts for more than the arithmetic."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

import rlike
from benchmarks.case import Case, Measure, Script
from benchmarks.timing import timed, timed_process

_DENSITY_GRID = """
grid <- seq(-3, 3, length.out = 51)
sigma <- matrix(c(1, 0.6, 0.6, 2), 2)
z <- matrix(0, 51, 51)
for (i in 1:51) for (j in 1:51) z[i, j] <- mvtnorm::dmvnorm(c(grid[i], grid[j]), c(0, 0), sigma)
z"""
_ELBOW = """
wss <- numeric(10)
for (k in 1:10) wss[k] <- kmeans(iris[, 1:4], k, nstart = 25)$tot.withinss
wss"""
_ASSIGNMENTS = """
x <- c(0)
for (i in 2:10000) x[i] <- x[i - 1] + i / 2
x"""


def _density_grid() -> Any:
    grid = rlike.seq(-3, 3, length_out=51)
    sigma = rlike.matrix(rlike.c(1, 0.6, 0.6, 2), 2)
    z = rlike.matrix(0, 51, 51)
    for i in range(1, 52):
        for j in range(1, 52):
            z[i, j] = rlike.dmvnorm(rlike.c(grid[i], grid[j]), rlike.c(0, 0), sigma)
    return z


def _elbow() -> Any:
    return [rlike.kmeans(rlike.iris[:, 1:4], k, nstart=25).tot_withinss for k in range(1, 11)]


def _assignments(length: int = 10_000) -> Any:
    x = rlike.c(0)
    for i in range(2, length + 1):
        x[i] = x[i - 1] + i / 2
    return x


def _import_cost(rng: np.random.Generator) -> float:
    ours, numpy = (
        timed_process([sys.executable, "-c", f"import {name}"], 3)[0] for name in ("rlike", "numpy")
    )
    return ours / numpy


def _growth_of_assignments(rng: np.random.Generator) -> float:
    return timed(lambda: _assignments(100_000))[0] / timed(_assignments)[0]


_LOOPS = [
    ("51 x 51 loop of dmvnorm", _density_grid, _DENSITY_GRID, 1),
    ("elbow loop on iris, nstart = 25", _elbow, _ELBOW, 1),
    ("10,000 steps of x[i] <- ...", _assignments, _ASSIGNMENTS, None),
]
CASES = [
    *(Case(name, lambda rng: {}, ours, code, target=target) for name, ours, code, target in _LOOPS),
    *(
        Script(f"{name}, whole process of `rlike run`", f"set.seed(1)\nresult <- {{{code}\n}}\nsum(result)\n")
        for name, _, code, _ in _LOOPS
    ),
    Measure("import rlike", _import_cost, "x import numpy", limit=1.5),
    Measure("100,000 steps of x[i] <- ...", _growth_of_assignments, "x the time of 10,000", limit=12),
]
