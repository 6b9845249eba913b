"""Calls of the library's functions and of the script's own."""

from __future__ import annotations

import ast
from dataclasses import replace

import rlike
from rlike.port import (
    expressions,
    functions,
    kinds,
    laziness,
    library,
    operators,
    quoting,
    subscripts,
    variables,
)
from rlike.port.code import INVISIBLE_NONE, NONE, Code, Ready, code, string
from rlike.port.context import Context, Scope, identifier
from rlike.port.forms import FORMS, form, parameter_names, string_of, text_of, truth_of
from rlike.port.kinds import Kind
from rlike.port.library import Entry
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Argument, Call, Constant, Function, Name, Node, is_call, walk
from rlike.values.call_text import RWriter
from rlike.values.spelling import python_name, without_keyword_escape

DOTS = Name("...")
_EITHER = Kind.SHOWN | Kind.HIDDEN
# Scripts use these to ask whether a list has a field.
_ASKING = ("length", "isTRUE", "isFALSE", "identical", "class")
_FUNCTION_PARAMETERS = ("FUN", "f", "what")
# The arguments whose elements these functions hand to FUN. The other functions with a FUN hand it vectors.
_MAPPED = {"sapply": "X", "lapply": "X", "vapply": "X", "Filter": "x"}
_GIVING_VECTORS = ("apply", "tapply", "outer", "aggregate", "combn", "sweep", "by", "ave")


def call(context: Context, node: Call) -> Code:
    name = node.name
    if name is None and deparse(node.function).removeprefix("knitr::").startswith(
        ("opts_chunk$", "opts_knit$")
    ):
        return INVISIBLE_NONE
    if name is not None and (owner := variables.function_owner(context, name)):
        return _own_call(context, node, owner, name)
    if name is None and not is_call(node.function, "::", ":::"):
        return _computed_call(context, node)
    entry = library.find(name) if name else _qualified(node.function)
    if entry is not None and entry.is_function:
        return _library_call(context, quoting.with_formula_data(context, node), entry)
    if name is not None and context.facts.has("sourced") and name not in library.r_names():
        context.report(node, "warning", name, f"{name}() must come from a file that is sourced")
        return (
            context.ours("find_variable")
            .call(string(name))
            .call(*_own_arguments(context, node, None))
            .shown(_EITHER)
        )
    return _lacking(context, node)


def _lacking(context: Context, node: Call) -> Code:
    subject = node.name or deparse(node.function)
    is_mistake = node.name is not None and node.name not in library.r_names() and not context.packages
    message = (
        f"neither the script nor rlike has a function {subject}()"
        if is_mistake
        else f"rlike has no {subject}()"
    )
    for part in walk(node):
        if (
            isinstance(part, Call)
            and part is not node
            and part.name
            and not _is_available(context, part.name)
        ):
            context.report(part, "function", part.name, f"rlike has no {part.name}()")
    return context.unsupported(node, subject, message, "function")


def _is_available(context: Context, name: str) -> bool:
    return name in FORMS or library.find(name) is not None or variables.is_defined(context, name)


def _qualified(node: Node) -> Entry | None:
    assert isinstance(node, Call)
    package, name = text_of(node.operands[0]), text_of(node.operands[-1])
    return library.find(name) if name and package in library.PACKAGES else None


@form("expression", "::", ":::", counts=(2,))
def _package_member(context: Context, node: Call) -> Code:
    entry = _qualified(node)
    if entry is None:
        return context.unsupported(node, deparse(node), f"rlike has no {deparse(node)}", "object")
    return replace(
        context.ours(entry.name, entry.module).of(library.kind_of(entry.value)),
        aliases=frozenset({entry.r_name}),
    )


def has_own_methods(context: Context, generic: str) -> bool:
    """Whether the script defines `generic.class` for a class that it names."""
    prefix = generic + "."
    return any(
        name.startswith(prefix)
        and kind & Kind.FUNCTION
        and name.removeprefix(prefix) in context.names.strings
        for name, kind in context.variables(context.module).items()
    )


