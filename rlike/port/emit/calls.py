"""Which function a call means, its arguments, and calls of the script's own functions."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import cast

from rlike.base.datasets import catalogue
from rlike.language.operators import FUNCTIONS
from rlike.port.analysis import kinds, library
from rlike.port.analysis.effects import ACTIONS, Effect
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.library import Entry
from rlike.port.analysis.reading import DOTS, parameter_names, parameters_of, text_of
from rlike.port.emit import data_sets, functions, laziness, library_calls, lookup, passing, thunks, variables
from rlike.port.emit.code import INVISIBLE_NONE, Code, Ready, code, string
from rlike.port.emit.context import Context, Scope
from rlike.port.emit.forms import Forms
from rlike.syntax.deparse import deparse
from rlike.syntax.parser import parse_expression
from rlike.syntax.tree import Argument, Call, Constant, Function, Name, Node, is_call, walk

FORMS = Forms()
# Stands for a function whose code is not at hand: it may watch, keep, return or ignore any argument.
_ANY_FUNCTION = cast(Function, parse_expression("function(...) if (a) function() ... else try(...)"))


def call(context: Context, node: Call) -> Code:
    name = node.name
    callee = deparse(node.function).removeprefix("knitr::") if name is None else ""
    if callee.startswith(("opts_chunk$", "opts_knit$")):
        return INVISIBLE_NONE
    if callee in ("knit_hooks$set", "opts_hooks$set"):
        context.report(node, "warning", callee, "knitr's hooks are not followed")
        return INVISIBLE_NONE
    if name is not None and (owner := lookup.function_owner(context, name)):
        return _own_call(context, node, owner, name)
    if name is None and not is_call(node.function, "::", ":::"):
        return _computed_call(context, node)
    entry = context.find(name) if name else _qualified(node.function)
    if entry is not None and entry.is_function:
        return library_calls.call(
            context, _for_methods(context, _with_deferred_dots(context, node, entry), entry), entry
        )
    package, _, member = callee.replace(":::", "::").partition("::")
    if package in library.PACKAGES and library.has_method(member):
        return call(context, replace(node, function=Name(member)))
    if name is not None and (library.has_method(name) or name in FUNCTIONS):
        is_hidden = name.startswith(("print.", "plot."))
        function = passing.function_value(context, node.function)
        return function.call(*_own_arguments(context, node, [])).shown(
            Kind.HIDDEN if is_hidden else Kind.SHOWN
        )
    if name == "switch":
        function = passing.function_value(context, node.function)
        return function.call(*_own_arguments(context, node, None)).shown(kinds.EITHER)
    if name is not None and lookup.is_open(context) and name not in library.r_names():
        context.report(node, "warning", name, f"{name}() must come from a file that is sourced or loaded")
        function = context.ours("find_variable").call(string(name))
        return function.call(*_own_arguments(context, node, [_ANY_FUNCTION])).shown(kinds.EITHER)
    return _lacking(context, node)


def _with_deferred_dots(context: Context, node: Call, entry: Entry) -> Call:
    """`lapply(x, f, runif(1))` draws only when `f` asks, so such arguments are given to `f` itself."""
    # A formula method has arguments of its own among the dots, such as `data`.
    if not entry.declared.calls or "FUN" not in entry.signature.positional[1:] or entry.takes_formula():
        return node
    pairs = list(zip(node.arguments, parameter_names(node.arguments, entry.signature)))
    others = tuple(each for each, target in pairs if target is None)
    function = next((each.value for each, target in pairs if target == "FUN"), None)
    applied = (
        context.find(text_of(function))
        if not variables.is_defined(context, text_of(function) or "")
        else None
    )
    if (
        function
        and others
        and applied
        and applied.is_function
        and (applied.declared.masks or applied.declared.quotes)
    ):
        # In `lapply(frames, subset, a > 1)` the condition is code, as it is in a call of its own.
        each_one = Name("each_one")
        body = Call(Name(applied.r_name), (Argument(None, each_one), *others), span=function.span)
        return _with_function(
            node, pairs, Function((Argument(each_one.name, None),), body, span=function.span)
        )
    effects = (laziness.effect_of(context, each.value) for each in others if each.value)
    if function is None or not any(effect & (ACTIONS | Effect.FAILS) for effect in effects):
        return node
    context.facts.mark("defers to unknown")
    given = [
        (each.name, _own_argument(context, each, not isinstance(each.value, Constant), False, False))
        for each in others
    ]
    functions.pass_to_unknown(context, kinds.join(value.kind for _, value in given if value))
    written = passing.in_python_order(context, given, [True] * len(given))
    bound = context.ours("with_arguments").call(
        passing.function_value(context, function), *written, kind=Kind.FUNCTION
    )
    return _with_function(node, pairs, Ready(bound))


def _for_methods(context: Context, node: Call, entry: Entry) -> Call:
    """A call of a library generic, with the further arguments deferred that a script's method uses late."""
    if entry.r_name not in context.survey.with_methods or entry.declared.masks or entry.declared.quotes:
        return node
    methods = context.survey.methods_of(entry.r_name)
    waiting = set().union(*(laziness.to_defer(context, node.arguments, each) for each in methods)) - {0}
    arguments = list(node.arguments)
    for at in sorted(waiting):
        if (value := arguments[at].value) and value != DOTS and laziness.effect_of(context, value):
            context.facts.mark("defers to unknown")
            arguments[at] = Argument(
                arguments[at].name, Ready(thunks.deferred(context, value, deparse(value)))
            )
    return replace(node, arguments=tuple(arguments))


