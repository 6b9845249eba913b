"""Contingency tables."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.apply.apply_outer import apply
from rlike.base.apply.lapply import as_function
from rlike.base.linalg.margins import sweep
from rlike.base.linalg.matrices import as_array_like, axes_of
from rlike.base.vectors.building import unlist
from rlike.base.vectors.factors import cells_of, factor
from rlike.base.vectors.sums import sum as r_sum
from rlike.language import call_site, export
from rlike.language.call_sites import deparsed_label
from rlike.language.matching import dots
from rlike.numeric.arrays import AnyArray, Ints
from rlike.numeric.execution.memory import require_memory
from rlike.values import Array, Factor, List, RError, RStops, Table, Vector, as_atomic, as_value
from rlike.values.inputs import as_choice, as_count, as_texts, numeric_vector
from rlike.values.types import storage

_BY_DEFAULT: Any = object()


def counted(factors: list[Factor], titles: list[str] | None, weights: AnyArray | None = None) -> Table:
    """The count, or total weight, in each cell. Rows with an NA code are left out."""
    shape = [len(f.levels) for f in factors]
    require_memory(size := math.prod(shape), f"a {' x '.join(map(str, shape))} table")
    counts = _counts(cells_of(factors) + 1, size, weights)
    return Table(counts.reshape(shape, order="F"), [f.levels for f in factors], titles)


def _counts(bins: Ints, size: int, weights: AnyArray | None = None) -> AnyArray:
    """The count, or total weight, of each of 1 to `size`. None of the bins may be negative."""
    counts = np.bincount(bins, weights, size + 1)[1 : size + 1]
    return counts.astype(np.int32) if weights is None and len(bins) <= storage.LARGEST_INTEGER else counts


@export(quoting=True, labels=True, paired=("...",), traits=("symbol labels",))
def table(
    *variables: Any, exclude: Any = _BY_DEFAULT, useNA: Any = None, dnn: Any = _BY_DEFAULT,
    deparse_level: Any = 1, **named_variables: Any,
) -> Table:  # fmt: skip
    """Count each combination of the variables' values.

    >>> table(cyl=mtcars.cyl)
    cyl
     4  6  8
    11  7 14
    """
    pairs = [(tag, as_value(x, copy=False)) for tag, x in dots(variables, named_variables)]
    if not pairs:
        raise RError("there is nothing to tabulate")
    if len(pairs) == 1 and isinstance(pairs[0][1], List):
        stem = call_site().dots()[0] or "list"
        pairs = [(name or f"{stem}.{j}", x) for j, (name, x) in enumerate(pairs[0][1].named_elements(), 1)]
    elif not all(tag for tag, _ in pairs) and (level := as_count(deparse_level, "deparse_level")):
        pairs = [(tag or deparsed_label(text, level), x) for (tag, x), text in zip(pairs, call_site().dots())]
    excluded = None if exclude is _BY_DEFAULT else as_atomic(exclude, "exclude")
    by_default = "no" if excluded is None or excluded.is_na().any() else "ifany"
    use_na = by_default if useNA is None else as_choice(useNA, "useNA", ("no", "ifany", "always"))
    titles = [tag for tag, _ in pairs] if dnn is _BY_DEFAULT else as_texts(unlist(dnn), "dnn")
    factors = [categories(as_atomic(x, tag or "..."), excluded, use_na) for tag, x in pairs]
    return counted(factors, None if dnn is None else [*titles, *[""] * len(pairs)][: len(pairs)])


def categories(x: Vector, excluded: Vector | None, use_na: str) -> Factor:
    plain = x if isinstance(x, Factor) else factor(x)
    levels = plain.levels.tolist()
    if excluded is None and use_na == "no" and "NaN" not in levels:
        return plain
    left_out = {"NaN"} if excluded is None and use_na == "no" and x.r_type == "double" else set()
    left_out |= set() if excluded is None else set(excluded.texts())
    levels = [level for level in levels if level not in left_out]
    if None not in levels and (
        use_na == "always" or (use_na == "ifany" and storage.is_true_na(x.data).any())
    ):
        levels.append(None)
    if levels == plain.levels.tolist() and (use_na == "no" or None not in levels):
        return plain
    return factor(plain, Vector(storage.strings(levels)), exclude=None)


@export
def tabulate(bin: Any, nbins: Any = None) -> Vector:
    """How often each of 1, 2, ... `nbins` occurs."""
    numbers = as_atomic(bin, "bin", copy=False).flat
    lowest, largest = storage.extremes(numbers) if numbers.dtype is storage.INTEGER else (-1, 0)
    if lowest < 0:
        numbers = np.fmax(numeric_vector(Vector(numbers), "bin"), 0)
        largest = storage.extremes(numbers)[1]
    size = as_count(max(largest, 1), "max(bin)") if nbins is None else as_count(nbins, "nbins")
    require_memory(size, f"{size} counts")
    numbers = np.minimum(numbers, size + 1) if largest > size else numbers
    return Vector(_counts(numbers.astype(np.intp), size))


@export
def margin_table(x: Any, margin: Any = None) -> Any:
    """Totals for some dimensions of a table, or the grand total."""
    value = as_array_like(x)
    if margin is None:
        return r_sum(value)
    if not isinstance(value, Array):
        raise RError("'x' must be a table or array")
    axes = axes_of(value, margin, "margin")
    totals = apply(value, margin, r_sum).flat.reshape([value.shape[axis] for axis in axes], order="F")
    titles = value.axis_names and [value.axis_names[axis] for axis in axes]
    return value.rearranged(totals, [value.dimnames[axis] for axis in axes], titles)


@export
def marginSums(x: Any, margin: Any = None) -> Any:
    """Another name for margin_table."""
    return margin_table(x, margin)


@export
def prop_table(x: Any, margin: Any = None) -> Any:
    """Entries as shares of the total, or of their row (`margin=1`) or column (2)."""
    value = as_value(x)
    if margin is None or not len(as_value(margin)):
        return value / r_sum(value)
    return sweep(value, margin, margin_table(value, margin), "/")


@export
def proportions(x: Any, margin: Any = None) -> Any:
    """Another name for prop_table."""
    return prop_table(x, margin)


@export(quoting=True, prints=True)
def addmargins(A: Any, margin: Any = None, FUN: Any = None, quiet: bool = False) -> Array:
    """A table with totals, or another summary, added at the end of each dimension."""
    value = as_array_like(A, "A")
    if not isinstance(value, Array):
        raise RStops("'A' must be a table or array")
    if not len(value):
        raise RError("'A' has no cells")
    axes = list(range(value.ndim)) if margin is None else axes_of(value, margin, "margin")
    label = "Sum" if FUN is None else call_site().text("FUN") or getattr(FUN, "__name__", "Margin")
    wanted = list(FUN.named_elements()) if isinstance(FUN, List) else [(label, r_sum if FUN is None else FUN)]
    if len(wanted) not in (1, len(axes)):
        raise RError(f"'FUN' has {len(wanted)} elements for {len(axes)} margins")
    if FUN is not None and len(axes) > 1 and not quiet:
        steps = (
            f"{step}: {value.axis_names[axis] if value.axis_names else ''}\n"
            for step, axis in enumerate(axes, 1)
        )
        print("Margins computed over dimensions\nin the following order:\n" + "".join(steps), end="")
    data, dimnames = numeric_vector(value, "A").reshape(value.shape, order="F"), list(value.dimnames)
    for axis, (name, given) in zip(axes, wanted * len(axes)):
        functions = list(given.named_elements()) if isinstance(given, List) else [(name, given)]
        extra = [np.apply_along_axis(_summary_of, axis, data, as_function(f)) for _, f in functions]
        own = [""] * data.shape[axis] if (labels := dimnames[axis]) is None else labels
        dimnames[axis] = storage.strings(
            [*own, *(name or getattr(f, "__name__", "") for name, f in functions)]
        )
        data = np.concatenate([data, np.stack(extra, axis)], axis=axis)
    result = value.rearranged(data, dimnames, value.axis_names)
    if isinstance(result, Table):
        result.attributes["class"] = ("table", *Array(data).r_class)
    return result


def _summary_of(line: AnyArray, function: Callable[[Vector], Any]) -> float:
    result = numeric_vector(function(Vector(line)), "FUN's result")
    if len(result) != 1:
        raise RError(f"'FUN' must give one number for each margin, but gave {len(result)}")
    return float(result[0])
