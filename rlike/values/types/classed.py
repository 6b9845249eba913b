"""The protocol of a classed vector: one whose storage stands for something else, such as levels or days."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np

from rlike.numeric.arrays import AnyArray
from rlike.values.conditions import RError, RStops
from rlike.values.types.vector import LabelsLike, Value, Vector, as_labels


class Classed(Vector):
    """Subscripts, `c`, `rbind`, `rep`, `split`, operators and summaries know a class only by these:

    - `r_size` and `take_rows` size and slice it, as they do any value;
    - `like` restores the class to storage that was drawn from it, and `without_unused` is `drop = TRUE`;
    - `cast` turns what is assigned into it into its storage, and `combined` joins it with others,
      as `stacked` does for the columns of data frames;
    - `operate` applies a binary operator, and `allows` says which functions act on the storage as it is;
    - `texts` and `plain` are as.character and as.vector, and `stripped` is what is left without the class.
    """

    # The attributes that belong to the class, and so survive a subscript.
    KEPT: ClassVar[tuple[str, ...]] = ("class",)
    # The functions that take the storage and give storage of the same class.
    ALLOWED: ClassVar[frozenset[str]] = frozenset()
    SURVIVES_UNLIST: ClassVar[bool] = False

    @property
    def has_numbers(self) -> bool:
        return False

    def allows(self, function: str) -> bool:
        return function in self.ALLOWED

    def like(self, data: AnyArray, names: LabelsLike = None) -> Self:
        twin = self.with_data(data)
        twin.r_names = as_labels(names)
        vars(twin).pop("_origin", None)
        twin.attributes = {name: x for name, x in self.attributes.items() if name in self.KEPT}
        return twin

    def scalar(self, position: int) -> Self:
        """No Python scalar carries the class, so an element is a vector of length 1."""
        return self.like(self._data[[position]])

    def stacked(self, parts: Sequence[Vector]) -> Vector:
        """One column from several, the first of which is this."""
        return self.like(np.concatenate([self.cast(part) for part in parts]))

    def without_unused(self) -> Vector:
        """What a subscript with `drop = TRUE` leaves."""
        return self

    def operate(self, symbol: str, x: Vector, y: Vector) -> Vector:
        """A binary operator, of which this is one operand."""
        raise RError(f"'{symbol}' has no meaning for a {self.r_class[0]}")

    def unclassed(self) -> Value:
        """R's unclass."""
        return Vector(
            self.data, self.r_names, {name: x for name, x in self.attributes.items() if name != "class"}
        )

    def field(self, name: str) -> Any:
        """R's `x$name`."""
        raise RStops(f"a {self.r_class[0]} vector has no fields: use x[['{name}']] for an element")
