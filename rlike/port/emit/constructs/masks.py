"""Data whose columns act as variables: with(), subset(), transform() and attach().

Where it is certain which names are columns, the port says `d.x`. Other code goes to the evaluator as text.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rlike.port.analysis import kinds
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import DOTS, matched, parameter_names, read_names, string_of, text_of
from rlike.port.emit import calls, fields, library_calls, lookup, variables
from rlike.port.emit import code as python
from rlike.port.emit.code import INVISIBLE_NONE, Code, Line, Ready, code, string
from rlike.port.emit.context import Attached, Context, Destination
from rlike.port.emit.forms import Forms
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Argument, Call, Constant, Name, Node, call, is_call, walk

FORMS = Forms()


def _is_repeatable(node: Node) -> bool:
    return isinstance(node, Name) or (
        isinstance(node, Call) and node.name == "$" and _is_repeatable(node.operands[0])
    )


@contextmanager
def _masked_by(context: Context, data: Code) -> Iterator[None]:
    context.scope.masks.append(data)
    yield
    context.scope.masks.pop()


def _needs_evaluator(context: Context, data: Kind, body: Node) -> bool:
    """Whether code assigns, quotes, or has a name that may be either a column or a variable."""
    for part in walk(body):
        entry = context.find(part.name) if isinstance(part, Call) else None
        is_quoting = entry and entry.is_function and (entry.declared.scoped or entry.declared.quotes)
        if is_call(part, "<-", "=", "for", "~", "subset", "transform") or (
            is_quoting and entry and entry.r_name != "expression"
        ):
            return True
    names = set(read_names(body)) - {"T", "F"}
    if data.fields is not None:
        return not names.isdisjoint(set(data.fields.kinds) - data.fields.certain)
    is_open = lookup.is_open(context) or context.attached
    return bool(is_open) or any(lookup.could_be_variable(context, name) for name in names)


def _data(context: Context, node: Node | None, bodies: list[Node]) -> Code | None:
    """The data, if the code that they mask can be written in Python."""
    if node is None or not _is_repeatable(node) or DOTS in bodies:
        return None
    data = context.expression(node)
    is_list = data.kind & kinds.LISTS and not data.kind & Kind.NULL
    return (
        data if is_list and not any(_needs_evaluator(context, data.kind, each) for each in bodies) else None
    )


@FORMS.add("statement", "with")
def _with(context: Context, node: Call, destination: Destination) -> list[Line]:
    given, _ = matched(node, "data", "expr")
    data = _data(context, given.get("data"), [given["expr"]]) if "expr" in given else None
    if data is None:
        return destination.take(context, calls.call(context, node))
    with _masked_by(context, data):
        return context.statement(given["expr"], destination)


@FORMS.add("expression", "subset", "transform")
def _over_columns(context: Context, node: Call) -> Code | None:
    parameters = ["x", "subset", "select", "drop"] if node.name == "subset" else ["_data", "..."]
    targets = parameter_names(node.arguments, parameters)
    if not targets or targets[0] != parameters[0] or node.arguments[0].value is None:
        return None
    first = context.expression(node.operands[0])
    masked = [
        each.value
        for each, target in zip(node.arguments, targets)
        if target in ("subset", None) and each.value
    ]
    data = _data(context, node.operands[0], masked)
    arguments = [Argument(None, Ready(first))]
    # transform() makes a data frame of a table or a matrix.
    has_columns = node.name == "transform" or first.kind & kinds.LISTS
    for argument, target in zip(node.arguments[1:], targets[1:]):
        value = argument.value
        if value is not None and value != DOTS and target == "select":
            value = _selection(context, first.kind, value)
        elif value is not None and value != DOTS and target != "drop" and has_columns:
            value = Ready(_in_data(context, data, value, is_text=target == "subset"))
        arguments.append(Argument(argument.name, value))
    written = calls.call(context, replace(node, arguments=tuple(arguments)))
    keeps_columns = (
        node.name == "subset" and len(arguments) == 2 and kinds.held_only_in(first.kind, Kind.FRAME)
    )
    return written.of(first.kind) if keeps_columns else written


@FORMS.add("expression", "stack")
def _stack(context: Context, node: Call) -> Code:
    targets = parameter_names(node.arguments, ["x", "select", "drop"])
    arguments = [
        Argument(each.name, _selection(context, kinds.UNKNOWN, each.value))
        if target == "select" and each.value and each.value != DOTS
        else each
        for each, target in zip(node.arguments, targets)
    ]
    return calls.call(context, replace(node, arguments=tuple(arguments)))


def _in_data(context: Context, data: Code | None, node: Node, is_text: bool) -> Code:
    if data is None:
        library_calls.report_lacking(context, node)
        text = library_calls.as_text(context, node)
        return text if is_text else context.ours("quote").call(text)
    with _masked_by(context, data):
        return context.expression(node)


def _selection(context: Context, data: Kind, node: Node) -> Node:
    """In `select`, a column's name stands for its position, which its name as a string selects too."""
    parts = node.operands if isinstance(node, Call) and node.name == "c" else [node]
    names = [each.name for each in parts if isinstance(each, Name)]
    is_column = [
        fields.has_field(data, name) or not lookup.could_be_variable(context, name) for name in names
    ]
    if len(names) == len(parts) and all(is_column):
        return call("c", *(Constant("character", name) for name in names))
    return (
        Ready(context.ours("quote").call(library_calls.as_text(context, node)))
        if any(read_names(node))
        else node
    )


@FORMS.add("statement", "attach")
def _attach(context: Context, node: Call, destination: Destination) -> list[Line]:
    given, _ = matched(node, "what", "pos", "name")
    if "what" not in given or "pos" in given:
        return destination.take(context, context.unsupported(node, "this form of attach()"))
    data, key = context.expression(given["what"]), ("attach", node.span)
    label, lines = string_of(given.get("name")) or deparse(given["what"]), []
    is_static = context.current is context.top and not context.is_shared
    if is_static and (context.facts.has("stale", key) or str(data) != context.names[label]):
        kept = context.temporary(f"{label}_attached" if isinstance(given["what"], Name) else "attached", node)
        copy = code(data.at_least(python.ATOM), ".copy()", kind=data.kind) if data.aliases else data
        lines.append(variables.store(context, kept, copy))
        data = lookup.read(context, Name(kept))
    if context.was_attached or not is_static:
        context.facts.mark("attached again")
    context.was_attached = True
    context.facts.mark("attached")
    for name in data.kind.fields.kinds if data.kind.fields else [None]:
        context.facts.mark("attached", name)
    context.attached.append(Attached(label, data if is_static else None, key))
    if _is_searched(context):
        lines.append(
            context.emit(context.ours("attach").call(data, *([] if str(data) == label else [string(label)])))
        )
    return lines + destination.take(context, INVISIBLE_NONE)


def _is_searched(context: Context) -> bool:
    """Whether anything looks among the attached data while the port runs, as a formula does."""
    return context.facts.has("searches") or context.is_shared or "search" in context.survey.called


@FORMS.add("expression", "detach")
def _detach(context: Context, node: Call) -> Code:
    label = (text_of(node.operands[0]) or deparse(node.operands[0])) if node.operands else None
    if label and label.startswith("package:"):
        return INVISIBLE_NONE
    places = [at for at, each in enumerate(context.attached) if label in (each.label, None)]
    if context.current is not context.top:
        context.attached = [each._replace(data=None) for each in context.attached]
    elif places:
        del context.attached[places[-1]]
    if places and not _is_searched(context):
        return INVISIBLE_NONE
    return context.ours("detach").call(*([string(label)] if label else [])).shown(Kind.HIDDEN)
