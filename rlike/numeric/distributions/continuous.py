"""The gamma, chi-squared, beta, t and F distributions."""

from __future__ import annotations

import functools
import math

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.distributions.family import Family, draws
from rlike.numeric.distributions.special import (
    LOG_ROOT_2PI,
    Reals,
    beta_tail,
    chosen,
    either,
    everywhere,
    gamma_tail,
    is_positive,
    log_beta_term,
    log_poisson_term,
    patched,
    scipy_special,
    stirling_error,
    times_log,
)
from rlike.numeric.execution.kernels import lean_kernel
from rlike.numeric.random import continuous_draws

# For larger shapes the terms of the textbook density cancel, and digits are lost.
_LARGEST_PLAIN_SHAPE = 50


class Gamma(Family):
    requirement = "shape must not be negative, and rate or scale must be positive"
    sampler = continuous_draws.gammas
    ranged = (0, 1)

    @staticmethod
    @lean_kernel
    def regular(shape: Reals, scale: Reals) -> Reals:
        return is_positive(shape) & is_positive(scale)

    def point_mass(self, shape: Reals, scale: Reals) -> Reals:
        return np.where(scale > 0, self.constant_draw(shape, scale), np.nan)

    def constant_draw(self, shape: Reals, scale: Reals) -> Reals:
        limit = np.where((shape == 0) | (scale == 0), 0.0, np.inf)
        return np.where((shape >= 0) & (scale >= 0), limit, np.nan)

    def log_density(self, x: Reals, shape: Reals, scale: Reals) -> Reals:
        plain = everywhere(is_small := shape < _LARGEST_PLAIN_SHAPE) or is_small | (x == 0)
        return either(plain, _plain_log_gamma, _saddle_log_gamma, x / scale, shape) - np.log(scale)

    def tail(self, x: Reals, lower: bool, log: bool, shape: Reals, scale: Reals) -> Reals:
        return gamma_tail(x / scale, shape, lower, log)

    def estimate(self, p: Reals, lower: bool, shape: Reals, scale: Reals) -> Reals:
        return scale * (scipy_special().gammaincinv if lower else scipy_special().gammainccinv)(shape, p)


def _plain_log_gamma(x: Reals, shape: Reals) -> Reals:
    return times_log(shape - 1.0, x) - x - scipy_special().gammaln(shape)


def _saddle_log_gamma(x: Reals, shape: Reals) -> Reals:
    return log_poisson_term(shape - 1, x)


GAMMA = Gamma()


class ChiSquared(Family):
    requirement = "df must be finite and not negative"
    sampler = continuous_draws.chi_squares

    @staticmethod
    @lean_kernel
    def regular(df: Reals) -> Reals:
        return is_positive(df)

    def point_mass(self, df: Reals) -> Reals:
        return np.where(df >= 0, df, np.nan)

    def log_density(self, x: Reals, df: Reals) -> Reals:
        return GAMMA.log_density(x, df / 2, 2.0)

    def tail(self, x: Reals, lower: bool, log: bool, df: Reals) -> Reals:
        return GAMMA.tail(x, lower, log, df / 2, 2.0)

    def estimate(self, p: Reals, lower: bool, df: Reals) -> Reals:
        return GAMMA.estimate(p, lower, df / 2, 2.0)


class Beta(Family):
    requirement = "shape1 and shape2 must not be negative, nor both zero"
    sampler = continuous_draws.betas

    @staticmethod
    @lean_kernel
    def regular(a: Reals, b: Reals) -> Reals:
        return is_positive(a) & is_positive(b)

    def drawable(self, a: Reals, b: Reals) -> Reals:
        return self.regular(a, b) | ((a == 0) & (b == 0))

    def point_mass(self, a: Reals, b: Reals) -> Reals:
        limit = np.where((a == np.inf) & (b == np.inf), 0.5, 1 / (1 + b / a))
        return np.where((a >= 0) & (b >= 0), limit, np.nan)

    def support(self, a: Reals, b: Reals) -> tuple[Reals, Reals]:
        return 0.0, 1.0

    def log_density(self, x: Reals, a: Reals, b: Reals) -> Reals:
        plain = everywhere(is_small := a + b < _LARGEST_PLAIN_SHAPE) or is_small | (x == 0) | (x == 1)
        return either(plain, _plain_log_beta, _saddle_log_beta, x, a, b)

    def tail(self, x: Reals, lower: bool, log: bool, a: Reals, b: Reals) -> Reals:
        return beta_tail(x, 1 - x, a, b, lower, log)

    def estimate(self, p: Reals, lower: bool, a: Reals, b: Reals) -> Reals:
        return (scipy_special().betaincinv if lower else scipy_special().betainccinv)(a, b, p)


def _plain_log_beta(x: Reals, a: Reals, b: Reals) -> Reals:
    special = scipy_special()
    if isinstance(a, float) and isinstance(b, float) and b != 1:
        return times_log(a - 1.0, x) + (b - 1.0) * np.log1p(-x) - _log_beta_function(a, b)
    return times_log(a - 1.0, x) + special.xlog1py(b - 1.0, -x) - special.betaln(a, b)


