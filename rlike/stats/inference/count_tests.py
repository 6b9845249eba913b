"""Tests of Poisson rates, and of independence within the strata of a table."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.frames.contingency_tables import table
from rlike.language import call_site, export
from rlike.language.call_sites import argument_text
from rlike.numeric.arrays import Floats
from rlike.stats.distributions import dpois, ppois, qgamma, qnorm
from rlike.stats.inference.arguments import (
    as_level,
    as_side,
    chi_squared_p_value,
    data_name,
    normal_p_value,
    p_value_for,
    tail_areas,
)
from rlike.stats.inference.htest import HypothesisTest, htest, interval, labelled
from rlike.stats.inference.proportion_tests import binom_test, no_likelier
from rlike.values import RError, RStops, as_atomic
from rlike.values.conditions import stops_if
from rlike.values.inputs import LONGEST_VECTOR, as_finite, numeric_vector, refuse_arguments


@export(quoting=True)
@np.errstate(all="ignore")
def poisson_test(
    x: Any, T: Any = 1, r: Any = 1, alternative: Any = "two.sided", conf_level: Any = 0.95
) -> HypothesisTest:
    """The exact test of a rate of events, or of the ratio of two.

    Args:
        x, T: The events and the time they took, for one sample or two.
        r: The rate, or the ratio of the two, under the null hypothesis.
        alternative, conf_level: As for `t_test`.

    Returns:
        The `p_value`, and the rate's or ratio's `estimate` and `conf_int`.

    >>> round(poisson_test(10, 2, 4).p_value, 4)
    0.4746
    """
    side, level, rate = as_side(alternative), as_level(conf_level), as_finite(r, "r", 0, LONGEST_VECTOR)
    counts, times = numeric_vector(x), numeric_vector(T, "T")
    if len(counts) not in (1, 2) or not ((counts >= 0) & (counts < LONGEST_VECTOR) & (counts % 1 == 0)).all():
        raise RStops("'x' must be one or two counts")
    if len(times) not in (1, len(counts)) or not ((times > 0) & (times < LONGEST_VECTOR)).all():
        raise RError("'T' must have a positive time for each count")
    if len(counts) == 2:
        ratio = times[0] / times[-1]
        test = binom_test(counts, None, share := rate * ratio / (rate * ratio + 1), side, level)
        statistic, parameter = {"count1": counts[0]}, {"expected count1": counts.sum() * share}
        p_value, ends = test.p_value, (shares := test.conf_int.doubles()) / (1 - shares) / ratio
        subject, estimate, title = "rate ratio", counts[0] / counts[1] / ratio, "Comparison of Poisson rates"
    else:
        k, mean, (low, high) = int(counts[0]), rate * times[0], tail_areas(side, level)
        statistic, parameter = {"number of events": counts[0]}, {"time base": times[0]}
        tails = ppois(k, mean), ppois(k - 1, mean, lower_tail=False)
        far = min(int(10 * mean) + 1000, 2**62)
        p_value = (
            no_likelier(k, mean, far, dpois, ppois, mean)
            if side == "two.sided"
            else p_value_for(side, *tails)
        )
        ends = np.array([qgamma(low, k) if k else 0, qgamma(1 - high, k + 1)]) / times[0]
        subject, estimate, title = "event rate", k / times[0], "Exact Poisson test"
    return htest(
        statistic=statistic,
        parameter=parameter,
        p_value=p_value,
        conf_int=interval(ends[0], ends[1], level),
        estimate={subject: estimate},
        null_value={subject: rate},
        alternative=side,
        method=title,
        data_name=f"{argument_text('x')} time base: {call_site().text('T') or 1}",
    )


@export(quoting=True, paired=("x", "y", "z"))
@np.errstate(all="ignore")
def mantelhaen_test(
    x: Any, y: Any = None, z: Any = None, alternative: Any = "two.sided", correct: bool = True,
    exact: bool = False, conf_level: Any = 0.95,
) -> HypothesisTest:  # fmt: skip
    """Test that rows and columns are independent in every stratum: Mantel and Haenszel (1959).

    Args:
        x, y, z: A table whose third dimension is the strata, or three factors.
        alternative, correct, conf_level: For the common odds ratio of 2 x 2 tables.
        exact: Not supported.

    Returns:
        The `statistic` and its `p_value`, and for 2 x 2 tables the odds ratio's `estimate` and `conf_int`.

    >>> round(mantelhaen_test(rlike.UCBAdmissions).p_value, 4)
    0.2323
    """
    refuse_arguments("mantelhaen_test", exact=exact)
    side, level = as_side(alternative), as_level(conf_level)
    given = as_atomic(x if y is None and z is None else table(x, y, z))
    counts = numeric_vector(given).reshape(given.shape, order="F")
    if counts.ndim != 3 or min(counts.shape) < 2 or not ((counts >= 0) & (counts < LONGEST_VECTOR)).all():
        raise stops_if(counts.ndim != 3 or min(counts.shape[:2]) < 2 or y is None and counts.shape[2] < 2)(
            "'x' must be a table of counts, with 2 or more levels in each of 3 dimensions"
        )
    if (counts.sum(axis=(0, 1)) < 2).any():
        raise RStops("each stratum needs at least 2 observations")
    gap, spread = map(sum, zip(*map(_gap_and_covariance, np.moveaxis(counts, 2, 0))))
    if np.linalg.matrix_rank(spread) < np.size(gap):
        raise RError("a row or column of 'x' has too few counts for the test")
    name = data_name("x") if y is None else data_name("x", "y", "z")
    if (df := float(np.size(gap))) > 1:
        statistic = float(gap @ np.linalg.solve(spread, gap))
        fields = {
            "statistic": labelled({"Cochran-Mantel-Haenszel M^2": statistic}),
            "parameter": labelled({"df": df}),
        }
        rest = {"method": "Cochran-Mantel-Haenszel test", "data.name": name}
        return HypothesisTest(fields | {"p.value": chi_squared_p_value(statistic, df)} | rest)
    excess = float(np.sum(gap))
    yates = 0.5 * (correct and abs(excess) >= 0.5)
    score = np.sign(excess) * (abs(excess) - yates) / np.sqrt(np.sum(spread))
    (ratio, error), (low, high) = _common_odds_ratio(counts), tail_areas(side, level)
    ends = (
        ratio * np.exp(qnorm(low) * error) if low else 0,
        ratio * np.exp(-qnorm(high) * error) if high else np.inf,
    )
    return htest(
        statistic={"Mantel-Haenszel X-squared": score**2},
        parameter={"df": df},
        p_value=normal_p_value(score, side),
        conf_int=interval(*ends, level),
        estimate={"common odds ratio": ratio},
        null_value={"common odds ratio": 1.0},
        alternative=side,
        method=f"Mantel-Haenszel chi-squared test with{'' if yates else 'out'} continuity correction",
        data_name=name,
    )


def _gap_and_covariance(counts: Floats) -> tuple[Floats, Floats]:
    """A stratum's free cells less their means, and their covariance, when the margins are fixed."""
    n, rows, columns = counts.sum(), counts.sum(axis=1)[:-1], counts.sum(axis=0)[:-1]
    down, across = (n * np.diag(margin) - np.outer(margin, margin) for margin in (rows, columns))
    return (counts[:-1, :-1] - np.outer(rows, columns) / n).ravel(), np.kron(down, across) / (n * n * (n - 1))


def _common_odds_ratio(counts: Floats) -> tuple[float, float]:
    """With the standard error of its logarithm: Robins, Breslow and Greenland (1986)."""
    ((a, b), (c, d)), n = counts, counts.sum(axis=(0, 1))
    top, bottom = a * d / n, b * c / n
    halves = (
        ((a + d) / top.sum() + (b + c) / bottom.sum()) / n * (top / top.sum() + bottom / bottom.sum()) / 2
    )
    return top.sum() / bottom.sum(), np.sqrt(halves.sum())
