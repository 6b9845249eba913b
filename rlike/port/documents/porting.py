"""Porting one file: its translation, the modules that it imports, and what the user must be told."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rlike.port.analysis.files import sourced_name
from rlike.port.documents.notebook import notebook
from rlike.port.documents.outputs import Port, python_file
from rlike.port.documents.parts import Source
from rlike.port.documents.quarto import quarto
from rlike.port.documents.running import R_STOPS, SUCCESS, UNSUPPORTED, Note, notes_on, with_hyphens
from rlike.port.documents.sources import is_document, read_source
from rlike.port.documents.weaving import BLANK, statements_of
from rlike.port.emit.context import Problem
from rlike.port.translator import Translation, translate
from rlike.syntax.tree import Constant, Node, is_call, walk

SUFFIXES = (".py", ".ipynb", ".qmd")
_DEFINING = ("<-", "=", "library", "require", "source", "suppressPackageStartupMessages")


def working_folder(path: Path, source: Source, usual: Path) -> Path:
    """knitr runs a document in its own folder. A script is run from wherever the files that it names are."""
    if is_document(path):
        return path.parent
    parts = (part for node in statements_of(source.code) or () for part in walk(node))
    names = {part.value for part in parts if isinstance(part, Constant) and isinstance(part.value, str)}
    return max((usual, path.parent), key=lambda folder: sum(os.path.isfile(folder / name) for name in names))


@dataclass
class Porter:
    """`translator` stands in for the usual one. Sourced files stay R unless it `takes_sourced`."""

    encoding: str = "UTF-8"
    is_side_by_side: bool = False
    takes_sourced: bool = True
    translator: Callable[[str], Translation] | None = None
    # Each sourced file that has become a module.
    modules: dict[Path, Ported] = field(default_factory=dict)

    def port(
        self, path: Path, suffix: str, folder: Path, may_import: bool = True, is_module: bool = False
    ) -> Ported:
        """Port a file that runs in `folder`. A sourced file is imported if it can be, or else pasted in."""
        pasted: dict[str, Path] = {}
        while True:
            source, notes = with_hyphens(read_source(path, self.encoding, pasted))
            translation = self._translate(source.code, source, folder, is_module)
            names = (sourced_name(each.tree) for each in translation.statements if _only_sources(each.tree))
            stuck = {
                name: folder / name
                for name in names
                if name and self.takes_sourced and name not in pasted and os.path.isfile(folder / name)
                and not (may_import and name in translation.modules and self._only_defines(folder / name))
            }  # fmt: skip
            if not stuck:
                break
            pasted |= stuck
        exercises = translation
        if source.parts is not None and source.with_exercises != source.code:
            # The blanks to fill in are given a value, on a line that no chunk has.
            start = f"`{BLANK}` <- c(1, 2); " * (BLANK in source.with_exercises)
            exercises = self._translate(start + source.with_exercises, source, folder, is_module)
        port = Port(path.name, source, translation, exercises)
        notes += [*notes_on(source, with_looks=suffix != ".py"), *_lacks(port)]
        imported = [folder / name for name in translation.modules]
        for module in imported:
            if module not in self.modules:
                self.modules[module] = self.port(module, ".py", folder, is_module=True)
        return Ported(
            path, self._text(port, suffix), notes, source.included, folder, _left_to_source(translation)
        )

    def _translate(self, code: str, source: Source, folder: Path, is_module: bool) -> Translation:
        if self.translator is not None:
            return self.translator(code)
        return translate(
            code,
            keeps_going=source.allows_errors,
            folder=folder,
            imports_sourced=self.takes_sourced,
            is_module=is_module,
        )

    def _only_defines(self, path: Path) -> bool:
        """A file that is a lecture too keeps what it prints, which an import must not show."""
        return all(
            is_call(node, *_DEFINING) for node in statements_of(read_source(path, self.encoding).code) or ()
        )

    def _text(self, port: Port, suffix: str) -> str:
        if suffix == ".py":
            return python_file(port)
        return (quarto if suffix == ".qmd" else notebook)(port, self.is_side_by_side)


class Ported(NamedTuple):
    path: Path
    text: str
    notes: list[Note]
    included: tuple[Path, ...]
    folder: Path
    # The R files that it still sources when it runs. None is one whose name is computed.
    sourced: tuple[str | None, ...] = ()

    @property
    def status(self) -> int:
        return max((note.status for note in self.notes), default=SUCCESS)

    def report(self) -> list[str]:
        notes = sorted(self.notes, key=lambda note: (str(note.place.file or ""), note.place.line))
        return [note.text(self.path) for note in notes]


def _only_sources(node: Node) -> bool:
    """Whether a statement is a source() that nothing but the file's code need stand in for."""
    arguments = getattr(node, "arguments", ())
    return all(each.name in ("encoding", "local") for each in arguments[1:])


def _left_to_source(translation: Translation) -> tuple[str | None, ...]:
    calls = (part for each in translation.statements for part in walk(each.tree) if is_call(part, "source"))
    return tuple(name for name in map(sourced_name, calls) if name not in translation.modules)


def _lacks(port: Port) -> Iterator[Note]:
    def note(problem: Problem, label: str, status: int) -> Note:
        return Note(port.source.place(problem.line), label, problem.message, _subject(problem), status)

    for problem in port.translation.problems:
        status = {"warning": SUCCESS, "syntax": R_STOPS}.get(problem.category, UNSUPPORTED)
        yield note(problem, "not ported" if status else "warning", status)
    unrun = {
        line
        for chunk in port.source.chunks
        for each in chunk.passages
        if not each.runs
        for line in range(each.first, each.last + 1)
    }
    for problem in port.exercises.problems:
        if problem.line in unrun and problem.category != "warning":
            yield note(problem, "warning: in code that does not run", SUCCESS)


def _subject(problem: Problem) -> str:
    return problem.subject + "()" * (problem.category == "function" and problem.subject[-1:].isalnum())
