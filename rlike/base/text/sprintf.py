"""C's conversions of numbers and strings, as R offers them."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from rlike.base.text.arguments import character_vector, cycled, text_result, words_of
from rlike.language import export
from rlike.language.matching import dots
from rlike.printing.cells import pad
from rlike.values import RError, RStops, Value, Vector, as_value, warn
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
    given = [value for _, value in dots(args, named_args)]
    formats, values = character_vector(fmt, "fmt"), [as_value(x, copy=False) for x in given]
    lengths = [len(formats), *map(len, values)]
    if not all(lengths):
        return text_result([])
    length = max(lengths)
    if any(length % own for own in lengths):
        raise RStops(f"the arguments' lengths ({', '.join(map(str, lengths))}) do not recycle to one length")
    result, used = storage.missing("character", length), set[int]()
    for first, template in enumerate(formats):
        rows = range(first, length, len(formats))
        pieces = _pieces("NA" if template is None else template, values, rows, used)
        result[first :: len(formats)] = list(map("".join, zip([""] * len(rows), *pieces)))
    if len(used) < len(values):
        warn(f"the format leaves {len(values) - len(used)} of the arguments unused")
    return text_result(result.tolist(), fmt, *given)


def _pieces(template: str, values: list[Value], rows: range, used: set[int]) -> Iterator[list[str]]:
    """For each piece of a format, its text in each of the rows."""
    in_turn = iter(range(len(values)))

    def argument(place: str | None) -> Value:
        position = int(place) - 1 if place else next(in_turn, len(values))
        if position >= len(values):
            raise RStops(f"too few arguments for the format '{template}'")
        used.add(position)
        return values[position]

    def sizes(text: str | None) -> list[Any]:
        if text is None or not text.startswith("*"):
            return [None if text is None else int(text or 0)] * len(rows)
        numbers = _numbers(argument(text[1:-1]), "*", "d")
        if any(isinstance(number, str) for number in numbers):
            raise RError("a width or precision given with * must not be NA")
        return [numbers[row % len(numbers)] for row in rows]

    for piece in _PIECE.finditer(template):
        letter = piece["letter"]
        if letter is None:
            yield ["%" if piece[0] == "%%" else piece[0]] * len(rows)
            continue
        if not letter or letter not in "sdioxXfeEgGaA":
            raise RError(f"'{piece[0]}' is not a conversion that sprintf() knows")
        fields = list(zip(sizes(piece["width"] or "0"), sizes(piece["precision"])))
        conversions = {field: Conversion(letter, piece["flags"], *field).checked() for field in set(fields)}
        value = argument(piece["argument"])
        items = words_of(value) if letter == "s" else _numbers(value, piece[0], letter)
        items = cycled(items, rows.stop)[rows.start :: rows.step]
        yield [_converted(conversions[field], item) for field, item in zip(fields, items)]


def _numbers(x: Value, specification: str, letter: str) -> list[Any]:
    """The finite numbers as they are, and the others as words."""
    if not isinstance(x, Vector) or x.r_type in ("character", "complex"):
        raise RError(f"'{specification}' cannot format a value of type {x.r_type}: use %s")
    numbers = storage.coerce(x.flat, "double")
    if letter in "dioxX":
        known = numbers[~np.isnan(numbers)]
        if (known != np.trunc(known)).any() or (np.abs(known) > storage.LARGEST_INTEGER).any():
            raise RStops(f"'{specification}' formats integers only: use %f, %e or %g for other numbers")
        return ["NA" if math.isnan(number) else int(number) for number in numbers.tolist()]
    return finite_or_word(numbers)


def finite_or_word(numbers: Any) -> list[Any]:
    """Floats, with "NA", "NaN", "Inf" and "-Inf" in place of those that are not finite."""
    items: list[Any] = numbers.tolist()
    for position in np.flatnonzero(~np.isfinite(numbers)):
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
