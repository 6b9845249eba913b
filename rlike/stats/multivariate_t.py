"""The multivariate t distribution, as in the mvtnorm package (Kotz and Nadarajah 2004, chapter 1)."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.base.linalg.arguments import square_matrix
from rlike.language import export
from rlike.numeric.linalg import lapack
from rlike.stats.distributions import rchisq
from rlike.stats.multivariate_normal import dmvnorm, mahalanobis, rmvnorm
from rlike.values import Array, Double, RError, Vector
from rlike.values.inputs import as_choice, as_number, numeric_matrix, numeric_vector, one_for_each


def _freedom(df: Any) -> float:
    """0 stands for infinity: the normal distribution."""
    if (number := as_number(df, "df")) < 0:
        raise RError("'df' must not be negative")
    return number or math.inf


@export(package="mvtnorm", draws=True)
def rmvt(
    n: Any, sigma: Any = None, df: Any = 1, delta: Any = None, type: Any = "shifted", *, method: Any = "eigen"
) -> Array:
    """`n` rows of scale matrix `sigma`. `delta` shifts them, or for type "Kshirsagar" their numerator."""
    scale, freedom = np.eye(2) if sigma is None else sigma, _freedom(df)
    width = len(square_matrix(scale, "sigma").data)
    shift = np.zeros(width) if delta is None else one_for_each(delta, "delta", width, "variables")
    is_shifted = as_choice(type, "type", ("shifted", "Kshirsagar")) == "shifted"
    normal = rmvnorm(n, sigma=scale, method=method).data
    squares = 1 if math.isinf(freedom) else numeric_vector(rchisq(len(normal), freedom))[:, None] / freedom
    return Array(normal / np.sqrt(squares) + shift if is_shifted else (normal + shift) / np.sqrt(squares))


@export(package="mvtnorm", rows=("x",))
def dmvt(x: Any, delta: Any = None, sigma: Any = None, df: Any = 1, log: bool = True) -> Any:
    """The density at each row of `x`, or at the one point `x`. As in R, its logarithm is the default."""
    width = numeric_matrix(x, vector_as_row=True).data.shape[1]
    centre, scale = np.zeros(width) if delta is None else delta, np.eye(width) if sigma is None else sigma
    normal = dmvnorm(x, centre, scale, log)
    if math.isinf(freedom := _freedom(df)):
        return normal
    distances, power = mahalanobis(x, centre, scale), (freedom + width) / 2
    volume = lapack.log_determinant(square_matrix(scale, "sigma").data)[0] + width * math.log(
        math.pi * freedom
    )
    logs = math.lgamma(power) - math.lgamma(freedom / 2) - volume / 2
    logs = logs - power * np.log1p(numeric_vector(distances) / freedom)
    values = logs if log else np.exp(logs)
    return distances.with_data(values) if isinstance(distances, Vector) else Double(values[0])
