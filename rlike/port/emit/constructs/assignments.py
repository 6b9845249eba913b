"""Assignment to variables."""

from __future__ import annotations

from dataclasses import replace

from rlike.port.analysis import kinds
from rlike.port.analysis.effects import Effect
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import ARROWS, root_of, text_of
from rlike.port.emit import fields, functions, laziness, library_calls, lookup, statements, variables
from rlike.port.emit.code import INVISIBLE_NONE, Code, Group, Line, Ready, code
from rlike.port.emit.constructs import replacement
from rlike.port.emit.context import Context, Destination
from rlike.port.emit.forms import Forms
from rlike.syntax.tree import Call, Constant, Function, Name, Node, call, map_children, walk

FORMS = Forms()

_SEED = ".Random.seed"


@FORMS.add("expression", "<-", "=", counts=(2,))
def _walrus(context: Context, node: Call) -> Code | None:
    name = text_of(node.operands[0])
    if name is None or isinstance(node.operands[1], Function) or name == _SEED:
        return None
    value = variables.unshared(context, name, context.expression(node.operands[1]))
    target = variables.bind(context, name, value.kind)
    written = code(Group("(", (code(target, " := ", value),), ")"), kind=value.kind)
    return replace(written, visibility=Kind.HIDDEN, aliases=frozenset({name}))


@FORMS.add("statement", "<-", "=", "<<-", counts=(2,))
def _assignment(context: Context, node: Call, destination: Destination) -> list[Line]:
    target, value = node.operands
    is_outer, name = node.name == "<<-", text_of(target)
    root = name or root_of(target)
    if root is None:
        return destination.take(
            context, context.unsupported(node, "an assignment to something that is not a variable")
        )
    if name == _SEED:
        restored = context.ours("restore_random_seed").call(context.expression(value))
        return destination.take(context, restored.shown(Kind.HIDDEN))
    if is_outer and context.scope.parent and root in context.variables(context.scope):
        # Python cannot both have a variable and assign the one outside, so the evaluator does.
        context.facts.mark("set from anywhere")
        code_as_text = context.ours("quote").call(library_calls.as_text(context, node))
        return destination.take(context, context.ours("eval").call(code_as_text).shown(Kind.HIDDEN))
    if name is None:
        return _replacement(context, node, destination)
    if isinstance(value, Function) and not is_outer:
        lines = functions.definition(context, name, value)
    else:
        outer_target, context.target = context.target, name
        value = (
            None if is_outer or destination.wants_hidden else _empty_start(context, name, value)
        ) or value
        lines = context.statement(value, statements.Store(name, is_outer))
        context.target = outer_target
    if destination.wants_hidden:
        lines += destination.take(context, lookup.read(context, Name(name)).shown(Kind.HIDDEN))
    return lines


def _replacement(context: Context, node: Call, destination: Destination) -> list[Line]:
    target, value = node.operands
    assert isinstance(target, Call)
    lines, result = [], INVISIBLE_NONE
    # R finds the value before it reads the variable, which matters in `f(x) <- g(x) <- v`.
    root = root_of(target) or ""
    may_change = root in context.survey.superassigned and laziness.effect_of(context, value) & Effect.WRITES
    if destination.wants_hidden or _changes(value, root) or may_change:
        kept = Name(context.temporary("value", node))
        lines = context.statement(value, statements.Store(kept.name))
        value = kept
        if destination.wants_hidden:
            result = lookup.read(context, kept).shown(Kind.HIDDEN)
    lines += replacement.assign(context, target, _forgiving(value, target), node.name == "<<-")
    return lines + destination.take(context, result)


def _changes(node: Node, name: str | None) -> bool:
    return any(
        isinstance(each, Call) and each.name in ARROWS and each.operands and root_of(each.operands[0]) == name
        for each in walk(node)
    )


def _forgiving(value: Node, target: Node) -> Node:
    """In `x$a <- c(x$a, 1)` there may be no field a yet."""
    if (
        isinstance(value, Call)
        and value.name in ("c", "rbind", "cbind", "append")
        and target in value.operands
    ):
        return map_children(value, lambda each: fields.lenient(each) if each == target else each)
    return value


def _empty_start(context: Context, name: str, value: Node) -> Node | None:
    """What `x <- NULL` can be, where all that the script does with that NULL is to assign into it."""
    key, facts = context.scope.key, context.facts
    is_null = value == Constant("NULL", None) or value == call("c")
    ways = [way for way in (True, False) if facts.has("grown", key, name, way)]
    is_seen = (
        facts.has("seen as NULL", key, name) or facts.has("set from anywhere") or context.analysis.is_open
    )
    if not is_null or len(ways) != 1 or is_seen or laziness.survives_errors(context):
        return None
    empty = context.ours("logical" if ways[0] else "list").call()
    kind = Kind.ATOMIC if ways[0] else (Kind.LIST | kinds.ANY_CONTENT).having(kinds.fields_of({}))
    return Ready(empty.of(kind | Kind.STAND_IN))
