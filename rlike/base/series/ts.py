"""Making and cutting time series. The attribute `tsp` holds the first time, the last, and the frequency."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from rlike.base.apply.apply_outer import apply
from rlike.base.frames.grouping import aggregate
from rlike.base.frames.rows import complete_cases, na_omit
from rlike.base.linalg.matrices import t
from rlike.base.text.arguments import words_of
from rlike.base.vectors.attributes import inherits
from rlike.base.vectors.sequences import diff, head, tail
from rlike.language import current_generic, export, method
from rlike.language.matching import MISSING
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.memory import require_memory
from rlike.values import NA, Array, DataFrame, Double, RError, RStops, Vector, as_atomic, as_value, warn
from rlike.values.indexing.extraction import extract
from rlike.values.inputs import as_count, as_number, as_positive, numeric_vector
from rlike.values.interop.from_python import held
from rlike.values.operators.arithmetic import binary, not_
from rlike.values.operators.elementwise import negative
from rlike.values.types import storage
from rlike.values.types.vector import numbered_labels

# R's option ts.eps: times this close, in steps, are the same.
TOLERANCE = 1e-5


class Clock(NamedTuple):
    """When `n_rows` rows were observed."""

    start: float
    frequency: float
    n_rows: int

    @property
    def end(self) -> float:
        return self.start + (self.n_rows - 1) / self.frequency

    @property
    def is_in_step(self) -> bool:
        """Whether each time is a whole period of a whole cycle, such as a month of a year."""
        steps = self.start * self.frequency
        return (
            abs(steps - round(steps)) < TOLERANCE and abs(self.frequency - round(self.frequency)) < TOLERANCE
        )

    def times(self) -> Floats:
        return np.linspace(self.start, self.end, self.n_rows)

    def periods(self) -> tuple[Ints, Ints]:
        """Each row's cycle, and its period within that from 0."""
        steps = round(self.start * self.frequency) + np.arange(self.n_rows)
        return np.divmod(steps, max(round(self.frequency), 1))


def clock_of(x: Any) -> Clock:
    """Anything but a series is observed at 1, 2 and so on."""
    value = as_atomic(x, copy=False)
    if value.ndim > 2:
        raise RError("a series must be a vector or a matrix")
    if "tsp" not in value.attributes:
        return Clock(1.0, 1.0, value.shape[0])
    start, _, per_unit = numeric_vector(value.attributes["tsp"], "tsp").tolist()
    return Clock(start, per_unit, value.shape[0])


def untimed(x: Vector) -> Vector:
    return Array(x.data, x.dimnames) if isinstance(x, Array) and x.ndim > 1 else Vector(x.data)


def timed(x: Vector, start: float, per_unit: float) -> Vector:
    result, is_several = untimed(x), x.ndim == 2 and x.shape[1] > 1
    result.attributes = {
        "tsp": Vector(np.array([start, Clock(start, per_unit, x.shape[0]).end, per_unit])),
        "class": ("mts", "ts", "matrix", "array") if is_several else ("ts",),
    }
    return result


def _rows(x: Vector, rows: Ints) -> Vector:
    data = storage.take(x.data, rows)
    return Array(data, (None, x.dimnames[1])) if isinstance(x, Array) and x.ndim == 2 else Vector(data)


def _moment(given: Any, per_unit: float, argument: str) -> float:
    parts = numeric_vector(given, argument)
    if len(parts) not in (1, 2) or not (np.abs(parts) < 1e15).all():
        raise RError(f"'{argument}' must be a time, or a cycle and a period such as c(2020, 3)")
    return float(parts[0] + (parts[1:] - 1).sum() / per_unit)


