"""Conditioning plots, after Cleveland (1993), Visualizing Data."""

from __future__ import annotations

import itertools
import math
from typing import Any, NamedTuple

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.base.vectors.factors import as_factor
from rlike.graphics.engine.inputs import default, finite_numbers, finite_range, numbers, styles
from rlike.graphics.engine.par import changed_parameters, layout, par
from rlike.graphics.engine.window import start_plot
from rlike.graphics.primitives.axes import axis, box, grid
from rlike.graphics.primitives.points_lines import points
from rlike.graphics.primitives.shapes import rect
from rlike.graphics.primitives.text import text
from rlike.graphics.primitives.titles import mtext
from rlike.language import export
from rlike.language.code import formula_of
from rlike.modelling.model_frame import read_formula
from rlike.numeric.arrays import Bools, Floats
from rlike.values import Array, RError, Vector
from rlike.values.inputs import as_count, as_number, numeric_vector
from rlike.values.types.vector import Labels

_MOST_PANELS = 400


@export
def co_intervals(x: Any, number: Any = 6, overlap: Any = 0.5) -> Array:
    """Intervals that each hold as many of the values, and share the part `overlap` with the next.

    >>> co_intervals(seq(1, 9), 2, 0.5)
         [,1] [,2]
    [1,]  0.5  6.5
    [2,]  3.5  9.5
    """
    values, count = numeric_vector(x), as_count(number, "number", 1, 10**6)
    values, share = np.sort(values[np.isfinite(values)]), as_number(overlap, "overlap")
    if not len(values) or not -1e6 < share < 1:
        raise RError("'x' must have finite values, and 'overlap' must be less than 1")
    size = len(values) / (count * (1 - share) + share)
    skipped = np.arange(count) * (1 - share) * size
    ends = values[
        (np.round(np.column_stack([1 + skipped, size + skipped])).astype(int) - 1).clip(0, len(values) - 1)
    ]
    ends = ends[np.append(True, np.diff(ends, axis=0).any(axis=1))]
    gaps = np.diff(np.unique(values))
    return Array(ends + np.array([-0.5, 0.5]) * (gaps.min() if len(gaps) else 0))


class _Given(NamedTuple):
    """A conditioning variable: its intervals, which rows are in each, and a factor's levels."""

    name: str
    ends: Floats
    members: Bools
    levels: Labels

    @classmethod
    def of(cls, name: str, x: Vector, number: float, overlap: float) -> _Given:
        if x.has_numbers:
            values, levels, ends = numbers(x, name), None, co_intervals(x, number, overlap).data
        else:
            values, levels = numbers(as_factor(x), name), as_factor(x).levels
            ends = np.arange(1, len(levels) + 1)[:, None] + np.array([-0.5, 0.5])
        return cls(name, ends, (ends[:, :1] <= values) & (values <= ends[:, 1:]), levels)

    def draw(self, is_above: bool) -> None:
        """A bar for each interval, above the panels or to their right."""
        step = 1 if is_above else -1
        places, side = np.arange(1, len(self.ends) + 1), 3 if is_above else 4
        xlim, ylim = [(self.ends.min(), self.ends.max()), (0.5, len(places) + 0.5)][::step]
        start_plot(xlim, ylim, {})
        left, bottom = (self.ends[:, 0], places - 0.3)[::step]
        right, top = (self.ends[:, 1], places + 0.3)[::step]
        rect(left, bottom, right, top, col="grey80" if self.levels is None else "grey95")
        if self.levels is None:
            axis(side, xpd=None)
        else:
            text(places, places, self.levels, srt=0 if is_above else 90)
        box()
        mtext(f"Given : {self.name}", side, 3 - (self.levels is not None) * 2, cex=1)


