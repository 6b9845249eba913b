"""Function definitions."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from rlike.port.analysis import kinds
from rlike.port.analysis.effects import Effect
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import (
    ARROWS,
    own_parts,
    parameters_of,
    string_of,
    truth_of,
)
from rlike.port.emit import lookup, statements, variables
from rlike.port.emit.code import BLANK, Code, Group, Line, anonymous, code, indented, string
from rlike.port.emit.context import DISCARD, Body, Context, Scope, identifier
from rlike.port.emit.defaults import needed_by
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Argument, Call, Constant, Function, Name, Node, call, is_call, walk

_OF_THE_CALL = ("missing", "substitute", "nargs", "sys.call", "match.call", "Recall", "sys.function")


def key_of(node: Function) -> Hashable:
    return "function", node.span


def owner_of_dots(context: Context) -> Scope | None:
    scopes = (scope for scope in context.scope.chain() if scope.function)
    return next(
        (scope for scope in scopes if scope.function and "..." in parameters_of(scope.function)), None
    )


def returning(written: Code, result: Kind) -> Code:
    """A call whose function returns `result`, which includes its visibility."""
    return written.of(result.without(kinds.EITHER)).shown(result & kinds.EITHER)


def result_of(context: Context, key: Hashable) -> Kind:
    return context.facts.kinds.get(("returns", key), Kind.NOTHING)


def definition(context: Context, name: str, node: Function) -> list[Line]:
    """`name <- function(...) ...`."""
    target = variables.bind(context, name, Kind.FUNCTION)
    if context.current is context.top:
        context.definitions[name] = node
    lines = _as_def(context, target, node)
    if name in context.survey.methods:
        lines.insert(0, context.emit("@", variables.registration(context, name)))
    if target != name and context.facts.has("shows calls"):
        context.r_names[target] = name
    variables.learn_result(
        context, context.scope, name, kinds.without_plain(result_of(context, key_of(node)))
    )
    return lines


def anonymous_function(
    context: Context, node: Function, given: Sequence[Kind] | None = None, role: str = ""
) -> Code:
    """A lambda where that is exact, else the name of a definition put before the statement.

    `given` are the kinds of its first arguments, when a library function such as sapply is the caller.
    """
    key = key_of(node)
    names = [each.name or "" for each in node.parameters]
    is_simple = all(each.value is None for each in node.parameters) and "..." not in names
    if (
        given is not None
        and is_simple
        and len(given) == len(names)
        and not context.facts.has("needs def", key)
    ):
        with context.inside(Body(), Scope(key, context.scope, node)):
            parameters = [variables.bind(context, name, kind) for name, kind in zip(names, given)]
            if (value := _lambda_body(context, node)) is not None:
                return anonymous(parameters, value)
        context.facts.mark("needs def", key)
    name = context.names.fresh(identifier(_name_for(context, node, role)), key)
    context.hoisted += _as_def(context, name, node, given or ())
    return code(name, kind=Kind.FUNCTION)


def _name_for(context: Context, node: Function, role: str) -> str:
    """A name that says what a function without one is for."""
    first = next((name for name in parameters_of(node) if name != "..."), None)
    if role and role != "FUN":
        return f"{role}_function"
    if context.target:
        return f"{context.target}_for_{first}" if first else f"one_{context.target}"
    return f"for_each_{first}" if first and role else "inner" if context.scope.parent else "one_run"


def _lambda_body(context: Context, node: Function) -> Code | None:
    """The function's value as one expression, if it needs no definitions, variables or comments."""
    body = node.body
    while isinstance(body, Call) and body.name in ("{", "return") and len(body.operands) == 1:
        body = body.operands[0]
    has_comment = bool(context.comments) and context.comments[0].span.start < node.span.end
    if has_comment or not is_one_expression(body) or any(is_call(part, *_OF_THE_CALL) for part in walk(body)):
        return None
    outer, context.hoisted = context.hoisted, []
    value = context.expression(body)
    needed, context.hoisted = context.hoisted, outer
    return None if needed or len(context.variables(context.scope)) > len(node.parameters) else value


