"""Cases written once, as an R expression: R evaluates it, and rlike runs its port.

An expression takes its data from the variables in `VARIABLES`, which the report lists.
"""

from __future__ import annotations

import functools
import importlib
import inspect
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

import rlike
from benchmarks.case import Case, Peer, points
from rlike.numeric.arrays import Floats
from rlike.port.translator import translate

LONG, SHORT, SIDE = 2_000_000, 200_000, 1000


class Variable(NamedTuple):
    meaning: str
    draw: Callable[[np.random.Generator], Any]


def _with_gaps(rng: np.random.Generator) -> Any:
    x = rlike.c(rng.standard_normal(LONG))
    x[rng.random(LONG) < 0.05] = rlike.NA
    return x


def _covariance(rng: np.random.Generator) -> Floats:
    return np.cov(points(rng, 2 * SIDE, SIDE).T)


def _frame(rng: np.random.Generator) -> Any:
    a, b = rng.standard_normal((2, SHORT))
    return rlike.data_frame(a=a, b=b, g=rlike.factor(rng.integers(1, 21, SHORT)))


VARIABLES = {
    "x": Variable("2 million normal numbers", lambda rng: rng.standard_normal(LONG)),
    "y": Variable("as many again", lambda rng: rng.standard_normal(LONG)),
    "gaps": Variable("as many with 5% NA", _with_gaps),
    "u": Variable("as many between 0 and 1", lambda rng: rng.random(LONG)),
    "w": Variable("as many between 0 and 20", lambda rng: rng.uniform(0, 20, LONG)),
    "near1": Variable("as many near 1", lambda rng: np.exp(rng.normal(0, 0.001, LONG))),
    "k": Variable("as many integers up to 20", lambda rng: rng.integers(1, 21, LONG)),
    "i": Variable("as many up to 2 million", lambda rng: rng.integers(1, LONG + 1, LONG)),
    "yes": Variable("as many logical values", lambda rng: rng.random(LONG) < 0.5),
    "p": Variable("200,000 probabilities", lambda rng: rng.random(SHORT)),
    "v": Variable("as many numbers between 0 and 10", lambda rng: rng.uniform(0, 10, SHORT)),
    "counts": Variable("as many counts near 20", lambda rng: rng.poisson(20, SHORT).astype(float)),
    "d": Variable("a data frame of as many rows, with numbers `a` and `b` and 20 groups `g`", _frame),
    "m": Variable("a 100,000 x 20 matrix", lambda rng: points(rng, 100_000, 20)),
    "s": Variable("a 1,000 x 1,000 covariance matrix", _covariance),
    "z": Variable("1,000 normal numbers", lambda rng: rng.standard_normal(SIDE)),
}


def expression(code: str, peer: str | None = None, rtol: float = 1e-8) -> Case:
    """`peer` is the same work in Python, with `np` or on SciPy's `special`, `linalg` or `stats`."""
    names = [name for name in VARIABLES if re.search(rf"(?<![\w.$]){name}(?![\w.(]| = )", code)]
    return Case(
        f"`{code}`",
        lambda rng: {name: VARIABLES[name].draw(rng) for name in names},
        lambda **inputs: _ported(code, *names)(**inputs),
        code,
        _all_numbers,
        []
        if peer is None
        else [Peer("NumPy" if peer.startswith(("np", *names)) else "SciPy", _python(peer))],
        rtol=rtol,
        # An operator on a NumPy or pandas object would time that library.
        takes_foreign=not re.search(r"[-+*/^<>%&!\[]|==", code),
    )


@functools.cache
def _ported(code: str, *names: str) -> Callable[..., Any]:
    namespace: dict[str, Any] = {}
    exec(translate(f"work <- function({', '.join(names)}) {code}").python, namespace)
    # Without its wrapper, the function hands NumPy and pandas input on as it is.
    work: Callable[..., Any] = inspect.unwrap(namespace["work"])
    return work


def _python(code: str) -> Callable[..., Any]:
    def run(**inputs: Any) -> Any:
        modules = {name: importlib.import_module(f"scipy.{name}") for name in ("special", "linalg", "stats")}
        return eval(code, {"np": np, **modules}, inputs)

    return run


def _all_numbers(result: Any) -> Any:
    parts = result if isinstance(result, rlike.List) else [result]
    return np.concatenate([rlike.as_numeric(part).to_numpy() for part in map(rlike.c, parts)])
