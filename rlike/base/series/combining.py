"""Several series side by side, lined up by time."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.frames.cbind_rbind import cbind
from rlike.base.series.ts import TOLERANCE, clock_of, is_ts, timed
from rlike.language import export, method
from rlike.language.call_sites import call_site
from rlike.language.matching import dots
from rlike.values import Array, RError, Vector, as_atomic
from rlike.values.types import storage
from rlike.values.types.frame import spread


@export(quoting=True, labels=True)
def ts_union(*series: Any, **named_series: Any) -> Vector:
    """Series side by side over all their times, with NA where one was not observed. So does `cbind`."""
    return _lined_up(dots(series, named_series), is_union=True)


@export(quoting=True, labels=True)
def ts_intersect(*series: Any, **named_series: Any) -> Vector:
    """Series side by side over the times that they share."""
    return _lined_up(dots(series, named_series), is_union=False)


@method(cbind, "ts")
def _bound(*series: Any, **named_series: Any) -> Vector:
    return _lined_up(dots(series, named_series), is_union=True)


def _lined_up(given: list[tuple[str, Any]], is_union: bool) -> Vector:
    labels = [tag or text or "..." for (tag, _), text in zip(given, call_site().dots())]
    parts = [(label, as_atomic(x)) for label, (_, x) in zip(labels, given) if x is not None]
    clocks = [clock_of(x) for _, x in parts if is_ts(x)]
    if not clocks or any(abs(clock.frequency - clocks[0].frequency) > TOLERANCE for clock in clocks):
        raise RError("this needs time series, all of one frequency")
    if len(parts) == 1:
        return parts[0][1]
    earliest, latest = (min, max) if is_union else (max, min)
    first, per_unit = earliest(clock.start for clock in clocks), clocks[0].frequency
    count = round((latest(clock.end for clock in clocks) - first) * per_unit) + 1
    if count < 1:
        raise RError("the series have no times in common")
    names, columns = [], []
    for label, x in parts:
        if not is_ts(x) and x.shape[0] not in (1, count):
            raise RError(f"'{label}' is not a series, so it needs {count} rows")
        rows = np.arange(count)
        rows = rows - round((clock_of(x).start - first) * per_unit) if is_ts(x) else rows % x.shape[0]
        for name, column in spread(label, x):
            names.append(name)
            columns.append(storage.take(column.stripped(), np.maximum(rows, -1)))
    data = storage.concatenated(columns).reshape((count, -1), order="F")
    return timed(Array(data, (None, names)), first, per_unit)
