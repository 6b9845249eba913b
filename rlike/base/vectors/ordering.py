"""Sorting, ranking, and finding positions."""

from __future__ import annotations

import itertools
import math
from typing import Any

import numpy as np

from rlike.language import export
from rlike.language.dispatch import users_method
from rlike.numeric.arrays import AnyArray, Ints
from rlike.numeric.random import stream
from rlike.numeric.statistics.ranks import Ranking, average_ranks
from rlike.values import Array, Classed, List, RStops, Table, Vector, as_atomic, as_value
from rlike.values.collation import text_ranks
from rlike.values.inputs import as_choice, as_flag, refuse_arguments
from rlike.values.types import storage
from rlike.values.types.scalars import NA
from rlike.values.types.single import single_position
from rlike.values.types.value import labels_at
from rlike.values.types.vector import Labels, Positions, positions_from

_COUNTING = np.arange(1, 1001, dtype=np.int32)
# NumPy would convert a Python 1 at each comparison.
_TRUE = np.array(1, storage.LOGICAL)


def _positions(found: Ints, length: int, names: Labels = None) -> Positions:
    """`positions_from` within a vector of some length. In a short one, a look-up starts sooner than a sum."""
    return Positions(_COUNTING[found], names) if length <= len(_COUNTING) else positions_from(found, names)


def sort_key(x: Vector) -> AnyArray:
    """Flat numbers in the order of the elements, with NaN for NA."""
    if (r_type := x.r_type) == "character":
        ranks = text_ranks(x.flat)
        return np.where(ranks < 0, np.nan, ranks)
    is_its_own_key = r_type == "complex" or (r_type != "double" and not storage.has_na(x._data))
    return x.flat if is_its_own_key else x.doubles().ravel(order="F")


def _where_missing_go(na_last: Any) -> bool | None:
    if type(na_last) is bool:
        return na_last
    return None if as_atomic(na_last, "na_last").is_na().tolist() == [True] else as_flag(na_last, "na_last")


@export(generic=True)
def xtfrm(x: Any) -> Any:
    """Numbers that sort as `x` does. A class's method for this serves `order` and `sort`."""
    value = as_atomic(x)
    if isinstance(value, Classed):
        return Vector(value.data, value.r_names)
    return value if value.has_numbers else rank(value, na_last="keep", ties_method="min")


@export(paired=("...",))
def order(*keys: Any, na_last: Any = True, decreasing: Any = False, method: str = "auto") -> Positions:
    """The positions that put the first key in order, with later keys breaking ties. The sort is stable."""
    by_code_point = as_choice(method, "method", ("auto", "shell", "radix")) == "radix"
    is_simple = (
        len(keys) == 1
        and type(keys[0]) is Vector
        and not keys[0].attributes
        and type(decreasing) is type(na_last) is bool
    )
    if is_simple and (data := keys[0]._data).dtype.kind in "ifO" and not storage.has_na(data):
        data = (
            data if keys[0].has_numbers else _code_point_key(keys[0]) if by_code_point else text_ranks(data)
        )
        return _positions((-data if decreasing else data).argsort(kind="stable"), len(data))
    keys = tuple(own(key) if (own := users_method("xtfrm", key)) else key for key in keys)
    vectors = [as_atomic(key, "...", copy=False) for key in keys]
    if len({len(vector) for vector in vectors}) > 1:
        raise RStops("the keys to order by differ in length")
    given = [decreasing] if type(decreasing) is bool else as_atomic(decreasing, "decreasing")
    flags = [as_flag(flag, "decreasing") for flag in given]
    directions = itertools.cycle(flags or [as_flag(decreasing, "decreasing")])
    missing_last = _where_missing_go(na_last)
    positions: Ints = np.arange(0)
    for turn, (vector, is_decreasing) in enumerate(reversed(list(zip(vectors, directions)))):
        key = _code_point_key(vector) if by_code_point and vector.r_type == "character" else sort_key(vector)
        key = key[positions] if turn else key
        ordering = (-key if is_decreasing else key).argsort(kind="stable")
        positions = positions[ordering] if turn else ordering
        if not missing_last and (n_missing := np.count_nonzero(np.isnan(key))):
            positions = positions[:-n_missing] if missing_last is None else np.roll(positions, n_missing)
    return _positions(positions, max(map(len, vectors), default=0))


@export
def sort_list(x: Any, *, na_last: Any = True, decreasing: bool = False) -> Positions:
    """`order` for a single key."""
    return order(x, na_last=na_last, decreasing=decreasing)


def _code_point_key(x: Vector) -> AnyArray:
    lost = storage.is_na(x.flat)
    return np.where(lost, np.nan, np.unique(np.where(lost, "", x.flat), return_inverse=True)[1])


