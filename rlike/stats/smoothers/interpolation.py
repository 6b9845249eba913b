"""Lines, steps and splines through given points."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.graphics.engine.coordinates import read_xy
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.smooth.cubics import Cubics, interpolating
from rlike.stats.optimisers.user_functions import one_number
from rlike.values import List, RError, RStops, Vector, as_atomic, warn
from rlike.values.inputs import as_choice, as_count, as_number, numeric_vector
from rlike.values.types.storage import NA_DOUBLE

_SPLINES = ("fmm", "periodic", "natural", "hyman")


def _distinct_points(x: Any, y: Any, ties: Any, na_rm: bool = True) -> tuple[Floats, Floats]:
    """The complete points in order, with one height for each x."""
    across, up = read_xy(x, y)[:2]
    if not na_rm and np.isnan(across).any():
        raise RError("'x' has missing values, which need na_rm=True")
    known = ~np.isnan(across) & ~(np.isnan(up) & na_rm)
    across, up = across[known], up[known]
    if not len(across):
        raise RStops("there are no points without a missing value")
    if isinstance(ties, str) and ties == "ordered":
        if (across[1:] < across[:-1]).any():
            raise RError("ties is \"ordered\", but 'x' is not in increasing order")
        return across, up
    order = np.argsort(across, kind="stable")
    ordered = across[order]
    if (ordered[1:] > ordered[:-1]).all():
        return ordered, up[order]
    distinct, starts = np.unique(ordered, return_index=True)
    if ties is None:
        warn("collapsing to unique 'x' values")
        return distinct, np.add.reduceat(up[order], starts) / np.diff(starts, append=len(up))
    summarise = as_function(ties.elements[-1] if isinstance(ties, List) and len(ties) else ties, "ties")
    groups = np.split(up[order], starts[1:])
    return distinct, np.array([one_number(summarise(Vector(group)), "ties") for group in groups])


def evenly_spaced(low: float, high: float, n: Any, argument: str = "n") -> Floats:
    count = as_count(n, argument, 1)
    require_memory(80 * count, f"{count} points")
    if not np.isfinite(high - low):
        raise RError("the points must span a finite range")
    return np.linspace(low, high, count)


def _joined(
    x: Floats, y: Floats, method: Any, yleft: Any, yright: Any, rule: Any, f: Any
) -> Callable[[Any], Vector]:
    is_linear = as_choice(method, "method", ("linear", "constant")) == "linear"
    if is_linear and len(x) < 2:
        raise RStops("need at least two non-NA values to interpolate")
    rules, share = numeric_vector(rule, "rule"), as_number(f, "f")
    if len(rules) not in (1, 2) or not {1, 2}.issuperset(rules.tolist()):
        raise RError("'rule' must be 1 or 2, or one of those for each end")
    if not 0 <= share <= 1:
        raise RError(f"'f' must be between 0 and 1, but is {share:g}")
    left, right = (
        one_number(given, name) if given is not None else NA_DOUBLE if rules[end] == 1 else y[end]
        for given, name, end in ((yleft, "yleft", 0), (yright, "yright", -1))
    )

    @np.errstate(all="ignore")
    def heights(v: Any) -> Vector:
        at = numeric_vector(v, "xout")
        i = np.maximum(np.searchsorted(x, at, side="right") - 1, 0)
        j = np.minimum(i + 1, len(x) - 1)
        if is_linear:
            between = y[i] + (y[j] - y[i]) * ((at - x[i]) / (x[j] - x[i]))
        else:
            between = y[i] if share == 0 else y[j] if share == 1 else y[i] * (1 - share) + y[j] * share
        found = np.where(at == x[i], y[i], between)
        found[at < x[0]], found[at > x[-1]] = left, right
        return Vector(np.where(np.isnan(at), at, found))

    return heights


@export(paired=("x", "y"), order=("y",))
def approx(
    x: Any, y: Any = None, xout: Any = None, method: Any = "linear", n: Any = 50, yleft: Any = None,
    yright: Any = None, rule: Any = 1, f: Any = 0, ties: Any = None, na_rm: bool = True,
) -> List:  # fmt: skip
    """Interpolate between points by lines or steps.

    Args:
        x, y: The points.
        xout, n: Where to interpolate, or at how many even steps.
        method, f: "linear", or "constant" steps that take the share `f` from their right end.
        yleft, yright, rule: The heights beyond the data, or else NA (`rule` 1) or the nearest height (2).
        ties: A function to sum up the heights at one x, by default the mean.
        na_rm: Whether to leave out points whose height is NA.

    Returns:
        The places `x` and the heights `y`.

    >>> approx(c(1, 2, 4), c(10, 20, 0), xout=c(1.5, 3, 5)).y
    [1] 15 10 NA
    """
    across, up = _distinct_points(x, y, ties, na_rm)
    at = Vector(evenly_spaced(across[0], across[-1], n)) if xout is None else as_atomic(xout, "xout")
    return List({"x": at, "y": _joined(across, up, method, yleft, yright, rule, f)(_as_numbers(at))})


def _as_numbers(x: Vector) -> Any:
    """Dates and times count as their numbers."""
    return x if x.has_text or x.r_type == "complex" else x.doubles()


@export(paired=("x", "y"))
def approxfun(
    x: Any, y: Any = None, method: Any = "linear", yleft: Any = None, yright: Any = None, rule: Any = 1,
    f: Any = 0, ties: Any = None, na_rm: bool = True,
) -> Callable[[Any], Vector]:  # fmt: skip
    """The function that `approx` evaluates."""
    return _joined(*_distinct_points(x, y, ties, na_rm), method, yleft, yright, rule, f)


def _spline(x: Any, y: Any, method: str, ties: Any) -> Cubics:
    across, up = _distinct_points(x, y, ties)
    with np.errstate(all="ignore"):
        if not (np.isfinite(np.diff(up) / np.diff(across)).all() and np.isfinite(across + up).all()):
            raise RError("a spline needs finite points, with distinct values of 'x'")
    if method == "periodic" and up[0] != up[-1]:
        warn("spline: first and last y values differ - using y[1] for both")
        up[-1] = up[0]
    if method == "hyman" and (np.diff(up) > 0).any() and (np.diff(up) < 0).any():
        raise RStops("'y' must be increasing or decreasing")
    return interpolating(across, up, method)


@export(paired=("x", "y"))
def spline(
    x: Any, y: Any = None, n: Any = None, method: Any = "fmm", xmin: Any = None, xmax: Any = None,
    xout: Any = None, ties: Any = None,
) -> List:  # fmt: skip
    """Interpolate between points by a cubic spline.

    Args:
        x, y: The points.
        xout, n, xmin, xmax: Where to interpolate, or at how many even steps over what range.
        method: "fmm", "periodic", "natural" or, for monotone data, "hyman".
        ties: As for `approx`.

    Returns:
        The places `x` and the heights `y`.

    >>> spline(seq(1, 4), seq(1, 4) ** 2, xout=2.5).y
    [1] 6.25
    """
    curve = _spline(x, y, as_choice(method, "method", _SPLINES), ties)
    if xout is None:
        low = curve.x[0] if xmin is None else as_number(xmin, "xmin")
        high = curve.x[-1] if xmax is None else as_number(xmax, "xmax")
        xout = evenly_spaced(low, high, 3 * len(curve.x) if n is None else n)
    at = as_atomic(xout, "xout")
    return List({"x": at, "y": Vector(curve.at(numeric_vector(_as_numbers(at), "xout")))})


@export(paired=("x", "y"))
def splinefun(x: Any, y: Any = None, method: Any = "fmm", ties: Any = None) -> Callable[..., Vector]:
    """A spline as a function `f(x, deriv=0)`. Besides those of `spline`, `method` may be "monoH.FC"."""
    curve = _spline(x, y, as_choice(method, "method", (*_SPLINES[:3], "monoH.FC", "hyman")), ties)

    def heights(x: Any, deriv: Any = 0) -> Vector:
        return Vector(curve.at(numeric_vector(x), as_count(deriv, "deriv", 0, 3)))

    return heights
