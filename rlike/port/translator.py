"""A whole R script as a Python module."""

from __future__ import annotations

import ast
import sys
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from rlike.port import handover, runtime
from rlike.port.analysis import library
from rlike.port.analysis.kinds import EITHER, UNKNOWN, Kind
from rlike.port.analysis.script import Analysis
from rlike.port.emit import linting, lookup, statements, variables
from rlike.port.emit.code import BLANK, INDENT, WIDTH, Group, Line, code, comment_text, lay_out, string
from rlike.port.emit.context import DISCARD, MODULE, Attached, Destination, Facts, Names, Problem
from rlike.port.emit.writer import Writer
from rlike.syntax.parser import MAX_DEPTH, parse
from rlike.syntax.tree import Node, Program

DEFINITIONS = "__r_definitions__"
"""Where a workspace keeps, by Python name, the R statement that made each function and what it made."""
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
    # The sourced files that it imports. Each needs its port, made with `is_module`, at the same path.
    modules: tuple[str, ...] = ()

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


def translate(
    source: str,
    namespace: Mapping[str, Any] | None = None,
    is_sourced: bool = False,
    keeps_going: bool = False,
    handovers: Mapping[int, handover.Handover] | None = None,
    *,
    folder: Path | None = None,
    imports_sourced: bool = False,
    is_module: bool = False,
) -> Translation:
    """Translate R source. What cannot be parsed or carried over is in `problems`, and raises when it runs.

    Give the `namespace` that the code will run in if other code uses it too. Its variables are then
    known to the script, and the script imports no names into it but two modules. A script that
    `is_sourced` prints no top-level values, and leaves the imports of the one that sourced it alone.
    With `keeps_going`, each statement is right even if those before it stopped part way.
    `handovers` are the statements that real R takes, by their positions from 0.

    The files that the script names are read from `folder`, to learn their columns, variables and functions.
    With `imports_sourced`, source() becomes an import where that means the same. A script that `is_module`
    is one that others import.
    """
    program = parse(source, recover=True)
    destination = DISCARD if is_sourced or is_module else statements.CONSOLE
    with _room_to_recurse():
        is_open = namespace is not None or is_module or bool(handovers)
        analysis = Analysis(program, folder, is_open, keeps_going, imports_sourced, _earlier(namespace or {}))
        names = Names(analysis.statements, runtime.imported_names(namespace or {}) if is_sourced else ())
        job = _Job(source, program, analysis, names, namespace, destination, keeps_going, handovers or {})
        facts = Facts()
        _Pass(job, facts).run()
        facts = _names_only(facts, analysis)
        while True:
            facts.grew = False
            finished = _Pass(job, facts)
            written = finished.run()
            if not facts.grew:
                return finished.translation(written)


def _earlier(namespace: Mapping[str, Any]) -> list[Node]:
    """The R statements behind those of a workspace's variables that are still what R code made them."""
    made = namespace.get(DEFINITIONS, {})
    return list({id(node): node for own, (node, x) in made.items() if namespace.get(own) is x}.values())


def _names_only(first: Facts, analysis: Analysis) -> Facts:
    """The first pass meets names before their definitions, so only which variables exist can be trusted."""
    facts = Facts()
    for key, variables_there in first.variables.items():
        if key == MODULE or (isinstance(key, tuple) and key[0] == "function"):
            facts.variables[key] = {
                name: kind & Kind.FUNCTION if name in analysis.survey.definitions else Kind.NOTHING
                for name, kind in variables_there.items()
            }
    lasting = ("opened", "attached", "attached again", "package")
    facts.marks = {mark for mark in first.marks if isinstance(mark, tuple) and mark[0] in lasting}
    return facts


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(before + MAX_DEPTH * _FRAMES_PER_LEVEL)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)


class _Job(NamedTuple):
    source: str
    program: Program
    analysis: Analysis
    names: Names
    namespace: Mapping[str, Any] | None
    destination: Destination
    keeps_going: bool
    handovers: Mapping[int, handover.Handover]


class _Written(NamedTuple):
    node: Node
    lines: list[Line]
    problems: list[Problem]


