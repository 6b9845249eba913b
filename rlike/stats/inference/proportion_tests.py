"""Tests of proportions: exact for one, and by chi-squared for any number."""

from __future__ import annotations

import bisect
import functools
import math
from typing import Any

import numpy as np

from rlike.language import export
from rlike.language.call_sites import argument_text
from rlike.numeric.arrays import Floats
from rlike.stats.distributions import dbinom, pbinom, qbeta, qnorm
from rlike.stats.inference.arguments import (
    as_level,
    as_side,
    chi_squared_p_value,
    data_name,
    normal_p_value,
    p_value_for,
    tail_areas,
)
from rlike.stats.inference.chisq_test import warn_if_sparse
from rlike.stats.inference.htest import HypothesisTest, htest, interval
from rlike.values import RError, RStops, Vector, as_value
from rlike.values.conditions import stops_if
from rlike.values.inputs import (
    LONGEST_VECTOR,
    as_finite,
    as_number,
    numeric_matrix,
    numeric_vector,
    one_for_each,
)


@export(quoting=True)
def binom_test(
    x: Any, n: Any = None, p: Any = 0.5, alternative: Any = "two.sided", conf_level: Any = 0.95
) -> HypothesisTest:
    """The exact test of a probability, with the interval of Clopper and Pearson (1934).

    Args:
        x, n: The successes and the trials; or `x` alone has the successes and the failures.
        p: The probability under the null hypothesis.
        alternative, conf_level: As for `t_test`.

    Returns:
        The `p_value`, and the probability's `estimate` and `conf_int`.

    >>> round(binom_test(3, 10).p_value, 5)
    0.34375
    """
    side, level, null = as_side(alternative), as_level(conf_level), as_finite(p, "p", 0, 1)
    given = numeric_vector(x)
    if len(given) not in (1, 2) or (len(given) == 1 and n is None):
        raise RStops("'x' must be the successes, with the trials in 'n', or the successes and the failures")
    counts = given[0], given.sum() if len(given) == 2 else as_number(n, "n")
    if not (0 <= counts[0] <= counts[1] <= LONGEST_VECTOR) or any(abs(k - round(k)) > 1e-7 for k in counts):
        raise RStops("'x' and 'n' must be whole numbers, with 'x' from 0 to 'n'")
    k, trials = map(round, counts)
    if not trials:
        raise stops_if(len(given) == 1)("there must be at least one trial")
    if side == "two.sided":
        p_value = no_likelier(k, trials * null, trials, dbinom, pbinom, trials, null)
    else:
        p_value = p_value_for(side, pbinom(k, trials, null), pbinom(k - 1, trials, null, lower_tail=False))
    low, high = tail_areas(side, level)
    lower = qbeta(low, k, trials - k + 1) if k else 0
    upper = qbeta(1 - high, k + 1, trials - k) if k < trials else 1
    return htest(
        statistic={"number of successes": float(k)},
        parameter={"number of trials": float(trials)},
        p_value=p_value,
        conf_int=interval(lower, upper, level),
        estimate={"probability of success": k / trials},
        null_value={"probability of success": null},
        alternative=side,
        method="Exact binomial test",
        data_name=data_name("x") if len(given) == 2 else data_name("x", "n"),
    )


@export(quoting=True)
@np.errstate(all="ignore")
def prop_trend_test(x: Any, n: Any, score: Any = None) -> HypothesisTest:
    """Armitage's (1955) test of a trend in proportions.

    Args:
        x, n: The successes and the trials in each group.
        score: A number for each group, by default its place.

    Returns:
        The chi-squared `statistic` and its `p_value`.

    >>> round(prop_trend_test(c(15, 10, 5), c(30, 30, 30)).p_value, 5)
    0.00617
    """
    successes, trials, name = successes_and_trials(x, n)
    scores = np.arange(len(trials)) + 1.0 if score is None else numeric_vector(score, "score")
    if len(scores) != len(trials) or len(trials) < 2 or not ((successes >= 0) & (successes <= trials)).all():
        raise RError("there must be two or more counts in 'x', each from 0 to 'n' and with its 'score'")
    centred, share = scores - trials @ scores / trials.sum(), successes.sum() / trials.sum()
    statistic = (successes @ centred) ** 2 / (trials @ centred**2 * share * (1 - share))
    return htest(
        statistic={"X-squared": statistic},
        parameter={"df": 1.0},
        p_value=chi_squared_p_value(statistic, 1),
        method="Chi-squared Test for Trend in Proportions",
        data_name=f"{name} ,\n using scores: {' '.join(Vector(scores).texts())}",
    )


# A simulation meets the same few counts again and again.
@functools.lru_cache(maxsize=1024)
def no_likelier(k: int, mean: float, most: int, mass: Any, tail: Any, *parameters: float) -> float:
    """The tail beyond k of a count up to `most`, and as much of the other tail as is no likelier than k."""
    if k == mean:
        return 1.0
    limit = mass(k, *parameters) * (1 + 1e-7)
    inwards = range(most, math.ceil(mean) - 1, -1) if k < mean else range(math.floor(mean) + 1)
    count = bisect.bisect_right(inwards, limit, key=lambda other: mass(other, *parameters))
    below, above = (k, most - count) if k < mean else (count - 1, k - 1)
    return min(float(tail(below, *parameters) + tail(above, *parameters, lower_tail=False)), 1.0)


