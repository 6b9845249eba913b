"""Mardia's test of multivariate normality."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.base.linalg.arguments import failing_as
from rlike.language import export, method
from rlike.language.call_sites import argument_text
from rlike.language.generics import render
from rlike.numeric.linalg import principal_axes
from rlike.numeric.statistics import mardia, moments
from rlike.stats.distributions import pnorm
from rlike.stats.inference.arguments import chi_squared_p_value
from rlike.stats.inference.htest import HypothesisTest, htest
from rlike.values import Double, Record, RError
from rlike.values.inputs import as_flag, finite_matrix


class MardiaTest(Record):
    """The two tests, and the measures of skewness `b1p` and kurtosis `b2p` that they rest on."""

    R_CLASS = ("mardia.test",)
    skewness: HypothesisTest
    kurtosis: HypothesisTest
    b1p: float
    b2p: float


@export(quoting=True)
def mardia_test(x: Any, correct: Any = False) -> MardiaTest:
    """Test whether the rows of `x` have the skewness and kurtosis of a normal sample (Mardia, 1970).

    Args:
        x: A matrix or data frame. Its covariance has divisor n.
        correct: Whether the skewness has Mardia's (1974) factor for small samples.

    Returns:
        Two tests: `skewness`, referred to chi-squared, and `kurtosis`, referred to the normal, two-sided.

    >>> round(mardia_test(iris[1:50, 1:4]).skewness.p_value, 4)
    0.1772
    """

    skewness, kurtosis, n, p = _measure(x)
    factor = (p + 1) * (n + 1) * (n + 3) / ((n + 1) * (p + 1) - 6) if as_flag(correct, "correct") else n
    chi_squared, df = factor * skewness / 6, p * (p + 1) * (p + 2) / 6
    z = (kurtosis - p * (p + 2)) / math.sqrt(8 * p * (p + 2) / n)
    title, name = "Mardia's test of multivariate", argument_text("x")
    of_skewness = htest(
        statistic={"X-squared": chi_squared},
        parameter={"df": df},
        p_value=chi_squared_p_value(chi_squared, df),
        method=f"{title} skewness",
        data_name=name,
    )
    of_kurtosis = htest(
        statistic={"z": z}, p_value=2 * pnorm(-abs(z)), method=f"{title} kurtosis", data_name=name
    )
    measures = {"b1p": Double(skewness), "b2p": Double(kurtosis)}
    return MardiaTest({"skewness": of_skewness, "kurtosis": of_kurtosis} | measures)


def _measure(x: Any) -> tuple[float, float, int, int]:
    """Skewness and kurtosis, and the numbers of rows and columns."""
    matrix = finite_matrix(x)
    rows, columns = matrix.data.shape
    if rows < columns + 2:
        raise RError(f"'x' needs at least {columns + 2} rows for {columns} variables, but has {rows}")
    means = moments.column_means(matrix.data)
    spreads = moments.root_mean_squares(matrix.data, means)
    if (constant := np.flatnonzero(spreads == 0)).size:
        raise RError(f"{matrix.column_label(constant[0])} of 'x' is constant")
    with failing_as("cannot invert the covariance matrix of 'x'"):
        white = principal_axes.whitened(matrix.data, means, spreads, rows)
    return *mardia.skewness_and_kurtosis(white), rows, columns


@method(render, MardiaTest)
def _render_test(x: MardiaTest, digits: Any = None) -> str:
    return render(x.skewness, digits=digits) + render(x.kurtosis, digits=digits)
