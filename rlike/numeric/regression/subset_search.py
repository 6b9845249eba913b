"""The subsets of columns that leave the least sums of squares.

The exhaustive search is the branch and bound of Gatu and Kontoghiorghes (2006), "Branch-and-bound algorithms
for computing the best-subset regression models".
"""

from __future__ import annotations

import bisect

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack

Subset = tuple[float, frozenset[int]]
"""A residual sum of squares, and the columns that leave it."""


class _Search:
    def __init__(self, triangle: Floats, largest: int, count: int) -> None:
        self.triangle, self.count = triangle, count
        self.best: dict[int, list[Subset]] = {size: [] for size in range(1, largest + 1)}

    def bar(self, size: int) -> float:
        """What a subset of this size has to beat."""
        own = self.best.get(size)
        return -np.inf if own is None else own[-1][0] if len(own) == self.count else np.inf

    def note(self, squares: float, columns: list[int]) -> None:
        if squares < self.bar(len(columns)):
            own, chosen = self.best[len(columns)], frozenset(columns)
            if all(chosen != other for _, other in own):
                bisect.insort(own, (float(squares), chosen), key=lambda subset: subset[0])
                del own[self.count :]

    def factor(self, columns: list[int]) -> Floats:
        return lapack.qr_triangle(self.triangle[:, [*columns, -1]])

    def without_each(self, columns: list[int]) -> Floats:
        root = self.factor(columns)
        inverse = lapack.triangular_inverse(root[:-1, :-1])
        return np.asarray(root[-1, -1] ** 2 + (inverse @ root[:-1, -1]) ** 2 / np.square(inverse).sum(axis=1))

    def exhaustive(self, columns: list[int], fixed: int) -> None:
        """Try the subsets that have the first `fixed` columns and some more."""
        bounds = self.without_each(columns)
        order = [*range(fixed), *(fixed + np.argsort(-bounds[fixed:], kind="stable"))]
        columns, bounds = [columns[j] for j in order], bounds[order]
        left = np.cumsum(np.square(self.factor(columns)[::-1, -1]))[::-1]
        for size in range(fixed + 1, len(columns) + 1):
            self.note(left[size], columns[:size])
        for j in reversed(range(fixed, len(columns) - 1)):
            if bounds[j] < max(map(self.bar, range(j + 1, len(columns)))):
                self.exhaustive(columns[:j] + columns[j + 1 :], j)

    def forward(self, others: list[int]) -> None:
        chosen: list[int] = []
        for _ in self.best:
            left = [self.factor([*chosen, j])[-1, -1] ** 2 for j in others]
            for j, squares in zip(others, left):
                self.note(squares, [*chosen, j])
            chosen.append(others.pop(int(np.argmin(left))))

    def backward(self, columns: list[int]) -> None:
        self.note(self.triangle[-1, -1] ** 2, columns)
        while len(columns) > 1:
            for j, squares in enumerate(left := self.without_each(columns)):
                self.note(squares, columns[:j] + columns[j + 1 :])
            del columns[int(left.argmin())]


def best_subsets(triangle: Floats, largest: int, count: int, method: str) -> list[Subset]:
    """The best `count` of each size. `triangle` is the factor R of the columns and the response."""
    search, columns = _Search(triangle, largest, count), list(range(len(triangle) - 1))
    if method == "exhaustive":
        search.exhaustive(columns, 0)
    else:
        (search.forward if method == "forward" else search.backward)(columns)
    return [subset for own in search.best.values() for subset in own]
