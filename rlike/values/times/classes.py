"""R's Date, POSIXct, POSIXlt and difftime, as classed vectors of days, seconds or other units."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray, Floats
from rlike.values.conditions import RError, Unsupported
from rlike.values.times.calendar import DAY, UNIVERSAL, Clock, clock_at
from rlike.values.times.strftime import written
from rlike.values.times.strptime import DATE_FORMATS, TIME_FORMATS, fitting_format, read_times
from rlike.values.types import hooks, storage
from rlike.values.types.classed import Classed
from rlike.values.types.lists import List
from rlike.values.types.scalars import COMPARISON
from rlike.values.types.vector import Labels, LabelsLike, Vector

SECONDS_IN = {"secs": 1, "mins": 60, "hours": 3600, "days": DAY, "weeks": 7 * DAY}
_SUMMARIES = frozenset(("min", "max", "range", "mean", "median", "quantile", "pmin", "pmax"))


def _bare(x: Vector, data: AnyArray | None = None) -> Vector:
    return x.with_labels_only(x.data if data is None else data.reshape(x.shape, order="F"))


def _text_of(x: Vector, attribute: str) -> str:
    given = x.attributes.get(attribute)
    return "" if given is None or not len(value := hooks.as_value(given)) else value.texts()[0] or ""


def _numpy_times(counts: Floats, dtype: str) -> AnyArray:
    lost = ~np.isfinite(counts)
    if np.abs(counts[~lost]).max(initial=0) >= 2.0**63:
        raise RError("these times lie beyond what NumPy can hold")
    result = np.where(lost, 0, counts).round().astype(np.int64).view(dtype)
    result[lost] = "NaT"
    return result


class Temporal(Classed):
    """What the classes share: numbers on one scale, to which text and the other classes can be brought."""

    ALLOWED = _SUMMARIES

    def numbers(self) -> Floats:
        return self.doubles().ravel(order="F")

    def cast(self, other: Vector) -> AnyArray:
        if other.has_numbers:
            return storage.coerce(other.flat, "double")
        return self._converted(other)

    def _converted(self, other: Vector) -> Floats:
        raise RError(f"a {other.r_class[0]} cannot be taken as a {self.r_class[0]}")

    def combined(self, parts: Sequence[Vector], names: Labels) -> Vector:
        return self.like(np.concatenate([self.cast(part) for part in parts]), names)

    def _restored(self, result: Vector) -> Vector:
        return self.like(result.flat, result.r_names)

    def _compared(self, symbol: str, x: Vector, y: Vector) -> Vector:
        return hooks.binary(symbol, _bare(x, self.cast(x)), _bare(y, self.cast(y)))  # type: ignore[no-any-return]


class Moment(Temporal):
    """A point in time."""

    UNIT: str

    def clock(self) -> Clock:
        raise NotImplementedError

    def operate(self, symbol: str, x: Vector, y: Vector) -> Vector:
        if isinstance(x, Moment) and isinstance(y, Moment) and x.UNIT != y.UNIT:
            raise RError(f"'{symbol}' cannot mix dates and times: convert one with as_Date() or as_POSIXct()")
        if symbol in COMPARISON:
            return self._compared(symbol, x, y)
        if symbol == "-" and x is self and isinstance(y, Moment):
            gap = hooks.binary("-", _bare(x, x.doubles()), _bare(y, y.doubles()))
            return duration(gap.flat, self.UNIT, gap.r_names).in_units(
                "days" if self.UNIT == "days" else "auto"
            )
        shift = y if x is self else x
        if isinstance(shift, Duration):
            shift = _bare(shift, self._shift(shift))
        if not shift.has_numbers or not (symbol == "+" or (symbol == "-" and x is self)):
            raise RError(f"'{symbol}' has no meaning for a {x.r_class[0]} and a {y.r_class[0]}")
        sides = (_bare(self), shift) if x is self else (shift, _bare(self))
        return self._restored(hooks.binary(symbol, *sides))

    def _shift(self, by: Duration) -> Floats:
        return by.in_units(self.UNIT).numbers()

    def _or_infinite(self, texts: AnyArray) -> AnyArray:
        """Inf and NaN are written as numbers are."""
        odd = ~np.isfinite(numbers := self.numbers())
        texts[odd] = storage.coerce(numbers[odd], "character")
        return texts

    def written(self, format: str, digits: int = 0) -> AnyArray:
        return self._or_infinite(written(self.clock(), format, digits))


class Date(Moment):
    """R's Date: days since 1970-01-01."""

    UNIT = "days"

    def clock(self) -> Clock:
        return clock_at(self.numbers() * DAY, "UTC")

    def texts(self) -> AnyArray:
        return self.written("%Y-%m-%d")

    def _converted(self, other: Vector) -> Floats:
        if isinstance(other, Date):
            return other.numbers()
        if isinstance(other, DateTime):
            return other.dates().numbers()
        return read_dates(other.texts()).numbers() if other.has_text else super()._converted(other)

    def _shift(self, by: Duration) -> Floats:
        return np.round(super()._shift(by))

    def to_numpy(self) -> AnyArray:
        return _numpy_times(np.floor(self.doubles()), "M8[D]")


