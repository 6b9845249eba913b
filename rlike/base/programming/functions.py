"""Small functions of functions and of their arguments."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rlike.base.apply.lapply import as_function
from rlike.language import export
from rlike.language.environments import ABSENT
from rlike.language.python_scopes import calling_environment
from rlike.values import RStops, Vector, as_atomic
from rlike.values.interop.from_python import held
from rlike.values.operators.arithmetic import not_
from rlike.values.spelling import completions
from rlike.values.types import storage


@export(returns=("rearranged", "simplified"))
def identity(x: Any) -> Any:
    """Its argument."""
    return held(x)


@export(scoped=True, traits=("runs code",))
def match_fun(FUN: Any) -> Callable[..., Any]:
    """The function given, or the one of that name."""
    own = calling_environment().look_up(FUN, function=True) if isinstance(FUN, str) else ABSENT
    return as_function(FUN if own is ABSENT else own)


@export(calls=True)
def Negate(f: Any) -> Callable[..., Any]:
    """The function that is true where `f` is false."""
    function = as_function(f, "f")
    return lambda *args, **kwargs: not_(function(*args, **kwargs))


@export(returns="text")
def match_arg(arg: Any, choices: Any, several_ok: bool = False) -> Any:
    """The choice that `arg` abbreviates; the first, if `arg` is all of them or NULL."""
    options = as_atomic(choices, "choices").texts().tolist()
    given = options[:1] if arg is None else as_atomic(arg, "arg").texts().tolist()
    if given == options and not several_ok:
        return options[0]
    found = [fits[0] for text in given if len(fits := completions(text or "", options)) == 1]
    if not found or (len(given) > 1 and not several_ok):
        raise RStops(f"'arg' must be one of {', '.join(map(repr, options))}")
    return Vector(storage.strings(found)) if several_ok else found[0]
