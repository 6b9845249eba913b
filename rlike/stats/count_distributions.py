"""The geometric, negative binomial, hypergeometric and multinomial distributions.

They follow the conventions of `rlike.stats.distributions`.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.distributions.counts import (
    GEOMETRIC,
    HYPERGEOMETRIC,
    NEGATIVE_BINOMIAL,
    NEGATIVE_BINOMIAL_BY_MEAN,
)
from rlike.numeric.distributions.family import Family
from rlike.numeric.distributions.special import scipy_special
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.random.matrix_draws import multinomials
from rlike.stats.distributions import rgamma, rpois
from rlike.stats.vectorised.draws import draws_of, from_numbers
from rlike.stats.vectorised.formulas import density_of, probability_of, quantile_of, real_numbers
from rlike.values import Array, Double, RError, RStops, Vector, as_atomic
from rlike.values.inputs import as_count, as_flag, as_number, as_weights
from rlike.values.types import storage


@export(returns="elementwise")
def dgeom(x: Any, prob: Any, log: Any = False) -> Any:
    """Geometric probabilities. `x` counts the failures before the first success."""
    return density_of(GEOMETRIC, x, log, prob=prob)


@export(returns="elementwise")
def pgeom(q: Any, prob: Any, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Geometric distribution function."""
    return probability_of(GEOMETRIC, q, lower_tail, log_p, prob=prob)


@export(returns="elementwise")
def qgeom(p: Any, prob: Any, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Geometric quantiles."""
    return quantile_of(GEOMETRIC, p, lower_tail, log_p, prob=prob)


@export(draws=True, front=from_numbers(GEOMETRIC))
def rgeom(n: Any, prob: Any) -> Vector:
    """Geometric random numbers."""
    return draws_of(GEOMETRIC, n, prob=prob)


def _negative_binomial(prob: Any, mu: Any) -> tuple[Family, dict[str, Any]]:
    if (prob is None) == (mu is None):
        raise RStops("give either 'prob' or 'mu', and not both")
    return (NEGATIVE_BINOMIAL, {"prob": prob}) if mu is None else (NEGATIVE_BINOMIAL_BY_MEAN, {"mu": mu})


@export(returns="elementwise")
def dnbinom(x: Any, size: Any, prob: Any = None, mu: Any = None, log: Any = False) -> Any:
    """Negative binomial probabilities. `x` counts the failures before success `size`. Give `prob` or `mu`."""
    family, parameter = _negative_binomial(prob, mu)
    return density_of(family, x, log, size=size, **parameter)


@export(returns="elementwise")
def pnbinom(
    q: Any, size: Any, prob: Any = None, mu: Any = None, lower_tail: Any = True, log_p: Any = False
) -> Any:
    """Negative binomial distribution function."""
    family, parameter = _negative_binomial(prob, mu)
    return probability_of(family, q, lower_tail, log_p, size=size, **parameter)


@export(returns="elementwise")
def qnbinom(
    p: Any, size: Any, prob: Any = None, mu: Any = None, lower_tail: Any = True, log_p: Any = False
) -> Any:
    """Negative binomial quantiles."""
    family, parameter = _negative_binomial(prob, mu)
    return quantile_of(family, p, lower_tail, log_p, size=size, **parameter)


@export(draws=True)
def rnbinom(n: Any, size: Any, prob: Any = None, mu: Any = None) -> Vector:
    """Negative binomial random numbers."""
    family, parameter = _negative_binomial(prob, mu)
    counts = draws_of(family, n, size=size, **parameter)
    return counts if mu is None else Vector(counts.doubles())  # the types are R's


@export(package="MASS", draws=True)
def rnegbin(n: Any, mu: Any = None, theta: Any = None) -> Vector:
    """Negative binomial random numbers, as Poisson counts with gamma means. `n` may be the means."""
    if theta is None:
        raise RError("'theta' must be given")
    return rpois(n, as_atomic(n if mu is None else mu, "mu") * rgamma(n, theta) / theta)


@export(returns="elementwise")
def dhyper(x: Any, m: Any, n: Any, k: Any, log: Any = False) -> Any:
    """Hypergeometric probabilities. `x` counts the white among `k` balls from `m` white and `n` black.

    >>> dhyper(c(0, 1), 2, 3, 2)
    [1] 0.3 0.6
    """
    return density_of(HYPERGEOMETRIC, x, log, m=m, n=n, k=k)


@export(returns="elementwise")
def phyper(q: Any, m: Any, n: Any, k: Any, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Hypergeometric distribution function."""
    return probability_of(HYPERGEOMETRIC, q, lower_tail, log_p, m=m, n=n, k=k)


@export(returns="elementwise")
def qhyper(p: Any, m: Any, n: Any, k: Any, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Hypergeometric quantiles."""
    return quantile_of(HYPERGEOMETRIC, p, lower_tail, log_p, m=m, n=n, k=k)


@export(draws=True)
def rhyper(nn: Any, m: Any, n: Any, k: Any) -> Vector:
    """Hypergeometric random numbers."""
    return draws_of(HYPERGEOMETRIC, nn, m=m, n=n, k=k)


def _weights(prob: Any) -> Floats:
    """Checked, and scaled down if their sum might overflow."""
    given = real_numbers(prob, "prob")
    lowest, highest = storage.extremes(given)
    if lowest >= 0 and 0 < highest <= 1e280:
        return given
    return as_weights(given, "prob", len(given)) * 2.0**-64


@export(returns="scalar")
def dmultinom(x: Any, size: Any = None, prob: Any = None, log: Any = False) -> float:
    """The probability of one set of counts, whose sum is `size`, in classes with the weights `prob`.

    >>> round(dmultinom(c(1, 2, 1), prob=c(1, 3, 1)), 4)
    0.1728
    """
    counts, weights = np.floor(real_numbers(x, "x") + 0.5), _weights(prob)
    if len(counts) != len(weights):
        raise RStops(f"'x' has {len(counts)} counts, but 'prob' has {len(weights)} weights")
    lowest, highest = storage.extremes(counts)
    if not (lowest >= 0 and highest <= storage.LARGEST_INTEGER):
        raise RStops("'x' must hold counts, none of them missing or negative")
    if size is not None and as_number(size, "size") != counts.sum():
        raise RStops(f"'size' must be the sum of 'x', which is {counts.sum():g}")
    special = scipy_special()
    terms = special.xlogy(counts, weights / weights.sum()) - special.gammaln(counts + 1.0)
    logs = math.fsum([special.gammaln(counts.sum() + 1), *terms.tolist()])
    return Double(logs if as_flag(log, "log") else math.exp(logs))


@export(draws=True)
def rmultinom(n: Any, size: Any, prob: Any) -> Array:
    """`n` columns of counts, each spreading `size` items over classes with the weights `prob`."""
    count, total = as_count(n, "n"), as_count(size, "size", maximum=storage.LARGEST_INTEGER - 1)
    weights = _weights(prob)
    require_memory(6 * count * len(weights), f"n = {count} sets of counts")
    return Array(multinomials(count, total, weights), (as_atomic(prob, "prob", copy=False).r_names, None))
