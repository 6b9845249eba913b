"""Errors, warnings and messages from the user's own code."""

from __future__ import annotations

import json
import sys
from typing import Any, NoReturn, cast

from rlike.base.programming.conditions import (
    is_condition,
    message_of,
    running_call,
    signal,
    simpleError,
    simpleMessage,
    simpleWarning,
)
from rlike.base.text.arguments import words_of
from rlike.language import call_site, export
from rlike.language.code import call_from_texts, parsed
from rlike.language.matching import dots
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Call
from rlike.values import RStops, Vector, as_value
from rlike.values.conditions import show_warning
from rlike.values.inputs import as_flag, refuse_arguments


def _joined(parts: tuple[Any, ...]) -> str:
    return "".join(
        str(part) if isinstance(part, BaseException) else "".join(words_of(part))
        for _, part in dots(parts, {})
    )


def _raise(condition: Any) -> NoReturn:
    signal(condition)
    error = RStops(message_of(condition))
    vars(error)["condition"] = condition
    raise error


def _given_condition(args: tuple[Any, ...]) -> Any:
    return args[0] if len(args) == 1 and is_condition(args[0]) else None


@export(prints=True)
def stop(*args: Any, call_: bool = True) -> NoReturn:
    """Raise RError for a condition, or with the arguments pasted together."""
    if len(args) == 1 and isinstance(args[0], BaseException):
        raise args[0]
    given = _given_condition(args)
    _raise(simpleError(_joined(args), running_call() if call_ else None) if given is None else given)


@export(invisible=True)
def warning(*args: Any, call_: bool = True, immediate_: Any = False) -> str:
    """Issue an RWarning. Python shows it at once, whatever `immediate_` is."""
    condition = _given_condition(args)
    if condition is None:
        condition = simpleWarning(_joined(args), running_call() if call_ else None)
    if not signal(condition, "muffleWarning"):
        show_warning(message_of(condition))
    return message_of(condition)


@export(invisible=True)
def message(*args: Any, appendLF: Any = True) -> None:
    """Write a condition's message, or the arguments pasted together, to standard error."""
    condition = _given_condition(args)
    if condition is None:
        text = _joined(args) + "\n" * as_flag(appendLF, "appendLF")
        condition = simpleMessage(text, call_from_texts("message", [("", json.dumps(_joined(args)))]))
    if not signal(condition, "muffleMessage"):
        sys.stderr.write(message_of(condition))


@export(invisible=True, quoting=True, labels=True)
def stopifnot(*args: Any, **named_args: Any) -> None:
    """Raise RError for the first argument that is not all TRUE. An argument's name is the message."""
    refuse_arguments("stopifnot", **{name: name in named_args for name in ("exprs", "exprObject", "local")})
    for position, (name, condition) in enumerate(dots(args, named_args)):
        value = as_value(condition, copy=False)
        if isinstance(value, Vector) and value.r_type == "logical" and (value.data == 1).all():
            continue
        text = call_site().dots()[position] or f"condition {position + 1}"
        verdict = "are not all" if len(value) > 1 else "is not"
        reason = f"{text} {verdict} TRUE"
        if text.startswith("all.equal(") and value.r_type == "character":
            sides = " and ".join(map(deparse, cast(Call, parsed(text)).operands[:2]))
            reason = "\n  ".join([f"{sides} are not equal:", *words_of(value)])
        _raise(simpleError(name or reason, running_call(in_functions_only=True)))
