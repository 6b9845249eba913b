"""Principal axes of a data matrix, and of a matrix of distances."""

from __future__ import annotations

from functools import reduce

import numpy as np

from rlike.numeric.arrays import AnyArray, Floats
from rlike.numeric.execution.row_blocks import block_product, centred_blocks, map_blocks, rows_in_a_block
from rlike.numeric.linalg import lapack
from rlike.numeric.statistics import moments

# Forming the scatter matrix multiplies rounding error by about its condition number.
_WORST_CONDITION = 1e4
# A singular value this much smaller than the largest is rounding error.
_DEPENDENT = 1e-10


def principal_axes(x: Floats, center: Floats, spread: Floats) -> tuple[Floats, Floats]:
    """Singular values and right singular vectors of `(x - center) / spread`.

    The signs of the vectors depend only on the first p rows and on the scatter of the others. So a
    tall matrix is replaced by those rows on top of a p x p root of that scatter, and keeps R's signs.
    """
    columns = x.shape[1]
    if _is_tall(x):
        equivalent = np.vstack([x[:columns] - center, _scatter_root(x[columns:], center)])
    else:
        equivalent = x - center
    equivalent /= spread
    if not np.isfinite(equivalent).all():
        raise np.linalg.LinAlgError("its values are so large that their sums overflow")
    _, values, axes = lapack.svd(equivalent)
    return values, axes.T


def thin_svd(x: AnyArray) -> tuple[AnyArray, Floats, AnyArray]:
    """As `lapack.svd`. The left vectors of a tall, well-conditioned matrix come from the right ones."""
    if _is_tall(x) and not np.iscomplexobj(x):
        origin = np.zeros(x.shape[1])
        values, axes = principal_axes(x, origin, np.ones(x.shape[1]))
        if values[-1] * _WORST_CONDITION**0.5 > max(values[0], 1e-290):
            return project(x, origin, axes / values), values, axes.T
    return lapack.svd(x)


def _is_tall(x: AnyArray) -> bool:
    return len(x) > max(4 * x.shape[1], rows_in_a_block(x.shape[1]))


def _scatter_root(x: Floats, center: Floats) -> Floats:
    """A square `root` whose `root.T @ root` is the scatter, even in its smallest directions."""
    with np.errstate(all="ignore"):
        if (root := moments.accurate_root(moments.scatter(x, center), _WORST_CONDITION)) is not None:
            return root
    root = np.empty((0, x.shape[1]))
    for _, centred in centred_blocks(x, center):
        root = lapack.qr_triangle(np.vstack([root, centred]))
    return root


def project(x: Floats, center: Floats, axes: Floats) -> Floats:
    """`(x - center) @ axes`, without a centred copy of `x`."""
    scores = np.empty((len(x), axes.shape[1]), order="F" if x.flags.f_contiguous else "C")
    with np.errstate(all="ignore"):
        return map_blocks(lambda centred: block_product(centred, axes), x, center, scores)


def whitened(x: Floats, center: Floats, spread: Floats, divisor: int) -> Floats:
    """Principal component scores, scaled so that their scatter over `divisor` is the identity."""
    values, axes = principal_axes(x, center, spread)
    if len(values) < x.shape[1] or not values[-1] > _DEPENDENT * values[0]:
        raise lapack.SingularMatrixError("its columns depend linearly on each other")
    return project(x, center, axes / spread[:, None] * (divisor**0.5 / values))


def doubly_centred(matrix: Floats) -> Floats:
    """The matrix less its row means, and then less its column means."""
    # Added one by one, to round as R does: that decides whether a zero eigenvalue counts as positive.
    centred: Floats = matrix - (reduce(np.add, matrix.T) / len(matrix))[:, None]
    centred -= reduce(np.add, centred) / len(matrix)
    return centred


def additive_constant(distances: Floats) -> float:
    """The least constant that makes dissimilarities Euclidean when added to them (Cailliez, 1983)."""
    size = len(distances)
    companion = np.block(
        [
            [np.zeros((size, size)), -doubly_centred(distances**2)],
            [-np.eye(size), 2 * doubly_centred(distances)],
        ]
    )
    return float(lapack.general_eigenvalues(companion).real.max())
