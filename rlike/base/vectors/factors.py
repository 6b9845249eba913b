"""Making factors and changing their levels."""

from __future__ import annotations

import itertools
import math
from typing import Any

import numpy as np

from rlike.base.vectors.ordering import order
from rlike.base.vectors.sets import distinct_elements, match_positions
from rlike.language import export
from rlike.numeric.arrays import AnyArray, Ints
from rlike.numeric.execution.memory import require_memory
from rlike.values import (
    Classed,
    DataFrame,
    Factor,
    Integer,
    List,
    Positions,
    RError,
    RStops,
    Vector,
    as_atomic,
    as_value,
)
from rlike.values.collation import collation_key
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_count, as_digits, as_flag, as_text, numeric_vector
from rlike.values.types import storage
from rlike.values.types.factor import factor_from
from rlike.values.types.scalars import NA

# NumPy codes more numbers than this the sooner.
_FEW = 1000


@export(rows=("x",))
def factor(
    x: Any = None, levels: Any = None, labels: Any = None, exclude: Any = NA, ordered: Any = None
) -> Factor:
    """A factor whose levels are, by default, the sorted distinct values.

    >>> factor(c("b", "a", "b"))
    [1] b a b
    Levels: a b
    """
    value = as_atomic(x, copy=False)
    result = _plain_factor(value, levels) if exclude is NA or exclude is None else None
    if result is None:
        result = _any_factor(value, levels, exclude)
        if levels is not None and labels is None and len(set(result.levels.tolist())) < len(result.levels):
            raise RStops("the levels of a factor must differ")
    if labels is not None:
        given, texts = as_atomic(labels, "labels").texts(), result.levels
        if len(given) not in (1, len(texts)):
            raise RStops(f"{len(given)} labels were given for {len(texts)} levels")
        numbered = [f"{'NA' if given[0] is None else given[0]}{i + 1}" for i in range(len(texts))]
        result = _relabelled(result, given if len(given) == len(texts) else storage.strings(numbered))
    result.ordered = getattr(value, "ordered", False) if ordered is None else as_flag(ordered, "ordered")
    return result


def _plain_factor(x: Vector, levels: Any) -> Factor | None:
    """Text, or a few numbers, coded by a dictionary. None if there is an NA, or two levels are alike."""
    data = x._data
    is_text = data.dtype.kind == "O"
    if type(x) not in (Vector, Positions, Factor) or data.ndim > 1 or data.dtype.kind == "c":
        return None
    if not is_text and (len(data) > _FEW or storage.has_na(data)):
        return None
    items = data.tolist()
    if None in (distinct := [*dict.fromkeys(items)]):
        return None
    if levels is None:
        distinct.sort(key=collation_key if is_text else None)
    own = x.like(np.array(distinct, data.dtype)).texts()
    texts = own if levels is None else as_atomic(levels, "levels").texts()
    code_of = dict(zip(texts.tolist(), itertools.count(1)))
    if len(code_of) < len(texts) or None in code_of:
        return None
    codes = dict(zip(distinct, map(code_of.get, own.tolist(), itertools.repeat(storage.NA_OF["integer"]))))
    return Factor(np.fromiter(map(codes.__getitem__, items), np.int32, len(items)), texts, x.r_names)


def _any_factor(x: Vector, levels: Any, exclude: Any) -> Factor:
    flat = x.like(x.flat)
    places, firsts = distinct_elements(flat)
    distinct = flat.take(places)
    if levels is None:
        texts, groups = _sorted_labels(distinct)
    else:
        texts = as_atomic(levels, "levels").texts()
        groups = match_positions(Vector(distinct.texts()), Vector(texts))
    codes = np.arange(1, len(texts) + 1, dtype=np.int32)
    if exclude is not NA or storage.has_na(texts):
        is_kept = match_positions(Vector(texts), Vector(as_atomic(exclude, "exclude").texts())) < 0
        texts, codes = texts[is_kept], storage.with_na(np.cumsum(is_kept), ~is_kept)
    code_at = np.empty(len(firsts), np.int32)
    code_at[places] = storage.take(codes, groups)
    return Factor(code_at[firsts], texts, x.r_names)


def _sorted_labels(distinct: Vector) -> tuple[AnyArray, Ints]:
    """The labels of distinct values in order, and which of them each value has."""
    ranked = order(distinct).data - 1
    labels, groups = distinct.take(ranked).texts(), np.empty(len(ranked), np.intp)
    groups[ranked] = np.arange(len(ranked))
    if distinct.r_type not in ("double", "complex") and not isinstance(distinct, Classed):
        return labels, groups
    # Numbers that differ beyond 15 digits share a label, and so do NA and a level called NA.
    places, firsts = distinct_elements(Vector(labels))
    return labels[places], np.searchsorted(places, firsts)[groups]


