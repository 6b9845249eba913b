"""Student's and Welch's tests of means."""

from __future__ import annotations

import math
from typing import Any

from rlike.language import export, method
from rlike.numeric.arrays import Floats
from rlike.numeric.distributions.special import scipy_special
from rlike.numeric.vectors.summation import average
from rlike.stats.distributions import qt
from rlike.stats.inference.arguments import (
    as_level,
    as_side,
    by_formula,
    data_name,
    differences,
    p_value_for,
    pooled_variance,
    sample_of,
    tail_areas,
    variance,
)
from rlike.stats.inference.htest import HypothesisTest, htest, interval, labelled
from rlike.values import RError, RStops
from rlike.values.inputs import as_number

# A standard error this small beside the means is rounding noise.
_NOISE = 10 * 2.0**-52


def t_p_value(t: float, df: float, side: str) -> float:
    below = scipy_special().stdtr
    return p_value_for(side, below(df, t), below(df, -t))


def _two_sample_error(x: Floats, y: Floats, var_equal: bool) -> tuple[float, float]:
    """The standard error of a difference of means, and its degrees of freedom."""
    if var_equal:
        if len(x) + len(y) < 3:
            raise RStops("'x' and 'y' together need at least 3 values")
        pooled, df = pooled_variance((x, y))
        return math.sqrt(pooled * (1 / len(x) + 1 / len(y))), df
    a, b = variance(x) / len(x), variance(y) / len(y)
    share = a / (a + b) if a + b else 0.5
    return math.sqrt(a + b), 1 / (share**2 / (len(x) - 1) + (1 - share) ** 2 / (len(y) - 1))


@export(generic=True, quoting=True, scoped=True, masks=("subset",))
def t_test(
    x: Any, y: Any = None, alternative: Any = "two.sided", mu: Any = 0, paired: bool = False,
    var_equal: bool = False, conf_level: Any = 0.95,
) -> HypothesisTest:  # fmt: skip
    """Test a mean, or the difference of two. Missing values are left out.

    Args:
        x, y: One or two samples. Or a formula, "y ~ group" or "y ~ 1", with `data`, `subset` and `na_action`.
        alternative: "two.sided", "less" or "greater".
        mu: The mean, or the difference, under the null hypothesis.
        paired: Test the differences x - y.
        var_equal: Pool the variances, in place of Welch's approximation.
        conf_level: The level of the interval.

    Returns:
        The `statistic` t, its degrees of freedom `parameter`, the `p_value`, `conf_int`, `estimate` and
        `stderr`.

    >>> round(t_test("mpg ~ am", mtcars).p_value, 5)
    0.00137
    """
    side, level, null = as_side(alternative), as_level(conf_level), as_number(mu, "mu")
    if paired or y is None:
        values = sample_of(differences(x, y), "x - y", 2) if paired else sample_of(x, "x", 2)
        subject, title = ("mean difference", "Paired") if paired else ("mean", "One Sample")
        effect, df = average(values), len(values) - 1.0
        estimate = {subject if paired else "mean of x": effect}
        error = math.sqrt(variance(values) / len(values))
    else:
        first, second = sample_of(x, "x", 2 - var_equal), sample_of(y, "y", 2 - var_equal)
        subject, title = "difference in means", " Two Sample" if var_equal else "Welch Two Sample"
        estimate = {"mean of x": average(first), "mean of y": average(second)}
        effect = estimate["mean of x"] - estimate["mean of y"]
        error, df = _two_sample_error(first, second, var_equal)
    if not math.isfinite(error):
        raise RError("the values are too large for their variance to be found")
    if error < _NOISE * max(map(abs, estimate.values())):
        raise RStops("the data are essentially constant")
    t = (effect - null) / error if error else (effect - null) * math.inf
    reach = -error * qt(max(tail_areas(side, level)), df) if error else math.nan
    ends = -math.inf if side == "less" else effect - reach, math.inf if side == "greater" else effect + reach
    return htest(
        statistic={"t": t},
        parameter={"df": float(df)},
        p_value=t_p_value(t, df, side),
        conf_int=interval(*ends, level),
        estimate=estimate,
        null_value={subject: null},
        stderr=error,
        alternative=side,
        method=f"{title} t-test",
        data_name=data_name("x") if y is None else data_name("x", "y"),
    )


@method(t_test, str)
def _t_test_formula(
    formula: str, data: Any = None, subset: Any = None, na_action: Any = None, **options: Any
) -> HypothesisTest:
    result, groups = by_formula(t_test, formula, data, subset, na_action, options)
    if len(groups) == 2:
        result.estimate = labelled({f"mean in group {g}": mean for g, mean in zip(groups, result.estimate)})
        subject = f"difference in means between group {groups[0]} and group {groups[1]}"
        result.null_value = labelled({subject: float(result.null_value)})
    return result
