"""Operators on numbers that have no attributes and need no recycling, as loops have them at every step."""

from __future__ import annotations

import functools
import math
from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray
from rlike.values.interop.items import unstored
from rlike.values.operators.elements import ARITHMETIC, computed
from rlike.values.types import habits, hooks, storage
from rlike.values.types.array import Array, Table, plain_array
from rlike.values.types.scalars import (
    COMPARISON,
    DOUBLE_TYPES,
    METHOD_NAMES,
    PLAIN_NUMBERS,
    Double,
    Logical,
    Method,
    Text,
    as_float,
)
from rlike.values.types.single import UNSTORED, Single, single_truth
from rlike.values.types.storage import DOUBLE, INTEGER, LARGEST_INTEGER, LOGICAL, has_na, quiet_context
from rlike.values.types.vector import Positions, Vector

_UFUNCS = {
    "+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "<": np.less, "<=": np.less_equal,
    ">": np.greater, ">=": np.greater_equal, "==": np.equal, "!=": np.not_equal,
}  # fmt: skip
_FLAT, _SHAPED = frozenset((Vector, Positions)), frozenset((Array, Table))
_NUMBERS, _TRUTHS = PLAIN_NUMBERS | UNSTORED, (bool, Logical)
_square: Any = np.square
_new, _array = object.__new__, np.array


def vector_operator(symbol: str, otherwise: Method, reflected: bool = False) -> Method:
    """An operator whose first operand, or second if `reflected`, is a vector or an array."""
    ufunc, is_arithmetic = _UFUNCS.get(symbol), symbol in "+-*/"
    is_equality, method = symbol in ("==", "!="), f"__{'r' * reflected}{METHOD_NAMES.get(symbol)}__"

    # A position moved by a constant is still one. Any other result is a plain vector's.
    plain_kinds = {Vector, Array} if symbol in "+-" and not reflected else {Vector, Array, Positions}

    def apply(x: Any, y: Any) -> Any:
        own, kind = type(x), type(y)
        if own in _FLAT and len(x._data) == 1 and symbol in METHOD_NAMES and (one := unstored(x)) is not x:
            return getattr(one, method)(y) if kind in _NUMBERS or kind is Vector else otherwise(x, y)
        if own not in plain_kinds or x.attributes or x._origin:
            return on_marked(x, y) if own in _SHAPED else otherwise(x, y)
        if kind in _SHAPED and (kind is Table or y.attributes):
            return on_marked(x, y)
        a, model = x._data, x
        if kind in _NUMBERS or kind in _TRUTHS:
            number = y._number if kind in UNSTORED else y.real
            if isinstance(number, float):
                if number != number:
                    return otherwise(x, y)
                b = np.array(number)
            elif a.dtype is DOUBLE or kind in DOUBLE_TYPES:
                b = _constant(number)
            else:
                b = np.array(number, INTEGER if abs(number) <= LARGEST_INTEGER else DOUBLE)
            if a.dtype.kind == "O":
                return otherwise(x, y)
        elif (kind is own or (kind in _FLAT and own in _FLAT)) and not y.attributes and not y._origin:
            b = y._data
            if own is Array:
                if a.shape != b.shape:
                    return otherwise(x, y)
                model = x if x.has_dimnames else y
            elif len(a) == len(b):
                model = y if x.r_names is None else x
            elif len(a) == 1:
                model = y
            elif len(b) != 1:
                return otherwise(x, y)
        elif (kind in _FLAT or kind is Array) and not y.attributes and not y._origin:
            # An array beside a vector as long as itself, or as its columns.
            model, b = x if own is Array else y, y._data
            if a.size == b.size > 1:
                a, b = a.reshape(model.shape, order="F"), b.reshape(model.shape, order="F")
            elif model._data.ndim == 2 and len(a) == len(b) > 1:
                a, b = (a, b[:, None]) if own is Array else (a[:, None], b)
            else:
                return otherwise(x, y)
        elif is_equality and (kind is str or kind is Text) and _is_known_text(a):
            if len(a) == 1 and own is Vector and x.r_names is None:
                return single_truth(COMPARISON[symbol](a.item(), str(y)))
            return x.with_labels_only(_UFUNCS[symbol](a, np.array(str(y), object)).view(LOGICAL))
        else:
            return otherwise(x, y)
        if reflected:
            a, b = b, a
        if is_arithmetic and a.dtype is DOUBLE is b.dtype:
            data = quiet_context().run(_UFUNCS[symbol], a, b)
        else:
            data = _on_any(symbol, a, b)
        if type(model) is Array:
            return plain_array(data, model._dimnames, model.axis_names)
        if model.r_names is not None and not len(data):
            return otherwise(x, y)
        result = _new(Vector)
        result._data, result.r_names, result.attributes = data, model.r_names, {}
        return result

    def on_marked(x: Any, y: Any) -> Any:
        """Of a table, or of an array with attributes, such as `scale` leaves. Arithmetic keeps both."""
        sides = [each for each in (x, y) if type(each) not in _NUMBERS]
        for each in sides:
            is_bare = type(each) is Vector and not each.attributes
            if not (is_bare or (type(each) in _SHAPED and "class" not in each.attributes)) or each._origin:
                return otherwise(x, y)
        shapes = {each.shape for each in sides if type(each) in _SHAPED}
        shape = shapes.pop()
        size = math.prod(shape)
        fits = all(type(each) in _SHAPED or len(each) in (1, size, shape[0]) for each in sides)
        if shapes or size < 2 or not fits or "table" in hooks.overloaded:
            return otherwise(x, y)
        bare = (plain_array(v._data, v._dimnames, v.axis_names) if type(v) in _SHAPED else v for v in (x, y))
        result = apply(*bare)
        if symbol in ARITHMETIC and type(result) is Array:
            for each in sides if reflected else sides[::-1]:
                result.attributes.update(each.attributes)
            result.__class__ = Table if Table in map(type, sides) else Array
        return result

    if symbol == "^" and not reflected:
        return _squaring(apply)
    return _on_doubles(ufunc, apply, reflected, symbol in COMPARISON) if ufunc else apply


