"""The normal, uniform, exponential, log-normal, Cauchy, logistic and Weibull distributions.

Their checks and densities are kernels, which a compiled loop can call on single numbers.
"""

from __future__ import annotations

import math

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.distributions.family import Family, lies_between
from rlike.numeric.distributions.special import (
    LOG_ROOT_2PI,
    Reals,
    is_positive,
    log_complement,
    scipy_special,
)
from rlike.numeric.execution.kernels import lean_kernel
from rlike.numeric.random import continuous_draws, stream
from rlike.numeric.random.normal_quantile import normal_quantiles
from rlike.numeric.random.rejection import exponentials_from_each

# More than this many at a time soon repay compiling.
_FEW_DRAWS = 2000


class Normal(Family):
    requirement = "sd must not be negative"
    sampler = continuous_draws.normals
    ranged = (0, 1)
    covers_line = inverts_large_tails = True

    @staticmethod
    @lean_kernel
    def regular(mean: Reals, sd: Reals) -> Reals:
        return (abs(mean) < math.inf) & (sd > 0.0)

    def drawable(self, mean: Reals, sd: Reals) -> Reals:
        return (sd > 0.0) & (sd < math.inf) & (abs(mean) < math.inf)

    def point_mass(self, mean: Reals, sd: Reals) -> Reals:
        return np.where(sd >= 0, mean, np.nan)

    def constant_draw(self, mean: Reals, sd: Reals) -> Reals:
        return np.where(sd < np.inf, self.point_mass(mean, sd), np.nan)

    def support(self, mean: Reals, sd: Reals) -> tuple[Reals, Reals]:
        return -np.inf, np.inf

    def covers(self, x: Reals, mean: Reals, sd: Reals) -> bool:
        return (isinstance(sd, float) and sd < math.inf) or lies_between(x, -math.inf, math.inf)

    @staticmethod
    @lean_kernel
    def log_density(x: Reals, mean: Reals, sd: Reals) -> Reals:
        z = (x - mean) / sd
        return -0.5 * z * z - LOG_ROOT_2PI - np.log(sd)

    @staticmethod
    @lean_kernel
    def density(x: Reals, mean: Reals, sd: Reals) -> Reals:
        z = (x - mean) / sd
        return 0.3989422804014327 * np.exp(-0.5 * z * z) / sd

    def tail(self, x: Reals, lower: bool, log: bool, mean: Reals, sd: Reals) -> Reals:
        z = (x - mean) / (sd if lower else -sd)
        if log:
            return scipy_special().log_ndtr(z)
        return 0.5 * math.erfc(-z * math.sqrt(0.5)) if type(z) is float else scipy_special().ndtr(z)

    def invert(self, p: Reals, lower: bool, log: bool, mean: Reals, sd: Reals) -> Reals:
        z = scipy_special().ndtri_exp(p) if log else normal_quantiles(p)
        return mean + (sd if lower else -sd) * z

    def draw(self, n: int, mean: Reals, sd: Reals) -> Floats:
        return _stretched(stream.normals(n), mean, sd)

    def draw_one(self, mean: float, sd: float) -> float | None:  # type: ignore[override]
        return mean + sd * stream.normal() if 0.0 < sd < math.inf > abs(mean) else None


def _stretched(values: Floats, origin: Reals, scale: Reals) -> Floats:
    if type(scale) is np.ndarray or scale != 1.0:
        values *= scale
    if type(origin) is np.ndarray or origin:
        values += origin
    return values


