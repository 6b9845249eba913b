"""Partitioning around medoids, as in the cluster package."""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np

from rlike.clustering.dissimilarity import read_objects
from rlike.clustering.pam_result import Pam
from rlike.clustering.silhouette import COLUMNS
from rlike.language import export
from rlike.language.call_sites import recorded_call
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.cluster import distances
from rlike.numeric.cluster import pam as algorithm
from rlike.numeric.cluster.partition_quality import extreme_dissimilarities, silhouette_order, silhouettes
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.random.sampling import sample_indices
from rlike.values import Array, Double, List, RError, RStops, Vector, as_atomic
from rlike.values.conditions import stops_if
from rlike.values.inputs import (
    as_choice,
    as_count,
    as_flag,
    as_number,
    numeric_vector,
    refuse_arguments,
)
from rlike.values.types import storage
from rlike.values.types.factor import factor_from
from rlike.values.types.vector import Labels, labels_at, numbered_labels, positions_from

_VARIANTS = ("original", "o_1", "o_2", "f_3", "f_4", "f_5", "faster")


@overload
def pam(
    x: Any, k: Any, diss: Any = None, metric: Any = "euclidean", medoids: Any = None, nstart: Any = None,
    stand: Any = False, cluster_only: Literal[False] = False, do_swap: Any = True, keep_diss: Any = None,
    keep_data: Any = None, variant: Any = "original", pamonce: Any = False, trace_lev: Any = 0,
) -> Pam: ...  # fmt: skip
@overload
def pam(*args: Any, **options: Any) -> Any: ...
@export(quoting=True, draws=True, rows=("x",), traits=("shows package",))
def pam(
    x: Any, k: Any, diss: Any = None, metric: Any = "euclidean", medoids: Any = None, nstart: Any = None,
    stand: Any = False, cluster_only: Any = False, do_swap: Any = True, keep_diss: Any = None,
    keep_data: Any = None, variant: Any = "original", pamonce: Any = False, trace_lev: Any = 0,
) -> Any:  # fmt: skip
    """Choose `k` objects as medoids, so that no single exchange brings the objects nearer to them.

    Args:
        x: A matrix or data frame, in which NA is allowed; or dissimilarities.
        k: The number of clusters, less than the number of objects.
        diss: Whether `x` holds dissimilarities; by default, whether it is a `dist`.
        metric: "euclidean" or "manhattan".
        medoids: Positions to start from, or "random", in place of the greedy build.
        nstart: How many random starts to try.
        stand: Divide each column by its mean absolute deviation first.
        cluster_only: Give only the `clustering`.
        do_swap: False keeps the medoids of the start.
        keep_diss, keep_data: Whether the result holds the dissimilarities, and the data.
        variant, pamonce, trace_lev: Only the defaults are supported.

    The optimum is local: `kmedoids` finds the global one.

    Returns:
        A `Pam`, with `medoids`, `id_med`, `clustering`, `objective`, `isolation`, `clusinfo`, `silinfo`,
        `diss` and `call`.

    >>> pam(iris[:, 1:4], 3).id_med
    [1]   8  79 113
    """
    refuse_arguments(
        "pam",
        variant=as_choice(variant, "variant", _VARIANTS) != "original",
        pamonce=as_number(pamonce, "pamonce") != 0,
        trace_lev=as_number(trace_lev, "trace_lev") != 0,
    )
    objects = read_objects(x, diss, metric, stand)
    triangle, n, labels = objects.triangle, objects.size, objects.labels
    count = as_count(k, "k", 1)
    if count >= n:
        raise RStops(f"'k' must be less than the number of objects, {n}, but is {count}")
    square = checked_square(triangle, n)
    chosen, objective = _search(square, _starts(square, count, medoids, nstart), as_flag(do_swap, "do_swap"))
    clusters, centres = algorithm.clusters_around(square, chosen)
    clustering = Vector(clusters + 1, labels)
    if as_flag(cluster_only, "cluster_only"):
        return clustering
    fields = {
        "medoids": _medoids(objects.data, centres, labels),
        "id.med": positions_from(centres),
        "clustering": clustering,
        "objective": Vector(np.array(objective), ("build", "swap")),
        **_cluster_information(square, clusters, centres),
        "silinfo": silhouette_information(triangle, clusters, labels) if count > 1 else None,
        "diss": objects.kept_dissimilarities(keep_diss),
        "call": recorded_call("pam"),
    }
    return Pam(fields | objects.kept_data(keep_data))


