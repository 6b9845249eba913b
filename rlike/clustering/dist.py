"""Distances between the rows of a matrix."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export
from rlike.numeric.cluster import distances
from rlike.values import DataFrame, Double, warn
from rlike.values.departures import departing
from rlike.values.inputs import as_choice, as_flag, as_positive, numeric_matrix
from rlike.values.types import storage
from rlike.values.types.dist import Dist, dist_from


@export(rows=("x",))
def dist(x: Any, method: Any = "euclidean", diag: Any = False, upper: Any = False, p: Any = 2) -> Dist:
    """The distances between all pairs of rows of `x`.

    `method` is "euclidean", "maximum", "manhattan", "canberra", "binary" or "minkowski" (with power `p`).
    A variable that is NA in either row is left out, and a sum is scaled up to make good the loss.
    `diag` and `upper` say what is to be printed.

    >>> dist([[0, 0], [3, 4], [6, 8]])
       1  2
    2  5
    3 10  5
    """
    # R lets this misspelling pass.
    spelled = (
        "euclidean" if isinstance(method, str) and method in ("euclidi", "euclidia", "euclidian") else method
    )
    name = as_choice(spelled, "method", distances.METHODS)
    shown = as_flag(diag, "diag"), as_flag(upper, "upper")
    power: dict[str, Any] = {"p": Double(as_positive(p, "p"))} if name == "minkowski" else {}
    m = numeric_matrix(x, "x", text_as_na=True)
    if isinstance(x, DataFrame) and any(column.has_text for column in x):
        departing("beside a column of text, R's dist rounds the numbers to 7 digits", rtol=1e-5)
    if name == "binary" and len(m.data) > 1 and np.isinf(m.data).any():
        warn("the binary distance treats the infinite values of 'x' as NA")
    triangle = distances.pairwise(m.data, name, float(power.get("p", 2)), storage.NA_DOUBLE)
    return dist_from(triangle, len(m.data), m.row_names, *shown, method=name, **power)
