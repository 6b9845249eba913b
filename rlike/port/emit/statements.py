"""An R expression as Python statements.

Every R expression has a value. A `Destination` says what becomes of it, and is handed down to the
branches of an `if` and the end of a block.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from rlike.port.analysis import kinds
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import matched, truth_of
from rlike.port.emit import variables
from rlike.port.emit.code import BLANK, INVISIBLE_NONE, NONE, Code, Line, comment_text, indented
from rlike.port.emit.context import DISCARD, Context, Destination
from rlike.port.emit.forms import Forms
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Call, Name, Node, is_call

FORMS = Forms()


class Console(Destination):
    """Prints the value, as R's top level does."""

    sees_visibility = True

    def take(self, context: Context, value: Code) -> list[Line]:
        if not value.visibility & Kind.SHOWN:
            return super().take(context, value)
        note_shown(context, value.kind)
        printer = "autoprint" if value.visibility & Kind.HIDDEN else "print"
        return [context.emit(context.ours(printer).call(value))]


def note_shown(context: Context, kind: Kind) -> None:
    """A function prints as its R code, so a script that may show one has to keep that."""
    if kind & (Kind.FUNCTION | Kind.FUNCTIONS):
        context.facts.mark("shows functions")


@dataclass
class Store(Destination):
    name: str
    is_outer: bool = False
    wants_hidden = True

    def take(self, context: Context, value: Code) -> list[Line]:
        return [variables.store(context, self.name, value, self.is_outer)]


@dataclass
class Return(Destination):
    """Returns the value from the Python function that `key` stands for."""

    key: Hashable
    is_last: bool = True
    latest: Code | None = None
    sees_visibility: bool = True
    wants_hidden = True

    def take(self, context: Context, value: Code) -> list[Line]:
        known = context.facts.learn(("returns", self.key), value.kind | value.visibility)
        if not context.survey.changed_at_exit.isdisjoint(value.aliases) and value.kind & kinds.VALUES:
            value = context.ours("copy_of").call(value, kind=value.kind).shown(value.visibility)
        if context.body.is_thunk:
            self.latest = _marked(context, value) if self.sees_visibility else value
            return [context.emit("return ", self.latest)]
        context.scope.is_reachable = False
        if (
            not known & Kind.SHOWN
            and value.kind & kinds.HOLDERS in (Kind.NULL, Kind.NOTHING)
            and self.is_last
        ):
            return super().take(context, value)
        return [context.emit("return ", _marked(context, value) if known & Kind.SHOWN else value)]


def _marked(context: Context, value: Code) -> Code:
    """A result that tells the caller if it is invisible."""
    if not value.visibility & Kind.HIDDEN:
        return value
    return context.ours("as_returned" if value.visibility & Kind.SHOWN else "invisibly").call(value)


CONSOLE = Console()


def comments_before(context: Context, offset: int, previous_line: int) -> tuple[list[Line], int]:
    """The comments not yet written that start before `offset`, and the last line they reach."""
    lines = []
    while context.comments and context.comments[0].span.start < offset:
        comment = context.comments.popleft()
        if previous_line and comment.span.line > previous_line + 1:
            lines.append(BLANK)
        lines.append(Line(None, comment.span.line, comment=comment_text(comment.text)))
        previous_line = comment.span.line
    return lines, previous_line


def commented(
    context: Context, node: Node, destination: Destination, previous_line: int, next_start: int
) -> list[Line]:
    """A statement of a block or script, with the comments and the gap before it and the comment after."""
    before, previous_line = comments_before(context, node.span.start, previous_line)
    if previous_line and node.span.line > previous_line + 1:
        before.append(BLANK)
    _warn_of_lost_arrow(context, node, destination)
    lines = context.statement(node, destination)
    before += comments_before(context, node.span.end, 0)[0]
    waiting = context.comments[0].span if context.comments else None
    if waiting and waiting.line == node.span.last_line and waiting.start < next_start:
        (trailing,), _ = comments_before(context, waiting.end, 0)
        if lines and lines[-1].code and not lines[-1].comment:
            lines[-1] = lines[-1]._replace(comment=trailing.comment)
        else:
            before.append(trailing)
    return before + lines


