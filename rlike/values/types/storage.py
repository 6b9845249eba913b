"""How R's five atomic types lie in NumPy arrays, with their NAs, and the coercions between them.

Logical is int8 and integer int32, each with its lowest value as NA. Double is float64, whose NA is a
NaN with R's payload. Character is an object array of str, with None as NA.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray, Bools, Floats, Ints
from rlike.numeric.execution.quiet import quiet_context as quiet_context
from rlike.numeric.execution.quiet import quietly as quietly
from rlike.numeric.execution.row_blocks import CELLS_IN_A_SIMPLE_JOB
from rlike.numeric.execution.threads import blocks, in_threads
from rlike.numeric.vectors import digits
from rlike.values.conditions import RError, warn
from rlike.values.settings import settings

TYPES = ("logical", "integer", "double", "complex", "character")
DTYPES = dict(zip(TYPES, map(np.dtype, (np.int8, np.int32, np.float64, np.complex128, object))))
_TYPE_OF_DTYPE = {dtype: name for name, dtype in DTYPES.items()}

LARGEST_INTEGER = 2**31 - 1
_NA_PAYLOAD = 1954
NA_DOUBLE = float(np.array(0x7FF8 << 48 | _NA_PAYLOAD, dtype=np.uint64).view(np.float64))
NA_OF: dict[str, Any] = dict(zip(TYPES, (-128, -(2**31), NA_DOUBLE, complex(NA_DOUBLE, NA_DOUBLE), None)))

_TRUTH = dict.fromkeys(("TRUE", "true", "T", "True"), 1) | dict.fromkeys(("FALSE", "false", "F", "False"), 0)
_DECIMAL = re.compile(r"[+-]?((\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|(?i:inf|infinity|nan))", re.ASCII)
_IMAGINARY = re.compile(rf"({_DECIMAL.pattern}(?=[+-]))?{_DECIMAL.pattern}i", re.ASCII)
_HEXADECIMAL = re.compile(r"[+-]?0[xX][0-9a-fA-F]+\.?[0-9a-fA-F]*([pP][+-]?\d+)?")

# Python's lists are the quicker for fewer elements than this.
_FEW = 100
# Below this a copy takes less time than a NumPy call takes to start.
_SHORT = 1000
NA_BYTE = NA_OF["logical"] % 256
LOGICAL, INTEGER, DOUBLE = DTYPES["logical"], DTYPES["integer"], DTYPES["double"]
_LOWEST = {DTYPES[name]: NA_OF[name] for name in ("logical", "integer")}


def type_of(data: AnyArray) -> str:
    return _TYPE_OF_DTYPE[data.dtype]


def common_type(types: Iterable[str]) -> str:
    found = "logical"
    for each in types:
        if each != found and TYPES.index(each) > TYPES.index(found):
            found = each
    return found


def stored(data: AnyArray) -> AnyArray:
    """An array of ours in one of the five storage types. int8 is taken to be logical already."""
    if data.dtype in _TYPE_OF_DTYPE:
        return data
    kind = data.dtype.kind
    if kind == "b":
        return data.view(np.int8)
    if kind in "iu":
        return data.astype(np.int32 if largest_magnitude(data) <= LARGEST_INTEGER else np.float64)
    if kind in "fc":
        return data.astype(np.float64 if kind == "f" else np.complex128)
    if kind in "UT":
        return data.astype(object)
    raise RError(f"cannot use an array of type {data.dtype}: convert it to numbers or text first")


def strings(items: Iterable[str | None]) -> AnyArray:
    """Character storage for some text."""
    return np.fromiter(items, object, len(items) if type(items) is list else -1)


def missing(r_type: str, shape: int | tuple[int, ...]) -> AnyArray:
    return np.full(shape, NA_OF[r_type], dtype=DTYPES[r_type], order="F")


def is_na(data: AnyArray) -> Bools:
    """Where values are NA or NaN."""
    return np.asarray(np.isnan(data) if data.dtype.kind in "fc" else data == NA_OF[type_of(data)])


def has_na(data: AnyArray) -> bool:
    """Whether any value is NA or NaN."""
    if 0 < data.size < _SHORT:
        if data.dtype is DOUBLE:
            return (lowest := data.item(data.argmin())) != lowest  # type: ignore[no-any-return]
        if data.dtype is LOGICAL:
            return NA_BYTE in data.tobytes()
        if data.dtype is INTEGER:
            return data.item(data.argmin()) < -LARGEST_INTEGER  # type: ignore[no-any-return]
    if data.dtype.kind in "cO" or not data.size:
        is_few_texts = data.dtype.kind == "O" and data.ndim == 1 and len(data) < _FEW
        return None in data.tolist() if is_few_texts else bool(is_na(data).any())
    # argmin stops at the first NaN, an integer NA is the lowest value, and no reduction starts sooner.
    flat = data if data.ndim == 1 else data.ravel(order="K")
    if len(flat) > CELLS_IN_A_SIMPLE_JOB:
        return any(in_threads(lambda part: has_na(flat[part]), blocks(len(flat), CELLS_IN_A_SIMPLE_JOB)))
    lowest = flat.item(flat.argmin())
    return bool(lowest != lowest or (lowest < 0 and lowest == _LOWEST.get(data.dtype)))


def extremes(numbers: AnyArray) -> tuple[Any, Any]:
    """The lowest and highest of flat numbers: NaN if any is, and two zeros if there are none."""
    return (numbers.item(numbers.argmin()), numbers.item(numbers.argmax())) if len(numbers) else (0, 0)


def is_true_na(data: AnyArray) -> Bools:
    """Where values are NA, and not merely NaN."""
    if data.dtype.kind == "c":
        return is_true_na(data.real) | is_true_na(data.imag)
    if data.dtype.kind != "f":
        return is_na(data)
    bits = np.asarray(data).view(np.uint64)
    return np.asarray(np.isnan(data) & (bits & np.uint64(0xFFFFFFFF) == _NA_PAYLOAD))


def first_true_na(flat: AnyArray) -> int:
    """The position of the first NA that is not merely NaN, or else the length."""
    found = is_true_na(flat)
    return int(found.argmax()) if found.any() else len(flat)


def largest_magnitude(integers: Ints) -> int:
    """The largest absolute value among integers, where NA's is one more than any other's."""
    lowest, highest = extremes(integers.ravel(order="K"))
    return int(max(highest, -lowest))


def with_na(data: AnyArray, where: Bools) -> AnyArray:
    """`data` in storage form, with NA at the marked places. It may be changed in place."""
    data = stored(data)
    if np.count_nonzero(where):
        data[where] = NA_OF[type_of(data)]
    return data


def take(data: AnyArray, positions: Ints, axis: int = 0) -> AnyArray:
    """A copy of the entries at 0-based positions, with NA for -1 and past the end."""
    extent = data.shape[axis]
    lowest, highest = extremes(positions)
    if lowest >= 0 and highest < extent:
        return take_within(data, positions, axis)
    before: tuple[Any, ...] = (slice(None),) * axis
    known = (positions >= 0) & (positions < extent)
    result = missing(type_of(data), (*data.shape[:axis], len(positions), *data.shape[axis + 1 :]))
    result[(*before, known)] = data[(*before, positions[known])]
    return result


def take_within(data: AnyArray, positions: Ints, axis: int = 0) -> AnyArray:
    """The same, where all are in range."""
    # `take` is the quicker, but first copies an array that is not in C's order.
    if (flags := data.flags).c_contiguous:
        return data.take(positions, axis)
    if flags.f_contiguous:
        return data.T.take(positions, -1 - axis).T
    before: tuple[Any, ...] = (slice(None),) * axis
    return np.asarray(data[(*before, positions)])


def recycled(data: AnyArray, length: int) -> AnyArray:
    """A flat array repeated or cut to a length; an empty one gives NA."""
    if len(data) >= length:
        return data[:length]
    if len(data) == 0:
        return missing(type_of(data), length)
    if len(data) == 1:
        return data.repeat(length)
    return data[None].repeat(-(-length // len(data)), axis=0).ravel()[:length]


def concatenated(pieces: list[AnyArray]) -> AnyArray:
    """Flat arrays end to end, in the type that holds them all."""
    types = {piece.dtype for piece in pieces}
    if len(types) > 1:
        r_type = common_type(_TYPE_OF_DTYPE[dtype] for dtype in types)
        pieces = [coerce(piece, r_type) for piece in pieces]
    return np.concatenate(pieces)


def coerce(data: AnyArray, r_type: str) -> AnyArray:
    """`data` as another type, keeping NA. It is returned as it is when the type is right already."""
    source = _TYPE_OF_DTYPE[data.dtype]
    if source == r_type:
        return data
    if r_type == "double" and data.dtype.kind == "i" and not has_na(data):
        return data.astype(DOUBLE)
    if r_type == "character":
        return _to_text(data)
    if source == "character":
        if r_type == "logical":
            truths = [_TRUTH.get(text, NA_OF["logical"]) for text in data.flat]
            return np.array(truths, dtype=np.int8).reshape(data.shape)
        if r_type == "complex":
            return np.array([_to_complex(text) for text in data.flat], np.complex128).reshape(data.shape)
        return coerce(_to_numbers(data), r_type)
    if source == "complex" and r_type != "logical":
        if np.nan_to_num(data.imag).any():
            warn("imaginary parts were discarded")
        return coerce(data.real.copy(), r_type)
    if r_type == "integer" and source == "double":
        return _to_integers(data)
    if r_type == "complex":
        return coerce(data, "double").astype(np.complex128)
    converted = (data != 0).view(np.int8) if r_type == "logical" else data.astype(DTYPES[r_type])
    return with_na(converted, is_na(data)) if has_na(data) else converted


def _to_integers(data: Floats) -> AnyArray:
    limit = LARGEST_INTEGER + 1
    if data.min(initial=0) > -limit and data.max(initial=0) < limit:
        return data.astype(np.int32)
    if (np.abs(data) >= limit).any():
        warn("values outside the integer range became NA")
    return np.where(np.abs(data) < limit, data, NA_OF["integer"]).astype(np.int32)


def parse_number(text: str) -> float | None:
    """The number that R reads in a piece of text, if there is one."""
    text = text.strip()
    if _DECIMAL.fullmatch(text):
        return float(text)
    return float.fromhex(text) if _HEXADECIMAL.fullmatch(text) else None


def _to_numbers(data: AnyArray) -> Floats:
    texts = data.ravel().tolist()
    numbers = [None if text is None else parse_number(text) for text in texts]
    if any(
        n is None and text is not None and text.strip() not in ("", "NA") for n, text in zip(numbers, texts)
    ):
        warn("NAs introduced by coercion")
    return np.array([NA_DOUBLE if n is None else n for n in numbers], dtype=float).reshape(data.shape)


def _to_complex(text: str | None) -> complex:
    if text is not None and _IMAGINARY.fullmatch(text.strip()):
        return complex(text.strip()[:-1] + "j")
    return complex(_to_numbers(np.array([text], object))[0])


def number_text(number: float) -> str:
    """A number as as.character writes it: up to 15 significant digits."""
    return digits.number_text(number, settings["scipen"])


def _complex_text(number: complex) -> str:
    return f"{number_text(number.real)}{'-' if number.imag < 0 else '+'}{number_text(abs(number.imag))}i"


_WRITERS: dict[str, Any] = {
    "logical": lambda truth: "TRUE" if truth else "FALSE",
    "integer": repr,
    "double": number_text,
    "complex": _complex_text,
}


def _to_text(data: AnyArray) -> AnyArray:
    # In a long vector, each distinct value is written once.
    is_long = data.size > (20 if data.dtype.kind in "fc" else _FEW)
    distinct, where = np.unique(data.ravel(), return_inverse=True) if is_long else (data.ravel(), ...)
    text = strings([*map(_WRITERS[type_of(data)], distinct.tolist())])[where].reshape(data.shape)
    return with_na(text, is_true_na(data)) if has_na(data) else text
