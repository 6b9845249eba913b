"""Which arguments to defer. R evaluates one at its first use, and the port does so only where that shows."""

from __future__ import annotations

from itertools import combinations

from rlike.port.analysis import library
from rlike.port.analysis.effects import ACTIONS, Effect, conflict
from rlike.port.analysis.first_use import Use
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import (
    DOTS,
    assigned_names,
    own_parts,
    parameter_names,
    parameters_of,
    read_names,
)
from rlike.port.emit import functions, lookup, variables
from rlike.port.emit.code import Ready
from rlike.port.emit.context import Context
from rlike.syntax.tree import Argument, Call, Constant, Function, Name, Node, is_call, walk


def effect_of(context: Context, node: Node) -> Effect:
    """What evaluating an argument does. A parameter that is itself deferred may do anything."""
    found = context.analysis.effects.of(node)
    for name in read_names(node) if not isinstance(node, Function) else ():
        if is_pending(context, name):
            found |= ACTIONS | Effect.FAILS
    if any(is_call(part, "stop") for part in own_parts(node)):
        found |= Effect.FAILS
    is_told = (
        survives_errors(context)
        or isinstance(node, Name)
        or any(lookup.is_undefined(context, name) for name in read_names(node))
    )
    return found | Effect.FAILS if is_told and node != DOTS and lookup.may_fail(context, node) else found


def survives_errors(context: Context) -> bool:
    """Whether the script may go on after an error here. Otherwise one ends it, whenever it comes."""
    if context.analysis.survives_errors or not context.survey.catches:
        return context.analysis.survives_errors
    return context.scope.parent is not None or any(
        isinstance(part, Call) and library.has_trait(part.name, "catches")
        for part in walk(context.top or DOTS)
    )


def is_pending(context: Context, name: str) -> bool:
    for scope in context.scope.chain():
        if name == "..." and scope.function and name in parameters_of(scope.function):
            return functions.is_lazy(context, scope.function, name)
        if name in context.variables(scope):
            return bool(variables.current_kind(context, scope, name) & Kind.PROMISE)
    return False


def _shows(context: Context, node: Node, effect: Effect, use: Use) -> bool:
    """Whether evaluating an argument before the call could be told from evaluating it at its first use."""
    if isinstance(node, Constant | Function | Ready) or is_call(node, "~"):
        return False
    if effect & (ACTIONS | Effect.FAILS) and not use.is_certain or conflict(effect, use.after):
        return True
    if use.after & Effect.AMBIENT and isinstance(node, Call):
        return True
    if use.is_watched and (effect or not isinstance(node, Name)):
        return True
    if use.is_kept and (effect or any(map(context.survey.may_vary, read_names(node)))):
        return True
    return not use.is_likely and node != DOTS and lookup.may_fail(context, node)


def returned_places(context: Context, node: Call, callees: list[Function] | None) -> set[int]:
    """The places of the arguments that may be printed, in the call or as its result, unless invisible."""
    found: set[int] = set()
    is_seen = context.is_seen(node)
    for callee in context.analysis.escaping if callees is None and is_seen else callees or ():
        uses = context.analysis.first_uses.of(callee)
        targets = parameter_names(node.arguments, list(uses))
        returned = {name for name, use in uses.items() if use.is_shown or use.is_returned and is_seen}
        pairs = enumerate(zip(node.arguments, targets))
        found |= {
            at
            for at, (each, target) in pairs
            if (target or "...") in returned or (each.value == DOTS and returned)
        }
    return found


def note_invisible(context: Context, node: Node | None) -> None:
    context.facts.mark("invisible", node and node.span)
    context.facts.mark("defers invisible")


def may_be_invisible(context: Context, node: Node | None) -> bool:
    if node == DOTS:
        return context.facts.has("defers invisible") and is_pending(context, "...")
    return node is not None and context.facts.has("invisible", node.span)


def to_defer(context: Context, arguments: tuple[Argument, ...], callee: Function) -> set[int]:
    """The places of the arguments that must wait for their first use in `callee`."""
    uses = context.analysis.first_uses.of(callee)
    targets = parameter_names(arguments, list(uses))
    given = {
        at: (each.value, effect_of(context, each.value), uses[target or "..."])
        for at, (each, target) in enumerate(zip(arguments, targets))
        if each.value is not None and (target or "...") in uses
    }
    waiting = {at for at, parts in given.items() if _shows(context, *parts)}
    # Python evaluates the arguments without names first.
    acting = sorted((at for at in given if given[at][1]), key=lambda at: arguments[at].name is not None)
    assigned = {name for node, _, _ in given.values() for name in assigned_names(node)}
    waiting |= {at for at, (node, _, _) in given.items() if not assigned.isdisjoint(read_names(node))}
    for first, second in combinations(acting, 2):
        earlier, later = targets[first] or "...", given[second][2]
        is_in_order = first < second if later is uses[earlier] else earlier in (later.follows or ())
        if conflict(given[first][1], given[second][1]) and (first in waiting or not is_in_order):
            waiting |= {first, second}
    return waiting
