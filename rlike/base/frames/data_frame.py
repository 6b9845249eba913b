"""Making data frames."""

from __future__ import annotations

import itertools
from typing import Any

import numpy as np

from rlike.base.text.make_names import syntactic_names
from rlike.base.vectors.factors import as_factor, factor
from rlike.base.vectors.names_and_dims import checked_row_names
from rlike.language import call_site, export, method
from rlike.language.call_sites import argument_text
from rlike.language.generics import formatted
from rlike.language.index import PUBLIC
from rlike.language.matching import dots
from rlike.numeric.arrays import AnyArray
from rlike.numeric.execution.memory import require_memory
from rlike.values import (
    Array,
    DataFrame,
    List,
    RError,
    RStops,
    Table,
    Value,
    Vector,
    as_atomic,
    as_value,
    warn,
)
from rlike.values.conditions import follows_r
from rlike.values.indexing.subscripts import locate_known
from rlike.values.inputs import as_flag, as_text, refuse_arguments
from rlike.values.times.classes import CalendarTime, date_time
from rlike.values.types import frame, storage
from rlike.values.types.list_array import ListArray, rearranged


def _piece(tag: str, text: str | None, x: Value) -> DataFrame:
    """The columns that one argument of data_frame contributes."""
    if not isinstance(x, Vector | List):
        raise RError(f"a {x.r_class[0]} cannot be a data frame column")
    if "AsIs" in x.r_class:
        return DataFrame([x], [tag or text or ""])
    if isinstance(x, CalendarTime):
        x = date_time(x.data, x.zone, x.r_names)
    if isinstance(x, Vector) and not isinstance(x, Table) and x.ndim == 1:
        has_row_names = x.r_names is not None and len(set(x.r_names) - {None}) == len(x) and any(x.r_names)
        return DataFrame([x], [tag or text or ""], x.r_names if has_row_names else None)
    piece: DataFrame = frame_of_list(x) if type(x) is List else as_data_frame(x)
    names = piece.column_names()
    is_unlabelled = (
        isinstance(x, Array) and not isinstance(x, Table) and all(own is None for own in x.dimnames[1:])
    )
    if len(piece) == 1:
        names = [tag or text or "V1"] if is_unlabelled else names
    else:
        names = [str(j + 1) for j in range(len(piece))] if is_unlabelled else names
        names = [f"{tag}.{name}" for name in names] if tag else names
    return piece.with_columns(piece.elements, names)


def frame_of_list(x: List) -> DataFrame:
    return side_by_side([(name, None if name else _as_code(part), part) for name, part in x.named_elements()])


def _as_code(x: Any) -> str | None:
    """What R calls a list's unnamed vector: the first line of the code for it. Python gets V1, V2, ..."""
    value = as_value(x, copy=False)
    return as_atomic(PUBLIC.deparse(value)).texts()[0] if _needs_name(x) and follows_r() else None


def side_by_side(arguments: list[tuple[str, str | None, Any]], strings_as_factors: bool = False) -> DataFrame:
    """A data frame from (tag, source text, value) arguments, recycling the shorter ones."""
    given = [(tag, text, as_value(x)) for tag, text, x in arguments if x is not None]
    pieces = [
        _with_factors(_piece(*each), strings_as_factors and not isinstance(each[2], DataFrame))
        for each in given
    ]
    # In R, NULL is a column of no rows, and so most often a misspelled one.
    has_null = len(given) < len(arguments) and follows_r()
    heights = sorted({*(piece.n_rows for piece in pieces), *[0] * has_null})
    n_rows = heights[-1] if heights else 0
    if any(height != n_rows and (not height or n_rows % height) for height in heights):
        raise RStops(f"the columns have different numbers of rows: {', '.join(map(str, heights))}")
    row_names = None
    columns: list[Vector] = []
    for piece in pieces:
        is_short = piece.n_rows < n_rows
        if row_names is None and piece.row_names is not None and not _are_numbers(piece.row_names):
            if is_short:
                warn("the row names of a recycled column were dropped")
            row_names = None if is_short else piece.row_names
        columns += [frame.column_rows(x, np.arange(n_rows) % piece.n_rows) if is_short else x for x in piece]
    names = [name for piece in pieces for name in piece.column_names()]
    return DataFrame(columns, [name or f"V{j}" for j, name in enumerate(names, 1)], row_names, n_rows)


