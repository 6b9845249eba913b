"""Variables by name, and the environments that hold them."""

from __future__ import annotations

from typing import Any

from rlike.base.apply.lapply import lapply
from rlike.base.vectors.attributes import mode as mode_of
from rlike.language import export, method
from rlike.language.code import Formula, as_code
from rlike.language.environments import ABSENT, EMPTY, LIBRARY, Environment, forced
from rlike.language.evaluator import CallScope, Closure
from rlike.language.generics import render
from rlike.language.index import PUBLIC
from rlike.language.literals import source_of
from rlike.language.matching import MISSING
from rlike.language.python_scopes import (
    Frame,
    Merged,
    calling_frame,
    environment_around,
    environment_of,
    own_environment,
    workspace_of,
)
from rlike.syntax.tree import Constant, Name
from rlike.values import List, RError, RStops, Unsupported, Vector, as_value, warn
from rlike.values.conditions import follows_r, is_librarys
from rlike.values.inputs import as_count, as_number, as_text, as_texts
from rlike.values.interop.from_python import held
from rlike.values.types import storage


@export(scoped=True)
def as_environment(x: Any) -> Environment:
    """An environment from a list, or from a place: 1 or ".GlobalEnv" is the global one, -1 the caller's."""
    if isinstance(x, Environment):
        return x
    if isinstance(value := as_value(x), List):
        return list2env(value, parent=EMPTY)
    if value.r_type == "character" and as_text(x, "x") == ".GlobalEnv":
        return globalenv()
    if (place := as_number(x, "x")) not in (-1, 1):
        raise Unsupported("an environment can be given by its place only as 1 or -1")
    return globalenv() if place == 1 else own_environment()


def _scope(envir: Any, pos: Any = -1) -> Environment:
    return as_environment(pos if envir is None else envir)


@export(scoped=True)
def new_env(hash: bool = True, parent: Any = None, size: Any = 29) -> Environment:
    """A new, empty environment. `hash` and `size` are hints that change no result.

    >>> tally = new_env()
    >>> tally.n = 1
    >>> ls(tally)
    [1] "n"
    """
    as_count(size, "size")
    return Environment({}, _scope(parent))


@export(scoped=True)
def list2env(x: Any, envir: Any = None, parent: Any = None) -> Environment:
    """Put the elements of a named list into an environment, by default a new one."""
    given, scope = as_value(x), new_env(parent=parent) if envir is None else as_environment(envir)
    if not isinstance(given, List) or (len(given) and given.r_names is None):
        raise RError("'x' must be a list with names")
    for name, value in given.named_elements():
        scope.set_variable(name, value)
    return scope


@export(scoped=True)
def globalenv() -> Environment:
    """The workspace: the global variables of the running script or module."""
    return workspace_of(own_environment())


@export
def emptyenv() -> Environment:
    """The environment that has nothing, and nothing around it."""
    return EMPTY


@export
def baseenv() -> Environment:
    """The environment of the library's functions and data."""
    return LIBRARY


@export(scoped=True)
def environment(fun: Any = None) -> Any:
    """The caller's environment, or the one that a formula or a function was made in."""
    if fun is None:
        return own_environment()
    if isinstance(fun, Formula | Closure):
        return fun.scope
    if callable(fun) and is_librarys(fun) and follows_r():
        raise Unsupported("a library function does not have R's environment")
    if not callable(fun) or hasattr(fun, "r_export"):
        return LIBRARY if callable(fun) else None
    while hasattr(fun, "__wrapped__"):
        fun = fun.__wrapped__
    return environment_around(fun)


@export(r_name="environment<-", traits=("shows code",))
def set_environment(fun: Any, value: Any) -> Any:
    """A formula, or a function that was written in R, in another environment."""
    if isinstance(fun, Formula):
        return Formula(fun.node, as_environment(value))
    if not callable(fun):
        raise RError("'fun' must be a function or a formula")
    return Closure(source_of(fun), as_environment(value))


@export(scoped=True)
def parent_frame(n: Any = 1) -> Environment:
    """The environment that the running function was called from."""
    scope = own_environment()
    for _ in range(as_count(n, "n", 1)):
        if isinstance(scope, CallScope):
            scope = scope.caller
        elif isinstance(scope, Frame) and scope.identity().f_back is not None:
            scope = environment_of(calling_frame(scope.identity().f_back))
        else:
            return workspace_of(scope)
    return scope


@export
def parent_env(env: Any) -> Environment:
    """The environment around another."""
    if isinstance(env, Merged):
        raise Unsupported("the environment of a function nested this deeply cannot be told from its parent")
    if (outer := as_environment(env).enclosing) is None:
        raise RStops("the empty environment has no parent")
    return outer


@export(returns="text")
def environmentName(env: Any) -> str:
    """The name of the global, base or empty environment, and "" for any other."""
    label = as_environment(env).printed_name()
    return "" if label.startswith("0x") else label


@export(returns="truth")
def is_environment(x: Any) -> bool:
    """Whether it is an environment."""
    return isinstance(x, Environment)


