"""Tables read from text files."""

from __future__ import annotations

import itertools
import os
import sys
from collections import Counter
from typing import Any

from rlike.base.io.delimited.body import Head, Source, read_columns, read_head
from rlike.base.io.delimited.column_types import NUMERALS, Typing, as_mark
from rlike.base.io.delimited.fields import Dialect, offset_after
from rlike.base.io.delimited.layout import find_layout
from rlike.base.io.delimited.notes import (
    margins,
    padded_text,
    refuse_errors_as_comments,
    rounded_ids,
    thousands,
)
from rlike.base.io.streams import put_back, read_text, with_plain_newlines
from rlike.base.text.arguments import cycled, texts_of, words_of
from rlike.base.text.make_names import syntactic_names
from rlike.base.vectors.factors import factor
from rlike.language import export
from rlike.numeric.arrays import AnyArray
from rlike.values import DataFrame, RError, RStops, Vector, as_atomic, warn
from rlike.values.departures import departing
from rlike.values.inputs import as_choice, as_count, as_flag, as_number, as_text, refuse_arguments
from rlike.values.types import storage


class Usual(str):
    """A default that gives way when the file is plainly written another way."""


SPACES, COMMA, SEMICOLON, TAB, POINT, HASH = map(Usual, ("", ",", ";", "\t", ".", "#"))


@export(traits=("reads table",))
def read_table(
    file: Any = None, header: Any = None, sep: Any = SPACES, quote: Any = "\"'", dec: Any = POINT,
    numerals: Any = "allow.loss", row_names: Any = ..., col_names: Any = None, as_is: Any = None,
    tryLogical: Any = True, na_strings: Any = "NA", colClasses: Any = None, nrows: Any = -1, skip: Any = None,
    check_names: Any = True, fill: Any = None, strip_white: Any = None, blank_lines_skip: Any = True,
    comment_char: Any = HASH, allowEscapes: Any = False, flush: Any = False, stringsAsFactors: Any = False,
    fileEncoding: Any = "", encoding: Any = "unknown", text: Any = None, skipNul: Any = False,
) -> DataFrame:  # fmt: skip
    r"""Read a table from a path, a URL, an open file or `text`, with R's choice of column types.

    Where `sep` fits the file, the values are R's. If it was left alone and plainly does not, the file's own
    separator and decimal mark are taken, and a line on standard error says so, as it does of a dropped title.
    A line that does not fit the table is an error that gives its number.

    >>> read_table(text="x y\n1 a\n2.5 b", header=True)
        x y
    1 1.0 a
    2 2.5 b
    """
    refuse_arguments(
        "read_table",
        allowEscapes=as_flag(allowEscapes, "allowEscapes"),
        skipNul=as_flag(skipNul, "skipNul"),
    )
    content, sep_is_free = input_text(file, text, fileEncoding, encoding), isinstance(sep, Usual)
    usual, mark = (
        dialect_of(sep, quote, comment_char, strip_white is not None and strip_white),
        as_mark(dec, "dec"),
    )
    start = offset_after(content, 0 if skip is None else as_count(skip, "skip"))
    header = None if header is None else as_flag(header, "header")
    if isinstance(comment_char, Usual):
        refuse_errors_as_comments(content, start, usual)
    dialect, start, notes = find_layout(content, start, usual, mark, sep_is_free, skip is None, bool(header))
    dialect = dialect if strip_white is None else dialect._replace(strip=usual.strip)
    keep_blank_lines = not as_flag(blank_lines_skip, "blank_lines_skip")
    fill = keep_blank_lines if fill is None else as_flag(fill, "fill")
    limit = as_number(nrows, "nrows")
    n_rows = int(limit) if 1 <= limit < len(content) else None
    source = Source(
        content, start, dialect, fill, as_flag(flush, "flush"), keep_blank_lines, sep_is_free, notes
    )
    source = source.without_last_empty_rows() if n_rows is None else source

    given_names = None if col_names is None else words_of(col_names)
    head = read_head(source, header, len(given_names or ()))
    if header is not False and given_names and len(given_names) == head.width - 1:
        # One name too few means a header over row names, whether it is in the file or given.
        head = Head(given_names, head.width, head.rows[head.names is None :])
    names = _column_names(head, given_names, as_flag(check_names, "check_names"))
    has_row_names = len(names) < head.width
    names = ["row.names"] * has_row_names + names
    classes = _column_classes(colClasses, names)
    if has_row_names:
        classes[0] = classes[0] or "character"

    loss = as_choice(numerals, "numerals", NUMERALS)
    typing = Typing(words_of(na_strings), mark, as_flag(tryLogical, "tryLogical"), loss)
    as_cells = [r_class not in (None, "numeric", "double") or loss != "allow.loss" for r_class in classes]
    dec_is_free = isinstance(dec, Usual) and dialect.sep != usual.sep
    columns, typing = read_columns(source, head, typing, as_cells, n_rows, dec_is_free)
    if typing.dec != mark:
        notes.append(f"took {typing.dec!r} for the decimal mark")
    if dialect.sep != usual.sep or typing.dec != mark or any(note.startswith("dropped") for note in notes):
        departing("R keeps to the default 'sep', 'dec' and 'skip' where they do not fit", is_mend=False)
    if n_rows is not None:
        unread = next(itertools.islice(source.rows(start), n_rows + (head.names is not None), None), None)
        put_back(file, 0 if unread is None else len(content) - unread.start)
    as_factor = _factor_columns(as_is, stringsAsFactors, names)
    kept = [j for j, r_class in enumerate(classes) if r_class != "NULL"]
    vectors = [_typed(columns[j], classes[j], as_factor[j], typing, names[j]) for j in kept]
    typed = {j: (names[j], vector) for j, vector in zip(kept, vectors)}
    table = DataFrame(vectors, [names[j] for j in kept], n_rows=len(columns[0]) if columns else 0)
    table = _with_row_names(table, (1 if has_row_names else None) if row_names is ... else row_names)
    if sep_is_free:
        notes += margins(head, typed)
        notes += padded_text(head, typed, content) if strip_white is None else ()
    notes += thousands(head, typed) if isinstance(dec, Usual) else ()
    notes += rounded_ids(head, typed) if loss == "allow.loss" else ()
    if notes:
        place = f" {os.fspath(file)}" if isinstance(file, str | os.PathLike) else " a table"
        sys.stderr.write(f"Reading{place}: {'; '.join(notes)}\n")
    return table


