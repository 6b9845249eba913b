"""A progress bar in the console."""

from __future__ import annotations

import math
import sys
from typing import Any

from rlike.base.io.connections import close
from rlike.language import export, method
from rlike.printing.cells import display_width
from rlike.stored import storable
from rlike.values import Double, List, RError
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_count, as_number, as_text, refuse_arguments
from rlike.values.settings import settings


@storable
class ProgressState:
    """The state of a bar, which all copies of it share."""

    def __init__(self, start: float, end: float, char: str, width: int, style: int) -> None:
        self.start, self.end, self.char, self.width, self.style = start, end, char, width, style
        self.value, self.length, self.percent, self.is_closed = start, 0, -1, False

    def get(self) -> float:
        return Double(self.value)

    def update(self, value: Any) -> None:
        number = as_number(value, "value")
        if not self.start <= number <= self.end:
            return
        self.value, share = number, (number - self.start) / (self.end - self.start)
        length, percent = round(self.width * share), round(100 * share)
        if self.style == 3:
            if (length, percent) != (self.length, self.percent):
                room = display_width(self.char)
                bar = self.char * length + " " * room * (self.width - length)
                _show(f"\r  |{' ' * (room * self.width + 6)}\r  |{bar}| {percent:3}%")
        elif length < self.length:
            _show(f"\r{' ' * self.length * display_width(self.char)}\r{self.char * length}")
        else:
            _show(self.char * (length - self.length) if self.style == 1 else "\r" + self.char * length)
        self.length, self.percent = length, percent

    def close(self) -> None:
        _show("" if self.is_closed else "\n")
        self.is_closed = True


def _show(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


class ProgressBar(List):
    """What `txtProgressBar` gives: the functions `getVal`, `up` and `kill`."""

    R_CLASS = ("txtProgressBar",)


@export(prints=True)
def txtProgressBar(
    min: Any = 0, max: Any = 1, initial: Any = 0, char: Any = "=", width: Any = None, *, style: Any = 1,
    file: Any = "",
) -> ProgressBar:  # fmt: skip
    """Start a progress bar, which `setTxtProgressBar` moves and `close` ends. Style 3 shows a percentage."""
    refuse_arguments("txtProgressBar", file=as_text(file, "file") != "")
    start, end, mark = as_number(min, "min"), as_number(max, "max"), as_text(char, "char")
    if not 0 < end - start < math.inf:
        raise stops_if(end <= start)("'max' must be finite and greater than 'min'")
    if not display_width(mark):
        raise RError("'char' must take up some room")
    look = as_count(style, "style", 1, 3)
    usual = (settings["width"] - 10 * (look == 3)) // display_width(mark)
    bar = ProgressState(
        start, end, mark, usual if width is None else as_count(width, "width", maximum=10**4), look
    )
    bar.update(initial)
    return ProgressBar({"getVal": bar.get, "up": bar.update, "kill": bar.close})


@method(close, ProgressBar)
def _close_bar(con: ProgressBar) -> None:
    con.kill()


def _checked(pb: Any) -> ProgressBar:
    if not isinstance(pb, ProgressBar):
        raise RError("'pb' must be a result of txtProgressBar()")
    return pb


@export(prints=True, invisible=True)
def setTxtProgressBar(pb: Any, value: Any) -> Any:
    """Move a progress bar, and give its old value."""
    before = getTxtProgressBar(pb)
    pb.up(value)
    return before


@export
def getTxtProgressBar(pb: Any) -> Any:
    """How far a progress bar has come."""
    return _checked(pb).getVal()
