"""The Shapiro-Wilk test, with the approximations of Royston (1995), remark AS R94."""

from __future__ import annotations

import functools
import math

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.random.normal_quantile import normal_quantiles, polynomial

# Polynomials in 1 / sqrt(n), highest power first, that correct the two outermost coefficients.
_CORRECTIONS = (
    (-2.706056, 4.434685, -2.07119, -0.147981, 0.221157, 0.0),
    (-3.582633, 5.682633, -1.752461, -0.293762, 0.042981, 0.0),
)


def shapiro_wilk(x: Floats) -> tuple[float, float]:
    """W and its p-value, for 3 to 5000 finite values that are not all equal."""
    # An exact change of scale keeps the range from overflowing.
    ordered = np.ldexp(np.sort(x), -math.frexp(abs(x).max())[1])
    centred = (ordered - ordered[0]) / (ordered[-1] - ordered[0])
    centred -= centred.mean()
    coefficients = _coefficients(len(x))
    # 1 - W is the share left unexplained by a regression on the coefficients, and keeps its digits so.
    residuals = centred - (centred @ coefficients) * coefficients
    shortfall = float(residuals @ residuals / (centred @ centred))
    return 1 - shortfall, _p_value(shortfall, len(x))


@functools.lru_cache(16)
def _coefficients(n: int) -> Floats:
    """Nearly the best linear estimate of a normal's spread from its order statistics, with length 1."""
    scores = np.asarray(normal_quantiles((np.arange(1, n + 1) - 0.375) / (n + 0.25)))
    coefficients: Floats = scores / np.linalg.norm(scores)
    if n > 3:
        ends = 2 if n > 5 else 1
        outer = coefficients[:ends] - [polynomial(each, n**-0.5) for each in _CORRECTIONS[:ends]]
        inner = scores[ends:-ends] * math.sqrt(1 - 2 * outer @ outer) / np.linalg.norm(scores[ends:-ends])
        coefficients = np.concatenate([outer, inner, -outer[::-1]])
    return coefficients


def _p_value(shortfall: float, n: int) -> float:
    """Exact for n = 3; otherwise a transform of 1 - W is close to normal."""
    if n == 3:
        return max(0.0, 1 - 6 / math.pi * math.asin(math.sqrt(shortfall)))
    if shortfall == 0:
        return 1.0
    y = math.log(shortfall)
    if n <= 11:
        y = -math.log(0.459 * n - 2.273 - y)
        mean = polynomial((-6.714e-4, 0.025054, -0.39978, 0.544), n)
        log_sd = polynomial((-0.0020322, 0.062767, -0.77857, 1.3822), n)
    else:
        mean = polynomial((0.0038915, -0.083751, -0.31082, -1.5861), math.log(n))
        log_sd = polynomial((0.0030302, -0.082676, -0.4803), math.log(n))
    return 0.5 * math.erfc((y - mean) / math.exp(log_sd) / math.sqrt(2))