class _Pass:
    def __init__(self, job: _Job, facts: Facts) -> None:
        self.job = job
        self.context = Writer(job.analysis, job.names, facts, is_shared=job.namespace is not None)
        if job.namespace is not None:
            self.adopt(job.namespace)
        self.prelude = lookup.inheritances(self.context)

    def adopt(self, namespace: Mapping[str, Any]) -> None:
        """Start from the variables that are there already."""
        context = self.context
        if runtime.has_attached_data(namespace):
            context.attached.append(Attached("", None, None))
            for mark in (("attached",), ("attached", None), ("attached again",)):
                context.facts.mark(*mark)
        for name in sorted(context.names.mentioned):
            entry, own = library.find(name), context.names[name]
            if own in namespace and not (entry and namespace[own] is entry.value):
                variables.bind(context, name, library.kind_of(namespace[own]))
                variables.learn_result(context, context.module, name, UNKNOWN | EITHER)

    def run(self) -> list[_Written]:
        context, nodes = self.context, self.job.program.statements
        written, previous_line = [], 0
        for count, node in enumerate(nodes, 1):
            next_start = nodes[count].span.start if count < len(nodes) else len(self.job.source)
            context.problems, context.line, context.module.is_reachable = [], node.span.line, True
            context.module.settle()
            context.top, context.columns = node, {}
            handed = self.job.handovers.get(count - 1)
            own = handover.stand_in(context, node, self.job.source) if handed and handed.is_certain else node
            lines = statements.commented(context, own, self.job.destination, previous_line, next_start)
            if handed:
                handover.forget_kinds(context, handed)
            if self.job.keeps_going:
                context.module.state = variables.after_stopping_in(context, node, {})
            written.append(_Written(node, lines, context.problems))
            previous_line = node.span.last_line
        return written

    def translation(self, written: list[_Written]) -> Translation:
        context = self.context
        finished = tuple(map(self.statement, written))
        footer, _ = statements.comments_before(
            context, len(self.job.source), finished[-1].last_line if finished else 0
        )
        header = (
            self.header("\n".join([_text(self.prelude), *(each.python for each in finished)])) + self.prelude
        )
        own = {
            name: context.names[name]
            for name in context.variables(context.module)
            if name in context.names.mentioned
        }
        footer_lines = tuple(line.r_line for line in footer)
        return Translation(_text(header), finished, _text(footer), footer_lines, own, tuple(context.modules))

    def statement(self, written: _Written) -> Statement:
        context = self.context
        node, lines, context.problems = written
        if (reason := _why_python_refuses(lines)) is not None:
            refusal = context.unsupported(
                node, "deep nesting", f"Python cannot compile this statement: {reason}"
            )
            lines = [Line(refusal, node.span.line)]
        r_text = self.job.source[node.span.start : node.span.end]
        if any(
            problem.category in ("function", "object", "construct", "syntax") for problem in context.problems
        ):
            lines = _with_original(lines, r_text)
        page = lay_out(lines)
        python, r_lines = (
            "\n".join(text for text, _ in page),
            tuple(line or node.span.line for _, line in page),
        )
        return Statement(
            node.span.line, node.span.last_line, r_text, node, python, r_lines, tuple(context.problems)
        )

    def header(self, body: str) -> list[Line]:
        context, lines = self.context, []
        module = ast.parse(body)
        # Some code was written only to find what it needs, and then dropped.
        used = linting.names_in(module, ast.Load)
        imports = {source: names & used for source, names in context.imports.items()}
        if "rlike" in used:
            lines.append(Line(code("import rlike"), 0))
        lines += _import(library.LIBRARY, imports[library.LIBRARY])
        lines += _import("rlike.port", {"runtime"} & used)
        lines += _import(library.RUNTIME, imports[library.RUNTIME])
        if context.facts.has("R_RULES") and not context.is_shared:
            remark = "# As in R, x[0] is empty, an absent field is None, and only R's errors are caught."
            lines += [BLANK, Line(code("R_RULES = True"), 0, comment=remark)]
        for name in (name for name in "TF" if context.facts.has("T and F", name)):
            lines += [BLANK, Line(code(f"{name} = {name == 'T'}"), 0, comment="# As R shows it in a call.")]
        if context.r_names:
            pairs = tuple(
                code(string(own), ": ", string(name)) for own, name in sorted(context.r_names.items())
            )
            # Other code in the workspace has spellings of its own.
            pairs = (code('**globals().get("R_NAMES", {})'), *pairs) if context.is_shared else pairs
            note = Line(None, 0, comment="# R's spelling of the names that appear in labels.")
            lines += [BLANK, note, Line(code("R_NAMES = ", Group("{", pairs, "}")), 0)]
        is_packed = any(line.depth for line in lines)
        if rules := linting.rules_broken_on_purpose(body, module, set().union(*imports.values()), is_packed):
            lines.insert(0, Line(None, 0, comment=f"# ruff: noqa: {', '.join(rules)}"))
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
        *(Line(code(row), 0, 1) for row in textwrap.wrap(", ".join(ordered) + ",", WIDTH - len(INDENT))),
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
