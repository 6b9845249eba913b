import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.path import Path

import rlike
from rlike import RError, USArrests, c, clusGap, clusplot, dist, iris, kmeans, pam, plot, seq, silhouette


@pytest.fixture(autouse=True)
def closed_figures():
    yield
    rlike.graphics_off()


def texts():
    return [text.get_text() for text in plt.gca().findobj(plt.Text)]


def collections_with(attribute):
    return [each for each in plt.gca().collections if hasattr(each, attribute)]


def test_the_silhouette_plot_has_a_sorted_bar_for_each_object():
    widths = silhouette(c(2, 1, 2, 1, 1), dist(c(0, 9, 1, 7, 3)))
    plot(widths, col=c("red", "blue"))
    bars = plt.gca().collections[0]
    ends = [path.vertices[np.abs(path.vertices[:, 0]).argmax(), 0] for path in bars.get_paths()]
    np.testing.assert_allclose(ends[::-1], rlike.sortSilhouette(widths).to_numpy()[:, 2])
    assert bars.get_facecolor()[::-1, 0].tolist() == [1, 1, 1, 0, 0]
    assert {"n = 5", "2 :   2  |  0.83"} <= set(texts())


def test_the_clusplot_encloses_each_cluster_on_the_principal_components(r):
    fit = pam(iris[:, 1:4], 3)
    plot(fit, which_plots=1, labels=2)
    shown = np.asarray(collections_with("codes")[0].get_offsets())
    r.same(shown[:9], "unname(princomp(iris[, 1:4], cor = TRUE)$scores[1:9, 1:2])", up_to_sign=True)
    for k, polygon in enumerate(plt.gca().collections[:3], 1):
        outline = polygon.get_paths()[0].vertices
        center, members = outline.mean(axis=0), shown[fit.clustering.data == k]
        assert Path(center + 1.01 * (outline - center)).contains_points(members).all()
        assert not Path(center + 0.95 * (outline - center)).contains_points(members).all()
    assert "These two components explain 95.81 % of the point variability." in texts()


@pytest.mark.parametrize(
    "x", [dist(USArrests), c(1, 2, 4, 9, 30), [[1, 2], [2, None], [4, 4], [9, 1], [7, 7], [8, 2]]]
)
def test_clusplots_of_dissimilarities_one_variable_and_gaps(x):
    fit = pam(x, 2, keep_diss=True)
    clusplot(fit, color=True, shade=True, stand=True, lines=1)
    assert len(collections_with("codes")[0].get_offsets()) == len(fit.clustering)


def test_a_fit_to_dissimilarities_shows_only_its_silhouette():
    fit = pam(dist(USArrests), 2)
    plot(fit)
    assert "Silhouette plot of pam(x = dist(USArrests), k = 2)" in texts()
    with pytest.raises(RError, match="'which_plots'"):
        plot(fit, which_plots=1)
    with pytest.raises(RError, match="span 0"):
        clusplot(np.ones((3, 2)), c(1, 1, 2))
    clusplot(fit)
    assert "clusplot(pam(x = dist(USArrests), k = 2))" in texts()
    with pytest.raises(RError, match="kept neither"):
        clusplot((lambda gone: pam(gone, 2))(dist(USArrests)))
    with pytest.raises(RError, match="each of the 50 rows"):
        clusplot(USArrests, seq(3))


def test_the_gap_plot_has_its_error_bars():
    rlike.set_seed(1)
    gaps = clusGap(USArrests, kmeans, 3, 4)
    plot(gaps, type="p")
    table = gaps.Tab.to_numpy()
    np.testing.assert_allclose(collections_with("codes")[0].get_offsets()[:, 1], table[:, 2])
    bars = [part for part in collections_with("get_segments")[0].get_segments() if np.ptp(part[:, 0]) == 0]
    np.testing.assert_allclose([np.ptp(bar[:, 1]) for bar in bars], 2 * table[:, 3])


@pytest.mark.parametrize(
    ("x", "code"),
    [
        (dist(USArrests, "manhattan"), "cmdscale(dist(USArrests, 'manhattan'), add = TRUE)$points"),
        (
            [[1, 3], [2, 1], [None, 4], [8, 1], [9, 5]],
            "princomp(cbind(c(1, 2, 5, 8, 9), c(3, 1, 4, 1, 5)))$scores",
        ),
        (c(1, 2, 4, 9, 30), "cbind(c(1, 2, 4, 9, 30), 0)"),
    ],
)
def test_the_plane_of_a_clusplot(r, x, code):
    clusplot(pam(x, 2, keep_diss=True))
    r.same(
        np.asarray(collections_with("codes")[0].get_offsets()), f"unname({code})", up_to_sign=True, rtol=1e-8
    )
