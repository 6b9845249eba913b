"""Canonical correlation analysis."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.linalg.arguments import failing_as, require_finite_entries
from rlike.language import export
from rlike.numeric.projection.canonical import canonical_correlations
from rlike.numeric.statistics import moments
from rlike.values import Array, Record, RError, RStops, Vector, as_atomic
from rlike.values.inputs import NumericMatrix, as_flag, numeric_matrix, numeric_vector
from rlike.values.interop.alignment import matched
from rlike.values.types import storage
from rlike.values.types.vector import labels_at


class CanonicalCorrelations(Record):
    """The correlations `cor` between the columns of `(x - xcenter) @ xcoef` and `(y - ycenter) @ ycoef`."""

    cor: Vector
    xcoef: Array
    ycoef: Array
    xcenter: Vector
    ycenter: Vector


@export(paired=("x", "y"))
def cancor(x: Any, y: Any, xcenter: Any = True, ycenter: Any = True) -> CanonicalCorrelations:
    """The combinations of two sets of variables that are most correlated. Their signs are arbitrary.

    Args:
        x, y: Matrices or data frames with the same rows. A column that depends on earlier ones is dropped.
        xcenter, ycenter: Whether to subtract the column means, or else the values to subtract.

    Returns:
        `cor`, the coefficients `xcoef` and `ycoef` of variates whose sums of squares are 1, and the centres.

    >>> from rlike import LifeCycleSavings
    >>> cancor(LifeCycleSavings[:, 2:3], LifeCycleSavings[:, c(1, 4, 5)]).cor
    [1] 0.8247966 0.3652762
    """
    first, second = numeric_matrix(x, "x"), numeric_matrix(y, "y")
    if len(first.data) != len(second.data):
        raise RStops(f"'x' has {len(first.data)} rows but 'y' has {len(second.data)}")
    x_center, y_center = _center(first, xcenter, "x"), _center(second, ycenter, "y")
    with failing_as("cannot find canonical correlations"):
        correlations, of_x, of_y = canonical_correlations(
            first.data, x_center.doubles(), second.data, y_center.doubles()
        )
    return CanonicalCorrelations(
        {
            "cor": Vector(correlations),
            "xcoef": Array(of_x.coefficients, (labels_at(first.column_names, of_x.columns), None)),
            "ycoef": Array(of_y.coefficients, (labels_at(second.column_names, of_y.columns), None)),
            "xcenter": x_center,
            "ycenter": y_center,
        }
    )


def _center(matrix: NumericMatrix, given: Any, name: str) -> Vector:
    require_finite_entries(matrix, name)
    argument, columns = f"{name}center", matrix.data.shape[1]
    if as_atomic(given, argument).r_type == "logical":
        if as_flag(given, argument):
            return Vector(moments.column_means(matrix.data), matrix.column_names)
        return Vector(np.zeros(columns))
    values = numeric_vector(matched(given, matrix.column_names, argument), argument)
    if len(values) not in (1, columns) or not np.isfinite(values).all():
        raise RError(f"'{argument}' must have a finite value for each of the {columns} columns of '{name}'")
    return Vector(storage.recycled(values, columns).copy())
