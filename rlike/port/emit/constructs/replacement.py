"""Assignment to the parts of a variable, and through replacement functions."""

from __future__ import annotations

from rlike.port.analysis import kinds
from rlike.port.analysis.kinds import Fields, Kind
from rlike.port.analysis.reading import root_of, string_of, text_of, untyped
from rlike.port.emit import fields, laziness, lookup, statements, variables
from rlike.port.emit.code import Code, Group, Line, code, string
from rlike.port.emit.constructs import subscripts
from rlike.port.emit.context import Context
from rlike.syntax.tree import Argument, Call, Constant, Name, Node, call, children, walk
from rlike.values.spelling import python_name

_SUBSCRIPTS = ("[", "[[", "$")


def assign(context: Context, target: Call, value: Node, is_outer: bool) -> list[Line]:
    """Write `target <- value`, where `target` is a call."""
    inner = target.operands[0]
    if isinstance(inner, Constant):
        inner = Name(string_of(inner) or "", span=inner.span)
    if target.name not in _SUBSCRIPTS:
        setter = Name(f"{target.name}<-", span=target.span)
        last = Argument(
            "value" if len(target.arguments) > 1 or variables.is_defined(context, setter.name) else None,
            value,
        )
        changed = Call(setter, (Argument(None, inner), *target.arguments[1:], last), span=target.span)
        if isinstance(inner, Call):
            return assign(context, inner, changed, is_outer)
        return context.statement(changed, statements.Store(text_of(inner) or "", is_outer))
    if isinstance(inner, Name):
        return _change_variable(context, target, inner, value, is_outer)
    assert isinstance(inner, Call)
    if (lines := _in_place(context, target, inner, value, is_outer)) is not None:
        return lines
    index = target.arguments[-1]
    is_usual = not context.survey.overloads and not variables.is_defined(context, "replace")
    if target.name == "[" and len(target.arguments) == 2 and index.value and is_usual:
        replaced = call("replace", fields.lenient(inner), index.value, value, span=target.span)
        return assign(context, inner, replaced, is_outer)
    # As R defines it: take the part out, change it, and put it back.
    label = "part" if inner.name in _SUBSCRIPTS else inner.name
    if inner.name == "$":
        label = text_of(inner.operands[-1])
    part = Name(context.temporary(f"{root_of(inner)}_{label}", inner), span=inner.span)
    taken = context.statement(fields.lenient(inner), statements.Store(part.name))
    context.scope.state[part.name] = context.scope.kind_of(part.name) | Kind.NULL
    return [
        *taken,
        *_change_variable(context, target, part, value, is_outer=False),
        *assign(context, inner, part, is_outer),
    ]


def _in_place(context: Context, target: Call, inner: Call, value: Node, is_outer: bool) -> list[Line] | None:
    """`x$a[i] <- v` as `x.a[i] = v`, where each step down from the variable is an element of a list."""
    steps: list[Call] = []
    variable: Node = inner
    while (
        isinstance(variable, Call)
        and variable.name in ("$", "[[")
        and len(variable.arguments) == len(variable.operands) == 2
    ):
        steps.insert(0, variable)
        variable = variable.operands[0]
    if not isinstance(variable, Name) or context.survey.overloads:
        return None
    root = lookup.read(context, variable)
    is_own = is_outer and context.scope.parent or context.scope.is_set(variable.name)
    if not (is_own and len(root.parts) == 1 and _is_surely_list(root.kind)):
        return None
    name = text_of(steps[0].operands[1]) if steps[0].name == "$" else None
    is_read = any(inner in walk(each) for each in (*target.operands[1:], value))
    first = fields.field_kind(context, root.kind, name) if name else kinds.element_of(root.kind)
    is_there = name is None or is_read or fields.has_field(root.kind, name) or not root.kind & Kind.FRAME
    # Outside a loop there is a plainer way to write what may need a new element.
    is_sure = (
        is_there
        and len(steps) == 1
        and (kinds.is_value(first) or (len(target.arguments) > 2 and not first & Kind.NULL))
    )
    if not is_sure and (context.analysis.survives_errors or _is_null(context, value)):
        return None
    if not (is_sure or context.body.loops or len(steps) > 1 or target.name != "["):
        return None
    if root.kind & Kind.FRAME and not is_there and not context.body.loops:
        return None
    new, place = _new_value(context, value), root
    for step, following in zip(steps, [*steps[1:], target]):
        place = _element(context, place, step, following, is_read)
    variables.mark_changed(context, variable.name)
    variables.note_change(context, variable.name, name)
    changed = _changed_kind(target, first, new.kind) if len(steps) == 1 else first | Kind.LIST
    if name:
        context.facts.learn(("field", name), changed.flags_only())
    _learn_field(context, target, place.kind, new.kind)
    kind = root.kind | kinds.as_content(new.kind)
    variables.bind_either(
        context, variable.name, kind.having(_with_field(root.kind, name, changed)), is_outer, True
    )
    return [context.emit(_place(context, target, place), " = ", new)]


