"""The skewness and kurtosis of a sample, in the three forms of Joanes and Gill (1998), as in e1071."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export
from rlike.values import Double, RError
from rlike.values.inputs import as_count, as_number, numeric_vector
from rlike.values.types import storage


def _standardised(x: Any, order: int, na_rm: bool, type: Any) -> tuple[np.float64, np.float64, int]:
    """The standardised moment, the size of the sample, and the form that is wanted."""
    values, form = numeric_vector(x), as_count(type, "type", 1, 3)
    values = values[~np.isnan(values)] if na_rm else values
    if form == 2 and len(values) < order:
        raise RError(f"type 2 needs at least {order} values")
    count = np.float64(len(values))
    if np.isnan(values).any():
        return np.float64(storage.NA_DOUBLE), count, form
    centred = values - values.sum() / count
    return (centred**order).sum() / count / ((centred**2).sum() / count) ** (order / 2), count, form


@export(package="e1071", returns="scalar")
@np.errstate(all="ignore")
def skewness(x: Any, na_rm: bool = False, type: Any = 3) -> float:
    """The third moment over the cubed spread. `type` 1 divides by n throughout, 2 is SAS's, and 3 uses `sd`.

    >>> round(skewness(cars.dist), 4)
    0.7591
    """
    ratio, n, form = _standardised(x, 3, na_rm, type)
    return Double(ratio * (1, np.sqrt(n * (n - 1)) / (n - 2), (1 - 1 / n) ** 1.5)[form - 1])


@export(package="e1071", returns="scalar")
@np.errstate(all="ignore")
def kurtosis(x: Any, na_rm: bool = False, type: Any = 3) -> float:
    """The standardised fourth moment less 3, in the types of `skewness`."""
    ratio, n, form = _standardised(x, 4, na_rm, type)
    unbiased = ((n + 1) * (ratio - 3) + 6) * (n - 1) / ((n - 2) * (n - 3))
    return Double((ratio - 3, unbiased, ratio * (1 - 1 / n) ** 2 - 3)[form - 1])


@export(package="e1071", returns="scalar")
@np.errstate(all="ignore")
def moment(
    x: Any, order: Any = 1, center: bool = False, absolute: bool = False, na_rm: bool = False
) -> float:
    """The mean of a power of the values, or of their deviations."""
    values = numeric_vector(x)
    values = values[~np.isnan(values)] if na_rm else values
    if np.isnan(values).any():
        return Double(storage.NA_DOUBLE)
    count = np.float64(len(values))
    values = values - values.sum() / count if center else values
    return Double(((np.abs(values) if absolute else values) ** as_number(order, "order")).sum() / count)