def _are_numbers(row_names: AnyArray) -> bool:
    return row_names.dtype != object and np.array_equal(row_names, np.arange(1, len(row_names) + 1))


def with_row_names(x: DataFrame, row_names: Any) -> DataFrame:
    """Row names given as such, or as the column that holds them."""
    if row_names is not None:
        given = as_atomic(row_names, "row_names")
        if len(given) == 1 and x.n_rows != 1 and len(x):
            position = locate_known(given, len(x), x.r_names, "column (in 'row_names')")[:1]
            given, x = x.elements[position[0]], x.take(np.delete(np.arange(len(x)), position))
        x = DataFrame(x.elements, x.r_names, checked_row_names(given, x.n_rows if len(x) else len(given)))
    return x


def _with_factors(x: DataFrame, strings_as_factors: Any) -> DataFrame:
    if as_flag(strings_as_factors, "stringsAsFactors"):
        return x.with_columns([as_factor(column) if column.r_type == "character" else column for column in x])
    return x


def _needs_name(x: Any) -> bool:
    value = as_value(x, copy=False)
    return x is not None and isinstance(value, Vector) and value.ndim == 1 and not isinstance(value, Table)


_INFERRED: Any = object()


@export(quoting=True, labels=True, rows=("...",), paired=("...",))
def data_frame(
    *columns: Any,
    row_names: Any = _INFERRED,
    check_rows: bool = False,
    check_names: bool = True,
    fix_empty_names: bool = True,
    stringsAsFactors: bool = False,
    **named_columns: Any,
) -> DataFrame:
    """A data frame from vectors, matrices, lists and other data frames.

    >>> data_frame(x=seq(1, 2), group="a")
      x group
    1 1     a
    2 2     a
    """
    refuse_arguments("data_frame", check_rows=check_rows, fix_empty_names=not fix_empty_names)
    pairs = dots(columns, named_columns)
    texts = call_site().dots() if not all(tag for tag, _ in pairs) else [None] * len(pairs)
    if (
        any(not (tag or text) and _needs_name(x) for (tag, x), text in zip(pairs, texts))
        and call_site().is_users
    ):
        warn("the names of the variables could not be read from the call: write data_frame(x=x, y=y)")
    result = side_by_side([(tag, text, x) for (tag, x), text in zip(pairs, texts)], stringsAsFactors)
    if row_names is None:
        result.row_names = None
    result = with_row_names(result, None if row_names is _INFERRED else row_names)
    if check_names:
        result.r_names = storage.strings(syntactic_names(result.column_names()))
    return result


@export(generic=True, quoting=True, traits=("unlabelled",))
def as_data_frame(
    x: Any,
    row_names: Any = None,
    stringsAsFactors: bool = False,
    col_names: Any = None,
    check_names: bool = True,
) -> DataFrame:
    """A data frame from a matrix, list, table or vector."""
    value = as_value(x)
    if isinstance(value, DataFrame):
        result = value if value.r_class == DataFrame.R_CLASS else value.with_columns(value)
    elif isinstance(value, ListArray) and value.cell_numbers.ndim > 1:
        numbers = _frame_of_array(value.cell_numbers)
        result = numbers.with_columns(
            rearranged(value, Vector(x.data, numbers.own_row_labels())) for x in numbers
        )
    elif isinstance(value, List):
        result = frame_of_list(value)
        if check_names:
            result.r_names = storage.strings(syntactic_names(result.column_names()))
    elif isinstance(value, Array) and value.ndim > 1:
        result = _frame_of_array(value)
    else:
        result = side_by_side([("", "x" if "ts" in value.r_class else argument_text("x"), x)])
    if col_names is not None:
        names = as_atomic(col_names, "col_names").texts()
        if len(names) != len(result):
            raise RError(f"'col_names' has {len(names)} names for {len(result)} columns")
        result = result.with_columns(result.elements, names)
    return with_row_names(
        _with_factors(result, stringsAsFactors and not isinstance(value, DataFrame)), row_names
    )


