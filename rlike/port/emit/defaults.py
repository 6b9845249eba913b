"""Defaults that are code. R evaluates one inside the call, when it is first needed."""

from __future__ import annotations

from rlike.port.analysis import kinds
from rlike.port.analysis.effects import ACTIONS, conflict
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import assigned_names, own_parts, read_names
from rlike.port.emit import lookup, variables
from rlike.port.emit.code import Ready, code
from rlike.port.emit.context import Context
from rlike.syntax.tree import Call, Name, Node, call, children, is_call, walk


def needed_by(context: Context, step: Node, defaults: dict[str, Node]) -> list[Node]:
    """Take out of `defaults` those that a statement mentions, as the statements that set them."""
    found: list[Node] = []
    for part in walk(step):
        if isinstance(part, Name) and part.name in defaults:
            default = defaults.pop(part.name)
            own = code(variables.spelled(context, context.scope, part.name), " is ", context.ours("MISSING"))
            test = Ready(own.of(Kind.SCALAR | kinds.TRUTHS))
            found += [
                *needed_by(context, default, defaults),
                call(
                    "if", test, call("<-", Name(part.name), _in_its_turn(context, part.name, default, step))
                ),
            ]
    return found


def _in_its_turn(context: Context, name: str, default: Node, step: Node) -> Node:
    """A default, deferred if evaluating it just before the statement that mentions it could show."""
    function = context.scope.function
    assert function is not None
    use, effect = context.analysis.first_uses.of(function)[name], context.analysis.effects.of(default)
    stops = any(is_call(part, "stop") for part in own_parts(default))
    if any(context.scope.kind_of(each) & Kind.PROMISE for each in read_names(default)):
        effect |= ACTIONS
    is_sure = _surely_reads(step, name)
    # Another parameter of the same statement may still have its own work to do.
    is_shared = any(context.scope.kind_of(each) & Kind.PROMISE for each in read_names(step))
    is_conditional = not (is_sure and use.is_certain) or use.is_kept or is_shared
    is_out_of_turn = is_conditional or conflict(effect, context.analysis.effects.of(step, is_body=True))
    later = [part for part in own_parts(function.body) if part.span.start >= step.span.start]
    meanwhile = [step] * is_call(step, "if", "for", "while", "repeat", "{") if is_sure else later
    is_outdated = any(not set(assigned_names(part)).isdisjoint(read_names(default)) for part in meanwhile)
    stops |= not use.is_likely and lookup.may_fail(context, default)
    if is_outdated or (is_out_of_turn and (stops or effect & ACTIONS)):
        return call("later?", default, span=default.span)
    return default


def _surely_reads(node: Node, name: str) -> bool:
    if not isinstance(node, Call) or is_call(node, "substitute", "quote", "missing", "~", "on.exit"):
        return node == Name(name)
    parts = node.operands[1:2] if node.name == "for" else children(node)
    if node.name in ("if", "switch", "while", "&&", "||", "ifelse", "$"):
        parts = node.operands[:1]
    return any(_surely_reads(part, name) for part in parts)
