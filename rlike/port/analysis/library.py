"""What rlike has under each R name, and what the translator needs to know about it."""

from __future__ import annotations

import functools
import inspect
import sys
from dataclasses import dataclass
from pathlib import Path
from types import UnionType
from typing import Any, Union, get_args, get_origin

from rlike.language.code import Formula
from rlike.language.declarations import Export
from rlike.language.environments import Environment
from rlike.language.library import find as find_value
from rlike.language.library import python_name_of
from rlike.language.matching import Matcher, Signature
from rlike.language.operators import FUNCTIONS
from rlike.port import runtime
from rlike.port.analysis import kinds
from rlike.port.analysis.kinds import Kind
from rlike.port.runtime.session import PACKAGES as PACKAGES
from rlike.syntax.grammar import r_names as r_names
from rlike.values import Value
from rlike.values.interop.from_python import is_foreign
from rlike.values.spelling import python_name
from rlike.values.types.frame import DataFrame
from rlike.values.types.lists import List
from rlike.values.types.scalars import SCALARS
from rlike.values.types.vector import Vector

LIBRARY = "rlike"
RUNTIME = "rlike.port.runtime"


_CONTENTS = {
    "text": Kind.TEXT | Kind.NA,
    "truth": kinds.TRUTHS,
    "logical": kinds.TRUTHS | Kind.NA,
    "count": Kind.NUMBER | Kind.NOT_POSITIVE,
    "numbers": kinds.NUMBERS,
}
_SCALAR_TYPES = {
    bool: kinds.TRUTH | Kind.NA,
    str: kinds.STRING,
    int: Kind.SCALAR | kinds.NUMBERS,
    float: Kind.SCALAR | kinds.NUMBERS,
    # A function that can return NULL seldom does.
    type(None): Kind.ABSENT,
}
_VALUE_TYPES = {DataFrame: Kind.FRAME, List: Kind.MODEL, Vector: Kind.ATOMIC}


@functools.cache
def _r_generics() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("r_generics.txt").read_text(encoding="utf-8").split())


def is_generic_in_r(name: str) -> bool:
    """Whether R may look for methods of a function. Only its default packages are known not to."""
    return name in _r_generics() or name not in r_names()


@dataclass(frozen=True, eq=False)
class Entry:
    """A function, constant or data set."""

    r_name: str
    name: str
    module: str
    value: Any

    @property
    def is_function(self) -> bool:
        return callable(self.value)

    @property
    def is_graphical(self) -> bool:
        return ".graphics." in self.value.__module__

    @property
    def declared(self) -> Export:
        """What the function says of itself. The few that are no exports deal with the session."""
        found: Export = getattr(self.value, "r_export", None) or Export(self.r_name, prints=True)
        return found

    def is_invisible(self) -> bool:
        return self.declared.invisible or self.r_name == "setwd" or self.returned == [type(None)]

    def calls_at_once(self) -> bool:
        """Whether it calls a function that it is given, and does not keep it."""
        return self.is_function and self.declared.calls and self.result([]) != Kind.FUNCTION

    def takes_formula(self) -> bool:
        """Whether it reads a string as a formula."""
        methods = self.declared.methods
        has_method = methods is not None and self.declared.quoting and "<str>" in methods.classes()
        return bool(self.declared.masks) or has_method or "formula" in self.signature.names

    @functools.cached_property
    def signature(self) -> Signature:
        if not hasattr(self.value, "__code__"):
            return Signature(["..."])
        found = Matcher(self.value)
        # A method may take more than its generic does.
        found.takes_any_name |= self.declared.methods is not None
        found.has_dots |= self.declared.methods is not None
        return found

    @functools.cached_property
    def returned(self) -> list[Any]:
        return _annotated(inspect.unwrap(self.value), "return")

    @functools.cached_property
    def may_give_null(self) -> bool:
        written = str(getattr(self.value, "__annotations__", {}).get("return"))
        return written.endswith(("| Any", "| None")) and "vector" not in self.declared.returns

    @functools.cached_property
    def fields(self) -> dict[str, Kind]:
        """The kinds of the annotated fields of the model that this function returns."""
        models = [model for model in self.returned if isinstance(model, type) and issubclass(model, List)]
        return {
            name: kinds.join(map(_kind_of_type, _annotated(owner, name)))
            for model in models
            for owner in model.__mro__[: model.__mro__.index(List)]
            for name in inspect.get_annotations(owner)
            if name != "R_CLASS"
        }

    def result(self, arguments: list[Kind]) -> Kind:
        """What a call with such arguments may return."""
        declared, first = self.declared, arguments[0] if arguments else Kind.NULL
        said, given = declared.returns, kinds.join(arguments)
        if self.r_name == "c":
            return _combined(arguments)
        found = kinds.join(map(_kind_of_type, self.returned))
        if "list" in said:
            held = kinds.ANY_CONTENT | kinds.as_content(given) & (Kind.FUNCTIONS | Kind.NULLS)
            held |= Kind.NULLS if given & Kind.NULL and not declared.calls else Kind.NOTHING
            return (
                Kind.LIST
                | held
                | found & Kind.NULL
                | (Kind.ATOMIC if self.r_name == "vector" else Kind.NOTHING)
            )
        if "simplified" in said or (found & Kind.MODEL and found & Kind.ATOMIC and first & Kind.LIST):
            found |= Kind.LIST
        if "elementwise" in said and kinds.is_value(first) and found & kinds.VALUES:
            found = found & ~kinds.HOLDERS | first & kinds.VALUES | found & Kind.ATOMIC
        elif "elementwise" in said and not given & kinds.LISTS:
            found = found & ~kinds.LISTS
        if said == ("rearranged",) and not declared.draws and not first & kinds.LISTS:
            found = found & ~(Kind.SCALAR | kinds.LISTS) | Kind.ATOMIC
        elif "vector" in said:
            found = found & ~Kind.SCALAR
        elif found & Kind.SCALAR and found & Kind.UNTOLD:
            # It may hand back one of Python's own scalars, as it got it.
            found |= kinds.PLAIN | Kind.TEXT if declared.calls or declared.scoped else _told_text(first)
        if "nullable" in said or ("rearranged" in said and first & Kind.NULL):
            found |= Kind.NULL
        elif (self.may_give_null and not kinds.held_only_in(first, Kind.FRAME)) or (
            "rearranged" in said and first & Kind.ABSENT
        ):
            found |= Kind.ABSENT
        content = kinds.join(_CONTENTS[word] for word in said if word in _CONTENTS)
        if content and not found & Kind.LIST:
            found = found & ~kinds.LISTS if found & (Kind.ATOMIC | Kind.SCALAR) else found
        if "rearranged" in said:
            content = first & kinds.CONTENT | Kind.NA | Kind.NOT_POSITIVE
        return found & ~kinds.CONTENT | (content or found & kinds.CONTENT)


