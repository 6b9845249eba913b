"""A running Python function or module, seen as an R environment."""

from __future__ import annotations

import sys
from collections.abc import MutableMapping
from types import CellType, CodeType, FrameType, ModuleType
from typing import Any

from rlike.language.environments import ABSENT, LIBRARY, DataMask, Environment
from rlike.language.index import PUBLIC
from rlike.language.matching import MISSING, dots
from rlike.values import List, Unsupported, Value
from rlike.values.conditions import callers_frame, follows_r, is_internal
from rlike.values.interop.from_python import held
from rlike.values.spelling import python_name, without_keyword_escape
from rlike.values.types import hooks
from rlike.values.types.scalars import SCALARS

EVALUATING: set[CodeType] = set()
"""The evaluator's functions that call out of R code. Their variable `scope` is where that code runs."""

_SEARCH_PATH = "__attached__"
_SEED = ".Random.seed"


def search_path(namespace: dict[str, Any]) -> list[tuple[str, List]]:
    """What a script has attached, as (label, data) pairs with the latest first."""
    path: list[tuple[str, List]] = namespace.setdefault(_SEARCH_PATH, [])
    return path


class Workspace(Environment):
    """The globals of a script or module. Its `R_NAMES` lists the names that Python had to respell."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        super().__init__(namespace)
        self.__dict__["_namespace"] = namespace

    @property
    def enclosing(self) -> Environment:
        outer: Environment = LIBRARY
        for label, data in reversed(self._namespace.get(_SEARCH_PATH, ())):
            outer = DataMask(data, outer) if label else outer
        return outer

    def _python_name(self, name: str) -> str:
        renamed: dict[str, str] = self._namespace.get("R_NAMES", {})
        for python, own in renamed.items():
            # An entry such as "d.x" is for labels alone.
            if own == name and "." not in python:
                return python
        spelled = python_name(name)
        # That spelling belongs to another variable, so this one goes by a name that Python cannot write.
        return f"{name} " if spelled in renamed else spelled

    def _is_variable(self, key: str, value: Any) -> bool:
        """Whether it is the user's own, rather than an import or a mark that a name is not yet set."""
        if isinstance(value, ModuleType | type) or value is MISSING:
            return False
        if not callable(value) or getattr(value, "__name__", None) != key:
            return True
        module = str(getattr(value, "__module__", None) or "numpy")
        if module.startswith("rlike."):
            return False
        is_own = module == self._namespace.get("__name__") or hasattr(value, "__wrapped__")
        return is_own or key not in PUBLIC._MODULE_OF

    def _set_aside(self) -> list[List]:
        return [data for label, data in self._namespace.get(_SEARCH_PATH, ()) if not label]

    def _is_hidden(self, name: str, key: str, value: Any) -> bool:
        """Whether it is an imported data set, which an attached column of that name comes before."""
        path = self._namespace.get(_SEARCH_PATH, ()) if type(self) is Workspace else ()
        is_attached = any(label and data.r_names is not None and name in data.r_names for label, data in path)
        return is_attached and _is_imported(key, value)

    def own_variable(self, name: str) -> Any:
        if name == _SEED and type(self) is Workspace:
            return ABSENT if (seed := PUBLIC.random_seed()) is None else seed
        key = self._python_name(name)
        found = self.variables.get(key, ABSENT)
        if found is not ABSENT and self._is_variable(key, found) and not self._is_hidden(name, key, found):
            return found
        aside = self._set_aside() if self.variables is self._namespace else ()
        return next((value for data in aside for own, value in data.named_elements() if own == name), ABSENT)

    def own_names(self) -> list[str]:
        renamed = self._namespace.get("R_NAMES", {})
        keys = [
            key for key, x in self.variables.items() if self._is_variable(key, x) and not _is_imported(key, x)
        ]
        names = [renamed.get(key) or without_keyword_escape(key).strip() for key in keys if key[0] != "_"]
        return [name for name in names if name not in ("R_NAMES", "R_RULES", "MISSING")]

    def set_variable(self, name: str, value: Any) -> None:
        if name == _SEED:
            PUBLIC.restore_random_seed(value)
            return
        key = self._python_name(name)
        before = self.variables.get(key)
        if callable(before) and not self._is_variable(key, before) and not callable(value):
            # R tells a variable from a function of the same name, so the import has to stay.
            search_path(self._namespace).insert(0, ("", List({name: value})))
            return
        if callable(value) and "." in name.strip("."):
            value = hooks.as_method(name)(value)
        if "." in name and key not in self.variables and follows_r():
            self._namespace.setdefault("R_NAMES", {}).setdefault(key, name)
        self.variables[key] = held(value)

    def remove_variable(self, name: str) -> None:
        hooks.forget_methods(name)
        if self._is_variable(key := self._python_name(name), self.variables.get(key)):
            self.variables.pop(key, None)
        for data in self._set_aside():
            data[[name]] = None

    def printed_name(self) -> str:
        return "R_GlobalEnv"

    def __getstate__(self) -> dict[str, Any]:
        return {}

    def _restore(self, state: dict[str, Any]) -> None:
        Workspace.__init__(self, calling_frame().f_globals)


