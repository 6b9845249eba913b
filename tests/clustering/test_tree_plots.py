"""Drawings of trees and of DBSCAN's results."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import rlike
from rlike import RError, as_dendrogram, dbscan, dist, hclust, kNNdist, kNNdistplot, par, plot, rect_hclust

TREE = "h <- hclust(dist(USArrests[1:9, ]), 'average')"


@pytest.fixture(autouse=True)
def _closed_figures():
    yield
    rlike.graphics_off()


@pytest.fixture
def tree():
    USArrests = rlike.USArrests
    return hclust(dist(USArrests[1:9, :]), "average")


def curves():
    return [line.get_ydata() for line in plt.gca().lines if len(line.get_ydata()) > 100]


def drawn_segments():
    found = [each.get_paths() for each in plt.gca().collections if hasattr(each, "get_segments")]
    return {tuple(path.vertices.ravel().tolist()) for paths in found for path in paths}


def test_the_tree_has_its_joins_labels_and_titles(tree):
    plot(tree, frame_plot=True)
    written = {each.get_text(): each.get_position() for each in plt.gca().texts}
    assert [written[label][0] for label in tree.labels[tree.order]] == list(range(1, 10))
    assert 'hclust (*, "average")' in written
    assert (plt.gca().get_title(), plt.gca().get_xlabel()) == ("Cluster Dendrogram", "dist(USArrests[1:9, ])")
    assert {y0 for x0, y0, x1, y1 in drawn_segments() if y0 == y1 and x0 != x1} >= set(tree.height)


@pytest.mark.parametrize("hang", [0.1, 0.5, -1])
@pytest.mark.parametrize("labels", [None, False])
def test_the_tree_leaves_rs_room_for_labels(r, tree, hang, labels):
    """The room depends on the font's widths, so our letters are scaled to R's."""
    plot(tree, hang=hang, labels=labels)
    r.run(f"{TREE}; plot.new(); longest <- {'h$labels' if labels is None else repr('m')}")
    their_share = r("max(strwidth(longest, 'inches')) / par('pin')[2]").data[0]
    longest = tree.labels if labels is None else ["m"]
    scale = their_share * par("pin").data[1] / max(rlike.strwidth(longest, "inches"))
    plot(tree, hang=hang, labels=labels, cex=scale)
    code = f"plot(h, hang = {hang}, labels = {'NULL' if labels is None else 'FALSE'}); par('usr')"
    r.same(par("usr"), code, atol=0.01 * max(tree.height))


def test_own_labels_and_no_annotation(tree):
    plot(tree, labels=list("abcdefghi"), axes=False, ann=False)
    assert {each.get_text() for each in plt.gca().texts} == set("abcdefghi")
    assert plt.gca().get_title() == ""


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"k": 3}, "k = 3"),
        ({"h": 60}, "h = 60"),
        ({"h": 1000}, "h = 1000"),
        ({"k": 4, "which": [3, 1], "border": [3, 4]}, "k = 4, which = c(3, 1), border = 3:4"),
        ({"k": 4, "x": [1, 6.5]}, "k = 4, x = c(1, 6.5)"),
        ({"k": 1}, "k = 1"),
        ({"k": 9}, "k = 9"),
        ({"k": 2, "h": 5}, "k = 2, h = 5"),
        ({"k": 2, "which": 3}, "k = 2, which = 3"),
        ({"k": 2, "which": 1, "x": 1}, "k = 2, which = 1, x = 1"),
    ],
)
def test_boxes_hold_rs_clusters(r, tree, arguments, code):
    plot(tree)
    r.agrees(lambda: rect_hclust(tree, **arguments), f"{TREE}; plot(h); (rect.hclust(h, {code}))")


def test_boxes_close_between_two_joins():
    tree = hclust(dist([1, 2, 4, 8]))
    plot(tree)
    rect_hclust(tree, 2, cluster=rlike.cutree(tree, 2))
    boxes = [path.get_extents() for path in plt.gca().collections[-1].get_paths()]
    np.testing.assert_allclose(
        [(box.x0, box.x1, box.y1) for box in boxes], [(0.66, 1.33, 5), (1.66, 4.33, 5)]
    )


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({}, ""),
        ({"horiz": True, "dLeaf": -2}, "horiz = TRUE, dLeaf = -2"),
        ({"center": True, "type": "tri"}, "center = TRUE, type = 'tri'"),
        ({"edge_root": True, "leaflab": "none"}, "edge.root = TRUE, leaflab = 'none'"),
        ({"ylim": (0, 50)}, "ylim = c(0, 50)"),
    ],
)
def test_dendrograms_have_rs_limits(r, tree, arguments, code):
    plot(as_dendrogram(tree), **arguments)
    r.same(par("usr"), f"{TREE}; plot(as.dendrogram(h), {code}); par('usr')")


def test_dendrogram_edges_nodes_and_labels():
    branches = as_dendrogram(hclust(dist([1, 2, 4])))
    plot(branches, type="triangle", nodePar={"pch": [15, 16], "lab.col": "red"}, edgePar={"col": [2, 3]})
    assert drawn_segments() >= {(1.75, 3, 1, 0), (1.75, 3, 2.5, 1), (2.5, 1, 2, 0), (2.5, 1, 3, 0)}
    assert [list(each.codes) for each in plt.gca().collections if hasattr(each, "codes")] == [
        [15] * 2,
        [16] * 3,
    ]
    labels = plt.gca().texts[-3:]
    assert [(each.get_text(), tuple(each.get_color())) for each in labels] == [
        (x, (1, 0, 0, 1)) for x in "312"
    ]


def test_sorted_neighbour_distances():
    x = rlike.faithful
    kNNdistplot(x, minPts=5)
    assert plt.gca().get_ylabel() == "4-NN distance"
    assert list(curves()[0]) == sorted(kNNdist(x, 4))
    kNNdistplot(x, k=[2, 3])
    assert plt.gca().get_ylabel() == "k-NN distance"
    assert list(curves()[1]) == sorted(kNNdist(x, 3))


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_noise_is_drawn_as_crosses(columns):
    x = np.array([0, 0.1, 0.2, 9.0])[:, None].repeat(columns, axis=1)
    plot(dbscan(x, 1, 2), x)
    symbols = [each for ax in plt.gcf().axes for each in ax.collections if hasattr(each, "codes")]
    assert {tuple(each.codes) for each in symbols} == {(1, 1, 1, 4)}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda tree: plot(tree, labels=["a"]), "'labels'"),
        (lambda tree: plot(as_dendrogram(tree), leaflab="sideways"), "'leaflab'"),
        (lambda tree: plot(as_dendrogram(tree), edgePar=2), "'edgePar'"),
        (lambda tree: rect_hclust(tree, 2, cluster=[1] * 9), "'cluster'"),
        (lambda tree: kNNdistplot([1, 2, 3]), "'minPts'"),
    ],
)
def test_bad_input_names_the_cause(tree, call, message):
    with pytest.raises(RError, match=message):
        call(tree)


def test_text_on_edges_and_in_boxes():
    from rlike import c, dendrapply, set_attr
    from tests.graphics.drawings import strings

    noted = dendrapply(as_dendrogram(hclust(dist(c(a=1, b=2)))), lambda node: set_attr(node, "edgetext", "e"))
    plot(noted, leaflab="textlike", yaxt="n")
    assert sorted(strings(plt.gcf())) == ["a", "b", "e", "e", "e"]
