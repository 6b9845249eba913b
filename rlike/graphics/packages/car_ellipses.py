"""Ellipses drawn on a plot, as in the car package."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.vectors.factors import group_of_each
from rlike.graphics.colour.colours import adjustcolor
from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.coordinates import read_xy
from rlike.graphics.engine.inputs import Pars, default, element, number, numbers, typed
from rlike.graphics.plots.scatterplot import scatterplot
from rlike.graphics.primitives.axes import grid as draw_grid
from rlike.graphics.primitives.points_lines import lines, points
from rlike.graphics.primitives.shapes import polygon
from rlike.graphics.primitives.text import text
from rlike.language import export
from rlike.language.call_sites import argument_text
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack
from rlike.printing.cells import number_cell
from rlike.values import Array, List, RError
from rlike.values.inputs import numeric_matrix, numeric_vector, refuse_arguments, require_finite

_PALETTE = ("black", "blue", "magenta", "cyan", "orange", "gray", "green3", "red")


def _light_grid() -> None:
    draw_grid(lty=1, equilogs=False)


@export(r_name="ellipse", package="car", invisible=True, prints=True)
@typed
def car_ellipse(
    center: Any, shape: Any, radius: float, log: str = "", center_pch: Any = 19, center_cex: float = 1.5,
    segments: float = 51, draw: bool = True, add: bool | None = None, xlab: Any = "", ylab: Any = "",
    col: Any = "blue", lwd: Any = 2, fill: bool = False, fill_alpha: float = 0.3, grid: bool = True,
    **pars: Any,
) -> Array:  # fmt: skip
    """car's `ellipse`: add the points at Mahalanobis distance `radius` from `center` under `shape`.

    >>> car_ellipse(c(0, 0), diag(c(4, 1)), 1, segments=2, draw=False)[1, :]
    x y
    2 0
    """
    refuse_arguments("ellipse", log=log != "")
    middle, matrix = numbers(center, "center", 2), numeric_matrix(shape, "shape")
    require_finite(matrix, "shape")
    if matrix.data.shape != (2, 2) or not np.allclose(matrix.data, matrix.data.T):
        raise RError("'shape' must be a symmetric 2 x 2 matrix")
    root, pivot, rank = lapack.pivoted_cholesky(matrix.data)
    root = (np.triu(root) * (np.arange(2) < rank)[:, None])[:, np.argsort(pivot)]
    if not np.allclose(root.T @ root, matrix.data, atol=1e-8 * np.abs(matrix.data).max()):
        raise RError("'shape' is not a covariance matrix: it has a negative eigenvalue")
    angles = np.linspace(0, 2 * np.pi, int(number(segments, "segments", 1, 1e6)) + 1)
    outline = Array(
        middle + radius * np.column_stack([np.cos(angles), np.sin(angles)]) @ root, (None, ("x", "y"))
    )
    if draw:
        if not default(add, True):
            background = _light_grid if grid else None
            scatterplot(
                read_xy(outline, None),
                "shape",
                type="n",
                xlab=xlab,
                ylab=ylab,
                panel_first=background,
                **pars,
            )
        lines(outline, col=col, lwd=lwd, **Canvas.known(pars) if add is False else pars)
        if fill:
            polygon(outline, col=adjustcolor(col, fill_alpha), border=False)
        if center_pch is not None and center_pch is not False and center_pch != 0:
            points(*middle, pch=center_pch, cex=center_cex, col=col)
    return outline


@export(package="car", invisible=True, prints=True, quoting=True)
@typed
def dataEllipse(
    x: Any, y: Any = None, groups: Any = None, group_labels: Any = None, *, weights: Any = None,
    levels: Any = (0.5, 0.95), center_pch: Any = 19, center_cex: float = 1.5, draw: bool = True,
    plot_points: bool | None = None, add: bool | None = None, segments: float = 51, robust: bool = False,
    xlab: Any = None, ylab: Any = None, col: Any = None, pch: Any = None, lwd: Any = 2, fill: bool = False,
    fill_alpha: float = 0.3, grid: bool = True, **pars: Any,
) -> Any:  # fmt: skip
    """Plot two variables with the normal contours that hold the shares `levels`, for all or for each group.

    Gives the outline, or a list of them by level, within a list by group.
    """
    refuse_arguments("dataEllipse", robust=robust)
    xy, shares = read_xy(x, y, argument_text("x"), argument_text("y")), numeric_vector(levels, "levels")
    if not len(shares) or not ((shares > 0) & (shares < 1)).all():
        raise RError("'levels' must be between 0 and 1")
    data = np.column_stack([xy.x, xy.y])
    mass = np.ones(len(data)) if weights is None else numbers(weights, "weights", len(data))
    grouping = group_of_each(groups, "groups", len(data))
    shows_points = draw and default(plot_points, True)
    if draw and not default(add, not shows_points):
        scatterplot(
            xy, "y", type="n", xlab=xlab, ylab=ylab, panel_first=_light_grid if grid else None, **pars
        )
    colours, results = default(col, _PALETTE), {}
    style = {
        "center_pch": center_pch,
        "center_cex": center_cex,
        "segments": segments,
        "draw": draw,
        "lwd": lwd,
    }
    style |= {"fill": fill, "fill_alpha": fill_alpha} | Canvas.known(pars)
    for k, level in enumerate(grouping.levels):
        rows = (grouping.groups() == k) & np.isfinite(data).all(axis=1)
        if shows_points:
            points(
                data[rows], col=element(colours, k), pch=element(default(pch, k + 1), k), **Canvas.known(pars)
            )
        colour = element(colours, 1 if groups is None else k)
        outlines = _contours(data[rows], mass[rows], shares, style | {"col": colour})
        if draw and groups is not None:
            edge = outlines[-1].data
            name = level if group_labels is None else element(group_labels, k)
            text(edge[[np.argmax(edge[:, 1])]], labels=name, pos=3, col=colour, xpd=True)
        results[level] = outlines[0] if len(shares) == 1 else List(outlines, map(number_cell, shares))
    return results[grouping.levels[0]] if groups is None else List(results)


def _contours(data: Floats, weights: Floats, shares: Floats, style: Pars) -> list[Array]:
    if len(data) < 2 or not ((weights >= 0).all() and np.count_nonzero(weights) > 1):
        raise RError("an ellipse needs at least 2 complete points, with positive 'weights'")
    with np.errstate(all="ignore"):
        center, shape = np.average(data, axis=0, weights=weights), np.cov(data.T, aweights=weights)
    # Twice the quantile of F on 2 and df degrees of freedom has a closed form.
    df = len(data) - 1
    return [car_ellipse(center, shape, np.sqrt(df * ((1 - p) ** (-2 / df) - 1)), **style) for p in shares]
