"""DBSCAN, and the distances to near neighbours that help to choose its radius."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.engine.inputs import Pars
from rlike.graphics.plots.matplot import matplot
from rlike.graphics.plots.pairs import pairs as plot_pairs
from rlike.graphics.plots.plot import plot
from rlike.language import export, method
from rlike.language.generics import predict, render
from rlike.modelling.new_rows import matching_columns
from rlike.numeric.arrays import Floats
from rlike.numeric.cluster import dbscan as algorithm
from rlike.numeric.execution.memory import require_memory
from rlike.values import Array, Double, Record, RError, RStops, Table, Vector, warn
from rlike.values.inputs import (
    NumericMatrix,
    as_choice,
    as_count,
    as_flag,
    as_number,
    numeric_matrix,
    numeric_vector,
    refuse_arguments,
    require_entries,
    require_finite,
)
from rlike.values.types.dist import Dist
from rlike.values.types.storage import number_text
from rlike.values.types.value import numbered_labels
from rlike.values.types.vector import Labels

_LARGEST_COORDINATE = 1e150


class DenseClusters(Record):
    """Clusters of points that lie densely together."""

    R_CLASS = ("dbscan_fast", "dbscan")

    cluster: Vector
    """The cluster of each point, from 1, or 0 for noise."""
    eps: float
    minPts: float
    metric: str
    borderPoints: bool


@export(rows=("x",))
def dbscan(
    x: Any, eps: Any, minPts: Any = 5, weights: Any = None, borderPoints: Any = True, **search: Any
) -> DenseClusters:
    """Cluster the rows of a matrix, or the objects of a `dist`, by the density of their neighbours.

    Core points within `eps` of each other share a cluster. Points in no cluster are noise, numbered 0.

    Args:
        x: A matrix or data frame of numbers, or a `dist`.
        eps: The radius of a neighbourhood.
        minPts: A point with this many in its neighbourhood, itself included, is a core point.
        weights: How much each point counts.
        borderPoints: Let other points join the cluster of a core point within `eps`.
        **search: R's settings for the search for neighbours.

    Returns:
        A `DenseClusters`, with `cluster`, `eps`, `minPts`, `metric` and `borderPoints`.

    >>> dbscan(c(1, 2, 3, 10, 20, 21), eps=1, minPts=2).cluster
    [1] 1 1 1 0 2 2
    """
    _require_exact_search("dbscan", search)
    radius, least = as_number(eps, "eps"), as_count(minPts, "minPts")
    if radius < 0:
        raise RStops(f"'eps' must not be negative, but is {radius:g}")
    if isinstance(x, Dist):
        n, metric = x.n_objects, x.method or "unknown"
        pairs = algorithm.close_pairs_among(_complete(x), n, radius)
    else:
        points = _points(x, "x").data
        n, metric, pairs = len(points), "euclidean", algorithm.close_pairs(points, radius)
    masses = np.ones(n) if weights is None else numeric_vector(weights, "weights")
    if len(masses) != n or not np.isfinite(masses).all():
        raise RError(f"'weights' must hold a finite number for each of the {n} points")
    with_borders = as_flag(borderPoints, "borderPoints")
    labels = algorithm.label_regions(pairs, masses, least, with_borders)
    settings = {"eps": Double(radius), "minPts": minPts, "metric": metric, "borderPoints": with_borders}
    return DenseClusters({"cluster": Vector(labels)} | settings)


def _require_exact_search(function: str, options: dict[str, Any]) -> None:
    """The search is always an exact one on a k-d tree, and cannot be tuned."""
    others = dict(options)
    is_exact = as_number(others.pop("approx", 0), "approx") == 0
    is_tree = as_choice(others.pop("search", None), "search", ("kdtree", "linear", "dist")) == "kdtree"
    refuse_arguments(function, approx=not is_exact, search=not is_tree, **dict.fromkeys(others, True))


def _points(x: Any, argument: str) -> NumericMatrix:
    return _checked(numeric_matrix(x, argument), argument)


def _checked(points: NumericMatrix, argument: str) -> NumericMatrix:
    require_entries(points, argument)
    require_finite(points, argument)
    size = np.abs(points.data).max()
    if size > _LARGEST_COORDINATE or 0 < size < 1 / _LARGEST_COORDINATE:
        raise RError(f"'{argument}' is too large or too small for squared distances: rescale it")
    return points


def _complete(x: Dist) -> Floats:
    distances = x.doubles()
    if np.isnan(distances).any():
        raise RError("'x' has a missing dissimilarity")
    return distances


@method(render, DenseClusters)
def _render(x: DenseClusters) -> str:
    labels, sizes = np.unique(x.cluster.data, return_counts=True)
    eps, least = number_text(x.eps), number_text(as_number(x.minPts, "minPts"))
    return (
        f"DBSCAN clustering for {len(x.cluster)} objects.\n"
        f"Parameters: eps = {eps}, minPts = {least}\n"
        f"Using {x.metric} distances and borderpoints = {str(x.borderPoints).upper()}\n"
        f"The clustering contains {np.count_nonzero(labels)} cluster(s) "
        f"and {sizes[labels == 0].sum()} noise points.\n"
        f"{render(Table(sizes, [map(str, labels)], ['']))}\n"
        f"Available fields: {', '.join(name for name, _ in x.named_elements())}\n"
    )


@method(predict, DenseClusters)
def _predict(object: DenseClusters, newdata: Any, data: Any) -> Vector:
    known = _clustered_points(object, data)
    if object.metric != "euclidean":
        warn(f"new points are placed by euclidean distance, but the clustering used {object.metric} distance")
    queries = _checked(matching_columns(newdata, known.column_names, known.data.shape[1]), "newdata")
    labels = algorithm.label_of_nearest(known.data, object.cluster.data, queries.data, float(object.eps))
    return Vector(labels, queries.row_names)


@method(plot, DenseClusters)
def _plot(x: DenseClusters, data: Any, **pars: Any) -> None:
    """The points, with noise as black crosses and a colour for each cluster."""
    points, labels = _clustered_points(x, data), x.cluster.data
    # The palette's first colour, black, is kept for noise.
    marks: Pars = {"col": np.where(labels, (labels - 1) % 7 + 2, 1), "pch": np.where(labels, 1, 4)}
    columns = Array(points.data, (None, points.column_names))
    if points.data.shape[1] == 1:
        marks |= {"xlab": "data", "ylab": "Cluster"}
        plot(points.data[:, 0], labels, **marks | pars)
    else:
        (plot if points.data.shape[1] == 2 else plot_pairs)(columns, **marks | pars)


def _clustered_points(fit: DenseClusters, data: Any) -> NumericMatrix:
    points = _points(data, "data")
    if len(points.data) != len(fit.cluster):
        raise RError(f"'data' must be the {len(fit.cluster)} points that were clustered")
    return points


@export
def kNNdist(x: Any, k: Any, all: Any = False, **search: Any) -> Vector:
    """The distance from each point to its `k`th nearest neighbour, or with `all` to each of the first `k`.

    >>> kNNdist(c(1, 2, 4, 8), k=2)
    [1] 3 2 3 6
    """
    _require_exact_search("kNNdist", search)
    distances, labels = _neighbour_distances(x, as_count(k, "k", 1))
    if as_flag(all, "all"):
        return Array(distances, (labels, numbered_labels(distances.shape[1])))
    return Vector(distances[:, -1], labels)


@export(invisible=True)
def kNNdistplot(x: Any, k: Any = None, minPts: Any = None, **pars: Any) -> None:
    """Plot the sorted distances to the `k`th neighbour, whose knee suggests an `eps` for `dbscan`.

    `minPts` stands for `k = minPts - 1`. Several values give a curve each.
    """
    if (k is None) == (minPts is None):
        raise RError("give one of 'k' and 'minPts'")
    given = numeric_vector(minPts, "minPts") - 1 if k is None else numeric_vector(k, "k")
    ranks = [as_count(each, "k", 1) for each in given.tolist() or [0]]
    curves = np.sort(_neighbour_distances(x, max(ranks))[0][:, np.subtract(ranks, 1)], axis=0)
    ylab = f"{ranks[0] if len(ranks) == 1 else 'k'}-NN distance"
    usual: Pars = {"type": "l", "lty": 1, "xlab": "Points sorted by distance", "ylab": ylab}
    matplot(np.arange(1, len(curves) + 1), curves, **usual | pars)


def _neighbour_distances(x: Any, k: int) -> tuple[Floats, Labels]:
    points = None if isinstance(x, Dist) else _points(x, "x")
    n = x.n_objects if points is None else len(points.data)
    if k >= n:
        raise RStops(f"'k' must be less than the number of points, {n}, but is {k}")
    require_memory(n * (n if points is None else 3 * k), f"the neighbours of {n} points")
    if points is not None:
        return algorithm.neighbour_distances(points.data, k), points.row_names
    _complete(x)
    square = x.square()
    np.fill_diagonal(square, np.inf)
    square.partition(k - 1)
    return np.sort(square[:, :k]), x.labels
