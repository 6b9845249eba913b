"""Environments: where names are looked up."""

from __future__ import annotations

import importlib
from collections.abc import Iterator, MutableMapping
from typing import Any, Self

from rlike.values import List, RError, RStops, Value
from rlike.values.conditions import FieldError, asks_as_r
from rlike.values.indexing.extraction import as_call
from rlike.values.inputs import as_text
from rlike.values.interop.from_python import held
from rlike.values.spelling import python_name, without_keyword_escape
from rlike.values.types import hooks

ABSENT: Any = object()
"""What a search gives when there is no such variable."""


class Environment(Value):
    """An R environment: variables, and the environment that encloses it. It is never copied.

    `e.x`, `e["x"]` and `e[["x"]]` read and set a variable.
    """

    variables: MutableMapping[str, Any]
    r_names = None

    def __init__(
        self, variables: MutableMapping[str, Any] | None = None, enclosing: Environment | None = None
    ):
        self.__dict__.update(variables={} if variables is None else variables, _enclosing=enclosing)
        self.__dict__["attributes"] = {}

    @property
    def r_type(self) -> str:
        return "environment"

    @property
    def r_class(self) -> tuple[str, ...]:
        return self.attributes.get("class") or ("environment",)

    @property
    def enclosing(self) -> Environment | None:
        found: Environment | None = self._enclosing
        return found

    def own_variable(self, name: str) -> Any:
        """What is bound to an R name here, which may be a promise, or else ABSENT."""
        return self.variables.get(name, ABSENT)

    def own_names(self) -> list[str]:
        return list(self.variables)

    def set_variable(self, name: str, value: Any) -> None:
        self.variables[name] = held(value)

    def remove_variable(self, name: str) -> None:
        del self.variables[name]

    def and_enclosing(self) -> Iterator[Environment]:
        scope: Environment | None = self
        while scope is not None:
            yield scope
            scope = scope.enclosing

    def look_up(self, name: str, function: bool = False) -> Any:
        """The value of a name here or further out, or else ABSENT. `function` passes over other values."""
        scope: Environment | None = self
        while scope is not None:
            found = scope.own_variable(name)
            if found is not ABSENT:
                found = forced(found)
                if not function or callable(found):
                    return found
            scope = scope.enclosing
        return ABSENT

    def identity(self) -> Any:
        """What two views of one environment share."""
        return self.variables

    def printed_name(self) -> str:
        return self.__dict__.setdefault("_name", f"{id(self.identity()):#x}")  # type: ignore[no-any-return]

    def copy(self) -> Self:
        return self

    def __len__(self) -> int:
        return len(self.own_names())

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Any]:
        return (self[name] for name in self.own_names())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Environment) and self.identity() is other.identity()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __getitem__(self, key: Any) -> Any:
        if (own := self._by_method(key)) is not NotImplemented:
            return own
        found = self.own_variable(_key_name(key))
        return None if found is ABSENT else forced(found)

    def __setitem__(self, key: Any, value: Any) -> None:
        if self._by_method(key, "<-", value=value) is NotImplemented:
            self.set_variable(_key_name(key), value)

    def _by_method(self, key: Any, suffix: str = "", **value: Any) -> Any:
        if not (hooks.overloaded and self.attributes):
            return NotImplemented
        return hooks.by_method(*as_call(self, key, suffix), **value)

    def _own_spelling(self, name: str) -> str:
        return next(
            (own for own in self.own_names() if python_name(own) == name), without_keyword_escape(name)
        )

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or "variables" not in self.__dict__:
            raise AttributeError(name)
        own = name if self.own_variable(name) is not ABSENT else self._own_spelling(name)
        if (
            found := hooks.by_method("$", self, own) if self.attributes else NotImplemented
        ) is not NotImplemented:
            return found
        if (found := self.own_variable(own)) is ABSENT and not asks_as_r():
            raise FieldError(f"this environment has no variable '{name}'")
        return None if found is ABSENT else forced(found)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "attributes":
            self.__dict__[name] = value
            return
        own = name if name in self.variables else self._own_spelling(name)
        if not self.attributes or hooks.by_method("$<-", self, own, value=value) is NotImplemented:
            self.set_variable(own, value)

    def __getstate__(self) -> dict[str, Any]:
        """Its own variables, and the enclosing environments up to the first that belongs to a program."""
        outer = self.enclosing if type(self.enclosing) is Environment else None
        variables, name = {name: self[name] for name in self.own_names()}, self.printed_name()
        return {"variables": variables, "enclosing": outer, "attributes": self.attributes, "name": name}

    def _restore(self, state: dict[str, Any]) -> None:
        self.__dict__.update(
            variables=state["variables"], attributes=state["attributes"], _name=state["name"]
        )
        self.__dict__["_enclosing"] = state["enclosing"] or LIBRARY


def _key_name(key: Any) -> str:
    return as_text(key[0] if isinstance(key, list) and len(key) == 1 else key, "the name of a variable")


def forced(value: Any) -> Any:
    return value.force() if hasattr(type(value), "force") else value


class Library(Environment):
    """The functions, constants and data sets of rlike, beneath everything else."""

    def own_variable(self, name: str) -> Any:
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        found = hooks.find_in_library(name)
        if found is None:
            # R's own data sets are always attached. They live in a later layer, and load on first use.
            entry = importlib.import_module("rlike.base.datasets.catalogue").find(name, ["datasets"])
            found = entry.value() if entry and entry.name == name else None
        return ABSENT if found is None else found

    def set_variable(self, name: str, value: Any) -> None:
        raise RError(f"cannot assign '{name}' in the base environment")

    def printed_name(self) -> str:
        return "base"


class Empty(Environment):
    """The environment that encloses all others."""

    def set_variable(self, name: str, value: Any) -> None:
        raise RStops(f"cannot assign '{name}' in the empty environment")

    def printed_name(self) -> str:
        return "R_EmptyEnv"


_CONSTANTS = {"T": True, "F": False}
EMPTY = Empty()
LIBRARY = Library(enclosing=EMPTY)


class DataMask(Environment):
    """The columns of some data in front of a scope. What is assigned stays in the mask."""

    def __init__(self, data: List, enclosing: Environment) -> None:
        names = [] if data.r_names is None else data.r_names.tolist()
        super().__init__({}, enclosing)
        self.variables.update((name, column) for name, column in zip(names, data.elements) if name)
        repeated = {name for name in names if names.count(name) > 1} if len(self) < len(names) else ()
        self.__dict__["_repeated"] = repeated

    def own_variable(self, name: str) -> Any:
        if name in self._repeated:
            raise RError(f"the data have more than one column named '{name}'")
        return self.variables.get(name, ABSENT)
