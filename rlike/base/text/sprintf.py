"""C's conversions of numbers and strings, as R offers them."""

from __future__ import annotations

import functools
import itertools
import math
import re
from typing import Any, NamedTuple

import numpy as np

from rlike.base.text.arguments import character_vector, cycled, dot_values, text_result, words_of
from rlike.language import export
from rlike.printing.cells import pad
from rlike.values import RError, RStops, Value, Vector, as_value, warn
from rlike.values.interop.items import lone_item, lone_number
from rlike.values.types import storage

_PIECE = re.compile(
    r"%%|%(?:(?P<argument>[1-9]\d?)\$)?(?P<flags>[-+ #0]*)(?P<width>\*(?:[1-9]\d?\$)?|\d+)?"
    r"(?:\.(?P<precision>\*(?:[1-9]\d?\$)?|\d*))?(?P<letter>.?)|[^%]+",
    re.DOTALL,
)
_WIDEST_FIELD = 1_000_000


class Conversion(NamedTuple):
    """One specification, such as %-8.3f."""

    letter: str
    flags: str = ""
    width: int = 0
    precision: int | None = None

    def checked(self) -> Conversion:
        """With a negative width or precision read as C reads it."""
        if max(abs(self.width), self.precision or 0) > _WIDEST_FIELD:
            raise RError(f"the width and the digits of a field can be at most {_WIDEST_FIELD}")
        precision = None if self.precision is None or self.precision < 0 else self.precision
        return Conversion(self.letter, self.flags + "-" * (self.width < 0), abs(self.width), precision)

    def fit(self, text: str) -> str:
        return pad(text, self.width, "left" if "-" in self.flags else "right")

    def sign(self, negative: bool) -> str:
        return "-" if negative else "+" if "+" in self.flags else " " if " " in self.flags else ""

    def write(self, number: float) -> str:
        """A finite number."""
        if self.letter in "aA":
            return self.fit(self._hexadecimal(number))
        flags, precision = self.flags, "" if self.precision is None else f".{self.precision}"
        if self.letter in "dioxX" and precision:
            flags = flags.replace("0", "")
        if self.letter in "oxX":
            number = int(number) % 2**32
            flags = flags.replace("+", "").replace(" ", "")
            if "#" in flags and (self.letter == "o" or not number):
                # Python writes 0o10 and 0x0 where C writes 010 and 0.
                flags = flags.replace("#", "")
                precision = f".{max(self.precision or 0, len(f'{number:o}') + bool(number))}"
        return f"%{flags}{self.width or ''}{precision}{self.letter}" % number

    def _hexadecimal(self, number: float) -> str:
        mantissa, _, power = abs(float(number)).hex().partition("p")
        if self.precision is None:
            mantissa = mantissa.rstrip("0")
        else:
            digits = min(self.precision, 13)
            whole, rest = divmod(round(float.fromhex(mantissa) * 16**digits), 16**digits)
            fraction = f"{rest:0{digits}x}".ljust(self.precision, "0")[: self.precision]
            mantissa = f"0x{whole}.{fraction}"
        text = f"{self.sign(math.copysign(1, number) < 0)}{mantissa.removesuffix('.')}p{power}"
        return text.upper() if self.letter == "A" else text


@export(returns="text")
def sprintf(fmt: Any, *args: Any, **named_args: Any) -> Any:
    """Fill a C-style format with the arguments, element by element.

    >>> sprintf("%s: %5.1f%%", c("PC1", "PC2"), c(72.96, 5.2))
    [1] "PC1:  73.0%" "PC2:   5.2%"
    """
    given, formats = dot_values(args, named_args), character_vector(fmt, "fmt")
    values = [as_value(x, copy=False) if lone_item(x) is None else x for x in given]
    lengths = [len(formats), *[len(x) if isinstance(x, Value) else 1 for x in values]]
    if not all(lengths):
        return text_result([])
    length = max(lengths)
    if length > 1 and any(length % own for own in lengths):
        raise RStops(f"the arguments' lengths ({', '.join(map(str, lengths))}) do not recycle to one length")
    result: list[str] = [""] * length
    arguments = _Arguments(values)
    for first, template in enumerate(formats):
        rows = range(first, length, len(formats))
        if pieces := arguments.filling("NA" if template is None else template, rows):
            result[first :: len(formats)] = map("".join, zip(*pieces))
    if unused := len(values) - len(arguments.used):
        warn(f"the format leaves {unused} of the arguments unused")
    return text_result(result, fmt, *given)


@functools.lru_cache(256)
def _parsed(template: str) -> list[re.Match[str] | str]:
    """A format's specifications, and the plain text between them."""
    return [
        piece if piece["letter"] is not None else "%" if piece[0] == "%%" else piece[0]
        for piece in _PIECE.finditer(template)
    ]


