"""Values to and from rpy2's objects, exactly."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.crosscheck.session import interface, r_function
from rlike.language import export
from rlike.language.code import Formula, Language
from rlike.numeric.arrays import AnyArray
from rlike.syntax.deparse import deparse
from rlike.values import Array, DataFrame, Factor, List, RError, Table, Value, Vector, as_value
from rlike.values.restoring import as_its_class
from rlike.values.times.classes import CalendarTime
from rlike.values.types import storage
from rlike.values.types.list_array import ListArray

_STRUCTURAL = ("names", "dim", "dimnames", "class")
_OWN_STRUCTURE = {"factor": "levels", "data.frame": "row.names"}
_ATOMIC = {
    "LGLSXP": "logical",
    "INTSXP": "integer",
    "REALSXP": "double",
    "CPLXSXP": "complex",
    "STRSXP": "character",
}


@export(r_name="to_r")
def to_r(x: Any) -> Any:
    """An R value, NumPy array or pandas object as an rpy2 object. Needs `rlike[r]`."""
    r = interface()
    if x is None:
        return r.NULL
    value = as_value(x, copy=False)
    if isinstance(value, CalendarTime):
        value, classes = value.unclassed(), value.r_class
        value.attributes["class"] = classes
    if isinstance(value, Language):
        read = "function(x) stats::as.formula(x, globalenv())" if isinstance(value, Formula) else "str2lang"
        return r_function(read)(to_r(deparse(value.node)))
    if not isinstance(value, Vector | List):
        raise RError(f"a {value.r_class[0]} cannot be given to R")
    body = _vector_to_r(value.flat) if isinstance(value, Vector) else r.ListSexpVector(list(map(to_r, value)))
    attributes = _attributes_of(value)
    named_attributes = r.ListSexpVector(list(map(to_r, attributes.values())))
    dress = r_function("function(x, values, names) { attributes(x) <- stats::setNames(values, names); x }")
    return dress(body, named_attributes, r.StrSexpVector(list(attributes))) if attributes else body


def _vector_to_r(data: AnyArray) -> Any:
    r, r_type = interface(), storage.type_of(data)
    if r_type == "character":
        try:
            return r.StrSexpVector([r.NA_Character if text is None else text for text in data.tolist()])
        except ValueError:
            raise RError("it holds bytes that are not valid text") from None
    if r_type == "complex":
        return r.ComplexSexpVector(data.tolist())
    if r_type == "logical":
        return r_function("as.logical")(_vector_to_r(storage.coerce(data, "integer")))
    vector = r_function("double" if r_type == "double" else "integer")(len(data))
    if len(data):
        np.asarray(vector.memoryview())[:] = data
    return vector


def _attributes_of(x: Value) -> dict[str, Any]:
    attributes: dict[str, Any] = {}
    if isinstance(x, ListArray):
        attributes = _attributes_of(x.cell_numbers)
    elif isinstance(x, Array):
        attributes["dim"] = Vector(np.array(x.shape))
        if x.has_dimnames:
            attributes["dimnames"] = List(
                [None if own is None else Vector(own) for own in x.dimnames], x.axis_names
            )
    elif x.r_names is not None:
        attributes["names"] = Vector(x.r_names)
    if isinstance(x, Factor):
        attributes["levels"] = Vector(x.levels)
    if isinstance(x, DataFrame):
        numbered = np.array([storage.NA_OF["integer"], -x.n_rows] if x.n_rows else [], dtype=np.int32)
        attributes["row.names"] = Vector(numbered if x.row_names is None else x.row_names)
    attributes |= x.attributes
    if x.explicit_class is not None:
        attributes["class"] = x.explicit_class
    return attributes


@export(r_name="from_r")
def from_r(x: Any) -> Any:
    """An rpy2 object as an R value. Calls and functions become their text. Needs `rlike[r]`."""
    kind = x.typeof.name
    if kind == "NILSXP":
        return None
    if kind not in _ATOMIC and kind != "VECSXP":
        describe = r_function("function(held) paste(trimws(deparse(held[[1]], 500)), collapse = ' ')")
        return from_r(describe(interface().ListSexpVector([x])))
    given = {name: from_r(x.do_slot(name)) for name in x.list_attrs()}
    classes = tuple(given.get("class", ()))
    names = given["names"].data if "names" in given else None
    structural = (*_STRUCTURAL, *(_OWN_STRUCTURE.get(name) for name in classes))
    extras = {name: value for name, value in given.items() if name not in structural}
    if "factor" in classes:
        factor = Factor(_data_from_r(x, "integer"), given["levels"].data, names, "ordered" in classes)
        factor.attributes |= extras
        return factor
    if classes and classes not in (("table",), ("data.frame",)):
        extras["class"] = classes
    if "data.frame" in classes:
        is_numbered = r_function("function(x) .row_names_info(x) <= 0")(x)[0]
        rows = given["row.names"]
        frame = DataFrame(list(map(from_r, x)), names, None if is_numbered else rows.data, len(rows))
        frame.attributes = extras
        return frame
    if "dim" not in given:
        if kind == "VECSXP":
            return as_its_class(List(list(map(from_r, x)), names, extras))
        return as_its_class(Vector(_data_from_r(x, _ATOMIC[kind]), names, extras))
    dimnames = given.get("dimnames")
    labels = None if dimnames is None else [None if own is None else own.data for own in dimnames]
    axis_names = None if dimnames is None else dimnames.r_names
    shape = given["dim"].data.tolist()
    if kind == "VECSXP":
        cells = ListArray(map(from_r, x), shape, labels, axis_names)
        cells.attributes = extras
        return cells
    shaped = _data_from_r(x, _ATOMIC[kind]).reshape(shape, order="F")
    return (Table if "table" in classes else Array)(shaped, labels, axis_names, extras)


def _data_from_r(x: Any, r_type: str) -> AnyArray:
    if not len(x):
        return np.empty(0, dtype=storage.DTYPES[r_type])
    if r_type == "character":
        return storage.strings(text if isinstance(text, str) else None for text in x)
    if r_type == "complex":
        return np.array(list(x), dtype=complex)
    bare = r_function("function(x) { attributes(x) <- NULL; x }")(x)
    return storage.coerce(np.array(bare.memoryview()), r_type)
