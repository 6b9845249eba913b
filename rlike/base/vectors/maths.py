"""Elementwise functions. These hide Python's abs and round in this file."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.language import export
from rlike.numeric.arrays import AnyArray
from rlike.numeric.distributions.special import scipy_special
from rlike.numeric.vectors.combinations import binomial_coefficients
from rlike.numeric.vectors.rounding import round_significant
from rlike.values import RError, Vector, as_atomic, as_value, warn
from rlike.values.inputs import as_number
from rlike.values.interop.from_python import unboxed
from rlike.values.interop.items import like_argument, lone_number
from rlike.values.operators.arithmetic import aligned
from rlike.values.operators.elementwise import absolute, elementwise, rounded
from rlike.values.settings import settings
from rlike.values.types import storage

# No binomial coefficient of a number up to this overflows.
_LARGEST_SAFE_COUNT = 1000


def pairwise(name: str, x: Any, y: Any, function: Callable[[AnyArray, AnyArray], AnyArray]) -> Any:
    sides = [as_atomic(v, copy=False) for v in (x, y)]
    if x is None or y is None or any(not v.has_numbers or v.r_type == "complex" for v in sides):
        raise RError(f"{name} needs real numbers")
    model, *data = aligned(*sides)
    a, b = (storage.coerce(side, "double") for side in data)
    with np.errstate(all="ignore"):
        result = function(a, b)
        if any(map(storage.has_na, (a, b, result))):
            result = np.where(lost := np.isnan(a) | np.isnan(b), a + b, result)
            if (np.isnan(result) & ~lost).any():
                warn("NaNs produced")
    return unboxed(model.with_labels_only(result), x, y)


@export(group="Math", returns="elementwise", on_number=math.sqrt)
def sqrt(x: Any) -> Any:
    """The square root."""
    return elementwise("sqrt", x, np.sqrt)


@export(group="Math", returns="elementwise", on_number=math.exp)
def exp(x: Any) -> Any:
    """e to a power."""
    return elementwise("exp", x, np.exp)


@export(group="Math", on_number=math.expm1)
def expm1(x: Any) -> Any:
    """exp(x) - 1, accurate near 0."""
    return elementwise("expm1", x, np.expm1)


@export(group="Math", returns="elementwise", on_number=math.log1p)
def log1p(x: Any) -> Any:
    """log(1 + x), accurate near 0."""
    return elementwise("log1p", x, np.log1p)


@export(group="Math", returns="elementwise", on_number=math.log2)
def log2(x: Any) -> Any:
    """The logarithm to base 2."""
    return elementwise("log2", x, np.log2)


@export(group="Math", returns="elementwise", on_number=math.log10)
def log10(x: Any) -> Any:
    """The logarithm to base 10."""
    return elementwise("log10", x, np.log10)


@export(group="Math", returns="elementwise", on_number=math.sin)
def sin(x: Any) -> Any:
    """The sine."""
    return elementwise("sin", x, np.sin)


@export(group="Math", returns="elementwise", on_number=math.cos)
def cos(x: Any) -> Any:
    """The cosine."""
    return elementwise("cos", x, np.cos)


@export(group="Math", returns="elementwise", on_number=math.tan)
def tan(x: Any) -> Any:
    """The tangent."""
    return elementwise("tan", x, np.tan)


@export(group="Math", returns="elementwise", on_number=math.asin)
def asin(x: Any) -> Any:
    """The arc sine."""
    return elementwise("asin", x, np.arcsin)


@export(group="Math", returns="elementwise", on_number=math.acos)
def acos(x: Any) -> Any:
    """The arc cosine."""
    return elementwise("acos", x, np.arccos)


@export(group="Math", returns="elementwise", on_number=math.atan)
def atan(x: Any) -> Any:
    """The arc tangent."""
    return elementwise("atan", x, np.arctan)


@export(group="Math", returns="elementwise", on_number=math.sinh)
def sinh(x: Any) -> Any:
    """The hyperbolic sine."""
    return elementwise("sinh", x, np.sinh)


@export(group="Math", returns="elementwise", on_number=math.cosh)
def cosh(x: Any) -> Any:
    """The hyperbolic cosine."""
    return elementwise("cosh", x, np.cosh)


@export(group="Math", returns="elementwise", on_number=math.tanh)
def tanh(x: Any) -> Any:
    """The hyperbolic tangent."""
    return elementwise("tanh", x, np.tanh)


@export(group="Math", returns="elementwise", on_number=math.atanh)
def atanh(x: Any) -> Any:
    """The inverse hyperbolic tangent, which is Fisher's z."""
    return elementwise("atanh", x, np.arctanh)


