"""Arguments checked and turned into what the algorithms take. Each error names the argument."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.stored import storable
from rlike.values.conditions import RError, Unsupported, follows_r, warn
from rlike.values.interop.from_python import as_atomic, as_value, is_pandas
from rlike.values.interop.pandas_index import column_labels, row_labels
from rlike.values.settings import settings
from rlike.values.spelling import completions, python_name
from rlike.values.times.classes import Duration
from rlike.values.types import storage
from rlike.values.types.array import Array
from rlike.values.types.dist import Dist
from rlike.values.types.frame import DataFrame
from rlike.values.types.lists import List
from rlike.values.types.scalars import PLAIN_NUMBERS, as_float
from rlike.values.types.single import ONES
from rlike.values.types.vector import Labels, Value, Vector, as_labels

LONGEST_VECTOR = 2**52


@storable
class NumericMatrix(NamedTuple):
    """Floats in two dimensions, in any memory order. They may be the caller's own: only read them."""

    data: Floats
    row_names: Labels
    column_names: Labels
    was_vector: bool = False

    def to_array(self) -> Array:
        """The numbers under their labels, without a copy."""
        return Array(self.data, (self.row_names, self.column_names))

    def column_label(self, j: int) -> str:
        """How an error message refers to a 0-based column."""
        return f"column {j + 1}" if self.column_names is None else f"column '{self.column_names[j]}'"


def numeric_matrix(
    x: Any, argument: str = "x", *, vector_as_row: bool = False, text_as_na: bool = False
) -> NumericMatrix:
    """R's as.matrix for numerical work, without a copy where none is needed. A vector is one column.

    A column of text is an error, or with `text_as_na` is coerced with a warning, as in dist and var.
    """
    if type(x) is Array and x._data.ndim == 2 and x._data.dtype is storage.DOUBLE:
        return NumericMatrix(x.data, *x._dimnames)  # type: ignore[arg-type]
    if is_pandas(x) and x.ndim == 2 and all(dtype == np.float64 for dtype in x.dtypes):
        return NumericMatrix(x.to_numpy(), row_labels(x.index), column_labels(x.columns))
    if x is None:
        raise RError(f"'{argument}' must hold numbers, but is NULL")
    value = as_value(x, copy=False)
    if isinstance(value, DataFrame):
        parts = value.spread_columns()
        data = np.empty((value.n_rows, len(parts)), order="F")
        for j, (name, column) in enumerate(parts):
            data[:, j] = _numbers(column, f"column '{name}' of '{argument}'", text_as_na)
        return NumericMatrix(data, value.own_row_labels(), as_labels(name for name, _ in parts))
    value = value.to_matrix() if isinstance(value, Dist) else as_atomic(value, argument)
    data = value.numbers() if isinstance(value, Duration) else _numbers(value, f"'{argument}'", text_as_na)
    if isinstance(value, Array) and value.ndim == 2:
        return NumericMatrix(data, value.dimnames[0], value.dimnames[1])
    if value.ndim > 2:
        raise RError(f"'{argument}' must be a matrix, but has {value.ndim} dimensions")
    if vector_as_row:
        return NumericMatrix(data[None, :], None, value.r_names, was_vector=True)
    return NumericMatrix(data[:, None], value.r_names, None, was_vector=True)


def _numbers(x: Value, what: str, text_as_na: bool = False) -> Floats:
    if "integer64" in x.r_class:
        raise RError(f"{what} holds 64-bit ids, which would be rounded as numbers: leave them out")
    if x.r_type == "complex":
        raise Unsupported(f"{what} is complex, and only real numbers are supported here")
    if not isinstance(x, Vector):
        raise RError(f"{what} must hold numbers, but is a list")
    if x.has_numbers:
        return x.doubles()
    if not (text_as_na and x.has_text):
        fault = (
            "holds text"
            if x.r_type == "character"
            else f"is a {x.r_class[-1] if x.has_text else x.r_class[0]}"
        )
        # R takes dates and times as their numbers in many places.
        if not x.has_text:
            raise Unsupported(f"{what} must hold numbers, but {fault}: use as_numeric()")
        word = next((text for text in x.texts().flat if text and storage.parse_number(text) is None), None)
        raise RError(f"{what} must hold numbers, but {fault}" + (f", with {word[:20]!r}" if word else ""))
    parsed = [None if text is None else storage.parse_number(text) for text in x.texts()]
    if None in parsed:
        warn(f"{what} does not hold numbers, and counts as NA")
    return np.array([storage.NA_DOUBLE if n is None else n for n in parsed]).reshape(x.shape, order="F")


