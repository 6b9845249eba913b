"""The is.* functions, and ifelse."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.vectors.attributes import mode, typeof
from rlike.base.vectors.names_and_dims import dim
from rlike.language import export
from rlike.numeric.arrays import AnyArray, Bools
from rlike.values import (
    Array,
    Classed,
    DataFrame,
    Factor,
    List,
    RError,
    Table,
    Value,
    Vector,
    as_atomic,
    as_value,
)
from rlike.values.conditions import RStops, follows_r
from rlike.values.inputs import as_text
from rlike.values.interop.from_python import unboxed
from rlike.values.interop.items import like_argument, lone_item
from rlike.values.types import storage
from rlike.values.types.list_array import ListArray
from rlike.values.types.scalars import DOUBLE_TYPES, PLAIN_NUMBERS, as_float
from rlike.values.types.single import UNSTORED, single_truth


def _each(x: Any, test: Callable[[AnyArray], Bools]) -> Any:
    value = as_value(x, copy=False)
    if isinstance(value, DataFrame):
        return value.with_columns([_each(column, test) for column in value]).to_matrix()
    if isinstance(value, Vector):
        return unboxed(value.with_labels_only(test(value._data)), x)
    singles = [as_value(None if callable(element) else element) for element in value]
    found = [isinstance(e, Vector) and len(e) == 1 and bool(test(e.flat)[0]) for e in singles]
    return Vector(np.array(found, dtype=bool), value.r_names)


def _each_number(x: Any, test: Callable[[AnyArray], Bools]) -> Any:
    if isinstance(x, List) and follows_r():
        raise RStops("default method not implemented for type 'list'")
    return _each(x, test)


@export(generic=True, returns=("truth", "elementwise"))
def is_na(x: Any) -> Any:
    """TRUE for each NA or NaN."""
    if type(x) in UNSTORED:
        return single_truth(x._number != x._number)
    return x.real != x.real if type(x) in PLAIN_NUMBERS else _each(x, storage.is_na)


@export(returns=("truth", "elementwise"))
def is_nan(x: Any) -> Any:
    """TRUE for each NaN, but not for NA."""
    return _each_number(x, lambda data: storage.is_na(data) & ~storage.is_true_na(data))


@export(returns=("truth", "elementwise"))
def is_finite(x: Any) -> Any:
    """TRUE for each number that is not NA, NaN or infinite."""
    return _each_number(
        x,
        lambda data: (
            np.isfinite(data) if data.dtype.kind in "fc" else ~storage.is_na(data) & (data.dtype != object)
        ),
    )


@export(returns=("truth", "elementwise"))
def is_infinite(x: Any) -> Any:
    """TRUE for each Inf or -Inf."""
    return _each_number(
        x, lambda data: np.isinf(data) if data.dtype.kind in "fc" else np.zeros(data.shape, dtype=bool)
    )


@export(returns="truth")
def anyNA(x: Any, recursive: bool = False) -> bool:
    """Whether there is any NA or NaN."""
    if recursive and isinstance(x, List):
        return any(anyNA(element, recursive) for element in x if not callable(element))
    return bool(np.any(is_na(as_value(x, copy=False)).data))


def _is_a(x: Any, kind: type) -> bool:
    return x is not None and mode(x) != "function" and isinstance(as_value(x, copy=False), kind)


@export(returns="truth")
def is_null(x: Any) -> bool:
    """Whether x is None, R's NULL."""
    return x is None


@export(generic=True, returns="truth")
def is_numeric(x: Any) -> bool:
    """Whether x holds integers or doubles. A factor or date does not."""
    return typeof(x) in ("integer", "double") and not _is_a(x, Classed)


@export(returns="truth")
def is_integer(x: Any) -> bool:
    """Whether x is stored as integers. A Python int is a double, as R's literal 1 is."""
    return typeof(x) == "integer" and not is_factor(x)


@export(returns="truth")
def is_double(x: Any) -> bool:
    """Whether x is stored as doubles."""
    return typeof(x) == "double"


@export(returns="truth")
def is_complex(x: Any) -> bool:
    """Whether x is complex."""
    return typeof(x) == "complex"


@export(returns="truth")
def is_logical(x: Any) -> bool:
    """Whether x is logical."""
    return typeof(x) == "logical"


@export(returns="truth")
def is_character(x: Any) -> bool:
    """Whether x holds strings."""
    return typeof(x) == "character"


@export(returns="truth")
def is_function(x: Any) -> bool:
    """Whether x can be called."""
    return callable(x)


