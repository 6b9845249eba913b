"""Branches, loops, and the handling of errors."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rlike.port.analysis import kinds
from rlike.port.analysis.effects import ACTIONS
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import matched, own_parts, text_of
from rlike.port.emit import calls, laziness, lookup, statements, thunks, variables
from rlike.port.emit import code as python
from rlike.port.emit.code import INVISIBLE_NONE, NONE, Code, Line, Ready, code, indented, string
from rlike.port.emit.constructs import operators, subscripts
from rlike.port.emit.context import DISCARD, Context, Destination, Loop
from rlike.port.emit.forms import Forms
from rlike.syntax.tree import (
    Call,
    Constant,
    Name,
    Node,
    call,
    children,
    is_call,
    walk,
)

FORMS = Forms()

Branch = Callable[[], list[Line]]
_STATEMENT_LIKE = ("{", "if", "<-", "=", "<<-", "return", "stop", "break", "next", "for", "while", "switch")


def alternatives(context: Context, *branches: Branch) -> list[list[Line]]:
    """Write branches of which exactly one runs."""
    scope, written, ends = context.scope, [], []
    start, was_reachable = dict(scope.state), scope.is_reachable
    for write in branches:
        scope.state, scope.is_reachable = dict(start), was_reachable
        written.append(write())
        ends.append(scope.snapshot())
    scope.merge(*ends)
    return written


def branch(context: Context, node: Node, destination: Destination) -> Branch:
    return lambda: (
        statements.comments_before(context, node.span.start, 0)[0] + context.statement(node, destination)
    )


@FORMS.add("statement", "if", counts=(2, 3))
def _if(context: Context, node: Call, destination: Destination) -> list[Line]:
    test, consequence, *rest = node.operands
    if rest and isinstance(destination, statements.Store) and _is_brief(node):
        return destination.take(context, context.expression(node))
    head = context.emit("if ", operators.condition(context, test), ":")
    alternative = rest[0] if rest else Ready(INVISIBLE_NONE)
    yes, no = alternatives(
        context, *(branch(context, each, destination) for each in (consequence, alternative))
    )
    lines = [head, *indented(yes)]
    outermost = [str(line.code) for line in no if line.code and line.depth == 0]
    if (
        no
        and no[0].code
        and no[0].code.parts[0] == "if "
        and all(each.startswith(("elif ", "else:")) for each in outermost[1:])
    ):
        return [*lines, no[0]._replace(code=code("el", no[0].code)), *no[1:]]
    return [*lines, context.emit("else:"), *indented(no)] if no else lines


def _is_brief(node: Call) -> bool:
    return node.span.line == node.span.last_line and not any(
        is_call(part, *_STATEMENT_LIKE) for each in node.operands for part in walk(each)
    )


@FORMS.add("expression", "if")
def _conditional(context: Context, node: Call) -> Code:
    test = operators.condition(context, node.operands[0]).at_least(python.OR)
    with context.perhaps():
        yes = context.expression(node.operands[1])
    with context.perhaps():
        no = context.expression(node.operands[2]) if node.operands[2:] else INVISIBLE_NONE
    parts = code(yes.at_least(python.OR), " if ", test, " else ", no.at_least(python.CONDITIONAL)).parts
    visibility = yes.visibility | no.visibility
    return Code(parts, python.CONDITIONAL, yes.kind | no.kind, visibility, yes.aliases | no.aliases)


@FORMS.add("statement", "switch")
def _switch(context: Context, node: Call, destination: Destination) -> list[Line]:
    if Name("...") in node.operands:
        return destination.take(context, calls.call(context, node))
    if len(node.arguments) < 2 or node.arguments[0].value is None:
        return destination.take(context, context.unsupported(node, "this form of switch()"))
    selector, cases = context.expression(node.operands[0]), node.arguments[1:]
    # The subject is the label that was chosen, or the position of a case that has none.
    labels = [string(each.name) if each.name else code(str(at)) for at, each in enumerate(cases, 1)]
    head = context.emit("match ", context.ours("chosen_case").call(selector, *labels), ":")
    if any(each.value is None for each in cases) and kinds.has_only(selector.kind, Kind.NUMBER):
        return destination.take(context, context.unsupported(node, "an empty case in a switch() on a number"))
    patterns, bodies, falling = [], [], []
    for label, case in zip(labels, cases):
        falling.append(str(label))
        if case.value is not None:
            patterns.append(" | ".join(falling))
            bodies.append(case.value)
            falling = []
    branches = [branch(context, each, destination) for each in (*bodies, Ready(INVISIBLE_NONE))]
    lines: list[Line] = []
    for pattern, body in zip([*patterns, "_"], alternatives(context, *branches)):
        if body or pattern != "_" or not lines:
            lines += [context.emit(f"case {pattern}:"), *indented(body)]
    return [head, *indented(lines)]


def _learn_back_edge(context: Context, loop: Loop) -> None:
    loop.ends.append(context.scope.snapshot())
    for name, kind in (loop.ends[-1] or {}).items():
        context.facts.learn_variable(loop.key, name, kind)


@contextmanager
def _looping(context: Context, node: Call) -> Iterator[Loop]:
    """Enter a loop in any state that its start may be reached in."""
    scope, loop = context.scope, Loop(("loop", node.span))
    for name, kind in context.facts.variables.get(loop.key, {}).items():
        scope.state[name] = scope.kind_of(name) | kind
    context.body.loops.append(loop)
    yield loop
    _learn_back_edge(context, loop)
    context.body.loops.pop()
    scope.merge(*loop.exits, *(loop.ends if node.name == "for" else ()))


@FORMS.add("statement", "for", counts=(3,))
def _for(context: Context, node: Call, destination: Destination) -> list[Line]:
    variable, over, body = node.operands
    name = text_of(variable) or "_"
    items = context.expression(over)
    if items.kind & kinds.HOLDERS == Kind.FUNCTION:
        return destination.take(context, context.unsupported(node, "a loop over a function"))
    if items.kind & kinds.LISTS:
        items = variables.unshared(context, name, items)
    items = subscripts.iterable(context, items)
    is_spelled_out = is_call(over, "c") and all(isinstance(each, Constant) for each in children(over)[1:])
    may_be_empty = not (is_call(over, ":") or (is_spelled_out and not items.kind & Kind.NULL))
    lines = []
    if may_be_empty and context.facts.has("read after loop", context.scope.key, name):
        if Name(name) in walk(over):
            kept = context.temporary("items", node)
            lines.append(variables.store(context, kept, items))
            items = lookup.read(context, Name(kept))
        lines.append(variables.store(context, name, NONE))
    skipped = context.scope.state | {name: context.scope.kind_of(name) | Kind.SKIPPED}
    with _looping(context, node) as loop:
        loop.exits += [skipped] if may_be_empty else []
        target = variables.bind(context, name, kinds.element_of(items.kind))
        lines += [
            context.emit("for ", target, " in ", items, ":"),
            *indented(branch(context, body, DISCARD)()),
        ]
    return lines + destination.take(context, INVISIBLE_NONE)


@FORMS.add("statement", "while", counts=(2,))
@FORMS.add("statement", "repeat", counts=(1,))
def _while(context: Context, node: Call, destination: Destination) -> list[Line]:
    with _looping(context, node) as loop:
        test = code("True")
        if node.name == "while":
            test = operators.condition(context, node.operands[0])
            loop.exits.append(dict(context.scope.state))
        lines = [context.emit("while ", test, ":"), *indented(branch(context, node.operands[-1], DISCARD)())]
    return lines + destination.take(context, INVISIBLE_NONE)


@FORMS.add("statement", "break", "next")
def _jump(context: Context, node: Call, destination: Destination) -> list[Line]:
    if not context.body.loops:
        return DISCARD.take(context, context.unsupported(node, f"{node.name} outside the body of a loop"))
    loop = context.body.loops[-1]
    if node.name == "break":
        loop.exits.append(dict(context.scope.state))
    else:
        _learn_back_edge(context, loop)
    context.scope.is_reachable = False
    return [context.emit("break" if node.name == "break" else "continue")]


@FORMS.add("statement", "return")
def _return(context: Context, node: Call, destination: Destination) -> list[Line]:
    if context.scope.parent is None or context.body.is_thunk:
        return DISCARD.take(context, context.unsupported(node, "return() outside the body of a function"))
    is_last = isinstance(destination, statements.Return) and destination.is_last
    value = node.operands[0] if node.operands else Ready(NONE)
    return context.statement(value, statements.Return(context.scope.key, is_last))


@FORMS.add("rewrite", "ifelse")
def _ifelse_that_jumps(context: Context, node: Call) -> Node | None:
    """`ifelse(done, break, next)` is an `if`."""
    given, rest = matched(node, "test", "yes", "no")
    jumps = [is_call(given.get(name), "break", "next", "return") for name in ("yes", "no")]
    if rest or len(given) != 3 or not any(jumps):
        return None
    yes, no = (
        side if is_jump else call("ifelse", Constant("logical", True), side, Constant("logical", False))
        for side, is_jump in zip((given["yes"], given["no"]), jumps)
    )
    return call("if", given["test"], yes, no, span=node.span)


@FORMS.add("expression", "ifelse")
def _ifelse(context: Context, node: Call) -> Code | None:
    given, rest = matched(node, "test", "yes", "no")
    sides = [given[name] for name in ("yes", "no") if name in given]
    acts = any(laziness.effect_of(context, each) & ACTIONS or _calls_own(context, each) for each in sides)
    if rest or len(given) != 3 or not acts:
        return None
    test = context.expression(given["test"])
    branches = [thunks.delayed(context, each)[0] for each in sides]
    return context.ours("lazy_ifelse").call(test, *branches, kind=kinds.ARGUMENT)


def _calls_own(context: Context, node: Node) -> bool:
    """Whether code may stop or recurse."""
    names = (part.name for part in own_parts(node) if isinstance(part, Call) and part.name)
    return any(name in ("stop", "Recall") or lookup.function_owner(context, name) for name in names)
