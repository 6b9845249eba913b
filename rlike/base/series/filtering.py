"""Moving averages, recursions and convolutions."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.series.ts import clock_of, timed
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.values import Array, RError, RStops, Vector, as_atomic
from rlike.values.inputs import as_choice, as_count, as_finite, numeric_matrix, numeric_vector
from rlike.values.types import storage


def _moving_sums(x: Floats, weights: Floats, ahead: int, circular: bool) -> Floats:
    ends = (len(weights) - 1 - ahead, ahead)
    longer = np.pad(x, ends, "wrap") if circular else np.pad(x, ends, constant_values=np.nan)
    return sum(
        (w * longer[len(weights) - 1 - k :][: len(x)] for k, w in enumerate(weights)), np.zeros(len(x))
    )


def _recursion(x: Floats, weights: Floats, before: Floats) -> Floats:
    from scipy.signal import lfilter, lfiltic

    feedback = np.append(1, -weights)
    return np.asarray(lfilter([1.0], feedback, x, zi=lfiltic([1.0], feedback, before))[0])


@export
@np.errstate(all="ignore")
def filter(
    x: Any, filter: Any, method: Any = "convolution", sides: Any = 2, circular: bool = False, init: Any = None
) -> Vector:
    """A moving average of each column or, with `method="recursive"`, an autoregression.

    Args:
        filter: The weights, that of the latest value first.
        sides: 2 centres the window, and 1 uses only the past.
        circular: Wrap round the ends, where there would be NA.
        init: The values before a recursion starts, the latest first. By default they are 0.

    >>> as_vector(rlike.filter(c(1, 2, 6, 4), rep(1 / 2, 2), sides=1))
    [1]  NA 1.5 4.0 5.0
    """
    matrix, weights = numeric_matrix(as_atomic(x)), numeric_vector(filter, "filter")
    if not len(weights) or not matrix.data.size or np.isnan(weights).any():
        raise RError("'x' and 'filter' need values, and 'filter' may have none missing")
    if as_choice(method, "method", ("convolution", "recursive")) == "recursive":
        before = np.zeros(len(weights)) if init is None else numeric_vector(init, "init")
        if len(before) != len(weights):
            raise RError("'init' must be as long as 'filter'")
        columns = [_recursion(column, weights, before) for column in matrix.data.T]
    elif len(weights) > len(matrix.data):
        raise RStops("'filter' is longer than the series")
    else:
        ahead = len(weights) // 2 * (as_count(sides, "sides", 1, 2) - 1)
        columns = [_moving_sums(column, weights, ahead, circular) for column in matrix.data.T]
    data = storage.with_na(np.column_stack(columns), np.isnan(columns).T)
    return timed(Vector(data.ravel()) if matrix.was_vector else Array(data), *clock_of(x)[:2])


@export(generic=True)
def lag(x: Any, k: Any = 1) -> Vector:
    """The same values, each observed `k` steps earlier."""
    result, clock = as_atomic(x).copy(), clock_of(x)
    shift = round(as_finite(k, "k")) / clock.frequency
    result.attributes["tsp"] = Vector(np.array([clock.start - shift, clock.end - shift, clock.frequency]))
    return result


@export
def convolve(x: Any, y: Any, conj: bool = True, type: Any = "circular") -> Vector:
    """Sums of the products of `x` with each shift of `y`. The usual convolution takes `rev(y)` and "open"."""
    first, second = numeric_vector(x), numeric_vector(y, "y")
    kind = as_choice(type, "type", ("circular", "open", "filter"))
    if not 0 < len(second) <= len(first) + (kind == "open") * len(second) or not len(first):
        raise RError("'x' and 'y' need values, and unless 'type' is \"open\", 'y' may not be the longer")
    if kind == "circular" and len(first) != len(second):
        raise RStops("'x' and 'y' must be of one length for a circular convolution")
    lead = 0 if kind == "circular" else len(second) - 1
    with np.errstate(all="ignore"):
        own, other = np.fft.fft(np.pad(first, (lead, 0))), np.fft.fft(second, len(first) + lead)
        sums = np.fft.ifft(own * (other.conj() if conj else other)).real
    return Vector(sums[lead : len(first)].copy() if kind == "filter" else sums.copy())
