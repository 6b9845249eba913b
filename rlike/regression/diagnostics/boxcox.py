"""The likelihood of each power of the response, as in the MASS package."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.engine.par import par
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.shapes import abline, segments
from rlike.graphics.primitives.text import text
from rlike.language import export
from rlike.language.code import is_formula
from rlike.modelling.model_frame import ModelFrame, read_formula
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg.ordered_qr import ordered_qr, times_q
from rlike.regression import fields
from rlike.regression.likelihood import linear_fit
from rlike.stats.distributions import qchisq
from rlike.stats.smoothers.interpolation import spline
from rlike.values import List, RError, RStops, Vector
from rlike.values.inputs import as_flag, numeric_vector, refuse_arguments

_POINTS_ON_CURVE = 100


@export(package="MASS", invisible=True, prints=True, scoped=True, shown_for=("plotit=FALSE",))
def boxcox(
    object: Any, lambda_: Any = None, plotit: bool = True, interp: Any = None, *, xlab: Any = "\u03bb",
    ylab: Any = "log-Likelihood", data: Any = None,
) -> List:  # fmt: skip
    """Plot the profile log-likelihood of Box and Cox (1964) for an `lm`, or a formula and its `data`.

    Args:
        lambda_: The powers to try; by default -2 to 2 in tenths.
        interp: Whether to give a spline through them; by default when plotting fewer than 100.

    Returns:
        The powers `x` and their log-likelihoods `y`.

    >>> found = boxcox("dist ~ speed", data=cars, plotit=False)
    >>> round(found.x[which_max(found.y)], 1)
    [1] 0.4
    """
    if is_formula(object):
        model = read_formula(object, data, drop_unused_levels=True)
    else:
        fit = linear_fit(object, "boxcox")
        refuse_arguments("boxcox", data=data is not None, object=fields.is_glm(fit))
        model = ModelFrame(fields.design(fit), fields.frame(fit))
    refuse_arguments("boxcox", weights=model.weights is not None, offset=model.offset is not None)
    y, design = numeric_vector(model.response, "the response"), model.model_matrix().data
    if len(y) != len(design) or not len(y) or not ((y > 0) & np.isfinite(y)).all():
        raise RStops("the response must be one column of positive numbers")
    powers = np.linspace(-2, 2, 41) if lambda_ is None else numeric_vector(lambda_, "lambda")
    if not (len(powers) and np.isfinite(powers).all()):
        raise RError("'lambda' must hold finite numbers")
    # Dividing by the geometric mean makes the Jacobian of every power 1.
    logs, qr = np.log(y) - np.log(y).mean(), ordered_qr(design, 1e-7)
    with np.errstate(all="ignore"):
        changed = np.column_stack([np.expm1(power * logs) / power if power else logs for power in powers])
        heights = -len(y) / 2 * np.log(np.square(times_q(qr, changed, True)[qr.rank :]).sum(axis=0))
    if plotit and len(powers) < _POINTS_ON_CURVE if interp is None else as_flag(interp, "interp"):
        powers, heights = map(numeric_vector, spline(powers, heights, n=_POINTS_ON_CURVE))
    if plotit:
        _draw(powers, heights, xlab, ylab)
    return List({"x": Vector(powers), "y": Vector(heights)})


def _draw(powers: Floats, heights: Floats, xlab: Any, ylab: Any) -> None:
    level, best = heights.max() - qchisq(0.95, 1) / 2, heights.argmax()
    plot(powers, heights, type="l", xlab=xlab, ylab=ylab, ylim=(min(heights.min(), level), heights.max()))
    abline(h=level, lty=3)
    text(powers[0], level, "95%", adj=(0, -0.5))
    above = heights - level
    at = np.flatnonzero(np.diff(np.sign(above)))
    ends = powers[at] - above[at] * np.diff(powers)[at] / np.diff(above)[at]
    marks = np.append(ends, powers[best])
    segments(marks, numeric_vector(par("usr"))[2], marks, np.append(ends * 0 + level, heights[best]), lty=3)
