"""Splitting data into groups, and summarising each."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function, given_as, shapes_of, simplified
from rlike.base.frames.data_frame import as_data_frame
from rlike.base.frames.rows import complete_cases
from rlike.base.linalg.matrices import t
from rlike.base.vectors.building import c, flattened
from rlike.base.vectors.factors import as_factor, cells_of, crossed, factor
from rlike.base.vectors.ordering import order
from rlike.base.vectors.sequences import own_length
from rlike.base.vectors.sets import duplicated, unique
from rlike.base.vectors.sums import mean
from rlike.language import export
from rlike.language.code import Formula, formula_of, is_formula
from rlike.language.dispatch import users_method
from rlike.language.evaluator import evaluate
from rlike.numeric.arrays import Ints
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.vectors.sorting import members_of_groups
from rlike.syntax.tree import Call, Node, children
from rlike.values import (
    Array,
    Classed,
    DataFrame,
    Factor,
    List,
    RError,
    RStops,
    Unsupported,
    Value,
    Vector,
    as_atomic,
    as_value,
    warn,
)
from rlike.values.indexing.extraction import extract
from rlike.values.indexing.subscripts import ALL
from rlike.values.inputs import as_text, numeric_matrix
from rlike.values.types import storage
from rlike.values.types.list_array import ListArray
from rlike.values.types.scalars import NA
from rlike.values.types.vector import Labels, labels_at, plain_vector


def _as_factors(f: Any) -> tuple[list[Factor], Labels]:
    """One grouping or several, and their names. A Python list of vectors is several."""
    if isinstance(f, Vector):
        return [f if isinstance(f, Factor) else factor(f)], None
    is_several = isinstance(f, list | tuple) and f and all(np.ndim(item) == 1 for item in f)
    value = List(f) if is_several else as_value(f)
    groupings = value if isinstance(value, List) else List([value])
    return list(map(as_factor, groupings)), groupings.r_names


def _for_each_group(x: Value, members: Sequence[Ints], FUN: Any, args: Any, kwargs: dict[str, Any]) -> List:
    function = given_as("X[[i]]", as_function(FUN))
    return List(function(part, *args, **kwargs) for part in _parts(x, members))


def _parts(x: Value, members: Sequence[Ints]) -> Iterator[Any]:
    """The rows or elements of each group, by the script's own `[` if the class has one."""
    if not isinstance(x, DataFrame) and users_method("[", x):
        return (x[Vector(positions + 1)] for positions in members)
    if type(x) is Vector and not (x.attributes or x._origin):
        # Members need no check of their range.
        return (plain_vector(x._data[positions], labels_at(x.r_names, positions)) for positions in members)
    return map(x.take_rows if isinstance(x, DataFrame) else x.take, members)


def _summands(node: Node) -> list[Node]:
    is_sum = isinstance(node, Call) and node.name == "+"
    return [part for each in children(node)[1:] for part in _summands(each)] if is_sum else [node]


def variables_of(formula: Formula, data: Value) -> List:
    """The values of what a formula such as `~ a + b` adds up."""
    return List([evaluate(part, formula.scope, data) for part in _summands(formula[[len(formula)]].node)])


@export(generic=True, paired=("x", "f"))
def split(x: Any, f: Any, drop: bool = False, sep: str = ".") -> List:
    """A list with the elements, or rows, at each level of a factor or of several."""
    value = as_value(x, copy=False)
    if isinstance(f, Formula) or (isinstance(f, str) and f.lstrip().startswith("~")):
        f = variables_of(formula_of(f, "f"), value)
    grouping = crossed(_as_factors(f)[0], as_text(sep, "sep"))
    grouping = factor(grouping) if drop else grouping
    size = value.n_rows if isinstance(value, DataFrame) else own_length(value)
    if size and not len(grouping):
        raise RStops(f"there are no group labels for the {size} observations")
    if size and size % len(grouping):
        warn(f"{len(grouping)} group labels do not fit evenly into {size} observations")
    members = members_of_groups(storage.recycled(grouping.groups(), size), len(grouping.levels))
    return List([*_parts(value, members)], grouping.levels)


@export(r_name="split.data.frame", paired=("x", "f"))
def split_data_frame(x: Any, f: Any, drop: bool = False, sep: str = ".") -> List:
    """The rows at each level, of a matrix too."""
    value = as_value(x, copy=False)
    if not isinstance(value, Array) or value.ndim != 2:
        return split(x, f, drop, sep)
    groups = split(Vector(np.arange(1, value.shape[0] + 1)), f, drop, sep)
    return List((extract(value, (rows, ALL), drop=False) for rows in groups), groups.r_names)