@export
def ts(
    data: Any = NA,
    start: Any = None,
    end: Any = None,
    frequency: Any = None,
    deltat: Any = 1,
    *,
    names: Any = None,
) -> Vector:
    """A time series of a vector, or of each column of a matrix or data frame.

    >>> ts(c(3, 1, 4), start=c(2020, 2), frequency=4)
         Qtr2 Qtr3 Qtr4
    2020    3    1    4
    """
    given = as_value(data)
    value = as_atomic(
        given.with_factors_as_codes().to_matrix() if isinstance(given, DataFrame) else given, "data"
    )
    rate = as_number(deltat, "deltat") if frequency is None else as_number(frequency, "frequency")
    if not 1e-9 < rate < 1e9 or not len(value) or value.ndim > 2:
        raise RError("a series needs a vector or matrix of observations, and a positive 'frequency'")
    per_unit, count = 1 / rate if frequency is None else rate, value.shape[0]
    first = 1.0 if start is None else _moment(start, per_unit, "start")
    if end is not None and start is None:
        first = _moment(end, per_unit, "end") - (count - 1) / per_unit
    elif end is not None:
        count = math.floor((_moment(end, per_unit, "end") - first) * per_unit + 1 + TOLERANCE)
    if count < 1:
        raise RStops("'start' is after 'end'")
    require_memory(count * len(value) / value.shape[0], "the series")
    value = _rows(value, np.arange(count) % value.shape[0])
    if isinstance(value, Array):
        own = value.dimnames[1] if names is None else words_of(names)
        value = Array(value.data, (None, numbered_labels(value.shape[1], "Series ") if own is None else own))
    return timed(value, first, per_unit)


@export(returns="truth")
def is_ts(x: Any) -> bool:
    """Whether a value is a time series."""
    return bool(inherits(x, "ts"))


@export
def as_ts(x: Any) -> Vector:
    """A series as it is, and anything else as one that starts at 1."""
    return as_atomic(x) if is_ts(x) else ts(x)


@export(returns="nullable")
def tsp(x: Any) -> Any:
    """A series' first time, last time and frequency."""
    return held(as_value(x, copy=False).attributes.get("tsp"))


@export(generic=True)
def frequency(x: Any) -> float:
    """The number of observations in a unit of time."""
    return Double(clock_of(x).frequency)


@export(generic=True)
def time(x: Any) -> Vector:
    """The time of each observation, as a series."""
    clock = clock_of(x)
    return timed(Vector(clock.times()), clock.start, clock.frequency)


@export(generic=True)
def cycle(x: Any) -> Vector:
    """The period of each observation, such as its month, as a series."""
    clock = clock_of(x)
    return timed(Vector(clock.periods()[1] + 1.0), clock.start, clock.frequency)


def _edge(clock: Clock, row: int) -> Vector:
    if not clock.n_rows:
        raise RStops("'x' has no observations")
    cycles, periods = clock.periods()
    return Vector(np.array([cycles[row], periods[row] + 1.0] if clock.is_in_step else [clock.times()[row]]))


@export(generic=True)
def start(x: Any) -> Vector:
    """The cycle and period of the first observation, or else its time."""
    return _edge(clock_of(x), 0)


@export(generic=True)
def end(x: Any) -> Vector:
    """The cycle and period of the last observation, or else its time."""
    return _edge(clock_of(x), -1)


def _part(x: Vector, rows: Ints) -> Vector:
    """Consecutive rows, at their own times."""
    clock, part = clock_of(x), _rows(x, rows)
    return timed(part, clock.start + rows[0] / clock.frequency, clock.frequency) if len(rows) else part


def _rows_between(clock: Clock, first: float, last: float) -> Ints:
    margin = TOLERANCE / clock.frequency
    return np.flatnonzero((clock.times() >= first - margin) & (clock.times() <= last + margin))


@export(generic=True)
def window(x: Any, start: Any = None, end: Any = None) -> Vector:
    """The part of a series between two times."""
    clock = clock_of(x)
    first = clock.start if start is None else _moment(start, clock.frequency, "start")
    last = clock.end if end is None else _moment(end, clock.frequency, "end")
    if not len(rows := _rows_between(clock, first, last)):
        raise RError("the series has no observation from 'start' to 'end'")
    if max(clock.start - first, last - clock.end) * clock.frequency > TOLERANCE:
        warn("the window reaches beyond the series, and is cut to it")
    return _part(as_atomic(x), rows)


