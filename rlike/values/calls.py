"""How public functions are called: R's argument matching, generics, and the caller's source text."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable
from contextvars import ContextVar
from types import FrameType
from typing import Any, NamedTuple, TypeVar, cast, overload

from rlike import values
from rlike.values.call_text import argument_texts
from rlike.values.conditions import ArgumentError, RError, callers_frame, is_internal
from rlike.values.spelling import completions, dotted, python_name, suggestion, without_keyword_escape
from rlike.values.vector import Value

Function = TypeVar("Function", bound=Callable[..., Any])
Arguments = tuple[tuple[Any, ...], dict[str, Any]]

EXPORTED = ("named", "quoted")


class named:
    """A named argument among positional ones: `c(named("a", 1), 2)` is R's `c(a = 1, 2)`."""

    def __init__(self, name: str, value: Any) -> None:
        self.name, self.value = name, value


class quoted:
    """An argument with the R text that labels and `Call:` lines should show for it."""

    def __init__(self, value: Any, text: str) -> None:
        self.value, self.text = value, text


_MARKERS = frozenset((named, quoted))
_FLAG_TYPES = ("bool", "bool | None")


class Matcher:
    """R's rules for one signature: exact names, then abbreviations, then positions fill what is left."""

    def __init__(self, function: Callable[..., Any]) -> None:
        code = inspect.unwrap(function).__code__
        self.function = function
        self.positional = code.co_varnames[: code.co_argcount]
        self.names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        self.has_dots = bool(code.co_flags & inspect.CO_VARARGS)
        self.takes_any_name = bool(code.co_flags & inspect.CO_VARKEYWORDS)
        # As in R, what follows the dots must be spelled out.
        self.abbreviable = self.positional if self.has_dots else self.names
        self._place = {
            name: self.positional.index(name) if name in self.positional else sys.maxsize
            for name in self.names
        }
        annotations = inspect.unwrap(function).__annotations__
        self.flags = {name: annotations[name] for name in self.names if annotations.get(name) in _FLAG_TYPES}
        self.first_flag = min(map(self._place.__getitem__, self.flags), default=sys.maxsize)

    def with_flags_checked(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Arguments:
        """A parameter annotated `bool` receives a bool, by R's rules and not by Python's truth."""

        def checked(name: str, x: Any) -> Any:
            if name not in self.flags or (x is None and self.flags[name] != "bool"):
                return x
            return values.inputs.as_flag(x, name)

        leading = map(checked, self.positional, args)
        return (*leading, *args[len(self.positional) :]), {key: checked(key, x) for key, x in kwargs.items()}

    def match(self, args: tuple[Any, ...], kwargs: dict[str, Any], called: str) -> Arguments:
        if all(self._place.get(name, -1) >= len(args) for name in kwargs) and named not in map(type, args):
            return args, kwargs
        if self.has_dots and not self.takes_any_name:
            # do_call(order, frame) passes names that mean nothing here. A mistyped keyword is still an error.
            args = tuple(
                x.value if isinstance(x, named) and python_name(x.name) not in self.names else x for x in args
            )
        supplied = [*args, *(named(name, value) for name, value in kwargs.items())]
        exact = {python_name(x.name) for x in supplied if isinstance(x, named)}.intersection(self.names)
        bound: dict[str, Any] = {}
        rest = []
        for argument in supplied:
            name = self.parameter(argument.name, exact, called) if isinstance(argument, named) else None
            if name is None:
                rest.append(argument)
            elif name in bound:
                raise ArgumentError(f"{called}() was given '{name}' twice")
            else:
                bound[name] = argument.value
        return self._place_rest(bound, rest, called)

    def parameter(self, given: str, taken: set[str], called: str) -> str | None:
        name = python_name(given)
        if name in self.names:
            return name
        found = completions(without_keyword_escape(name), (x for x in self.abbreviable if x not in taken))
        if len(found) > 1:
            raise ArgumentError(f"in {called}(), '{given}' could stand for {' or '.join(found)}")
        if not found and not self.takes_any_name:
            raise ArgumentError(f"{called}() has no argument '{given}'{suggestion(name, self.names)}")
        return found[0] if found else None

    def _place_rest(self, bound: dict[str, Any], rest: list[Any], called: str) -> Arguments:
        free = [name for name in self.positional if name not in bound]
        dots = []
        for argument in rest:
            if free and not isinstance(argument, named):
                bound[free.pop(0)] = argument
            else:
                dots.append(argument)
        # Named dots after the last unnamed one can be ordinary keywords; the others keep their marker.
        trailing: dict[str, Any] = {}
        while dots and isinstance(dots[-1], named):
            name = dots[-1].name if self.has_dots else python_name(dots[-1].name)
            if self.has_dots and (name in trailing or not name):
                break
            trailing = {name: dots.pop().value} | trailing
        if not dots:
            return (), bound | trailing
        if not self.has_dots:
            raise ArgumentError(f"{called}() was given too many arguments")
        parameters = inspect.signature(self.function).parameters
        leading = [bound.pop(name, parameters[name].default) for name in self.positional]
        return (*leading, *dots), bound | trailing


class CallSite:
    """Where a public function was called from. Nothing is read until it is asked for."""

    def __init__(
        self, frame: FrameType | None, function: Any, matcher: Matcher, arguments: Arguments
    ) -> None:
        self._frame, self._function, self._matcher, self._arguments = frame, function, matcher, arguments

    @functools.cached_property
    def _texts(self) -> Arguments:
        args, kwargs = self._arguments
        found = argument_texts(self._frame, self._function) if self._frame else None
        positional: list[Any]
        positional, by_name = found or ([None] * len(args), {})
        texts = tuple(map(_text_of, args, positional))
        return self._matcher.match(texts, {k: _text_of(x, by_name.get(k)) for k, x in kwargs.items()}, "")

    def text(self, parameter: str) -> str | None:
        """The R text of the argument given for a parameter, if it can be had."""
        args, kwargs = self._texts
        text = (dict(zip(self._matcher.positional, args)) | kwargs).get(parameter)
        return text if isinstance(text, str) else None

    def dots(self) -> list[str | None]:
        """The R text of each argument in the dots, in the order of `dots(args, kwargs)`."""
        args, kwargs = self._texts
        others = {name: text for name, text in kwargs.items() if name not in self._matcher.names}
        return [text for _, text in dots(args[len(self._matcher.positional) :], others)]

    def matched(self) -> list[tuple[str, str]]:
        """As match.call: the R name and text of each argument given, in the order of the signature."""
        args, kwargs = self._texts
        given = dict(zip(self._matcher.positional, args)) | kwargs
        order = [
            *(name for name in self._matcher.names if name in given),
            *(k for k in given if k not in self._matcher.names),
        ]
        pairs = [(dotted(name), given[name]) for name in order]
        return [(name, text or name) for name, text in pairs if text is None or isinstance(text, str)]

    def named_arguments(self) -> list[str]:
        """The R names, as `matched` spells them, of the arguments passed by name, in the order given."""
        args, kwargs = self._arguments
        given = [*(x.name for x in args if isinstance(x, named)), *kwargs]
        exact = set(map(python_name, given)).intersection(self._matcher.names)
        return [dotted(self._matcher.parameter(name, exact, "") or name) for name in given]

    def variable(self, r_name: str) -> Any:
        """The caller's variable of that name, as a formula needs it."""
        frame = callers_frame()
        renamed = [python for python, own in frame.f_globals.get("R_NAMES", {}).items() if own == r_name]
        for scope in (frame.f_locals, frame.f_globals):
            for name in (*renamed, python_name(r_name)):
                if name in scope:
                    return scope[name]
        raise RError(f"object '{r_name}' not found")


def _text_of(argument: Any, source: str | None) -> Any:
    if isinstance(argument, named):
        return named(argument.name, _text_of(argument.value, source))
    return argument.text if isinstance(argument, quoted) else source


def _unquoted(argument: Any) -> Any:
    if isinstance(argument, named):
        return named(argument.name, _unquoted(argument.value))
    return argument.value if isinstance(argument, quoted) else argument


_call_site: ContextVar[CallSite] = ContextVar("call_site")


def call_site() -> CallSite:
    """The running call of a function exported with `quoting=True`."""
    return _call_site.get()


def dots(args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[tuple[str, Any]]:
    """R's `...` as (name, value) pairs, with "" for no name."""
    pairs = [(x.name, x.value) if isinstance(x, named) else ("", x) for x in args]
    return pairs + [(without_keyword_escape(name), value) for name, value in kwargs.items()]


class Export(NamedTuple):
    """What the translator and the docs need to know of a public function, at `function.r_export`."""

    r_name: str
    invisible: bool
    quoting: bool
    methods: Any


@overload
def export(function: Function, /) -> Function: ...
@overload
def export(
    *, r_name: str | None = None, invisible: bool = False, quoting: bool = False, generic: bool = False
) -> Callable[[Function], Function]: ...
def export(
    function: Any = None, /, *, r_name: str | None = None, invisible: bool = False, quoting: bool = False,
    generic: bool = False,
) -> Any:  # fmt: skip
    """Make a function public, and callable as R's would be.

    `invisible`: R does not print the result. `quoting`: the function uses `call_site()`. `generic`: it is
    the default among the methods that `@method` registers, chosen by the first argument's class.
    """
    if function is None:
        return functools.partial(export, r_name=r_name, invisible=invisible, quoting=quoting, generic=generic)
    default, name = Matcher(function), function.__name__
    methods = functools.singledispatch(lambda _: None) if generic else None

    @functools.wraps(function)
    def public(*args: Any, **kwargs: Any) -> Any:
        matcher, given = default, (args, kwargs)
        if not _MARKERS.isdisjoint(map(type, (*args, *kwargs.values()))):
            args, kwargs = tuple(map(_unquoted, args)), {key: _unquoted(x) for key, x in kwargs.items()}
        if methods is not None:
            matcher, args, kwargs = _dispatch(methods, default, args, kwargs)
        if kwargs or given[0] is not args:
            args, kwargs = matcher.match(args, kwargs, name)
        if len(args) > matcher.first_flag or (kwargs and not matcher.flags.keys().isdisjoint(kwargs)):
            args, kwargs = matcher.with_flags_checked(args, kwargs)
        caller = sys._getframe(1) if quoting else None
        site = caller and CallSite(None if is_internal(caller) else caller, public, matcher, given)
        token = site and _call_site.set(site)
        try:
            result = matcher.function(*args, **kwargs)
        except TypeError as error:
            # With no frame below ours, it is Python's complaint about a missing or surplus argument.
            if error.__traceback__ is not None and error.__traceback__.tb_next is None:
                raise ArgumentError(f"{name}() {str(error).partition('() ')[2]}") from None
            raise
        finally:
            if token:
                _call_site.reset(token)
        # A result that is the argument itself would change with it.
        if isinstance(result, Value):
            for argument in (*args, *kwargs.values()):
                if argument is result:
                    return result.copy()
        return result

    spelled = r_name or dotted(name)
    public.r_export = Export(spelled, invisible, quoting, methods)  # type: ignore[attr-defined]
    return public


def _dispatch(
    methods: Any, default: Matcher, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[Matcher, tuple[Any, ...], dict[str, Any]]:
    """The method for the first argument, which is converted if it is a NumPy or pandas object."""
    key = default.positional[0] if default.positional[0] in kwargs else None
    if key is None and not args:
        key = next(iter(kwargs), None)
        if key is None:
            return default, args, kwargs
    first = args[0] if key is None else kwargs[key]
    subject = first.value if isinstance(first, named) else first
    if values.border.is_foreign(subject):
        subject = values.border.as_value(subject)
    chosen = methods.dispatch(type(subject))
    matcher = getattr(chosen, "matcher", default)
    if key is None:
        return (
            matcher,
            (named(first.name, subject) if isinstance(first, named) else subject, *args[1:]),
            kwargs,
        )
    if key not in matcher.names and key == default.positional[0]:
        return matcher, (subject, *args), {name: x for name, x in kwargs.items() if name != key}
    return matcher, args, kwargs | {key: subject}


def method(generic: Callable[..., Any], *classes: type) -> Callable[[Function], Function]:
    """Register a function as a generic's method for some classes. It has a signature of its own."""

    def register(function: Function) -> Function:
        cast(Any, function).matcher = Matcher(function)
        for owner in classes:
            cast(Any, generic).r_export.methods.register(owner, function)
        return function

    return register


def method_for(generic: Any, x: Any) -> Any:
    """The method of a generic that `x` would get."""
    return generic.r_export.methods.dispatch(type(x))
