"""`@export`: a public function says what it is, and gets R's way of being called."""

from __future__ import annotations

import functools
import itertools
import sys
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar, Unpack, cast, overload

from rlike.language import dispatch
from rlike.language.call_sites import CallSite, quoted, running_site, unwrapped
from rlike.language.classes import as_instance
from rlike.language.declarations import Export, Facts, declare
from rlike.language.dispatch import Generic
from rlike.language.dispatch import method as method
from rlike.language.dispatch import method_for as method_for
from rlike.language.evaluator import Deferred, hidden
from rlike.language.matching import MISSING, Arguments, Matcher, Promise, named
from rlike.values.conditions import ArgumentError, is_internal
from rlike.values.interop.alignment import require_same_order
from rlike.values.interop.from_python import as_value, is_foreign
from rlike.values.interop.items import unstored
from rlike.values.interop.rows import tell_rows
from rlike.values.types.array import Array
from rlike.values.types.lists import List
from rlike.values.types.scalars import FALSE, PLAIN_NUMBERS, TRUE, UNUSUAL, Double, Logical
from rlike.values.types.single import ONES, UNSTORED, Single
from rlike.values.types.vector import Positions, Value, Vector

Function = TypeVar("Function", bound=Callable[..., Any])

_MARKERS: set[type] = {named, quoted, Promise, Deferred, Logical, type(MISSING)}
_TAKERS: set[type] = set()
_BARE = PLAIN_NUMBERS | UNSTORED | {bool, str}
_PLAIN = frozenset((Vector, Array, Positions))


@overload
def export(function: Function, /) -> Function: ...
@overload
def export(**facts: Unpack[Facts]) -> Callable[[Function], Function]: ...
def export(function: Any = None, /, **facts: Any) -> Any:
    """Make a function public, and callable as R's would be. `Export` lists the facts that it may state.

    With `generic`, the function is the default among the methods that `@method` registers: its own or,
    given a name, those of that generic. With `group`, it also answers to the methods of "Math" or "Summary".
    """
    if function is None:
        return functools.partial(export, **facts)
    declared = declare(function.__name__, **facts)
    if declared.masks:
        declared = declared._replace(paired=(*declared.paired, "data", *declared.masks))
    matcher = Matcher(function)
    if "elementwise" in declared.returns and "rearranged" not in declared.returns and not declared.rows:
        declared = declared._replace(rows=tuple(matcher.positional[:1]))
    public = functools.wraps(function)(_wrapper(matcher, declared))
    public.r_export = declared  # type: ignore[attr-defined]
    if declared.methods and (classes := [key for key in declared.methods.classes() if key[0] != "<"]):
        public.__doc__ = (
            f"{(function.__doc__ or '').rstrip()}\n\n    Methods: {', '.join(sorted(classes))}.\n"
        )
    return public


