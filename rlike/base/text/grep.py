"""Finding, replacing and splitting at patterns."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.text.arguments import Text, character_vector, cycled, map_text, text_result, texts_of
from rlike.base.text.regex import Pattern, first_text, pattern_for, replacer
from rlike.language import export
from rlike.values import List, RStops, Vector, as_value
from rlike.values.inputs import as_choice, as_flag, as_text
from rlike.values.interop.from_python import unboxed
from rlike.values.types import storage
from rlike.values.types.vector import positions_from


@export(returns="logical", order=("x",))
def grepl(
    pattern: Any,
    x: Any,
    ignore_case: Any = False,
    perl: Any = False,
    fixed: Any = False,
    useBytes: Any = False,
) -> Any:
    """Whether each string matches a regular expression, in R's dialect."""
    source, texts = first_text(pattern, "pattern"), texts_of(x)
    if source is None:
        return unboxed(Vector(storage.missing("logical", len(texts))), x)
    search = pattern_for(source, texts, ignore_case, perl, fixed, useBytes, longest=False).search
    return unboxed(
        Vector(np.array([text is not None and bool(search(text)) for text in texts], dtype=bool)), x
    )


@export
def grep(
    pattern: Any, x: Any, ignore_case: Any = False, perl: Any = False, value: Any = False, fixed: Any = False,
    useBytes: Any = False, invert: Any = False,
) -> Vector:  # fmt: skip
    """The positions of the strings that match, or with `value` the strings themselves.

    >>> grep("^Petal", names(iris), value=True)
    [1] "Petal.Length" "Petal.Width"
    """
    texts = Vector(storage.strings(texts_of(x)), as_value(x, copy=False).r_names)
    found = grepl(pattern, texts, ignore_case, perl, fixed, useBytes)
    chosen = np.flatnonzero(found.data == (not as_flag(invert, "invert")))
    if found.is_na().any():
        return Vector(storage.missing("character" if as_flag(value, "value") else "integer", len(texts)))
    return texts.take(chosen) if as_flag(value, "value") else positions_from(chosen)


def _replace_first(text: str, pattern: Pattern, replace: Callable[[re.Match[str]], str]) -> str:
    found = pattern.search(text)
    return text if found is None else text[: found.start()] + replace(found) + text[found.end() :]


def _replace_all(text: str, pattern: Pattern, replace: Callable[[re.Match[str]], str]) -> str:
    """Unlike Python, R takes no empty match straight after another match."""
    pieces, position, last_end = [], 0, -1
    while found := pattern.search(text, position):
        start, end = found.span()
        pieces.append(text[position:start])
        if end > last_end:
            pieces.append(replace(found))
        position, last_end = end + (start == end), end
        pieces.append(text[end:position])
        if position > len(text):
            break
    return "".join(pieces) + text[position:]


def _substitute(
    how: Callable[..., str], pattern: Any, replacement: Any, x: Any, ignore_case: Any, perl: Any, fixed: Any,
    use_bytes: Any,
) -> Any:  # fmt: skip
    source, template, texts = (
        first_text(pattern, "pattern"),
        first_text(replacement, "replacement"),
        texts_of(x),
    )
    if source is None:
        return text_result([None] * len(texts), x)
    if not source and as_flag(fixed, "fixed"):
        raise RStops("a fixed 'pattern' cannot be empty")
    search = pattern_for(source, texts, ignore_case, perl, fixed, use_bytes, longest=True)
    if template is None:
        return map_text(x, lambda text: None if search.search(text) else text)
    replace = replacer(template, as_flag(fixed, "fixed"), as_flag(perl, "perl"))
    return map_text(x, lambda text: how(text, search, replace))


@export(returns="text", order=("x",))
def sub(
    pattern: Any, replacement: Any, x: Any, ignore_case: Any = False, perl: Any = False, fixed: Any = False,
    useBytes: Any = False,
) -> Any:  # fmt: skip
    r"""Replace the first match in each string. In the replacement, \1 to \9 stand for the groups."""
    return _substitute(_replace_first, pattern, replacement, x, ignore_case, perl, fixed, useBytes)


@export(returns="text", order=("x",))
def gsub(
    pattern: Any, replacement: Any, x: Any, ignore_case: Any = False, perl: Any = False, fixed: Any = False,
    useBytes: Any = False,
) -> Any:  # fmt: skip
    """Replace every match in each string.

    >>> gsub("[[:punct:]]", " ", "Sepal.Length.cm")
    'Sepal Length cm'
    """
    return _substitute(_replace_all, pattern, replacement, x, ignore_case, perl, fixed, useBytes)


def _split(text: str, pattern: Pattern, looks_back: bool) -> list[str]:
    """R searches afresh in what is left, and an empty match at its start splits off one character."""
    parts, position = [], 0
    while position < len(text) and (found := pattern.search(text, position)):
        parts.append(text[position : found.start()] if found.end() > position else text[position])
        position = max(found.end(), position + 1)
        # Cutting the text at every match is slow, and matters only to a pattern that can see behind it.
        if looks_back:
            text, position = text[position:], 0
    return parts + [text[position:]] * (position < len(text))


@export
def strsplit(x: Any, split: Any, fixed: Any = False, perl: Any = False, useBytes: Any = False) -> List:
    """A list with the parts of each string between matches of `split`, or its characters if that is empty."""
    texts, splits = character_vector(x, "x"), texts_of(split) or [""]
    patterns = {
        source: pattern_for(source, texts, False, perl, fixed, useBytes, longest=True)
        for source in splits
        if source
    }

    def parts(text: Text, source: Text) -> Vector:
        if text is None or source is None:
            return Vector(storage.strings([text]))
        looks_back = bool(re.search(r"(?<!\[)\^|\\[bBA<>]|\(\?<", source))
        return Vector(storage.strings(_split(text, patterns[source], looks_back) if source else text))

    return List(map(parts, texts, cycled(splits, len(texts))), as_value(x, copy=False).r_names)


@export(returns="text")
def trimws(x: Any, which: Any = "both", whitespace: Any = "[ \t\r\n]") -> Any:
    """Remove the white space from one or both ends of each string."""
    side, blank = as_choice(which, "which", ("both", "left", "right")), as_text(whitespace, "whitespace")
    if side != "right":
        x = sub(f"^{blank}+", "", x, perl=True)
    return x if side == "left" else sub(f"{blank}+$", "", x, perl=True)
