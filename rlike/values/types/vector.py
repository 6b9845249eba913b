"""The atomic vector, and positions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NoReturn, Self

import numpy as np

from rlike.numeric.arrays import AnyArray, Bools, Floats, Ints
from rlike.values.conditions import ArgumentError, RError, RStops
from rlike.values.types import habits, hooks, storage
from rlike.values.types.scalars import FROM_STORAGE, Integer
from rlike.values.types.value import Labels as Labels
from rlike.values.types.value import LabelsLike as LabelsLike
from rlike.values.types.value import Value as Value
from rlike.values.types.value import as_labels as as_labels
from rlike.values.types.value import labels_at as labels_at
from rlike.values.types.value import numbered_labels as numbered_labels


class Vector(Value):
    """An atomic vector: logical, integer, double, complex or character.

    A class whose storage stands for something else subclasses `Classed`, which lists what to override.
    """

    # Whether nobody else can see `_data`, so that assignment may change it in place.
    _owns_data = False
    # Spare room after `_data`, which makes growing by one element cheap.
    _capacity: AnyArray | None = None
    _number: Any

    def __init__(self, data: AnyArray, names: LabelsLike = None, attributes: dict[str, Any] | None = None):
        self._data = storage.stored(data)
        self.r_names = None if names is None else as_labels(names)
        self.attributes = attributes or {}

    @property
    def data(self) -> AnyArray:
        """The storage, to be read only. The reader may keep it, so our next assignment copies."""
        self._owns_data = False
        return self._data

    @property
    def flat(self) -> AnyArray:
        """The storage in R's order of elements, down the columns."""
        return self.data.ravel(order="F")

    @property
    def r_type(self) -> str:
        return storage.type_of(self._data)

    @property
    def r_class(self) -> tuple[str, ...]:
        return self.attributes.get("class") or ("numeric" if self.r_type == "double" else self.r_type,)

    @property
    def shape(self) -> tuple[int, ...]:
        return self._data.shape

    @property
    def ndim(self) -> int:
        return self._data.ndim

    @property
    def r_size(self) -> int:
        return len(self._data)

    @property
    def has_numbers(self) -> bool:
        """Whether the storage may be calculated with as it is."""
        return self._data.dtype.kind != "O"

    @property
    def has_text(self) -> bool:
        """Whether the elements are strings, or labels that stand for strings."""
        return self._data.dtype.kind == "O"

    def plain(self) -> AnyArray:
        """The flat storage of R's as.vector: a factor gives its labels."""
        return self.flat

    def stripped(self) -> AnyArray:
        """The flat storage, where R drops the class without asking, as `cbind` and `ifelse` do."""
        return self.flat

    def doubles(self) -> Floats:
        """The values as floats in their own shape, with NaN for NA. To be read only."""
        return storage.coerce(self.data, "double")

    def texts(self) -> AnyArray:
        """The values as as.character gives them, flat, with None for NA."""
        return storage.coerce(self.flat, "character")

    def is_na(self) -> Bools:
        return storage.is_na(self._data)

    def with_data(self, data: AnyArray) -> Self:
        """Other values of the same shape, under this value's class, labels and attributes."""
        twin = _new(kind := type(self))
        if (kind is Vector or kind is Positions) and self._origin is None:
            twin.r_names = self.r_names
        else:
            twin.__dict__.update(self.__dict__, _owns_data=False, _capacity=None, _is_column=False)
        twin._data = data if data.dtype is storage.DOUBLE else storage.stored(data)
        twin.attributes = self.attributes.copy()
        return twin

    def with_labels_only(self, data: AnyArray) -> Vector:
        """Other values of the same shape, under this value's names or dimnames and nothing else."""
        twin = Vector(data, self.r_names)
        return twin if self._origin is None else twin.traced(self)

    def like(self, data: AnyArray, names: LabelsLike = None) -> Vector:
        """A flat vector of elements drawn from this one: factors stay factors."""
        return Vector(data, names, as_is_class(self) if self.attributes else None)

    def cast(self, other: Vector) -> AnyArray:
        """Another vector as flat storage that can be assigned into this one, perhaps of a wider type."""
        return storage.coerce(other.stripped(), storage.common_type((self.r_type, other.r_type)))

    def combined(self, parts: Sequence[Vector], names: Labels) -> Vector:
        """R's `c` of some vectors, of which this is the first."""
        return Vector(storage.concatenated([part.stripped() for part in parts]), names)

    def copy(self) -> Self:
        if type(self) is Vector and self._origin is None:
            self._owns_data = False
            return plain_vector(self._data, self.r_names, self.attributes and self.attributes.copy())  # type: ignore[return-value]
        return self.with_data(self.data)

    def take(self, positions: Ints) -> Vector:
        if type(self) is Vector and not (self.attributes or self._origin):
            return plain_vector(storage.take(self._data, positions), self._names_at(positions))
        part = self.like(storage.take(self._data.ravel(order="F"), positions), self._names_at(positions))
        return part if self._origin is None or self.ndim > 1 else part.traced(self, positions)

    def scalar(self, position: int) -> Any:
        """The element at a 0-based position, as a Python scalar."""
        data = self._data
        return FROM_STORAGE[self.r_type](data.item(position) if data.ndim == 1 else data.T.item(position))

    def __len__(self) -> int:
        return self._data.size

    def __iter__(self) -> Iterator[Any]:
        data = self._data
        items = (data if data.ndim == 1 else data.ravel(order="F")).tolist()
        if data.dtype is storage.INTEGER and _NA_INTEGER not in items:
            return map(Integer, items)
        is_truth = (r_type := self.r_type) == "logical" and storage.NA_OF[r_type] not in items
        return map(bool if is_truth else FROM_STORAGE[r_type], items)

    def __dir__(self) -> list[str]:
        return [name for name in super().__dir__() if name not in habits.FOREIGN_NAMES]

    def _only(self, purpose: str) -> Any:
        if len(self) != 1:
            raise RStops(f"{purpose} needs a value of length 1, not {len(self)}")
        return self.scalar(0)

    def __bool__(self) -> bool:
        if self._data.size == 1 and self._data.dtype.kind == "i" and (truth := self._data.item()) >= 0:
            return bool(truth)
        self._only("a condition (see any() and all())")
        return bool(Vector(storage.coerce(self._data, "logical")).scalar(0))

    def __float__(self) -> float:
        return float(self._only("a number"))

    def __int__(self) -> int:
        return int(float(self))

    def __format__(self, spec: str) -> str:
        return format(Vector(self._data)._only("a format"), spec) if spec else repr(self)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_data": self.data, "_owns_data": False, "_capacity": None}

    def _restore(self, state: dict[str, Any]) -> None:
        for key, value in state.items():
            object.__setattr__(self, key, value)
        # An unpickled array has its own copy of the dtype, and the short cuts ask for NumPy's very own.
        if self._data.dtype.kind != "O":
            self._data = self._data.view(self._data.dtype.type)


