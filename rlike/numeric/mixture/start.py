"""The partitions that EM starts from: model-based agglomeration, or quantiles for one variable.

The agglomeration is Fraley's (1998) on data transformed as in Scrucca and Raftery (2015). Two rules
depart from the paper or add to it, because R's trees show them: which of tied joins is made, and what is kept
of a group's scatter. Each has an experiment among the tests.
"""

from __future__ import annotations

import math

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.execution.progress import tracked
from rlike.numeric.linalg import lapack
from rlike.numeric.statistics.quantiles import quantiles
from rlike.numeric.vectors.summation import column_averages

_EPSILON = float(np.finfo(float).eps)


def scaled_components(x: Floats) -> Floats:
    """Principal components of the standardised columns, each divided by the root of its singular value."""
    centred = x - column_averages(x, len(x))
    spread = np.sqrt([math.fsum(column * column) / (len(x) - 1) for column in centred.T])
    standard = centred[:, spread > 0] / spread[spread > 0]
    _, singular, axes = lapack.svd(standard)
    return np.asarray(standard @ axes.T * (1 / np.sqrt(np.where(singular > 0, singular, np.inf))))


def merge_sequence(x: Floats, equal_spheres: bool = False) -> Ints:
    """The pairs of groups joined at each step, each group named by its lowest row.

    Each step costs the least classification likelihood, under a model of free covariances or,
    with `equal_spheres`, of one common sphere (Ward's criterion).
    """
    n = len(x)
    require_memory(n * (n + x.shape[1] ** 2), f"the hierarchical start for {n} rows")
    groups = _Groups(x, equal_spheres)
    table = _CostTable(groups.costs_between_rows())
    names = list(range(n))
    pairs = np.empty((n - 1, 2), np.int64)
    for step in tracked(range(n - 1), "Hierarchical start"):
        low, high, cost = table.cheapest()
        pairs[step] = sorted((names[low], names[high]))
        names[low], names[high] = min(names[low], names[high]), names[-1]
        names.pop()
        table.replace(low, high, groups.join(low, high, cost))
    return pairs


class _Groups:
    """The moments of the current groups, one in each slot of the last axis.

    A join leaves the union in the lower slot, and the last group fills the higher one.
    """

    def __init__(self, x: Floats, equal_spheres: bool) -> None:
        self.count, self.dimension = x.shape
        self.equal_spheres = equal_spheres
        # The mean variance keeps the criterion finite for groups without any spread.
        self.padding = max(float(x.var(axis=0).mean()), _EPSILON)
        self.sizes, self.means = np.ones(self.count), np.array(x.T, float, order="C")
        self.traces = np.zeros(self.count)
        self.terms = np.full(self.count, np.log(self.padding))
        self.scatters = np.zeros((self.dimension, self.dimension, self.count))
        self.newest, self.newest_scatter = -1, self.scatters[:, :, 0]
        rank = np.arange(1, self.dimension + 1)
        self.rows_reaching = np.minimum.outer(rank, rank)

    def costs_between_rows(self) -> Floats:
        """The cost of joining row i to each row before it, in row i of a square matrix."""
        costs = np.full((self.count, self.count), np.inf)
        for i in range(1, self.count):
            costs[i, :i] = self._costs(i, slice(i))
        return costs

    def join(self, low: int, high: int, cost: float) -> Floats:
        """Join two groups, and return the cost of joining their union to each group."""
        pair, gap = [low, high], self._gaps(low, slice(high, high + 1))[:, 0]
        size, scatter = self.sizes[pair].sum(), self._scatter(low) + self._scatter(high) + gap[:, None] * gap
        self.means[:, low] = (self.means[:, pair] * self.sizes[pair]).sum(axis=1) / size
        self.sizes[low] = size
        self.traces[low] = self.traces[low] + self.traces[high] + (gap * gap).sum()
        self.terms[low] += self.terms[high] + cost
        self.scatters[:, :, low] = self._as_remembered(scatter, size)
        self.newest, self.newest_scatter = low, scatter
        self.count -= 1
        for moments in (self.sizes, self.means, self.traces, self.terms, self.scatters):
            moments[..., high] = moments[..., self.count]
        return self._costs(low, slice(self.count))

    def _gaps(self, slot: int, others: slice) -> Floats:
        """For some other groups, the vector whose outer product a join with each adds to the scatter."""
        size, sizes = self.sizes[slot], self.sizes[others]
        weights = np.sqrt(size * sizes / (size + sizes))
        return np.asarray(weights * (self.means[:, slot, None] - self.means[:, others]))

    def _scatter(self, slot: int) -> Floats:
        return self.newest_scatter if slot == self.newest else self.scatters[:, :, slot]

    def _as_remembered(self, scatter: Floats, size: float) -> Floats:
        """The scatter that mclust goes on with once another group has been formed.

        It behaves as if each row of the Cholesky factor repeated the first, from the diagonal on.
        That departs from the published criterion, but it decides which optimum EM reaches.
        """
        if scatter[0, 0] <= 0:
            return np.zeros_like(scatter)
        repeats = np.minimum(self.rows_reaching, size - 1)
        return np.asarray(scatter[0, :, None] * (scatter[0] / scatter[0, 0]) * repeats)

    def _costs(self, slot: int, others: slice) -> Floats:
        """The rise in the criterion on joining one group to each of the first few.

        A group's term is its size times the log of: its covariance's determinant, plus its trace.
        """
        gaps = self._gaps(slot, others)
        between: Floats = (gaps * gaps).sum(axis=0)
        if self.equal_spheres:
            return between
        sizes = self.sizes[others] + self.sizes[slot]
        spreads = (self.traces[others] + self.traces[slot] + between + self.padding) / sizes
        full_rank = (sizes > self.dimension).nonzero()[0]
        if len(full_rank):
            gaps = gaps.take(full_rank, axis=1)
            unions = gaps[:, None] * gaps
            unions += self.scatters.take(full_rank, axis=2)
            unions += self._scatter(slot)[:, :, None]
            spreads[full_rank] += _determinants(unions, sizes[full_rank])
        return np.asarray(sizes * np.log(spreads) - (self.terms[others] + self.terms[slot]))


