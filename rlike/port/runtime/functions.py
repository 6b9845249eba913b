"""Calling a script's own functions as R calls them."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rlike.base.io.console import print
from rlike.language import method
from rlike.language import use_method as dispatch
from rlike.language.call_sites import quoted, unwrapped
from rlike.language.evaluator import Deferred, Invisible, handed_back, hidden
from rlike.language.matching import MISSING, Arguments, Matcher, Promise, named
from rlike.language.matching import dots as as_pairs
from rlike.language.operators import FUNCTIONS
from rlike.values import Array, List, RError, RStops, Value, Vector
from rlike.values.conditions import ArgumentError
from rlike.values.interop.from_python import held
from rlike.values.spelling import python_name, without_keyword_escape
from rlike.values.types.scalars import FALSE, TRUE, Double, Integer, Logical, Text, Whole
from rlike.values.types.single import UNSTORED

_UNCHANGING = frozenset((Double, Whole, Integer, Text, Logical, type(None)))
_SHARED = _UNCHANGING | UNSTORED | {Vector, Array}


def invisibly(value: Any = None) -> Any:
    """`return invisibly(x)` returns x from an `r_function` so that the top level does not print it."""
    return Invisible(value)


def as_returned(value: Any) -> Any:
    """Pass on the result of a call, invisibly if it came so."""
    return Invisible(value) if value is hidden[0] else value


def autoprint(value: Any, printer: Callable[[Any], Any] = print) -> None:
    """Print the result of a call, unless it was returned invisibly."""
    if value is not hidden[0]:
        printer(value)
    hidden[0] = MISSING


def later(compute: Callable[[], Any], text: str | None = None) -> Promise:
    """An argument that is evaluated at its first use, as R's are."""

    def value() -> Any:
        result = compute()
        is_hidden = type(result) is Invisible
        return handed_back(Invisible(_by_value(result.value)) if is_hidden else _by_value(result))

    return Promise(value, text)


def force(x: Any) -> Any:
    """The value of a parameter that may have been given `later`. Only its first use can be invisible."""
    hidden[0] = MISSING
    return x.force() if isinstance(x, Promise) else x


def _by_value(x: Any) -> Any:
    """What R hands over: a copy, and a number with R's arithmetic."""
    kind = type(x)
    if kind in UNSTORED:
        twin = kind()
        twin._number = x._number
        return twin
    if kind in _UNCHANGING:
        return x
    if kind is Vector or kind is Array:
        return x.copy()
    if kind is float or kind is int:
        return Whole(x) if kind is int and abs(x) < 2**53 else Double(x)
    if kind is str or kind is bool:
        return Text(x) if kind is str else TRUE if x else FALSE
    if kind is quoted:
        return _by_value(x.value)
    return named(x.name, _by_value(x.value)) if kind is named else held(x)


def _shared(x: Any) -> Any:
    return x if isinstance(x, Value) else _by_value(x)


