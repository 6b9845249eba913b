"""B-splines and their derivatives, by the recurrence of Cox (1972) and de Boor (1972).

SciPy has them too, in a package that takes a quarter of a second to import.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.threads import blocks

_POINTS_IN_THE_CACHE = 8192


class Basis(NamedTuple):
    """The splines that are not zero at each point: `values[k]` are those of spline `first + k` of `size`."""

    first: Ints
    values: Floats
    size: int

    def times(self, coefficients: Floats) -> Floats:
        """The curve with a coefficient for each spline."""
        total: Floats = self.values[0] * coefficients.take(self.first)
        for k in range(1, len(self.values)):
            total += self.values[k] * coefficients[k:].take(self.first)
        return total

    def matrix(self) -> Floats:
        """A row for each point, and a column for each spline."""
        cells = np.zeros(len(self.first) * self.size)
        starts = np.arange(0, len(cells), self.size) + self.first
        for k, values in enumerate(self.values):
            cells[k:][starts] = values
        return cells.reshape(-1, self.size)


@np.errstate(all="ignore")
def basis_at(x: Floats, knots: Floats, degree: int, derivative: int = 0) -> Basis:
    """The knots are in order. Beyond those that have `degree` others outside them, the outer pieces go on."""
    size = len(knots) - degree - 1
    first = knots[degree + 1 : size].searchsorted(x, "right")
    values = np.zeros((degree + 1, len(x)))
    if derivative <= degree:
        around = knots[np.arange(1, 2 * degree + 1)[:, None] + np.arange(size - degree)]
        for rows in blocks(len(x), _POINTS_IN_THE_CACHE):
            _raise_degree(values[:, rows], x[rows], around.take(first[rows], axis=1), derivative)
    return Basis(first, values, size)


def _raise_degree(values: Floats, x: Floats, around: Floats, derivative: int) -> None:
    """From degree 0 at each point, by the knots `around` it. The last steps differentiate."""
    degree, values[0] = len(values) - 1, 1.0
    for step in range(1, degree + 1):
        starts, ends = around[degree - step : degree], around[degree : degree + step]
        widths = ends - starts
        shares = values[:step] / widths
        if not widths.all():
            shares[widths == 0] = 0.0
        falling, rising = (ends - x, x - starts) if step <= degree - derivative else (-step, step)
        np.multiply(shares, falling, values[:step])
        shares *= rising
        values[1 : step + 1] += shares
