"""Operators of the vectors of one, on Python's numbers. Anything unusual goes to the rules for vectors."""

from __future__ import annotations

import operator
from typing import Any

from rlike.values.operators.quick import vector_operator
from rlike.values.types.array import Array
from rlike.values.types.scalars import (
    COMPARISON,
    DOUBLE_TYPES,
    ON_NUMBERS,
    PLAIN_NUMBERS,
    UNUSUAL,
    Integer,
    Logical,
    Method,
    with_quick_operators,
)
from rlike.values.types.single import (
    UNSTORED,
    Single,
    SingleInteger,
    SinglePosition,
    SingleTruth,
    single_truth,
)
from rlike.values.types.storage import LARGEST_INTEGER
from rlike.values.types.vector import Positions, Vector

_INTEGERS = frozenset((Integer, Logical, bool))
_COMPARABLE, _LONGER = PLAIN_NUMBERS | _INTEGERS, frozenset((Vector, Array, Positions))
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def _beside_others(symbol: str, otherwise: Method, reflected: bool) -> Method:
    """Python asks a subclass first, so a longer vector on either side arrives here."""
    if symbol in COMPARISON:
        of_vector = vector_operator(_MIRRORED.get(symbol, symbol), lambda y, x: otherwise(x, y))
    else:
        of_vector = vector_operator(symbol, lambda y, x: otherwise(x, y), not reflected)
    return lambda x, y: of_vector(y, x) if type(y) in _LONGER else otherwise(x, y)


def _single_operator(symbol: str, general: Method, reflected: bool) -> Method:
    """An operator for any of them."""
    rule, otherwise = COMPARISON.get(symbol) or ON_NUMBERS[symbol], _beside_others(symbol, general, reflected)
    is_power, may_move = symbol == "^", symbol in "+-" and not reflected

    def compare(x: Any, y: Any) -> Any:
        if type(y) in UNSTORED:
            a, b = x._number, y._number
        elif type(y) in _COMPARABLE:
            a, b = x._number, y.real
        else:
            return otherwise(x, y)
        if a != a or b != b:
            return otherwise(x, y)
        result = SingleTruth()
        result._number = rule(a, b)
        return result

    def calculate(x: Any, y: Any) -> Any:
        kind, a = type(y), x._number * 1.0 if is_power else x._number
        try:
            if kind in UNSTORED:
                b = y._number
            elif kind in DOUBLE_TYPES:
                b = y.real * 1.0
            elif kind in _INTEGERS and abs(y.real) <= LARGEST_INTEGER:
                b = y.real
            else:
                return otherwise(x, y)
            number = rule(b * 1.0 if is_power else b, a) if reflected else rule(a, b)
        except UNUSUAL:
            return otherwise(x, y)
        if type(number) is int and abs(number) > LARGEST_INTEGER:
            return otherwise(x, y)
        # A position moved by a constant is still a position.
        if may_move and type(x) is SinglePosition and isinstance(y, int):
            result: Any = SinglePosition()
        else:
            result = SingleInteger() if type(number) is int else Single()
        result._number = number
        return result

    return compare if symbol in COMPARISON else calculate


def _double_operator(symbol: str, general: Method, reflected: bool) -> Method:
    """The same for a `Single`, whose result is always another."""
    otherwise = _single_operator(symbol, general, reflected)
    if symbol in COMPARISON:
        return otherwise
    rule, is_power = ON_NUMBERS[symbol], symbol == "^"

    def forward(x: Single, y: Any) -> Any:
        result, kind = Single(), type(y)
        try:
            if kind is Single:
                result._number = rule(x._number, y._number)
            elif kind is int or kind is float:
                result._number = x._number * x._number if is_power and y == 2 else rule(x._number, y)
            elif kind in PLAIN_NUMBERS:
                result._number = rule(x._number, y.real)
            else:
                return otherwise(x, y)
        except UNUSUAL:
            return otherwise(x, y)
        return result

    def backward(x: Single, y: Any) -> Any:
        if type(y) in PLAIN_NUMBERS:
            result = Single()
            try:
                result._number = rule(y * 1.0 if type(y) is int else float(y), x._number)
                return result
            except UNUSUAL:
                pass
        return otherwise(x, y)

    return backward if reflected else forward


def _connective(rule: Method, otherwise: Method) -> Method:
    def connect(x: SingleTruth, y: Any) -> Any:
        is_truth = type(y) is SingleTruth or isinstance(y, bool)
        return single_truth(rule(x._number, bool(y))) if is_truth else otherwise(x, y)

    return connect


def install() -> None:
    """Give the classes their operators."""
    for cls in UNSTORED:
        with_quick_operators(cls, _double_operator if cls is Single else _single_operator)
    for name, rule in (("and", operator.and_), ("or", operator.or_)):
        for method in (f"__{name}__", f"__r{name}__"):
            setattr(SingleTruth, method, _connective(rule, getattr(Vector, method)))
