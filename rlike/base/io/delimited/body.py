"""A table's header and columns, taken from its rows."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rlike.base.io.delimited.bulk import Bulk
from rlike.base.io.delimited.column_types import Typing
from rlike.base.io.delimited.fields import Dialect, Row, rows_of
from rlike.base.io.delimited.layout import SAMPLE_ROWS, find_decimal_mark, is_empty
from rlike.numeric.arrays import AnyArray
from rlike.values import RError, RStops
from rlike.values.departures import departing
from rlike.values.types import storage

# Characters. Below this, going row by row takes less time than loading pandas.
BULK_SIZE = 200_000


class Source(NamedTuple):
    """A table's text from `start` on, and the rules for its rows.

    `may_guess` is true when `sep` was left alone. `notes` gathers what the user should be told.
    """

    text: str
    start: int
    dialect: Dialect
    fill: bool
    flush: bool
    keep_blank_lines: bool
    may_guess: bool
    notes: list[str]

    def rows(self, start: int) -> Iterator[Row]:
        rows = rows_of(self.text, self.dialect, start)
        if self.keep_blank_lines:
            return rows
        return (row for row in rows if row.cells not in ([], [""]) or self.text[row.start] == '"')

    def without_last_empty_rows(self) -> Source:
        """Spreadsheets save rows of empty cells below a table, where some once held something."""
        text, sep, end = self.text, self.dialect.sep, len(self.text)
        if not sep or not self.may_guess or self.keep_blank_lines:
            return self
        blank = f'[{self.dialect.padding}]*+(?:""(?={re.escape(sep)})|(?<={re.escape(sep)})"")?'
        empty_row = re.compile(f"{blank}(?:{re.escape(sep)}{blank})*+")
        while (newline := text.rfind("\n", self.start, end)) > 0 and empty_row.fullmatch(
            text, newline + 1, end
        ):
            end = newline
        if not (count := sum(map(bool, text[end:].split("\n")))):
            return self
        self.notes.append(f"dropped {count} empty row{'s' * (count != 1)} after the last")
        return self._replace(text=text[:end])


class Head(NamedTuple):
    """What the first rows say. `names` is one short of `width` when the first column holds row names."""

    names: list[str] | None
    width: int
    rows: list[Row]
    has_trailing_sep: bool = False


def read_head(source: Source, header: bool | None, n_names: int = 0) -> Head:
    """`header` is None when it is left to the rule that a first line one field short is a header."""
    rows = list(itertools.islice(source.rows(source.start), SAMPLE_ROWS))
    if not rows and not n_names:
        raise RStops("the input has no lines to read")
    widths = [len(row.cells) for row in rows]
    width = max(widths[:5], default=0)
    is_one_short = bool(rows) and widths[0] == width - 1 and 2 * widths.count(width) >= len(widths) - 1
    if not (is_one_short if header is None else header and rows):
        return Head(None, max(width, n_names), rows)
    # Names lose the spaces round them, but not those inside their quotes.
    names = next(rows_of(source.text, source.dialect._replace(strip=True), rows[0].start)).cells
    if is_one_short and source.may_guess and not any(row.cells[width - 1 :] > [""] for row in rows[1:]):
        source.notes.append("dropped the separator that ends each row")
        return Head(names, width - 1, rows[1:], has_trailing_sep=True)
    return Head(names, width if is_one_short else max(len(names), n_names), rows[1:])


def read_columns(
    source: Source, head: Head, typing: Typing, as_cells: list[bool], n_rows: int | None, dec_is_free: bool
) -> tuple[list[AnyArray], Typing]:
    """Each column as numbers or as its cells, and the rules that read cells as values.

    Columns marked in `as_cells` are never numbers yet.
    """
    sample = _cells(source._replace(notes=[]), head, iter(head.rows[:n_rows]))

    def typing_for(columns: list[AnyArray]) -> Typing:
        if not dec_is_free:
            return typing
        cells = (column for column in columns if column.dtype == object)
        mark = find_decimal_mark(cells, typing.dec, source.dialect.sep, typing.na_strings)
        return typing._replace(dec=mark or typing.dec)

    if not head.rows:
        return sample, typing
    start, columns = head.rows[0].start, None
    if len(source.text) - start > BULK_SIZE and n_rows is None and _suits_pandas(source, head):
        expected = typing_for(sample)
        columns = Bulk(source.text, start, source.dialect, expected).columns(sample, as_cells)
        if columns is not None and any(column.dtype == np.float64 for column in columns):
            return columns, expected
    if columns is None:
        columns = _cells(source, head, itertools.islice(source.rows(start), n_rows))
    return columns, typing_for(columns)


def _suits_pandas(source: Source, head: Head) -> bool:
    is_full = all(len(row.cells) == head.width for row in head.rows)
    return is_full and not (source.flush or source.keep_blank_lines or head.has_trailing_sep)


def _cells(source: Source, head: Head, rows: Iterator[Row]) -> list[AnyArray]:
    width, cells, empty, short = head.width, [], [], []
    for row in rows:
        if not (row.cells and row.cells[0].strip()) and is_empty(row) and width > 1:
            empty.append(row.line)
        elif len(row.cells) < width:
            short.append(row.line)
        cells += row.cells if len(row.cells) == width else _fitted(row, source, head)
    if empty and not source.keep_blank_lines:
        source.notes.append(f"kept the empty row on {_lines(empty)}, as R does")
    if short and source.may_guess and source.dialect.sep:
        source.notes.append(f"filled the short row on {_lines(short)}, as R does")
    flat = storage.strings(cells)
    return [flat[j::width].copy() for j in range(width)]


def _lines(numbers: list[int]) -> str:
    return f"line {numbers[0]}" + f" and {len(numbers) - 1} more" * (len(numbers) > 1)


def _fitted(row: Row, source: Source, head: Head) -> list[str]:
    count, width = len(row.cells), head.width
    if count < width and source.fill:
        return row.cells + [""] * (width - count)
    is_spare = row.cells[width:] == [""] or is_empty(row)
    if count > width and (source.flush or source.dialect.sep and is_spare):
        return row.cells[:width]
    if count > width:
        departing("R wraps a long line into a new row, or takes it as a sign of row names")
    remedy = "'fill' pads short lines" if count < width else "check 'sep' and 'quote'"
    raise (RStops if count < width else RError)(
        f"line {row.line} has {count} field{'s' * (count != 1)} where the table has {width}: "
        f"{remedy}, and 'skip' passes over lines above the table"
    )
