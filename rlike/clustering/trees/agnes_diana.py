"""Agglomerative nesting and divisive analysis, as in the cluster package."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np

from rlike.clustering.dissimilarity import Dissimilarity, Objects, read_objects, render_components
from rlike.clustering.trees.hclust import ClusterTree, as_hclust
from rlike.clustering.trees.tree import read_tree
from rlike.language import export, method
from rlike.language.call_sites import recorded_call
from rlike.language.code import Language
from rlike.language.generics import render, summary
from rlike.modelling.fits import coef
from rlike.numeric.arrays import Floats
from rlike.numeric.cluster import banners, distances, linkage
from rlike.numeric.execution.memory import require_memory
from rlike.printing.cells import number_cell
from rlike.values import NA, Array, Double, Positions, Record, RError, RStops, Vector
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_choice, as_flag, as_number, numeric_vector, refuse_arguments
from rlike.values.types.vector import positions_from

_METHODS = ("average", "single", "complete", "ward", "weighted", "flexible", "gaverage")


class Twins(Record):
    """A tree from `agnes` or `diana`. `cutree`, `as_hclust` and `as_dendrogram` take it."""

    R_CLASS: ClassVar[tuple[str, ...]] = ("twins",)
    order: Positions
    """The objects from left to right in the plot."""
    height: Vector
    """The height at which each object in that order is joined to the next."""
    merge: Array
    diss: Dissimilarity | None
    call: Language
    order_lab: Vector
    data: Array


class Agnes(Twins):
    R_CLASS = ("agnes", "twins")
    ac: float
    """The agglomerative coefficient: near 1 for clear clusters."""
    method: str


class Diana(Twins):
    R_CLASS = ("diana", "twins")
    dc: float
    """The divisive coefficient: near 1 for clear clusters."""


class AgnesSummary(Agnes):
    R_CLASS = ("summary.agnes",)  # type: ignore[assignment]


class DianaSummary(Diana):
    R_CLASS = ("summary.diana",)  # type: ignore[assignment]


@export(quoting=True, rows=("x",), traits=("shows package",))
def agnes(
    x: Any, diss: Any = None, metric: Any = "euclidean", stand: Any = False, method: Any = "average",
    par_method: Any = None, keep_diss: Any = None, keep_data: Any = None, trace_lev: Any = 0,
) -> Agnes:  # fmt: skip
    """Join the two nearest clusters until one is left.

    Args:
        x: A matrix or data frame, in which NA is allowed; or dissimilarities.
        diss: Whether `x` holds dissimilarities; by default, whether it is a `dist`.
        metric: "euclidean" or "manhattan".
        stand: Divide each column by its mean absolute deviation first.
        method: "average", "single", "complete", "ward", "weighted", "flexible" or "gaverage".
        par_method: Lance and Williams's coefficients for the last two: one, three or all four.
        keep_diss, keep_data: Whether the result holds the dissimilarities, and the data.
        trace_lev: Not supported.

    Returns:
        An `Agnes`, with `order`, `height`, `merge`, `diss`, `call`, `order_lab`, `data`, `ac` and `method`.

    >>> print(round(agnes(USArrests).ac, 3))
    0.907
    """
    refuse_arguments("agnes", trace_lev=as_number(trace_lev, "trace_lev") != 0)
    method = as_choice(method, "method", _METHODS)
    objects = _checked(read_objects(x, diss, metric, stand), copies=1)
    pairs, heights = linkage.nest(objects.triangle, objects.size, method, _coefficients(method, par_method))
    if not (np.isfinite(heights) & (heights >= 0)).all():
        raise RError(f"the method '{method}' gives negative or infinite heights for these dissimilarities")
    fields = _fields(banners.banner_of_joins(pairs, heights), "ac", objects, keep_diss)
    fields |= {"call": recorded_call("agnes"), "method": method}
    return Agnes(fields | _labels_and_data(fields["order"], objects, keep_data))


@export(quoting=True, rows=("x",), traits=("shows package",))
def diana(
    x: Any, diss: Any = None, metric: Any = "euclidean", stand: Any = False, stop_at_k: Any = False,
    keep_diss: Any = None, keep_data: Any = None, trace_lev: Any = 0,
) -> Diana:  # fmt: skip
    """Split the clusters in two until each has one object.

    Args:
        x: A matrix or data frame, in which NA is allowed; or dissimilarities.
        diss: Whether `x` holds dissimilarities; by default, whether it is a `dist`.
        metric: "euclidean" or "manhattan".
        stand: Divide each column by its mean absolute deviation first.
        keep_diss, keep_data: Whether the result holds the dissimilarities, and the data.
        stop_at_k, trace_lev: Not supported.

    Returns:
        A `Diana`, with `order`, `height`, `merge`, `diss`, `call`, `order_lab`, `data` and `dc`.

    >>> cutree(diana(c(1, 2, 4, 8, 9)), 2)
    [1] 1 1 1 2 2
    """
    stops = as_flag(stop_at_k, "stop_at_k")
    refuse_arguments("diana", stop_at_k=stops, trace_lev=as_number(trace_lev, "trace_lev") != 0)
    objects = _checked(read_objects(x, diss, metric, stand), copies=6)
    fields = _fields(
        banners.divide(distances.to_square(objects.triangle, objects.size)), "dc", objects, keep_diss
    )
    fields["call"] = recorded_call("diana")
    return Diana(fields | _labels_and_data(fields["order"], objects, keep_data))


def _checked(objects: Objects, copies: int) -> Objects:
    if objects.size < 2:
        raise RStops(f"'x' must have at least 2 objects, but has {objects.size}")
    require_memory(copies * len(objects.triangle), f"clustering {objects.size} objects")
    if not (objects.triangle.min() >= 0 and objects.triangle.max() < 1e150):
        raise stops_if(np.isnan(objects.triangle).any())(
            "the dissimilarities of 'x' must be known, not negative, and below 1e150"
        )
    return objects


def _coefficients(method: str, given: Any) -> Floats:
    if method not in ("flexible", "gaverage"):
        if given is not None:
            raise RError('\'par_method\' is for the methods "flexible" and "gaverage" alone')
        return np.array([1.0, 1, 0, 0])
    numbers = numeric_vector(-0.1 if given is None and method == "gaverage" else given, "par_method")
    if len(numbers) not in (1, 3, 4) or not np.isfinite(numbers).all():
        raise RError(f"the method '{method}' needs 1, 3 or 4 numbers in 'par_method'")
    if len(numbers) > 1:
        return np.append(numbers, 0)[:4]
    alpha, beta = (numbers[0], 1 - 2 * numbers[0]) if method == "flexible" else (1 - numbers[0], numbers[0])
    return np.array([alpha, alpha, beta, 0])


def _fields(banner: banners.Banner, coefficient: str, objects: Objects, keep_diss: Any) -> dict[str, Any]:
    order, heights, sequence = banner
    return {
        "order": positions_from(order),
        "height": Vector(heights),
        coefficient: Double(banners.coefficient(heights)),
        "merge": Array(banners.merge_table(order, sequence)),
        "diss": objects.kept_dissimilarities(objects.size < 100 if keep_diss is None else keep_diss),
    }


def _labels_and_data(order: Positions, objects: Objects, keep_data: Any) -> dict[str, Any]:
    labels = {} if objects.labels is None else {"order.lab": Vector(objects.labels[order.zero_based()])}
    return labels | objects.kept_data(keep_data)


@method(as_hclust, Twins)
def _as_hclust(x: Twins) -> ClusterTree:
    tree, fields = read_tree(x, "x"), dict(x.named_elements())
    return ClusterTree(
        {
            "merge": x.merge,
            "height": Vector(tree.heights),
            "order": x.order,
            "labels": None if tree.labels is None else Vector(tree.labels),
            "call": x.call,
            "method": fields.get("method", NA),
            "dist.method": None if x.diss is None else x.diss.attributes["Metric"],
        }
    )


@method(coef, Twins, ClusterTree)
def _coef(object: Any) -> float:
    """The agglomerative or divisive coefficient."""
    tree = read_tree(object, "object")
    return Double(1 - (tree.heights @ (tree.merge < 0).sum(axis=1)) / tree.n_leaves / tree.heights.max())


@method(summary, Agnes, Diana)
def _summary(object: Twins) -> Twins:
    return (AgnesSummary if isinstance(object, Agnes) else DianaSummary)(object.elements, object.r_names)


def _render_order(x: Twins) -> str:
    return "Order of objects:\n" + render(dict(x.named_elements()).get("order.lab", x.order), quote=False)


def _render_end(x: Twins, digits: Any) -> str:
    has_summary = x.r_class[0].startswith("summary") and x.diss is not None
    return ("\n" + render(summary(x.diss), digits=digits) if has_summary else "") + render_components(x)


@method(render, Agnes, AgnesSummary)
def _render_agnes(x: Agnes, digits: Any = None) -> str:
    top = f" {x.call!r} \nAgglomerative coefficient:  {number_cell(x.ac, digits)} \n{_render_order(x)}"
    if isinstance(x, AgnesSummary):
        details = f"Merge:\n{render(x.merge)}Height:\n{render(x.height, digits=digits)}"
        return f"Object of class 'agnes' from call:\n{top}{details}{_render_end(x, digits)}"
    return (
        f"Call:\t{top}Height (summary):\n{render(summary(x.height), digits=digits)}{_render_end(x, digits)}"
    )


@method(render, Diana, DianaSummary)
def _render_diana(x: Diana, digits: Any = None) -> str:
    return (
        f"Merge:\n{render(x.merge)}{_render_order(x)}Height:\n{render(x.height, digits=digits)}"
        f"Divisive coefficient:\n{render(x.dc, digits=digits)}{_render_end(x, digits)}"
    )