class DateTime(Moment):
    """R's POSIXct: seconds since 1970 began in UTC, shown in the zone that the attribute "tzone" names."""

    KEPT = ("class", "tzone")
    UNIT = "secs"

    @property
    def zone(self) -> str:
        return _text_of(self, "tzone")

    def clock(self) -> Clock:
        return clock_at(self.numbers(), self.zone)

    def dates(self, zone: str | None = None) -> Date:
        """The day of each time, in its own zone or another."""
        clock = clock_at(self.numbers(), self.zone if zone is None else zone)
        return date(np.where(clock.lost, self.numbers(), clock.days), self.r_names)

    def texts(self) -> AnyArray:
        clock = self.clock()
        fractions = [f"{x % 1:.6f}".rstrip("0")[1:].rstrip(".") for x in clock.seconds.tolist()]
        long = storage.strings(f"{a}{b}" for a, b in zip(written(clock, "%Y-%m-%d %H:%M:%S"), fractions))
        return self._or_infinite(np.where(clock.seconds == 0, written(clock, "%Y-%m-%d"), long))

    def _converted(self, other: Vector) -> Floats:
        if isinstance(other, Moment):
            return other.numbers() * SECONDS_IN[other.UNIT]
        return (
            read_date_times(other.texts(), self.zone).numbers()
            if other.has_text
            else super()._converted(other)
        )

    def combined(self, parts: Sequence[Vector], names: Labels) -> Vector:
        result = super().combined(parts, names)
        if any(not isinstance(part, DateTime) or part.zone != self.zone for part in parts):
            result.attributes.pop("tzone", None)
        return result

    def to_numpy(self) -> AnyArray:
        """The times in UTC, to the microsecond."""
        return _numpy_times(self.doubles() * 1e6, "M8[us]")


class CalendarTime(DateTime):
    """R's POSIXlt. It is kept as POSIXct is, and works out `year`, `mon` and the other fields when asked."""

    def _restored(self, result: Vector) -> DateTime:
        return date_time(result.flat, self.zone, result.r_names)

    def unclassed(self) -> List:
        clock = self.clock()
        (year, month, day), (hour, minute, second) = clock.year_month_day(), clock.hour_minute_second()
        numbers = {
            "sec": second, "min": minute, "hour": hour, "mday": day, "mon": month - 1, "year": year - 1900,
            "wday": clock.weekday(), "yday": clock.day_of_year(),
        }  # fmt: skip
        fields = {name: Vector(storage.with_na(x, clock.lost)) for name, x in numbers.items()}
        fields["year"].r_names = self.r_names
        fields["isdst"] = Vector(np.where(clock.lost, -1, clock.is_summer))
        fields["zone"] = Vector(np.where(clock.lost, "", storage.strings(clock.zone_names)))
        fields["gmtoff"] = Vector(storage.with_na(clock.offset, clock.lost))
        zones = [self.zone]
        if self.zone not in UNIVERSAL:
            halves = clock_at(np.array([0.0, 182 * DAY]) + 1.7e9 + 60 * DAY, self.zone)
            zones += [halves.zone_names[i] for i in np.argsort(halves.offset, kind="stable")]
        return List(fields, None, {"tzone": Vector(storage.strings(zones)), "balanced": True})

    def field(self, name: str) -> Any:
        return hooks.get_item(self.unclassed(), [name])

    def __getattr__(self, name: str) -> Any:
        if name in ("sec", "min", "hour", "mday", "mon", "year", "wday", "yday", "isdst", "gmtoff"):
            return self.field(name)
        return object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_") and name not in ("r_names", "attributes"):
            raise Unsupported(f"a POSIXlt's '{name}' cannot be assigned to: use seq() or ISOdatetime()")
        super().__setattr__(name, value)


