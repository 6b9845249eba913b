"""R's values: the containers, their subscripts, coercion and arithmetic."""

from rlike.values import inputs
from rlike.values.conditions import RError, RStops, Unsupported, warn
from rlike.values.indexing import assignment, extraction, frame_assignment, quick_assignment, quick_extraction
from rlike.values.interop import from_python, to_pandas, to_python
from rlike.values.interop.from_python import as_atomic, as_value
from rlike.values.operators import arithmetic, elementwise, matrix_product, on_singles
from rlike.values.operators.quick import vector_operator
from rlike.values.types import hooks
from rlike.values.types.array import Array, Table
from rlike.values.types.classed import Classed
from rlike.values.types.factor import Factor
from rlike.values.types.frame import DataFrame
from rlike.values.types.lists import List, Record
from rlike.values.types.scalars import NA, Double, Integer, Missing, Whole, with_quick_operators
from rlike.values.types.single import single_position
from rlike.values.types.vector import Positions, Value, Vector

hooks.as_value, hooks.held, hooks.single_position = as_value, from_python.held, single_position
hooks.to_numpy, hooks.to_pandas = to_python.to_numpy, to_pandas.to_pandas
hooks.apply_ufunc, hooks.arrow_stream = to_python.apply_ufunc, to_pandas.arrow_stream
hooks.get_item, hooks.get_undropped = extraction.get_item, quick_extraction.get_without_dropping
hooks.get_from_list, hooks.set_in_list = quick_extraction.get_from_list, quick_assignment.set_in_list
hooks.set_in_frame = quick_assignment.set_in_frame
hooks.binary, hooks.not_ = arithmetic.binary, arithmetic.not_
hooks.negative, hooks.absolute = elementwise.negative, elementwise.absolute
hooks.rounded, hooks.matrix_product = elementwise.rounded, matrix_product.matrix_product
with_quick_operators(Vector, vector_operator)
on_singles.install()
for _symbol, _method in (("&", "__and__"), ("|", "__or__")):
    setattr(Vector, _method, vector_operator(_symbol, getattr(Vector, _method)))
# What a loop does at every step skips the hooks.
Vector.__getitem__ = quick_extraction.get_from_vector  # type: ignore[method-assign]
Array.__getitem__ = quick_extraction.get_from_array  # type: ignore[method-assign]
Vector.__setitem__ = quick_assignment.set_in_vector  # type: ignore[method-assign]
Vector.__matmul__ = matrix_product.matrix_product  # type: ignore[method-assign]

EXPORTED = ("Array", "DataFrame", "Factor", "List", "Positions", "Table", "Vector")

__all__ = [
    "NA", "Array", "Classed", "DataFrame", "Double", "Factor", "Integer", "List", "Missing", "Positions",
    "RError", "RStops", "Record", "Table", "Unsupported", "Value", "Vector", "Whole", "arithmetic",
    "as_atomic", "as_value", "assignment", "elementwise", "extraction", "frame_assignment", "from_python",
    "inputs", "to_python", "warn",
]  # fmt: skip
