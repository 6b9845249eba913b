"""Densities (d), distribution functions (p), quantiles (q) and random draws (r).

Arguments recycle, and the result keeps the names and dimensions of the longest. `lower_tail=False`
works with P(X > x); `log` and `log_p` work in logarithms, which stay accurate where a probability would
underflow. `ncp` makes a distribution non-central. Invalid parameters give NaN and a warning.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export
from rlike.numeric.distributions.closed_forms import EXPONENTIAL, NORMAL, UNIFORM
from rlike.numeric.distributions.continuous import (
    BETA,
    CHI_SQUARED,
    FISHER_F,
    GAMMA,
    STUDENT_T,
)
from rlike.numeric.distributions.counts import BINOMIAL, POISSON
from rlike.stats.vectorised.draws import draws_of, from_numbers
from rlike.stats.vectorised.formulas import density_of, probability_of, quantile_of, real_numbers
from rlike.values import RStops, Vector, warn
from rlike.values.operators import arithmetic
from rlike.values.types.single import Single


def _scale(rate: Any, scale: Any) -> Any:
    """The gamma distribution's scale, which may be given as its reciprocal."""
    if rate is None:
        return 1.0 if scale is None else scale
    if scale is None and isinstance(rate, int | float) and 0 < rate.real < 1e300:
        return 1 / rate.real
    if scale is None and type(rate) in (Single, Vector) and rate.r_type == "double":
        return 1.0 / rate
    rates = real_numbers(rate, "rate")
    if scale is None:
        return arithmetic.binary("/", 1.0, rate)
    scales = real_numbers(scale, "scale")
    if len(rates) != len(scales) or not np.allclose(rates * scales, 1, rtol=1e-15, atol=0):
        raise RStops("'rate' and 'scale' contradict each other: give only one")
    warn("'rate' and 'scale' say the same: give only one")
    return scale


@export(returns="elementwise")
def dnorm(x: Any, mean: Any = 0, sd: Any = 1, log: Any = False) -> Any:
    """Normal density.

    >>> dnorm(c(-1, 0, 1))
    [1] 0.2419707 0.3989423 0.2419707
    """
    return density_of(NORMAL, x, log, mean=mean, sd=sd)


