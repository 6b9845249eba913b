"""Time differences and their units."""

from __future__ import annotations

from typing import Any

from rlike.base.times.reading import as_POSIXct, strptime
from rlike.language import export
from rlike.values import RError, RStops, as_atomic, as_value
from rlike.values.inputs import as_choice, numeric_vector
from rlike.values.times.classes import SECONDS_IN, Duration, Moment, duration

_UNITS = ("auto", *SECONDS_IN)


@export(returns="vector", rows=("time1", "time2"), paired=("time1", "time2"))
def difftime(time1: Any, time2: Any, tz: Any = None, units: Any = "auto") -> Duration:
    """`time1 - time2`, in "secs", "mins", "hours", "days" or "weeks". Text is read in the zone `tz`.

    >>> difftime(as_Date("2024-03-15"), as_Date("2024-03-01"), units="weeks")
    Time difference of 2 weeks
    """
    later, earlier = (as_POSIXct(x, None if isinstance(x, Moment) else tz) for x in (time1, time2))
    gap = later.unclassed() - earlier.unclassed()
    return duration(gap.doubles(), "secs", gap.r_names).in_units(as_choice(units, "units", _UNITS))


@export(returns="vector")
def as_difftime(tim: Any, format: Any = "%X", units: Any = "auto", tz: Any = "UTC") -> Duration:
    """Time differences from numbers in some `units`, or from text such as "01:30:00"."""
    value, unit = as_atomic(tim, "tim"), as_choice(units, "units", _UNITS)
    if isinstance(value, Duration):
        return value
    if value.has_text:
        return difftime(strptime(value, format, tz), strptime("0:0:0", "%X", tz), units=unit)
    if unit == "auto":
        raise RStops('numbers need their \'units\', such as "mins" or "days"')
    return duration(
        value.flat if value.r_type == "integer" else numeric_vector(value, "tim"), unit, value.r_names
    )


def _as_duration(x: Any) -> Duration:
    if not isinstance(value := as_value(x), Duration):
        raise RError(f"'x' must be a difftime, but is a {value.r_class[0]}")
    return value


@export(generic=True, returns="text")
def units(x: Any) -> str:
    """The units of a time difference."""
    return _as_duration(x).units


@export(r_name="units<-")
def set_units(x: Any, value: Any) -> Duration:
    """R's `units(x) <- value`: the same time differences in other units."""
    return _as_duration(x).in_units(as_choice(value, "value", tuple(SECONDS_IN)))
