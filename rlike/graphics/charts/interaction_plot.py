"""The means of a response against one factor, with a line for each level of another."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.frames.grouping import tapply
from rlike.base.vectors.sums import mean
from rlike.graphics.engine.inputs import default, finite_range, for_frame, overridden, styles
from rlike.graphics.plots.matplot import matplot
from rlike.graphics.primitives.axes import axis
from rlike.graphics.primitives.legend import legend as draw_legend
from rlike.graphics.primitives.text import text
from rlike.language import call_site, export
from rlike.language.call_sites import argument_text
from rlike.values import List, RError, as_atomic
from rlike.values.inputs import as_choice, numeric_matrix
from rlike.values.types import storage


@export(invisible=True, prints=True, quoting=True, calls=True)
def interaction_plot(
    x_factor: Any, trace_factor: Any, response: Any, fun: Any = mean, type: Any = "l", legend: bool = True,
    trace_label: Any = None, fixed: bool = False, xlab: Any = None, ylab: Any = None, ylim: Any = None,
    lty: Any = None, col: Any = 1, pch: Any = None, xpd: Any = True, leg_bg: Any = None, leg_bty: str = "n",
    xtick: bool = False, xaxt: str = "s", axes: bool = True, **pars: Any,
) -> None:  # fmt: skip
    """Plot `fun` of the response in each cell. The legend follows the lines' right ends, unless `fixed`."""
    kind = as_choice(type, "type", ("l", "p", "b", "o", "c"))
    cells = numeric_matrix(tapply(response, List([x_factor, trace_factor]), fun), "the result of fun")
    if cells.row_names is None or cells.column_names is None:
        raise RError("'x_factor' and 'trace_factor' must each have some levels")
    (n, k), places = cells.data.shape, np.arange(1.0, len(cells.data) + 1)
    if "ordered" in as_atomic(x_factor).r_class and None not in (
        own := [*map(storage.parse_number, cells.row_names)]
    ):
        places = np.array(own)
    span, (low, high) = (
        np.ptp(places),
        finite_range(cells.data if ylim is None else as_atomic(ylim).doubles(), "response"),
    )
    room = np.array([-0.2 / n, 0.2 + 0.02 * max(map(len, cells.column_names)) if legend else 0.2 / n]) * span
    looks = {
        "lty": default(lty, np.arange(k, 0, -1)),
        "col": col,
        "pch": default(pch, list("1234567890abcdefghij")),
    }
    titles = {
        "xlab": default(xlab, argument_text("x_factor")),
        "ylab": default(ylab, f"{call_site().text('fun') or 'mean'} of  {argument_text('response')}"),
    }
    limits = {"xlim": places[[0, -1]] + room, "ylim": (low, high)}
    matplot(places, cells.data, type=kind, xaxt="n", axes=axes, **limits | titles | looks | pars)
    if axes and xaxt != "n":
        axis(
            1, places, cells.row_names, tick=xtick, **overridden({"mgp": (3, int(xtick), 0)}, for_frame(pars))
        )
    if legend:
        left, top = places[-1] + 0.05 * span, high - 0.1 * (high - low)
        text(
            left,
            top + 0.05 * (high - low),
            f"   {default(trace_label, argument_text('trace_factor'))}",
            adj=0,
            xpd=xpd,
        )
        order = np.arange(k) if fixed else np.argsort(-cells.data[-1], kind="stable")
        shown = {"lty": kind != "p", "col": True, "pch": kind in "pbo"}
        keys: dict[str, Any] = {
            name: styles(look, name, k).take(order) for name, look in looks.items() if shown[name]
        }
        draw_legend(left, top, cells.column_names[order], bty=leg_bty, bg=leg_bg, xpd=xpd, **keys)
