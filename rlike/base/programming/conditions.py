"""Conditions as values, and the stack of handlers that they are offered to."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import CodeType, FrameType
from typing import Any, NamedTuple

from rlike.base.programming.wording import in_r_words
from rlike.language import export, method
from rlike.language.classes import stated_classes
from rlike.language.code import Language, parsed
from rlike.language.generics import render
from rlike.language.matching import dots
from rlike.language.python_scopes import EVALUATING
from rlike.values import List, as_atomic, as_value
from rlike.values.conditions import warning_listener
from rlike.values.departures import departing
from rlike.values.indexing.extraction import field

CALL_READERS: dict[CodeType, Callable[[FrameType], Any]] = {}
"""For each Python function that stands for an R call, how to read that call from its frame."""


class Handler(NamedTuple):
    r_class: str
    respond: Callable[[Any], Any]


class _Level(NamedTuple):
    """The handlers of one call such as tryCatch, the frame that made it, and R's text for it."""

    handlers: list[Handler]
    frame: FrameType | None
    call: str


class Restart(BaseException):
    """Leaves a handler for the `warning` or `message` that called it, which then stays quiet."""


_levels: ContextVar[tuple[_Level, ...]] = ContextVar("handlers", default=())
restarts: ContextVar[tuple[str, ...]] = ContextVar("restarts", default=())


@contextmanager
def _using(levels: tuple[_Level, ...]) -> Iterator[None]:
    tokens = _levels.set(levels), warning_listener.set(_hears_warning if levels else None)
    try:
        yield
    finally:
        _levels.reset(tokens[0])
        warning_listener.reset(tokens[1])


def handling(handlers: list[Handler], frame: FrameType | None = None, call: str = "") -> Any:
    """A context in which conditions go to these handlers first."""
    return _using((*_levels.get(), _Level(handlers, frame, call)))


def signal(condition: Any, restart: str = "") -> bool:
    """Offer a condition to the handlers, innermost first. Tell whether one invoked the `restart`."""
    levels, classes = _levels.get(), stated_classes(condition)
    token = restarts.set((*restarts.get(), restart))
    try:
        for depth in reversed(range(len(levels))):
            for handler in levels[depth].handlers:
                if handler.r_class in classes:
                    with _using(levels[:depth]):
                        handler.respond(condition)
    except Restart as invoked:
        if invoked.args != (restart,):
            raise
        return True
    finally:
        restarts.reset(token)
    return False


def _hears_warning(message: str) -> bool:
    try:
        return signal(simpleWarning(in_r_words(message)), "muffleWarning")
    except BaseException:
        note_wording(message)
        raise


def note_wording(message: str) -> None:
    """A script has caught one of the library's conditions, whose words and call are not R's."""
    # A printout would escape the quotes.
    words = re.findall(r"[\w ]{8,20}", message) or [message]
    departing("R words its errors and warnings otherwise", re.escape(words[0]), is_mend=False)


def running_call(in_functions_only: bool = False) -> Any:
    """The call that R would name in a condition. Only a handler can see it, so without one it is None."""
    levels = [level for level in _levels.get() if level.frame]
    frame: FrameType | None = sys._getframe()
    while levels and frame is not None:
        if frame is levels[-1].frame and not in_functions_only:
            return Language(parsed(levels[-1].call))
        if frame.f_code in CALL_READERS:
            return CALL_READERS[frame.f_code](frame)
        if frame.f_code in EVALUATING and (call := vars(frame.f_locals["scope"]).get("call")):
            return Language(call)
        frame = frame.f_back
    return None


def error_text(error: BaseException) -> str:
    if isinstance(error, NameError):
        own, frames = error.name or str(error).split("'")[1], error.__traceback__
        while frames and frames.tb_next:
            frames = frames.tb_next
        renamed = frames.tb_frame.f_globals.get("R_NAMES", {}) if frames else {}
        return f"object '{renamed.get(own, own)}' not found"
    return "functions are nested too deeply" if isinstance(error, RecursionError) else str(error)


def _condition(message: Any, call: Any, classes: list[str], fields: Any = ()) -> List:
    parts = [("message", message), ("call", call), *fields]
    return List([x for _, x in parts], [name for name, _ in parts], {"class": (*classes, "condition")})


def _texts(x: Any, argument: str) -> list[str]:
    return ["NA" if text is None else str(text) for text in as_atomic(x, argument).texts()]


def is_condition(x: Any) -> bool:
    return isinstance(x, List) and "condition" in x.r_class


@export(returns="list")
def simpleCondition(message: Any, call: Any = None) -> List:
    """A condition that is no error, warning or message."""
    return _condition(message, call, ["simpleCondition"])


@export(returns="list")
def simpleError(message: Any, call: Any = None) -> List:
    """An error, to pass to `stop`."""
    return _condition(message, call, ["simpleError", "error"])


@export(returns="list")
def simpleWarning(message: Any, call: Any = None) -> List:
    """A warning, to pass to `warning`."""
    return _condition(message, call, ["simpleWarning", "warning"])


@export(returns="list")
def simpleMessage(message: Any, call: Any = None) -> List:
    """A message, to pass to `message`."""
    return _condition(message, call, ["simpleMessage", "message"])


@export(returns="list", labels=True)
def errorCondition(message: Any, *args: Any, class_: Any = None, call: Any = None, **fields: Any) -> List:
    """An error with classes and fields of its own."""
    return _condition(message, call, [*_texts(class_, "class"), "error"], dots(args, fields))


@export(returns="list", labels=True)
def warningCondition(message: Any, *args: Any, class_: Any = None, call: Any = None, **fields: Any) -> List:
    """A warning with classes and fields of its own."""
    return _condition(message, call, [*_texts(class_, "class"), "warning"], dots(args, fields))


@export(generic=True, returns="text")
def conditionMessage(c: Any) -> Any:
    """The message of a condition."""
    return field(c, "message")


@export(generic=True, returns="nullable")
def conditionCall(c: Any) -> Any:
    """The call that a condition came from."""
    return field(c, "call")


def message_of(condition: Any) -> str:
    return "".join(_texts(conditionMessage(condition), "message"))


def call_text(condition: Any) -> str | None:
    """The first line of a condition's call."""
    call = conditionCall(condition)
    return repr(call).split("\n")[0] if isinstance(call, Language) else None


def _described(title: str, condition: Any) -> str:
    call = call_text(condition)
    return f"{title}{f' in {call}' if call else ''}: {message_of(condition)}"


@method(render, "condition")
def _render_condition(x: Any) -> str:
    return f"<{_described(x.r_class[0], x)}>\n"


@method("as.character", "condition")
def _condition_as_character(x: Any) -> Any:
    return as_value(_described("Error" if "error" in x.r_class else x.r_class[0], x) + "\n")