def _wrapper(default: Matcher, declared: Export) -> Callable[..., Any]:
    """The public function. A simulation calls it a million times, so a plain call takes few steps."""
    function, methods = default.function, declared.methods
    places, flags, first_flag = default.places, default.flags, default.first_flag
    modules = sys.modules if declared.rows or declared.paired else ()

    def in_full(*args: Any, **kwargs: Any) -> Any:
        return _call(public, default, declared, (args, kwargs), sys._getframe(1))

    def plain(*args: Any, **kwargs: Any) -> Any:
        for x in args:
            if type(x) in _MARKERS:
                return _marked(public, default, declared, args, kwargs)
        if methods is not None and methods.has_methods:
            kind = type(args[0]) if args else None
            if methods.serves_plain_values or not (
                kind in _BARE or (kind in _PLAIN and not args[0].attributes) or _is_bare(args)
            ):
                return _call(public, default, declared, (args, kwargs), None)
        if len(args) > first_flag or "pandas" in modules:
            return _matched(public, default, declared, args, kwargs)
        try:
            if kwargs:
                for name, x in kwargs.items():
                    if (
                        places.get(name, -1) < len(args)
                        or type(x) in _MARKERS
                        or (name in flags and type(x) is not bool)
                    ):
                        return _matched(public, default, declared, args, kwargs)
                result, args = function(*args, **kwargs), (*args, *kwargs.values())
            else:
                result = function(*args)
        except TypeError as error:
            raise _clarified(error, function.__name__) from error.__cause__
        for x in args:
            if x is result:
                return _handed_over(result, args, declared)
        return _as_declared(result, declared) if type(result) is bool or result is None else result

    def hiding(*args: Any, **kwargs: Any) -> Any:
        if declared.quoting:
            result = _call(public, default, declared, (args, kwargs), sys._getframe(1))
        else:
            result = plain(*args, **kwargs)
        # A script's own method decides for itself.
        is_own = args and own_methods.users and dispatch.users_method(declared.r_name, _bare(args[0]))
        hidden[0] = hidden[0] if is_own else result
        return result

    public = in_full if declared.quoting else plain
    if front := _of_number if declared.on_number else declared.front:
        public = front(plain, default, declared)
    if declared.invisible or function.__annotations__.get("return") == "None":
        public, own_methods = hiding, dispatch.generic_named(declared.r_name)
    return public


def _of_number(usual: Callable[..., Any], _: Matcher, declared: Export) -> Callable[..., Any]:
    """The front of a function that says what it does `on_number`."""
    methods, on_number = declared.methods, declared.on_number
    assert on_number

    def front(x: Any = MISSING, /, *args: Any, **kwargs: Any) -> Any:
        if args or kwargs or (methods is not None and methods.serves_plain_values):
            return usual(**kwargs) if x is MISSING and not args else usual(x, *args, **kwargs)
        kind = type(x)
        try:
            if kind in ONES or (kind is Vector and len(x._data) == 1 and type(x := unstored(x)) in ONES):
                if (number := x._number) - number == 0.0:
                    result = Single()
                    result._number = on_number(number) * 1.0
                    return result
            elif kind in PLAIN_NUMBERS and (number := x.real) - number == 0.0:
                return Double(on_number(number))
        except UNUSUAL:
            pass
        return usual() if x is MISSING else usual(x)

    return front


def running_in(frame: FrameType) -> Any:
    """The public function whose wrapper a frame runs, if any."""
    return frame.f_locals.get("public") if frame.f_globals is globals() else None


def taking_over_calls(kind: Function) -> Function:
    """Mark a class whose instances take any call that they are in, by `take_call(r_name, args, kwargs)`."""
    for kinds in (_MARKERS, _TAKERS):
        kinds.add(cast(type, kind))
    return kind


def _bare(argument: Any) -> Any:
    """An argument without its name or its text. A promise stays unforced."""
    return _bare(argument.value) if type(argument) in (named, quoted) else argument


def _is_bare(args: tuple[Any, ...]) -> bool:
    """Whether there is a first argument, and it cannot have a class of its own."""
    if args and isinstance(args[0], Value):
        return args[0].explicit_class is None
    return bool(args) and isinstance(args[0], str | int | float | list | tuple)


def _clarified(error: TypeError, name: str) -> TypeError:
    # With no frame below ours, it is Python's complaint about a missing or surplus argument.
    modules = {frame.f_globals.get("__name__") for frame, _ in traceback.walk_tb(error.__traceback__)}
    if modules <= {__name__, dispatch.__name__} and not isinstance(error, ArgumentError):
        return ArgumentError(f"{name}() {str(error).partition('() ')[2]}")
    return error


def _marked(public: Any, default: Matcher, declared: Export, args: tuple[Any, ...], kwargs: Any) -> Any:
    """A call with a marker among its arguments, which is most often the result of a comparison."""
    if declared.methods is None and not declared.lazy:
        bare = tuple([bool(x) if type(x) is Logical else x for x in args])
        if _MARKERS.isdisjoint(map(type, bare)):
            return _matched(public, default, declared, bare, kwargs)
    return _call(public, default, declared, (args, kwargs), None)


