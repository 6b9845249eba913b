"""cbind and rbind."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.frames.data_frame import as_data_frame, side_by_side, with_row_names
from rlike.base.vectors.sets import match_positions
from rlike.language import call_site, export
from rlike.language.call_sites import deparsed_label
from rlike.language.dispatch import generic_named, users_method
from rlike.language.matching import dots
from rlike.numeric.arrays import AnyArray
from rlike.values import (
    Array,
    Classed,
    DataFrame,
    List,
    RStops,
    Value,
    Vector,
    as_atomic,
    as_value,
    warn,
)
from rlike.values.indexing.assignment import elements_of
from rlike.values.inputs import as_count, as_flag, refuse_arguments
from rlike.values.spelling import python_name
from rlike.values.types import storage
from rlike.values.types.array import plain_array
from rlike.values.types.frame import make_unique
from rlike.values.types.list_array import numbered, rearranged
from rlike.values.types.provenance import RowNumber, respelled
from rlike.values.types.vector import Labels, as_is_class

Argument = tuple[str, str | None, Value]


def _arguments(values: tuple[Any, ...], named_values: dict[str, Any]) -> tuple[list[Argument], bool]:
    """Each argument's tag, source text and value, and whether any is a data frame."""
    given = []
    needs_text = has_frame = False
    for at, (tag, x) in enumerate(dots(values, named_values)):
        if x is not None:
            given.append((tag, at, value := x if isinstance(x, Value) else as_value(x)))
            if isinstance(value, DataFrame):
                has_frame = True
            elif not (tag or (isinstance(value, Array) and value._data.shape[1:] > (1,))):
                needs_text = True
    # Only an untagged vector needs its text.
    texts = call_site().dots() if needs_text else None
    return [(tag, texts[at] if texts else None, x) for tag, at, x in given], has_frame


@export(
    quoting=True,
    labels=True,
    generic=True,
    returns="vector",
    rows=("...",),
    paired=("...",),
    traits=("symbol labels",),
)
def cbind(*values: Any, deparse_level: Any = 1, **named_values: Any) -> Any:
    """Join vectors, matrices and data frames side by side. A variable's name labels its column.

    With a data frame among them, `stringsAsFactors` and `row_names` are as in `data_frame`.
    """
    if own := _users_method("cbind", values, named_values):
        return own(*values, **named_values)
    arguments, has_frame = _arguments(values, named_values)
    if not has_frame:
        return _matrix_of(arguments, 1, deparse_level)
    options = _take_options(arguments, "stringsAsFactors", "row_names")
    frame = side_by_side(list(arguments), as_flag(options.get("stringsAsFactors", False), "stringsAsFactors"))
    if any(python_name(tag) == "row_names" for tag, _ in dots(values, named_values)):
        frame.row_names = None
    return with_row_names(frame, options.get("row_names"))


@export(quoting=True, labels=True, generic=True, returns="vector", traits=("symbol labels",))
def rbind(*values: Any, deparse_level: Any = 1, **named_values: Any) -> Any:
    """Stack vectors, matrices and data frames. Data frames' columns are matched by name.

    With a data frame among them, `make_row_names=False` numbers the rows afresh.
    """
    if own := _users_method("rbind", values, named_values):
        return own(*values, **named_values)
    arguments, has_frame = _arguments(values, named_values)
    if not has_frame:
        return _matrix_of(arguments, 0, deparse_level)
    options = _take_options(arguments, "make_row_names", "stringsAsFactors", "factor_exclude")
    refuse_arguments(
        "rbind",
        stringsAsFactors=bool(options.get("stringsAsFactors")),
        factor_exclude="factor_exclude" in options,
    )
    frame = _stacked_frames(arguments).copy()
    if not as_flag(options.get("make_row_names", True), "make_row_names"):
        frame.row_names = None
    return frame


def _users_method(generic: str, values: tuple[Any, ...], named_values: dict[str, Any]) -> Any:
    """The first argument that has a method decides, wherever it stands. A data frame has the library's."""
    table = generic_named(generic)
    for _, x in dots(values, named_values) if table.users or table.local else ():
        if (own := users_method(generic, x)) or isinstance(x, DataFrame):
            return own
    return None


def _take_options(arguments: list[Argument], *names: str) -> dict[str, Value]:
    """Remove the arguments that are options for data frames, though they would be data for a matrix."""
    options = {python_name(tag): x for tag, _, x in arguments if python_name(tag) in names}
    arguments[:] = [argument for argument in arguments if python_name(argument[0]) not in names]
    return options


def _matrix_of(arguments: list[Argument], axis: int, deparse_level: Any) -> Any:
    """Join along an axis. `across` is the other one, on which all must agree."""
    if not arguments:
        return None
    across, level = 1 - axis, as_count(deparse_level, "deparse_level")
    if (found := _size_and_type(arguments, across)) is None:
        return _matrix_of_lists(arguments, axis, level)
    size, r_type = found
    dtype = storage.DTYPES[r_type]
    blocks: list[AnyArray] = []
    labels: list[str] = []
    across_labels = None
    x: Any
    for tag, text, x in arguments:
        block = x._data
        if block.ndim == 2 and isinstance(x, Array):
            own, offer = x._dimnames[axis], x._dimnames[across]
            labels += [""] * block.shape[axis] if own is None else own.tolist()
        elif (length := block.size) or not size:
            block, offer = block if type(x) is Vector else x.stripped(), x.r_names
            if length != size:
                if length > size > 0 or size % length:
                    warn(f"{length} values do not fit evenly into {size} {('rows', 'columns')[across]}")
                block, offer = storage.recycled(block, size), None
            block = block[:, None] if axis else block[None]
            labels.append(tag or deparsed_label(text, level if level < 3 else 0))
        else:
            continue
        blocks.append(block if block.dtype is dtype else storage.coerce(block, r_type))
        if across_labels is None and size:
            across_labels = offer
    along_labels = storage.strings(labels) if labels.count("") < len(labels) else None
    data = np.concatenate(blocks, axis)
    return plain_array(data, (across_labels, along_labels) if axis else (along_labels, across_labels))