def _relabelled(x: Factor, labels: AnyArray) -> Factor:
    """One new label for each level. Equal labels merge, and NA removes a level."""
    merged = storage.strings(label for label in dict.fromkeys(labels) if label is not None)
    new_group = np.append(match_positions(Vector(labels), Vector(merged)), -1)
    result = factor_from(new_group[x.groups()], merged, x.r_names)
    result.ordered = x.ordered
    return result


@export(rows=("x",))
def as_factor(x: Any) -> Factor:
    """A factor as it is, or `factor(x)`."""
    value = as_atomic(x)
    return value if isinstance(value, Factor) else factor(value)


@export(rows=("x",))
def ordered(x: Any = None, levels: Any = None, labels: Any = None, exclude: Any = NA) -> Factor:
    """A factor whose levels have an order."""
    return factor(x, levels, labels, exclude, ordered=True)


@export
def gl(n: Any, k: Any, length: Any = None, labels: Any = None, ordered: bool = False) -> Factor:
    """A factor of `n` levels, each repeated `k` times."""
    n_levels, run = as_count(n, "n", 1), as_count(k, "k", 1)
    size = n_levels * run if length is None else as_count(length, "length")
    require_memory(3 * size + 10 * n_levels, f"a factor of length {size} with {n_levels} levels")
    codes = np.arange(size) // run % n_levels + 1
    texts = as_atomic(range(1, n_levels + 1) if labels is None else labels, "labels").texts()
    if len(texts) < n_levels:
        raise RStops(f"{len(texts)} labels were given for {n_levels} levels")
    return Factor(codes, texts, ordered=ordered)


@export(generic=True, returns="text")
def levels(x: Any) -> Vector | Any:
    """A factor's levels, or None."""
    value = as_value(x, copy=False)
    return Vector(value.levels) if isinstance(value, Factor) else value.attributes.get("levels")


@export(returns="count")
def nlevels(x: Any) -> int:
    """The number of levels."""
    return Integer(len(as_value(levels(x))))


@export(r_name="levels<-", generic=True, returns="elementwise")
def set_levels(x: Any, value: Any) -> Any:
    """R's `levels(x) <- value`, as a new factor. A named list maps new levels to old ones."""
    target, given = as_value(x).copy(), as_value(value)
    if not isinstance(target, Factor):
        target.attributes["levels"] = given.copy()
        return target
    if isinstance(given, List):
        new_of = {old: new for new, olds in given.named_elements() for old in as_atomic(olds).texts()}
        return factor(_relabelled(target, storage.strings(map(new_of.get, target.levels))), given.r_names)
    if len(given) < len(target.levels):
        raise RStops(f"{len(given)} levels were given for a factor that has {len(target.levels)}")
    return _relabelled(target, as_atomic(given).texts())


@export(generic=True, rows=("x",))
def droplevels(x: Any) -> Any:
    """A factor, or a data frame's factors, without the unused levels."""
    value = as_value(x)
    if isinstance(value, DataFrame):
        return value.with_columns(
            [factor(column) if isinstance(column, Factor) else column for column in value]
        )
    if not isinstance(value, Factor):
        raise RStops("'x' must be a factor or a data frame")
    return factor(value)


@export(rows=("x",))
def relevel(x: Any, ref: Any) -> Factor:
    """A factor with one level, given by name or number, moved to the front."""
    value = as_value(x)
    if not isinstance(value, Factor) or value.ordered:
        raise RStops("'x' must be an unordered factor")
    first = Vector(value.levels, value.levels)[[ref]]
    return factor(value, [first, *(level for level in value.levels if level != first)])


def group_of_each(x: Any, argument: str, count: int, allows_na: bool = True) -> Factor:
    """A factor with an element for each of `count` rows. None puts them all in one group."""
    groups: Factor = as_factor(np.ones(count) if x is None else as_atomic(x, argument))
    if len(groups) != count or (not allows_na and groups.is_na().any()):
        raise RError(f"'{argument}' must give a group for each of the {count} rows")
    return groups


def cells_of(factors: list[Factor]) -> Ints:
    """The 0-based combination of levels of each observation, the first factor varying fastest; -1 for NA."""
    if len({len(f) for f in factors}) != 1:
        raise RError(f"the grouping variables must have one length, but have {[len(f) for f in factors]}")
    # The codes count from 1, which is made good at the end.
    cells, first = factors[-1]._data.astype(np.intp), 1
    for f in factors[-2::-1]:
        cells, first = cells * len(f.levels) + f._data, first * len(f.levels) + 1
    cells -= first
    for f in factors:
        if storage.has_na(f._data):
            cells[f.is_na()] = -1
    return cells


def crossed(factors: list[Factor], sep: str = ".") -> Factor:
    """One factor with a level for each combination."""
    if len(factors) == 1 and not storage.has_na(factors[0].levels):
        return Factor(factors[0].data, factors[0].levels)
    require_memory(10 * math.prod(len(f.levels) for f in factors), "the combinations of levels")
    combinations = itertools.product(*(f.levels for f in reversed(factors)))
    return factor_from(cells_of(factors), (sep.join(map(str, levels[::-1])) for levels in combinations))


