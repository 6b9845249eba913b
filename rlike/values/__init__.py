"""R's values: the containers, their subscripts, coercion and arithmetic.

The operations import the containers. The containers reach the operations behind their special methods
through this package (`values.arithmetic`), when they are called.
"""

from rlike.values import (
    arithmetic,
    assignment,
    border,
    elementwise,
    extraction,
    frame_assignment,
    generics,
    inputs,
    outward,
)
from rlike.values.array import Array, Table
from rlike.values.border import as_atomic, as_value
from rlike.values.call_sites import call_site
from rlike.values.calls import export, method
from rlike.values.conditions import RError, Unsupported, warn
from rlike.values.factor import Factor
from rlike.values.frame import DataFrame
from rlike.values.lists import List
from rlike.values.scalars import NA, Double, Integer, Missing, Whole
from rlike.values.vector import Positions, Value, Vector

EXPORTED = ("Array", "DataFrame", "Factor", "List", "Positions", "Table", "Vector")

__all__ = [
    "NA", "Array", "DataFrame", "Double", "Factor", "Integer", "List", "Missing", "Positions", "RError",
    "Table", "Unsupported", "Value", "Vector", "Whole", "arithmetic", "as_atomic", "as_value", "assignment",
    "border", "call_site", "elementwise", "export", "extraction", "frame_assignment", "generics", "inputs",
    "method", "outward", "warn",
]  # fmt: skip
