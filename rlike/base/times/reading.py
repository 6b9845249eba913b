"""Making dates and times: from text, from numbers, from each other and from the system's clock."""

from __future__ import annotations

import os
import time
from typing import Any

import numpy as np

from rlike.language import export
from rlike.values import RError, Vector, as_atomic, as_value
from rlike.values.inputs import as_text, as_texts, numeric_vector
from rlike.values.times import classes
from rlike.values.times.calendar import DAY, days_from, instants_at, zone_named
from rlike.values.times.classes import CalendarTime, Date, DateTime, Moment, calendar_time, date, date_time
from rlike.values.times.strptime import DATE_FORMATS, TIME_FORMATS, read_times
from rlike.values.types import storage


def as_zone(tz: Any) -> str:
    """The name of a time zone that exists, or "" for the local one."""
    name = as_text(tz, "tz")
    zone_named(name)
    return name


def _counts(x: Vector, wanted: str) -> Any:
    """Numbers of days or seconds. NA alone is logical, and will do too."""
    if not x.has_numbers or x.r_type == "complex" or (x.r_type == "logical" and not x.is_na().all()):
        raise RError(f"'x' is a {x.r_class[0]}, which cannot become a {wanted}")
    return x.flat if x.r_type == "integer" else x.doubles().ravel(order="F")


@export(generic=True, returns="vector", rows=("x",))
def as_Date(
    x: Any, format: Any = None, tryFormats: Any = DATE_FORMATS, optional: bool = False, origin: Any = None,
    tz: Any = None,
) -> Date:  # fmt: skip
    """Dates from text, from times (in the zone `tz`, or their own), or from days since `origin`.

    >>> as_Date("1/3/2024", "%d/%m/%Y") + c(0, 30)
    [1] "2024-03-01" "2024-03-31"
    """
    value = as_atomic(x)
    if isinstance(value, Date):
        return value
    if isinstance(value, DateTime):
        return value.dates(None if tz is None else as_zone(tz))
    if not value.has_text:
        # R's second argument for numbers is the origin.
        start = format if origin is None and value.r_type != "logical" else origin
        dates = date(_counts(value, "Date"), value.r_names)
        return dates if start is None else as_Date(start) + dates.unclassed()
    if format is not None:
        days = classes.read_days(value.texts(), as_texts(format, "format"))
        return date(days, value.r_names if len(days) == len(value) else None)
    try:
        return date(classes.read_dates(value.texts(), as_texts(tryFormats, "tryFormats")).data, value.r_names)
    except RError:
        if not optional:
            raise
        return date(storage.missing("double", len(value)))


@export(generic=True, returns="vector", rows=("x",))
def as_POSIXct(
    x: Any, tz: Any = None, format: Any = None, tryFormats: Any = TIME_FORMATS, optional: bool = False,
    origin: Any = None,
) -> DateTime:  # fmt: skip
    """Times from text, from dates, or from seconds since `origin`, to be shown in the zone `tz`.

    >>> as_POSIXct("2024-07-01 12:30", tz="Europe/Paris") + 60
    [1] "2024-07-01 12:31:00 CEST"
    """
    value, zone = as_atomic(x), "" if tz is None else as_zone(tz)
    names = value.r_names
    if isinstance(value, Date):
        # A date starts at midnight in UTC, unless a zone is named.
        return date_time(instants_at(value.numbers() * DAY, zone or "UTC"), zone or "UTC", names)
    if isinstance(value, CalendarTime) and zone not in ("", value.zone):
        clock = value.clock()
        return date_time(instants_at(value.numbers() + clock.offset, zone), zone, names)
    if isinstance(value, DateTime):
        is_kept = tz is None and not isinstance(value, CalendarTime)
        return value if is_kept else date_time(value.data, value.zone if tz is None else zone, names)
    if not value.has_text:
        start = 0 if origin is None else as_POSIXct(origin, "UTC").unclassed()
        return date_time(as_atomic(Vector(_counts(value, "POSIXct")) + start).data, zone, names)
    if format is not None:
        return date_time(strptime(value, format, zone).data, zone, names)
    try:
        times = classes.read_date_times(value.texts(), zone, as_texts(tryFormats, "tryFormats"))
    except RError:
        if not optional:
            raise
        return date_time(storage.missing("double", len(value)), zone)
    return date_time(times.data, zone, names)


