"""R's other spellings of what a more general function does."""

from __future__ import annotations

from typing import Any

from rlike.base.frames.grouping import variables_of
from rlike.base.linalg.matrices import matrix
from rlike.base.vectors.attributes import mode, typeof
from rlike.base.vectors.building import numeric
from rlike.base.vectors.coercion import as_vector
from rlike.base.vectors.maths import log
from rlike.base.vectors.ordering import order, sort
from rlike.base.vectors.pmax_pmin import pmax, pmin
from rlike.base.vectors.predicates import is_array, is_object
from rlike.base.vectors.sequences import rep, seq
from rlike.base.vectors.sets import is_element
from rlike.language import export
from rlike.language.code import formula_of, is_formula
from rlike.values import DataFrame, List, RError, RStops, Vector, as_value
from rlike.values.inputs import as_count, as_text
from rlike.values.types import storage


@export
def seq_int(*args: Any, **options: Any) -> Any:
    """The same as `seq`."""
    return seq(*args, **options)


@export
def sort_int(x: Any, **options: Any) -> Any:
    """The same as `sort`."""
    return sort(x, **options)


@export
def rep_int(x: Any, times: Any) -> Any:
    """`rep` without the names."""
    result = as_value(rep(x, times))
    result.r_names = None
    return result


@export(r_name="sort_by")
def sort_by(x: Any, y: Any, **options: Any) -> Any:
    """The elements or rows of `x` in the order of `y`: a key, a list of keys or `~ a + b`.

    The other arguments go to `order`.
    """
    value = as_value(x)
    keys = variables_of(formula_of(y, "y"), value) if is_formula(y) else as_value(y)
    positions = order(*(keys if isinstance(keys, List) else [keys]), **options).zero_based()
    if positions.max(initial=-1) >= (size := value.n_rows if isinstance(value, DataFrame) else len(value)):
        raise RError(f"'y' has more values than the {size} of 'x'")
    return value.take_rows(positions) if isinstance(value, DataFrame) else value.take(positions)


@export(returns="text")
def storage_mode(x: Any) -> str:
    """As `typeof`, but every function is a "function"."""
    return "function" if callable(x) else typeof(x)


@export(returns="truth")
def hasName(x: Any, name: Any) -> Any:
    """Whether `x` has each of these names, in full."""
    own = as_value(x, copy=False).r_names
    return is_element(name, Vector(storage.strings(()) if own is None else own))


@export
def mat_or_vec(nr: Any, nc: Any) -> Vector:
    """Zeros: a vector if `nc` is 1, and else a matrix."""
    return numeric(nr) if as_count(nc, "nc") == 1 else matrix(0.0, nr, nc)


@export(returns="text")
def data_class(x: Any) -> str:
    """The first class, else "matrix" or "array", else the `mode`."""
    if is_object(x) or is_array(x):
        return as_value(x, copy=False).r_class[0]
    return str(mode(x))


@export
def getElement(object: Any, name: Any) -> Any:
    """The element of exactly this name. A list without one gives None."""
    value, wanted = as_value(object, copy=False), as_text(name, "name")
    return None if isinstance(value, List) and not hasName(value, wanted) else value[[wanted]]


@export
def list2DF(x: Any = None, nrow: Any = 0) -> DataFrame:
    """A data frame of a list's elements as they are, which must be of one length."""
    columns = List([]) if x is None else as_value(x)
    if not isinstance(columns, List):
        raise RStops("'x' must be a list")
    values, wanted = list(map(as_value, columns)), as_count(nrow, "nrow")
    if len(lengths := {*map(len, values)} or {wanted}) > 1 or wanted not in (0, *lengths):
        raise RError("the elements of 'x' must have one length, which is 'nrow' if that is given")
    return DataFrame(values, [name for name, _ in columns.named_elements()], n_rows=min(lengths))


@export
def as_null(x: Any) -> Any:
    """None, whatever `x` is."""
    return None


@export(returns="elementwise")
def logb(x: Any, base: Any = None) -> Any:
    """The same as `log`."""
    return log(x, base)


@export
def pmax_int(*args: Any, na_rm: bool = False) -> Any:
    """`pmax` without names or dimensions."""
    return as_vector(pmax(*args, na_rm=na_rm))


@export
def pmin_int(*args: Any, na_rm: bool = False) -> Any:
    """`pmin` without names or dimensions."""
    return as_vector(pmin(*args, na_rm=na_rm))


@export(returns="text")
def ngettext(n: Any, msg1: Any, msg2: Any) -> str:
    """The first message if `n` is 1, and else the second."""
    return as_text(msg1, "msg1") if as_count(n, "n") == 1 else as_text(msg2, "msg2")