def printed_stand_in(context: Context, value: Code) -> Code | None:
    """How to print code, which R holds as a value and Python does not."""
    if value.kind == kinds.STRING | Kind.FORMULA:
        return context.ours("writeLines").call(value).shown(Kind.HIDDEN)
    if value.kind == Kind.FUNCTION or value.kind & Kind.CALL:
        return context.unsupported(Name(""), "printing a function or a call")
    return None


def library_function(context: Context, name: str) -> Code | None:
    entry = library.find(name)
    if entry is None or not entry.is_function:
        return None
    function = context.ours(entry.name, entry.module).of(Kind.FUNCTION)
    if has_own_methods(context, name):
        return context.ours("use_method").call(string(name), function, kind=Kind.FUNCTION)
    return function


def function_value(context: Context, node: Node, given: list[Kind] | None = None) -> Code:
    """An argument that must be a function, which R lets one name in a string."""
    name = text_of(node)
    if isinstance(node, Function):
        return functions.anonymous_function(context, node, given or ())
    if name is None:
        return expressions.expression(context, node)
    if owner := variables.function_owner(context, name):
        return variables.read_function(context, owner, name)
    if name in (*operators.ARITHMETIC, *operators.COMPARISONS, "&", "|", "[", "[[", "!", ":", "$"):
        is_understood = given is not None and name in ("+", "*", "/", "^", *operators.COMPARISONS)
        return (
            string(name)
            if is_understood
            else context.ours("operator_function").call(string(name), kind=Kind.FUNCTION)
        )
    if found := library_function(context, name):
        return found
    if isinstance(node, Name) and variables.is_defined(context, name):
        return variables.read(context, node)
    return context.unsupported(node, name, f"rlike has no {name}() to pass as a function", "function")


# Arguments


def _written(context: Context, pairs: list[tuple[str | None, Code | None]], labels: list[bool]) -> list[Code]:
    """Arguments in an order that Python allows. A value of None stands for `...`.

    `labels` marks the names that become labels in the result, whose spelling and place must be kept.
    """
    positional, keywords = [], []
    names = [name for name, _ in pairs]
    in_place = [
        at
        for at, name in enumerate(names)
        if name is None or names.count(name) > 1 or (labels[at] and not _survives_as_keyword(name))
    ]
    for at, (name, value) in enumerate(pairs):
        if value is None:
            positional.append(code("*dots"))
            keywords.append(code("**named_dots"))
        elif name is None:
            positional.append(value)
        elif (labels[at] and at <= max(in_place, default=-1)) or at in in_place:
            positional.append(context.ours("named").call(string(name), value))
        else:
            keywords.append(code(identifier(name), "=", value))
    return positional + keywords


def _survives_as_keyword(name: str) -> bool:
    return without_keyword_escape(identifier(name)) == name


def _value(context: Context, argument: Argument) -> Code | None:
    if argument.value == DOTS and functions.has_dots(context):
        return None
    if isinstance(argument.value, Function):
        return functions.anonymous_function(context, argument.value, role=argument.name or "")
    return (
        context.ours("MISSING") if argument.value is None else expressions.expression(context, argument.value)
    )


# The script's own functions


def _own_arguments(context: Context, node: Call, definition: Function | None) -> list[Code]:
    parameters = [each.name or "" for each in definition.parameters] if definition else []
    targets = parameter_names(node.arguments, parameters)
    makes_labels = definition is not None and any(
        isinstance(part, Call) and part.name in library.LABELLING and DOTS in part.operands
        for part in walk(definition.body)
    )
    is_quoting = definition is not None and context.facts.has("quoting", functions.key_of(definition))
    pairs = []
    arguments = _without_gaps(node.arguments, targets) if definition else list(zip(node.arguments, targets))
    if definition:
        laziness.warn_of_reordered_draws(context, node, definition, arguments)
    for argument, target in arguments:
        value = _value(context, argument)
        if definition and target and value:
            context.facts.learn(("argument", functions.key_of(definition), target), value.kind)
        if is_quoting and value and argument.value and str(value) != deparse(argument.value):
            value = context.ours("quoted").call(value, string(deparse(argument.value)))
        pairs.append((argument.name and (target or argument.name), value))
    return _written(context, pairs, [makes_labels and target is None for _, target in arguments])


