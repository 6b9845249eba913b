"""The zeros of a polynomial, as the eigenvalues of its companion matrix."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export
from rlike.values import RError, Vector, as_atomic
from rlike.values.conditions import stops_if
from rlike.values.inputs import numeric_vector

_HIGHEST_DEGREE = 2000


@export
def polyroot(z: Any) -> Vector:
    """The complex zeros of the polynomial whose coefficients are `z` in increasing order, smallest first.

    >>> Mod(polyroot(c(6, -5, 1)))
    [1] 2 3
    """
    value = as_atomic(z, "z")
    coefficients = value.flat if value.r_type == "complex" else numeric_vector(value, "z")
    if not np.isfinite(coefficients).all() or len(coefficients) > _HIGHEST_DEGREE + 1:
        raise stops_if(not np.isfinite(coefficients).all())(
            f"'z' must hold finite numbers, for a degree of at most {_HIGHEST_DEGREE}"
        )
    try:
        with np.errstate(all="ignore"):
            roots = np.roots(coefficients[::-1]).astype(complex)
    except np.linalg.LinAlgError:
        raise RError("the zeros of 'z' are too large for floating point") from None
    return Vector(roots[np.lexsort((-roots.real, -roots.imag, np.abs(roots).astype(np.float32)))])
