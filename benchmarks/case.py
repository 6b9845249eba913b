"""The kinds of benchmark case, and data to run them on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.numeric.arrays import Floats

Inputs = Callable[[np.random.Generator], dict[str, Any]]


@dataclass(frozen=True)
class Peer:
    """Another Python package doing the same work, on the inputs as NumPy arrays.

    `run` imports the package itself, and is skipped if that fails. `answer` turns its result into
    what the case's `answer` gives; without one the peer is timed but not checked.
    """

    name: str
    run: Callable[..., Any]
    answer: Callable[[Any], Any] | None = None


@dataclass(frozen=True)
class Case:
    """One warm call, made by rlike, by R and by each peer on the same inputs and after the same seed.

    `inputs` draws the data. They are the keyword arguments of `ours` and the variables of the code `r`.
    rlike gets the floats as R values and then as NumPy arrays and pandas objects.
    `answer` picks the numbers to compare, from our result and from R's alike.
    Where R has no such function `r` is empty, and the answer is an error that must not exceed a peer's.
    """

    name: str
    inputs: Inputs
    ours: Callable[..., Any]
    r: str
    answer: Callable[[Any], Any] = lambda result: result
    peers: Sequence[Peer] = ()
    rtol: float = 1e-8


@dataclass(frozen=True)
class Script:
    """An R script run whole by Rscript, by `rlike run` and as a port. All must print the same."""

    name: str
    r: str


def gaussian(n: int, p: int, clusters: int = 1) -> Inputs:
    """Inputs with `x`, n x p standard normal points about that many well-spread centres."""
    return lambda rng: {"x": points(rng, n, p, clusters)}


def points(rng: np.random.Generator, n: int, p: int, clusters: int = 1) -> Floats:
    """The matrix that `gaussian` provides."""
    x = rng.standard_normal((n, p))
    if clusters > 1:
        x += 3 * rng.standard_normal((clusters, p))[rng.integers(clusters, size=n)]
    return x
