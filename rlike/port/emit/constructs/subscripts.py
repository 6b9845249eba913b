"""Reading through `[`, `[[` and `$`."""

from __future__ import annotations

from dataclasses import replace

from rlike.port.analysis import kinds
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import DOTS, text_of, truth_of, unbracketed, untyped
from rlike.port.emit import code as python
from rlike.port.emit import fields
from rlike.port.emit.code import Code, Group, code
from rlike.port.emit.context import Context
from rlike.port.emit.forms import Forms
from rlike.syntax.tree import Argument, Call, Name, Node

FORMS = Forms()


@FORMS.add("expression", "$", "$?", counts=(2,))
def _dollar(context: Context, node: Call) -> Code | None:
    name = text_of(node.operands[1])
    if name is None:
        return None
    return fields.field_of(context, context.expression(node.operands[0]), name, node.name == "$?")


@FORMS.add("expression", "@")
def _slot(context: Context, node: Call) -> Code:
    return context.unsupported(node, "@", "S4 objects and their @ slots are not supported")


def _index(context: Context, node: Node | None, may_name_field: bool) -> Code:
    if node is None:
        return code(":", kind=Kind.ATOMIC)
    node = unbracketed(node)
    if isinstance(node, Call) and node.name == ":" and context.is_form(node):
        start, stop = (context.expression(untyped(each)) for each in node.operands)
        if (
            not all(each.kind & kinds.SCALARS for each in (start, stop))
            or (start.kind | stop.kind) & Kind.NULL
        ):
            return context.ours("colon").call(start, stop, kind=Kind.ATOMIC)
        if (start.kind | stop.kind) & Kind.NOT_POSITIVE:
            context.follow_r()
        return code(start.at_least(python.SIGN), ":", stop.at_least(python.SIGN), kind=Kind.ATOMIC)
    index = context.expression(untyped(node))
    if index.kind & Kind.NULL:
        return context.ours("as_value").call(index, kind=Kind.ATOMIC)
    # In Python a bare 0 is a slip, and a bare string on a list means `$`.
    if index.kind.constant == 0 or (may_name_field and kinds.may_be_scalar(index.kind, Kind.TEXT)):
        return context.ours("c").call(index, kind=Kind.ATOMIC)
    if (
        index.kind & kinds.SCALARS
        and index.kind.constant is None
        and index.kind & (Kind.NOT_POSITIVE | Kind.UNTOLD)
    ):
        context.follow_r()
    return index


def _element_key(context: Context, node: Node | None) -> Code:
    index = context.ours("MISSING") if node is None else context.expression(untyped(node))
    # Python would take [True] for a mask.
    is_flag = kinds.may_be_scalar(index.kind, Kind.LOGICAL) and not index.kind & Kind.TEXT
    return context.ours("c").call(index) if is_flag else index


def key(context: Context, node: Call, owner: Kind) -> Group:
    """The brackets of a subscript."""
    indices = [each for each in node.arguments[1:] if each.name not in ("drop", "exact")]
    if node.name == "[[":
        return Group("[[", tuple(_element_key(context, each.value) for each in indices), "]]")
    may_name_field = len(indices) == 1 and bool(owner & kinds.LISTS)
    return Group(
        "[",
        tuple(_index(context, each.value, may_name_field) for each in indices or [Argument(None, None)]),
        "]",
    )


def _as_vector(context: Context, value: Code) -> Code:
    helper = "subscriptable" if value.kind & Kind.NULL else "boxed" if value.kind & kinds.VALUES else "c"
    return replace(context.ours(helper).call(value, kind=kinds.boxed_kind(value.kind)), aliases=value.aliases)


def _subscriptable(context: Context, value: Code) -> Code:
    """R's own scalars take subscripts. Python's numbers, strings, truths and None do not."""
    if value.kind & kinds.HOLDERS == Kind.FUNCTION:  # This fails as R does.
        return context.ours("as_value").call(value, kind=Kind.ATOMIC)
    if value.kind & (kinds.PLAIN | Kind.NULL) or kinds.may_be_scalar(value.kind, Kind.TEXT | Kind.LOGICAL):
        return _as_vector(context, value)
    if kinds.may_be_scalar(value.kind, Kind.UNTOLD):
        context.follow_r()
    return value.of(kinds.boxed_kind(value.kind))


def iterable(context: Context, value: Code) -> Code:
    """`value` in a form that Python can loop over."""
    if value.kind & Kind.NULL:
        return _as_vector(context, value)
    items = (
        value
        if kinds.is_value(value.kind)
        else context.ours("c").call(value, kind=kinds.boxed_kind(value.kind))
    )
    return context.ours("or_empty").call(items, kind=items.kind) if value.kind & Kind.ABSENT else items


def _part_kind(owner: Kind, indices: tuple[Code, ...]) -> Kind:
    kind = owner & (kinds.CONTENT | Kind.NULL | Kind.ATOMIC | Kind.FRAME) | Kind.NA | Kind.NOT_POSITIVE
    if owner & (Kind.LIST | Kind.MODEL):
        kind |= Kind.LIST
    if owner & Kind.FRAME and len(indices) > 1:
        # All the columns of a frame that has several are a frame.
        if (
            str(indices[-1]) == ":"
            and owner.fields
            and len(owner.fields.certain) > 1
            and not kind & Kind.LIST
        ):
            return kind.having(owner.fields)
        kind |= Kind.ATOMIC
    if kind & Kind.ATOMIC and all(index.kind & kinds.SCALARS for index in indices):
        kind |= Kind.SCALAR
    return kind


@FORMS.add("expression", "[", "[[")
def _brackets(context: Context, node: Call) -> Code | None:
    if not node.arguments or (subject := node.arguments[0].value) is None:
        return None
    options = {each.name: each.value for each in node.arguments if each.name in ("drop", "exact")}
    if DOTS in node.operands or truth_of(options.get("exact", Name("T"))) is not True:
        return None
    owner = context.expression(subject)
    brackets = key(context, node, owner.kind)
    if len(brackets.items) == 1 or owner.kind & Kind.NULL or not owner.kind & kinds.VALUES:
        owner = _subscriptable(context, owner)
    owner = owner.at_least(python.ATOM)
    if node.name == "[[":
        kind = kinds.element_of(owner.kind) | owner.kind & Kind.NULL
        name = brackets.items[0].kind.constant if len(brackets.items) == 1 else None
        if (
            isinstance(name, str)
            and owner.kind.fields is not None
            and kinds.held_only_in(owner.kind, kinds.LISTS)
        ):
            is_there = fields.has_field(owner.kind, name)
            kind = owner.kind.fields.kinds[name] if is_there else kind | Kind.NULL
        kind |= kinds.UNKNOWN if context.survey.overloads else Kind.NOTHING
        return replace(code(owner, brackets, kind=kind), aliases=owner.aliases)
    kind = _part_kind(owner.kind, brackets.items)
    kind |= kinds.UNKNOWN if context.survey.overloads else Kind.NOTHING
    drop = options.get("drop")
    if drop is None or (truth_of(drop) and len(brackets.items) > 1 and not owner.kind & Kind.FRAME):
        return code(owner, brackets, kind=kind)
    if truth_of(drop) is not False:
        kind |= Kind.LIST if owner.kind & Kind.FRAME else Kind.NOTHING
        owner = context.ours("dropping").call(owner, context.expression(drop))
        return code(owner, brackets, kind=kind)
    return code(owner, ".nodrop", brackets, kind=kind & ~Kind.SCALAR)
