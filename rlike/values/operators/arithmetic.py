"""R's operators: recycling, NA, and which attributes survive."""

from __future__ import annotations

from typing import Any, cast

import numpy as np

from rlike.numeric.arrays import AnyArray
from rlike.values.conditions import RError, warn
from rlike.values.interop.alignment import lined_up
from rlike.values.interop.from_python import as_value, is_pandas, unboxed
from rlike.values.operators.elements import ARITHMETIC, computed
from rlike.values.operators.matrix_product import matrix_product
from rlike.values.operators.quick import vector_operator
from rlike.values.types import hooks, storage
from rlike.values.types.array import Array, Table, describe_shape
from rlike.values.types.classed import Classed
from rlike.values.types.frame import DataFrame
from rlike.values.types.lists import List
from rlike.values.types.scalars import COMPARISON, FALSE, PLAIN_NUMBERS, TRUE, Logical, number_operator
from rlike.values.types.single import SingleTruth
from rlike.values.types.vector import Positions, Value, Vector, plain_vector

OPERATORS = frozenset((*ARITHMETIC, *COMPARISON, "&", "|", "%*%"))
_ON_NUMBERS = {
    symbol: number_operator(symbol, lambda *_: NotImplemented) for symbol in (*ARITHMETIC, *COMPARISON)
}
_ON_VECTORS = {symbol: vector_operator(symbol, lambda *_: NotImplemented) for symbol in OPERATORS - {"%*%"}}


def binary(symbol: str, left: Any, right: Any) -> Any:
    """Apply one of R's binary operators, named by its R symbol."""
    result = NotImplemented
    if type(left) in PLAIN_NUMBERS and type(right) in PLAIN_NUMBERS:
        result = _ON_NUMBERS[symbol](left, right) if symbol in _ON_NUMBERS else result
    elif type(left) in (Vector, Array) and symbol in _ON_VECTORS:
        result = _ON_VECTORS[symbol](left, right)
    return in_general(symbol, left, right) if result is NotImplemented else result


def in_general(symbol: str, left: Any, right: Any) -> Any:
    """An operator by the full rules, which serve any operands."""
    if symbol == "%*%":
        return matrix_product(left, right)
    if (result := hooks.by_method(symbol, left, right)) is not NotImplemented:
        return result
    x, y = as_value(left, copy=False), as_value(right, copy=False)
    if y is not right and is_pandas(right):
        y = lined_up(y, x)
    elif x is not left and is_pandas(left):
        x = lined_up(x, y)
    if isinstance(x, DataFrame) or isinstance(y, DataFrame):
        return _on_frames(symbol, x, y)
    result = _on_vectors(symbol, _operand(symbol, x), _operand(symbol, y))
    # A position moved by a constant is still a position.
    if symbol in "+-" and isinstance(x, Positions) and isinstance(right, int):
        return Positions(result.data, result.r_names)
    return unboxed(result, left, right)


def _operand(symbol: str, x: Value) -> Vector:
    if isinstance(x, Vector):
        return x
    if symbol in ("==", "!=") and x.r_type in ("symbol", "language"):
        return Vector(storage.strings([str(x).strip("`")]))
    if symbol in COMPARISON and isinstance(x, List) and all(len(as_value(item)) == 1 for item in x):
        flat = as_value([as_value(item)[[1]] for item in x])
        assert isinstance(flat, Vector)
        return Vector(flat.data, x.r_names)
    raise RError(f"'{symbol}' needs numbers, but was given a {x.r_class[0]}")


def _on_vectors(symbol: str, x: Vector, y: Vector) -> Vector:
    if isinstance(x, Classed) or isinstance(y, Classed):
        return (x if isinstance(x, Classed) else cast(Classed, y)).operate(symbol, x, y).traced(y).traced(x)
    if _is_one_cell_beside_vector(x, y) or _is_one_cell_beside_vector(y, x):
        if symbol not in ARITHMETIC:
            raise RError(f"'{symbol}' cannot pair a 1 x 1 matrix with a longer vector: use drop() on it")
        warn("a 1 x 1 matrix was recycled along a vector: use drop() on it")
        x, y = (Vector(v.flat, attributes=v.attributes) for v in (x, y))
    model, a, b = aligned(x, y)
    data = computed(symbol, a, b)
    if (
        symbol in ARITHMETIC
        and data.shape == (0,)
        and x.r_names is None
        and type(model) in (Vector, Positions)
    ):
        # An empty result takes names from the left only.
        model = Vector(model._data, None, model.attributes)
    if symbol in ("+", "*") and a.dtype == b.dtype == np.float64 and min(a.size, b.size) == 1 < data.size:
        # Where a single NaN meets a vector's NA, or the reverse, R keeps the vector's.
        single, whole = (a, b) if a.size == 1 else (b, a)
        data = np.where(np.isnan(whole), whole, data) if np.isnan(single.item()) else data
    if symbol in ARITHMETIC and not isinstance(model, Positions):
        result = model.with_data(data)
        for side in (x, y):
            if side.attributes and side is not model and len(side) == len(model):
                result.attributes = (
                    result.attributes | side.attributes if side is x else side.attributes | result.attributes
                )
        return result
    return model.with_labels_only(data)


