"""What is running, and how much room a value takes."""

from __future__ import annotations

import platform
import sys
from typing import Any

import numpy as np

from rlike.base.text.formatting import format as r_format
from rlike.base.vectors.attributes import attributes
from rlike.language import export, method
from rlike.language.generics import render
from rlike.language.index import PUBLIC
from rlike.printing.cells import number_cell
from rlike.printing.layouts import lines
from rlike.values import DataFrame, List, Record, Unsupported, Vector, as_value
from rlike.values.inputs import as_choice, as_digits, as_number

_LIBRARIES = ("numpy", "scipy", "numba", "pandas", "matplotlib")
_BYTES_OF_ELEMENT = {"logical": 4, "integer": 4, "double": 8, "complex": 16, "character": 8, "list": 8}
# As ?Memory says of a 64-bit R: short vectors come in a few sizes, after a header.
_SMALL_SIZES, _HEADER, _ATTRIBUTE = (0, 8, 16, 32, 48, 64, 128), 48, 112
_POWER_OF_UNIT = {"b": 0, "B": 0} | {
    prefix + suffix: power for power, prefix in enumerate("KMGT", 1) for suffix in ("b", "B", "iB")
}


class SessionInfo(Record):
    """What `sessionInfo` gives."""

    R_CLASS = ("sessionInfo",)
    version: str
    platform: str
    libraries: List


@export
def sessionInfo() -> SessionInfo:
    """The versions of rlike, Python and the libraries that computed the results."""
    loaded = [name for name in _LIBRARIES if name in sys.modules]
    return SessionInfo(
        {
            "version": f"rlike {PUBLIC.__version__} on Python {platform.python_version()}",
            "platform": platform.platform(),
            "libraries": {name: sys.modules[name].__version__ for name in loaded},
        }
    )


@method(render, SessionInfo)
def _render_session(x: SessionInfo) -> str:
    versions = ", ".join(f"{name} {version}" for name, version in x.libraries.named_elements())
    return lines([x.version, f"Platform: {x.platform}", f"Libraries: {versions}"])


def _vector_bytes(contents: int) -> int:
    return _HEADER + next((size for size in _SMALL_SIZES if size >= contents), -(-contents // 8) * 8)


def _bytes_in_r(x: Any) -> int:
    if x is None:
        return 0
    if callable(x) or (value := as_value(x)).r_type not in _BYTES_OF_ELEMENT:
        raise Unsupported("object.size() measures data, not functions, code or environments")
    size = _vector_bytes(_BYTES_OF_ELEMENT[value.r_type] * len(value))
    if isinstance(value, List):
        size += sum(map(_bytes_in_r, value))
    elif value.r_type == "character" and isinstance(value, Vector):
        size += sum(_vector_bytes(len(text.encode()) + 1) for text in set(value.flat) - {None})
    for name, attribute in (attributes(value) or List()).named_elements():
        # Rows that are just numbered are kept as two integers.
        is_compact = name == "row.names" and isinstance(value, DataFrame) and value.row_names is None
        size += _ATTRIBUTE + (_vector_bytes(8) if is_compact else _bytes_in_r(attribute))
    return size


@export
def object_size(x: Any) -> Vector:
    """The bytes that R would need for this value.

    >>> object_size(numeric(1000))
    8048 bytes
    """
    return Vector(np.array([float(_bytes_in_r(x))]), attributes={"class": ("object_size",)})


@method(r_format, "object_size")
def _format_size(x: Any, units: Any = "b", digits: Any = 1) -> str:
    size, unit = as_number(x, "x"), as_choice(units, "units", (*_POWER_OF_UNIT, "auto"))
    if unit == "auto":
        unit = ("b", "Kb", "Mb", "Gb", "Tb")[sum(size >= 1024**power for power in range(1, 5))]
    if not _POWER_OF_UNIT[unit]:
        return f"{number_cell(size, 15)} bytes"
    amount = round(size / 1024 ** _POWER_OF_UNIT[unit], as_digits(digits))
    return f"{number_cell(amount, 15)} {unit if 'i' in unit else unit.capitalize()}"


@method(render, "object_size")
def _render_size(x: Any, units: Any = "b", digits: Any = 1) -> str:
    return _format_size(x, units, digits) + "\n"