def is_one_expression(node: Node) -> bool:
    """Whether code has no steps, assigns nothing and jumps nowhere."""
    steps = (*ARROWS, "for", "while", "repeat", "return", "break", "next", "switch", "on.exit")
    return not any(
        isinstance(part, Call) and (part.name in steps or (part.name == "{" and len(part.operands) != 1))
        for part in own_parts(node)
    )


def _is_literal(context: Context, node: Node) -> bool:
    """Whether a default is the same whenever it is evaluated, and cannot be assigned into."""
    if isinstance(node, Name):
        is_own = node.name in context.survey.assignments or node.name in context.survey.parameters
        entry = context.find(node.name)
        return not is_own and (
            truth_of(node) is not None or node.name == "pi" or bool(entry and entry.is_function)
        )
    if isinstance(node, Call) and node.name in ("-", "+", "*", "/", "^", "("):
        return all(_is_literal(context, each) and string_of(each) is None for each in node.operands)
    return isinstance(node, Constant) and node.type != "complex"


def _as_def(context: Context, name: str, node: Function, given: Sequence[Kind] = ()) -> list[Line]:
    outer_target, context.target = context.target, None
    with context.inside(Body(), Scope(key_of(node), context.scope, node)):
        context.scope.name = name
        signature, delayed_defaults = _signature(context, node, given)
        body = _prologue(context, node) + _body(context, node, delayed_defaults)
        variables.keep_enclosing(context)
        context.body.declarations = (
            dict.fromkeys(context.scope.mentions, "nonlocal") | context.body.declarations
        )
        body = declarations(context) + body
    context.target = outer_target
    return [
        context.emit("@", _decorator(context, node)),
        context.emit(code("def ", name, Group("(", signature, ")"), ":")),
        *indented(body),
        BLANK,
    ]


def _decorator(context: Context, node: Function) -> Code:
    key, names = key_of(node), parameters_of(node)

    def listed(chosen: list[str]) -> Code:
        spelled = (string(name if name == "..." else context.names[name]) for name in chosen)
        return code(Group("[", tuple(spelled), "]"))

    options = [] if result_of(context, key) & Kind.SHOWN else [code("invisible=True")]
    if lazy := [name for name in names if is_lazy(context, node, name)]:
        options.append(code("lazy=", listed(lazy)))
    elif context.facts.has("given large values", key) and not _may_keep_arguments(context, node):
        changed = [name for name in names if context.facts.has("changed", key, name)]
        options.append(code("copies=", listed(changed) if changed else "False"))
    if context.facts.has("shows functions") and node.span.end:
        options.append(code("source=", string(deparse(node))))
    return context.ours("r_function").call(*options) if options else context.ours("r_function")


def _may_keep_arguments(context: Context, node: Function) -> bool:
    """Whether an argument may outlive the call, or be changed by other code during it."""
    calls = [part for part in walk(node.body) if isinstance(part, Call)]
    callers = [part for part in calls if (entry := context.find(part.name)) and entry.calls_at_once()]
    used_at_once = {id(operand) for part in callers for operand in part.operands}
    closures = [
        part for part in walk(node.body) if isinstance(part, Function) and id(part) not in used_at_once
    ]
    acts = context.analysis.effects.of_function(node) & (Effect.WRITES | Effect.READS)
    return bool(closures or acts) or any(part.name == "~" for part in calls)


def is_lazy(context: Context, node: Function, name: str) -> bool:
    """Whether a parameter may be given an argument that is not yet evaluated."""
    if context.facts.has("lazy", key_of(node), name):
        return True
    # Nobody reads the code of a cell or a sourced file, so it can be ready for any caller.
    unseen = context.facts.has("defers to unknown") and context.survey.has_unseen_callers(node)
    return (unseen or context.is_shared) and not context.analysis.first_uses.is_prompt(node, name)


def pass_to_unknown(context: Context, kind: Kind) -> None:
    """Note an argument for a function that the script does not name there. Only NULL needs any care."""
    context.facts.learn("passed to unknown", kind & (Kind.NULL | Kind.ABSENT))


def _parameter_kind(context: Context, node: Function, name: str, handed: Kind | None) -> Kind:
    """What a parameter is given: by the script's calls, or by a library function if `handed`."""
    passed = kinds.without_plain(context.facts.kinds.get(("argument", key_of(node), name), Kind.NOTHING))
    if handed is not None:
        passed |= kinds.without_plain(handed)
    elif (
        context.analysis.is_open
        or context.survey.has_unseen_callers(node)
        or context.facts.has("any", key_of(node))
    ):
        passed |= kinds.ARGUMENT | context.facts.kinds.get("passed to unknown", Kind.NOTHING)
    return passed | Kind.PROMISE if is_lazy(context, node, name) else passed