def _determinants(scatters: Floats, sizes: Floats) -> Floats:
    """The determinant of each `scatters[:, :, k] / sizes[k]`, by elimination in place on all at once."""
    product = np.ones(len(sizes))
    for k in range(len(scatters)):
        pivot = scatters[k, k]
        product *= np.maximum(pivot, 0) / sizes
        if k + 1 < len(scatters):
            row = scatters[k, k + 1 :]
            scatters[k + 1 :, k + 1 :] -= row[:, None] * (row / np.where(pivot > 0, pivot, np.inf))
    return product


class _CostTable:
    """Costs of pairs of slots below the diagonal, with a lower bound on each row.

    Of tied pairs the last is the cheapest, reading row by row.
    """

    def __init__(self, costs: Floats) -> None:
        self.costs = costs
        self.bounds = costs.min(axis=1)

    def cheapest(self) -> tuple[int, int, float]:
        """The lower slot, the higher slot and their cost."""
        while True:
            high = len(self.bounds) - 1 - int(self.bounds[::-1].argmin())
            low = high - 1 - int(self.costs[high, high - 1 :: -1].argmin())
            cost = self.costs[high, low]
            if not cost > self.bounds[high]:
                return low, high, cost
            self.bounds[high] = cost

    def replace(self, low: int, high: int, union_costs: Floats) -> None:
        """Move the last slot to `high`, and give `low` the costs of the union."""
        self.bounds = self.bounds[:-1]
        last = len(self.bounds)
        if high < last:
            self._set(high, self.costs[last, :last])
        self._set(low, union_costs)

    def _set(self, slot: int, costs: Floats) -> None:
        self.costs[slot, :slot] = costs[:slot]
        self.costs[slot + 1 : len(costs), slot] = costs[slot + 1 :]
        self.bounds[slot] = costs[:slot].min(initial=np.inf)
        np.minimum(self.bounds[slot + 1 :], costs[slot + 1 :], out=self.bounds[slot + 1 :])


def quantile_partition(x: Floats, count: int) -> Ints:
    """Labels from 0 for `count` intervals between quantiles.

    Where ties make quantiles coincide, finer ones are taken and the narrowest intervals dropped.
    """
    values, labels = np.unique(x, return_inverse=True)
    if len(values) <= count:
        return labels
    points = count + 1
    while len(breaks := np.unique(quantiles(x, np.linspace(0, 1, points)))) <= count:
        points += 1
    surplus = len(breaks) - count - 1
    breaks = np.delete(breaks, np.argsort(np.diff(breaks), kind="stable")[:surplus])
    return np.searchsorted(breaks[1:-1], x, side="right")
