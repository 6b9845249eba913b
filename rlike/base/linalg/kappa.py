"""Condition numbers."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.base.linalg.qr import Qr, qr, qr_R
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack
from rlike.numeric.linalg.condition import reciprocal_condition, triangular_condition
from rlike.values import DataFrame, Double, List, as_value
from rlike.values.inputs import as_choice, finite_matrix, refuse_arguments


def _triangle(data: Floats) -> Floats:
    return qr_R(qr(data.T if len(data) < data.shape[1] else data)).data


@export
def kappa(z: Any, exact: bool = False, norm: Any = None, method: Any = "qr") -> float:
    """The condition number of a matrix, a `qr` or a linear model: a quick estimate, unless `exact`.

    >>> kappa(diag(c(1, 4)), exact=True)
    4.0
    """
    value: Any = as_value(z)
    if type(value) is not List and isinstance(value, List) and not isinstance(value, DataFrame):
        value = qr_R(value if isinstance(value, Qr) else value["qr"])
    data, kind = (
        finite_matrix(value, "z").data,
        None if norm is None else as_choice(norm, "norm", ("2", "1", "O", "I")),
    )
    refuse_arguments("kappa", norm=exact and kind not in (None, "2"))
    if exact or kind == "2":
        singular = lapack.singular_values(data)
        return Double(float(singular[0]) / float(singular[singular > 0][-1]) if singular[0] else math.inf)
    if as_choice(method, "method", ("qr", "direct")) == "direct":
        reciprocal = rcond(data, kind or "O")
        return Double(1 / reciprocal if reciprocal else math.inf)
    refuse_arguments("kappa", norm=kind == "I")
    return Double(triangular_condition(_triangle(data)))


@export
def rcond(x: Any, norm: Any = "O", triangular: bool = False) -> float:
    """An estimate of 1 over the condition number, in the norm "O" (one) or "I" (infinity)."""
    data, kind = finite_matrix(x).data, as_choice(norm, "norm", ("O", "I", "1")).replace("O", "1")
    if data.shape[0] != data.shape[1]:
        data = _triangle(data)
    return Double(reciprocal_condition(np.asarray(data), kind, triangular))
