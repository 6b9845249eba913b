"""The loops that the k-means algorithms share.

Which cluster a point joins can turn on the last bit of a distance, and every later step turns on
that. So each sum here runs in one fixed order, the one that gives R's bits, and speed comes from
working on many points at once and from leaving out work whose outcome is certain.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.compiler import Form, lean_kernel

BATCH = 128


class Problem(NamedTuple):
    """What every start of a fit has in common."""

    x: Floats
    iter_max: int
    total_squares: float
    diameter: float  # no point is further than this from any centre
    rounding: float  # more than rounding can change a distance, or move a centre in one update
    form: Form
    after_pass: Callable[[], None]


class Fit(NamedTuple):
    """The outcome of one start."""

    labels: Ints
    centres: Floats
    sizes: Floats
    within_squares: Floats
    iterations: int
    converged: bool
    cycling: bool = False  # Hartigan-Wong gave up in its quick-transfer stage


class Batch(NamedTuple):
    """A few points, laid out so that the processor can handle several at a time."""

    rows: Ints
    columns: Floats
    squares: Floats
    excluded: Ints
    nearest: Ints
    second: Ints
    nearest_square: Floats
    second_square: Floats


def new_batch(x: Floats) -> Batch:
    """Room for `rank_centres` to work in."""
    ints, floats = np.full((4, BATCH), -1, np.int64), np.empty((3, BATCH))
    # Rows of a length that is no power of two do not compete for the same lines of the cache.
    columns = np.empty((x.shape[1], min(len(x), BATCH + 8)))
    return Batch(ints[0], columns, floats[0], ints[1], ints[2], ints[3], floats[1], floats[2])


@lean_kernel
def squared_distance(x: Floats, row: int, centres: Floats, cluster: int) -> float:
    total = 0.0
    for j in range(x.shape[1]):
        difference = x[row, j] - centres[cluster, j]
        total += difference * difference
    return total


@lean_kernel
def rank_centres(x: Floats, centres: Floats, weights: Floats, batch: Batch, count: int) -> None:
    """Find the two centres of least weighted squared distance from each of a batch's `count` rows.

    The first of equals wins. A row's excluded centre, and a centre that is NaN, never do.
    """
    rows, columns, squares, excluded, nearest, second, nearest_square, second_square = batch
    p = x.shape[1]
    for b in range(count):
        row = rows[b]
        for j in range(p):
            columns[j, b] = x[row, j]
    for b in range(count):
        nearest_square[b] = second_square[b] = math.inf
        nearest[b] = second[b] = 0
        squares[b] = 0.0
    for cluster in range(len(centres)):
        # Two columns at a time halve the traffic through `squares`.
        for pair in range(p // 2):
            left, right = 2 * pair, 2 * pair + 1
            left_centre, right_centre = centres[cluster, left], centres[cluster, right]
            for b in range(count):
                u, v = columns[left, b] - left_centre, columns[right, b] - right_centre
                squares[b] = squares[b] + u * u + v * v
        if p % 2:
            last_centre = centres[cluster, p - 1]
            for b in range(count):
                u = columns[p - 1, b] - last_centre
                squares[b] += u * u
        weight = weights[cluster]
        for b in range(count):
            square = math.inf if excluded[b] == cluster else squares[b] * weight
            squares[b] = 0.0
            best, next_best, leader, follower = nearest_square[b], second_square[b], nearest[b], second[b]
            wins, places = square < best, square < next_best
            second_square[b] = best if wins else square if places else next_best
            second[b] = leader if wins else cluster if places else follower
            nearest_square[b] = square if wins else best
            nearest[b] = cluster if wins else leader


@lean_kernel
def rank_run(x: Floats, centres: Floats, weights: Floats, batch: Batch, start: int) -> int:
    """Rank the centres for a batch of consecutive rows, and say how many those are."""
    count = min(BATCH, len(x) - start)
    for b in range(count):
        batch.rows[b] = start + b
    rank_centres(x, centres, weights, batch, count)
    return count


@lean_kernel
def lead(batch: Batch, b: int) -> float:
    """How much nearer a ranked row's nearest centre is than its second."""
    return math.sqrt(batch.second_square[b]) - math.sqrt(batch.nearest_square[b])


@lean_kernel
def assign_two_nearest(
    x: Floats, centres: Floats, ones: Floats, batch: Batch, nearest: Ints, second: Ints
) -> None:
    for start in range(0, len(x), BATCH):
        for b in range(rank_run(x, centres, ones, batch, start)):
            nearest[start + b] = batch.nearest[b]
            second[start + b] = batch.second[b]


@lean_kernel
def find_means(x: Floats, labels: Ints, centres: Floats, sizes: Floats) -> None:
    """Fill in each cluster's size and mean, which is NaN if it is empty."""
    for cluster in range(len(centres)):
        sizes[cluster] = 0.0
        for j in range(x.shape[1]):
            centres[cluster, j] = 0.0
    for row in range(len(x)):
        label = labels[row]
        sizes[label] += 1.0
        for j in range(x.shape[1]):
            centres[label, j] += x[row, j]
    for cluster in range(len(centres)):
        for j in range(x.shape[1]):
            centres[cluster, j] = centres[cluster, j] / sizes[cluster] if sizes[cluster] else math.nan


@lean_kernel
def add_squares(x: Floats, labels: Ints, centres: Floats, width: int, totals: Floats) -> None:
    """Add up each cluster's squared deviations, going down `width` columns at a time."""
    for first in range(0, x.shape[1], width):
        for row in range(len(x)):
            label = labels[row]
            total = totals[label]
            for j in range(width):
                difference = x[row, first + j] - centres[label, first + j]
                total += difference * difference
            totals[label] = total


@lean_kernel
def measure_spread(x: Floats, mean: Floats) -> tuple[float, float]:
    """Fill in `mean`, a row of zeros; return the sum and the largest of the squared distances from it."""
    for row in range(len(x)):
        for j in range(x.shape[1]):
            mean[0, j] += x[row, j] - x[0, j]
    for j in range(x.shape[1]):
        mean[0, j] = x[0, j] + mean[0, j] / len(x)
    total = lost = largest = 0.0
    for row in range(len(x)):
        square = squared_distance(x, row, mean, 0)
        largest = max(largest, square)
        before, total = total, total + square
        lost += square - (total - before)
    return total + lost, largest