def _told_text(kind: Kind) -> Kind:
    return Kind.NOTHING if kind & Kind.UNTOLD else kind & Kind.TEXT


def _combined(arguments: list[Kind]) -> Kind:
    everything = kinds.join(arguments)
    found = kinds.as_content(everything)
    if everything & (kinds.LISTS | Kind.FUNCTION):
        found |= Kind.LIST
    if everything & (kinds.SCALARS | Kind.ATOMIC):
        found |= Kind.ATOMIC
    return found | Kind.NULL if all(kind & Kind.NULL for kind in arguments) else found


def _annotated(owner: Any, name: str) -> list[Any]:
    """The alternatives of one annotation of a function or a class."""
    annotation = getattr(owner, "__annotations__", {}).get(name, Any)
    if isinstance(annotation, str):
        try:
            annotation = eval(annotation, vars(sys.modules[owner.__module__]))
        except NameError:  # It is there for type checkers alone.
            annotation = Any
    is_union = get_origin(annotation) in (Union, UnionType)
    found = [get_origin(each) or each for each in (get_args(annotation) if is_union else [annotation])]
    # `Vector | Any` is how the library says "a vector, or else NULL".
    return [type(None) if each is None else each for each in found if each is not Any] or [Any]


def _kind_of_type(found: Any) -> Kind:
    if not isinstance(found, type) or found in (Any, object):
        return kinds.FROM_LIBRARY
    if "__call__" in dir(found):
        return Kind.FUNCTION
    for scalar, kind in _SCALAR_TYPES.items():
        if issubclass(found, scalar):
            return kind
    for holder, kind in _VALUE_TYPES.items():
        if issubclass(found, holder):
            return kind | kinds.ANY_CONTENT
    if found is not Value and issubclass(found, Value):
        return Kind.MODEL | kinds.ANY_CONTENT | (Kind.FORMULA if found is Formula else Kind.NOTHING)
    return kinds.FROM_LIBRARY & ~Kind.SCALAR if found is Value else kinds.FROM_LIBRARY


def kind_of(value: Any) -> Kind:
    """The kind of an object that exists already."""
    if value is None:
        return Kind.NULL
    if is_foreign(value):
        return kinds.UNKNOWN
    if callable(value):
        return Kind.FUNCTION
    if isinstance(value, SCALARS):
        types = {str: kinds.STRING, bool: Kind.SCALAR | kinds.TRUTHS}
        plain = {int: Kind.PYTHON_INT, float: Kind.PYTHON_FLOAT}
        return types.get(type(value)) or plain.get(type(value), Kind.SCALAR) | kinds.ANY_CONTENT
    if isinstance(value, List):
        holder = Kind.LIST | kinds.ANY_CONTENT if type(value) is List else _kind_of_type(type(value))
        # Only one level is described, so the elements of long lists are not visited.
        named = {name: _field_kind(element) for name, element in value.named_elements() if name}
        return holder.having(kinds.fields_of(named))
    if isinstance(value, Vector) and value.r_type == "character":
        return Kind.ATOMIC | Kind.TEXT | Kind.NA
    return _kind_of_type(type(value))


def _field_kind(value: Any) -> Kind:
    return kinds.LISTS | kinds.ANY_CONTENT if isinstance(value, List) else kind_of(value)


def module_of(name: str) -> str:
    """Where ported code imports one of our own Python names from."""
    return RUNTIME if name in runtime.__all__ else LIBRARY


@functools.cache
def find(r_name: str, packages: tuple[str, ...] = ()) -> Entry | None:
    """What R code means by a name that it has not defined, with `packages` attached, the latest first."""
    r_name = "quit" if r_name == "q" else r_name
    if python_name(r_name) in runtime.R_FUNCTIONS and "_" not in r_name:
        return Entry(r_name, python_name(r_name), RUNTIME, getattr(runtime, python_name(r_name)))
    name = python_name_of(r_name, packages)
    value = None if name is None or r_name in FUNCTIONS else find_value(r_name, packages)
    return None if name is None or value is None else Entry(r_name, name, LIBRARY, value)


def has_trait(r_name: str | None, trait: str) -> bool:
    entry = find(r_name or "")
    return entry is not None and entry.is_function and trait in entry.declared.traits


def gives_environment(r_name: str) -> bool:
    entry = find(r_name)
    return (
        entry is not None and entry.is_function and (Environment in entry.returned or r_name == "environment")
    )


def has_method(r_name: str) -> bool:
    """Whether a name such as print.default is that of one of the library's methods."""
    return find(r_name) is None and r_name not in FUNCTIONS and callable(find_value(r_name))
