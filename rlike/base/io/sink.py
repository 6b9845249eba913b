"""Console output sent elsewhere, and console input."""

from __future__ import annotations

import contextlib
import dataclasses
import io
import sys
from collections.abc import Iterator
from typing import Any, TypeVar, cast

from rlike.base.io.connections import open
from rlike.base.io.console import print
from rlike.base.io.streams import Connection, path_of, write_text
from rlike.language import export
from rlike.language.code import as_code
from rlike.language.evaluator import evaluate, hidden
from rlike.values import Integer, Unsupported, Vector, warn
from rlike.values.inputs import as_choice, as_text
from rlike.values.types import storage

Stream = TypeVar("Stream")

_STREAMS = {"output": "stdout", "message": "stderr"}


class _Diversion(io.TextIOBase):
    """Stands for a stream of the console, which is `previous`."""

    def __init__(self, target: Any, previous: Any, is_split: bool) -> None:
        self.target, self.previous, self.is_split = target, previous, is_split

    def write(self, text: str) -> int:
        write_text(self.target, [text])
        return int(self.previous.write(text)) if self.is_split else len(text)


def _place_of_console() -> tuple[Any, str]:
    """The object and attribute that hold the stream beneath any sinks."""
    holder, name = cast(Any, sys), "stdout"
    while isinstance(getattr(holder, name), _Diversion):
        holder, name = getattr(holder, name), "previous"
    return holder, name


@contextlib.contextmanager
def console_sent_to(target: Stream) -> Iterator[Stream]:
    """As `redirect_stdout`, for one statement of a script, whose sinks outlast it."""
    before = getattr(*_place_of_console())
    setattr(*_place_of_console(), target)
    try:
        yield target
    finally:
        setattr(*_place_of_console(), before)


def _divert(stream: str, file: Any, append: bool, split: bool) -> None:
    if not (isinstance(file, Connection) or hasattr(file, "write")):
        file = Connection("file", path_of(file))
    if isinstance(file, Connection) and not file.mode:
        file = dataclasses.replace(file)
        open(file, "a" if append else "w")
    # Starting the file now reports at once that it cannot be written.
    write_text(file, [])
    setattr(sys, stream, _Diversion(file, getattr(sys, stream), split))


@export(prints=True, invisible=True)
def sink(file: Any = None, append: bool = False, type: Any = "output", split: bool = False) -> None:
    """Send all output, or all messages, to a file or connection until `sink()`. `split` shows it too."""
    stream = _STREAMS[as_choice(type, "type", tuple(_STREAMS))]
    if file is not None:
        _divert(stream, file, append, split)
    elif isinstance(current := getattr(sys, stream), _Diversion):
        setattr(sys, stream, current.previous)
    elif stream == "stdout":
        warn("there is no sink to remove")


@export
def sink_number() -> Integer:
    """How many diversions of the output are in force."""
    count, stream = 0, sys.stdout
    while isinstance(stream, _Diversion):
        count, stream = count + 1, stream.previous
    return Integer(count)


@export(prints=True, scoped=True, quotes=("...",))
def capture_output(
    *code: Any, file: Any = None, append: bool = False, type: Any = "output", split: bool = False
) -> Any:
    """The lines that some code prints, each piece being R text or a function of no arguments.

    With `file`, they are written there instead.

    >>> capture_output(lambda: c(1, 2), "cat(3)")
    [1] "[1] 1 2" "3"
    """
    if any(piece is None for piece in code):
        raise Unsupported("capture_output() was given code that has already run: put `lambda:` before it")
    stream, caught = _STREAMS[as_choice(type, "type", tuple(_STREAMS))], io.StringIO()
    before = getattr(sys, stream)
    _divert(stream, caught if file is None else file, append, split)
    try:
        for piece in code:
            value = piece() if callable(piece) else evaluate(as_code(piece, "..."))
            if value is not hidden[0] and not (value is None and callable(piece)):
                print(value)
    finally:
        setattr(sys, stream, before)
    if file is not None:
        hidden[0] = None
        return None
    return Vector(storage.strings(caught.getvalue().removesuffix("\n").split("\n") if caught.tell() else []))


@export(prints=True)
def readline(prompt: Any = "") -> str:
    """A line typed after a prompt. With nobody at the keyboard it is empty, as under Rscript."""
    text = as_text(prompt, "prompt")
    if sys.stdin is not None and sys.stdin.isatty() or "ipykernel" in type(sys.stdout).__module__:
        return input(text).strip(" \t")
    sys.stdout.write(text + "\n")
    return ""
