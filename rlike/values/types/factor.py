"""Factors: integer codes from 1, with a label for each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray, Bools, Ints
from rlike.values.conditions import RStops, warn
from rlike.values.types import habits, hooks, storage
from rlike.values.types.classed import Classed
from rlike.values.types.scalars import COMPARISON, FROM_STORAGE
from rlike.values.types.vector import Labels, LabelsLike, Vector


class Factor(Classed):
    """A factor. `data` holds R's codes, 1 for the first of `levels`."""

    KEPT = ("class", "contrasts")
    SURVIVES_UNLIST = True

    def __init__(
        self, codes: AnyArray, levels: Iterable[str | None], names: LabelsLike = None, ordered: bool = False
    ):
        super().__init__(codes.astype(np.int32, copy=False), names)
        self.levels = levels.astype(object) if isinstance(levels, np.ndarray) else storage.strings(levels)
        self.ordered = ordered

    @property
    def r_class(self) -> tuple[str, ...]:
        return self.attributes.get("class") or (("ordered", "factor") if self.ordered else ("factor",))

    @property
    def levels(self) -> AnyArray:
        return self._levels

    @levels.setter
    def levels(self, labels: AnyArray) -> None:
        if not isinstance(labels, np.ndarray):
            habits.refuse_setting("levels")
        self._levels = labels

    @property
    def has_text(self) -> bool:
        return True

    def allows(self, function: str) -> bool:
        return self.ordered and function in ("min", "max", "range")

    def groups(self) -> Ints:
        """The 0-based level of each element, and -1 for NA."""
        groups = np.subtract(self._data, 1, dtype=np.intp)
        return np.maximum(groups, -1) if storage.has_na(self._data) else groups

    def texts(self) -> AnyArray:
        return storage.take(self.levels, self.groups())

    def plain(self) -> AnyArray:
        return self.texts()

    def unclassed(self) -> Vector:
        result = Vector(self.data, self.r_names, {"levels": Vector(self.levels)} | self.attributes)
        result.attributes.pop("class", None)
        return result

    def cast(self, other: Vector) -> AnyArray:
        groups = self._groups_of(other)
        if ((groups < 0) & ~other.is_na().ravel(order="F")).any():
            warn("a value that is not a level of the factor became NA")
        return factor_from(groups, self.levels).data

    def _groups_of(self, other: Vector) -> Ints:
        """Which of our levels each element of another vector is, or -1."""
        if isinstance(other, Factor):
            return np.append(self._groups_of(Vector(other.levels)), -1)[other.groups()]
        group_of = {level: group for group, level in enumerate(self.levels.tolist())}
        return np.array([group_of.get(text, -1) for text in other.texts().tolist()], dtype=np.intp)

    def combined(self, parts: Sequence[Vector], names: Labels) -> Vector:
        factors = [part for part in parts if isinstance(part, Factor)]
        if len(factors) < len(parts):
            return super().combined(parts, names)
        levels = list(dict.fromkeys(level for factor in factors for level in factor.levels.tolist()))
        empty = Factor(self._data[:0], levels)
        result = factor_from(np.concatenate([empty._groups_of(f) for f in factors]), levels, names)
        result.ordered = all(f.ordered and f.levels.tolist() == levels for f in factors)
        return result

    def stacked(self, parts: Sequence[Vector]) -> Vector:
        # Text brings new levels, and numbers do not.
        brought = [x.levels if isinstance(x, Factor) else x.flat[~x.is_na()] for x in parts if x.has_text]
        levels = dict.fromkeys(level for each in brought for level in each.tolist())
        is_ordered = all(x.ordered for x in parts if isinstance(x, Factor))
        return Classed.stacked(Factor(self._data[:0], levels, ordered=is_ordered), parts)

    def without_unused(self) -> Vector:
        groups = self.groups()
        used = np.unique(groups[groups >= 0])
        result = factor_from(
            np.where(groups < 0, -1, np.searchsorted(used, groups)), self.levels[used], self.r_names
        )
        result.ordered = self.ordered
        return result

    def operate(self, symbol: str, x: Vector, y: Vector) -> Vector:
        factors = [v for v in (x, y) if isinstance(v, Factor)]
        is_equality = symbol in ("==", "!=")
        if not is_equality and not (symbol in COMPARISON and all(f.ordered for f in factors)):
            warn(f"'{symbol}' has no meaning for factors, and gave NA")
            return Vector(storage.missing("logical", max(len(x), len(y))))
        if len(factors) == 2 and factors[0].levels is factors[1].levels:
            return hooks.binary(symbol, Vector(x.data), Vector(y.data))  # type: ignore[no-any-return]
        if is_equality and (found := self._is_level(y if x is self else x)) is not None:
            return Vector(found if symbol == "==" else ~found)
        if set(factors[0].levels.tolist()) != set(factors[-1].levels.tolist()):
            raise RStops("cannot compare factors with different levels")
        sides = []
        for side in (x, y):
            groups = self.groups() if side is self else self._groups_of(side)
            # What is no level differs from every level, but has no place in their order.
            lost = side.is_na().ravel(order="F") | ((groups < 0) & (not is_equality))
            sides.append(Vector(storage.with_na(groups.astype(np.int32), lost)))
        return hooks.binary(symbol, *sides)  # type: ignore[no-any-return]

    def _is_level(self, other: Vector) -> Bools | None:
        """Which elements are one plain string, or None if that is not all there is to it."""
        if type(other) is not Vector or other.shape != (1,) or not isinstance(text := other._data[0], str):
            return None
        levels = self._levels.tolist()
        if storage.has_na(self._data) or self.ndim > 1 or levels.count(text) != 1:
            return None
        return np.asarray(self._data == levels.index(text) + 1)

    def __iter__(self) -> Iterator[Any]:
        return map(FROM_STORAGE["character"], self.texts())

    def _only(self, purpose: str) -> Any:
        return Vector(self.texts())._only(purpose)


def factor_from(groups: Ints, levels: Iterable[str | None], names: LabelsLike = None) -> Factor:
    """A factor from 0-based group numbers, with -1 for NA."""
    return Factor(
        storage.with_na(np.add(groups, 1, dtype=np.int32, casting="unsafe"), groups < 0), levels, names
    )
