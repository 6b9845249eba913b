"""Reading a field of a list or a column of a frame."""

from __future__ import annotations

import unicodedata
from dataclasses import replace

from rlike.port.analysis import kinds
from rlike.port.analysis.kinds import Kind
from rlike.port.emit import code as python
from rlike.port.emit.code import Code, Group, code, string
from rlike.port.emit.context import Context
from rlike.syntax.tree import Call, Node, call
from rlike.values.spelling import completions, python_name
from rlike.values.types.frame import DataFrame

# Python would find these on the object itself rather than among its fields.
_OWN_ATTRIBUTES = frozenset(dir(DataFrame([], [], None, 0)))


def is_attribute(context: Context, name: str) -> bool:
    """Whether a field can be written `x.name` and mean that field alone."""
    spelled = python_name(name)
    has_twin = spelled != name and spelled in context.names.mentioned
    is_plain = (
        spelled.isidentifier() and unicodedata.is_normalized("NFKC", spelled) and not spelled.startswith("_")
    )
    return is_plain and spelled not in _OWN_ATTRIBUTES and not has_twin


def has_field(owner: Kind, name: str) -> bool:
    return owner.fields is not None and name in owner.fields.certain and not owner & Kind.NULL


def field_kind(context: Context, owner: Kind, name: str) -> Kind:
    """What `x$name` may be. It may be NULL only where the script shows that."""
    if "$" in context.survey.with_methods:
        return kinds.UNKNOWN | Kind.NULL
    if owner.fields is not None:
        fitting = completions(name, owner.fields.kinds)
        if not fitting and not owner & Kind.FRAME:
            context.facts.mark("may be absent", name)
        kind = owner.fields.kinds[fitting[0]] if len(fitting) == 1 else kinds.ARGUMENT
        return kind if fitting and len(fitting) == 1 and has_field(owner, fitting[0]) else kind | Kind.NULL
    assigned = context.facts.kinds.get(("field", name), Kind.NOTHING)
    kind = assigned if owner & (Kind.LIST | Kind.MODEL) else assigned & Kind.NULL
    if owner & Kind.LIST:
        kind |= context.facts.kinds.get(("field", None), Kind.NOTHING)
        is_dynamic = owner & kinds.PLAIN and context.facts.has("opened")
        # Where a script overloads subscripts, any list that it changes only looks as if it might be a model.
        comes_built = owner & (Kind.MODEL | Kind.FRAME) and not context.survey.overloads
        is_unbuilt = is_dynamic or not (comes_built or name in context.survey.argument_names)
        kind |= Kind.NULL if is_unbuilt or context.facts.has("may be absent", name) else Kind.NOTHING
    if owner & Kind.FRAME:
        kind |= Kind.ATOMIC | kinds.ANY_CONTENT
    if owner & Kind.MODEL:
        kind |= context.model_fields.get(python_name(name), kinds.FROM_LIBRARY)
    if owner & Kind.LIST and not assigned & kinds.HOLDERS:
        kind |= kinds.ARGUMENT
    if _may_lack(context, owner, name):
        kind = (kind or kinds.ARGUMENT) | Kind.ABSENT
    return (kind | owner & Kind.NULL).flags_only() or kinds.ARGUMENT if owner else kind


def _may_lack(context: Context, owner: Kind, name: str) -> bool:
    """Whether a value of unknown make-up may give NULL for a field. The library's models refuse instead."""
    if owner & Kind.MODEL:
        is_models = python_name(name) in context.model_fields
        return not is_models and bool(owner & Kind.LIST or context.survey.has_environments)
    # A data frame sees for itself that a column which it lacks is being compared.
    return bool(owner & Kind.LIST)


def field_of(context: Context, owner: Code, name: str, may_be_absent: bool = False) -> Code:
    is_there = has_field(owner.kind, name)
    kind = field_kind(context, owner.kind, name)
    kind |= Kind.NULL if may_be_absent and not is_there else Kind.NOTHING
    # A model refuses a field that it lacks, and Python's `a_b` finds the field a.b too.
    is_exact = is_there or not (kind & Kind.NULL and (owner.kind & Kind.MODEL or "_" in name))
    if (
        owner.kind & (Kind.NULL | kinds.PLAIN)
        and kind & Kind.NULL
        or not is_exact
        or not owner.kind & kinds.LISTS
    ):
        found = context.ours("field").call(owner, string(name), kind=kind)
    elif is_attribute(context, name):
        found = code(owner.at_least(python.ATOM), "." + python_name(name), kind=kind)
    elif is_there:
        found = code(owner.at_least(python.ATOM), Group("[", (string(name),), "]"), kind=kind)
    elif not python_name(name).isidentifier():
        found = code(owner.at_least(python.ATOM), Group("[[", (string(name),), "]]"), kind=kind)
    else:
        found = context.ours("field").call(owner, string(name), kind=kind)
    if not is_there and owner.kind & (Kind.LIST | Kind.FRAME):
        context.follow_r()
    # The column of a frame that has no name is still a column, and only its copy can grow.
    return replace(found, aliases=owner.aliases or frozenset([""] if owner.kind & Kind.FRAME else []))


def lenient(node: Node) -> Node:
    """`x$name` where the script expects that there may be no such field."""
    if isinstance(node, Call) and node.name == "$" and len(node.operands) == 2:
        return call("$?", lenient(node.operands[0]), node.operands[1], span=node.span)
    return node
