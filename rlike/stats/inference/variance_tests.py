"""Tests on the variances of normal samples, and the one-way analysis of their means."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.base.vectors.ordering import rank
from rlike.language import export, method
from rlike.modelling.model_frame import read_formula
from rlike.numeric.arrays import Floats
from rlike.numeric.vectors.summation import average
from rlike.stats.distributions import pf, qf, qnorm
from rlike.stats.inference.arguments import (
    as_level,
    as_side,
    by_formula,
    chi_squared_p_value,
    data_name,
    of_groups,
    p_value_for,
    response_and_groups,
    sample_of,
    several_samples,
    split_values,
    tail_areas,
    variance,
)
from rlike.stats.inference.htest import HypothesisTest, htest, interval
from rlike.values import List, RStops, Vector, as_value
from rlike.values.inputs import as_positive, numeric_vector


def _variance_and_df(x: Any, argument: str) -> tuple[np.float64, int]:
    if "lm" in (fit := as_value(x, copy=False)).r_class and isinstance(fit, List):
        residuals, df = numeric_vector(fit.residuals), int(fit.df_residual)
        return np.float64(residuals @ residuals) / df, df
    values = numeric_vector(x, argument)
    values = sample_of(Vector(values[np.isfinite(values)]), argument, 2)
    return np.float64(variance(values)), len(values) - 1


@export(generic=True, quoting=True, scoped=True, masks=("subset",))
@np.errstate(all="ignore")
def var_test(
    x: Any, y: Any, ratio: Any = 1, alternative: Any = "two.sided", conf_level: Any = 0.95
) -> HypothesisTest:
    """The F test that two variances are in a given ratio.

    Args:
        x, y: Two samples, two `lm` fits, or "y ~ group" and its data.
        ratio: The ratio under the null hypothesis.
        alternative, conf_level: As for `t_test`.

    Returns:
        The `statistic` F, its degrees of freedom `parameter`, the `p_value`, `estimate` and `conf_int`.

    >>> round(var_test("mpg ~ am", mtcars).p_value, 4)
    0.0669
    """
    side, level, null = as_side(alternative), as_level(conf_level), as_positive(ratio, "ratio")
    (above, m), (below, n) = _variance_and_df(x, "x"), _variance_and_df(y, "y")
    estimate, (low, high) = above / below, tail_areas(side, level)
    f = float(estimate / null)
    ends = estimate / qf(low, m, n, lower_tail=False), estimate / qf(high, m, n) if high else math.inf
    return htest(
        statistic={"F": f},
        parameter={"num df": m, "denom df": n},
        p_value=p_value_for(side, pf(f, m, n), pf(f, m, n, lower_tail=False)),
        conf_int=interval(*ends, level),
        estimate={"ratio of variances": estimate},
        null_value={"ratio of variances": null},
        alternative=side,
        method="F test to compare two variances",
        data_name=data_name("x", "y"),
    )


@method(var_test, str)
def _var_test_formula(
    formula: str, data: Any = None, subset: Any = None, na_action: Any = None, **options: Any
) -> HypothesisTest:
    return by_formula(var_test, formula, data, subset, na_action, options, one_sample=False)[0]


def _sizes_and_variances(samples: list[Floats]) -> tuple[Floats, Floats]:
    if len(samples) < 2 or min(map(len, samples)) < 2:
        raise RStops("the test needs at least 2 groups, with at least 2 values in each")
    return np.array([*map(len, samples)], dtype=float), np.array([*map(variance, samples)])


@export(generic=True, quoting=True, scoped=True, masks=("subset",), paired=("x", "g"))
@np.errstate(all="ignore")
def bartlett_test(x: Any, g: Any = None) -> HypothesisTest:
    """Bartlett's (1937) test of equal variances.

    Args:
        x, g: Values and their groups, a list of samples, or "y ~ group" and its data.

    Returns:
        The chi-squared `statistic`, its degrees of freedom `parameter` and the `p_value`.

    >>> round(bartlett_test("Sepal.Width ~ Species", iris).p_value, 4)
    0.3515
    """
    samples, name = several_samples(x, g)
    sizes, variances = _sizes_and_variances([each[np.isfinite(each)] for each in samples])
    df, between = sizes - 1, len(samples) - 1.0
    correction = 1 + ((1 / df).sum() - 1 / df.sum()) / (3 * between)
    statistic = (df.sum() * np.log(df @ variances / df.sum()) - df @ np.log(variances)) / correction
    return htest(
        statistic={"Bartlett's K-squared": statistic},
        parameter={"df": between},
        p_value=chi_squared_p_value(statistic, between),
        data_name=name,
        method="Bartlett test of homogeneity of variances",
    )


@export(quoting=True, scoped=True, masks=("subset",))
@np.errstate(all="ignore")
def oneway_test(
    formula: Any, data: Any = None, subset: Any = None, na_action: Any = None, var_equal: bool = False
) -> HypothesisTest:
    """Test that groups have one mean.

    Args:
        formula, data, subset, na_action: "y ~ group", and the rest as for `lm`.
        var_equal: Pool the variances, in place of Welch's (1951) approximation.

    Returns:
        The `statistic` F, its degrees of freedom `parameter` and the `p_value`.

    >>> round(oneway_test("mpg ~ gear", mtcars).p_value, 4)
    0.0031
    """
    model = read_formula(formula, data, subset, na_action)
    response, groups, _ = response_and_groups(model, crosses=True)
    samples = list(split_values(response, groups, model.response_label).values())
    (sizes, variances), k = _sizes_and_variances(samples), len(samples)
    means, weights = np.array([*map(average, samples)]), sizes if var_equal else sizes / variances
    f = weights @ (means - weights @ means / weights.sum()) ** 2 / (k - 1)
    if var_equal:
        df = sizes.sum() - k
        f /= (sizes - 1) @ variances / df
    else:
        imbalance = ((1 - weights / weights.sum()) ** 2 / (sizes - 1)).sum() / (k * k - 1)
        f, df = f / (1 + 2 * (k - 2) * imbalance), 1 / (3 * imbalance)
    return htest(
        statistic={"F": f},
        parameter={"num df": k - 1.0, "denom df": df},
        p_value=pf(float(f), k - 1, float(df), lower_tail=False),
        method="One-way analysis of means" + " (not assuming equal variances)" * (not var_equal),
        data_name=" and ".join([model.response_label, " + ".join(model.predictors.column_names())]),
    )


@export(generic=True, quoting=True, scoped=True, masks=("subset",), paired=("x", "g"))
@np.errstate(all="ignore")
def fligner_test(x: Any, g: Any = None) -> HypothesisTest:
    """The rank test of equal variances in Conover, Johnson and Johnson (1981).

    Args:
        x, g: As for `bartlett_test`.

    Returns:
        The chi-squared `statistic`, its degrees of freedom `parameter` and the `p_value`.

    >>> round(fligner_test("Sepal.Width ~ Species", iris).p_value, 4)
    0.6338
    """
    samples, name = several_samples(x, g)
    distances = np.concatenate([np.abs(each - np.median(each)) for each in samples])
    scores = numeric_vector(qnorm((1 + numeric_vector(rank(distances)) / (len(distances) + 1)) / 2))
    parts = np.split(scores - scores.mean(), np.cumsum([len(each) for each in samples])[:-1])
    statistic = sum(each.sum() ** 2 / len(each) for each in parts) / scores.var(ddof=1)
    return htest(
        statistic={"Fligner-Killeen:med chi-squared": statistic},
        parameter={"df": len(samples) - 1.0},
        p_value=chi_squared_p_value(statistic, len(samples) - 1),
        method="Fligner-Killeen test of homogeneity of variances",
        data_name=name,
    )


method(bartlett_test, str)(of_groups(bartlett_test))
method(fligner_test, str)(of_groups(fligner_test))
