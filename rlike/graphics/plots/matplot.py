"""Plots of the columns of matrices."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.engine.inputs import default, element, finite_range, for_adding
from rlike.graphics.engine.window import log_axes
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.points_lines import lines
from rlike.language import export
from rlike.language.call_sites import argument_text
from rlike.numeric.arrays import Floats
from rlike.values import RError, RStops
from rlike.values.inputs import numeric_matrix

_MATPLOT_SYMBOLS = "1234567890abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"


@export(invisible=True, quoting=True)
def matplot(
    x: Any = None, y: Any = None, type: Any = "p", lty: Any = (1, 2, 3, 4, 5), lwd: Any = 1, lend: Any = None,
    pch: Any = None, col: Any = (1, 2, 3, 4, 5, 6), cex: Any = None, bg: Any = None, xlab: Any = None,
    ylab: Any = None, xlim: Any = None, ylim: Any = None, log: str = "", *, add: bool = False, **pars: Any,
) -> None:  # fmt: skip
    """Plot each column of `y` against the matching column of `x`, or against the row numbers."""
    if x is None and y is None:
        raise RError("one of 'x' and 'y' is needed")
    has_both, only = x is not None and y is not None, "x" if y is None else "y"
    up = numeric_matrix(default(y, x), only).data
    across = numeric_matrix(x, "x").data if has_both else np.arange(1.0, len(up) + 1)[:, None]
    if len(across) != len(up) or (across.shape[1] != up.shape[1] and min(across.shape[1], up.shape[1]) != 1):
        raise RStops(f"'x' has the shape {across.shape}, which does not fit 'y' with {up.shape}")
    if not add:
        titles = {
            "xlab": default(xlab, argument_text("x") if has_both else ""),
            "ylab": default(ylab, argument_text(only)),
        }
        xlim, ylim = (_limits(*each) for each in zip((xlim, ylim), (across, up), "xy", log_axes(log)))
        plot((), (), type="n", xlim=xlim, ylim=ylim, log=log, **titles, **pars)
    styles = {"type": type, "pch": default(pch, _MATPLOT_SYMBOLS)}
    styles = {name: list(style) if isinstance(style, str) else style for name, style in styles.items()}
    styles |= {"lty": lty, "lwd": lwd, "lend": lend, "col": col, "cex": cex, "bg": bg}
    for j in range(max(across.shape[1], up.shape[1])):
        style = {name: element(values, j) for name, values in styles.items()}
        lines(across[:, j % across.shape[1]], up[:, j % up.shape[1]], **style, **for_adding(pars))


@export(invisible=True)
def matlines(x: Any = None, y: Any = None, type: Any = "l", **pars: Any) -> None:
    """Add the columns of a matrix to the current plot as lines, as `matplot` draws them."""
    matplot(x, y, type, add=True, **pars)


@export(invisible=True)
def matpoints(x: Any = None, y: Any = None, type: Any = "p", **pars: Any) -> None:
    """Add the columns of a matrix to the current plot as points, as `matplot` draws them."""
    matplot(x, y, type, add=True, **pars)


def _limits(given: Any, values: Floats, name: str, is_log: bool) -> Any:
    return finite_range(values, name, values > 0 if is_log else None) if given is None else given
