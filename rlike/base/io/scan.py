"""Lines and loose values read from text files."""

from __future__ import annotations

import io
import itertools
import sys
from typing import Any

from rlike.base.io.delimited.column_types import Typing, as_mark
from rlike.base.io.delimited.fields import Row, offset_after, rows_of
from rlike.base.io.read_table import dialect_of, input_text
from rlike.base.io.streams import Connection, put_back
from rlike.base.text.arguments import words_of
from rlike.language import export
from rlike.values import List, RError, RStops, Vector, as_value
from rlike.values.conditions import warn as issue_warning
from rlike.values.inputs import as_count, as_flag, as_number, as_text
from rlike.values.types import storage


def _limit(n: Any, argument: str, lowest: int = 1) -> int | None:
    number = as_number(n, argument)
    return int(number) if lowest <= number < sys.maxsize else None


@export(prints=True)
def readLines(con: Any, n: Any = -1, ok: Any = True, warn: Any = True, encoding: Any = "unknown") -> Vector:
    """The lines of a path, URL or open file, or the first `n` of them."""
    limit = _limit(n, "n", lowest=0)
    if isinstance(con, Connection):
        con = con.remaining("" if as_text(encoding, "encoding") == "unknown" else encoding)
    if limit is not None and hasattr(con, "readline"):
        # The rest of an open file stays for the next call.
        taken = [con.readline() for _ in range(limit)]
        con = (
            io.BytesIO(b"".join(taken))
            if taken and isinstance(taken[0], bytes)
            else io.StringIO("".join(taken))
        )
    *lines, unfinished = input_text(con, None, "", encoding).split("\n")
    if unfinished and (limit is None or limit > len(lines)):
        lines.append(unfinished)
        if as_flag(warn, "warn"):
            issue_warning("the last line has no newline")
    if limit is not None and len(lines) < limit and not as_flag(ok, "ok"):
        raise RStops(f"{limit} lines were wanted, but there are {len(lines)}")
    return Vector(storage.strings(lines[:limit]))


@export(prints=True)
def scan(
    file: Any = None, what: Any = 0.0, nmax: Any = -1, n: Any = -1, sep: Any = "", quote: Any = None,
    dec: Any = ".", skip: Any = 0, nlines: Any = 0, na_strings: Any = "NA", flush: Any = False,
    fill: Any = False, strip_white: Any = False, quiet: Any = False, blank_lines_skip: Any = True,
    multi_line: Any = True, comment_char: Any = "", *, fileEncoding: Any = "", encoding: Any = "unknown",
    text: Any = None,
) -> Vector | List:  # fmt: skip
    """Read values of the type of `what` into a vector, or records into a list if `what` is a list.

    >>> scan(text="1 2.5 3", quiet=True)
    [1] 1.0 2.5 3.0
    """
    content = input_text(file, text, fileEncoding, encoding)
    marks = ("" if words_of(sep) == ["\n"] else "'\"") if quote is None else quote
    content = content[offset_after(content, as_count(skip, "skip")) :]
    end = offset_after(content, _limit(nlines, "nlines") or len(content))
    rows = rows_of(content[:end], dialect_of(sep, marks, comment_char, strip_white))
    if as_flag(blank_lines_skip, "blank_lines_skip"):
        rows = (row for row in rows if row.cells not in ([], [""]))
    kinds = as_value(what)
    width = len(kinds) if isinstance(kinds, List) else 1
    if not width:
        raise RError("'what' is an empty list")
    rules = as_flag(flush, "flush"), as_flag(fill, "fill"), as_flag(multi_line, "multi_line")
    limit = (_limit(nmax, "nmax") or 0) * width or _limit(n, "n")
    cells = list(
        itertools.islice(itertools.chain.from_iterable(_fields(row, width, *rules) for row in rows), limit)
    )
    unread = next(rows, None)
    put_back(file, len(content) - (end if unread is None else unread.start))
    if len(cells) % width:
        issue_warning(f"the last record has {len(cells) % width} of its {width} fields")
        cells += [""] * (-len(cells) % width)
    typing = Typing(words_of(na_strings), as_mark(dec, "dec"))

    def column(j: int, kind: Any) -> Vector | None:
        where = f"field {j + 1}" if width > 1 else "the input"
        return (
            None
            if kind is None
            else typing.as_class(storage.strings(cells[j::width]), as_value(kind).r_type, where)
        )

    result = (
        List(itertools.starmap(column, enumerate(kinds)), kinds.r_names)
        if isinstance(kinds, List)
        else column(0, kinds)
    )
    assert result is not None
    if not as_flag(quiet, "quiet"):
        count = len(cells) // width
        sys.stderr.write(
            f"Read {count} {'record' if isinstance(kinds, List) else 'item'}{'s' * (count != 1)}\n"
        )
    return result


def _fields(row: Row, width: int, flush: bool, fill: bool, multi_line: bool) -> list[str]:
    cells = (row.cells[:width] if flush else row.cells) or [""]
    lacking = -len(cells) % width
    if lacking and not fill and not multi_line:
        raise RStops(f"line {row.line} does not have {width} fields")
    return cells + [""] * (lacking * fill)