class Duration(Temporal):
    """R's difftime: amounts of the unit that the attribute "units" names."""

    KEPT = ("class", "units")
    ALLOWED = _SUMMARIES | {"sum", "'-'", "abs", "sign", "floor", "ceiling", "trunc", "round"}

    @property
    def units(self) -> str:
        if (name := _text_of(self, "units")) not in SECONDS_IN:
            raise RError(f"a difftime's units must be one of {', '.join(SECONDS_IN)}, but are '{name}'")
        return name

    def in_units(self, units: str) -> Duration:
        """The same amounts in other units. "auto" is the largest, up to days, that none falls short of."""
        if units == self.units:
            return self
        if units == "auto":
            least = np.fmin.reduce(np.abs(self.numbers()) * SECONDS_IN[self.units], initial=np.inf)
            fitting = [name for name in ("mins", "hours", "days") if SECONDS_IN[name] <= least < np.inf]
            units = ["secs", *fitting][-1]
        return duration(self.numbers() * SECONDS_IN[self.units] / SECONDS_IN[units], units, self.r_names)

    def _converted(self, other: Vector) -> Floats:
        return (
            other.in_units(self.units).numbers() if isinstance(other, Duration) else super()._converted(other)
        )

    def _meeting(self, parts: Sequence[Vector]) -> Duration:
        """Amounts in different units meet in seconds."""
        is_mixed = any(isinstance(part, Duration) and part.units != self.units for part in parts)
        return self.in_units("secs") if is_mixed else self

    def combined(self, parts: Sequence[Vector], names: Labels) -> Vector:
        return Temporal.combined(self._meeting(parts), parts, names)

    def operate(self, symbol: str, x: Vector, y: Vector) -> Vector:
        if isinstance(y, Moment):
            return y.operate(symbol, x, y)
        are_both = isinstance(x, Duration) and isinstance(y, Duration)
        model = self._meeting((x, y))
        if symbol in COMPARISON or (symbol == "/" and are_both):
            return model._compared(symbol, x, y)
        if symbol in ("+", "-") or (not are_both and (symbol == "*" or (symbol == "/" and x is self))):
            return model._restored(model._compared(symbol, x, y))
        raise RError(f"'{symbol}' has no meaning for a {x.r_class[0]} and a {y.r_class[0]}: use as_numeric()")

    def to_numpy(self) -> AnyArray:
        return _numpy_times(self.doubles() * SECONDS_IN[self.units] * 1e6, "m8[us]")


def date(days: AnyArray, names: LabelsLike = None) -> Date:
    return Date(days, names, {"class": ("Date",)})


def date_time(seconds: AnyArray, zone: str | None = "", names: LabelsLike = None) -> DateTime:
    """`zone` is "" for the local one, which None also means, but without the attribute."""
    return DateTime(
        seconds, names, {"class": ("POSIXct", "POSIXt")} | ({} if zone is None else {"tzone": zone})
    )


def calendar_time(seconds: AnyArray, zone: str = "", names: LabelsLike = None) -> CalendarTime:
    return CalendarTime(seconds, names, {"class": ("POSIXlt", "POSIXt"), "tzone": zone})


def duration(amounts: AnyArray, units: str, names: LabelsLike = None) -> Duration:
    return Duration(amounts, names, {"class": ("difftime",), "units": units})


def read_dates(texts: AnyArray, formats: Sequence[str] = DATE_FORMATS) -> Date:
    """Dates in whichever of some formats fits the first."""
    format = fitting_format([text for text in texts.tolist() if text][:1], formats)
    return date(read_days(texts, [format]))


def read_days(texts: AnyArray, formats: Sequence[str]) -> Floats:
    return np.floor(read_times(texts.tolist(), formats, "UTC") / DAY)


def read_date_times(texts: AnyArray, zone: str, formats: Sequence[str] = TIME_FORMATS) -> DateTime:
    """Times in whichever of some formats fits them all."""
    format = fitting_format([text for text in texts.tolist() if text is not None], formats)
    return date_time(read_times(texts.tolist(), [format], zone), zone)
