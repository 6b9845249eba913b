"""Wilcoxon's signed rank and rank sum tests, with the estimates of Hodges and Lehmann."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.language import export, method
from rlike.numeric import brent
from rlike.numeric.arrays import Floats
from rlike.numeric.distributions.rank_sums import RANK_SUM, SIGNED_RANK
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.statistics.ranks import average_ranks, tie_sizes
from rlike.numeric.vectors.rounding import round_significant
from rlike.stats.distributions import qnorm
from rlike.stats.inference.arguments import (
    as_level,
    as_side,
    by_formula,
    data_name,
    differences,
    normal_p_value,
    p_value_for,
    sample_of,
    tail_areas,
)
from rlike.stats.inference.htest import HypothesisTest, interval, labelled
from rlike.values import RError, warn
from rlike.values.inputs import as_finite, as_number


@dataclass(frozen=True)
class _RankSum:
    """A statistic, with its mean and variance under the null hypothesis."""

    value: float
    mean: float
    variance: float
    has_ties: bool

    def z(self, side: str, correct: bool) -> float:
        gap = self.value - self.mean
        correction = {"two.sided": np.sign(gap), "greater": 1, "less": -1}[side] / 2
        return float((gap - correct * correction) / np.sqrt(self.variance))


def _tie_term(ranks: Floats) -> float:
    return float(((sizes := tie_sizes(ranks)) ** 3 - sizes).sum())


@dataclass(frozen=True)
class _Samples:
    """One sample if `y` is None, else two."""

    x: Floats
    y: Floats | None
    digits: float

    def _ranks(self, values: Floats) -> Floats:
        is_exact = self.digits == math.inf
        return average_ranks(values if is_exact else round_significant(values, np.array(self.digits)))

    def statistic(self, shift: float) -> _RankSum:
        x = self.x - shift
        if self.y is None:
            x = x[x != 0]
            n, ranks = len(x), self._ranks(np.abs(x))
            variance = n * (n + 1) * (2 * n + 1) / 24 - (ties := _tie_term(ranks)) / 48
            return _RankSum(ranks[x > 0].sum(), n * (n + 1) / 4, variance, ties > 0)
        m, n, ranks = len(x), len(self.y), self._ranks(np.append(x, self.y))
        variance = m * n / 12 * (m + n + 1 - (ties := _tie_term(ranks)) / ((m + n) * (m + n - 1)))
        return _RankSum(ranks[:m].sum() - m * (m + 1) / 2, m * n / 2, variance, ties > 0)

    def probabilities(self) -> Floats:
        sizes = [len(each) for each in (self.x, self.y) if each is not None]
        law = SIGNED_RANK if self.y is None else RANK_SUM
        if not law.regular(*map(np.float64, sizes)):
            raise RError("the samples are too large for an exact p-value: use exact=False")
        return law.masses(*sizes)

    def shifts(self) -> Floats:
        """Where the statistic steps down: the means of pairs, or the differences between the samples."""
        require_memory(3 * len(self.x) * len(self.x if self.y is None else self.y), "all pairs of values")
        if self.y is None:
            return np.sort(np.add.outer(self.x, self.x)[np.triu_indices(len(self.x))] / 2)
        return np.sort(np.subtract.outer(self.x, self.y), axis=None)


@export(generic=True, quoting=True, scoped=True, masks=("subset",))
@np.errstate(all="ignore")
def wilcox_test(
    x: Any, y: Any = None, alternative: Any = "two.sided", mu: Any = 0, paired: bool = False,
    exact: bool | None = None, correct: bool = True, conf_int: bool = False, conf_level: Any = 0.95,
    tol_root: Any = 1e-4, digits_rank: Any = math.inf,
) -> HypothesisTest:  # fmt: skip
    """Test the centre of one sample or of paired differences, or the shift between two samples, by ranks.

    Args:
        x, y: One or two samples. Or a formula, "y ~ group" or "y ~ 1", with `data`, `subset` and `na_action`.
        exact: Use the exact distribution, as is the default below 50 values. Ties and zeroes prevent it.
        correct: Give the normal approximation a continuity correction.
        conf_int, tol_root: Also estimate the location, to within `tol_root` if not exactly.
        digits_rank: Rank the values as rounded to so many significant digits.
        alternative, mu, paired, conf_level: As for `t_test`.

    Returns:
        The `statistic` V or W and its `p_value`, and if asked the `estimate` and `conf_int`.

    >>> round(wilcox_test(c(1.1, 2.2, 3.3), c(4.4, 5.5, 6.6)).p_value, 4)
    0.1
    """
    side, level, null = as_side(alternative), as_level(conf_level), as_finite(mu, "mu")
    is_single, digits = paired or y is None, as_number(digits_rank, "digits_rank")
    if digits < 1:
        raise RError("'digits_rank' must be at least 1")
    first = sample_of(differences(x, y) if paired else x, "x", finite=False)
    second = None if is_single else sample_of(y, "y", finite=False)
    has_zeroes = is_single and bool((first == null).any())
    samples = _Samples(
        (first - null)[first != null] + null if is_single else first,
        second,
        digits if digits < 22 else math.inf,
    )
    found = samples.statistic(null)
    if exact is None:
        exact = len(samples.x) < 50 and (second is None or len(second) < 50)
    if exact and (found.has_ties or has_zeroes):
        warn(f"an exact p-value cannot be found with {'ties' if found.has_ties else 'zeroes'}")
        exact = False
    if exact:
        p, at = samples.probabilities(), round(found.value)
        p_value = min(p_value_for(side, p[: at + 1].sum(), p[at:].sum()), 1.0)
    else:
        p_value = normal_p_value(found.z(side, correct), side)
    how = "exact test" if exact else "test with continuity correction" if correct else "test"
    result = {
        "statistic": labelled({"V" if is_single else "W": float(found.value)}),
        "parameter": None,
        "p.value": p_value,
        "null.value": labelled({"location" if y is None else "location shift": null}),
        "alternative": side,
        "method": f"Wilcoxon {'signed rank' if is_single else 'rank sum'} {how}",
        "data.name": data_name("x") if y is None else data_name("x", "y"),
    }
    if conf_int:
        if not len(samples.x) or not np.isfinite(np.append(first, () if second is None else second)).all():
            raise RError("a confidence interval needs finite values, and some that differ from 'mu'")
        tolerance = as_finite(tol_root, "tol_root")
        ends, level, estimate = (
            _exact_interval(samples, side, level)
            if exact
            else _normal_interval(samples, side, level, correct, tolerance)
        )
        result["conf.int"] = interval(
            -math.inf if side == "less" else ends[0], math.inf if side == "greater" else ends[1], level
        )
        result["estimate"] = labelled({"(pseudo)median" if is_single else "difference in location": estimate})
    return HypothesisTest(result)


def _exact_interval(samples: _Samples, side: str, level: float) -> tuple[tuple[float, float], float, float]:
    """Bauer (1972): the shifts that the test would not reject. Gives the ends, the level and the estimate."""
    shifts, below = samples.shifts(), np.cumsum(samples.probabilities())
    area, n_tails = max(tail_areas(side, level)), 2 if side == "two.sided" else 1
    left_out = max(int(np.searchsorted(below, area * (1 - 1e-14))), 1) - 1
    reached = n_tails * below[left_out]
    if reached > 1.5 * (1 - level):
        warn("there are too few values for the confidence level that was asked for")
        level = 1 - (float(f"{reached:.2g}") if samples.y is None else reached)
    return (shifts[left_out], shifts[-1 - left_out]), level, float(np.median(shifts))


def _normal_interval(
    samples: _Samples, side: str, level: float, correct: bool, tolerance: float
) -> tuple[tuple[float, float], float, float]:
    x, y = samples.x, np.zeros(1) if samples.y is None else samples.y
    least, most = x.min() - y.max(), x.max() - y.min()
    if least == most:
        raise RError("a confidence interval cannot be found when all the values are tied")

    def shift_where(z: float, correct: bool) -> float:
        def excess(shift: float) -> float:
            return samples.statistic(shift).z(side, correct) - z

        if excess(least) <= 0:
            return least
        return most if excess(most) >= 0 else brent.zero(excess, least, most, tolerance)

    alpha, n_tails = 1 - level, 2 if side == "two.sided" else 1
    if samples.y is None:
        extremes = [samples.statistic(shift).z(side, correct) for shift in (least, most)]
        reach = min(
            z for z, unused in zip((extremes[0], -extremes[1]), ("less", "greater")) if side != unused
        )
        # R asks as much of the side "less" as of a two-sided interval.
        while alpha < 1 and -qnorm(alpha / (1 if side == "greater" else 2)) > reach:
            alpha *= 2
        if alpha != 1 - level:
            warn("there are too few values for the confidence level that was asked for")
            level = 1 - min(alpha, 1)
    if alpha >= 1:
        return (float(np.median(x)),) * 2, level, shift_where(0, False)
    z = -qnorm(alpha / n_tails)
    return (shift_where(z, correct), shift_where(-z, correct)), level, shift_where(0, False)


@method(wilcox_test, str)
def _wilcox_formula(
    formula: str, data: Any = None, subset: Any = None, na_action: Any = None, **options: Any
) -> HypothesisTest:
    return by_formula(wilcox_test, formula, data, subset, na_action, options)[0]
