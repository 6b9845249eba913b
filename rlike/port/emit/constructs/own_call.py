"""What a function asks about its own call: its arguments, its generic and its exit."""

from __future__ import annotations

from dataclasses import replace

from rlike.port.analysis import kinds, library
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import DOTS, matched, own_parts, root_of, text_of
from rlike.port.emit import functions, lookup, statements, thunks, variables
from rlike.port.emit.code import INVISIBLE_NONE, Code, Line, Ready, code, string
from rlike.port.emit.context import Context, Destination, identifier
from rlike.port.emit.forms import Forms
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Argument, Call, Constant, Function, Name, Node, call, children, is_call, walk

FORMS = Forms()

_CODE = Kind.MODEL | kinds.ANY_CONTENT


@FORMS.add("expression", "on.exit")
def _on_exit(context: Context, node: Call) -> Code:
    given, _ = matched(node, "expr", "add", "after")
    if context.scope.function is None:
        return INVISIBLE_NONE
    with context.perhaps():
        action = [thunks.thunk(context, given.pop("expr"), is_late=True)[0]] if "expr" in given else []
    options = [code(name, "=", context.expression(value)) for name, value in given.items()]
    return code(functions.exit_name(context)).call(*action, *options, kind=Kind.NULL).shown(Kind.HIDDEN)


@FORMS.add("expression", "later?")
def _deferred_default(context: Context, node: Call) -> Code:
    return thunks.deferred(context, node.operands[0])


@FORMS.add("expression", "missing", counts=(1,))
def _missing(context: Context, node: Call) -> Code:
    function, name = context.scope.function, text_of(node.operands[0])
    if function is None or name not in [each.name for each in function.parameters]:
        return context.unsupported(node, "missing() of anything but the function's own parameter")
    if name == "...":
        return code("(not dots and not named_dots)", kind=Kind.SCALAR | kinds.TRUTHS)
    return lookup.read(context, Name(functions.missing_flag(context, function, name or "")))


@FORMS.add("rewrite", "match.arg")
def _match_arg(context: Context, node: Call) -> Node | None:
    given, _ = matched(node, "arg", "choices", "several.ok")
    function = context.scope.function
    defaults = {each.name: each.value for each in function.parameters} if function else {}
    choices = defaults.get(text_of(given.get("arg")))
    if "choices" in given or choices is None:
        return None
    return Call(node.function, (*node.arguments, Argument("choices", choices)), span=node.span)


@FORMS.add("expression", "UseMethod")
def _use_method(context: Context, node: Call) -> Code:
    return context.ours("UseMethod").call(*map(context.expression, node.operands)).shown(kinds.EITHER)


@FORMS.add("statement", "UseMethod")
def _leaving_for_method(context: Context, node: Call, destination: Destination) -> list[Line]:
    """Whatever follows it in the function never runs."""
    if context.scope.parent and not context.body.is_thunk and not isinstance(destination, statements.Return):
        destination = statements.Return(context.scope.key, is_last=False)
    return destination.take(context, _use_method(context, node))


@FORMS.add("expression", "NextMethod")
def _next_method(context: Context, node: Call) -> Code:
    # The generic and the object are those of the running method, whatever is given for them.
    _, extra = matched(node, "generic", "object", "...")
    named = [(each.name, context.expression(each.value)) for each in extra if each.name and each.value]
    options = [
        context.expression(each.value)
        for each in extra
        if each.value and not each.name and each.value != DOTS
    ]
    options += [code(identifier(name), "=", value) for name, value in named]
    visibility = Kind.HIDDEN if _running_name(context).startswith("print.") else kinds.EITHER
    return context.ours("next_method").call(*options).shown(visibility)


def _running_name(context: Context) -> str:
    return (context.scope.function and context.survey.name_of(context.scope.function)) or ""


@FORMS.add("expression", "sys.call", "match.call", "nargs")
def _own_call(context: Context, node: Call) -> Code:
    if (
        node.name == "sys.call"
        and list(map(deparse, node.operands)) in (["-1"], ["-1L"])
        and context.scope.function
    ):
        context.facts.mark("shows conditions")
        context.facts.mark("shows calls")
        return context.ours("sys_call", library.RUNTIME).call(code("of_caller=True"), kind=_CODE | Kind.NULL)
    known = "expand.dots" if node.name == "match.call" else ""
    if (
        not all(known.startswith(each.name or "?") for each in node.arguments)
        or context.scope.function is None
    ):
        return context.unsupported(node, f"this use of {node.name}()")
    if node.name == "nargs":
        return context.ours("nargs", library.RUNTIME).call(kind=Kind.SCALAR | Kind.NUMBER | Kind.NOT_POSITIVE)
    context.facts.mark("quoting", context.scope.key)
    context.facts.mark("shows calls")
    options = [code("expand_dots=", context.expression(value)) for value in node.operands]
    return context.ours(identifier(node.name or ""), library.RUNTIME).call(*options, kind=_CODE)


