"""Fuzzy clusters from dissimilarities: Kaufman and Rousseeuw (1990), Finding Groups in Data, chapter 4."""

from __future__ import annotations

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.execution.kernels import fastest, kernel


def block_start(n: int, k: int) -> Floats:
    """Runs of consecutive objects belong nine tenths to one cluster each."""
    own = np.minimum(np.arange(n) // (n // k), k - 1)[:, None] == np.arange(k)
    return np.where(own, 0.9, 0.1 / (k - 1)) if k > 1 else np.ones((n, 1))


def memberships(
    square: Floats, start: Floats, exponent: float, most: int, tolerance: float
) -> tuple[Floats, float, int | None]:
    """The memberships, their criterion, and the number of passes if that has settled."""
    powers = np.ascontiguousarray(start.T) ** exponent
    criterion, settled_at = np.inf, None
    sizes, spreads = powers.sum(axis=1), (powers * (powers @ square)).sum(axis=1)
    for done in range(most + 1):
        before, criterion = criterion, float((spreads / sizes).sum() / 2)
        if abs(before - criterion) <= tolerance * criterion:
            settled_at = done
        if settled_at or done == most:
            break
        fastest(_one_pass, 20 * powers.size)(square, exponent, powers, sizes, spreads)
    return powers.T ** (1 / exponent), criterion, settled_at


@kernel
def _one_pass(square: Floats, exponent: float, powers: Floats, sizes: Floats, spreads: Floats) -> None:
    """Each object in turn takes the memberships that suit the clusters as they then are."""
    for i in range(len(square)):
        pulls = powers @ square[i]
        gaps = pulls / sizes - spreads / (2 * sizes * sizes)
        least = gaps.min()
        shares = (least / gaps) ** (1 / (exponent - 1)) if least > 0 else 1.0 * (gaps == least)
        new = (shares / shares.sum()) ** exponent
        change = new - powers[:, i]
        powers[:, i] = new
        sizes += change
        spreads += 2 * change * pulls
