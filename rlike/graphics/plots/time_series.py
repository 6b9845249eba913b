"""Time series drawn against their times."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.series.ts import as_ts, clock_of, untimed
from rlike.graphics.engine.inputs import overridden
from rlike.graphics.engine.par import changed_parameters
from rlike.graphics.plots.matplot import matplot
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.axes import axis
from rlike.graphics.primitives.points_lines import lines, points
from rlike.graphics.primitives.titles import mtext
from rlike.language import call_site, export, method
from rlike.language.call_sites import argument_text
from rlike.values import Array, RError, Vector, as_atomic
from rlike.values.inputs import as_choice

_MOST_PANELS = 10


@method(plot, "ts")
def _plot(x: Vector, y: Any = None, plot_type: Any = "multiple", **pars: Any) -> None:
    plain, times, name = untimed(x), clock_of(x).times(), argument_text("x")
    if y is not None:
        plot(
            plain, untimed(as_atomic(y, "y")), **overridden({"xlab": name, "ylab": argument_text("y")}, pars)
        )
    elif len(plain) == len(times):
        plot(times, Vector(plain.flat), **overridden({"type": "l", "xlab": "Time", "ylab": name}, pars))
    elif as_choice(plot_type, "plot_type", ("multiple", "single")) == "single":
        matplot(
            times, plain, **overridden({"type": "l", "lty": 1, "col": 1, "xlab": "Time", "ylab": name}, pars)
        )
    else:
        assert isinstance(plain, Array)
        _panels(plain, times, pars.pop("main", name), pars.pop("xlab", "Time"), pars)


def _panels(x: Array, times: Any, main: Any, xlab: Any, pars: dict[str, Any]) -> None:
    """The columns stacked over a shared time axis: in two stacks if there are more than four."""
    count = x.shape[1]
    if count > _MOST_PANELS:
        raise RError(f"at most {_MOST_PANELS} series fit in panels: pass plot_type='single'")
    stacks = 1 + (count > 4)
    height = -(-count // stacks)
    with changed_parameters(mar=(0, 5.1, 0, 2.1), oma=(6, 0, 5, 0), mfcol=(height, stacks)):
        for j, name in enumerate([""] * count if x.dimnames[1] is None else x.dimnames[1]):
            plot(
                times,
                Vector(x.data[:, j]),
                **overridden({"type": "l", "xaxt": "n", "xlab": "", "ylab": ""}, pars),
            )
            mtext(name, 2, line=3)
            if (j + 1) % height == 0 or j + 1 == count:
                axis(1)
                mtext(xlab, 1, line=3)
        mtext(main, 3, line=2, outer=True, font=2, cex=1.2)


@method(lines, "ts")
def _lines(x: Vector, y: Any = None, **pars: Any) -> None:
    lines(*((clock_of(x).times(), untimed(x)) if y is None else (untimed(x), y)), **pars)


@method(points, "ts")
def _points(x: Vector, y: Any = None, **pars: Any) -> None:
    points(*((clock_of(x).times(), untimed(x)) if y is None else (untimed(x), y)), **pars)


@export(invisible=True, quoting=True)
def plot_ts(x: Any, **pars: Any) -> None:
    """`plot` of anything as a time series."""
    _plot(as_ts(x), **pars)


@export(invisible=True, quoting=True)
def ts_plot(*series: Any, **pars: Any) -> None:
    """Draw several series in one plot, each against its own times."""
    given = [as_ts(x) for x in series]
    if not given:
        raise RError("there is no series to draw")
    columns = [
        (clock_of(x).times(), column) for x in given for column in x.doubles().reshape(x.shape[0], -1).T
    ]
    times, heights = np.full((2, max(len(own) for own, _ in columns), len(columns)), np.nan)
    for j, (own, column) in enumerate(columns):
        times[: len(own), j], heights[: len(own), j] = own, column
    name = call_site().dots()[0] if len(columns) == 1 else ""
    matplot(
        times, heights, **overridden({"type": "l", "lty": 1, "col": 1, "xlab": "Time", "ylab": name}, pars)
    )
