"""A whole R script as a Python module."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from rlike.port import library, runtime, statements, variables
from rlike.port.code import BLANK, Group, Line, code, comment_text, lay_out, string
from rlike.port.context import MODULE, Context, Facts, Names, Problem
from rlike.port.forms import DISCARD, Destination
from rlike.port.kinds import Kind
from rlike.syntax.parser import MAX_DEPTH, parse
from rlike.syntax.tree import Node, Program

# Importing these fills the table of forms.
for _module in ("control", "housekeeping", "quoting"):
    importlib.import_module(f"rlike.port.{_module}")

_FRAMES_PER_LEVEL = 30


class Statement(NamedTuple):
    """One top-level R statement, with the comments before it."""

    line: int
    last_line: int
    r: str
    tree: Node
    python: str
    # The R line of each line of `python`.
    r_lines: tuple[int, ...]
    problems: tuple[Problem, ...]


@dataclass(frozen=True)
class Translation:
    """`header` holds the imports, `footer` the comments after the last statement."""

    header: str
    statements: tuple[Statement, ...]
    footer: str
    footer_lines: tuple[int, ...]
    # The Python name of each variable that the script assigns at top level.
    variables: Mapping[str, str]

    @property
    def problems(self) -> list[Problem]:
        return [problem for statement in self.statements for problem in statement.problems]

    @property
    def python(self) -> str:
        parts = [self.header, "", *(each.python for each in self.statements if each.r_lines), self.footer]
        return tidied("\n".join(parts))


def tidied(text: str) -> str:
    """Python's customary gaps: two blank lines around a top-level definition, and at most one elsewhere."""
    lines: list[str] = []
    has_gap = in_definition = False
    for line in text.split("\n"):
        if not line.strip():
            has_gap = True
            continue
        is_top = not line.startswith((" ", ")"))
        starts_definition = line.startswith(("@", "def ")) and not (lines and lines[-1].startswith("@"))
        if starts_definition and lines:
            comments = 0
            while not has_gap and comments < len(lines) and lines[-1 - comments].startswith("#"):
                comments += 1
            before, after = lines[: len(lines) - comments], lines[len(lines) - comments :]
            lines = [*"\n".join(before).rstrip().split("\n"), "", "", *after] if before else after
        elif lines:
            lines += [""] * (2 if in_definition and is_top and not lines[-1].startswith("@") else has_gap)
        in_definition = line.startswith(("@", "def ")) or (in_definition and not is_top)
        lines.append(line)
        has_gap = False
    return "".join(line + "\n" for line in lines)


def translate(source: str, namespace: Mapping[str, Any] | None = None, prints: bool = True) -> Translation:
    """Translate R source. Raises `RSyntaxError`; whatever else cannot be carried over is in `problems`.

    Give the `namespace` that the code will run in if other code uses it too. Its variables are then
    known to the script, and the script imports no names into it but two modules. Without `prints`,
    top-level values are not printed, as under R's source().
    """
    program = parse(source)
    names, facts = Names(program), Facts()
    destination = statements.CONSOLE if prints else DISCARD
    with _room_to_recurse():
        _Pass(program, names, facts, namespace).run(source, destination)
        # That pass met names before their definitions, so only which variables exist can be trusted.
        found = {key: dict.fromkeys(own, Kind.NOTHING) for key, own in facts.variables.items()}
        facts = _seeded(facts, found)
        while True:
            facts.grew = False
            translation = _Pass(program, names, facts, namespace).run(source, destination)
            if not facts.grew:
                return translation


def _seeded(first: Facts, found: dict[Any, dict[str, Kind]]) -> Facts:
    facts = Facts()
    facts.definitions = first.definitions
    facts.variables = {key: own for key, own in found.items() if key == MODULE or key[0] == "function"}
    for scope, name in facts.definitions:
        facts.learn_variable(scope, name, Kind.FUNCTION)
    facts.marks = {mark for mark in first.marks if mark in (("opened",), ("sourced",), ("attached",))}
    return facts


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(before + MAX_DEPTH * _FRAMES_PER_LEVEL)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)


