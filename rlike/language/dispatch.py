"""S3 dispatch: one registry of methods by generic and class name, for the library and its users."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from types import FunctionType
from typing import Any, NamedTuple, TypeVar

from rlike.language import index
from rlike.language.call_sites import unwrapped
from rlike.language.classes import IMPLICIT, PLAIN_KEYS, can_become, dispatch_classes, key_of, stated_classes
from rlike.language.matching import MISSING, Matcher, dots, named
from rlike.language.parameters import as_they_stand
from rlike.language.python_scopes import calling_frame, environment_of
from rlike.values import RError, RStops, as_value, warn
from rlike.values.indexing.subscripts import as_subscript
from rlike.values.interop.from_python import is_foreign
from rlike.values.spelling import python_name
from rlike.values.types import hooks

Function = TypeVar("Function", bound=Callable[..., Any])

_OPS = ("+", "-", "*", "/", "^", "%%", "%/%", "&", "|", "!", "==", "!=", "<", "<=", ">=", ">")
_OVERLOADABLE = frozenset((*_OPS, "Ops", "%*%", "[", "[[", "$", "[<-", "[[<-", "$<-"))


class Method(NamedTuple):
    """`r_class` is the key it is filed under. The library's have a `matcher`, and maybe an `owner`."""

    function: Callable[..., Any]
    r_class: str
    matcher: Matcher | None = None
    owner: type | None = None


class Generic:
    """The methods of one generic function, or of a group such as Ops."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.group: Generic | None = generic_named("Ops") if name in _OPS else None
        self.members: list[Generic] = []
        self.users: dict[str, Method] = {}
        # The classes that some function has defined a method for among its own variables.
        self.local: set[str] = set()
        self.library: dict[str, Method] = {}
        self.adapter: Callable[..., Any] | None = None
        self._modules = index.METHOD_MODULES.get(name, {})
        self.refresh()

    def classes(self) -> list[str]:
        """The keys that have a method, loaded or not."""
        return list(dict.fromkeys([*self.users, *self.local, *self.library, *self._modules]))

    def refresh(self) -> None:
        """Note what calls can skip: all of dispatch, or dispatch on values that have no class."""
        keys = [*self.classes(), *(self.group.classes() if self.group else ())]
        self.has_methods = bool(keys)
        self.serves_plain_values = not PLAIN_KEYS.isdisjoint(keys)
        for member in self.members:
            member.refresh()

    def join(self, group: str) -> None:
        self.group = generic_named(group)
        self.group.members.append(self)
        self.refresh()

    def of_class(self, key: str) -> Method | None:
        if key in self.local and (function := _method_in_scope(f"{self.name}.{key}")):
            return Method(function, key)
        if key in self.users:
            return self.users[key]
        if key not in self.library and key in self._modules:
            index.load(self._modules[key])
        return self.library.get(key)

    def of_library(self) -> list[Callable[..., Any]]:
        """All the library's methods, which this loads."""
        return [found.function for found in map(self.of_class, self.classes()) if found and found.matcher]

    def find(self, x: Any) -> Method | None:
        passed = _passed.get()
        skipped = passed.classes if passed is not None and passed.covers(self.name, x) else ()
        for key in dispatch_classes(x):
            if key not in skipped:
                found = self.of_class(key) or (self.group.of_class(key) if self.group else None)
                if found and (not found.owner or isinstance(x, found.owner) or can_become(x, found.owner)):
                    return found
        return None


class _Running(NamedTuple):
    """A method being run. `generic` is None when it was called by its own name."""

    function: Callable[..., Any]
    name: str
    generic: str | None
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


class _Passed(NamedTuple):
    """The classes whose methods are behind us, while the next method of `subject` is looked for."""

    generic: str
    subject: Any
    classes: tuple[str, ...]

    def covers(self, generic: str, x: Any) -> bool:
        # An operator works on copies, and through other operators.
        if self.generic in _OVERLOADABLE:
            return generic in _OVERLOADABLE
        return generic == self.generic and x is self.subject


_generics: dict[str, Generic] = {}
_running: ContextVar[_Running | None] = ContextVar("running_method", default=None)
_passed: ContextVar[_Passed | None] = ContextVar("passed_classes", default=None)


def generic_named(name: str) -> Generic:
    if name not in _generics:
        _generics[name] = Generic(name)
    return _generics[name]


def known_generics() -> list[str]:
    return [name for name, table in _generics.items() if table.has_methods]


def splits(name: str) -> Iterator[tuple[str, str]]:
    """Each way to read a method's name as a generic and a class."""
    return ((name[:at], name[at + 1 :]) for at in range(1, len(name) - 1) if name[at] == ".")


