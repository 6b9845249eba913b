"""Where a pattern matches, and the text that is there."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from rlike.base.text.arguments import Text, cycled, texts_of, words_of
from rlike.base.text.regex import Longest, Pattern, first_text, pattern_for
from rlike.language import export
from rlike.values import Array, List, RError, RStops, Vector, as_atomic, as_value
from rlike.values.types import storage

Span = tuple[int, int]
_NA = storage.NA_OF["integer"]
_NO_MATCH: Span = (-1, -1)


class _Search:
    """A pattern, the strings to look in, and R's way of reporting what is found."""

    def __init__(self, pattern: Any, text: Any, ignore_case: bool, perl: bool, fixed: bool, use_bytes: bool):
        source, self.texts = first_text(pattern, "pattern"), texts_of(text)
        if source is None:
            raise RStops("'pattern' is NA")
        self.pattern = pattern_for(source, self.texts, ignore_case, perl, fixed, use_bytes, longest=True)
        self.is_ascii = all(map(str.isascii, filter(None, [source, *self.texts])))
        self.has_captures = perl and not fixed

    def report(self, spans: Sequence[Span]) -> Vector:
        starts, lengths = np.array(spans, dtype=np.int32).reshape(-1, 2).T
        counted_in = {"index.type": "chars", "useBytes": True} if self.is_ascii else {}
        return Vector(starts, attributes={"match.length": Vector(lengths)} | counted_in)

    def report_matches(self, matches: Sequence[re.Match[str] | None], missing: Sequence[bool]) -> Vector:
        def spans(group: int) -> list[Span]:
            return [(_NA, _NA) if lost else _span(found, group) for found, lost in zip(matches, missing)]

        result = self.report(spans(0))
        if self.has_captures and not isinstance(self.pattern, Longest) and self.pattern.groups:
            groups = range(1, self.pattern.groups + 1)
            name_of = {number: name for name, number in self.pattern.groupindex.items()}
            names = storage.strings(name_of.get(group, "") for group in groups)
            starts, lengths = np.array([*map(spans, groups)], dtype=np.int32).reshape(len(groups), -1, 2).T
            result.attributes["capture.start"] = Array(starts, (None, names))
            result.attributes["capture.length"] = Array(lengths, (None, names))
            result.attributes["capture.names"] = Vector(names)
        return result


def _span(found: re.Match[str] | None, group: int = 0, absent: Span = _NO_MATCH) -> Span:
    """A start from 1, and a length."""
    if found is None or found.start(group) < 0:
        return absent
    return found.start(group) + 1, len(found[group])


def _in_missing_text() -> Vector:
    return Vector(
        storage.missing("integer", 1), None, {"match.length": Vector(storage.missing("integer", 1))}
    )


def _all_matches(pattern: Pattern, text: str) -> Iterator[re.Match[str]]:
    position = 0
    while found := pattern.search(text, position):
        yield found
        position = found.end() + (not found[0])
        if position >= len(text):
            return


@export
def regexpr(
    pattern: Any, text: Any, ignore_case: bool = False, perl: bool = False, fixed: bool = False,
    useBytes: bool = False,
) -> Vector:  # fmt: skip
    """Where each string first matches, or -1. The attribute "match.length" says for how many characters."""
    search = _Search(pattern, text, ignore_case, perl, fixed, useBytes)
    matches = [search.pattern.search(each or "") for each in search.texts]
    return search.report_matches(matches, [each is None for each in search.texts])


@export
def gregexpr(
    pattern: Any, text: Any, ignore_case: bool = False, perl: bool = False, fixed: bool = False,
    useBytes: bool = False,
) -> List:  # fmt: skip
    """For each string, all of its matches, in the form that `regexpr` gives."""
    search = _Search(pattern, text, ignore_case, perl, fixed, useBytes)

    def in_one(each: str) -> Vector:
        matches: list[re.Match[str] | None] = [*_all_matches(search.pattern, each)] or [None]
        return search.report_matches(matches, [False] * len(matches))

    return List(_in_missing_text() if each is None else in_one(each) for each in search.texts)


