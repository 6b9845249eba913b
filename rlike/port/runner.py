"""Running a translation, one top-level statement at a time.

script = Script(translate("x <- 1:3\\nrev(x)"))
for statement in script.statements:
    if not statement.problems:       # what it needs that rlike lacks
        failure = script.run(statement)
"""

from __future__ import annotations

import itertools
import linecache
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from rlike.base.apply import in_turn
from rlike.base.programming.conditions import error_text
from rlike.base.programming.known_errors import is_gap, r_would_stop
from rlike.language import export
from rlike.language.dispatch import forget_methods
from rlike.language.evaluator import hidden
from rlike.language.matching import MISSING
from rlike.language.python_scopes import Workspace
from rlike.port.analysis.reading import assigned_names
from rlike.port.documents.sources import read_source
from rlike.port.emit.context import identifier
from rlike.port.loops import applying
from rlike.port.loops.hooks import compiled
from rlike.port.runtime.session import AT_START, ATTACHED
from rlike.port.runtime.workspace import caller_globals
from rlike.port.translator import DEFINITIONS, Statement, Translation, translate
from rlike.syntax.tree import Function, Node, RSyntaxError, walk
from rlike.values import List
from rlike.values.conditions import RError, RStops, RWarning, Unsupported
from rlike.values.inputs import as_flag, as_text, refuse_arguments

# R allows 5000 nested calls, and each of a script's takes two Python frames.
_DEEPEST_STACK = 10_000
_file_numbers = itertools.count(1)
in_turn.shortcuts.append(applying.shortcut)


class Failure(NamedTuple):
    """Why a statement stopped: R stops there too, rlike lacks something or, if neither, rlike refuses it."""

    line: int
    message: str
    r_stops_too: bool
    error: Exception
    is_gap: bool = False


class Script:
    """A translation, and the variables of its run."""

    def __init__(self, translation: Translation, namespace: dict[str, Any] | None = None) -> None:
        self.statements = translation.statements
        if namespace is None:
            forget_methods()
            ATTACHED[:] = AT_START
        self.namespace: dict[str, Any] = {"__name__": "__main__"} if namespace is None else namespace
        self._variables = translation.variables
        self._r_lines: dict[str, tuple[int, ...]] = {}
        self._execute(translation.header, ())

    def run(self, statement: Statement) -> Failure | None:
        """Run one statement, which prints to standard output as Rscript would."""
        hidden[0] = MISSING
        try:
            self._execute(statement.python, statement.r_lines)
        except Exception as error:
            frames = [
                (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)
            ]
            lines = [found for place in frames if (found := self.r_line(*place))]
            lacks = is_gap(error) or any(problem.category == "argument" for problem in statement.problems)
            line = lines[-1] if lines else statement.line
            return Failure(line, self._describe(error), not lacks and r_would_stop(error), error, lacks)
        self._note_functions(statement.tree)
        return None

    def _note_functions(self, node: Node) -> None:
        """A later cell or a sourced file has to know what these do, and when they use their arguments."""
        for own in (self._variables.get(name, "") for name in assigned_names(node)):
            value = self.namespace.get(own)
            if (
                callable(value)
                or any(isinstance(part, Function) for part in walk(node))
                and isinstance(value, List)
            ):
                self.namespace.setdefault(DEFINITIONS, {})[own] = node, value

    def r_line(self, filename: str, line: int) -> int | None:
        """The R line behind a line of the Python that has run."""
        lines = self._r_lines.get(filename, ())
        return lines[line - 1] if 0 < line <= len(lines) else None

    @contextmanager
    def reporting_warnings(self, name: str, place_of: Callable[[int], str] | None = None) -> Iterator[None]:
        """Write each warning to standard error, with its line in the R file `name`, or its `place_of`."""

        def show(
            message: Any, category: Any, filename: str, lineno: int, file: Any = None, line: Any = None
        ) -> None:
            at = self.r_line(filename, lineno)
            place = name if not at else place_of(at) if place_of else f"{name}:{at}"
            sys.stderr.write(f"{place}: warning: {message}\n")

        with warnings.catch_warnings():
            warnings.simplefilter("always", RWarning)
            warnings.showwarning = show
            yield

    def _execute(self, python: str, r_lines: tuple[int, ...]) -> None:
        # Labels and Call: lines are read from the source, which therefore has to be where tracebacks look.
        filename = f"<rlike statement {next(_file_numbers)}>"
        linecache.cache[filename] = (
            len(python),
            None,
            [line + "\n" for line in python.split("\n")],
            filename,
        )
        self._r_lines[filename] = r_lines
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(max(limit, _DEEPEST_STACK))
        try:
            exec(compiled(python, filename, self.namespace), self.namespace)
        finally:
            sys.setrecursionlimit(limit)

    def _describe(self, error: Exception) -> str:
        if isinstance(error, NameError):
            own = error.name or str(error).split("'")[1]
            r_name = next((name for name, each in self._variables.items() if each == own), own)
            return f"object '{r_name}' not found"
        if isinstance(error, RError | RecursionError):
            return error_text(error)
        return f"rlike could not run this ({type(error).__name__}: {error})"


@export(invisible=True, traits=("runs code",))
def source(file: Any, *, echo: Any = False, encoding: Any = "UTF-8") -> None:
    """Run an R file among the caller's global variables, printing only what it prints itself."""
    refuse_arguments("source", echo=as_flag(echo, "echo"))
    path, namespace = Path(as_text(file, "file")).expanduser(), caller_globals()
    if "://" in str(file):
        raise Unsupported("source() reads files only: download the script first")
    if not path.is_file():
        raise RStops(f"cannot source {str(path)!r}: there is no such file")
    try:
        translation = translate(
            read_source(path, as_text(encoding, "encoding")).code, namespace, is_sourced=True, folder=Path()
        )
    except RSyntaxError as error:
        raise RError(f"cannot source {path}: {error}") from None
    script = Script(translation, namespace)
    for statement in script.statements:
        if failure := script.run(statement):
            failure.error.add_note(f"in {path}, line {failure.line}")
            raise failure.error
    for name, own in translation.variables.items():
        if own in namespace and own != identifier(name):
            Workspace(namespace).set_variable(name, namespace[own])
