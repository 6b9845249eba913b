"""The log-normal, Cauchy, logistic and Weibull distributions.

They follow the conventions of `rlike.stats.distributions`.
"""

from __future__ import annotations

from typing import Any

from rlike.language import export
from rlike.numeric.distributions.closed_forms import CAUCHY, LOG_NORMAL, LOGISTIC, WEIBULL
from rlike.stats.vectorised.draws import draws_of, from_numbers
from rlike.stats.vectorised.formulas import density_of, probability_of, quantile_of
from rlike.values import Vector


@export(returns="elementwise")
def dlnorm(x: Any, meanlog: Any = 0, sdlog: Any = 1, log: Any = False) -> Any:
    """Log-normal density. `meanlog` and `sdlog` describe the logarithm."""
    return density_of(LOG_NORMAL, x, log, meanlog=meanlog, sdlog=sdlog)


@export(returns="elementwise")
def plnorm(q: Any, meanlog: Any = 0, sdlog: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Log-normal distribution function."""
    return probability_of(LOG_NORMAL, q, lower_tail, log_p, meanlog=meanlog, sdlog=sdlog)


@export(returns="elementwise")
def qlnorm(p: Any, meanlog: Any = 0, sdlog: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Log-normal quantiles."""
    return quantile_of(LOG_NORMAL, p, lower_tail, log_p, meanlog=meanlog, sdlog=sdlog)


@export(draws=True, front=from_numbers(LOG_NORMAL))
def rlnorm(n: Any, meanlog: Any = 0, sdlog: Any = 1) -> Vector:
    """Log-normal random numbers."""
    return draws_of(LOG_NORMAL, n, meanlog=meanlog, sdlog=sdlog)


@export(returns="elementwise")
def dcauchy(x: Any, location: Any = 0, scale: Any = 1, log: Any = False) -> Any:
    """Cauchy density."""
    return density_of(CAUCHY, x, log, location=location, scale=scale)


@export(returns="elementwise")
def pcauchy(q: Any, location: Any = 0, scale: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Cauchy distribution function."""
    return probability_of(CAUCHY, q, lower_tail, log_p, location=location, scale=scale)


@export(returns="elementwise")
def qcauchy(p: Any, location: Any = 0, scale: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Cauchy quantiles."""
    return quantile_of(CAUCHY, p, lower_tail, log_p, location=location, scale=scale)


@export(draws=True, front=from_numbers(CAUCHY))
def rcauchy(n: Any, location: Any = 0, scale: Any = 1) -> Vector:
    """Cauchy random numbers."""
    return draws_of(CAUCHY, n, location=location, scale=scale)


@export(returns="elementwise")
def dlogis(x: Any, location: Any = 0, scale: Any = 1, log: Any = False) -> Any:
    """Logistic density."""
    return density_of(LOGISTIC, x, log, location=location, scale=scale)


@export(returns="elementwise")
def plogis(q: Any, location: Any = 0, scale: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Logistic distribution function. With its defaults, the inverse of the logit.

    >>> plogis(0)
    0.5
    """
    return probability_of(LOGISTIC, q, lower_tail, log_p, location=location, scale=scale)


@export(returns="elementwise")
def qlogis(p: Any, location: Any = 0, scale: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Logistic quantiles. With its defaults, the logit."""
    return quantile_of(LOGISTIC, p, lower_tail, log_p, location=location, scale=scale)


@export(draws=True, front=from_numbers(LOGISTIC))
def rlogis(n: Any, location: Any = 0, scale: Any = 1) -> Vector:
    """Logistic random numbers."""
    return draws_of(LOGISTIC, n, location=location, scale=scale)


@export(returns="elementwise")
def dweibull(x: Any, shape: Any, scale: Any = 1, log: Any = False) -> Any:
    """Weibull density."""
    return density_of(WEIBULL, x, log, shape=shape, scale=scale)


@export(returns="elementwise")
def pweibull(q: Any, shape: Any, scale: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Weibull distribution function."""
    return probability_of(WEIBULL, q, lower_tail, log_p, shape=shape, scale=scale)


@export(returns="elementwise")
def qweibull(p: Any, shape: Any, scale: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Weibull quantiles."""
    return quantile_of(WEIBULL, p, lower_tail, log_p, shape=shape, scale=scale)


@export(draws=True, front=from_numbers(WEIBULL))
def rweibull(n: Any, shape: Any, scale: Any = 1) -> Vector:
    """Weibull random numbers."""
    return draws_of(WEIBULL, n, shape=shape, scale=scale)
