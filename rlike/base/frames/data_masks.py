"""Functions in whose arguments the columns of some data act as variables."""

from __future__ import annotations

from typing import Any

from rlike.base.frames.data_frame import as_data_frame
from rlike.language import export
from rlike.language.code import as_code
from rlike.language.dispatch import users_method
from rlike.language.environments import ABSENT, DataMask
from rlike.language.evaluator import as_columns, evaluate, masked
from rlike.language.matching import dots
from rlike.language.python_scopes import own_environment
from rlike.values import Array, DataFrame, Integer, List, RError, RStops, as_atomic, as_value
from rlike.values.indexing.extraction import extract
from rlike.values.indexing.subscripts import ALL


@export(generic=True, quotes=("expr",), scoped=True, calls=True, draws=True, prints=True)
def with_(data: Any, expr: Any) -> Any:
    """The value of R code that sees the columns of `data`.

    >>> with_(mtcars, "max(mpg[cyl == 8])")
    19.2
    """
    return evaluate(as_code(expr, "expr"), own_environment(), List() if data is None else data)


@export(generic=True, quotes=("expr",), scoped=True, calls=True, draws=True, prints=True)
def within(data: Any, expr: Any) -> List:
    """A data frame or list with the changes that R code makes to its columns. New ones come last first."""
    result = as_columns(data, "data").copy()
    before = dict(result.named_elements())
    mask = DataMask(result, own_environment())
    evaluate(as_code(expr, "expr"), mask)
    for name in [*before, *(name for name in reversed(mask.own_names()) if name not in before)]:
        value = mask.own_variable(name)
        if name and value is not before.get(name, ABSENT):
            result[[name]] = None if value is ABSENT else value
    return result


@export(generic=True, masks=("subset", "select"))
def subset(x: Any, subset: Any = None, select: Any = None, drop: bool = False) -> Any:
    """The elements or rows where a condition is TRUE, not NA. In a string, it is R code on the columns.

    >>> subset(women, "height > 71", select=quote("-height"))
       weight
    15    164
    """
    value = as_value(x)
    columns = value if isinstance(value, DataFrame) else None
    rows: Any = ALL
    if subset is not None:
        is_text = isinstance(subset, str)
        found = evaluate(as_code(subset, "subset"), None, columns) if is_text else masked(subset, columns)
        condition = as_atomic(found, "subset")
        if condition.r_type != "logical":
            raise RStops(f"'subset' must be logical, but is {condition.r_class[0]}")
        rows = condition.flat == 1
    if isinstance(value, DataFrame) or (isinstance(value, Array) and value.ndim == 2):
        names = value.dimnames[1] if isinstance(value, Array) else value.r_names
        places = List({name: Integer(at) for at, name in enumerate(() if names is None else names, 1)})
        return extract(value, (rows, ALL if select is None else masked(select, places)), drop)
    if select is not None:
        raise RError("'select' needs a matrix or data frame")
    return value[rows] if users_method("[", value) else extract(value, (rows,), drop=True)


@export(generic=True, masks=("...",), labels=True)
def transform(_data: Any, *unnamed: Any, **columns: Any) -> DataFrame:
    """A data frame with some columns replaced or added. Each is a value, or code such as `quote("a / b")`."""
    original = as_data_frame(_data)
    result: DataFrame = original.copy()
    for name, column in dots(unnamed, columns):
        if not name:
            raise RError("each new column needs a name")
        result[result.own_spelling(name)] = masked(column, original)
    return result
