"""Sums over j of a Poisson weight times a gamma or beta distribution whose shape is raised by j.

`mixed_terms` and `mixed_tail` add up from j = 0 by recurrence, with positive terms only. They give NaN where
that would underflow or take too long. There the `log_far` functions sum in logs, round the largest term.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from rlike.numeric.distributions.special import Reals, beta_tail, gamma_tail, log_beta_term, log_poisson_term
from rlike.numeric.threads import blocks

ROWS_AT_ONCE = 2048
_LATEST_PEAK = 500
_FAR_FROM_UNDERFLOW = 1e-250


class Ladder(NamedTuple):
    """Central distributions at one point, with shapes `shape + j`.

    From j to j + 1 the lower tail falls by a step. The first is `step`, and each is the one before it times
    `(growth + j * extra_growth) / (shape + j + 1)`. `tail(j, lower)` gives a tail directly.
    """

    shape: Reals
    step: Reals
    growth: Reals
    extra_growth: Reals
    tail: Callable[[int, bool], Reals]

    def peak(self, mean: Reals) -> Reals:
        """The j whose step, times its Poisson weight, is the largest."""
        return positive_root(self.shape - mean * self.extra_growth, mean * self.growth)


def gamma_ladder(x: Reals, shape: Reals) -> Ladder:
    step = np.exp(log_poisson_term(shape, x))
    return Ladder(shape, step, x, 0.0, lambda j, lower: gamma_tail(x, shape + j, lower, False))


def beta_ladder(x: Reals, y: Reals, a: Reals, b: Reals) -> Ladder:
    """y is 1 - x."""
    step = np.exp(log_beta_term(a, b, x, y)) / a
    return Ladder(a, step, x * (a + b), x, lambda j, lower: beta_tail(x, y, a + j, b, lower, False))


def mixed_terms(ladder: Ladder, mean: Reals, offset: float = 0) -> Reals:
    """The mixture of steps times shapes: the density times x, or for a beta x (1 - x).

    Each weight is the Poisson probability of `j + offset`.
    """
    count, is_usable = _terms_needed(ladder, ladder.peak(mean), mean)
    total = 0.0
    for j, (weight, step) in enumerate(_weights_and_steps(ladder, mean, offset, count)):
        total = total + weight * (ladder.shape + j) * step
    return _if_usable(total, is_usable)


def mixed_tail(ladder: Ladder, mean: Reals, lower: bool, offset: float = 0) -> Reals:
    """The mixture of lower or upper tails."""
    count, is_usable = _terms_needed(ladder, mean if lower else np.fmax(ladder.peak(mean), mean), mean)
    total = 0.0
    if lower:
        # A lower tail is the last one plus the steps down to it, so a step counts for every weight so far.
        weights = 0.0
        for weight, step in _weights_and_steps(ladder, mean, offset, count):
            weights = weights + weight
            total = total + weights * step
        total = total + weights * ladder.tail(count, True)
    else:
        tail = ladder.tail(0, False)
        for weight, step in _weights_and_steps(ladder, mean, offset, count):
            total, tail = total + weight * tail, tail + step
    return _if_usable(np.minimum(total, 1), is_usable)


def _terms_needed(ladder: Ladder, peak: Reals, mean: Reals) -> tuple[int, Reals]:
    is_usable = (np.maximum(peak, mean) < _LATEST_PEAK) & (ladder.step > _FAR_FROM_UNDERFLOW)
    is_usable &= ladder.shape > 0
    latest = np.max(np.where(is_usable, peak, 0))
    return int(latest + _reach(latest)) + 1, is_usable


def _reach(peak: Reals) -> Reals:
    """How far from the largest term the others still count."""
    return 9 * np.sqrt(peak) + 14


def _weights_and_steps(
    ladder: Ladder, mean: Reals, offset: float, count: int
) -> Iterator[tuple[Reals, Reals]]:
    weight, step, growth = np.exp(log_poisson_term(np.float64(offset), mean)), ladder.step, ladder.growth
    for j in range(1, count + 1):
        yield weight, step
        weight, step = weight * mean / (j + offset), step * growth / (ladder.shape + j)
        growth = growth + ladder.extra_growth


def _if_usable(total: Reals, is_usable: Reals) -> Reals:
    return np.where(is_usable & (total > _FAR_FROM_UNDERFLOW), total, np.nan)[()]


def log_far_mixture(term: Callable[..., Reals], peak: Reals, mean: Reals, *arguments: Reals) -> Reals:
    """log of the sum over j of Poisson(j; mean) exp(term(j, *arguments)), whose largest part is near `peak`.

    The terms spread about sqrt(peak) either way. Where that is wide they vary so smoothly that every
    k-th one, counted k times, gives the same sum.
    """
    columns = np.broadcast_arrays(peak, mean, *arguments)
    out = np.empty(columns[0].size)
    for rows in blocks(len(out), ROWS_AT_ONCE):
        peak, mean, *rest = (each.flat[rows][:, None] for each in columns)
        stride = np.maximum(1, np.floor(np.sqrt(peak) / 4))
        reach = np.ceil(_reach(peak) / stride)
        j = np.maximum(0, np.floor(peak) - reach * stride) + stride * np.arange(
            2 * np.nanmax(reach, initial=0) + 1
        )
        logs = np.where(
            mean > 0, log_poisson_term(j, mean) + term(j, *rest), np.where(j > 0, -np.inf, term(0.0, *rest))
        )
        shift = np.nan_to_num(logs.max(axis=1, keepdims=True), posinf=0, neginf=0)
        sums = np.exp(logs - shift).sum(axis=1, keepdims=True)
        out[rows] = (shift + np.log(stride * sums))[:, 0]
    return out.reshape(columns[0].shape)[()]


def positive_root(b: Reals, c: Reals) -> Reals:
    """The larger root of j^2 + b j = c."""
    root = np.hypot(b / 2, np.sqrt(c))
    return np.minimum(np.where(b > 0, c / (root + b / 2), root - b / 2), 1e150)


def log_far_tail(
    term: Callable[..., Reals], lower: bool, peak: Reals, mean: Reals, *arguments: Reals
) -> Reals:
    """A tail is led by the same term as the density where it is small, and by the likeliest elsewhere."""
    leader = np.fmin(peak, mean) if lower else np.fmax(peak, mean)
    return np.minimum(log_far_mixture(term, leader, mean, *arguments), 0.0)
