"""The type that R gives to a column of text."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import numpy as np

from rlike.base.text.arguments import labelled_like, texts_of, words_of
from rlike.base.vectors.factors import factor
from rlike.language import export
from rlike.numeric.arrays import AnyArray
from rlike.values import DataFrame, List, RError, Unsupported, Vector, as_value, warn
from rlike.values.inputs import as_choice, as_flag, as_text
from rlike.values.times.classes import read_date_times, read_dates
from rlike.values.types import storage

CLASSES = (
    "logical",
    "integer",
    "numeric",
    "double",
    "complex",
    "character",
    "factor",
    "Date",
    "POSIXct",
    "NULL",
)
NUMERALS = ("allow.loss", "warn.loss", "no.loss")
_TRUTHS = {"T": 1, "TRUE": 1, "F": 0, "FALSE": 0}
_YEAR_FIRST = re.compile(r"\s*\d{4}[-/]")
_WHOLE = re.compile(r"\s*[+-]?\d+", re.ASCII)
_COMPLEX = re.compile(r"(.*?[^eE])??([+-]?[\d.]+(?:[eE][+-]?\d+)?)i")
_LIKE_A_NUMBER = re.compile(
    r"[-+\u2212]?(\d*|\d{1,3}([.,'\s]\d{3})+)[.,]?\d+([eE][-+]?\d+)?|\d{1,3}([.,'\s]\d{3})+"
)
_BEYOND_PLAIN_DECIMALS = re.compile(r"[^-+.0-9eE]")


class Typing(NamedTuple):
    """How cells are read as values."""

    na_strings: Collection[str] = ("NA",)
    dec: str = "."
    try_logical: bool = True
    numerals: str = "allow.loss"

    def converted(self, cells: AnyArray) -> AnyArray:
        """`guessed`, with what `numerals` asks for where a number has more digits than a double holds."""
        data = self.guessed(cells)
        if self.numerals == "allow.loss" or data.dtype != np.float64:
            return data
        lossy = next(filter(_has_too_many_digits, self._values(cells)[0]), None)
        if lossy and self.numerals == "warn.loss":
            warn(f"'{lossy}' has more digits than a number can hold")
        return self.as_text(cells) if lossy and self.numerals == "no.loss" else data

    def guessed(self, cells: AnyArray) -> AnyArray:
        """The first of logical, integer, double and complex that holds every cell, or else the text."""
        for r_type in storage.TYPES[0 if self.try_logical else 1 : -1]:
            # The first cells rule out most types at no cost.
            fits = self._parsed(cells[:20], r_type) is not None
            if fits and (data := self._parsed(cells, r_type)) is not None:
                return data
        return self.as_text(cells)

    def spoiler(self, cells: AnyArray) -> int | None:
        """In a column of text that seems meant as numbers, the place of the first cell that is not one."""
        first, _ = self._values(cells[:100])
        if 2 * sum(bool(_LIKE_A_NUMBER.fullmatch(cell)) for cell in first) <= max(len(first), 2):
            return None
        low, high = 0, len(cells)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if self._parsed(cells[low:middle], "double") is None else (middle, high)
        return low

    def as_text(self, cells: AnyArray) -> AnyArray:
        for marker in set(self.na_strings).intersection(cells.tolist()):
            cells = storage.with_na(cells.copy(), cells == marker)
        return cells

    def as_class(self, cells: AnyArray, r_class: str, where: str) -> Vector:
        if r_class not in CLASSES:
            raise Unsupported(f"'colClasses' can be {', '.join(CLASSES)} or NA, but not {r_class!r}")
        if r_class in ("character", "factor"):
            texts = Vector(self.as_text(cells))
            return factor(texts) if r_class == "factor" else texts
        if r_class in ("Date", "POSIXct"):
            return self._as_times(cells, r_class, where)
        r_type = "double" if r_class == "numeric" else r_class
        cells = storage.strings(
            _SPELLED.get(cell.strip(), cell.strip()) if r_type == "logical" else cell.strip()
            for cell in cells
        )
        data = self._parsed(cells, r_type)
        if data is None:
            bad = next(i for i in range(len(cells)) if self._parsed(cells[i : i + 1], r_type) is None)
            raise RError(f"{where} should be {r_class}, but its entry {bad + 1} is '{cells[bad]}'")
        return Vector(data)

    def _as_times(self, cells: AnyArray, r_class: str, where: str) -> Vector:
        _, known = self._values(cells)
        texts = storage.with_na(cells.copy(), ~known)
        # R would take the day of 01/02/2024 for the year 1.
        bad = [text for text in texts[known] if not _YEAR_FIRST.match(text)]
        if not bad:
            times = read_dates(texts) if r_class == "Date" else read_date_times(texts, "")
            if not (bad := list(texts[known & times.is_na()][:1])):
                return times
        raise RError(
            f"{where} should be like 2024-01-31, but has '{bad[0]}': read it as text and use as.Date()"
        )

    def _values(self, cells: AnyArray) -> tuple[list[str], AnyArray]:
        """The cells that are neither blank nor NA, and where they are."""
        lost = {None, "", *self.na_strings}
        known = np.array([cell not in lost and not cell.isspace() for cell in cells.tolist()], dtype=bool)
        return cells[known].tolist(), known

    def _parsed(self, cells: AnyArray, r_type: str) -> AnyArray | None:
        texts, known = self._values(cells)
        if self.dec != ".":
            texts = [text.replace(".", "?").replace(self.dec, ".") for text in texts]
        items = _PARSERS[r_type](texts)
        if items is None or None in items:
            return None
        data = storage.missing(r_type, len(cells))
        data[known] = items
        return data


_SPELLED = {"true": "T", "True": "T", "false": "F", "False": "F"}


def _has_too_many_digits(text: str) -> bool:
    digits = re.sub(r"\D", "", text.lower().partition("e")[0])
    return len(digits) > 15 and (len(digits.lstrip("0")) > 16 or int(digits.lstrip("0") or 0) > 2**53)


def _integers(texts: list[str]) -> list[Any] | None:
    if not all(map(_WHOLE.fullmatch, texts)):
        return None
    numbers = list(map(float, texts))
    return numbers if max(map(abs, numbers), default=0) <= storage.LARGEST_INTEGER else None


def _double(text: str) -> float | None:
    number = storage.parse_number(text)
    # Unlike as.numeric, the readers know no Fortran exponent, so a code such as 1D3 stays text.
    return None if "d" in text.lower() and "x" not in text.lower() else number


def _doubles(texts: list[str]) -> list[Any] | None:
    if _BEYOND_PLAIN_DECIMALS.search("".join(texts)):
        return list(map(_double, texts))
    try:
        return list(map(float, texts))
    except ValueError:
        return None


def _complex(text: str) -> complex | None:
    found = _COMPLEX.fullmatch(text.strip())
    if found is None:
        return _double(text)
    real, imaginary = _double(found[1] or "0"), _double(found[2])
    is_joined = not found[1] or found[2][0] in "+-"
    return None if real is None or imaginary is None or not is_joined else complex(real, imaginary)


_PARSERS: dict[str, Callable[[list[str]], list[Any] | None]] = {
    "logical": lambda texts: list(map(_TRUTHS.get, texts)),
    "integer": _integers,
    "double": _doubles,
    "complex": lambda texts: list(map(_complex, texts)),
}


def as_mark(x: Any, argument: str, may_be_empty: bool = False) -> str:
    """One character that has a meaning in a file."""
    mark = as_text(x, argument)
    if len(mark) > 1 or not (mark or may_be_empty):
        raise RError(f"'{argument}' must be a single character, but is {mark!r}")
    return str(mark)


@export
def type_convert(
    x: Any, na_strings: Any = "NA", as_is: Any = True, dec: Any = ".", numerals: Any = "allow.loss",
    tryLogical: Any = True,
) -> Any:  # fmt: skip
    """Text as the simplest type that holds it, as in `read_table`. A list or frame goes part by part."""
    value = as_value(x)
    if isinstance(value, List):
        parts = [type_convert(part, na_strings, as_is, dec, numerals, tryLogical) for part in value]
        return value.with_columns(parts) if isinstance(value, DataFrame) else List(parts, value.r_names)
    loss = as_choice(numerals, "numerals", NUMERALS)
    typing = Typing(words_of(na_strings), as_mark(dec, "dec"), as_flag(tryLogical, "tryLogical"), loss)
    data = typing.converted(storage.strings(texts_of(value)))
    if data.dtype == object and not as_flag(as_is, "as_is"):
        return factor(Vector(data, value.r_names))
    return labelled_like(x, data)
