"""The quality of a partition: silhouettes, diameters, separations, and agreement with another.

Clusters are numbered 0..k-1 with none empty. Dissimilarities are the lower triangle, column by column.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.kernels import fastest, kernel
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.statistics.ranks import tied_pairs


@kernel
def _sum_by_cluster(triangle: Floats, clusters: Ints, sums: Floats) -> None:
    start = 0
    for point in range(len(clusters)):
        later = clusters[point + 1 :]
        distances = triangle[start : start + len(later)]
        to_this_cluster = sums[clusters[point], point + 1 :]
        from_this_point = sums[:, point].copy()
        for other in range(len(later)):
            to_this_cluster[other] += distances[other]
            from_this_point[later[other]] += distances[other]
        for cluster in range(len(sums)):
            sums[cluster, point] = from_this_point[cluster]
        start += len(later)


class Silhouettes(NamedTuple):
    """For each point: the nearest other cluster, and the mean dissimilarity to its own and to that one."""

    neighbour: Ints
    within: Floats
    between: Floats
    alone: Ints

    def widths(self, from_ratios: bool = False) -> Floats:
        """`(between - within) / max(between, within)`, and 0 for a point that is alone in its cluster.

        `pam` computes this from the ratio of the two, whose rounding decides the order of tied widths.
        """
        smaller, larger = np.minimum(self.within, self.between), np.maximum(self.within, self.between)
        with np.errstate(invalid="ignore"):
            sizes = 1 - smaller / larger if from_ratios else (larger - smaller) / larger
        widths = np.where(self.within > self.between, -sizes, sizes)
        widths[self.within == self.between] = 0.0
        widths[self.alone] = 0.0
        return widths


def silhouettes(triangle: Floats, clusters: Ints) -> Silhouettes:
    """The ingredients of Rousseeuw's (1987) silhouette widths, for two or more clusters."""
    sizes, points = np.bincount(clusters), np.arange(len(clusters))
    require_memory(2 * len(sizes) * len(clusters), "the mean dissimilarities to each cluster")
    sums = np.zeros((len(sizes), len(clusters)))
    fastest(_sum_by_cluster, 3 * len(triangle))(triangle, clusters, sums)
    within = sums[clusters, points] / np.maximum(sizes[clusters] - 1, 1)
    means = sums / sizes[:, None]
    means[clusters, points] = np.inf
    return Silhouettes(means.argmin(axis=0), within, means.min(axis=0), np.flatnonzero(sizes[clusters] == 1))


def silhouette_order(clusters: Floats | Ints, widths: Floats) -> Ints:
    """The order of a silhouette plot: by cluster, and within it from the widest."""
    return np.lexsort((-widths, clusters))


def extreme_dissimilarities(square: Floats, clusters: Ints) -> tuple[Floats, Floats]:
    """For each point, the largest dissimilarity within its cluster and the smallest to any other."""
    farthest_inside, nearest_outside = np.empty(len(clusters)), np.full(len(clusters), np.inf)
    for cluster in range(clusters.max() + 1):
        members = clusters == cluster
        rows = square[members]
        farthest_inside[members] = rows[:, members].max(axis=0)
        np.minimum(nearest_outside, rows.min(axis=0), out=nearest_outside, where=~members)
    return farthest_inside, nearest_outside


def _pair_counts(first: Ints, second: Ints) -> tuple[int, int, int, int]:
    """How many pairs of objects both partitions join, each one joins, and there are."""
    cells = first.astype(np.int64) * (int(second.max()) + 1) + second
    return (
        _pairs_joined(cells),
        _pairs_joined(first),
        _pairs_joined(second),
        len(first) * (len(first) - 1) // 2,
    )


def rand_index(first: Ints, second: Ints) -> float:
    """Rand's (1971) index: the share of pairs that both partitions join or both part."""
    in_both, in_first, in_second, pairs = _pair_counts(first, second)
    return (pairs + 2 * in_both - in_first - in_second) / pairs


def adjusted_rand_index(first: Ints, second: Ints) -> float:
    """Hubert and Arabie's (1985) index, from exact counts of the pairs that each partition joins."""
    in_both, in_first, in_second, pairs = _pair_counts(first, second)
    if in_both == pairs:
        return 1.0
    if in_first == in_second == 0:
        return float("nan")
    by_chance = in_first * in_second
    return 2 * (in_both * pairs - by_chance) / ((in_first + in_second) * pairs - 2 * by_chance)


def _pairs_joined(labels: Ints) -> int:
    return tied_pairs(np.unique_counts(labels).counts)
