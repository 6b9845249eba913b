"""A quantile-comparison plot with a confidence band, as in the car package."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.graphics.colour.colours import adjustcolor
from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.coordinates import Coordinates
from rlike.graphics.engine.inputs import default, is_logical, number
from rlike.graphics.plots.scatterplot import scatterplot
from rlike.graphics.primitives.axes import grid as draw_grid
from rlike.graphics.primitives.points_lines import lines
from rlike.graphics.primitives.shapes import abline, polygon
from rlike.graphics.primitives.text import text
from rlike.language import export
from rlike.language.call_sites import argument_text
from rlike.numeric.arrays import Floats
from rlike.stats.distributions import qnorm
from rlike.stats.qq import ppoints
from rlike.values import List, Positions, RError, Unsupported, Vector, as_value
from rlike.values.inputs import as_choice, as_text, numeric_vector
from rlike.values.types.vector import labels_at, positions_from

_QUARTILES = np.array([0.25, 0.75])


@export(package="car", generic=True, prints=True, quoting=True)
def qqPlot(
    x: Any, distribution: Any = "norm", *, envelope: Any = 0.95, col: Any = "black", col_lines: Any = "blue",
    lwd: Any = 2, line: Any = "quartiles", id: bool = True, grid: bool = True, las: Any = None, **others: Any,
) -> Positions | None:  # fmt: skip
    """Plot a sample against a distribution's quantiles, with a pointwise band (Fox 2016, section 3.1.3).

    Other arguments are graphical, or else the distribution's parameters, such as `df` for "chisq".
    With `id`, the two values farthest from the mean are labelled, and their positions given.
    """
    if isinstance(x, str) or isinstance(sample := as_value(x, copy=False), List):
        raise Unsupported("qqPlot() takes a vector or a linear model")
    values, name = numeric_vector(sample), as_text(distribution, "distribution")
    kept = np.flatnonzero(np.isfinite(values))
    if len(kept) < 2:
        raise RError("'x' must have at least 2 finite values")
    order = kept[np.argsort(values[kept], kind="stable")]
    pars = Canvas.known(others) | {
        k: v for k, v in others.items() if k in ("main", "sub", "xlab", "ylab", "xlim", "ylim", "ax")
    }
    parameters = {key: value for key, value in others.items() if key not in pars}

    def law(prefix: str, at: Floats) -> Floats:
        return numeric_vector(
            as_function(prefix + name, "distribution")(Vector(at), **parameters), "distribution"
        )

    p, y = numeric_vector(ppoints(len(order))), values[order]
    z = law("q", p)
    background = (lambda: draw_grid(lty=1, equilogs=False)) if grid else None
    scatterplot(
        Coordinates(z, y, f"{name} quantiles", argument_text("x")),
        "x",
        col=col,
        las=las,
        panel_first=background,
        **pars,
    )
    if as_choice(line, "line", ("quartiles", "none")) == "quartiles":
        across, up = law("q", _QUARTILES), np.quantile(y, _QUARTILES)
        with np.errstate(all="ignore"):
            slope = np.ptp(up) / np.ptp(across)
            fit, error = up[0] + slope * (z - across[0]), slope / law("d", z) * np.sqrt(p * (1 - p) / len(p))
        abline(up[0] - slope * across[0], slope, col=col_lines, lwd=lwd)
        if level := envelope_level(envelope):
            reach = qnorm((1 + level) / 2) * error
            band = np.append(z, z[::-1]), np.append(fit + reach, (fit - reach)[::-1])
            polygon(*band, col=adjustcolor(col_lines, 0.15), border=False)
            for edge in (fit + reach, fit - reach):
                lines(z, edge, col=col_lines, lwd=number(lwd, "lwd") / 2)
    if not id:
        return None
    extreme = np.argsort(-np.abs(y - y.mean()), kind="stable")[:2]
    names = labels_at(sample.r_names, order[extreme])
    sides = np.where(z[extreme] <= (z[0] + z[-1]) / 2, 4, 2)
    text(z[extreme], y[extreme], default(names, order[extreme] + 1), pos=sides, offset=0.25, xpd=True)
    return positions_from(order[extreme], names)


def envelope_level(envelope: Any) -> float:
    """The confidence level of an envelope, which may be given as a flag. It is 0 for none."""
    return 0.95 * bool(envelope) if is_logical(envelope) else number(envelope, "envelope", 0, 0.999999)