@functools.lru_cache(maxsize=256)
def _log_beta_function(a: float, b: float) -> float:
    """A sampler asks for the same one at every step."""
    return float(scipy_special().betaln(a, b))


def _saddle_log_beta(x: Reals, a: Reals, b: Reals) -> Reals:
    return log_beta_term(a, b, x, 1 - x) - np.log(x) - np.log1p(-x)


# Beyond this many degrees of freedom the t and F distributions equal their limits to double precision.
_ENDLESS_DF = 1e30


def finite_df(df: Reals) -> Reals:
    """Degrees of freedom, with a finite number standing in for infinity."""
    return min(df, _ENDLESS_DF) if type(df) is float else np.minimum(df, _ENDLESS_DF)


def _log_t_peak(df: Reals) -> Reals:
    errors = stirling_error((df + 1) / 2) - stirling_error(df / 2)
    return errors + df / 2 * np.log1p(1 / df) - 0.5 - LOG_ROOT_2PI


_remembered_t_peak = functools.lru_cache(maxsize=64)(_log_t_peak)


class StudentT(Family):
    requirement = "df must be positive"
    sampler = continuous_draws.student_ts

    @staticmethod
    @lean_kernel
    def regular(df: Reals) -> Reals:
        return df > 0

    def support(self, df: Reals) -> tuple[Reals, Reals]:
        return -np.inf, np.inf

    def log_density(self, x: Reals, df: Reals) -> Reals:
        df = finite_df(df)
        log_peak = (_remembered_t_peak if type(df) is float else _log_t_peak)(df)
        growth = patched(
            np.log1p(x * x / df), abs(x) > 1e100, lambda x, df: 2 * np.log(abs(x)) - np.log(df), x, df
        )
        return log_peak - (df + 1) / 2 * growth

    def tail(self, x: Reals, lower: bool, log: bool, df: Reals) -> Reals:
        df = finite_df(df)
        square = x * x
        both = beta_tail(df / (df + square), 1.0 / (1.0 + df / square), df / 2, 0.5, True, log)
        outer = both - math.log(2) if log else both / 2
        outer = patched(outer, abs(x) > 1e100, lambda x, df: self._power_law_tail(x, log, df), x, df)
        inner = np.log1p(-np.exp(outer)) if log else 1 - outer
        return chosen(x < 0.0, outer, inner) if lower else chosen(x < 0.0, inner, outer)

    def _power_law_tail(self, x: Reals, log: bool, df: Reals) -> Reals:
        log_tail = self.log_density(x, df) + np.log(abs(x)) - np.log(df)
        return log_tail if log else np.exp(log_tail)

    def estimate(self, p: Reals, lower: bool, df: Reals) -> Reals:
        x = scipy_special().stdtrit(finite_df(df), p)
        return chosen(p == 0.5, np.float64(0), x if lower else -x)


def as_beta(x: Reals, df1: Reals, df2: Reals) -> tuple[Reals, Reals, Reals, Reals]:
    """The point, its complement and the shapes of the beta distribution that matches an F."""
    df1, df2 = finite_df(df1), finite_df(df2)
    return x / (x + df2 / df1), df2 / df1 / (x + df2 / df1), df1 / 2, df2 / 2


class FisherF(Family):
    requirement = "df1 and df2 must be positive"
    sampler = continuous_draws.variance_ratios

    @staticmethod
    @lean_kernel
    def regular(df1: Reals, df2: Reals) -> Reals:
        return (df1 > 0) & (df2 > 0) & ((df1 < np.inf) | (df2 < np.inf))

    def point_mass(self, df1: Reals, df2: Reals) -> Reals:
        return np.where((df1 > 0) & (df2 > 0), 1.0, np.nan)

    def log_density(self, x: Reals, df1: Reals, df2: Reals) -> Reals:
        share, rest, a, b = as_beta(x, df1, df2)
        inside = log_beta_term(a, b, share, rest) - np.log(x)
        return patched(inside, x == 0, lambda a: scipy_special().xlogy(a - 1, 0), a)

    def tail(self, x: Reals, lower: bool, log: bool, df1: Reals, df2: Reals) -> Reals:
        return beta_tail(*as_beta(x, df1, df2), lower, log)

    def estimate(self, p: Reals, lower: bool, df1: Reals, df2: Reals) -> Reals:
        a, b = (df1 / 2, df2 / 2) if lower else (df2 / 2, df1 / 2)
        share = scipy_special().betaincinv(a, b, p)
        return df2 / df1 * (share / (1 - share) if lower else (1 - share) / share)


CHI_SQUARED = ChiSquared()
BETA = Beta()
STUDENT_T = StudentT()
FISHER_F = FisherF()


def mean_squares(n: int, df: Reals) -> Floats:
    """Draws of chi-squared over its degrees of freedom."""
    return np.where(df == np.inf, 1.0, draws(CHI_SQUARED, n, [df]) / df)