@export(invisible=True, prints=True, quoting=True, scoped=True, calls=True)
def coplot(
    formula: Any, data: Any = None, *, panel: Any = points, rows: Any = None, columns: Any = None,
    show_given: bool = True, col: Any = None, pch: Any = None, xlab: Any = None, ylab: Any = None,
    number: Any = 6, overlap: Any = 0.5, xlim: Any = None, ylim: Any = None, **pars: Any,
) -> None:  # fmt: skip
    """Plot "y ~ x | a", or "y ~ x | a * b", in a panel for each level or interval of the conditions.

    Panels run from the lower left. `panel` is a function of x, y, `col` and `pch`.
    """
    written = formula_of(formula)
    flat = formula_of(written.text().replace("|", "+"), scope=written.scope)
    model = read_formula(flat, data, na_action="na.pass")
    if "|" not in written.text() or model.response is None or len(model.predictors) not in (2, 3):
        raise RError("the formula must be of the form y ~ x | a, or y ~ x | a * b")
    (x_name, first), *conditions = model.predictors.named_elements()
    x, y, draw = (
        numbers(first, x_name),
        numbers(model.response, model.response_label),
        as_function(panel, "panel"),
    )
    settings = zip(finite_numbers(number, "number", 2), finite_numbers(overlap, "overlap", 2))
    given = [_Given.of(*each, *own) for each, own in zip(conditions, settings)]
    cells = [np.logical_and.reduce(each) for each in itertools.product(*(own.members for own in given[::-1]))]
    if len(cells) > _MOST_PANELS:
        raise RError(f"the conditions make {len(cells)} panels, and at most {_MOST_PANELS} can be drawn")
    if len(given) == 2:
        across = len(given[0].ends)
    elif rows is None and columns is None:
        across = math.ceil(len(cells) / round(math.sqrt(len(cells))))
    else:
        across = (
            as_count(columns, "columns", 1, _MOST_PANELS)
            if rows is None
            else math.ceil(len(cells) / as_count(rows, "rows", 1))
        )
    limits = default(xlim, finite_range(x, x_name)), default(ylim, finite_range(y, model.response_label))
    down = math.ceil(len(cells) / across)
    marks = {
        "col": styles(default(col, "black"), "col", len(x)),
        "pch": styles(default(pch, 1), "pch", len(x)),
    }
    with changed_parameters(
        mfrow=(1, 1), mar=[0.25] * 4, oma=(4.5, 4.5, 4.5, 4.5 if len(given) == 2 else 2.5)
    ):
        _divide_page(down, across, len(cells), len(given) * show_given)
        for k, members in enumerate(cells):
            start_plot(*limits, {})
            grid(lty=1)
            if members.any():
                own = {name: style.take(np.flatnonzero(members)) for name, style in marks.items()}
                draw(Vector(x[members]), Vector(y[members]), **own | pars)
            row, column = divmod(k, across)
            wanted = (
                row == 0 and (column % 2 or across == 1),
                column == 0 and row % 2 == 0,
                row == down - 1 and column % 2 == 0,
                column == across - 1 and row % 2,
            )
            for side in itertools.compress((1, 2, 3, 4), wanted):
                axis(side, xpd=None)
            box()
        for side, label in ((1, default(xlab, x_name)), (2, default(ylab, model.response_label))):
            mtext(
                label, side, 3, outer=True, at=0.35 if show_given and (side == 2 or len(given) == 2) else 0.5
            )
        for each, is_above in zip(given if show_given else (), (True, False)):
            par(mar=(2.5, 0.25, 0, 0.25) if is_above else (0.25, 2.5, 0.25, 0))
            each.draw(is_above)


def _divide_page(down: int, across: int, n_panels: int, n_keys: int) -> None:
    cells = np.arange(1, down * across + 1).reshape(down, across)[::-1]
    cells, widths, heights = np.where(cells <= n_panels, cells, 0), [1.0] * across, [1.0] * down
    if n_keys:
        cells, heights = np.vstack([np.full(across, n_panels + 1), cells]), [0.4 * down, *heights]
    if n_keys == 2:
        cells, widths = np.column_stack([cells, [0, *[n_panels + 2] * down]]), [*widths, 0.4 * across]
    layout(cells, widths, heights)
