"""The non-central chi-squared, beta, F and t distributions.

The first three are Poisson mixtures of their central forms, summed in logs around the largest term.
"""

from __future__ import annotations

from collections.abc import Callable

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
from rlike.numeric.distributions.special import (
    Reals,
    beta_tail,
    gamma_tail,
    log_beta_term,
    log_complement,
    log_poisson_term,
    scipy_special,
)
from rlike.numeric.threads import blocks

_ROWS_AT_ONCE = 2048


def _log_mixture(term: Callable[..., Reals], peak: Reals, mean: Reals, *arguments: Reals) -> Reals:
    """log of the sum over j of Poisson(j; mean) exp(term(j, *arguments)), whose largest part is near `peak`.

    The terms spread about sqrt(peak) either way. Where that is wide they vary so smoothly that every
    k-th one, counted k times, gives the same sum.
    """
    columns = np.broadcast_arrays(peak, mean, *arguments)
    out = np.empty(columns[0].size)
    for rows in blocks(len(out), _ROWS_AT_ONCE):
        peak, mean, *rest = (each.flat[rows][:, None] for each in columns)
        stride = np.maximum(1, np.floor(np.sqrt(peak) / 4))
        reach = np.ceil((9 * np.sqrt(peak) + 14) / stride)
        j = np.maximum(0, np.floor(peak) - reach * stride) + stride * np.arange(
            2 * np.nanmax(reach, initial=0) + 1
        )
        logs = np.where(
            mean > 0, log_poisson_term(j, mean) + term(j, *rest), np.where(j > 0, -np.inf, term(0.0, *rest))
        )
        shift = np.nan_to_num(logs.max(axis=1, keepdims=True), posinf=0, neginf=0)
        sums = np.exp(logs - shift).sum(axis=1, keepdims=True)
        out[rows] = (shift + np.log(stride * sums))[:, 0]
    return out.reshape(columns[0].shape)[()]


def _positive_root(b: Reals, c: Reals) -> Reals:
    """The larger root of j^2 + b j = c."""
    root = np.hypot(b / 2, np.sqrt(c))
    return np.minimum(np.where(b > 0, c / (root + b / 2), root - b / 2), 1e150)


def _mixed_tail(
    term: Callable[..., Reals], lower: bool, log: bool, peak: Reals, mean: Reals, *arguments: Reals
) -> Reals:
    """A tail is led by the same term as the density where it is small, and by the likeliest elsewhere."""
    leader = np.fmin(peak, mean) if lower else np.fmax(peak, mean)
    log_tail = np.minimum(_log_mixture(term, leader, mean, *arguments), 0.0)
    return log_tail if log else np.exp(log_tail)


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

        return _log_mixture(term, _positive_root(df / 2, ncp / 4 * x), ncp / 2, x, df)

    def tail(self, x: Reals, lower: bool, log: bool, df: Reals, ncp: Reals) -> Reals:
        def term(j: Reals, x: Reals, df: Reals) -> Reals:
            return np.where(df + j == 0, np.log(float(lower)), gamma_tail(x / 2, df / 2 + j, lower, True))

        return _mixed_tail(term, lower, log, _positive_root(df / 2, ncp / 4 * x), ncp / 2, x, df)

    def estimate(self, p: Reals, lower: bool, df: Reals, ncp: Reals) -> Reals:
        return scipy_special().chndtrix(p if lower else 1 - p, df, ncp)

    def draw(self, n: int, df: Reals, ncp: Reals) -> Floats:
        return continuous_draws.noncentral_chi_squares(n, df, ncp)


NONCENTRAL_CHI_SQUARED = NoncentralChiSquared()


def _beta_peak(x: Reals, a: Reals, b: Reals, ncp: Reals) -> Reals:
    return _positive_root(a - ncp / 2 * x, ncp / 2 * x * (a + b))


def _noncentral_beta_tail(
    x: Reals, y: Reals, a: Reals, b: Reals, ncp: Reals, lower: bool, log: bool
) -> Reals:
    def term(j: Reals, x: Reals, y: Reals, a: Reals, b: Reals) -> Reals:
        return beta_tail(x, y, a + j, b, lower, True)

    return _mixed_tail(term, lower, log, _beta_peak(x, a, b, ncp), ncp / 2, x, y, a, b)


