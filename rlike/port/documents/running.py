"""Running a script as Rscript does, or a document as knitr does."""

from __future__ import annotations

import bisect
import contextlib
import io
import sys
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TextIO

from rlike.graphics.engine.devices import restart_screen
from rlike.port.documents.hyphens import lost_hyphens, mended
from rlike.port.documents.parts import Chunk, Place, Source
from rlike.port.handout import hiding_output
from rlike.port.runner import Failure, Script
from rlike.port.runtime import without_messages
from rlike.port.translator import Statement
from rlike.values.conditions import RWarning
from rlike.values.settings import settings

SUCCESS, R_STOPS, UNSUPPORTED = 0, 1, 2


class Note(NamedTuple):
    """A line of the report. `subject` names the lack in a word or two."""

    place: Place
    label: str
    message: str
    subject: str
    status: int

    def text(self, path: Path) -> str:
        return f"{self.place.within(path)}: {self.label}: {self.message}"


def with_hyphens(source: Source) -> tuple[Source, list[Note]]:
    """The code as its author must have meant it, and a note for each hyphen that is put back."""
    lost = lost_hyphens(source.code)
    notes = [Note(source.place(each.line), "warning", each.message, "lost hyphens", R_STOPS) for each in lost]
    if not lost:
        return source, notes
    code = mended(source.code, lost)
    lines = zip(code.split("\n"), source.with_exercises.split("\n"))
    return replace(source, code=code, with_exercises="\n".join(own or other for own, other in lines)), notes


def notes_on(source: Source, with_looks: bool) -> list[Note]:
    return [
        Note(
            each.place,
            "warning" if each.looks else "not ported",
            each.message,
            each.message,
            SUCCESS if each.looks else UNSUPPORTED,
        )
        for each in source.remarks
        if with_looks or not each.looks or source.parts is None
    ]


class Relay(io.TextIOBase):
    """Passes on what is written, but for the first `skipped` characters."""

    def __init__(self, target: TextIO, skipped: int = 0) -> None:
        self.target, self.skipped, self.count, self.is_in_line = target, skipped, 0, False

    def write(self, text: str) -> int:
        self.target.write(text[max(self.skipped - self.count, 0) :])
        self.count += len(text)
        self.is_in_line = not text.endswith("\n") if text else self.is_in_line
        return len(text)

    def flush(self) -> None:
        self.target.flush()


def say(message: str) -> None:
    """Write to standard error, in order with what has been printed."""
    sys.stdout.flush()
    sys.stderr.write(message + "\n")


@contextlib.contextmanager
def as_knitr_starts(path: Path) -> Iterator[None]:
    """In the document's folder, and with plain quotes."""
    before = dict(settings)
    settings.update({"useFancyQuotes": False, "knitr.in.progress": True})
    try:
        with contextlib.chdir(path.absolute().parent):
            yield
    finally:
        settings.clear()
        settings.update(before)


def run_source(script: Script, source: Source, path: Path, keeps_going: bool) -> int:
    """Run every statement, explain those that fail, and give the exit status."""
    status, current, output = SUCCESS, None, Relay(sys.stdout)
    with (
        script.reporting_warnings(str(path), lambda line: source.place(line).within(path)),
        contextlib.redirect_stdout(output) if source.chunks else contextlib.nullcontext(),
    ):
        for statement, chunk in _with_chunks(script, source):
            # In a document each statement's output starts a line, unless the chunk joins them.
            is_joined = chunk is None or chunk.options.get("results") in ("hold", "asis")
            is_apart = chunk is not current or not is_joined
            if is_apart and output.is_in_line:
                output.write("\n")
            if chunk is not None and chunk is not current:
                restart_screen(chunk.figure_size, bool(chunk.options.get("global.par")), chunk.shows_figures)
            current = chunk
            for problem in statement.problems:
                if problem.is_suspicion:
                    say(f"{source.place(problem.line).within(path)}: warning: {problem.message}")
            with _hiding(chunk):
                failure = script.run(statement)
            if failure is None:
                continue
            _explain(path, source, failure)
            is_expected = chunk is not None and chunk.allows_errors and not failure.is_gap
            if not (is_expected and failure.r_stops_too):
                status = max(status, R_STOPS if failure.r_stops_too else UNSUPPORTED)
            if not (keeps_going or is_expected):
                break
    return status


def _with_chunks(script: Script, source: Source) -> Iterator[tuple[Statement, Chunk | None]]:
    passages = [(passage, chunk) for chunk in source.chunks for passage in chunk.passages]
    ends = [passage.last for passage, _ in passages]
    for statement in script.statements:
        at = bisect.bisect_left(ends, statement.line)
        is_inside = at < len(ends) and passages[at][0].first <= statement.line
        yield statement, passages[at][1] if is_inside else None


@contextlib.contextmanager
def _hiding(chunk: Chunk | None) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        if chunk is not None and not chunk.shows_text:
            stack.enter_context(hiding_output())
        if chunk is not None and not (chunk.is_included and chunk.options.get("message", True)):
            stack.enter_context(without_messages())
        if chunk is not None and not chunk.options.get("warning", True):
            stack.enter_context(warnings.catch_warnings(action="ignore", category=RWarning))
        yield


def _explain(path: Path, source: Source, failure: Failure) -> None:
    if isinstance(failure.error, BrokenPipeError):
        raise failure.error
    label = "error" if failure.r_stops_too else "unsupported" if failure.is_gap else "refused by rlike"
    say(f"{source.place(failure.line).within(path)}: {label}: {failure.message}")
    r_text = source.code.split("\n")[failure.line - 1].strip()
    for note in (r_text, *getattr(failure.error, "__notes__", ())):
        say(f"    {note[:200]}")