def _own_call(context: Context, node: Call, owner: Scope, name: str) -> Code:
    function = variables.read_function(context, owner, name)
    definition = context.definitions.get((owner.key, name)) or context.facts.definitions.get(
        (owner.key, name)
    )
    result = context.facts.kinds.get(("result", owner.key, name), Kind.NOTHING)
    if definition is None or len(function.parts) > 1:
        result |= kinds.UNKNOWN | _EITHER
    return functions.returning(function.call(*_own_arguments(context, node, definition)), result)


def _computed_call(context: Context, node: Call) -> Code:
    function = expressions.expression(context, node.function)
    literal = (
        node.function.operands[0]
        if isinstance(node.function, Call) and node.function.name == "("
        else node.function
    )
    if isinstance(literal, Function):
        result = kinds.without_plain(functions.result_of(context, functions.key_of(literal)))
        return functions.returning(function.call(*_own_arguments(context, node, literal)), result)
    visibility = Kind.SHOWN if isinstance(literal, Ready) else _EITHER
    return function.call(*_own_arguments(context, node, None)).shown(visibility)


# The library's functions


def _library_call(context: Context, node: Call, entry: Entry) -> Code:
    parameters = entry.parameters()
    spelled = tuple(
        Argument(each.name and _matchable(each.name, parameters), each.value) for each in node.arguments
    )
    targets = parameter_names(spelled, parameters)
    arguments = _without_gaps(node.arguments, targets)
    _check_names(context, node, entry, targets)
    values: dict[str | None, Code] = {}
    pairs, labels, given = [], [], []
    for argument, target in arguments:
        if target in _FUNCTION_PARAMETERS and argument.value and (target == "FUN" or entry.takes_function()):
            value: Code | None = function_value(context, argument.value, _handed_over(entry, values))
        elif argument.name in ("panel.first", "panel.last") and argument.value:
            value = functions.delayed(context, argument.value)[0]
        elif entry.r_name in _ASKING and argument.value:
            value = expressions.expression(context, operators.lenient(argument.value))
        else:
            value = _value(context, argument)
        if value is not None and argument.value is not None:
            values[target] = value
            given.append(value.kind)
            if entry.flag("quoting") and _is_shown_as_text(entry, node, argument, target):
                value = _with_r_text(context, argument.value, value)
        if entry.r_name == "list" and argument.name and value:
            context.facts.learn(("field", argument.name), value.kind)
        pairs.append((argument.name, value))
        labels.append(entry.r_name in library.LABELLING and target is None)
    if (
        entry.r_name == "print"
        and len(values) == 1
        and (stand_in := printed_stand_in(context, *values.values()))
    ):
        return stand_in
    for name, kind in entry.fields().items():
        context.model_fields[name] = context.model_fields.get(name, Kind.NOTHING) | kind
    function = library_function(context, entry.r_name) or NONE
    if len(function.parts) > 1:
        return function.call(*_written(context, pairs, labels)).shown(
            Kind.HIDDEN if entry.flag("invisible") else _EITHER
        )
    kind = entry.result([*given, kinds.UNKNOWN] if DOTS in node.operands else given)
    return function.call(*_written(context, pairs, labels), kind=kind).shown(_visibility(node, entry))


def _matchable(name: str, parameters: list[str]) -> str:
    return python_name(name) if python_name(name) in parameters else name.replace(".", "_")


def _without_gaps(
    arguments: tuple[Argument, ...], targets: list[str | None]
) -> list[tuple[Argument, str | None]]:
    """Drop empty arguments, as in `matrix(x, , 2)`, and name those that follow."""
    kept, has_gap = [], False
    for argument, target in zip(arguments, targets):
        if argument.value is None:
            has_gap = True
        else:
            kept.append((Argument(argument.name or (target if has_gap else None), argument.value), target))
    return kept


