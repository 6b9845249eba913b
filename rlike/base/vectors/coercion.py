"""The as.* functions."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.vectors.building import unlist
from rlike.base.vectors.factors import as_factor
from rlike.language import export
from rlike.language.literals import literal_of
from rlike.syntax.deparse import deparse
from rlike.values import Array, DataFrame, List, RError, RStops, Table, Vector, as_value
from rlike.values.indexing.assignment import elements_of, is_data
from rlike.values.inputs import as_choice, as_flag
from rlike.values.interop.from_python import unboxed
from rlike.values.interop.items import item_text, like_argument, lone_number
from rlike.values.times.classes import SECONDS_IN, Duration
from rlike.values.types import storage
from rlike.values.types.dist import Dist
from rlike.values.types.single import single_position
from rlike.values.types.vector import Positions, plain_vector


def _as_type(x: Any, r_type: str) -> Any:
    if (item := lone_number(x)) is not None:
        if r_type == "double":
            return like_argument(float(item), x)
        if r_type == "character":
            return like_argument(item_text(item), x)
        if r_type == "integer" and abs(item) <= storage.LARGEST_INTEGER:
            return single_position(int(item)) if isinstance(x, Positions) else like_argument(int(item), x)
    value = as_value(x)
    if isinstance(value, List) and r_type == "character":
        return Vector(storage.strings(map(_element_text, value)))
    if isinstance(value, List):
        if any(len(as_value(element)) != 1 for element in value):
            raise RStops(f"a {value.r_class[0]} cannot become a {r_type} vector: use unlist() or as_matrix()")
        value = as_value(unlist(List([_as_type(element, r_type) for element in value])))
    assert isinstance(value, Vector)
    data = value.texts() if r_type == "character" else value.plain() if r_type == "logical" else value.flat
    kind = Positions if isinstance(value, Positions) and r_type == "integer" else plain_vector
    return unboxed(kind(storage.coerce(data, r_type)), x)


def _in_units(x: Any, units: Any) -> Any:
    if isinstance(units, str) and units == "auto":
        return x
    if not isinstance(x, Duration):
        raise RError("'units' applies only to a time difference")
    return x.in_units(as_choice(units, "units", tuple(SECONDS_IN)))


def _element_text(element: Any) -> str | None:
    """An element of a list as one string: a single value as it is, and anything else as R code."""
    value = as_value(element)
    if isinstance(value, Vector) and len(value) == 1 and value.r_type == "character":
        text: str | None = value.texts()[0]
        return text
    return deparse(literal_of(element, simple=True))


@export(generic="as.double", returns="elementwise")
def as_numeric(x: Any = None, units: Any = "auto") -> Any:
    """A plain vector of doubles. A factor gives its codes, and a time difference is taken in `units`."""
    return _as_type(_in_units(x, units), "double")


@export(generic=True, returns="elementwise")
def as_double(x: Any = None, units: Any = "auto") -> Any:
    """A plain vector of doubles."""
    return _as_type(_in_units(x, units), "double")


@export(generic=True, returns="elementwise")
def as_integer(x: Any = None) -> Any:
    """A plain vector of integers, with fractions cut off."""
    return _as_type(x, "integer")


@export(generic=True, returns=("logical", "elementwise"))
def as_logical(x: Any = None) -> Any:
    """A plain logical vector."""
    return _as_type(x, "logical")


@export(generic=True, returns=("text", "elementwise"))
def as_character(x: Any = None) -> Any:
    """A plain vector of strings. A factor gives its labels."""
    return _as_type(x, "character")


@export
def as_complex(x: Any) -> Any:
    """A plain complex vector."""
    return _as_type(x, "complex")


@export(generic=True, returns="elementwise")
def as_vector(x: Any, mode: str = "any") -> Any:
    """A vector without dimensions, names or other attributes."""
    if type(x) in (Vector, Array) and type(mode) is str and mode == "any":
        return plain_vector(x.flat)
    r_type = as_choice(mode, "mode", ("any", "list", "numeric", *storage.TYPES))
    value = as_value(x)
    if r_type == "list" or (r_type == "any" and isinstance(value, List)):
        return as_list(value)
    if x is None and r_type == "any":
        return None
    own = "character" if isinstance(value, Vector) and value.has_text else value.r_type
    return _as_type(x, {"any": own, "numeric": "double"}.get(r_type, r_type))


@export(generic=True, returns="list")
def as_list(x: Any) -> List:
    """A list of the elements, or of a data frame's columns."""
    return List(
        elements_of(x), None if isinstance(x, list | tuple) or not is_data(x) else as_value(x).r_names
    )


@export(generic=True, rows=("x",))
def as_matrix(x: Any, rownames_force: Any = None) -> Array:
    """A matrix from a data frame, from distances, or as one column from a vector."""
    value = as_value(x)
    if isinstance(value, DataFrame):
        result = value.to_matrix()
        if rownames_force is None:
            return result
        rows = value.row_labels() if as_flag(rownames_force, "rownames_force") else None
        return Array(result.data, (rows, result.dimnames[1]))
    if isinstance(value, Dist):
        return value.to_matrix()
    if isinstance(value, Array) and value.ndim == 2:
        return value
    if not isinstance(value, Vector) or x is None:
        raise RError(f"a {'NULL' if x is None else value.r_class[0]} cannot become a matrix")
    return Array(value.plain()[:, None], (value.r_names, None))


@export(rows=("frame",))
def data_matrix(frame: Any, rownames_force: Any = None) -> Array:
    """A numeric matrix from a data frame, with factors and text as their codes."""
    value = as_value(frame)
    if isinstance(value, DataFrame):
        coded = [as_factor(x) if x.r_type == "character" else x for x in value]
        value = value.with_columns(
            [x.with_labels_only(x.data) if x.r_type == "double" else as_integer(x) for x in coded]
        )
    return as_matrix(value, rownames_force)


@export
def as_array(x: Any) -> Array:
    """An array; a vector becomes one of a single dimension."""
    value = as_value(x)
    if not isinstance(value, Vector):
        raise RError(f"a {value.r_class[0]} cannot become an array")
    return value if isinstance(value, Array) else Array(value.data, (value.r_names,))


@export(generic=True)
def as_table(x: Any) -> Table:
    """A table from an array or vector of counts. Missing labels become A, B, C."""
    value = as_array(x)
    lettered = [
        np.array([chr(65 + i % 26) + str(i // 26 or "") for i in range(extent)]) for extent in value.shape
    ]
    labels = [default if own is None else own for own, default in zip(value.dimnames, lettered)]
    return Table(value.data, labels, value.axis_names)
