"""Variances, covariances and correlations."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.base.apply.columnwise import columnwise
from rlike.base.linalg.arguments import square_matrix
from rlike.language import export
from rlike.numeric.arrays import AnyArray, Floats
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.statistics import correlation, exact_covariance
from rlike.numeric.vectors import summation
from rlike.values import Array, Double, Factor, RError, RStops, Vector, as_atomic, warn
from rlike.values.inputs import NumericMatrix, as_choice, as_flag, numeric_matrix, numeric_vector
from rlike.values.times.classes import Temporal
from rlike.values.types import storage
from rlike.values.types.array import plain_array
from rlike.values.types.dist import Dist

_USES = ("everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs")
_METHODS = ("pearson", "kendall", "spearman")


@export(paired=("x", "y"))
def var(x: Any, y: Any = None, na_rm: Any = False, use: Any = None) -> Any:
    """The variance of a vector, or the covariance matrix of the columns of `x`, with divisor n - 1.

    `na_rm=True` drops every row with a missing value; `use` has the finer choices of `cov`.

    >>> var(c(1, 2, 6))
    7.0
    >>> var(faithful)
              eruptions   waiting
    eruptions  1.302728  13.97781
    waiting   13.977808 184.82331
    """
    if y is None and use is None and (variance := _plain_variance(x, na_rm)):
        return Double(variance)
    matrix, other = _variables(x, "x"), None if y is None else _variables(y, "y")
    if use is None:
        use = "na.or.complete" if as_flag(na_rm, "na_rm") else "everything"
    return _associate(matrix, other, use, "pearson", correlate=False)


def _is_plain(x: Any) -> bool:
    """Whether it is a vector of numbers, such as a simulation has at every step."""
    return type(x) is Vector and x.r_type in ("double", "integer")


def _plain_variance(x: Any, na_rm: Any) -> float | None:
    return exact_covariance.variance(numeric_vector(x)) if _is_plain(x) and type(na_rm) is bool else None


@export
def sd(x: Any, na_rm: Any = False) -> float:
    """The standard deviation of all the values in a vector or matrix, with divisor n - 1."""
    if variance := _plain_variance(x, na_rm):
        return Double(math.sqrt(variance))
    values = as_atomic(x, "x", copy=False)
    return Double(np.sqrt(float(var(values.like(values.flat), na_rm=na_rm))))


@columnwise(var, heeds_shape=True)
def _variances(data: AnyArray) -> Vector | None:
    x = storage.coerce(data, "double")
    with np.errstate(all="ignore"):
        variances = np.square(x - summation.column_averages(x, len(x))).sum(axis=0) / (len(x) - 1)
    return Vector(variances) if np.isfinite(variances).all() else None


@columnwise(sd)
def _deviations(data: AnyArray) -> Vector | None:
    variances = _variances(data)
    return None if variances is None else Vector(np.sqrt(variances.data))


@export(paired=("x", "y"), order=("y",))
def cov(x: Any, y: Any = None, use: Any = "everything", method: Any = "pearson") -> Any:
    """Covariances between the columns of `x`, or between those of `x` and those of `y`.

    `use` says what a missing value does: it spoils its column ("everything"), is an error
    ("all.obs"), drops its row ("complete.obs", or "na.or.complete" to allow no rows to be left), or
    drops its row from the pairs it is in ("pairwise.complete.obs"). `method` is "pearson", "kendall"
    or "spearman".
    """
    return _between(x, y, use, method, correlate=False)


@export(paired=("x", "y"), order=("y",))
def cor(x: Any, y: Any = None, use: Any = "everything", method: Any = "pearson") -> Any:
    """Correlations between the columns of `x`, or between those of `x` and `y`; see `cov`.

    >>> cor(c(1, 2, 3, 4, 5), c(1, 3, 2, 4, 5), method="kendall")
    0.8
    """
    return _between(x, y, use, method, correlate=True)


@export
def cov2cor(V: Any) -> Array:
    """The correlation matrix that goes with a covariance matrix."""
    matrix = square_matrix(V, "V")
    if matrix.was_vector:
        raise RStops("'V' must be a square matrix, but is a vector")
    variances = matrix.data.diagonal()
    if (unusable := np.flatnonzero(~(variances > 0))).size:
        column = matrix.column_label(unusable[0])
        warn(f"the variance in {column} of 'V' is not positive, so it has no correlations")
    return Array(correlation.scaled_to_unit_variances(matrix.data), (matrix.row_names, matrix.column_names))


def _variables(x: Any, argument: str) -> NumericMatrix:
    if isinstance(x, Factor):
        raise RStops(f"'{argument}' is a factor, which has no variance")
    if isinstance(x, Temporal):
        x = Vector(x.numbers())
    return _columns(x, argument, text_as_na=True)


def _columns(x: Any, argument: str, text_as_na: bool = False) -> NumericMatrix:
    """Distances, and arrays of more than two dimensions, count as one long variable."""
    if _is_plain(x):
        return NumericMatrix(x.doubles()[:, None], x.r_names, None, was_vector=True)
    if isinstance(x, Dist) or (isinstance(x, Vector) and x.ndim > 2):
        x = Vector(x.flat)
    return numeric_matrix(x, argument, text_as_na=text_as_na)


def _between(x: Any, y: Any, use: Any, method: Any, correlate: bool) -> Any:
    is_usual = type(use) is type(method) is str and (use, method) == ("everything", "pearson")
    if is_usual and y is None and type(x) is Array and x.ndim == 2 and x.r_type == "double":
        values = exact_covariance.of_columns(x.data, None, correlate)
        if values is not None:
            return plain_array(values, (x.dimnames[1], x.dimnames[1]))
    if is_usual and _is_plain(x) and _is_plain(y):
        value = exact_covariance.of_two(x.doubles(), y.doubles(), correlate)
        if value is not None:
            return Double(value)
    left = _columns(x, "x")
    if y is None and left.was_vector:
        raise RStops("'x' is a single vector: give 'y' too, or a matrix or data frame as 'x'")
    return _associate(left, None if y is None else _columns(y, "y"), use, method, correlate)


def _associate(x: NumericMatrix, y: NumericMatrix | None, use: Any, method: Any, correlate: bool) -> Any:
    use, method = as_choice(use, "use", _USES), as_choice(method, "method", _METHODS)
    other = x if y is None else y
    if len(x.data) != len(other.data):
        raise RStops(f"'x' has {len(x.data)} observations, but 'y' has {len(other.data)}")
    require_memory(4 * x.data.shape[1] * other.data.shape[1], "a coefficient for each pair of columns")
    compute = correlation.over_all_rows
    if use == "pairwise.complete.obs":
        if method != "pearson" and not correlate:
            raise RError(f"use='{use}' gives covariances only with method='pearson'")
        compute = correlation.over_complete_pairs
    values, missing, constant = compute(*_rows_to_use(x, y, use), method, correlate)
    if np.count_nonzero(lost := missing | constant):
        if constant.any():
            warn("a variable is constant, so its correlations are NA")
        values = storage.with_na(values, lost)
    if x.was_vector and other.was_vector:
        return Double(values[0, 0])
    return plain_array(values, (x.column_names, other.column_names))


def _rows_to_use(x: NumericMatrix, y: NumericMatrix | None, use: str) -> tuple[Floats, Floats | None]:
    left, right = x.data, None if y is None else y.data
    if left.size == 0 and use not in ("everything", "na.or.complete"):
        raise RStops("'x' is empty")
    if use in ("everything", "pairwise.complete.obs"):
        return left, right
    if not (storage.has_na(left) or (right is not None and storage.has_na(right))):
        return left, right
    incomplete = np.isnan(left).any(axis=1)
    if right is not None:
        incomplete |= np.isnan(right).any(axis=1)
    if use == "all.obs":
        raise RStops(
            f"row {np.argmax(incomplete) + 1} has a missing value, which use='all.obs' does not allow"
        )
    if use == "complete.obs" and incomplete.all():
        raise RStops("every row has a missing value, so use='complete.obs' leaves none")
    return left[~incomplete], None if right is None else right[~incomplete]
