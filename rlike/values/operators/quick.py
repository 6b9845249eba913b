"""Operators on numbers that have no attributes and need no recycling, as loops have them at every step."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray
from rlike.values.operators.elements import ARITHMETIC, computed
from rlike.values.types import habits, hooks, storage
from rlike.values.types.array import Array, Table, plain_array
from rlike.values.types.scalars import COMPARISON, PLAIN_NUMBERS, Double, Integer, Method, Text, as_float
from rlike.values.types.single import ONES, Single
from rlike.values.types.storage import DOUBLE, has_na, quiet_context
from rlike.values.types.vector import Positions, Vector, plain_vector

_UFUNCS = {
    "+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "<": np.less, "<=": np.less_equal,
    ">": np.greater, ">=": np.greater_equal, "==": np.equal, "!=": np.not_equal,
}  # fmt: skip
_FLAT = frozenset((Vector, Positions))
_EXACT = 1 << 29
_square: Any = np.square
_new = object.__new__


def vector_operator(symbol: str, otherwise: Method, reflected: bool = False) -> Method:
    """An operator whose first operand, or second if `reflected`, is a vector or an array."""
    ufunc = None if symbol in COMPARISON else _UFUNCS.get(symbol)
    comparison = _UFUNCS[symbol] if symbol in COMPARISON else None
    is_power = symbol == "^" and not reflected
    is_equality = symbol in ("==", "!=")

    # A position moved by a constant is still one. Any other result is a plain vector's.
    plain_kinds = {Vector, Array} if symbol in "+-" and not reflected else {Vector, Array, Positions}

    def apply(x: Any, y: Any) -> Any:
        own, kind = type(x), type(y)
        if own not in plain_kinds or x.attributes or x._origin:
            return on_table(x, y) if own is Table else otherwise(x, y)
        a, model = x._data, x
        if (kind is own or (kind in _FLAT and own in _FLAT)) and not y.attributes and not y._origin:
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
            are_doubles = a.dtype is DOUBLE is b.dtype
        elif kind in PLAIN_NUMBERS:
            b = y.real if kind is Double or kind is float else as_float(y)
            are_doubles = a.dtype is DOUBLE
        elif kind is Single or (kind in ONES and a.dtype is DOUBLE):
            b, are_doubles = y._number * 1.0, a.dtype is DOUBLE
        elif (kind in _FLAT or kind is Array) and not y.attributes and not y._origin:
            # An array beside a vector as long as itself, or as its columns.
            model, b = x if own is Array else y, y._data
            if a.size == b.size > 1:
                a, b = a.reshape(model.shape, order="F"), b.reshape(model.shape, order="F")
            elif model._data.ndim == 2 and len(a) == len(b) > 1:
                a, b = (a, b[:, None]) if own is Array else (a[:, None], b)
            else:
                return otherwise(x, y)
            are_doubles = a.dtype is DOUBLE is b.dtype
        elif comparison and is_equality and (kind is str or kind is Text) and _is_known_text(a):
            return x.with_labels_only(comparison(a, np.array(str(y), object)).view(np.int8))
        else:
            return otherwise(x, y)
        if type(b) is float and b != b:
            return otherwise(x, y)
        if ufunc and are_doubles:
            data = quiet_context().run(ufunc, b, a) if reflected else quiet_context().run(ufunc, a, b)
        elif is_power and are_doubles and type(b) is float and b == 2:
            data = quiet_context().run(np.square, a)
        elif comparison and type(b) is float and b == b and a.dtype.kind in "if" and not has_na(a):
            data = (comparison(b, a) if reflected else comparison(a, b)).view(np.int8)
        else:
            b = (
                np.array([b], dtype=np.int32 if kind is Integer and abs(b) < 2**31 else float)
                if type(b) is float
                else b
            )
            data = _on_any(symbol, b, a) if reflected else _on_any(symbol, a, b)
        if type(model) is Array:
            return plain_array(data, model._dimnames, model.axis_names)
        if model.r_names is not None and not len(data):
            return otherwise(x, y)
        result = _new(Vector)
        result._data, result.r_names, result.attributes = data, model.r_names, {}
        return result

    def on_table(x: Any, y: Any) -> Any:
        """Arithmetic keeps the class."""
        is_plain = type(y) in PLAIN_NUMBERS or (
            type(y) is Vector and not y.attributes and len(y) in (1, len(x))
        )
        if not is_plain or len(x) < 2 or x.attributes or x._origin or "table" in hooks.overloaded:
            return otherwise(x, y)
        result = apply(plain_array(x._data, x._dimnames, x.axis_names), y)
        if symbol in ARITHMETIC and type(result) is Array:
            result.__class__ = Table
        return result

    return _on_doubles(ufunc, apply, reflected) if ufunc else _squaring(apply) if is_power else apply


def _on_doubles(ufunc: np.ufunc, otherwise: Method, reflected: bool) -> Method:
    """The commonest case in the fewest steps: a vector of doubles, with another as long or with a number."""
    may_be_sum = ufunc is np.add and reflected

    def apply(x: Any, y: Any) -> Any:
        if may_be_sum and type(y) is int and x._is_column:
            habits.ColumnSums.check_addition()
        if type(x) is not Vector or (a := x._data).dtype is not DOUBLE or x.attributes or x._origin:
            return otherwise(x, y)
        kind, names = type(y), x.r_names
        if kind is Vector:
            if len(b := y._data) != len(a) or b.dtype is not DOUBLE or y.attributes or y._origin:
                return otherwise(x, y)
            names = y.r_names if names is None else names
        elif kind is Single:
            b = y._number
        elif kind is Double or kind is float or (kind is int and -_EXACT < y < _EXACT):
            b = y.real * 1.0
        else:
            return otherwise(x, y)
        if (kind is not Vector and b != b) or not len(a):
            return otherwise(x, y)
        result = _new(Vector)
        result._data = quiet_context().run(ufunc, b, a) if reflected else quiet_context().run(ufunc, a, b)
        result.r_names, result.attributes = names, {}
        return result

    return apply


def _squaring(otherwise: Method) -> Method:
    def apply(x: Any, y: Any) -> Any:
        if type(y) is not int or y != 2 or type(x) is not Vector or x.attributes or x._origin:
            return otherwise(x, y)
        if (a := x._data).dtype is not DOUBLE or not len(a):
            return otherwise(x, y)
        return plain_vector(quiet_context().run(_square, a), x.r_names)

    return apply


def _is_known_text(a: AnyArray) -> bool:
    return a.dtype.kind == "O" and a.ndim == 1 and len(a) > 0 and None not in a.tolist()


def _on_any(symbol: str, a: AnyArray, b: AnyArray) -> AnyArray:
    if symbol in _UFUNCS and a.dtype.kind in "if" and b.dtype.kind in "if" and not (has_na(a) or has_na(b)):
        if symbol in COMPARISON:
            return _UFUNCS[symbol](a, b).view(np.int8)
        if symbol == "/" or DOUBLE in (a.dtype, b.dtype):
            return storage.quietly(_UFUNCS[symbol], a, b)  # type: ignore[no-any-return]
    if symbol == "^" and a.dtype is DOUBLE is b.dtype and b.size == 1 and b.item() != 2:
        return storage.quietly(ARITHMETIC[symbol], a, b)  # type: ignore[no-any-return]
    return computed(symbol, a, b)
