"""A scatterplot matrix with densities and fitted curves, after the car package."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.vectors.factors import group_of_each
from rlike.density.kernel import density
from rlike.graphics.engine.inputs import data_matrix, default, element, typed
from rlike.graphics.engine.par import par
from rlike.graphics.plots.pairs import pairs
from rlike.graphics.primitives.legend import legend as draw_legend
from rlike.graphics.primitives.points_lines import lines, points
from rlike.language import export
from rlike.language.code import Formula, formula_of, is_formula
from rlike.modelling.model_frame import read_formula
from rlike.stats.smoothers.lowess import lowess
from rlike.syntax.tree import Call, call
from rlike.values import RError
from rlike.values.inputs import numeric_vector

_COLOURS = ("blue", "magenta", "cyan", "orange", "gray", "green3", "red")


@export(package="car", invisible=True, scoped=True)
@typed
def scatterplotMatrix(
    x: Any, data: Any = None, *, smooth: bool = True, legend: bool = True, regLine: bool = True,
    diagonal: bool = True, var_labels: Any = None, groups: Any = None, col: Any = _COLOURS, pch: Any = None,
    cex: Any = 1, **pars: Any,
) -> None:  # fmt: skip
    """Plot each pair of the columns of `x`, or of `"~ a + b + c | group"` in `data`.

    Each group gets a least-squares line and a `lowess` curve, and a kernel density on the diagonal.
    """
    if is_formula(x):
        written = formula_of(x)
        assert isinstance(written.node, Call)
        right = written.node.operands[-1]
        if isinstance(right, Call) and right.name == "|":
            groups = read_formula(
                Formula(call("~", right.operands[1]), written.scope), data, na_action="na.pass"
            ).frame[[1]]
            written = Formula(call("~", right.operands[0]), written.scope)
        x = read_formula(written, data, na_action="na.pass").frame
    elif data is not None:
        raise RError("'data' goes with a formula, but the first argument is not one")
    matrix = data_matrix(x)
    classes = group_of_each(groups, "groups", len(matrix.data))
    is_whole = np.isfinite(matrix.data).all(axis=1) & (classes.groups() >= 0)
    members = [classes.groups()[is_whole] == each for each in range(len(classes.levels))]
    symbols = default(pch, np.arange(1, len(members) + 1))
    is_key_due = [legend and groups is not None]

    def draw_pair(x: Any, y: Any, **_: Any) -> None:
        for group, rows in enumerate(members):
            across, up, colour = numeric_vector(x)[rows], numeric_vector(y)[rows], element(col, group)
            points(across, up, col=colour, pch=element(symbols, group), cex=cex)
            if rows.any() and np.ptp(across):
                if regLine:
                    ends = np.array([across.min(), across.max()])
                    lines(ends, np.polyval(np.polyfit(across, up, 1), ends), col=colour, lwd=2)
                if smooth:
                    lines(lowess(across, up), col=colour, lty=2, lwd=2)

    def draw_densities(x: Any, **_: Any) -> None:
        curves = {
            group: density(numeric_vector(x)[rows]) for group, rows in enumerate(members) if rows.sum() > 1
        }
        par(
            usr=(
                *numeric_vector(par("usr"))[:2],
                0,
                1.4 * max((each.y.data.max() for each in curves.values()), default=1),
            )
        )
        for group, curve in curves.items():
            lines(curve.x, curve.y, col=element(col, group))
        if is_key_due and is_key_due.pop():
            draw_legend("right", legend=classes.levels, col=col, pch=symbols, bty="n", cex=0.8)

    shown = matrix._replace(data=matrix.data[is_whole], row_names=None).to_array()
    pairs(shown, var_labels, draw_pair, diag_panel=draw_densities if diagonal else None, **pars)