def method(generic: Any, *classes: type | str) -> Callable[[Function], Function]:
    """Register a function as a method: `@method(rlike.print, "money")`, or `@method("print.money")`.

    The generic is a function or its R name, which may be an operator or a group such as "Ops".
    """
    declared = getattr(generic, "r_export", None)
    if declared is None and not isinstance(generic, str):
        raise RError("'generic' must be one of rlike's functions, or the name of a generic")
    name = generic if declared is None else declared.methods.name if declared.methods else declared.r_name

    def register(function: Any) -> Any:
        if not classes or not str(getattr(function, "__module__", "")).startswith("rlike."):
            for full_name in [f"{name}.{key_of(owner)}" for owner in classes] or [name]:
                function = _register_users(full_name, function)
            return function
        function.matcher = Matcher(function)
        table = generic_named(name)
        for owner in classes:
            key = key_of(owner)
            stated = None if isinstance(owner, str) or key[0] == "<" else owner
            table.library[key] = Method(function, key, function.matcher, stated)
        table.refresh()
        if name in _OVERLOADABLE:
            _note_overloads()
        return function

    return register


def _with_r_arguments(function: Callable[..., Any]) -> Callable[..., Any]:
    """A method written in Python, which takes R values and abbreviations as the library's do."""
    matcher = Matcher(function)

    @functools.wraps(function)
    def matched(*args: Any, **kwargs: Any) -> Any:
        given = tuple(as_value(x) if is_foreign(x) else x for x in map(unwrapped, args))
        args, kwargs = matcher.match(
            given, {key: unwrapped(x) for key, x in kwargs.items()}, function.__name__
        )
        return function(*args, **kwargs)

    return matched


