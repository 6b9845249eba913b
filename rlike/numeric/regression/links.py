"""The links and variance functions of McCullagh and Nelder (1989), "Generalized Linear Models".

As in R, a mean stays a rounding error away from the edge of its range, so that no weight is 0 or infinite.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.distributions.special import scipy_special
from rlike.numeric.linalg.lapack import EPSILON

Curve = Callable[[Floats], Floats]
Check = Callable[[Floats], bool]

# Beyond this size a logit counts as infinite.
LARGEST_LOGIT = 30.0


class Link(NamedTuple):
    """From the mean to the linear predictor, its inverse, and the slope of that. The names are R's."""

    linkfun: Curve
    linkinv: Curve
    mu_eta: Curve
    valideta: Check = lambda eta: True


class Variance(NamedTuple):
    """The variance at a mean, and each row's deviance given its response, mean and weight."""

    variance: Curve
    dev_resids: Callable[[Floats, Floats, Floats], Floats]
    validmu: Check = lambda mu: True


def _lies_between(x: Floats, low: float, high: float) -> bool:
    # On a short array argmin is much quicker than min. It too finds any NaN.
    return bool(not x.size or (x.item(x.argmin()) > low and x.item(x.argmax()) < high))


def _is_positive(x: Floats) -> bool:
    return _lies_between(x, 0, np.inf)


def _logistic(eta: Floats) -> Floats:
    odds: Floats = np.exp(eta)
    if not _lies_between(eta, -LARGEST_LOGIT, LARGEST_LOGIT):
        odds[eta < -LARGEST_LOGIT], odds[eta > LARGEST_LOGIT] = EPSILON, 1 / EPSILON
    return odds / (1.0 + odds)


def _logistic_slope(eta: Floats) -> Floats:
    odds = np.exp(eta)
    slope: Floats = odds / np.square(1.0 + odds)
    if not _lies_between(eta, -LARGEST_LOGIT, LARGEST_LOGIT):
        slope[np.abs(eta) > LARGEST_LOGIT] = EPSILON
    return slope


def _by_distribution(quantile: Curve, probability: Curve, density: Curve) -> Link:
    return Link(
        quantile,
        lambda eta: probability(eta).clip(EPSILON, 1 - EPSILON),
        lambda eta: np.maximum(density(eta), EPSILON),
    )


def _floored_exp(eta: Floats) -> Floats:
    return np.maximum(np.exp(eta), EPSILON)


def power_link(power: float) -> Link:
    return Link(
        lambda mu: mu**power,
        lambda eta: np.maximum(eta ** (1 / power), EPSILON),
        lambda eta: np.maximum(eta ** (1 / power - 1) / power, EPSILON),
        _is_positive,
    )


LINKS = {
    "logit": Link(lambda mu: np.log(mu / (1 - mu)), _logistic, _logistic_slope),
    "probit": _by_distribution(
        lambda mu: scipy_special().ndtri(mu),
        lambda eta: scipy_special().ndtr(eta),
        lambda eta: np.exp(-eta * eta / 2) / np.sqrt(2 * np.pi),
    ),
    "cauchit": _by_distribution(
        lambda mu: np.tan(np.pi * (mu - 0.5)),
        lambda eta: np.arctan2(1, -eta) / np.pi,
        lambda eta: 1 / (np.pi * (1 + eta * eta)),
    ),
    "cloglog": _by_distribution(
        lambda mu: np.log(-np.log1p(-mu)),
        lambda eta: -np.expm1(-np.exp(eta)),
        lambda eta: np.exp(eta - np.exp(eta)),
    ),
    "identity": Link(np.positive, np.positive, np.ones_like),
    "log": Link(np.log, _floored_exp, _floored_exp),
    "sqrt": Link(np.sqrt, np.square, lambda eta: 2 * eta, _is_positive),
    "1/mu^2": Link(
        lambda mu: 1 / mu**2, lambda eta: 1 / np.sqrt(eta), lambda eta: -0.5 / eta**1.5, _is_positive
    ),
    "inverse": Link(
        np.reciprocal, np.reciprocal, lambda eta: -1 / eta**2, lambda eta: _is_positive(np.abs(eta))
    ),
}


def _entropy(y: Floats, mu: Floats) -> Floats:
    """y log(y / mu), which is 0 at y = 0."""
    return y * np.log(np.where(y == 0, 1.0, y / mu))


def _binomial_deviance(y: Floats, mu: Floats, weights: Floats) -> Floats:
    failures = 1.0 - y
    if not np.count_nonzero(y * failures):
        # With only zeros and ones, the chance of what was seen takes one logarithm.
        return -2.0 * weights * np.log(np.abs(failures - mu))
    return 2 * weights * (_entropy(y, mu) + _entropy(failures, 1.0 - mu))


def _gamma_deviance(y: Floats, mu: Floats, weights: Floats) -> Floats:
    return np.maximum(2 * weights * ((y - mu) / mu - np.log(np.where(y == 0, 1.0, y) / mu)), 0.0)


def negative_binomial_variance(shape: float) -> Variance:
    def deviance(y: Floats, mu: Floats, weights: Floats) -> Floats:
        return 2 * weights * (_entropy(y, mu) - (y + shape) * np.log1p((y - mu) / (mu + shape)))

    return Variance(lambda mu: mu + mu * mu / shape, deviance, _is_positive)


VARIANCES = {
    "constant": Variance(np.ones_like, lambda y, mu, weights: weights * (y - mu) ** 2),
    "mu(1-mu)": Variance(lambda mu: mu * (1 - mu), _binomial_deviance, lambda mu: _lies_between(mu, 0, 1)),
    "mu": Variance(
        np.positive, lambda y, mu, weights: 2 * weights * (_entropy(y, mu) - (y - mu)), _is_positive
    ),
    "mu^2": Variance(np.square, _gamma_deviance, _is_positive),
    "mu^3": Variance(lambda mu: mu**3, lambda y, mu, weights: weights * (y - mu) ** 2 / (y * mu**2)),
}