def _found(name: str, scope: Environment, mode: Any, inherits: bool) -> Any:
    wanted = as_text(mode, "mode")
    wanted = "numeric" if wanted in ("integer", "double") else wanted
    for each in scope.and_enclosing() if inherits else [scope]:
        found = forced(each.own_variable(name))
        if found is not ABSENT and found is not MISSING and (wanted == "any" or wanted == mode_of(found)):
            return found
    return ABSENT


@export(scoped=True, traits=("runs code",))
def get(x: Any, pos: Any = -1, envir: Any = None, mode: Any = "any", inherits: bool = True) -> Any:
    """The variable of this name."""
    found = _found(name := as_text(x, "x"), _scope(envir, pos), mode, inherits)
    if found is ABSENT:
        raise RStops(f"object '{name}' not found")
    return held(found)


@export(scoped=True, traits=("runs code",), returns="nullable")
def get0(x: Any, envir: Any = None, mode: Any = "any", inherits: bool = True, ifnotfound: Any = None) -> Any:
    """The variable of this name, or else `ifnotfound`."""
    found = _found(as_text(x, "x"), _scope(envir), mode, inherits)
    return held(ifnotfound if found is ABSENT else found)


@export(scoped=True, returns="list", traits=("runs code",))
def mget(
    x: Any, envir: Any = None, mode: Any = "any", ifnotfound: Any = MISSING, inherits: bool = False
) -> List:
    """A list of the variables of these names."""
    names, scope = as_texts(x, "x"), _scope(envir)
    if ifnotfound is MISSING:
        return List([get(name, envir=scope, mode=mode, inherits=inherits) for name in names], names)
    others = list(as_value(ifnotfound))
    if len(others) not in (1, len(names)):
        raise RError("'ifnotfound' must have one value, or one for each name")
    return List(
        [get0(name, scope, mode, inherits, others[at % len(others)]) for at, name in enumerate(names)], names
    )


@export(scoped=True, returns="truth")
def exists(x: Any, where: Any = -1, envir: Any = None, mode: Any = "any", inherits: bool = True) -> bool:
    """Whether there is a variable of this name."""
    return _found(as_text(x, "x"), _scope(envir, where), mode, inherits) is not ABSENT


@export(scoped=True, invisible=True)
def assign(x: Any, value: Any, pos: Any = -1, envir: Any = None, inherits: bool = False) -> Any:
    """Set a variable by name."""
    name, scope = as_text(x, "x"), _scope(envir, pos)
    if inherits:
        owners = (each for each in scope.and_enclosing() if each is not LIBRARY)
        scope = next((each for each in owners if each.own_variable(name) is not ABSENT), workspace_of(scope))
    scope.set_variable(name, value)
    return value


@export(scoped=True, returns="text")
def ls(
    name: Any = -1, envir: Any = None, all_names: bool = False, pattern: Any = None, sorted: bool = True
) -> Vector:
    """The names of the variables in an environment."""
    names = Vector(storage.strings(x for x in _scope(envir, name).own_names() if all_names or x[:1] != "."))
    names = names if pattern is None else PUBLIC.grep(pattern, names, value=True)
    return PUBLIC.sort(names) if sorted else names


@export(scoped=True, invisible=True, quotes=("...",))
def rm(*names: Any, list: Any = None, envir: Any = None) -> None:
    """Remove variables by name."""
    scope, nodes = (
        _scope(envir),
        [Name(x) if isinstance(x, str) and x[:1] not in "\"'`" else as_code(x, "...") for x in names],
    )
    if not all(isinstance(node, Name) or getattr(node, "type", "") == "character" for node in nodes):
        raise RError("rm() takes the names of variables")
    given = [str(node.value) if isinstance(node, Constant) else node.name for node in nodes]  # type: ignore[attr-defined]
    for name in [*given, *(() if list is None else as_texts(list, "list"))]:
        if scope.own_variable(name) is ABSENT:
            warn(f"object '{name}' not found")
        else:
            scope.remove_variable(name)


@export(calls=True, returns="list")
def eapply(env: Any, FUN: Any, *args: Any, all_names: bool = False, **kwargs: Any) -> Any:
    """`lapply` over the variables of an environment."""
    return lapply(_as_list(as_environment(env), all_names), FUN, *args, **kwargs)


@method(render, Environment)
def _render(x: Environment) -> str:
    stated = x.attributes.get("class")
    return f"<environment: {x.printed_name()}>\n" + (
        f'attr(,"class")\n{render(as_value(stated))}' if stated else ""
    )


@method("format", Environment)
def _format(x: Environment) -> str:
    return "<environment>"


@method("as.list", Environment)
def _as_list(x: Environment, all_names: bool = False, sorted: bool = False) -> List:
    names = ls(x, all_names=all_names, sorted=sorted).texts().tolist()
    return List([x[name] for name in names], names if names else None)


@method("names", Environment)
def _names(x: Environment) -> Vector:
    return ls(x, all_names=True, sorted=False)