def _matched(public: Any, default: Matcher, declared: Export, args: tuple[Any, ...], kwargs: Any) -> Any:
    """A call of the default, with names to match, flags to check, or pandas' rows to follow."""
    name, follows_rows = default.function.__name__, "pandas" in sys.modules
    if kwargs:
        if not _MARKERS.isdisjoint(map(type, kwargs.values())):
            return _call(public, default, declared, (args, kwargs), None)
        args, kwargs = default.match_keywords(args, kwargs, name)
    if default.flags:
        args, kwargs = default.with_flags_checked(args, kwargs)
    if follows_rows and declared.paired:
        require_same_order(_chosen(declared.paired, default, args, kwargs))
    try:
        result = default.function(*args, **kwargs)
    except TypeError as error:
        raise _clarified(error, name) from error.__cause__
    handed = _handed_over(result, (*args, *kwargs.values()), declared)
    has_rows = follows_rows and declared.rows and handed is result and isinstance(result, Value)
    if has_rows and not (len(args) == 1 and not kwargs and _is_untraced(args[0])):
        tell_rows(result, _row_sources(declared.rows, default, args, kwargs))
    return handed


def _handed_over(result: Any, arguments: tuple[Any, ...], declared: Export) -> Any:
    """A result that is an argument itself would change with it."""
    for x in arguments:
        if x is result and isinstance(x, Value):
            return x.copy()
    return _as_declared(result, declared) if type(result) is bool or result is None else result


def _call(public: Any, default: Matcher, declared: Export, given: Arguments, caller: Any) -> Any:
    """A call that needs more: markers taken off its arguments, a method, or a record of its caller."""
    for x in (*given[0], *given[1].values()) if _TAKERS else ():
        if type(taker := _bare(x)) in _TAKERS:
            return taker.take_call(declared.r_name, *given)
    name, methods, found = default.function.__name__, declared.methods, None
    if methods is not None and methods.has_methods and not _needs_no_method(methods, *given):
        found, given_now = _dispatched(methods, default, *given)
    else:
        given_now = given
    if methods and found and not found.matcher:
        run = functools.partial(dispatch.invoke, methods.name, found)
        # The method may ask how its first argument was written.
        args, kwargs = given if given[0] and type(given[0][0]) in (quoted, Promise) else given_now
        return methods.adapter(run, *args, **kwargs) if methods.adapter else run(*args, **kwargs)
    matcher = found.matcher if found and found.matcher else default
    args, kwargs = matcher.with_flags_checked(
        *matcher.left_out(*_evaluated(matcher, name, declared.lazy, *given_now))
    )
    if declared.paired and "pandas" in sys.modules:
        require_same_order(_chosen(declared.paired, matcher, args, kwargs))
    site = caller and CallSite(None if is_internal(caller) else caller, public, matcher, given)
    token = site and running_site.set(site)
    try:
        if methods and found and found.r_class[0] != "<" and not found.owner:
            result = dispatch.invoke(methods.name, found, *args, **kwargs)
        else:
            result = matcher.function(*args, **kwargs)
    except TypeError as error:
        raise _clarified(error, name) from error.__cause__
    finally:
        if token:
            running_site.reset(token)
    if isinstance(result, Value) and any(x is result for x in (*args, *kwargs.values())):
        return result.copy()
    if declared.rows and "pandas" in sys.modules:
        tell_rows(result, _row_sources(declared.rows, matcher, args, kwargs))
    return _as_declared(result, declared) if type(result) is bool else result


