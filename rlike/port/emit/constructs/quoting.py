"""R functions that take code rather than values: formulas, plotmath, curve() and the like."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rlike.port.analysis import kinds
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import parameter_names, text_of
from rlike.port.emit import calls, functions, library_calls, passing, thunks
from rlike.port.emit.code import Code, Ready, code
from rlike.port.emit.context import Context
from rlike.port.emit.forms import Forms
from rlike.syntax.tree import Argument, Call, Constant, Function, Name, Node, call, map_children

FORMS = Forms()


@FORMS.add("expression", "~")
def _formula(context: Context, node: Call) -> Code:
    """A formula that is kept. One that goes straight to a model is written as a string."""
    kind = Kind.MODEL | Kind.FORMULA | kinds.ANY_CONTENT
    return context.ours("formula").call(library_calls.as_text(context, node), kind=kind)


@FORMS.add("expression", "bquote")
def _bquote(context: Context, node: Call) -> Code | None:
    """Computed parts are written in Python. A variable is left for `bquote` to find."""
    values: dict[str, Code] = {}

    def filled(part: Node) -> Node:
        if not (isinstance(part, Call) and part.name == "." and len(part.operands) == 1):
            return map_children(part, filled)
        value = context.expression(part.operands[0])
        if str(value) == text_of(part.operands[0]) and context.scope is context.module:
            return part
        values[f"value{len(values) + 1}"] = value
        return call(".", Name(f"value{len(values)}"))

    if len(node.arguments) != 1 or not node.operands:
        return None
    template = library_calls.as_text(context, filled(node.operands[0]))
    given = (code(name, "=", each) for name, each in values.items())
    return context.ours("bquote").call(template, *given, kind=kinds.FROM_LIBRARY)


@FORMS.add("rewrite", "stopifnot")
def _conditions_in_braces(context: Context, node: Call) -> Node | None:
    match node.arguments:
        case (Argument("exprs", Call(Name("{")) as block),):
            return replace(node, arguments=block.arguments)
    return None


def _with_argument(
    context: Context, node: Call, parameters: list[str], wanted: str, change: Callable[[Node], Code]
) -> Code:
    """Call the library, with one argument translated by `change`."""
    arguments = [
        Argument(each.name, Ready(change(each.value))) if target == wanted and each.value else each
        for each, target in zip(node.arguments, parameter_names(node.arguments, parameters))
    ]
    return calls.call(context, replace(node, arguments=tuple(arguments)))


@FORMS.add("expression", "replicate")
def _replicate(context: Context, node: Call) -> Code:
    def repeatable(body: Node) -> Code:
        return functions.anonymous_function(context, Function((), body, span=body.span), [])

    written = _with_argument(context, node, ["n", "expr", "simplify"], "expr", repeatable)
    return written.of(Kind.ATOMIC | Kind.LIST | kinds.ANY_CONTENT)


@FORMS.add("expression", "curve")
def _curve(context: Context, node: Call) -> Code:
    given = {each.name: each.value for each in node.arguments}
    variable = text_of(given.get("xname")) or "x"

    def drawable(body: Node) -> Code:
        if isinstance(body, Name) and body.name != variable:
            return passing.function_value(context, body)
        if not {"ylab", "add"} & given.keys():
            # The text is the label of the axis too.
            library_calls.report_lacking(context, body)
            return library_calls.as_text(context, body)
        function = Function((Argument(variable, None),), body, span=body.span)
        return functions.anonymous_function(context, function, [Kind.ATOMIC | kinds.NUMBERS])

    return _with_argument(context, node, ["expr", "..."], "expr", drawable)


@FORMS.add("expression", "capture.output")
def _captured(context: Context, node: Call) -> Code:
    """Each piece of code prints as at top level, and then gives nothing."""

    def printing(part: Node) -> Ready:
        arguments = Argument(None, call("{", part)), Argument("echo", Constant("logical", False))
        return Ready(thunks.thunk(context, Call(Name("withAutoprint"), arguments, span=part.span))[0])

    arguments = [
        each if each.name or not each.value else Argument(None, printing(each.value))
        for each in node.arguments
    ]
    written = calls.call(context, replace(node, arguments=tuple(arguments)))
    return written.shown(Kind.HIDDEN if any(each.name == "file" for each in arguments) else Kind.SHOWN)
