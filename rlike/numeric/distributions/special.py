"""Poisson and binomial terms and the incomplete gamma and beta functions, accurate far into the tails.

Arguments are NumPy numbers or arrays that broadcast. Callers silence floating-point warnings.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.numeric.execution import scipy_routines
from rlike.numeric.execution.kernels import lean_kernel

# A NumPy number or array. Single numbers stay numbers, which is several times quicker.
Reals = Any

LOG_ROOT_2PI = 0.5 * math.log(2 * math.pi)
# Tails below this have lost digits to underflow, or soon will.
_TINY = 1e-280
_MOST_FRACTION_TERMS = 2000


def scipy_special() -> Any:
    """`scipy.special`, whose functions are loaded on first use."""
    return scipy_routines.special


def patched(values: Reals, where: Reals, function: Callable[..., Reals], *arguments: Reals) -> Reals:
    """`values`, with `function(*arguments)` computed only at the chosen places and put there."""
    if not isinstance(where, np.ndarray):
        return function(*arguments) if where else values
    if not np.count_nonzero(where):
        return values
    shape = where.shape
    for each in (values, *arguments):
        if isinstance(each, np.ndarray) and each.shape != shape and each.ndim:
            values, where, *columns = np.broadcast_arrays(values, where, *arguments)
            arguments = tuple(
                column if np.ndim(given) else given for given, column in zip(arguments, columns)
            )
            break
    out = np.empty(where.shape)
    out[...] = values
    out[where] = function(
        *[each[where] if isinstance(each, np.ndarray) and each.ndim else each for each in arguments]
    )
    return out


def either(where: Reals, yes: Callable[..., Reals], no: Callable[..., Reals], *arguments: Reals) -> Reals:
    """`yes(*arguments)` at the chosen places and `no(*arguments)` at the others."""
    if not isinstance(where, np.ndarray):
        return yes(*arguments) if where else no(*arguments)
    if (count := np.count_nonzero(where)) == where.size:
        return yes(*arguments)
    if not count:
        return no(*arguments)
    return patched(patched(np.nan, where, yes, *arguments), ~where, no, *arguments)


def chosen(where: Reals, yes: Reals, no: Reals) -> Reals:
    """`np.where`, but quick for a single choice."""
    return np.where(where, yes, no) if isinstance(where, np.ndarray) else yes if where else no


def everywhere(mask: Reals) -> bool:
    """`np.all`, but quick for a single value."""
    if type(mask) is not np.ndarray:
        return mask is True or bool(mask)
    return 0 not in mask.tobytes() if mask.itemsize == 1 else bool(mask.all())


@lean_kernel
def is_positive(x: Reals) -> Reals:
    """Above zero and finite."""
    return (x > 0) & (x < math.inf)


def log_complement(log_p: Reals) -> Reals:
    """log(1 - p) from log(p)."""
    return patched(np.log1p(-np.exp(log_p)), log_p > -math.log(2), lambda v: np.log(-np.expm1(v)), log_p)


def times_log(factor: Reals, x: Reals) -> Reals:
    """factor log(x), where a factor of 0 gives 0 whatever x is."""
    return factor * np.log(x) if isinstance(factor, float) and factor else scipy_special().xlogy(factor, x)


def stirling_error(n: Reals) -> Reals:
    """log(n!) less Stirling's approximation of it."""
    if everywhere(is_small := n <= 15.0):
        return _small_stirling_error(n)
    s = 1 / (n * n)
    series = (1 / 12 - (1 / 360 - (1 / 1260 - (1 / 1680 - s / 1188) * s) * s) * s) / n
    return patched(series, is_small, _small_stirling_error, n)


def _small_stirling_error(n: Reals) -> Reals:
    return scipy_special().gammaln(n + 1.0) - (n + 0.5) * np.log(n) + n - LOG_ROOT_2PI


def _deviance(x: Reals, mean: Reals) -> Reals:
    """x log(x / mean) + mean - x, without cancellation when x is near the mean."""
    log_ratio = np.log(x / mean)
    size = abs(log_ratio)
    log_ratio = patched(log_ratio, size > 700.0, _difference_of_logs, x, mean)
    return patched(x * log_ratio + (mean - x), size < 0.1, _small_deviance, x, mean)


def _difference_of_logs(x: Reals, y: Reals) -> Reals:
    return np.log(x) - np.log(y)


def _small_deviance(x: Reals, mean: Reals) -> Reals:
    v = (x - mean) / 2 / (x / 2 + mean / 2)
    s = v * v
    series = 1 / 3 + (1 / 5 + (1 / 7 + (1 / 9 + (1 / 11 + s / 13) * s) * s) * s) * s
    return (x - mean) * v + 2 * v * s * series * x


def log_poisson_term(x: Reals, mean: Reals) -> Reals:
    """log(mean^x exp(-mean) / x!) for any x >= 0, in the saddle-point form of Loader (2000)."""
    term = -stirling_error(x) - _deviance(x, mean) - 0.5 * np.log(x) - LOG_ROOT_2PI
    return patched(term, x == 0, np.negative, mean)


