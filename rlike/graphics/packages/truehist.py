"""Histograms of unit area, as in MASS."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.graphics.engine.inputs import default, finite_range, number, numbers, without
from rlike.graphics.engine.window import start_plot
from rlike.graphics.plots.hist import nclass_FD, nclass_scott, pretty
from rlike.graphics.primitives.axes import draw_frame
from rlike.graphics.primitives.shapes import rect
from rlike.language import export
from rlike.language.call_sites import argument_text
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.statistics.histogram import class_counts
from rlike.values import RError
from rlike.values.inputs import as_choice, as_positive, numeric_vector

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
    low, high = finite_range(values, "data")
    values = values[np.isfinite(values)]
    if breaks is None:
        if h is None:
            if isinstance(nbins, str):
                nbins = _RULES[as_choice(nbins.lower(), "nbins", tuple(_RULES))](values)
            h = np.diff(numbers(pretty(values, nbins), "nbins")[:2])
        width = as_positive(h, "h")
        origin = number(default(x0, -width / 1000), "x0")
        require_memory(40 * (abs(high - origin) + abs(low - origin)) / width, "bins of that width")
        breaks = origin + width * np.arange(
            math.floor((low - origin) / width), math.ceil((high - origin) / width) + 1
        )
    edges = numbers(breaks, "breaks")
    if len(edges) < 2 or not ((np.diff(edges) > 0).all() and edges[0] <= low and high <= edges[-1]):
        raise RError("'breaks' must rise, and cover all of 'data'")
    counts = class_counts(values, edges, True, True, 0)
    heights = counts / (len(values) * np.diff(edges)) if prob else counts
    pars |= {"bty": bty}
    start_plot(
        default(xlim, edges[[0, -1]]),
        default(pars.get("ylim"), (0, number(default(ymax, heights.max()), "ymax"))),
        without(pars, "axes", "border"),
    )
    rect(edges[:-1], 0, edges[1:], heights, col=col, border=pars.get("border"))
    draw_frame(
        without(pars, "axes", "border"), pars.get("axes", True), xlab=default(xlab, argument_text("data"))
    )
