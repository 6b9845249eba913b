"""Observations and variables in one picture, each on axes of its own (Gabriel, 1971)."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.colour.colours import palette
from rlike.graphics.engine.inputs import default, element, for_frame, numbers, styles, without
from rlike.graphics.engine.par import changed_parameters, par
from rlike.graphics.engine.window import plot_window
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.axes import axis, box
from rlike.graphics.primitives.shapes import arrows
from rlike.graphics.primitives.text import text
from rlike.language import export, method
from rlike.numeric.arrays import Floats
from rlike.projection.prcomp import Prcomp
from rlike.projection.princomp import Princomp
from rlike.values import Array, RError, RStops, Vector, as_atomic, warn
from rlike.values.indexing.subscripts import locate_within
from rlike.values.inputs import NumericMatrix, as_flag, as_number, as_positive, numeric_matrix, require_finite
from rlike.values.types.value import labels_at, numbered_labels

# Arrows stop short of their labels.
_ARROW_SHARE = 0.8


@export(generic=True, invisible=True)
def biplot(
    x: Any, y: Any, var_axes: Any = True, col: Any = None, cex: Any = None, xlabs: Any = None,
    ylabs: Any = None, expand: Any = 1, xlim: Any = None, ylim: Any = None, arrow_len: Any = 0.1,
    main: Any = None, sub: Any = None, xlab: Any = None, ylab: Any = None, ax: Any = None, **pars: Any,
) -> None:  # fmt: skip
    """Plot two sets of points by their labels, the second with arrows and axes above and on the right.

    Given a `prcomp` or `princomp` fit instead of `x` and `y`, the sets are its scores and its variables,
    on the components `choices=c(1, 2)`. Variables are stretched by the singular values to the power
    `scale=1`, and with `pc_biplot=True` the scores have unit variance.

    >>> biplot(prcomp(USArrests, scale=True), cex=0.7)
    """
    points, variables = _two_columns(x, "x"), _two_columns(y, "y")
    limits, ratio = _limits(points.data, variables.data, xlim, ylim)
    stretch = as_positive(expand, "expand")
    colours = styles(default(col, _next_colours()), "col", 2)
    sizes = styles(default(cex, par("cex")), "cex", 2)
    names = ("x[,1]", "x[,2]") if points.column_names is None else points.column_names
    titles = {"main": main, "sub": sub, "xlab": default(xlab, names[0]), "ylab": default(ylab, names[1])}
    with changed_parameters(pty="s", mar=numbers(par("mar"), "mar") + (0, 0, main is not None, 0)):
        plot(points.data, type="n", xlim=limits[0], ylim=limits[1], ax=ax, **titles, **pars)
        lettering = {name: value for name, value in pars.items() if name in ("font", "family", "srt", "xpd")}
        labels = _labels(xlabs, "xlabs", points, "")
        text(points.data, labels=labels, cex=element(sizes, 0), col=element(colours, 0), **lettering)
        window = {name: value for name, value in pars.items() if name in ("asp", "xaxs", "yaxs", "lab")}
        plot_window(*(limits * ratio / stretch), **window)
        _draw_second_frame(colours, pars)
        labels = _labels(ylabs, "ylabs", variables, "Var ")
        text(variables.data, labels=labels, cex=element(sizes, 1), col=element(colours, 1), **lettering)
        if as_flag(var_axes, "var_axes"):
            tips = _ARROW_SHARE * variables.data
            arrows(0, 0, tips[:, 0], tips[:, 1], col=element(colours, 1), length=arrow_len)


@method(biplot, Prcomp)
def _of_prcomp(
    x: Prcomp, choices: Any = (1, 2), scale: Any = 1, pc_biplot: Any = False, **options: Any
) -> None:
    if x.field_position("x") is None:
        raise RStops("the fit kept no scores: fit again with retx=True")
    _of_components(x.x, x.rotation, x.sdev, choices, scale, pc_biplot, **options)


@method(biplot, Princomp)
def _of_princomp(
    x: Princomp, choices: Any = (1, 2), scale: Any = 1, pc_biplot: Any = False, **options: Any
) -> None:
    if x.scores is None:
        raise RStops("the fit has no scores: fit again from the data, with scores=True")
    _of_components(x.scores, x.loadings, x.sdev, choices, scale, pc_biplot, **options)


def _of_components(
    scores: Array, axes: Array, sdev: Vector, choices: Any, scale: Any, pc_biplot: Any, **options: Any
) -> None:
    """Share the singular values between a fit's scores and axes, and plot the two."""
    chosen = locate_within(choices, axes.shape[1], None, "component")
    if len(chosen) != 2:
        raise RStops(f"'choices' must give two components, but gives {len(chosen)}")
    incomplete = scores.is_na().any(axis=1)
    rows = labels_at(scores.dimnames[0], ~incomplete)
    coordinates = scores.doubles()[~incomplete][:, chosen]
    power, root_n = as_number(scale, "scale"), np.sqrt(len(coordinates))
    if not 0 <= power <= 1:
        warn(f"'scale' is {power:g}, outside the usual range of 0 to 1")
    if power != 0 and not sdev.doubles()[chosen].all():
        raise RError("'choices' has a component with no variance")
    stretch = (sdev.doubles()[chosen] * root_n) ** power / (root_n if as_flag(pc_biplot, "pc_biplot") else 1)
    names = labels_at(axes.dimnames[1], chosen)
    points = Array(coordinates / stretch, (rows, names))
    biplot(points, Array(axes.doubles()[:, chosen] * stretch, (axes.dimnames[0], names)), **options)


def _two_columns(x: Any, argument: str) -> NumericMatrix:
    matrix = numeric_matrix(x, argument)
    if matrix.data.shape[1] < 2 or not len(matrix.data):
        raise RError(f"'{argument}' must be a matrix of points in two columns")
    matrix = matrix._replace(data=matrix.data[:, :2])
    require_finite(matrix, argument)
    return matrix


def _limits(points: Floats, variables: Floats, xlim: Any, ylim: Any) -> tuple[Floats, float]:
    """The limits of the first axes, and how many times wider the second must be to hold the variables."""
    reach, needed = (np.abs([x.min(axis=0), x.max(axis=0)]).T * (-1, 1) for x in (points, variables))
    if xlim is None and ylim is None:
        reach[:] = reach.min(), reach.max()
    with np.errstate(all="ignore"):
        ratios = needed / reach
    limits = np.array(
        [numbers(default(xlim, reach[0]), "xlim", 2), numbers(default(ylim, reach[1]), "ylim", 2)]
    )
    return limits, float(ratios[np.isfinite(ratios)].max(initial=0)) or 1.0


def _next_colours() -> tuple[int, int]:
    """The current colour and the one after it in the palette."""
    colours = palette().data.tolist()
    first = colours.index(par("col")) + 1 if par("col") in colours else 1
    return first, first + 1


def _labels(given: Any, argument: str, matrix: NumericMatrix, prefix: str) -> Any:
    count = len(matrix.data)
    if given is None:
        return default(matrix.row_names, numbered_labels(count, prefix))
    labels = as_atomic(given, argument).texts()
    if len(labels) != count:
        raise RError(f"'{argument}' must have {count} labels, but has {len(labels)}")
    return labels


def _draw_second_frame(colours: Vector, pars: dict[str, Any]) -> None:
    axis_pars = without(for_frame(pars), "axes", "frame_plot")
    if as_flag(pars.get("axes", True), "axes"):
        for side in (3, 4):
            axis(side, col=element(colours, 1), lty=pars.get("lty", 1), lwd=pars.get("lwd", 1), **axis_pars)
    box(col=element(colours, 0))
