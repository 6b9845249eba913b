"""Drawings of Gaussian mixtures."""

import functools

import matplotlib.pyplot as plt
import numpy as np
import pytest

import rlike
from rlike import Mclust, RError, clPairs, densityMclust, par, plot, predict

DATA = {"faithful$waiting": lambda: rlike.faithful.waiting, "faithful": lambda: rlike.faithful}
DATA["iris[, 1:3]"] = lambda: rlike.iris[:, 1:3]


@pytest.fixture(autouse=True)
def _closed_figures():
    yield
    rlike.graphics_off()


@functools.cache
def fitted(name):
    return Mclust(DATA[name](), [1, 2])


@functools.cache
def estimated(name):
    return densityMclust(DATA[name](), 2, plot=False)


def first_curve():
    return next(
        line for line in plt.gca().lines if not line.get_label().startswith(("_axis", "_ticks", "_box"))
    )


def symbols(ax=None):
    return [each for each in (ax or plt.gca()).collections if hasattr(each, "codes")]


@pytest.mark.parametrize("what", ["BIC", "classification", "uncertainty", "density"])
@pytest.mark.parametrize("name", ["faithful$waiting", "faithful"])
def test_each_plot_has_rs_limits(r, name, what):
    plot(fitted(name), what=what)
    code = f"fit <- Mclust({name}, 1:2, verbose = FALSE)"
    r.run("for (f in getNamespaceExports('mclust')) assign(f, getExportedValue('mclust', f))")
    r.same(par("usr"), f"{code}; plot(fit, what = '{what}'); par('usr')", rtol=1e-6)


def test_bic_curves_and_legend():
    table = fitted("faithful").BIC
    plot(table, modelNames=["VVV", "EII"], legendArgs={"x": "topleft"})
    assert [list(each.get_offsets()[:, 1]) for each in symbols()[:2]] == [
        list(table[:, m]) for m in ("VVV", "EII")
    ]
    assert {"VVV", "EII"} <= {each.get_text() for each in plt.gca().texts}
    plot(table, legendArgs=None, symbols=3)
    assert "VVV" not in {each.get_text() for each in plt.gca().texts}
    assert {code for each in symbols() for code in each.codes} == {3}


def test_classes_have_their_symbols_and_ellipses():
    fit = fitted("faithful")
    plot(fit, what="classification", main=True)
    assert plt.gca().get_title() == "Classification"
    assert list(symbols()[0].codes) == [16 if k == 1 else 0 for k in fit.classification]
    gaps = first_curve().get_xydata() - fit.parameters.mean.data[:, 0]
    precision = np.linalg.inv(fit.parameters.variance.sigma.data[:, :, 0])
    np.testing.assert_allclose(((gaps @ precision) * gaps).sum(axis=1), 1)


def test_the_bic_plot_has_no_use_for_the_data_that_textbooks_pass():
    plot(fitted("faithful"), rlike.faithful, what="BIC")
    assert plt.gca().get_ylabel() == "BIC"


def test_the_most_doubtful_point_is_the_darkest():
    fit = fitted("iris[, 1:3]")
    plot(fit, what="unc", dimens=[3, 1], addEllipses=False)
    (marks,) = symbols()
    assert (plt.gca().get_xlabel(), plt.gca().get_ylabel()) == ("Petal.Length", "Sepal.Length")
    assert marks.get_facecolor()[:, 3].argmax() == fit.uncertainty.data.argmax()


def test_more_columns_make_a_matrix_of_plots():
    fit = fitted("iris[, 1:3]")
    plot(fit, what="classification")
    panels = plt.gcf().axes
    assert len(panels) == 9
    np.testing.assert_array_equal(symbols(panels[5])[0].get_offsets(), fit.data.data[:, [2, 1]])


def test_the_density_curve_is_the_prediction():
    waiting = rlike.faithful.waiting
    estimate = densityMclust(waiting, 2)
    assert plt.gca().get_xlabel() == "waiting"
    plot(estimate, waiting, xlim=(50, 90))
    across, heights = first_curve().get_xydata().T
    np.testing.assert_allclose(heights, predict(estimate, across).data)
    assert (across[0], across[-1]) == (50, 90)


def test_contours_lie_at_their_level():
    estimate = estimated("faithful")
    plot(estimate, rlike.faithful, "density", levels=0.02, drawlabels=False)
    places = first_curve().get_xydata()
    np.testing.assert_allclose(predict(estimate, places[np.isfinite(places[:, 0])]).data, 0.02, rtol=0.01)
    assert len(symbols()[0].codes) == 272


def test_the_densest_regions_hold_their_share_of_the_data():
    estimate = estimated("faithful")
    plot(estimate, what="density", type="hdr", prob=0.5)
    (region,) = plt.gca().collections[-1].get_paths()
    assert region.contains_points(estimate.data.data).mean() == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("type", ["image", "persp"])
def test_other_views_of_a_surface_are_labelled(type):
    plot(estimated("faithful"), what="density", type=type, grid=12)
    assert "eruptions" in {plt.gca().get_xlabel(), *(each.get_text() for each in plt.gca().texts)}


@pytest.mark.parametrize("columns", [2, 3])
def test_pairs_by_class(r, columns):
    key = clPairs(rlike.iris[:, 1:columns], rlike.iris.Species)
    r.same(key, f"key <- mclust::clPairs(iris[, 1:{columns}], iris$Species); key")
    assert list(symbols(plt.gcf().axes[columns - 2])[0].codes[[0, 50, 100]]) == [16, 0, 17]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plot(fitted("faithful"), what="errors"), "'what'"),
        (lambda: plot(fitted("faithful"), dimens=[1, 3]), "'dimens'"),
        (lambda: plot(fitted("faithful").BIC, legendArgs=1), "'legendArgs'"),
        (lambda: plot(estimated("faithful"), what="density", type="hdr", prob=2), "'prob'"),
        (lambda: plot(estimated("iris[, 1:3]"), what="density", type="persp"), "'type'"),
        (lambda: clPairs(rlike.faithful, [1, 2]), "'classification'"),
    ],
)
def test_bad_input_names_the_cause(call, message):
    with pytest.raises(RError, match=message):
        call()
