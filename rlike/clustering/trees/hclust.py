"""Hierarchical clustering, and cutting its tree into groups."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.clustering.trees.tree import Tree, read_tree
from rlike.language import export, method
from rlike.language.call_sites import recorded_call
from rlike.language.code import Language
from rlike.language.generics import render
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.cluster import merge_trees
from rlike.numeric.cluster.linkage import METHODS, agglomerate
from rlike.numeric.execution.memory import require_memory
from rlike.values import Array, Positions, Record, RError, RStops, Vector, as_atomic, as_value
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_choice, as_text, numeric_vector
from rlike.values.types.dist import Dist, dist_from
from rlike.values.types.vector import positions_from


class ClusterTree(Record):
    """The joins that hierarchical clustering made, from single objects to one cluster."""

    R_CLASS = ("hclust",)

    merge: Array
    """A row for each join: -j stands for object j, and j for the cluster made in row j."""
    height: Vector
    """The dissimilarity at each join."""
    order: Positions
    """The objects from left to right in the plot."""
    labels: Vector | None
    method: str
    call: Language
    dist_method: str | None


@export(quoting=True, rows=("d",), traits=("shows package",))
def hclust(d: Any, method: Any = "complete", members: Any = None) -> ClusterTree:
    """Cluster the objects of a `dist` by joining the two nearest clusters until one is left.

    Ties are broken as in R.

    Args:
        d: The dissimilarities, from `dist` or `as_dist`.
        method: "complete", "single", "average", "mcquitty", "median", "centroid", "ward.D" or "ward.D2". Only
            "ward.D2" squares the dissimilarities.
        members: The sizes of objects that are clusters already.

    Returns:
        A `ClusterTree`, with `merge`, `height`, `order`, `labels`, `method`, `call` and `dist_method`.

    >>> tree = hclust(dist(c(1, 2, 4, 8)))
    >>> tree.height
    [1] 1 3 7
    >>> cutree(tree, k=2)
    [1] 1 1 1 2
    """
    method = "ward.D" if as_text(method, "method") == "ward" else as_choice(method, "method", METHODS)
    distances = _dissimilarities(d)
    sizes = np.ones(d.n_objects) if members is None else numeric_vector(members, "members")
    if len(sizes) != d.n_objects or not np.all((sizes > 0) & np.isfinite(sizes)):
        raise stops_if(len(sizes) != d.n_objects)(
            f"'members' must hold a positive size for each of the {d.n_objects} objects"
        )
    pairs, heights = agglomerate(distances, sizes, method)
    if not np.isfinite(heights).all():
        raise RError(f"the dissimilarities in 'd' are too large, or negative, for the method '{method}'")
    merge = merge_trees.merge_table(pairs)
    return ClusterTree(
        {
            "merge": Array(merge),
            "height": Vector(heights),
            "order": positions_from(merge_trees.leaf_spans(merge)[0]),
            "labels": d.attributes.get("Labels"),
            "method": method,
            "call": recorded_call("hclust"),
            "dist.method": d.method,
        }
    )


def _dissimilarities(d: Any) -> Floats:
    if not isinstance(d, Dist):
        raise (RError if "Size" in getattr(d, "attributes", ()) else RStops)(
            "'d' must be a dist: use dist(x) for data, or as_dist(m) for a matrix of dissimilarities"
        )
    if d.n_objects < 2:
        raise RStops(f"'d' must compare at least 2 objects, but has {d.n_objects}")
    require_memory(2 * len(d), f"clustering {d.n_objects} objects")
    distances = numeric_vector(d, "d")
    if not np.isfinite(distances).all():
        raise RStops(f"'d' has {'a missing' if np.isnan(distances).any() else 'an infinite'} dissimilarity")
    return distances


@export(generic=True, quoting=True)
def as_hclust(x: Any) -> ClusterTree:
    """A dendrogram, or a result of `agnes` or `diana`, as a result of `hclust`."""
    if not isinstance(x, ClusterTree):
        raise RError(f"'x' must be a dendrogram or a cluster tree, not a {as_value(x).r_class[0]}")
    return x


@method(render, ClusterTree)
def _render(x: ClusterTree) -> str:
    fields = dict(x.named_elements())
    lines = ["", "Call:", repr(x.call), ""] if fields.get("call") is not None else []
    for title, name in (("Cluster method   ", "method"), ("Distance         ", "dist.method")):
        if fields.get(name) is not None:
            lines.append(f"{title}: {as_atomic(fields[name]).texts()[0] or 'NA'} ")
    return "\n".join([*lines, f"Number of objects: {len(x.height) + 1} ", "", ""])


@export(rows=("tree",))
def cutree(tree: Any, k: Any = None, h: Any = None) -> Vector:
    """The group of each object when a tree is cut into `k` groups, or at height `h`.

    Several values of `k` or `h` give a matrix with a column for each.

    >>> cutree(hclust(dist(c(1, 2, 4, 8))), h=2)
    [1] 1 1 2 3
    """
    parts = read_tree(tree, "tree")
    # The trees of agnes and diana keep their labels where R's cutree does not look.
    labels = None if "twins" in as_value(tree, copy=False).r_class else parts.labels
    counts = _counts_at_heights(parts, h) if k is None else _checked_counts(parts, k)
    require_memory(parts.n_leaves * len(counts), f"{len(counts)} cuts of the tree")
    groups = merge_trees.cut(parts.merge, counts)
    if len(counts) == 1:
        return Vector(groups[:, 0], labels)
    return Array(groups, (labels, as_atomic(h).texts() if k is None else map(str, counts)))


def _checked_counts(tree: Tree, k: Any) -> Ints:
    counts = np.trunc(numeric_vector(k, "k"))
    if not len(counts) or not np.all((counts >= 1) & (counts <= tree.n_leaves)):
        raise (RStops if len(counts) else RError)(
            f"'k' must hold numbers of groups from 1 to {tree.n_leaves}"
        )
    return counts.astype(np.int64)


def _counts_at_heights(tree: Tree, h: Any) -> Ints:
    if h is None:
        raise RStops("give 'k', a number of groups, or 'h', a height to cut at")
    levels = numeric_vector(h, "h")
    if not len(levels) or np.isnan(levels).any():
        raise RStops("'h' must hold heights that are not NA")
    if (np.diff(tree.heights) < 0).any():
        raise RStops(
            "the heights of this tree sometimes fall, so it can be cut by 'k' but not at a height 'h'"
        )
    return tree.n_leaves - np.searchsorted(tree.heights, levels, side="right")


@export(generic=True)
def cophenetic(x: Any) -> Dist:
    """The height at which a tree first joins each pair of objects.

    >>> c(cophenetic(hclust(dist(c(1, 2, 4)))))
    [1] 1 3 3
    """
    tree = read_tree(x, "x")
    require_memory(tree.n_leaves**2 / 2, f"the distances between {tree.n_leaves} objects")
    return dist_from(merge_trees.cophenetic_distances(tree.merge, tree.heights), tree.n_leaves, tree.labels)
