"""Elementwise and cumulative functions. These hide Python's abs and round in this file."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.applying import as_function
from rlike.base.ordering import sort_key
from rlike.numeric.arrays import AnyArray
from rlike.numeric.rounding import round_significant
from rlike.numeric.summation import running_sums
from rlike.values import (
    DataFrame,
    Double,
    Factor,
    RError,
    Unsupported,
    Vector,
    as_atomic,
    as_value,
    export,
    storage,
    warn,
)
from rlike.values.arithmetic import absolute, aligned, elementwise, rounded
from rlike.values.border import unboxed
from rlike.values.inputs import as_flag, as_number
from rlike.values.settings import settings


def _special(name: str) -> Any:
    import scipy.special

    return getattr(scipy.special, name)


def _each(
    name: str, x: Any, on_array: Callable[[AnyArray], AnyArray], on_number: Callable[[float], float]
) -> Any:
    """Ordinary scalars skip NumPy, whose overhead would dominate a loop."""
    if isinstance(x, int | float):
        try:
            if math.isfinite(x):
                return Double(on_number(x))
        except (ValueError, OverflowError):
            pass
    return elementwise(name, x, on_array)


def _pairwise(name: str, x: Any, y: Any, function: Callable[[AnyArray, AnyArray], AnyArray]) -> Any:
    sides = [as_atomic(v, copy=False) for v in (x, y)]
    if any(isinstance(v, Factor) or v.r_type in ("character", "complex") for v in sides):
        raise RError(f"{name} needs real numbers")
    model, *data = aligned(*sides)
    a, b = (storage.coerce(side, "double") for side in data)
    with np.errstate(all="ignore"):
        return unboxed(
            model.with_labels_only(np.where(np.isnan(a) | np.isnan(b), a + b, function(a, b))), x, y
        )


@export
def sqrt(x: Any) -> Any:
    """The square root."""
    return _each("sqrt", x, np.sqrt, math.sqrt)


@export
def exp(x: Any) -> Any:
    """e to a power."""
    return _each("exp", x, np.exp, math.exp)


@export
def expm1(x: Any) -> Any:
    """exp(x) - 1, accurate near 0."""
    return _each("expm1", x, np.expm1, math.expm1)


@export
def log1p(x: Any) -> Any:
    """log(1 + x), accurate near 0."""
    return _each("log1p", x, np.log1p, math.log1p)


@export
def log2(x: Any) -> Any:
    """The logarithm to base 2."""
    return _each("log2", x, np.log2, math.log2)


@export
def log10(x: Any) -> Any:
    """The logarithm to base 10."""
    return _each("log10", x, np.log10, math.log10)


@export
def sin(x: Any) -> Any:
    """The sine."""
    return _each("sin", x, np.sin, math.sin)


@export
def cos(x: Any) -> Any:
    """The cosine."""
    return _each("cos", x, np.cos, math.cos)


@export
def tan(x: Any) -> Any:
    """The tangent."""
    return _each("tan", x, np.tan, math.tan)


@export
def asin(x: Any) -> Any:
    """The arc sine."""
    return _each("asin", x, np.arcsin, math.asin)


@export
def acos(x: Any) -> Any:
    """The arc cosine."""
    return _each("acos", x, np.arccos, math.acos)


@export
def atan(x: Any) -> Any:
    """The arc tangent."""
    return _each("atan", x, np.arctan, math.atan)


@export
def sinh(x: Any) -> Any:
    """The hyperbolic sine."""
    return _each("sinh", x, np.sinh, math.sinh)


@export
def cosh(x: Any) -> Any:
    """The hyperbolic cosine."""
    return _each("cosh", x, np.cosh, math.cosh)


@export
def tanh(x: Any) -> Any:
    """The hyperbolic tangent."""
    return _each("tanh", x, np.tanh, math.tanh)


@export
def atanh(x: Any) -> Any:
    """The inverse hyperbolic tangent, which is Fisher's z."""
    return _each("atanh", x, np.arctanh, math.atanh)


@export
def floor(x: Any) -> Any:
    """Round down."""
    return _each("floor", x, np.floor, math.floor)


@export
def ceiling(x: Any) -> Any:
    """Round up."""
    return _each("ceiling", x, np.ceil, math.ceil)


@export
def trunc(x: Any) -> Any:
    """Round towards zero."""
    return _each("trunc", x, np.trunc, math.trunc)


@export
def log(x: Any, base: Any = None) -> Any:
    """The logarithm, by default the natural one."""
    if base is None:
        return _each("log", x, np.log, math.log)
    exact = (
        {2.0: log2, 10.0: log10}.get(base) if isinstance(base, int | float) and math.isfinite(base) else None
    )
    return exact(x) if exact else log(x) / log(base)


@export
def atan2(y: Any, x: Any) -> Any:
    """The angle of the point (x, y)."""
    return _pairwise("atan2", y, x, np.arctan2)


@export
def abs(x: Any) -> Any:
    """The absolute value."""
    return absolute(x)


@export
def sign(x: Any) -> Any:
    """-1, 0 or 1."""
    return elementwise("sign", x, np.sign)


@export
def round(x: Any, digits: Any = 0) -> Any:
    """Round to a number of decimals, with halves going to the even digit."""
    return rounded(x, digits)