def _on_doubles(ufunc: np.ufunc, otherwise: Method, reflected: bool, compares: bool) -> Method:
    """The commonest case in the fewest steps: a vector of doubles, with another as long or with a number."""
    may_be_sum = ufunc is np.add and reflected

    def apply(x: Any, y: Any) -> Any:
        if may_be_sum and type(y) is int and x._is_column:
            habits.ColumnSums.check_addition()
        if type(x) is not Vector or (a := x._data).dtype is not DOUBLE or x.attributes or x._origin:
            return otherwise(x, y)
        kind, names = type(y), x.r_names
        if (length := len(a)) < 2 and (names is None or not length):
            return otherwise(x, y)
        if kind is Vector:
            if len(b := y._data) != length or b.dtype is not DOUBLE or y.attributes or y._origin:
                return otherwise(x, y)
            names = y.r_names if names is None else names
        elif kind is Double or kind is float or kind is Single:
            if (number := y._number if kind is Single else y.real) != number:
                return otherwise(x, y)
            b = _array(number)
        elif kind in PLAIN_NUMBERS:
            b = _constant(y.real)
        else:
            return otherwise(x, y)
        result = _new(Vector)
        if not compares:
            result._data = quiet_context().run(ufunc, b, a) if reflected else quiet_context().run(ufunc, a, b)
        elif has_na(a) or (kind is Vector and has_na(b)):
            return otherwise(x, y)
        else:
            result._data = ufunc(a, b).view(LOGICAL)
        result.r_names, result.attributes = names, {}
        return result

    return apply


@functools.lru_cache(256)
def _constant(whole: int) -> AnyArray:
    return np.array(as_float(whole))


def _squaring(otherwise: Method) -> Method:
    def apply(x: Any, y: Any) -> Any:
        if type(y) is not int or y != 2 or type(x) is not Vector or x.attributes or x._origin:
            return otherwise(x, y)
        if (a := x._data).dtype is not DOUBLE or len(a) < 2:
            return otherwise(x, y)
        result = _new(Vector)
        result._data, result.r_names, result.attributes = quiet_context().run(_square, a), x.r_names, {}
        return result

    return apply


def _is_known_text(a: AnyArray) -> bool:
    return a.dtype.kind == "O" and a.ndim == 1 and len(a) > 0 and None not in a.tolist()


def _on_any(symbol: str, a: AnyArray, b: AnyArray) -> AnyArray:
    """One side may have no dimensions, as NumPy starts sooner on that than on a number or a vector of one."""
    if a.dtype.kind in "if" and b.dtype.kind in "if":
        if symbol in COMPARISON:
            if not ((a.ndim and has_na(a)) or (b.ndim and has_na(b))):
                return _UFUNCS[symbol](a, b).view(LOGICAL)
        elif symbol in "/^" or (symbol in "+-*" and (a.dtype is DOUBLE or b.dtype is DOUBLE)):
            a, b = storage.coerce(a, "double"), storage.coerce(b, "double")
            if symbol == "^" and a.ndim and b.size == 1 and b.item() == 2:
                symbol, b = "*", a
            return quiet_context().run(ARITHMETIC[symbol], a, b)  # type: ignore[no-any-return]
    return computed(symbol, a if a.ndim else a[None], b if b.ndim else b[None])
