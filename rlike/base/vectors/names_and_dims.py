"""Shapes and names. R's `names(x) <- v` is `x = set_names(x, v)`."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.base.vectors.coercion import as_character
from rlike.language import export
from rlike.language.dispatch import users_method
from rlike.numeric.execution.memory import require_memory
from rlike.values import (
    Array,
    Classed,
    DataFrame,
    Integer,
    List,
    RError,
    RStops,
    Unsupported,
    Value,
    Vector,
    as_atomic,
    as_value,
)
from rlike.values.inputs import as_count, as_flag, as_text, numeric_vector
from rlike.values.interop.from_python import held
from rlike.values.types import storage
from rlike.values.types.list_array import ListArray, numbered, rearranged
from rlike.values.types.scalars import NA_integer_
from rlike.values.types.vector import Labels, numbered_labels, plain_vector


def _grid(x: Any) -> Value:
    """The value that carries the shape and labels."""
    return numbered(x) if isinstance(x, ListArray) else as_value(x, copy=False)


def _extents(x: Any) -> tuple[int, ...] | None:
    if own := users_method("dim", x):
        return tuple(map(int, as_atomic(own(x), "dim").doubles())) or None
    if isinstance(x, Array):
        return x._data.shape
    value = _grid(x)
    if isinstance(value, DataFrame):
        return value.n_rows, len(value)
    return value.shape if isinstance(value, Array) else None


def _vector_of(labels: Labels) -> Any:
    return None if labels is None else plain_vector(labels)


def _labels_from(value: Any) -> Labels:
    if value is None:
        return None
    if isinstance(value, Vector):
        return value.texts()
    given = as_value(value)
    return as_atomic(as_character(given) if isinstance(given, List) else given, "value").texts()


@export(generic=True, returns="count", traits=("asks", "harmless"))
def length(x: Any) -> int:
    """The number of elements. A data frame's are its columns."""
    return Integer(1 if callable(x) and not isinstance(x, Value) else len(as_value(x, copy=False)))


@export
def lengths(x: Any, use_names: bool = True) -> Vector:
    """The length of each element of a list."""
    value = as_value(x)
    counts = np.array([length(e) for e in value], dtype=np.int32)
    if isinstance(value, Array | ListArray) and len(value.shape) > 1:
        return Array(counts.reshape(value.shape, order="F"), value.dimnames if use_names else None)
    return Vector(counts, value.r_names if use_names else None)


@export(generic=True)
def dim(x: Any) -> Vector | Any:
    """The extent of each dimension, or None for a plain vector."""
    extents = _extents(x)
    if extents is None:
        return None
    return plain_vector(np.array(extents, np.int32 if max(extents) <= storage.LARGEST_INTEGER else float))


@export(returns="count", traits=("harmless",))
def nrow(x: Any) -> int | Any:
    """The number of rows, or None for a plain vector."""
    extents = _extents(x)
    return None if extents is None else Integer(extents[0])


@export(returns="count", traits=("harmless",))
def ncol(x: Any) -> int | Any:
    """The number of columns, or None for a plain vector."""
    extents = _extents(x)
    return None if extents is None else Integer(extents[1]) if len(extents) > 1 else NA_integer_


@export(returns="count")
def NROW(x: Any) -> int:
    """The number of rows, counting a vector as one column."""
    return length(x) if _extents(x) is None else nrow(x)


@export(returns="count")
def NCOL(x: Any) -> int:
    """The number of columns, counting a vector as one column."""
    extents = _extents(x) or ()
    return Integer(extents[1] if len(extents) > 1 else x is not None)


@export(generic=True, returns="text")
def names(x: Any) -> Vector | Any:
    """The names of the elements, or None."""
    return _vector_of(as_value(x, copy=False).r_names)


@export(generic=True)
def dimnames(x: Any) -> List | Any:
    """A list with the labels along each dimension, or None."""
    value = _grid(x)
    if isinstance(value, DataFrame):
        return List([Vector(value.row_labels()), names(value)])
    if isinstance(value, Array) and value.has_dimnames:
        return List(map(_vector_of, value.dimnames), value.axis_names)
    return None


def _labels_along(x: Any, axis: int, do_null: Any, prefix: Any) -> Any:
    labels = dimnames(x)
    found = labels.elements[axis] if labels is not None and axis < len(labels) else None
    if found is None and not as_flag(do_null, "do_NULL"):
        count = NCOL(x) if axis else NROW(x)
        return Vector(numbered_labels(count, as_text(prefix, "prefix")))
    return found


@export(returns="text")
def rownames(x: Any, do_NULL: bool = True, prefix: str = "row") -> Vector | Any:
    """The row names, or None."""
    return _labels_along(x, 0, do_NULL, prefix)


@export(returns="text")
def colnames(x: Any, do_NULL: bool = True, prefix: str = "col") -> Vector | Any:
    """The column names, or None."""
    value = as_value(x, copy=False)
    return names(value) if isinstance(value, DataFrame) else _labels_along(value, 1, do_NULL, prefix)


@export(returns="text")
def row_names(x: Any) -> Vector | Any:
    """The row names, or None."""
    return rownames(x)


@export(r_name="names<-", generic=True, returns="elementwise")
def set_names(x: Any, value: Any) -> Any:
    """R's `names(x) <- value`, as a new value."""
    result, labels = as_value(x).copy(), _labels_from(value)
    if labels is not None and len(labels) > len(result):
        raise RStops(f"{len(labels)} names were given for {len(result)} elements")
    if isinstance(result, DataFrame) and labels is None:
        labels = np.full(len(result), "", dtype=object)
    if labels is not None and len(labels) < len(result):
        labels = storage.take(labels, np.arange(len(result)))
    result.r_names = labels
    if isinstance(result, Array) and result.ndim == 1:
        result.dimnames = (result.r_names,)
    return None if x is None else result


