"""The Shapiro-Wilk test of normality."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export
from rlike.language.call_sites import argument_text
from rlike.numeric.statistics.shapiro_wilk import shapiro_wilk
from rlike.stats.inference.htest import HypothesisTest, htest
from rlike.values import Double, RError, RStops, Vector
from rlike.values.inputs import numeric_vector


@export(quoting=True)
def shapiro_test(x: Any) -> HypothesisTest:
    """Test whether a sample comes from a normal distribution.

    Args:
        x: From 3 to 5000 values. Missing ones are left out.

    Returns:
        The `statistic` W and its `p_value`.

    >>> round(shapiro_test(iris.Sepal_Width).p_value, 4)
    0.1012
    """
    values = numeric_vector(x)
    values = values[~np.isnan(values)]
    if not 3 <= len(values) <= 5000:
        raise RStops(f"'x' must have 3 to 5000 values that are not missing, but has {len(values)}")
    if np.isinf(values).any():
        raise RError("'x' has an infinite value")
    if values.min() == values.max():
        raise RStops("'x' has the same value throughout")
    w, p = shapiro_wilk(values)
    return htest(
        statistic=Vector(np.array([w]), ["W"]),
        p_value=Double(p),
        method="Shapiro-Wilk normality test",
        data_name=argument_text("x"),
    )
