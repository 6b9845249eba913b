"""k-means clustering."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.language import export, method
from rlike.language.generics import fitted, render
from rlike.numeric.arrays import Floats
from rlike.numeric.cluster import kmeans as algorithms
from rlike.numeric.cluster.hartigan_wong import QUICK_PASSES
from rlike.values import Array, Double, Integer, Record, RStops, Vector, warn
from rlike.values.conditions import stops_if
from rlike.values.inputs import (
    NumericMatrix,
    as_choice,
    as_count,
    numeric_matrix,
    require_entries,
    require_finite,
)
from rlike.values.interop.alignment import matched_columns
from rlike.values.types import storage
from rlike.values.types.value import numbered_labels

_GAVE_UP_ITERATING, _GAVE_UP_TRANSFERRING = 2, 4


class KMeans(Record):
    """A k-means clustering of n points into k clusters, in p dimensions.

    Attributes:
        cluster: Each point's cluster, from 1 to k.
        centers: The k x p cluster means.
        totss: The sum of squares about the mean of all the points.
        withinss: Each cluster's sum of squares about its own mean.
        tot_withinss: The sum of `withinss`, which k-means tries to make small.
        betweenss: `totss - tot_withinss`.
        size: The number of points in each cluster.
        iter: The number of iterations; `iter_max + 1` if they did not suffice.
        ifault: 2 if the iterations ran out, 4 if Hartigan-Wong's quick transfers did. Otherwise 0 for
            Hartigan-Wong and None for the others.
    """

    R_CLASS = ("kmeans",)
    cluster: Vector
    centers: Array
    totss: float
    withinss: Vector
    tot_withinss: float
    betweenss: float
    size: Vector
    iter: int
    ifault: int | None


@export(draws=True, rows=("x",))
def kmeans(
    x: Any,
    centers: Any,
    iter_max: Any = 10,
    nstart: Any = 1,
    algorithm: Any = "Hartigan-Wong",
    trace: Any = False,
) -> KMeans:
    """Split the rows of `x` into clusters with a small sum of squares about their means.

    Args:
        x: An n x p matrix or data frame of finite numbers. A vector is one column.
        centers: The number of clusters, to start from that many random rows; or the starting centres.
        iter_max: The most iterations to allow.
        nstart: How many random starts to try. The best is kept.
        algorithm: "Hartigan-Wong", "Lloyd" (also known as "Forgy") or "MacQueen".
        trace: Print Hartigan-Wong's progress; more of it at 2.

    Returns:
        A `KMeans`, with `cluster`, `centers`, `totss`, `withinss`, `tot_withinss`, `betweenss`, `size`,
        `iter` and `ifault`.

    >>> set_seed(1)
    >>> kmeans(iris[:, 1:4], 3, nstart=10).size
    [1] 62 38 50
    """
    m = numeric_matrix(x, "x")
    require_entries(m, "x")
    name = as_choice(algorithm, "algorithm", algorithms.ALGORITHMS)
    start = _count_or_centres(centers, m)
    limit = min(as_count(iter_max, "iter_max", 1), storage.LARGEST_INTEGER - 1)
    tries, detail = as_count(nstart, "nstart", 1), as_count(trace, "trace")
    try:
        found = algorithms.cluster(m.data, start, name, limit, tries, detail)
    except (FloatingPointError, ValueError) as cause:
        require_finite(m, "x")
        raise stops_if(isinstance(cause, ValueError))(str(cause)) from None
    _warn_of_faults(found, limit, tries if isinstance(start, int) else 1)
    return _result(found, m, name)


def _count_or_centres(centers: Any, x: NumericMatrix) -> int | Floats:
    given = None if isinstance(centers, int | float) else numeric_matrix(centers, "centers")
    if given is None or given.data.size == 1:
        return as_count(centers if given is None else given.data.item(), "centers", 1)
    (k, columns), (n, p) = given.data.shape, x.data.shape
    if columns != p:
        raise RStops(f"'centers' must have the {p} columns of 'x', but has {columns}")
    if not 0 < k <= n:
        raise RStops(f"'centers' must have from 1 to {n} rows, the number in 'x', but has {k}")
    given = matched_columns(given, x.column_names, "centers")
    require_finite(given, "centers")
    if len(algorithms.distinct_rows(given.data)) < k:
        raise RStops("'centers' has two equal rows")
    return given.data


def _warn_of_faults(found: algorithms.Clustering, iter_max: int, nstart: int) -> None:
    steps = QUICK_PASSES * len(found.best.labels)

    def report(count: int, fault: str, advice: str) -> None:
        if count:
            share = f" in {count} of {nstart} starts" if nstart > 1 else ""
            warn(f"{fault}{share}: {advice}")

    iterations = "1 iteration" if iter_max == 1 else f"{iter_max} iterations"
    report(found.emptied, "a cluster came out empty", "try other centers")
    report(found.unconverged, f"did not converge in {iterations}", "raise iter_max")
    report(
        found.cycling,
        f"the quick-transfer stage gave up after {steps} steps",
        "restart from the centers found",
    )


def _result(found: algorithms.Clustering, x: NumericMatrix, algorithm: str) -> KMeans:
    fit, k = found.best, len(found.best.centres)
    within = math.fsum(fit.within_squares.tolist())
    # With one cluster the two sums are the same, and rounding should not say otherwise.
    total = within if k == 1 else found.total_squares
    fault: int | None
    if fit.cycling or not fit.converged:
        fault = Integer(_GAVE_UP_TRANSFERRING if fit.cycling else _GAVE_UP_ITERATING)
    else:
        fault = Integer(0) if algorithm == "Hartigan-Wong" and k > 1 else None
    return KMeans(
        {
            "cluster": Vector(fit.labels.view(np.int32) + 1, x.row_names),
            "centers": Array(fit.centres, (numbered_labels(k), x.column_names)),
            "totss": Double(total),
            "withinss": Vector(fit.within_squares),
            "tot.withinss": Double(within),
            "betweenss": Double(total - within),
            "size": Vector(fit.sizes.astype(np.int32)),
            "iter": Integer(fit.iterations),
            "ifault": fault,
        }
    )


@method(fitted, KMeans)
def _fitted(object: KMeans, method: Any = "centers") -> Vector:
    """Each point's centre, or with `method="classes"` its cluster."""
    if as_choice(method, "method", ("centers", "classes")) == "classes":
        return object.cluster.copy()
    rows, (names, columns) = object.cluster.data - 1, object.centers.dimnames
    return Array(object.centers.data[rows], (None if names is None else names[rows], columns))


@method(render, KMeans)
def _render(x: KMeans, **options: Any) -> str:
    share = 100 * x.betweenss / x.totss if x.totss else math.nan
    return (
        f"K-means clustering with {len(x.size)} clusters of sizes {', '.join(x.size.texts())}\n"
        f"\nCluster means:\n{render(x.centers, **options)}"
        f"\nClustering vector:\n{render(x.cluster, **options)}"
        f"\nWithin cluster sum of squares by cluster:\n{render(x.withinss, **options)}"
        f" (between_SS / total_SS = {'NaN' if math.isnan(share) else f'{share:.1f}':>5} %)\n"
        f"\nAvailable components:\n\n{render(Vector(np.asarray(x.r_names)))}"
    ) + "Warning: did *not* converge in specified number of iterations\n" * (x.ifault == _GAVE_UP_ITERATING)
