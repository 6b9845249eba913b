"""The binomial, Poisson, negative binomial, geometric and hypergeometric distributions."""

from __future__ import annotations

from abc import abstractmethod

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.distributions.closed_forms import EXPONENTIAL, NORMAL
from rlike.numeric.distributions.continuous import finite_df
from rlike.numeric.distributions.family import Family, quantile, reaches, search
from rlike.numeric.distributions.special import (
    Reals,
    beta_tail,
    chosen,
    either,
    everywhere,
    gamma_tail,
    is_positive,
    log_binomial_term,
    log_complement,
    log_poisson_term,
    patched,
    scipy_special,
)
from rlike.numeric.execution.kernels import lean_kernel
from rlike.numeric.random import continuous_draws, count_draws, stream
from rlike.numeric.random.hypergeometric_draws import hypergeometrics
from rlike.numeric.random.tabulated_counts import counts_by_table

# A probability this close to a step of the distribution function counts as on it.
_FUZZ = 8 * 2.0**-52
_STEPS_BEFORE_BISECTING = 6
# Up to here the textbook formulas keep 13 digits, and take a fraction of the time.
_LARGEST_PLAIN_COUNT = 100.0


@lean_kernel
def is_whole(x: Reals) -> Reals:
    """Whole but for rounding error."""
    error = abs((x + 0.5) % 1 - 0.5)
    return (error <= 1e-9) | (error <= 1e-9 * abs(x))


class Counts(Family):
    """A distribution on 0, 1, 2, ..."""

    discrete = warns_of_fractions = inverts_large_tails = True

    @abstractmethod
    def log_mass(self, count: Reals, *parameters: Reals) -> Reals:
        """The log probability of a whole number."""

    @abstractmethod
    def moments(self, *parameters: Reals) -> tuple[Reals, Reals, Reals]:
        """The mean, the variance, and the third central moment over the variance."""

    def log_density(self, x: Reals, *parameters: Reals) -> Reals:
        logs = self.log_mass(count := np.rint(x), *parameters)
        return logs if everywhere(count == x) else patched(logs, is_whole(x) ^ True, lambda: -np.inf)

    def invert(self, p: Reals, lower: bool, log: bool, *parameters: Reals) -> Reals:
        """Start from the Cornish-Fisher expansion and walk to the answer."""
        mean, variance, skew = self.moments(*parameters)
        z = quantile(NORMAL, p, [0.0, 1.0], lower, log)
        start = np.clip(
            np.rint(mean + np.sqrt(variance) * z + skew * (z * z - 1) / 6), *self.support(*parameters)
        )
        eased = p * (1 - _FUZZ if lower != log else 1 + _FUZZ)
        return self._walk(
            lower, log, _STEPS_BEFORE_BISECTING, start, chosen(eased < 1, eased, p), *parameters
        )

    def _walk(self, lower: bool, log: bool, steps: int, count: Reals, p: Reals, *parameters: Reals) -> Reals:
        if steps == 0:
            return search(self, lower, log, p, *parameters)
        too_low = ~reaches(self, count, p, lower, log, *parameters)
        too_high = reaches(self, count - 1, p, lower, log, *parameters)
        moved = count + too_low - too_high
        return patched(
            count,
            too_low | too_high,
            lambda *rest: self._walk(lower, log, steps - 1, *rest),
            moved,
            p,
            *parameters,
        )


def _plain_log_binomial(count: Reals, size: Reals, prob: Reals) -> Reals:
    log_factorial, rest = scipy_special().gammaln, size - count
    successes, failures = count * np.log(prob), rest * np.log1p(-prob)
    if isinstance(size, float) and size == 1:
        return successes + failures
    ways = log_factorial(size + 1.0) - log_factorial(count + 1.0) - log_factorial(rest + 1.0)
    return ways + successes + failures


def _saddle_log_binomial(count: Reals, size: Reals, prob: Reals) -> Reals:
    return log_binomial_term(count, size - count, prob, 1.0 - prob)


def _plain_log_poisson(count: Reals, mean: Reals) -> Reals:
    return count * np.log(mean) - mean - scipy_special().gammaln(count + 1.0)


