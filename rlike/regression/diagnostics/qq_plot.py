"""A linear model's studentised residuals against the t distribution, as in the car package."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.colour.colours import adjustcolor
from rlike.graphics.engine.inputs import default, overridden
from rlike.graphics.primitives.points_lines import lines
from rlike.graphics.primitives.shapes import polygon
from rlike.graphics.primitives.text import text
from rlike.language import method
from rlike.language.call_sites import argument_text
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.random import stream
from rlike.regression import fields
from rlike.regression.diagnostics.influence import Deletions, rstudent
from rlike.regression.linear.lm import Lm
from rlike.stats.distributions import qt
from rlike.stats.qq import ppoints
from rlike.stats.qq_envelope import envelope_level, qqPlot
from rlike.values import Positions, Vector
from rlike.values.inputs import as_count, as_flag, numeric_vector, refuse_arguments
from rlike.values.types.vector import positions_from


def _simulated(fit: Deletions, count: int) -> Floats:
    """A row of sorted studentised residuals for each of `count` samples of normal errors."""
    require_memory(count * len(fit.hat), f"{count} simulations")
    errors = stream.normals(count * len(fit.hat)).reshape(count, -1)
    errors = errors - errors @ fit.basis @ fit.basis.T
    with np.errstate(all="ignore"):
        scaled = errors / np.sqrt(1 - fit.hat)
        left = np.square(errors).sum(axis=1, keepdims=True) - np.square(scaled)
        return np.asarray(np.sort((scaled / np.sqrt(left / (fit.df - 1)))[:, fit.hat < 1], axis=1))


@method(qqPlot, Lm)
def _qq_plot(
    x: Lm, *, simulate: Any = True, envelope: Any = 0.95, reps: Any = 100, id: Any = True,
    col_lines: Any = "blue", **pars: Any,
) -> Positions | None:  # fmt: skip
    """The band is Atkinson's (1985) parametric bootstrap, unless `simulate` is False."""
    fields.refuse_matrix_response(x, "qqPlot")
    fit, residuals = Deletions(x, "qqPlot"), rstudent(x)
    refuse_arguments("qqPlot", x=fit.is_glm)
    level = envelope_level(envelope)
    is_simulated, values = as_flag(simulate, "simulate") and level > 0, numeric_vector(residuals)
    titles = {"xlab": "t Quantiles", "ylab": f"Studentized Residuals({argument_text('x')})"}
    options = {"envelope": 0 if is_simulated else level, "col_lines": col_lines, "df": fit.df - 1}
    qqPlot(Vector(values), "t", id=False, **options, **overridden(titles, pars))
    order = np.argsort(values, kind="stable")[: np.isfinite(values).sum()]
    places = numeric_vector(qt(ppoints(len(order)), fit.df - 1))
    if is_simulated:
        low, high = np.quantile(
            _simulated(fit, as_count(reps, "reps", 1)), [0.5 - level / 2, 0.5 + level / 2], 0
        )
        band = np.append(places, places[::-1]), np.append(high, low[::-1])
        polygon(*band, col=adjustcolor(col_lines, 0.15), border=False)
        lines(places, low, col=col_lines), lines(places, high, col=col_lines)
    if not as_flag(id, "id"):
        return None
    ranks = np.argsort(-np.abs(values[order]), kind="stable")[:2]
    ranks = ranks[np.argsort(order[ranks])]
    rows, names = order[ranks], default(residuals.r_names, np.arange(1, len(values) + 1))[order[ranks]]
    text(places[ranks], values[rows], names, pos=np.where(places[ranks] < 0, 4, 2), offset=0.25, xpd=True)
    # Where rows are just numbered, their numbers are the answer.
    if all(str(name).isdecimal() for name in names):
        return positions_from(np.array([int(name) - 1 for name in names]))
    return positions_from(rows, names)