def input_text(file: Any, text: Any, file_encoding: Any, encoding: Any) -> str:
    if (file is None) == (text is None):
        raise RError("give either 'file' or 'text'")
    if text is not None:
        return with_plain_newlines("\n".join(words_of(text)).removeprefix("\ufeff"))
    declared = as_text(encoding, "encoding")
    return read_text(
        file, as_text(file_encoding, "fileEncoding") or ("" if declared == "unknown" else declared)
    )


def dialect_of(sep: Any, quote: Any, comment_char: Any, strip_white: Any) -> Dialect:
    return Dialect(
        as_mark(sep, "sep", may_be_empty=True),
        "".join(words_of(quote)),
        as_mark(comment_char, "comment_char", may_be_empty=True),
        as_flag(strip_white, "strip_white"),
    )


def _column_names(head: Head, given: list[str] | None, check: bool) -> list[str]:
    names = [f"V{j + 1}" for j in range(head.width)] if head.names is None else head.names
    if given is not None:
        if len(given) not in (len(names), head.width):
            raise RError(f"'col_names' has {len(given)} names, but the table has {len(names)} columns")
        names = given
    return syntactic_names(names) if check else names


def _column_classes(given: Any, names: list[str]) -> list[str | None]:
    classes = texts_of(given)
    labels = given if isinstance(given, dict) else as_atomic(given, "colClasses").r_names
    if labels is None:
        return cycled(classes or [None], len(names))
    if unknown := [label for label in labels if label not in names]:
        warn(f"'colClasses' names a column that the table lacks: '{unknown[0]}'")
    return list(map(dict(zip(labels, classes)).get, names))


