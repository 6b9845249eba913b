"""Applying a function over the elements of lists and vectors."""

from __future__ import annotations

import functools
import inspect
import itertools
import math
from collections.abc import Callable
from typing import Any, cast

import numpy as np

from rlike.base.apply.in_turn import remaining
from rlike.base.linalg.matrices import as_array_like
from rlike.base.vectors.attributes import typeof
from rlike.base.vectors.building import as_data, flattened, plainly_joined, unlist
from rlike.base.vectors.coercion import as_list
from rlike.base.vectors.sequences import seq_len
from rlike.language import evaluator, export
from rlike.language.call_sites import quoted
from rlike.language.code import Embedded, Language
from rlike.language.dispatch import users_method
from rlike.language.environments import ABSENT, Environment
from rlike.language.index import PUBLIC
from rlike.language.literals import literal_of
from rlike.language.matching import MISSING, dots, named
from rlike.language.python_scopes import calling_environment
from rlike.numeric.arrays import AnyArray
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.vectors.combinations import all_combinations
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Argument, Call, Name
from rlike.values import Array, List, RError, RStops, Vector, as_atomic, as_value, warn
from rlike.values.conditions import follows_r
from rlike.values.inputs import as_count, as_flag, as_text, as_texts
from rlike.values.operators.arithmetic import OPERATORS, binary
from rlike.values.spelling import python_name
from rlike.values.types import storage
from rlike.values.types.list_array import ListArray
from rlike.values.types.scalars import SCALARS
from rlike.values.types.single import UNSTORED
from rlike.values.types.vector import Labels, Value

_LONGEST_WRITTEN = 200


def as_function(function: Any, argument: str = "FUN") -> Callable[..., Any]:
    """A function given as itself, or by its R name or operator symbol."""
    if callable(function):
        return function  # type: ignore[no-any-return]
    if not isinstance(function, str) and typeof(function) != "character":
        raise RError(f"'{argument}' must be a function or the name of one, but is {typeof(function)}")
    name = as_text(function, argument)
    if name in OPERATORS:
        return functools.partial(binary, name)
    found = calling_environment().look_up(name, function=True)
    if found is ABSENT and not callable(found := getattr(PUBLIC, python_name(name), None)):
        raise RError(f"'{argument}' must be a function, and there is none named '{name}'")
    return as_function(found)


def _shows_arguments(function: Any) -> bool:
    return getattr(getattr(function, "r_export", None), "quoting", False)


