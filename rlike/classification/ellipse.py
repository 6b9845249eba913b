"""Confidence ellipses, as in the ellipse and car packages."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.graphics.packages.car_ellipses import car_ellipse
from rlike.language import export, method
from rlike.modelling.fits import coef
from rlike.modelling.formulas import terms
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.geometry.ellipses import ellipse_outline
from rlike.printing.cells import number_cell
from rlike.regression.generalised.summary import dispersion_of
from rlike.regression.likelihood import linear_fit
from rlike.regression.uncertainty import vcov
from rlike.stats.distributions import qf
from rlike.values import Array, List, RError
from rlike.values.indexing.subscripts import locate_known
from rlike.values.inputs import as_count, as_number, confidence_level, numeric_matrix, numeric_vector
from rlike.values.types.vector import Labels, labels_at


@export(generic=True, package="ellipse")
def ellipse(
    x: Any, scale: Any = (1, 1), centre: Any = (0, 0), level: Any = 0.95, t: Any = None, which: Any = (1, 2),
    npoints: Any = 100, center: Any = None,
) -> Array:  # fmt: skip
    """Points on the contour that holds the share `level` of a bivariate normal, ready for `lines`.

    `x` is a covariance or correlation matrix, of which the variables `which` are taken, or one correlation.
    `scale` multiplies the standard deviations. `t` gives the Mahalanobis distance in place of `level`.

    >>> round(ellipse(diag(c(4, 1)), t=1, npoints=2), 3)
             x     y
    [1,] 1.414 0.707
    [2,] 1.414 0.707
    """
    matrix = numeric_matrix(x, "x")
    if matrix.data.size == 1:
        correlation = matrix.data.item()
        covariance, names = np.array([[1, correlation], [correlation, 1]]), None
    else:
        if matrix.data.shape[0] != matrix.data.shape[1]:
            raise RError("'x' must be a square matrix or one correlation")
        pair = two_variables(which, len(matrix.data), matrix.row_names)
        covariance = matrix.data[np.ix_(pair, pair)]
        names = labels_at(matrix.row_names, pair)
    variances = covariance.diagonal()
    if not ((variances >= 0).all() and abs(covariance[0, 1]) <= np.sqrt(variances).prod() * (1 + 1e-8)):
        raise RError(
            "'x' is not a covariance: a variance is negative, or the correlation is not from -1 to 1"
        )
    radius = radius_holding(as_number(level, "level")) if t is None else as_number(t, "t")
    count = as_count(npoints, "npoints")
    require_memory(8 * count, f"an outline of npoints = {count}")
    outline = ellipse_outline(np.zeros(2), covariance, radius, count)
    origin = _pair(centre, "centre") if center is None else _pair(center, "center")
    return Array(outline * _pair(scale, "scale") + origin, (None, ("x", "y") if names is None else names))


@method(ellipse, "lm")
def _confidence_region(
    x: Any, which: Any = (1, 2), level: Any = 0.95, t: Any = None, npoints: Any = 100
) -> Array:
    """The joint confidence region of two coefficients."""
    is_known = "glm" in x.r_class and dispersion_of(x)[1] is None
    radius = (
        math.sqrt(2 * qf(confidence_level(level), 2, np.inf if is_known else x.df_residual))
        if t is None
        else t
    )
    estimates = coef(x, complete=True)
    centre = estimates.data[two_variables(which, len(estimates), estimates.r_names)]
    return ellipse(vcov(x), centre=centre, t=radius, which=which, npoints=npoints)


@export(package="car", invisible=True, prints=True)
def confidenceEllipse(
    model: Any, which_coef: Any = None, *, levels: Any = 0.95, dfn: Any = 2, draw: bool = True,
    add: bool = False, **options: Any,
) -> Array | List:  # fmt: skip
    """Draw the joint confidence region of two coefficients of an `lm` or `glm`, as car does.

    Args:
        which_coef: The two, by default the first after any intercept.
        levels: One level gives an outline, and several give a list.
        dfn: The degrees of freedom of the F. With 1, the region's shadows are the separate intervals.
        options: Those of `car_ellipse`.

    >>> round(confidenceEllipse(lm("mpg ~ wt + hp", mtcars), draw=False)[1, :], 3)
         x      y
    -2.246 -0.047
    """
    estimates = coef(linear_fit(model, "confidenceEllipse"), complete=True)
    usual = (2, 3) if len(estimates) > 2 and terms(model).terms.intercept else (1, 2)
    pair = two_variables(usual if which_coef is None else which_coef, len(estimates), estimates.r_names)
    shape, df = vcov(model).data[np.ix_(pair, pair)], as_number(dfn, "dfn")
    titles: dict[str, Any] = {
        axis: f"{estimates.r_names[at]} coefficient" for axis, at in zip(("xlab", "ylab"), pair)
    }
    outlines: dict[str, Array] = {}
    # The widest comes first, so that the plot holds them all.
    for level in sorted(numeric_vector(levels, "levels"), reverse=True):
        radius = math.sqrt(df * qf(confidence_level(level, "levels"), df, model.df_residual))
        outlines[number_cell(level)] = car_ellipse(
            estimates.data[pair], shape, radius, draw=draw, add=add or bool(outlines), **titles | options
        )
    return next(iter(outlines.values())) if len(outlines) == 1 else List(outlines)


def radius_holding(level: float) -> float:
    """The Mahalanobis distance within which that share of a bivariate normal lies."""
    if not 0 <= level < 1:
        raise RError(f"'level' must be at least 0 and less than 1, but is {level:g}")
    return math.sqrt(-2 * math.log1p(-level))


def two_variables(which: Any, count: int, names: Labels) -> list[int]:
    """The 0-based positions that the argument `which` selects."""
    pair = locate_known(
        list(which) if isinstance(which, tuple) else which, count, names, "variable (in 'which')"
    ).tolist()
    if len(pair) != 2:
        raise RError(f"'which' must pick two variables, but picks {len(pair)}")
    return list(pair)


def _pair(x: Any, argument: str) -> Any:
    values = numeric_vector(x, argument)
    if len(values) < 2:
        raise RError(f"'{argument}' must have two values, but has {len(values)}")
    return values[:2]
