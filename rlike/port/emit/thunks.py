"""The nested functions that stand in for R's lazy evaluation, and for statements inside an expression."""

from __future__ import annotations

from rlike.port.analysis import kinds
from rlike.port.analysis.kinds import Kind
from rlike.port.emit import functions, statements
from rlike.port.emit.code import BLANK, Code, anonymous, code, indented, string
from rlike.port.emit.context import Body, Context, identifier
from rlike.syntax.tree import Name, Node, walk


def thunk(
    context: Context, node: Node, is_late: bool = False, is_seen: bool = False
) -> tuple[Code, Code | None, Kind]:
    """A function of no arguments that evaluates `node` in the current R scope.

    Also gives its body, when that is one expression which assigns nothing, and what it returns.
    If it `is_seen` it marks an invisible result, and only `later` or the library may call it.
    """
    key = ("thunk", node.span)
    destination = statements.Return(key, sees_visibility=is_seen)
    with context.inside(Body(is_thunk=True, is_late=is_late)):
        lines = context.statement(node, destination)
        declarations = functions.declarations(context)
    result = functions.result_of(context, key)
    if len(lines) == 1 and not declarations and destination.latest is not None:
        return anonymous([], destination.latest), destination.latest, result
    name = context.names.fresh(identifier(f"compute_{context.target}" if context.target else "steps"), key)
    context.hoisted += [context.emit(f"def {name}():"), *indented(declarations + lines), BLANK]
    return code(name, kind=Kind.FUNCTION), None, result


def delayed(context: Context, node: Node) -> tuple[Code, Code | None]:
    """A function that evaluates `node` if it is called, and the plain expression where there is one."""
    with context.perhaps():
        function, value, _ = thunk(context, node)
    return function, value


def run_in_place(context: Context, node: Node) -> Code:
    """The value of code that takes statements to write, with its turn in the order of evaluation kept."""
    if (
        context.is_seen(node)
        and functions.result_of(context, ("thunk", node.span)) & kinds.EITHER == kinds.EITHER
    ):
        return context.ours("force").call(deferred(context, node, is_seen=True)).shown(kinds.EITHER)
    function, value, result = thunk(context, node)
    if value is not None:
        return value
    aliases = frozenset(part.name for part in walk(node) if isinstance(part, Name))
    visibility = Kind.SHOWN if result & Kind.SHOWN else Kind.HIDDEN
    return Code(
        function.call().parts, kind=result.without(kinds.EITHER), visibility=visibility, aliases=aliases
    )


def deferred(context: Context, node: Node, text: str | None = None, is_seen: bool = False) -> Code:
    """An argument that is evaluated at its first use. One that `is_seen` keeps its visibility."""
    with context.perhaps():
        function, _, result = thunk(context, node, is_late=True, is_seen=is_seen)
    kind = kinds.without_plain(result.without(kinds.EITHER)) | Kind.PROMISE
    written = context.ours("later").call(function, *([] if text is None else [string(text)]), kind=kind)
    return written.shown(result & kinds.EITHER)
