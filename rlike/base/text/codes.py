"""Strings as numbers, and numbers as strings: code points and other bases."""

from __future__ import annotations

import re
import sys
from typing import Any

import numpy as np

from rlike.base.text.arguments import Text, character_vector, text_result, texts_of
from rlike.language import export
from rlike.values import RError, RStops, Vector, as_atomic
from rlike.values.inputs import as_count
from rlike.values.interop.from_python import unboxed
from rlike.values.types import storage

_NA: int = storage.NA_OF["integer"]
_SURROGATES = range(0xD800, 0xE000)


def _integer_in(text: Text, base: int) -> int:
    found = re.fullmatch(r"\s*([+-]?)([0-9a-z]+)", (text or "").lower())
    if found is None:
        return _NA
    sign, digits = found.groups()
    base = base or (16 if digits.startswith("0x") else 8 if digits.startswith("0") else 10)
    digits = digits.removeprefix("0x") if base == 16 else digits
    if not digits or len(digits.lstrip("0")) > 32 or any(int(digit, 36) >= base for digit in digits):
        return _NA
    number = int(sign + digits, base)
    return number if abs(number) <= storage.LARGEST_INTEGER else _NA


@export
def strtoi(x: Any, base: Any = None) -> Any:
    """Whole numbers written in a base from 2 to 36. With no base, 0x starts hexadecimal and 0 octal.

    >>> strtoi(c("101", "111"), base=2)
    [1] 5 7
    """
    radix = 0 if base is None else as_count(base, "base", maximum=36)
    if radix == 1:
        raise RStops("'base' must be from 2 to 36")
    return unboxed(Vector(np.array([_integer_in(text, radix) for text in texts_of(x)], dtype=np.int32)), x)


@export
def utf8ToInt(x: Any) -> Vector:
    """The Unicode code points of one string."""
    texts = character_vector(x, "x")
    if len(texts) != 1:
        raise RError(f"'x' must be one string, but has length {len(texts)}")
    return Vector(np.array([_NA] if texts[0] is None else [*map(ord, texts[0])], dtype=np.int32))


@export
def intToUtf8(x: Any, multiple: bool = False) -> Any:
    """The string with these Unicode code points, or with `multiple` a string for each."""
    codes = storage.coerce(as_atomic(x).flat, "integer").tolist()
    letters = [
        chr(code).strip("\0") if 0 <= code <= sys.maxunicode and code not in _SURROGATES else None
        for code in codes
    ]
    if multiple:
        return text_result(letters, x)
    return text_result([None if None in letters else "".join(filter(None, letters))], "")
