"""A k-d tree of cells, and the surface that blends values and slopes given at their corners.

Cleveland and Grosse (1991), Computational methods for local regression, Statistics and Computing 1, 47-62.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator

import numpy as np

from rlike.numeric.arrays import Floats, Ints

_POINTS_IN_THE_CACHE = 8192


class Cells:
    """Cells of at most `most` points where ties allow, cut only along the `local` columns.

    A box has the lower ends in its first row and the upper in its second. The surface depends on `size`
    numbers: for each of the `corners` in turn, a value and then the slopes.
    """

    def __init__(self, x: Floats, local: Ints, most: int) -> None:
        low, high = x.min(axis=0), x.max(axis=0)
        margin = 0.005 * np.maximum(high - low, 1e-10 * np.maximum(np.abs(low), np.abs(high)) + 1e-30)
        boxes, members = [np.array([low - margin, high + margin])], [x]
        cuts: dict[int, tuple[int, float, int]] = {}
        for cell, box in enumerate(boxes):
            points, members[cell] = members[cell], x[:0]
            if len(points) <= most:
                continue
            axis = int(local[np.ptp(points, axis=0)[local].argmax() if len(local) > 1 else 0])
            points = points[points[:, axis].argsort(kind="stable")]
            count = _lower_count(points[:, axis])
            if (cut := points[count - 1, axis]) not in box[:, axis].tolist():
                cuts[cell] = axis, cut, len(boxes)
                boxes += [box.copy(), box.copy()]
                boxes[-2][1, axis] = boxes[-1][0, axis] = cut
                members += [points[:count], points[count:]]
        # An uncut cell has 0 for its lower half. The upper half follows the lower.
        self._axis, self._cut, self._lower_half = (
            np.array(column) for column in zip(*(cuts.get(cell, (0, 0.0, 0)) for cell in range(len(boxes))))
        )
        corners_by_box = [list(itertools.product(*box.T.tolist())) for box in boxes]
        places = dict.fromkeys(itertools.chain(*corners_by_box))
        self.corners, self.size = np.array(list(places)), len(places) * (x.shape[1] + 1)
        number = {corner: i for i, corner in enumerate(places)}
        self._corners_of = np.array([[number[corner] for corner in own] for own in corners_by_box]).T
        self._ends = np.array(boxes).transpose(2, 1, 0)

    def terms(self, x: Floats) -> Iterator[tuple[Ints, Ints, Floats]]:
        """The surface at `x` as a sum of terms: rows of `x`, which number each takes, and its weight."""
        for start in range(0, len(x), _POINTS_IN_THE_CACHE):
            points = x[start : start + _POINTS_IN_THE_CACHE]
            rows = np.arange(start, start + len(points))
            for numbers, weights in self._terms_within(self._leaves(points), points):
                yield rows, numbers, weights

    def _leaves(self, x: Floats) -> Ints:
        """The uncut cell that holds each point."""
        cells = np.zeros(len(x), np.intp)
        while len(rows := self._lower_half[cells].nonzero()[0]):
            own = cells[rows]
            cells[rows] = self._lower_half[own] + ~(x[rows, self._axis[own]] <= self._cut[own])
        return cells

    def _terms_within(self, cells: Ints, x: Floats) -> Iterator[tuple[Ints, Floats]]:
        width, ends = x.shape[1], self._ends.take(cells, axis=2)
        shapes = [_hermite(x[:, axis], *ends[axis]) for axis in range(width)]
        for corners, sides in zip(self._corners_of, itertools.product((0, 1), repeat=width)):
            factors = [shapes[axis][side] for axis, side in enumerate(sides)]
            yield from _corner_terms(corners[cells], factors, -1 if width == 2 else 1)
        if width != 2:
            return
        # In a plane each edge follows every corner on it, so that unequal neighbours join without a step.
        for along in (0, 1):
            # Complex numbers sort by their real part first: here by the line, and then along it.
            order = np.argsort(keys := self.corners[:, 1 - along] + 1j * self.corners[:, along])
            keys = keys[order]
            for side, line in enumerate(ends[1 - along]):
                first = np.maximum(
                    keys.searchsorted(line + 1j * x[:, along]) - 1,
                    keys.searchsorted(line + 1j * ends[along, 0]),
                )
                for end, shape in enumerate(_hermite(x[:, along], keys.imag[first], keys.imag[first + 1])):
                    factors = [shape, shapes[1 - along][side]]
                    yield from _corner_terms(order[first + end], factors[:: -1 if along else 1], 1)


def _lower_count(values: Floats) -> int:
    """How many sorted values go below the cut: half, or up to the nearer end of a run of ties."""
    half = (len(values) + 1) // 2
    below, through = (int(values.searchsorted(values[half - 1], side)) for side in ("left", "right"))
    if below and half - below < through - half:
        return below
    return through if through < len(values) else half


def _hermite(x: Floats, low: Floats, high: Floats) -> list[tuple[Floats, Floats]]:
    """For each end of an interval, the cubics that carry its value and its slope."""
    u, width = (x - low) / (high - low), high - low
    return [
        ((1 - u) ** 2 * (1 + 2 * u), u * (1 - u) ** 2 * width),
        (u**2 * (3 - 2 * u), u**2 * (u - 1) * width),
    ]


def _corner_terms(
    corner: Ints, factors: list[tuple[Floats, Floats]], sign: int
) -> Iterator[tuple[Ints, Floats]]:
    for part in range(len(factors) + 1):
        weights = math.prod(pair[part == axis + 1] for axis, pair in enumerate(factors))
        yield corner * (len(factors) + 1) + part, np.multiply(sign, weights)
