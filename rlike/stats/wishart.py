"""Random covariance matrices."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.linalg.arguments import failing_as, require_finite_entries, square_matrix
from rlike.language import export
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.linalg import lapack
from rlike.numeric.random.matrix_draws import wisharts
from rlike.values import Array
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_count, as_number


@export(draws=True)
def rWishart(n: Any, df: Any, Sigma: Any) -> Array:
    """A p x p x `n` array of scatter matrices, each of `df` normal vectors with covariance `Sigma`.

    >>> dim(rWishart(5, 10, diag(2)))
    [1] 2 2 5
    """
    count, freedom, scale = max(as_count(n, "n"), 1), as_number(df, "df"), square_matrix(Sigma, "Sigma")
    require_finite_entries(scale, "Sigma")
    if not len(scale.data) <= freedom < np.inf:
        raise stops_if(freedom < np.inf)(
            f"'df' must be finite and at least the {len(scale.data)} rows of 'Sigma'"
        )
    require_memory(3 * count * scale.data.size, f"n = {count} matrices")
    with failing_as("'Sigma' is not a covariance matrix"):
        return Array(wisharts(count, freedom, lapack.cholesky(scale.data)).T)
