"""The training set of an `lda` fit on its discriminants, as the MASS package draws it."""

from __future__ import annotations

import contextlib
from typing import Any

import numpy as np

from rlike.base.text.abbreviate import abbreviate
from rlike.classification.lda import Lda
from rlike.classification.training import as_grouping
from rlike.density.bandwidth import bw_SJ
from rlike.density.kernel import density
from rlike.graphics.engine.par import changed_parameters
from rlike.graphics.packages.truehist import bin_edges
from rlike.graphics.plots.pairs import pairs
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.points_lines import lines
from rlike.graphics.primitives.shapes import rect
from rlike.graphics.primitives.text import text
from rlike.language import call_site, export, method
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg.principal_axes import project
from rlike.numeric.statistics.histogram import class_counts
from rlike.values import Array, RError, Vector
from rlike.values.inputs import as_choice, as_count, as_flag, as_number, numeric_vector


@method(plot, Lda)
def _plot(
    x: Any, panel: Any = None, cex: Any = 0.7, dimen: Any = None, abbrev: Any = False,
    xlab: Any = "LD1", ylab: Any = "LD2", **options: Any,
) -> None:  # fmt: skip
    """Histograms of one discriminant, the class labels on two, or a `pairs` plot of more."""
    _draw(x, 3, panel, cex, dimen, abbrev, xlab, ylab, options)


@method(pairs, Lda)
def _pairs(
    x: Any, *, panel: Any = None, cex: Any = 0.7, dimen: Any = None, abbrev: Any = False, **options: Any
) -> None:
    """As `plot`, but two discriminants make a `pairs` plot too."""
    _draw(x, 2, panel, cex, dimen, abbrev, "LD1", "LD2", options)


def _draw(
    x: Any, fewest_for_pairs: int, panel: Any, cex: Any, dimen: Any, abbrev: Any, xlab: Any, ylab: Any,
    options: dict[str, Any],
) -> None:  # fmt: skip
    training, scaling = x.training_set(), x.scaling
    count = scaling.shape[1] if dimen is None else min(as_count(dimen, "dimen", 1), scaling.shape[1])
    scores = project(training.x.data, x.means.doubles().mean(axis=0), scaling.doubles()[:, :count])
    if count == 1:
        ldahist(scores[:, 0], training.as_classes(training.classes), xlab=xlab, **options)
        return
    names = Vector(training.labels)
    if length := as_count(abbrev, "abbrev"):
        names = abbreviate(names, length)
    labels = Vector(names.data[training.classes])
    # As in R, the options go to the frame and to the panel alike.
    marks = {name: options[name] for name in ("col", "font", "pch") if name in options}

    def write_labels(across: Any, up: Any, **style: Any) -> None:
        text(across, up, labels, **{"cex": cex} | style)

    if count >= fewest_for_pairs:
        pairs(Array(scores, (None, scaling.dimnames[1][:count])), panel=panel or write_labels, **options)
        return
    frame: dict[str, Any] = {"asp": 1, "xlab": xlab, "ylab": ylab, "type": "n"}
    plot(scores[:, 0], scores[:, 1], **frame | options)
    (panel or write_labels)(*map(Vector, scores.T), **marks)


@export(quoting=True, invisible=True)
def ldahist(
    data: Any, g: Any, nbins: Any = 25, h: Any = None, x0: Any = None, breaks: Any = None, xlim: Any = None,
    ymax: Any = 0, width: Any = None, type: Any = "histogram", sep: Any = None, col: Any = 5,
    xlab: Any = None, bty: Any = "n", **options: Any,
) -> None:  # fmt: skip
    """Draw the histogram or density (`type`) of `data` in each group `g`, on common axes.

    Bins are `h` wide from `x0`, or lie between `breaks`. With `sep` each group has a panel of its own.
    """
    kind, values = as_choice(type, "type", ("histogram", "density", "both")), numeric_vector(data, "data")
    factor = as_grouping(g, len(values), "g")
    known = np.isfinite(values) & (factor.groups() >= 0)
    if not known.any():
        raise RError("'data' has no finite values with a group")
    groups = {
        factor.levels[k]: values[known & (factor.groups() == k)] for k in np.unique(factor.groups()[known])
    }
    edges = bin_edges(values[known], nbins, h, x0, breaks)
    bars = {} if kind == "density" else {name: _heights(each, edges) for name, each in groups.items()}
    curves = {} if kind == "histogram" else {name: _curve(each, width) for name, each in groups.items()}
    top = max(
        as_number(ymax, "ymax"),
        *(each.max() for each in bars.values()),
        *(c.y.data.max() for c in curves.values()),
    )
    limits = (edges[0], edges[-1]) if xlim is None else xlim
    is_separate = kind != "density" if sep is None else as_flag(sep, "sep")
    with changed_parameters(mfrow=(len(groups), 1)) if is_separate else contextlib.nullcontext():
        for place, name in enumerate(groups):
            if is_separate or place == 0:
                label = f"group {name}" if is_separate else xlab or call_site().text("data")
                plot(limits, (0, top), type="n", xlab=label, ylab="", bty=bty)
            if bars:
                rect(edges[:-1], 0, edges[1:], bars[name], col=col, **options)
            if curves:
                lines(curves[name].x, curves[name].y, **({} if bars else options))


def _heights(values: Floats, edges: Floats) -> Floats:
    return np.asarray(class_counts(values, edges, True, True, fuzz=0) / (len(values) * np.diff(edges)))


def _curve(values: Floats, width: Any) -> Any:
    # A width is four standard deviations of the kernel.
    return density(values, bw=bw_SJ(values, method="dpi") if width is None else as_number(width, "width") / 4)
