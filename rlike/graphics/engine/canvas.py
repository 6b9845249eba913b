"""The current plot under the parameters of one call: its coordinates, and how marks are put on it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from rlike.graphics.colour.colours import rgba
from rlike.graphics.engine.devices import current_device
from rlike.graphics.engine.inputs import numbers
from rlike.graphics.engine.lettering import Font
from rlike.graphics.engine.parameters import DEFAULTS, LINE_TYPES, ONLY_IN_PAR, VECTORISED, checked
from rlike.numeric.arrays import Floats
from rlike.values import RError, Unsupported, warn
from rlike.values.spelling import suggestion

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.transforms import Transform

Mark = TypeVar("Mark", bound="Artist")

# Points in a line of width 1, which is 1/96 inch.
LINE_WIDTH = 0.75
# Arguments of a whole plot, which R lets pass in silence when they reach one of its parts.
_OF_THE_PLOT = frozenset(("ax", "asp", "main", "sub", "xlab", "ylab", "xlim", "ylim"))
# Arguments that R documents for one plotting function or another, and that have no counterpart here.
_UNSUPPORTED = frozenset((
    "dlab", "glab", "gpch", "horOdd", "lex_order", "medbg", "medcex", "medpch", "offset", "outlty",
    "outwex", "plot", "verOdd", "verbose", "xgap_axis", "ygap_axis",
))  # fmt: skip
_CAPS = {"round": "round", "butt": "butt", "square": "projecting"}


class Canvas:
    """`par` holds the device's parameters, overridden by those that the call was given.

    R's user coordinates are data values, or their logarithms on a logarithmic axis.
    """

    def __init__(self, pars: Mapping[str, Any]) -> None:
        self.device = current_device()
        if pars.get("ax") is not None:
            self.device.select(pars["ax"])
        self.ax = self.device.current_axes()
        # A call's cex multiplies the device's, which is kept apart.
        self.par: dict[str, Any] = self.device.par | {"cex": 1.0, "bg": None}
        for name, value in pars.items():
            if name in DEFAULTS and name not in ONLY_IN_PAR:
                if value is not None:
                    self.par[name] = value if name in VECTORISED else checked(name, value)
            elif name in ONLY_IN_PAR:
                warn(f"the graphical parameter '{name}' can be set only by par()")
            elif name in _UNSUPPORTED:
                raise Unsupported(f"the argument '{name}' is not supported here")
            elif name not in _OF_THE_PLOT:
                warn(f"'{name}' is not a graphical parameter{suggestion(name, DEFAULTS)}")

    @staticmethod
    def known(arguments: Mapping[str, Any]) -> dict[str, Any]:
        """The graphical parameters among some arguments."""
        return {name: value for name, value in arguments.items() if name in DEFAULTS}

    @cached_property
    def is_log(self) -> tuple[bool, bool]:
        return self.ax.get_xscale() == "log", self.ax.get_yscale() == "log"

    @cached_property
    def usr(self) -> tuple[float, ...]:
        """The left, right, bottom and top of the plot region in user coordinates."""
        limits = zip((self.ax.get_xlim(), self.ax.get_ylim()), self.is_log)
        return tuple(math.log10(end) if log else float(end) for ends, log in limits for end in ends)

    @cached_property
    def size(self) -> Floats:
        """The width and height of the plot region in inches."""
        return np.asarray(np.divide(self.ax.bbox.size, self.ax.figure.dpi))

    @cached_property
    def per_inch(self) -> Floats:
        """User coordinates in an inch across and an inch up; negative if the axis is reversed."""
        return np.asarray(np.subtract(self.usr[1::2], self.usr[::2]) / self.size)

    def ends(self, axis: int) -> tuple[float, float]:
        """The ends of the x (0) or y (1) axis in user coordinates."""
        return self.usr[2 * axis], self.usr[2 * axis + 1]

    def to_user(self, values: Any, axis: int) -> Floats:
        """Data values in user coordinates, with NaN for those that have no place."""
        values = np.asarray(values, dtype=float)
        if self.is_log[axis]:
            values = np.log10(np.where(values > 0, values, np.nan))
        return np.where(np.isfinite(values), values, np.nan)

    def to_data(self, values: Any, axis: int) -> Floats:
        values = np.asarray(values, dtype=float)
        return np.asarray(10.0**values if self.is_log[axis] else values)

    def to_inches(self, points: Floats) -> Floats:
        """Data points (..., 2) as inches from the lower left corner of the plot region."""
        user = np.stack([self.to_user(points[..., axis], axis) for axis in (0, 1)], axis=-1)
        return np.asarray((user - self.usr[::2]) / self.per_inch)

    def from_inches(self, points: Floats) -> Floats:
        user = points * self.per_inch + self.usr[::2]
        return np.stack([self.to_data(user[..., axis], axis) for axis in (0, 1)], axis=-1)

    def placed(self, x: Floats, y: Floats) -> Floats:
        """Points as n x 2, with NaN for each coordinate that is infinite or off a logarithmic axis."""
        points = np.empty((*np.shape(x), 2))
        points[..., 0], points[..., 1] = x, y
        points[np.isinf(points)] = np.nan
        if any(self.is_log):
            points[(points <= 0) & self.is_log] = np.nan
        return points

    def colours(self, col: Any, name: str = "col") -> Floats:
        """Colours as rows of red, green, blue and opacity."""
        return rgba(col, name, self.device.par["bg"])

    def widths(self, lwd: Any) -> Floats:
        """Line widths in points."""
        widths = LINE_WIDTH * numbers(lwd, "lwd")
        if not len(widths):
            return np.array([LINE_WIDTH * self.device.par["lwd"]])
        return np.where((widths > 0) & np.isfinite(widths), widths, 0)

    def font(self, cex: float = 1, face: float = 1) -> Font:
        """The font at `cex` times the device's size of text."""
        if (face := face or 1) not in (1, 2, 3, 4):
            raise RError(f"'font' must be 1 (plain), 2 (bold), 3 (italic) or 4 (both), not {face:g}")
        size = self.par["ps"] * self.device.par["cex"] * cex
        return Font(size, int(face), self.par["family"], self.par["lheight"])

    @property
    def line_ends(self) -> dict[str, Any]:
        """How matplotlib's collections are to end and join lines."""
        return {"capstyle": _CAPS[self.par["lend"]], "joinstyle": self.par["ljoin"].replace("mitre", "miter")}

    def shifted(self, transform: Transform, across: float, up: float) -> Transform:
        """A transform moved by a distance in inches, which stays the same if the plot is resized."""
        from matplotlib.transforms import ScaledTranslation

        return transform + ScaledTranslation(across, up, self.ax.figure.dpi_scale_trans)

    def region(self, name: str) -> Transform:
        """From shares of the "page", "inner" or "figure" region to the display."""
        from matplotlib.transforms import Bbox, BboxTransformTo

        regions = self.device.regions()
        left, right, bottom, top = getattr(regions, name).shares_of(regions.page)
        return BboxTransformTo(Bbox([[left, bottom], [right, top]])) + self.ax.figure.transFigure

    def add(self, mark: Mark, clipped: bool = True) -> Mark:
        """Put a mark above all earlier ones, clipped as `xpd` says. The limits do not move."""
        from matplotlib.transforms import Bbox, TransformedBbox

        mark.set_zorder(1)
        self.ax.add_artist(mark)
        if not clipped or self.par["xpd"] is None:
            mark.set_clip_on(False)
        elif self.par["xpd"]:
            mark.set_clip_box(TransformedBbox(Bbox.unit(), self.region("figure")))
        self.touch()
        return mark

    def touch(self) -> None:
        """Note that the plot has changed, so that a notebook shows it again."""
        self.device.has_drawn = True
        if self.device.figure is not None and not self.device.is_borrowed:
            self.device.pages.changed(self.device.figure)


def dashes(lty: str, width: float) -> Any:
    """A line type as matplotlib's line style, whose lengths are in line widths."""
    pattern = LINE_TYPES.get(lty, lty)
    if lty == "blank" or not pattern or width <= 0:
        return "solid"
    # The dashes of thin lines stay as long as those of width 1.
    return 0, tuple(int(digit, 16) * max(1, LINE_WIDTH / width) for digit in pattern)