def _frame_of_array(x: Array) -> DataFrame:
    rows, labels = x.dimnames[:2]
    if x.ndim > 2 and any(own is not None for own in x.dimnames[1:]):
        parts = [
            range(1, extent + 1) if own is None else own for extent, own in zip(x.shape[1:], x.dimnames[1:])
        ]
        labels = storage.strings(".".join(map(str, cell[::-1])) for cell in itertools.product(*parts[::-1]))
    data = np.asfortranarray(x.data.reshape((x.shape[0], int(np.prod(x.shape[1:]))), order="F"))
    names = [(labels is not None and labels[j]) or f"V{j + 1}" for j in range(data.shape[1])]
    if rows is not None and len(set(rows) - {None}) < len(rows):
        rows = storage.strings(syntactic_names(rows.tolist()))
    return DataFrame(map(Vector, data.T), names, rows, len(data))


@method(as_data_frame, Table)
def _frame_of_table(
    x: Table, row_names: Any = None, responseName: str = "Freq", stringsAsFactors: bool = True
) -> DataFrame:
    labels = [Vector(np.arange(1, n + 1) if own is None else own) for n, own in zip(x.shape, x.dimnames)]
    grid = _grid(
        list(zip(x.axis_names or [""] * x.ndim, labels)), as_flag(stringsAsFactors, "stringsAsFactors")
    )
    names = syntactic_names([*grid.column_names(), as_text(responseName, "responseName")])
    return with_row_names(grid.with_columns([*grid, Vector(x.flat)], names), row_names)


@export(labels=True)
def expand_grid(
    *values: Any, stringsAsFactors: bool = True, KEEP_OUT_ATTRS: bool = True, **named_values: Any
) -> DataFrame:
    """A row for every combination of some vectors' elements, the first varying fastest."""
    pairs = dots(values, named_values)
    if len(pairs) == 1 and isinstance(pairs[0][1], List):
        pairs = list(pairs[0][1].named_elements())
    sides = [(name, as_atomic(x, name or "...")) for name, x in pairs]
    grid = _grid(sides, stringsAsFactors)
    if KEEP_OUT_ATTRS and sides:
        names = [name for name, _ in sides]
        shape = Vector(np.array([len(x) for _, x in sides]), names if any(names) else None)
        labels = {name: _side_labels(name, x) for name, (_, x) in zip(grid.column_names(), sides)}
        grid.attributes["out.attrs"] = List({"dim": shape, "dimnames": List(labels)})
    return grid


def _side_labels(name: str, x: Vector) -> Vector:
    is_number = x.r_type in ("integer", "double") and x.has_numbers
    texts = formatted(Vector(x.flat)) if is_number else x.texts()
    return Vector(storage.strings(f"{name}={'NA' if text is None else text}" for text in texts))


def _grid(sides: list[tuple[str, Vector]], strings_as_factors: bool) -> DataFrame:
    shape = [len(x) for _, x in sides]
    require_memory(2 * len(shape) * np.prod(shape, dtype=float), "the grid")
    vectors = [
        factor(x, list(dict.fromkeys(x.flat))) if strings_as_factors and x.r_type == "character" else x
        for _, x in sides
    ]
    columns = [x.take(index.ravel(order="F")) for x, index in zip(vectors, np.indices(shape))]
    return DataFrame(columns, [name or f"Var{j}" for j, (name, _) in enumerate(sides, 1)])
