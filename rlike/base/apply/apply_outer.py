"""Applying a function over the margins of an array, or over all pairs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from rlike.base.apply.columnwise import form_of
from rlike.base.apply.in_turn import remaining
from rlike.base.apply.lapply import as_function, given_as, shapes_of
from rlike.base.linalg.matrices import as_array_like, axes_of
from rlike.base.vectors.building import flattened
from rlike.language import export
from rlike.numeric.arrays import AnyArray
from rlike.numeric.execution.memory import require_memory
from rlike.values import Array, List, RStops, Vector, as_atomic
from rlike.values.inputs import numeric_vector
from rlike.values.interop.from_python import held
from rlike.values.types import storage
from rlike.values.types.array import plain_array
from rlike.values.types.list_array import ListArray
from rlike.values.types.vector import Labels, plain_vector


@export(calls=True, returns="vector", rows=("X",))
def apply(X: Any, MARGIN: Any, FUN: Any, *args: Any, simplify: bool = True, **kwargs: Any) -> Any:
    """Apply a function to each row (`MARGIN=1`), column (2) or cell (`c(1, 2)`) of a matrix or array."""
    function, value = as_function(FUN), as_array_like(X, "X")
    if not isinstance(value, Array):
        raise RStops("'X' must be a matrix, array or data frame: for a vector use sapply()")
    outer_axes = axes_of(value, MARGIN, "MARGIN")
    inner_axes = [axis for axis in range(value.ndim) if axis not in outer_axes]
    inner, outer = _along(value, inner_axes), _along(value, outer_axes)
    form = form_of(function, len(outer), kwargs, of_matrices=inner.ndim > 1)
    if form and simplify and len(value) and not args:
        columns = value.data.transpose([*inner_axes, *outer_axes]).reshape(len(inner), -1, order="F")
        if (together := form(columns)) is not None:
            if together.ndim == 1:
                return _one_for_each(together, outer)
            return _several_for_each(together.data, None, inner, outer)
    # With the outer axes reversed, the slices follow one another in R's order.
    stack = np.ascontiguousarray(value.data.transpose([*outer_axes[::-1], *inner_axes]))
    slices = stack.reshape(len(outer), *(inner.shape or (1,)))
    is_flat, names = inner.ndim < 2, inner.r_names
    function = given_as("newX[, i]", function)
    found: list[Any] = []
    positions: Iterable[int] = range(len(slices))
    if inner.ndim == 1:
        rows = plain_array(slices, (None, names))
        positions = remaining(function, found, len(slices), rows, (args, kwargs))
    for at in positions:
        part = plain_vector(slices[at], names) if is_flat else inner.with_labels_only(slices[at])
        found.append(held(function(part, *args, **kwargs)))
    if not found:
        return Vector(value.flat[:0])
    return _assembled(found, inner, outer) if simplify else List(found, outer.r_names)


def _along(x: Array, axes: list[int]) -> Array:
    """An array of no real contents, with the extents and labels of some of x's dimensions."""
    shape, titles = x.shape, x.axis_names
    return plain_array(
        np.empty([shape[axis] for axis in axes], np.int8),
        tuple([x._dimnames[axis] for axis in axes]),
        titles and tuple([titles[axis] for axis in axes]),
    )


def _one_for_each(flat: Vector, outer: Array) -> Vector:
    if outer.ndim == 1:
        return flat.like(flat.data, outer.r_names)
    data = flat.plain()
    return outer.with_labels_only(data.reshape(outer.shape, order="F"))


def _assembled(results: list[Any], inner: Array, outer: Array) -> Any:
    values = shapes_of(results)
    if len(set(map(len, values))) > 1 or any(isinstance(x, List) for x in values):
        if outer.ndim == 1:
            return List(results, outer.r_names)
        return ListArray(results, outer.shape, outer.dimnames, outer.axis_names)
    flat = flattened(results, None, use_names=False)
    if flat is None or not len(flat):
        return flat
    if len(values[0]) == 1:
        return _one_for_each(flat, outer)
    data = flat.plain()
    labels = values[0].r_names
    if labels is not None and any(x.r_names is None or x.r_names.tolist() != labels.tolist() for x in values):
        labels = None
    return _several_for_each(data, labels, inner, outer)


def _several_for_each(data: AnyArray, labels: Labels, inner: Array, outer: Array) -> Array:
    shape = (data.size // len(outer), *outer.shape)
    keeps_title = labels is not None and inner.axis_names is not None and inner.shape == shape[:1]
    title = inner.axis_names[0] if keeps_title and inner.axis_names else ""
    return Array(
        data.reshape(shape, order="F"),
        (labels, *outer.dimnames),
        outer.axis_names and (title, *outer.axis_names),
    )


@export(calls=True)
def outer(X: Any, Y: Any, FUN: Any = "*", *args: Any, **kwargs: Any) -> Array:
    """A vectorised function of every pair of elements; by default their product, R's `%o%`."""
    x, y = as_atomic(X, "X"), as_atomic(Y, "Y")
    require_memory(3 * len(x) * len(y), f"a {len(x)} x {len(y)} outer product")
    if isinstance(FUN, str) and FUN == "*":
        data = _products(x, y)
    else:
        pairs = x.like(storage.recycled(x.flat, len(x) * len(y))), y.like(y.flat.repeat(len(x)))
        data = as_array_like(as_function(FUN)(*pairs, *args, **kwargs), "FUN's result").flat
    if len(data) != len(x) * len(y):
        raise RStops(f"'FUN' must be vectorised: it gave {len(data)} values for {len(x) * len(y)} pairs")
    data = data.reshape((*x.shape, *y.shape), order="F")
    if not (isinstance(x, Array) or isinstance(y, Array)):
        return Array(data, (x.r_names, y.r_names))
    sides = [v if isinstance(v, Array) else Array(v.data, (v.r_names,)) for v in (x, y)]
    titles = [title for side in sides for title in side.axis_names or [""] * side.ndim]
    has_titles = any(side.axis_names for side in sides)
    return Array(data, (*sides[0].dimnames, *sides[1].dimnames), titles if has_titles else None)


def _products(x: Vector, y: Vector) -> AnyArray:
    a, b = (v.flat if v.r_type == "complex" else numeric_vector(v, name) for v, name in ((x, "X"), (y, "Y")))
    return np.asarray(storage.quietly(np.einsum, "i,j->ij", b, a)).ravel()
