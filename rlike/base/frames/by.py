"""A function of each group of rows, and what else is done group by group."""

from __future__ import annotations

import itertools
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function, given_as
from rlike.base.frames.data_frame import as_data_frame
from rlike.base.frames.grouping import split, tapply
from rlike.base.vectors.factors import factor
from rlike.base.vectors.ordering import order
from rlike.base.vectors.sums import mean
from rlike.language import export, method
from rlike.language.call_sites import argument_text
from rlike.language.generics import render
from rlike.values import Array, DataFrame, Factor, List, RError, Vector, as_atomic, as_value
from rlike.values.settings import settings
from rlike.values.types.frame import column_rows
from rlike.values.types.list_array import ListArray
from rlike.values.types.vector import Labels


@export(quoting=True, calls=True, paired=("data", "INDICES"))
def by(data: Any, INDICES: Any, FUN: Any, *args: Any, simplify: bool = True, **kwargs: Any) -> Any:
    """A function's result for the rows at each level of a factor, or of a list of factors.

    >>> by(mtcars.mpg, mtcars.am, median)[2]
       1
    22.8
    """
    value, groupings = as_value(data), as_value(INDICES)
    if is_matrix := isinstance(value, Array) and value.ndim > 1:
        value = as_data_frame(value)
    if not isinstance(groupings, List):
        groupings = List({"INDICES" if is_matrix else argument_text("INDICES"): groupings})
    result = tapply(
        value, groupings, given_as("dd[x, ]", as_function(FUN)), *args, simplify=simplify, **kwargs
    )
    result.attributes["class"] = ("by",)
    return result


@method(render, "by")
def _render_by(x: Any, **options: Any) -> str:
    shape = x.cell_numbers if isinstance(x, ListArray) else x
    if not isinstance(shape, Array):
        raise RError("a result of by() must have dimensions")
    headings = [
        [f"{title}: {level}\n" for level in (() if levels is None else levels)]
        for title, levels in zip(shape.axis_names or [""] * shape.ndim, shape.dimnames)
    ]
    rule = "-" * int(0.75 * settings["width"]) + " \n"
    return rule.join(
        "".join(heading[::-1]) + ("NULL\n" if cell is None else render(as_value(cell), **options))
        for heading, cell in zip(itertools.product(*headings[::-1]), x)
    )


@export(generic=True, calls=True)
def reorder(
    x: Any, X: Any, FUN: Any = mean, *args: Any, order: bool | None = None, decreasing: bool = False,
    **kwargs: Any,
) -> Factor:  # fmt: skip
    """A factor with its levels sorted by a function of the values of `X` at each.

    >>> levels(reorder(iris.Species, iris.Sepal_Width))
    [1] "versicolor" "virginica"  "setosa"
    """
    groups = as_atomic(x)
    scores = as_atomic(tapply(X, groups, FUN, *args, **kwargs), "the result of FUN")
    result = factor(groups, _labels_by_value(scores, decreasing), ordered=order)
    result.attributes["scores"] = scores
    return result


def _labels_by_value(scores: Vector, decreasing: bool) -> Labels:
    return scores.take(order(scores, decreasing=decreasing).zero_based()).r_names


@export(order=("f",))
def unsplit(value: Any, f: Any, drop: bool = False) -> Any:
    """The inverse of `split`: the pieces put back in the order of `f`."""
    pieces, groupings = as_value(value), as_value(f)
    if not isinstance(pieces, List) or not len(pieces):
        raise RError("'value' must be a list of pieces, as split() gives")
    size = len(
        as_value(groupings.elements[0]) if isinstance(groupings, List) and len(groupings) else groupings
    )
    first, nowhere = as_value(pieces.elements[0]), np.full(size, -1)
    if not isinstance(first, DataFrame):
        result = first.take(nowhere)
        result.r_names = None
        return set_split(result, f, drop, value=pieces)
    if not all(isinstance(piece, DataFrame) for piece in pieces):
        raise RError("'value' must hold only data frames, or none")
    blank = DataFrame([column_rows(column, nowhere) for column in first], first.r_names, n_rows=size)
    labels = unsplit(List(Vector(piece.row_labels()) for piece in pieces), f, drop)
    return DataFrame(set_split(blank, f, drop, value=pieces).elements, first.r_names, labels.flat)


@export(r_name="split<-")
def set_split(x: Any, f: Any, drop: bool = False, *, value: Any) -> Any:
    """R's `split(x, f) <- value`, as a new value."""
    result = as_value(x).copy()
    size = result.n_rows if isinstance(result, DataFrame) else len(result)
    for members, piece in zip(split(np.arange(1, size + 1), f, drop), itertools.cycle(as_value(value))):
        if len(members):
            result[(members, slice(None)) if isinstance(result, DataFrame) else members] = piece
    return result
