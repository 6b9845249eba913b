"""A regression's model matrix with its labels, from which the fields of `lm` and `glm` are made."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from rlike.base.linalg.qr import Qr
from rlike.modelling.design_matrix import DesignMatrix
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.regression import least_squares
from rlike.numeric.regression.columns import Columns
from rlike.numeric.regression.least_squares import Solution
from rlike.regression import fields
from rlike.values import Array, Integer, List, RError, RStops, Vector
from rlike.values.inputs import (
    NumericMatrix,
    numeric_matrix,
    numeric_vector,
    require_finite,
)
from rlike.values.types import storage
from rlike.values.types.deferred import deferred, once
from rlike.values.types.vector import Labels, as_labels, labels_at, numbered_labels, positions_from

Fit = TypeVar("Fit", bound=List)


class Problem:
    """For a tall matrix, the fields that have a name for each row are made when first read.

    So are any `qr` and `effects`, which a loop of small fits seldom reads.
    """

    def __init__(
        self,
        matrix: DesignMatrix,
        rows: Callable[[], Labels],
        contrasts: List | None = None,
        tolerance: float = 1e-7,
    ) -> None:
        self.matrix, self.tolerance, self.contrasts = matrix, tolerance, contrasts
        self.is_tall = matrix.columns.is_tall
        self.rows = once(rows)
        self.names: Labels = storage.strings(matrix.names) if matrix.names else None
        self.responses: Labels = None
        self.has_column_names = True

    def labels(self, columns: Ints) -> Labels:
        return labels_at(self.names, columns) if self.has_column_names else None

    def shaped(self, data: Floats, rows: Labels) -> Vector:
        """A vector for one response, and a matrix for several."""
        return Vector(data.ravel(), rows) if _is_one(data) else Array(data, (rows, self.responses))

    def by_row(self, data: Floats) -> Any:
        if not self.is_tall:
            return self.shaped(data, self.rows())
        kind, doubles = (Vector, data.ravel()) if _is_one(data) else (Array, data)
        return deferred(kind, lambda: self.shaped(data, self.rows()), doubles)

    def assign(self) -> Vector | None:
        return Vector(np.array(self.matrix.assign, np.int32)) if self.matrix.assign else None

    def coefficients(self, solution: Solution, singular_ok: bool) -> Vector:
        values = solution.coefficients
        if len(aliased := solution.pivot[solution.rank :]):
            if not singular_ok:
                column = NumericMatrix(values, None, self.names).column_label(aliased[0])
                raise RStops(f"singular fit encountered: {column} depends on earlier columns")
            values = values.copy()
            values[aliased] = storage.NA_DOUBLE
        return self.shaped(values, self.names)

    def decompose(self, y: Floats, roots: Floats | None) -> Solution:
        """The whole decomposition, of the rows that have some weight. `roots` are those of the weights."""
        if roots is None or roots.all():
            both = self.matrix.columns.weighted(y, roots)
        else:
            require_finite_columns(self.matrix)
            both = self.matrix.columns.weighted(y, roots)[roots > 0]
        return least_squares.solve_beside(both, self.matrix.columns.width, self.tolerance)

    def decomposition_fields(
        self,
        whole: Callable[[], Solution],
        weights: Floats | None,
        n_responses: int = 1,
        with_attributes: bool = True,
    ) -> tuple[Any, Any]:
        """The fields `effects` and `qr`."""

        def effects() -> Vector:
            solution = whole()
            labels = np.full(len(solution.effects), "", dtype=object)
            labels[: solution.rank] = (
                "" if self.names is None else self.names[solution.pivot[: solution.rank]]
            )
            return self.shaped(solution.effects, labels)

        def qr() -> Qr:
            factors, leading, pivot, rank = whole().qr
            rows = self.rows() if weights is None else labels_at(self.rows(), weights > 0)
            attributes = without_none({"assign": self.assign(), "contrasts": self.contrasts})
            compact = Array(
                factors, (rows, self.labels(pivot)), attributes=attributes if with_attributes else None
            )
            found = {"qr": compact, "qraux": Vector(leading), "pivot": positions_from(pivot)}
            return Qr(found | {"tol": self.tolerance, "rank": Integer(rank)})

        if not self.matrix.columns.width:
            return None, None
        return deferred(Vector if n_responses == 1 else Array, effects), deferred(Qr, qr)


def _is_one(data: Floats) -> bool:
    return data.ndim == 1 or data.shape[1] == 1


def given_problem(x: Any, y: Vector, tolerance: float = 1e-7, numbered: bool = True) -> Problem:
    """The problem of a model matrix that the user made. `numbered` names its columns if it does not."""
    data, _, names, _ = numeric_matrix(x)
    if len(data) != y.r_size or not len(data):
        raise RStops(f"'x' has {len(data)} rows and 'y' has {y.r_size}: they need the same number, and some")
    shown = numbered_labels(data.shape[1] * numbered, "x") if names is None else names
    assign = optional_vector(getattr(x, "attributes", {}).get("assign"), "assign")
    matrix = DesignMatrix(
        Columns.of(data.copy("F")), shown.tolist(), [] if assign is None else assign.astype(int).tolist()
    )
    problem = Problem(matrix, lambda: fields.first_labels(y), tolerance=tolerance)
    problem.has_column_names = names is not None
    return problem


def note_triangle(fit: List, solution: Solution) -> None:
    """Let a summary do without the field `qr`: see `fields.triangle_of`."""
    rank = solution.rank
    fit._triangle = solution.qr.factors[:rank, :rank], solution.pivot[:rank]


def with_triangle_of(fit: List, recast: Fit) -> Fit:
    """The same fit under another class keeps that note."""
    recast._triangle = vars(fit).get("_triangle")
    return recast


def optional_vector(x: Any, argument: str) -> Floats | None:
    return None if x is None else numeric_vector(x, argument).copy()


def vector_or_none(data: Floats | None) -> Vector | None:
    return None if data is None else Vector(data)


def without_none(found: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in found.items() if value is not None}


def require_finite_columns(matrix: DesignMatrix) -> None:
    """A fit needs to ask only once it has failed, which spares a pass over the data."""
    require_finite(NumericMatrix(matrix.data, None, as_labels(matrix.names or None)), "x")


def checked_weights(weights: Floats | None, n_rows: int) -> Floats | None:
    if weights is not None:
        if len(weights) != n_rows:
            raise RStops(f"there are {len(weights)} weights for {n_rows} rows")
        if not ((weights >= 0.0) & (weights < np.inf)).all():
            raise RStops("missing, infinite or negative weights are not allowed")
        if not weights.any():
            raise RError("every weight is 0, so no rows are left to fit")
    return weights


def checked_offset(offset: Floats | None, n_rows: int) -> Floats | None:
    if offset is not None:
        if len(offset) != n_rows:
            raise RError(f"there are {len(offset)} offsets for {n_rows} rows")
        require_finite(NumericMatrix(offset[:, None], None, None), "offset")
    return offset
