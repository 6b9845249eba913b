"""Continuous draws, and the counts that are made from them.

Constants keep the few digits that the papers print: more digits would accept other draws than R does.
"""

from __future__ import annotations

import math
import sys

from rlike.numeric.arrays import Floats
from rlike.numeric.execution.kernels import lean_kernel
from rlike.numeric.random.count_draws import draw_poisson, prepare_poisson
from rlike.numeric.random.normal_quantile import polynomial
from rlike.numeric.random.rejection import Draw, Parameters, Sampler, as_given, exponential, normal, uniform

GammaPlan = tuple[float, float, float]
BetaPlan = tuple[float, float, float, bool]

_LARGEST = sys.float_info.max
_LOG_LARGEST = math.log(_LARGEST)
_LOG_4 = 1.3862944
_QUOTIENT_AT_ZERO = (2.424e-4, 2.4511e-4, -7.388e-5, 0.00144121, 0.00801191, 0.02083148, 0.04166669, 0.0)
_QUOTIENT_SERIES = (0.1233795, -0.1367177, 0.1423657, -0.1662921, 0.2000062, -0.250003, 0.3333333, 0.0)


@lean_kernel
def _draw_normal(plan: Parameters, supply: Floats, at: int) -> Draw:
    value, at = normal(supply, at)
    return plan[0] + plan[1] * value, at


@lean_kernel
def _draw_uniform(plan: Parameters, supply: Floats, at: int) -> Draw:
    value, at = uniform(supply, at)
    return plan[0] + (plan[1] - plan[0]) * value, at


@lean_kernel
def _draw_exponential(plan: Parameters, supply: Floats, at: int) -> Draw:
    value, at = exponential(supply, at)
    return 1 / plan[0] * value, at


@lean_kernel
def _draw_log_normal(plan: Parameters, supply: Floats, at: int) -> Draw:
    value, at = _draw_normal(plan, supply, at)
    return exp_or_inf(value), at


@lean_kernel
def exp_or_inf(x: float) -> float:
    """C's exp, and so R's to the last bit, where Python's would raise on overflow."""
    return math.exp(x) if x <= _LOG_LARGEST else math.inf


@lean_kernel
def _draw_cauchy(plan: Parameters, supply: Floats, at: int) -> Draw:
    u, at = uniform(supply, at)
    return plan[0] + plan[1] * math.tan(math.pi * u), at


@lean_kernel
def _draw_logistic(plan: Parameters, supply: Floats, at: int) -> Draw:
    u, at = uniform(supply, at)
    return plan[0] + plan[1] * math.log(u / (1 - u)), at


@lean_kernel
def _draw_weibull(plan: Parameters, supply: Floats, at: int) -> Draw:
    u, at = uniform(supply, at)
    base, power = -math.log(u), 1 / plan[0]
    return (plan[1] * base**power if power * math.log(base) < _LOG_LARGEST else math.inf), at


@lean_kernel
def _prepare_gamma(given: Parameters) -> GammaPlan:
    return given[0], given[1], math.sqrt(max(given[0] - 0.5, 0.0))


@lean_kernel
def _prepare_chi_squared(given: Parameters) -> GammaPlan:
    return _prepare_gamma((given[0] / 2, 2.0))


@lean_kernel
def _draw_gamma(plan: GammaPlan, supply: Floats, at: int) -> Draw:
    """Ahrens and Dieter (1982), algorithm GD: the square of a nearly normal variable."""
    shape, scale, root = plan
    if shape < 1:
        return _draw_small_gamma(shape, scale, supply, at)
    t, at = normal(supply, at)
    x = root + 0.5 * t
    if t >= 0:
        return scale * (x * x), at
    u, at = uniform(supply, at)
    if (5.656854 - 12 * root) * u <= t * t * t:
        return scale * (x * x), at
    if x > 0 and math.log(1 - u) <= _log_quotient(t, shape, root):
        return scale * (x * x), at
    t, at = _draw_under_laplace_hat(shape, root, supply, at)
    x = root + 0.5 * t
    return scale * x * x, at


@lean_kernel
def _log_quotient(t: float, shape: float, root: float) -> float:
    """The log of the wanted density of t over the normal density."""
    at_zero = polynomial(_QUOTIENT_AT_ZERO, 1 / shape)
    v = t / (root + root)
    if abs(v) <= 0.25:
        return at_zero + 0.5 * t * t * polynomial(_QUOTIENT_SERIES, v)
    return at_zero - root * t + 0.25 * t * t + 2 * (shape - 0.5) * math.log(1 + v)


