"""Partitioning around medoids (Kaufman and Rousseeuw, 1990), on a square matrix of dissimilarities.

Both phases keep a running table of what every possible move would cost, and update it only for the points
that the last move affected. Running sums drift, so the table only draws up a shortlist: the move is chosen
by adding up afresh, in the order of the points, which is also what settles ties as in R.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.kernels import fastest, kernel
from rlike.numeric.execution.progress import Progress

# A swap must gain more than rounding error could, or the search might cycle.
_SMALLEST_RELATIVE_GAIN = 16 * np.finfo(np.float64).eps
_SHORTLIST_MARGIN = 1e-11


class _Assignment(NamedTuple):
    """For each point: which of the medoids is nearest, how near, and how near the next one is."""

    slot: Ints
    nearest: Floats
    second: Floats


@kernel
def _add_capped_rows(
    table: Floats, square: Floats, rows: Ints, slots: Ints, caps: Floats, sign: float
) -> None:
    for row in rows:
        totals, distances, cap = table[slots[row]], square[row], caps[row]
        for column in range(len(distances)):
            totals[column] += sign * min(distances[column], cap)


class _CappedSums:
    """`table[slot, h]`: the sum of `min(square[j, h], caps[j])` over the points j in that slot."""

    def __init__(self, square: Floats, slot_count: int) -> None:
        self._square = square
        self._slots: Ints = np.zeros(len(square), dtype=np.intp)
        self._caps = np.zeros(len(square))
        self.table = np.zeros((slot_count, len(square)))

    def update(self, slots: Ints, caps: Floats) -> None:
        rows = np.flatnonzero((slots != self._slots) | (caps != self._caps))
        add = fastest(_add_capped_rows, 4 * len(rows) * len(slots))
        if 2 * len(rows) > len(slots):
            rows = np.arange(len(slots))
            self.table[:] = 0.0
        else:
            add(self.table, self._square, rows, self._slots, self._caps, -1.0)
        add(self.table, self._square, rows, slots, caps, 1.0)
        self._slots, self._caps = slots, caps


def _ordered_sum(terms: Floats) -> float:
    return float(terms.cumsum()[-1])


def _most_gaining(square: Floats, nearest: Floats, costs: Floats, margin: float) -> int:
    """Among the points of least cost, rounding decides, and then the last is taken, as R is seen to do."""
    last_first: list[int] = np.flatnonzero(costs <= costs.min() + margin)[::-1].tolist()
    return max(last_first, key=lambda point: _ordered_sum(np.maximum(nearest - square[point], 0.0)))


def build(square: Floats, k: int) -> Ints:
    """The BUILD phase (chapter 2, section 4).

    The first medoid is nearest to all points together. Each later one brings them the most nearer.
    """
    totals, largest = square.sum(axis=1), float(square.max())
    # One variable has two medians. Of the distances from which they might gain, only this one rounds to R's
    # choice: `test_observed_rules.py` has the experiment. The 1 would swamp very small data.
    beyond = np.full(len(square), 1.1 * largest + (largest > 1e-6))
    margin = _SHORTLIST_MARGIN * len(square) * beyond[0]
    medoids = [_most_gaining(square, beyond, totals, margin)]
    nearest, sums, one_slot = square[medoids[0]], _CappedSums(square, 1), np.zeros(len(square), dtype=np.intp)
    while len(medoids) < k:
        sums.update(one_slot, nearest)
        costs = sums.table[0].copy()
        costs[medoids] = np.inf
        medoids.append(_most_gaining(square, nearest, costs, margin))
        nearest = np.minimum(nearest, square[medoids[-1]])
    return np.array(medoids)


def _assign(square: Floats, medoids: Ints) -> _Assignment:
    distances, points = square[medoids], np.arange(len(square))
    slot = distances.argmin(axis=0)
    nearest = distances[slot, points]
    distances[slot, points] = np.inf
    return _Assignment(slot, nearest, distances.min(axis=0))


def _change_in_cost(square: Floats, current: _Assignment, slot: int, newcomer: int) -> float:
    fallback = np.where(current.slot == slot, current.second, current.nearest)
    return _ordered_sum(np.minimum(square[newcomer], fallback) - current.nearest)


def swap(square: Floats, start: Ints) -> tuple[Ints, float]:
    """Make the best exchange of a medoid for another point until none lowers the total dissimilarity.

    Of equally good exchanges, that with the first newcomer is made, and then that with the first medoid.
    Gives the medoids and the running total, whose rounding picks among starts that end alike, as in R.
    """
    medoids, total = start.copy(), _ordered_sum(square[start].min(axis=0))
    staying, leaving = _CappedSums(square, len(medoids)), _CappedSums(square, len(medoids))
    margin = _SHORTLIST_MARGIN * len(square) * float(square.max())
    with Progress("pam") as progress:
        while True:
            current = _assign(square, medoids)
            if not current.nearest.any():
                return medoids, total
            staying.update(current.slot, current.nearest)
            leaving.update(current.slot, current.second)
            costs = staying.table.sum(axis=0) - staying.table + leaving.table
            costs[:, medoids] = np.inf
            change, newcomer, _, slot = min(
                (_change_in_cost(square, current, slot, newcomer), newcomer, medoids[slot], slot)
                for slot, newcomer in np.argwhere(costs <= costs.min() + margin).tolist()
            )
            if change >= -_SMALLEST_RELATIVE_GAIN * current.nearest.sum():
                return medoids, total
            total += change
            medoids[slot] = newcomer
            progress.advance()


def mean_dissimilarity(square: Floats, medoids: Ints) -> float:
    """The objective: the mean dissimilarity of the points to their nearest medoid."""
    return _ordered_sum(square[medoids].min(axis=0)) / len(square)


def clusters_around(square: Floats, medoids: Ints) -> tuple[Ints, Ints]:
    """Each point's cluster, numbered by first appearance, and the medoids in that order."""
    medoids = np.sort(medoids)
    slots = square[medoids].argmin(axis=0)
    slots[medoids] = np.arange(len(medoids))
    by_appearance = np.argsort(np.unique(slots, return_index=True)[1])
    return np.argsort(by_appearance)[slots], medoids[by_appearance]
