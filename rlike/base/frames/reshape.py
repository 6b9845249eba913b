"""Between wide data, with a column for each occasion, and long data, with a row for each."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from rlike.base.frames.cbind_rbind import rbind
from rlike.base.frames.data_frame import as_data_frame, with_row_names
from rlike.base.frames.data_masks import subset
from rlike.base.frames.grouping import split
from rlike.base.io.delimited.column_types import type_convert
from rlike.base.text.arguments import words_of
from rlike.base.vectors.building import unlist
from rlike.base.vectors.factors import factor, interaction
from rlike.base.vectors.sets import distinct_elements, match_positions, unique
from rlike.language import export
from rlike.language.code import formula_of
from rlike.values import Array, DataFrame, List, RError, Vector, as_atomic, as_value, warn
from rlike.values.inputs import as_choice, as_text, as_texts, refuse_arguments
from rlike.values.types import storage
from rlike.values.types.frame import column_rows


@export(masks=("select",))
def stack(x: Any, select: Any = None, drop: bool = False) -> DataFrame:
    """The columns one under another as `values`, and the name of each value's column as the factor `ind`.

    >>> stack({"a": c(1, 2), "b": 3})
      values ind
    1      1   a
    2      2   a
    3      3   b
    """
    given = as_value(x) if select is None else subset(as_data_frame(x), select=select)
    if given.r_names is None:
        raise RError("'x' must have names")
    parts = [(name, as_value(part)) for name, part in zip(given.r_names, given)]
    kept = [(name, part) for name, part in parts if type(part) is Vector and not part.explicit_class]
    if not kept:
        raise RError("'x' has no plain vectors to stack")
    if len(kept) < len(parts):
        warn("only plain vectors are stacked: factors, matrices and lists are left out")
    names = storage.strings(name for name, _ in kept)
    ind = factor(np.repeat(names, [len(part) for _, part in kept]), unique(names))
    values = unlist(List(part for _, part in kept), use_names=False)
    return DataFrame({"values": values, "ind": factor(ind) if drop else ind})


@export
def unstack(x: Any, form: Any = None) -> List:
    """The inverse of `stack`. `form` is "values ~ groups", and by default the first two columns."""
    frame = as_data_frame(x)
    sides = (
        frame.column_names()
        if form is None
        else [each.strip(" `") for each in formula_of(form).text().split("~")]
    )
    if len(sides) != 2:
        raise RError("'form' must name a column of values and a column of groups, as in values ~ ind")
    pieces = split(*_chosen(frame, sides, "form").elements)
    return as_data_frame(pieces) if len({*map(len, pieces)}) == 1 else pieces


def _chosen(x: DataFrame, which: Any, argument: str) -> DataFrame:
    given = as_atomic(which, argument)
    if given.r_type == "character" and (unknown := set(given.texts()) - set(x.column_names())):
        raise RError(f"'{argument}' names '{unknown.pop()}', which is not a column")
    chosen: DataFrame = x[given]
    return chosen


def _without(x: DataFrame, names: list[str]) -> DataFrame:
    return x.take(np.flatnonzero([name not in names for name in x.column_names()]))


def _identifiers(x: DataFrame, idvar: list[str]) -> Vector:
    columns = _chosen(x, idvar, "idvar")
    return as_atomic(columns.elements[0] if len(columns) == 1 else interaction(columns, drop=True))


@export
def reshape(
    data: Any, varying: Any = None, v_names: Any = None, timevar: Any = None, idvar: Any = None,
    ids: Any = None, times: Any = None, drop: Any = None, direction: Any = None, new_row_names: Any = None,
    sep: Any = ".", split: Any = None,
) -> DataFrame:  # fmt: skip
    """Turn repeated measurements from wide to long, or from long to wide.

    Args:
        varying: The wide columns: a list with a set for each long column, or names such as x.1 and x.2.
        v_names: The long columns that vary with time.
        timevar: The long column that says when. `times` gives its values.
        idvar: The columns that identify a subject. `ids` gives the values if there is no such column.
        direction: "long" or "wide". Without it, an earlier `reshape` is undone.
    """
    refuse_arguments("reshape", split=split is not None)
    frame = as_value(data) if isinstance(data, DataFrame) else as_data_frame(data)
    assert isinstance(frame, DataFrame)
    if varying is v_names is timevar is idvar is None and words_of(sep) == ["."]:
        for undone, back in (("reshapeLong", "wide"), ("reshapeWide", "long")):
            if (record := frame.attributes.get(undone)) is not None and direction in (None, back):
                earlier = dict(record.named_elements())
                varying, v_names, times = earlier["varying"], earlier["v.names"], earlier.get("times")
                timevar, idvar, direction = earlier["timevar"], earlier["idvar"], back
    if direction is None:
        raise RError('\'direction\' must be given, as "long" or "wide"')
    sets = None if varying is None else _sets(frame, varying)
    if drop is not None:
        frame = _without(frame, _chosen(frame, drop, "drop").column_names())
    measures = None if v_names is None else as_texts(v_names, "v_names")
    roles = (
        as_text("time" if timevar is None else timevar, "timevar"),
        as_texts("id" if idvar is None else idvar, "idvar"),
    )
    if not roles[1]:
        raise RError("'idvar' is empty")
    if as_choice(direction, "direction", ("wide", "long")) == "wide":
        result, record = _wide(frame, sets, measures, *roles, as_text(sep, "sep"))
    elif not sets or not all(sets):
        raise RError("'varying' must name the columns to put one under another")
    else:
        if len(sets) == 1 and not isinstance(as_value(varying), List | Array):
            sets, measures, times = _grouped(sets[0], measures, times, as_text(sep, "sep"))
        result, record = _long(frame, sets, measures, *roles, ids, times)
    result = with_row_names(result, new_row_names)
    result.attributes.update(record)
    return result


def _sets(x: DataFrame, varying: Any) -> list[list[str]]:
    given = as_value(varying)
    if isinstance(given, Array) and given.ndim != 2:
        raise RError("'varying' must be a vector, a list or a matrix")
    sets = (
        map(Vector, given.data) if isinstance(given, Array) else given if isinstance(given, List) else [given]
    )
    return [
        words_of(each) if as_value(each).r_type == "character" else _chosen(x, each, "varying").column_names()
        for each in sets
    ]


def _grouped(
    names: list[str], measures: list[str] | None, times: Any, sep: str
) -> tuple[list[list[str]], list[str], Any]:
    """One list of wide columns sorted into a set for each measure, by their order or by their names."""
    if measures is not None:
        return [names[k :: len(measures)] for k in range(len(measures))], measures, times
    parts = [name.split(sep) if sep else re.split(r"(?<=[A-Za-z])(?=\d)", name, maxsplit=1) for name in names]
    if any(len(each) != 2 for each in parts):
        raise RError("the names in 'varying' do not split into a measure and a time: give 'v_names' or 'sep'")
    measures, moments = (list(dict.fromkeys(side)) for side in zip(*parts))
    sets = [[measure + sep + moment for moment in moments] for measure in measures]
    guessed = type_convert(Vector(storage.strings(moments)), as_is=True)
    guessed = Vector(guessed.doubles()) if guessed.r_type == "integer" else guessed
    return sets, measures, guessed if times is None else times


def _long(
    x: DataFrame, sets: list[list[str]], measures: list[str] | None, timevar: str, idvar: list[str], ids: Any,
    times: Any,
) -> tuple[DataFrame, dict[str, List]]:  # fmt: skip
    moments = as_atomic(np.arange(1, len(sets[0]) + 1) if times is None else times, "times")
    if not len(moments) or any(len(each) != len(moments) for each in sets):
        raise RError(f"each set of columns in 'varying' must have one for each of the {len(moments)} times")
    names = [each[0] for each in sets] if measures is None else measures
    if len(names) != len(sets):
        raise RError(f"'v_names' has {len(names)} names for {len(sets)} sets of columns in 'varying'")
    has_ids = len(idvar) > 1 or (idvar[0] in x.column_names() and ids is None)
    subjects = (
        _identifiers(x, idvar) if has_ids else as_atomic(range(1, x.n_rows + 1) if ids is None else ids)
    )
    if len(subjects) != x.n_rows or len(distinct_elements(subjects)[0]) < x.n_rows:
        raise RError("'idvar' or 'ids' must identify each row of 'data' uniquely")
    moment, row = np.divmod(np.arange(len(moments) * x.n_rows), max(x.n_rows, 1))
    fixed = _without(x, [name for each in sets for name in each])
    columns: dict[str, Any] = {name: column_rows(column, row) for name, column in fixed.named_elements()}
    columns[timevar] = moments.take(moment)
    for name, each in zip(names, sets):
        parts = (DataFrame({name: column}) for column in _chosen(x, each, "varying"))
        columns[name] = rbind(*parts).elements[0]
    if not has_ids:
        columns[idvar[0]] = subjects.take(row)
    labels = storage.strings(f"{who}.{when}" for when in words_of(moments) for who in words_of(subjects))
    record = {"varying": List(sets), "v.names": measures, "idvar": idvar, "timevar": timevar}
    return DataFrame(columns, row_names=labels), {"reshapeLong": List(record)}


def _wide(
    x: DataFrame, sets: list[list[str]] | None, measures: list[str] | None, timevar: str, idvar: list[str],
    sep: str,
) -> tuple[DataFrame, dict[str, List]]:  # fmt: skip
    when, subjects = _chosen(x, timevar, "timevar").elements[0], _identifiers(x, idvar)
    moments, (rows, firsts) = unique(when), distinct_elements(subjects)
    varying = _without(x, [timevar, *idvar]) if measures is None else _chosen(x, measures, "v_names")
    if sets is None:
        sets = [[name + sep + moment for moment in words_of(moments)] for name in varying.column_names()]
    elif len(sets) == 1 and len(varying):
        sets = [sets[0][k :: len(varying)] for k in range(len(varying))]
    if [*map(len, sets)] != [len(moments)] * len(varying):
        raise RError(f"'varying' must have {len(moments)} names for each of {len(varying)} columns")
    fixed = _without(x, [timevar, *varying.column_names()])
    for name, column in fixed.named_elements():
        if column.ndim == 1 and ((codes := distinct_elements(column)[1]) != codes[firsts]).any():
            warn(f"'{name}' varies within a subject, and only its first value is kept")
    result, occasions = fixed.take_rows(rows), match_positions(when, moments)
    columns = dict(result.named_elements())
    for k, moment in enumerate(words_of(moments)):
        present = np.flatnonzero(occasions == k)
        if len(np.unique(firsts[present])) < len(present):
            warn(f"several rows of a subject have {timevar} = {moment}, and the first is taken")
        source = np.append(present, -1)[match_positions(Vector(rows), Vector(firsts[present]))]
        columns |= {names[k]: column_rows(column, source) for names, column in zip(sets, varying)}
    wide_names = Array(np.array(sets, dtype=object).reshape(len(sets), len(moments)))
    record = {
        "v.names": measures,
        "timevar": timevar,
        "idvar": idvar,
        "times": moments,
        "varying": wide_names,
    }
    return DataFrame(columns, row_names=result.row_names), {"reshapeWide": List(record)}
