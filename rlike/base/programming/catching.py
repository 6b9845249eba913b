"""tryCatch and its kin. In Python, the code to be watched is a function of no arguments."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import FrameType, TracebackType
from typing import Any, NoReturn, Self

from rlike.base.programming import conditions
from rlike.base.programming.conditions import Handler, Restart, handling, signal, simpleError
from rlike.base.programming.known_errors import is_gap, r_would_stop
from rlike.base.programming.wording import in_r_words
from rlike.language import export
from rlike.language.evaluator import handed_back, hidden
from rlike.language.matching import Promise, dots
from rlike.values import List, RError, RStops, Vector, as_atomic
from rlike.values.conditions import follows_r
from rlike.values.inputs import as_flag, as_text
from rlike.values.types import storage

_IN_TRY_CATCH = "doTryCatch(return(expr), name, parentenv, handler)"
# The longest "Error in call : message" that stays on one line.
_ONE_LINE = 75
_latest_error = [""]


class _Leaving(BaseException):
    """Carries a condition out to the block that catches it."""

    def __init__(self, block: catching, r_class: str, condition: Any) -> None:
        super().__init__(r_class)
        self.block, self.r_class, self.condition = block, r_class, condition


def _signal_unheard(error: BaseException | None) -> None:
    """The library raises its errors without signalling them, so the first handlers that they meet do."""
    if error is None or hasattr(error, "condition") or is_gap(error):
        return
    # A script that caught a refusal of rlike's would take another branch than in R.
    if r_would_stop(error) or not follows_r():
        conditions.note_wording(message := conditions.error_text(error))
        condition = vars(error)["condition"] = simpleError(words := in_r_words(message))
        if words == "subscript out of bounds":
            condition.attributes["class"] = ("subscriptOutOfBoundsError", "error", "condition")
        signal(condition)


class catching:
    """A block that a condition of one of these classes cuts short. It is then kept as `condition`."""

    def __init__(self, *classes: str, call: str = _IN_TRY_CATCH) -> None:
        self._classes, self._call = classes, call
        self.r_class: str | None = None
        self.condition: Any = None

    @property
    def error(self) -> bool:
        return self.r_class == "error"

    @property
    def warning(self) -> bool:
        return self.r_class == "warning"

    def _leave_for(self, r_class: str) -> Handler:
        def leave(condition: Any) -> NoReturn:
            raise _Leaving(self, r_class, condition)

        return Handler(r_class, leave)

    def __enter__(self) -> Self:
        self._handling = handling(list(map(self._leave_for, self._classes)), sys._getframe(1), self._call)
        self._handling.__enter__()
        return self

    def __exit__(self, kind: Any, raised: BaseException | None, traceback: TracebackType | None) -> bool:
        try:
            _signal_unheard(raised)
        except _Leaving as leaving:
            if leaving.block is not self:
                raise
            raised = leaving
        finally:
            self._handling.__exit__(None, None, None)
        if isinstance(raised, _Leaving) and raised.block is self:
            self.r_class, self.condition = raised.r_class, raised.condition
        return self.r_class is not None


def _value(expr: Any) -> Any:
    return expr.force() if isinstance(expr, Promise) else handed_back(expr()) if callable(expr) else expr


def _handlers(args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Callable[[Any], Any]]:
    given = dots(args, kwargs)
    if not all(name and callable(handler) for name, handler in given):
        raise RError("each handler must be a function, named for the class of condition that it takes")
    return {name: handler for name, handler in given if name}


@export(lazy=("expr", "finally_"), calls=True, traits=("catches",))
def tryCatch(expr: Any = None, *args: Any, finally_: Any = None, **handlers: Any) -> Any:
    """The value of `expr()` or, if that signals a condition, of the handler named for its class.

    >>> tryCatch(lambda: stop("no luck"), error=conditionMessage)
    'no luck'
    """
    responses = _handlers(args, handlers)
    try:
        with catching(*responses) as caught:
            return _value(expr)
        return responses[str(caught.r_class)](caught.condition)
    finally:
        visibility = hidden[0]
        _value(finally_)
        hidden[0] = visibility


@export(lazy=("expr",), calls=True, traits=("catches",))
def try_(expr: Any, silent: bool = False) -> Any:
    """The value of `expr()` or, if that fails, the error's text with the class "try-error"."""
    text = expr.text if isinstance(expr, Promise) and expr.text else "..."
    with catching("error", call=f"try({text}{', silent = TRUE' * silent})") as caught:
        return _value(expr)
    hidden[0] = try_error(caught.condition, silent)
    return hidden[0]