def _check_names(context: Context, node: Call, entry: Entry, targets: list[str | None]) -> None:
    if entry.flag("methods") or entry.takes_any_name():
        return
    known = entry.parameters()
    for argument, target in zip(node.arguments, targets):
        if (
            argument.name
            and target is None
            and not any(each.startswith(_matchable(argument.name, known)) for each in known)
        ):
            subject = f"{entry.r_name}({argument.name}=)"
            context.report(
                node, "argument", subject, f"rlike's {entry.r_name}() has no argument '{argument.name}'"
            )


def _handed_over(entry: Entry, values: dict[str | None, Code]) -> list[Kind]:
    """The kinds of the arguments that a library function will call its FUN with."""
    if entry.r_name in _MAPPED and (items := values.get(_MAPPED[entry.r_name])):
        return [kinds.element_of(subscripts.boxed_kind(items.kind))]
    if entry.r_name in _GIVING_VECTORS:
        part = Kind.FRAME if entry.r_name == "by" else Kind.ATOMIC
        return [part | kinds.ANY_CONTENT] * (2 if entry.r_name in ("outer", "sweep") else 1)
    return [kinds.UNKNOWN] * 3


def _is_shown_as_text(entry: Entry, node: Call, argument: Argument, target: str | None) -> bool:
    """Whether the source text of an argument can reach a label or a printout."""
    if isinstance(argument.value, Constant | Function | Ready) or is_call(argument.value, "~"):
        return False
    if entry.r_name in library.LABELLING:
        is_symbol_only = entry.r_name in ("cbind", "rbind", "table")
        return argument.name is None and (isinstance(argument.value, Name) or not is_symbol_only)
    if not entry.is_graphical:
        return entry.r_name not in ("predict", "as.data.frame") and not entry.r_name.startswith("model.")
    titles = {"xlab", "ylab"} | ({"main"} if entry.r_name == "hist" else set())
    is_data = argument.name is None or target in entry.parameters()[:2]
    return is_data and not titles <= {each.name for each in node.arguments}


def _with_r_text(context: Context, node: Node, value: Code) -> Code:
    """Mark an argument with R's text, unless the library will read just that from the Python."""
    wanted, written = deparse(node), ast.parse(f"({value})", mode="eval").body
    if isinstance(node, Name) and str(value) == wanted:
        return value
    used = {getattr(part, "id", None) or getattr(part, "attr", None) for part in ast.walk(written)}
    imported = {name: getattr(rlike, name) for name in context.imports[library.LIBRARY] & used}
    names = {context.names[part.name]: part.name for part in walk(node) if isinstance(part, Name)}
    renamed = {
        own: name
        for own, name in names.items()
        if own != name and own in used and not callable(imported.get(own))
    }
    if (
        context.is_shared
        or RWriter(context.r_names | renamed, imported | {"rlike": rlike}).text(written) != wanted
    ):
        return context.ours("quoted").call(value, string(wanted))
    context.r_names |= renamed
    return value


def _visibility(node: Call, entry: Entry) -> Kind:
    names = {each.name: each.value for each in node.arguments}
    is_query = all(string_of(each.value) is not None and not each.name for each in node.arguments)
    if entry.r_name in ("par", "options", "palette", "RNGkind"):
        is_query = is_query if entry.r_name in ("par", "options") else not node.arguments
        return Kind.SHOWN if is_query or "no.readonly" in names else Kind.HIDDEN
    if entry.r_name in ("hist", "boxplot") and truth_of(names.get("plot")) is False:
        return Kind.SHOWN
    if entry.r_name == "do.call" and node.operands:
        applied = library.find(text_of(node.operands[0]) or "")
        return _EITHER if applied is None else Kind.HIDDEN if applied.is_invisible() else Kind.SHOWN
    return Kind.HIDDEN if entry.is_invisible() else Kind.SHOWN
