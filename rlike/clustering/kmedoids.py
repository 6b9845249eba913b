"""k-medoids clustering: the proven optimum, as in R's clue package."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export, method
from rlike.language.generics import render
from rlike.numeric.arrays import Floats
from rlike.numeric.cluster.kmedoids import MOST_OBJECTS, TooHard, best_medoids
from rlike.numeric.execution.memory import require_memory
from rlike.values import Double, Positions, Record, RError, Vector
from rlike.values.departures import departing
from rlike.values.inputs import NumericMatrix, as_number, numeric_matrix, require_finite
from rlike.values.types.dist import Dist
from rlike.values.types.vector import positions_from

_ADVICE = "pam(x, k) finds good medoids quickly, without the proof"


class KMedoids(Record):
    """A k-medoids clustering.

    Attributes:
        cluster: Each object's cluster, from 1 to k, in the order of `medoid_ids`.
        medoid_ids: The positions of the medoids, in increasing order.
        criterion: The sum of the dissimilarities between the objects and their medoids.
    """

    R_CLASS = ("kmedoids",)
    cluster: Vector
    medoid_ids: Positions
    criterion: float


@export(rows=("x",))
def kmedoids(x: Any, k: Any) -> KMedoids:
    """The k objects whose total dissimilarity to the others, each to its nearest, is provably least.

    A thousand objects in a few clusters take seconds. A problem that cannot be proved in a few minutes raises
    an error, and is one for `pam`.

    Args:
        x: A `dist`, or a square matrix whose element [i, j] is the cost of giving object i the medoid j.
        k: The number of medoids.

    Returns:
        A `KMedoids`, with `cluster`, `medoid_ids` and `criterion`.

    >>> kmedoids(dist(c(0, 1, 3, 10, 11, 15)), 2).medoid_ids
    [1] 2 5
    """
    costs = _costs_by_medoid(x)
    n, count = len(costs), as_number(k, "k")
    if not (1 <= count <= n and count.is_integer()):
        departing("for an impossible k, R's kmedoids gives no medoids and a criterion of 0")
        raise RError(f"'k' must be a whole number from 1 to the {n} objects of 'x', but is {count:g}")
    try:
        medoids = best_medoids(costs, int(count))
    except TooHard as cause:
        raise RError(
            f"proving the best {count:g} medoids of {n} objects is out of reach: {cause}. {_ADVICE}"
        ) from None
    to_medoids = costs[medoids]
    cluster, least = to_medoids.argmin(axis=0), to_medoids.min(axis=0)
    # A medoid as near to another as to itself stays in its own cluster, so that none is empty.
    at_home = np.flatnonzero(costs[medoids, medoids] == least[medoids])
    cluster[medoids[at_home]] = at_home
    with np.errstate(over="ignore"):
        criterion = Double(least.sum())
    if criterion and not 1e-9 < abs(criterion) < 1e20:
        departing("R's kmedoids fails at very small or large scales")
    return KMedoids(
        {"cluster": Vector(cluster + 1), "medoid_ids": positions_from(medoids), "criterion": criterion}
    )


def _costs_by_medoid(x: Any) -> Floats:
    if isinstance(x, Dist):
        _check_size(x.n_objects)
        m = NumericMatrix(x.square().T, None, None)
    else:
        m = numeric_matrix(x, "x")
        n, columns = m.data.shape
        if n != columns:
            departing("for raw data, R's kmedoids gives no medoids and a criterion of 0")
            raise RError(
                f"'x' must be a dist or a square matrix, but is {n} x {columns}: for data, pass dist(x)"
            )
        _check_size(n)
    require_finite(m, "x")
    return m.data.T


def _check_size(n: int) -> None:
    if n > MOST_OBJECTS:
        raise RError(f"'x' has {n:,} objects, and a proof is out of reach beyond {MOST_OBJECTS:,}. {_ADVICE}")
    require_memory(5 * n * n, f"kmedoids of {n:,} objects")


@method(render, KMedoids)
def _render(x: KMedoids, **options: Any) -> str:
    return (
        f"A k-medoids clustering of {len(x.cluster)} objects into {len(x.medoid_ids)} clusters.\n"
        f"Medoid ids:\n{render(x.medoid_ids, **options)}"
        f"Class ids:\n{render(x.cluster, **options)}"
        f"Criterion:\n{render(x.criterion, **options)}"
    )
