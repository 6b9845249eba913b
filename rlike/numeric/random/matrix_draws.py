"""Multinomial and Wishart draws."""

from __future__ import annotations

import functools
import math
from itertools import accumulate

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.random import stream
from rlike.numeric.random.continuous_draws import chi_squares
from rlike.numeric.random.count_draws import binomials


def multinomials(n: int, size: int, weights: Floats) -> Ints:
    """A column of counts for each draw. Each class takes a binomial share of what the earlier ones left."""
    shares, counts = _shares(*weights.tolist()), []
    for _ in range(n):
        left = float(size)
        for share in shares:
            count = binomials.one((left, share)) if left and 0 < share < 1 else left * share
            counts.append(count)
            left -= count
    return np.array(counts, np.int32).reshape(n, len(shares)).T


@functools.lru_cache(64)
def _shares(*weights: float) -> list[float]:
    *_, total = accumulate(weights)
    # In whole numbers, and so exactly, because a binomial draw changes as its probability passes one half.
    ratios = [(weight / total).as_integer_ratio() for weight in weights]
    unit = max(bottom for _, bottom in ratios)
    p = [top * unit // bottom for top, bottom in ratios]
    return [own / rest if own else 0.0 for own, rest in zip(p, list(accumulate(p[::-1]))[::-1])]


def wisharts(n: int, df: float, root: Floats) -> Floats:
    """A stack of n matrices with mean `df * root.T @ root`, by Bartlett's (1933) decomposition."""
    triangles = np.zeros((n, *root.shape))
    for triangle in triangles:
        for j in range(len(root)):
            triangle[j, j] = math.sqrt(chi_squares.one((df - j,)))
            triangle[:j, j] = stream.normals(j)
    factors = triangles @ root
    return np.asarray(factors.mT @ factors)
