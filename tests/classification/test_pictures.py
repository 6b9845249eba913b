import matplotlib.pyplot as plt
import numpy as np
import pytest

import rlike
from rlike import (
    RError,
    c,
    crabs,
    ellipse,
    gaussian_classifier,
    iris,
    lda,
    ldahist,
    mahalanobis,
    naiveBayes,
    plot,
    plot_boundaries,
    plot_densities,
    plot_ellipses,
    plot_posteriors,
    plot_regions,
    predict,
    qda,
    set_seed,
    var,
)
from rlike.prtools import gendat, gendath, ldc, mvnrnd, nmc, plotc, plotm, qdc, scatterd, testc

SEPALS, SPECIES = iris[:, 1:2], iris.Species


@pytest.fixture(autouse=True)
def closed_figures():
    yield
    rlike.graphics_off()


def curves(axes=None):
    """The lines that are not the axes or the box."""
    return [line for line in (axes or plt.gca()).lines if line.get_clip_on()]


def contour_points():
    """The vertices of all that was drawn on the current axes after the training set."""
    lines = [line.get_xydata() for line in curves()]
    lines += [
        part
        for each in plt.gca().collections
        if hasattr(each, "get_segments")
        for part in each.get_segments()
    ]
    points = np.vstack(lines)
    return points[np.isfinite(points).all(axis=1)]


@pytest.mark.parametrize(
    ("ours", "code"),
    [
        (
            lambda: ellipse(var(SEPALS), centre=c(5, 3), npoints=9),
            "var(iris[, 1:2]), centre = c(5, 3), npoints = 9",
        ),
        (lambda: ellipse(-0.6, c(2, 3), level=0.5, npoints=7), "-0.6, c(2, 3), level = 0.5, npoints = 7"),
        (
            lambda: ellipse(var(iris[:, 1:4]), which=c(4, 2), t=2, center=c(1, 1)),
            "var(iris[, 1:4]), which = c(4, 2), t = 2, center = c(1, 1)",
        ),
        (lambda: ellipse(np.diag([4.0, 0]), npoints=6), "diag(c(4, 0)), npoints = 6"),
    ],
)
def test_ellipses(r, ours, code):
    r.same(ours(), f"ellipse::ellipse({code})", atol=1e-13)


@pytest.mark.parametrize("fit", [lda, qda, naiveBayes, gaussian_classifier])
def test_regions_have_the_predicted_class_and_draw_no_random_number(fit):
    model = fit(SEPALS, SPECIES)
    set_seed(1)
    plot_regions(model, n=60)
    after = rlike.runif(1)
    set_seed(1)
    assert float(after) == float(rlike.runif(1))
    boundary = contour_points()
    result = predict(model, boundary, type="raw") if fit is naiveBayes else predict(model, boundary).posterior
    top = np.sort(result.to_numpy(), axis=1)
    assert len(boundary) > 50
    assert np.median(top[:, -1] - top[:, -2]) < 0.01
    assert (plt.gca().get_xlabel(), plt.gca().get_ylabel()) == ("Sepal.Length", "Sepal.Width")


def test_a_wider_fit_is_shown_as_its_marginal_classifier():
    plot_boundaries(qda("Species ~ .", iris), which=c("Petal.Width", "Sepal.Width"), n=40)
    marginal = contour_points()
    plot_boundaries({"two": qda(iris[:, c(4, 2)], SPECIES)}, n=40)
    np.testing.assert_allclose(contour_points()[: len(marginal)], marginal, rtol=1e-8)
    assert "two" in [text.get_text() for text in plt.gca().texts]


def test_ellipses_and_density_contours_lie_at_their_distances():
    fit, setosa = qda(SEPALS, SPECIES), SEPALS[1:50, :]

    def distances(line):
        return mahalanobis(curves()[line].get_xydata(), rlike.colMeans(setosa), var(setosa)).to_numpy()

    plot_ellipses(fit, level=c(0.5, 0.9), lwd=2)
    assert len(curves()) == 6
    np.testing.assert_allclose(distances(1), float(rlike.qchisq(0.9, 2)))
    plot_densities(fit, nlevels=1)
    np.testing.assert_allclose(np.exp(-distances(0) / 2), 0.5)


def test_one_variable_gives_likelihoods_and_posteriors():
    plot(gaussian_classifier([-1, 0, 1, 3, 4, 5], list("aaabbb")))
    top, bottom = plt.gcf().axes
    assert curves(top)[0].get_ydata().max() == pytest.approx(1 / np.sqrt(2 * np.pi), rel=1e-4)
    x, posterior = curves(bottom)[0].get_xydata().T
    assert np.interp(2, x, posterior) == pytest.approx(0.5)
    assert list(rlike.par("mfrow")) == [1, 1]