def _is_surely_list(kind: Kind) -> bool:
    """Where the script does not show what a value is, taking a field of it shows that it is a list."""
    is_untold = kind & Kind.UNTOLD and kind & Kind.LIST and kind & Kind.MODEL
    return bool(kinds.held_only_in(kind, kinds.LISTS) or is_untold) and not kind & Kind.NULL


def _element(context: Context, owner: Code, step: Call, following: Call, is_read: bool) -> Code:
    """One step down, as an object that the `following` subscript can assign into."""
    name = text_of(step.operands[1]) if step.name == "$" else None
    key = context.expression(untyped(step.operands[1])) if name is None else string(name)
    kind = kinds.element_of(owner.kind) if name is None else fields.field_kind(context, owner.kind, name)
    is_column = kinds.held_only_in(owner.kind, Kind.FRAME) and (
        is_read or fields.has_field(owner.kind, name or "")
    )
    has_dimensions = len(following.arguments) > 2 and not kind & Kind.NULL
    is_list = following.name == "$" and kinds.held_only_in(kind, kinds.LISTS)
    is_told = following.name != "$" and kinds.is_value(kind) and not owner.kind & Kind.FRAME
    if not (is_column or has_dimensions or is_list or is_told):
        options = [code("like_list=True")] if following.name != "[" else []
        return context.ours("part").call(
            owner, key, *options, kind=kinds.boxed_kind(kind).without(Kind.NULL) | kinds.LISTS
        )
    if name is not None:
        return lookup.column(context, owner, name).of(kind)
    return code(owner, Group("[[", (key,), "]]"), kind=kind)


def _with_field(owner: Kind, name: str | None, kind: Kind) -> Fields | None:
    """The fields after one of them is set: any one, without a `name`. Setting it to NULL removes it."""
    if name is None and owner.fields and owner.fields.certain and not owner & Kind.FRAME:
        widened = {
            own: each | kinds.element_of(kind) | kinds.without_plain(kind).flags_only()
            for own, each in owner.fields.kinds.items()
        }
        return Fields(widened, frozenset() if kind & Kind.NULL else owner.fields.certain)
    if name is None or not (owner.fields or owner == Kind.NULL):
        return None
    before = owner.fields or kinds.fields_of({})
    held = Kind.ATOMIC | kinds.ANY_CONTENT | kind & kinds.LISTS if owner & Kind.FRAME else Kind.NOTHING
    held |= kinds.without_plain(kind).flags_only() if owner & ~Kind.FRAME & kinds.HOLDERS else Kind.NOTHING
    certain = frozenset() if owner & Kind.NULL else before.certain
    return Fields({**before.kinds, name: held}, certain - {name} if kind & Kind.NULL else certain | {name})


def _learn_field(context: Context, target: Call, owner: Kind, new: Kind) -> None:
    new = kinds.without_plain(new).flags_only()
    if target.name == "$":
        name = text_of(target.operands[-1])
        context.facts.learn(("field", name), new)
        if owner & Kind.LIST and name not in context.survey.argument_names:
            context.facts.mark("may be absent", name)
    elif owner & Kind.LIST and len(target.arguments) == 2:
        # With no name in sight, this may set any field.
        held = new if target.name == "[[" else kinds.element_of(new)
        context.facts.learn(("field", string_of(target.arguments[1].value)), held)


def _rebuilt(context: Context, target: Call, variable: Name, value: Node) -> Node | None:
    """Where the script outlives an error, a failed assignment must leave a NULL or a scalar as it was."""
    may_be_empty = _is_null(context, value) or context.facts.has("may be empty", target.span)
    if not (laziness.survives_errors(context) or may_be_empty) or variable.name not in context.variables(
        context.scope
    ):
        return None
    kind = context.scope.kind_of(variable.name)
    if kind & Kind.STAND_IN:
        context.facts.mark("seen as NULL", context.scope.key, variable.name)
    # Copying what grows in a loop would take quadratic time.
    may_grow = context.body.loops and kind & kinds.VALUES and target.name != "$"
    if not kind & Kind.NULL or (may_grow and not context.analysis.survives_errors):
        return None
    keys = (
        (Argument(None, Constant("character", text_of(target.operands[-1]))),)
        if target.name == "$"
        else target.arguments[1:]
    )
    return Call(
        Name(f"{target.name}<-"), (target.arguments[0], *keys, Argument("value", value)), span=target.span
    )


def _new_value(context: Context, node: Node) -> Code:
    value = context.expression(node)
    if value.kind & Kind.NULL and node.span.end:
        context.facts.mark("may be NULL", node.span)
    return value


