"""R values as plain JSON data, exactly, and back. The data sets and the recorded R answers use it."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray
from rlike.values.interop.from_python import as_value
from rlike.values.restoring import as_its_class as as_its_class
from rlike.values.times.classes import CalendarTime
from rlike.values.types import storage
from rlike.values.types.array import Array, Table
from rlike.values.types.factor import Factor
from rlike.values.types.frame import DataFrame
from rlike.values.types.list_array import ListArray
from rlike.values.types.lists import List
from rlike.values.types.vector import Vector


def to_plain(x: Any) -> dict[str, Any] | None:
    """Code becomes its text."""
    if x is None:
        return None
    value = as_value(x)
    if isinstance(value, CalendarTime):
        value, classes = value.unclassed(), value.r_class
        value.attributes["class"] = classes
    if not isinstance(value, Vector | List):
        return {"type": "character", "values": [repr(value)]}
    plain: dict[str, Any] = {"type": value.r_type}
    if isinstance(value, Vector):
        plain["values"] = _items(value.flat)
    else:
        plain["values"] = [to_plain(element) for element in value]
    shaped = value.cell_numbers if isinstance(value, ListArray) else value
    if isinstance(shaped, Array):
        dimnames = [None if labels is None else labels.tolist() for labels in shaped.dimnames]
        plain |= {"dim": list(shaped.shape), "dimnames": dimnames, "table": isinstance(shaped, Table)}
        plain["axis_names"] = shaped.axis_names and list(shaped.axis_names)
    elif value.r_names is not None:
        plain["names"] = value.r_names.tolist()
    if isinstance(value, Factor):
        plain |= {"levels": value.levels.tolist(), "ordered": value.ordered}
    if isinstance(value, DataFrame):
        plain |= {
            "n_rows": value.n_rows,
            "row_names": None if value.row_names is None else value.row_names.tolist(),
        }
    if value.attributes:
        plain["attributes"] = {
            k: list(v) if k == "class" else to_plain(v) for k, v in value.attributes.items()
        }
    return plain


def _items(data: AnyArray) -> list[Any]:
    def item(x: Any) -> Any:
        return str(x) if isinstance(x, complex) or (isinstance(x, float) and not math.isfinite(x)) else x

    return [None if lost else item(x) for x, lost in zip(data.tolist(), storage.is_true_na(data).tolist())]


def from_plain(plain: dict[str, Any] | None) -> Any:
    if plain is None:
        return None
    r_type, names = plain["type"], plain.get("names")
    attributes = {
        k: tuple(v) if k == "class" else from_plain(v) for k, v in plain.get("attributes", {}).items()
    }
    if r_type == "list":
        elements = [from_plain(element) for element in plain["values"]]
        if "dim" in plain:
            cells = ListArray(elements, plain["dim"], plain["dimnames"], plain["axis_names"])
            cells.attributes = attributes
            return cells
        if "n_rows" not in plain:
            return as_its_class(List(elements, names, attributes))
        rows = plain["row_names"]
        row_names = None if rows is None else np.array(rows, dtype=None if rows else np.int32)
        frame = DataFrame(elements, names, row_names, plain["n_rows"])
        frame.attributes = attributes
        return frame
    parse: Any = {"double": float, "complex": complex}.get(r_type, lambda item: item)
    items = [storage.NA_OF[r_type] if item is None else parse(item) for item in plain["values"]]
    data = np.array(items, dtype=storage.DTYPES[r_type])
    if "levels" in plain:
        factor = Factor(data, plain["levels"], names, plain["ordered"])
        factor.attributes = attributes
        return factor
    if "dim" in plain:
        kind = Table if plain["table"] else Array
        return kind(data.reshape(plain["dim"], order="F"), plain["dimnames"], plain["axis_names"], attributes)
    return as_its_class(Vector(data, names, attributes))
