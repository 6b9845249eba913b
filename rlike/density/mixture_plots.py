"""Drawings of a Gaussian mixture's classification and its uncertainty, and of the BIC curves."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rlike.base.vectors.factors import group_of_each
from rlike.graphics.colour.colours import hex_codes, rgba
from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.inputs import (
    Pars,
    default,
    element,
    finite_range,
    for_frame,
    styles,
    without,
)
from rlike.graphics.plots.pairs import pairs
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.axes import axis, rug
from rlike.graphics.primitives.legend import legend
from rlike.graphics.primitives.points_lines import lines, points
from rlike.graphics.primitives.shapes import segments
from rlike.language import export
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.geometry.ellipses import ellipse_outline
from rlike.numeric.linalg import lapack
from rlike.numeric.mixture.em import Mixture
from rlike.values import Array, Integer, List, Vector, as_atomic
from rlike.values.inputs import as_flag, as_keywords, numeric_matrix, refuse_arguments
from rlike.values.types.value import numbered_labels

CLASS_SYMBOLS = (16, 0, 17, 3, 15, 4, 1, 8, 2, 7, 5, 9, 6, 10, 11, 18, 12, 13, 14)
CLASS_COLOURS = (
    "dodgerblue2", "red3", "green3", "slateblue", "darkorange", "skyblue1", "violetred4", "forestgreen",
    "steelblue4", "slategrey", "brown", "black", "darkseagreen", "darkgoldenrod3", "olivedrab", "royalblue",
    "tomato4", "cyan2", "springgreen2",
)  # fmt: skip
_CURVE_STYLES = {
    "EII": (17, "gray"), "VII": (2, "black"), "EEI": (16, "#218B21"), "EVI": (10, "#41884F"),
    "VEI": (13, "#508476"), "VVI": (1, "#58819C"), "EEE": (15, "#597DC3"), "VEE": (8, "#5178EA"),
    "EVE": (5, "#716EE7"), "VVE": (9, "#9B60B8"), "EEV": (12, "#B2508B"), "VEV": (7, "#C03F60"),
    "EVV": (14, "#C82A36"), "VVV": (0, "#CC0000"), "E": (17, "gray"), "V": (2, "black"),
}  # fmt: skip
_ELLIPSE_COLOUR = "grey30"


class View(NamedTuple):
    """Some columns of the data, with the fit to all of them."""

    x: Floats
    names: list[str]
    means: Floats
    covariances: Floats
    proportions: Floats
    z: Floats
    places: list[int]
    """Which columns of the data these are."""

    @classmethod
    def of(cls, data: Array, mixture: Mixture, z: Floats) -> View:
        names = list(map(str, default(data.dimnames[1], range(1, data.shape[1] + 1))))
        parameters = mixture.means, mixture.covariances.matrices(), mixture.proportions
        return cls(data.data, names, *parameters, z, list(range(len(names))))

    def columns(self, chosen: list[int]) -> View:
        covariances = self.covariances[:, chosen][:, :, chosen]
        names, places = [self.names[j] for j in chosen], [self.places[j] for j in chosen]
        return View(
            self.x[:, chosen], names, self.means[:, chosen], covariances, self.proportions, self.z, places
        )

    def labelled(self, pars: Pars, ylab: str = "") -> Pars:
        """Parameters with axis labels filled in. `ylab` is for a view of one column."""
        labels = dict(zip(("xlab", "ylab"), [*self.names, ylab]))
        return pars | {name: default(pars.get(name), label) for name, label in labels.items()}


def draw_panels(view: View, panel: Callable[[View], None], pars: Pars) -> None:
    """One plot for two columns, or a matrix of plots for more."""
    if len(view.names) == 2:
        plot(view.x[:, 0], view.x[:, 1], type="n", **view.labelled(pars))
        panel(view)
        return
    places = itertools.permutations(range(len(view.names)), 2)

    def next_panel(*_: Any, **__: Any) -> None:
        row, column = next(places)
        panel(view.columns([column, row]))

    layout: Pars = {"gap": 0.2, "cex_labels": 1.5, "oma": (3, 3, 3 if pars.get("main") is None else 6, 3)}
    pairs(view.x, view.names, next_panel, **layout | {name: x for name, x in pars.items() if x is not None})


def draw_classes(view: View, by_uncertainty: bool, with_ellipses: bool, pars: Pars) -> None:
    """The points in the colour of their component, and larger and darker if `by_uncertainty` and in doubt."""
    classes, doubt = view.z.argmax(axis=1), 1 - view.z.max(axis=1)
    colours = rgba(default(pars.get("colors"), CLASS_COLOURS), "colors")
    symbols = styles(default(pars.get("symbols"), CLASS_SYMBOLS), "symbols", view.z.shape[1])
    marks: Pars = {"pch": symbols.take(classes), "cex": pars.get("cex")}
    colours, pars = colours[classes % len(colours)], without(pars, "colors", "symbols", "cex")
    if by_uncertainty:
        share = (doubt - doubt.min()) / (np.ptp(doubt) + 1.5e-8)
        colours[:, 3] = 0.3 + 0.6 * share
        marks = {"pch": 19, "cex": (0.3 + 1.7 * np.sqrt(share)) * default(marks["cex"], 1)}
    col = hex_codes(colours)

    def panel(pair: View) -> None:
        points(*pair.x.T, col=col, **marks)
        if with_ellipses:
            _draw_ellipses(pair)

    if len(view.names) > 1:
        draw_panels(view, panel, pars)
    elif by_uncertainty:
        frame = view.labelled({"ylim": (0, 1)} | pars, "Uncertainty")
        plot(view.x[:, 0], doubt, type="h", col=col, **frame)
        rug(view.x[:, 0], lwd=1, col="#000000CC", quiet=True)
    else:
        _draw_strips(view, classes, col, pars)


def _draw_strips(view: View, classes: Ints, col: Any, pars: Pars) -> None:
    """A row of ticks for each component, above a row for all the data."""
    x, count = view.x[:, 0], view.z.shape[1]
    frame: Pars = {"ylim": (-0.1 * count, 1.1 * count), "yaxt": "n"} | view.labelled(pars, "Classification")
    plot(x, classes, type="n", **frame)
    axis(2, at=range(count + 1), labels=["", *numbered_labels(count)])
    half = 0.1 * Canvas({}).per_inch[1]
    segments(x, -half, x, half)
    segments(x, classes + 1 - half, x, classes + 1 + half, col=col)


def _draw_ellipses(view: View) -> None:
    """For each component, the contour at one standard deviation, its axes and its centre."""
    for mean, covariance in zip(view.means, view.covariances):
        variances, axes = lapack.symmetric_eigen(covariance)
        reach = axes * np.sqrt(np.maximum(variances, 0))
        lines(*ellipse_outline(mean, covariance).T, col=_ELLIPSE_COLOUR)
        (x0, y0), (x1, y1) = mean[:, None] - reach, mean[:, None] + reach
        segments(x0, y0, x1, y1, col=_ELLIPSE_COLOUR, lty=2)
    points(*view.means.T, pch=8, col=_ELLIPSE_COLOUR)


def draw_bic(table: Array, symbols: Any, colors: Any, legend_arguments: Any, pars: Pars) -> None:
    """A curve for each model of a BIC table."""
    counts, models = (list(default(labels, ())) for labels in table.dimnames)
    usual = [_CURVE_STYLES.get(model, (1, "black")) for model in models]
    pch, col = default(symbols, [style[0] for style in usual]), default(colors, [style[1] for style in usual])
    across = np.array(counts, float)
    limits: Pars = {"xlim": finite_range(across, "G"), "ylim": finite_range(table.data, "x"), "xaxt": "n"}
    plot(across, table.data[:, 0], type="n", **limits | pars)
    for j, values in enumerate(table.data.T):
        style = {name: pars.get(name) for name in ("cex", "lwd", "lty")}
        lines(across, values, type="b", pch=element(pch, j), col=element(col, j), **style)
    axis(1, at=across, **Canvas.known(for_frame(pars)))
    if legend_arguments is not None:
        key: Pars = {"x": "bottomright", "legend": models, "ncol": 2, "inset": 0.01, "pch": pch, "col": col}
        legend(**key | as_keywords(legend_arguments, "legendArgs"))


@export(invisible=True)
def clPairs(
    data: Any, classification: Any = None, symbols: Any = None, colors: Any = None, cex: Any = None,
    labels: Any = None, cex_labels: Any = 1.5, gap: Any = 0.2, grid: Any = False, **pars: Any,
) -> List:  # fmt: skip
    """Plot each pair of columns, with mclust's colour and symbol for each class. The result lists those."""
    x = numeric_matrix(data, "data")
    classes = group_of_each(classification, "classification", len(x.data), allows_na=False)
    refuse_arguments("clPairs", grid=as_flag(grid, "grid"))
    count = len(classes.levels)
    by_class = {
        "col": styles(default(colors, CLASS_COLOURS), "colors", count),
        "pch": styles(default(symbols, CLASS_SYMBOLS), "symbols", count),
        "cex": styles(default(cex, 1), "cex", count),
    }
    marks: Pars = {name: style.take(classes.groups()) for name, style in by_class.items()}
    names = x.column_names if labels is None else as_atomic(labels, "labels")
    if x.data.shape[1] == 2:
        titles: Pars = dict(zip(("xlab", "ylab"), default(names, ("", ""))))
        plot(x.data[:, 0], x.data[:, 1], **marks | titles | pars)
    else:
        pairs(x.data, names, gap=gap, cex_labels=cex_labels, **marks, **pars)
    key: Pars = {"d": Integer(x.data.shape[1]), "class": Vector(classes.levels)}
    return List(key | by_class)
