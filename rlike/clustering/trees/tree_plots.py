"""Drawings of cluster trees, and boxes around their clusters."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.clustering.trees.hclust import ClusterTree
from rlike.clustering.trees.tree import Tree, read_tree
from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.inputs import Pars, default, for_frame, is_logical, overridden
from rlike.graphics.engine.par import par
from rlike.graphics.engine.window import plot_new, plot_window
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.axes import axis, box
from rlike.graphics.primitives.shapes import rect, segments
from rlike.graphics.primitives.text import strwidth, text
from rlike.graphics.primitives.titles import title
from rlike.language import export, method
from rlike.language.code import Language
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.cluster import merge_trees
from rlike.numeric.geometry.pretty import pretty_breaks
from rlike.values import List, RError, RStops, as_atomic
from rlike.values.inputs import as_count, as_flag, as_number, numeric_vector, refuse_arguments
from rlike.values.types.vector import labels_at, positions_from


@method(plot, ClusterTree)
def _plot(
    x: ClusterTree, labels: Any = None, hang: Any = 0.1, check: Any = True, axes: Any = True,
    frame_plot: Any = False, ann: Any = True, main: Any = "Cluster Dendrogram", sub: Any = None,
    xlab: Any = None, ylab: Any = "Height", **pars: Any,
) -> None:  # fmt: skip
    as_flag(check, "check")
    call = dict(x.named_elements()).get("call")
    if isinstance(call, Language):
        function, data, *_ = call.texts()
        sub, xlab = default(sub, f'{function} (*, "{x.method}")'), default(xlab, data)
    titles = {"main": main, "sub": sub, "xlab": xlab, "ylab": ylab} if as_flag(ann, "ann") else {}
    frame = as_flag(axes, "axes"), as_flag(frame_plot, "frame_plot")
    _draw_tree(read_tree(x, "x"), labels, as_number(hang, "hang"), *frame, titles, pars)


def _draw_tree(
    tree: Tree, labels: Any, hang: float, axes: bool, frame: bool, titles: Pars, pars: Pars
) -> None:
    """The picture of an hclust result, with room for the labels under the leaves."""
    refuse_arguments("plot", xlim="xlim" in pars, ylim="ylim" in pars)
    names = _leaf_names(tree, labels)
    low, high = tree.heights.min(), tree.heights.max()
    drop = None if hang < 0 else hang * (high - low)
    joins, children = merge_trees.branch_ends(tree.merge, tree.heights, drop)
    tips, leaves = children[tree.merge < 0], -tree.merge[tree.merge < 0] - 1

    plot_new(pars.pop("ax", None))
    lettering = {name: pars.get(name) for name in ("cex", "font", "family")}
    gap = float(strwidth("m", "inches", **lettering))
    label_shares = (strwidth(names, "inches", **lettering).data[leaves] + gap) / Canvas({}).size[1]
    span = high if drop is None else high - low + drop
    deepest = np.argmax(label_shares * span - tips[:, 1])
    plot_window((1, tree.n_leaves), (high - span / max(1 - label_shares[deepest], 0.1), high), **pars)

    _draw_branches(joins, children, pars)
    below = tips[:, 1] - gap * Canvas({}).per_inch[1]
    upright: Pars = {"adj": (1, 0.3), "srt": 90, "xpd": True}
    text(tips[:, 0], below, [names[leaf] for leaf in leaves], **overridden(upright, pars))
    if axes:
        axis(2, at=pretty_breaks(low, high), **for_frame(pars))
    if frame:
        box(**for_frame(pars))
    title(**titles, **for_frame(pars))


def _leaf_names(tree: Tree, labels: Any) -> list[str]:
    if labels is None:
        return tree.leaf_labels()
    if is_logical(labels):
        return tree.leaf_labels() if as_flag(labels, "labels") else [""] * tree.n_leaves
    names = [name or "" for name in as_atomic(labels, "labels").texts().ravel()]
    if len(names) != tree.n_leaves:
        raise RError(f"'labels' must have length {tree.n_leaves}, but has length {len(names)}")
    return names


def _draw_branches(joins: Floats, children: Floats, pars: Pars) -> None:
    """For each join, a bar between its children and a stem down to each."""
    left, right, level = children[:, 0, 0], children[:, 1, 0], joins[:, 1]
    across, stems = children[..., 0].ravel(), children[..., 1].ravel()
    tops = np.repeat(level, 2)
    segments(np.r_[left, across], np.r_[level, tops], np.r_[right, across], np.r_[level, stems], **pars)


@export(invisible=True)
def rect_hclust(
    tree: Any,
    k: Any = None,
    which: Any = None,
    x: Any = None,
    h: Any = None,
    border: Any = 2,
    cluster: Any = None,
) -> List:
    """Draw boxes on the plot of a tree around its `k` clusters, or around those below height `h`.

    `which` chooses clusters by their number from the left, and `x` by a place on the axis.
    The result lists the objects in each box.

    >>> tree = hclust(dist(c(1, 2, 4, 8)))
    >>> plot(tree)
    >>> rect_hclust(tree, k=2)[[2]]
    [1] 1 2 3
    """
    parts = read_tree(tree, "tree")
    count = _box_count(parts, k, h)
    groups = merge_trees.cut(parts.merge, np.array([count]))[:, 0]
    refuse_arguments(
        "rect_hclust", cluster=cluster is not None and not np.array_equal(numeric_vector(cluster), groups)
    )
    order = merge_trees.leaf_spans(parts.merge)[0]
    bounds = np.flatnonzero(np.diff(groups[order], prepend=0, append=0))
    chosen = _chosen_boxes(bounds, which, x)
    top = parts.heights[::-1][count - 2 : count].mean()
    rect(bounds[chosen] + 0.66, par("usr").data[2], bounds[chosen + 1] + 0.33, top, border=border, xpd=True)
    members = (np.sort(order[bounds[i] : bounds[i + 1]]) for i in chosen)
    return List(positions_from(rows, labels_at(parts.labels, rows)) for rows in members)


def _box_count(tree: Tree, k: Any, h: Any) -> int:
    if (k is None) == (h is None):
        raise RError("give one of 'k' and 'h'")
    count = max(1 + int((tree.heights >= as_number(h, "h")).sum()), 2) if k is None else as_count(k, "k")
    if not 2 <= count < tree.n_leaves:
        raise RStops(
            f"'{'h' if k is None else 'k'}' must give from 2 to {tree.n_leaves - 1} clusters, not {count}"
        )
    return count


def _chosen_boxes(bounds: Ints, which: Any, x: Any) -> Ints:
    count = len(bounds) - 1
    if x is not None and which is not None:
        raise RError("give only one of 'which' and 'x'")
    if x is None and which is None:
        return np.arange(count)
    numbers = numeric_vector(which, "which") if x is None else np.searchsorted(bounds, numeric_vector(x, "x"))
    if not np.all((numbers >= 1) & (numbers <= count)):
        raise RError(f"'{'which' if x is None else 'x'}' must choose among the {count} clusters")
    return numbers.astype(np.int64) - 1
