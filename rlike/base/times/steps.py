"""Regular steps through the calendar: `seq`, `cut`, `trunc` and `round` of dates and times."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from rlike.base.times.reading import as_moment
from rlike.base.vectors.factors import cut, factor
from rlike.base.vectors.maths import round as r_round
from rlike.base.vectors.maths import trunc
from rlike.base.vectors.sequences import seq
from rlike.language import method
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.memory import require_memory
from rlike.values import RError, RStops, Unsupported, Vector, as_atomic, as_value
from rlike.values.inputs import as_choice, as_count, as_number, as_text
from rlike.values.times.calendar import DAY, days_from, instants_at
from rlike.values.times.classes import SECONDS_IN, Date, DateTime, Duration, Moment, calendar_time, date_time

_MONTHS_IN = {"months": 1, "quarters": 3, "years": 12}
_UNITS = (*SECONDS_IN, "DSTdays", *_MONTHS_IN)


def _unit(x: Moment, name: Any, argument: str) -> str:
    return as_choice(name, argument, _UNITS[3:] if isinstance(x, Date) else _UNITS)


def _step(x: Moment, text: Any, argument: str) -> tuple[int, str]:
    """The count and unit in text such as "2 weeks"."""
    count, name = re.fullmatch(r"(?:([+-]?\d{1,9}) )?(.*)", as_text(text, argument), re.DOTALL).groups()  # type: ignore[union-attr]
    return int(count or 1), _unit(x, name, argument)


def _at_local(x: Moment, days: Any, seconds: Any = 0) -> Floats:
    """The storage for a day and a time on the clock of x's zone."""
    if isinstance(x, DateTime):
        return instants_at(np.asarray(days * float(DAY) + seconds), x.zone)
    return np.asarray(days, dtype=float)


def _like(x: Moment, data: Any) -> Vector:
    return date_time(data, x.zone) if isinstance(x, DateTime) else x.like(data)


def _shifted(x: Moment, counts: Any, unit: str) -> Floats:
    """One moment, moved by each of some numbers of a unit."""
    if unit in SECONDS_IN:
        return np.asarray(x.numbers() + counts * float(SECONDS_IN[unit] // SECONDS_IN[x.UNIT]))
    clock = x.clock()
    year, month, day = clock.year_month_day()
    days = (
        clock.days + counts if unit == "DSTdays" else days_from(year, month + counts * _MONTHS_IN[unit], day)
    )
    return _at_local(x, days, clock.seconds)


def up_to(start: Moment, stop: float, count: int, unit: str, beyond: int = 0) -> Floats:
    """The steps from one moment that do not pass another, and `beyond` more."""
    span = (stop - start.numbers()[0]) * SECONDS_IN[start.UNIT]
    if not count or span * count < 0:
        raise RError(f"steps of {count} {unit} never lead from the start to the end")
    # No month is shorter than 28 days, and no day than 23 hours.
    shortest = SECONDS_IN.get(unit) or (28 * DAY * _MONTHS_IN[unit] if unit in _MONTHS_IN else DAY - 3600)
    most = int(span / (count * shortest)) + 2 + beyond
    require_memory(4 * most, f"a sequence of {most} times")
    steps = _shifted(start, np.arange(most) * count, unit)
    return steps[: np.count_nonzero(steps <= stop if count > 0 else steps >= stop) + beyond]


def _end(model: Moment, x: Any, argument: str) -> Any:
    return None if x is None else as_number(Vector(model.cast(as_atomic(x, argument))), argument)


@method(seq, Date, DateTime)
def _sequence(
    from_: Any = None, to: Any = None, by: Any = None, length_out: Any = None, along_with: Any = None
) -> Vector:
    model = as_moment(to if from_ is None else from_)
    start, stop = _end(model, from_, "from"), _end(model, to, "to")
    length_out = length_out if along_with is None else len(as_value(along_with))
    by = "day" if by is None and length_out is None and isinstance(model, Date) else by
    if [start, stop].count(None) + (by is None) + (length_out is None) != 1:
        raise RStops("give three of 'from', 'to', 'by' and 'length_out'")
    step = None if by is None else as_atomic(by, "by")
    if step is None or not step.has_text:
        step = Vector(step.in_units(model.UNIT).data) if isinstance(step, Duration) else step
        return _like(model, seq(start, stop, step, length_out).doubles())
    count, unit = _step(model, step, "by")
    if length_out is None:
        return _like(model, up_to(model, stop, count, unit))
    counts = seq(0, length_out=as_count(length_out, "length_out")).doubles().astype(np.int64)
    return _like(model, _shifted(model, (counts if stop is None else -counts[::-1]) * count, unit))


def start_of(x: Moment, unit: str, first_weekday: int = 1) -> Floats:
    """The start of the second, day, month or other unit in which each moment lies."""
    clock = x.clock()
    if unit in ("secs", "mins", "hours"):
        return x.numbers() - clock.seconds % SECONDS_IN[unit]
    days: Any = clock.days - (clock.weekday() - first_weekday) % 7 * (unit == "weeks")
    if unit in _MONTHS_IN:
        year, month, _ = clock.year_month_day()
        days = days_from(year, month - (month - 1) % _MONTHS_IN[unit])
    return np.where(clock.lost, x.numbers(), _at_local(x, days))


def _with_storage(x: Moment, data: Floats) -> Vector:
    return calendar_time(data, x.zone, x.r_names) if isinstance(x, DateTime) else x.with_data(data)


@method(trunc, Date, DateTime)
def _truncated(x: Moment, units: Any = None) -> Vector:
    return _with_storage(x, start_of(x, _unit(x, x.UNIT if units is None else units, "units")))


@method(r_round, Date, DateTime)
def _rounded(x: Moment, units: Any = None) -> Vector:
    if isinstance(x, Date) and units is None:
        return x.with_data(np.round(x.doubles()))
    half = SECONDS_IN[as_choice(units, "units", tuple(SECONDS_IN)[:4])] / SECONDS_IN[x.UNIT] / 2
    return _truncated(x.with_data(x.doubles() + half), units)


@method(cut, Date, DateTime)
def _cut(
    x: Moment, breaks: Any, labels: Any = None, start_on_monday: bool = True, right: bool = False,
    include_lowest: bool = False, ordered_result: bool = False,
) -> Any:  # fmt: skip
    given = as_atomic(breaks, "breaks")
    if isinstance(given, Moment):
        edges = np.sort(x.cast(given))
    elif not given.has_text:
        raise Unsupported('\'breaks\' must be dates, or a step such as "month" or "2 weeks"')
    else:
        count, unit = _step(x, given, "breaks")
        known = x.numbers()[np.isfinite(x.numbers())]
        if not len(known):
            raise RError("'x' has no dates to cut")
        first = x.like(start_of(x.like(known.min(keepdims=True)), unit, int(start_on_monday)))
        # Days and weeks follow the calendar, whatever summer time does.
        count, unit = {"days": (count, "DSTdays"), "weeks": (7 * count, "DSTdays")}.get(unit, (count, unit))
        edges = up_to(first, known.max(), count, unit, beyond=1)
    codes = cut(Vector(x.numbers()), Vector(edges), False, include_lowest, right)
    if labels is False:
        return codes
    names = Vector(x.like(edges[:-1]).texts()) if labels is None else labels
    return factor(codes, seq(1, len(edges) - 1), names, ordered=ordered_result)
