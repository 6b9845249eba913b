"""Sheets of Excel and OpenDocument workbooks, read by python-calamine, with the interface of R's readxl."""

from __future__ import annotations

import datetime
import io
import math
import re
from collections import Counter
from typing import Any

import numpy as np

from rlike.base.io.streams import read_bytes
from rlike.base.text.arguments import words_of
from rlike.base.vectors.attributes import structure
from rlike.language import export
from rlike.numeric.execution.memory import require_memory
from rlike.values import DataFrame, RError, Vector, as_atomic, warn
from rlike.values.inputs import as_choice, as_count, as_flag, as_number, as_text
from rlike.values.types import storage
from rlike.values.types.tibble import Tibble

_RANGE = re.compile(
    r"(?:'?(.+?)'?!)?\$?([A-Z]{1,3})\$?([1-9]\d{0,6})(?::\$?([A-Z]{1,3})\$?([1-9]\d{0,6}))?", re.I
)
_COLUMN_TYPES = ("guess", "skip", "logical", "numeric", "date", "text")
_EPOCH = datetime.datetime(1970, 1, 1)
# The day on which readxl puts a bare time.
_DAY_ZERO = datetime.datetime(1899, 12, 31)


def _workbook(path: Any) -> Any:
    import python_calamine

    try:
        return python_calamine.load_workbook(io.BytesIO(read_bytes(path)))
    except python_calamine.CalamineError as error:
        raise RError(f"'path' is not a workbook (.xlsx, .xls or .ods), or is damaged: {error}") from None


@export(r_name="excel_sheets", returns=("text", "vector"))
def excel_sheets(path: Any) -> Vector:
    """The names of a workbook's sheets."""
    return Vector(storage.strings(_workbook(path).sheet_names))


@export(r_name="read_excel")
def read_excel(
    path: Any, sheet: Any = None, range: Any = None, col_names: Any = True, col_types: Any = None,
    na: Any = "", trim_ws: bool = True, skip: Any = 0, n_max: Any = math.inf,
) -> DataFrame:  # fmt: skip
    """A sheet of a workbook, by default the first, as a tibble. `as_data_frame` makes that a plain frame.

    `range`, such as "B2:D9" or "Sheet2!B2:D9", comes before `skip` and `n_max`. `col_types` has "guess",
    "skip", "logical", "numeric", "date" or "text" for each column. A guess looks at every row, and is text
    for a column of mixed kinds. Dates become POSIXct in UTC, and errors such as #DIV/0! become NA.
    """
    area = None if range is None else _RANGE.fullmatch(as_text(range, "range"))
    if range is not None and area is None:
        raise RError("'range' must look like \"B2:D9\"")
    rows = _sheet_rows(_workbook(path), area and area[1] or sheet)
    is_given = as_atomic(col_names, "col_names").r_type == "character"
    has_header = not is_given and as_flag(col_names, "col_names")
    rows = _within(rows, area) if area else _trimmed(rows[as_count(skip, "skip") :], has_header, n_max)
    missing = {"", *words_of(na)}
    cells = [[_cleaned(cell, trim_ws, missing) for cell in column] for column in zip(*rows)]
    names = [_as_text(column.pop(0)) or "" if has_header else "" for column in cells]
    types = [as_choice(word, "col_types", _COLUMN_TYPES) for word in words_of(col_types)] or ["guess"]
    types *= len(cells) if len(types) == 1 else 1
    if len(types) != len(cells):
        raise RError(f"'col_types' has {len(types)} types, but the sheet has {len(cells)} columns")
    kept = [j for j, own in enumerate(types) if own != "skip"]
    names = words_of(col_names) if is_given else names
    if len(names) not in (len(cells), len(kept)):
        raise RError(f"'col_names' has {len(names)} names, but the sheet has {len(cells)} columns")
    names = _repaired([names[j] for j in kept] if len(names) == len(cells) else names)
    return Tibble([_column(cells[j], types[j], name) for j, name in zip(kept, names)], names)


@export(r_name="read_xlsx")
def read_xlsx(*args: Any, **options: Any) -> DataFrame:
    """`read_excel`."""
    return read_excel(*args, **options)


@export(r_name="read_xls")
def read_xls(*args: Any, **options: Any) -> DataFrame:
    """`read_excel`."""
    return read_excel(*args, **options)


