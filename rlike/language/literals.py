"""Values written as the R code that makes them, as `deparse` and `dput` show them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from rlike.language.index import PUBLIC
from rlike.syntax.parser import parse_expression
from rlike.syntax.tree import Argument, Call, Constant, Function, Name, Node, Spelled, Verbatim, call
from rlike.values import Array, DataFrame, List, Unsupported, Value, Vector, as_value
from rlike.values.types import storage
from rlike.values.types.classed import Classed
from rlike.values.types.scalars import SCALARS, Double, Integer, Whole

_EMPTY_MAKERS = {"double": "numeric"}


def value_of_constant(node: Constant) -> Any:
    value = node.value
    if value is None:
        return None if node.type == "NULL" else Vector(storage.missing(node.type, 1)).scalar(0)
    if node.type == "double" and isinstance(value, int | float):
        is_whole = abs(value) < 2**53 and value == int(value) and value != 0
        return Whole(int(value)) if is_whole else Double(value)
    return Integer(value) if node.type == "integer" else value  # type: ignore[arg-type]


def constant_of(x: Any) -> Constant | None:
    """The constant for NULL, or for one plain number, logical or string."""
    if x is None:
        return Constant("NULL", None)
    if not isinstance(x, (Vector, *SCALARS)):
        return None
    value: Any = as_value(x)
    is_plain = not isinstance(value, Array | Classed) and value.r_names is None and not value.attributes
    return _constants(value)[0] if is_plain and len(value) == 1 else None


def _constants(x: Vector, simple: bool = False) -> list[Constant]:
    r_type: Any = "double" if simple and x.r_type == "integer" else x.r_type
    lost = storage.is_true_na(x.flat).tolist()
    # Among other values, a plain NA takes their type.
    missing = Constant(r_type if all(lost) and not simple else "logical", None)
    items = x.flat.astype(bool) if r_type == "logical" else x.flat
    return [missing if is_na else Constant(r_type, item) for item, is_na in zip(items.tolist(), lost)]


def source_of(function: Any) -> Function:
    """The R code of a function that was written in R."""
    text = getattr(function, "r_source", None)
    node = getattr(function, "r_definition", None) or (text and parse_expression(text))
    if not isinstance(node, Function):
        raise Unsupported(f"{getattr(function, '__name__', 'this function')} is Python, so it has no R code")
    return node


def literal_of(x: Any, simple: bool = False) -> Node:
    """Code that makes a value. `simple` code leaves out attributes, and the types of integers and NA."""
    if (x is None or not simple) and (constant := constant_of(x)):
        return constant
    if callable(x):
        declared = getattr(x, "r_export", None)
        return Name(declared.r_name) if declared else source_of(x)
    value = as_value(x, copy=False)
    if value.r_type in ("language", "symbol"):
        node: Node = value.node  # type: ignore[attr-defined]
        return node
    if value.r_type == "environment":
        return Verbatim("<environment>")
    bare, extras = _bare(value, simple), [] if simple else _attribute_literals(value)
    return Spelled(Name("structure"), (Argument(None, bare), *extras)) if extras else bare


def _listed(function: str, nodes: Iterable[Node], names: Any) -> Call:
    nodes = list(nodes)
    labels = [None] * len(nodes) if names is None else names
    return Spelled(Name(function), tuple(Argument(name or None, node) for name, node in zip(labels, nodes)))


def _bare(x: Value, simple: bool) -> Node:
    if isinstance(x, List):
        parts = (literal_of(each, simple) for each in x.elements)
        return _listed("expression" if x.r_type == "expression" else "list", parts, x.r_names)
    assert isinstance(x, Vector)
    names, flat = None if isinstance(x, Array) else x.r_names, x.flat
    if not len(x):
        return call(_EMPTY_MAKERS.get(x.r_type, x.r_type), Constant("double", 0.0))
    may_be_range = x.r_type == "integer" and names is None and len(x) > 1 and not x.is_na().any()
    if may_be_range and set(np.diff(flat.astype(np.int64)).tolist()) in ({1}, {-1}):
        return call(":", Constant("double", float(flat[0])), Constant("double", float(flat[-1])))
    items = _constants(Vector(flat), simple)
    return items[0] if len(items) == 1 and names is None else _listed("c", items, names)


def _attribute_literals(x: Value) -> list[Argument]:
    listed = PUBLIC.attributes(x)
    found = {
        name: literal_of(value) for name, value in (listed.named_elements() if listed is not None else ())
    }
    found.pop("names", None)
    if x.r_type == "expression":
        found.pop("class", None)
    if isinstance(x, DataFrame) and x.row_names is not None:
        found["class"] = found.pop("class")
        if x.n_rows > 2 and x.row_names.tolist() == list(range(1, x.n_rows + 1)):
            found["row.names"] = call("c", Constant("logical", None), Constant("integer", x.n_rows))
    elif isinstance(x, DataFrame):
        found["row.names"] = call("c", Constant("logical", None), Constant("integer", -x.n_rows))
    return [Argument(name, node) for name, node in found.items()]