@export(group="Math", returns="elementwise", on_number=lambda x: math.copysign(math.floor(x), x))
def floor(x: Any) -> Any:
    """Round down."""
    return elementwise("floor", x, np.floor)


@export(group="Math", returns="elementwise", on_number=lambda x: math.copysign(math.ceil(x), x))
def ceiling(x: Any) -> Any:
    """Round up."""
    return elementwise("ceiling", x, np.ceil)


@export(group="Math", returns="elementwise", on_number=lambda x: math.copysign(math.trunc(x), x))
def trunc(x: Any) -> Any:
    """Round towards zero."""
    return elementwise("trunc", x, np.trunc)


@export(group="Math", returns="elementwise", on_number=math.log)
def log(x: Any, base: Any = None) -> Any:
    """The logarithm, by default the natural one."""
    if base is None:
        return elementwise("log", x, np.log)
    exact = (
        {2.0: log2, 10.0: log10}.get(base) if isinstance(base, int | float) and math.isfinite(base) else None
    )
    return exact(x) if exact else log(x) / log(base)


@export
def atan2(y: Any, x: Any) -> Any:
    """The angle of the point (x, y)."""
    return pairwise("atan2", y, x, np.arctan2)


@export(group="Math", returns="elementwise")
def abs(x: Any) -> Any:
    """The absolute value."""
    return absolute(x)


@export(group="Math", returns="elementwise", on_number=lambda x: float((x > 0) - (x < 0)))
def sign(x: Any) -> Any:
    """-1, 0 or 1."""
    return elementwise("sign", x, np.sign)


@export(group="Math", returns="elementwise")
def round(x: Any, digits: Any = 0) -> Any:
    """Round to a number of decimals, with halves going to the even digit."""
    return rounded(x, digits)


@export(group="Math", returns="elementwise")
def signif(x: Any, digits: Any = 6) -> Any:
    """Round to a number of significant digits."""
    return rounded(x, digits, round_significant)


@export
def zapsmall(x: Any, digits: Any = None, mFUN: Any = None, min_d: Any = 0) -> Any:
    """Round so that numbers far smaller than the largest, or than `mFUN(x, is_na(x))`, become 0."""
    value = as_atomic(x)
    if mFUN is None:
        largest = np.fmax.reduce(np.abs(absolute(value).doubles()), axis=None, initial=0)
    else:
        largest = as_number(as_function(mFUN, "mFUN")(value, value.with_labels_only(value.is_na())), "mFUN")
    wanted = as_number(settings["digits"] if digits is None else digits, "digits")
    return rounded(x, max(as_number(min_d, "min_d"), wanted - math.log10(largest)) if largest > 0 else wanted)


def _if_positive(x: float) -> float:
    """The rules for vectors deal with the poles."""
    if x <= 0:
        raise ValueError
    return x


def _gamma_of_number(x: float) -> float:
    return float(scipy_special().gamma(_if_positive(x)))


@export(group="Math", returns="elementwise", on_number=_gamma_of_number)
def gamma(x: Any) -> Any:
    """The gamma function."""
    return elementwise("gamma", x, lambda data: np.where(data == 0, np.nan, scipy_special().gamma(data)))


@export(group="Math", returns="elementwise", on_number=lambda x: float(scipy_special().gammaln(x)))
def lgamma(x: Any) -> Any:
    """The logarithm of the gamma function's absolute value."""
    return elementwise(
        "lgamma", x, lambda data: np.where(np.isinf(data), np.inf, scipy_special().gammaln(data))
    )