@export(generic=True, returns=("rearranged", "elementwise"))
def sort(
    x: Any, decreasing: bool = False, na_last: Any = NA, method: str = "auto", index_return: bool = False
) -> Any:
    """The elements in order, by default without NA."""
    value: Any = x if users_method("xtfrm", x) else as_atomic(x, copy=False)
    if index_return and na_last is NA:
        # R counts positions among the values that are left.
        value = value[Vector(~value.is_na().ravel(order="F"))]
    if not isinstance(method, str):
        method = as_choice(method, "method", ("auto", "shell", "quick", "radix"))
    # Quicksort's order among ties would show in the positions.
    refuse_arguments("sort", method=method == "quick" and index_return)
    if (
        type(value) is Vector
        and value.r_type in ("double", "integer")
        and value.r_names is None
        and not value.attributes
        and value._origin is None
        and na_last is NA
        and not index_return
    ):
        ordered = np.sort(value.data[~value.is_na()])
        return Vector(ordered[::-1] if decreasing else ordered)
    if na_last is NA and type(value) is Vector and not (value.attributes or storage.has_na(value._data)):
        # With no NA to leave out, `order` has a shorter way.
        na_last = True
    positions = order(
        value, na_last=na_last, decreasing=decreasing, method="auto" if method == "quick" else method
    )
    result = value[positions] if getattr(value, "ndim", 1) == 1 else value.take(positions.zero_based())
    if index_return:
        return List({"x": result, "ix": positions})
    return None if x is None else result


@export(draws=True, rows=("x",))
def rank(x: Any, na_last: Any = True, ties_method: str = "average") -> Vector:
    """The rank of each element. `na_last="keep"` leaves NA as NA."""
    value = as_atomic(x, copy=False)
    ties = as_choice(ties_method, "ties_method", ("average", "first", "last", "random", "max", "min"))
    key = sort_key(value)
    lost = np.isnan(key) if storage.has_na(key) else None
    known = _ranks(key if lost is None else key[~lost], ties)
    keeps_na = isinstance(na_last, str) and as_choice(na_last, "na_last", ("keep",)) == "keep"
    missing_last = keeps_na or _where_missing_go(na_last)
    if lost is None:
        return Vector(known, value.r_names)
    if missing_last is None:
        return Vector(known, labels_at(value.r_names, ~lost))
    ranks = np.empty(len(key), dtype=known.dtype)
    ranks[~lost] = known + (0 if missing_last else lost.sum())
    ranks[lost] = np.arange(1, lost.sum() + 1) + (len(known) if missing_last else 0)
    return Vector(storage.with_na(ranks, lost & keeps_na), value.r_names)


def _ranks(key: AnyArray, ties: str) -> AnyArray:
    if ties == "average":
        return average_ranks(key)
    if ties in ("min", "max"):
        places, counts = Ranking.of(key)
        return np.asarray(np.cumsum(counts) - (counts - 1) * (ties == "min"))[places]
    turns = np.arange(len(key))
    among_ties = stream.uniforms(len(key)) if ties == "random" else turns if ties == "first" else -turns
    return np.argsort(np.lexsort((among_ties, key))) + 1


@export
def which(x: Any, arr_ind: bool = False, useNames: bool = True) -> Positions | Any:
    """The positions where a condition is TRUE; with `arr_ind`, a matrix of their rows and columns."""
    value = x if isinstance(x, Vector) else as_atomic(x, copy=False)
    if value._data.dtype != storage.LOGICAL or x is None:
        raise RStops(f"which() needs logical values, but was given {value.r_class[0]}")
    truths = value._data.ravel(order="F")
    found = (truths == _TRUE).nonzero()[0]
    if not (arr_ind and isinstance(value, Array)):
        return _positions(found, len(truths), labels_at(value.r_names, found) if useNames else None)
    coordinates = np.column_stack(np.unravel_index(found, value.shape, order="F"))
    rows = None if value.dimnames[0] is None else value.dimnames[0][coordinates[:, 0]]
    columns = value.axis_names or (
        ("row", "col") if value.ndim == 2 else [f"dim{i + 1}" for i in range(value.ndim)]
    )
    return Array(coordinates + 1, (rows, columns) if useNames else None)


def _first_extreme(x: Any, sign: int) -> Positions:
    if type(x) in (Vector, Array, Table) and (data := x._data).dtype.kind in "if" and 0 < data.size < 2**31:
        data = data if data.ndim == 1 else data.ravel(order="F")
        place = int(data.argmax() if sign > 0 else data.argmin())
        # A NaN would be the one found. An integer NA is the lowest, so it wins only if it is found too.
        if (best := data.item(place)) == best and (type(best) is float or best != storage.NA_OF[x.r_type]):
            if x.r_names is None:
                return single_position(place + 1)
            return Positions(np.array([place + 1], np.int32), x.r_names[place : place + 1])
    value = as_value(x, copy=False)
    if isinstance(value, List) and any(len(as_value(each, copy=False)) != 1 for each in value):
        raise RStops("a list or data frame has an extreme only if each element is one number: use unlist()")
    vector = as_atomic(list(value) if isinstance(value, List) else value)
    numbers = (
        vector.doubles().ravel(order="F") if vector.r_type in ("character", "complex") else sort_key(vector)
    )
    found = np.array([numbers.argmax() if sign > 0 else numbers.argmin()] if len(numbers) else [], np.intp)
    # Both stop at the first NaN.
    if len(found) and math.isnan(numbers[found[0]]):
        found = np.flatnonzero(numbers == (np.fmax if sign > 0 else np.fmin).reduce(numbers))[:1]
    return positions_from(found, labels_at(value.r_names, found))


@export
def which_max(x: Any) -> Positions:
    """The position of the first largest element."""
    return _first_extreme(x, 1)


@export
def which_min(x: Any) -> Positions:
    """The position of the first smallest element."""
    return _first_extreme(x, -1)
