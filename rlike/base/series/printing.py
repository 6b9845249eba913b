"""A time series as R prints it: as a calendar if it has months or quarters, else under its dates."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.series.ts import Clock, clock_of, end, start, untimed
from rlike.base.text.formatting import format
from rlike.language import method
from rlike.language.generics import render
from rlike.values import Array, Vector

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@method(render, "ts")
def _render(x: Vector, digits: Any = None, calendar: bool | None = None) -> str:
    clock, plain = clock_of(x), untimed(x)
    is_calendar = clock.is_in_step and (clock.frequency in (4, 12) if calendar is None else calendar)
    if isinstance(plain, Array) and plain.shape[1] > 1:
        rows = _period_names(clock) if is_calendar else format(Vector(clock.times())).data
        plain = Array(plain.data, (rows, plain.dimnames[1]))
    elif is_calendar and clock.frequency > 1:
        return render(_calendar(Vector(plain.flat), clock, digits), quote=False, right=True)
    heading = _heading(x, clock) * (not is_calendar or clock.frequency == 1)
    return heading + render(plain, digits=digits, quote=False, right=isinstance(plain, Array))


def _heading(x: Vector, clock: Clock) -> str:
    def spelled(moment: Vector) -> str:
        parts = moment.texts()
        return str(parts[0]) if len(parts) == 1 or clock.frequency == 1 else f"c({', '.join(parts)})"

    per_unit = Vector(np.array([clock.frequency])).texts()[0]
    return f"Time Series:\nStart = {spelled(start(x))} \nEnd = {spelled(end(x))} \nFrequency = {per_unit} \n"


def _period_names(clock: Clock) -> list[str]:
    mark = " Q" if clock.frequency == 4 else " "
    return [
        f"{_MONTHS[period]} {year}" if clock.frequency == 12 else f"{year}{mark}{period + 1}"
        for year, period in zip(*clock.periods())
    ]


def _calendar(x: Vector, clock: Clock, digits: Any) -> Array:
    """A row for each year. A single year has only the columns that it needs."""
    (years, periods), width = clock.periods(), round(clock.frequency)
    names = _MONTHS if width == 12 else [f"{'Qtr' if width == 4 else 'p'}{k + 1}" for k in range(width)]
    cells = np.full((years[-1] - years[0] + 1, width), "", dtype=object)
    cells[years - years[0], periods] = format(x, digits=digits).data
    shown = slice(periods[0], periods[-1] + 1) if len(cells) == 1 else slice(None)
    return Array(cells[:, shown], (list(map(str, range(years[0], years[-1] + 1))), names[shown]))