@export(labels=True)
def interaction(*factors: Any, drop: bool = False, sep: str = ".", lex_order: bool = False) -> Factor:
    """A factor with a level for each combination of some factors' levels."""
    given = list(factors[0]) if len(factors) == 1 and isinstance(factors[0], List) else factors
    parts = list(map(as_factor, given))
    longest = max(map(len, parts), default=0)
    if all(len(f) and not longest % len(f) for f in parts):
        parts = [f.like(storage.recycled(f.data, longest)) for f in parts]
    result = crossed(parts, as_text(sep, "sep"))
    if lex_order:
        result = factor(result, result.levels.reshape([len(f.levels) for f in parts], order="F").ravel())
    return factor(result) if drop else result


@export(generic=True, rows=("x",))
def cut(
    x: Any, breaks: Any, labels: Any = None, include_lowest: bool = False, right: bool = True,
    dig_lab: Any = 3, ordered_result: bool = False,
) -> Any:  # fmt: skip
    """The interval that each number falls in. `breaks` gives the edges, or a number of equal intervals."""
    numbers, edges = numeric_vector(x), numeric_vector(breaks, "breaks")
    edges = _equal_intervals(numbers, as_count(edges, "breaks", 2)) if len(edges) == 1 else np.sort(edges)
    edges = edges[~np.isnan(edges)]
    if len(edges) < 2 or (edges[1:] == edges[:-1]).any():
        raise stops_if(len(edges) > 1)("'breaks' must be two or more different numbers")
    groups = np.searchsorted(edges, numbers, "left" if right else "right") - 1
    if include_lowest:
        groups[numbers == edges[0 if right else -1]] = 0 if right else len(edges) - 2
    groups[groups == len(edges) - 1] = -1
    result = factor_from(
        groups, _interval_labels(edges, as_digits(dig_lab, "dig_lab", 1), right, include_lowest)
    )
    if labels is False:
        return Vector(result.data)
    if labels is not None:
        if len(as_value(labels)) != len(edges) - 1:
            raise RStops(f"{len(as_value(labels))} labels were given for {len(edges) - 1} intervals")
        result = _relabelled(result, as_atomic(labels, "labels").texts())
    result.ordered = ordered_result
    return result


def _equal_intervals(numbers: AnyArray, count: int) -> AnyArray:
    low, high = np.fmin.reduce(numbers, initial=np.nan), np.fmax.reduce(numbers, initial=np.nan)
    if not math.isfinite(low) or not math.isfinite(high):
        raise RStops("equal intervals need finite numbers in 'x'")
    require_memory(30 * count, f"breaks = {count} intervals")
    margin = (high - low or abs(low) or 1) / 1000
    ends = (low, high) if high > low else (low - margin, high + margin)
    edges = np.linspace(*ends, count + 1)
    edges[[0, -1]] = low - margin, high + margin
    return edges


def _interval_labels(edges: AnyArray, digits: int, right: bool, include_lowest: bool) -> list[str]:
    for precision in range(digits, max(digits, 12) + 1):
        ends = [
            " Inf" if edge == np.inf else f"{edge + 0:.{precision}g}".replace("inf", "Inf") for edge in edges
        ]
        if len(set(ends)) == len(ends):
            break
    else:
        return [f"Range_{i}" for i in range(1, len(edges))]
    labels = [f"({a},{b}]" if right else f"[{a},{b})" for a, b in itertools.pairwise(ends)]
    if include_lowest:
        end = 0 if right else -1
        labels[end] = f"[{labels[end][1:-1]}]"
    return labels


@export(order=("vec",))
def findInterval(
    x: Any, vec: Any, rightmost_closed: bool = False, all_inside: bool = False, left_open: bool = False
) -> Vector:
    """How many of the sorted `vec` lie at or below each number."""
    numbers, edges = numeric_vector(x), numeric_vector(vec, "vec")
    if np.count_nonzero(edges[1:] < edges[:-1]) or storage.has_na(edges):
        raise RStops("'vec' must be sorted, without NA")
    counts = edges.searchsorted(numbers, "left" if left_open else "right")
    if rightmost_closed and len(edges):
        counts[numbers == edges[0 if left_open else -1]] = 1 if left_open else len(edges) - 1
    if all_inside:
        counts = counts.clip(1, len(edges) - 1)
    return Vector(storage.with_na(counts, np.isnan(numbers)) if storage.has_na(numbers) else counts)


@export
def as_ordered(x: Any) -> Factor:
    """An ordered factor as it is, or `ordered(x)`."""
    value = as_atomic(x)
    return value if isinstance(value, Factor) and value.ordered else ordered(value)


@export
def addNA(x: Any, ifany: bool = False) -> Factor:
    """A factor in which NA is a level: always, or only `ifany` value is missing."""
    value = as_factor(x)
    if None in value.levels or (ifany and not value.is_na().any()):
        return value
    return factor(value, storage.strings([*value.levels, None]), exclude=None)
