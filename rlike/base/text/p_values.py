"""P-values and correlations as text."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.text.abbreviate import abbreviate
from rlike.base.text.arguments import labelled_like, words_of
from rlike.base.text.pasting import noquote, single_quoted
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.printing.cells import number_cell, number_cells, padded, widest
from rlike.values import Array, RStops, Vector, as_atomic
from rlike.values.inputs import as_number, as_text, numeric_vector, shown_digits
from rlike.values.types import storage

_EPSILON = 2.0**-52


def p_value_cells(p: Floats, digits: int, eps: float = _EPSILON, na_form: str = "NA") -> list[str]:
    """Ordinary values in one format, small ones in another, and those below `eps` as "<eps"."""
    cells = np.full(len(p), na_form, dtype=object)
    is_shown = p >= eps
    is_small = (p > 0) & (p < (1e-3 if digits == 1 else 1e-4))
    for chosen in (is_shown & ~is_small, is_shown & is_small):
        cells[chosen] = padded(number_cells(p[chosen], digits))
    if (p < eps).any():
        # The bound has two digits fewer, and fewer still if it would be wider than the other cells.
        bound_digits, room = max(digits - 2, 1), widest(cells[is_shown])
        if is_shown.any() and bound_digits > 1 and bound_digits + 6 > room:
            bound_digits = max(room - 7, 1)
        is_tight = bound_digits == 1 and (room <= 6 or not is_shown.any())
        cells[p < eps] = ("<" if is_tight else "< ") + number_cell(eps, bound_digits)
    return list(cells)


@export
def format_pval(pv: Any, digits: Any = None, eps: Any = _EPSILON, na_form: Any = "NA") -> Any:
    """P-values as R's summaries show them.

    >>> format_pval(c(0.1, 1e-30), digits=2)
    [1] "0.1"    "<2e-16"
    """
    shown = shown_digits(digits, fewer=2, least=1)
    cells = p_value_cells(numeric_vector(pv, "pv"), shown, as_number(eps, "eps"), as_text(na_form, "na_form"))
    return Vector(storage.strings(cells))


@export
def symnum(
    x: Any, cutpoints: Any = None, symbols: Any = (" ", ".", ",", "+", "*", "B"), legend: bool | None = None,
    na: Any = "?", *, corr: bool | None = None, abbr_colnames: bool = True,
    lower_triangular: bool | None = None, diag_lower_tri: bool | None = None,
) -> Vector:  # fmt: skip
    """A symbol for the interval that each number lies in. Without `cutpoints`, for correlations."""
    numbers, marks = numeric_vector(x), words_of(symbols)
    corr = cutpoints is None if corr is None else corr
    edges = numeric_vector((0.3, 0.6, 0.8, 0.9, 0.95) if cutpoints is None else cutpoints, "cutpoints")
    edges, numbers = (np.unique([0, *edges, 1]), np.abs(numbers)) if corr else (np.sort(edges), numbers)
    if len(marks) != len(edges) - 1 or not marks:
        raise RStops(f"'cutpoints' makes {len(edges) - 1} intervals, but there are {len(marks)} 'symbols'")
    slack = 1e-5 if corr else 0
    if ((numbers < edges[0]) | (numbers > edges[-1] + slack)).any():
        raise RStops(f"'x' must lie between {edges[0]:g} and {edges[-1]:g}")
    cells = storage.strings(marks)[(np.searchsorted(edges, numbers) - 1).clip(0, len(marks) - 1)]
    cells[corr & (numbers >= 1 - slack)] = "1"
    cells[np.isnan(numbers)] = missing = "" if na is False else as_text(na, "na")
    result = as_atomic(labelled_like(as_atomic(x), cells))
    if isinstance(result, Array) and result.ndim == 2:
        data, (rows, columns) = result.data.copy(), result.dimnames
        if corr if lower_triangular is None else lower_triangular:
            keeps_diagonal = corr if diag_lower_tri is None else diag_lower_tri
            data[np.triu(np.ones(data.shape, dtype=bool), int(keeps_diagonal))] = ""
        if columns is not None and abbr_colnames:
            columns = as_atomic(abbreviate(Vector(columns), minlength=1)).flat
        blank = [storage.strings([""] * extent) for extent in data.shape]
        result = Array(data, [blank[0] if rows is None else rows, blank[1] if columns is None else columns])
    if len(marks) >= 3 if legend is None else legend:
        key = "".join(f"{number_cell(edge)} {single_quoted(mark)} " for edge, mark in zip(edges, marks))
        note = f"  \t    ## NA: {single_quoted(missing)}" if np.isnan(numbers).any() else ""
        result.attributes["legend"] = key + number_cell(edges[-1]) + note
    return as_atomic(noquote(result))
