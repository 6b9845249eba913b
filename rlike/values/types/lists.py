"""Lists, which fitted models are too."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from rlike.numeric.arrays import Ints
from rlike.values.conditions import FieldError, asks_as_r, is_compared
from rlike.values.spelling import completions, dotted, python_name, suggestion, without_keyword_escape
from rlike.values.types import habits, hooks
from rlike.values.types.scalars import PLAIN_NUMBERS, Logical, Text
from rlike.values.types.vector import LabelsLike, Value, as_is_class, as_labels

_UNCHANGING = PLAIN_NUMBERS - {int, float} | {bool, Logical, Text, type(None)}
_UNMARKED = (int, float, str, np.float64, np.bool_)
# An R value assigned to one of these would spoil the list.
_OURS = ("elements", "r_names", "attributes", "row_names", "n_rows")


def _held(elements: Iterable[Any]) -> list[Any]:
    return [x if type(x) in _UNCHANGING else hooks.held(x) for x in elements]


@functools.lru_cache(maxsize=256)
def _spelled_position(name: str, names: tuple[str | None, ...]) -> int | None:
    spelled = [without_keyword_escape(python_name(own or "")) for own in names]
    found = completions(without_keyword_escape(python_name(name)), spelled)
    return spelled.index(found[0]) if len(found) == 1 else None


class List(Value):
    """An R list. `x.name` and `x["name"]` are R's `x$name`.

    A model subclasses it, sets `R_CLASS` and annotates its fields. `elements` holds R values, Python
    scalars, None for NULL, and any other object as it is.
    """

    R_CLASS: ClassVar[tuple[str, ...]] = ("list",)
    elements: list[Any]

    def __init__(
        self,
        elements: Mapping[str, Any] | Iterable[Any] = (),
        names: LabelsLike = None,
        attributes: dict[str, Any] | None = None,
    ):
        if type(elements) is not list and isinstance(elements, Mapping):
            elements, names = elements.values(), list(elements)
        held = _held(elements)
        self.__dict__.update(elements=held, r_names=as_labels(names), attributes=attributes or {})

    @property
    def r_type(self) -> str:
        return "list"

    @property
    def r_class(self) -> tuple[str, ...]:
        return self.attributes.get("class") or self.R_CLASS

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        fields = twin.__dict__
        fields.update(self.__dict__)
        fields["elements"], fields["attributes"] = _held(self.elements), self.attributes.copy()
        fields["_is_column"] = False
        return twin

    def take(self, positions: Ints) -> List:
        elements = self.elements
        chosen = [elements[i] if 0 <= i < len(elements) else None for i in positions.tolist()]
        classes = self.attributes.get("class", ())
        kept = {"class": classes} if "listof" in classes else as_is_class(self)
        return List(chosen, self._names_at(positions), kept)

    def named_elements(self) -> Iterator[tuple[str, Any]]:
        """Each element with its name, which is "" where there is none."""
        return zip([""] * len(self) if self.r_names is None else self.r_names, self.elements)

    def field_position(self, name: str) -> int | None:
        """Where `$` finds a name: in R's spelling, in Python's, or by a unique abbreviation."""
        names = [] if self.r_names is None else self.r_names.tolist()
        return names.index(name) if name in names else _spelled_position(name, tuple(names))

    def __len__(self) -> int:
        return len(self.elements)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.elements)

    def __getitem__(self, key: Any) -> Any:
        return hooks.get_from_list(self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        hooks.set_in_list(self, key, value)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or "elements" not in self.__dict__:
            raise AttributeError(name)
        if (
            hooks.has_methods(self)
            and (found := hooks.by_method("$", self, dotted(name))) is not NotImplemented
        ):
            return found
        position = self.field_position(name)
        if position is None:
            # A model of R's may have a field that ours lacks, so only other lists give NULL.
            if self.R_CLASS[-1] in ("list", "data.frame") and asks_as_r():
                return hooks.as_value(None) if is_compared() else None
            raise self.no_such_field(name)
        return self.elements[position]

    def no_such_field(self, name: str) -> FieldError:
        known = [own for own, _ in self.named_elements() if own]
        hint = habits.advice(name) or suggestion(name, known)
        return FieldError(f"this {self.r_class[0]} has no field '{name}'{hint}")

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_") or (
            name in self.__dict__ and not (name in _OURS and isinstance(value, Value))
        ):
            self.__dict__[name] = value
        elif name in self.__dict__:
            habits.refuse_setting(name, f'; x["{name}"] = value sets a field')
        else:
            self[without_keyword_escape(name)] = value

    def own_spelling(self, name: str) -> str:
        """The existing name that a Python spelling stands for, or else the name as it is."""
        names = [] if self.r_names is None or "_" not in name else self.r_names.tolist()
        return (
            name if name in names else next((own for own in names if own and python_name(own) == name), name)
        )

    def __dir__(self) -> list[str]:
        fields = [python_name(name) for name, _ in self.named_elements() if name]
        # A classed list, such as a fitted model, offers its fields alone.
        methods = super().__dir__() if self.r_class[-1] in ("list", "data.frame") else ()
        return [*methods, *filter(str.isidentifier, fields)]


class Record(List):
    """A list with a fixed set of annotated fields, such as a fitted model. Type checkers refuse any other."""

    if TYPE_CHECKING:
        __getattr__: None  # type: ignore[assignment, misc]

    @classmethod
    def owning(cls, fields: dict[str, Any]) -> Self:
        """A record of values that nothing else holds, and so need not be copied."""
        record = object.__new__(cls)
        elements = [hooks.held(x) if type(x) in _UNMARKED else x for x in fields.values()]
        record.__dict__.update(elements=elements, r_names=as_labels(list(fields)), attributes={})
        return record
