"""A cluster tree as nested branches, each with its own attributes. Nothing here recurses, however deep."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self, cast

import numpy as np

from rlike.clustering.trees.tree import Tree, read_tree
from rlike.language import export
from rlike.numeric.arrays import Ints
from rlike.values import Double, Integer, List, Positions, Record, RError, Value, Vector, as_value
from rlike.values.inputs import as_flag, as_number
from rlike.values.types.scalars import Text
from rlike.values.types.vector import LabelsLike, as_labels

Attributes = dict[str, Any]
CLASS = {"class": ("dendrogram",)}


class DendrogramLeaf(Vector):
    """The number of one object, with its `label` and `height` as attributes."""


class Dendrogram(Record):
    """A node whose branches are `d[[1]]`, `d[[2]]` and so on, with its `height` among its attributes.

    Copies share their branches until one is asked for, so that a copy costs the same for any size of tree.
    """

    R_CLASS = ("dendrogram",)
    _shared: tuple[Value, ...]

    def __init__(self, nodes: Iterable[Any] = (), names: LabelsLike = None, attributes: Any = None) -> None:
        """The nodes are kept as they are, so nobody may change them afterwards."""
        self.__dict__.update(_shared=tuple(nodes), r_names=as_labels(names), attributes=attributes or {})

    @functools.cached_property
    def elements(self) -> list[Any]:  # type: ignore[override]
        return [as_node(node) for node in self._shared]

    def __len__(self) -> int:
        return len(branches(self))

    def copy(self) -> Self:
        return cast(Self, as_node(self))

    def __getstate__(self) -> dict[str, Any]:
        flat = [(node if is_tip(node) else len(node), node.attributes) for node, _ in descend(self)]
        return {"nodes": flat}

    def _restore(self, state: dict[str, Any]) -> None:
        made: list[Value] = []
        for node, attributes in reversed(state["nodes"]):
            is_leaf = isinstance(node, Value)
            made.append(node if is_leaf else Dendrogram([made.pop() for _ in range(node)], None, attributes))
        self.__dict__.update(made[0].__dict__)

    @staticmethod
    def state_of_tree(tree: Tree, objects: Ints, drop: float | None) -> dict[str, Any]:
        """The stored state of the dendrogram of a tree, whose leaves stand for some 0-based objects."""
        return _grown(tree, objects, drop).__getstate__()


def branches(node: Value) -> Any:
    """A node's branches, to be read only."""
    return vars(node).get("elements", vars(node).get("_shared", ()))


def is_tip(node: Value) -> bool:
    return not isinstance(node, List)


def as_node(x: Any) -> Any:
    """A copy of a list or a number, as a branch or a leaf."""
    value = as_value(x, copy=False)
    if isinstance(value, List):
        kept = map(as_node, value.elements) if "elements" in vars(value) else branches(value)
        return Dendrogram(kept, value.r_names, value.attributes | CLASS)
    if not isinstance(value, Vector):
        raise RError(f"a node of a dendrogram must be a list or a number, not a {value.r_class[0]}")
    return DendrogramLeaf(value.data, value.r_names, value.attributes | CLASS)


def checked(x: Any, argument: str) -> Any:
    if "dendrogram" not in as_value(x, copy=False).r_class:
        raise RError(f"'{argument}' must be a dendrogram: see as_dendrogram")
    return as_node(x)


def number(node: Value, name: str, usual: float | None = None) -> float:
    """An attribute that is one number."""
    if (found := node.attributes.get(name, usual)) is None:
        raise RError(f"a node of the dendrogram has no attribute '{name}'")
    return float(found)


def width(node: Value) -> float:
    """How many leaves a node takes room for. One that was cut off keeps the room of those it had."""
    return number(node, "x.member", number(node, "members", 1))


def descend(root: Value, stops: Callable[[Value], bool] = is_tip) -> Iterator[tuple[Any, int]]:
    """Each node with its depth, before its branches and from left to right."""
    waiting = [(root, 0)]
    while waiting:
        node, depth = waiting.pop()
        yield node, depth
        if not stops(node):
            waiting += [(branch, depth + 1) for branch in reversed(branches(node))]


def folded(root: Value, combine: Callable[[Any, list[Any]], Any], stops: Any = is_tip) -> Any:
    """`combine(node, results of its branches)` from the leaves up. A node that `stops` gets no results."""
    results: list[Any] = []
    for node, _ in reversed(list(descend(root, stops))):
        results.append(combine(node, [] if stops(node) else [results.pop() for _ in branches(node)]))
    return results[0]


def leaves(root: Value) -> list[Any]:
    return [node for node, _ in descend(root) if is_tip(node)]


def joined(parts: list[Any], attributes: Attributes) -> Dendrogram:
    """A node midway between its outermost branches."""
    first, last = (number(part, "midpoint", 0) for part in (parts[0], parts[-1]))
    midpoint = Double((first + sum(map(width, parts[:-1])) + last) / 2)
    return Dendrogram(parts, None, attributes | {"midpoint": midpoint} | CLASS)


def _grown(tree: Tree, objects: Ints, drop: float | None) -> Dendrogram:
    def leaf(index: int, height: float, is_twin: bool) -> DendrogramLeaf:
        label = Integer(objects[index] + 1) if tree.labels is None else Text(tree.labels[index])
        level = Double(0 if drop is None else max(height - drop, 0))
        attributes = {"members": Integer(1), "height": level, "label": label, "leaf": True}
        # R lists the label first where both branches are leaves.
        first = {"label": label} if is_twin else {}
        return DendrogramLeaf(objects[[index]] + 1, attributes=first | attributes | CLASS)

    nodes: list[Dendrogram] = []
    for pair, height in zip(tree.merge.tolist(), tree.heights.tolist()):
        parts = [leaf(-part - 1, height, max(pair) < 0) if part < 0 else nodes[part - 1] for part in pair]
        members = Integer(sum(map(width, parts)))
        nodes.append(joined(parts, {"members": members, "midpoint": None, "height": Double(height)}))
    return nodes[-1]


@export(generic=True)
def as_dendrogram(object: Any, hang: Any = -1, check: Any = True) -> Dendrogram:
    """A result of `hclust`, `agnes` or `diana` as a dendrogram, which can be cut, reordered and restyled.

    Leaves stand at height 0, or hang below their join by the share `hang` of the tree's height.
    The tree is always checked.

    >>> as_dendrogram(hclust(dist(c(1, 2, 4, 8))))[[2]]
    'dendrogram' with 2 branches and 3 members total, at height 3
    """
    as_flag(check, "check")
    if isinstance(object, Dendrogram):
        return object
    tree, share = read_tree(object, "object"), as_number(hang, "hang")
    return _grown(tree, np.arange(tree.n_leaves), None if share < 0 else share * float(tree.heights[-1]))


@export
def order_dendrogram(x: Any) -> Positions:
    """The objects at the leaves of a dendrogram, from left to right."""
    return Positions(np.concatenate([leaf.flat for leaf in leaves(checked(x, "x"))]))


@export(returns="truth")
def is_leaf(object: Any) -> bool:
    """Whether a node of a dendrogram is a leaf."""
    return object is not None and bool(as_value(object, copy=False).attributes.get("leaf", False))