class NoncentralBeta(Family):
    requirement = "shape1 and shape2 must be positive and ncp not negative, all finite"

    def regular(self, a: Reals, b: Reals, ncp: Reals) -> Reals:
        return BETA.regular(a, b) & _is_shift(ncp)

    def support(self, a: Reals, b: Reals, ncp: Reals) -> tuple[Reals, Reals]:
        return BETA.support(a, b)

    def log_density(self, x: Reals, a: Reals, b: Reals, ncp: Reals) -> Reals:
        def term(j: Reals, x: Reals, a: Reals, b: Reals) -> Reals:
            return BETA.log_density(x, a + j, b)

        return _log_mixture(term, _beta_peak(x, a, b, ncp), ncp / 2, x, a, b)

    def tail(self, x: Reals, lower: bool, log: bool, a: Reals, b: Reals, ncp: Reals) -> Reals:
        return _noncentral_beta_tail(x, 1 - x, a, b, ncp, lower, log)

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
        inside = _log_mixture(term, _beta_peak(share, a, b, ncp), ncp / 2, share, rest, a, b) - np.log(x)
        return np.where(x == 0, FISHER_F.log_density(x, df1, df2) - ncp / 2, inside)[()]

    def tail(self, x: Reals, lower: bool, log: bool, df1: Reals, df2: Reals, ncp: Reals) -> Reals:
        return _noncentral_beta_tail(*as_beta(x, df1, df2), ncp, lower, log)

    def draw(self, n: int, df1: Reals, df2: Reals, ncp: Reals) -> Floats:
        ratios: Floats = NONCENTRAL_CHI_SQUARED.draw(n, df1, ncp) / df1 / _mean_squares(n, df2)
        return ratios


class NoncentralT(Family):
    """(Z + ncp) / S, where df S^2 is chi-squared. Given S it is normal, so integrate over log S."""

    requirement = "df must be positive and ncp finite"

    def regular(self, df: Reals, ncp: Reals) -> Reals:
        return (df > 0) & (abs(ncp) < np.inf)

    def support(self, df: Reals, ncp: Reals) -> tuple[Reals, Reals]:
        return STUDENT_T.support(df)

    def log_density(self, x: Reals, df: Reals, ncp: Reals) -> Reals:
        def given(log_s: Reals, x: Reals, ncp: Reals) -> Reals:
            return log_s + NORMAL.log_density(x * np.exp(log_s), ncp, 1.0)

        return _log_mean_over_s(given, df, x, ncp)

    def tail(self, x: Reals, lower: bool, log: bool, df: Reals, ncp: Reals) -> Reals:
        def given(log_s: Reals, x: Reals, ncp: Reals) -> Reals:
            return NORMAL.tail(x * np.exp(log_s), True, True, ncp, 1.0)

        # Only the tail away from ncp has its weight where the grid is fine.
        side = np.where(x <= ncp, 1.0, -1.0)
        outer = np.minimum(_log_mean_over_s(given, df, side * x, side * ncp), 0.0)
        log_tail = np.where((x <= ncp) == lower, outer, log_complement(outer))[()]
        return log_tail if log else np.exp(log_tail)

    def estimate(self, p: Reals, lower: bool, df: Reals, ncp: Reals) -> Reals:
        sign = 1 if lower else -1
        return sign * scipy_special().nctdtrit(np.minimum(df, 1e9), sign * ncp, p)

    def draw(self, n: int, df: Reals, ncp: Reals) -> Floats:
        return NORMAL.draw(n, ncp, 1.0) / np.sqrt(_mean_squares(n, df))


def _log_mean_over_s(given: Callable[..., Reals], df: Reals, x: Reals, ncp: Reals) -> Reals:
    """log E exp(given(log S, x, ncp)), by the trapezoid rule on a grid that is finest where it matters.

    That is at the bulk of S or, if the normal factor changes more quickly, where x S passes ncp.
    """
    columns = np.broadcast_arrays(finite_df(df) / 2, x, ncp)
    out = np.empty(columns[0].size)
    for start in range(0, len(out), _ROWS_AT_ONCE):
        a, x, ncp = (each.flat[start : start + _ROWS_AT_ONCE][:, None] for each in columns)
        # The peak of the density's integrand solves (x^2 + 2a) s^2 - x ncp s = 2a + 1.
        size = np.hypot(x, np.sqrt(2 * a))
        scaled_peak = _positive_root(-x / size * ncp, 2 * a + 1)
        peak = np.log(scaled_peak) - np.log(size)
        width = 1 / np.sqrt(scaled_peak**2 + 2 * a + 1)
        far = 10 * width + abs(peak) + 10 / np.sqrt(a) + 25 / a
        t = np.arcsinh(far / width) * np.linspace(-1, 1, 801)
        log_s = np.minimum(peak + width * np.sinh(t), 300)
        log_step = np.log(width * np.cosh(t) * (t[:, -1:] / 400))
        logs = _log_density_of_log_s(log_s, a) + given(log_s, x, ncp) + log_step
        out[start : start + _ROWS_AT_ONCE] = np.logaddexp.reduce(logs, axis=1)
    return out.reshape(columns[0].shape)[()]


def _log_density_of_log_s(log_s: Reals, a: Reals) -> Reals:
    v = 2 * log_s
    excess = np.where(abs(v) < 1e-3, v * v / 2 * (1 + v / 3 * (1 + v / 4 * (1 + v / 5))), np.expm1(v) - v)
    return np.log(2 * a) + log_poisson_term(a, a) - a * excess


NONCENTRAL: dict[Family, Family] = {
    CHI_SQUARED: NONCENTRAL_CHI_SQUARED,
    BETA: NoncentralBeta(),
    FISHER_F: NoncentralF(),
    STUDENT_T: NoncentralT(),
}
