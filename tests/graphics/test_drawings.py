"""Each figure has the corners, strings and colours of R's, to 0.03 points."""

import pytest

from rlike import (
    NA,
    abline,
    arrows,
    axis,
    barplot,
    box,
    boxplot,
    c,
    curve,
    dnorm,
    factor,
    grid,
    hist,
    layout,
    lcm,
    legend,
    lines,
    matlines,
    matplot,
    matrix,
    mtcars,
    mtext,
    pairs,
    par,
    persp,
    plot,
    plot_new,
    plot_window,
    points,
    polygon,
    rect,
    rug,
    segments,
    seq,
    set_seed,
    sin,
    stripchart,
    symbols,
    table,
    text,
    title,
    trans3d,
)  # fmt: skip
from tests.graphics.drawings import assert_draws_as

DATA = """x <- c(1, 2, 4, 7, 8); y <- c(3, 1, 6, 2, 9); gap <- c(3, 1, NA, 2, 9); wide <- c(x, y, 30, -12)
m <- matrix(c(1, 2, 3, 4, 2, 6), 2, dimnames = list(c("a", "b"), c("u", "v", "w"))); cars <- mtcars[1:12, ];"""
x, y, gap = c(1, 2, 4, 7, 8), c(3, 1, 6, 2, 9), c(3, 1, NA, 2, 9)
wide, cars = c(x, y, 30, -12), mtcars[1:12, :]
m = matrix(c(1, 2, 3, 4, 2, 6), 2, dimnames=[["a", "b"], ["u", "v", "w"]])


def histogram_panel(column, **_):
    par(usr=c(par("usr")[1:2], 0, 2))
    rect(2, 0, 4, 1)


