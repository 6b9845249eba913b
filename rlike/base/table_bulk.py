"""The body of a large table, parsed by pandas.

pandas differs from R in corners: comments, a second kind of quote, padded cells, short rows. Whenever a
file may have met one, the answer here is None, and the caller goes through it row by row instead.
"""

from __future__ import annotations

import csv
import io
import warnings
from typing import Any

import numpy as np

from rlike.base.table_columns import Typing
from rlike.base.table_fields import Dialect
from rlike.numeric.arrays import AnyArray
from rlike.values import storage


def bulk_columns(
    body: str, dialect: Dialect, typing: Typing, types: list[str], fill: bool
) -> list[AnyArray] | None:
    """Numbers for the columns that `types` expects to be integer or double, if they are, and else the cells."""
    is_ascii = (dialect.sep + dialect.quote + typing.dec).isascii()
    if not is_ascii or (dialect.comment and dialect.comment in body) or ("\\" in body and '\\"' in body):
        return None
    # pandas would take every spelling of a number such as -99 for NA, and R only the one given.
    if any(storage.parse_number(marker.replace(typing.dec, ".")) is not None for marker in typing.na_strings):
        types = ["character"] * len(types)
    content = body.encode()
    table = _parse(content, dialect, typing, types)
    if table is None:
        return None
    kinds = [table[j].dtype.kind for j in table]
    held = [own if kind in "if" else "character" for own, kind in zip(types, kinds)]
    if held != types:
        return bulk_columns(body, dialect, typing, held, fill)
    columns = [_column(table[j], r_type) for j, r_type in enumerate(types)]
    texts = ["\n".join(column.tolist()) for column in columns if column.dtype == object]
    if not _is_row_for_line(content, len(table)) or not all(_is_plain(text, dialect) for text in texts):
        return None
    last = columns[-1]
    if (last == "" if last.dtype == object else storage.is_na(last)).any():
        if not dialect.sep:
            return None if last.dtype == object else columns
        n_separators = body.count(dialect.sep) - sum(text.count(dialect.sep) for text in texts)
        if not fill and (n_separators != len(table) * (len(types) - 1) or typing.dec == dialect.sep):
            return None
    return columns


def _parse(content: bytes, dialect: Dialect, typing: Typing, types: list[str]) -> Any:
    import pandas as pd

    numeric = [j for j, r_type in enumerate(types) if r_type in ("integer", "double")]
    # Between spaces no cell is empty, so there an empty one is left to show that a row is short.
    markers = [*typing.na_strings, ""] if dialect.sep else [marker for marker in typing.na_strings if marker]
    # Before 3.1, pandas' usual parser drops the digits of a number after the seventeenth, zeros included.
    is_exact = tuple(map(int, pd.__version__.split(".")[:2])) >= (3, 1)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", pd.errors.DtypeWarning)
        try:
            return pd.read_csv(
                io.BytesIO(content),
                sep=dialect.sep or r"\s+",
                header=None,
                names=range(len(types)),
                dtype={j: object for j in range(len(types)) if j not in numeric},
                dtype_backend="numpy_nullable",
                keep_default_na=False,
                na_values=dict.fromkeys(numeric, markers),
                decimal=typing.dec,
                quoting=csv.QUOTE_MINIMAL if '"' in dialect.quote else csv.QUOTE_NONE,
                **({} if is_exact else {"float_precision": "round_trip"}),
            )
        except (ValueError, OverflowError):
            return None


def _column(column: Any, r_type: str) -> AnyArray:
    if r_type not in ("integer", "double"):
        return np.asarray(column.to_numpy(dtype=object))
    is_whole = column.dtype.kind == "i" and r_type == "integer"
    numbers = column.to_numpy(dtype=np.int64 if is_whole else np.float64, na_value=0, copy=True)
    return storage.with_na(numbers, column.isna().to_numpy())


def _is_row_for_line(content: bytes, n_rows: int) -> bool:
    """Whether no quote joined lines. Lines that are blank give no row."""
    n_lines = int(np.count_nonzero(np.frombuffer(content, dtype=np.uint8) == ord("\n"))) + (
        content[-1:] != b"\n"
    )
    return n_rows == n_lines or n_rows == sum(map(bool, content.split(b"\n")))


def _is_plain(cells: str, dialect: Dialect) -> bool:
    """Whether a column, a cell to a line, is free of padding to strip and of quotes that pandas left."""
    padding = dialect.padding if dialect.sep else ""
    edges = [mark for mark in padding + dialect.quote if mark in cells]
    return not any(
        f"\n{mark}" in f"\n{cells}" or mark in padding and f"{mark}\n" in f"{cells}\n" for mark in edges
    )