def numeric_vector(x: Any, argument: str = "x") -> Floats:
    """Numbers as flat floats, down the columns of a matrix. They may be the caller's own: only read them."""
    if type(x) is Vector and x._data.dtype is storage.DOUBLE:
        return x.data
    if isinstance(x, Duration):
        return x.numbers()
    return _numbers(as_atomic(x, argument, copy=False), f"'{argument}'").ravel(order="F")


def require_finite(x: NumericMatrix, argument: str = "x") -> None:
    with np.errstate(all="ignore"):
        # One pass with no temporary settles the usual case.
        if math.isfinite(x.data.sum()):
            return
    if len(faults := np.argwhere(~np.isfinite(x.data))):
        i, j = faults[0]
        fault = "a missing" if np.isnan(x.data[i, j]) else "an infinite"
        raise RError(f"'{argument}' has {fault} value in row {i + 1}, {x.column_label(j)}")


def require_entries(x: NumericMatrix, argument: str) -> None:
    if not x.data.size:
        raise RError(f"'{argument}' is empty: it has no {'columns' if len(x.data) else 'rows'}")


def finite_matrix(x: Any, argument: str = "x") -> NumericMatrix:
    """`numeric_matrix`, neither empty nor with a missing or infinite value."""
    require_entries(matrix := numeric_matrix(x, argument), argument)
    require_finite(matrix, argument)
    return matrix


def one_for_each(x: Any, argument: str, count: int, things: str = "columns") -> Floats:
    """`numeric_vector`, with a number for each of some things."""
    if len(numbers := numeric_vector(x, argument)) != count:
        raise RError(
            f"'{argument}' must have one value for each of the {count} {things}, but has {len(numbers)}"
        )
    return numbers


def as_weights(x: Any, argument: str, count: int, things: str = "rows") -> Floats:
    """A weight for each of some things, by default 1."""
    weights = np.ones(count) if x is None else one_for_each(x, argument, count, things)
    if not (np.isfinite(weights).all() and (weights >= 0).all() and weights.any()):
        fault = ", but one is infinite" * bool(np.isinf(weights).any())
        raise RError(f"'{argument}' must be finite, not negative, and not all zero{fault}")
    return weights


def _single(x: Any, argument: str, kind: str) -> Vector:
    value = as_atomic(x, argument, copy=False)
    if len(value) != 1:
        raise RError(f"'{argument}' must be {kind}, but has length {len(value)}")
    if storage.has_na(value._data):
        raise RError(f"'{argument}' must be {kind}, but is NA")
    return value


def as_number(x: Any, argument: str) -> float:
    """One number that is not NA, as a plain float."""
    if isinstance(x, float) and not math.isnan(x):
        return float(x)
    if isinstance(x, int):
        return as_float(x)
    if type(x) in ONES and not math.isnan(x._number):
        return float(x._number)
    return float(_numbers(_single(x, argument, "one number"), f"'{argument}'").item())


def as_finite(x: Any, argument: str, lowest: float = -math.inf, highest: float = math.inf) -> float:
    """One finite number, within any bounds."""
    if not math.isfinite(number := as_number(x, argument)):
        raise RError(f"'{argument}' must be finite")
    if not lowest <= number <= highest:
        bounds = f"between {lowest:g} and {highest:g}"
        if math.isinf(highest - lowest):
            bounds = f"at least {lowest:g}" if number < lowest else f"at most {highest:g}"
        raise RError(f"'{argument}' must be {bounds}, but is {number:g}")
    return number