def checked_square(triangle: Floats, n: int) -> Floats:
    square = distances.to_square(triangle, n)
    with np.errstate(all="ignore"):
        if triangle.min() >= 0 and np.isfinite(2 * n * triangle.max()):
            return square
        first, second = np.argwhere(~((square >= 0) & np.isfinite(2 * n * square)))[0]
    raise stops_if(np.isnan(triangle).any())(
        f"the dissimilarity of objects {first + 1} and {second + 1} of 'x' is {square[first, second]:g}, "
        "but it must be known, not negative, and small enough to add up"
    )


def _starts(square: Floats, k: int, medoids: Any, nstart: Any) -> list[Ints]:
    is_given = nstart is not None and not as_atomic(nstart, "nstart").is_na().all()
    tries = as_count(nstart, "nstart", 1) if is_given else None
    if isinstance(medoids, str) or (medoids is None and tries):
        as_choice(medoids, "medoids", ("random",))
        require_memory((tries or 1) * (k + 16), f"nstart = {tries} starts")
        return [sample_indices(len(square), k) for _ in range(tries or 1)]
    if medoids is None:
        return [algorithm.build(square, k)]
    if tries and tries > 1:
        raise RError("'nstart' counts random starts, so it cannot go with given 'medoids'")
    if isinstance(medoids, np.ndarray):
        raise RError("'medoids' count from 1: pass a list or an R vector, not a NumPy array")
    given = numeric_vector(medoids, "medoids")
    if (
        len(given) != k
        or len(np.unique(given)) != k
        or not np.isin(given, np.arange(1, len(square) + 1)).all()
    ):
        raise stops_if((given == np.round(given)).all())(
            f"'medoids' must be {k} different positions from 1 to {len(square)}"
        )
    return [given.astype(np.intp) - 1]


def _search(square: Floats, starts: list[Ints], swaps: bool) -> tuple[Ints, list[float]]:
    """The best medoids reached from any start, and their objective before and after swapping."""
    runs = [
        algorithm.swap(square, x) if swaps else (x, algorithm.mean_dissimilarity(square, x)) for x in starts
    ]
    best = int(np.argmin([cost for _, cost in runs]))
    end = runs[best][0]
    return end, [algorithm.mean_dissimilarity(square, medoids) for medoids in (starts[best], end)]


def _medoids(data: Array | None, centres: Ints, labels: Labels) -> Vector:
    if data is None:
        return positions_from(centres) if labels is None else Vector(labels[centres])
    return Array(data.data[centres], (labels_at(labels, centres), data.dimnames[1]))


def _cluster_information(square: Floats, clusters: Ints, centres: Ints) -> dict[str, Any]:
    inside, outside = extreme_dissimilarities(square, clusters)
    to_medoid = square[centres[clusters], np.arange(len(clusters))]
    rows, isolation = [], []
    for members in (clusters == k for k in range(len(centres))):
        size, diameter = members.sum(), inside[members].max()
        separation = outside[members].min() if len(centres) > 1 else 0.0
        rows.append([size, to_medoid[members].max(), to_medoid[members].mean(), diameter, separation])
        is_isolated = size > 1 and len(centres) > 1 and (inside < outside)[members].all()
        isolation.append(int(is_isolated) + int(is_isolated and diameter < separation))
    return {
        "isolation": factor_from(np.array(isolation), ("no", "L", "L*"), numbered_labels(len(centres))),
        "clusinfo": Array(np.array(rows), (None, ("size", "max_diss", "av_diss", "diameter", "separation"))),
    }


def silhouette_information(triangle: Floats, clusters: Ints, labels: Labels) -> List:
    found = silhouettes(triangle, clusters)
    widths = found.widths(from_ratios=True)
    order = silhouette_order(clusters, widths)
    rows = storage.strings(map(str, (order + 1).tolist())) if labels is None else labels[order]
    return List({
        "widths": Array(np.column_stack([clusters + 1, found.neighbour + 1, widths])[order], (rows, COLUMNS)),
        "clus.avg.widths": Vector(np.bincount(clusters, widths) / np.bincount(clusters)),
        "avg.width": Double(widths.mean()),
    })  # fmt: skip