class Uniform(Family):
    requirement = "min and max must be finite and in order"
    sampler = continuous_draws.uniforms

    @staticmethod
    @lean_kernel
    def regular(low: Reals, high: Reals) -> Reals:
        return (low < high) & (low > -np.inf) & (high < np.inf)

    def point_mass(self, low: Reals, high: Reals) -> Reals:
        return np.where((low == high) & np.isfinite(low), low, np.nan)

    def support(self, low: Reals, high: Reals) -> tuple[Reals, Reals]:
        return low, high

    @staticmethod
    @lean_kernel
    def log_density(x: Reals, low: Reals, high: Reals) -> Reals:
        return 0 * x - np.log(high - low)

    @staticmethod
    @lean_kernel
    def density(x: Reals, low: Reals, high: Reals) -> Reals:
        return 0 * x + 1 / (high - low)

    def tail(self, x: Reals, lower: bool, log: bool, low: Reals, high: Reals) -> Reals:
        share = (x - low if lower else high - x) / (high - low)
        return np.log(share) if log else share

    def invert(self, p: Reals, lower: bool, log: bool, low: Reals, high: Reals) -> Reals:
        length = (np.exp(p) if log else p) * (high - low)
        return low + length if lower else high - length

    def draw(self, n: int, low: Reals, high: Reals) -> Floats:
        return _stretched(stream.uniforms(n), low, high - low)

    def draw_one(self, low: float, high: float) -> float | None:  # type: ignore[override]
        return low + (high - low) * stream.uniform() if 0.0 < high - low < math.inf else None


