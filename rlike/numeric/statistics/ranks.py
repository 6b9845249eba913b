"""Ranks with ties, and Kendall's count of agreeing pairs. No value to be ranked may be NaN."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import AnyArray, Floats, Ints
from rlike.numeric.execution.kernels import fastest_together, lean_kernel

# Searching starts sooner than `np.unique`, but takes longer for more values than this.
_FEW = 200
# For fewer values than this it is quickest to compare every pair.
_FEW_TO_PAIR = 100
_HALVES: Floats = np.arange(1, 2 * _FEW + 1) / 2


class Ranking(NamedTuple):
    """Each value's place among the distinct values, from 0, and how often each of those occurs."""

    places: Ints
    counts: Ints

    @classmethod
    def of(cls, values: AnyArray) -> Ranking:
        if len(values) >= _FEW:
            return cls(*np.unique(values, return_inverse=True, return_counts=True)[1:])
        ordered = np.sort(values)
        # The places of all but the smallest begin where the sorted values rise.
        places = ordered[1:][ordered[1:] != ordered[:-1]].searchsorted(values, "right")
        return cls(places, np.bincount(places))

    def untied_pairs(self) -> int:
        """The number of unordered pairs whose values differ."""
        return _pairs(len(self.places)) - tied_pairs(self.counts)


def average_ranks(values: AnyArray) -> Floats:
    """Ranks from 1, where tied values share the mean of their ranks."""
    if len(values) < _FEW:
        ordered = np.sort(values)
        return _HALVES.take(ordered.searchsorted(values) + ordered.searchsorted(values, "right"))
    places, counts = Ranking.of(values)
    return np.asarray(np.cumsum(counts) - (counts - 1) / 2)[places]


def tie_sizes(values: AnyArray) -> Floats:
    """How many values there are in each set of equal ones."""
    if len(values) < _FEW and len(set(values.tolist())) == len(values):
        return np.empty(0)
    counts = np.unique_counts(values).counts
    return counts[counts > 1].astype(float)


def concordance(x: Ranking, y: Ranking) -> int:
    """Pairs that `x` and `y` order alike, less pairs they order oppositely (Knight, 1966)."""
    size, levels = len(x.places), len(y.counts)
    if size < _FEW_TO_PAIR:
        return int(np.vdot(*(np.sign(np.subtract.outer(each, each)) for each in (x.places, y.places)))) // 2
    keys = np.sort(x.places * levels + y.places)
    tied_in_both = tied_pairs(np.diff(np.flatnonzero(np.diff(keys, prepend=-1, append=-1))))
    untied_in_both = x.untied_pairs() - tied_pairs(y.counts) + tied_in_both
    # Sorted by x and then y, the discordant pairs are the inversions of y.
    count = fastest_together(_inversions, 4 * size * levels.bit_length())(_inversions)
    return untied_in_both - 2 * count(keys % levels, np.zeros(levels + 1, np.int64))


def _pairs(count: int) -> int:
    return count * (count - 1) // 2


def tied_pairs(counts: Ints) -> int:
    """The pairs within groups of these sizes."""
    return int(counts @ (counts - 1)) // 2


@lean_kernel
def _inversions(places: Ints, tree: Ints) -> int:
    """Pairs out of order. `tree` starts as zeros, and counts the places seen so far (Fenwick, 1994)."""
    total = 0
    for i in range(len(places)):
        total += i
        at = places[i] + 1
        while at > 0:
            total, at = total - tree[at], at & (at - 1)
        at = places[i] + 1
        while at < len(tree):
            tree[at] += 1
            at += at & -at
    return total
