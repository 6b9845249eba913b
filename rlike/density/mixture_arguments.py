"""The arguments that Mclust and mclustBIC share, checked and turned into what EM takes."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.language import export
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.mixture.covariances import MODELS, Limits
from rlike.numeric.mixture.em import Control
from rlike.values import DataFrame, Double, List, RError, RStops, Vector, as_atomic, as_value
from rlike.values.inputs import (
    NumericMatrix,
    as_flag,
    as_keywords,
    as_number,
    numeric_matrix,
    numeric_vector,
    refuse_arguments,
    require_finite,
)
from rlike.values.types import storage
from rlike.values.types.storage import LARGEST_INTEGER
from rlike.values.types.vector import labels_at, numbered_labels

_EPSILON = float(np.finfo(float).eps)
# The loops inside an M step take tens of steps. This ends those that drift towards a singular estimate.
_MOST_INNER_STEPS = 20_000
_LARGEST_VALUE = 1e100


@export
def emControl(eps: Any = _EPSILON, tol: Any = None, itmax: Any = None, equalPro: Any = False) -> List:
    """Settings for the `control` argument of `Mclust`.

    `eps` is the variance that counts as zero. `tol` and `itmax` hold the relative tolerance and the
    most steps, for EM and then for the loop inside an M step. `equalPro` fixes equal proportions.
    """
    tolerances = [1e-5, math.sqrt(_EPSILON)] if tol is None else numeric_vector(tol, "tol").tolist()
    steps = [math.inf] if itmax is None else numeric_vector(itmax, "itmax").tolist()
    if not 0 <= as_number(eps, "eps") < 1:
        raise RError("'eps' must be at least 0 and below 1")
    if len(tolerances) not in (1, 2) or not all(0 <= each < 1 for each in tolerances):
        raise RError("'tol' must be one or two numbers, at least 0 and below 1")
    if len(steps) not in (1, 2) or not all(each >= 1 for each in steps):
        raise RError("'itmax' must be one or two numbers of at least 1")
    return List(
        {
            "eps": Double(as_number(eps, "eps")),
            "tol": Vector(np.array([tolerances[0], tolerances[-1]])),
            "itmax": Vector(np.minimum([*steps, math.inf][:2], LARGEST_INTEGER).astype(int)),
            "equalPro": as_flag(equalPro, "equalPro"),
        }
    )


def checked_control(control: Any) -> List:
    """A `control` argument with every setting filled in."""
    return emControl(**_settings(control, "control", ("eps", "tol", "itmax", "equalPro")))


def em_control(settings: List, x: Floats) -> Control:
    """EM's view of checked settings. Data in tiny units do not count as singular for that alone."""
    (outer, inner), (iterations, steps) = settings.tol.data.tolist(), settings.itmax.data.tolist()
    unit = min(float(x.var(axis=0).min()), 1.0)
    limits = Limits(float(settings.eps), inner, min(steps, _MOST_INNER_STEPS), unit)
    return Control(outer, iterations, limits, settings.equalPro)


def _settings(given: Any, argument: str, known: tuple[str, ...]) -> dict[str, Any]:
    found = as_keywords(given, argument)
    if unknown := [name for name in found if name not in known]:
        raise RError(f"'{argument}' has an entry '{unknown[0]}', but takes only: {', '.join(known)}")
    return {name: element for name, element in found.items() if element is not None}


def with_codes(data: Any) -> Any:
    """As in R's data.matrix, the factors of a data frame count by their codes."""
    value = data if data is None else as_value(data, copy=False)
    return value.with_factors_as_codes() if isinstance(value, DataFrame) else value


def mixture_data(data: Any, label: str | None) -> NumericMatrix:
    """The complete rows and the columns that vary. Columns without names are named after `label`."""
    x = numeric_matrix(with_codes(data), "data")
    complete = ~np.isnan(x.data).any(axis=1)
    require_finite(x._replace(data=np.where(complete[:, None], x.data, 0)), "data")
    rows = x.data[complete]
    varies = (rows != rows[:1]).any(axis=0)
    if not varies.any():
        raise RStops("'data' has no column that varies among its complete rows")
    rows = np.asfortranarray(rows[:, varies])
    if np.abs(rows).max() > _LARGEST_VALUE or np.ptp(rows, axis=0).min() < 1 / _LARGEST_VALUE:
        raise RError("'data' is too large or too small for its variances to be computed: rescale it")
    names = x.column_names
    if names is None:
        stem = label or "data"
        names = storage.strings([stem]) if len(varies) == 1 else numbered_labels(len(varies), stem)
    return NumericMatrix(rows, labels_at(x.row_names, complete), names[varies])


def component_counts(G: Any, n: int) -> list[int]:
    """The distinct numbers of components asked for that `n` rows allow, in order."""
    counts = np.arange(1, 10) if G is None else numeric_vector(G, "G")
    if not (len(counts) and np.all(counts >= 1) and counts.min() < n + 1):
        raise RError(f"'G' must hold numbers of components from 1 to {n}, the number of rows")
    return sorted({int(count) for count in counts if count < n + 1})


def model_names(modelNames: Any, n: int, dimension: int) -> list[str]:
    """The models asked for. By default all of them, or the diagonal ones for too few rows."""
    known = ("E", "V") if dimension == 1 else MODELS
    if modelNames is None:
        return [name for name in known if n > dimension or name.endswith("I")]
    names = list(dict.fromkeys(as_atomic(modelNames, "modelNames").texts().tolist()))
    allowed = (*known, "X") if dimension == 1 else (*known, "XII", "XXI", "XXX")
    if not names or not set(names).issubset(allowed):
        raise RError(f"for {dimension}-dimensional data, 'modelNames' must be among {', '.join(known)}")
    return names


def initial_settings(initialization: Any, n: int) -> tuple[Ints | None, Ints | None]:
    """The 0-based joins and subset of rows in an `initialization` argument, where it has them."""
    given = _settings(initialization, "initialization", ("hcPairs", "subset", "noise"))
    refuse_arguments("Mclust", noise="noise" in given)
    subset = _subset(given["subset"], n) if "subset" in given else None
    if "hcPairs" not in given:
        return None, subset
    return _joins(given["hcPairs"], n if subset is None else len(subset)), subset


def _subset(subset: Any, n: int) -> Ints:
    value = as_atomic(subset, "subset")
    rows: Floats = value.doubles().ravel()
    if value.r_type == "logical" and len(rows) == n:
        rows = np.arange(1.0, n + 1)[rows == 1]
    elif value.r_type == "logical":
        raise RError(f"a logical 'subset' must have length {n}, but has length {len(rows)}")
    if len(rows) < 2 or not np.all((rows >= 1) & (rows <= n)):
        raise RError(f"'subset' must choose at least two of the rows 1 to {n}")
    return rows.astype(np.int64) - 1


def _joins(hcPairs: Any, n: int) -> Ints:
    pairs = numeric_matrix(hcPairs, "hcPairs").data.T - 1
    if pairs.shape != (n - 1, 2) or not np.isin(pairs, np.arange(n)).all():
        raise RError(f"'hcPairs' must be a 2 x {n - 1} matrix of row numbers")
    pairs = np.sort(pairs, axis=1)
    absorbed_at = np.full(n, n)
    absorbed_at[pairs[:, 1].astype(int)] = np.arange(n - 1)
    if len(set(pairs[:, 1])) < n - 1 or (absorbed_at[pairs[:, 0].astype(int)] <= np.arange(n - 1)).any():
        raise RError("'hcPairs' must join two groups at each step, each named by its lowest row")
    return pairs.astype(np.int64)