def _needs_no_method(methods: Generic, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    """Whether the first argument is a bare value, which the default takes as it is."""
    if kwargs or not args or methods.serves_plain_values or named in map(type, args):
        return False
    first = args[0].value if type(args[0]) is quoted else args[0]
    return type(first) in _BARE or (type(first) in _PLAIN and not first.attributes)


def _is_untraced(x: Any) -> bool:
    return type(x) in _BARE or (type(x) is Vector and x._origin is None and x.r_names is None)


def _chosen(
    parameters: tuple[str, ...], matcher: Matcher, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> list[Any]:
    """The arguments given for some parameters, where "..." stands for all."""
    if parameters == ("...",):
        return [x.value if type(x) is named else x for x in (*args, *kwargs.values())]
    given = dict(zip(matcher.positional, args)) | kwargs
    return [given[name] for name in parameters if name in given]


def _row_sources(parameters: tuple[str, ...], *call: Any) -> list[Any]:
    """Of named parameters only the first with data counts: new data are not the rows that were fitted."""
    data = [x for x in _chosen(parameters, *call) if is_foreign(x) or isinstance(x, Vector | List)]
    return data if parameters == ("...",) else data[:1]


def _as_declared(truth: bool | None, declared: Export) -> Any:
    """A logical result as one that `~` negates. It, or NULL, is visible even if the last one was not."""
    if not (declared.calls or declared.prints):
        hidden[0] = MISSING
    is_logical = truth is not None and {"truth", "logical"}.intersection(declared.returns)
    return (TRUE if truth else FALSE) if is_logical else truth


def _plain(argument: Any) -> Any:
    """An argument with no markers, and a real bool for TRUE or FALSE, so that `is True` can be asked."""
    value = unwrapped(argument)
    if type(value) is named:
        return named(value.name, _plain(value.value))
    return bool(value) if type(value) is Logical else value


def _evaluated(
    matcher: Matcher, name: str, lazy: tuple[str, ...], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Arguments:
    """The arguments as the function takes them."""
    if not lazy:
        args = tuple([_plain(x) if type(x) in _MARKERS else x for x in args])
        kwargs = {key: _plain(x) if type(x) in _MARKERS else x for key, x in kwargs.items()}
        return matcher.match(args, kwargs, name)

    def value(parameter: str, x: Any) -> Any:
        if isinstance(x, named):
            return named(x.name, value(parameter, x.value))
        is_lazy = (parameter if parameter in matcher.names else "...") in lazy
        return x if is_lazy and isinstance(x, Promise) else _plain(x)

    args, kwargs = matcher.match(args, kwargs, name)
    parameters = itertools.chain(matcher.positional, itertools.repeat("..."))
    return tuple(map(value, parameters, args)), {key: value(key, x) for key, x in kwargs.items()}


def _dispatched(
    methods: Generic, default: Matcher, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[dispatch.Method | None, Arguments]:
    """The method for the first argument. Any method but the default gets that as an R value."""
    first_name = default.positional[0] if default.positional else None
    key = first_name if first_name in kwargs else None if args else next(iter(kwargs), None)
    if key is None and not args:
        return None, (args, kwargs)
    named_first = [at for at, x in enumerate(args) if type(x) is named and x.name == first_name]
    unnamed = [at for at, x in enumerate(args) if type(x) is not named and first_name]
    place = (*named_first, *unnamed, 0)[0]
    first = unwrapped(args[place] if key is None else kwargs[key])
    subject = first.value if isinstance(first, named) else first
    foreign = is_foreign(subject)
    found = methods.find(as_value(subject, copy=False) if foreign else subject)
    if found is None:
        return None, (args, kwargs)
    if foreign:
        subject = as_value(subject)
    if found.owner and not isinstance(subject, found.owner):
        subject = as_instance(subject, found.owner)
    known = found.matcher.names if found.matcher else ()
    if key is None:
        keeps_name = isinstance(first, named) and (first.name != first_name or first_name in known)
        others = (*args[:place], *args[place + 1 :])
        return found, ((named(first.name, subject) if keeps_name else subject, *others), kwargs)
    if key == first_name and key not in known:
        return found, ((subject, *args), {name: x for name, x in kwargs.items() if name != key})
    return found, (args, kwargs | {key: subject})