for _name in habits.FOREIGN_NAMES:
    setattr(Vector, _name, habits.Absent(_name))

_NA_INTEGER = storage.NA_OF["integer"]
_new = object.__new__


def plain_vector(data: AnyArray, names: Labels = None, attributes: dict[str, Any] | None = None) -> Vector:
    """`Vector(...)` for data that is in storage form already, without the checks."""
    vector = _new(Vector)
    vector._data, vector.r_names, vector.attributes = data, names, attributes or {}
    return vector


def as_is_class(x: Value) -> dict[str, Any]:
    """The attributes that a part of a plain value keeps: its class, if `I()` gave it one."""
    return {"class": x.attributes["class"]} if "AsIs" in x.attributes.get("class", ()) else {}


class Positions(Vector):
    """Positions counted from 1. They refuse to subscript anything that counts from 0."""

    def zero_based(self) -> Ints:
        """The positions as NumPy and pandas count them."""
        if self.is_na().any():
            raise RError("NA has no 0-based position")
        if (self._data < 0).any():
            raise RError("negative positions drop elements in R alone: use np.delete(a, i.zero_based(), 0)")
        return self._data.astype(np.intp) - 1

    def like(self, data: AnyArray, names: LabelsLike = None) -> Vector:
        return Positions(data, names)

    def combined(self, parts: Sequence[Vector], names: Labels) -> Vector:
        whole = super().combined(parts, names)
        return Positions(whole.data, names) if all(isinstance(x, Positions) for x in parts) else whole

    def scalar(self, position: int) -> Positions:
        return Positions(self._data[position : position + 1].copy())

    def __iter__(self) -> Iterator[Any]:
        if storage.has_na(self._data):
            return map(self.scalar, range(len(self)))
        return map(hooks.single_position, self._data.tolist())

    def _only(self, purpose: str) -> Any:
        return Vector(self._data)._only(purpose)

    def _refuse(self) -> NoReturn:
        raise ArgumentError(
            "these positions count from 1: use .zero_based() to subscript a Python, NumPy or pandas "
            "object with them, or .to_numpy() for the numbers as they are"
        )

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NoReturn:
        self._refuse()

    def __index__(self) -> NoReturn:
        self._refuse()

    def __hash__(self) -> NoReturn:  # type: ignore[override]
        self._refuse()


def positions_from(zero_based: Ints, names: LabelsLike = None) -> Positions:
    """Positions for the user, from an algorithm's 0-based ones."""
    positions = np.asarray(zero_based)
    fits = positions.dtype.kind != "f" and storage.extremes(positions.ravel())[1] < storage.LARGEST_INTEGER
    return Positions((positions + 1).astype(np.int32 if fits else float), names)
