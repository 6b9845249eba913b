"""What the linear algebra functions ask of their arguments, and how they report a failure."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray
from rlike.values import Array, RError, RStops, Vector, as_value
from rlike.values.conditions import stops_if
from rlike.values.inputs import NumericMatrix, numeric_matrix, require_entries, require_finite
from rlike.values.interop.from_python import is_pandas
from rlike.values.types.vector import Labels


def real_or_complex_matrix(x: Any, argument: str) -> NumericMatrix:
    """As `numeric_matrix`, but complex numbers stay complex."""
    value = x if isinstance(x, Vector) or x is None or is_pandas(x) else as_value(x, copy=False)
    if not (isinstance(value, Vector) and value._data.dtype.kind == "c"):
        return numeric_matrix(value, argument)
    layout = numeric_matrix(value.with_labels_only(value.data.real), argument)
    return layout._replace(data=value.data.reshape(layout.data.shape))


def size_of(matrix: NumericMatrix) -> str:
    return "{} x {}".format(*matrix.data.shape)


def require_finite_entries(matrix: NumericMatrix, argument: str) -> None:
    require_entries(matrix, argument)
    require_finite(
        matrix._replace(data=np.abs(matrix.data)) if matrix.data.dtype.kind == "c" else matrix, argument
    )


def require_square(matrix: NumericMatrix, argument: str) -> None:
    if matrix.data.shape[0] != matrix.data.shape[1]:
        # R may take a vector for a dist.
        raise stops_if(not matrix.was_vector)(
            f"'{argument}' must be a square matrix, but is {size_of(matrix)}"
        )


def square_matrix(x: Any, argument: str) -> NumericMatrix:
    """A real square matrix that is not empty. One number counts as 1 x 1."""
    matrix = numeric_matrix(x, argument)
    require_square(matrix, argument)
    require_entries(matrix, argument)
    return matrix


def require_rows(matrix: NumericMatrix, argument: str, rows: int) -> None:
    if len(matrix.data) != rows:
        raise RStops(f"'{argument}' must have {rows} rows to match the matrix, but has {len(matrix.data)}")


def shaped_like(right: NumericMatrix, solution: AnyArray, row_names: Labels) -> Vector:
    """A solution with a column for each of `right`'s, or a vector if `right` was one."""
    if right.was_vector:
        return Vector(solution[:, 0], row_names)
    return Array(solution, (row_names, right.column_names))


class failing_as:
    """A context that turns a failure in LAPACK into an error that states `problem` and then the cause."""

    def __init__(self, problem: str) -> None:
        self._problem, self._quiet = problem, np.errstate(all="ignore")

    def __enter__(self) -> None:
        self._quiet.__enter__()

    def __exit__(self, kind: Any, failure: BaseException | None, trace: Any) -> None:
        self._quiet.__exit__(kind, failure, trace)
        if isinstance(failure, np.linalg.LinAlgError):
            raise RError(f"{self._problem}: {failure}") from None
