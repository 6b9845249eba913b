"""Runs of equal or successive elements."""

from __future__ import annotations

import contextlib
import io
from typing import Any

import numpy as np

from rlike.base.frames.structure import str as r_str
from rlike.base.vectors.ordering import sort_key
from rlike.base.vectors.sequences import rep
from rlike.language import export, method
from rlike.language.generics import render
from rlike.numeric.execution.memory import require_memory
from rlike.values import NA, Array, List, Record, RError, RStops, Vector, as_atomic, as_value
from rlike.values.inputs import as_count, numeric_vector
from rlike.values.types import storage
from rlike.values.types.classed import Classed


class RunLengths(Record):
    """What `rle` gives: the `lengths` of the runs and their `values`."""

    R_CLASS = ("rle",)
    lengths: Vector
    values: Vector


@export
def rle(x: Any) -> RunLengths:
    """The length and value of each run of equal elements. Each NA is a run of its own.

    >>> rle(c(7, 7, 1)).lengths
    [1] 2 1
    """
    value = as_atomic(x)
    if isinstance(value, Classed | Array):
        raise RStops(f"'x' must be a plain vector, not a {value.r_class[0]}")
    data, is_last = value.data, value.is_na()
    is_last[:-1] |= data[1:] != data[:-1]
    is_last[-1:] = True
    ends = is_last.nonzero()[0]
    lengths = ends.astype(np.int32) + 1
    lengths[1:] -= lengths[:-1]
    following = None if value.r_names is None else np.append(value.r_names, "")[ends + 1]
    return RunLengths({"lengths": Vector(lengths, following), "values": value.take(ends)})


@method(render, RunLengths)
def _render_runs(x: RunLengths) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as text:
        for name in ("lengths", "values"):
            text.write(f"  {name:7}:")
            r_str(x[name])
    return "Run Length Encoding\n" + text.getvalue()


@export
def inverse_rle(x: Any) -> Any:
    """The vector that has these runs."""
    runs = as_value(x)
    if not isinstance(runs, List):
        raise RStops("'x' must be a list of 'lengths' and 'values', as rle() gives")
    return rep(runs.values, runs.lengths)


@export
def sequence(nvec: Any, from_: Any = 1, by: Any = 1) -> Vector:
    """One sequence after another, each as long as an element of `nvec`."""
    given = [numeric_vector(x, name) for name, x in {"nvec": nvec, "from": from_, "by": by}.items()]
    size = max(map(len, given)) if all(map(len, given)) else 0
    lengths, starts, steps = (np.trunc(storage.recycled(each, size)) for each in given)
    if not (np.abs([lengths, starts, steps]) <= storage.LARGEST_INTEGER).all() or (lengths < 0).any():
        raise RError("'nvec', 'from' and 'by' must be integers, and 'nvec' not negative")
    require_memory(3 * lengths.sum(), "the sequences")
    owner = np.repeat(np.arange(size), lengths.astype(int))
    within = np.arange(len(owner)) - (np.cumsum(lengths) - lengths)[owner]
    return Vector(storage.coerce(starts[owner] + steps[owner] * within, "integer"))


@export
def embed(x: Any, dimension: Any = 1) -> Array:
    """A matrix whose rows are x[t], x[t - 1] and so on, back `dimension` steps."""
    data = as_atomic(x).data
    rows = data[:, None] if data.ndim == 1 else data
    lags = as_count(dimension, "dimension", 1, len(rows))
    if rows.ndim > 2:
        raise RError("'x' must be a vector or a matrix")
    return Array(np.hstack([rows[lags - 1 - lag : len(rows) - lag] for lag in range(lags)]))


@export
def is_unsorted(x: Any, na_rm: bool = False, strictly: bool = False) -> Any:
    """Whether some element is less than the one before, or with `strictly` no greater."""
    key = sort_key(as_atomic(x))
    if len(key) > 1 and np.isnan(key).any() and not na_rm:
        return NA
    key = key[~np.isnan(key)]
    return bool((key[1:] <= key[:-1] if strictly else key[1:] < key[:-1]).any())