class Frame(Workspace):
    """The variables of one call of a Python function, inside the function around it if that still runs."""

    def __init__(self, frame: FrameType) -> None:
        super().__init__(frame.f_globals)
        outer = frame.f_back
        while outer is not None and not _encloses(outer, frame):
            outer = outer.f_back
        enclosing = Workspace(frame.f_globals) if outer is None else environment_of(outer)
        self.__dict__.update(_frame=frame, _enclosing=enclosing)

    @property
    def variables(self) -> MutableMapping[str, Any]:  # type: ignore[override]
        found: MutableMapping[str, Any] = self._frame.f_locals
        return found

    @property
    def enclosing(self) -> Environment:
        found: Environment = self._enclosing
        return found

    def identity(self) -> Any:
        return self._frame

    def own_variable(self, name: str) -> Any:
        if name == "..." and "named_dots" in (variables := self.variables):
            return tuple(dots(variables["dots"], variables["named_dots"]))
        return super().own_variable(name)

    def own_names(self) -> list[str]:
        # A port keeps R's dots in these two.
        hidden = (*self._frame.f_code.co_freevars, *("dots", "named_dots") * ("named_dots" in self.variables))
        return [name for name in super().own_names() if python_name(name) not in hidden]

    def set_variable(self, name: str, value: Any) -> None:
        self.variables[self._python_name(name)] = held(value)
        self._write_back(clear=False)

    def remove_variable(self, name: str) -> None:
        key = self._python_name(name)
        if sys.version_info >= (3, 13):
            self.variables[key] = MISSING
        else:
            del self.variables[key]
            self._write_back(clear=True)

    def _write_back(self, clear: bool) -> None:
        # Before Python 3.13, f_locals is a copy.
        if sys.version_info < (3, 13):
            import ctypes

            ctypes.pythonapi.PyFrame_LocalsToFast(ctypes.py_object(self._frame), ctypes.c_int(clear))

    def printed_name(self) -> str:
        return Environment.printed_name(self)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return Environment({name: self[name] for name in self.own_names()}).__reduce_ex__(protocol)


class Captured(Environment):
    """The variables that a Python function has kept of the functions around it. `variables` are the cells."""

    def own_variable(self, name: str) -> Any:
        try:
            return self.variables[python_name(name)].cell_contents
        except (KeyError, ValueError):
            return ABSENT

    def set_variable(self, name: str, value: Any) -> None:
        self.variables.setdefault(python_name(name), CellType()).cell_contents = held(value)

    def identity(self) -> Any:
        # Functions that one call made share its cells.
        return self.variables[min(self.variables)] if self.variables else self.variables


class Merged(Captured):
    """The variables of several functions, one inside another, which Python keeps as one set."""

    def own_names(self) -> list[str]:
        raise Unsupported("the environment of a function nested this deeply cannot be told from its parent")


def environment_around(function: Any) -> Environment:
    """The environment that a Python function was made in, as far as Python keeps it."""
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or ()))
    workspace = Workspace(function.__globals__)
    if function.__qualname__.count("<locals>") > 1:
        return Merged(cells, workspace)
    return Captured(cells, workspace) if "<locals>" in function.__qualname__ else workspace


def _encloses(outer: FrameType, inner: FrameType) -> bool:
    inside = inner.f_code.co_qualname.startswith(f"{outer.f_code.co_qualname}.<locals>.")
    return inside and outer.f_globals is inner.f_globals


def environment_of(frame: FrameType) -> Environment:
    if frame.f_code in EVALUATING:
        scope: Environment = frame.f_locals["scope"]
        return scope
    return Workspace(frame.f_globals) if frame.f_locals is frame.f_globals else Frame(frame)


def calling_frame(start: FrameType | None = None) -> FrameType:
    """The innermost frame that runs a user's code, as Python or in the evaluator."""
    frame = start or sys._getframe()
    while frame.f_back is not None and frame.f_code not in EVALUATING and is_internal(frame):
        frame = frame.f_back
    return frame


def calling_environment() -> Environment:
    """The scope of the user's code that called the library."""
    return environment_of(calling_frame())


def own_environment() -> Environment:
    """As `calling_environment`, except that a deferred argument counts as the code it was written in."""
    scope = calling_environment()
    while isinstance(scope, Frame) and _is_deferred_argument(scope.identity().f_code):
        scope = scope.enclosing
    return scope


def _is_deferred_argument(code: CodeType) -> bool:
    return code.co_name == "<lambda>" and not code.co_argcount


def workspace_of(scope: Environment) -> Environment:
    """The global environment that a scope lies in, or else that of the running program."""
    for outer in scope.and_enclosing():
        if type(outer) is Workspace:
            return outer
    return Workspace(callers_frame().f_globals)


def _is_imported(key: str, value: Any) -> bool:
    """Whether a name holds the library's constant or data set, unchanged."""
    if not isinstance(own := getattr(PUBLIC, key, None), (Value, *SCALARS)):
        return False
    return value is own or (type(value) is type(own) and bool(PUBLIC.identical(value, own)))
