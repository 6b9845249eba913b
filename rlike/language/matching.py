"""R's argument matching: exact names, abbreviations, positions and the dots."""

from __future__ import annotations

import inspect
import itertools
import sys
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from rlike import values
from rlike.values.conditions import ArgumentError, RError
from rlike.values.spelling import completions, python_name, suggestion, without_keyword_escape

Arguments = tuple[tuple[Any, ...], dict[str, Any]]
Pairs = list[tuple[str, Any]]
"""Arguments with their names, which are "" where there is none."""

EXPORTED = ("named",)
_FLAG_TYPES = ("bool", "bool | None")
_MOST_PLANS = 256


class named:
    """A named argument among positional ones: `c(named("a", 1), 2)` is R's `c(a = 1, 2)`."""

    def __init__(self, name: str, value: Any) -> None:
        self.name, self.value = name, value


class _Missing:
    """An argument that was left out, or a variable that was never set."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise RError("an argument or variable is used, but has no value")

    __bool__ = __array__ = __getitem__ = __iter__ = __float__ = __eq__ = __str__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _refuse
    __lt__ = __le__ = __gt__ = __ge__ = __neg__ = __pow__ = __rpow__ = _refuse

    def __repr__(self) -> str:
        return "MISSING"

    def __reduce__(self) -> str:
        return "MISSING"


MISSING: Any = _Missing()


class Promise:
    """An argument that is evaluated at its first use, and only once. `text` is how it was written in R."""

    __slots__ = ("_compute", "_value", "text")

    def __init__(self, compute: Callable[[], Any], text: str | None = None) -> None:
        self._compute: Callable[[], Any] | None = compute
        self.text = text

    @property
    def is_forced(self) -> bool:
        return self._compute is None

    def force(self) -> Any:
        if self._compute is not None:
            self._value: Any = self._compute()
            self._compute = None
        return self._value


class Signature:
    """R's rules for some parameters: exact names, then abbreviations, then positions fill what is left.

    `spelling` turns the name of an argument into that of a parameter.
    """

    def __init__(self, parameters: Sequence[str], spelling: Callable[[str], str] = str) -> None:
        self.has_dots = self.takes_any_name = "..." in parameters
        self.names = tuple(name for name in parameters if name != "...")
        self.positional = self.names[: parameters.index("...")] if self.has_dots else self.names
        # As in R, what follows the dots must be spelled out.
        self.abbreviable = self.positional
        self._spelling = spelling

    def bind(self, arguments: Pairs, called: str) -> tuple[dict[str, Any], Pairs]:
        """The argument of each parameter that has one, and those left for the dots."""
        exact = {self._spelling(name) for name, _ in arguments if name}.intersection(self.names)
        bound: dict[str, Any] = {}
        rest = []
        for given, value in arguments:
            name = self.parameter(given, exact, called) if given else None
            if name is None:
                rest.append((given, value))
            elif name in bound:
                raise ArgumentError(f"{called}() was given '{name}' twice")
            else:
                bound[name] = value
        free = [name for name in self.positional if name not in bound]
        left = []
        for given, value in rest:
            if free and not given:
                bound[free.pop(0)] = value
            elif given or self.has_dots:
                left.append((given, value))
            else:
                raise ArgumentError(f"{called}() was given too many arguments")
        return bound, left

    def parameter(self, given: str, taken: set[str], called: str) -> str | None:
        name = self._spelling(given)
        if name in self.names:
            return name
        found = completions(without_keyword_escape(name), (x for x in self.abbreviable if x not in taken))
        if len(found) > 1:
            raise ArgumentError(f"in {called}(), '{given}' could stand for {' or '.join(found)}")
        if not found and not self.takes_any_name:
            raise ArgumentError(f"{called}() has no argument '{given}'{suggestion(name, self.names)}")
        return found[0] if found else None


class Matcher(Signature):
    """The signature of a Python function, which rearranges R's way of calling it into Python's."""

    def __init__(self, function: Callable[..., Any]) -> None:
        source = inspect.unwrap(function)
        code = source.__code__
        super().__init__(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount], python_name)
        self.function = function
        self.positional = self.names[: code.co_argcount]
        # How many arguments may come by position without filling each parameter.
        self.places = dict.fromkeys(self.names, sys.maxsize) | {x: at for at, x in enumerate(self.positional)}
        self.has_dots = bool(code.co_flags & inspect.CO_VARARGS)
        self.takes_any_name = bool(code.co_flags & inspect.CO_VARKEYWORDS)
        self.abbreviable = self.positional if self.has_dots else self.names
        annotations = source.__annotations__
        self.flags = {name: annotations[name] for name in self.names if annotations.get(name) in _FLAG_TYPES}
        self._flag_places = [(at, name) for at, name in enumerate(self.positional) if name in self.flags]
        self.first_flag = self._flag_places[0][0] if self._flag_places else sys.maxsize
        # For each shape of call seen, the parameter of each argument, or () if Python matches it rightly.
        self.plans: dict[tuple[Any, ...], tuple[str, ...]] = {}

    def with_flags_checked(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Arguments:
        """A parameter annotated `bool` receives a bool, by R's rules and not by Python's truth."""
        for at, name in self._flag_places:
            if at >= len(args):
                break
            if type(args[at]) is not bool:
                args = (*args[:at], self._flag(name, args[at]), *args[at + 1 :])
        for name, x in kwargs.items():
            if type(x) is not bool and name in self.flags:
                kwargs = kwargs | {name: self._flag(name, x)}
        return args, kwargs

    def left_out(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Arguments:
        """A script's missing argument, passed on, is missing here too if the default is None."""
        if not any(x is MISSING for x in (*args, *kwargs.values())):
            return args, kwargs
        parameters = inspect.signature(self.function).parameters
        optional = {name for name, each in parameters.items() if each.default is None}
        pairs = zip(args, itertools.chain(self.positional, itertools.repeat("")))
        leading = tuple(None if x is MISSING and name in optional else x for x, name in pairs)
        return leading, {name: None if x is MISSING and name in optional else x for name, x in kwargs.items()}

    def _flag(self, name: str, x: Any) -> bool | None:
        return None if x is None and self.flags[name] != "bool" else values.inputs.as_flag(x, name)

    def match(self, args: tuple[Any, ...], kwargs: dict[str, Any], called: str) -> Arguments:
        for argument in args:
            if type(argument) is named:
                return self._rearranged(args, kwargs, called)
        return self.match_keywords(args, kwargs, called) if kwargs else (args, kwargs)

    def match_keywords(self, args: tuple[Any, ...], kwargs: dict[str, Any], called: str) -> Arguments:
        """As `match`, where no argument is `named`."""
        shape = (len(args), *kwargs)
        plan = self.plans.get(shape)
        if plan is None:
            if all(name in self.names and name not in self.positional[: len(args)] for name in kwargs):
                plan = self.plans[shape] = ()
            else:
                leading, places = self._rearranged(
                    tuple(range(len(args))), dict(zip(kwargs, itertools.count(len(args)))), called
                )
                is_unchanged = leading == tuple(range(len(args))) and list(places) == list(kwargs)
                is_by_name = not leading and set(places) <= set(self.names)
                if len(self.plans) > _MOST_PLANS or not (is_unchanged or is_by_name):
                    return self._rearranged(args, kwargs, called)
                plan = self.plans[shape] = (
                    () if is_unchanged else tuple(sorted(places, key=places.__getitem__))
                )
        return ((), dict(zip(plan, (*args, *kwargs.values())))) if plan else (args, kwargs)

    def _rearranged(self, args: tuple[Any, ...], kwargs: dict[str, Any], called: str) -> Arguments:
        pairs = [(x.name, x.value) if isinstance(x, named) else ("", x) for x in args]
        if self.has_dots and not self.takes_any_name:
            # do_call(order, frame) passes names that mean nothing here. A mistyped keyword is still an error.
            pairs = [(name if name and python_name(name) in self.names else "", x) for name, x in pairs]
        bound, left = self.bind([*pairs, *kwargs.items()], called)
        # Named dots after the last unnamed one can be ordinary keywords; the others keep their marker.
        trailing: dict[str, Any] = {}
        while left and left[-1][0] and not (self.has_dots and left[-1][0] in trailing):
            name, value = left[-1]
            if self.takes_any_name and name not in kwargs and without_keyword_escape(name) != name:
                break  # As a keyword, R's name `in_` would mean `in`.
            del left[-1]
            trailing = {name if self.has_dots else python_name(name): value} | trailing
        if not left:
            return (), bound | trailing
        parameters = inspect.signature(self.function).parameters if self.positional else None
        leading = [bound.pop(name, parameters and parameters[name].default) for name in self.positional]
        return (*leading, *(named(name, x) if name else x for name, x in left)), bound | trailing


def dots(args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[tuple[str, Any]]:
    """R's `...` as (name, value) pairs, with "" for no name."""
    pairs = [(x.name, x.value) if isinstance(x, named) else ("", x) for x in args]
    return pairs + [(without_keyword_escape(name), value) for name, value in kwargs.items()]
