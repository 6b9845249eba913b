"""The subscripts that loops use at every step, as NumPy's: those within range.

`quick_extraction` and `quick_assignment` answer only where the full rules would give the same, and otherwise
hand over to them.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.values.indexing.subscripts import ALL, all_but, is_empty
from rlike.values.types import hooks
from rlike.values.types.frame import DataFrame
from rlike.values.types.scalars import PLAIN_NUMBERS, Integer, Text, Whole
from rlike.values.types.single import ONES
from rlike.values.types.storage import DOUBLE, INTEGER, LOGICAL, has_na
from rlike.values.types.vector import Labels, Positions, Vector

# A subscript out of range, or one that is NA, infinite or beyond any double.
MISSED = (IndexError, ValueError, OverflowError)
WHOLE = frozenset((int, Whole, Integer))
# NumPy subtracts an array sooner than a Python number.
ONE = np.array(1, dtype=np.intp)
_INDEX, _BOOL = ONE.dtype, np.dtype(bool)


def position(key: Any, names: Labels = None) -> int:
    """The 0-based position that one positive number or name selects. It is negative for any other key."""
    kind = type(key)
    if kind in PLAIN_NUMBERS:
        return int(key) - 1
    if kind in ONES:
        return int(key._number) - 1
    if (kind is Positions or kind is Vector) and key._data.size == 1 and key._data.dtype in (INTEGER, DOUBLE):
        return int(key._data.item()) - 1
    return names.tolist().index(name) if names is not None and (name := one_name(key)) else -1


def one_name(key: Any) -> str:
    """The one name that a key gives, and otherwise an empty string."""
    if type(key) is Vector and key._data.size == 1 and not key.attributes:
        key = key._data.item()
    return str(key) if type(key) is str or type(key) is Text else ""


def several(key: Any, extent: int) -> Any:
    """A NumPy index for a range, a full mask, or positions in range to keep or drop. Otherwise None."""
    kind = type(key)
    if kind is slice:
        first, last = key.start, key.stop
        if first is None or key.step is not None:
            return ALL if is_empty(key) else None
        first = first.real if type(first) in WHOLE else _whole(first)
        last = last.real if type(last) in WHOLE else _whole(last)
        return slice(first - 1, last) if 0 < first <= last <= extent else None
    if kind in PLAIN_NUMBERS or kind in ONES:
        number = key._number if kind in ONES else key.real
        return all_but(-int(number) - 1, extent) if -extent <= number <= -1 else None
    if (kind is not Vector and kind is not Positions) or (data := key._data).dtype.kind not in "if":
        return None
    if data.dtype == LOGICAL:
        return data.view(_BOOL).nonzero()[0] if len(data) == extent > 0 and not has_na(data) else None
    lowest = data.item(data.argmin())
    # NumPy itself refuses a position past the end.
    if lowest >= 1 and (data.dtype is INTEGER or data.item(data.argmax()) <= extent):
        return data.astype(_INDEX) - ONE
    is_dropping = -extent <= lowest and data.item(data.argmax()) <= -1
    return all_but(~data.astype(_INDEX), extent) if is_dropping else None


def _whole(end: Any) -> int:
    """The end of a range, or 0 if it is not a whole number."""
    number = end._number if type(end) in ONES else end.real if type(end) in PLAIN_NUMBERS else 0
    return int(number) if number % 1 == 0 else 0


def cells_by_rows(x: Any, key: Any) -> tuple[Any, ...] | None:
    """The NumPy index for a matrix that has the positions of one of an array's elements in each row."""
    data, shape = key._data, x._data.shape
    if x.attributes or x._origin or key.attributes or key._origin or data.dtype not in (INTEGER, DOUBLE):
        return None
    if len(shape) < 2 or data.shape[1:] != (len(shape),):
        return None
    is_inside = data.item(data.argmin()) >= 1 and data.item(data.argmax()) <= max(shape)
    return tuple(data.T.astype(_INDEX) - ONE) if is_inside else None


def cell_of_array(x: Any, key: Any) -> tuple[int, ...] | None:
    """The NumPy index of one element of an array, by one subscript or by one for each dimension."""
    keys = key if type(key) is tuple and len(key) == x._data.ndim else (key,)
    if x.attributes or not PLAIN_NUMBERS.issuperset(map(type, keys)):
        return None
    index = tuple([int(each) - 1 for each in keys])
    if min(index) < 0:
        return None
    if len(index) == x._data.ndim:
        return index
    return divmod(index[0], len(x._data))[::-1] if x._data.ndim == 2 and x._data.size else None


def cell_of_frame(x: Any, key: tuple[Any, ...]) -> tuple[Vector, int] | None:
    """The column and the 0-based row of one cell of a data frame."""
    if type(x) is not DataFrame or len(key) != 2 or type(key[0]) not in PLAIN_NUMBERS or hooks.has_methods(x):
        return None
    i, across = int(key[0]) - 1, key[1]
    if isinstance(across, str) and across:
        j = x.column_names().index(across)
    else:
        j = int(across) - 1 if type(across) in PLAIN_NUMBERS else -1
    is_cell = 0 <= i < x.n_rows and j >= 0 and type(x.elements[j]) is Vector and not x.elements[j].attributes
    return (x.elements[j], i) if is_cell else None
