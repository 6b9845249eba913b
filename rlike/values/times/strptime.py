"""Dates and times read from text, by the conversions of POSIX strptime. What does not fit is NA."""

from __future__ import annotations

import datetime
import functools
import re
import time
from collections.abc import Sequence

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.values.conditions import RStops, Unsupported
from rlike.values.times.calendar import DAY, MONTHS, WEEKDAYS, instants_at
from rlike.values.times.strftime import expanded
from rlike.values.types import storage

DATE_FORMATS = ("%Y-%m-%d", "%Y/%m/%d")
TIME_FORMATS = (
    *(f"{date} {clock}" for clock in ("%H:%M:%OS", "%H:%M") for date in DATE_FORMATS),
    *DATE_FORMATS,
)

_DIGITS = {"Y": 4, "j": 3, "u": 1, "w": 1} | dict.fromkeys("ymdHIMSUWC", 2)
_SYNONYMS = {"e": "d", "k": "H", "l": "I", "B": "b", "A": "a"}
_MONTH_OF = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_WEEKDAY_OF = {name[:3].lower(): number for number, name in enumerate(WEEKDAYS)}
_PATTERNS = {
    "b": "|".join(f"{name}|{name[:3]}" for name in MONTHS),
    "a": "|".join(f"{name}|{name[:3]}" for name in WEEKDAYS),
    "p": "AM|PM",
    "z": r"Z|[+-]\d\d(?::?\d\d)?",
    "OS": r"\d{1,2}+(?:\.\d*)?",
    "s": r"\d{1,15}+",
} | {letter: rf"\d{{1,{most}}}+" for letter, most in _DIGITS.items()}
_EPOCH = datetime.date(1970, 1, 1).toordinal()
# The calendar repeats itself every 400 years, which lets Python's serve for the year 0.
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146097


@functools.lru_cache(maxsize=64)
def _compiled(format: str) -> tuple[re.Pattern[str], list[str]]:
    """A pattern for the start of a text, and the conversion that each of its groups holds."""
    pattern, fields = "", []
    for place, piece in enumerate(expanded(format)):
        field = "OS" if piece.startswith("OS") else _SYNONYMS.get(piece[-1:], piece[-1:])
        if not place % 2 or field in "%nt":
            literal = " " if place % 2 and field != "%" else piece
            pattern += r"\s*+".join(map(re.escape, re.split(r"\s+", literal)))
        elif field in _PATTERNS:
            pattern += f" *+({_PATTERNS[field]})"
            fields.append(field)
        else:
            raise Unsupported(f"%{piece} in 'format' cannot be used for reading")
    return re.compile(pattern, re.ASCII | re.IGNORECASE), fields


def _day(found: dict[str, str], today: time.struct_time) -> int:
    """Raises ValueError if there is no such day."""
    year = int(found.get("Y", today.tm_year))
    if "y" in found:
        short = int(found["y"])
        year = short + 100 * int(found.get("C", 20 if short < 69 else 19))
    month = _MONTH_OF[found["b"][:3].lower()] if "b" in found else int(found.get("m", today.tm_mon))
    cycles = int(year == 0)
    year += cycles * _CYCLE_YEARS
    if "d" not in found and "j" in found:
        date = datetime.date(year, 1, 1) + datetime.timedelta(int(found["j"]) - 1)
        if date.year != year:
            raise ValueError
    elif (
        "d" not in found and (week := next((x for x in "UW" if x in found), "")) and found.keys() & set("auw")
    ):
        weekday = (
            _WEEKDAY_OF[found["a"][:3].lower()] if "a" in found else int(found.get("u") or found["w"]) % 7
        )
        date = datetime.datetime.strptime(f"{year:04} {found[week]} {weekday}", f"%Y %{week} %w")
    elif "d" not in found and found.keys() & set("mb"):
        raise ValueError
    else:
        date = datetime.date(year, month, int(found.get("d", today.tm_mday)))
    return date.toordinal() - _EPOCH - cycles * _CYCLE_DAYS


def _reading(found: dict[str, str], today: time.struct_time) -> tuple[float, float]:
    """The seconds on the clock, and the offset from UTC if the text gives one."""
    if "s" in found:
        return float(found["s"]), 0
    hour, minute = int(found.get("H", 0)), int(found.get("M", 0))
    second = float(found.get("OS") or found.get("S", 0))
    if "I" in found:
        if not 1 <= int(found["I"]) <= 12:
            raise ValueError
        hour = int(found["I"]) % 12 + 12 * (found.get("p", "").upper() == "PM")
    within = hour * 3600 + minute * 60 + second
    if minute > 59 or second >= 62 or (hour > 23 and within != DAY):
        raise ValueError
    zone = found.get("z", "").upper().replace(":", "").replace("Z", "+00")
    offset = int(zone[0] + "1") * (int(zone[1:3]) * 3600 + int(zone[3:] or 0) * 60) if zone else np.nan
    return _day(found, today) * DAY + within, offset


def read_times(texts: Sequence[str | None], formats: Sequence[str], zone_name: str) -> Floats:
    """Seconds since 1970. The formats are recycled along the texts."""
    today = time.localtime()

    @functools.cache
    def read(text: str | None, format: str) -> tuple[float, float]:
        pattern, fields = _compiled(format)
        if text in ("Inf", "-Inf"):
            return float(text), 0
        try:
            if text is not None and (found := pattern.match(text)):
                return _reading(dict(zip(fields, found.groups())), today)
        except (ValueError, OverflowError):
            pass
        return storage.NA_DOUBLE, 0

    length = max(len(texts), len(formats)) if len(texts) and len(formats) else 0
    readings = [read(texts[i % len(texts)], formats[i % len(formats)]) for i in range(length)]
    local, offset = np.array(readings, dtype=float).reshape(-1, 2).T
    return np.where(np.isnan(offset), instants_at(local, zone_name), local - offset)


def fitting_format(samples: Sequence[str], formats: Sequence[str]) -> str:
    """The first format that reads all the samples."""
    for format in formats:
        # Most formats fail at once, on the first.
        if not any(np.isnan(read_times(part, [format], "UTC")).any() for part in (samples[:1], samples)):
            return format
    start = ", ".join(map(repr, samples[:2])) + ", ..." * (len(samples) > 2)
    raise RStops(f"none of the formats {', '.join(formats)} fits {start}: give 'format'")
