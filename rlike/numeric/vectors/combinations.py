"""Counting and listing the ways to choose k things from n."""

from __future__ import annotations

import itertools
import math

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.scipy_routines import special

# Below this, rounding SciPy's estimate gives the exact count.
_SAFE_TO_ROUND = 1e12
# So few counts, of choices from so few things, are quicker in Python's integers.
_FEW, _SMALL = 20, 1000


def binomial_coefficients(n: Floats, k: Floats) -> Floats:
    """R's choose: k is rounded, n may be any number, and counts are exact."""
    n, k = np.broadcast_arrays(n, np.rint(k))
    if n.size <= _FEW:
        pairs = list(zip(n.ravel().tolist(), k.ravel().tolist()))
        if all(top.is_integer() and 0 <= bottom <= top <= _SMALL for top, bottom in pairs):
            return np.array([_count(top, int(bottom)) for top, bottom in pairs]).reshape(n.shape)
    is_whole = n == np.floor(n)
    is_reflected = is_whole & (n < 0)
    top = np.where(is_reflected, k - n - 1, n)
    result: Floats = special.binom(top, k)
    np.rint(result, out=result, where=is_whole)
    is_counted = (abs(result) >= _SAFE_TO_ROUND) & (abs(result) < 1e308) & (is_whole | (k < 1000))
    result[is_counted] = list(map(_count, top[is_counted].tolist(), k[is_counted].astype(int).tolist()))
    result[is_whole & (k > top)] = 0
    result[is_reflected] *= np.where(k[is_reflected] % 2 == 1, -1, 1)
    is_infinite = np.isinf(n)
    result[is_infinite] = n[is_infinite] ** k[is_infinite]
    result[(k < 0) | np.isinf(k)] = 0
    return result


def _count(n: float, k: int) -> float:
    return float(math.comb(int(n), k)) if n.is_integer() else math.prod((n - i) / (i + 1) for i in range(k))


def all_combinations(n: int, k: int) -> Ints:
    """Each choice of k of the positions 0 to n - 1 as a row, in dictionary order."""
    count = math.comb(n, k)
    positions = itertools.chain.from_iterable(itertools.combinations(range(n), k))
    return np.fromiter(positions, np.intp, count * k).reshape(count, k)
