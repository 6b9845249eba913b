"""What a public function can learn of its caller: the arguments' source text, and variables."""

from __future__ import annotations

import functools
from contextvars import ContextVar
from types import FrameType
from typing import Any

from rlike.language.call_text import argument_texts, package_written
from rlike.language.code import Language, call_from_texts
from rlike.language.matching import Arguments, Matcher, Promise, dots, named
from rlike.syntax.grammar import is_syntactic
from rlike.values.spelling import dotted, python_name

EXPORTED = ("quoted",)


class quoted:
    """An argument with the R text that labels and `Call:` lines should show for it."""

    def __init__(self, value: Any, text: str) -> None:
        self.value, self.text = value, text


class CallSite:
    """Where a public function was called from. Nothing is read until it is asked for."""

    def __init__(
        self, frame: FrameType | None, function: Any, matcher: Matcher, arguments: Arguments
    ) -> None:
        self._frame, self._function, self._matcher, self._arguments = frame, function, matcher, arguments

    @property
    def is_users(self) -> bool:
        """Whether the call stands in the user's code, rather than in the library's."""
        return self._frame is not None

    @property
    def package(self) -> str | None:
        """The package, if the call was written as `nnet::multinom(...)`."""
        return package_written(self._frame) if self._frame else None

    def _sources(self) -> tuple[list[Any], dict[str, str]]:
        found = argument_texts(self._frame, self._function) if self._frame else None
        count = len(self._arguments[0])
        # A partial function adds arguments that the source does not show.
        return found if found and len(found[0]) >= count else ([None] * count, {})

    @functools.cached_property
    def _texts(self) -> Arguments:
        (args, kwargs), (positional, by_name) = self._arguments, self._sources()
        texts = tuple(map(_text_of, args, positional))
        return self._matcher.match(texts, {k: _text_of(x, by_name.get(k)) for k, x in kwargs.items()}, "")

    def text(self, parameter: str) -> str | None:
        """The R text of the argument given for a parameter, if it can be had."""
        args, kwargs = self._texts
        text = (dict(zip(self._matcher.positional, args)) | kwargs).get(parameter)
        return text if isinstance(text, str) else None

    def dots(self) -> list[str | None]:
        """The R text of each argument in the dots, in the order of `dots(args, kwargs)`."""
        args, kwargs = self._arguments
        if not kwargs and named not in map(type, args):
            return [*map(_text_of, args, self._sources()[0])][len(self._matcher.positional) :]
        args, kwargs = self._texts
        others = {name: text for name, text in kwargs.items() if name not in self._matcher.names}
        return [text for _, text in dots(args[len(self._matcher.positional) :], others)]

    def matched(self) -> list[tuple[str, str]]:
        """As match.call: the R name and text of each argument given, in the order of the signature."""
        args, kwargs = self._texts
        given = dict(zip(self._matcher.positional, args)) | kwargs
        pairs = [(in_r, given[name]) for name, in_r in _in_order(self._matcher, tuple(given))]
        return [(name, text or name) for name, text in pairs if text is None or isinstance(text, str)]

    def named_arguments(self) -> list[str]:
        """The R names, as `matched` spells them, of the arguments passed by name, in the order given."""
        args, kwargs = self._arguments
        given = [*(x.name for x in args if isinstance(x, named)), *kwargs]
        exact = set(map(python_name, given)).intersection(self._matcher.names)
        return [dotted(self._matcher.parameter(name, exact, "") or name) for name in given]

    def given(self) -> dict[str, Any]:
        """The value of each argument that was given for a parameter, by its R name."""
        args, kwargs = self._matcher.match(*self._arguments, "")
        pairs = (*zip(self._matcher.positional, args), *kwargs.items())
        return {dotted(name): unwrapped(value) for name, value in pairs}


@functools.lru_cache(128)
def _in_order(matcher: Matcher, given: tuple[str, ...]) -> list[tuple[str, str]]:
    """Some arguments in the order of the signature and then of the call, each with its name in R."""
    known = [name for name in matcher.names if name in given]
    return [(name, dotted(name)) for name in (*known, *(name for name in given if name not in known))]


def _text_of(argument: Any, source: str | None) -> Any:
    if isinstance(argument, named):
        return named(argument.name, _text_of(argument.value, source))
    if isinstance(argument, Language) and (source is None or source.startswith(("quote(", "formula("))):
        return argument.text()
    return (argument.text or source) if isinstance(argument, (quoted, Promise)) else source


def unwrapped(argument: Any) -> Any:
    """An argument's value, without its text and no longer deferred. A name stays."""
    if isinstance(argument, named):
        return named(argument.name, unwrapped(argument.value))
    if isinstance(argument, Promise):
        return unwrapped(argument.force())
    return unwrapped(argument.value) if isinstance(argument, quoted) else argument


running_site: ContextVar[CallSite] = ContextVar("call_site")


def call_site() -> CallSite:
    """The running call of a function exported with `quoting=True`."""
    return running_site.get()


def recorded_call(function: str) -> Language:
    """The running call as R's match.call gives it, under the name `function`."""
    return call_from_texts(function, call_site().matched(), call_site().package)


def argument_text(name: str) -> str:
    """How the caller wrote an argument of the running function, or else its name."""
    return call_site().text(name) or name


@functools.lru_cache(256)
def deparsed_label(text: str | None, level: int) -> str:
    """The label that an argument's text gives it: at `deparse_level` 1 only a variable's name does."""
    return text if text and (level == 2 or (level and is_syntactic(text))) else ""
