"""Random draws and sampling."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

import rlike
from benchmarks.case import Case, Peer
from benchmarks.expressions import expression


def _draws(
    name: str, n: int, *parameters: float, numpy: Callable[[Any], Any], target: float | None = None
) -> Case:
    """NumPy's legacy generator is the same Mersenne Twister, though not with R's numbers."""
    call = f"{name}({', '.join(map(str, (n, *parameters)))})"
    return Case(
        call,
        lambda _: {},
        lambda: getattr(rlike, name)(n, *parameters),
        call,
        peers=[Peer("NumPy", lambda: numpy(np.random.RandomState(1)))],
        target=target,
        rtol=1e-14,
    )


def _sample(n: int, size: int, replace: bool, weighted: bool) -> Case:
    return Case(
        f"sample {size:,} of {n:,}{', replaced' * replace}{', weighted' * weighted}",
        lambda rng: {"w": rng.dirichlet(np.ones(n))} if weighted else {},
        lambda w=None: rlike.sample(n, size, replace, w),
        f"sample({n}, {size}, {str(replace).upper()}{', w' * weighted})",
        answer=lambda chosen: chosen.to_numpy(),
        peers=[Peer("NumPy", lambda w=None: np.random.RandomState(1).choice(n, size, replace, w))],
    )


_MILLION = 1_000_000

CASES = [
    _draws("rnorm", 5 * _MILLION, numpy=lambda g: g.standard_normal(5 * _MILLION), target=3),
    _draws("runif", 5 * _MILLION, numpy=lambda g: g.random_sample(5 * _MILLION)),
    _draws("rexp", _MILLION, numpy=lambda g: g.standard_exponential(_MILLION)),
    _draws("rgamma", _MILLION, 3, numpy=lambda g: g.standard_gamma(3, _MILLION)),
    _draws("rt", _MILLION, 4, numpy=lambda g: g.standard_t(4, _MILLION)),
    _draws("rbeta", _MILLION, 2, 3, numpy=lambda g: g.beta(2, 3, _MILLION)),
    _draws("rpois", _MILLION, 4, numpy=lambda g: g.poisson(4, _MILLION)),
    _draws("rbinom", _MILLION, 1000, 0.3, numpy=lambda g: g.binomial(1000, 0.3, _MILLION)),
    _sample(_MILLION, _MILLION, replace=False, weighted=False),
    _sample(1000, _MILLION, replace=True, weighted=True),
    _sample(100_000, 2000, replace=False, weighted=True),
    expression("rchisq(1e6, 5)"),
    expression("rf(1e6, 3, 20)"),
    expression("rnorm(2e6, x, u)"),
    expression("rpois(2e5, v)"),
    expression("rpois(1e6, 50)"),
    expression("rbinom(2e6, 1, u)"),
    expression("rgamma(1e6, 0.5)"),
    expression("sample.int(1e9, 1e6)"),
    expression("sample(x, replace = TRUE)"),
]
