"""Cleveland's dot charts."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.vectors.factors import group_of_each
from rlike.graphics.engine.inputs import default, finite_range, for_frame, numbers, recycle, typed
from rlike.graphics.engine.par import changed_parameters, par
from rlike.graphics.engine.window import start_plot
from rlike.graphics.primitives.axes import axis, box, draw_titles
from rlike.graphics.primitives.points_lines import points
from rlike.graphics.primitives.shapes import abline
from rlike.graphics.primitives.text import strwidth
from rlike.graphics.primitives.titles import mtext
from rlike.language import export
from rlike.numeric.arrays import Ints
from rlike.values import Factor
from rlike.values.inputs import numeric_matrix, refuse_arguments
from rlike.values.interop.from_python import as_atomic
from rlike.values.types.factor import factor_from

# In inches: the indent of labels under the name of their group, and the gap to the plot.
_INDENT, _GAP = 0.4, 0.1


@export(invisible=True)
@typed
def dotchart(
    x: Any, labels: Any = None, groups: Any = None, gdata: Any = None, *, cex: float | None = None,
    pt_cex: Any = None, pch: Any = 21, bg: Any = None, color: Any = None, gcolor: Any = None,
    lcolor: Any = "gray", xlim: Any = None, frame_plot: bool = True, log: str = "", **pars: Any,
) -> None:  # fmt: skip
    """Plot each value on a labelled line of its own. The columns of a matrix are groups."""
    refuse_arguments("dotchart", gdata=gdata is not None)
    table = numeric_matrix(x)
    values, (n_rows, n_columns) = table.data.ravel(order="F"), table.data.shape
    labels = default(
        labels, table.row_names if table.was_vector else default(table.row_names, range(1, n_rows + 1))
    )
    if groups is None and not table.was_vector:
        names = default(table.column_names, [str(j + 1) for j in range(n_columns)])
        groups = factor_from(np.repeat(np.arange(n_columns), n_rows), names)
    grouping = None if groups is None else group_of_each(groups, "groups", len(values), allows_na=False)
    heights = _dot_heights(len(values), grouping)
    with changed_parameters(cex=default(cex, par("cex")), mar=par("mar")):
        label_width, group_width = _widest(labels), _widest(None if grouping is None else grouping.levels)
        reach = max(label_width + (_INDENT if grouping is not None else 0), group_width) + _GAP
        mai = numbers(par("mai"), "mai")
        par(mai=(mai[0], max(mai[1], mai[3] + reach), mai[2], mai[3]))
        ylim = (0, heights.max(initial=0) + (1 if grouping is None else 2))
        canvas = start_plot(default(xlim, finite_range(values, "x")), ylim, pars | {"yaxs": "i"}, log)
        line, style = canvas.device.line_height, {"side": 2, "adj": 0, "las": 2, "cex": par("cex")}
        if labels is not None and len(as_atomic(labels, "labels")):
            texts = recycle(as_atomic(labels, "labels").texts(), len(values), "'labels'")
            mtext(texts, line=(label_width + _GAP) / line, at=heights, col=color, **style)
        abline(h=heights, lty="dotted", col=lcolor)
        points(
            values,
            heights,
            pch=pch,
            col=color,
            bg=default(bg, par("bg")),
            cex=numbers(default(pt_cex, par("cex")), "pt_cex") / par("cex"),
        )
        if grouping is not None:
            used = np.unique(grouping.groups())
            tops = [heights[grouping.groups() == level].max() + 1 for level in used]
            mtext(grouping.levels[used], line=reach / line, at=tops, col=gcolor, **style)
        axis(1, **for_frame(pars))
        if frame_plot:
            box(**for_frame(pars))
        draw_titles(pars)


def _widest(labels: Any) -> float:
    return 0 if labels is None else float(numbers(strwidth(labels, "inches"), "labels").max(initial=0))


def _dot_heights(n: int, grouping: Factor | None) -> Ints:
    """The line of each value, counted from the bottom. The first group is at the top."""
    if grouping is None:
        return np.arange(1, n + 1)
    groups_below = np.unique(-grouping.groups(), return_inverse=True)[1]
    return np.asarray(np.argsort(np.argsort(groups_below, kind="stable")) + 1 + 2 * groups_below)
