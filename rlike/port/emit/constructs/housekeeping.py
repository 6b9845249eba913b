"""Calls that manage an R session: packages and data sets."""

from __future__ import annotations

from dataclasses import replace

from rlike.base.datasets import catalogue
from rlike.port.analysis import kinds, library
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import matched, string_of, text_of, truth_of
from rlike.port.emit import calls, data_sets, statements, variables
from rlike.port.emit.code import INVISIBLE_NONE, Code, Line, Ready, code, string
from rlike.port.emit.constructs import workspace
from rlike.port.emit.context import Context, Destination
from rlike.port.emit.forms import Forms
from rlike.port.runtime.session import AT_START, require
from rlike.syntax.tree import Argument, Call, Constant, Name, Node, call

FORMS = Forms()


@FORMS.add("expression", "require", "requireNamespace")
def _package(context: Context, node: Call) -> Code:
    given, _ = matched(node, "package", "...", "character.only")
    takes_name = node.name != "requireNamespace" and not truth_of(given.get("character.only"))
    is_literal = takes_name or "package" not in given or isinstance(given["package"], Constant)
    package = (text_of(given.get("package")) if is_literal else None) or "a package"
    if package not in (*AT_START, "knitr", "rmarkdown", *context.packages):
        context.packages.append(package)
    if catalogue.entries(package):
        context.facts.mark("package", package)
    loaded = context.ours("library").call(string(package), kind=Kind.ATOMIC | Kind.TEXT)
    if node.name == "library":
        return loaded.shown(Kind.HIDDEN)
    name = string(package) if is_literal else context.expression(given["package"])
    found = context.ours("require").call(name, kind=kinds.TRUTH)
    if is_literal:
        found = code(str(require(package)), kind=kinds.TRUTH)
    return found.shown(Kind.HIDDEN)


@FORMS.add("statement", "library")
def _library(context: Context, node: Call, destination: Destination) -> list[Line]:
    if destination.wants_hidden:
        context.facts.mark("lists packages")
    loaded = _package(context, node)
    return destination.take(context, loaded) if context.facts.has("lists packages") else []


@FORMS.add("expression", "library")
def _library_value(context: Context, node: Call) -> Code:
    """Its value lists the packages of every earlier call, so those have to be made too."""
    context.facts.mark("lists packages")
    return _package(context, node)


@FORMS.add("expression", "?", "help", "help.search", "help.start", "View", "flush.console")
def _nothing(context: Context, node: Call) -> Code:
    return INVISIBLE_NONE


@FORMS.add("rewrite", "x11", "X11", "windows", "quartz", "win.graph")
def _new_window(context: Context, node: Call) -> Node:
    return replace(node, function=Name("dev.new"))


def _with_quoted_names(node: Call) -> tuple[Argument, ...]:
    return tuple(
        Argument(None, Constant("character", each.value.name))
        if each.name is None and isinstance(each.value, Name)
        else each
        for each in node.arguments
    )


@FORMS.add("statement", "data")
def _data(context: Context, node: Call, destination: Destination) -> list[Line]:
    given, rest = matched(node, "...", "list", "package")
    listed, package = given.get("list"), string_of(given.get("package"))
    names = [text_of(each.value) for each in rest if each.name is None]
    if listed is not None:
        names += map(
            string_of, listed.operands if isinstance(listed, Call) and listed.name == "c" else [listed]
        )
    if None in names:
        written = calls.call(context, replace(node, arguments=_with_quoted_names(node)))
        workspace.open_scope(context)
        return destination.take(context, written)
    packages, lines = [package] if package else [*data_sets.searched(context), *catalogue.SHIPPED], []
    for name in filter(None, names):
        entries = catalogue.topic(name, packages)
        if not entries:
            context.packages += [f"data({name})", *filter(None, [package])]
        for entry in entries:
            is_at_hand = data_sets.lookup(context, entry.name) == entry and library.find(entry.name)
            if (
                variables.is_defined(context, entry.name)
                or not is_at_hand
                or "ls" in context.survey.called - context.survey.removed
            ):
                fresh = Ready(data_sets.reference(context, entry, is_imported=False))
                lines += context.statement(fresh, statements.Store(entry.name, is_outer=True))
    loaded = call("invisible", call("c", *(Constant("character", name) for name in names if name)))
    return lines + destination.take(
        context, context.expression(loaded) if destination.wants_hidden else INVISIBLE_NONE
    )