def _register_users(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    if not callable(function):  # A script's variable may only look like a method.
        return function
    if isinstance(function, FunctionType) and not hasattr(function, "__wrapped__"):
        function = _with_r_arguments(function)
    for generic, r_class in splits(name):
        table = generic_named(generic)
        table.users[r_class] = Method(function, r_class)
        table.refresh()
    _note_overloads()
    return _callable_by_name(name, function)


def _callable_by_name(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def called_by_name(*args: Any, **kwargs: Any) -> Any:
        return _run(_Running(function, name, None, args, kwargs))

    vars(called_by_name)["r_method"] = function
    return called_by_name


def local_method(name: str) -> Callable[[Function], Any]:
    """As `method`, for a function's own variable: it serves only the calls that can see that variable."""
    for generic, r_class in splits(name):
        generic_named(generic).local.add(r_class)
        generic_named(generic).refresh()
    _note_overloads()
    return functools.partial(_callable_by_name, name)


def _method_in_scope(name: str) -> Callable[..., Any] | None:
    frame = calling_frame()
    # R looks where the generic was called, not inside it.
    if "UseMethod" in frame.f_code.co_names and frame.f_back:
        frame = calling_frame(frame.f_back)
    return getattr(environment_of(frame).look_up(name, function=True), "r_method", None)


def forget_methods(*names: str) -> None:
    """Remove the users' methods of these names, or all of them."""
    for table in _generics.values():
        gone = [key for key in table.users if not names or f"{table.name}.{key}" in names]
        for key in gone:
            del table.users[key]
        if gone or (table.local and not names):
            table.local = table.local if names else set()
            table.refresh()
    _note_overloads()


def _note_overloads() -> None:
    hooks.overloaded.clear()
    hooks.overloaded.update(key for name in _OVERLOADABLE for key in generic_named(name).classes())
    hooks.overloaded.difference_update(IMPLICIT)


def _run(running: _Running) -> Any:
    tokens = _running.set(running), _passed.set(None)
    try:
        return running.function(*running.args, **running.kwargs)
    finally:
        _running.reset(tokens[0])
        _passed.reset(tokens[1])


def invoke(generic: str, found: Method, /, *args: Any, **kwargs: Any) -> Any:
    """Call a method so that it can ask for its generic and for the next method."""
    if found.matcher:
        args, kwargs = found.matcher.match(args, kwargs, generic)
    elif (group := generic_named(generic).group) and group.name == "Summary":
        # R always passes this on.
        is_given = any(python_name(name) == "na_rm" for name, _ in dots(args, kwargs))
        kwargs = kwargs if is_given else kwargs | {"na_rm": False}
    return _run(_Running(found.function, f"{generic}.{found.r_class}", generic, args, kwargs))


def _value_of(argument: Any) -> Any:
    value = unwrapped(argument)
    value = value.value if isinstance(value, named) else value
    return as_value(value, copy=False) if is_foreign(value) else value


def _subject(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    pairs = dots(args, kwargs)
    ranked = [x for wanted in ("x", "object", "") for name, x in pairs if name == wanted]
    return _value_of((*ranked, *(x for _, x in pairs), None)[0])


def method_for(generic: Any, x: Any) -> Any:
    """The function that a library generic would call for `x`, or None for its default."""
    found = generic.r_export.methods.find(x)
    return found and found.function


def users_method(generic: str, x: Any) -> Callable[..., Any] | None:
    """The method for `x`, ready to call, if it is not one of the library's."""
    table = generic_named(generic)
    found = table.find(x) if table.users or table.local else None
    return functools.partial(invoke, generic, found) if found and not found.matcher else None


def use_method(generic: str, /, *args: Any, **kwargs: Any) -> Any:
    """R's UseMethod: call a generic's method for the class of the first argument."""
    subject = _subject(args, kwargs)
    if own := users_method(generic, subject):
        return own(*args, **kwargs)
    if callable(function := hooks.find_in_library(generic)):
        return function(*args, **kwargs)
    if found := generic_named(generic).find(subject):
        return invoke(generic, found, *args, **kwargs)
    classes = dispatch_classes(subject)
    shown = [key for key in classes[: classes.index("default")] if key[0] != "<"]
    text = shown[0] if len(shown) == 1 else "c(" + ", ".join(f"'{key}'" for key in shown) + ")"
    raise RStops(f"no applicable method for '{generic}' applied to an object of class \"{text}\"")


def _place_of_running() -> tuple[_Running, str, Any, str]:
    """The running method, its generic, the value that it was chosen for, and the class it serves."""
    running = _running.get()
    if running is None:
        raise RStops("NextMethod() and .Generic work only inside a method")
    first = _subject(running.args, running.kwargs)
    subjects = [first, *map(_value_of, running.args[1:2] if running.generic in _OPS else ())]
    readings = [pair for pair in splits(running.name) if running.generic in (None, pair[0])]
    for subject in subjects:
        for generic, r_class in readings:
            if r_class in dispatch_classes(subject):
                return running, generic, subject, r_class
    return running, readings[0][0], first, readings[0][1]


def current_generic() -> str:
    """R's `.Generic`: the name of the function or operator that the running method stands in for."""
    return _place_of_running()[1]


def next_method(*others: Any, **changes: Any) -> Any:
    """R's NextMethod: pass the running method's arguments, and any others, to the next class's method."""
    running, generic, subject, r_class = _place_of_running()
    keys = dispatch_classes(subject)
    passed = keys[: keys.index(r_class) + 1] if r_class in keys else ()
    args, kwargs = as_they_stand(running.function, running.args, running.kwargs)
    args += others
    # The class that the object had at the start decides, whatever the method has made of it.
    token = _passed.set(_Passed(generic, subject, passed))
    own = users_method(generic, subject)
    _passed.reset(token)
    if own:
        return own(*args, **kwargs | changes)
    return _past(_Passed(generic, _subject(args, kwargs), passed), args, kwargs | changes)


def call_method(generic: str, r_class: str, /, *args: Any, **kwargs: Any) -> Any:
    """Call the library's method for a class, as `print.data.frame(x)` does."""
    subject = _subject(args, kwargs)
    keys = dispatch_classes(subject)
    passed = keys[: keys.index(r_class if r_class in keys else "default")]
    # The library files some of its default methods under Python types.
    kept = tuple(key for key in passed if key not in ("<Array>", "<str>", "<Callable>"))
    return _past(_Passed(generic, subject, kept), args, kwargs)


def call_default(generic: str, /, *args: Any, **kwargs: Any) -> Any:
    """Call a generic's default method, whatever the class of the first argument."""
    return call_method(generic, "default", *args, **kwargs)


def _past(passed: _Passed, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    token = _passed.set(passed)
    try:
        return use_method(passed.generic, *args, **kwargs)
    finally:
        _passed.reset(token)


def _as_r_subscript(key: Any) -> Any:
    if not isinstance(key, slice):
        return key
    return MISSING if key == slice(None) else as_subscript(key)


def on_operator(symbol: str, /, *operands: Any, **options: Any) -> Any:
    """The result of an operator's or a subscript's method, or NotImplemented if the operands have none."""
    if not hooks.overloaded:
        return NotImplemented
    table = generic_named(symbol)
    deciding = operands[:2] if table.group or symbol == "%*%" else operands[:1]
    found = [table.find(x) for x in deciding if stated_classes(x)]
    methods = [each for each in found if each and each.r_class not in IMPLICIT]
    if not methods:
        return NotImplemented
    if methods[0].function is not methods[-1].function and not methods[0].matcher:
        warn(f"the classes '{methods[0].r_class}' and '{methods[1].r_class}' differ on '{symbol}'")
        return NotImplemented
    return invoke(symbol, methods[0], *map(_as_r_subscript, operands), **options)


hooks.dispatch, hooks.class_type, hooks.missing = on_operator, index.class_type, MISSING
_note_overloads()
hooks.as_method, hooks.forget_methods = method, forget_methods
