"""R's conventions for every d, p, q and r function: recycling, labels, NA and the warning about NaN."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.distributions import family as formulas
from rlike.numeric.distributions.counts import is_whole
from rlike.numeric.distributions.family import Family
from rlike.numeric.distributions.noncentral import NONCENTRAL
from rlike.numeric.distributions.special import Reals, everywhere
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.execution.threads import blocks, in_threads
from rlike.values import Array, Double, Positions, RError, RStops, Value, Vector, as_atomic, as_value, warn
from rlike.values.inputs import as_count, as_flag, numeric_vector
from rlike.values.interop.from_python import unboxed
from rlike.values.types import storage
from rlike.values.types.scalars import PLAIN_NUMBERS, as_float
from rlike.values.types.single import ONE_NUMBER, Single, single, single_integer
from rlike.values.types.vector import plain_vector

Formula = Callable[..., Reals]

_SCALARS = PLAIN_NUMBERS | {np.float64}
# Temporaries of this length stay in the processor's cache.
_BLOCK = 1 << 15
_HUGE = 1 << 29


def density_of(family: Family, x: Any, log: Any, **parameters: Any) -> Any:
    """The density, or for counts the probability, at each x."""
    result = _apply(formulas.density, family, "x", x, parameters, as_flag(log, "log"))
    if family.warns_of_fractions and not _are_whole(x):
        warn("'x' holds a number that is not whole, whose probability is zero")
    return result


def _are_whole(x: Any) -> bool:
    if type(x) in ONE_NUMBER:
        return not math.isfinite(count := as_float(x)) or bool(is_whole(count))
    if type(x) is Vector and x.r_type == "integer":
        return True
    if everywhere(np.rint(counts := numeric_vector(x)) == counts):
        return True
    with np.errstate(all="ignore"):
        return everywhere(is_whole(counts) | ~np.isfinite(counts))


def probability_of(family: Family, q: Any, lower_tail: Any, log_p: Any, **parameters: Any) -> Any:
    """The probability of the tail below or above each q."""
    lower, log = as_flag(lower_tail, "lower_tail"), as_flag(log_p, "log_p")
    return _apply(formulas.probability, family, "q", q, parameters, lower, log)


def quantile_of(family: Family, p: Any, lower_tail: Any, log_p: Any, **parameters: Any) -> Any:
    """The value that cuts off each tail probability p."""
    lower, log = as_flag(lower_tail, "lower_tail"), as_flag(log_p, "log_p")
    return _apply(remembered_quantile, family, "p", p, parameters, lower, log)


def remembered_quantile(family: Family, p: Reals, parameters: list[Reals], lower: bool, log: bool) -> Reals:
    if type(p) is float:
        return _single_quantile(family, p, lower, log, *parameters)
    return formulas.quantile(family, p, parameters, lower, log)


@functools.lru_cache(maxsize=1024)
def _single_quantile(family: Family, p: float, lower: bool, log: bool, *parameters: float) -> Reals:
    """Inverting takes a search, and a simulation asks for the same critical value at every step."""
    return formulas.quantile(family, np.float64(p), list(map(np.float64, parameters)), lower, log)


def draws_of(family: Family, n: Any, /, **parameters: Any) -> Vector:
    """n draws from R's stream. A vector n stands for its length."""
    if "ncp" in parameters:
        family = _chosen(family, parameters)
    numbers, length = _bare(parameters.values())
    count = n if type(n) is int and n > 0 else as_count(n, "n") if type(n) in ONE_NUMBER else _count(n)
    if length == count == 1 and (value := family.draw_one(*numbers)) is not None:
        if not family.discrete and value == value:
            result = Single()
            result._number = value
            return result
        if value <= storage.LARGEST_INTEGER:
            return single_integer(int(value))
        values = np.array([value])
    elif not 1 < count <= _BLOCK or length not in (1, count):
        values = _draws(family, as_count(count, "n"), parameters)
    elif family.holds(family.drawable, numbers):
        values = storage.quiet_context().run(family.draw, count, *numbers)
    else:
        values = _draws(family, count, parameters)
    # `argmax` stops at a NaN.
    highest = values.item(values.argmax()) if len(values) else 0.0
    if highest <= storage.LARGEST_INTEGER:
        return plain_vector(values.astype(storage.INTEGER) if family.discrete else values)
    if highest != highest:
        warn(f"NAs produced: {family.requirement}")
        # R answers NA for a parameter of length zero, and NaN for one that is NA.
        empty = any(len(as_value(given, copy=False)) == 0 for given in parameters.values())
        values[np.isnan(values)] = storage.NA_DOUBLE if empty or family.discrete else np.nan
    if family.discrete and not np.count_nonzero(values > storage.LARGEST_INTEGER):
        return plain_vector(storage.coerce(values, "integer"))
    return plain_vector(values)


@np.errstate(all="ignore")
def _draws(family: Family, count: int, parameters: dict[str, Any]) -> Floats:
    require_memory(count, f"n = {count} random numbers")
    columns = [_spread(real_numbers(given, name), count) for name, given in parameters.items()]
    return formulas.draws(family, count, columns)