def try_error(condition: Any, silent: Any = False) -> Vector:
    """What R's try() gives for an error."""
    call, message = conditions.call_text(condition), conditions.message_of(condition)
    start = f"Error in {call} : " if call else "Error : "
    is_long = call and len(start) + 2 + len(message.split("\n")[0]) > _ONE_LINE
    _latest_error[0] = text = start + "\n  " * bool(is_long) + message + "\n"
    if not as_flag(silent, "silent"):
        sys.stderr.write(text)
    return Vector(storage.strings([text]), None, {"class": ("try-error",), "condition": condition})


@export(prints=True, returns="text")
def geterrmessage() -> str:
    """The text of the error that `try_` caught last."""
    return _latest_error[0]


@export(lazy=("expr",), calls=True, traits=("catches",))
def withCallingHandlers(expr: Any = None, *args: Any, **handlers: Any) -> Any:
    """The value of `expr()`. Each condition goes to the handler named for its class, and then carries on."""
    frame: FrameType = sys._getframe()
    given = [Handler(*pair) for pair in _handlers(args, handlers).items()]
    with handling(given, frame, "withCallingHandlers(...)"):
        try:
            return _value(expr)
        except Exception as error:
            _signal_unheard(error)
            raise


@export(lazy=("expr",), calls=True, labels=True)
def withRestarts(expr: Any, *args: Any, **restarts: Any) -> Any:
    """The value of `expr()` or, if that calls `invokeRestart`, of the function that it names."""
    given = _handlers(args, restarts)
    token = conditions.restarts.set((*conditions.restarts.get(), *given))
    try:
        return _value(expr)
    except Restart as invoked:
        if invoked.args[0] not in given:
            raise
        name, *arguments = invoked.args
    finally:
        conditions.restarts.reset(token)
    return given[name](*arguments)


@export(prints=True)
def invokeRestart(r: Any, *args: Any) -> NoReturn:
    """Go to a restart: one of `withRestarts` or, in a handler, "muffleWarning" or "muffleMessage"."""
    tryInvokeRestart(r, *args)
    raise RStops(f"no 'restart' '{as_text(r, 'r')}' found")


@export(invisible=True)
def tryInvokeRestart(r: Any, *args: Any) -> None:
    """`invokeRestart`, if there is such a restart."""
    if (name := as_text(r, "r")) in conditions.restarts.get():
        raise Restart(name, *args)


@export(prints=True)
def signalCondition(cond: Any, call: Any = None) -> Any:
    """Offer a condition to the handlers. It keeps its own call, whatever `call` is."""
    signal(cond)


def _muffling(classes: Any, restart: str) -> Any:
    def muffle(condition: Any) -> None:
        if restart in conditions.restarts.get():
            raise Restart(restart)

    return handling([Handler(str(name), muffle) for name in as_atomic(classes, "classes").texts()])


def without_warnings(classes: Any = "warning") -> Any:
    """A block whose warnings are dropped."""
    return _muffling(classes, "muffleWarning")


def without_messages(classes: Any = "message") -> Any:
    """A block whose messages are dropped."""
    return _muffling(classes, "muffleMessage")


@export(lazy=("x",), calls=True, returns="list")
def withVisible(x: Any) -> List:
    """The `value` of `x()`, and whether R would print it: `visible`."""
    value = _value(x)
    return List({"value": value, "visible": value is not hidden[0]})


@export(lazy=("expr",), calls=True)
def suppressWarnings(expr: Any, classes: Any = "warning") -> Any:
    """The value of `expr()`, without its warnings."""
    with without_warnings(classes):
        return _value(expr)


@export(lazy=("expr",), calls=True)
def suppressMessages(expr: Any, classes: Any = "message") -> Any:
    """The value of `expr()`, without its messages."""
    with without_messages(classes):
        return _value(expr)
