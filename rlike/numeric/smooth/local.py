"""Smoothers that average the neighbours of each point. Their `x` is in increasing order."""

from __future__ import annotations

from bisect import bisect_right

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.threads import blocks
from rlike.numeric.statistics.quantiles import quantiles

# The standard deviation that puts the quartiles of a normal kernel at a quarter of the bandwidth.
_NORMAL_SCALE = 0.3706506
_WEIGHTS_IN_A_BATCH = 16_000


@np.errstate(all="ignore")
def kernel_averages(x: Floats, y: Floats, points: Floats, bandwidth: float, is_normal: bool) -> Floats:
    """Nadaraya (1964) and Watson (1964). NaN where no data are within reach."""
    spread = _NORMAL_SCALE * bandwidth
    reach = 4 * spread if is_normal else bandwidth / 2
    starts, stops = np.searchsorted(x, points - reach), np.searchsorted(x, points + reach, side="right")
    averages = np.full(len(points), np.nan)
    for i in np.flatnonzero(stops > starts):
        near = slice(starts[i], stops[i])
        if is_normal:
            weights = np.exp(-0.5 * ((x[near] - points[i]) / spread) ** 2)
            averages[i] = weights @ y[near] / weights.sum()
        else:
            averages[i] = y[near].mean()
    return averages


@np.errstate(all="ignore")
def robust_local_lines(x: Floats, y: Floats, share: float, passes: int, delta: float) -> Floats:
    """LOWESS: Cleveland (1979), JASA 74, 829-836, with `passes` that discount large residuals."""
    if len(x) < 2:
        return y.copy()
    count, anchors = max(int(min(share, 1) * len(x) + 1e-7), 2), _anchors(x, delta)
    centres = x[anchors]
    lefts = np.searchsorted(x[:-count] + x[count:], 2 * centres)
    radii = np.maximum(centres - x[lefts], x[lefts + count - 1] - centres)
    stops = np.maximum(lefts + count, np.searchsorted(x, centres, side="right"))
    trust, least_spread = np.ones(len(x)), 0.001 * (x[-1] - x[0])
    # Each batch of neighbouring lines shares a stretch of the data.
    batches = blocks(len(anchors), max(_WEIGHTS_IN_A_BATCH // len(x), 1))
    for _ in range(passes + 1):
        heights = y[anchors]
        for rows in batches:
            near = slice(lefts[rows][0], stops[rows][-1])
            offsets = x[near] - centres[rows, None]
            weights = tapered(np.abs(offsets), radii[rows, None], 3)
            weights *= trust[near]
            _fit_lines(offsets, y[near], weights, least_spread, heights[rows])
        smooth = np.interp(x, centres, heights)
        errors = np.abs(y - smooth)
        if (cutoff := 6 * quantiles(errors, 0.5)[0]) < 1e-7 * errors.sum() / len(x):
            break
        trust = tapered(errors, cutoff, 2)
    return np.asarray(smooth)


def _fit_lines(offsets: Floats, y: Floats, weights: Floats, least_spread: float, heights: Floats) -> None:
    """Set `heights` from the line of each row that has any weight. The two matrices are overwritten."""
    totals = weights.sum(axis=1)
    levels, middles = weights @ y / totals, np.vecdot(weights, offsets) / totals
    offsets -= middles[:, None]
    weights *= offsets
    squares = np.vecdot(weights, offsets)
    np.subtract(levels, middles * (weights @ y) / squares, levels, where=squares > totals * least_spread**2)
    np.copyto(heights, levels, where=totals > 0)


def _anchors(x: Floats, delta: float) -> Ints:
    """The places of a fit: the last point within `delta` of the one before, or else the next."""
    found, sorted_x = [0], x.data
    while (latest := sorted_x[found[-1]]) < sorted_x[-1]:
        found.append(max(bisect_right(sorted_x, latest), bisect_right(sorted_x, latest + delta) - 1))
    return np.array(found)


def tapered(distances: Floats, radius: Floats | float, power: int) -> Floats:
    """Bisquare or tricube weights, rounded to 1 and 0 within a thousandth of either end."""
    weights: Floats = distances / radius
    weights *= weights if power == 2 else weights * weights
    np.subtract(1, weights, out=weights)
    weights *= weights if power == 2 else weights * weights
    weights[distances <= 0.001 * radius] = 1
    weights[distances > 0.999 * radius] = 0
    return weights