@export(returns="truth")
def is_atomic(x: Any) -> bool:
    """Whether x is a vector, factor or array, rather than a list."""
    return _is_a(x, Vector)


@export(returns="truth")
def is_recursive(x: Any) -> bool:
    """Whether x can hold other values, as a list, call or function can."""
    return x is not None and not is_atomic(x) and typeof(x) != "symbol"


@export(returns="truth")
def is_object(x: Any) -> bool:
    """Whether x has a class attribute."""
    return _is_a(x, Value) and as_value(x, copy=False).explicit_class is not None


@export(returns="truth")
def is_factor(x: Any) -> bool:
    """Whether x is a factor."""
    return _is_a(x, Factor)


@export(returns="truth")
def is_ordered(x: Any) -> bool:
    """Whether x is an ordered factor."""
    return is_factor(x) and "ordered" in as_value(x).r_class


@export(returns="truth")
def is_list(x: Any) -> bool:
    """Whether x is a list, as data frames and models are."""
    return _is_a(x, List)


@export(returns="truth")
def is_data_frame(x: Any) -> bool:
    """Whether x is a data frame."""
    return _is_a(x, DataFrame)


@export(returns="truth")
def is_array(x: Any) -> bool:
    """Whether x is a matrix, array or table."""
    return _is_a(x, Array) or _is_a(x, ListArray)


@export(returns="truth")
def is_matrix(x: Any) -> bool:
    """Whether x is an array of two dimensions."""
    return is_array(x) and len(dim(x)) == 2


@export(returns="truth")
def is_table(x: Any) -> bool:
    """Whether x is a table."""
    return _is_a(x, Table)


@export(returns="truth")
def is_vector(x: Any, mode: str = "any") -> bool:
    """Whether x is a vector or list with no attributes but names."""
    if not _is_a(x, Value) or is_array(x) or as_value(x).explicit_class or as_value(x).attributes:
        return False
    mode = as_text(mode, "mode")
    return mode in ("any", typeof(x)) or (mode == "numeric" and is_numeric(x))


@export(returns="truth", traits=("asks",))
def isTRUE(x: Any) -> bool:
    """Whether x is one TRUE."""
    return is_logical(x) and as_atomic(x, copy=False).flat.tolist() == [1]


@export(returns="truth", traits=("asks",))
def isFALSE(x: Any) -> bool:
    """Whether x is one FALSE."""
    return is_logical(x) and as_atomic(x, copy=False).flat.tolist() == [0]


@export(returns="logical")
def xor(x: Any, y: Any) -> Any:
    """TRUE where exactly one side is."""
    a, b = as_value(x), as_value(y)
    return unboxed((a | b) & ~(a & b), x, y)


def _doubles_for(x: Any, length: int) -> Any:
    """One double, or an array of that many, and None for anything else."""
    if type(x) in DOUBLE_TYPES:
        return as_float(x)
    return x._data if type(x) is Vector and x._data.dtype is storage.DOUBLE and len(x) == length else None


@export(returns="elementwise", paired=("...",))
def ifelse(test: Any, yes: Any, no: Any) -> Any:
    """Elementwise choice, in the shape of `test`."""
    if type(truth := lone_item(test)) is bool and (chosen := lone_item(yes if truth else no)) is not None:
        return like_argument(chosen, test)
    model = as_atomic(test, "test", copy=False)
    truth = storage.coerce(model.flat, "logical")
    if type(test) is Vector and not test.attributes and len(truth) and not storage.has_na(truth):
        sides = [_doubles_for(x, len(truth)) for x in (yes, no)]
        if sides[0] is not None and sides[1] is not None:
            return test.with_labels_only(np.where(truth, *sides))
    branches = [(truth == outcome, x, name) for outcome, x, name in ((1, yes, "yes"), (0, no, "no"))]
    used = [
        (where, as_atomic(x, name, copy=False).stripped())
        for where, x, name in branches
        if np.count_nonzero(where)
    ]
    result = storage.missing(storage.common_type(storage.type_of(data) for _, data in used), len(truth))
    for where, data in used:
        if not len(data):
            raise RError("'yes' and 'no' cannot be empty")
        data = storage.coerce(data, storage.type_of(result))
        result = np.where(where, data if len(data) == 1 else storage.recycled(data, len(truth)), result)
    shaped = model.with_labels_only(result.reshape(model.shape, order="F"))
    if "tsp" in model.attributes:
        shaped.attributes = dict(model.attributes)
    return unboxed(shaped, test)
