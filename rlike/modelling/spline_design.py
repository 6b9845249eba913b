"""The B-splines on any knots."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.smooth.b_splines import basis_at
from rlike.values import Array, RError, RStops
from rlike.values.inputs import as_count, numeric_vector
from rlike.values.types import storage


@export(package="splines")
def splineDesign(knots: Any, x: Any, ord: Any = 4, derivs: Any = 0, outer_ok: bool = False) -> Array:
    """Each B-spline of order `ord`, or a derivative of it, with a row for each `x`.

    Without `outer_ok`, every `x` must lie where the splines sum to 1.

    >>> splineDesign(c(0, 0, 1, 1), 0.25, ord=2)
         [,1] [,2]
    [1,] 0.75 0.25
    """
    places, values = np.sort(numeric_vector(knots, "knots")), numeric_vector(x)
    order = as_count(ord, "ord", 1, 100)
    wanted = [as_count(each, "derivs", 0, order - 1) for each in numeric_vector(derivs, "derivs")]
    count = len(places) - order
    if count < 1 or not wanted or not np.isfinite([*places, *values]).all() or places[0] == places[-1]:
        raise RStops("there must be more 'knots' than 'ord', not all equal, and finite 'x' and 'derivs'")
    if not outer_ok and ((values < places[order - 1]) | (values > places[count])).any():
        raise RError(f"'x' must be from {places[order - 1]:g} to {places[count]:g}, unless 'outer_ok' is set")
    require_memory((count + 2 * order) * (count + 2 * order + len(values)), "the B-splines")
    # Further knots make room for the outer pieces, and the splines that they add are dropped.
    before, after = (max(order - int((places == end).sum()), 0) for end in places[[0, -1]])
    padded = np.pad(places, (before, after), mode="edge")
    orders, design = storage.recycled(np.array(wanted), len(values)), np.zeros((len(values), count))
    for each in set(wanted):
        rows = (orders == each) & (values >= places[0]) & (values <= places[-1])
        design[rows] = basis_at(values[rows], padded, order - 1, each).matrix()[:, before : before + count]
    return Array(design)