@export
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


@export
def gamma(x: Any) -> Any:
    """The gamma function."""
    return _each("gamma", x, lambda data: np.where(data == 0, np.nan, _special("gamma")(data)), math.gamma)


@export
def lgamma(x: Any) -> Any:
    """The logarithm of the gamma function's absolute value."""
    return elementwise("lgamma", x, lambda data: np.where(np.isinf(data), np.inf, _special("gammaln")(data)))


@export
def digamma(x: Any) -> Any:
    """The derivative of lgamma."""
    return elementwise("digamma", x, lambda data: np.where(data == 0, np.nan, _special("digamma")(data)))


@export
def beta(a: Any, b: Any) -> Any:
    """The beta function."""
    return _pairwise("beta", a, b, _beta)


def _beta(a: AnyArray, b: AnyArray) -> AnyArray:
    is_undefined = (a < 0) | (b < 0)
    if is_undefined.any():
        warn("beta gave NaN")
    return np.where(is_undefined, np.nan, _special("beta")(a, b))


@export
def factorial(x: Any) -> Any:
    """x!, which is gamma(x + 1)."""
    return gamma(unboxed(as_value(x) + 1, x))


@export
def choose(n: Any, k: Any) -> Any:
    """The binomial coefficient."""
    return _pairwise("choose", n, k, np.vectorize(_choose, otypes=[float]))


def _choose(n: float, k: float) -> float:
    if math.isnan(n + k):
        return n + k
    if math.isinf(k) or (taken := int(np.rint(k))) < 0:
        return 0.0
    if math.isinf(n):
        return float(n**taken)
    if n != int(n):
        return float(_special("binom")(n, taken))
    top, direction = (int(n), 1) if n >= 0 else (taken - int(n) - 1, (-1) ** taken)
    is_small = min(taken, top - taken) < 1100 and (count := math.comb(top, taken)) < 1.797e308
    return direction * (float(count) if is_small else math.inf)


@export
def Re(z: Any) -> Any:
    """The real part."""
    return elementwise("Re", z, lambda data: np.array(data.real))


@export
def Im(z: Any) -> Any:
    """The imaginary part."""
    return elementwise("Im", z, lambda data: np.array(data.imag))


@export
def Mod(z: Any) -> Any:
    """The modulus."""
    return elementwise("Mod", z, np.abs)


def _running(x: Any, accumulate: Callable[[AnyArray], AnyArray], keeps_integers: bool = True) -> Any:
    value = as_value(x, copy=False)
    if isinstance(value, DataFrame):
        return value.with_columns([_running(column, accumulate, keeps_integers) for column in value])
    if not isinstance(value, Vector) or isinstance(value, Factor):
        raise RError(f"cannot accumulate a {value.r_class[0]}")
    if value.r_type == "complex":
        raise Unsupported("running sums, products and extremes of complex numbers are not supported")
    data = value.doubles().ravel(order="F")
    with np.errstate(all="ignore"):
        result = accumulate(data)
    if np.isnan(result[-1:]).any():
        result = storage.with_na(result, np.logical_or.accumulate(storage.is_true_na(data)))
    is_whole = keeps_integers and value.r_type in ("logical", "integer") and x is not None
    return Vector(storage.coerce(result, "integer") if is_whole else result, value.r_names)


@export
def cumsum(x: Any) -> Any:
    """Running sums."""
    return _running(x, running_sums)


@export
def cumprod(x: Any) -> Any:
    """Running products."""
    return _running(x, np.cumprod, keeps_integers=False)


@export
def cummax(x: Any) -> Any:
    """Running maxima."""
    return _running(x, np.maximum.accumulate)


@export
def cummin(x: Any) -> Any:
    """Running minima."""
    return _running(x, np.minimum.accumulate)


def _parallel(values: tuple[Any, ...], sign: int, na_rm: Any) -> Any:
    vectors = [as_atomic(x, "...", copy=False) for x in values]
    if not vectors or any(isinstance(vector, Factor) for vector in vectors):
        raise RError("pmin() and pmax() need vectors of numbers or text")
    length = max(map(len, vectors)) if all(map(len, vectors)) else 0
    if any(length % len(vector) for vector in vectors if length):
        warn("the lengths of the arguments do not divide the longest")
    r_type = storage.common_type(["integer", *(vector.r_type for vector in vectors)])
    best, *others = (storage.recycled(storage.coerce(vector.flat, r_type), length) for vector in vectors)
    for other in others:
        keys = sort_key(Vector(np.concatenate([best, other]))).reshape(2, length)
        loses_to_other = np.isnan(keys[0 if as_flag(na_rm, "na_rm") else 1]) | (
            sign * keys[1] > sign * keys[0]
        )
        best = np.where(loses_to_other, other, best)
    first = vectors[0]
    result = (
        first.with_labels_only(best.reshape(first.shape, order="F").copy())
        if len(first) == length
        else Vector(best)
    )
    return unboxed(result, *values)


@export
def pmax(*values: Any, na_rm: bool = False) -> Any:
    """The elementwise largest of some vectors."""
    return _parallel(values, 1, na_rm)


@export
def pmin(*values: Any, na_rm: bool = False) -> Any:
    """The elementwise smallest of some vectors."""
    return _parallel(values, -1, na_rm)
