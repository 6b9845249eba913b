"""Histograms of unit area, as in MASS."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.inputs import default, number, numbers, without
from rlike.graphics.engine.window import start_plot
from rlike.graphics.plots.hist import nclass_FD, nclass_scott
from rlike.graphics.primitives.axes import draw_frame
from rlike.graphics.primitives.shapes import rect
from rlike.language import export
from rlike.language.call_sites import argument_text
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.geometry.pretty import pretty_breaks
from rlike.numeric.statistics.histogram import class_counts
from rlike.values import RError
from rlike.values.inputs import as_choice, as_count, as_positive, numeric_vector

_RULES = {"scott": nclass_scott, "fd": nclass_FD, "freedman-diaconis": nclass_FD}


@export(invisible=True, prints=True, quoting=True, package="MASS")
def truehist(
    data: Any, nbins: Any = "Scott", h: Any = None, x0: Any = None, breaks: Any = None, prob: bool = True,
    xlim: Any = None, ymax: Any = None, col: Any = "cyan", xlab: Any = None, bty: str = "n", **pars: Any,
) -> None:  # fmt: skip
    """Draw a histogram whose bins have the width `h` and start at `x0`, or are about `nbins` in number.

    `nbins` may be "Scott" or "FD". A bin holds its right edge, and by default `x0` is just below 0.
    """
    values = numeric_vector(data, "data")
    if not len(values := values[np.isfinite(values)]):
        raise RError("'data' has no finite values")
    if breaks is None and h is None and isinstance(nbins, str):
        nbins = _RULES[as_choice(nbins.lower(), "nbins", tuple(_RULES))](values)
    edges = bin_edges(values, nbins, h, x0, breaks)
    counts = class_counts(values, edges, True, True, 0)
    heights = counts / (len(values) * np.diff(edges)) if prob else counts
    pars |= {"bty": bty}
    start_plot(
        default(xlim, edges[[0, -1]]),
        default(pars.get("ylim"), (0, number(default(ymax, heights.max()), "ymax"))),
        without(pars, "axes", "border"),
    )
    rect(edges[:-1], 0, edges[1:], heights, col=col, border=pars.get("border"), **Canvas.known(pars))
    draw_frame(
        without(pars, "axes", "border"), pars.get("axes", True), xlab=default(xlab, argument_text("data"))
    )


def bin_edges(values: Floats, nbins: Any, h: Any, x0: Any, breaks: Any) -> Floats:
    """The `breaks`, or else edges around finite values: `h` apart from `x0`, or round ones for `nbins`."""
    low, high = values.min(), values.max()
    if breaks is None:
        if h is None:
            h = np.diff(pretty_breaks(low, high, as_count(nbins, "nbins", 1, 10**6)))[0]
        width = as_positive(h, "h")
        origin = number(default(x0, -width / 1000), "x0")
        first, last = np.floor((low - origin) / width), np.ceil((high - origin) / width)
        require_memory(100 * (last - first), "bins of width 'h'")
        breaks = origin + width * np.arange(first, max(last, first + 1) + 1)
    edges = numbers(breaks, "breaks")
    if len(edges) < 2 or not ((np.diff(edges) > 0).all() and edges[0] <= low and high <= edges[-1]):
        raise RError("'breaks' must rise, and cover the data")
    return edges