def _bare(given: Iterable[Any]) -> tuple[list[Reals], int]:
    """Unlabelled numbers, as floats and as arrays of one length, with that length. Else the length is 0."""
    numbers: list[Reals] = []
    length = 1
    for x in given:
        kind = type(x)
        if kind is int and -_HUGE < x < _HUGE:
            numbers.append(x * 1.0)
        elif kind is Double or kind is float or kind is np.float64:
            numbers.append(float(x))
        elif kind is Single:
            numbers.append(x._number)
        elif kind in ONE_NUMBER:
            numbers.append(as_float(x))
        elif type(x) in (Vector, Positions) and x.r_names is None and not x.attributes:
            data = x._data
            if data.dtype is not storage.DOUBLE:
                data = storage.coerce(data, "double") if data.dtype is storage.INTEGER else np.empty(0)
            if len(data) == 1:
                numbers.append(data.item())
            elif len(data) and length in (1, len(data)):
                numbers.append(data)
                length = len(data)
            else:
                return numbers, 0
        else:
            return numbers, 0
    return numbers, length


def real_numbers(x: Any, argument: str) -> Floats:
    """`numeric_vector`, but NULL is an error, as it is in R's arithmetic functions."""
    if x is None:
        raise RError(f"'{argument}' must hold numbers, but is NULL")
    return numeric_vector(x, argument)


def _chosen(family: Family, parameters: dict[str, Any]) -> Family:
    """The non-central form if there is an `ncp`. Otherwise that entry is removed."""
    if parameters.get("ncp") is not None:
        return NONCENTRAL[family]
    parameters.pop("ncp", None)
    return family


def _count(n: Any) -> int:
    if n is None:
        raise RStops("'n' must be a count or a vector, but is NULL")
    value = as_value(n, copy=False)
    return as_count(value, "n") if len(value) == 1 else len(value)


def _spread(column: Floats, length: int) -> Reals:
    return column[0] if len(column) == 1 else storage.recycled(column, length)


def _apply(
    formula: Formula, family: Family, name: str, x: Any, parameters: dict[str, Any], *flags: bool
) -> Any:
    """Small, unlabelled arguments go straight to the formula. An unusual result takes the long way."""
    if "ncp" in parameters:
        family = _chosen(family, parameters)
    given = (x, *parameters.values())
    numbers, length = _bare(given)
    if not length and (shaped := _on_one_array(formula, family, name, x, parameters, *flags)) is not None:
        return shaped
    try:
        if length == 1:
            result = float(storage.quiet_context().run(formula, family, numbers[0], numbers[1:], *flags))
            if result == result:
                return Double(result) if _SCALARS.issuperset(map(type, given)) else single(result)
        elif 1 < length <= _BLOCK:
            out = storage.quiet_context().run(on_bare_numbers, formula, family, numbers, length, *flags)
            if not storage.has_na(out):
                return plain_vector(out)
    except ArithmeticError:
        pass
    rule = f"p must be a probability{' in logs' * flags[-1]}, and " * (name == "p") + family.requirement
    general = _apply_to_vectors(lambda *part: formula(family, *part, *flags), rule, {name: x, **parameters})
    return unboxed(general, *given)


def _on_one_array(
    formula: Formula, family: Family, name: str, x: Any, parameters: dict[str, Any], *flags: bool
) -> Any:
    """Where one argument is a matrix, as a product is, and the others single or as long. Otherwise None."""
    given = {name: x, **parameters}
    key = next((key for key, each in given.items() if type(each) is Array), None)
    if key is None or (array := given[key])._origin or array._data.size < 2:
        return None
    given[key] = plain_vector(array._data.ravel(order="F"))
    if _bare(given.values())[1] != array._data.size:
        return None
    is_model = key == name or key == next(k for k, v in given.items() if isinstance(v, Vector) and len(v) > 1)
    flat = _apply(formula, family, name, given.pop(name), given, *flags)
    return array.with_data(flat._data.reshape(array.shape, order="F")) if is_model else flat


def on_bare_numbers(formula: Formula, family: Family, numbers: list[Reals], length: int, *flags: bool) -> Any:
    """A formula of floats, and of arrays of that length. The first is its variable."""
    if length == 1:
        return float(formula(family, numbers[0], numbers[1:], *flags))
    first = np.full(length, numbers[0]) if type(numbers[0]) is float else numbers[0]
    return formula(family, first, numbers[1:], *flags)


@np.errstate(all="ignore")
def _apply_to_vectors(formula: Formula, requirement: str, arguments: dict[str, Any]) -> Value:
    columns = [real_numbers(x, name) for name, x in arguments.items()]
    lengths = list(map(len, columns))
    length = max(lengths) if all(lengths) else 0
    first, rest = storage.recycled(columns[0], length), [_spread(column, length) for column in columns[1:]]
    out = np.empty(length)

    def fill(part: slice) -> None:
        out[part] = formula(first[part], [each[part] if each.ndim else each for each in rest])

    in_threads(fill, blocks(length, _BLOCK))
    if storage.has_na(out):
        _account_for_nan(out, np.broadcast_arrays(first, *rest), requirement)
    model = as_atomic(list(arguments.values())[lengths.index(length)], copy=False)
    data = out.reshape(model.shape, order="F")
    return model.with_labels_only(data) if isinstance(model, Positions) else model.with_data(data)


def _account_for_nan(out: Floats, columns: tuple[Floats, ...], requirement: str) -> None:
    if (np.isnan(out) & ~np.any([np.isnan(column) for column in columns], axis=0)).any():
        warn(f"NaNs produced: {requirement}")
    for column in columns:
        storage.with_na(out, storage.is_true_na(column))
