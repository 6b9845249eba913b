"""Whether a square matrix is symmetric up to rounding, by R's measure."""

from __future__ import annotations

import numpy as np

from rlike.numeric.arrays import AnyArray

# Beyond this share of the largest entry, a difference is not rounding.
_GROSS_ASYMMETRY = 1e-6


@np.errstate(all="ignore")
def mean_difference(target: AnyArray, current: AnyArray, tolerance: float) -> tuple[float, bool]:
    """That of the entries that differ, and whether it is relative: it is not if they are tiny."""
    if not (differ := (target != current) & ~np.isnan(target)).any():
        return 0.0, False
    size, error = np.abs(target[differ]).mean(), np.abs(target[differ] - current[differ]).mean()
    return (error / size, True) if tolerance < size < np.inf else (error, False)


def nearly_equal(target: AnyArray, current: AnyArray, tolerance: float) -> bool:
    has_same_gaps = (np.isnan(target) == np.isnan(current)).all()
    return bool(has_same_gaps and mean_difference(target, current, tolerance)[0] <= tolerance)


def nearly_mirrors(matrix: AnyArray, mirror: AnyArray, tolerance: float, edge_tolerance: float) -> bool:
    """`nearly_equal`, for the whole matrix and for each of its first two and last two rows."""
    rows = range(len(matrix))
    edges_agree = all(nearly_equal(matrix[i], mirror[i], edge_tolerance) for i in {*rows[:2], *rows[-2:]})
    return edges_agree and nearly_equal(matrix, mirror, tolerance)


def is_symmetric(matrix: AnyArray, tolerance: float) -> bool:
    """R's test, but a matrix does not pass merely because all its entries are tiny."""
    mirror = matrix.T.conj()
    if (matrix == mirror).all():
        return True
    with np.errstate(all="ignore"):
        is_gross = np.abs(matrix - mirror).max() > _GROSS_ASYMMETRY * np.abs(matrix).max()
    return not is_gross and nearly_mirrors(matrix, mirror, tolerance, 8 * tolerance)
