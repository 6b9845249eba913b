"""Exact tails of the Kolmogorov-Smirnov statistics."""

from __future__ import annotations

import functools
import math

import numpy as np

from rlike.numeric.arrays import Bools
from rlike.numeric.distributions.special import scipy_special
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.execution.threads import blocks

# Each step multiplies the vector by less than e, so these cannot overflow.
_STEPS_UNSCALED = 32


def one_sample_tail(d: float, n: int) -> float:
    """P(D >= d), two-sided, by Durbin's matrix as in Marsaglia, Tsang and Wang (2003)."""
    special = scipy_special()
    one_sided = float(special.smirnov(n, d))
    # Here the chance of crossing both bounds is zero, or lost in rounding beside that of crossing one.
    if d >= 0.5 or one_sided < 1e-5:
        return min(2 * one_sided, 1)
    k = int(n * d) + 1
    size, h = 2 * k - 1, k - n * d
    require_memory(4 * size * size, "the exact distribution of D")
    steps = np.subtract.outer(np.arange(size), np.arange(size)) + 1
    matrix, powers = (steps >= 0).astype(float), h ** np.arange(1, size + 1)
    matrix[:, 0] -= powers
    matrix[-1] -= powers[::-1]
    matrix[-1, 0] += max(2 * h - 1, 0) ** size
    matrix *= special.rgamma(steps + 1)
    # The factor n! / n^n goes in as a logarithm, and so does the growth of the vector.
    vector, log_scale = np.eye(size)[k - 1], math.lgamma(n + 1) - n * math.log(n)
    for steps_taken in blocks(n, _STEPS_UNSCALED):
        for _ in range(steps_taken.start, steps_taken.stop):
            vector = matrix.dot(vector)
        if (largest := vector.max()) <= 0:
            return 1.0
        vector, log_scale = vector / largest, log_scale + math.log(largest)
    return float(1 - vector[k - 1] * math.exp(log_scale))


def two_sample_tail(d: float, m: int, n: int, ends_tie: Bools, two_sided: bool) -> float:
    """The chance that F_x - F_y, or its size, reaches d when the pooled values are dealt out at random.

    The deal is a lattice path (Hodges 1957), and the gap counts only after the last of some tied values
    (Schroer and Trenkler 1995). Adding up what crosses the bound keeps a small tail accurate.
    """
    return _crossing_chance(round(d * m * n), m, n, ends_tie.tobytes(), two_sided)


@functools.lru_cache(maxsize=1024)
def _crossing_chance(bound: int, m: int, n: int, ends_tie: bytes, two_sided: bool) -> float:
    """A simulation meets the same few bounds again and again."""
    taken = np.arange(m + 1)
    inside, crossed = (taken == 0).astype(float), 0.0
    for step in range(m + n):
        to_x = inside * (m - taken) / (m + n - step)
        inside = inside * np.maximum(n - step + taken, 0) / (m + n - step)
        inside[1:] += to_x[:-1]
        if ends_tie[step]:
            gap = taken * n - (step + 1 - taken) * m
            is_out = (np.abs(gap) if two_sided else gap) >= bound
            crossed += inside[is_out].sum()
            inside[is_out] = 0
    return crossed
