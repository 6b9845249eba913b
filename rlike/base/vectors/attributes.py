"""Classes and attributes, by name."""

from __future__ import annotations

from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

from rlike.base.vectors import names_and_dims
from rlike.base.vectors.factors import set_levels
from rlike.language import export
from rlike.language.matching import dots, named
from rlike.syntax.grammar import r_primitives
from rlike.values import (
    Array,
    Classed,
    DataFrame,
    Factor,
    List,
    RStops,
    Table,
    Value,
    Vector,
    as_atomic,
    as_value,
)
from rlike.values.conditions import is_librarys
from rlike.values.inputs import as_text
from rlike.values.interop.from_python import held
from rlike.values.restoring import as_its_class
from rlike.values.spelling import completions
from rlike.values.types import storage
from rlike.values.types.list_array import ListArray, numbered, rearranged
from rlike.values.types.scalars import FALSE, TRUE

_MODES = {
    "integer": "numeric",
    "double": "numeric",
    **dict.fromkeys(("closure", "builtin", "special"), "function"),
    "language": "call",
    "symbol": "name",
}


def _is_function(x: Any) -> bool:
    return callable(x) and not isinstance(x, Value)


def _function_with(function: Any, name: str, value: Any) -> Any:
    """A copy of a function with one attribute changed."""
    old = function if isinstance(function, FunctionType) else lambda *args, **named: function(*args, **named)
    twin = FunctionType(old.__code__, old.__globals__, old.__name__, old.__defaults__, old.__closure__)
    twin.__kwdefaults__, own = old.__kwdefaults__, vars(twin)
    own.update(vars(old))
    changed = own.get("r_attributes", {}) | {name: held(value)}
    own["r_attributes"] = {key: item for key, item in changed.items() if item is not None}
    own.pop("r_class", None)
    if classes := tuple(as_atomic(own["r_attributes"].get("class"), "value")):
        own["r_class"] = classes
    return twin


@export(returns="text", traits=("asks",))
def class_(x: Any) -> Vector:
    """R's class."""
    if hasattr(x, "r_class"):
        return Vector(storage.strings(x.r_class))
    classes = (
        ("NULL",) if x is None else ("function",) if _is_function(x) else as_value(x, copy=False).r_class
    )
    return Vector(storage.strings(classes))


@export(returns="text")
def typeof(x: Any) -> str:
    """How a value is stored: logical, integer, double, complex, character or list."""
    if not _is_function(x):
        return "NULL" if x is None else as_value(x, copy=False).r_type
    name = x.r_export.r_name if hasattr(x, "r_export") else getattr(x, "__name__", "")
    return r_primitives().get(name, "closure") if is_librarys(x) else "closure"


@export
def mode(x: Any) -> str:
    """Like typeof, with integer and double both "numeric"."""
    return _MODES.get(typeof(x), typeof(x))


@export
def inherits(x: Any, what: Any, which: bool = False) -> Any:
    """Whether a value has any of some classes; or with `which`, the place of each among its own, or 0.

    >>> inherits(iris, c("list", "data.frame"), which=True)
    [1] 0 1
    """
    own, asked = list(class_(x)), as_atomic(what, "what")
    if which:
        return Vector(np.array([own.index(name) + 1 if name in own else 0 for name in asked], np.int32))
    return FALSE if set(own).isdisjoint(asked) else TRUE


@export
def unclass(x: Any) -> Any:
    """The plain vector, array or list beneath a class."""
    if _is_function(x):
        return _function_with(x, "class", None)
    value = as_value(x)
    extras = {name: item for name, item in value.attributes.items() if name != "class"}
    if isinstance(value, Classed):
        return value.unclassed()
    if isinstance(value, Array):
        return Array(value.data, value.dimnames, value.axis_names, extras)
    if isinstance(value, Vector):
        return None if x is None else Vector(value.data, value.r_names, extras)
    if isinstance(value, DataFrame):
        extras = {"row.names": attr(value, "row.names")} | extras
    result = rearranged(value, numbered(value)) if isinstance(value, List) else value.copy()
    result.attributes = extras
    return result


@export(r_name="class<-", returns="elementwise")
def set_class(x: Any, value: Any) -> Any:
    """R's `class(x) <- value`, as a new value."""
    if _is_function(x):
        return _function_with(x, "class", value)
    classes = tuple(as_atomic(value, "value"))
    if x is None and classes:
        raise RStops("NULL cannot have a class")
    if classes == as_value(x).r_class:
        return x
    result = unclass(x)
    if classes in (("numeric",), *((r_type,) for r_type in storage.TYPES)):
        r_type = classes[0]
        if r_type == "numeric":
            r_type = "integer" if result.r_type == "integer" else "double"
        return result.with_data(storage.coerce(result.data, r_type))
    if "table" in classes and isinstance(result, Array):
        result = Table(result.data, result.dimnames, result.axis_names, result.attributes)
    elif "factor" in classes and "levels" in result.attributes:
        extras = result.attributes
        result = Factor(
            result.data, as_atomic(extras.pop("levels")).texts(), result.r_names, "ordered" in classes
        )
        result.attributes = extras
    elif "data.frame" in classes and isinstance(result, List):
        extras = result.attributes
        result = x.copy() if isinstance(x, DataFrame) else _frame_from(result, extras.get("row.names"))
        result.attributes = {name: item for name, item in extras.items() if name != "row.names"}
    elif isinstance(x, List) and type(x) is not List and x.R_CLASS[0] in classes:
        result = x.copy()
        result.attributes.pop("class", None)
    if classes and classes != result.r_class:
        result.attributes["class"] = classes
    return as_its_class(result)