class Binomial(Counts):
    requirement = "size must be a whole number, not negative, and prob must lie between 0 and 1"
    sampler = count_draws.binomials
    ranged = (1,)

    @staticmethod
    @lean_kernel
    def regular(size: Reals, prob: Reals) -> Reals:
        return (size > 0.5) & is_whole(size) & (prob > 0) & (prob < 1)

    def point_mass(self, size: Reals, prob: Reals) -> Reals:
        return np.where(
            (size >= 0) & is_whole(size) & (prob >= 0) & (prob <= 1), np.rint(size) * prob, np.nan
        )

    def support(self, size: Reals, prob: Reals) -> tuple[Reals, Reals]:
        return 0.0, np.rint(size)

    def moments(self, size: Reals, prob: Reals) -> tuple[Reals, Reals, Reals]:
        return size * prob, size * prob * (1 - prob), 1 - 2 * prob

    def log_mass(self, count: Reals, size: Reals, prob: Reals) -> Reals:
        is_plain = size <= _LARGEST_PLAIN_COUNT
        return either(is_plain, _plain_log_binomial, _saddle_log_binomial, count, np.rint(size), prob)

    def tail(self, x: Reals, lower: bool, log: bool, size: Reals, prob: Reals) -> Reals:
        return beta_tail(prob, 1 - prob, x + 1, np.rint(size) - x, not lower, log)

    def draw(self, n: int, size: Reals, prob: Reals) -> Floats:
        if isinstance(size, float) and isinstance(prob, float) and _is_inverted(round(size), prob):
            return counts_by_table(self.sampler, n, float(round(size)), prob)
        size = np.rint(size)
        if not isinstance(size, np.ndarray) and size == 1:
            # A coin takes one uniform, and the sampler's inversion counts the rarer side.
            is_rarer = stream.uniforms(n) >= 1.0 - np.minimum(prob, 1.0 - prob)
            return (is_rarer != (prob > 0.5)).astype(float)  # type: ignore[no-any-return]
        drawn = self.sampler.many(n, size, prob)
        huge = size >= count_draws.HUGE_BINOMIAL
        counts: Floats = patched(
            drawn, huge, lambda u, *rest: self.invert(u, False, False, *rest), drawn, size, prob
        )
        return counts

    def draw_one(self, *parameters: float) -> float | None:
        return super().draw_one(*parameters) if parameters[0] < count_draws.HUGE_BINOMIAL - 0.5 else None


def _is_inverted(size: int, prob: float) -> bool:
    """Whether the binomial sampler inverts, for more than a coin."""
    mean = size * min(prob, 1 - prob)
    return 1 < size < count_draws.HUGE_BINOMIAL and mean < count_draws.LARGE_BINOMIAL_MEAN


class Poisson(Counts):
    requirement = "lambda must be finite and not negative"
    sampler = count_draws.poissons
    ranged = (0,)

    @staticmethod
    @lean_kernel
    def regular(mean: Reals) -> Reals:
        return is_positive(mean)

    def point_mass(self, mean: Reals) -> Reals:
        return np.where(mean >= 0, mean, np.nan)

    def support(self, mean: Reals) -> tuple[Reals, Reals]:
        return 0.0, patched(np.inf, mean == 0.0, np.zeros_like, mean)

    def draw(self, n: int, mean: Reals) -> Floats:
        if isinstance(mean, float) and mean < count_draws.LARGE_POISSON_MEAN:
            return counts_by_table(self.sampler, n, mean)
        return self.sampler.many(n, mean)

    def moments(self, mean: Reals) -> tuple[Reals, Reals, Reals]:
        return mean, mean, 1.0

    def log_mass(self, count: Reals, mean: Reals) -> Reals:
        return either(count <= _LARGEST_PLAIN_COUNT, _plain_log_poisson, log_poisson_term, count, mean)

    def tail(self, x: Reals, lower: bool, log: bool, mean: Reals) -> Reals:
        return gamma_tail(mean, x + 1, not lower, log)


class NegativeBinomial(Counts):
    """The failures before success number `size`."""

    requirement = "size must not be negative, and prob must be above 0 and at most 1"
    sampler = continuous_draws.negative_binomials

    def chances(self, *parameters: Reals) -> tuple[Reals, Reals, Reals]:
        """A finite size, and the chances of success and of failure."""
        size, prob = parameters
        return finite_df(size), prob, 1 - prob

    def regular(self, *parameters: Reals) -> Reals:
        size, p, q = self.chances(*parameters)
        return (size > 0) & (p > 0) & (q > 0)

    def point_mass(self, *parameters: Reals) -> Reals:
        size, p, q = self.chances(*parameters)
        return np.where((size >= 0) & (q >= 0) & ((p > 0) | (size == 0)), 0.0, np.nan)

    def constant_draw(self, *parameters: Reals) -> Reals:
        return np.where(self.chances(*parameters)[0] > 0, self.point_mass(*parameters), np.nan)

    def support(self, *parameters: Reals) -> tuple[Reals, Reals]:
        return 0.0, patched(0.0, self.regular(*parameters), lambda: np.inf)

    def moments(self, *parameters: Reals) -> tuple[Reals, Reals, Reals]:
        size, p, q = self.chances(*parameters)
        return size * q / p, size * q / p / p, (1 + q) / p

    def log_mass(self, count: Reals, *parameters: Reals) -> Reals:
        size, p, q = self.chances(*parameters)
        return log_binomial_term(size, count, p, q) - np.log1p(count / size)

    def tail(self, x: Reals, lower: bool, log: bool, *parameters: Reals) -> Reals:
        size, p, q = self.chances(*parameters)
        return beta_tail(p, q, size, x + 1, lower, log)