def _with_function(node: Call, pairs: list[tuple[Argument, str | None]], function: Node) -> Call:
    """The call with another FUN, and without the further arguments for it."""
    kept = (Argument(each.name, function) if target == "FUN" else each for each, target in pairs if target)
    return replace(node, arguments=tuple(kept))


def _lacking(context: Context, node: Call) -> Code:
    subject = node.name or deparse(node.function)
    if node.name is None or node.name in library.r_names() or context.packages:
        refusal = context.unsupported(node, subject, f"rlike has no {subject}()", "function")
    else:
        # With no package loaded, R would not find it either.
        context.report(node, "function", subject, f"neither the script nor rlike has a function {subject}()")
        refusal = context.ours("not_found").call(string(subject), code("is_function=True")).shown(Kind.HIDDEN)
    for operand in node.operands:
        library_calls.report_lacking(context, operand)
    return refusal


def _qualified(node: Node) -> Entry | None:
    assert isinstance(node, Call)
    package, name = text_of(node.operands[0]), text_of(node.operands[-1])
    return library.find(name, (package,)) if name and package and package in library.PACKAGES else None


@FORMS.add("expression", "::", ":::", counts=(2,))
def _package_member(context: Context, node: Call) -> Code:
    entry, package = _qualified(node), text_of(node.operands[0]) or ""
    if data_set := catalogue.find(text_of(node.operands[-1]) or "", [package]):
        return data_sets.reference(context, data_set)
    if entry is None:
        advice = "" if package in library.PACKAGES else f"; {catalogue.how_to_add([package])}"
        return context.unsupported(node, deparse(node), f"rlike has no {deparse(node)}{advice}", "object")
    return replace(
        context.ours(entry.name, entry.module).of(library.kind_of(entry.value)),
        aliases=frozenset({entry.r_name}),
    )


# The script's own functions