def as_positive(x: Any, argument: str, or_zero: bool = False) -> float:
    if not (0 < (number := as_number(x, argument)) < math.inf or (or_zero and number == 0)):
        raise RError(f"'{argument}' must be positive{' or 0,' * or_zero} and finite, but is {number:g}")
    return number


def as_count(x: Any, argument: str, minimum: int = 0, maximum: int = LONGEST_VECTOR) -> int:
    """One whole number, as a plain int. A fraction is cut off, as R does."""
    if type(x) in PLAIN_NUMBERS and minimum <= x.real <= maximum:
        return int(x)
    if type(x) in ONES and minimum <= x._number <= maximum:
        return int(x._number)
    is_digits = isinstance(x, str) and x.isdecimal() and follows_r()
    number = float(x) if is_digits else as_number(x, argument)
    if not math.isfinite(number) or int(number) < minimum:
        raise RError(f"'{argument}' must be a finite number of at least {minimum}, but is {number:g}")
    if int(number) > maximum:
        raise RError(f"'{argument}' must be at most {maximum:g}, but is {number:g}")
    return int(number)


def as_digits(x: Any, argument: str = "digits", minimum: int = 0) -> int:
    """A number of significant digits to show."""
    return as_count(x, argument, minimum, maximum=22)


def shown_digits(digits: Any, fewer: int = 3, least: int = 3) -> int:
    """The digits of a print method, by default a few fewer than the option."""
    return max(least, settings["digits"] - fewer) if digits is None else as_digits(digits, minimum=1)


def confidence_level(level: Any, argument: str = "level") -> float:
    if not 0 < (chosen := as_number(level, argument)) < 1:
        raise RError(f"'{argument}' must be between 0 and 1, but is {chosen:g}")
    return chosen


def as_flag(x: Any, argument: str) -> bool:
    if isinstance(x, bool):
        return bool(x)
    given = _single(x, argument, "TRUE or FALSE")
    truth = storage.coerce(given.flat, "logical")[0]
    # Some of R's functions take 0.5 for TRUE, and some cut it off to FALSE.
    if truth < 0 or given.r_type == "double" and 0 < abs(given.flat[0]) < 1:
        raise RError(f"'{argument}' must be TRUE or FALSE, but is {x!r}")
    return bool(truth)


def as_text(x: Any, argument: str) -> str:
    """One string."""
    if isinstance(x, str):
        return x
    value = _single(x, argument, "one string")
    if not value.has_text:
        raise RError(f"'{argument}' must be a string, but is {value.r_class[0]}")
    return str(value.texts()[0])


def as_texts(x: Any, argument: str) -> list[str]:
    """Any number of strings, with numbers taken as text."""
    value = as_atomic(x, argument, copy=False)
    if value.is_na().any():
        raise RError(f"'{argument}' must be strings, but holds NA")
    return list(value.texts())


def as_choice(x: Any, argument: str, choices: Sequence[str]) -> str:
    """R's match.arg: the choice that a unique abbreviation stands for. All the choices mean the first."""
    if not isinstance(x, str) and (x is None or as_atomic(x, argument).texts().tolist() == list(choices)):
        return choices[0]
    found = completions(as_text(x, argument), choices)
    if len(found) != 1:
        raise RError(
            f"'{argument}' must be one of {', '.join(map(repr, choices))}, but is {as_text(x, argument)!r}"
        )
    return found[0]


def as_keywords(x: Any, argument: str) -> dict[str, Any]:
    """A list of arguments to pass on to another function, under their Python names. None gives none."""
    value = List() if x is None else as_value(x)
    if not isinstance(value, List) or (len(value) and value.r_names is None):
        raise RError(f"'{argument}' must be a list of named arguments")
    return {python_name(name): element for name, element in value.named_elements()}


def refuse_arguments(function: str, **given: Any) -> None:
    """Raise for R's arguments that we lack. Each is passed as whether the caller asked for it."""
    for name, was_asked in given.items():
        if was_asked:
            raise Unsupported(f"{function}() does not support this use of '{name}'")
