"""The parts of a function that was written in R, and functions made from parts."""

from __future__ import annotations

import inspect
from typing import Any

from rlike.base.programming.code import deparse
from rlike.base.programming.variables import as_environment, environment, globalenv
from rlike.language import export, method
from rlike.language.code import as_argument, as_code, as_node, formals_of, from_node
from rlike.language.evaluator import Closure
from rlike.language.generics import render
from rlike.language.literals import literal_of, source_of
from rlike.language.matching import MISSING, dots
from rlike.language.python_scopes import own_environment
from rlike.syntax.tree import Argument, Function, Node
from rlike.values import List, RError, Unsupported, Vector
from rlike.values.conditions import follows_r, is_librarys
from rlike.values.indexing.assignment import is_data
from rlike.values.spelling import dotted
from rlike.values.types import storage


def _as_function(fun: Any) -> Any:
    found = own_environment().look_up(fun, function=True) if isinstance(fun, str) else fun
    if not callable(found):
        raise RError("'fun' must be a function")
    return found


@export(traits=("shows code",))
def body(fun: Any) -> Any:
    """The code of a function that was written in R."""
    return from_node(source_of(_as_function(fun)).body)


def _parameters_of(function: Any) -> tuple[Argument, ...]:
    """As its R code has them, or else Python's in R's spelling."""
    if hasattr(function, "r_source") or hasattr(function, "r_definition"):
        return source_of(function).parameters
    found: dict[str, Node | None] = {}
    for each in inspect.signature(function).parameters.values():
        name = "..." if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) else dotted(each.name)
        has_code = is_data(each.default) or hasattr(each.default, "r_export")
        found[name] = literal_of(each.default) if has_code else None
    return tuple(Argument(*pair) for pair in found.items())


@export(returns=("list", "nullable"), traits=("shows code",))
def formals(fun: Any) -> Any:
    """The parameters of a function, each with its default."""
    if follows_r() and is_librarys(_as_function(fun)):
        raise Unsupported("formals() of a library function would give rlike's defaults, not R's")
    return formals_of(Function(_parameters_of(_as_function(fun)), as_node(None)))


@export(returns="text", traits=("shows code",))
def formalArgs(def_: Any) -> Vector:
    """The names of a function's parameters."""
    return Vector(storage.strings(each.name for each in _parameters_of(_as_function(def_))))


@export(traits=("shows code",))
def args(name: Any) -> Closure:
    """A function with the parameters of another, and no body.

    >>> formals(args(sd)).na_rm
    False
    """
    return Closure(Function(_parameters_of(_as_function(name)), as_node(None)), globalenv())


def _parameters(given: Any) -> tuple[Argument, ...]:
    pairs = list(given.named_elements()) if isinstance(given, List) else []
    if not (given is None or isinstance(given, List)) or not all(name for name, _ in pairs):
        raise RError("the parameters must be a list in which each has a name")
    return tuple(as_argument(*pair) for pair in pairs)


@export(r_name="body<-", traits=("shows code",))
def set_body(fun: Any, value: Any) -> Closure:
    """R's `body(fun) <- value`, as a new function."""
    return Closure(Function(source_of(_as_function(fun)).parameters, as_node(value)), environment(fun))


@export(r_name="formals<-", traits=("shows code",))
def set_formals(fun: Any, value: Any) -> Closure:
    """R's `formals(fun) <- value`, as a new function."""
    return Closure(Function(_parameters(value), source_of(_as_function(fun)).body), environment(fun))


@export(quotes=("...",), labels=True, returns="list")
def alist(*args: Any, **kwargs: Any) -> List:
    """A list of code, in which an empty string is an argument with no value."""
    pairs = dots(args, kwargs)
    is_empty = [x is MISSING or (isinstance(x, str) and not x) for _, x in pairs]
    nodes = [None if empty else as_code(x, "...") for (_, x), empty in zip(pairs, is_empty)]
    return List(
        map(from_node, nodes), [name for name, _ in pairs] if any(name for name, _ in pairs) else None
    )


@export(scoped=True)
def as_function(x: Any, envir: Any = None) -> Any:
    """The function whose parameters, and then its body, are the elements of a list."""
    if callable(x):
        return x
    if not isinstance(x, List) or not len(x):
        raise RError("'x' must be a list of the parameters and then the body")
    leading = List(x.elements[:-1], None if x.r_names is None else x.r_names[:-1])
    scope = own_environment() if envir is None else as_environment(envir)
    return Closure(Function(_parameters(leading), as_node(x.elements[-1])), scope)


@method(render, "function")
def _render_function(x: Any) -> str:
    has_source = hasattr(x, "r_source") or hasattr(x, "r_definition")
    if not has_source and is_librarys(x) and follows_r():
        raise Unsupported("rlike's own functions are Python, so they have no R code to print")
    return "\n".join(deparse(x)) + "\n" if has_source else f"{x}\n"
