"""Plane geometry of outlines: shading lines and convex hulls."""

from __future__ import annotations

import math

import numpy as np

from rlike.numeric.arrays import Floats, Ints

_MOST_LINES = 20_000


def hatch_lines(outline: Floats, density: float, degrees: float) -> Floats:
    """The ends (n x 2 x 2) of parallel lines, `density` to a unit, that lie inside a polygon."""
    if not density or np.isnan(outline).any():
        return np.empty((0, 2, 2))
    turn = np.exp(1j * math.radians(degrees))
    start = outline @ [1, 1j] / turn
    end = np.roll(start, -1)
    first = max(math.ceil(start.imag.min() * density), -_MOST_LINES)
    last = min(math.floor(start.imag.max() * density), _MOST_LINES)
    crossings = [np.empty(0, dtype=complex)]
    for level in np.arange(first, last + 1) / density:
        crosses = (start.imag <= level) != (end.imag <= level)
        a, b = start[crosses], end[crosses]
        crossings.append(np.sort(a.real + (level - a.imag) * (b - a).real / (b - a).imag) + 1j * level)
    ends = np.concatenate(crossings).reshape(-1, 2) * turn
    return np.stack([ends.real, ends.imag], axis=-1)


def convex_hull(points: Floats) -> Ints:
    """The corners of the convex hull of n x 2 points, by quickhull (Eddy 1977), in no set order."""
    # Scaling by powers of two is exact, and keeps the products below from overflowing.
    points = np.ldexp(points, -np.frexp(np.abs(points).max(axis=0))[1])
    order = np.lexsort(points.T[::-1])
    left, right = int(order[0]), int(order[-1])
    if (points[left] == points[right]).all():
        return np.array([left])
    corners, everything = [left, right], np.arange(len(points))
    pending = [(left, right, everything), (right, left, everything)]
    while pending:
        a, b, candidates = pending.pop()
        edge, offsets = points[b] - points[a], points[candidates] - points[a]
        heights = edge[0] * offsets[:, 1] - edge[1] * offsets[:, 0]
        if len(heights) and heights.max() > 0:
            # Of several equally far out, only the two at the ends are corners.
            tied = np.flatnonzero(heights == heights.max())
            apex, outside = int(candidates[tied[np.argmin(offsets[tied] @ edge)]]), candidates[heights > 0]
            corners.append(apex)
            pending += [(a, apex, outside), (apex, b, outside)]
    return np.array(corners)
