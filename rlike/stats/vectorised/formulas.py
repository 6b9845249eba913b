"""R's conventions for every d, p and q function: recycling, labels, NA and the warning about NaN."""

from __future__ import annotations

import functools
import math
import struct
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.distributions import family as formulas
from rlike.numeric.distributions.counts import is_whole
from rlike.numeric.distributions.family import Family
from rlike.numeric.distributions.noncentral import NONCENTRAL
from rlike.numeric.distributions.special import Reals, everywhere
from rlike.numeric.execution.threads import blocks, in_threads
from rlike.values import Array, Double, Positions, RError, Value, Vector, as_atomic, warn
from rlike.values.inputs import as_flag, numeric_vector
from rlike.values.interop.from_python import unboxed
from rlike.values.types import storage
from rlike.values.types.scalars import PLAIN_NUMBERS, as_float
from rlike.values.types.single import ONE_NUMBER, Single, single
from rlike.values.types.vector import plain_vector

Formula = Callable[..., Reals]

_SCALARS = PLAIN_NUMBERS | {np.float64}
# Temporaries of this length stay in the processor's cache.
BLOCK = 1 << 15
_FEW, _HUGE = 8, 1 << 29


def density_of(family: Family, x: Any, log: Any, **parameters: Any) -> Any:
    """The density, or for counts the probability, at each x."""
    result = _apply(formulas.density, family, "x", x, parameters, log is not False and as_flag(log, "log"))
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
    return _apply(formulas.probability, family, "q", q, parameters, *_tail_flags(lower_tail, log_p))


def quantile_of(family: Family, p: Any, lower_tail: Any, log_p: Any, **parameters: Any) -> Any:
    """The value that cuts off each tail probability p."""
    return _apply(remembered_quantile, family, "p", p, parameters, *_tail_flags(lower_tail, log_p))


def _tail_flags(lower_tail: Any, log_p: Any) -> tuple[bool, bool]:
    if type(lower_tail) is bool is type(log_p):
        return lower_tail, log_p
    return as_flag(lower_tail, "lower_tail"), as_flag(log_p, "log_p")


def remembered_quantile(family: Family, p: Reals, parameters: list[Reals], lower: bool, log: bool) -> Reals:
    if type(p) is float:
        return _few_quantiles(family, p, _packed(parameters), lower, log)
    if len(p) <= _FEW and np.ndarray not in map(type, parameters):
        return _few_quantiles(family, tuple(p.tolist()), _packed(parameters), lower, log).copy()
    return formulas.quantile(family, p, parameters, lower, log)


def _packed(numbers: list[Reals]) -> bytes:
    return struct.pack("d" * len(numbers), *numbers)


@functools.lru_cache(maxsize=1024)
def _few_quantiles(family: Family, p: Any, parameters: bytes, lower: bool, log: bool) -> Reals:
    """Inverting takes a search, and a simulation asks for the same critical values at every step.

    As bytes, the parameters keep the sign of a zero.
    """
    return formulas.quantile(family, np.array(p)[()], list(np.frombuffer(parameters)), lower, log)


def bare_numbers(given: Iterable[Any]) -> tuple[list[Reals], int]:
    """Unlabelled numbers, as floats and as arrays of one length, with that length. Else the length is 0."""
    numbers: list[Reals] = []
    length = 1
    for x in given:
        kind = type(x)
        if kind is int and -_HUGE < x < _HUGE:
            numbers.append(x * 1.0)
        elif kind is Double or kind is float:
            numbers.append(x.real)
        elif kind is Single:
            numbers.append(x._number)
        elif (kind is Vector or kind is Positions) and x.r_names is None and not x.attributes:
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
        elif kind in ONE_NUMBER or kind is np.float64:
            numbers.append(as_float(x))
        else:
            return numbers, 0
    return numbers, length


def real_numbers(x: Any, argument: str) -> Floats:
    """`numeric_vector`, but NULL is an error, as it is in R's arithmetic functions."""
    if x is None:
        raise RError(f"'{argument}' must hold numbers, but is NULL")
    return numeric_vector(x, argument)


def chosen_form(family: Family, parameters: dict[str, Any]) -> Family:
    """The non-central form if there is an `ncp`. Otherwise that entry is removed."""
    if parameters.get("ncp") is not None:
        return NONCENTRAL[family]
    parameters.pop("ncp", None)
    return family


def spread(column: Floats, length: int) -> Reals:
    return column[0] if len(column) == 1 else storage.recycled(column, length)


def _apply(
    formula: Formula, family: Family, name: str, x: Any, parameters: dict[str, Any], *flags: bool
) -> Any:
    """Small, unlabelled arguments go straight to the formula. An unusual result takes the long way."""
    if "ncp" in parameters:
        family = chosen_form(family, parameters)
    given = (x, *parameters.values())
    numbers, length = bare_numbers(given)
    if not length and (shaped := _on_one_array(formula, family, name, x, parameters, *flags)) is not None:
        return shaped
    try:
        if length == 1:
            result = float(storage.quiet_context().run(formula, family, numbers[0], numbers[1:], *flags))
            if result == result:
                for each in given:
                    if type(each) not in _SCALARS:
                        return single(result)
                return Double(result)
        elif 1 < length <= BLOCK:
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
    if bare_numbers(given.values())[1] != array._data.size:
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
    first, rest = storage.recycled(columns[0], length), [spread(column, length) for column in columns[1:]]
    out = np.empty(length)

    def fill(part: slice) -> None:
        out[part] = formula(first[part], [each[part] if each.ndim else each for each in rest])

    in_threads(fill, blocks(length, BLOCK))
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
