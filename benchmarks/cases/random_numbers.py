"""Random draws, sampling, distribution functions and sample quantiles."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

import rlike
from benchmarks.case import Case, Inputs, Peer
from rlike.numeric.arrays import Floats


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


def _uniform(n: int, high: float = 1) -> Inputs:
    return lambda rng: {"x": rng.uniform(0, high, n)}


def _counts(rng: np.random.Generator) -> dict[str, Any]:
    return {"x": rng.poisson(20, 200_000).astype(float)}


def _formula(name: str, inputs: Inputs, scipy_name: str, *parameters: float) -> Case:
    def peer(x: Floats) -> Any:
        import scipy.stats

        family = getattr(scipy.stats, scipy_name)
        function = {"d": "pdf" if hasattr(family, "pdf") else "pmf", "p": "cdf", "q": "ppf"}[name[0]]
        return getattr(family, function)(x, *parameters)

    call = f"{name}({', '.join(map(str, ('x', *parameters)))})"
    size = len(inputs(np.random.default_rng())["x"])
    return Case(
        f"{call}, n = {size:,}",
        inputs,
        lambda x: getattr(rlike, name)(x, *parameters),
        call,
        peers=[Peer("SciPy", peer, np.asarray)],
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


def _summary(name: str, numpy: Callable[[Floats], Any]) -> Case:
    return Case(
        f"{name}, n = 1,000,000",
        _uniform(1_000_000),
        lambda x: getattr(rlike, name)(x),
        f"{name}(x)",
        peers=[Peer("NumPy", lambda x: numpy(x), np.asarray)],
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
    *(_formula(f"{kind}norm", _uniform(_MILLION), "norm") for kind in "dpq"),
    *(_formula(f"{kind}chisq", _uniform(100_000, high), "chi2", 5) for kind, high in (("p", 12), ("q", 1))),
    *(_formula(f"{kind}t", _uniform(100_000, high), "t", 5) for kind, high in (("p", 3), ("q", 1))),
    _formula("pf", _uniform(200_000, 5), "f", 3, 20),
    _formula("dbeta", _uniform(200_000), "beta", 2, 5),
    _formula("pchisq", _uniform(200_000, 12), "ncx2", 3, 2),
    _formula("dbinom", _counts, "binom", 50, 0.4),
    _formula("ppois", _counts, "poisson", 20),
    _summary("quantile", lambda x: np.quantile(x, np.linspace(0, 1, 5))),
    _summary("median", np.median),
    _summary("mad", lambda x: 1.4826 * np.median(abs(x - np.median(x)))),
]
