"""Cutting, reordering, walking and printing dendrograms."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.base.frames.by import reorder
from rlike.base.frames.merge import merge
from rlike.base.frames.structure import str as r_str
from rlike.base.vectors.building import c
from rlike.base.vectors.factors import cut
from rlike.base.vectors.names_and_dims import labels
from rlike.base.vectors.sequences import rev
from rlike.base.vectors.sums import sum as r_sum
from rlike.clustering.trees.dendrogram import (
    CLASS,
    Dendrogram,
    DendrogramLeaf,
    as_node,
    branches,
    checked,
    descend,
    folded,
    is_tip,
    joined,
    leaves,
    number,
    order_dendrogram,
    width,
)
from rlike.clustering.trees.hclust import ClusterTree, as_hclust, cophenetic
from rlike.language import export, method
from rlike.language.call_sites import recorded_call
from rlike.language.generics import render
from rlike.modelling.fits import nobs
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.cluster import merge_trees
from rlike.printing.cells import number_cell
from rlike.values import Array, Double, Integer, List, RError, Vector, as_atomic
from rlike.values.inputs import as_choice, as_digits, as_flag, as_number, as_text, numeric_vector
from rlike.values.types.dist import Dist, dist_from
from rlike.values.types.scalars import NA_character_


@export(calls=True)
def dendrapply(X: Any, FUN: Any, *args: Any, **kwargs: Any) -> Any:
    """Apply `FUN` to every node, each before its branches, and give the tree of the results.

    >>> tree = as_dendrogram(hclust(dist(c(a=1, b=2, c=4))))
    >>> labels(dendrapply(tree, lambda n: set_attr(n, "label", "x") if is_leaf(n) else n))
    [1] "x" "x" "x"
    """
    root, function = checked(X, "X"), as_function(FUN, "FUN")
    results = [function(as_node(node), *args, **kwargs) for node, _ in descend(root)]

    def with_branches(node: Any, parts: list[Any]) -> Any:
        result = results.pop()
        if is_tip(node):
            return result
        if isinstance(result, Dendrogram):
            return Dendrogram(map(as_node, parts), None, dict(result.attributes))
        return List(parts)

    return folded(root, with_branches)


@method(cut, "dendrogram")
def _cut(x: Any, h: Any) -> List:
    """The `upper` tree, with a leaf for each branch at or below `h`, and the list of those `lower` ones."""
    root, level = as_node(x), as_number(h, "h")

    def is_lower(node: Any) -> bool:
        return node is not root and number(node, "height") <= level

    def stops(node: Any) -> bool:
        return is_tip(node) or is_lower(node)

    lower = [node for node, _ in descend(root, stops) if is_lower(node)]
    remaining = list(range(1, len(lower) + 1))

    def upper(node: Any, parts: list[Any]) -> Any:
        if not (parts or is_lower(node)):
            return node
        members = Integer(sum(number(part, "members") for part in parts) or 1)
        own = node.attributes | {"members": members, "x.member": Integer(width(node))}
        if parts:
            return Dendrogram(parts, None, own)
        own |= {"leaf": True, "label": f"Branch {remaining[-1]}"}
        return DendrogramLeaf(np.array([float(remaining.pop())]), attributes=own | CLASS)

    return List({"upper": folded(root, upper, stops), "lower": List(lower)})


@method(rev, "dendrogram")
def _rev(x: Any) -> Any:
    return folded(as_node(x), lambda node, parts: joined(parts[::-1], node.attributes) if parts else node)


@method(reorder, "dendrogram")
def _reorder(x: Any, wts: Any, agglo_FUN: Any = r_sum) -> Any:
    """At each join the lighter branch goes first. A branch weighs `agglo_FUN` of its parts."""
    weights, combine = as_atomic(wts, "wts"), as_function(agglo_FUN, "agglo_FUN")
    if len(numeric_vector(wts, "wts")) < (count := int(order_dendrogram(x).data.max())):
        raise RError(f"'wts' must have a weight for each of the {count} objects")

    def weighed(node: Any, parts: list[Any]) -> Any:
        if not parts:
            leaf = as_node(node)
            leaf.attributes["value"] = weights.take(node.flat.astype(np.intp) - 1)
            return leaf
        parts.sort(key=lambda part: number(part, "value"))
        value = combine(Vector(np.array([number(part, "value") for part in parts])))
        return joined(parts, node.attributes | {"value": value})

    return folded(as_node(x), weighed)


@method(merge, "dendrogram")
def _merge(x: Any, y: Any, *others: Any, height: Any = None, adjust: Any = "auto") -> Dendrogram:
    """Join trees under a new root. With `adjust="add.max"` the leaves are numbered on from tree to tree."""
    parts = [checked(part, "y") for part in (x, y, *others)]
    highest = max(number(part, "height") for part in parts)
    level = 1.1 * highest if height is None else as_number(height, "height")
    if level < highest:
        raise RError(f"'height' must be at least {highest:g}, that of the highest tree")
    how = as_choice(adjust, "adjust", ("auto", "add.max", "none"))
    if how == "add.max" or (how == "auto" and all(order_dendrogram(part).data.min() == 1 for part in parts)):
        for i in range(1, len(parts)):
            parts[i] = _renumbered(parts[i], int(order_dendrogram(parts[i - 1]).data.max()))
    members = Integer(sum(number(part, "members") for part in parts))
    return joined(parts, {"members": members, "height": Double(level)})


def _renumbered(root: Any, shift: int) -> Any:
    def moved(node: Any, parts: list[Any]) -> Any:
        return Dendrogram(parts, None, node.attributes) if parts else node.with_data(node.data + shift)

    return folded(root, moved)


@method(labels, "dendrogram")
def _labels(object: Any) -> Any:
    return c(*(leaf.attributes.get("label") for leaf in leaves(object)))


@method(nobs, "dendrogram")
def _nobs(object: Any) -> Any:
    return object.attributes.get("members")


def _joins(root: Any, objects: Ints) -> tuple[Ints, Floats]:
    """The `merge` and `height` of a binary tree whose leaves, from the left, are these objects."""
    pairs, heights, remaining = [], [], objects.tolist()

    def note(node: Any, parts: list[int]) -> int:
        if not parts:
            return -int(remaining.pop())
        if len(parts) != 2:
            raise RError(f"this needs a binary tree, but a node has {len(parts)} branches")
        pairs.append(parts)
        heights.append(number(node, "height"))
        return len(pairs)

    folded(root, note)
    return np.array(pairs, dtype=np.int64).reshape(-1, 2), np.array(heights)


@method(cophenetic, "dendrogram")
def _cophenetic(x: Any) -> Dist:
    """The objects come in the order of the leaves, as in R."""
    names = as_atomic(labels(x)).texts()
    distances = merge_trees.cophenetic_distances(*_joins(x, np.arange(1, len(names) + 1)))
    return dist_from(distances, len(names), names)


@method(as_hclust, "dendrogram")
def _as_hclust(x: Any) -> ClusterTree:
    order = order_dendrogram(x)
    if is_tip(x) or not np.array_equal(np.sort(order.data), np.arange(1, len(order) + 1)):
        raise RError(f"the leaves of 'x' must be the objects 1 to {len(order)}, as those of a whole tree are")
    pairs, heights = _joins(x, order.data)
    rising = np.argsort(heights, kind="stable")
    table = np.where(pairs < 0, pairs, np.argsort(rising)[np.maximum(pairs, 1) - 1] + 1)[rising]
    if not merge_trees.is_tree(table):
        raise RError("a branch of 'x' is higher than its parent")
    return ClusterTree(
        {
            "merge": Array(table),
            "height": Vector(heights[rising]),
            "order": order,
            "labels": as_atomic(labels(x)).take(np.argsort(order.data)),
            "call": recorded_call("as.hclust.dendrogram"),
            "method": NA_character_,
            "dist.method": NA_character_,
        }
    )


def _label(leaf: Any) -> str:
    return ", ".join(as_atomic(leaf.attributes.get("label", leaf.scalar(0))).texts())


@method(render, "dendrogram")
def _render(x: Any, digits: Any = None) -> str:
    height = number_cell(number(x, "height"), None if digits is None else as_digits(digits, minimum=1))
    if is_tip(x):
        return f"'dendrogram' leaf '{_label(x)}', at height {height} \n"
    members = number_cell(number(x, "members"), None)
    return f"'dendrogram' with {len(x)} branches and {members} members total, at height {height} \n"


@method(r_str, "dendrogram")
def _str(
    object: Any, max_level: Any = None, digits_d: Any = 3, give_attr: Any = False, last_str: Any = "`",
    stem: Any = "--",
) -> None:  # fmt: skip
    """An outline of the branches, down to `max_level`."""
    is_unlimited = max_level is None or as_atomic(max_level).is_na().all()
    deepest = np.inf if is_unlimited else as_number(max_level, "max_level")
    digits, corner = as_digits(digits_d, "digits_d", 1), as_text(last_str, "last_str")
    waiting = [(object, "", "", 0)]
    while waiting:
        node, before, indent, depth = waiting.pop()
        text = _outline(node, digits, as_flag(give_attr, "give_attr"))
        is_cut = depth >= deepest and not is_tip(node)
        sys.stdout.write(f"{before}{as_text(stem, 'stem')}{text}{' ..' * is_cut}\n")
        for place, branch in enumerate(() if is_cut else reversed(branches(node))):
            fork, below = ("|", "|") if place else (corner, " ")
            lead = indent + "  "
            waiting.append((branch, lead + fork, lead + below, depth + 1))


def _outline(node: Any, digits: int, with_attributes: bool) -> str:
    def shown(value: Any) -> str:
        items = value if isinstance(value, List) else as_atomic(value)
        return ", ".join(number_cell(x, digits) if isinstance(x, float) else shown_text(x) for x in items)

    def shown_text(item: Any) -> str:
        return ", ".join("NA" if text is None else text for text in as_atomic(item).texts())

    usual = ("class", "height", "members", "leaf", "label")
    others = ", ".join(f"{name} = {shown(x)}" for name, x in node.attributes.items() if name not in usual)
    height = number_cell(number(node, "height"), digits)
    if not is_tip(node):
        members = number_cell(number(node, "members"), None)
        return f"[dendrogram w/ {len(node)} branches and {members} members at h = {height}" + (
            f", {others}]" if with_attributes and others else "]"
        )
    label = f'"{_label(node)}"' if as_atomic(node.attributes.get("label", 0)).has_text else _label(node)
    if number(node, "height") != 0:
        return f"leaf {label} (h= {height} {others} )"
    return f"leaf {label} " + (f"( {others} )" if others else "")
