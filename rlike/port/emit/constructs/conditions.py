"""Signalling and catching errors, warnings and messages.

One expression is watched by the library's function, as a lambda. Steps are watched by a `with` block.
"""

from __future__ import annotations

from rlike.port.analysis import kinds
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import ARROWS, matched, own_parts
from rlike.port.emit import calls, functions, statements, thunks, variables
from rlike.port.emit.code import Code, Line, Ready, code, indented, string
from rlike.port.emit.constructs import control
from rlike.port.emit.context import DISCARD, Context, Destination
from rlike.port.emit.forms import Forms
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import (
    Argument,
    Call,
    Function,
    Name,
    Node,
    call,
    children,
    is_call,
    map_children,
    walk,
)

FORMS = Forms()


@FORMS.add("statement", "stop")
def _stop(context: Context, node: Call, destination: Destination) -> list[Line]:
    if context.body.is_thunk and isinstance(destination, statements.Return):
        return destination.take(context, _raising(context, node))
    lines = DISCARD.take(context, _raising(context, node))
    context.scope.is_reachable = context.scope.parent is None and context.scope.is_reachable
    return lines


@FORMS.add("expression", "stop")
def _raising(context: Context, node: Call) -> Code:
    return calls.call(context, node).of(Kind.NOTHING).shown(Kind.NOTHING)


def _is_for_library(watched: Node | None, destination: Destination) -> bool:
    """Whether a lambda will do. It cannot assign, and is clumsy where its value may be printed."""
    return watched is None or (functions.is_one_expression(watched) and not destination.sees_visibility)


@FORMS.add("expression", "tryCatch", "try", "suppressWarnings", "suppressMessages", "system.time")
def _by_library(context: Context, node: Call) -> Code | None:
    _note_if_shown(context, node)
    watched = matched(node, "expr", "...")[0].get("expr")
    has_own_stop = node.name == "try" and any(is_call(part, "stop") for part in own_parts(node))
    return calls.call(context, node) if _is_for_library(watched, DISCARD) and not has_own_stop else None


def _note_if_shown(context: Context, node: Call) -> None:
    """A condition that is used whole, and not just for its message, shows the call that it came from."""
    for handler in (each for each in node.operands if isinstance(each, Function) and each.parameters):
        own = Name(handler.parameters[0].name or "")
        parts = list(walk(handler.body))
        asked = sum(
            is_call(part, "conditionMessage", "$", "class", "inherits") and own in children(part)
            for part in parts
        )
        if parts.count(own) > asked:
            context.facts.mark("shows conditions")
            context.facts.mark("shows calls")


@FORMS.add("rewrite", "suppressWarnings", "suppressMessages")
def _quiet_loading(context: Context, node: Call) -> Node | None:
    return node.operands[0] if node.operands and is_call(node.operands[0], "library", "require") else None


@FORMS.add("statement", "suppressWarnings", "suppressMessages")
def _quietly(context: Context, node: Call, destination: Destination) -> list[Line]:
    if not node.operands or functions.is_one_expression(node.operands[0]):
        return destination.take(context, calls.call(context, node))
    helper = context.ours("without_warnings" if node.name == "suppressWarnings" else "without_messages")
    head = context.emit("with ", helper.call(*map(context.expression, node.operands[1:])), ":")
    return [head, *indented(context.statement(node.operands[0], destination))]


@FORMS.add("statement", "system.time")
def _timed(context: Context, node: Call, destination: Destination) -> list[Line]:
    if not node.operands or functions.is_one_expression(node.operands[0]):
        return destination.take(context, calls.call(context, node))
    started = Name(context.temporary("started", node))
    clock = context.ours("proc_time").call(kind=Kind.ATOMIC | kinds.NUMBERS)
    lines = [variables.store(context, started.name, clock)]
    lines += statements.sequence(context, node.operands[:1], DISCARD, 0)
    return lines + context.statement(call("-", Ready(clock), started), destination)


@FORMS.add("statement", "try")
def _try(context: Context, node: Call, destination: Destination) -> list[Line]:
    given, _ = matched(node, "expr", "silent")
    if _is_for_library(given.get("expr"), destination) and (found := _by_library(context, node)):
        return destination.take(context, found)
    error = Name(context.temporary("error", node))
    silent = [Argument("silent", given["silent"])] if "silent" in given else []
    report = Call(Ready(context.ours("try_error")), (Argument(None, error), *silent))
    handler = Function((Argument(error.name, None),), call("invisible", report), span=node.span)
    return _catching(context, node, given["expr"], (Argument("error", handler),), destination)


@FORMS.add("statement", "tryCatch")
def _try_catch(context: Context, node: Call, destination: Destination) -> list[Line]:
    given, handlers = matched(node, "expr", "...", "finally")
    _note_if_shown(context, node)
    if _is_for_library(given.get("expr"), destination) or not all(
        each.name and each.value for each in handlers
    ):
        return destination.take(context, calls.call(context, node))
    if "finally" in given and destination is statements.CONSOLE:
        # The value is printed after the cleaning up.
        return destination.take(context, thunks.run_in_place(context, node))
    if handlers:
        lines = _catching(context, node, given["expr"], handlers, destination)
    else:
        lines = context.statement(given["expr"], destination)
    if "finally" not in given:
        return lines
    return statements.finally_doing(context, lines, given["finally"])


def _catching(
    context: Context, node: Call, attempt: Node, handlers: tuple[Argument, ...], destination: Destination
) -> list[Line]:
    caught = variables.bind(context, context.temporary("caught", node), Kind.MODEL)
    options = [string(each.name or "") for each in handlers]
    if node.name == "try" and any(is_call(part, "stop") for part in own_parts(attempt)):
        options.append(code("call=", string(deparse(node))))
    context.follow_r()
    manager = context.ours("catching").call(*options)
    condition = Ready(code(caught, ".condition", kind=Kind.LIST | kinds.ANY_CONTENT))
    before = dict(context.scope.state)
    body = control.branch(context, attempt, destination)()
    finished = context.scope.snapshot()
    context.scope.state = variables.after_stopping_in(context, attempt, before)
    context.scope.is_reachable = True

    applied = [_applied(context, each.value, condition) for each in handlers if each.value is not None]
    responses = control.alternatives(
        context, *(control.branch(context, each, destination) for each in applied)
    )
    context.scope.merge(finished, context.scope.snapshot())
    lines = [context.emit("with ", manager, f" as {caught}:"), *indented(body)]
    for handler, response in zip(handlers, responses):
        if response:
            is_usual = handler.name in ("error", "warning")
            test = f"{handler.name}" if is_usual else f"r_class == {string(handler.name or '')}"
            lines += [context.emit(f"if {caught}.{test}:"), *indented(response)]
    return lines


def _applied(context: Context, handler: Node, condition: Node) -> Node:
    """A call of a handler; just its body, where that has no variables of its own."""
    if isinstance(handler, Function) and len(handler.parameters) == 1:
        inner = list(walk(handler.body))
        scoping = (*ARROWS, "for", "return", "on.exit", "substitute", "~", "quote")
        fields = [part.operands[-1] for part in inner if isinstance(part, Call) and part.name == "$"]
        parameter = Name(handler.parameters[0].name or "")
        if parameter not in fields and not any(
            is_call(part, *scoping) or isinstance(part, Function) for part in inner
        ):

            def substituted(part: Node) -> Node:
                return condition if part == parameter else map_children(part, substituted)

            return substituted(handler.body)
    return Call(handler, (Argument(None, condition),), span=handler.span)