def _is_one_cell_beside_vector(x: Vector, y: Vector) -> bool:
    return isinstance(x, Array) and x.ndim > 1 and len(x) == 1 < len(y) and not isinstance(y, Array)


def aligned(x: Vector, y: Vector) -> tuple[Vector, AnyArray, AnyArray]:
    """The operand that lends its attributes, and both operands' data ready to broadcast."""
    if isinstance(x, Array) and isinstance(y, Array) and x.shape != y.shape:
        raise RError(f"the arrays do not conform: {describe_shape(x)} and {describe_shape(y)}")
    length = max(len(x), len(y)) if len(x) and len(y) else 0
    candidates = [v for v in (x, y) if len(v) == length]
    for v in (x, y):
        if isinstance(v, Array) and 1 < len(v) < length:
            raise RError(f"a vector of length {length} is longer than the {describe_shape(v)} array")
    if length and length % min(len(x), len(y)):
        warn(f"the longer length, {length}, is not a multiple of the shorter, {min(len(x), len(y))}")
    model = max(candidates, key=_richness)
    if (
        isinstance(model, Array)
        and not isinstance(model, Table)
        and any(isinstance(v, Table) for v in candidates)
    ):
        model = Table(model._data, model.dimnames, model.axis_names)
    return model, spread_over(x, model.shape), spread_over(y, model.shape)


def _richness(x: Vector) -> tuple[bool, ...]:
    if isinstance(x, Array):
        return True, x.has_dimnames, False, x._origin is not None
    return False, x.r_names is not None, bool(x.attributes), x._origin is not None


def spread_over(x: Vector, shape: tuple[int, ...]) -> AnyArray:
    """The data, recycled down the columns of a shape or ready to broadcast to it. It must not be kept."""
    # Reading _data leaves x free to be assigned in place; every result is a new array.
    data = x._data
    if data.shape == shape:
        return data
    if data.size == 1:
        return data.reshape(1) if all(shape) else data.reshape(1)[:0].reshape(shape)
    if len(shape) == 2 and data.shape == shape[:1]:
        return data[:, None]
    return storage.recycled(data.ravel(order="F"), int(np.prod(shape))).reshape(shape, order="F")


def _on_frames(symbol: str, x: Value, y: Value) -> Value:
    frame = x if isinstance(x, DataFrame) else y
    assert isinstance(frame, DataFrame)
    pairs = zip(_columns_like(frame, x), _columns_like(frame, y))
    result = frame.with_columns([_on_vectors(symbol, a, b) for a, b in pairs])
    return result if symbol in ARITHMETIC else result.to_matrix()


def _columns_like(frame: DataFrame, x: Value) -> list[Vector]:
    height, width = frame.n_rows, len(frame)
    if isinstance(x, DataFrame) and (x.n_rows, len(x)) != (height, width):
        raise RError(f"the data frames differ in size: {height} x {width} and {x.n_rows} x {len(x)}")
    if isinstance(x, List):
        if len(x) not in (1, width):
            raise RError(f"a list of {len(x)} does not fit {width} columns")
        return [_operand("+", as_value(x.elements[j % len(x)])) for j in range(width)]
    assert isinstance(x, Vector)
    if len(x) == 1:
        return [x.like(x.flat)] * width
    data = storage.recycled(x.flat, height * width)
    return [x.like(data[j * height : (j + 1) * height]) for j in range(width)]


def not_(x: Any) -> Any:
    """R's `!x`."""
    if type(x) is SingleTruth:
        return ~x
    if type(x) is bool or type(x) is Logical:
        return FALSE if x else TRUE
    if hooks.overloaded and (found := hooks.by_method("!", x)) is not NotImplemented:
        return found
    if type(x) is Vector and x._data.dtype.kind == "i" and not storage.has_na(x._data):
        truths = np.logical_not(x._data).view(storage.LOGICAL)
        return x.with_labels_only(truths) if x._origin else plain_vector(truths, x.r_names)
    value = as_value(x, copy=False)
    value = value.to_matrix() if isinstance(value, DataFrame) else _operand("!", value)
    if isinstance(value, Classed):
        return value.operate("!", value, value)
    if value.r_type == "character" or x is None:
        raise RError(f"'!' needs logical values or numbers, but was given {'NULL' if x is None else 'text'}")
    return unboxed(value.with_labels_only(storage.with_na(value._data == 0, value.is_na())), x)
