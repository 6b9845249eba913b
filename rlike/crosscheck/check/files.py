"""The files that a run wrote, as data that can be recorded and compared."""

from __future__ import annotations

import contextlib
import csv
import hashlib
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from rlike.base.io.rds_rdata import readRDS, saved_variables
from rlike.crosscheck.check.scratch import View
from rlike.crosscheck.comparison import Tolerance, differences, is_data
from rlike.crosscheck.printouts import output_differences
from rlike.values import List, RError, Value
from rlike.values.interop.json_values import from_plain, to_plain

_FIGURES = (".pdf", ".png", ".jpg", ".jpeg", ".svg", ".gif", ".tif", ".tiff", ".bmp", ".eps", ".ps")


class Written(NamedTuple):
    """`kind` is "text", "value", "bytes" (known by a digest), "figure" (not compared) or "removed"."""

    kind: str
    contents: Any = None


def written_in(view: View) -> dict[str, Written]:
    return {name: _described(path, view) for name, path in view.written().items()}


def _described(path: Path | None, view: View) -> Written:
    if path is None or path.suffix.lower() in _FIGURES:
        return Written("removed" if path is None else "figure")
    with contextlib.suppress(RError):
        if path.suffix.lower() == ".rds":
            return Written("value", to_plain(_data_in(readRDS(path))))
        if path.suffix.lower() in (".rdata", ".rda"):
            # The stream is compared after each statement.
            saved = {name: x for name, x in saved_variables(path).items() if name != ".Random.seed"}
            return Written("value", to_plain(_data_in(List(saved))))
    try:
        return Written("text", view.as_outside(path.read_text(encoding="utf-8")))
    except UnicodeDecodeError:
        return Written("bytes", hashlib.sha256(path.read_bytes()).hexdigest())


def _data_in(x: Any) -> Any:
    """A value without the functions, code and environments in it, which are not compared."""
    if not is_data(x):
        return None
    if isinstance(x, Value):
        x = x.copy()
        x.attributes = {name: each for name, each in x.attributes.items() if name == "class" or is_data(each)}
    if isinstance(x, List):
        x.elements = list(map(_data_in, x.elements))
    return x


def file_differences(
    ours: dict[str, Written], theirs: dict[str, Written], tolerance: Tolerance, is_port: bool
) -> Iterator[tuple[str, str]]:
    """Each file's name with a message. Python written by hand may draw and save other things than R."""
    for name in sorted(ours.keys() | theirs):
        own, other = ours.get(name), theirs.get(name)
        if own and other:
            found = _content_differences(name, own, other, tolerance, is_port)
            yield from ((name, message) for message in found)
        elif (one := own or other) and (is_port or (other and other.kind != "figure")):
            verb = "removes" if one.kind == "removed" else "writes"
            yield name, f"only {'Python' if own else 'R'} {verb} the file {name}"


def _content_differences(
    name: str, ours: Written, theirs: Written, tolerance: Tolerance, is_port: bool
) -> Iterator[str]:
    if ours.kind == theirs.kind == "value":
        yield from differences(from_plain(ours.contents), from_plain(theirs.contents), tolerance, name)
    elif ours.kind == theirs.kind == "text":
        own, other = ours.contents, theirs.contents
        if not is_port and name.lower().endswith(".csv"):
            own, other = _cells(own), _cells(other)
        yield from output_differences(own, other, tolerance, f"the file {name}")
    elif ours != theirs:
        yield f"the file {name} differs"


def _cells(text: str) -> str:
    """A CSV file without what pandas and R write differently: quotes, row numbers, NA and TRUE."""
    rows = list(csv.reader(io.StringIO(text)))
    if rows and rows[0][:1] == [""] and all(row[0].isdigit() for row in rows[1:] if row):
        rows = [row[1:] for row in rows]
    alike = {"": "NA", "True": "TRUE", "False": "FALSE"}
    return "\n".join(",".join(alike.get(cell, cell) for cell in row) for row in rows)
