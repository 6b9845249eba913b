"""Walking a list: to the first element that passes a test, or through every list within it."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function, simplified
from rlike.base.linalg.matrices import axes_of
from rlike.base.vectors.attributes import class_, typeof
from rlike.base.vectors.building import unlist
from rlike.base.vectors.coercion import as_list, as_matrix
from rlike.language import export
from rlike.values import Array, DataFrame, Integer, List, RError, as_value
from rlike.values.inputs import as_choice, as_flag, as_texts
from rlike.values.types.list_array import ListArray
from rlike.values.types.scalars import NA_integer_


@export(calls=True)
def Position(f: Any, x: Any, right: bool = False, nomatch: Any = NA_integer_) -> Any:
    """The position of the first element, or the last, for which a function gives TRUE."""
    test, numbered = as_function(f, "f"), list(enumerate(as_list(x), 1))
    passing = (
        i for i, element in numbered[:: -1 if right else 1] if as_flag(test(element), "the result of f")
    )
    return next(map(Integer, passing), nomatch)


@export(calls=True, returns="nullable")
def Find(f: Any, x: Any, right: bool = False, nomatch: Any = None) -> Any:
    """The first element, or the last, for which a function gives TRUE."""
    position = Position(f, x, right, 0)
    return as_list(x).elements[position - 1] if position else nomatch


@export(calls=True)
def rapply(
    object: Any,
    f: Any,
    classes: Any = "ANY",
    deflt: Any = None,
    how: Any = "unlist",
    *args: Any,
    **kwargs: Any,
) -> Any:
    """A function of each element of the `classes`, in lists at any depth.

    With `how="replace"` other elements stay. With "list" they become `deflt`, and "unlist" then flattens.
    """
    function, wanted = as_function(f, "f"), set(as_texts(classes, "classes"))
    how = as_choice(how, "how", ("unlist", "list", "replace"))

    def visit(x: Any) -> Any:
        if isinstance(x, List):
            results = List(map(visit, x), x.r_names)
            if how == "replace":
                results, elements = x.copy(), results.elements
                results.elements = elements
            return results
        own = {"ANY", *class_(x), *["numeric"] * (typeof(x) == "double" and "matrix" in class_(x))}
        return function(x, *args, **kwargs) if own & wanted else x if how == "replace" else deflt

    if not isinstance(value := as_value(object), List):
        raise RError("'object' must be a list")
    result = visit(value)
    if isinstance(result, DataFrame):
        return result.with_columns(result.elements)
    return unlist(result) if how == "unlist" else result


@export
def simplify2array(x: Any, higher: bool = True) -> Any:
    """A list as the vector, matrix or array that `sapply` would make of it."""
    return simplified(as_list(x), higher)


@export
def asplit(x: Any, MARGIN: Any) -> ListArray:
    """A list of the rows, the columns or other slices of an array."""
    array = as_value(x) if isinstance(as_value(x), Array) else as_matrix(x)
    assert isinstance(array, Array)
    along = axes_of(array, MARGIN, "MARGIN")
    rest = [axis for axis in range(array.ndim) if axis not in along]
    if not along or not rest or len(set(along)) < len(along):
        raise RError("'MARGIN' must name some of the dimensions, each once, but not all")
    data, shape = array.data.transpose(along[::-1] + rest), [array.shape[axis] for axis in along]
    slices = (Array(data[at], [array.dimnames[axis] for axis in rest]) for at in np.ndindex(*shape[::-1]))
    return ListArray(slices, shape, [array.dimnames[axis] for axis in along])
