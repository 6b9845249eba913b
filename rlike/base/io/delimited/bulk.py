"""The body of a large table, parsed by pandas.

pandas differs from R in corners: comments, a second kind of quote, padded cells, short rows. Whenever a
file may have met one, the answer here is None, and the caller goes through it row by row instead.
"""

from __future__ import annotations

import csv
import io
import re
import warnings
from typing import Any, NamedTuple

import numpy as np

from rlike.base.io.delimited.column_types import Typing
from rlike.base.io.delimited.fields import Dialect
from rlike.numeric.arrays import AnyArray, Bools
from rlike.values.types import storage

_NUMERIC = ("integer", "double")


class _Rest(io.TextIOBase):
    """A text from an offset on, as a stream. Copies of the whole would add half to the time of parsing."""

    def __init__(self, text: str, position: int) -> None:
        self._text, self._position = text, position

    def read(self, size: int | None = -1) -> str:
        start = self._position
        self._position = len(self._text) if size is None or size < 0 else start + size
        return self._text[start : self._position]


class Bulk(NamedTuple):
    """The rows of `text` from `start` on."""

    text: str
    start: int
    dialect: Dialect
    typing: Typing

    def columns(self, sample: list[AnyArray], as_cells: list[bool]) -> list[AnyArray] | None:
        """Numbers or truths where a column holds them as its `sample` does, and else the cells."""
        if not self._is_for_pandas():
            return None
        types = [self._expected(cells, raw) for cells, raw in zip(sample, as_cells)]
        table = self._parsed(types)
        if table is None:
            return None
        spoilt = [own in _NUMERIC and table[j].dtype.kind not in "if" for j, own in enumerate(types)]
        if any(spoilt):
            return self.columns(sample, [a or b for a, b in zip(as_cells, spoilt)])
        columns = []
        for j, own in enumerate(types):
            column = _numbers(table[j], own) if own in _NUMERIC else self._texts(table[j], own)
            if column is None:
                return None
            columns.append(column)
        return columns if self._has_every_row(columns) else None

    def _holds(self, mark: str) -> bool:
        return self.text.find(mark, self.start) >= 0

    def _is_for_pandas(self) -> bool:
        sep, quote, comment, _ = self.dialect
        has_escapes = self._holds("\\") and self._holds('\\"')
        has_odd_marks = not (sep + quote + self.typing.dec).isascii() or sep in (self.typing.dec, "\n")
        return not (has_escapes or has_odd_marks or (comment and self._holds(comment)))

    def _expected(self, cells: AnyArray, raw: bool) -> str:
        """A type, or "repeats" for text with few values, which is quicker to check."""
        # pandas would take every spelling of a number such as -99 for NA, and R only the one given.
        raw |= any(storage.parse_number(x.replace(",", ".")) is not None for x in self.typing.na_strings)
        r_type = "character" if raw else storage.type_of(self.typing.guessed(cells))
        if r_type in (*_NUMERIC, "logical"):
            return r_type
        return "repeats" if 2 * len(set(cells)) <= len(cells) else "character"

    def _parsed(self, types: list[str]) -> Any:
        import pandas as pd

        sep, numeric = self.dialect.sep, [j for j, own in enumerate(types) if own in _NUMERIC]
        markers = list(filter(None, self.typing.na_strings))
        # Before 3.1, pandas' usual parser drops a number's digits after the seventeenth, zeros included,
        # and cuts a long line short if it comes first in a block.
        is_recent = tuple(map(int, pd.__version__.split(".")[:2])) >= (3, 1)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            try:
                return pd.read_csv(
                    _Rest(self.text, self.start),
                    sep=sep or r"\s+",
                    header=None,
                    names=range(len(types)),
                    dtype={j: object for j, own in enumerate(types) if own not in _NUMERIC},
                    dtype_backend="numpy_nullable",
                    keep_default_na=False,
                    # Between spaces no cell is empty, so there an empty one is left to show a short row.
                    na_values=dict.fromkeys(numeric, markers + [""] * bool(sep)),
                    decimal=self.typing.dec,
                    quoting=csv.QUOTE_MINIMAL if '"' in self.dialect.quote else csv.QUOTE_NONE,
                    **({} if is_recent else {"float_precision": "round_trip", "low_memory": False}),
                )
            except (ValueError, OverflowError):
                return None

    def _are_plain(self, cells: AnyArray) -> bool:
        """Whether no cell spans lines, has padding to strip or starts with a quote that pandas left."""
        lines = "\n".join(["", *cells.tolist(), ""])
        padding = self.dialect.padding if self.dialect.sep else ""
        edges = [f"\n{mark}" for mark in padding + self.dialect.quote if mark in lines]
        edges += [f"{mark}\n" for mark in padding if mark in lines]
        return lines.count("\n") == len(cells) + 1 and not any(edge in lines for edge in edges)

    def _texts(self, column: Any, kind: str) -> AnyArray | None:
        cells = np.asarray(column, dtype=object)
        if kind == "character":
            return cells if self._are_plain(cells) else None
        codes, distinct = column.factorize(use_na_sentinel=False)
        distinct = np.asarray(distinct, dtype=object)
        if not self._are_plain(distinct):
            return None
        is_logical = kind == "logical" and (truths := self.typing.guessed(distinct)).dtype == np.int8
        return truths.take(codes) if is_logical else cells

    def _has_every_row(self, columns: list[AnyArray]) -> bool:
        """Whether no row was short, empty or passed over."""
        sep, last = self.dialect.sep, columns[-1]
        if not sep:
            return last.dtype in (np.int32, np.float64) or not _are_blank(last).any()
        may_have_blanks = not self.dialect.strip and (self._holds(" ") or self._holds("\t"))
        if may_have_blanks and re.compile(r"\n[ \t]+(\n|\Z)").search(self.text, self.start):
            return False
        rows = np.flatnonzero(_are_blank(min(columns, key=lambda column: column.dtype == object)))
        for column in columns:
            rows = rows[_are_blank(column[rows])]
        if len(rows) and re.compile(rf'\n[ \t"{re.escape(sep)}]+(\n|\Z)').search(self.text, self.start):
            return False
        if not _are_blank(last).any():
            return True
        in_cells = sum("".join(column.tolist()).count(sep) for column in columns if column.dtype == object)
        return self.text.count(sep, self.start) - in_cells == len(last) * (len(columns) - 1)


def _numbers(column: Any, r_type: str) -> AnyArray:
    dtype = np.int64 if column.dtype.kind == "i" and r_type == "integer" else np.float64
    lost = column.isna().to_numpy()
    return storage.with_na(column.to_numpy(dtype=dtype, na_value=0, copy=lost.any()), lost)


def _are_blank(column: AnyArray) -> Bools:
    """Where a cell may have been empty: pandas does not tell an empty number from NA."""
    return np.asarray(column == "") if column.dtype == object else storage.is_na(column)
