"""Contrasts among the responses of a fit, as for repeated measures."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.linalg.arguments import failing_as
from rlike.language.code import is_formula
from rlike.modelling.formulas import formula, model_matrix
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack
from rlike.numeric.linalg.ordered_qr import ordered_qr
from rlike.printing.cells import number_cells, padded
from rlike.values import DataFrame, RError, Vector
from rlike.values.inputs import finite_matrix


def response_contrasts(count: int, T: Any, M: Any, X: Any, idata: Any) -> tuple[Floats, list[str]]:
    """Independent contrasts in rows, and the lines that describe them."""
    from scipy.linalg import orth

    if T is not None:
        rows = finite_matrix(T, "T").data
        if M is not None or X is not None or rows.shape[1] != count:
            raise RError(f"'T' must have {count} columns, and cannot come with 'M' or 'X'")
        return rows, ["\nContrast matrix", *_lines(rows)]
    design = DataFrame([Vector(np.arange(1, count + 1))], ["index"]) if idata is None else idata
    projections, notes = {"X": np.zeros((count, count)), "M": np.eye(count)}, []
    for name, given, title in (("X", X, "orthogonal to"), ("M", M, "spanned by")):
        if given is not None:
            columns = _with_rows(model_matrix(given, design) if is_formula(given) else given, name, count)
            projections[name] = orth(columns) @ orth(columns).T
            notes += [
                f"\nContrasts {title}",
                *([formula(given).text()] if is_formula(given) else _lines(columns.T)),
                "",
            ]
    space = projections["M"] - projections["X"]
    independent = ordered_qr(np.where(np.abs(space) > 1e-12, space, 0.0), 1e-7)
    return space[independent.pivot[: independent.rank]], notes


def null_shape(Sigma: Any, contrasts: Floats) -> Floats:
    """The covariance of some contrasts, if that of the responses is `Sigma`, by default the identity."""
    count = contrasts.shape[1]
    shape = np.eye(count) if Sigma is None else _with_rows(Sigma, "Sigma", count)
    if shape.shape[1] != count:
        raise RError("'Sigma' must be square")
    return np.asarray(contrasts @ shape @ contrasts.T)


def relative_to(shape: Floats, products: Floats) -> Floats:
    with failing_as("'Sigma' or the contrasts 'T' are singular"):
        return lapack.solve(shape, products)


def _with_rows(x: Any, argument: str, count: int) -> Floats:
    if len(matrix := finite_matrix(x, argument).data) != count:
        raise RError(f"'{argument}' must have a row for each of the {count} responses")
    return matrix


def _lines(rows: Floats) -> list[str]:
    return [" ".join(row) for row in np.reshape(padded(number_cells(rows.ravel())), rows.shape)]
