"""Fisher's linear discriminants, and triangular roots of scatter matrices with the signs R gives them.

The method is Fisher's (1936), for several classes as in Rao (1948) and Ripley (1996, chapter 3).
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.classify.gaussian_classes import FEW_VALUES, ClassMoments, take_rows
from rlike.numeric.linalg import lapack
from rlike.numeric.statistics.moments import accurate_root


def scatter_root(scatter: Floats, count: int, centred_rows: Callable[[int], Floats]) -> Floats:
    """The triangle of the QR decomposition of `count` centred rows, whose scatter is known.

    `centred_rows(m)` gives the first m of them. Where it is accurate the triangle comes from the scatter,
    and only a few rows are read.
    """
    width = len(scatter)
    if count <= 2 * width or (root := accurate_root(scatter)) is None:
        return lapack.qr_triangle(centred_rows(count))
    return root * _householder_signs(centred_rows(width) @ lapack.triangular_inverse(root))[:, None]


def _householder_signs(top_of_q: Floats) -> Floats:
    """The signs Householder's method gives the diagonal, from the top block of Q (Ballard et al., 2015)."""
    block, signs = top_of_q.copy(), np.empty(len(top_of_q))
    for step in range(len(block)):
        signs[step] = -1.0 if block[step, step] >= 0 else 1.0
        multipliers = block[step + 1 :, step] / (block[step, step] - signs[step])
        block[step + 1 :, step + 1 :] -= np.outer(multipliers, block[step, step + 1 :])
    return signs


def class_root(x: Floats, classes: Ints, moments: ClassMoments, k: int) -> Floats:
    """The triangular root of the scatter of class `k`."""
    rows = (classes == k).nonzero()[0]
    if len(rows) * x.shape[1] <= FEW_VALUES:
        return lapack.qr_triangle(take_rows(x, rows) - moments.means[k])
    return scatter_root(moments.scatters[k], len(rows), lambda m: take_rows(x, rows[:m]) - moments.means[k])


def dependent_columns_of_root(root: Floats) -> list[int]:
    """The first set of collinear columns, by the tolerance of R's QR; one column if it is constant."""
    sizes = np.abs(root).max(axis=0)
    if not sizes.all():
        return [int(np.argmin(sizes))]
    unit = root / sizes
    unit /= np.sqrt(np.vecdot(unit.T, unit.T))
    dependent = (np.abs(unit.diagonal()) < 1e-7).nonzero()[0]
    if not dependent.size:
        return []
    column = int(dependent[0])
    slopes = lapack.triangular_solve(unit[:column, :column], unit[:column, column])
    return [*np.flatnonzero(np.abs(slopes) > 1e-6).tolist(), column]


def within_class_sphering(
    x: Floats, classes: Ints, moments: ClassMoments, divisor: float, tolerance: float
) -> Floats:
    """A (p, rank) matrix that gives the pooled covariance unit variance in every direction it keeps.

    Directions in which the standardised variables vary by no more than `tolerance` are dropped.
    """
    scatter = moments.scatters.sum(axis=0)
    spreads = np.sqrt(scatter.diagonal() / (len(x) - 1))

    def centred_rows(count: int) -> Floats:
        return np.asarray(x[:count] - moments.means.take(classes[:count], axis=0))

    # LAPACK itself reduces a tall matrix to its triangle first, so either way the signs are R's.
    is_tall = len(x) > 2 * x.shape[1] and x.size > FEW_VALUES
    factor = scatter_root(scatter, len(x), centred_rows) if is_tall else centred_rows(len(x))
    _, sizes, directions = lapack.svd(factor / (spreads * np.sqrt(divisor)))
    kept = sizes > tolerance
    return np.asarray(directions[kept].T / sizes[kept] / spreads[:, None])


def canonical_directions(
    means: Floats, priors: Floats, sphering: Floats, weight: float, tolerance: float
) -> tuple[Floats, Floats]:
    """The directions along which the sphered means spread most, and the spread along each."""
    between = np.sqrt(weight * priors)[:, None] * (means - priors @ means) @ sphering
    _, spreads, directions = lapack.svd(between)
    kept = spreads > tolerance * spreads[0]
    kept[len(means) - 1 :] = False
    return sphering @ directions[kept].T, spreads[kept]