@export
def regexec(
    pattern: Any, text: Any, ignore_case: bool = False, perl: bool = False, fixed: bool = False,
    useBytes: bool = False,
) -> List:  # fmt: skip
    """For each string, its first match and then each group in parentheses."""
    search = _Search(pattern, text, ignore_case, perl, fixed, useBytes)

    def in_one(each: str) -> Vector:
        found = search.pattern.search(each)
        if found is None:
            return search.report([_NO_MATCH])
        result = search.report([_span(found, group, (0, 0)) for group in range(found.re.groups + 1)])
        if name_of := {number: name for name, number in found.re.groupindex.items()}:
            result.r_names = storage.strings(name_of.get(group, "") for group in range(len(result)))
        return result

    return List(_in_missing_text() if each is None else in_one(each) for each in search.texts)


def _spans_in(matches: Any) -> list[Span]:
    value = as_atomic(matches, "m")
    lengths = as_atomic(value.attributes.get("match.length"), "m")
    if value.r_type != "integer" or lengths.r_type != "integer" or len(lengths) != len(value):
        raise RError("'m' must be a result of regexpr(), gregexpr() or regexec()")
    return list(zip(value.flat.tolist(), lengths.flat.tolist()))


def _slices(x: Any, m: Any) -> tuple[list[Text], list[list[slice]]]:
    """The strings, and where the matches lie in each."""
    texts, found = texts_of(x), as_value(m)
    spans = [*map(_spans_in, found)] if isinstance(found, List) else [[span] for span in _spans_in(found)]
    if len(spans) != len(texts):
        raise RError(f"'x' has {len(texts)} strings, but 'm' has matches for {len(spans)}")
    return texts, [[slice(a - 1, a - 1 + n) for a, n in each if a >= 0] for each in spans]


def _between(text: str, parts: list[slice]) -> list[str]:
    starts, stops = [0, *(part.stop for part in parts)], [*(part.start for part in parts), len(text)]
    if any(start > stop for start, stop in zip(starts, stops)):
        raise RError("the matches in 'm' overlap")
    return [text[start:stop] for start, stop in zip(starts, stops)]


@export
def regmatches(x: Any, m: Any, invert: bool = False) -> Any:
    """The text that matched, or with `invert` the text around it.

    >>> regmatches("x1 y22", gregexpr("[0-9]+", "x1 y22"))[[1]]
    [1] "1"  "22"
    """
    (texts, slices), names, found = _slices(x, m), as_value(x).r_names, as_value(m)
    if invert:
        around = ([None] if text is None else _between(text, parts) for text, parts in zip(texts, slices))
        return List((Vector(storage.strings(each)) for each in around), names)
    matched = [storage.strings((text or "")[part] for part in parts) for text, parts in zip(texts, slices)]
    if isinstance(found, List):
        labels = (as_value(own).r_names if len(each) else None for own, each in zip(found, matched))
        return List(map(Vector, matched, labels), names)
    firsts = Vector(storage.strings(each[0] if len(each) else None for each in matched), names)
    return firsts.take(np.flatnonzero(~firsts.is_na()))


@export(r_name="regmatches<-")
def set_regmatches(x: Any, m: Any, *, value: Any) -> Vector:
    """R's `regmatches(x, m) <- value`, as new strings."""
    (texts, slices), given = _slices(x, m), as_value(value)
    rows = [i for i, parts in enumerate(slices) if parts or isinstance(as_value(m), List)]
    choices = [*map(words_of, given)] if isinstance(given, List) else [[each] for each in words_of(given)]
    for turn, i in enumerate(rows):
        if not slices[i]:
            continue
        if not choices or not choices[turn % len(choices)]:
            raise RStops("'value' has no replacement for some of the matches")
        new = [*cycled(choices[turn % len(choices)], len(slices[i])), ""]
        texts[i] = "".join(kept + put for kept, put in zip(_between(texts[i] or "", slices[i]), new))
    return Vector(storage.strings(texts), as_value(x).r_names)
