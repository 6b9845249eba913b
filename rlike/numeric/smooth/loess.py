"""Local regression: Cleveland, Grosse and Shyu (1992), chapter 8 of Statistical Models in S."""

from __future__ import annotations

import functools
import math
import sys
from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Bools, Floats, Ints
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.execution.threads import blocks
from rlike.numeric.smooth.blending import Cells

_PAIRS_IN_A_BATCH = 10_000
_NO_POINTS = "a neighbourhood has no width or no weight: make 'span' bigger"
_TOO_FEW_POINTS = "pseudoinverse used: a neighbourhood has too few distinct points"


class Model(NamedTuple):
    """`cell` is None to fit at every point, and otherwise the most points in a cell, as a share of a span."""

    span: float
    degree: int
    parametric: Bools
    drop_square: Bools
    cell: float | None

    def products(self) -> list[tuple[int, ...]]:
        """The columns that are multiplied in each term of the local polynomial."""
        columns = range(len(self.parametric))
        terms = [term for k in range(self.degree + 1) for term in combinations_with_replacement(columns, k)]
        return [term for term in terms if term not in [(j, j) for j in columns if self.drop_square[j]]]


class Smoother:
    """The linear map from the responses at `x` to the surface. `troubles` collects warnings."""

    def __init__(self, x: Floats, weights: Floats, model: Model) -> None:
        self.x, self.weights, self.model, self.troubles = x, weights, model, set[str]()
        self._local, self._products = np.flatnonzero(~model.parametric), model.products()
        self._reach = int(min(len(x), len(x) * model.span + 1e-5))
        self.cells = None
        if model.cell is not None:
            self.cells = Cells(x, self._local, int(min(len(x), len(x) * model.span * model.cell)))
            require_memory(8 * self.cells.size * len(x), f"loess with {len(self.cells.corners)} vertices")
            at_corners = np.zeros((len(self.cells.corners), x.shape[1] + 1, len(x)))
            for rows, near, taken in self._fits_at(self.cells.corners):
                for k, own in enumerate(taken):
                    at_corners[rows[:, None], k, near] = own
            self._at_corners = at_corners.reshape(-1, len(x))

    def _fits_at(self, points: Floats) -> Iterator[tuple[Ints, Ints, Floats]]:
        """By batches: which points, their neighbours, and the weights of those in values and slopes."""
        for rows in blocks(len(points), _PAIRS_IN_A_BATCH // len(self.x) + 1):
            near, roots = self._neighbours(points[rows])
            offsets = [column.take(near) - own[:, None] for column, own in zip(self.x.T, points[rows].T)]
            design = np.array([math.prod((offsets[j] for j in term), start=roots) for term in self._products])
            inverses = self._pseudoinverses(design.swapaxes(0, 1), len(offsets) + 1)
            yield np.arange(rows.start, rows.stop), near, inverses.swapaxes(0, 1) * roots

    def _neighbours(self, points: Floats) -> tuple[Ints, Floats]:
        """The neighbours of any of the points, and for each point the roots of their weights."""
        squares = functools.reduce(
            np.add, (np.square(self.x[:, j] - points[:, j, None]) for j in self._local)
        )
        radii = np.partition(squares, self._reach - 1)[:, self._reach - 1, None] * max(self.model.span, 1)
        near = (squares < radii).any(axis=0).nonzero()[0]
        # A radius of 0 gives NaN, which counts as the edge.
        ratios = np.fmin(squares.take(near, axis=1) / radii, 1.0)
        closeness = 1 - ratios * np.sqrt(ratios)
        return near, np.sqrt(self.weights.take(near) * closeness * closeness * closeness)

    def _pseudoinverses(self, designs: Floats, count: int) -> Floats:
        """The first `count` rows for each of a stack of designs, which have a row for each term."""
        norms = np.sqrt(np.vecdot(designs, designs))[..., None]
        norms[norms == 0] = 1
        left, sizes, right = np.linalg.svd((designs / norms).mT, full_matrices=False)
        kept = sizes > 100 * sys.float_info.epsilon * sizes[:, :1]
        for rank in set(kept.sum(axis=1).tolist()) - {len(self._products)}:
            self.troubles.add(_TOO_FEW_POINTS if rank else _NO_POINTS)
        return np.asarray((right.mT / np.where(kept, sizes, np.inf)[:, None] / norms)[:, :count] @ left.mT)

    def _weighted_sums(self, points: Floats, y: Floats, power: int) -> Floats:
        """Of `y`, by a power of the weights in the value at each point."""
        sums = np.empty(len(points))
        for rows, near, taken in self._fits_at(points):
            sums[rows] = np.vecdot(taken[0] ** power, y[near])
        return sums

    def surface(self, points: Floats, y: Floats) -> Floats:
        if self.cells is None:
            return self._weighted_sums(points, y, 1)
        heights, numbers = np.zeros(len(points)), self._at_corners @ y
        for rows, taken, weights in self.cells.terms(points):
            heights[rows] += weights * numbers[taken]
        return heights

    def trace(self) -> float:
        if self.cells is None:
            fits = self._fits_at(self.x)
            return sum(float(taken[0][near == rows[:, None]].sum()) for rows, near, taken in fits)
        return sum(
            float(weights @ self._at_corners[taken, rows])
            for rows, taken, weights in self.cells.terms(self.x)
        )

    def _blends(self, cells: Cells, points: Floats) -> Floats:
        require_memory(24 * len(points) * cells.size, f"loess at {len(points)} points")
        blends = np.zeros((len(points), cells.size))
        for rows, taken, weights in cells.terms(points):
            blends[rows, taken] += weights
        return blends

    def variances(self, points: Floats, noise: Floats) -> Floats:
        """Of the surface, if the responses have the variances `noise`."""
        if self.cells is None:
            return self._weighted_sums(points, noise, 2)
        blends = self._blends(self.cells, points)
        return np.asarray((blends @ (self._at_corners * noise @ self._at_corners.T) * blends).sum(axis=1))

    def exact_deltas(self) -> tuple[float, float]:
        """For the hat matrix L, the traces of (I - L)(I - L)' and of its square."""
        require_memory(24 * len(self.x) ** 2, 'loess with statistics = "exact"')
        rest = np.eye(len(self.x))
        if self.cells is None:
            for rows, near, taken in self._fits_at(self.x):
                rest[rows[:, None], near] -= taken[0]
        else:
            rest -= self._blends(self.cells, self.x) @ self._at_corners
        square = rest @ rest.T
        return float(square.trace()), float(np.vdot(square, square))


def pseudovalues(fit: Floats, residuals: Floats, weights: Floats, trust: Floats) -> Floats:
    """Responses whose least-squares fit has the variance of the robust one."""
    squares = residuals**2 * weights
    slopes = (1 - 5 * squares / (6 * np.median(np.sqrt(squares))) ** 2) * np.sqrt(trust)
    return np.asarray(fit + trust * residuals / slopes.mean())
