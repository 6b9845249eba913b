"""Summaries of the groups that a formula describes: `aggregate` and `xtabs`."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.frames.contingency_tables import categories, counted
from rlike.base.frames.data_frame import as_data_frame
from rlike.base.frames.grouping import aggregate
from rlike.base.vectors.factors import factor
from rlike.language import export, method
from rlike.language.call_sites import recorded_call
from rlike.language.code import formula_of
from rlike.modelling.model_frame import ModelFrame, read_formula
from rlike.syntax.tree import Argument, Call, Name, call
from rlike.values import (
    Array,
    DataFrame,
    RError,
    RStops,
    Table,
    Vector,
    as_value,
)
from rlike.values.inputs import numeric_vector
from rlike.values.types import storage
from rlike.values.types.frame import spread


def _responses(model: ModelFrame) -> list[tuple[str, Vector]]:
    response = model.response
    if response is None:
        raise RError("the formula needs a left side")
    if isinstance(response, Array) and response.dimnames[1] is not None:
        return [
            (name or f"V{j + 1}", Vector(response.data[:, j])) for j, name in enumerate(response.dimnames[1])
        ]
    return spread(model.response_label, response)


@method(aggregate, str)
def _aggregate_formula(
    x: Any,
    data: Any = None,
    FUN: Any = None,
    *args: Any,
    subset: Any = None,
    na_action: Any = None,
    **kwargs: Any,
) -> DataFrame:
    if FUN is None:
        raise RStops("'FUN' is missing: give the function to apply to each group")
    x = formula_of(x, "x")
    *left, right = x.node.operands
    if left == [Name(".")]:
        keys = read_formula(x.with_node(call("~", right)), data, na_action="na.pass").frame.column_names()
        others = [
            Argument(name, Name(name)) for name in as_data_frame(data).column_names() if name not in keys
        ]
        x = x.with_node(call("~", Call(Name("cbind"), tuple(others)), right))
    model = read_formula(x, data, subset, na_action)
    return aggregate(DataFrame(dict(_responses(model))), model.predictors, FUN, *args, **kwargs)


@export(quoting=True, masks=("subset",))
def xtabs(
    formula: Any = "~ .",
    data: Any = None,
    subset: Any = None,
    *,
    na_action: Any = "na.pass",
    na_rm: bool = False,
    addNA: bool = False,
    drop_unused_levels: bool = False,
) -> Table:
    """A table of counts, `xtabs("~ a + b", frame)`, or of totals, `xtabs("y ~ a + b", frame)`."""
    if isinstance(as_value(data), Table):
        data = as_data_frame(data)
    model = read_formula(formula, data, subset, na_action)
    use_na = "ifany" if addNA else "no"
    keeps_levels = not drop_unused_levels
    factors = [categories(x if keeps_levels else factor(x), None, use_na) for x in model.predictors]
    titles = model.predictors.column_names()
    result = counted(factors, titles)
    if model.response is not None:
        responses = _responses(model)
        weights = [numeric_vector(column, name) for name, column in responses]
        weights = [np.where(np.isnan(x), 0, x) for x in weights] if na_rm else weights
        totals = np.stack([counted(factors, titles, x).data for x in weights], axis=-1)
        totals = storage.coerce(totals, "double" if model.response.r_type == "double" else "integer")
        labels = (*result.dimnames, [name for name, _ in responses])
        result = (
            Table(totals, labels, [*titles, ""]) if len(weights) > 1 else result.with_data(totals[..., 0])
        )
    result.attributes |= {"class": ("xtabs", "table"), "call": recorded_call("xtabs")}
    return result