@export(returns="elementwise")
def pnorm(q: Any, mean: Any = 0, sd: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Normal distribution function.

    >>> round(pnorm(1.96, lower_tail=False), 4)
    0.025
    """
    return probability_of(NORMAL, q, lower_tail, log_p, mean=mean, sd=sd)


@export(returns="elementwise")
def qnorm(p: Any, mean: Any = 0, sd: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Normal quantiles."""
    return quantile_of(NORMAL, p, lower_tail, log_p, mean=mean, sd=sd)


@export(draws=True, front=from_numbers(NORMAL))
def rnorm(n: Any, mean: Any = 0, sd: Any = 1) -> Vector:
    """Normal random numbers.

    >>> set_seed(1)
    >>> rnorm(3, mean=10)
    [1]  9.373546 10.183643  9.164371
    """
    return draws_of(NORMAL, n, mean=mean, sd=sd)


@export(returns="elementwise")
def dunif(x: Any, min: Any = 0, max: Any = 1, log: Any = False) -> Any:
    """Uniform density."""
    return density_of(UNIFORM, x, log, min=min, max=max)


@export(returns="elementwise")
def punif(q: Any, min: Any = 0, max: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Uniform distribution function."""
    return probability_of(UNIFORM, q, lower_tail, log_p, min=min, max=max)


@export(returns="elementwise")
def qunif(p: Any, min: Any = 0, max: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Uniform quantiles."""
    return quantile_of(UNIFORM, p, lower_tail, log_p, min=min, max=max)


@export(draws=True, front=from_numbers(UNIFORM))
def runif(n: Any, min: Any = 0, max: Any = 1) -> Vector:
    """Uniform random numbers."""
    return draws_of(UNIFORM, n, min=min, max=max)


@export(returns="elementwise")
def dexp(x: Any, rate: Any = 1, log: Any = False) -> Any:
    """Exponential density."""
    return density_of(EXPONENTIAL, x, log, rate=rate)


@export(returns="elementwise")
def pexp(q: Any, rate: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Exponential distribution function."""
    return probability_of(EXPONENTIAL, q, lower_tail, log_p, rate=rate)


@export(returns="elementwise")
def qexp(p: Any, rate: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Exponential quantiles."""
    return quantile_of(EXPONENTIAL, p, lower_tail, log_p, rate=rate)


@export(draws=True, front=from_numbers(EXPONENTIAL))
def rexp(n: Any, rate: Any = 1) -> Vector:
    """Exponential random numbers."""
    return draws_of(EXPONENTIAL, n, rate=rate)


@export(returns="elementwise")
def dgamma(x: Any, shape: Any, rate: Any = None, scale: Any = None, log: Any = False) -> Any:
    """Gamma density. Give `rate` or `scale`, its reciprocal; both default to 1."""
    return density_of(GAMMA, x, log, shape=shape, scale=_scale(rate, scale))


@export(returns="elementwise")
def pgamma(
    q: Any, shape: Any, rate: Any = None, scale: Any = None, lower_tail: Any = True, log_p: Any = False
) -> Any:
    """Gamma distribution function. Give `rate` or `scale`, its reciprocal; both default to 1."""
    return probability_of(GAMMA, q, lower_tail, log_p, shape=shape, scale=_scale(rate, scale))


@export(returns="elementwise")
def qgamma(
    p: Any, shape: Any, rate: Any = None, scale: Any = None, lower_tail: Any = True, log_p: Any = False
) -> Any:
    """Gamma quantiles. Give `rate` or `scale`, its reciprocal; both default to 1."""
    return quantile_of(GAMMA, p, lower_tail, log_p, shape=shape, scale=_scale(rate, scale))


@export(draws=True)
def rgamma(n: Any, shape: Any, rate: Any = None, scale: Any = None) -> Vector:
    """Gamma random numbers. Give `rate` or `scale`, its reciprocal; both default to 1."""
    return draws_of(GAMMA, n, shape=shape, scale=_scale(rate, scale))


@export(returns="elementwise")
def dchisq(x: Any, df: Any, ncp: Any = None, log: Any = False) -> Any:
    """Chi-squared density."""
    return density_of(CHI_SQUARED, x, log, df=df, ncp=ncp)


@export(returns="elementwise")
def pchisq(q: Any, df: Any, ncp: Any = None, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Chi-squared distribution function."""
    return probability_of(CHI_SQUARED, q, lower_tail, log_p, df=df, ncp=ncp)


@export(returns="elementwise")
def qchisq(p: Any, df: Any, ncp: Any = None, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Chi-squared quantiles.

    >>> qchisq(c(0.5, 0.95), df=2)
    [1] 1.386294 5.991465
    """
    return quantile_of(CHI_SQUARED, p, lower_tail, log_p, df=df, ncp=ncp)


@export(draws=True, front=from_numbers(CHI_SQUARED))
def rchisq(n: Any, df: Any, ncp: Any = None) -> Vector:
    """Chi-squared random numbers."""
    return draws_of(CHI_SQUARED, n, df=df, ncp=ncp)


@export(returns="elementwise")
def dt(x: Any, df: Any, ncp: Any = None, log: Any = False) -> Any:
    """Student's t density."""
    return density_of(STUDENT_T, x, log, df=df, ncp=ncp)


@export(returns="elementwise")
def pt(q: Any, df: Any, ncp: Any = None, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Student's t distribution function."""
    return probability_of(STUDENT_T, q, lower_tail, log_p, df=df, ncp=ncp)


@export(returns="elementwise")
def qt(p: Any, df: Any, ncp: Any = None, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Student's t quantiles."""
    return quantile_of(STUDENT_T, p, lower_tail, log_p, df=df, ncp=ncp)


@export(draws=True, front=from_numbers(STUDENT_T))
def rt(n: Any, df: Any, ncp: Any = None) -> Vector:
    """Student's t random numbers."""
    return draws_of(STUDENT_T, n, df=df, ncp=ncp)


@export(returns="elementwise")
def df(x: Any, df1: Any, df2: Any, ncp: Any = None, log: Any = False) -> Any:
    """F density."""
    return density_of(FISHER_F, x, log, df1=df1, df2=df2, ncp=ncp)


@export(returns="elementwise")
def pf(q: Any, df1: Any, df2: Any, ncp: Any = None, lower_tail: Any = True, log_p: Any = False) -> Any:
    """F distribution function."""
    return probability_of(FISHER_F, q, lower_tail, log_p, df1=df1, df2=df2, ncp=ncp)


@export(returns="elementwise")
def qf(p: Any, df1: Any, df2: Any, ncp: Any = None, lower_tail: Any = True, log_p: Any = False) -> Any:
    """F quantiles."""
    return quantile_of(FISHER_F, p, lower_tail, log_p, df1=df1, df2=df2, ncp=ncp)


@export(draws=True)
def rf(n: Any, df1: Any, df2: Any, ncp: Any = None) -> Vector:
    """F random numbers."""
    return draws_of(FISHER_F, n, df1=df1, df2=df2, ncp=ncp)


@export(returns="elementwise")
def dbeta(x: Any, shape1: Any, shape2: Any, ncp: Any = None, log: Any = False) -> Any:
    """Beta density."""
    return density_of(BETA, x, log, shape1=shape1, shape2=shape2, ncp=ncp)


@export(returns="elementwise")
def pbeta(
    q: Any, shape1: Any, shape2: Any, ncp: Any = None, lower_tail: Any = True, log_p: Any = False
) -> Any:
    """Beta distribution function."""
    return probability_of(BETA, q, lower_tail, log_p, shape1=shape1, shape2=shape2, ncp=ncp)


@export(returns="elementwise")
def qbeta(
    p: Any, shape1: Any, shape2: Any, ncp: Any = None, lower_tail: Any = True, log_p: Any = False
) -> Any:
    """Beta quantiles."""
    return quantile_of(BETA, p, lower_tail, log_p, shape1=shape1, shape2=shape2, ncp=ncp)


@export(draws=True, front=from_numbers(BETA))
def rbeta(n: Any, shape1: Any, shape2: Any, ncp: Any = None) -> Vector:
    """Beta random numbers."""
    return draws_of(BETA, n, shape1=shape1, shape2=shape2, ncp=ncp)


@export(returns="elementwise")
def dbinom(x: Any, size: Any, prob: Any, log: Any = False) -> Any:
    """Binomial probabilities."""
    return density_of(BINOMIAL, x, log, size=size, prob=prob)


@export(returns="elementwise")
def pbinom(q: Any, size: Any, prob: Any, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Binomial distribution function."""
    return probability_of(BINOMIAL, q, lower_tail, log_p, size=size, prob=prob)


@export(returns="elementwise")
def qbinom(p: Any, size: Any, prob: Any, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Binomial quantiles."""
    return quantile_of(BINOMIAL, p, lower_tail, log_p, size=size, prob=prob)


@export(draws=True, front=from_numbers(BINOMIAL))
def rbinom(n: Any, size: Any, prob: Any) -> Vector:
    """Binomial random numbers."""
    return draws_of(BINOMIAL, n, size=size, prob=prob)


@export(returns="elementwise")
def dpois(x: Any, lambda_: Any, log: Any = False) -> Any:
    """Poisson probabilities."""
    return density_of(POISSON, x, log, lambda_=lambda_)


@export(returns="elementwise")
def ppois(q: Any, lambda_: Any, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Poisson distribution function."""
    return probability_of(POISSON, q, lower_tail, log_p, lambda_=lambda_)


@export(returns="elementwise")
def qpois(p: Any, lambda_: Any, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Poisson quantiles."""
    return quantile_of(POISSON, p, lower_tail, log_p, lambda_=lambda_)


@export(draws=True, front=from_numbers(POISSON))
def rpois(n: Any, lambda_: Any) -> Vector:
    """Poisson random numbers."""
    return draws_of(POISSON, n, lambda_=lambda_)
