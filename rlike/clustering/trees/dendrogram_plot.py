"""The drawing of a dendrogram, in which each node may have a style of its own."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from rlike.clustering.trees.dendrogram import branches, is_tip, number, width
from rlike.graphics.engine.inputs import Pars, default, element, overridden, without
from rlike.graphics.engine.window import start_plot
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.axes import draw_frame
from rlike.graphics.primitives.points_lines import points
from rlike.graphics.primitives.shapes import polygon, segments
from rlike.graphics.primitives.text import strheight, strwidth, text
from rlike.language import method
from rlike.numeric.arrays import Floats
from rlike.values import as_atomic
from rlike.values.inputs import as_choice, as_flag, as_keywords, as_number


class _Style(NamedTuple):
    slanted: bool
    sideways: bool
    centred: bool
    label_gap: float | None

    def turned(self, places: Floats) -> Floats:
        """Rows of (position, height) as the x and the y to draw."""
        return places.T[::-1] if self.sideways else places.T


class _Placed(NamedTuple):
    """A node with its (position, height), and that of its parent."""

    node: Any
    place: tuple[float, float]
    parent: tuple[float, float]


@method(plot, "dendrogram")
def _plot(
    x: Any, type: Any = "rectangle", center: Any = False, edge_root: Any = None, nodePar: Any = None,
    edgePar: Any = None, leaflab: Any = "perpendicular", dLeaf: Any = None, xlab: Any = "", ylab: Any = "",
    xaxt: Any = "n", yaxt: Any = "s", horiz: Any = False, frame_plot: Any = False, xlim: Any = None,
    ylim: Any = None, **pars: Any,
) -> None:  # fmt: skip
    """`nodePar` and `edgePar` list parameters, each for inner nodes and then for leaves.

    A node's attributes of those names come before them.
    """
    leaflab = as_choice(leaflab, "leaflab", ("perpendicular", "textlike", "none"))
    style = _Style(
        slanted=as_choice(type, "type", ("rectangle", "triangle")) == "triangle",
        sideways=as_flag(horiz, "horiz"),
        centred=as_flag(center, "center"),
        label_gap=None if dLeaf is None else as_number(dLeaf, "dLeaf"),
    )
    has_root_edge = as_flag(default(edge_root, is_tip(x) or "edgetext" in x.attributes), "edge_root")
    top = number(x, "height") * (1.0625 if has_root_edge else 1)
    layout = list(_laid_out(x, top, style.centred))
    edges, nodes = _by_style(layout, "edgePar", edgePar), _by_style(layout, "nodePar", nodePar)
    xaxt, yaxt = (yaxt, xaxt) if style.sideways else (xaxt, yaxt)
    pars |= {"xlab": xlab, "ylab": ylab, "xaxt": xaxt, "yaxt": yaxt, "xlim": xlim, "ylim": ylim}
    _start_dendrogram(width(x), top or 1.0, style, pars | {"frame_plot": frame_plot})
    for settings, group in edges:
        _draw_edges(group, style, _prefixed(settings, ""))
    for settings, group in edges:
        for each in (each for each in group if "edgetext" in each.node.attributes):
            middle = (np.add(each.place, each.parent) / 2).tolist()
            place = np.array([middle if style.slanted else [each.place[0], middle[1]]])
            _boxed_text(style.turned(place), each.node.attributes["edgetext"], settings, is_pointed=True)
    for settings, group in nodes:
        marks, lettering = _prefixed(settings, ""), _prefixed(settings, "lab")
        places, are_leaves = np.array([each.place for each in group]), is_tip(group[0].node)
        if settings is not None:
            points(*style.turned(places), pch=marks.pop("pch", 1 + are_leaves), **marks)
        if are_leaves and leaflab == "perpendicular":
            _label_leaves(group, places, style, lettering)
        for each in group if are_leaves and leaflab == "textlike" else ():
            label, own = each.node.attributes.get("label", ""), {f"t_{k}": v for k, v in lettering.items()}
            _boxed_text(style.turned(np.array([each.place])), label, own, is_pointed=False)


def _prefixed(settings: Pars | None, prefix: str) -> Pars:
    """The settings for labels ("lab"), for boxes ("p") and their text ("t"), or for none of these ("")."""
    pairs = ((name.rpartition("_"), value) for name, value in (settings or {}).items())
    return {name: value for (start, _, name), value in pairs if start == prefix}


def _boxed_text(place: Floats, label: Any, settings: Pars | None, is_pointed: bool) -> None:
    (x, y), lettering = place, _prefixed(settings, "t")
    across, up = (float(size(label, cex=lettering.get("cex"))) for size in (strwidth, strheight))
    half, tip = across / 2, is_pointed * float(strwidth("m")) / 2
    xs, ys = np.array([-half - tip, -half, half]), np.array([0, up, up])
    y = y if is_pointed else y + up
    polygon(x + np.r_[xs, -xs], y + np.r_[ys, -ys], **overridden({"col": "white"}, _prefixed(settings, "p")))
    text(x, y, label, **lettering)


def _laid_out(root: Any, top: float, centred: bool) -> Iterator[_Placed]:
    """Each node, given that the leaves of a whole tree stand at 1, 2, 3 and so on."""
    waiting: list[tuple[Any, float, Any]] = [(root, 1.0, None)]
    while waiting:
        node, left, parent = waiting.pop()
        offset = (width(node) - 1) / 2 if centred else number(node, "midpoint", 0)
        place = (left + offset, number(node, "height"))
        yield _Placed(node, place, parent or (place[0], top))
        lefts = left + np.cumsum([0, *map(width, branches(node))])
        waiting += reversed([(branch, start, place) for branch, start in zip(branches(node), lefts.tolist())])


def _by_style(layout: list[_Placed], name: str, usual: Any) -> list[tuple[Pars | None, list[_Placed]]]:
    """The nodes in groups that one call can draw."""
    shared, groups = as_keywords(usual, name), defaultdict(list)
    settings: dict[tuple[bool, str], Pars | None] = {}
    for each in layout:
        own, kind = each.node.attributes.get(name), is_tip(each.node)
        key = (kind, repr(own))
        groups[key].append(each)
        if key not in settings:
            given = shared if own is None else as_keywords(own, name)
            is_plain = own is None and usual is None
            settings[key] = None if is_plain else {part: element(x, int(kind)) for part, x in given.items()}
    return [(settings[key], group) for key, group in groups.items()]


def _draw_edges(group: list[_Placed], style: _Style, settings: Pars) -> None:
    if edges := [(each.parent, each.place) for each in group if each.parent != each.place]:
        parents, children = np.array(edges).transpose(1, 0, 2)
        corners = parents if style.slanted else np.column_stack([children[:, 0], parents[:, 1]])
        segments(*style.turned(np.r_[parents, corners]), *style.turned(np.r_[corners, children]), **settings)


def _start_dendrogram(n_leaves: float, height: float, style: _Style, pars: Pars) -> None:
    margin = 1 if style.centred else 0.5
    along = (1 - margin, n_leaves + margin)
    xlim, ylim = ((height, 0), along) if style.sideways else (along, (0, height))
    frame = without(pars, "xlim", "ylim", "axes", "frame_plot")
    start_plot(default(pars["xlim"], xlim), default(pars["ylim"], ylim), frame)
    draw_frame(frame, pars.get("axes", True), pars["frame_plot"])


def _label_leaves(group: list[_Placed], tips: Floats, style: _Style, lettering: Pars) -> None:
    names = [as_atomic(each.node.attributes.get("label", "")).texts()[0] for each in group]
    if style.sideways:
        gap = default(style.label_gap, 0.75 * strwidth("w"))
        text(tips[:, 1] + float(gap), tips[:, 0], names, adj=(0, 0.5), xpd=True, **lettering)
    else:
        gap = default(style.label_gap, 0.75 * strheight("x"))
        text(tips[:, 0], tips[:, 1] - float(gap), names, adj=1, srt=90, xpd=True, **lettering)