def _sheet_rows(workbook: Any, sheet: Any) -> list[list[Any]]:
    import python_calamine

    names = workbook.sheet_names
    if sheet is not None and as_atomic(sheet, "sheet").r_type == "character":
        name = as_text(sheet, "sheet")
    else:
        name = names[as_count(1 if sheet is None else sheet, "sheet", 1, len(names)) - 1]
    if name not in names:
        raise RError(f"there is no sheet '{name}', only {', '.join(names)}")
    try:
        return list(
            workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
        )
    except python_calamine.CalamineError as error:
        raise RError(f"the sheet '{name}' is damaged: {error}") from None


def _within(rows: list[list[Any]], area: re.Match[str]) -> list[list[Any]]:
    def number(letters: str) -> int:
        return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))

    top, bottom = sorted((int(area[3]), int(area[5] or area[3])))
    left, right = sorted((number(area[2]), number(area[4] or area[2])))
    require_memory((bottom - top + 1) * (right - left + 1), "'range'", bytes_each=32)
    rows = (rows + [[]] * bottom)[top - 1 : bottom]
    return [(row + [""] * right)[left - 1 : right] for row in rows]


def _trimmed(rows: list[list[Any]], has_header: bool, n_max: Any) -> list[list[Any]]:
    """The smallest block that holds all the filled cells of the rows wanted."""
    first = next((i for i, row in enumerate(rows) if row.count("") < len(row)), len(rows))
    count = as_number(n_max, "n_max")
    rows = rows[first : first + has_header + int(count) if 0 <= count < len(rows) else None]
    while rows and rows[-1].count("") == len(rows[-1]):
        rows.pop()
    filled = [j for j, column in enumerate(zip(*rows)) if column.count("") < len(column)]
    return [row[filled[0] : filled[-1] + 1] for row in rows]


def _cleaned(cell: Any, trims: bool, missing: set[str]) -> Any:
    """None, a truth, a number, text or a moment."""
    if isinstance(cell, datetime.timedelta):
        return _DAY_ZERO + cell
    if isinstance(cell, datetime.time):
        return datetime.datetime.combine(_DAY_ZERO, cell)
    if type(cell) is datetime.date:
        return datetime.datetime.combine(cell, datetime.time())
    cell = cell.strip(" \t") if trims and isinstance(cell, str) else cell
    return None if (isinstance(cell, str) or len(missing) > 1) and _as_text(cell) in missing else cell


def _as_text(cell: Any) -> str | None:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return None if cell is None else str(cell).removesuffix(".0" * isinstance(cell, float))


def _repaired(names: list[str]) -> list[str]:
    counts = Counter(names)
    return [name if name and counts[name] == 1 else f"{name}...{j}" for j, name in enumerate(names, 1)]


def _column(cells: list[Any], wanted: str, name: str) -> Any:
    kinds = set(map(type, cells)) - {type(None)}
    if wanted == "guess":
        plain: dict[str, set[type]] = {
            "logical": {bool},
            "numeric": {bool, int, float},
            "date": {datetime.datetime},
        }
        wanted = next((own for own, allowed in plain.items() if kinds <= allowed), "text")
    if wanted == "text":
        return Vector(storage.strings(map(_as_text, cells)))
    numbers = [_as_number(cell, wanted) for cell in cells]
    if lost := [cell for cell, number in zip(cells, numbers) if number is None and cell is not None]:
        warn(f"column '{name}' should be {wanted}, so '{lost[0]}' and any like it became NA")
    data = np.array([storage.NA_DOUBLE if number is None else number for number in numbers], dtype=float)
    if wanted == "date":
        return structure(Vector(data), **{"class": ["POSIXct", "POSIXt"], "tzone": "UTC"})
    return Vector(storage.coerce(data, "logical") if wanted == "logical" else data)


def _as_number(cell: Any, wanted: str) -> float | None:
    if cell is None or isinstance(cell, datetime.datetime) != (wanted == "date"):
        return None
    if isinstance(cell, datetime.datetime):
        return (cell - _EPOCH).total_seconds()
    if isinstance(cell, str):
        return (
            {"TRUE": 1, "FALSE": 0}.get(cell.upper()) if wanted == "logical" else storage.parse_number(cell)
        )
    return float(cell)
