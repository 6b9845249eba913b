"""Drawings of a Gaussian mixture's density, in one, two or more dimensions."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.density.mixture_plots import View, draw_panels
from rlike.graphics.charts.filled_contour import fill_bands
from rlike.graphics.colour.palettes import colorRampPalette, hcl_colors
from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.grids import read_grid
from rlike.graphics.engine.inputs import Pars, default, numbers
from rlike.graphics.plots.contour import contour
from rlike.graphics.plots.hist import hist
from rlike.graphics.plots.image import image
from rlike.graphics.plots.persp import persp
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.axes import box
from rlike.graphics.primitives.points_lines import lines, points
from rlike.numeric.arrays import Floats
from rlike.numeric.distributions.multivariate_normal import Gaussian
from rlike.numeric.statistics.quantiles import quantiles
from rlike.values import RError
from rlike.values.inputs import as_choice, as_count, refuse_arguments

_REGION_COLOURS = ("#E5E5E5", "#BBC9D1", "#6C7F97", "#3E5264")


def draw_density(view: View, data: Floats | None, pars: Pars) -> None:
    """The density of the view's columns, over `data` if that is given."""
    (_draw_curve if len(view.names) == 1 else _draw_surface)(view, data, **pars)


def _density(view: View, places: Floats) -> Floats:
    logs = [Gaussian.from_covariance(*each).log_density(places) for each in zip(view.means, view.covariances)]
    return np.asarray(view.proportions @ np.exp(logs))


def _draw_curve(
    view: View,
    data: Floats | None,
    col: Any = "#4D4D4D",
    hist_col: Any = "lightgrey",
    hist_border: Any = "white",
    breaks: Any = "Sturges",
    xlim: Any = None,
    ylim: Any = None,
    **pars: Any,
) -> None:
    ends = np.array([view.x.min(), view.x.max()]) + np.array([-0.1, 0.1]) * np.ptp(view.x)
    xlim = ends if xlim is None else numbers(xlim, "xlim", 2)
    across = np.linspace(xlim[0], xlim[1], 1000)
    heights = _density(view, across[:, None])
    bars = None if data is None else hist(data[:, view.places[0]], breaks, plot=False)
    top = max(heights.max(), 0 if bars is None else bars.density.data.max())
    plot(across, heights, type="n", xlim=xlim, ylim=default(ylim, (0, top)), **view.labelled(pars, "Density"))
    if bars is not None:
        plot(bars, freq=False, col=hist_col, border=hist_border, add=True)
    lines(across, heights, col=col, lwd=pars.get("lwd"), lty=pars.get("lty"))


def _draw_surface(
    view: View,
    data: Floats | None,
    type: Any = "contour",
    grid: Any = None,
    nlevels: Any = 11,
    levels: Any = None,
    prob: Any = (0.25, 0.5, 0.75),
    col: Any = "#808080",
    drawlabels: Any = None,
    points_pch: Any = 1,
    points_col: Any = 1,
    points_cex: Any = 0.8,
    **pars: Any,
) -> None:
    type = as_choice(type, "type", ("contour", "hdr", "image", "persp"))
    steps = as_count(default(grid, 50 if type == "persp" else 200), "grid", 2)
    drawlabels = default(drawlabels, len(view.names) == 2)
    if type == "persp":
        refuse_arguments("plot", type=len(view.names) > 2, data=data is not None)
        angles: Pars = {"theta": -30, "phi": 20, "expand": 0.6, "zlab": "Density"}
        persp(*_on_grid(view, steps, pars), col=col, **angles | view.labelled(pars))
        return

    def panel(pair: View) -> None:
        surface = _on_grid(pair, steps, pars)
        if type == "contour":
            line = {"col": col, "lwd": pars.get("lwd"), "lty": pars.get("lty"), "drawlabels": drawlabels}
            contour(*surface, nlevels=nlevels, levels=levels, add=True, **line)
        elif type == "image":
            image(*surface, col=hcl_colors(nlevels, "Blues", rev=True), add=True)
            box()
        else:
            _fill_densest_regions(pair, surface, numbers(prob, "prob"))
        if data is not None:
            points(*data[:, pair.places].T, pch=points_pch, col=points_col, cex=points_cex)

    draw_panels(view, panel, ({"xaxs": "i", "yaxs": "i"} if type == "image" else {}) | pars)


def _on_grid(view: View, steps: int, pars: Pars) -> tuple[Floats, Floats, Floats]:
    limits = [
        numbers(default(pars.get(name), (column.min(), column.max())), name, 2)
        for name, column in zip(("xlim", "ylim"), view.x.T)
    ]
    across, up = (np.linspace(ends.min(), ends.max(), steps) for ends in limits)
    places = np.column_stack([np.repeat(across, steps), np.tile(up, steps)])
    return across, up, _density(view, places).reshape(steps, steps)


def _fill_densest_regions(view: View, surface: tuple[Floats, Floats, Floats], shares: Floats) -> None:
    """Shade the smallest regions that hold these shares of the data, as in Hyndman (1996)."""
    if not len(shares) or not np.all((shares > 0) & (shares <= 1)):
        raise RError("'prob' must hold probabilities above 0")
    across, up, heights = surface
    floors = np.unique(quantiles(_density(view, view.x), 1 - shares))
    colours = colorRampPalette(_REGION_COLOURS)(len(floors) + 1).take(np.arange(len(floors)))
    edges = np.append(floors, 2 * max(heights.max(), floors[-1]))
    fill_bands(Canvas({}), read_grid(across, up, heights), edges, colours)
