"""What the drawing functions return, and the parameters they leave behind."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import rlike
from rlike import (
    NA,
    Inf,
    axTicks,
    barplot,
    boxplot,
    boxplot_stats,
    c,
    contour,
    contourLines,
    curve,
    grid,
    hist,
    iris,
    layout,
    legend,
    matrix,
    mtcars,
    par,
    pdf,
    persp,
    plot,
    seq,
    stars,
    trans3d,
)  # fmt: skip

x = c(0.1, 0.2, 0.3, 0.3, 0.7, 2.5, NA, Inf)
m = matrix(c(1, 2, 3, 4, 2, 6), 2)
DATA = "x <- c(0.1, 0.2, 0.3, 0.3, 0.7, 2.5, NA, Inf); m <- matrix(c(1, 2, 3, 4, 2, 6), 2);"

CALLS = {
    "hist(x)": lambda: hist(x),
    "hist(x, seq(0, 3, 0.1), right = FALSE)": lambda: hist(x, seq(0, 3, 0.1), right=False),
    "hist(x, c(3, 0.1, 1), prob = TRUE)": lambda: hist(x, c(3, 0.1, 1), prob=True),
    "hist(x, c(0.1, 1, 3), freq = TRUE)": lambda: hist(x, c(0.1, 1, 3), freq=True),
    "hist(x, c(0.1, 3), include.lowest = FALSE)": lambda: hist(x, c(0.1, 3), include_lowest=False),
    "hist(x, function(v) 2)": lambda: hist(x, lambda v: 2),
    "hist(x, nclass = 12)": lambda: hist(x, nclass=12),
    "hist(x, plot = FALSE, col = 2)": lambda: hist(x, plot=False, col=2),
    "hist(x, freq = TRUE, probability = TRUE)": lambda: hist(x, freq=True, probability=True),
    "hist(5)": lambda: hist(5),
    "hist(c(0, 0))": lambda: hist(c(0, 0)),
    "hist(x[7])": lambda: hist(x[7]),
    "hist(iris)": lambda: hist(iris),
    "hist(iris$Species)": lambda: hist(iris.Species),
    "c(nclass.Sturges(m), nclass.scott(c(m)), nclass.FD(c(rep(1, 20), 2, 9)))": lambda: c(
        rlike.nclass_Sturges(m), rlike.nclass_scott(m), rlike.nclass_FD([*[1] * 20, 2, 9])),
    "barplot(m, beside = TRUE)": lambda: barplot(m, beside=True),
    "barplot(m, width = 1:3, plot = FALSE)": lambda: barplot(m, width=seq(1, 3), plot=False),
    "barplot(table(mtcars$cyl))": lambda: barplot(rlike.table(mtcars.cyl)),
    "barplot(m, names.arg = 1:2)": lambda: barplot(m, names_arg=c(1, 2)),
    "barplot(m - 1, log = 'y')": lambda: barplot(m - 1, log="y"),
    "barplot(iris)": lambda: barplot(iris),
    "boxplot(Sepal.Width ~ Species, iris)": lambda: boxplot("Sepal.Width ~ Species", iris),
    "boxplot(list(a = x, b = numeric(0)), plot = FALSE)": lambda: boxplot(rlike.list(a=x, b=rlike.numeric(0)), plot=False),
    "boxplot(m, notch = TRUE)$conf": lambda: boxplot(m, notch=True).conf,
    "boxplot.stats(c(a = 1, b = 2, c = 3, d = 4, e = 50))$out": lambda: boxplot_stats(c(a=1, b=2, c=3, d=4, e=50)).out,
    "curve(x^2, xlim = c(1, 2), n = 3)": lambda: curve("x^2", xlim=c(1, 2), n=3),
    "curve(1 + 0 * x[1])": lambda: curve(lambda x: 1),
    "plot(1:9); grid(2)": lambda: (plot(seq(1, 9)), grid(2))[1],
    "plot(c(1, 900), log = 'y'); c(axTicks(1), axTicks(2), grid()$aty)": lambda: (
        plot(c(1, 900), log="y"), c(axTicks(1), axTicks(2), grid().aty))[1],
    "axTicks(1, c(1, 1000, 2), c(0, 3), TRUE)": lambda: axTicks(1, c(1, 1000, 2), c(0, 3), True),
    "plot(1:9); legend(c(2, 5), c(3, 8), 1:2, text.width = 1)": lambda: (
        plot(seq(1, 9)), legend(c(2, 5), c(3, 8), seq(1, 2), text_width=1))[1],
    "plot(1:9); legend(5, 5, 1:3, pch = 1, xjust = 0.5, yjust = 0, y.intersp = 2, title = 'a', text.width = 1, plot = FALSE)": lambda: (
        plot(seq(1, 9)), legend(5, 5, seq(1, 3), pch=1, xjust=0.5, yjust=0, y_intersp=2, title="a", text_width=1, plot=False))[1],
    "stars(mtcars[1:5, ])$Var2": lambda: stars(mtcars[1:5, :]).Var2,
    "trans3d(1:2, 1, 2, persp(m, scale = FALSE))": lambda: trans3d(seq(1, 2), 1, 2, persp(m, scale=False)),
    "persp(m * 0)": lambda: persp(m * 0),
    "layout(matrix(c(1, 1, 2, 3), 2))": lambda: layout(matrix(c(1, 1, 2, 3), 2)),
    "layout(matrix(c(1, 3)))": lambda: layout(matrix(c(1, 3))),
    "xy.coords(m, xlab = 'a')": lambda: rlike.xy_coords(m, xlab="a"),
}  # fmt: skip


@pytest.mark.parametrize("code", CALLS)
def test_agrees_with_r(r, code):
    pdf(None)
    r.agrees(CALLS[code], f"{DATA} value <- {{{code}}}; value")


SETTINGS = {
    "": {},
    "mfrow = c(2, 3), mar = 1:4": {"mfrow": c(2, 3), "mar": seq(1, 4)},
    "mfcol = c(2, 2), omi = rep(0.5, 4), pty = 's'": {"mfcol": c(2, 2), "omi": [0.5] * 4, "pty": "s"},
    "mai = rep(1, 4), cex = 0.5, fg = 2, lty = 2, xpd = NA": {"mai": [1] * 4, "cex": 0.5, "fg": 2, "lty": 2, "xpd": NA},
    "fig = c(0, 0.5, 0, 1), pin = 2:3, tck = 0.1, pch = '+'": {"fig": c(0, 0.5, 0, 1), "pin": c(2, 3), "tck": 0.1, "pch": "+"},
    "fin = c(5, 5), plt = c(0.1, 0.9, 0.2, 0.8), lend = 1": {"fin": c(5, 5), "plt": c(0.1, 0.9, 0.2, 0.8), "lend": 1},
}  # fmt: skip


@pytest.mark.parametrize("code", SETTINGS)
def test_every_parameter_after_a_plot(r, code):
    pdf(None)
    par(**SETTINGS[code])
    plot(c(3, 50), log="y")
    r.same(par(), f"par({code}); plot(c(3, 50), log = 'y'); par()", atol=1e-12)


def test_all_parameters_can_be_restored():
    before = par(no_readonly=True)
    par(mfrow=c(2, 2), mai=[0.1] * 4, oma=[2] * 4, pty="s", las=2, bg="gray")
    plot(m)
    par(before)
    assert repr(par(no_readonly=True)) == repr(before)
    par(mfrow=c(1, 2))
    plot(m)
    assert par("fig").data.tolist() == [0, 0.5, 0, 1]


def test_the_persp_matrix_over_seeded_views(r):
    rng = np.random.default_rng(1)
    views = rng.uniform([-360, -90, 0.5, 0.5, 0.1, -100, 1], [360, 90, 5, 5, 2, 100, 1000], (200, 7)).round(2)
    weights, (_, ax) = np.sin(np.arange(16.0)).round(3), plt.subplots()
    ours = []
    for theta, phi, distance, d, expand, low, span in views:
        view = persp(
            [low, low + span],
            [0, 1, 2],
            m,
            theta=theta,
            phi=phi,
            r=distance,
            d=d,
            expand=expand,
            box=False,
            ax=ax,
        )
        ours.append([view.flat @ weights, *par("usr").data[[1, 3]]])
    code = """apply(v, 1, function(a) {
        p <- persp(a[6] + c(0, a[7]), 0:2, m, theta = a[1], phi = a[2], r = a[3], d = a[4], expand = a[5])
        sum(p * w)})"""
    r.same(np.array(ours)[:, 0], code, v=views, m=m, w=weights)


def test_contour_levels_and_lines_over_seeded_surfaces(r):
    rng = np.random.default_rng(2)
    shapes = np.column_stack(
        [rng.normal(size=200) * 10.0 ** rng.integers(-4, 5, 200), 10 ** rng.uniform(-3, 3, 200)]
    )
    hill = np.outer([1, 3, 4, 2], [2, 5, 1]) / 21 + 0.013
    ours = []
    for i, (low, span) in enumerate(shapes):
        found = contourLines(low + span * hill, nlevels=3 + i % 12)
        levels = np.unique([line.level for line in found])
        ours.append(
            [
                levels[0],
                levels[-1],
                len(levels),
                sum(np.hypot(np.diff(s.x.data), np.diff(s.y.data)).sum() for s in found),
            ]
        )
    code = """t(sapply(1:200, function(i) {
        found <- contourLines(s[i, 1] + s[i, 2] * hill, nlevels = 3 + (i - 1) %% 12)
        levels <- unique(sapply(found, `[[`, "level"))
        c(range(levels), length(levels), sum(sapply(found, function(l) sum(sqrt(diff(l$x)^2 + diff(l$y)^2)))))}))"""
    r.same(np.array(ours), code, s=shapes, hill=hill, rtol=1e-6)


def test_contour_draws_and_labels_those_levels():
    axis = np.linspace(-2, 2, 41)
    contour(axis, axis, np.add.outer(axis**2, axis**2), levels=c(1, 2.25), col=c("red", "blue"), lty=c(1, 2))
    inner, outer = (line for line in plt.gca().lines if line.get_label().startswith("_contour"))
    for line, radius in ((inner, 1), (outer, 1.5)):
        distances = np.hypot(*line.get_xydata().T)
        np.testing.assert_allclose(distances[np.isfinite(distances)], radius, atol=0.01)
    assert (inner.get_color(), outer.get_color(), outer.is_dashed()) == ((1, 0, 0, 1), (0, 0, 1, 1), True)
    assert [text.get_text() for text in plt.gca().texts[:2]] == ["1", "2.25"]
    contour(axis, axis, np.add.outer(axis**2, axis**2), levels=1, labels="one", method="simple")
    assert (plt.gca().texts[0].get_text(), np.isnan(plt.gca().lines[0].get_xdata()).sum()) == ("one", 1)
    with pytest.warns(rlike.RWarning, match="equal"):
        contour(np.ones((3, 3)))