@lean_kernel
def _draw_under_laplace_hat(shape: float, root: float, supply: Floats, at: int) -> Draw:
    if shape <= 3.686:
        centre, width, height = (
            0.463 + root + 0.178 * (shape - 0.5),
            1.235,
            0.195 / root - 0.079 + 0.16 * root,
        )
    elif shape <= 13.022:
        centre, width, height = 1.654 + 0.0076 * (shape - 0.5), 1.68 / root + 0.275, 0.062 / root + 0.024
    else:
        centre, width, height = 1.77, 0.75, 0.1515 / root
    while True:
        e, at = exponential(supply, at)
        u, at = uniform(supply, at)
        u = u + u - 1
        t = centre + math.copysign(width * e, u)
        if t >= -0.71874483771719:
            q = _log_quotient(t, shape, root)
            if q > 0 and height * abs(u) <= math.expm1(q) * math.exp(e - 0.5 * t * t):
                return t, at


@lean_kernel
def _draw_small_gamma(shape: float, scale: float, supply: Floats, at: int) -> Draw:
    """Ahrens and Dieter (1974), algorithm GS, for a shape below 1."""
    if shape == 0:
        return 0.0, at
    bound = 1 + math.exp(-1) * shape
    while True:
        u, at = uniform(supply, at)
        e, at = exponential(supply, at)
        p = bound * u
        if p >= 1:
            x = -math.log((bound - p) / shape)
            needed = (1 - shape) * math.log(x)
        else:
            x = needed = math.exp(math.log(p) / shape)
        if e >= needed:
            return scale * x, at


@lean_kernel
def _chi_squared(df: float, supply: Floats, at: int) -> Draw:
    return _draw_gamma(_prepare_chi_squared((df,)), supply, at)


@lean_kernel
def _mean_square(df: float, supply: Floats, at: int) -> Draw:
    if df == math.inf:
        return 1.0, at
    value, at = _chi_squared(df, supply, at)
    return value / df, at


@lean_kernel
def _ratio(top: float, bottom: float) -> float:
    """Division by a draw that may have underflowed to zero, where Python would raise."""
    return top / bottom if bottom > 0 else top * math.inf


@lean_kernel
def _draw_t(plan: Parameters, supply: Floats, at: int) -> Draw:
    top, at = normal(supply, at)
    bottom, at = _mean_square(plan[0], supply, at)
    return _ratio(top, math.sqrt(bottom)), at


@lean_kernel
def _draw_f(plan: Parameters, supply: Floats, at: int) -> Draw:
    top, at = _mean_square(plan[0], supply, at)
    bottom, at = _mean_square(plan[1], supply, at)
    return _ratio(top, bottom), at


@lean_kernel
def _draw_noncentral_chi_squared(plan: Parameters, supply: Floats, at: int) -> Draw:
    df, ncp = plan[0], plan[1]
    count, at = draw_poisson(prepare_poisson((ncp / 2,)), supply, at)
    shift, at = _chi_squared(2 * count, supply, at)
    central, at = _chi_squared(df, supply, at)
    return shift + central, at


@lean_kernel
def _mixed_poisson(mean: float, supply: Floats, at: int) -> Draw:
    return draw_poisson(prepare_poisson((mean,)), supply, at) if mean < math.inf else (math.nan, at)


@lean_kernel
def _draw_geometric(plan: Parameters, supply: Floats, at: int) -> Draw:
    """A Poisson count with an exponential mean (Devroye 1986, page 480)."""
    value, at = exponential(supply, at)
    return _mixed_poisson(value * ((1 - plan[0]) / plan[0]), supply, at)


@lean_kernel
def _prepare_from_prob(given: Parameters) -> GammaPlan:
    return _prepare_gamma((min(given[0], _LARGEST / 2), (1 - given[1]) / given[1]))


@lean_kernel
def _prepare_from_mean(given: Parameters) -> GammaPlan:
    size = min(given[0], _LARGEST / 2)
    return _prepare_gamma((size, given[1] / size))


