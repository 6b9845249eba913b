"""Plain text sent to the console or a file."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any

from rlike.base.io.streams import write_text
from rlike.base.text.arguments import character_vector, words_of
from rlike.language import export
from rlike.language.matching import dots
from rlike.printing.cells import cells, display_width
from rlike.values import RStops, Vector, as_value
from rlike.values.inputs import as_count, as_flag, as_number, as_text
from rlike.values.settings import settings


@export(invisible=True)
def cat(
    *args: Any, file: Any = "", sep: Any = " ", fill: Any = False, labels: Any = None, append: Any = False,
    **named_args: Any,
) -> None:  # fmt: skip
    r"""Write the elements of the arguments, with `sep` between them and numbers to 7 digits.

    >>> cat("mean:", 1 / 3, "\n", sep="")
    mean:0.3333333
    """
    separators = ["NA" if text is None else text for text in character_vector(sep, "sep")] or [""]
    items = list(_items([value for _, value in dots(args, named_args)]))
    width = settings["width"] * fill if isinstance(fill, bool) else as_number(fill, "fill")
    between = itertools.cycle(separators)
    if width > 0:
        text = "".join(_filled(items, between, width, words_of(labels)))
    else:
        text = "".join(items[:1] + [next(between) + item for item in items[1:]])
    ends_line = width > 0 or any(separator.endswith("\n") for separator in separators)
    write_text(file, [text + "\n" * ends_line], as_flag(append, "append"))


def _items(values: list[Any]) -> Iterator[str]:
    """What stands between the separators. An empty argument takes a place, and so does a leading NULL."""
    for position, x in enumerate(values, 1):
        if x is not None or position == 1:
            yield from _elements(x, position) or [""]


def _elements(x: Any, position: int) -> list[str]:
    value = as_value(x, copy=False)
    if value.r_type == "symbol":
        return [x.node.name]
    if not isinstance(value, Vector):
        parts = [as_value(element) for element in value]
        if not all(isinstance(part, Vector) and len(part) == 1 for part in parts):
            raise RStops(f"cat() cannot write argument {position}, a list of more than single values")
        return [_elements(part, position)[0] for part in parts]
    if value.r_type == "character":
        return words_of(value)
    return [cells(value.flat[i : i + 1])[0] for i in range(len(value))]


def _filled(items: list[str], between: Iterator[str], width: float, labels: list[str]) -> Iterator[str]:
    """Items in lines of a width, each line under the next label."""
    starts = itertools.cycle([label + " " for label in labels] or [""])
    used = 0
    for position, item in enumerate(items):
        separator = next(between)
        needed = display_width(item) + display_width(separator)
        if position == 0 or used + needed > width:
            start = next(starts)
            used = display_width(start)
            yield "\n" * (position > 0) + start
        used += needed
        yield item + separator * (position < len(items) - 1)


@export(invisible=True)
def writeLines(text: Any, con: Any = "", sep: Any = "\n") -> None:
    """Write each string on a line of its own, to the console, a path or an open file."""
    end = as_text(sep, "sep")
    write_text(con, (("NA" if line is None else line) + end for line in character_vector(text, "text")))


@export(prints=True, invisible=True)
def write(x: Any, file: Any = "data", ncolumns: Any = None, append: bool = False, sep: Any = " ") -> None:
    """Write values as `cat` does, `ncolumns` to a line: by default five numbers or one string."""
    usual = 1 if as_value(x, copy=False).r_type == "character" else 5
    count = usual if ncolumns is None else as_count(ncolumns, "ncolumns", 1)
    items, between = _elements(x, 1), as_text(sep, "sep")
    lines = (between.join(items[at : at + count]) + "\n" for at in range(0, max(len(items), 1), count))
    write_text(file, lines, append)