def _own_arguments(context: Context, node: Call, callees: list[Function] | None) -> list[Code]:
    """The arguments for any of `callees`. With None, it may be any function that the script passes around."""
    known = callees or []
    fits = known and all(each.parameters == known[0].parameters for each in known)
    targets = parameter_names(node.arguments, parameters_of(known[0]) if fits else [])
    returned = laziness.returned_places(context, node, callees)
    hiding = {at for at in returned if laziness.may_be_invisible(context, node.arguments[at].value)}
    waiting = _deferred_places(context, node, callees, hiding)
    is_quoting = any(context.facts.has("quoting", functions.key_of(each)) for each in known) or (
        (callees is None or any(map(_dispatches, known))) and context.facts.has("shows calls")
    )
    if is_quoting and DOTS in node.operands and (owner := functions.owner_of_dots(context)):
        context.facts.mark("quoting", owner.key)
    # A condition names the call that it came from.
    is_quoting |= bool(known) and context.facts.has("shows conditions") and not context.body.loops
    places = {id(each.value): at for at, each in enumerate(node.arguments)}
    arguments = passing.without_gaps(node.arguments, targets) if fits else list(zip(node.arguments, targets))
    pairs, values = [], {}
    for argument, target in arguments:
        at = places[id(argument.value)]
        value = values[at] = _own_argument(context, argument, at in waiting, is_quoting, at in hiding)
        if at in returned and value and value.visibility & Kind.HIDDEN:
            laziness.note_invisible(context, argument.value)
        is_kept_short = is_quoting and target is not None
        pairs.append((argument.name and (argument.name if is_kept_short else target or argument.name), value))
    for callee in known:
        _learn_arguments(context, node, callee, values)
    if callees is None or any(map(_dispatches, known)):
        functions.pass_to_unknown(context, kinds.join(each.kind for each in values.values() if each))
    if is_quoting and "sys.call" in context.survey.called:
        return passing.in_python_order(context, pairs, [True] * len(pairs))
    has_names = any(each.name for each in node.arguments)
    makes_labels = (callees is None and has_names and _passes_label_maker(context)) or any(
        library_calls.may_make_labels(context, each) for each in known
    )
    in_dots = [target is None for _, target in arguments]
    return passing.in_python_order(context, pairs, [makes_labels and each for each in in_dots], in_dots)


def _passes_label_maker(context: Context) -> bool:
    """Whether a call through a variable may reach a function that keeps its arguments' names, as `c` does."""
    kept = (
        operand.name
        for statement in context.analysis.statements
        for part in walk(statement)
        if isinstance(part, Call) and not ((entry := context.find(part.name)) and entry.calls_at_once())
        for operand in part.operands
        if isinstance(operand, Name) and operand.name not in context.survey.assignments
    )
    return any(x and x.is_function and x.declared.labels for x in map(context.find, kept)) or any(
        library_calls.may_make_labels(context, each) for each in context.analysis.escaping
    )


def _dispatches(function: Function) -> bool:
    return any(is_call(part, "UseMethod") for part in walk(function.body))


def _deferred_places(
    context: Context, node: Call, callees: list[Function] | None, hiding: set[int]
) -> set[int]:
    if all(isinstance(each, Constant) for each in node.operands):
        return set()
    if callees is None or any(map(_dispatches, callees)):
        acting = {
            at
            for at, each in enumerate(node.arguments)
            if each.value and laziness.effect_of(context, each.value)
        }
        reached = [*(callees or ()), *context.analysis.escaping] if acting else []
        waiting = hiding | acting & set().union(
            *(laziness.to_defer(context, node.arguments, each) for each in reached)
        )
        if waiting:
            context.facts.mark("defers to unknown")
    else:
        waiting = hiding.union(*(laziness.to_defer(context, node.arguments, each) for each in callees))
    for callee in callees or ():
        targets = parameter_names(node.arguments, parameters_of(callee))
        for at in waiting:
            is_sourced = context.analysis.is_sourced(callee)
            context.facts.mark(
                *(
                    ["defers to sourced"]
                    if is_sourced
                    else ["lazy", functions.key_of(callee), targets[at] or "..."]
                )
            )
            if node.arguments[at].value == DOTS and not is_sourced:
                for name in parameters_of(callee):
                    context.facts.mark("lazy", functions.key_of(callee), name)
    return waiting


def _own_argument(
    context: Context, argument: Argument, is_deferred: bool, is_quoting: bool, is_seen: bool
) -> Code | None:
    node = argument.value
    if node is None or node == DOTS:
        return passing.argument_value(context, argument)
    if is_deferred and isinstance(node, Name) and laziness.is_pending(context, node.name):
        forced = lookup.read(context, node)
        if not is_quoting and forced.parts[0] == "force":
            return code(str(forced).removeprefix("force(").removesuffix(")"), kind=forced.kind)
    if is_deferred:
        problems = len(context.problems)
        value = thunks.deferred(context, node, deparse(node) if is_quoting else None, is_seen)
        if is_quoting:
            # The function may want only the code, whose names need not mean anything here.
            variables.mention(context, node)
            context.problems[problems:] = [
                each for each in context.problems[problems:] if each.category != "warning"
            ]
        return value
    found = passing.argument_value(context, argument)
    assert found is not None
    if is_quoting:
        variables.mention(context, node)
        return passing.with_r_text(context, node, found).of(found.kind)
    return found


