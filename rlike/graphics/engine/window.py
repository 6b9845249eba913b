"""Starting a plot and giving it coordinates."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.devices import current_device
from rlike.graphics.engine.inputs import numbers, optional_number
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.geometry.ticks import axis_limits
from rlike.values import RError, RStops, warn
from rlike.values.inputs import as_text

# Beyond this, matplotlib's transforms overflow.
_FARTHEST = 1e300


@export(invisible=True)
def plot_new(ax: Any = None) -> None:
    """Start an empty plot: in the next panel, on a new page, or on the matplotlib Axes `ax`."""
    current_device().next_plot(ax)
    plot_window((0, 1), (0, 1))


@export(invisible=True)
def frame(ax: Any = None) -> None:
    """The same as `plot_new`."""
    plot_new(ax)


@export(invisible=True)
def plot_window(xlim: Any, ylim: Any, log: str = "", asp: Any = None, **pars: Any) -> None:
    """Give the current plot coordinates that cover `xlim` and `ylim`."""
    _set_window(Canvas(pars), _checked_limits(xlim, ylim, log), log, optional_number(asp, "asp"))


def start_plot(xlim: Any, ylim: Any, pars: Mapping[str, Any], log: str = "") -> Canvas:
    """`plot_new` and `plot_window` in one. `pars` may hold `ax` and `asp`."""
    limits, asp = _checked_limits(xlim, ylim, log), optional_number(pars.get("asp"), "asp")
    current_device().next_plot(pars.get("ax"))
    _set_window(Canvas(pars), limits, log, asp)
    return Canvas(pars)


def log_axes(log: str) -> tuple[bool, bool]:
    """Whether `log` makes the x and the y axis logarithmic."""
    if as_text(log, "log").strip("xy"):
        raise RError(f'\'log\' must be "x", "y", "xy" or "", not {log!r}')
    return "x" in as_text(log, "log"), "y" in as_text(log, "log")


def _checked_limits(xlim: Any, ylim: Any, log: str) -> Floats:
    limits = np.array([numbers(xlim, "xlim", 2), numbers(ylim, "ylim", 2)])
    for name, ends, is_log in zip(("xlim", "ylim"), limits, log_axes(log)):
        if not np.isfinite(ends).all():
            raise RStops(f"'{name}' must be finite")
        if not is_log and np.abs(ends).max() > _FARTHEST:
            raise RError(f"'{name}' reaches beyond {_FARTHEST:g}, which is too far to draw: rescale the data")
        if is_log and ends.min() < 0:
            raise RStops(f"'{name}' must be positive on a logarithmic axis")
        if is_log and ends.min() == 0:
            warn(f"'{name}' reaches 0, which a logarithmic axis cannot show")
            ends[ends == 0] = 1e-307
    return limits


def _set_window(canvas: Canvas, limits: Floats, log: str, asp: float | None) -> None:
    is_log = log_axes(log)
    if asp is not None and asp > 0 and not any(is_log):
        limits = _with_aspect(limits, canvas.size, asp)
    usr: list[float] = []
    for axis, letter in enumerate("xy"):
        start, end = limits[axis].tolist()
        usr.extend(axis_limits(start, end, canvas.par[f"{letter}axs"] == "r", is_log[axis]))
    canvas.device.set_coordinates(tuple(usr), *is_log, canvas.par["lab"])


def _with_aspect(limits: Floats, size: Floats, asp: float) -> Floats:
    """Limits widened so that a unit of y is `asp` times as long as a unit of x."""
    spans, units = limits[:, 1] - limits[:, 0], np.array([asp, 1])
    if spans.any():
        extra = (size * units * (np.abs(spans) / units / size).max() - np.abs(spans)) / 2
    else:
        extra = units * (0.4 * math.fabs(limits[0, 0]) or 1)
    return np.asarray(limits + np.outer(np.where(spans < 0, -extra, extra), [-1, 1]))
