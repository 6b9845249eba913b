"""Quantiles of a sample, and the robust summaries made from them."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.apply.columnwise import columnwise
from rlike.base.vectors.names_and_dims import unname
from rlike.base.vectors.sums import mean
from rlike.language import export
from rlike.language.dispatch import users_method
from rlike.numeric.arrays import AnyArray, Floats
from rlike.numeric.statistics.quantiles import quantiles
from rlike.numeric.statistics.whiskers import five_numbers
from rlike.printing.cells import number_cells
from rlike.values import Double, Factor, RError, RStops, Vector, as_atomic
from rlike.values.collation import collation_key
from rlike.values.inputs import as_digits, as_flag, as_number, numeric_vector
from rlike.values.types import storage

_PROBABILITY_SLACK = 100 * 2.0**-52
# From this many probabilities on, their names share one number of decimals.
_MANY_PROBABILITIES = 100
_QUARTILES = Vector(np.array([0.25, 0.75]))


@export(generic=True)
def quantile(
    x: Any,
    probs: Any = (0, 0.25, 0.5, 0.75, 1),
    na_rm: Any = False,
    names: Any = True,
    type: Any = 7,
    digits: Any = 7,
    fuzz: Any = None,
) -> Vector:
    """Sample quantiles, by any of the nine definitions of Hyndman and Fan (1996).

    Types 1 to 3 are steps and 4 to 9 interpolate. An ordered factor allows types 1 and 3.

    >>> quantile(c(1, 2, 4, 8), c(0.1, 0.5), names=False)
    [1] 1.3 3.0
    """
    sample, p, definition = as_atomic(x, "x", copy=False), _probabilities(probs), quantile_type(type, "type")
    if isinstance(sample, Factor) and not (sample.ordered and definition in (1, 3)):
        raise RStops("'x' is a factor, which has quantiles only if it is ordered and 'type' is 1 or 3")
    numbers = sample.doubles() if isinstance(sample, Factor) else numeric_vector(sample)
    values = _known(numbers, na_rm)
    if values is None:
        raise RStops("'x' has missing values: use na_rm=True to leave them out")
    slack = None if fuzz is None else as_number(fuzz, "fuzz")
    if slack is not None and not 0 <= slack < 1:
        raise RError(f"'fuzz' must be at least 0 and less than 1, but is {slack:g}")
    result = quantiles(values, p, definition, slack)
    if storage.has_na(result):
        result = np.where(np.isnan(p), p, result if len(values) else storage.NA_DOUBLE)
    labels = _percentages(p, as_digits(digits, minimum=1)) if as_flag(names, "names") and len(p) else None
    if isinstance(sample, Factor):
        return sample.like(storage.coerce(result, "integer"), labels)
    found = Vector(result, labels)
    return _in_class_of(sample, found) if sample.attributes and definition == 7 else found


def _in_class_of(sample: Vector, found: Vector) -> Vector:
    """R starts from elements of the sample, so a class with its own `[` method lasts."""
    if pick := users_method("[", sample):
        found.attributes = dict(as_atomic(pick(sample, Vector(np.ones(len(found), np.int32)))).attributes)
    return found


def quantile_type(type: Any, argument: str) -> int:
    """The number of one of the nine definitions."""
    number = as_number(type, argument)
    if number not in range(1, 10):
        raise RError(f"'{argument}' must be a whole number from 1 to 9, but is {number:g}")
    return int(number)


def _probabilities(probs: Any) -> Floats:
    p = numeric_vector(probs, "probs")
    if all(0 <= each <= 1 for each in p.tolist()):
        return p
    if ((p < -_PROBABILITY_SLACK) | (p > 1 + _PROBABILITY_SLACK)).any():
        raise RStops("'probs' must lie between 0 and 1")
    return np.clip(p, 0, 1)


def _percentages(p: Floats, digits: int) -> list[str]:
    if len(p) < _MANY_PROBABILITIES:
        return [_percentage(100 * each, digits) if each == each else "" for each in p.tolist()]
    return ["" if lost else f"{text}%" for text, lost in zip(number_cells(100 * p, digits), np.isnan(p))]


@functools.lru_cache(maxsize=256)
def _percentage(number: float, digits: int) -> str:
    """Never in scientific notation, and never rounded to tens."""
    enough = max(digits, len(f"{number:.0f}"))
    return np.format_float_positional(number, enough, unique=False, fractional=False, trim="-") + "%"


def _known(values: Floats, na_rm: Any) -> Floats | None:
    """The values that are not missing, or None if some are and may not be left out."""
    remove = as_flag(na_rm, "na_rm")
    return values if not storage.has_na(values) else values[~np.isnan(values)] if remove else None


@export
def IQR(x: Any, na_rm: Any = False, type: Any = 7) -> float:
    """The distance between the quartiles."""
    first, third = quantile(Vector(numeric_vector(x)), _QUARTILES, na_rm, False, type).doubles().tolist()
    return Double(third - first)


@export(generic=True)
def median(x: Any, na_rm: Any = False) -> Any:
    """The middle value, or the mean of the middle two. NA if there is none, or a missing value is kept.

    >>> median(c(1, 2, 4, 8))
    3.0
    """
    if x is None:
        return None
    sample = as_atomic(x, "x", copy=False)
    if sample.r_type == "character":
        return _middle_text(sample, as_flag(na_rm, "na_rm"))
    values = _known(numeric_vector(sample), na_rm)
    if sample.attributes and (pick := users_method("[", sample)):
        return _middle_elements(sample, pick, 0 if values is None else len(values))
    if values is None or len(values) == 0:
        return Vector(storage.missing(sample.r_type, 1)).scalar(0)
    middle = middle_value(values)
    if sample.r_type == "double" or not len(values) % 2:
        return middle
    return Vector(storage.coerce(np.array([middle]), sample.r_type)).scalar(0)


def _middle_elements(sample: Vector, pick: Callable[..., Any], count: int) -> Any:
    """The median of the `count` known values, by way of a class's own `[` method and `mean`."""
    ranks = sorted({(count - 1) // 2, count // 2})
    places = np.argsort(sample.doubles(), stable=True)[ranks] + 1 if count else storage.missing("integer", 1)
    middle = pick(unname(sample), Vector(places))
    return mean(middle) if len(places) == 2 else middle


@columnwise(median)
def _medians(data: AnyArray) -> Vector | None:
    if data.dtype.kind != "f":
        return None
    below, above = np.sort(data, axis=0)[[(len(data) - 1) // 2, len(data) // 2]]
    return Vector(np.where(below == above, below, below / 2 + above / 2))


def middle_value(values: Floats, low: bool = False, high: bool = False) -> float:
    """Two are halved first, against overflow, unless they are equal: the smallest would lose a bit."""
    ordered = np.sort(values)
    below, above = ordered.item((len(values) - 1) // 2), ordered.item(len(values) // 2)
    return Double(below if low or below == above else above if high else below / 2 + above / 2)


def _middle_text(x: Vector, na_rm: bool) -> Any:
    known = x.flat[~storage.is_na(x.flat)]
    if len(known) == 0 or (len(known) < len(x) and not na_rm):
        return Vector(storage.missing("character", 1)).scalar(0)
    if len(known) % 2 == 0:
        raise RError("'x' holds an even number of strings, and the middle two have no mean")
    return sorted(known, key=collation_key)[len(known) // 2]


@export
def mad(
    x: Any,
    center: Any = None,
    constant: Any = 1.4826,
    na_rm: Any = False,
    low: Any = False,
    high: Any = False,
) -> Any:
    """The median absolute deviation from `center` (the median), scaled to estimate a normal's sd.

    `low` and `high` take the smaller or larger of two middle deviations instead of their mean.
    """
    values, sides = _known(numeric_vector(x), na_rm), (as_flag(low, "low"), as_flag(high, "high"))
    if isinstance(x, Vector) and x.attributes and len(x) and users_method("[", x) and not any(sides):
        return constant * median(abs(x - (median(x, na_rm) if center is None else center)), na_rm)
    if values is None or len(values) == 0:
        return Double(storage.NA_DOUBLE)
    if all(sides) and len(values) % 2 == 0:
        raise RStops("'low' and 'high' cannot both be TRUE")
    centres = np.array([middle_value(values)]) if center is None else numeric_vector(center, "center")
    with np.errstate(all="ignore"):
        deviations = abs(values - (centres if len(centres) == 1 else storage.recycled(centres, len(values))))
    if storage.has_na(deviations):
        return Double(storage.NA_DOUBLE)
    return Double(as_number(constant, "constant") * middle_value(deviations, *sides))


@export
def fivenum(x: Any, na_rm: Any = True) -> Vector:
    """Tukey's summary: the minimum, lower hinge, median, upper hinge and maximum."""
    sample = as_atomic(x, "x", copy=False)
    numbers = numeric_vector(sample)
    values = _known(numbers, na_rm)
    if values is None or len(values) == 0:
        return Vector(storage.missing("logical", 5))
    names = sample.r_names
    if names is not None:
        ranks = five_numbers(np.arange(len(values), dtype=np.float64)).astype(np.intp)
        names = names[np.argsort(numbers, stable=True)[ranks]]
    with np.errstate(all="ignore"):
        return _in_class_of(sample, Vector(five_numbers(values), names))