def _matched(matcher: Matcher, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Arguments:
    """The function is the script's own, so R would refuse the same arguments."""
    name = matcher.function.__name__
    try:
        positional, keywords = matcher.match(args, kwargs, name)
    except ArgumentError as error:
        raise RStops(str(error)) from None
    if len(positional) > len(matcher.positional) and not matcher.has_dots:
        raise RStops(f"{name}() was given too many arguments")
    return positional, keywords


def r_function(
    function: Any = None, /, *, invisible: bool = False, lazy: Sequence[str] = (),
    copies: bool | Sequence[str] = True, source: str | None = None,
) -> Any:  # fmt: skip
    """Give a function R's calling rules.

    Arguments are passed by value and may be abbreviated or left out, and numbers keep R's arithmetic.

    Args:
        invisible: The top level never prints the result.
        lazy: Parameters that the function will `force` itself. "..." is the dots.
        copies: The parameters that need a copy, as the function changes or keeps them; by default all.
        source: Its R code, for a script that prints it.
    """
    if function is None:
        return functools.partial(r_function, invisible=invisible, lazy=lazy, copies=copies, source=source)
    matcher = Matcher(function)
    defaults = tuple(map(_by_value, function.__defaults__ or ()))
    function.__defaults__ = (MISSING,) * (len(matcher.positional) - len(defaults)) + defaults
    by_name = matcher.names[len(matcher.positional) :]
    given_defaults = {name: _by_value(value) for name, value in (function.__kwdefaults__ or {}).items()}
    function.__kwdefaults__ = dict.fromkeys(by_name, MISSING) | given_defaults
    passed, as_they_are = (_by_value, _UNCHANGING) if copies is True else (_shared, _SHARED)
    room = -1 if lazy or not isinstance(copies, bool) else len(matcher.positional)

    def given_for(parameter: str, x: Any) -> Any:
        name = parameter if parameter in matcher.names else "..."
        if type(x) is named:
            return named(x.name, given_for(name, x.value))
        if isinstance(x, Promise):
            return x if name in lazy else _by_value(x.force())
        return passed(x) if isinstance(copies, bool) or name not in copies else _by_value(x)

    @functools.wraps(function)
    def called(*args: Any, **kwargs: Any) -> Any:
        if not kwargs and len(args) == 1 <= room and type(x := args[0]) not in _MARKERS:
            result = function(x if type(x) in as_they_are else passed(x))
        elif not (kwargs or args):
            result = function()
        elif not kwargs and len(args) <= room and _MARKERS.isdisjoint(map(type, args)):
            result = function(*map(passed, args))
        else:
            positional, keywords = _matched(matcher, args, kwargs)
            names = (*matcher.positional, *["..."] * len(positional))
            result = function(
                *map(given_for, names, positional), **{key: given_for(key, x) for key, x in keywords.items()}
            )
        is_hidden = invisible
        if type(result) not in _UNCHANGING:
            if type(result) is Invisible:
                result, is_hidden = result.value, True
            if (result := _by_value(result)) is MISSING:
                raise RError("an argument is used, but has no value")
        hidden[0] = result if is_hidden else MISSING
        return result

    vars(called)["takes_promises"] = bool(lazy)
    if source is not None:
        vars(called)["r_source"] = source
    return called


_MARKERS = frozenset((named, Promise, Deferred))
WRAPPER = r_function(lambda: None).__code__
"""The code whose frames are the calls of ported functions."""


@contextmanager
def exit_actions() -> Iterator[Callable[..., None]]:
    """A function's body. It gives R's on.exit, which takes a function of no arguments."""
    actions: list[Callable[[], Any]] = []

    def on_exit(expr: Callable[[], Any] = lambda: None, add: Any = False, after: Any = True) -> None:
        actions[:] = [expr] if not add else [*actions, expr] if after else [expr, *actions]

    try:
        yield on_exit
    finally:
        for action in actions:
            action()


def generic(name: str) -> Callable[..., Any]:
    """A library function that gives way to the script's methods for it."""
    return functools.partial(dispatch, name)


def use_method(generic: str, default: Callable[..., Any] | None = None) -> Callable[..., Any]:
    """A generic whose methods are global functions, as in ports that do not register them."""
    workspace = sys._getframe(1).f_globals
    prefix = python_name(generic + ".")
    for name, function in workspace.items():
        if name.startswith(prefix) and getattr(function, "__code__", None) is WRAPPER:
            own = name.removeprefix(prefix)
            for r_class in {own, own.replace("_", ".")}:
                method(f"{generic}.{r_class}")(function)
    return functools.partial(dispatch, generic)


def hiding_result(function: Callable[..., Any]) -> Callable[..., Any]:
    """Earlier ports mark with this a function such as `cat`, which now hides its own result."""
    return function


def in_order(dots: tuple[Any, ...], named_dots: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """R's dots with the named ones among the others, so that all stay before a later argument."""
    return (*dots, *(named(without_keyword_escape(name), x) for name, x in named_dots.items())), {}


def unevaluated(*args: Any, **kwargs: Any) -> List:
    """R's dots as a list, in which those that were given `later` still wait to be forced."""
    pairs = as_pairs(args, kwargs)
    names = [name for name, _ in pairs]
    return List([x for _, x in pairs], names if any(names) else None)


def with_arguments(function: Callable[..., Any], /, *others: Any, **options: Any) -> Callable[..., Any]:
    """A function for `lapply` and its kin, with further arguments that may be given `later`."""
    return lambda *given: any_function(function)(*given, *others, **options)


def any_function(function: Any) -> Any:
    """A function that can take `later`, `named` and `quoted` arguments, as plain Python ones cannot."""
    if any(hasattr(function, mark) for mark in ("r_export", "r_definition", "takes_promises")):
        return function
    if isinstance(function, functools.partial) or function in FUNCTIONS.values():
        return function
    if not callable(function):
        raise RStops("attempt to apply non-function")

    def plainly(*args: Any, **kwargs: Any) -> Any:
        pairs = [(python_name(name), unwrapped(x)) for name, x in as_pairs(args, kwargs)]
        return function(*(x for name, x in pairs if not name), **{name: x for name, x in pairs if name})

    return plainly


def qualified(package: str, function: Any) -> Any:
    """R's `package::function`, for a fit whose `Call:` line shows the package."""
    return function


def function_or(variable: Callable[[], Any], otherwise: Callable[..., Any]) -> Any:
    """What R calls by a name that is both a variable, read by `variable()`, and a library function."""
    try:
        found = variable()
    except NameError:
        return otherwise
    return found if callable(found) else otherwise