class Exponential(Family):
    requirement = "rate must be positive"
    sampler = continuous_draws.exponentials
    ranged = (0,)
    logs_large_tails = True

    @staticmethod
    @lean_kernel
    def regular(rate: Reals) -> Reals:
        return is_positive(rate)

    def point_mass(self, rate: Reals) -> Reals:
        return np.where(rate >= 0, np.divide(1, rate), np.nan)

    @staticmethod
    @lean_kernel
    def log_density(x: Reals, rate: Reals) -> Reals:
        return np.log(rate) - rate * x

    @staticmethod
    @lean_kernel
    def density(x: Reals, rate: Reals) -> Reals:
        return rate * np.exp(-rate * x)

    def tail(self, x: Reals, lower: bool, log: bool, rate: Reals) -> Reals:
        if not lower:
            return -rate * x if log else np.exp(-rate * x)
        return log_complement(-rate * x) if log else -np.expm1(-rate * x)

    def invert(self, p: Reals, lower: bool, log: bool, rate: Reals) -> Reals:
        if lower:
            return -np.log1p(-(np.exp(p) if log else p)) / rate
        return -(p if log else np.log(p)) / rate

    def draw(self, n: int, rate: Reals) -> Floats:
        if n > _FEW_DRAWS or (n > _FEW_DRAWS // 10 and continuous_draws.exponentials.is_worth_compiling(n)):
            return super().draw(n, rate)
        return _stretched(stream.tabulated(exponentials_from_each, n), 0.0, 1 / rate)

    def draw_one(self, rate: float) -> float | None:  # type: ignore[override]
        return stream.one(self.sampler.draw, (rate,)) if 0.0 < rate < math.inf else None


class LogNormal(Family):
    requirement = "sdlog must not be negative"
    sampler = continuous_draws.log_normals
    ranged = (0, 1)
    inverts_large_tails = True
    regular = staticmethod(Normal.regular)

    def drawable(self, mean: Reals, sd: Reals) -> Reals:
        return NORMAL.drawable(mean, sd)

    def point_mass(self, mean: Reals, sd: Reals) -> Reals:
        return np.exp(NORMAL.point_mass(mean, sd))

    def constant_draw(self, mean: Reals, sd: Reals) -> Reals:
        return np.exp(NORMAL.constant_draw(mean, sd))

    @staticmethod
    @lean_kernel
    def log_density(x: Reals, mean: Reals, sd: Reals) -> Reals:
        z = (np.log(x) - mean) / sd
        # At 0 the square is infinite already, and another infinity would cancel it.
        return -(LOG_ROOT_2PI + 0.5 * z * z + np.log(x + (x == 0)) + np.log(sd))

    def tail(self, x: Reals, lower: bool, log: bool, mean: Reals, sd: Reals) -> Reals:
        return NORMAL.tail(np.log(x), lower, log, mean, sd)

    def invert(self, p: Reals, lower: bool, log: bool, mean: Reals, sd: Reals) -> Reals:
        return np.exp(NORMAL.invert(p, lower, log, mean, sd))

    def draw(self, n: int, mean: Reals, sd: Reals) -> Floats:
        if n > _FEW_DRAWS:
            return super().draw(n, mean, sd)
        return np.array(list(map(continuous_draws.exp_or_inf, NORMAL.draw(n, mean, sd).tolist())))


class _LocationScale(Family):
    """A symmetric distribution on the whole line."""

    requirement = "scale must be positive"
    ranged = (0, 1)
    covers_line = True

    @staticmethod
    @lean_kernel
    def regular(location: Reals, scale: Reals) -> Reals:
        return (location == location) & (scale > 0)

    def drawable(self, location: Reals, scale: Reals) -> Reals:
        return NORMAL.drawable(location, scale)

    def constant_draw(self, location: Reals, scale: Reals) -> Reals:
        return NORMAL.constant_draw(location, scale)

    def support(self, location: Reals, scale: Reals) -> tuple[Reals, Reals]:
        return -np.inf, np.inf


class Cauchy(_LocationScale):
    sampler = continuous_draws.cauchys

    @staticmethod
    @lean_kernel
    def log_density(x: Reals, location: Reals, scale: Reals) -> Reals:
        return -np.log(np.pi * scale) - 2 * np.log(np.hypot(1.0, (x - location) / scale))

    def tail(self, x: Reals, lower: bool, log: bool, location: Reals, scale: Reals) -> Reals:
        share = np.arctan2(1, (location - x if lower else x - location) / scale) / np.pi
        return np.log(share) if log else share

    def invert(self, p: Reals, lower: bool, log: bool, location: Reals, scale: Reals) -> Reals:
        p = np.exp(p) if log else p
        distance = np.where(p < 0.25, 1 / np.tan(np.pi * p), np.tan(np.pi * (0.5 - p)))
        return location + (-scale if lower else scale) * np.where(p == 0.25, 1.0, distance)


class Logistic(_LocationScale):
    sampler = continuous_draws.logistics
    logs_large_tails = True

    @staticmethod
    @lean_kernel
    def log_density(x: Reals, location: Reals, scale: Reals) -> Reals:
        distance = abs((x - location) / scale)
        return -distance - 2 * np.log1p(np.exp(-distance)) - np.log(scale)

    def tail(self, x: Reals, lower: bool, log: bool, location: Reals, scale: Reals) -> Reals:
        against = (location - x if lower else x - location) / scale
        return -np.logaddexp(0, against) if log else 1 / (1 + np.exp(against))

    def invert(self, p: Reals, lower: bool, log: bool, location: Reals, scale: Reals) -> Reals:
        log_odds = p - np.log(-np.expm1(p)) if log else np.log(p / (1 - p))
        return location + (scale if lower else -scale) * log_odds


class Weibull(Family):
    """A power of an exponential variable."""

    requirement = "shape and scale must be positive"
    sampler = continuous_draws.weibulls
    ranged = (0, 1)
    logs_large_tails = True

    @staticmethod
    @lean_kernel
    def regular(shape: Reals, scale: Reals) -> Reals:
        return is_positive(shape) & is_positive(scale)

    def constant_draw(self, shape: Reals, scale: Reals) -> Reals:
        return np.where(scale == 0, 0.0, np.nan)

    @staticmethod
    @lean_kernel
    def log_density(x: Reals, shape: Reals, scale: Reals) -> Reals:
        # With a shape of 1 the logarithm has no part, even at 0.
        rise = (shape - 1) * np.log(x / scale + (shape == 1))
        return np.log(shape / scale) + rise - np.power(x / scale, shape)

    def tail(self, x: Reals, lower: bool, log: bool, shape: Reals, scale: Reals) -> Reals:
        return EXPONENTIAL.tail(np.power(x / scale, shape), lower, log, 1.0)

    def invert(self, p: Reals, lower: bool, log: bool, shape: Reals, scale: Reals) -> Reals:
        return scale * np.power(EXPONENTIAL.invert(p, lower, log, 1.0), 1 / shape)


NORMAL = Normal()
UNIFORM = Uniform()
EXPONENTIAL = Exponential()
LOG_NORMAL = LogNormal()
CAUCHY = Cauchy()
LOGISTIC = Logistic()
WEIBULL = Weibull()