def test_an_lda_fit_is_drawn_on_its_discriminants():
    fit = lda("Species ~ .", iris)
    plot(fit, abbrev=1)
    labels = [text for text in plt.gca().texts if text.get_text() in ("s", "vrs", "vrg")]
    np.testing.assert_allclose([text.get_position() for text in labels], predict(fit).x.to_numpy())
    plot(fit, dimen=1, type="both")
    assert [axes.get_xlabel() for axes in plt.gcf().axes] == [f"group {name}" for name in SPECIES.levels]
    seen = []
    plot(lda("interaction(sp, sex) ~ FL + RW + CL", crabs), panel=lambda x, y, **_: seen.append(len(x)))
    assert seen == [200] * 6


def test_each_histogram_and_density_has_unit_area():
    length = iris.Sepal_Length
    ldahist(length, SPECIES, h=0.5)
    for axes in plt.gcf().axes:
        areas = [np.ptp(path.vertices, axis=0).prod() for path in axes.collections[0].get_paths()]
        assert sum(areas) == pytest.approx(1)
    ldahist(length, SPECIES, type="density", width=1)
    assert plt.gca().get_xlabel() == "length"
    assert [np.trapezoid(*line.get_xydata().T[::-1]) for line in curves()] == pytest.approx([1] * 3, abs=0.01)


def test_prtools_draws_from_rs_stream(r):
    set_seed(2)
    data = gendath([6, 5])
    r.run(
        "set.seed(2); x <- rbind(mvtnorm::rmvnorm(6, c(1, 1), diag(c(1, 0.25))), mvtnorm::rmvnorm(5, c(2, 0), diag(c(0.01, 4))))"
    )
    r.same(data[:, 1:2].to_numpy(), "x")
    train, test = gendat(data, [3, 2])
    r.same(train.X1, "chosen <- c(sample(1:6, 3), sample(7:11, 2)); x[chosen, 1]")
    r.same(test.X1, "x[-chosen, 1]")
    r.same(mvnrnd([5, -5], [[2, 0], [0, 2]], 3), "mvtnorm::rmvnorm(3, c(5, -5), diag(2, 2))")


def test_prtools_classifiers_and_their_errors():
    set_seed(1)
    train, test = gendat(gendath(4000), 0.5)
    assert abs(train.n_rows - 2000) <= 1
    assert testc(test, qdc(train)) < 0.08 < testc(test, ldc(train))
    assert testc(iris, ldc(iris)) == 3 / 150
    assert list(nmc(iris[1:60, :].to_pandas().astype({"Species": str})).prior) == [0.5, 0.5]
    assert [part.n_rows for part in gendat(iris, 40)] == [40, 110]


def test_prtools_pictures_share_one_plot():
    scatterd(iris)
    plotm(qdc(iris))
    ellipses = len(contour_points())
    plotc([ldc(iris), qdc(iris)], n=30)
    assert len(contour_points()) > ellipses == 1800
    assert len(plt.gca().collections[0].get_offsets()) == 150


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ellipse(2), "not a covariance"),
        (lambda: ellipse(np.ones((2, 3))), "square"),
        (lambda: ellipse(0, level=1), "'level'"),
        (lambda: ellipse(0, centre=1), "'centre'"),
        (lambda: ellipse(np.eye(3), which=1), "two variables"),
        (lambda: plot_regions(iris), "need a fit"),
        (lambda: plot_regions(lda(iris[:, 1], SPECIES)), "use plot_posteriors"),
        (lambda: plot_regions(lda(SEPALS, SPECIES), which=c(1, 1)), "two different"),
        (lambda: plot_posteriors(lda(SEPALS, SPECIES), which=c(1, 2)), "one variable"),
        (lambda: plot_boundaries([]), "empty"),
        (lambda: ldahist([1, 2], [1, 1], breaks=[0, 1]), "cover the data"),
        (lambda: ldahist([1, 2], [1, 1], h=0), "'h'"),
        (lambda: ldahist([np.nan], [1]), "no finite values"),
        (lambda: gendath([1, 2, 3]), "two classes"),
        (lambda: gendat(iris, [1, 2]), "each of the 3 classes"),
        (lambda: gendat(iris, 151), "only"),
        (lambda: ldc(np.eye(3)), "data frame of features"),
        (lambda: scatterd(iris[:, 4:5]), "two variables"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(RError, match=message):
        call()
