"""pandas objects as R values."""

from __future__ import annotations

import datetime
from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray, Bools
from rlike.numeric.execution.row_blocks import copied
from rlike.values.conditions import RError
from rlike.values.interop import pandas_index
from rlike.values.interop.from_numpy import from_numpy
from rlike.values.times.classes import date, date_time, duration
from rlike.values.types import hooks, storage
from rlike.values.types.factor import Factor, factor_from
from rlike.values.types.frame import DataFrame
from rlike.values.types.integer64 import LARGEST_EXACT, integer64_from, is_too_long
from rlike.values.types.lists import List
from rlike.values.types.provenance import Origin, label
from rlike.values.types.vector import Value, Vector

# What pandas infers a column to hold, where R has no such type and the labels serve.
_SHOWN_AS_TEXT = ("string", "interval", "period", "time")
_TIMES = ("date", "datetime", "datetime64", "timedelta", "timedelta64")


def from_pandas(x: Any, copy: bool) -> Value:
    import pandas as pd

    if isinstance(x, pd.DataFrame):
        if all(dtype == np.float64 for dtype in x.dtypes):  # pandas is slow to hand out many columns
            data = x.to_numpy()
            # pandas has made a copy already, unless it holds the columns as one array.
            is_shared = copy and data.size > 0 and np.may_share_memory(data, x.iloc[:, 0].to_numpy())
            columns: list[Any] = list(map(Vector, _with_nan_as_na(data, is_shared).T))
            for column in columns:
                column._origin = Origin(x.index)
        else:
            columns = [traced_column(column, x.index, copy) for _, column in x.items()]
        names = pandas_index.column_labels(x.columns)
        return DataFrame(columns, names, pandas_index.row_labels(x.index), len(x))
    if isinstance(x, pd.MultiIndex):
        return from_pandas(x.to_frame(index=False, allow_duplicates=True), copy)
    index = x.index if isinstance(x, pd.Series) else None
    column = traced_column(pd.Series(x, copy=False), index, copy)
    if index is not None and index.dtype.kind not in "iu":
        column.r_names = pandas_index.labels_of(index)
    return column


def traced_column(column: Any, index: Any, copy: bool) -> Value:
    """A Series as a value that knows its rows and its type in pandas."""
    try:
        value = from_column(column, copy)
    except RError as error:
        raise RError(f"{error}" + ("" if column.name is None else f" (in column '{column.name}')")) from None
    source = None if column.dtype == np.float64 else column.array.copy() if copy else column.array
    value._origin = Origin(index, source, value.r_type)
    return value


def from_times(times: Any) -> Value:
    """Some dates, moments or durations, of Python's or NumPy's."""
    import pandas as pd

    is_days = isinstance(times, np.ndarray) and times.dtype == "datetime64[D]"
    return from_column(pd.Series(times.astype(object) if is_days else times), copy=True)


def _with_nan_as_na(data: AnyArray, copy: bool) -> AnyArray:
    if storage.has_na(data):
        return storage.with_na(data.copy(order="F"), np.isnan(data))
    return copied(data, "F") if copy else np.asfortranarray(data)


def from_column(column: Any, copy: bool) -> Value:
    if column.dtype == np.float64:
        return Vector(_with_nan_as_na(column.to_numpy(), copy))
    if column.dtype == "category":
        return _from_categorical(column.array)
    if hasattr(column, "sparse"):
        column = column.sparse.to_dense()
    lost, kind = column.isna().to_numpy(), column.dtype.kind
    if kind in "mM" and not str(column.dtype).startswith(("date32", "date64")):
        return _from_clock(column, lost)
    if kind not in "biuf":
        return _from_objects(column, lost)
    dtype = {"b": bool, "f": float}.get(kind, getattr(column.dtype, "numpy_dtype", column.dtype))
    data = column.to_numpy(dtype=dtype, na_value=0) if lost.any() else column.to_numpy(dtype=dtype)
    if kind in "iu" and is_too_long(data):
        return integer64_from(data, lost)
    return Vector(storage.with_na(from_numpy(data, copy or lost.any()), lost))


def _from_categorical(x: Any) -> Factor:
    texts = hooks.as_value(x.categories).texts()
    if len(set(texts)) < len(texts):
        raise RError("categories that differ only in type, or beyond 15 digits, cannot be levels")
    is_text = x.categories.dtype == "str"
    factor = factor_from(x.codes, texts if is_text else pandas_index.labels_of(x.categories, texts))
    factor.ordered = bool(x.ordered)
    return factor


def _from_objects(column: Any, lost: Bools) -> Value:
    import pandas as pd

    contents = pd.api.types.infer_dtype(column)
    items = (column.astype(str) if contents in _SHOWN_AS_TEXT else column).to_numpy(dtype=object, copy=True)
    items[lost] = None
    known = items[~lost]
    if contents in _SHOWN_AS_TEXT:
        return Vector(items)
    if contents == "date" and not any(isinstance(item, datetime.datetime) for item in known):
        return date(storage.with_na(items.astype("datetime64[D]").astype(float), lost))
    if contents in _TIMES:
        if len({getattr(item, "tzinfo", None) is None for item in known}) > 1:
            raise RError("some times have a time zone and some have none")
        moments = pd.Series(items.tolist())
        return _from_clock(pd.to_datetime(moments, utc=True) if moments.dtype == object else moments, lost)
    if contents in ("integer", "decimal"):
        if any(abs(item) > LARGEST_EXACT for item in known) and all(item == int(item) for item in known):
            return integer64_from(np.array([int(item or 0) for item in items], dtype=object), lost)
        return Vector(storage.with_na(items.astype(float), lost))
    if any(isinstance(item, list | tuple | dict | np.ndarray) for item in known):
        return List(items)
    return Vector(from_numpy(items, copy=False))


def _from_clock(column: Any, lost: Bools) -> Vector:
    """Moments or durations, in seconds."""
    zone = getattr(column.dt, "tz", None) if column.dtype.kind == "M" else None
    ticks = (column if zone is None else column.dt.tz_convert(None)).array
    ticks = np.asarray(ticks.to_numpy(dtype=f"{column.dtype.kind}8[{column.dt.unit}]", na_value=None))
    per_second = np.timedelta64(1, "s") // np.timedelta64(1, column.dt.unit)
    whole, rest = np.divmod(ticks.view(np.int64), per_second)
    seconds = storage.with_na(whole + rest / per_second, lost)
    if column.dtype.kind == "m":
        return duration(seconds, "secs")
    # The label remembers the zone as pandas had it, or that there was none.
    return date_time(seconds, label(_zone_name(zone), zone))


def _zone_name(zone: Any) -> str:
    if name := getattr(zone, "key", None) or getattr(zone, "zone", None):
        return str(name)
    offset = zone and zone.utcoffset(None)
    hours = offset / datetime.timedelta(hours=1) if offset else 0.0
    return f"Etc/GMT{-int(hours):+}" if hours and hours.is_integer() else "UTC"