@FORMS.add("expression", "substitute")
def _substitute(context: Context, node: Call) -> Code | None:
    function = context.scope.function
    if function is None or len(node.operands) != 1:
        return None
    context.facts.mark("quoting", context.scope.key)
    context.facts.mark("shows calls")
    template, defaults = node.operands[0], {each.name: each.value for each in function.parameters}
    others, replaced = [], []
    for name in dict.fromkeys(part.name for part in walk(template) if isinstance(part, Name)):
        # A parameter stands for its code, and any other variable of the function for its value.
        is_replaced = _is_replaced(context, name, node) if name in defaults else False
        if is_replaced is None:
            return context.unsupported(node, "substitute() of a parameter that may have been assigned")
        if is_replaced:
            replaced.append(name)
            others.append(code(context.names[name], "=", lookup.read(context, Name(name))))
        elif (default := defaults.get(name)) is not None:
            others.append(code(context.names[name], "=", context.expression(call("quote", default))))
        elif name not in defaults and context.scope.is_set(name):
            others.append(code(context.names[name], "=", lookup.read(context, Name(name))))
    texts = (deparse(template), *(context.names[name] for name in replaced))
    return context.ours("substituted").call(*map(string, texts), *others, kind=kinds.ARGUMENT)


def _is_replaced(context: Context, name: str, node: Node) -> bool | None:
    """Whether a parameter has been assigned before `node`, and so has lost its code. None if it depends."""
    body = context.scope.function.body if context.scope.function else node
    before = [
        part
        for part in own_parts(body)
        if is_call(part, "<-", "=") and root_of(part) == name and part.span.end <= node.span.start
    ]
    return (
        True if any(part is step for part in before for step in children(body)) else None if before else False
    )


@FORMS.add("rewrite", "Recall")
def _recall(context: Context, node: Call) -> Node | None:
    if name := _running_name(context):
        context.facts.mark("any", context.scope.key)
        return replace(node, function=Name(name, span=node.span))
    return replace(node, function=Ready(code(context.scope.name))) if context.scope.name else None


@FORMS.add("rewrite", "formals", counts=(0,))
def _own_parameters(context: Context, node: Call) -> Node | None:
    return context.scope.function and call("formals", call("sys.function", span=node.span), span=node.span)


@FORMS.add("expression", "sys.function", counts=(0,))
def _own_function(context: Context, node: Call) -> Code | None:
    return code(context.scope.name, kind=Kind.FUNCTION) if context.scope.name else None


@FORMS.add("expression", "deparse", "deparse1")
def _argument_text(context: Context, node: Call) -> Code | None:
    inner, function = node.operands[0] if len(node.operands) == 1 else None, context.scope.function
    for parameter in function.parameters if function else ():
        if (
            inner == call("substitute", Name(parameter.name or ""))
            and parameter.value is None
            and _is_replaced(context, parameter.name or "", node) is False
        ):
            context.facts.mark("quoting", context.scope.key)
            own = variables.spelled(context, context.scope, parameter.name or "")
            options = [code("one_line=True")] * (node.name == "deparse1")
            return context.ours("argument_text").call(string(own), *options, kind=kinds.STRING)
    return None


def _all_dots(context: Context) -> Code:
    return context.ours("unevaluated").call(code("*dots"), code("**named_dots"), kind=Kind.LIST | Kind.NULLS)


@FORMS.add("rewrite", "...length", "...names", counts=(0,))
def _about_dots(context: Context, node: Call) -> Node:
    return call((node.name or "").lstrip("."), Ready(_all_dots(context)), span=node.span)


@FORMS.add("rewrite", "hasArg", counts=(1,))
def _has_argument(context: Context, node: Call) -> Node | None:
    name = text_of(node.operands[0])
    given = call("names", call("match.call", span=node.span))
    return call("%in%", Constant("character", name), given, span=node.span) if name else None


@FORMS.add("expression", "...elt", counts=(1,))
def _one_of_dots(context: Context, node: Call) -> Code:
    place = context.expression(node.operands[0])
    chosen = code(_all_dots(context), "[[", place, "]]", kind=kinds.ARGUMENT | Kind.ABSENT)
    return replace(variables.forced(context, chosen), aliases=frozenset({"..."}))


@FORMS.add("rewrite", "local")
def _local(context: Context, node: Call) -> Node | None:
    if len(node.operands) != 1:
        return None
    return Call(Function((), node.operands[0], span=node.span), (), span=node.span)