@export(r_name="oldClass<-", returns="elementwise")
def set_oldClass(x: Any, value: Any) -> Any:
    """The same as `set_class`."""
    return set_class(x, value)


def _frame_from(x: List, row_names: Any) -> Any:
    return set_attr(DataFrame(x, x.r_names), "row.names", row_names)


@export
def attributes(x: Any) -> List | Any:
    """A list of all of a value's attributes, or None."""
    if _is_function(x):
        return List(own) if (own := getattr(x, "r_attributes", None)) else None
    value = as_value(x)
    found: dict[str, Any] = {}
    if isinstance(value, Array | ListArray):
        found = {"dim": names_and_dims.dim(value), "dimnames": names_and_dims.dimnames(value)}
    else:
        found["names"] = names_and_dims.names(value)
    if isinstance(value, Factor):
        found["levels"] = Vector(value.levels)
    if isinstance(value, DataFrame):
        numbers = np.arange(1, value.n_rows + 1)
        found |= {"class": None, "row.names": Vector(numbers if value.row_names is None else value.row_names)}
    found |= value.attributes | {"class": value.explicit_class}
    found = {name: item for name, item in found.items() if item is not None}
    return List(found) if found else None


@export(returns="nullable")
def attr(x: Any, which: str, exact: bool = False) -> Any:
    """One attribute, or None."""
    listed = attributes(x)
    known = {} if listed is None else dict(listed.named_elements())
    name = as_text(which, "which")
    found = [name] if exact else completions(name, known)
    return known.get(found[0]) if len(found) == 1 else None


_SETTERS: dict[str, Callable[[Any, Any], Any]] = {
    "names": names_and_dims.set_names,
    "dim": names_and_dims.set_dim,
    "dimnames": names_and_dims.set_dimnames,
    "class": set_class,
}


def _is_row_count(value: Any, n_rows: int) -> bool:
    """Whether row names are c(NA, -n), as dput writes automatic ones."""
    given = as_atomic(value, "value")
    is_pair = len(given) == 2 and given.r_type in ("integer", "double")
    return bool(is_pair and given.is_na()[0] and abs(given.doubles()[1]) == n_rows)


@export(r_name="attr<-", returns="elementwise")
def set_attr(x: Any, which: str, value: Any) -> Any:
    """R's `attr(x, which) <- value`, as a new value."""
    if _is_function(x):
        return _function_with(x, as_text(which, "which"), value)
    name, result = as_text(which, "which"), as_value(x).copy()
    if name in _SETTERS:
        return _SETTERS[name](result, value)
    if name == "levels" and isinstance(result, Factor):
        return set_levels(result, value)
    if name == "row.names" and isinstance(result, DataFrame):
        return names_and_dims.set_rownames(result, None if _is_row_count(value, result.n_rows) else value)
    if value is None:
        result.attributes.pop(name, None)
    else:
        result.attributes[name] = held(value)
    return result


@export(labels=True)
def structure(_Data: Any, *unnamed: Any, **attributes: Any) -> Any:
    """A value with some attributes set."""
    old_spellings = {".Dim": "dim", ".Dimnames": "dimnames", ".Names": "names", ".Label": "levels"}
    given = {old_spellings.get(name, name): value for name, value in dots(unnamed, attributes)}
    earlier = list(getattr(_Data, "attributes", ()))
    # The class is set last, since a factor or data frame is made from the other attributes.
    for name in sorted(given, key=lambda name: name == "class"):
        _Data = set_attr(_Data, "row.names" if name == "row_names" else name, given[name])
    if isinstance(_Data, Value) and "class" in given:
        own = _Data.attributes
        _Data.attributes = {name: own[name] for name in (*earlier, *given, *own) if name in own}
    return _Data


@export(r_name="attributes<-", returns="elementwise")
def set_attributes(x: Any, value: Any) -> Any:
    """R's `attributes(x) <- value`, as a new value."""
    old, given = as_value(x), List() if value is None else as_value(value)
    if not isinstance(given, List) or not all(name for name, _ in given.named_elements()):
        raise RStops("'value' must be NULL or a list in which each attribute has a name")
    bare = Vector(old.flat.copy()) if isinstance(old, Vector) else List(list(old))
    pairs = sorted(given.named_elements(), key=lambda pair: pair[0] != "dim")
    return structure(bare, *(named(*pair) for pair in pairs))
