"""Measuring, cutting and changing strings."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.text.arguments import (
    Text,
    character_vector,
    cycled,
    labelled_like,
    map_text,
    text_result,
    texts_of,
)
from rlike.language import export
from rlike.printing.cells import display_width
from rlike.values import Factor, RError, RStops, Vector, as_atomic, as_value
from rlike.values.inputs import as_choice, as_flag, as_text
from rlike.values.interop.from_python import unboxed
from rlike.values.interop.items import lone_number
from rlike.values.types import storage

_MEASURES: dict[str, Callable[[str], int]] = {
    "chars": len,
    "bytes": lambda text: len(text.encode(errors="replace")),
    "width": display_width,
}


@export
def nchar(x: Any, type: Any = "chars", allowNA: Any = False, keepNA: Any = None) -> Any:
    """The length of each string in characters, bytes or columns. No string is invalid, as `allowNA` allows.

    >>> nchar(c("one", "three"))
    [1] 3 5
    """
    value, unit = as_value(x, copy=False), as_choice(type, "type", tuple(_MEASURES))
    if isinstance(value, Factor):
        raise RStops("nchar() needs text, not a factor: use as_character() first")
    as_flag(allowNA, "allowNA")
    keeps_na = (
        unit != "width" if keepNA is None or texts_of(keepNA) in ([], [None]) else as_flag(keepNA, "keepNA")
    )
    for_na = storage.NA_OF["integer"] if keeps_na else 2
    sizes = [for_na if text is None else _MEASURES[unit](text) for text in texts_of(value)]
    return labelled_like(x, np.array(sizes, dtype=np.int32))


@export(returns="logical")
def nzchar(x: Any, keepNA: Any = False) -> Any:
    """Whether each string has any characters."""
    texts = storage.strings(texts_of(x))
    keeps_na = texts_of(keepNA) != [None] and as_flag(keepNA, "keepNA")
    return labelled_like(x, storage.with_na(texts != "", storage.is_na(texts) & keeps_na))


def _places(x: Any, argument: str, length: int) -> list[int | None]:
    if (place := lone_number(x)) is not None and 0 <= place <= storage.LARGEST_INTEGER:
        return [int(place)] * length
    numbers = Vector(storage.coerce(as_atomic(x, argument).flat, "integer")).doubles().clip(0)
    if length and not len(numbers):
        raise RStops(f"'{argument}' is empty")
    return cycled([None if number != number else int(number) for number in numbers.tolist()] or [0], length)


def _parts(texts: list[Text], start: Any, stop: Any) -> list[Text]:
    ends = zip(texts, _places(start, "start", len(texts)), _places(stop, "stop", len(texts)))
    return [
        None if text is None or a is None or b is None else text[max(a - 1, 0) : b] for text, a, b in ends
    ]


@export(returns="text")
def substr(x: Any, start: Any, stop: Any) -> Any:
    """The characters from `start` to `stop`, counted from 1 with both ends included.

    >>> substr("Petal.Width", 1, 5)
    'Petal'
    """
    parts = _parts(texts_of(x), start, stop)
    return (
        labelled_like(x, storage.strings(parts))
        if as_value(x).r_type == "character"
        else text_result(parts, x)
    )


@export(returns="text")
def substring(text: Any, first: Any, last: Any = 1_000_000) -> Any:
    """`substr` that also recycles the text, to take several parts of one string."""
    texts, length = texts_of(text), max(len(as_value(first)), len(as_value(last)))
    if not texts or len(texts) >= length:
        return unboxed(as_value(substr(text, first, last)), text, first, last)
    return text_result(_parts(cycled(texts, length), first, last))


@export(r_name="substring<-")
def set_substring(text: Any, first: Any, last: Any = 1000000, *, value: Any) -> Any:
    """R's `substring(text, first, last) <- value`."""
    return set_substr(text, first, last, value)


@export(r_name="substr<-")
def set_substr(x: Any, start: Any, stop: Any, value: Any) -> Any:
    """R's `substr(x, start, stop) <- value`, as new strings of the same lengths."""
    texts, new = character_vector(x, "x"), character_vector(value, "value")
    if not new:
        raise RStops("'value' is empty")

    def overwritten(text: Text, a: int | None, b: int | None, part: Text) -> Text:
        if text is None or a is None or b is None or part is None:
            return None
        skipped = max(a - 1, 0)
        part = part[: len(text[skipped:b])]
        return text[:skipped] + part + text[skipped + len(part) :]

    ends = _places(start, "start", len(texts)), _places(stop, "stop", len(texts))
    return labelled_like(x, storage.strings(map(overwritten, texts, *ends, cycled(new, len(texts)))))


@export
def strtrim(x: Any, width: Any) -> Any:
    """As much of the start of each string as fits in `width` columns."""

    def trimmed(text: Text, room: int | None) -> Text:
        if room is None:
            raise RError("'width' holds NA")
        used = np.cumsum([display_width(letter) for letter in text or ""])
        return text and text[: np.searchsorted(used, room, side="right")]

    texts = texts_of(x)
    return labelled_like(x, storage.strings(map(trimmed, texts, _places(width, "width", len(texts)))))


def _by_letter(change: Callable[[str], str]) -> Callable[[str], str]:
    """R changes case letter for letter, so the German sharp s stays as it is."""
    return lambda text: (
        change(text) if text.isascii() else "".join(change(x) if len(change(x)) == 1 else x for x in text)
    )


@export(returns="text")
def toupper(x: Any) -> Any:
    """Text in capitals."""
    return map_text(x, _by_letter(str.upper))


@export(returns="text")
def tolower(x: Any) -> Any:
    """Text in small letters."""
    return map_text(x, _by_letter(str.lower))


@export
def casefold(x: Any, upper: bool = False) -> Any:
    """`tolower`, or with `upper` `toupper`."""
    return toupper(x) if upper else tolower(x)


def _with_ranges(text: str, argument: str) -> str:
    def letters(found: re.Match[str]) -> str:
        if found[1] > found[2]:
            raise RStops(f"the range '{found[0]}' in '{argument}' runs backwards")
        return "".join(map(chr, range(ord(found[1]), ord(found[2]) + 1)))

    return re.sub("(.)-(.)", letters, text)


@export
def chartr(old: Any, new: Any, x: Any) -> Any:
    """Replace each character of `old` by its partner in `new`. Both may have ranges such as a-z."""
    before, after = _with_ranges(as_text(old, "old"), "old"), _with_ranges(as_text(new, "new"), "new")
    if len(before) > len(after):
        raise RStops("'old' has more characters than 'new'")
    table = str.maketrans(before, after[: len(before)])
    return map_text(x, operator.methodcaller("translate", table))


def _affixed(test: Callable[[str, str], bool], x: Any, affix: Any, argument: str) -> Any:
    texts, affixes = character_vector(x, "x"), character_vector(affix, argument)
    length = max(len(texts), len(affixes)) if texts and affixes else 0
    pairs = zip(cycled(texts or [""], length), cycled(affixes or [""], length))
    truths = [storage.NA_OF["logical"] if a is None or b is None else test(a, b) for a, b in pairs]
    return unboxed(Vector(np.array(truths, dtype=np.int8)), x, affix)


@export
def startsWith(x: Any, prefix: Any) -> Any:
    """Whether each string begins with the prefix."""
    return _affixed(str.startswith, x, prefix, "prefix")


@export
def endsWith(x: Any, suffix: Any) -> Any:
    """Whether each string ends with the suffix."""
    return _affixed(str.endswith, x, suffix, "suffix")