def successes_and_trials(x: Any, n: Any) -> tuple[Floats, Floats, str]:
    if n is not None and getattr(as_value(x, copy=False), "ndim", 1) == 1:
        successes = numeric_vector(x)
        trials = one_for_each(n, "n", len(successes), "counts")
        return successes, trials, f"{argument_text('x')} out of {argument_text('n')}"
    table = numeric_matrix(x, vector_as_row=True).data
    if table.shape[1] != 2 or not as_value(x, copy=False).explicit_class and len(table) == 1 == np.ndim(x):
        raise RStops("without 'n', 'x' must be a table with 2 columns: the successes and the failures")
    return table[:, 0], table.sum(axis=1), data_name("x")


@export(quoting=True)
@np.errstate(all="ignore")
def prop_test(
    x: Any, n: Any = None, p: Any = None, alternative: Any = "two.sided", conf_level: Any = 0.95,
    correct: bool = True,
) -> HypothesisTest:  # fmt: skip
    """Test that the proportions `x / n` are equal, or that they are `p`. A single one is set against 0.5.

    Args:
        x, n: The successes and the trials, or a table of successes and failures.
        p: The probabilities under the null hypothesis.
        alternative, conf_level: For one proportion (Wilson's interval), or the difference of two.
        correct: Use Yates' correction for one or two.

    Returns:
        The chi-squared `statistic`, its `p_value`, the proportions as `estimate`, and `conf_int`.

    >>> round(prop_test(c(15, 25), c(50, 50)).p_value, 4)
    0.0662
    """
    side, level = as_side(alternative), as_level(conf_level)
    successes, trials, name = successes_and_trials(x, n)
    null = None if p is None else numeric_vector(p, "p")
    if null is not None and (len(null) != len(trials) or not ((null > 0) & (null < 1)).all()):
        raise stops_if(len(null) != len(trials) or not np.isnan(successes + trials).any())(
            "'p' must have a probability between 0 and 1 for each count"
        )
    known = ~np.isnan(successes + trials)
    successes, trials, k = successes[known], trials[known], int(known.sum())
    if not k or not ((successes >= 0) & (successes <= trials) & (trials > 0) & (trials < np.inf)).all():
        raise stops_if(np.isfinite(trials).all())(
            "there must be counts in 'x' from 0 to 'n', and 'n' must be positive and finite"
        )
    null = null[known] if null is not None else np.array([0.5]) if k == 1 else None
    if null is not None:
        name += f", null probabilit{'y' if k == 1 else 'ies'} {'0.5' if p is None else argument_text('p')}"
    shares, common = successes / trials, np.full(k, successes.sum() / trials.sum()) if null is None else null
    expected, gaps = np.array([trials * common, trials * (1 - common)]), np.abs(successes - trials * common)
    has_one_effect = k == 1 or (k == 2 and null is None)
    yates = 0.0 if not correct or k > 2 else min(0.5, gaps[0]) if has_one_effect else 0.5
    statistic, df = ((gaps - yates) ** 2 / expected).sum(), k - 1.0 if null is None else k
    warn_if_sparse(expected)
    p_value, ends = chi_squared_p_value(statistic, df), None
    side = side if has_one_effect else "two.sided"
    if has_one_effect:
        effect = shares[0] - (common[0] if k == 1 else shares[1])
        z, reach = np.sign(effect) * np.sqrt(statistic), -qnorm(max(tail_areas(side, level)))
        p_value = p_value if side == "two.sided" else normal_p_value(z, side)
        low, high = (_wilson if k == 1 else _difference)(shares, trials, reach, yates)
        ends = interval(1 - k if side == "less" else low, 1 if side == "greater" else high, level)
    labels = ["p"] if k == 1 else [f"prop {i + 1}" for i in np.flatnonzero(known)]
    subject = (
        "proportions test" if k == 1 else f"test for {'equality of' if null is None else 'given'} proportions"
    )
    return htest(
        statistic={"X-squared": statistic},
        parameter={"df": df},
        p_value=p_value,
        estimate=Vector(shares, labels),
        null_value=None if null is None else Vector(null, labels),
        conf_int=ends,
        alternative=side,
        method=f"{k}-sample {subject} with{'' if yates else 'out'} continuity correction",
        data_name=name,
    )


def _wilson(shares: Floats, trials: Floats, z: float, yates: float) -> tuple[float, float]:
    """The score interval: Newcombe (1998), Two-sided confidence intervals for the single proportion."""
    n, signs = trials[0], np.array([-1, 1])
    p = shares[0] + signs * yates / n
    ends = (2 * n * p + z * z + signs * z * np.sqrt(z * z + 4 * n * p * (1 - p))) / (2 * (n + z * z))
    return 0 if p[0] <= 0 else ends[0], 1 if p[1] >= 1 else ends[1]


def _difference(shares: Floats, trials: Floats, z: float, yates: float) -> tuple[float, float]:
    reach = z * np.sqrt((shares * (1 - shares) / trials).sum()) + yates * (1 / trials).sum()
    return max(shares[0] - shares[1] - reach, -1), min(shares[0] - shares[1] + reach, 1)
