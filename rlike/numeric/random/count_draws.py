"""Poisson and binomial draws.

Constants keep the few digits that the papers print: more digits would accept other draws than R does.
"""

from __future__ import annotations

import math

from rlike.numeric.arrays import Floats
from rlike.numeric.execution.kernels import lean_kernel
from rlike.numeric.random.normal_quantile import polynomial
from rlike.numeric.random.rejection import Draw, Parameters, Sampler, exponential, normal, uniform

PoissonPlan = tuple[float, float, float]
# The middle, the triangle's half width, the parallelograms' height, the two tails' rates, and
# the running areas up to the parallelograms, the left tail and the right tail.
Hat = tuple[float, float, float, float, float, float, float, float]
BinomialPlan = tuple[float, float, bool, float, Hat]

# From this size on R inverts one uniform, which the sampler hands back as it is.
HUGE_BINOMIAL = 2**31 - 1
# Below these means a count comes by inversion.
LARGE_POISSON_MEAN, LARGE_BINOMIAL_MEAN = 10, 30

_NORMAL_PEAK = 1 / math.sqrt(2 * math.pi)
_LOG_SERIES = (0.125006, -0.1384794, 0.1421878, -0.1661269, 0.2000118, -0.2500068, 0.3333333, -0.5)


@lean_kernel
def prepare_poisson(given: Parameters) -> PoissonPlan:
    """The mean, the standard deviation and the chance of zero."""
    return given[0], math.sqrt(given[0]), math.exp(-given[0])


@lean_kernel
def draw_poisson(plan: PoissonPlan, supply: Floats, at: int) -> Draw:
    """Ahrens and Dieter (1982), algorithm PD: a rounded normal, corrected by rejection."""
    mean, sd, chance_of_zero = plan
    if mean < LARGE_POISSON_MEAN:
        return _invert_poisson(mean, chance_of_zero, supply, at)
    z, at = normal(supply, at)
    if mean + sd * z >= 0:
        count = _floor(mean + sd * z)
        if count >= _floor(mean - 1.1484):
            return count, at
        u, at = uniform(supply, at)
        gap = mean - count
        if 6 * mean * mean * u >= gap * gap * gap:
            return count, at
        log_wanted, wanted, log_rounded, rounded = _poisson_and_normal_mass(count, mean, sd)
        if rounded - u * rounded <= wanted * math.exp(log_wanted - log_rounded):
            return count, at
    while True:
        e, at = exponential(supply, at)
        u, at = uniform(supply, at)
        t = 1.8 + math.copysign(e, 2 * u - 1)
        if t > -0.6744:
            count = _floor(mean + sd * t)
            log_wanted, wanted, log_rounded, rounded = _poisson_and_normal_mass(count, mean, sd)
            excess = wanted * math.exp(log_wanted + e) - rounded * math.exp(log_rounded + e)
            if 0.1069 / mean * abs(2 * u - 1) <= excess:
                return count, at


@lean_kernel
def _floor(x: float) -> float:
    """The floor of a positive number, which may be too large for an integer."""
    return float(int(x)) if x < 2.0**53 else x


@lean_kernel
def _invert_poisson(mean: float, chance_of_zero: float, supply: Floats, at: int) -> Draw:
    while mean > 0:
        u, at = uniform(supply, at)
        mass = total = chance_of_zero
        count = 0.0
        while u > total and count < 35:
            count += 1
            mass *= mean / count
            total += mass
        if u <= total:
            return count, at
    return 0.0, at


@lean_kernel
def _poisson_and_normal_mass(count: float, mean: float, sd: float) -> tuple[float, float, float, float]:
    """The chance of a count under the Poisson and the rounded normal, each as exponent and factor."""
    gap = mean - count
    if count < 10:
        exponent, factor = -mean, mean**count / math.gamma(count + 1)
    else:
        stirling = 1 / (12 * count)
        stirling -= 4.8 * stirling * stirling * stirling
        v = gap / count
        if abs(v) <= 0.25:
            exponent = count * v * v * polynomial(_LOG_SERIES, v) - stirling
        else:
            exponent = count * math.log(1 + v) - gap - stirling
        factor = _NORMAL_PEAK / math.sqrt(count)
    b1 = 1 / (24 * mean)
    b2 = 0.3 * b1 * b1
    b3 = b1 * b2 / 7
    hermite = (b3, b2 - 15 * b3, b1 - 6 * b2 + 45 * b3, 1 - b1 + 3 * b2 - 15 * b3)
    square = ((0.5 - gap) / sd) ** 2
    return exponent, factor, -0.5 * square, _NORMAL_PEAK / sd * polynomial(hermite, square)