def _is_null(context: Context, node: Node) -> bool:
    """Whether a value may be NULL, which assigned into a NULL leaves it so."""
    if context.facts.has("may be NULL", node.span):
        return True
    if isinstance(node, Name):
        return bool(context.scope.kind_of(node.name) & Kind.NULL)
    is_field = isinstance(node, Call) and node.name == "$" and len(node.operands) == 2
    return (
        context.facts.has("may be absent", text_of(children(node)[-1]))
        if is_field
        else node == Constant("NULL", None)
    )


def _old_value(context: Context, target: Call, name: str) -> Code:
    """The variable that is about to be assigned into. If it starts as NULL, it may as well start empty."""
    scope = context.scope
    if name in context.variables(scope) and scope.kind_of(name) & (Kind.NULL | Kind.STAND_IN):
        context.facts.mark("grown", scope.key, name, target.name == "[")
        scope.state[name] = scope.kind_of(name).without(Kind.STAND_IN)
    return lookup.read(context, Name(name))


def _change_variable(
    context: Context, target: Call, variable: Name, value: Node, is_outer: bool
) -> list[Line]:
    name, column = variable.name, text_of(target.operands[-1]) if target.name == "$" else None
    if (rebuilt := _rebuilt(context, target, variable, value)) is not None:
        return context.statement(rebuilt, statements.Store(name, is_outer))
    new = _new_value(context, value)
    if target.name == "[" and not context.body.loops and new.kind & Kind.ATOMIC:
        context.facts.mark("may be empty", target.span)
    old = _old_value(context, target, name)
    lines = []
    if old.kind & Kind.NULL and variable in walk(value):
        # The value has to see the NULL, not the empty vector that is about to replace it.
        kept = context.temporary("value", target)
        lines.append(variables.store(context, kept, new))
        new = lookup.read(context, Name(kept))
    ready = _changeable(context, target, old, new.kind)
    place = _place(context, target, code("", kind=old.kind | ready.kind & kinds.LISTS))
    kind = _changed_kind(target, old.kind, new.kind).having(_with_field(old.kind, column, new.kind))
    kind |= kinds.ARGUMENT if context.survey.overloads else Kind.NOTHING
    own = code(variables.bind_either(context, name, kind, is_outer, is_part=True), kind=kind)
    variables.mark_changed(context, name)
    variables.note_change(context, name, column)
    if str(old) != str(own) and "rlike." not in str(old):
        ready = context.ours("copy_of").call(ready)
    if str(ready) != str(own):
        lines.append(context.emit(own, " = ", ready))
    _learn_field(context, target, kind, new.kind)
    return [*lines, context.emit(own, place, " = ", new)]


def _makes_list(target: Call, new: Kind) -> bool:
    is_list = new & kinds.HOLDERS == Kind.LIST
    return target.name == "$" or (target.name == "[" and len(target.arguments) == 2 and is_list)


def _changeable(context: Context, target: Call, old: Code, new: Kind) -> Code:
    """The variable's value as an object that can take the assignment in place."""
    kind = old.kind
    if target.name == "$":
        is_list = _is_surely_list(kind) or (
            kind & kinds.LISTS and kind & Kind.UNTOLD and not kind & Kind.NULL
        )
        return old if is_list else context.ours("listed").call(old)
    if target.name == "[[" and kind & Kind.NULL:
        return context.ours("assignable").call(old, code("like_list=True"))
    if kinds.is_value(kind) or (len(target.arguments) > 2 and kind & kinds.VALUES and not kind & Kind.NULL):
        return old
    if kinds.held_only_in(kind, kinds.SCALARS):
        return context.ours("c").call(old, kind=Kind.ATOMIC)
    return context.ours("assignable").call(old, kind=Kind.ATOMIC)


def _changed_kind(target: Call, old: Kind, new: Kind) -> Kind:
    kind = kinds.boxed_kind(old) & ~(Kind.NULL | Kind.FUNCTION) | kinds.as_content(new) | Kind.NA
    if old & Kind.NULL:
        kind |= Kind.ATOMIC if target.name == "[" else Kind.LIST
    if _makes_list(target, new) and kind & Kind.ATOMIC:
        kind = kind & ~Kind.ATOMIC | Kind.LIST
    elif new & (kinds.LISTS | Kind.FUNCTION) and kind & Kind.ATOMIC and len(target.arguments) == 2:
        kind |= Kind.LIST
    return kind


def _place(context: Context, target: Call, owner: Code) -> Code:
    if target.name != "$":
        return code(owner, subscripts.key(context, target, owner.kind))
    name = text_of(target.operands[-1]) or ""
    # A new field must get R's spelling of its name.
    is_new = not fields.has_field(owner.kind, name)
    is_safe = python_name(name) == name and (
        "_" not in name or name.replace("_", ".") not in context.names.mentioned
    )
    if (is_safe or not is_new) and fields.is_attribute(context, name):
        return code(owner, "." + python_name(name))
    if "_" in name:
        return code(owner, Group("[[", (string(name),), "]]"))
    return code(owner, Group("[", (string(name),), "]"))
