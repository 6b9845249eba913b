"""A model matrix, held so that a tall one need not be copied."""

from __future__ import annotations

import functools
from collections.abc import Sequence

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.execution.row_blocks import block_crossproduct, block_product, rejoined, rows_in_a_block
from rlike.numeric.execution.threads import blocks, in_threads
from rlike.numeric.linalg.lapack import EPSILON

_FEWEST_TALL_ROWS = 20_000
# With more, the products of all pairs of parts cost more than a copy.
_MOST_PARTS = 3
# Threads queue for the interpreter between calls, so a job is longer than the cache would suggest.
_BLOCKS_IN_A_JOB = 4
EVERY_ROW = slice(None)


def _products(left: Floats, right: Floats) -> Floats:
    """`left.T @ right`, by a routine that lets other threads run and starts none of its own."""
    if left.shape[1] == right.shape[1] == 1:
        return np.asarray(np.einsum("ij,ij->j", left, right))
    if 1 in (left.shape[1], right.shape[1]) and left.flags.forc and right.flags.forc:
        return np.asarray(np.dot(left.T, right))
    return block_crossproduct(left, right)


class Columns:
    """Matrices of one `height` that stand side by side. A tall matrix is worked on by blocks of rows."""

    def __init__(self, parts: Sequence[Floats], height: int) -> None:
        self.parts, self.height, self.width = parts, height, sum([part.shape[1] for part in parts])
        self.is_tall = height >= max(_FEWEST_TALL_ROWS, 20 * self.width) and self.width > 0
        self._whole: Floats | None = None

    @classmethod
    def of(cls, matrix: Floats) -> Columns:
        columns = cls([matrix], len(matrix))
        columns._whole = matrix
        return columns

    @property
    def whole(self) -> Floats:
        """The parts, copied into one matrix."""
        if self._whole is None:
            whole = self._whole = np.empty((self.height, self.width), order="F")
            if self.is_tall:
                in_threads(
                    lambda rows: np.concatenate([x[rows] for x in self.parts], 1, whole[rows]), self.jobs
                )
            elif self.parts:
                np.concatenate(self.parts, 1, whole)
        return self._whole

    @property
    def jobs(self) -> list[slice]:
        """The rows, in shares for threads."""
        return blocks(self.height, _BLOCKS_IN_A_JOB * rows_in_a_block(self.width))

    @functools.cached_property
    def _few_parts(self) -> Sequence[Floats]:
        parts = rejoined(self.parts)
        return parts if len(parts) <= _MOST_PARTS else [self.whole]

    def times(self, coefficients: Floats, rows: slice = EVERY_ROW) -> Floats:
        """The matrix product of some rows."""
        if not self.is_tall:
            return self.whole[rows] @ coefficients
        terms, start = [], 0
        for part in self._few_parts:
            own, start = coefficients[start : start + part.shape[1]], start + part.shape[1]
            terms.append(part[rows] * own if len(own) == 1 else block_product(part[rows], own))
        return functools.reduce(np.add, terms)

    def weighted(self, y: Floats, root_weights: Floats | None, rows: slice = EVERY_ROW) -> Floats:
        """Some rows with those of `y` beside them, each times its root weight."""
        parts = [part[rows] for part in (*(self.parts if self._whole is None else [self._whole]), y)]
        both = np.concatenate(parts, 1, np.empty((len(parts[0]), self.width + y.shape[1]), order="F"))
        if root_weights is not None:
            both *= root_weights[rows, None]
        return both

    def cross_products(self, y: Floats, root_weights: Floats | None) -> Floats:
        """The upper triangle of the cross-products of `weighted`."""
        parts = [*self._few_parts, y]
        ends = np.cumsum([part.shape[1] for part in parts]).tolist()
        places = list(map(slice, [0, *ends], ends))

        def of_rows(rows: slice) -> Floats:
            own, common = [part[rows] for part in parts], 1.0
            if root_weights is not None:
                roots = root_weights[rows]
                # The first iteration of a logistic regression weighs all rows alike.
                if abs(roots[0] - roots[-1]) <= (noise := 4 * EPSILON * roots[0]) and np.ptp(roots) <= noise:
                    common = roots[0] ** 2
                else:
                    own = [part * roots[:, None] for part in own]
            products = np.zeros((ends[-1], ends[-1]))
            for j, right in enumerate(own):
                for i, left in enumerate(own[: j + 1]):
                    products[places[i], places[j]] = _products(left, right)
            return products * common

        with np.errstate(all="ignore"):
            return np.triu(np.sum(in_threads(of_rows, self.jobs), axis=0))
