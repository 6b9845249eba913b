"""The arguments of a call, in the order and spelling that Python needs."""

from __future__ import annotations

import ast
from collections import ChainMap

import rlike
from rlike.language.call_text import RWriter
from rlike.language.evaluator import PASSABLE
from rlike.language.operators import FUNCTIONS
from rlike.port.analysis import kinds, library
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import DOTS, text_of
from rlike.port.emit import functions, lookup, variables
from rlike.port.emit.code import Code, code, string
from rlike.port.emit.context import Context, identifier
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Argument, Function, Name, Node, walk
from rlike.values.spelling import without_keyword_escape


def function_value(context: Context, node: Node, given: list[Kind] | None = None) -> Code:
    """An argument that must be a function, which R lets one name in a string."""
    name = text_of(node)
    if isinstance(node, Function):
        return functions.anonymous_function(context, node, given, "FUN" if node.parameters else "")
    if name is None:
        return context.expression(node)
    holder = variables.owner_of(context, context.scope, name) if isinstance(node, Name) else None
    if holder and kinds.may_be_scalar(variables.current_kind(context, holder, name), Kind.TEXT):
        # It may hold the name of the function.
        return context.expression(node)
    if owner := lookup.function_owner(context, name):
        return lookup.read_function(context, owner, name)
    if name in FUNCTIONS:
        if given is not None and name in ("+", "*", "/", "^", "<", ">", "<=", ">=", "==", "!="):
            return string(name)
        return context.ours("match_fun").call(string(name), kind=Kind.FUNCTION)
    if name in PASSABLE:
        return context.ours("operator_function").call(string(name), kind=Kind.FUNCTION)
    if found := lookup.library_function(context, "identity" if name == "force" else name):
        return found
    if isinstance(node, Name) and (variables.is_defined(context, name) or lookup.is_open(context)):
        return lookup.read(context, node)
    return context.unsupported(node, name, f"rlike has no {name}() to pass as a function", "function")


def in_python_order(
    context: Context,
    pairs: list[tuple[str | None, Code | None]],
    labels: list[bool],
    placed: list[bool] | None = None,
) -> list[Code]:
    """Arguments in an order that Python allows. A value of None stands for `...`.

    `labels` marks the names that become labels in the result, whose spelling and place must be kept.
    `placed` marks any others whose place must.
    """
    placed = [is_label or is_placed for is_label, is_placed in zip(labels, placed or labels)]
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
            if placed[at] and at < max(in_place) and (owner := functions.owner_of_dots(context)):
                context.facts.mark("dots are followed", owner.key)
        elif name is None:
            positional.append(value)
        elif (placed[at] and at <= max(in_place, default=-1)) or at in in_place:
            positional.append(context.ours("named").call(string(name), value))
        else:
            keywords.append(code(identifier(name), "=", value))
    return positional + keywords


def _survives_as_keyword(name: str) -> bool:
    return without_keyword_escape(identifier(name)) == name


def argument_value(context: Context, argument: Argument) -> Code | None:
    if argument.value == DOTS and functions.owner_of_dots(context):
        return None
    if isinstance(argument.value, Function):
        return functions.anonymous_function(context, argument.value, role=argument.name or "")
    return context.ours("MISSING") if argument.value is None else context.expression(argument.value)


def without_gaps(
    arguments: tuple[Argument, ...], targets: list[str | None]
) -> list[tuple[Argument, str | None]]:
    """Drop empty arguments, as in `matrix(x, , 2)`, and name those that follow."""
    kept, has_gap = [], False
    for argument, target in zip(arguments, targets):
        if argument.value is None:
            has_gap |= argument.name is None
        else:
            kept.append((Argument(argument.name or (target if has_gap else None), argument.value), target))
    return kept


def with_r_text(context: Context, node: Node, value: Code) -> Code:
    """Mark an argument with R's text, unless the library will read just that from the Python."""
    wanted = deparse(node)
    if str(value) == wanted and isinstance(node, Name) or "unsupported(" in str(value):
        return value
    is_own = wanted in context.survey.assignments or wanted in context.survey.parameters
    if wanted in ("T", "F") and str(value) in ("True", "False") and not (context.is_shared or is_own):
        context.facts.mark("T and F", wanted)
        return code(wanted, kind=value.kind)
    written = ast.parse(f"({value})", mode="eval").body
    used = {getattr(part, "id", None) or getattr(part, "attr", None) for part in ast.walk(written)}
    parts = {ast.unparse(part) for part in ast.walk(written) if isinstance(part, ast.Attribute)}
    imported = {name: getattr(rlike, name) for name in context.imports[library.LIBRARY] & used}
    names = {context.names[part.name]: part.name for part in walk(node) if isinstance(part, Name)}
    renamed = {
        own: name
        for own, name in names.items()
        if own != name and own in used and not callable(imported.get(own))
    }
    # A column that is labelled without its data here cannot be labelled with them elsewhere.
    renamed |= {
        own: name
        for own, name in context.columns.items()
        if own in parts and not context.facts.has("in full", own)
    }
    for own in parts - set(context.columns):
        context.facts.mark("in full", own)
    spellings = ChainMap(renamed, context.r_names)
    if context.is_shared or RWriter(spellings, imported | {"rlike": rlike}).text(written) != wanted:
        return context.ours("quoted").call(value, string(wanted))
    context.r_names |= renamed
    return value