def _warn_of_lost_arrow(context: Context, node: Node, destination: Destination) -> None:
    if destination.wants_hidden or not (
        isinstance(node, Call) and node.name == "<" and len(node.operands) == 2
    ):
        return
    left, right = node.operands
    is_new = isinstance(left, Name) and not context.scope.is_set(left.name) and not context.attached
    if destination is DISCARD or is_new or (isinstance(left, Name) and is_call(right, "-")):
        message = f"this compares {deparse(left)} and keeps nothing; was '<-' meant instead of '<'?"
        context.report(node, "warning", "<", message)


def sequence(
    context: Context, nodes: Sequence[Node], destination: Destination, end: int, others: Destination = DISCARD
) -> list[Line]:
    """Statements in order, the last of which gives the value. `end` is where their source stops."""
    lines: list[Line] = []
    previous_line = 0
    for count, node in enumerate(nodes, 1):
        is_last = count == len(nodes)
        next_start = end if is_last else nodes[count].span.start
        lines += commented(context, node, destination if is_last else others, previous_line, next_start)
        previous_line = node.span.last_line
    if not nodes:
        lines = destination.take(context, NONE)
    return lines + comments_before(context, end, previous_line)[0]


@FORMS.add("statement", "{")
def _block(context: Context, node: Call, destination: Destination) -> list[Line]:
    return sequence(context, node.operands, destination, node.span.end)


@FORMS.add("expression", "{")
def _lone_expression(context: Context, node: Call) -> Code | None:
    return context.expression(node.operands[0]) if len(node.operands) == 1 else None


@FORMS.add("statement", "(", counts=(1,))
def _brackets(context: Context, node: Call, destination: Destination) -> list[Line]:
    """`(x <- 1)` assigns and prints."""
    inner = node.operands[0]
    if isinstance(inner, Call) and inner.name in ("<-", "=") and isinstance(inner.arguments[0].value, Name):
        return context.statement(inner, DISCARD) + context.statement(inner.operands[0], destination)
    return destination.take(context, context.expression(inner).shown())


@FORMS.add("expression", "invisible")
def _invisible(context: Context, node: Call) -> Code:
    if not node.operands:
        return INVISIBLE_NONE
    return context.expression(node.operands[0]).shown(Kind.HIDDEN)


@FORMS.add("rewrite", "force", "identity", "suppressPackageStartupMessages", counts=(1,))
def _itself(context: Context, node: Call) -> Node:
    return node.operands[0]


def finally_doing(context: Context, lines: list[Line], node: Node) -> list[Line]:
    scope = context.scope
    was_reachable, scope.is_reachable = scope.is_reachable, True
    scope.state = {name: kind | context.variables(scope)[name] for name, kind in scope.state.items()}
    cleanup = context.statement(node, DISCARD)
    scope.is_reachable = was_reachable
    return [context.emit("try:"), *indented(lines), context.emit("finally:"), *indented(cleanup)]


@FORMS.add("statement", "withAutoprint")
def _printing_each(context: Context, node: Call, destination: Destination) -> list[Line]:
    given, _ = matched(node, "exprs", "...", "echo")
    if "exprs" not in given or truth_of(given.get("echo")) is not False:
        return destination.take(context, context.unsupported(node, "withAutoprint() without echo = FALSE"))
    block = given["exprs"]
    steps = block.operands if isinstance(block, Call) and block.name == "{" else [block]
    return sequence(context, steps, CONSOLE, block.span.end, CONSOLE) if steps else []


@FORMS.add("expression", "(", counts=(1,))
def _bracketed(context: Context, node: Call) -> Code:
    return context.expression(node.operands[0]).shown()
