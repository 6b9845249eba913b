"""Dates and times as text, whole or in part."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.text.formatting import format as r_format
from rlike.base.times.reading import as_Date, as_moment, as_zone
from rlike.language import export, method
from rlike.printing.times import moment_texts
from rlike.values import Vector, as_atomic, as_value
from rlike.values.conditions import RStops, follows_r
from rlike.values.inputs import as_choice, as_texts
from rlike.values.times.classes import SECONDS_IN, Date, DateTime, Duration, Moment, date, date_time, duration
from rlike.values.types import storage


@method(r_format, Date, DateTime)
def _format_moment(
    x: Moment, format: Any = "", tz: Any = "", usetz: bool = False, digits: Any = None, justify: Any = "left",
    trim: bool = False,
) -> Vector:  # fmt: skip
    """`justify` and `trim`, which lists and data frames pass on, find no padding to act on."""
    as_choice(justify, "justify", ("left", "right", "centre", "none"))
    if isinstance(x, DateTime) and (zone := as_zone(tz)):
        x = date_time(x.data, zone, x.r_names)
    formats = as_texts(format, "format") or [""]
    length = max(len(x), len(formats)) if len(x) else 0
    texts = storage.missing("character", length)
    for place, each in enumerate(formats):
        part = x if len(formats) == 1 else x.take(np.arange(place, length, len(formats)) % max(len(x), 1))
        texts[place :: len(formats)] = moment_texts(as_moment(part), each, usetz, digits)
    return Vector(texts, x.r_names if length == len(x) else None)


@method(r_format, Duration)
def _format_duration(x: Duration, **options: Any) -> Vector:
    numbers = r_format(Vector(x.data), **options)
    return Vector(storage.strings(f"{text} {x.units}" for text in numbers), x.r_names)


@export(returns="text", rows=("x",))
def strftime(x: Any, format: Any = "", tz: Any = "", usetz: bool = False, digits: Any = None) -> Vector:
    """Dates or times as text, as `format` gives them."""
    return _format_moment(as_moment(x), format, tz, usetz, digits)


def _dates(x: Any, generic: str) -> Moment:
    """Python may give text or numbers for dates, but R has methods only for the classes."""
    if not isinstance(value := as_value(x), Moment) and follows_r():
        raise RStops(
            f"no applicable method for '{generic}' applied to an object of class \"{value.r_class[0]}\""
        )
    return as_moment(value)


@export(generic=True, returns="text", rows=("x",))
def weekdays(x: Any, abbreviate: bool = False) -> Vector:
    """The name of each date's day of the week, in English."""
    return _format_moment(_dates(x, "weekdays"), "%a" if abbreviate else "%A")


@export(generic=True, returns="text", rows=("x",))
def months(x: Any, abbreviate: bool = False) -> Vector:
    """The name of each date's month, in English."""
    return _format_moment(_dates(x, "months"), "%b" if abbreviate else "%B")


@export(generic=True, returns="text", rows=("x",))
def quarters(x: Any) -> Vector:
    """Each date's quarter of the year, from "Q1" to "Q4"."""
    clock = _dates(x, "quarters").clock()
    numbers = np.where(clock.lost, "NA", ((clock.year_month_day()[1] + 2) // 3).astype(str))
    return Vector(storage.strings(f"Q{number}" for number in numbers))


@export(generic=True, returns="vector", rows=("x",))
def julian(x: Any, origin: Any = None) -> Vector:
    """The days since `origin`, by default 1970-01-01."""
    value = _dates(x, "julian")
    if isinstance(value, Date):
        start: Moment = date(np.zeros(1)) if origin is None else as_Date(origin)
    else:
        start = date_time(np.zeros(1), "GMT") if origin is None else as_moment(origin)
    days = as_atomic(Vector(value.numbers()) - Vector(value.cast(start))).data / (
        SECONDS_IN["days"] / SECONDS_IN[value.UNIT]
    )
    result = Vector(days, value.r_names) if isinstance(value, Date) else duration(days, "days", value.r_names)
    result.attributes["origin"] = start
    return result
