"""Bessel and polygamma functions, trigonometry in half turns, and making complex numbers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.vectors.maths import pairwise
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.distributions.special import scipy_special
from rlike.numeric.execution.memory import require_memory
from rlike.values import Vector
from rlike.values.inputs import as_count, numeric_vector
from rlike.values.types import storage


def _bessel(kind: str, x: Any, nu: Any, is_scaled: bool = False) -> Any:
    function = getattr(scipy_special(), kind.lower() + "v" + "e" * is_scaled)
    return pairwise(f"bessel{kind}", x, nu, lambda x, nu: np.where(x < 0, np.nan, function(nu, x)))


@export
def besselI(x: Any, nu: Any, expon_scaled: bool = False) -> Any:
    """The modified Bessel function of the first kind, times exp(-x) if scaled."""
    return _bessel("I", x, nu, expon_scaled)


@export
def besselK(x: Any, nu: Any, expon_scaled: bool = False) -> Any:
    """The modified Bessel function of the second kind, times exp(x) if scaled."""
    return _bessel("K", x, nu, expon_scaled)


@export
def besselJ(x: Any, nu: Any) -> Any:
    """The Bessel function of the first kind."""
    return _bessel("J", x, nu)


@export
def besselY(x: Any, nu: Any) -> Any:
    """The Bessel function of the second kind."""
    return _bessel("Y", x, nu)


@export
def psigamma(x: Any, deriv: Any = 0) -> Any:
    """A derivative of digamma."""
    return pairwise("psigamma", x, deriv, lambda x, order: scipy_special().polygamma(np.rint(order), x))


def _in_half_turns(name: str, x: Any, function: Callable[[Floats], Floats]) -> Any:
    """SciPy's functions of degrees are exact at the right angles."""
    return pairwise(
        name, x, 0, lambda x, _: np.where(np.isinf(x), np.nan, function(np.fmod(x, 2) * 180) + 0.0)
    )


@export(returns="elementwise")
def cospi(x: Any) -> Any:
    """cos(pi * x), exact where x is a multiple of a half."""
    return _in_half_turns("cospi", x, scipy_special().cosdg)


@export(returns="elementwise")
def sinpi(x: Any) -> Any:
    """sin(pi * x), exact where x is a multiple of a half."""
    return _in_half_turns("sinpi", x, scipy_special().sindg)


@export(returns="elementwise")
def tanpi(x: Any) -> Any:
    """tan(pi * x), and NaN at its poles."""
    return _in_half_turns("tanpi", x, lambda x: np.where(x % 180 == 90, np.nan, scipy_special().tandg(x)))


@export
def complex(
    length_out: Any = 0, real: Any = None, imaginary: Any = None, modulus: Any = None, argument: Any = None
) -> Vector:
    """Complex numbers from their two parts or, if either is given, their modulus and argument."""
    is_polar = modulus is not None or argument is not None
    given = {"modulus": modulus, "argument": argument} if is_polar else {"real": real, "imaginary": imaginary}
    parts = [np.empty(0) if x is None else numeric_vector(x, name) for name, x in given.items()]
    length = max(as_count(length_out, "length_out"), *map(len, parts))
    require_memory(4 * length, "the complex vector")
    first, second = (
        storage.recycled(part if len(part) else np.array([usual]), length)
        for part, usual in zip(parts, (float(is_polar), 0.0))
    )
    with np.errstate(all="ignore"):
        pair = (first * np.cos(second), first * np.sin(second)) if is_polar else (first, second)
    return Vector(np.column_stack(pair).view(np.complex128).ravel())