CASES = {
    "plot(x, y, col = 1:3, main = 'A', sub = 'B')": lambda: plot(x, y, col=seq(1, 3), main="A", sub="B"),
    "plot(0:25, pch = 0:25, cex = 1:2, bg = 'gold')": lambda: plot(seq(0, 25), pch=seq(0, 25), cex=c(1, 2), bg="gold"),
    **{f"plot(x, gap, type = '{kind}')": lambda kind=kind: plot(x, gap, type=kind) for kind in "lbcohsSn"},
    "plot(x, y, log = 'xy', type = 'h')": lambda: plot(x, y, log="xy", type="h"),
    "plot(x, y, asp = 2, bty = 'l', tck = 0.02)": lambda: plot(x, y, asp=2, bty="l", tck=0.02),
    "plot(x, y, xlim = c(9, 0), yaxs = 'i', xaxt = 'n')": lambda: plot(x, y, xlim=c(9, 0), yaxs="i", xaxt="n"),
    "plot(x, y, axes = FALSE, ann = FALSE, frame.plot = TRUE)": lambda: plot(x, y, axes=False, ann=False, frame=True),
    "plot(x, y, fg = 2, col.axis = 3, col.lab = 4, xaxp = c(2, 8, 2))": lambda: plot(x, y, fg=2, col_axis=3, col_lab=4, xaxp=c(2, 8, 2)),
    "plot(x, y); par(usr = c(0, 100, -1, 1)); axis(3); points(50, 0)": lambda: (plot(x, y), par(usr=c(0, 100, -1, 1)), axis(3), points(50, 0)),
    "plot(5, 5)": lambda: plot(5, 5),
    "plot(m)": lambda: plot(m),
    "plot(list(x = x, y = y), xlab = '', ylab = '')": lambda: plot({"x": x, "y": y}, xlab="", ylab=""),
    "plot(cars[, 1:2])": lambda: plot(cars[:, 1:2]),
    "plot(cars[, 1, drop = FALSE])": lambda: plot(cars.nodrop[:, 1]),
    "plot(cars[, 1:3])": lambda: plot(cars[:, 1:3]),
    "plot(factor(cars$cyl))": lambda: plot(factor(cars.cyl)),
    "plot(factor(cars$cyl), cars$mpg)": lambda: plot(factor(cars.cyl), cars.mpg),
    "plot(factor(cars$cyl), factor(cars$am))": lambda: plot(factor(cars.cyl), factor(cars.am)),
    "plot(table(cars$cyl))": lambda: plot(table(cars.cyl)),
    "plot(x, y); lines(table(x))": lambda: (plot(x, y), lines(table(x))),
    "plot(mpg ~ wt, cars, subset = cyl > 4, col = cars$gear)": lambda: plot("mpg ~ wt", cars, subset="cyl > 4", col=cars.gear),
    "plot(y ~ x); lines(y ~ x); points(x ~ y); text(y ~ x)": lambda: (plot("y ~ x"), lines("y ~ x"), points("x ~ y"), text("y ~ x")),
    "plot(sin, 0, 5)": lambda: plot(sin, 0, 5),
    "curve(x^2, -1, 2, n = 9); curve(dnorm, add = TRUE, n = 7)": lambda: (curve(lambda x: x**2, -1, 2, n=9), curve(dnorm, add=True, n=7)),
    "curve(log(x), 1, 100, log = 'x', n = 5)": lambda: curve("log(x)", 1, 100, log="x", n=5),
    "matplot(t(m), type = 'lb', pch = 1:2); matlines(m)": lambda: (matplot(m.data.T, type="lb", pch=c(1, 2), ylab="t(m)"), matlines(m)),
    "plot(x, y); segments(x, y, 4, col = 2:3, lty = 1:2); arrows(1, 2, x[-1], 8, code = 3, angle = 20)": lambda: (
        plot(x, y), segments(x, y, 4, col=c(2, 3), lty=c(1, 2)), arrows(1, 2, x[-1], 8, code=3, angle=20)),
    "plot(x, y); abline(2, 0.5); abline(h = 2:3, v = 4, col = 2:4); abline(c(3, 0.1))": lambda: (
        plot(x, y), abline(2, 0.5), abline(h=c(2, 3), v=4, col=seq(2, 4)), abline(c(3, 0.1))),
    "plot(x, y); grid(); grid(3, NA); rug(x); rug(y, side = 2)": lambda: (plot(x, y), grid(), grid(3, NA), rug(x), rug(y, side=2)),
    "plot(x, y); rect(1:2, 2, 5, 6:7, col = 3, border = NA); polygon(c(x, NA, 2, 3, 4), c(y, NA, 8, 9, 7), col = 4:5)": lambda: (
        plot(x, y), rect(c(1, 2), 2, 5, c(6, 7), col=3, border=NA), polygon(c(x, NA, 2, 3, 4), c(y, NA, 8, 9, 7), col=c(4, 5))),
    "plot(x, y); axis(3, c(5, 0, 2), c('e', 'z', 'b'), line = 1); axis(4, pos = 5, col = 2, col.ticks = 3, tcl = 1); box('figure')": lambda: (
        plot(x, y), axis(3, c(5, 0, 2), c("e", "z", "b"), line=1), axis(4, pos=5, col=2, col_ticks=3, tcl=1), box("figure")),
    "plot.new(); plot.window(c(0, 1e6), c(0, 1e-4)); axis(1); axis(2); title(c('a', 'b'), xlab = list('c', col = 2)); mtext(1:2, 3:4)": lambda: (
        plot_new(), plot_window(c(0, 1e6), c(0, 1e-4)), axis(1), axis(2), title(c("a", "b"), xlab={"": "c", "col": 2}), mtext(c(1, 2), c(3, 4))),
    "par(mfcol = c(2, 2), oma = c(1, 2, 3, 0), pty = 's'); for (i in 1:3) plot(1:2); box('inner')": lambda: (
        par(mfcol=c(2, 2), oma=c(1, 2, 3, 0), pty="s"), [plot(seq(1, 2), lab=c(5, 5, 7)) for _ in range(3)], box("inner")),
    "layout(matrix(c(2, 1, 0, 3), 2), c(3, lcm(6)), 1:2); par(mai = rep(0.3, 4)); for (i in 1:3) plot(x, axes = FALSE)": lambda: (
        layout(matrix(c(2, 1, 0, 3), 2), c(3, lcm(6)), c(1, 2)), par(mai=[0.3] * 4), [plot(x, axes=False) for _ in range(3)]),
    "plot(x, y); par(new = TRUE); plot(y, axes = FALSE); par(fig = c(0.4, 1, 0.4, 1), new = TRUE); plot(x, axes = FALSE)": lambda: (
        plot(x, y), par(new=True), plot(y, axes=False), par(fig=c(0.4, 1, 0.4, 1), new=True), plot(x, axes=False)),
    "par(mfrow = 1:2); plot(x, y); plot(x, y); par(mfg = c(1, 1)); points(3, 3)": lambda: (
        par(mfrow=c(1, 2)), plot(x, y), plot(x, y), par(mfg=c(1, 1)), points(3, 3)),
    "plot(x, y); legend(2, 8, c('a', 'b'), pch = 2:3, lty = 1, col = 2:3, text.width = 1, title = 'T')": lambda: (
        plot(x, y), legend(2, 8, c("a", "b"), pch=c(2, 3), lty=1, col=c(2, 3), text_width=1, title="T")),
    "plot(x, y); legend('bottomright', legend = 1:3, fill = 2:4, ncol = 2, inset = 0.1, text.width = 1, bg = 5)": lambda: (
        plot(x, y), legend("bottomright", legend=seq(1, 3), fill=seq(2, 4), ncol=2, inset=0.1, text_width=1, bg=5)),
    "plot(x, y); legend('top', c('a', 'b'), lwd = 1:2, horiz = TRUE, bty = 'n', cex = 0.7, text.width = 1)": lambda: (
        plot(x, y), legend("top", c("a", "b"), lwd=c(1, 2), horiz=True, bty="n", cex=0.7, text_width=1)),
    "hist(wide, labels = TRUE, col = 2:3)": lambda: hist(wide, labels=True, col=c(2, 3)),
    "hist(y, c(0, 2, 10), main = NULL, labels = TRUE); lines(hist(x, plot = FALSE), freq = FALSE)": lambda: (
        hist(y, c(0, 2, 10), main=None, labels=True), lines(hist(x, plot=False), freq=False)),
    "barplot(y, space = 0, names.arg = x)": lambda: barplot(y, space=0, names_arg=x),
    "hist(c(1, 1, 1))": lambda: hist(c(1, 1, 1)),
    "barplot(m)": lambda: barplot(m),
    "barplot(m, beside = TRUE, horiz = TRUE, width = 1:2)": lambda: barplot(m, beside=True, horiz=True, width=c(1, 2)),
    "barplot(y - 4, offset = 1, col = 1:2)": lambda: barplot(y - 4, offset=1, col=c(1, 2)),
    "barplot(y, log = 'y')": lambda: barplot(y, log="y"),
    "barplot(m, legend.text = TRUE, args.legend = list(text.width = 0.5))": lambda: barplot(m, legend_text=True, args_legend={"text.width": 0.5}),
    "barplot(x ~ y)": lambda: barplot("x ~ y"),
    "barplot(cbind(x, y) ~ y, horiz = TRUE)": lambda: barplot("cbind(x, y) ~ y", horiz=True),
    "barplot(mpg ~ am + vs, mtcars[c(1, 3:5), ], beside = TRUE)": lambda: barplot("mpg ~ am + vs", mtcars[c(1, 3, 4, 5), :], beside=True),
    "plot(c(1, 1e12), log = 'y'); grid(nintLog = 12)": lambda: (plot(c(1, 1e12), log="y"), grid(nintLog=12)),
    "boxplot(wide)": lambda: boxplot(wide),
    "boxplot(wide, y, names = c('a', 'b'), horizontal = TRUE, varwidth = TRUE, border = 2:3, main = 'A')": lambda: boxplot(
        wide, y, names=c("a", "b"), horizontal=True, varwidth=True, border=c(2, 3), main="A"),
    "boxplot(1:30, notch = TRUE, boxwex = 0.3, at = 2)": lambda: boxplot(seq(1, 30), notch=True, boxwex=0.3, at=2),
    "boxplot(mpg ~ am + vs, cars, outline = FALSE)": lambda: boxplot("mpg ~ am + vs", cars, outline=False),
    "boxplot(m, col = 2:4)": lambda: boxplot(m, col=seq(2, 4)),
    "pairs(~ mpg + wt, cars, main = 'A', pch = 2, gap = 0)": lambda: pairs("~ mpg + wt", cars, main="A", pch=2, gap=0),
    "pairs(cbind(x, y), upper.panel = NULL)": lambda: pairs({"x": x, "y": y}, upper_panel=None),
    "pairs(cbind(x, y), lower.panel = lines, row1attop = FALSE)": lambda: pairs({"x": x, "y": y}, lower_panel=lines, row1attop=False),
    "pairs(cbind(x, y), diag.panel = function(x) {par(usr = c(par('usr')[1:2], 0, 2)); rect(2, 0, 4, 1)})": lambda: pairs(
        {"x": x, "y": y}, diag_panel=histogram_panel),
    "set.seed(1); stripchart(list(a = x, b = y), method = 'jitter')": lambda: (set_seed(1), stripchart({"a": x, "b": y}, method="jitter")),
    "stripchart(gear ~ am, cars, method = 'stack', vertical = TRUE)": lambda: stripchart("gear ~ am", cars, method="stack", vertical=True),
    "symbols(x, y, squares = y, inches = 0.5); symbols(x, y, rectangles = cbind(x, y) / 9, inches = FALSE, add = TRUE)": lambda: (
        symbols(x, y, squares=y, inches=0.5), symbols(x, y, rectangles=matrix(c(x, y), 5) / 9, inches=False, add=True)),
    "persp(m, theta = 40, phi = 20, col = 2:3)": lambda: persp(m, theta=40, phi=20, col=c(2, 3)),
    "persp(m / 7, theta = 130, expand = 0.5, shade = 0.7, ltheta = 20, lphi = 30)": lambda: persp(m / 7, theta=130, expand=0.5, shade=0.7, ltheta=20, lphi=30),
    "points(trans3d(1, 2, 3, persp(1:2, 1:3, m, theta = -60, ticktype = 'detailed')))": lambda: points(
        trans3d(1, 2, 3, persp(seq(1, 2), seq(1, 3), m, theta=-60, ticktype="detailed"))),
}  # fmt: skip


@pytest.mark.parametrize("code", CASES, ids=lambda code: "".join(filter(str.isalnum, code))[:60])
def test_draws_what_r_draws(r, code):
    assert_draws_as(r, CASES[code], DATA + code)