@lean_kernel
def _draw_negative_binomial(plan: GammaPlan, supply: Floats, at: int) -> Draw:
    """A Poisson count with a gamma mean."""
    mean, at = _draw_gamma(plan, supply, at)
    return _mixed_poisson(mean, supply, at)


@lean_kernel
def _prepare_beta(given: Parameters) -> BetaPlan:
    small, large = min(given[0], given[1]), max(given[0], given[1])
    if small <= 1:
        spread = _ratio(1.0, small)
    elif 2 * small * large < math.inf:
        spread = math.sqrt((small + large - 2) / (2 * small * large - (small + large)))
    else:
        spread = math.sqrt((1 + small / large) / 2 / (small - 0.5))
    return small, large, spread, given[0] == small


@lean_kernel
def _draw_beta(plan: BetaPlan, supply: Floats, at: int) -> Draw:
    """Cheng (1978): algorithm BB when both shapes exceed 1, and BC otherwise."""
    small, large, spread, small_first = plan
    if large == 0:
        u, at = uniform(supply, at)
        return (0.0 if u < 0.5 else 1.0), at
    if small > 1:
        w, at = _odds_for_large_shapes(small, large, spread, supply, at)
        return (w if small_first else large) / (large + w), at
    w, at = _odds_for_a_small_shape(small, large, spread, supply, at)
    return (small if small_first else w) / (small + w), at


@lean_kernel
def _log_logistic(u: float, spread: float, shape: float) -> tuple[float, float]:
    """A logistic variable v and shape * exp(v), kept finite."""
    v = spread * math.log(u / (1 - u))
    return v, (min(shape * math.exp(v), _LARGEST) if v <= _LOG_LARGEST else _LARGEST)


@lean_kernel
def _odds_for_large_shapes(small: float, large: float, spread: float, supply: Floats, at: int) -> Draw:
    total = small + large
    while True:
        u1, at = uniform(supply, at)
        u2, at = uniform(supply, at)
        v, w = _log_logistic(u1, spread, small)
        z = u1 * u1 * u2
        r = (small + 1 / spread) * v - _LOG_4
        s = small + r - w
        if s + 2.609438 >= 5 * z:
            return w, at
        log_z = math.log(z)
        if s > log_z or not r + total * math.log(total / min(large + w, _LARGEST)) < log_z:
            return w, at


@lean_kernel
def _odds_for_a_small_shape(small: float, large: float, spread: float, supply: Floats, at: int) -> Draw:
    total, gap = small + large, 1 + large - small
    low_limit = gap * (0.0138889 + 0.0416667 * small) / (large * spread - 0.777778)
    high_limit = 0.25 + (0.5 + 0.25 / gap) * small
    while True:
        u1, at = uniform(supply, at)
        u2, at = uniform(supply, at)
        z = u1 * u1 * u2
        if (0.25 * u2 + z - u1 * u2 >= low_limit) if u1 < 0.5 else (z > 0.25 and z >= high_limit):
            continue
        v, w = _log_logistic(u1, spread, large)
        if u1 >= 0.5 and z <= 0.25:
            return w, at
        share = total / (small + w)
        if share > 0 and total * (math.log(share) + v) - _LOG_4 >= math.log(z):
            return w, at


normals = Sampler(as_given, _draw_normal)
uniforms = Sampler(as_given, _draw_uniform)
log_normals = Sampler(as_given, _draw_log_normal)
cauchys = Sampler(as_given, _draw_cauchy, steps=6)
logistics = Sampler(as_given, _draw_logistic, steps=6)
weibulls = Sampler(as_given, _draw_weibull, steps=6)
geometrics = Sampler(as_given, _draw_geometric, steps=45)
negative_binomials = Sampler(_prepare_from_prob, _draw_negative_binomial, steps=60)
negative_binomials_by_mean = Sampler(_prepare_from_mean, _draw_negative_binomial, steps=60)
exponentials = Sampler(as_given, _draw_exponential, steps=15)
gammas = Sampler(_prepare_gamma, _draw_gamma)
chi_squares = Sampler(_prepare_chi_squared, _draw_gamma)
student_ts = Sampler(as_given, _draw_t, steps=25)
variance_ratios = Sampler(as_given, _draw_f, steps=30)
noncentral_chi_squares = Sampler(as_given, _draw_noncentral_chi_squared, steps=90)
betas = Sampler(_prepare_beta, _draw_beta)