@functools.lru_cache(256)
def _fixed_conversion(piece: re.Match[str]) -> Conversion | None:
    """The conversion that a specification stands for, or None if arguments give its sizes."""
    letter, flags, width, precision = piece.group("letter", "flags", "width", "precision")
    if not letter or letter not in "sdioxXfeEgGaA":
        raise RError(f"'{piece[0]}' is not a conversion that sprintf() knows")
    if "*" in piece[0]:
        return None
    digits = None if precision is None else int(precision or 0)
    return Conversion(letter, flags, int(width or 0), digits).checked()


class _Arguments:
    """The arguments of a call, which each format takes in turn or by number."""

    def __init__(self, values: list[Any]) -> None:
        self.values = values
        self.used: set[int] = set()
        self._template, self._taken = "", 0

    def filling(self, template: str, rows: range) -> list[list[str]]:
        """For each piece of a format, its text in each of the rows."""
        self._template, self._taken = template, 0
        return [
            [piece] * len(rows) if isinstance(piece, str) else self._filled(piece, rows)
            for piece in _parsed(template)
        ]

    def _filled(self, piece: re.Match[str], rows: range) -> list[str]:
        letter, fixed = piece["letter"], _fixed_conversion(piece)
        conversions = itertools.repeat(fixed) if fixed else self._conversions(piece, rows)
        value = self._next(piece["argument"])
        items = words_of(value) if letter == "s" else _numbers(value, piece[0], letter)
        if len(items) != rows.stop or rows.step > 1:
            items = cycled(items, rows.stop)[rows.start :: rows.step]
        return [*map(_converted, conversions, items)]

    def _next(self, place: str | None) -> Any:
        position = int(place) - 1 if place else self._taken
        self._taken += not place
        if position >= len(self.values):
            raise RStops(f"too few arguments for the format '{self._template}'")
        self.used.add(position)
        return self.values[position]

    def _conversions(self, piece: re.Match[str], rows: range) -> list[Conversion]:
        fields = list(zip(self._sizes(piece["width"] or "0", rows), self._sizes(piece["precision"], rows)))
        made = {field: Conversion(piece["letter"], piece["flags"], *field).checked() for field in set(fields)}
        return [made[field] for field in fields]

    def _sizes(self, text: str | None, rows: range) -> list[Any]:
        if text is None or not text.startswith("*"):
            return [None if text is None else int(text or 0)] * len(rows)
        numbers = _numbers(self._next(text[1:-1]), "*", "d")
        if any(isinstance(number, str) for number in numbers):
            raise RError("a width or precision given with * must not be NA")
        return [numbers[row % len(numbers)] for row in rows]


def _numbers(given: Any, specification: str, letter: str) -> list[Any]:
    """The finite numbers as they are, and the others as words."""
    is_for_integers, number = letter in "dioxX", lone_number(given)
    if number is not None and abs(number) <= storage.LARGEST_INTEGER and not (is_for_integers and number % 1):
        return [int(number) if is_for_integers else float(number)]
    x = as_value(given)
    if not isinstance(x, Vector) or x.r_type in ("character", "complex"):
        raise RError(f"'{specification}' cannot format a value of type {x.r_type}: use %s")
    numbers = storage.coerce(x.flat, "double")
    if is_for_integers:
        known = numbers[~np.isnan(numbers)]
        if (known != np.trunc(known)).any() or (np.abs(known) > storage.LARGEST_INTEGER).any():
            raise RStops(f"'{specification}' formats integers only: use %f, %e or %g for other numbers")
        return ["NA" if math.isnan(number) else int(number) for number in numbers.tolist()]
    return finite_or_word(numbers)


def finite_or_word(numbers: Any) -> list[Any]:
    """Floats, with "NA", "NaN", "Inf" and "-Inf" in place of those that are not finite."""
    items: list[Any] = numbers.tolist()
    for position in (~np.isfinite(numbers)).nonzero()[0].tolist():
        items[position] = words_of(Vector(numbers[[position]]))[0]
    return items


def _converted(conversion: Conversion, item: Any) -> str:
    if not isinstance(item, str):
        return conversion.write(item)
    if conversion.letter == "s":
        # R counts the width of a string in bytes.
        text = item[: conversion.precision]
        room = " " * (conversion.width - len(text.encode(errors="replace")))
        return text + room if "-" in conversion.flags else room + text
    if item == "Inf":
        return conversion.fit(conversion.sign(negative=False) + item)
    spaced = " " in conversion.flags and item != "-Inf" and conversion.letter not in "dioxX"
    return conversion.fit(" " * spaced + item)


@export(returns="text")
def gettextf(fmt: Any, *args: Any) -> Any:
    """The same as `sprintf`: nothing is translated."""
    return sprintf(fmt, *args)
