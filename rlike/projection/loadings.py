"""Loadings: a matrix that prints with its small entries left blank."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export, method
from rlike.language.generics import render
from rlike.numeric.arrays import Floats, Ints
from rlike.printing.cells import number_cells, padded
from rlike.values import Array, List, RError, as_value
from rlike.values.indexing.extraction import field
from rlike.values.inputs import as_digits, as_flag, as_number
from rlike.values.types import storage
from rlike.values.types.vector import labels_at

# With `sort`, a variable belongs to the component on which it loads by more than this.
_DOMINANT = 0.5


class Loadings(Array):
    """The weight of each variable (row) in each component (column)."""

    R_CLASS = ("loadings",)

    def __getitem__(self, key: Any) -> Any:
        """As in R, even the whole is a plain matrix, which prints all its entries."""
        found = super().__getitem__(key)
        return Array(found.data, found.dimnames) if isinstance(found, Loadings) else found


def as_loadings(matrix: Array) -> Loadings:
    return Loadings(matrix.data, matrix.dimnames, attributes={"class": ("loadings",)})


@export
def loadings(x: Any) -> Any:
    """The loadings of a `princomp` fit. A `prcomp` fit has none: its axes are in `rotation`."""
    fit = as_value(x)
    if not isinstance(fit, List):
        raise RError(f"'x' must be a fitted model, not a {fit.r_class[0]}")
    return field(fit, "loadings")


def blanked_table(x: Array, digits: Any, cutoff: Any) -> str:
    """The heading and the rounded loadings, with those below `cutoff` blank."""
    values = x.doubles().ravel()
    cells = storage.strings(padded(number_cells(values.round(as_digits(digits)) + 0.0)))
    cells[np.abs(values) < as_number(cutoff, "cutoff")] = " " * len(cells[0])
    return "\nLoadings:\n" + render(Array(cells.reshape(x.shape), x.dimnames), quote=False)


@method(render, Loadings, "loadings")
def _render(x: Loadings, digits: Any = 3, cutoff: Any = 0.1, sort: Any = False) -> str:
    values, (variables, factors) = x.doubles(), x.dimnames
    if as_flag(sort, "sort"):
        order = _by_dominant_component(values)
        values, variables = values[order], labels_at(variables, order)
    with np.errstate(over="ignore"):
        squares = (values**2).sum(axis=0)
    rows = {"SS loadings": squares, "Proportion Var": squares / len(values)}
    if len(squares) > 1:
        rows["Cumulative Var"] = np.cumsum(squares / len(values))
    explained = Array(np.array(list(rows.values())).round(as_digits(digits)), (list(rows), factors))
    return f"{blanked_table(Array(values, (variables, factors)), digits, cutoff)}\n{render(explained)}"


def _by_dominant_component(values: Floats) -> Ints:
    sizes = np.abs(values)
    groups = np.where(sizes.max(axis=1) < _DOMINANT, sizes.shape[1], sizes.argmax(axis=1))
    return np.argsort(groups, kind="stable")
