"""Matrices, arrays and tables: vectors with dimensions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np

from rlike.numeric.arrays import AnyArray, Ints
from rlike.values.conditions import RError, RStops
from rlike.values.types import habits, storage
from rlike.values.types.vector import Labels, LabelsLike, Vector, as_is_class, as_labels


class Array(Vector):
    """A matrix or array. `data` has its shape, in whichever memory order it came.

    `dimnames` always has an entry for each dimension, None where there are no labels.
    `axis_names` are the names of the dimnames, such as the variables of a table.
    """

    _dimnames: tuple[Labels, ...]
    axis_names: tuple[str, ...] | None

    def __init__(
        self,
        data: AnyArray,
        dimnames: Sequence[LabelsLike] | None = None,
        axis_names: Iterable[str] | None = None,
        attributes: dict[str, Any] | None = None,
    ):
        labels: list[Labels] = [None] * data.ndim if dimnames is None else list(map(as_labels, dimnames))
        if len(labels) != data.ndim:
            raise RError(f"{len(labels)} sets of names were given for {data.ndim} dimensions")
        for axis, given in enumerate(labels):
            if given is not None and len(given) != (extent := data.shape[axis]) and len(given):
                raise RStops(f"dimension {axis + 1} has extent {extent}, but {len(given)} names were given")
            if given is not None and not len(given):
                labels[axis] = None
        self._dimnames = tuple(labels)
        self.axis_names = None if axis_names is None else tuple(axis_names)
        super().__init__(data, labels[0] if data.ndim == 1 else None, attributes)

    @property
    def r_class(self) -> tuple[str, ...]:
        return self.attributes.get("class") or (("matrix", "array") if self.ndim == 2 else ("array",))

    @property
    def dimnames(self) -> tuple[Labels, ...]:
        return self._dimnames

    @dimnames.setter
    def dimnames(self, labels: tuple[Labels, ...]) -> None:
        if not isinstance(labels, tuple) or not all(x is None or isinstance(x, np.ndarray) for x in labels):
            habits.refuse_setting("dimnames")
        self._dimnames = labels

    @property
    def has_dimnames(self) -> bool:
        return self.axis_names is not None or any(labels is not None for labels in self._dimnames)

    def with_data(self, data: AnyArray) -> Self:
        if type(self) is Array and not self.attributes:
            return self.with_labels_only(data)  # type: ignore[return-value]
        return super().with_data(data)

    def copy(self) -> Self:
        if type(self) is not Array or self.attributes or self._origin:
            return super().copy()
        self._owns_data = False
        return plain_array(self._data, self._dimnames, self.axis_names)  # type: ignore[return-value]

    def with_labels_only(self, data: AnyArray) -> Array:
        twin = plain_array(storage.stored(data), self._dimnames, self.axis_names)
        return twin if self._origin is None else twin.traced(self)

    def take_rows(self, positions: Ints) -> Vector:
        labels = None if self._dimnames[0] is None else storage.take(self._dimnames[0], positions)
        part = Array(storage.take(self._data, positions), (labels, *self._dimnames[1:]), self.axis_names)
        return part.traced(self, positions)

    def rearranged(
        self, data: AnyArray, dimnames: Sequence[LabelsLike], axis_names: Sequence[str] | None
    ) -> Array:
        """A part or transposition of this array: tables stay tables."""
        return Array(data, dimnames, axis_names, as_is_class(self))


_new = object.__new__


def plain_array(
    data: AnyArray, dimnames: tuple[Labels, ...] = (None, None), axis_names: tuple[str, ...] | None = None
) -> Array:
    """`Array(...)` for storage and labels that are known to fit, without the checks."""
    array = _new(Array)
    array._data, array.r_names, array.attributes = data, dimnames[0] if len(dimnames) == 1 else None, {}
    array._dimnames, array.axis_names = dimnames, axis_names
    return array


class Table(Array):
    """A contingency table."""

    @property
    def r_class(self) -> tuple[str, ...]:
        return self.attributes.get("class") or ("table",)

    def rearranged(
        self, data: AnyArray, dimnames: Sequence[LabelsLike], axis_names: Sequence[str] | None
    ) -> Array:
        return Table(data, dimnames, axis_names)


def describe_shape(x: Vector) -> str:
    return " x ".join(map(str, x.shape))