@export(order=("nm",))
def setNames(object: Any = None, nm: Any = None) -> Any:
    """A value with new names."""
    return set_names(nm if object is None else object, nm)


@export(returns=("rearranged", "elementwise"))
def unname(obj: Any) -> Any:
    """A value without names or dimnames."""
    result = set_names(obj, None)
    return set_dimnames(result, None) if isinstance(result, Array) else result


@export(r_name="dimnames<-", returns="elementwise")
def set_dimnames(x: Any, value: Any) -> Any:
    """R's `dimnames(x) <- value`, as a new value."""
    if isinstance(x, ListArray):
        return rearranged(x, set_dimnames(numbered(x), value))
    target = as_value(x)
    given = List(value) if isinstance(value, list | tuple) else List() if value is None else as_value(value)
    if not isinstance(given, List):
        raise RStops("dimnames must be a list, with one element for each dimension")
    if isinstance(target, DataFrame) and len(given) == 2:
        return set_names(set_rownames(target, given.elements[0]), given.elements[1])
    if not isinstance(target, Array):
        raise RStops("only a matrix, array or data frame can have dimnames")
    if len(given) > target.ndim:
        raise RStops(f"{len(given)} sets of names were given for {target.ndim} dimensions")
    room = target.ndim - len(given)
    titles = None if given.r_names is None else [*given.r_names, *[""] * room]
    labelled = Array(target.data, [*map(_labels_from, given), *[None] * room], titles)
    result = target.copy()
    result.dimnames, result.axis_names = labelled.dimnames, labelled.axis_names
    result.r_names = labelled.r_names
    return result


def _set_along(x: Value, axis: int, value: Any) -> Any:
    if isinstance(x, ListArray):
        return rearranged(x, _set_along(numbered(x), axis, value))
    if not isinstance(x, Array) or axis >= x.ndim:
        if value is None:
            return x
        raise RStops(f"a {x.r_class[0]} has no {('rows', 'columns')[axis]} to name")
    labels = dimnames(x) if x.has_dimnames else List([None] * x.ndim)
    labels.elements[axis] = held(value)
    return set_dimnames(x, labels)


@export(r_name="rownames<-", returns="elementwise")
def set_rownames(x: Any, value: Any) -> Any:
    """R's `rownames(x) <- value`, as a new value."""
    target = as_value(x)
    if not isinstance(target, DataFrame):
        return _set_along(target, 0, value)
    result = target.copy()
    result.row_names = None if value is None else checked_row_names(as_atomic(value, "value"), target.n_rows)
    return result


def checked_row_names(given: Vector, n_rows: int) -> Any:
    labels = given.flat if given.r_type == "integer" and given.has_numbers else given.texts()
    if len(labels) != n_rows:
        raise RStops(f"{len(labels)} row names were given for {n_rows} rows")
    if storage.is_na(labels).any():
        raise RError("a data frame's row names cannot be NA")
    distinct, counts = np.unique(labels, return_counts=True)
    if (counts > 1).any():
        raise RStops(f"a data frame's row names must differ, but '{distinct[counts > 1][0]}' is repeated")
    return labels


@export(r_name="row.names<-", returns="elementwise")
def set_row_names(x: Any, value: Any) -> Any:
    """R's `row.names(x) <- value`, as a new value."""
    return set_rownames(x, value)


@export(r_name="colnames<-", returns="elementwise")
def set_colnames(x: Any, value: Any) -> Any:
    """R's `colnames(x) <- value`, as a new value."""
    target = as_value(x)
    return set_names(target, value) if isinstance(target, DataFrame) else _set_along(target, 1, value)


@export(r_name="dim<-", generic=True, returns="elementwise")
def set_dim(x: Any, value: Any) -> Any:
    """R's `dim(x) <- value`, as a new value."""
    target = as_value(x)
    if isinstance(target, List) and not isinstance(target, DataFrame):
        return rearranged(target, set_dim(numbered(target), value))
    if not isinstance(target, Vector) or isinstance(target, Classed):
        raise Unsupported(f"a {target.r_class[0]} with dimensions is not supported")
    if value is None:
        return Vector(target.flat, None if isinstance(target, Array) else target.r_names)
    shape = [as_count(extent, "value") for extent in numeric_vector(value, "value").tolist()]
    if math.prod(shape) != len(target) or not shape:
        raise RStops(f"{len(target)} elements cannot have dimensions {' x '.join(map(str, shape))}")
    return Array(target.flat.reshape(shape, order="F"), attributes=dict(target.attributes))


@export(r_name="length<-", generic=True, returns="elementwise")
def set_length(x: Any, value: Any) -> Any:
    """R's `length(x) <- value`, as a new value: cut short, or padded with NA."""
    target = as_value(x)
    size = as_count(value, "value")
    require_memory(3 * size, f"a vector of length {size}")
    result = (List(target, target.r_names) if isinstance(target, DataFrame) else target).take(np.arange(size))
    if result.r_names is not None:
        result.r_names[len(target) :] = ""
    return result


@export(generic=True)
def labels(object: Any) -> Any:
    """The names, or a list of the labels along each dimension. Numbers stand in where there are none."""
    value = as_value(object, copy=False)
    if "dist" in value.r_class:
        return value.attributes.get("Labels")
    if (extents := dim(value)) is None:
        return Vector(numbered_labels(len(value)) if value.r_names is None else value.r_names)
    given = dimnames(value) or List([None] * len(extents))
    return List((numbered_labels(n) if own is None else own for own, n in zip(given, extents)), given.r_names)
