"""How many classes a histogram needs, and how many values fall in each."""

from __future__ import annotations

import math

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.statistics.moments import column_means, root_mean_squares
from rlike.numeric.vectors.rounding import round_significant


def sturges_classes(x: Floats) -> int:
    """Sturges (1926): one class for each doubling of the sample."""
    return math.ceil(math.log2(len(x)) + 1)


def scott_classes(x: Floats) -> int:
    """Scott (1979): the width that is best for normal data."""
    spread = float(root_mean_squares(x[:, None], column_means(x[:, None]))[0]) if len(x) > 1 else 0.0
    return _classes_of_width(x, 3.5 * spread * len(x) ** (-1 / 3))


def freedman_diaconis_classes(x: Floats) -> int:
    """Freedman and Diaconis (1981): a width from the quartiles, or from outer quantiles if those tie."""
    # Quartiles that differ only by noise would ask for millions of classes.
    rounded = round_significant(x, np.array(5))
    for tail in 2.0 ** -np.arange(2, 10):
        low, high = np.quantile(rounded, [tail, 1 - tail])
        if high > low:
            return _classes_of_width(x, (high - low) / (1 - 2 * tail) * len(x) ** (-1 / 3))
    return scott_classes(x)


def class_counts(x: Floats, breaks: Floats, right: bool, include_lowest: bool, fuzz: float) -> Ints:
    """The number of values between each pair of sorted breaks; values outside are not counted.

    Breaks move by `fuzz` times a typical width, so that a value which is on a break but for
    rounding lands on the closed side.
    """
    widths = np.diff(breaks)
    if len(breaks) > 5:
        typical = np.median(widths)
    else:
        typical = np.ptp(x) if len(breaks) <= 3 and len(x) else widths[widths > 0].min(initial=np.inf)
    shifts = np.full(len(breaks), fuzz * typical * (1 if right else -1))
    if include_lowest:
        shifts[0 if right else -1] *= -1
    edges, ordered = breaks + shifts, np.sort(x)
    below = np.searchsorted(ordered, edges, side="right" if right else "left")
    if include_lowest:
        end = 0 if right else -1
        below[end] = np.searchsorted(ordered, edges[end], side="left" if right else "right")
    return np.diff(below)


def _classes_of_width(x: Floats, width: float) -> int:
    return max(1, math.ceil(np.ptp(x) / width)) if width > 0 else 1
