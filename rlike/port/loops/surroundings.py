"""The values that a loop reads from outside itself, found afresh on each entry."""

from __future__ import annotations

import contextlib
from collections.abc import Hashable
from types import FrameType, FunctionType
from typing import Any, NamedTuple

import rlike
from rlike.language.matching import Promise
from rlike.port.loops.script import Place, has_no_methods, script_function
from rlike.port.loops.terms import MOST_ELEMENTS, as_number, is_data, labels_of, layout_of
from rlike.values import Array, DataFrame, List, Vector
from rlike.values.types import hooks

# The way to a value: ("global", name), ("local", name), and then any of ("cell", name), ("field", name)
# and ("labels", axis).
Path = tuple[tuple[str, str], ...]


class Outside(NamedTuple):
    """A value from outside the loop, of which nothing has been asked yet."""

    path: Path
    is_changed: bool = False
    changed_fields: frozenset[str] = frozenset()


class Lessons:
    """What writing and running a loop's kernels have shown. `count` goes up when a kernel is out of date."""

    def __init__(self) -> None:
        self.count = 0
        # The tag and layout of each expression that the library evaluates. None if it is not data.
        self.kinds: dict[Hashable, Any] = {}
        # Expressions whose rules keep failing, and whether work that was moved out of a branch has.
        self.ordinary: set[Hashable] = set()
        self.is_cautious = False
        # Variables that hold more than one kind of value, and those that may have labels.
        self.boxed: set[Hashable] = set()
        self.labelled: set[Hashable] = set()
        # The length of each vector that has been found short, or 0 if it is not always so.
        self.widths: dict[Hashable, int] = {}
        # Global variables that the loop's functions assign with `<<-`, as a whole or in part.
        self.assigned_from_afar: set[str] = set()
        self.changed_from_afar: set[str] = set()
        # Variables that were still NULL when a branch would have read them.
        self.awaited: set[Path] = set()

    def note_arrivals(self, around: Surroundings) -> None:
        if arrived := {path for path in self.awaited if around.value(path) is not None}:
            self.awaited -= arrived
            self.count += 1

    def blame(self, site: Hashable, is_early: bool) -> None:
        if is_early and not self.is_cautious:
            self.is_cautious, self.count = True, self.count + 1
        elif site is not None and site not in self.ordinary:
            self.ordinary.add(site)
            self.count += 1


class Surroundings:
    """The variables where a loop runs. `item_tag` is that of each item, in a `for` loop."""

    def __init__(self, place: Place, items: Vector | None) -> None:
        self.item_tag = None if items is None else as_number(items.scalar(0))[1]
        if isinstance(place, FrameType):
            code = place.f_code
            self.globals, self._locals = place.f_globals, place.f_locals
            self._own = (*code.co_varnames, *code.co_cellvars, *code.co_freevars)
        else:
            self.globals, self._locals = place
            self._own = (*self._locals, "_i")

    def path(self, name: str) -> Path:
        return (("local" if name in self._own else "global", name),)

    def value(self, path: Path) -> Any:
        """None where there is nothing."""
        way, name = path[-1]
        if len(path) == 1:
            return _forced(self._locals.get(name)) if way == "local" else self.globals.get(name)
        owner = self.value(path[:-1])
        if way == "labels":
            return labels_of(owner)[int(name)]
        with contextlib.suppress(ValueError, AttributeError):
            if way == "cell" and (function := script_function(owner)) and function.__closure__:
                return _forced(function.__closure__[function.__code__.co_freevars.index(name)].cell_contents)
            if way == "field" and owner is rlike:
                return getattr(owner, name)
            if way == "field" and type(owner) in (List, DataFrame) and not hooks.has_methods(owner):
                return owner.elements[owner.r_names.tolist().index(owner.own_spelling(name))]
        return None

    def kind(self, path: Path) -> Any:
        """All that a kernel assumes of a value. It serves for any other of an equal kind."""
        x = self.value(path)
        if function := script_function(x):
            return function.__code__.co_filename, function.__code__, function.__globals__ is self.globals
        if type(x) is FunctionType or type(x) is type:
            methods = x.r_export.methods if hasattr(x, "r_export") else None
            return None if methods and methods.serves_plain_values and not has_no_methods() else x
        return (as_number(x)[1], layout_of(x), _short_width(x)) if x is not None and is_data(x) else None


def _forced(x: Any) -> Any:
    return x.force() if type(x) is Promise and x.is_forced else x


def _short_width(x: Any) -> int:
    """The number of a matrix's columns if they are few, and otherwise 0."""
    return x.shape[1] if type(x) is Array and x.ndim == 2 and 1 < x.shape[1] <= MOST_ELEMENTS else 0