@export(generic=True, returns="vector", rows=("x",))
def as_POSIXlt(
    x: Any, tz: Any = None, format: Any = None, tryFormats: Any = TIME_FORMATS, optional: bool = False,
    origin: Any = None,
) -> CalendarTime:  # fmt: skip
    """Like `as_POSIXct`, with the fields `year` (since 1900), `mon` (from 0), `mday`, `hour` and so on."""
    value = as_atomic(x)
    if isinstance(value, CalendarTime):
        return value
    times = as_POSIXct(value, tz, format, tryFormats, optional, origin)
    return calendar_time(times.data, times.zone, times.r_names)


@export(returns="vector", rows=("x",))
def strptime(x: Any, format: Any, tz: Any = "") -> CalendarTime:
    """Times read from text by a format such as "%d/%m/%Y %H:%M". What does not fit is NA."""
    value, zone = as_atomic(x), as_zone(tz)
    seconds = read_times(value.texts().tolist(), as_texts(format, "format"), zone)
    return calendar_time(seconds, zone, value.r_names if len(seconds) == len(value) else None)


def as_moment(x: Any) -> Moment:
    value = as_value(x)
    return value if isinstance(value, Moment) else as_POSIXct(value)


@export(returns="vector")
def ISOdatetime(year: Any, month: Any, day: Any, hour: Any, min: Any, sec: Any, tz: Any = "") -> DateTime:
    """Times from their parts. An impossible one is NA."""
    given = {"year": year, "month": month, "day": day, "hour": hour, "min": min, "sec": sec}
    parts = [numeric_vector(as_atomic(x, name).doubles(), name) for name, x in given.items()]
    length = max(map(len, parts)) if all(map(len, parts)) else 0
    table = np.array([storage.recycled(part, length) for part in parts])
    lowest, highest = np.array([[0, 1, 1, 0, 0, 0], [9999, 12, 31, 24, 59, 61]])[:, :, None]
    is_valid = ((lowest <= table) & (table <= highest)).all(axis=0) & (table[:5] == np.floor(table[:5])).all(
        axis=0
    )
    years, months, days, hours, minutes, seconds = np.where(is_valid, table, 1)
    number, within = days_from(years, months, days), hours * 3600 + minutes * 60 + seconds
    is_valid &= (number < days_from(years, months + 1)) & ((hours < 24) | (within == DAY))
    return date_time(storage.with_na(instants_at(number * DAY + within, as_zone(tz)), ~is_valid), as_zone(tz))


@export(returns="vector")
def ISOdate(
    year: Any, month: Any, day: Any, hour: Any = 12, min: Any = 0, sec: Any = 0, tz: Any = "GMT"
) -> DateTime:
    """Like `ISOdatetime`, by default at noon in GMT."""
    return ISOdatetime(year, month, day, hour, min, sec, tz)


@export(prints=True, returns="vector", traits=("ambient",))
def Sys_time() -> DateTime:
    """The time now."""
    return date_time(np.array([time.time()]), None)


@export(prints=True, returns="vector")
def Sys_Date() -> Date:
    """Today's date, in the local time zone."""
    return Sys_time().dates()


@export(returns="text")
def Sys_timezone() -> str:
    """The name of the local time zone."""
    _, found, name = os.path.realpath("/etc/localtime").partition("zoneinfo/")
    return os.environ.get("TZ") or (name if found else time.tzname[0])


@export(returns="text")
def OlsonNames() -> Vector:
    """The names of the known time zones."""
    import zoneinfo

    return Vector(storage.strings(sorted(zoneinfo.available_timezones())))
