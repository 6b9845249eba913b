"""Silhouettes: how much nearer each object is to its own cluster than to the next."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.base.frames.summary import summary
from rlike.clustering.silhouette_plot import plot_silhouette
from rlike.graphics.plots.plot import plot
from rlike.language import export, method
from rlike.language.call_sites import recorded_call
from rlike.language.code import Language
from rlike.language.generics import render
from rlike.numeric.arrays import Floats
from rlike.numeric.cluster.distances import lower_triangle
from rlike.numeric.cluster.partition_quality import silhouette_order, silhouettes
from rlike.values import (
    NA,
    Array,
    Double,
    Factor,
    List,
    Record,
    RError,
    RStops,
    Table,
    Vector,
    as_atomic,
    as_value,
)
from rlike.values.conditions import stops_if
from rlike.values.indexing.extraction import field
from rlike.values.inputs import as_number, numeric_matrix, numeric_vector, require_finite
from rlike.values.types import storage
from rlike.values.types.dist import Dist

COLUMNS = ("cluster", "neighbor", "sil_width")


class Silhouette(Array):
    """A matrix with a row for each object: its cluster, the nearest other cluster, and its width."""

    R_CLASS = ("silhouette",)


class SilhouetteSummary(Record):
    """The sizes and average widths of the clusters, and a summary of all widths."""

    R_CLASS = ("summary.silhouette",)
    si_summary: Vector
    clus_avg_widths: Array
    clus_sizes: Table
    avg_width: float
    call: Language | None
    codes: Vector | None
    Ordered: bool


@export(quoting=True, generic=True, rows=("dist", "x"))
def silhouette(x: Any, dist: Any = None, dmatrix: Any = None) -> Any:
    """The silhouette widths of a `pam` fit, or of cluster numbers `x` with their `dist` or square `dmatrix`.

    A width runs from -1 (misplaced) to 1 (well placed), and is 0 for an object alone in its cluster. With one
    cluster, or one for each object, the result is NA. It has `summary` and `plot` methods.

    >>> silhouette(c(1, 1, 2), dist(c(0, 1, 5)))[:, "sil_width"]
    [1] 0.80 0.75 0.00
    """
    value = as_value(x)
    if isinstance(value, List):
        if "partition" in value.r_class and dist is None and dmatrix is None:
            return _of_partition(value)
        if (value := field(value, "clustering")) is None:
            raise RError("'x' must be a pam fit or cluster numbers, such as the `cluster` of a kmeans fit")
    labels = as_atomic(value)
    numbers = labels.doubles() if isinstance(labels, Factor) else numeric_vector(labels, "x")
    if not (np.isfinite(numbers) & (numbers == np.round(numbers))).all():
        raise RStops("'x' must hold whole cluster numbers, with no NA")
    codes, clusters = np.unique(numbers, return_inverse=True)
    if not 1 < len(codes) < len(clusters):
        return NA
    found = silhouettes(_dissimilarities(dist, dmatrix, len(clusters)), clusters)
    is_plain = np.array_equal(codes, np.arange(1, len(codes) + 1))
    attributes: dict[str, Any] = {} if is_plain else {"codes": Vector(codes.astype(np.int32))}
    call = recorded_call("silhouette.default")
    attributes |= {"Ordered": False, "call": call, "class": ("silhouette",)}
    return Silhouette(
        np.array([numbers, codes[found.neighbour], found.widths()]).T, (None, COLUMNS), None, attributes
    )


def _of_partition(fit: List) -> Silhouette | None:
    if fit.silinfo is None:
        return None
    attributes = {"Ordered": True, "call": fit.call, "class": ("silhouette",)}
    return Silhouette(fit.silinfo.widths.data, fit.silinfo.widths.dimnames, None, attributes)


def _dissimilarities(dist: Any, dmatrix: Any, count: int) -> Floats:
    if (dist is None) == (dmatrix is None):
        raise RError("give the dissimilarities as either 'dist' or 'dmatrix'")
    argument = "dmatrix" if dist is None else "dist"
    given = numeric_matrix(dmatrix if dist is None else dist, argument)
    if given.data.shape == (count, count):
        triangle = lower_triangle(given.data)
        if dist is None and not np.allclose(triangle, lower_triangle(given.data.T), rtol=1e-8, atol=0):
            require_finite(given, argument)
            raise RError("'dmatrix' must be symmetric")
    elif given.was_vector and len(given.data) == count * (count - 1) // 2:
        triangle = given.data[:, 0]
    else:
        size = (
            f"compares {dist.n_objects}" if isinstance(dist, Dist) else "is {} x {}".format(*given.data.shape)
        )
        raise stops_if(isinstance(dist, Dist))(f"'x' has {count} objects, but '{argument}' {size}")
    with np.errstate(all="ignore"):
        if not np.isfinite(triangle.sum()):
            raise stops_if(not np.isfinite(triangle).all())(
                f"'{argument}' has missing or infinite dissimilarities, or ones too large to add up"
            )
    return np.ascontiguousarray(triangle)


@export
def sortSilhouette(object: Any) -> Silhouette:
    """A silhouette in the order of its plot, with the old positions in the attribute "iOrd"."""
    if not isinstance(object, Silhouette):
        raise RError("'object' must be a result of silhouette()")
    order, names = silhouette_order(object.data[:, 0], object.data[:, 2]), object.dimnames[0]
    attributes = {name: value for name, value in object.attributes.items() if name != "Ordered"}
    attributes |= {"iOrd": attributes.get("iOrd", Vector(order + 1)), "Ordered": True}
    rows = storage.strings(map(str, order + 1)) if names is None else names[order]
    return Silhouette(object.data[order], (rows, COLUMNS), None, attributes)


@method(summary, Silhouette)
def summarise_silhouette(object: Silhouette, FUN: Any = None) -> SilhouetteSummary:
    def average(widths: Floats) -> float:
        return float(widths.mean()) if FUN is None else as_number(as_function(FUN)(Vector(widths)), "FUN")

    widths = object.data[:, 2].copy()
    codes, clusters = np.unique(object.data[:, 0], return_inverse=True)
    labels = Vector(codes).texts()
    averages = np.array([average(widths[clusters == k]) for k in range(len(codes))])
    return SilhouetteSummary({
        "si.summary": summary(Vector(widths)),
        "clus.avg.widths": Array(averages, (labels,)),
        "clus.sizes": Table(np.bincount(clusters), (labels,), ("cl",)),
        "avg.width": Double(average(widths)),
        **{name: object.attributes.get(name) for name in ("call", "codes", "Ordered")},
    })  # fmt: skip


@method(render, SilhouetteSummary)
def _render_summary(x: SilhouetteSummary, digits: Any = None) -> str:
    sizes = x.clus_sizes.data
    origin = "" if x.call is None else f"from {x.call.text()} "
    ids = "" if x.codes is None else f", ids = ({', '.join(x.codes.texts())}),"
    averages = Vector(x.clus_avg_widths.data, map(str, sizes))
    return (
        f"Silhouette of {sizes.sum()} units in {len(sizes)} clusters {origin}:\n"
        f" Cluster sizes{ids} and average silhouette widths:\n{render(averages, digits=digits)}"
        f"Individual silhouette widths:\n{render(x.si_summary, digits=digits)}"
    )


method(plot, Silhouette)(plot_silhouette)