@export(calls=True, returns="vector", paired=("X", "INDEX"), order=("INDEX",))
def tapply(
    X: Any, INDEX: Any, FUN: Any = None, *args: Any, default: Any = NA, simplify: bool = True, **kwargs: Any
) -> Any:
    """A function's result for each group, as an array with one dimension for each factor."""
    factors, titles = _as_factors(INDEX)
    value = as_value(X, copy=False)
    if any(len(f) != (value.n_rows if isinstance(value, DataFrame) else len(value)) for f in factors):
        raise (RError if value.explicit_class else RStops)(
            "'X' and each factor in 'INDEX' must have the same length"
        )
    if FUN is None:
        return Vector(crossed(factors).data)
    shape = [len(f.levels) for f in factors]
    require_memory(20 * math.prod(shape), "the combinations of levels")
    parts = members_of_groups(cells_of(factors), math.prod(shape))
    filled = [cell for cell, part in enumerate(parts) if len(part)]
    results = _for_each_group(value, [parts[cell] for cell in filled], FUN, args, kwargs)
    if simplify and all(isinstance(x, Vector) and len(x) == 1 for x in shapes_of(results.elements)):
        cells = values = as_atomic(flattened(results.elements, None, use_names=False))
        if len(filled) < len(parts) or default is not NA or isinstance(values, Classed):
            cells = Vector(storage.recycled(as_atomic(default, "default").flat, len(parts)))
            cells[Vector(np.array(filled, np.intp) + 1)] = values
        data = cells.data.reshape(shape, order="F")
        return Array(data, [f.levels for f in factors], titles)
    found = dict(zip(filled, results))
    return ListArray(map(found.get, range(len(parts))), shape, [f.levels for f in factors], titles)


@export(calls=True, rows=("x",), paired=("...",))
def ave(x: Any, *groupings: Any, FUN: Any = mean) -> Any:
    """Each element replaced by its group's mean, or by another function of its group."""
    result, function = as_atomic(x).copy(), as_function(FUN)
    positions = Vector(np.arange(1, len(result) + 1))
    for members in split(positions, List(groupings)) if groupings else [positions]:
        if len(members):
            result[members] = function(result[members])
    return result


@export(paired=("x", "group"))
def rowsum(x: Any, group: Any, reorder: bool = True, na_rm: bool = False) -> Any:
    """Column sums within each group of rows. The groups are sorted, or else come as they first appear."""
    numbers, grouping = numeric_matrix(x), factor(group, exclude=None)
    if not reorder:
        grouping = factor(grouping, unique(Vector(grouping.texts())), exclude=None)
    if len(grouping) != len(numbers.data):
        raise RStops(f"'group' has {len(grouping)} labels for {len(numbers.data)} rows")
    data = np.where(np.isnan(numbers.data), 0, numbers.data) if na_rm else numbers.data
    groups = grouping.groups()
    # R too adds these in plain doubles, row after row.
    sums = np.empty((len(grouping.levels), data.shape[1]), order="F")
    for j, column in enumerate(data.T):
        sums[:, j] = np.bincount(groups, column, len(sums))
    if np.isnan(sums).any():
        rows, columns = np.nonzero(storage.is_true_na(data))
        sums[groups[rows], columns] = storage.NA_DOUBLE
    is_whole = as_value(x, copy=False).r_type == "integer"
    result = Array(
        storage.coerce(sums, "integer") if is_whole else sums, (grouping.levels, numbers.column_names)
    )
    return as_data_frame(result) if isinstance(as_value(x, copy=False), DataFrame) else result


@export(generic=True, quoting=True, calls=True, masks=("subset",), paired=("x", "by"))
def aggregate(x: Any, by: Any, FUN: Any, *args: Any, **kwargs: Any) -> DataFrame:
    """A function of each column within groups, given as `by=list(g=g)` or by a formula.

    >>> aggregate("mpg ~ am", mtcars, mean)
      am      mpg
    1  0 17.14737
    2  1 24.39231
    """
    if is_formula(by):
        return aggregate(by, x, FUN, *args, **kwargs)
    value, groupings = as_value(x), List(by) if isinstance(by, list | tuple) else as_value(by)
    if not isinstance(groupings, List):
        raise RStops("'by' must be a list of grouping variables: write by=list(group)")
    frame = DataFrame({"x": value}) if isinstance(value, Vector) and value.ndim == 1 else as_data_frame(value)
    names = [name or f"Group.{j}" for j, (name, _) in enumerate(groupings.named_elements(), 1)]
    keys = DataFrame(groupings, names, n_rows=frame.n_rows)
    if keys.n_rows != frame.n_rows or not frame.n_rows or not len(keys):
        raise RError(f"'x' has {frame.n_rows} rows, and each variable in 'by' needs as many, at least one")
    known = np.flatnonzero(complete_cases(keys).data)
    in_order = known[order(*(key.take(known) for key in reversed(keys))).zero_based()]
    starts = np.flatnonzero(duplicated(keys.take_rows(in_order)).data == 0)
    members = np.split(in_order, starts[1:])
    summaries = [_summary_column(_for_each_group(column, members, FUN, args, kwargs)) for column in frame]
    # A group is no row of the data, so its key forgets where it stood.
    groups = [key.like(key.data) for key in keys.take_rows(in_order[starts])]
    return DataFrame([*groups, *summaries], [*names, *frame.column_names()])


def _summary_column(results: List) -> Any:
    are_classed = all(isinstance(x, Classed) and len(x) == 1 for x in results)
    column = c(*results) if are_classed and len(results) else simplified(results)
    if isinstance(column, ListArray):
        raise Unsupported("'FUN' must not give lists of several elements: use unlist() in it")
    return t(column) if isinstance(column, Array) else column
