"""Tukey's honest significant differences, with Kramer's (1956) allowance for unequal groups."""

from __future__ import annotations

import itertools
from typing import Any

import numpy as np

from rlike.graphics.engine.inputs import overridden
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.axes import axis, box
from rlike.graphics.primitives.shapes import abline, segments
from rlike.graphics.primitives.titles import title
from rlike.language import export, method
from rlike.language.generics import render
from rlike.modelling.formulas import field_of
from rlike.numeric.vectors.rounding import round_decimals
from rlike.printing.cells import number_cell
from rlike.regression import fields
from rlike.regression.variance.model_tables import Cells, term_cells
from rlike.stats.null_distributions import ptukey, qtukey
from rlike.values import Array, List, Vector, as_value, warn
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_texts, confidence_level, shown_digits
from rlike.values.settings import settings


@export(generic=True)
def TukeyHSD(x: Any, which: Any = None, ordered: bool = False, conf_level: Any = 0.95) -> List:
    """Simultaneous intervals for the differences between the means of an `aov`.

    Args:
        x: The fit.
        which: The labels of the terms, by default of all that have only factors.
        ordered: Whether to sort the levels by their means, so that the differences are positive.
        conf_level: The chance that all the intervals of a term hold.

    Returns:
        A matrix for each term, with the columns `diff`, `lwr`, `upr` and "p adj".

    >>> round(TukeyHSD(aov("Sepal.Width ~ Species", iris)).Species[:, "diff"], 3)
       versicolor-setosa     virginica-setosa virginica-versicolor
                  -0.658               -0.454                0.204
    """
    cells, level = term_cells(x, "means", "TukeyHSD"), confidence_level(conf_level, "conf_level")
    wanted = list(cells) if which is None else as_texts(which, "which")
    if not (labels := [label for label in wanted if label in cells]):
        raise stops_if(not cells)(
            "no factors in the fitted model" if which is None else "'which' specified no factors"
        )
    if len(labels) < len(wanted):
        warn("'which' specified some non-factors which will be dropped")
    attributes = {"class": ("TukeyHSD", "multicomp"), "orig.call": field_of(x, "call")}
    attributes |= {"conf.level": as_value(level), "ordered": as_value(ordered)}
    return List(
        {label: _differences(x, cells[label], ordered, level) for label in labels}, attributes=attributes
    )


def _differences(fit: List, cells: Cells, ordered: bool, level: float) -> Array:
    means, counts, df = cells.values.flat, cells.counts.ravel("F"), fields.number(fit, "df.residual")
    names = [":".join(levels[::-1]) for levels in itertools.product(*cells.values.dimnames[::-1])]  # type: ignore[arg-type]
    order = np.argsort(means, kind="stable") if ordered else np.arange(len(means))
    first, second = (order[places] for places in np.triu_indices(len(means), 1))
    with np.errstate(all="ignore"):
        gaps = means[second] - means[first]
        errors = np.sqrt(fields.residual_variance(fit) / 2 * (1 / counts[first] + 1 / counts[second]))
        reach = float(qtukey(level, len(means), df)) * errors
        p = fields.upper_tail(ptukey, np.abs(gaps) / errors, len(means), df)
    rows = [f"{names[j]}-{names[i]}" for i, j in zip(first, second)]
    return Array(
        np.column_stack([gaps, gaps - reach, gaps + reach, p]), (rows, ("diff", "lwr", "upr", "p adj"))
    )


def _level_text(x: List) -> str:
    return f"{number_cell(100 * float(x.attributes['conf.level']), 2)}% family-wise confidence level"


@method(render, "TukeyHSD")
def _render(x: List, digits: Any = None) -> str:
    digits = settings["digits"] if digits is None else shown_digits(digits)
    tables = {}
    for label, table in x.named_elements():
        data = table.data.copy()
        data[:, -1] = round_decimals(data[:, -1], np.full(len(data), float(digits)))
        tables[label] = table.with_data(data)
    text = f"  Tukey multiple comparisons of means\n    {_level_text(x)}\n"
    text += "    factor levels have been ordered\n" * bool(x.attributes["ordered"])
    return f"{text}\nFit: {x.attributes['orig.call'].text(500)}\n\n{render(List(tables), digits=digits)}"


@method(plot, "TukeyHSD")
def _plot(x: List, **pars: Any) -> None:
    for label, table in x.named_elements():
        bounds, heights = table.data[:, :3], np.arange(len(table.data), 0.0, -1)
        usual = {"type": "n", "axes": False, "xlab": "", "ylab": ""}
        plot(bounds[:, 1:].ravel(), np.repeat(heights, 2), **overridden(usual, pars))
        styles = {name: value for name, value in pars.items() if name not in ("xlim", "ylim", "main", "col")}
        axis(1, **styles)
        axis(2, at=heights, labels=Vector(table.dimnames[0]), **styles)
        abline(h=heights, lwd=0.5, col="lightgray")
        abline(v=0, lty=2, lwd=0.5)
        segments(bounds[:, 1], heights, bounds[:, 2], heights, col=pars.get("col", "black"))
        ends, levels = bounds.ravel(), np.repeat(heights, 3)
        segments(ends, levels - 0.1, ends, levels + 0.1, col=pars.get("col", "black"))
        title(
            main=None if "main" in pars else f"{_level_text(x)}\n",
            xlab=f"Differences in mean levels of {label}",
        )
        box()