def log_binomial_term(a: Reals, b: Reals, p: Reals, q: Reals) -> Reals:
    """log((a + b)! / (a! b!) p^a q^b) for any a, b >= 0, where q is 1 - p."""
    n = a + b
    errors = stirling_error(n) - stirling_error(a) - stirling_error(b)
    spread = np.log(a) + np.log(b) - np.log(n)
    term = errors - _deviance(a, n * p) - _deviance(b, n * q) - 0.5 * spread - LOG_ROOT_2PI
    return patched(patched(term, a == 0, _log_power, b, q, p), b == 0, _log_power, a, p, q)


def _log_power(n: Reals, p: Reals, q: Reals) -> Reals:
    return n * chosen(p < 0.5, np.log(p), np.log1p(-q))


def log_beta_term(a: Reals, b: Reals, x: Reals, y: Reals) -> Reals:
    """log(x^a y^b / B(a, b)), where y is 1 - x."""
    return log_binomial_term(a, b, x, y) + np.log(a) + np.log(b) - np.log(a + b)


def gamma_tail(x: Reals, shape: Reals, lower: bool, log: bool) -> Reals:
    """A tail of the gamma distribution with scale 1."""
    tail = (scipy_special().gammainc if lower else scipy_special().gammaincc)(shape, x)
    # For a huge shape SciPy's series stops before it has converged, from 4.5 deviations below the mean.
    if not everywhere(shape <= 1e5):
        unconverged = (shape > 1e5) & (x < shape - 4 * np.sqrt(shape))
        tail = patched(tail, unconverged, _converged_gamma_tail, x, shape, lower)
    if not log:
        return tail
    if everywhere(tail >= _TINY):
        return np.log(tail)
    far_tail = _log_far_lower_gamma if lower else _log_far_upper_gamma
    return patched(np.log(tail), (tail < _TINY) & (x > 0) & (x < np.inf) & (shape > 0), far_tail, x, shape)


def _converged_gamma_tail(x: Reals, shape: Reals, lower: Reals) -> Reals:
    tail = np.exp(_log_far_lower_gamma(x, shape))
    return np.where(lower, tail, 1 - tail)[()]


def _log_far_lower_gamma(x: Reals, a: Reals) -> Reals:
    fraction = _continued_fraction(a - x, lambda k: (k * x, a - x + k))
    return log_poisson_term(a, x) + np.log(a / fraction)


def _log_far_upper_gamma(x: Reals, a: Reals) -> Reals:
    fraction = _continued_fraction(x - a + 1, lambda k: (k * (a - k), x - a + 1 + 2 * k))
    return log_poisson_term(a, x) + np.log(a) - np.log(fraction)


def beta_tail(x: Reals, y: Reals, a: Reals, b: Reals, lower: bool, log: bool) -> Reals:
    """A tail of the beta distribution at x, where y is 1 - x."""
    if not lower:
        x, y, a, b = y, x, b, a
    tail = either(y < 1e-3, _beta_near_one, _beta_elsewhere, x, y, a, b)
    if not log:
        return tail
    return patched(np.log(tail), (tail < _TINY) & (x > 0), _log_far_beta, x, y, a, b)


def _beta_elsewhere(x: Reals, y: Reals, a: Reals, b: Reals) -> Reals:
    return scipy_special().betainc(a, b, x)


def _beta_near_one(x: Reals, y: Reals, a: Reals, b: Reals) -> Reals:
    """Here x has been rounded, so work from y. SciPy's complement is slow, and kept for small results."""
    tail = 1 - scipy_special().betainc(b, a, y)
    return patched(tail, tail < 0.01, scipy_special().betaincc, b, a, y)


def _log_far_beta(x: Reals, y: Reals, a: Reals, b: Reals) -> Reals:
    """The continued fraction of DiDonato and Morris (1992), equation 40."""
    gap = np.where(x < y, a - (a + b) * x, (a + b) * y - b)[()] + 1

    def terms(k: int) -> tuple[Reals, Reals]:
        odd, part = a + 2 * k - 1, k * (b - k) * x
        top = (a + k - 1) / odd * (a + b + k - 1) / odd * part * x
        return top, k + part / odd + (a + k) / (odd + 2) * (gap + k * (1 + y))

    return log_beta_term(a, b, x, y) - np.log(_continued_fraction(a / (a + 1) * gap, terms))


def _continued_fraction(first: Reals, terms: Callable[[int], tuple[Reals, Reals]]) -> Reals:
    """first + a1 / (b1 + a2 / (b2 + ...)) by Lentz's method, where `terms(k)` is (ak, bk)."""
    value, upper, lower = first, first, 0.0
    for k in range(1, _MOST_FRACTION_TERMS):
        top, bottom = terms(k)
        upper, lower = bottom + top / upper, 1 / (bottom + top * lower)
        value = value * (upper * lower)
        if not np.any(abs(upper * lower - 1) > 1e-15):
            break
    return value
