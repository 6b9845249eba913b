"""What a kernel's writer needs to know of a function that the loop calls."""

from __future__ import annotations

import ast
import inspect
import linecache
from types import FunctionType
from typing import Any

import rlike
from rlike.language.matching import Matcher
from rlike.port import runtime
from rlike.port.loops import draws, library  # noqa: F401  (draws adds its rules)
from rlike.port.loops.scopes import Outside
from rlike.port.loops.terms import Refused, Term
from rlike.port.loops.writer import Writer
from rlike.values import RError

_FROM_RUNTIME = {
    runtime.power: "^", runtime.divide: "/", runtime.negative: "negative", runtime.colon: "seq",
    runtime.boxed: "same", runtime.subscriptable: "same", runtime.copy_of: "same", runtime.as_value: "same",
    runtime.force: "same", runtime.and_then: "and_then", runtime.or_else: "or_else", rlike.Integer: "Integer",
    runtime.or_empty: "same",
}  # fmt: skip


def library_name(function: Any) -> str | None:
    """The name under which we know one of the library's functions."""
    name: str = function.__name__
    is_export = hasattr(function, "r_export") and getattr(rlike, name, None) is function
    return _FROM_RUNTIME.get(function, name if is_export else None)


def by_rule(out: Writer, function: Any, args: list[Term], kwargs: dict[str, Term]) -> Term:
    """Write a call of one of the library's functions."""
    if (write := library.RULES.get(library_name(function) or "")) is None:
        raise Refused
    if hasattr(function, "r_export") and not function.__wrapped__.__code__.co_flags & inspect.CO_VARARGS:
        args, kwargs = [], bound(function.__wrapped__, args, kwargs)
    try:
        inspect.signature(write).bind(out, *args, **kwargs)
    except TypeError:
        raise Refused from None
    return write(out, *args, **kwargs)


def bound(function: Any, args: list[Any], kwargs: dict[str, Any]) -> dict[str, Any]:
    """The argument for each parameter, by R's rules."""
    matcher = Matcher(function)
    try:
        positional, by_name = matcher.match(tuple(args), kwargs, "")
    except (RError, TypeError):
        raise Refused from None
    if len(positional) > len(matcher.positional) or not set(by_name).issubset(matcher.names):
        raise Refused
    given = dict(zip(matcher.positional, positional)) | by_name
    return {name: x for name, x in given.items() if isinstance(x, Term | Outside)}


def _span(node: Any) -> tuple[int, ...]:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset


def definition(function: FunctionType) -> ast.FunctionDef | ast.Lambda:
    code = function.__code__
    spans = set(code.co_positions())
    found = [
        node
        for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename))))
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and [*getattr(node, "decorator_list", ()), node][0].lineno == code.co_firstlineno
    ]
    # One line may have several lambdas.
    found = [x for x in found if len(found) == 1 or _span(x.body) in spans]
    if len(found) != 1:
        raise Refused
    return found[0]