def _size_and_type(arguments: list[Argument], across: int) -> tuple[int, str] | None:
    """The extent that the matrices share, or else the longest length, and the type. None if any is a list."""
    extents, longest, types = set(), 0, set()
    for _, _, x in arguments:
        if not isinstance(x, Vector):
            return None
        data = x._data
        types.add(data.dtype)
        if data.ndim == 2:
            extents.add(data.shape[across])
        elif data.size > longest:
            longest = data.size
    if len(extents) > 1:
        raise RStops(
            f"the matrices have different numbers of {('rows', 'columns')[across]}: {sorted(extents)}"
        )
    r_type = (
        storage.type_of(data) if len(types) == 1 else storage.common_type(x.r_type for _, _, x in arguments)
    )
    return extents.pop() if extents else longest, r_type


def _matrix_of_lists(arguments: list[Argument], axis: int, deparse_level: Any) -> List:
    cells: list[Any] = []
    stand_ins: list[Argument] = []
    for tag, text, x in arguments:
        numbers = numbered(x if isinstance(x, List) else List(elements_of(x), x.r_names), len(cells))
        if isinstance(x, Array):
            numbers = x.with_labels_only(numbers.data.reshape(x.shape, order="F"))
        stand_ins.append((tag, text, numbers))
        cells += elements_of(x)
    return rearranged(List(cells), _matrix_of(stand_ins, axis, deparse_level))


def _stacked_frames(arguments: list[Argument]) -> DataFrame:
    frames = [x for _, _, x in arguments if isinstance(x, DataFrame)]
    given = [
        (tag, x) for tag, _, x in arguments if len(x) and not (isinstance(x, DataFrame) and not x.n_rows)
    ]
    if not given:
        return next((x for x in frames if len(x)), frames[0])
    model = next((x for _, x in given if isinstance(x, DataFrame)), None)
    if model is None:
        first = given[0][1]
        model = as_data_frame(
            first if not isinstance(first, Vector) else Array(first.flat[None, :], (None, first.r_names))
        )
    pieces = [(tag, _as_rows(x, model)) for tag, x in given]
    columns = [_stacked_column([piece.elements[j] for _, piece in pieces]) for j in range(len(model))]
    stacked = DataFrame(columns, model.r_names, _stacked_row_names(pieces, [x for _, x in given]))
    return model.restored(stacked, keeps_attributes=True)


def _as_rows(x: Value, model: DataFrame) -> DataFrame:
    """An argument of rbind with the model's columns, in the model's order."""
    if isinstance(x, Vector) and x.ndim == 1:
        if len(x) > len(model) or len(model) % len(x):
            warn(f"a vector of length {len(x)} does not fit evenly into {len(model)} columns")
        return DataFrame([x.take(np.array([j % len(x)])) for j in range(len(model))], model.r_names)
    is_named = x.r_names is not None or isinstance(x, Array)
    if isinstance(x, Array):
        x = as_data_frame(x)
    rows = x if isinstance(x, DataFrame) else DataFrame(x, x.r_names)
    if len(rows) != len(model):
        raise RStops(f"cannot stack {len(rows)} columns under {len(model)}")
    if not is_named or rows.column_names() == model.column_names():
        return rows
    order = match_positions(as_atomic(model.column_names()), as_atomic(rows.column_names()))
    if (order < 0).any():
        raise RStops(
            f"the column names differ: '{model.column_names()[order.argmin()]}' is missing from one part"
        )
    return rows.take(order)


def _stacked_column(parts: list[Any]) -> Any:
    first = parts[0]
    if isinstance(first, Array | DataFrame):
        return rbind(*parts)
    if not all(isinstance(part, Vector) for part in parts):
        return List([x for part in parts for x in elements_of(part)], None, as_is_class(first))
    if not isinstance(first, Classed):
        data = storage.concatenated([part.plain() for part in parts])
        return Vector(data, None, dict(first.attributes)) if "class" in first.attributes else first.like(data)
    return first.stacked(parts)


def _stacked_row_names(pieces: list[tuple[str, DataFrame]], given: list[Value]) -> Labels:
    """Rows count on from those above until one has a name. After that only lone rows do."""
    if all(not tag and piece.row_names is None for tag, piece in pieces):
        return None
    labels: list[str] = []
    is_numbered = True
    for (tag, piece), source in zip(pieces, given):
        is_lone_row = not isinstance(source, DataFrame) and piece.row_names is None
        own = piece.row_labels().tolist()
        is_from_pandas = any(column._origin for column in piece.elements) and piece.row_names is not None
        if tag:
            tagged = [tag] if piece.n_rows == 1 else [f"{tag}.{label}" for label in own]
            own = list(map(respelled, own, tagged)) if is_from_pandas else tagged
        elif is_from_pandas:
            is_numbered = False
        elif is_lone_row or (is_numbered and own == [str(i + 1) for i in range(piece.n_rows)]):
            own = [RowNumber(len(labels) + i + 1) for i in range(piece.n_rows)]
        is_numbered = is_numbered and own == [str(len(labels) + i + 1) for i in range(piece.n_rows)]
        labels += own
    return None if is_numbered else storage.strings(make_unique(labels, sep=""))