@lean_kernel
def _prepare_binomial(given: Parameters) -> BinomialPlan:
    size, prob = _floor(given[0] + 0.5), given[1]
    p = min(prob, 1 - prob)
    if size * p < 30 or size >= HUGE_BINOMIAL:
        # A whole power is a few multiplications, but their errors grow with it.
        chance_of_zero = (1 - p) ** int(size) if size <= 64 else (1 - p) ** size
        return size, p, prob > 0.5, chance_of_zero, (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    peak = size * p + p
    middle = int(peak) + 0.5
    half_width = int(2.195 * math.sqrt(size * p * (1 - p)) - 4.6 * (1 - p)) + 0.5
    left, right = middle - half_width, middle + half_width
    height = 0.134 + 20.5 / (15.3 + int(peak))
    left_slope, right_slope = (peak - left) / (peak - left * p), (right - peak) / (right * (1 - p))
    left_rate, right_rate = left_slope * (1 + 0.5 * left_slope), right_slope * (1 + 0.5 * right_slope)
    body = half_width * (1 + height + height)
    with_left = body + height / left_rate
    hat = (
        middle,
        half_width,
        height,
        left_rate,
        right_rate,
        body,
        with_left,
        with_left + height / right_rate,
    )
    return size, p, prob > 0.5, 0.0, hat


@lean_kernel
def _draw_binomial(plan: BinomialPlan, supply: Floats, at: int) -> Draw:
    """Kachitvichyanukul and Schmeiser (1988): inversion for a small mean, otherwise algorithm BTPE."""
    size, p, mirrored, chance_of_zero, hat = plan
    if size >= HUGE_BINOMIAL:
        return uniform(supply, at)
    if size * p < LARGE_BINOMIAL_MEAN:
        count, at = _invert_binomial(size, p / (1 - p), chance_of_zero, supply, at)
    else:
        count, at = _binomial_under_hat(size, p, hat, supply, at)
    return (size - count if mirrored else count), at


@lean_kernel
def _invert_binomial(size: float, odds: float, chance_of_zero: float, supply: Floats, at: int) -> Draw:
    while True:
        u, at = uniform(supply, at)
        mass = chance_of_zero
        for count in range(112):
            if u < mass:
                return float(count), at
            u -= mass
            mass *= odds * (size + 1) / (count + 1) - odds


@lean_kernel
def _binomial_under_hat(size: float, p: float, hat: Hat, supply: Floats, at: int) -> Draw:
    middle, half_width, height, left_rate, right_rate, body, with_left, area = hat
    while True:
        u, at = uniform(supply, at)
        v, at = uniform(supply, at)
        u *= area
        if u <= half_width:
            return float(int(middle - half_width * v + u)), at
        if u <= body:
            x = middle - half_width + (u - half_width) / height
            v = v * height + 1 - abs(middle - x) / half_width
        elif u <= with_left:
            x = middle - half_width + math.log(v) / left_rate
            v = v * (u - body) * left_rate
        else:
            x = middle + half_width - math.log(v) / right_rate
            v = v * (u - with_left) * right_rate
        if 0 < v <= 1 and 0 <= int(x) <= size and _is_under_binomial(v, int(x), int(middle), size, p):
            return float(int(x)), at


@lean_kernel
def _is_under_binomial(v: float, count: int, mode: int, size: float, p: float) -> bool:
    """Whether v is at most the chance of `count` relative to that of the mode."""
    distance, variance, odds = float(abs(count - mode)), size * p * (1 - p), p / (1 - p)
    if distance <= 20 or distance >= variance / 2 - 1:
        ratio = 1.0
        for i in range(min(count, mode) + 1, max(count, mode) + 1):
            ratio *= odds * (size + 1) / i - odds
        return v <= ratio if count >= mode else v * ratio <= 1
    margin = distance / variance * ((distance * (distance / 3 + 0.625) + 1 / 6) / variance + 0.5)
    log_v, log_normal = math.log(v), -distance * distance / (2 * variance)
    if abs(log_v - log_normal) > margin:
        return log_v < log_normal
    mode_rest, count_rest = size + 1 - mode, size + 1 - count
    return log_v <= (
        (mode + 0.5) * math.log((mode + 1) / (count + 1))
        + (size - mode + 0.5) * math.log(mode_rest / count_rest)
        + (count - mode) * math.log(count_rest * odds / (count + 1))
        + (_stirling(mode + 1.0) + _stirling(mode_rest) + _stirling(count + 1.0) + _stirling(count_rest))
    )


@lean_kernel
def _stirling(x: float) -> float:
    return polynomial((140.0, -99.0, 132.0, -462.0, 13860.0), 1 / (x * x)) / x / 166320


poissons = Sampler(prepare_poisson, draw_poisson, steps=6)
binomials = Sampler(_prepare_binomial, _draw_binomial, steps=8)