def _learn_arguments(context: Context, node: Call, callee: Function, values: dict[int, Code | None]) -> None:
    if context.analysis.is_sourced(callee):
        return
    key, targets = functions.key_of(callee), parameter_names(node.arguments, parameters_of(callee))
    for each in callee.parameters if DOTS not in node.operands else ():
        if (
            each.value is None
            and each.name not in targets
            and not functions.asks_if_missing(callee, each.name or "")
        ):
            context.facts.mark("left out", key, each.name)
    for at, value in values.items():
        if value is None:
            context.facts.mark("any", key)
        elif targets[at]:
            context.facts.learn(("argument", key, targets[at]), value.kind.without(Kind.PROMISE))
        if value is not None and (context.body.loops or context.scope.parent):
            library_calls.note_if_large(context, callee, value)


def _own_call(context: Context, node: Call, owner: Scope, name: str) -> Code:
    function, survey = lookup.read_function(context, owner, name), context.survey
    callees = survey.definitions.get(name)
    result = context.facts.kinds.get(("result", owner.key, name), Kind.NOTHING)
    latest = (
        context.definitions.get(name) if context.scope is context.module and not context.body.loops else None
    )
    if latest and name not in survey.superassigned and not context.body.is_late:
        callees, result = (
            [latest],
            kinds.without_plain(functions.result_of(context, functions.key_of(latest))),
        )
    elif not callees or name in parameters_of(owner.function or Function((), node)):
        callees, result = None, result | kinds.UNKNOWN | kinds.EITHER
    if len(function.parts) > 1:
        result |= kinds.UNKNOWN | kinds.EITHER
    written = _applied(context, function, node, callees)
    if context.scope.parent and any(map(_may_assign_in_caller, callees or ())):
        context.facts.mark("opened", context.scope.key)
    return functions.returning(written, result | written.kind & Kind.ABSENT)


def _may_assign_in_caller(function: Function) -> bool:
    called = {part.name for part in walk(function) if isinstance(part, Call)}
    return "eval.parent" in called or ("parent.frame" in called and not {"eval", "substitute"} <= called)


def _computed_call(context: Context, node: Call) -> Code:
    function = context.expression(node.function)
    literal = (
        node.function.operands[0]
        if isinstance(node.function, Call) and node.function.name == "("
        else node.function
    )
    if isinstance(literal, Function):
        result = kinds.without_plain(functions.result_of(context, functions.key_of(literal)))
        return functions.returning(function.call(*_own_arguments(context, node, [literal])), result)
    visibility = Kind.SHOWN if isinstance(literal, Ready) else kinds.EITHER
    return _applied(context, function, node, None).shown(visibility)


def _applied(context: Context, function: Code, node: Call, callees: list[Function] | None) -> Code:
    """A function that is not known may be a plain Python one, which takes no marked arguments."""
    arguments = _own_arguments(context, node, callees)
    is_marked = any(re.match(r"(\w+=)?(\w+\.)?(later|named|quoted)\(", str(each)) for each in arguments)
    is_waiting = any(laziness.is_pending(context, x.name) for x in node.operands if isinstance(x, Name))
    if callees is None and (is_marked or is_waiting or DOTS in node.operands[:-1]):
        function = context.ours("any_function").call(function)
    results = (functions.result_of(context, functions.key_of(each)) for each in context.analysis.escaping)
    may_be_null = callees is None and kinds.join(results) & (Kind.NULL | Kind.ABSENT)
    return function.call(*arguments, kind=kinds.UNKNOWN | Kind.ABSENT if may_be_null else kinds.UNKNOWN)
