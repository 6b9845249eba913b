"""The banner and the tree of an `agnes` or `diana` fit."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.clustering.trees.agnes_diana import Twins
from rlike.clustering.trees.hclust import as_hclust
from rlike.clustering.trees.tree import read_tree
from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.inputs import (
    default,
    element,
    finite_range,
    for_frame,
    is_logical,
    numbers,
    overridden,
    typed,
    without,
)
from rlike.graphics.engine.par import par
from rlike.graphics.engine.window import start_plot
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.axes import axis
from rlike.graphics.primitives.shapes import rect
from rlike.graphics.primitives.titles import title
from rlike.language import export, method
from rlike.modelling.fits import coef
from rlike.numeric.geometry.pretty import pretty_breaks
from rlike.printing.cells import number_cell
from rlike.values import RError
from rlike.values.inputs import as_count, as_flag, as_texts, numeric_vector, refuse_arguments


@export(invisible=True)
def pltree(x: Any, main: Any = None, labels: Any = None, ylab: Any = "Height", **pars: Any) -> None:
    """Draw the tree of a result of `agnes` or `diana`. Other arguments go to the plot of an `hclust` tree."""
    tree = as_hclust(x)
    plot(tree, labels=labels, main=default(main, f"Dendrogram of  {tree.call.text()}"), ylab=ylab, **pars)


@method(plot, Twins)
def _plot(
    x: Twins, ask: Any = False, which_plots: Any = (1, 2), main: Any = None, sub: Any = None, adj: Any = 0,
    nmax_lab: Any = 35, max_strlen: Any = 5, xax_pretty: Any = True, **pars: Any,
) -> None:  # fmt: skip
    """The banner (1), in which a bar is as long as two neighbours stay together, and the tree (2)."""
    refuse_arguments("plot", ask=as_flag(ask, "ask"))
    wanted = numeric_vector(default(which_plots, (1, 2)), "which_plots").tolist()
    if not set(wanted) <= {1, 2}:
        raise RError("'which_plots' can be 1 for the banner and 2 for the tree")
    is_divisive = "diana" in x.r_class
    kind = "Divisive" if is_divisive else "Agglomerative"
    sub = default(sub, f"{kind} Coefficient =  {number_cell(round(coef(x), 2), None)}")
    for number in wanted:
        if number == 2:
            pltree(x, main=main, sub=sub, **pars)
        else:
            own = {"adj": adj, "nmax_lab": nmax_lab, "max_strlen": max_strlen, "fromLeft": not is_divisive}
            heading = default(main, f"Banner of  {x.call.text()}")
            ticks = 10 if is_logical(xax_pretty) and xax_pretty else xax_pretty
            bannerplot(x, main=heading, sub=sub, xax_pretty=ticks, **overridden(own, without(pars, "hang")))


@export(invisible=True, prints=True)
@typed
def bannerplot(
    x: Any = None, w: Any = None, fromLeft: bool = True, main: Any = None, sub: Any = None,
    xlab: Any = "Height", adj: Any = 0, col: Any = (2, 0), border: Any = 0, axes: bool = True,
    frame_plot: bool | None = None, xax_pretty: Any = True, labels: Any = None, nmax_lab: float = 35,
    max_strlen: Any = 5, **pars: Any,
) -> None:  # fmt: skip
    """Draw the banner of an `agnes` or `diana` fit, or that of the heights `w`, from the bottom up.

    A bar has the first of `col` above its height, and the second below. `xax_pretty` may count the ticks.
    """
    length = as_count(max_strlen, "max_strlen")
    if x is not None:
        tree = read_tree(x, "x")
        w = default(w, x.height.doubles()[::-1])
        if labels is None and tree.n_leaves <= nmax_lab:
            labels = [tree.leaf_labels()[int(i) - 1][:length] for i in x.order.data[::-1]]
    heights, names = numbers(w, "w"), as_texts(labels, "labels") if axes and labels is not None else []
    top, rows, frame = finite_range(heights, "w")[1], np.arange(len(heights)), for_frame(pars)
    room = 2.4 + min(max(map(len, names)), length) / 2.5 if names and fromLeft else 0
    before = par(mar=np.maximum(par("mar").doubles(), [0, 0, 0, room]))
    try:
        start_plot(
            pars.get("xlim", (0, top) if fromLeft else (top, 0)), pars.get("ylim", (0, len(rows))), pars
        )
        frame, marks = without(frame, "xlim", "ylim", "ylab"), Canvas.known(pars)
        rect(0, rows, heights, rows + 1, col=element(col, 1), border=border, **marks)
        rect(heights, rows, top, rows + 1, col=element(col, 0), border=border, **marks)
        if default(frame_plot, axes):
            rect(0, 0, top, len(rows), **marks)
        if axes:
            ticks = _ticks(top, xax_pretty)
            axis(
                1, at=ticks, labels=[number_cell(tick, 3 if tick == top else None) for tick in ticks], **frame
            )
        if names:
            places = np.arange(len(rows) + 1)
            axis(4 if fromLeft else 2, at=places, labels=names, pos=top, **overridden({"las": 1}, frame))
        title(xlab=xlab, ylab=pars.get("ylab"), line=2.5, **frame)
        title(main=main, sub=sub, adj=adj, **frame)
    finally:
        par(before)


def _ticks(top: float, count: Any) -> list[float]:
    """Round numbers, and then the greatest height."""
    refuse_arguments("bannerplot", xax_pretty=is_logical(count) and not count)
    breaks = pretty_breaks(0, top, 5 if is_logical(count) else as_count(count, "xax_pretty", 1))
    return [*(tick for tick in breaks if tick < top), top]