def _signature(
    context: Context, node: Function, given: Sequence[Kind]
) -> tuple[tuple[Code, ...], dict[str, Node]]:
    """Bind the parameters. Defaults that R would evaluate inside the call are returned for later."""
    later: dict[str, Node] = {}
    written, needs_default = [], False
    for at, parameter in enumerate(node.parameters):
        name, default = parameter.name or "", parameter.value
        if name == "...":
            written.append(code("*dots"))
            continue
        kind, suffix = _parameter_kind(context, node, name, given[at] if at < len(given) else None), code()
        if default is not None and _is_literal(context, default) and not asks_if_missing(node, name):
            with context.inside(context.body, context.scope.parent):
                value = context.expression(default)
            kind, suffix = kind | kinds.without_plain(value.kind), code("=", value)
        elif default is not None or needs_default or asks_if_missing(node, name):
            suffix = code("=", context.ours("MISSING"))
            later |= {} if default is None else {name: default}
        needs_default |= bool(suffix.parts)
        written.append(code(variables.bind(context, name, kind), suffix))
    if Argument("...", None) in node.parameters:
        written.append(code("**named_dots"))
    return tuple(written), later


def asks_if_missing(node: Function, name: str) -> bool:
    return call("missing", Name(name)) in walk(node.body)


def _prologue(context: Context, node: Function) -> list[Line]:
    scope, lines = context.scope, []
    for name in [each.name for each in node.parameters if each.name and each.name != "..."]:
        own = variables.spelled(context, scope, name)
        if asks_if_missing(node, name):
            flag = variables.bind(context, missing_flag(context, node, name), Kind.SCALAR | kinds.TRUTHS)
            lines.append(context.emit(flag, " = ", own, " is ", context.ours("MISSING")))
        if own != name and context.facts.has("shows calls"):
            context.r_names[own] = name
    if context.facts.has("dots are followed", scope.key):
        lines.append(
            context.emit(
                "dots, named_dots = ", context.ours("in_order").call(code("dots"), code("named_dots"))
            )
        )
    return lines + lookup.inheritances(context)


def missing_flag(context: Context, function: Function, name: str) -> str:
    return context.temporary(f"{name}_is_missing", function)


def _body(context: Context, node: Function, defaults: dict[str, Node]) -> list[Line]:
    steps = node.body.operands if isinstance(node.body, Call) and node.body.name == "{" else [node.body]
    # A default is evaluated when it is first needed, by when it may use the function's own variables.
    ordered = [each for step in steps for each in (*needed_by(context, step, defaults), step)]
    return _with_exit(context, ordered, node.span.end)


def _with_exit(context: Context, steps: list[Node], end: int) -> list[Line]:
    """A function's statements, with those after an on.exit() inside a `try`."""
    destination = statements.Return(context.scope.key)
    exits = [part for step in steps for part in own_parts(step) if is_call(part, "on.exit")]
    if not exits:
        return statements.sequence(context, steps, destination, end)
    first = exits[0]
    places = [at for at, step in enumerate(steps[:-1]) if step is first]
    if (
        len(exits) == 1
        and places
        and isinstance(first, Call)
        and first.operands
        and not first.arguments[0].name
    ):
        before = statements.sequence(context, steps[: places[0]], DISCARD, 0)
        after = statements.sequence(context, steps[places[0] + 1 :], destination, end)
        return before + statements.finally_doing(context, after, first.operands[0])
    head = context.emit("with ", context.ours("exit_actions").call(), f" as {exit_name(context)}:")
    return [head, *indented(statements.sequence(context, steps, destination, end))]


def exit_name(context: Context) -> str:
    return context.names["on.exit"]


def declarations(context: Context) -> list[Line]:
    declared = context.body.declarations
    groups = {
        word: sorted(name for name in declared if declared[name] == word) for word in ("global", "nonlocal")
    }
    return [context.emit(f"{word} {', '.join(names)}") for word, names in groups.items() if names]
