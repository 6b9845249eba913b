"""What a kernel's writer needs to know of a function that the loop calls."""

from __future__ import annotations

import ast
import functools
import inspect
import linecache
from types import CodeType, FunctionType
from typing import Any

import rlike
from rlike.language.matching import Matcher, Signature
from rlike.port import runtime
from rlike.port.loops.rules import draws, library, vectors
from rlike.port.loops.scopes import Definition
from rlike.port.loops.terms import Refused, Term
from rlike.port.loops.writer import Writer
from rlike.values import RError
from rlike.values.spelling import python_name

RULES = library.RULES | vectors.RULES | draws.RULES
_FROM_RUNTIME = {
    runtime.power: "^", runtime.divide: "/", runtime.negative: "negative", runtime.colon: "seq",
    runtime.boxed: "boxed", runtime.subscriptable: "boxed", runtime.as_value: "boxed",
    runtime.copy_of: "copy_of", runtime.or_empty: "copy_of", runtime.required: "required",
    runtime.force: "force", runtime.and_then: "and_then",
    runtime.or_else: "or_else", runtime.lazy_ifelse: "lazy_ifelse", rlike.Integer: "Integer",
}  # fmt: skip


def library_name(function: Any) -> str | None:
    """The name under which we know one of the library's functions."""
    name: str = function.__name__
    is_export = hasattr(function, "r_export") and getattr(rlike, name, None) is function
    return _FROM_RUNTIME.get(function, name if is_export else None)


def by_rule(out: Writer, function: Any, args: list[Term], kwargs: dict[str, Term]) -> Term:
    """Write a call of one of the library's functions."""
    if (write := RULES.get(name := library_name(function) or "")) is None:
        on_number = name and hasattr(function, "r_export") and function.r_export.on_number
        if not on_number or len(args) != 1 or kwargs:
            raise Refused
        return library.of_number(out, on_number, *args)
    if hasattr(function, "r_export") and not function.__wrapped__.__code__.co_flags & inspect.CO_VARARGS:
        args, kwargs = [], bound(function.__wrapped__, args, kwargs)
    try:
        _signature(write).bind(out, *args, **kwargs)
    except TypeError:
        raise Refused from None
    return write(out, *args, **kwargs)


_signature = functools.cache(inspect.signature)


def bound(function: Any, args: list[Any], kwargs: dict[str, Any]) -> dict[str, Any]:
    """The argument for each parameter of one of the library's functions, by R's rules."""
    matcher = Matcher(function)
    try:
        positional, by_name = matcher.match(tuple(args), kwargs, "")
    except (RError, TypeError):
        raise Refused from None
    if len(positional) > len(matcher.positional) and not matcher.has_dots:
        raise Refused
    given = dict(zip(matcher.positional, positional)) | by_name
    return {name: x for name, x in given.items() if isinstance(x, tuple)}


def bound_to(node: Definition, args: list[Any], kwargs: dict[str, Any]) -> dict[str, Any]:
    """The same for one of the script's."""
    if node.args.vararg or node.args.kwarg or node.args.kwonlyargs:
        raise Refused
    signature = Signature([each.arg for each in (*node.args.posonlyargs, *node.args.args)], python_name)
    try:
        return signature.bind([*(("", x) for x in args), *kwargs.items()], "")[0]
    except RError:
        raise Refused from None


def definition(function: FunctionType) -> Definition:
    return _definition(function.__code__, function.__code__.co_filename)


def _span(node: Any) -> tuple[int, ...]:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset


@functools.cache
def _definition(code: CodeType, filename: str) -> Definition:
    """Lessons are filed under its nodes, so they must be the same nodes each time."""
    spans = set(code.co_positions())
    found = [
        node
        for node in ast.walk(ast.parse("".join(linecache.getlines(filename))))
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and [*getattr(node, "decorator_list", ()), node][0].lineno == code.co_firstlineno
    ]
    # One line may have several lambdas.
    found = [x for x in found if len(found) == 1 or _span(x.body) in spans]
    if len(found) != 1:
        raise Refused
    return found[0]