@method(head, "ts")
def _head(x: Vector, n: Any = 6) -> Vector:
    return _part(x, head(Vector(np.arange(x.shape[0])), n).data)


@method(tail, "ts")
def _tail(x: Vector, n: Any = 6) -> Vector:
    return _part(x, tail(Vector(np.arange(x.shape[0])), n).data)


@method(na_omit, "ts")
def _trimmed(object: Vector) -> Vector:
    """A series can lose only its ends."""
    rows = np.flatnonzero(complete_cases(untimed(object)).data)
    if not len(rows) or rows[-1] - rows[0] >= len(rows):
        raise RError("the series has NA between its observations, or nothing but NA")
    part = _part(object, rows)
    if len(rows) < object.shape[0]:
        omitted = np.setdiff1d(np.arange(object.shape[0]), rows).astype(np.int32) + 1
        part.attributes = {"na.action": Vector(omitted, None, {"class": ("omit",)})} | part.attributes
    return part


@method(aggregate, "ts")
def _aggregated(x: Vector, nfrequency: Any = 1, FUN: Any = "sum") -> Vector:
    """A function of each whole run of observations that makes one at the lower frequency."""
    clock = clock_of(x)
    run = clock.frequency / as_positive(nfrequency, "nfrequency")
    if abs(run - round(run)) > TOLERANCE or not 1 <= round(run) <= clock.n_rows:
        raise RError(f"'nfrequency' must divide the frequency, {clock.frequency:g}, into whole runs")
    runs = x.data[: clock.n_rows - clock.n_rows % round(run)].reshape((round(run), -1), order="F")
    data = as_atomic(apply(Array(runs), 2, FUN)).data.reshape((-1, *x.shape[1:]), order="F")
    result = Array(data, (None, x.dimnames[1])) if isinstance(x, Array) and x.ndim == 2 else Vector(data)
    return timed(result, clock.start, clock.frequency / round(run))


@method(diff, "ts")
def _diff(x: Vector, lag: Any = 1, differences: Any = 1) -> Any:
    clock, steps = clock_of(x), diff(untimed(x), lag, differences)
    lost = as_count(lag, "lag") * as_count(differences, "differences")
    return timed(steps, clock.start + lost / clock.frequency, clock.frequency) if len(steps) else steps


@method("[", "mts")
def _subscript(x: Vector, *keys: Any, drop: Any = True) -> Any:
    """Whole columns are still series."""
    part: Any = extract(untimed(x), tuple(slice(None) if key is MISSING else key for key in keys), bool(drop))
    has_all_rows = len(keys) == 2 and (
        keys[0] is MISSING or isinstance(keys[0], slice) and keys[0] == slice(None)
    )
    return timed(part, *clock_of(x)[:2]) if has_all_rows and x.shape[0] > 1 and len(part) else part


@method("Ops", "ts")
def _operate(e1: Any, e2: Any = MISSING) -> Any:
    """Two series are paired by time, over the times that they share."""
    symbol = current_generic()
    if e2 is MISSING:
        plain = untimed(e1)
        return timed({"-": negative, "!": not_}.get(symbol, untimed)(plain), *clock_of(e1)[:2])
    clocks = [clock_of(side) for side in (e1, e2) if is_ts(side)]
    first, last = max(clock.start for clock in clocks), min(clock.end for clock in clocks)
    steps = (clocks[0].start - clocks[-1].start) * clocks[0].frequency
    if (
        abs(clocks[0].frequency - clocks[-1].frequency) + abs(steps - round(steps)) > TOLERANCE
        or first > last + TOLERANCE
    ):
        raise RError("the two series have no times in common, or differ in frequency")
    left, right = (_rows(x, _rows_between(clock_of(x), first, last)) if is_ts(x) else x for x in (e1, e2))
    result = binary(symbol, left, right)
    if not isinstance(result, Vector) or result.shape[0] != len(_rows_between(clocks[0], first, last)):
        raise RError("the series and the vector differ in length")
    return timed(result, first, clocks[0].frequency)


@method(t, "ts")
def _transposed(x: Vector) -> Array:
    return t(untimed(x))
