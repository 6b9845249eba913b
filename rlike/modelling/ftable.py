"""Tables of many variables, laid flat."""

from __future__ import annotations

import itertools
import math
from typing import Any, NoReturn

import numpy as np

from rlike.base.frames.contingency_tables import table
from rlike.base.frames.data_frame import as_data_frame
from rlike.base.linalg.matrices import axes_of
from rlike.base.vectors.coercion import as_matrix, as_table
from rlike.base.vectors.sequences import head, tail
from rlike.language import export, method
from rlike.language.call_sites import call_site, quoted
from rlike.language.code import formula_of
from rlike.language.generics import render
from rlike.language.matching import dots, named
from rlike.modelling.grouped import xtabs
from rlike.printing.cells import cells, padded
from rlike.printing.layouts import lines
from rlike.values import Array, DataFrame, List, RError, Table, Unsupported, as_value
from rlike.values.inputs import as_digits, as_text
from rlike.values.types.scalars import NA


@export(generic=True, quoting=True, labels=True, masks=("subset",))
def ftable(*x: Any, exclude: Any = NA, row_vars: Any = None, col_vars: Any = None, **named_x: Any) -> Array:
    """A table with `row_vars` down the side and `col_vars`, by default the last variable, across the top.

    It takes a table, a data frame, factors, or a formula "across ~ down" with its data.
    """
    given = dots(x, named_x)
    counts = as_value(given[0][1]) if len(given) == 1 else None
    if not isinstance(counts, Array):
        texts = call_site().dots()
        variables = (
            named(tag, each) if tag else quoted(each, text or "") for (tag, each), text in zip(given, texts)
        )
        counts = table(*variables, exclude=exclude)
    return _flattened(_as_table(counts), row_vars, col_vars)


@method(ftable, str)
def _ftable_formula(formula: str, data: Any = None, subset: Any = None) -> Array:
    sides = [[name.strip(" `") for name in side.split("+")] for side in formula_of(formula).text().split("~")]
    if len(sides) != 2 or sides == [["."], ["."]] or [""] in sides:
        raise RError(
            "the formula must name the column variables on its left and the row variables on its right"
        )
    across, down = (None if side == ["."] else side for side in sides)
    counts = as_value(data)
    if not isinstance(counts, Array):
        counts = xtabs(
            "~ " + (" + ".join(f"`{name}`" for name in down + across) if down and across else "."),
            data,
            subset,
        )
    elif subset is not None:
        raise RError("'subset' needs a data frame, not a table")
    return _flattened(_as_table(counts), down, across)


def _variables(x: Array) -> tuple[List, List]:
    down, across = (as_value(x.attributes.get(name)) for name in ("row.vars", "col.vars"))
    if not (isinstance(down, List) and isinstance(across, List)):
        raise RError("an ftable must have the attributes 'row.vars' and 'col.vars'")
    return down, across


@method(as_table, "ftable")
def _as_table(x: Array) -> Table:
    if "ftable" not in x.r_class:
        return Table(x.data, x.dimnames, x.axis_names)
    titles, levels = zip(*(pair for side in _variables(x) for pair in side.named_elements()))
    return Table(x.data.reshape([*map(len, levels)]), [each.texts() for each in levels], titles)


@method(as_data_frame, "ftable")
def _as_frame(x: Array, **options: Any) -> DataFrame:
    return as_data_frame(_as_table(x), **options)


@method(as_matrix, "ftable")
def _as_matrix(x: Array, sep: Any = "_") -> Array:
    join, sides = as_text(sep, "sep").join, _variables(x)
    labels = [list(map(join, itertools.product(*(each.texts() for each in side)))) for side in sides]
    return Array(x.data, labels, [join(name for name, _ in side.named_elements()) for side in sides])


@method(head, "ftable")
@method(tail, "ftable")
def _end(x: Array, n: Any = 6) -> NoReturn:
    raise Unsupported("the ends of an ftable are not supported: take those of as_matrix(x)")


def _flattened(x: Table, row_vars: Any, col_vars: Any) -> Array:
    if x.r_type not in ("integer", "double") or any(labels is None for labels in x.dimnames):
        raise RError("the table must hold numbers, and have labels along each dimension")
    down = None if row_vars is None else axes_of(x, row_vars, "row_vars")
    across = [x.ndim - 1] if col_vars is None else axes_of(x, col_vars, "col_vars")
    if down is None:
        down = [axis for axis in range(x.ndim) if axis not in across]
    elif col_vars is None:
        across = [axis for axis in range(x.ndim) if axis not in down]
    if len({*down, *across}) < len(down) + len(across):
        raise RError("a variable can be only once in 'row_vars' and 'col_vars'")
    summed = [axis for axis in range(x.ndim) if axis not in down + across]
    shape = [math.prod(x.shape[axis] for axis in axes) for axes in (down, across, summed)]
    data = x.data.transpose(down + across + summed).reshape(shape).sum(axis=2, dtype=x.data.dtype)
    titles = x.axis_names or [""] * x.ndim
    sides = [List((x.dimnames[k] for k in axes), [titles[k] for k in axes]) for axes in (down, across)]
    return Array(data, attributes={"row.vars": sides[0], "col.vars": sides[1], "class": ("ftable",)})


def _nested_labels(variables: List) -> list[list[str]]:
    """For each variable, a label wherever its level changes, with the last variable changing fastest."""
    levels = [[str(level or "NA") for level in each.texts()] for each in variables]
    places = list(itertools.product(*(range(len(each)) for each in levels)))
    return [
        ["" if any(place[k + 1 :]) else own[place[k]] for place in places] for k, own in enumerate(levels)
    ]


@method(render, "ftable")
def _render_ftable(x: Array, digits: Any = None, zero_print: Any = "0") -> str:
    down, across = _variables(x)
    shown = np.array(
        padded(cells(x.flat, None if digits is None else as_digits(digits, minimum=1))), dtype=object
    )
    if as_text(zero_print, "zero_print") != "0":
        shown[x.flat == 0] = zero_print
    above, headings = [""] * len(across), _nested_labels(across)
    stubs = [
        [*above, title, *labels] for (title, _), labels in zip(down.named_elements(), _nested_labels(down))
    ]
    stubs.append([*(title for title, _ in across.named_elements()), *[""] * (x.shape[0] + 1)])
    bodies = [
        [*(labels[j] for labels in headings), "", *column]
        for j, column in enumerate(shown.reshape(x.shape, order="F").T)
    ]
    return lines(map(" ".join, zip(*(padded(each, "left") for each in stubs), *map(padded, bodies))))