def given_as(text: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, with the text that R shows for its first argument if it asks, as a test does."""
    if not _shows_arguments(function):
        return function

    @functools.wraps(function)
    def labelled(*args: Any, **kwargs: Any) -> Any:
        return function(*(quoted(x, text) for x in args[:1]), *args[1:], **kwargs)

    return labelled


def with_dots(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Callable[[Any], Any]:
    """A function of one argument, which as in R goes to the first parameter that `kwargs` leave free."""
    code = getattr(inspect.unwrap(function), "__code__", None) if kwargs else None
    names = code.co_varnames[inspect.ismethod(function) : code.co_argcount] if code else ()
    free = [name for name in names if name not in kwargs]
    if len(free) > len(args) and not kwargs.keys().isdisjoint(names[: len(args) + 1]):
        fixed = kwargs | dict(zip(free[1:], args))
        return lambda x: function(**{free[0]: x}, **fixed)
    return (lambda x: function(x, *args, **kwargs)) if args or kwargs else function


def shapes_of(results: list[Any]) -> list[Value]:
    """The results, to compare their shapes. One scalar stands for any number of them."""
    are_scalars = all(map(_is_scalar_type, set(map(type, results))))
    return [x if isinstance(x, Vector) else as_data(x) for x in results[: 1 if are_scalars else None]]


@functools.lru_cache(64)
def _is_scalar_type(kind: type) -> bool:
    return issubclass(kind, (*SCALARS, *UNSTORED))


def simplified(results: List, higher: bool = False) -> Any:
    """A vector if every result has length 1, a matrix if they share a longer length, else the list."""
    return _simplify_as_asked(results.elements, results.r_names, "array" if higher else True)


def _simplify_as_asked(results: list[Any], names: Labels, simplify: Any) -> Any:
    wants_array = isinstance(simplify, str) and simplify == "array"
    values = shapes_of(results) if wants_array or as_flag(simplify, "simplify") else []
    sizes = set(map(len, values))
    if len(sizes) != 1 or sizes == {0}:
        return List(results, names)
    if sizes == {1}:
        return flattened(results, names, recursive=False)
    flat, first = flattened(values, None, recursive=False, use_names=False), values[0]
    if not isinstance(flat, Vector):
        return ListArray(flat, (len(first), len(values)), (first.r_names, names))
    data = flat.plain()
    if (
        wants_array
        and isinstance(first, Array)
        and all(getattr(x, "shape", None) == first.shape for x in values)
    ):
        return Array(data.reshape((*first.shape, -1), order="F"), (*first.dimnames, names))
    return Array(data.reshape((len(first), -1), order="F"), (first.r_names, names))


@export(calls=True, returns="list")
def lapply(X: Any, FUN: Any, *args: Any, **kwargs: Any) -> List:
    """A list of a function's results for each element."""
    return List(*_results(X, FUN, args, kwargs))


def _results(X: Any, FUN: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[list[Any], Labels]:
    """A function's result for each element, and the names of the elements."""
    function = with_dots(given_as("X[[i]]", as_function(FUN)), args, kwargs)
    items, names = _items(X)
    if type(X) is not Vector:
        return [function(item) for item in items], names
    results: list[Any] = []
    for at in remaining(FUN, results, len(items), X.copy(), (args, kwargs)):
        results.append(function(items[at]))
    return results, names


def _items(X: Any) -> tuple[list[Any], Labels]:
    """The elements and names of `as_list`."""
    if type(X) is Vector and not users_method("as.list", X):
        return [*X], X.r_names
    listed = as_list(X)
    return listed.elements, listed.r_names


def _result_names(X: Any, use_names: bool) -> Labels:
    """The names of X, or failing that its strings."""
    if not use_names:
        return None
    is_list = isinstance(X, (list, tuple)) and not all(isinstance(x, str) for x in X)
    value = X if isinstance(X, List) else as_list(X) if is_list else as_data(X)
    if isinstance(value, Vector) and value.r_type == "character" and value.r_names is None:
        return value.texts()
    return value.r_names if not users_method("as.list", value) else None


@export(calls=True, returns=("vector", "simplified"), rows=("X",))
def sapply(X: Any, FUN: Any, *args: Any, simplify: Any = True, USE_NAMES: bool = True, **kwargs: Any) -> Any:
    """Like lapply, simplified to a vector or matrix where the results allow.

    >>> sapply(seq(1, 3), lambda k: k**2)
    [1] 1 4 9
    """
    results, names = _results(X, FUN, args, kwargs)
    return _simplify_as_asked(results, _result_names(X, USE_NAMES) if names is None else names, simplify)


@export(calls=True, returns="vector")
def vapply(X: Any, FUN: Any, FUN_VALUE: Any, *args: Any, USE_NAMES: bool = True, **kwargs: Any) -> Any:
    """Like sapply, checking that each result has the type and length of `FUN_VALUE`."""
    template = as_atomic(FUN_VALUE, "FUN_VALUE")
    found = _results(X, FUN, args, kwargs)[0]
    flat = plainly_joined(found, None, False)
    results = shapes_of(found) if flat is not None and _fits(flat, template) else []
    if flat is not None and len(template) and set(map(len, results)) == {len(template)}:
        data = storage.coerce(flat.data, template.r_type)
    else:
        results = [as_atomic(result, "FUN's result") for result in found]
        data = _checked_in_turn(cast(list[Vector], results), template)
    names = _result_names(X, USE_NAMES)
    if len(template) == 1:
        return Vector(data, names)
    model = (
        results[0] if results and template.r_names is None and not isinstance(template, Array) else template
    )
    labels = model.dimnames if isinstance(template, Array) and isinstance(model, Array) else (model.r_names,)
    return Array(
        data.reshape((*template.shape, len(results)), order="F"), (*labels, names) if USE_NAMES else None
    )


def _fits(x: Vector, template: Vector) -> bool:
    """Whether a vector has the template's type, or is a narrower kind of number."""
    own, wanted = x.r_type, template.r_type
    return own == wanted or (wanted != "character" and storage.common_type((own, wanted)) == wanted)


def _checked_in_turn(results: list[Vector], template: Vector) -> AnyArray:
    for position, result in enumerate(results, 1):
        if len(result) != len(template) or not _fits(result, template):
            wanted, got = (f"{x.r_type} of length {len(x)}" for x in (template, result))
            raise RStops(f"result {position} must be {wanted}, but is {got}")
    return np.concatenate([template.flat[:0], *(storage.coerce(x.flat, template.r_type) for x in results)])


@export(calls=True, returns="simplified")
def mapply(
    FUN: Any, *args: Any, MoreArgs: Any = None, SIMPLIFY: Any = True, USE_NAMES: bool = True, **kwargs: Any
) -> Any:
    """Apply a function to the first elements of each argument, then the second, and so on."""
    function, pairs = as_function(FUN), dots(args, kwargs)
    columns = [(name, _items(x)[0]) for name, x in pairs]
    sizes = [len(items) for _, items in columns]
    length = max(sizes) if sizes and all(sizes) else 0
    if any(length % size for size in sizes if length):
        warn("the lengths of the arguments do not divide the longest")
    fixed = [] if MoreArgs is None else list(as_list(MoreArgs).named_elements())
    for j, (name, items) in enumerate(columns if _shows_arguments(function) else ()):
        columns[j] = name, [quoted(x, f"dots[[{j + 1}L]][[{i}L]]") for i, x in enumerate(items, 1)]
    columns += [(name, [x]) for name, x in fixed]
    tags = [name for name, _ in columns]
    rows = itertools.islice(zip(*(itertools.cycle(items) for _, items in columns)), length)
    names = _result_names(pairs[0][1], USE_NAMES) if length else None
    is_tagged = any(tags)
    results = [_call(function, list(zip(tags, row))) if is_tagged else function(*row) for row in rows]
    return _simplify_as_asked(
        results, None if names is None else storage.take(names, np.arange(length)), SIMPLIFY
    )


@export(calls=True, returns="list")
def Map(f: Any, *args: Any, **kwargs: Any) -> Any:
    """mapply without simplifying."""
    return mapply(as_function(f, "f"), *args, SIMPLIFY=False, **kwargs)


@export(calls=True, returns="simplified")
def Reduce(
    f: Any, x: Any, init: Any = MISSING, right: bool = False, accumulate: bool = False, simplify: bool = True
) -> Any:
    """Combine the elements one after another with a function of two arguments."""
    function, step = as_function(f, "f"), -1 if right else 1
    items = [*([] if init is MISSING else [init]), *_items(x)[0][::step]]
    # rbind and cbind label a vector with the name that R's Reduce has for it.
    is_quoting = hasattr(function, "r_export") and function.r_export.quoting

    def combined(state: Any, item: Any) -> Any:
        return function(*(quoted(state, "init") if is_quoting else state, item)[::step])

    states = list(itertools.accumulate(items, combined if is_quoting or right else function))
    if not (accumulate and states):
        return states[-1] if states else None
    results = List(states[::step])
    return simplified(results) if simplify and all(len(as_data(state)) == 1 for state in states) else results


@export(calls=True)
def Filter(f: Any, x: Any) -> Any:
    """The elements for which a function gives TRUE."""
    keep = storage.coerce(as_atomic(unlist(lapply(x, as_function(f, "f")))).flat, "logical")
    return None if x is None else as_value(x).take(np.flatnonzero(keep == 1))


def _call(function: Callable[..., Any], arguments: list[tuple[str, Any]]) -> Any:
    if hasattr(function, "r_export"):
        return function(*[named(name, x) if name else x for name, x in arguments])
    return function(
        *(x for name, x in arguments if not name), **{python_name(name): x for name, x in arguments if name}
    )


def _written_out(x: Any) -> Any:
    """R puts the values themselves in the call. A long one would fill the screen, so it stays unnamed."""
    return quoted(x, deparse(literal_of(x))) if type(x) is Vector and len(x) <= _LONGEST_WRITTEN else x


@export(calls=True, returns="simplified")
def do_call(what: Any, args: Any, quote: bool = False, envir: Any = None) -> Any:
    """Call a function with the elements of a list as its arguments.

    Calls and names among them are evaluated, in `envir` or else by the caller, unless `quote` is set.
    """
    if not (envir is None or isinstance(envir, Environment)):
        raise RError("'envir' must be an environment")
    is_list = isinstance(args, List)
    if not is_list and follows_r() and not isinstance(as_value(args, copy=False), List | Language):
        raise RStops("second argument must be a list")
    own = envir.look_up(what, function=True) if envir and isinstance(what, str) else ABSENT
    function = as_function(what if own is ABSENT else own, "what")
    # The library changes no argument, so its functions need no copies.
    is_ready = type(args) is List and not args.attributes and hasattr(function, "r_export")
    pairs = list((args if is_ready else as_list(args)).named_elements())
    has_code = not quote and any(type(x) is Language for _, x in pairs)
    if not has_code and not evaluator.is_ported(function):
        shows = _shows_arguments(function) and not cast(Any, function).r_export.labels
        return _call(function, [(name, _written_out(x)) for name, x in pairs] if shows else pairs)
    nodes = (x.node if has_code and type(x) is Language else Embedded("", x) for _, x in pairs)
    arguments = (Argument(name or None, None if x == Name("") else x) for (name, _), x in zip(pairs, nodes))
    called = Name(what if isinstance(what, str) else getattr(function, "__name__", "FUN"))
    return evaluator.apply(function, Call(called, tuple(arguments)), envir or calling_environment())


@export(calls=True)
def replicate(n: Any, expr: Callable[[], Any], simplify: Any = "array") -> Any:
    """Call a function of no arguments `n` times: `replicate(100, lambda: mean(rnorm(5)))`."""
    if not callable(expr):
        raise RError(
            "'expr' must be a function of no arguments, to run anew each time: put `lambda:` before it"
        )
    count = as_count(n, "n")
    require_memory(8 * count, f"a list of {count} results")
    results: list[Any] = []
    for _ in remaining(expr, results, count):
        results.append(expr())
    return _simplify_as_asked(results, None, simplify)


@export
def Vectorize(
    FUN: Any, vectorize_args: Any = None, SIMPLIFY: bool = True, USE_NAMES: bool = True
) -> Callable[..., Any]:
    """A function that applies FUN to each set of elements of its arguments, or of those named."""
    chosen = (
        None if vectorize_args is None else set(map(python_name, as_texts(vectorize_args, "vectorize_args")))
    )

    def vectorized(*args: Any, **kwargs: Any) -> Any:
        fixed = {}
        if chosen is not None:
            given = inspect.signature(FUN).bind_partial(*args, **kwargs).arguments
            args, kwargs = (), {name: x for name, x in given.items() if name in chosen}
            fixed = {name: x for name, x in given.items() if name not in chosen}
        return mapply(FUN, *args, MoreArgs=fixed, SIMPLIFY=SIMPLIFY, USE_NAMES=USE_NAMES, **kwargs)

    return vectorized


@export(calls=True, order=("m",))
def combn(x: Any, m: Any, FUN: Any = None, simplify: bool = True, **kwargs: Any) -> Any:
    """Every way to choose `m` elements, one to a column."""
    value = as_value(x)
    if len(value) == 1 and value.r_type in ("integer", "double"):
        value = seq_len(value)
    size = as_count(m, "m")
    if size > len(value):
        raise RStops(f"cannot choose {size} of {len(value)} elements")
    require_memory(float(min(math.comb(len(value), size), 10**30)) * (size + 40), "the combinations")
    positions = all_combinations(len(value), size)
    if FUN is None and simplify and isinstance(value, Vector):
        return Array(as_array_like(value).flat[positions].T)
    chosen = list(map(value.take, positions))
    results = List(chosen) if FUN is None else lapply(List(chosen), FUN, **kwargs)
    if not simplify:
        return results
    flat = as_array_like(unlist(results, use_names=False))
    first = as_atomic(results.elements[0])
    is_single = FUN is not None and len(first) == 1
    return Array(flat.data.reshape((len(results),) if is_single else (*first.shape, len(results)), order="F"))
