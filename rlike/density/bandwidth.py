"""Rules that choose the bandwidth of a Gaussian kernel density estimate."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export
from rlike.numeric import brent
from rlike.numeric.arrays import Floats
from rlike.numeric.statistics import bandwidths
from rlike.values import Double, RError, RStops, warn
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_choice, as_count, as_number, numeric_vector

# Counting the pairs takes time in the square of the number of bins.
_MOST_BINS = 200_000
# Beyond this, and below its reciprocal, differences and densities overflow.
_LARGEST = 1e300


def finite_values(x: Any, argument: str = "x", at_least: int = 2) -> Floats:
    """A sample with nothing missing or infinite."""
    values = numeric_vector(x, argument)
    if len(values) < at_least:
        raise RError(f"'{argument}' must have at least {at_least} values, but has {len(values)}")
    size = np.maximum(-values.min(), values.max())
    if not size <= _LARGEST:
        fault = "a missing" if np.isnan(size) else "an infinite" if size == np.inf else "too large a"
        raise RError(f"'{argument}' has {fault} value")
    return values


def positive_number(x: Any, argument: str) -> float:
    """One number above zero, and neither vanishing nor huge."""
    number = as_number(x, argument)
    if not 1 / _LARGEST <= number <= _LARGEST:
        raise RError(
            f"'{argument}' must be positive, from {1 / _LARGEST:g} to {_LARGEST:g}, but is {number:g}"
        )
    return number


@export
def bw_nrd0(x: Any) -> float:
    """Silverman's rule of thumb, `density`'s default: 0.9 min(sd, IQR / 1.34) / n^(1/5)."""
    return Double(bandwidths.silverman(finite_values(x)))


@export
def bw_nrd(x: Any) -> float:
    """Scott's normal reference rule: 1.06 min(sd, IQR / 1.34) / n^(1/5)."""
    return Double(bandwidths.scott(finite_values(x)))


@export
def bandwidth_nrd(x: Any) -> float:
    """Four times `bw_nrd`: the scale of `kde2d`'s `h` and `density`'s `width`."""
    return Double(4 * bw_nrd(x))


@export
def bw_ucv(x: Any, nb: Any = 1000, lower: Any = None, upper: Any = None, tol: Any = None) -> float:
    """The bandwidth between `lower` and `upper` that unbiased cross-validation on `nb` bins prefers.

    Unlike R, it takes a matrix as one sample, and uses the largest values even when `nb` is under 100.
    """
    return _cross_validated(x, nb, _limits(lower, upper, tol), biased=False)


@export
def bw_bcv(x: Any, nb: Any = 1000, lower: Any = None, upper: Any = None, tol: Any = None) -> float:
    """The bandwidth between `lower` and `upper` that biased cross-validation on `nb` bins prefers."""
    return _cross_validated(x, nb, _limits(lower, upper, tol), biased=True)


@export
def bw_SJ(
    x: Any, nb: Any = 1000, lower: Any = None, upper: Any = None, method: Any = "ste", tol: Any = None
) -> float:
    """The bandwidth of Sheather and Jones (1991), by solving their equation or ("dpi") by direct plug-in.

    >>> round(bw_SJ(faithful.eruptions), 3)
    0.14
    """
    values, bins, limits = _varying_values(x), _bins(nb), _limits(lower, upper, tol)
    direct = as_choice(method, "method", ("ste", "dpi")) == "dpi"
    try:
        rule = bandwidths.SheatherJones(values, bins)
        return Double(rule.plug_in() if direct else rule.solve(*limits))
    except ValueError as error:
        raise RStops(str(error)) from None
    except ArithmeticError:
        raise RError("'lower' or 'upper' is out of all proportion to the spread of 'x'") from None


def _cross_validated(x: Any, nb: Any, limits: list[float | None], biased: bool) -> float:
    values = _varying_values(x)
    lower, upper, tol = limits
    low, high = bandwidths.search_range(bandwidths.standard_deviation(values), len(values), lower, upper)
    if low >= high:
        raise RError(f"'lower' ({low:g}) must be below 'upper' ({high:g})")
    tol = tol or 0.1 * low
    pairs = bandwidths.PairDistances(values, _bins(nb))
    risk = pairs.biased_risk if biased else pairs.unbiased_risk
    best = brent.minimum(risk, low, high, tol)
    if not low + tol <= best <= high - tol:
        warn("the best bandwidth lies at an end of the range from 'lower' to 'upper'")
    return Double(best)


def _varying_values(x: Any) -> Floats:
    values = finite_values(x)
    if np.ptp(values) < 1 / _LARGEST:
        raise stops_if(not np.ptp(values))("'x' has the same value throughout, or as good as")
    return values


def _bins(nb: Any) -> int:
    bins = as_count(nb, "nb", 1)
    if bins > _MOST_BINS:
        raise RError(f"'nb' may be at most {_MOST_BINS}, but is {bins}")
    return bins


def _limits(lower: Any, upper: Any, tol: Any) -> list[float | None]:
    given = {"lower": lower, "upper": upper, "tol": tol}
    return [None if x is None else positive_number(x, name) for name, x in given.items()]
