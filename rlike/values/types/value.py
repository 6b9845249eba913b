"""What all R values share."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np

from rlike.numeric.arrays import AnyArray, Ints
from rlike.stored import storable
from rlike.values.conditions import ArgumentError
from rlike.values.types import hooks, storage
from rlike.values.types.provenance import Origin
from rlike.values.types.scalars import Operators

Labels = AnyArray | None
LabelsLike = Iterable[str | None] | None
_MOST_REMEMBERED_LABELS = 1000


def as_labels(labels: LabelsLike) -> Labels:
    """Names in the form they are kept in: an object array of str that nobody changes in place."""
    if labels is None or (isinstance(labels, np.ndarray) and labels.dtype.kind == "O"):
        return labels
    return storage.strings(labels.tolist() if isinstance(labels, np.ndarray) else labels)


def numbered_labels(count: int, prefix: str = "") -> AnyArray:
    """The labels "1", "2" and so on, each after the prefix."""
    return (_numbered if count <= _MOST_REMEMBERED_LABELS else _numbered.__wrapped__)(count, prefix).copy()


@functools.lru_cache(16)
def _numbered(count: int, prefix: str) -> AnyArray:
    return storage.strings([f"{prefix}{number}" for number in range(1, count + 1)])


def labels_at(labels: Labels, chosen: Any) -> Labels:
    """The labels that a NumPy index picks, if there are any labels."""
    return None if labels is None else labels[chosen]


def _check_mask(converted: AnyArray, dtype: Any) -> None:
    # pandas' .iloc and .take ask for this type, and would read a mask as the rows 0 and 1.
    if dtype is not None and np.dtype(dtype) == np.intp:
        raise ArgumentError(
            "a logical R value would be read as the positions 0 and 1: use .to_numpy() for a mask, "
            "or .to_numpy().astype(int) for the numbers"
        )
    if converted.dtype != bool and (dtype is None or np.dtype(dtype).kind not in "fcO"):
        raise ArgumentError(
            "this logical R value holds NA, which NumPy would take as true: use which(x).zero_based() or "
            "x & ~is_na(x) to leave those out, or as_numeric(x) for numbers"
        )


class NoDrop:
    """Subscripts that keep every dimension."""

    def __init__(self, value: Value) -> None:
        self._value = value

    def __getitem__(self, key: Any) -> Any:
        return hooks.get_undropped(self._value, key)


@storable
class Value(Operators):
    """An R value. `attributes` holds whatever it carries besides names, dimensions and levels."""

    # Room for the one item of a `Single`. All values have it, so that any can become any other.
    __slots__ = ("__dict__", "__weakref__", "_number")

    r_names: Labels
    attributes: dict[str, Any]
    _is_column = False
    _origin: Origin | None = None

    __hash__ = None  # type: ignore[assignment]

    @property
    def r_type(self) -> str:
        """R's typeof."""
        raise NotImplementedError

    @property
    def r_class(self) -> tuple[str, ...]:
        """R's class."""
        raise NotImplementedError

    @property
    def explicit_class(self) -> tuple[str, ...] | None:
        """R's class attribute, which plain vectors, arrays and lists lack."""
        implicit = self.r_class[0] in (*storage.TYPES, "numeric", "matrix", "array", "list")
        return None if implicit else self.r_class

    def __len__(self) -> int:
        raise NotImplementedError

    def __iter__(self) -> Iterator[Any]:
        raise NotImplementedError

    def copy(self) -> Self:
        """An independent value. The numbers are shared until either side is assigned to."""
        raise NotImplementedError

    def take(self, positions: Ints) -> Value:
        """The elements at 0-based positions, with their names; -1 and past the end give NA."""
        raise NotImplementedError

    @property
    def r_size(self) -> int:
        """The number of observations: the rows of a matrix or data frame, and otherwise the elements."""
        return len(self)

    def take_rows(self, positions: Ints) -> Value:
        """The observations at 0-based positions; -1 and past the end give NA."""
        return self.take(positions)

    def source_rows(self) -> Any:
        """The pandas index or the labels that the observations stand for, if these are known."""
        rows = None if self._origin is None else self._origin.rows
        return rows if rows is not None and len(rows) == self.r_size else None

    def traced(self, source: Value, positions: Ints | None = None) -> Self:
        """Note that this new value's observations are another's, or those of them at 0-based positions."""
        if (origin := source._origin) is not None:
            self._origin = origin if positions is None else origin.take(positions)
        return self

    def _become(self, other: Value) -> None:
        """Turn into another value in place, as an assignment may that changes the kind."""
        self.attributes, other.attributes  # noqa: B018  A Single is stored when this is read.
        state = vars(other.copy()) | {"_is_column": self._is_column}
        object.__setattr__(self, "__class__", type(other))
        object.__setattr__(self, "__dict__", state)

    def to_numpy(self) -> AnyArray:
        """A NumPy copy. Integers and logicals with NA become floats with NaN."""
        return np.asarray(hooks.to_numpy(self))

    def to_pandas(self) -> Any:
        """A pandas copy, with the labels."""
        return hooks.to_pandas(self)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> AnyArray:
        if copy is False:
            raise ValueError("an R value cannot share its memory with a NumPy array")
        result = self.to_numpy()
        if self.r_type == "logical":
            _check_mask(result, dtype)
        return np.asarray(result, dtype=dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        return hooks.apply_ufunc(ufunc, method, inputs, options)

    def __getitem__(self, key: Any) -> Any:
        return hooks.get_item(self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        raise NotImplementedError

    @property
    def nodrop(self) -> NoDrop:
        """`m.nodrop[i, :]` is R's `m[i, , drop = FALSE]`."""
        return NoDrop(self)

    def __reversed__(self) -> Iterator[Any]:
        return iter(list(self)[::-1])

    def __copy__(self) -> Self:
        return self.copy()

    def __round__(self, digits: int = 0) -> Any:
        return hooks.rounded(self, digits)

    def __repr__(self) -> str:
        return hooks.render(self).removesuffix("\n")

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(hooks.compact(self))

    def _names_at(self, positions: Ints) -> Labels:
        return None if self.r_names is None else storage.take(self.r_names, positions)
