"""Values as the objects that R's files store."""

from __future__ import annotations

import inspect
from dataclasses import replace
from typing import Any, cast

import numpy as np

from rlike.base.io.serialization.code import stored_code
from rlike.base.io.serialization.kept import Foreign, PackageScope, Raw
from rlike.base.io.serialization.objects import NULL, Kind, Stored
from rlike.base.io.serialization.vectors import NA_INTEGER64, stored_vector
from rlike.base.vectors.attributes import attributes
from rlike.language.code import Expression, Formula, Language, variables_named_in
from rlike.language.environments import EMPTY, LIBRARY, Empty, Environment, Library
from rlike.language.evaluator import Closure
from rlike.language.literals import source_of
from rlike.language.python_scopes import Workspace, environment_around
from rlike.values import DataFrame, Unsupported, Value, Vector, as_value
from rlike.values.times.classes import CalendarTime
from rlike.values.types import storage
from rlike.values.types.integer64 import Integer64


def stored_form(x: Any) -> Stored:
    return Saver().stored(x)


def _stored_ids(x: Integer64) -> Stored:
    integers = x.integers()
    if any(n is not None and abs(n) >= 2**63 for n in integers):
        raise Unsupported("R's integer64 stops below 2^63: save these ids as text")
    return stored_vector(np.array([NA_INTEGER64 if n is None else n for n in integers], np.int64).view(float))


class Saver:
    """Makes the objects of one file, in which each environment stands once."""

    def __init__(self) -> None:
        self._environments: dict[int, tuple[Environment, Stored]] = {}

    def stored(self, x: Any) -> Stored:
        if x is None:
            return NULL
        if isinstance(x, Foreign) or callable(x) and hasattr(x, "stored"):
            return x.stored  # type: ignore[no-any-return]
        if isinstance(x, bytes | Raw):
            return Stored(
                Kind.RAW, np.frombuffer(bytes(x), "u1"), self._attributes(x) if isinstance(x, Raw) else {}
            )
        if isinstance(x, Environment):
            return self._environment(x)
        if isinstance(x, Language):
            return self._code(x)
        if callable(x) and not isinstance(x, Value):
            return self._function(x)
        value = as_value(x, copy=False)
        if isinstance(value, CalendarTime):
            stored = self.stored(value.unclassed())
            stored.attributes["class"] = self.stored(value.r_class)
            return stored
        if isinstance(value, Integer64):
            stored = _stored_ids(value)
        elif isinstance(value, Vector):
            stored = stored_vector(value.flat)
        else:
            stored = Stored(
                Kind.EXPRESSION if isinstance(value, Expression) else Kind.LIST,
                [self.stored(element) for element in value],
            )
        stored.attributes = self._attributes(value)
        return stored

    def _code(self, x: Language) -> Stored:
        stored, given = stored_code(x.node, self.stored), dict(x.attributes)
        if isinstance(x, Formula):
            # Of a running Python function, only what the formula names is wanted.
            is_whole = type(x.scope) in (Environment, Workspace, PackageScope, Library, Empty)
            scope = x.scope if is_whole else Environment(variables_named_in(x.node, x.scope), LIBRARY)
            given |= {"class": x.r_class, ".Environment": scope}
        return replace(stored, attributes={name: self.stored(value) for name, value in given.items()})

    def _function(self, function: Any) -> Stored:
        _, (_, parameters), (_, body), _ = stored_code(source_of(function), self.stored).content
        if isinstance(function, Closure):
            scope = function.scope
        else:
            own = inspect.unwrap(function)
            scope = environment_around(own) if inspect.isfunction(own) else LIBRARY
        return Stored(Kind.CLOSURE, [self._environment(scope), parameters, body])

    def _environment(self, scope: Environment | None) -> Stored:
        if scope is None or scope is EMPTY:
            return Stored(Kind.EMPTY_ENVIRONMENT)
        if isinstance(scope, PackageScope):
            return cast(Stored, scope.stored)
        if scope is LIBRARY or type(scope) is Workspace:
            return Stored(Kind.GLOBAL_ENVIRONMENT)
        if (key := id(scope.identity())) not in self._environments:
            self._environments[key] = scope, (stored := Stored(Kind.ENVIRONMENT))
            variables = [(name, self.stored(scope[name])) for name in scope.own_names()]
            stored.content = [self._environment(scope.enclosing), variables]
            stored.attributes = {name: self.stored(value) for name, value in scope.attributes.items()}
        return self._environments[key][1]

    def _attributes(self, value: Value) -> dict[str, Stored]:
        listed = attributes(value)
        given = {} if listed is None else dict(listed.named_elements())
        if value.r_class in (("raw",), ("expression",)):
            given.pop("class", None)
        if isinstance(value, DataFrame) and value.row_names is None and value.n_rows:
            given["row.names"] = Vector(np.array([storage.NA_OF["integer"], -value.n_rows], np.int32))
        return {name: self.stored(attribute) for name, attribute in given.items()}
