"""Pictures of a `kde`: a curve, or contours, an image or a perspective view of a surface."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.base.vectors.maths import signif
from rlike.density.kde import KernelEstimate, contourLevels, grid_axes
from rlike.graphics.charts.filled_contour import fill_bands
from rlike.graphics.colour.colours import adjustcolor
from rlike.graphics.colour.palettes import hcl_colors
from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.grids import read_grid
from rlike.graphics.engine.inputs import default, overridden
from rlike.graphics.plots.contour import contour
from rlike.graphics.plots.image import image
from rlike.graphics.plots.persp import persp
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.axes import box, rug
from rlike.graphics.primitives.points_lines import lines, points
from rlike.language import method
from rlike.numeric.arrays import Floats
from rlike.values import RError, Unsupported, Vector
from rlike.values.inputs import as_choice, as_count, as_flag, as_texts, numeric_vector, refuse_arguments

_DISPLAYS = ("slice", "filled.contour", "image", "persp")
_SHADES = 100


@method(plot, KernelEstimate)
def _plot(x: KernelEstimate, **options: Any) -> Any:
    if (axes := grid_axes(x)) is None:
        raise RError("an estimate at 'eval_points' cannot be plotted: fit again without them")
    if len(axes) > 2:
        raise Unsupported(f"only estimates in one or two dimensions can be plotted, and this has {len(axes)}")
    titles = dict(zip(("xlab", "ylab"), [*as_texts(x["names"], "names"), "Density function"]))
    return (_curve if len(axes) == 1 else _surface)(x, *axes, **titles | options)


def _curve(
    fit: KernelEstimate, at: Floats, /, xlab: Any, ylab: Any, add: Any = False, drawpoints: Any = False,
    col_pt: Any = 4, col_cont: Any = 1, cont_lwd: Any = 1, cont: Any = None, abs_cont: Any = None,
    approx_cont: Any = True, **pars: Any,
) -> None:  # fmt: skip
    if as_flag(add, "add"):
        lines(at, fit.estimate, **pars)
    else:
        plot(at, fit.estimate, xlab=xlab, ylab=ylab, type=pars.pop("type", "l"), **pars)
    if cont is not None or abs_cont is not None:
        for level in _levels(fit, cont, abs_cont, approx_cont)[0]:
            lines(at, np.where(fit.estimate.doubles() >= level, 0, np.nan), col=col_cont, lwd=cont_lwd)
    if as_flag(drawpoints, "drawpoints"):
        rug(fit.x, col=col_pt)


def _surface(
    fit: KernelEstimate, across: Floats, up: Floats, /, display: Any = "slice", cont: Any = (25, 50, 75),
    abs_cont: Any = None, approx_cont: Any = True, add: Any = False, drawpoints: Any = False,
    drawlabels: Any = True, col: Any = None, col_fun: Any = None, col_pt: Any = 4, alpha: Any = 1,
    cex: Any = 1, pch: Any = 1, lwd: Any = None, lty: Any = None, labcex: Any = 1, **pars: Any,
) -> Any:  # fmt: skip
    # Older lectures use the name "filled.contour2".
    kind = "filled.contour" if str(display) == "filled.contour2" else as_choice(display, "display", _DISPLAYS)
    heights = fit.estimate.doubles()

    def colours(count: int) -> Vector:
        palette = lambda n: hcl_colors(n, "heat", rev=True)  # noqa: E731
        return adjustcolor(
            as_function(default(col_fun, palette), "col_fun")(count) if col is None else col, alpha
        )

    if kind == "persp":
        refuse_arguments("plot", add=as_flag(add, "add"), drawpoints=as_flag(drawpoints, "drawpoints"))
        return _perspective(across, up, heights, colours(_SHADES), lwd=lwd, lty=lty, **pars)
    if kind == "image":
        image(across, up, heights, col=colours(_SHADES), add=add, **pars)
        box()
    else:
        if not as_flag(add, "add"):
            plot(across[[0, -1]], up[[0, -1]], type="n", **pars)
        levels, labels = _levels(fit, cont, abs_cont, approx_cont)
        shades = colours(len(levels))
        if kind == "slice":
            contour(across, up, heights, levels=levels, labels=labels, drawlabels=drawlabels, labcex=labcex,
                    col=shades, lwd=lwd, lty=lty, add=True)  # fmt: skip
        else:
            # Given colours start with one for the background.
            edges = np.concatenate(
                [[] if col is None else [-1.0], levels, [2 * max(heights.max(), levels[-1])]]
            )
            fill_bands(Canvas({}), read_grid(across, up, heights), edges, shades)
            if lwd is not None:
                contour(across, up, heights, levels=levels, drawlabels=False, lwd=lwd, lty=lty, add=True)
    if as_flag(drawpoints, "drawpoints"):
        points(fit.x, col=col_pt, cex=cex, pch=pch)
    return None


def _levels(fit: KernelEstimate, cont: Any, abs_cont: Any, approx: Any) -> tuple[Floats, Vector]:
    """The heights of the contours, rising, and their labels."""
    labels = numeric_vector(default(abs_cont, cont), "cont")
    levels = contourLevels(fit, cont=cont, approx=approx).doubles() if abs_cont is None else labels
    if not len(levels):
        raise RError("'cont' or 'abs_cont' must give at least one level")
    rising, order = np.unique(levels, return_index=True)
    return rising, signif(Vector(labels[order]), 3)


def _perspective(
    across: Floats, up: Floats, heights: Floats, shades: Vector, /, thin: Any = 3, **pars: Any
) -> Any:
    step = as_count(thin, "thin", 1)
    z = heights[::step, ::step]
    facets = (z[1:, 1:] + z[1:, :-1] + z[:-1, 1:] + z[:-1, :-1]).ravel(order="F")
    chosen = np.minimum(facets / (facets.max() or 1) * len(shades), len(shades) - 1).astype(np.intp)
    view: dict[str, Any] = {
        "theta": -30,
        "phi": 40,
        "d": 4,
        "ticktype": "detailed",
        "nticks": 4,
        "zlab": "Density function",
    }
    return persp(across[::step], up[::step], z, col=shades.take(chosen), **overridden(view, pars))
