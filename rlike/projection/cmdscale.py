"""Classical multidimensional scaling."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.linalg.arguments import failing_as, square_matrix
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.linalg import lapack, principal_axes
from rlike.values import Array, Double, Record, RError, RStops, Vector, warn
from rlike.values.inputs import NumericMatrix, as_count, as_flag, require_finite
from rlike.values.types.dist import Dist
from rlike.values.types.vector import Labels

# Up to this size all eigenvectors are found, as in R, because that also gives R's signs.
_MOST_POINTS_FOR_ALL_VECTORS = 500


class Scaling(Record):
    """`points`, their goodness of fit `GOF`, and the constant `ac` added to the distances.

    The eigenvalues `eig` and the doubly centred squared distances `x` are None unless asked for.
    """

    points: Array
    eig: Vector | None
    x: Array | None
    ac: float
    GOF: Vector


@export(rows=("d",))
def cmdscale(
    d: Any, k: Any = 2, eig: Any = False, add: Any = False, x_ret: Any = False, list_: Any = None
) -> Any:
    """Points in `k` dimensions whose distances are close to `d`. The sign of each axis is arbitrary.

    Args:
        d: A `dist`, or a symmetric matrix of distances.
        k: The number of dimensions.
        eig: Give the eigenvalues too.
        add: First add to the distances the least constant that makes them Euclidean.
        x_ret: Give the doubly centred matrix too.
        list_: Whether to give the list.

    Returns:
        The matrix of points; or a list if `eig`, `add`, `x_ret` or `list_` is set, with `points`, `eig`, `x`,
        `ac` (the constant added) and `GOF` (two shares of the eigenvalues).

    >>> cmdscale(eurodist, eig=True).GOF
    [1] 0.7537543 0.8679134
    """
    eig, add, x_ret = as_flag(eig, "eig"), as_flag(add, "add"), as_flag(x_ret, "x_ret")
    as_list = (eig or add or x_ret) if list_ is None else as_flag(list_, "list_")
    distances, labels = _distances(d, copies=14 if add else 4)
    count = as_count(k, "k", 1)
    if count >= len(distances):
        raise RStops(f"'k' is {count}, but must be less than the number of points, {len(distances)}")
    with failing_as("cannot scale 'd'"):
        constant = principal_axes.additive_constant(distances) if add else 0.0
        centred = principal_axes.doubly_centred(_squares(distances, constant))
        values, vectors = _eigen(centred / -2, count, all_values=as_list)
    kept = int((values[:count] > 0).sum())
    if kept < count:
        warn(
            f"only {kept} of the first {count} eigenvalues are positive, so that is the number of dimensions"
        )
    points = Array(vectors[:, :kept] * np.sqrt(values[:kept]), (labels, None))
    if not as_list:
        return points
    with np.errstate(all="ignore"):
        fit = values[:kept].sum() / np.array([np.abs(values).sum(), np.maximum(values, 0).sum()])
    return Scaling(
        {
            "points": points,
            "eig": Vector(values) if eig else None,
            "x": Array(centred) if x_ret else None,
            "ac": Double(constant),
            "GOF": Vector(fit),
        }
    )


def _distances(d: Any, copies: int) -> tuple[Floats, Labels]:
    """The square matrix and its labels, if there is room for that many `copies` of it."""
    if isinstance(d, Dist):
        require_memory(copies * 2 * len(d), "scaling this many points")
        matrix = NumericMatrix(d.square().T, d.labels, d.labels)
    else:
        matrix = square_matrix(d, "d")
        require_memory(copies * matrix.data.size, "scaling this many points")
    require_finite(matrix, "d")
    return matrix.data, matrix.row_names


def _squares(distances: Floats, constant: float) -> Floats:
    squares = (distances + constant) ** 2
    np.fill_diagonal(squares, distances.diagonal() ** 2)
    if not np.isfinite(squares.sum()):
        raise RError("the distances in 'd' are too large to square: rescale them")
    return squares


def _eigen(inner_products: Floats, count: int, all_values: bool) -> tuple[Floats, Floats]:
    """At least `count` eigenvalues and vectors."""
    if len(inner_products) <= _MOST_POINTS_FOR_ALL_VECTORS:
        return lapack.symmetric_eigen(inner_products)
    values, vectors = lapack.symmetric_eigen(inner_products, count)
    return lapack.symmetric_eigenvalues(inner_products) if all_values else values, vectors
