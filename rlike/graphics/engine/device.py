"""A device: its parameters, its page, and the plot that low-level calls add to."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.graphics.colour.colours import rgba
from rlike.graphics.engine.pages import Screen, activate
from rlike.graphics.engine.parameters import DEFAULTS
from rlike.graphics.engine.regions import Layout, Region, Regions, regions
from rlike.numeric.geometry.ticks import plan_ticks
from rlike.values import RError
from rlike.values.conditions import ArgumentError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

POINTS_PER_INCH = 72
LINE_SPACING = 1.2


class Device:
    """Each page is a matplotlib figure, and each plot an Axes whose limits are R's `usr`."""

    def __init__(
        self, name: str, pages: Screen, size: tuple[float, float], dpi: float, pointsize: float, bg: str
    ) -> None:
        self.name, self.pages, self.size, self.dpi, self.pointsize = name, pages, size, dpi, pointsize
        self.par: dict[str, Any] = DEFAULTS | {"bg": bg, "ps": int(pointsize)}
        self.layout = Layout.regular(1, 1)
        self.panel = 1
        self.figure: Figure | None = None
        self.axes: Axes | None = None
        # Once something is drawn in the current coordinates, new ones need an Axes of their own.
        self.has_drawn = False

    @property
    def char_height(self) -> float:
        """The height in inches of a line of text before any `cex`."""
        return LINE_SPACING * self.pointsize / POINTS_PER_INCH

    @property
    def line_height(self) -> float:
        """The height in inches of a line of margin."""
        return float(self.char_height * self.par["cex"] * self.par["mex"])

    @property
    def is_borrowed(self) -> bool:
        """Whether the current plot is on the user's own figure."""
        return self.axes is not None and self.axes.figure is not self.figure

    def regions(self) -> Regions:
        """The regions of the current panel."""
        if self.axes is None or not self.is_borrowed:
            return regions(self.size, self.line_height, self.par, self.layout, self.panel)
        width, height = np.divide(self.axes.figure.bbox.size, self.axes.figure.dpi)
        page, place = Region(0, width, 0, height), self.axes.get_position()
        return Regions(page, page, page, page.part((place.x0, place.x1, place.y0, place.y1)))

    def set_layout(self, layout: Layout) -> None:
        """Divide later pages into panels. Text shrinks when there are many."""
        rows, columns = layout.cells.shape
        self.layout, self.panel = layout, layout.n_panels
        shrink = 0.66 if max(rows, columns) > 2 else 0.83 if rows == columns == 2 else 1.0
        self.par.update(cex=shrink, mex=1.0, fig=None, fin=None)

    def choose_panel(self, panel: int) -> None:
        """Make the next plot go to a panel of this page; until then, add to the plot that is there."""
        self.panel, self.par["new"] = panel, True
        place = self.regions().plot.shares_of(self.regions().page)
        for ax in self.figure.axes if self.figure else ():
            if np.allclose(ax.get_position().bounds, (place.left, place.bottom, *place.size)):
                self.select(ax)

    def next_plot(self, ax: Axes | None = None) -> None:
        """Start a plot on `ax`, or in the next panel, turning the page if this one is full."""
        stays, self.par["new"] = self.par["new"], False
        if ax is not None:
            self.select(ax)
            _strip(ax)
        elif stays and self.axes is not None and self.is_borrowed:
            self._cover(self.axes)
        else:
            self._next_panel(stays)
        self.has_drawn = False

    def select(self, ax: Axes) -> None:
        """Send low-level calls to `ax` from now on."""
        from matplotlib.axes import Axes

        if not isinstance(ax, Axes):
            raise ArgumentError(f"'ax' must be a matplotlib Axes, not {type(ax).__name__}")
        if ax is not self.axes:
            self.axes, self.has_drawn = ax, True

    def current_axes(self) -> Axes:
        """The plot that low-level calls add to."""
        if self.axes is None:
            raise RError("there is no plot to add to: call plot() or plot_new() first")
        return self.axes

    def set_coordinates(self, usr: tuple[float, ...], xlog: bool, ylog: bool, lab: tuple[int, ...]) -> None:
        """Give the plot region new coordinates and about `lab` ticks, leaving what is drawn where it is."""
        ax = self._cover(self.current_axes()) if self.has_drawn else self.current_axes()
        scales = ["log" if log else "linear" for log in (xlog, ylog)]
        if scales != [ax.get_xscale(), ax.get_yscale()]:
            ax.set(xlim=(1, 10), ylim=(1, 10))
            ax.set(xscale=scales[0], yscale=scales[1])
            _strip(ax)
        x0, x1, y0, y1 = (10.0**end if log else end for end, log in zip(usr, (xlog, xlog, ylog, ylog)))
        ax.set_xlim(x0, x1)
        ax.set_ylim(y0, y1)
        for letter, ends, count, log in zip("xy", (usr[:2], usr[2:]), lab, (xlog, ylog)):
            self.par[f"{letter}axp"] = tuple(map(float, plan_ticks(ends[0], ends[1], count, log)))

    def close(self) -> None:
        """Finish the last page."""
        try:
            if self.figure is not None:
                self.pages.finish(self.figure)
        finally:
            self.pages.close()

    def _next_panel(self, stays: bool) -> None:
        turns_page = self.figure is None or (not stays and self.panel == self.layout.n_panels)
        panel = self.panel if stays else 1 if turns_page else self.panel + 1
        page, _, _, plot = regions(self.size, self.line_height, self.par, self.layout, panel)
        if min(plot.size) <= 0:
            raise RError("the margins leave no room for the plot: shrink par(mar=...) or enlarge the device")
        if self.figure is None or turns_page:
            finished, self.figure, self.axes = self.figure, None, None
            self.figure = self.pages.start(finished, self.size, self.dpi)
            self.figure.set_facecolor(tuple(rgba(self.par["bg"])[0]))
        place = plot.shares_of(page)
        self.panel, self.axes = panel, self.figure.add_axes((place.left, place.bottom, *place.size))
        _strip(self.axes)
        self.pages.changed(self.figure)
        activate(self.figure)

    def _cover(self, below: Axes) -> Axes:
        self.axes, self.has_drawn = below.figure.add_axes(below.get_position().bounds), False
        self.axes.set_axes_locator(lambda _axes, _renderer: below.get_position())
        _strip(self.axes)
        return self.axes


def _strip(ax: Axes) -> None:
    """Remove matplotlib's frame and ticks, since R's are drawn by `box` and `axis`."""
    from matplotlib.ticker import NullLocator

    ax.set_frame_on(False)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(NullLocator())
        axis.set_minor_locator(NullLocator())
