"""Errors and warnings."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable
from contextvars import ContextVar
from types import FrameType

from rlike.values.settings import settings

EXPORTED = ("RError", "RWarning")

warning_listener: ContextVar[Callable[[str], bool] | None] = ContextVar("warning_listener", default=None)
"""Set while R's handlers are in place. It tells whether one of them dealt with a warning."""


class RError(ValueError):
    """Raised where R stops, and where rlike refuses input that R might let pass."""


class RStops(RError):
    """An error that R is known to raise too, whatever input leads to it. Only these can a script catch."""


def stops_if(r_stops: object) -> type[RError]:
    """The class of error for a check that R shares only in part."""
    return RStops if r_stops else RError


class SubscriptError(RError, IndexError):
    """A subscript that selects nothing valid, or that looks 0-based."""


class BadSubscript(SubscriptError, RStops):
    """A subscript that R does not take either."""


class ArgumentError(RError, TypeError):
    """Arguments that do not fit the function called."""


class FieldError(RError, AttributeError):
    """A field that the list or data frame does not have."""


class Unsupported(RError, NotImplementedError):
    """Something R can do and rlike cannot."""


class RWarning(UserWarning):
    """Issued where R warns."""


def is_internal(frame: FrameType) -> bool:
    # As a decorator, np.errstate puts a frame between two of ours.
    return str(frame.f_globals.get("__name__")).startswith(("rlike.", "numpy._core._ufunc_config"))


def is_librarys(function: object) -> bool:
    """Whether a function is ours, rather than one that a script wrote."""
    return str(getattr(function, "__module__", "")).startswith("rlike.") and not hasattr(
        function, "r_definition"
    )


def callers_frame() -> FrameType:
    """The innermost frame that runs the user's code rather than ours."""
    frame = sys._getframe()
    while frame.f_back is not None and is_internal(frame):
        frame = frame.f_back
    return frame


def follows_r() -> bool:
    """Whether the running code is a port, where what would be a slip in Python has R's meaning."""
    return is_ported(callers_frame())


def is_ported(frame: FrameType) -> bool:
    return bool(frame.f_globals.get("R_RULES")) or frame.f_code.co_filename.startswith("<rlike ")


def warn(message: str) -> None:
    """Warn where R does."""
    listener = warning_listener.get()
    if listener is None or not listener(message):
        show_warning(message)


def show_warning(message: str) -> None:
    """Warn, pointing at the user's line rather than ours. The option `warn` may drop it, or stop instead."""
    strictness = settings.get("warn") or 0
    if strictness >= 2:
        raise RStops(f"(converted from warning) {message}")
    if strictness < 0:
        return
    frame, level = sys._getframe(), 1
    while frame.f_back is not None and is_internal(frame):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, RWarning, stacklevel=level)


def is_compared() -> bool:
    """Whether the user's code goes on to compare or test what it asks for, as it could with None."""
    import ast

    import executing

    whole = getattr(node := executing.Source.executing(callers_frame()).node, "parent", None)
    if isinstance(whole, ast.Compare):
        return not isinstance(whole.ops[0], ast.Is | ast.IsNot)
    return node is not None and getattr(whole, "test", None) is node


def asks_as_r() -> bool:
    """Whether a port itself asks for a field, rather than a library probing with hasattr."""
    frame = sys._getframe(2)
    while frame.f_code.co_name == "__getattr__" and frame.f_back is not None:
        frame = frame.f_back
    return not is_internal(frame) and follows_r()