class NegativeBinomialByMean(NegativeBinomial):
    requirement = "size and mu must not be negative"
    sampler = continuous_draws.negative_binomials_by_mean

    def chances(self, *parameters: Reals) -> tuple[Reals, Reals, Reals]:
        size, mu = finite_df(parameters[0]), parameters[1]
        total = abs(size + mu) + (size + mu == 0)
        return size, size / total, mu / total


class Geometric(NegativeBinomial):
    requirement = "prob must be above 0 and at most 1"
    sampler = continuous_draws.geometrics

    def chances(self, *parameters: Reals) -> tuple[Reals, Reals, Reals]:
        return super().chances(1.0, *parameters)

    def drawable(self, prob: Reals) -> Reals:
        return (prob > 0) & (prob <= 1)

    def log_mass(self, count: Reals, prob: Reals) -> Reals:
        return np.log(prob) + count * np.log1p(-prob)

    def tail(self, x: Reals, lower: bool, log: bool, prob: Reals) -> Reals:
        return EXPONENTIAL.tail(x + 1, lower, log, -np.log1p(-prob))


class Hypergeometric(Counts):
    """The white balls among those drawn from an urn."""

    requirement = "m, n and k must not be negative, k must be at most m + n, and that at most 1e12"
    sampler = hypergeometrics

    def regular(self, white: Reals, black: Reals, drawn: Reals) -> Reals:
        total = white + black
        return (white > 0.5) & (black > 0.5) & (drawn > 0.5) & (drawn < total - 0.5) & (total <= 1e12)

    def point_mass(self, white: Reals, black: Reals, drawn: Reals) -> Reals:
        low, high = self.support(white, black, drawn)
        return np.where(low == high, low, np.nan)

    def support(self, white: Reals, black: Reals, drawn: Reals) -> tuple[Reals, Reals]:
        return np.maximum(np.rint(drawn) - np.rint(black), 0), np.rint(np.minimum(white, drawn))

    def moments(self, white: Reals, black: Reals, drawn: Reals) -> tuple[Reals, Reals, Reals]:
        share, left = white / (white + black), 1 - drawn / (white + black)
        return drawn * share, drawn * share * (1 - share) * left, (1 - 2 * share) * (2 * left - 1)

    def log_mass(self, count: Reals, *parameters: Reals) -> Reals:
        """A ratio of binomial terms, whose probability cancels."""
        white, black, drawn = map(np.rint, parameters)
        left = white + black - drawn
        p, q = drawn / (white + black), left / (white + black)
        of_black = log_binomial_term(drawn - count, black - drawn + count, p, q)
        return log_binomial_term(count, white - count, p, q) + of_black - log_binomial_term(drawn, left, p, q)

    def tail(self, x: Reals, lower: bool, log: bool, *parameters: Reals) -> Reals:
        """Add up the tail away from the mean. Above it, that is the lower tail of the black balls."""
        white, black, drawn = map(np.rint, parameters)
        is_below = x * (white + black) <= drawn * white
        x = chosen(is_below, x, drawn - x - 1)
        white, black = chosen(is_below, white, black), chosen(is_below, black, white)
        logs, term, total = self.log_mass(x, white, black, drawn), np.float64(1), 1.0
        while not everywhere(term < 1e-17):
            term = term * x * (black - drawn + x) / ((white - x + 1) * (drawn - x + 1))
            x, total = x - 1, total + term
        logs = logs + np.log(total)
        if log:
            return chosen(is_below == lower, logs, log_complement(logs))
        return chosen(is_below == lower, np.exp(logs), -np.expm1(logs))


BINOMIAL = Binomial()
POISSON = Poisson()
NEGATIVE_BINOMIAL = NegativeBinomial()
NEGATIVE_BINOMIAL_BY_MEAN = NegativeBinomialByMean()
GEOMETRIC = Geometric()
HYPERGEOMETRIC = Hypergeometric()
