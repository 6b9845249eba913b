"""Choosing how each node of an R tree is written."""

from __future__ import annotations

import math
import re
from dataclasses import replace

from rlike.language.evaluator import PASSABLE
from rlike.language.operators import FUNCTIONS
from rlike.port.analysis import kinds
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import text_of, unbracketed
from rlike.port.emit import calls, functions, library_calls, lookup, passing, statements, thunks, variables
from rlike.port.emit.code import NONE, Code, Line, Ready, code, string
from rlike.port.emit.constructs import (
    assignments,
    conditions,
    control,
    housekeeping,
    masks,
    operators,
    own_call,
    quoting,
    subscripts,
    workspace,
)
from rlike.port.emit.context import DISCARD, Context, Destination
from rlike.port.emit.forms import Form
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Call, Constant, Function, Name, Node, Unparsed, call, children, is_call

_PARTS = (
    assignments, calls, conditions, control, housekeeping, masks, operators, own_call, quoting, statements,
    subscripts, workspace,
)  # fmt: skip
FORMS = {name: found for part in _PARTS for name, found in part.FORMS.items()}

_OF_THE_SESSION = {
    ".Random.seed": ("random_seed", Kind.ATOMIC | kinds.NUMBERS),
    ".Generic": ("current_generic", kinds.STRING),
    ".GlobalEnv": ("globalenv", Kind.MODEL),
}


class Writer(Context):
    """One pass over a script."""

    def expression(self, node: Node) -> Code:
        node = self.rewritten(node)
        if isinstance(node, Ready):
            return node.code
        if isinstance(node, Constant):
            return constant(self, node)
        if isinstance(node, Name):
            return _name(self, node)
        if isinstance(node, Function):
            return functions.anonymous_function(self, node)
        if isinstance(node, Unparsed):
            return _unparsed(self, node)
        assert isinstance(node, Call)
        form = self._form_of(node)
        if form is None:
            return calls.call(self, node)
        written = form.expression(self, node) if form.expression else None
        if written is None and form.statement:
            return thunks.run_in_place(self, node)
        return written or calls.call(self, node)

    def statement(self, node: Node, destination: Destination) -> list[Line]:
        outer = self.hoisted, self.line, self.current, self.seen
        self.hoisted, self.line, self.current = [], node.span.line or self.line, node
        node = self.rewritten(node)
        node = self._without_leading_assignment(node)
        self.seen = node if destination.sees_visibility else None
        form = self._form_of(node)
        if form and form.statement and isinstance(node, Call):
            lines = form.statement(self, node, destination)
        else:
            lines = destination.take(self, variables.given(self, node, self.expression(node)))
        lines = self.hoisted + lines
        self.hoisted, self.line, self.current, self.seen = outer
        return lines

    def _without_leading_assignment(self, node: Node) -> Node:
        """`plot(tree <- hclust(d))` is two statements, where the argument's text will not be shown."""
        entry = self.find(node.name) if isinstance(node, Call) and not self.is_form(node) else None
        if not (isinstance(node, Call) and node.operands and entry and entry.is_function):
            return node
        first, declared = unbracketed(node.operands[0]), entry.declared
        is_assignment = isinstance(first, Call) and first.name == "<-" and isinstance(first.operands[0], Name)
        if not is_assignment or declared.quotes or declared.lazy or lookup.function_owner(self, entry.r_name):
            return node
        self.hoisted += self.statement(first, DISCARD)
        value = self.expression(children(first)[1])
        is_shown = library_calls.is_shown_as_text(entry, node, node.arguments[0], None, value.kind)
        if declared.quoting and (is_shown or declared.labels):
            value = self.ours("quoted").call(value, string(deparse(node.operands[0])), kind=value.kind)
        return replace(node, arguments=(replace(node.arguments[0], value=Ready(value)), *node.arguments[1:]))

    def rewritten(self, node: Node) -> Node:
        while isinstance(node, Call):
            is_qualified = is_call(node.function, "::", ":::")
            if is_qualified and (name := text_of(children(node.function)[-1]) or "") in FORMS:
                node = Call(Name(name, span=node.span), node.arguments, span=node.span)
            form = self._form_of(node)
            simpler = form.rewrite(self, node) if form and form.rewrite else None
            if simpler is None:
                break
            node = simpler
        return node

    def is_form(self, node: Node) -> bool:
        return self._form_of(node) is not None

    def _form_of(self, node: Node) -> Form | None:
        """The form that `node` calls, unless the script has a function of its own by that name."""
        if not isinstance(node, Call) or (form := FORMS.get(name := node.name or "")) is None:
            return None
        for scope in self.scope.chain():
            if name in (known := self.variables(scope)) and known[name] & Kind.FUNCTION:
                return None
        fits = form.counts is None or (len(node.operands) == len(node.arguments) in form.counts)
        return form if fits else None


def _unparsed(context: Context, node: Unparsed) -> Code:
    context.line = node.error.line
    place = Name("", span=node.span._replace(line=node.error.line))
    if node.error.is_beyond_limit:
        return context.unsupported(place, "deep nesting", node.error.reason)
    context.report(place, "syntax", "syntax", node.error.reason)
    return context.ours("syntax_error").call(string(node.error.reason)).shown(Kind.HIDDEN)


def _name(context: Context, node: Name) -> Code:
    if (position := re.fullmatch(r"\.\.([1-9][0-9]{0,5})", node.name)) and functions.owner_of_dots(context):
        return context.expression(call("...elt", Constant("double", float(position[1])), span=node.span))
    if node.name in _OF_THE_SESSION and not variables.is_defined(context, node.name):
        if node.name == ".GlobalEnv":
            return context.expression(call("globalenv", span=node.span))
        helper, kind = _OF_THE_SESSION[node.name]
        return context.ours(helper).call(kind=kind)
    if node.name in (*FUNCTIONS, *PASSABLE) and not variables.is_defined(context, node.name):
        return passing.function_value(context, node)
    return lookup.read(context, node)


def constant(context: Context, node: Constant) -> Code:
    value = node.value
    if node.type == "NULL":
        return NONE
    if isinstance(value, str):
        return string(value)
    if isinstance(value, bool):
        return code(str(value), kind=Kind.SCALAR | kinds.TRUTHS)
    if node.type == "complex":
        number = context.ours("NA") if value is None else code(repr(value))
        return context.ours("as_complex").call(number, kind=Kind.ATOMIC | kinds.NUMBERS)
    assert not isinstance(value, complex)
    if value is None or not math.isfinite(value):
        content = {"logical": kinds.TRUTHS | Kind.NA, "character": Kind.TEXT | Kind.NA}
        return context.ours(deparse(node)).of(Kind.SCALAR | content.get(node.type, kinds.NUMBERS))
    sign = Kind.NUMBER if value > 0 else Kind.NUMBER | Kind.NOT_POSITIVE
    if node.type == "integer":
        return context.ours("Integer").call(code(str(value)), kind=Kind.SCALAR | sign)
    if value == int(value) and (value < 1e9 or (value < 1e15 and value % 1000)):
        return code(str(int(value)), kind=kinds.of_number(int(value)))
    scientific = re.sub(r"\.?0*e\+?(-?)0*", r"e\1", f"{value:.14e}")
    is_tidier = not 1e-4 <= value < 1e9 and float(scientific) == value
    return code(scientific if is_tidier else repr(value), kind=kinds.of_number(float(value)))
