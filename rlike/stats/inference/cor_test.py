"""Tests of correlation: Pearson's, Kendall's and Spearman's."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.language import export, method
from rlike.modelling.model_frame import read_formula
from rlike.numeric.arrays import Floats
from rlike.numeric.inference.rank_correlations import concordance_probabilities, spearman_tails
from rlike.numeric.statistics.ranks import tie_sizes
from rlike.stats.covariance import cor
from rlike.stats.distributions import qnorm
from rlike.stats.inference.arguments import (
    as_level,
    as_side,
    complete_pairs,
    data_name,
    normal_p_value,
    p_value_for,
    tail_areas,
)
from rlike.stats.inference.htest import HypothesisTest, interval, labelled
from rlike.stats.inference.t_test import t_p_value
from rlike.values import RStops, Vector, warn
from rlike.values.inputs import as_choice

_NAMES = {
    "pearson": ("cor", "correlation", "Pearson's product-moment correlation"),
    "kendall": ("tau", "tau", "Kendall's rank correlation tau"),
    "spearman": ("rho", "rho", "Spearman's rank correlation rho"),
}
_LARGEST_FOR_SERIES = 1290


@export(generic=True, quoting=True, scoped=True, masks=("subset",), paired=("x", "y"))
@np.errstate(all="ignore")
def cor_test(
    x: Any, y: Any, alternative: Any = "two.sided", method: Any = "pearson", exact: bool | None = None,
    conf_level: Any = 0.95, continuity: bool = False,
) -> HypothesisTest:  # fmt: skip
    """Test that two variables are uncorrelated. Incomplete pairs are left out.

    Args:
        x, y: Two variables, or "~ x + y" and its data.
        alternative: "two.sided", "less" or "greater".
        method: "pearson", "kendall" or "spearman".
        exact: For ranks without ties, whether to use the exact distribution.
        conf_level: Of the interval by Fisher's z, for Pearson's correlation of 4 or more pairs.
        continuity: For ranks, whether an approximate p-value has a continuity correction.

    Returns:
        The correlation as `estimate`, the `statistic` and its `p_value`, and for Pearson's `conf_int`.

    >>> round(cor_test(iris.Sepal_Length, iris.Sepal_Width).p_value, 4)
    0.1519
    """
    side, level, kind = as_side(alternative), as_level(conf_level), as_choice(method, "method", tuple(_NAMES))
    first, second = complete_pairs(x, y)
    n, least = len(first), 3 if kind == "pearson" else 2
    if n < least:
        raise RStops(f"the test needs at least {least} complete pairs, but there are {n}")
    r, parameter = np.float64(cor(Vector(first), Vector(second), method=kind)), None
    if kind == "pearson":
        t = math.sqrt(n - 2) * r / np.sqrt(1 - r * r) if r == r else r
        statistic, parameter = {"t": t}, labelled({"df": n - 2})
        p = t_p_value(t, n - 2, side) if r == r else r
    elif np.isnan(r):
        statistic, p = {"T" if kind == "kendall" else "S": r}, r
    else:
        statistic, p = (_kendall if kind == "kendall" else _spearman)(
            r, first, second, side, exact, continuity
        )
    estimate, subject, title = _NAMES[kind]
    result = {
        "statistic": labelled(statistic),
        "parameter": parameter,
        "p.value": float(p),
        "estimate": labelled({estimate: r}),
        "null.value": labelled({subject: 0.0}),
        "alternative": side,
        "method": title,
        "data.name": data_name("x", "y"),
    }
    if kind == "pearson" and n > 3:
        reach = -qnorm(max(tail_areas(side, level))) / math.sqrt(n - 3)
        low, high = np.tanh(np.arctanh(r) + np.array([-reach, reach])) if r == r else (r, r)
        result["conf.int"] = interval(-1 if side == "less" else low, 1 if side == "greater" else high, level)
    return HypothesisTest(result)


def _can_be_exact(is_wanted: bool, *ties: Floats) -> bool:
    if is_wanted and any(map(len, ties)):
        warn("an exact p-value cannot be found with ties")
    return is_wanted and not any(map(len, ties))


def _kendall(
    tau: float, x: Floats, y: Floats, side: str, exact: bool | None, continuity: bool
) -> tuple[dict[str, Any], float]:
    """The variance under ties is that of Kendall (1970), Rank Correlation Methods, chapter 4."""
    n, t, u = len(x), tie_sizes(x), tie_sizes(y)
    if _can_be_exact(n < 50 if exact is None else exact, t, u):
        concordant, p = round((tau + 1) * n * (n - 1) / 4), concordance_probabilities(n)
        return {"T": float(concordant)}, p_value_for(side, p[: concordant + 1].sum(), p[concordant:].sum())
    pairs, t_pairs, u_pairs = n * (n - 1.0), t * (t - 1), u * (u - 1)
    score = round(tau * math.sqrt((pairs - t_pairs.sum()) * (pairs - u_pairs.sum())) / 2)
    variance = (pairs * (2 * n + 5) - t_pairs @ (2 * t + 5) - u_pairs @ (2 * u + 5)) / 18
    variance += t_pairs.sum() * u_pairs.sum() / (2 * pairs)
    variance += (t_pairs @ (t - 2)) * (u_pairs @ (u - 2)) / (9 * pairs * (n - 2))
    z = (score - continuity * np.sign(score)) / np.sqrt(variance)
    return {"z": z}, normal_p_value(z, side)


def _spearman(
    rho: float, x: Floats, y: Floats, side: str, exact: bool | None, continuity: bool
) -> tuple[dict[str, Any], float]:
    n = len(x)
    centre = (n**3 - n) / 6
    s = centre * (1 - rho)
    if _can_be_exact(exact is not False, tie_sizes(x), tie_sizes(y)) and n <= _LARGEST_FOR_SERIES:
        # S is even, and small when the correlation is large.
        return {"S": s}, p_value_for(side, spearman_tails(round(s), n)[1], spearman_tails(round(s) + 2, n)[0])
    r = np.float64(1 - s / (centre + continuity))
    return {"S": s}, t_p_value(r / np.sqrt((1 - r * r) / np.float64(n - 2)), n - 2, side)


@method(cor_test, str)
def _cor_test_formula(
    formula: str, data: Any = None, subset: Any = None, na_action: Any = None, **options: Any
) -> HypothesisTest:
    model = read_formula(formula, data, subset, na_action)
    if model.response is not None or len(model.predictors) != 2:
        raise RStops("the formula must name two variables and no response, as in ~ x + y")
    result = cor_test(*model.predictors, **options)
    result.data_name = " and ".join(model.predictors.column_names())
    return result