def _factor_columns(as_is: Any, strings_as_factors: Any, names: list[str]) -> list[bool]:
    if as_is is None:
        return [as_flag(strings_as_factors, "stringsAsFactors")] * len(names)
    chosen = as_atomic(as_is, "as_is")
    if chosen.r_type == "logical":
        return cycled([not as_flag(flag, "as_is") for flag in chosen] or [True], len(names))
    plain = {_position(one, names, "as_is") for one in chosen}
    return [j not in plain for j in range(len(names))]


def _position(column: Any, names: list[str], argument: str) -> int:
    """The 0-based place of a column given by name or number."""
    position = names.index(column) if isinstance(column, str) and column in names else len(names)
    if not isinstance(column, str):
        position = as_count(column, argument, 1) - 1
    if position >= len(names):
        raise RError(f"'{argument}' refers to column {column!r}, which the table lacks")
    return position


def _typed(column: AnyArray, r_class: str | None, as_factor: bool, typing: Typing, name: str) -> Vector:
    if column.dtype != object:
        return Vector(storage.coerce(column, "double") if r_class else column)
    if r_class:
        return typing.as_class(column, r_class, f"column '{name}'")
    vector = Vector(typing.converted(column))
    if vector.r_type != "character":
        return vector
    if typing.numerals != "no.loss" and (row := typing.spoiler(column)) is not None:
        warn(
            f"column '{name}' was read as text because of '{column[row]}' in row {row + 1}: "
            "see 'na_strings' and 'dec', or confirm it with 'colClasses'"
        )
    return factor(vector) if as_factor else vector


def _with_row_names(table: DataFrame, row_names: Any) -> DataFrame:
    if row_names is None:
        return table
    given, names, columns = as_atomic(row_names, "row_names"), table.column_names(), list(table)
    if len(given) == 1:
        position = _position(next(iter(given)), names, "row_names")
        given = columns.pop(position)
        del names[position]
    if len(given) != table.n_rows:
        raise RError(f"'row_names' has {len(given)} names, but the table has {table.n_rows} rows")
    labels = given.flat if given.r_class == ("integer",) else given.texts()
    if storage.is_na(labels).any():
        raise RStops("a row name is NA: pass row_names=None to number the rows")
    if len(set(labels.tolist())) < len(labels):
        repeated = Counter(labels.tolist()).most_common(1)[0][0]
        raise RStops(f"the row name '{repeated}' is repeated: pass row_names=None to number the rows")
    return DataFrame(columns, names, labels)


@export(traits=("reads table",))
def read_csv(
    file: Any = None, header: Any = True, sep: Any = COMMA, quote: Any = '"', dec: Any = POINT,
    fill: Any = True, comment_char: Any = "", **options: Any,
) -> DataFrame:  # fmt: skip
    r"""`read_table` for comma-separated values under a header.

    >>> read_csv(text="name,height\nAda,1.62\nBo,1.80")
      name height
    1  Ada   1.62
    2   Bo   1.80
    """
    return read_table(file, header, sep, quote, dec, fill=fill, comment_char=comment_char, **options)


@export(traits=("reads table",))
def read_csv2(
    file: Any = None, header: Any = True, sep: Any = SEMICOLON, quote: Any = '"', dec: Any = COMMA,
    fill: Any = True, comment_char: Any = "", **options: Any,
) -> DataFrame:  # fmt: skip
    """`read_csv` for semicolons and decimal commas."""
    return read_csv(file, header, sep, quote, dec, fill, comment_char, **options)


@export(traits=("reads table",))
def read_delim(
    file: Any = None, header: Any = True, sep: Any = TAB, quote: Any = '"', dec: Any = POINT,
    fill: Any = True, comment_char: Any = "", **options: Any,
) -> DataFrame:  # fmt: skip
    """`read_csv` for tabs."""
    return read_csv(file, header, sep, quote, dec, fill, comment_char, **options)


@export(traits=("reads table",))
def read_delim2(
    file: Any = None, header: Any = True, sep: Any = TAB, quote: Any = '"', dec: Any = COMMA,
    fill: Any = True, comment_char: Any = "", **options: Any,
) -> DataFrame:  # fmt: skip
    """`read_csv` for tabs and decimal commas."""
    return read_csv(file, header, sep, quote, dec, fill, comment_char, **options)
