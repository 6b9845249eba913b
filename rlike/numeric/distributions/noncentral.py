"""The non-central chi-squared, beta, F and t distributions.

All are Poisson mixtures of gamma or beta distributions. Far into its tails the t is an integral instead.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.distributions import continuous_draws
from rlike.numeric.distributions.continuous import (
    BETA,
    CHI_SQUARED,
    FISHER_F,
    NORMAL,
    STUDENT_T,
    as_beta,
    finite_df,
    is_positive,
)
from rlike.numeric.distributions.family import Family, density, draws
from rlike.numeric.distributions.poisson_mixtures import (
    ROWS_AT_ONCE,
    Ladder,
    beta_ladder,
    gamma_ladder,
    log_far_mixture,
    log_far_tail,
    mixed_tail,
    mixed_terms,
    positive_root,
)
from rlike.numeric.distributions.special import (
    Reals,
    beta_tail,
    gamma_tail,
    log_beta_term,
    log_complement,
    log_poisson_term,
    patched,
    scipy_special,
)

# A sum this much smaller than its terms has kept only ten digits.
_WORST_CANCELLATION = 1e-4
_MOST_STEPS = 800


def _or_else(quick: Reals, log: bool, log_far: Callable[..., Reals], *arguments: Reals) -> Reals:
    """The quick answer, or its logarithm. Where there is none, `log_far(*arguments)` gives the logarithm."""
    if log:
        return patched(np.log(quick), np.isnan(quick), log_far, *arguments)
    return patched(quick, np.isnan(quick), lambda *rest: np.exp(log_far(*rest)), *arguments)


def _is_shift(ncp: Reals) -> Reals:
    return (ncp >= 0) & (ncp < np.inf)


class NoncentralChiSquared(Family):
    requirement = "df and ncp must be finite and not negative"

    def regular(self, df: Reals, ncp: Reals) -> Reals:
        return _is_shift(df) & _is_shift(ncp) & (df + ncp > 0)

    def point_mass(self, df: Reals, ncp: Reals) -> Reals:
        return np.where((df == 0) & (ncp == 0), 0.0, np.nan)

    def log_density(self, x: Reals, df: Reals, ncp: Reals) -> Reals:
        def term(j: Reals, x: Reals, df: Reals) -> Reals:
            return density(CHI_SQUARED, x, [df + 2 * j], True)

        ladder, mean = gamma_ladder(x / 2, df / 2), ncp / 2
        far = partial(log_far_mixture, term)
        return _or_else(mixed_terms(ladder, mean) / x, True, far, ladder.peak(mean), mean, x, df)

    def tail(self, x: Reals, lower: bool, log: bool, df: Reals, ncp: Reals) -> Reals:
        def term(j: Reals, x: Reals, df: Reals) -> Reals:
            return np.where(df + j == 0, np.log(float(lower)), gamma_tail(x / 2, df / 2 + j, lower, True))

        ladder, mean = gamma_ladder(x / 2, df / 2), ncp / 2
        far = partial(log_far_tail, term, lower)
        return _or_else(mixed_tail(ladder, mean, lower), log, far, ladder.peak(mean), mean, x, df)

    def estimate(self, p: Reals, lower: bool, df: Reals, ncp: Reals) -> Reals:
        return scipy_special().chndtrix(p if lower else 1 - p, df, ncp)

    def draw(self, n: int, df: Reals, ncp: Reals) -> Floats:
        return continuous_draws.noncentral_chi_squares(n, df, ncp)


NONCENTRAL_CHI_SQUARED = NoncentralChiSquared()


def _noncentral_beta_tail(
    x: Reals, y: Reals, a: Reals, b: Reals, ncp: Reals, lower: bool, log: bool
) -> Reals:
    def term(j: Reals, x: Reals, y: Reals, a: Reals, b: Reals) -> Reals:
        return beta_tail(x, y, a + j, b, lower, True)

    ladder, mean = beta_ladder(x, y, a, b), ncp / 2
    far = partial(log_far_tail, term, lower)
    return _or_else(mixed_tail(ladder, mean, lower), log, far, ladder.peak(mean), mean, x, y, a, b)


class NoncentralBeta(Family):
    requirement = "shape1 and shape2 must be positive and ncp not negative, all finite"

    def regular(self, a: Reals, b: Reals, ncp: Reals) -> Reals:
        return BETA.regular(a, b) & _is_shift(ncp)

    def support(self, a: Reals, b: Reals, ncp: Reals) -> tuple[Reals, Reals]:
        return BETA.support(a, b)

    def log_density(self, x: Reals, a: Reals, b: Reals, ncp: Reals) -> Reals:
        def term(j: Reals, x: Reals, a: Reals, b: Reals) -> Reals:
            return BETA.log_density(x, a + j, b)

        ladder, mean = beta_ladder(x, 1 - x, a, b), ncp / 2
        far = partial(log_far_mixture, term)
        return _or_else(
            mixed_terms(ladder, mean) / (x * (1 - x)), True, far, ladder.peak(mean), mean, x, a, b
        )

    def tail(self, x: Reals, lower: bool, log: bool, a: Reals, b: Reals, ncp: Reals) -> Reals:
        return _noncentral_beta_tail(x, 1 - x, a, b, ncp, lower, log)

    def estimate(self, p: Reals, lower: bool, a: Reals, b: Reals, ncp: Reals) -> Reals:
        ratio = NONCENTRAL_F.estimate(p, lower, 2 * a, 2 * b, ncp)
        return a * ratio / (a * ratio + b)

    def draw(self, n: int, a: Reals, b: Reals, ncp: Reals) -> Floats:
        top = NONCENTRAL_CHI_SQUARED.draw(n, 2 * a, ncp)
        return top / (top + CHI_SQUARED.draw(n, 2 * b))


def _mean_squares(n: int, df: Reals) -> Floats:
    return np.where(df == np.inf, 1.0, draws(CHI_SQUARED, n, [df]) / df)


class NoncentralF(Family):
    requirement = "df1 must be positive and finite, df2 positive, and ncp finite and not negative"

    def regular(self, df1: Reals, df2: Reals, ncp: Reals) -> Reals:
        return is_positive(df1) & (df2 > 0) & _is_shift(ncp)

    def log_density(self, x: Reals, df1: Reals, df2: Reals, ncp: Reals) -> Reals:
        def term(j: Reals, share: Reals, rest: Reals, a: Reals, b: Reals) -> Reals:
            return log_beta_term(a + j, b, share, rest)

        share, rest, a, b = as_beta(x, df1, df2)
        ladder, mean = beta_ladder(share, rest, a, b), ncp / 2
        far = partial(log_far_mixture, term)
        inside = _or_else(mixed_terms(ladder, mean), True, far, ladder.peak(mean), mean, share, rest, a, b)

        def at_zero(x: Reals, df1: Reals, df2: Reals, mean: Reals) -> Reals:
            return FISHER_F.log_density(x, df1, df2) - mean

        return patched(inside - np.log(x), x == 0, at_zero, x, df1, df2, mean)

    def tail(self, x: Reals, lower: bool, log: bool, df1: Reals, df2: Reals, ncp: Reals) -> Reals:
        return _noncentral_beta_tail(*as_beta(x, df1, df2), ncp, lower, log)

    def estimate(self, p: Reals, lower: bool, df1: Reals, df2: Reals, ncp: Reals) -> Reals:
        return scipy_special().ncfdtri(df1, np.minimum(df2, 1e9), ncp, p if lower else 1 - p)

    def draw(self, n: int, df1: Reals, df2: Reals, ncp: Reals) -> Floats:
        ratios: Floats = NONCENTRAL_CHI_SQUARED.draw(n, df1, ncp) / df1 / _mean_squares(n, df2)
        return ratios


NONCENTRAL_F = NoncentralF()


class NoncentralT(Family):
    """(Z + ncp) / S, where df S^2 is chi-squared. Its square is a non-central F.

    The sign adds a second mixture, with weights at j + 1/2 (Lenth 1989). Where the two cancel, use that it
    is normal given S, and integrate over log S.
    """

    requirement = "df must be positive and ncp finite"

    def regular(self, df: Reals, ncp: Reals) -> Reals:
        return (df > 0) & (abs(ncp) < np.inf)

    def support(self, df: Reals, ncp: Reals) -> tuple[Reals, Reals]:
        return STUDENT_T.support(df)

    def log_density(self, x: Reals, df: Reals, ncp: Reals) -> Reals:
        def given(log_s: Reals, x: Reals, ncp: Reals) -> Reals:
            return log_s + NORMAL.log_density(x * np.exp(log_s), ncp, 1.0)

        even, odd = (mixed_terms(ladder, ncp * ncp / 2, offset) for offset, ladder in _t_ladders(x, df))
        quick = _signed_sum(even, odd, x * ncp) / abs(x)
        return _or_else(quick, True, partial(_log_mean_over_s, given), df, x, ncp)

    def tail(self, x: Reals, lower: bool, log: bool, df: Reals, ncp: Reals) -> Reals:
        def mixed(spans_zero: bool, x: Reals, df: Reals, ncp: Reals) -> Reals:
            mean = ncp * ncp / 2
            even, odd = (mixed_tail(ladder, mean, spans_zero, offset) for offset, ladder in _t_ladders(x, df))
            other_side = scipy_special().ndtr(-np.sign(x) * ncp) if spans_zero else 0.0
            return np.minimum(_signed_sum(even / 2 + other_side, odd / 2, x * ncp), 1)

        # The tail away from zero is the quicker to sum, and gives the other unless that is small.
        outer, spans_zero = mixed(False, x, df, ncp), (x > 0) == lower
        quick = np.where(spans_zero, 1 - outer, outer)[()]
        quick = patched(quick, spans_zero & ~(outer < 0.99), partial(mixed, True), x, df, ncp)
        return _or_else(quick, log, partial(self._log_far_tail, lower), x, df, ncp)

    def _log_far_tail(self, lower: bool, x: Reals, df: Reals, ncp: Reals) -> Reals:
        def given(log_s: Reals, x: Reals, ncp: Reals) -> Reals:
            return NORMAL.tail(x * np.exp(log_s), True, True, ncp, 1.0)

        # Only the tail away from ncp has its weight where the grid is fine.
        side = np.where(x <= ncp, 1.0, -1.0)
        outer = np.minimum(_log_mean_over_s(given, df, side * x, side * ncp), 0.0)
        return np.where((x <= ncp) == lower, outer, log_complement(outer))[()]

    def estimate(self, p: Reals, lower: bool, df: Reals, ncp: Reals) -> Reals:
        sign = 1 if lower else -1
        return sign * scipy_special().nctdtrit(np.minimum(df, 1e9), sign * ncp, p)

    def draw(self, n: int, df: Reals, ncp: Reals) -> Floats:
        return NORMAL.draw(n, ncp, 1.0) / np.sqrt(_mean_squares(n, df))


def _t_ladders(x: Reals, df: Reals) -> list[tuple[float, Ladder]]:
    share, rest, a, b = as_beta(x * x, 1.0, df)
    return [(offset, beta_ladder(share, rest, a + offset, b)) for offset in (0, 0.5)]


def _signed_sum(even: Reals, odd: Reals, sign: Reals) -> Reals:
    """`even + odd` or `even - odd`, and NaN where too many digits cancel."""
    total = even + np.where(sign == 0, 0, np.copysign(odd, sign))
    return np.where(total > _WORST_CANCELLATION * even, total, np.nan)[()]


def _log_mean_over_s(given: Callable[..., Reals], df: Reals, x: Reals, ncp: Reals, steps: int = 100) -> Reals:
    """log E exp(given(log S, x, ncp)), by the trapezoid rule on a grid that is finest where it matters.

    That is at the bulk of S or, if the normal factor changes more quickly, where x S passes ncp.
    Halving the step about squares the error, which shows where the grid has to be finer.
    """
    arguments, columns = (df, x, ncp), np.broadcast_arrays(finite_df(df) / 2, x, ncp)
    out = np.empty(columns[0].size)
    for start in range(0, len(out), ROWS_AT_ONCE):
        a, x, ncp = (each.flat[start : start + ROWS_AT_ONCE][:, None] for each in columns)
        # The peak of the density's integrand solves (x^2 + 2a) s^2 - x ncp s = 2a + 1.
        size = np.hypot(x, np.sqrt(2 * a))
        scaled_peak = positive_root(-x / size * ncp, 2 * a + 1)
        peak = np.log(scaled_peak) - np.log(size)
        width = 1 / np.sqrt(scaled_peak**2 + 2 * a + 1)
        far = 10 * width + abs(peak) + 10 / np.sqrt(a) + 25 / a
        t = np.arcsinh(far / width) * np.linspace(-1, 1, steps + 1)
        log_s = np.minimum(peak + width * np.sinh(t), 300)
        log_step = np.log(width * np.cosh(t) * (t[:, -1:] * (2 / steps)))
        logs = _log_density_of_log_s(log_s, a) + given(log_s, x, ncp) + log_step
        shift = np.nan_to_num(logs.max(axis=1), posinf=0, neginf=0)
        terms = np.exp(logs - shift[:, None])
        total, at_half_the_points = terms.sum(axis=1), 2 * terms[:, ::2].sum(axis=1)
        is_settled = (abs(total - at_half_the_points) < 1e-7 * total) | (steps == _MOST_STEPS)
        out[start : start + ROWS_AT_ONCE] = np.where(is_settled, shift + np.log(total), np.nan)
    found = out.reshape(columns[0].shape)[()]
    if steps == _MOST_STEPS:
        return found
    return patched(found, np.isnan(found), partial(_log_mean_over_s, given, steps=_MOST_STEPS), *arguments)


def _log_density_of_log_s(log_s: Reals, a: Reals) -> Reals:
    v = 2 * log_s
    excess = np.where(abs(v) < 1e-3, v * v / 2 * (1 + v / 3 * (1 + v / 4 * (1 + v / 5))), np.expm1(v) - v)
    return np.log(2 * a) + log_poisson_term(a, a) - a * excess


NONCENTRAL: dict[Family, Family] = {
    CHI_SQUARED: NONCENTRAL_CHI_SQUARED,
    BETA: NoncentralBeta(),
    FISHER_F: NONCENTRAL_F,
    STUDENT_T: NoncentralT(),
}
