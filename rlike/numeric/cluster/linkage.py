"""Agglomerative clustering of a packed distance matrix.

The method is Murtagh's (1985): every cluster remembers its nearest neighbour among the clusters
with a higher number. Faster methods exist, but they join tied pairs in another order than R does.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.kernels import fastest_together, kernel

METHODS = ("ward.D", "single", "complete", "average", "mcquitty", "median", "centroid", "ward.D2")
_WARD, _SINGLE, _COMPLETE, _AVERAGE, _MCQUITTY, _MEDIAN = range(6)
# The rules as Kaufman and Rousseeuw (1990) write them for AGNES, which rounds otherwise.
_ROOT_WARD, _FLEXIBLE, _BY_SIZE = range(8, 11)
_NESTING = {
    "single": _SINGLE,
    "complete": _COMPLETE,
    "weighted": _MCQUITTY,
    "ward": _ROOT_WARD,
    "flexible": _FLEXIBLE,
}


class _Rule(NamedTuple):
    """A way to update distances, with Lance and Williams's coefficients if it takes any."""

    kind: int
    takes_last_tie: bool = False
    alpha_a: float = 1.0
    alpha_b: float = 1.0
    beta: float = 0.0
    gamma: float = 0.0


def agglomerate(distances: Floats, sizes: Floats, method: str) -> tuple[Ints, Floats]:
    """The pairs joined at each step, each cluster named by its lowest member, and their heights."""
    with np.errstate(over="ignore", invalid="ignore"):
        if method != "ward.D2":
            return _joins(distances.copy(), sizes.copy(), _Rule(METHODS.index(method)))
        pairs, heights = _joins(np.square(distances), sizes.copy(), _Rule(_WARD))
    return pairs, np.sqrt(heights)


def nest(distances: Floats, n: int, method: str, coefficients: Floats) -> tuple[Ints, Floats]:
    """As `agglomerate`, by the methods of `agnes`. Of tied pairs it takes the last, not the first."""
    with np.errstate(over="ignore", invalid="ignore"):
        rule = _Rule(_NESTING.get(method, _BY_SIZE), True, *coefficients.tolist())
        return _joins(distances.copy(), np.ones(n), rule)


def _joins(work: Floats, sizes: Floats, rule: _Rule) -> tuple[Ints, Floats]:
    n = len(sizes)
    pairs, heights = np.empty((n - 1, 2), np.int64), np.empty(n - 1)
    rows = np.arange(n)
    # The distance between i < j is at row_starts[i] + j.
    row_starts = rows * n - rows * (rows + 3) // 2 - 1
    scratch = rows, np.zeros(n, np.int64), np.full(n, np.inf)
    fastest_together(_join_all, 4 * n * n)(_join_all)(work, row_starts, sizes, rule, *scratch, pairs, heights)
    return pairs, heights


@kernel
def _join_all(
    distances: Floats, row_starts: Ints, sizes: Floats, rule: _Rule, alive: Ints, neighbour: Ints,
    gap: Floats, pairs: Ints, heights: Floats,
) -> None:  # fmt: skip
    """This makes no array, so that it can be interpreted on memoryviews."""
    n, last = len(sizes), rule.takes_last_tie
    for i in range(n - 1):
        neighbour[i], gap[i] = _nearest_above(distances, row_starts[i], i, n, last)
    for step in range(n - 1):
        low = _minimum(gap, last)
        high, height = neighbour[low], gap[low]
        if not math.isfinite(height):
            for rest in range(step, n - 1):
                heights[rest] = np.inf
            return
        pairs[step, 0], pairs[step, 1], heights[step] = low, high, height
        count = n - step - 1
        for place in range(count):
            if alive[place] >= high:
                alive[place] = alive[place + 1]
        gap[high] = np.inf
        _update_distances(distances, row_starts, sizes, rule, alive[:count], low, high)
        sizes[low] += sizes[high]
        for k in alive[:count]:
            if k > high:
                break
            if neighbour[k] == low or neighbour[k] == high:
                neighbour[k], gap[k] = _nearest_above(distances, row_starts[k], k, n, last)
            elif k < low:
                to_low = distances[row_starts[k] + low]
                if to_low < gap[k] or (last and to_low == gap[k] and low > neighbour[k]):
                    neighbour[k], gap[k] = low, to_low


@kernel
def _update_distances(
    distances: Floats, row_starts: Ints, sizes: Floats, rule: _Rule, alive: Ints, low: int, high: int
) -> None:
    """Give `low` the distances of the joined cluster, and put `high` infinitely far away."""
    between = distances[row_starts[low] + high]
    size_low, size_high = sizes[low], sizes[high]
    distances[row_starts[low] + high] = np.inf
    for k in alive:
        if k != low:
            at_low = row_starts[min(k, low)] + max(k, low)
            at_high = row_starts[min(k, high)] + max(k, high)
            to_a, to_b = distances[at_low], distances[at_high]
            if rule.kind < _ROOT_WARD:
                distances[at_low] = _lance_williams(
                    rule.kind, to_a, to_b, between, size_low, size_high, sizes[k]
                )
            else:
                distances[at_low] = _nested(rule, to_a, to_b, between, size_low, size_high, sizes[k])
            distances[at_high] = np.inf


@kernel
def _lance_williams(
    rule: int, to_a: float, to_b: float, between: float, size_a: float, size_b: float, size: float
) -> float:
    """The distance from a cluster to the union of a and b. The order of operations decides ties."""
    if rule == _COMPLETE:
        return max(to_a, to_b)
    if rule == _SINGLE:
        return min(to_a, to_b)
    if rule == _WARD:
        return ((size_a + size) * to_a + (size_b + size) * to_b - size * between) / (size_a + size_b + size)
    if rule == _AVERAGE:
        return (size_a * to_a + size_b * to_b) / (size_a + size_b)
    if rule == _MCQUITTY:
        return (to_a + to_b) / 2
    if rule == _MEDIAN:
        return (to_a + to_b - between / 2) / 2
    return (size_a * to_a + size_b * to_b - size_a * size_b * between / (size_a + size_b)) / (size_a + size_b)


@kernel
def _nested(
    rule: _Rule, to_a: float, to_b: float, between: float, size_a: float, size_b: float, size: float
) -> float:
    """The same by the rules that only AGNES has."""
    if rule.kind == _ROOT_WARD:
        total = size_a + size_b + size
        squares = (size_a + size) / total * to_a * to_a + (size_b + size) / total * to_b * to_b
        return float(np.sqrt(squares - size / total * between * between))
    a, b = rule.alpha_a, rule.alpha_b
    if rule.kind == _BY_SIZE:
        a, b = a * (size_a / (size_a + size_b)), b * (size_b / (size_a + size_b))
    return a * to_a + b * to_b + rule.beta * between + rule.gamma * abs(to_a - to_b)


@kernel
def _nearest_above(distances: Floats, row_start: int, i: int, n: int, last: bool) -> tuple[int, float]:
    if i == n - 1:
        return i, np.inf
    j = i + 1 + _minimum(distances[row_start + i + 1 : row_start + n], last)
    return j, distances[row_start + j]


@kernel
def _minimum(values: Floats, last: bool) -> int:
    """Where the first or last minimum is. It skips whole blocks by a test that the compiler can vectorise."""
    best, limit = 0, np.inf
    for start in range(0, len(values), 64):
        block = values[start : start + 64]
        below = 0
        for i in range(len(block)):
            below += block[i] < limit
        if below:
            for i in range(len(block)):
                if block[i] < limit:
                    best, limit = start + i, np.nextafter(block[i], np.inf) if last else block[i]
    return best