@export(group="Math", on_number=lambda x: float(scipy_special().psi(_if_positive(x))))
def digamma(x: Any) -> Any:
    """The derivative of lgamma."""
    return elementwise("digamma", x, lambda data: np.where(data == 0, np.nan, scipy_special().psi(data)))


@export
def beta(a: Any, b: Any) -> Any:
    """The beta function."""
    return pairwise(
        "beta", a, b, lambda a, b: np.where((a < 0) | (b < 0), np.nan, scipy_special().beta(a, b))
    )


@export(on_number=lambda x: _gamma_of_number(x + 1))
def factorial(x: Any) -> Any:
    """x!, which is gamma(x + 1)."""
    return gamma(unboxed(as_value(x) + 1, x))


@export
def choose(n: Any, k: Any) -> Any:
    """The binomial coefficient."""
    top, bottom = lone_number(n), lone_number(k)
    if (
        top
        and bottom is not None
        and 0 <= bottom <= top <= _LARGEST_SAFE_COUNT
        and top % 1 == bottom % 1 == 0
    ):
        return like_argument(float(math.comb(int(top), int(bottom))), n if isinstance(n, Vector) else k)
    return pairwise("choose", n, k, binomial_coefficients)


@export
def Re(z: Any) -> Any:
    """The real part."""
    if isinstance(value := as_value(z), Vector) and value.r_type == "double":
        return unboxed(value, z)
    return elementwise("Re", z, lambda data: np.array(data.real))


@export
def Im(z: Any) -> Any:
    """The imaginary part."""
    if isinstance(value := as_value(z, copy=False), Vector) and value.r_type == "double":
        return unboxed(value.with_data(np.zeros(value.shape)), z)
    return elementwise("Im", z, lambda data: np.array(data.imag))


@export
def Mod(z: Any) -> Any:
    """The modulus."""
    return elementwise("Mod", z, np.abs)


@export(group="Math", returns="elementwise", on_number=math.asinh)
def asinh(x: Any) -> Any:
    """The inverse hyperbolic sine."""
    return elementwise("asinh", x, np.arcsinh)


@export(group="Math", returns="elementwise", on_number=math.acosh)
def acosh(x: Any) -> Any:
    """The inverse hyperbolic cosine."""
    return elementwise("acosh", x, np.arccosh)


@export(
    group="Math",
    returns="elementwise",
    on_number=lambda x: float(scipy_special().zeta(2.0, _if_positive(x))),
)
def trigamma(x: Any) -> Any:
    """The derivative of digamma."""
    if as_value(x, copy=False).r_type == "complex":
        raise RError("trigamma needs real numbers")
    return elementwise(
        "trigamma", x, lambda data: np.where(np.isnan(data), data, scipy_special().zeta(2.0, data))
    )


@export(returns="elementwise", on_number=lambda x: float(scipy_special().gammaln(x + 1)))
def lfactorial(x: Any) -> Any:
    """The logarithm of x!."""
    return lgamma(unboxed(as_value(x) + 1, x))


@export
def lbeta(a: Any, b: Any) -> Any:
    """The logarithm of the beta function."""
    return pairwise(
        "lbeta", a, b, lambda a, b: np.where((a < 0) | (b < 0), np.nan, scipy_special().betaln(a, b))
    )


@export
def lchoose(n: Any, k: Any) -> Any:
    """The logarithm of the binomial coefficient's absolute value."""

    def logarithm(n: AnyArray, k: AnyArray) -> AnyArray:
        direct, k = np.log(np.abs(binomial_coefficients(n, k))), np.round(k)
        top = np.where(n < 0, k - n - 1, n)
        return np.where(direct == np.inf, -np.log1p(top) - scipy_special().betaln(top - k + 1, k + 1), direct)

    return pairwise("lchoose", n, k, logarithm)


@export(returns="elementwise")
def Arg(z: Any) -> Any:
    """The angle of a complex number."""
    return elementwise("Arg", z, np.angle)


@export(returns="elementwise")
def Conj(z: Any) -> Any:
    """The complex conjugate."""
    return elementwise("Conj", z, np.conj)