class _Pass:
    def __init__(
        self, program: Program, names: Names, facts: Facts, namespace: Mapping[str, Any] | None
    ) -> None:
        self.program = program
        # A sourced file may assign any name, so then too nothing is imported by name.
        self.context = context = Context(program, names, facts, namespace is not None or facts.has("sourced"))
        if namespace is None:
            return
        context.is_opened = runtime.has_attached_data(namespace)
        if context.is_opened:
            facts.mark("opened")
            facts.mark("attached")
        for name in sorted(names.mentioned):
            entry, own = library.find(name), names[name]
            if own in namespace and not (entry and namespace[own] is entry.value):
                variables.bind(context, name, library.kind_of(namespace[own]))

    def run(self, source: str, destination: Destination) -> Translation:
        context, nodes = self.context, self.program.statements
        prelude = variables.inheritances(context)
        written, previous_line = [], 0
        for count, node in enumerate(nodes, 1):
            next_start = nodes[count].span.start if count < len(nodes) else len(source)
            written.append(self.statement(source, node, destination, previous_line, next_start))
            previous_line = node.span.last_line
        footer, _ = statements.comments_before(context, len(source), previous_line)
        own = {
            name: context.names[name]
            for name in context.variables(context.module)
            if name in context.names.mentioned
        }
        return Translation(
            _text(self.header() + prelude),
            tuple(written),
            _text(footer),
            tuple(line.r_line for line in footer),
            own,
        )

    def statement(
        self, source: str, node: Node, destination: Destination, previous_line: int, next_start: int
    ) -> Statement:
        context = self.context
        context.problems, context.line = [], node.span.line
        # With --keep-going, later statements run even after one that is sure to stop.
        context.module.is_reachable = True
        lines = statements.commented(context, node, destination, previous_line, next_start)
        if (reason := _why_python_refuses(lines)) is not None:
            refusal = context.unsupported(
                node, "deep nesting", f"Python cannot compile this statement: {reason}"
            )
            lines = [context.emit(refusal)]
        r_text = source[node.span.start : node.span.end]
        if any(problem.category in ("function", "object", "construct") for problem in context.problems):
            lines = _with_original(lines, r_text)
        page = lay_out(lines)
        python, r_lines = (
            "\n".join(text for text, _ in page),
            tuple(line or node.span.line for _, line in page),
        )
        return Statement(
            node.span.line, node.span.last_line, r_text, node, python, r_lines, tuple(context.problems)
        )

    def header(self) -> list[Line]:
        context, lines = self.context, []
        if context.ignored_rules:
            lines.append(Line(None, 0, comment=f"# ruff: noqa: {', '.join(sorted(context.ignored_rules))}"))
        if library.LIBRARY in context.modules:
            lines.append(Line(code("import rlike"), 0))
        lines += _import(library.LIBRARY, context.imports[library.LIBRARY])
        lines += _import("rlike.port", {"runtime"} if library.RUNTIME in context.modules else set())
        lines += _import(library.RUNTIME, context.imports[library.RUNTIME])
        if context.r_names:
            pairs = tuple(
                code(string(own), ": ", string(name)) for own, name in sorted(context.r_names.items())
            )
            note = Line(None, 0, comment="# R's spelling of the names that appear in labels.")
            lines += [BLANK, note, Line(code("R_NAMES = ", Group("{", pairs, "}")), 0)]
        return [*lines, BLANK]


def _import(module: str, names: set[str]) -> list[Line]:
    # Constants, then classes, then the rest: the order that import sorters expect.
    ordered = sorted(
        names,
        key=lambda name: (not (name.isupper() and len(name) > 1), not name[0].isupper(), name.lower(), name),
    )
    one_line = code(f"from {module} import {', '.join(ordered)}")
    if len(str(one_line)) <= 88:
        return [Line(one_line, 0)] if names else []
    return [
        Line(code(f"from {module} import ("), 0),
        *(Line(code(name + ","), 0, 1) for name in ordered),
        Line(code(")"), 0),
    ]


def _text(lines: list[Line]) -> str:
    return "\n".join(text for text, _ in lay_out(lines))


def _why_python_refuses(lines: list[Line]) -> str | None:
    """Python limits how deeply blocks and brackets nest."""
    try:
        compile(_text(lines), "<port>", "exec")
    except (SyntaxError, RecursionError, MemoryError) as error:
        return str(getattr(error, "msg", error))
    return None


def _with_original(lines: list[Line], r_text: str) -> list[Line]:
    """Keep the R code above a statement that could not be carried over whole."""
    first = next((at for at, line in enumerate(lines) if line.code), len(lines))
    original = [Line(None, 0, comment=comment_text("# R: " + text)) for text in r_text.split("\n")]
    return lines[:first] + original + lines[first:]
