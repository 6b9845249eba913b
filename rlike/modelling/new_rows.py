"""New data for a model that was fitted to a matrix: its columns are matched to the old ones by name."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.values import DataFrame, as_value, warn
from rlike.values.conditions import stops_if
from rlike.values.departures import departing
from rlike.values.inputs import NumericMatrix, numeric_matrix
from rlike.values.spelling import suggestion
from rlike.values.types.vector import Labels

_BY_POSITION = "R may take the named columns of new data by position, and rlike matches them by name"


def matching_columns(
    newdata: Any,
    names: Labels,
    width: int,
    argument: str = "newdata",
    warns: bool = True,
    r_counts: bool = False,
) -> NumericMatrix:
    """`newdata` with the model's `width` columns in the model's order. A vector is one row.

    Columns go by position when either side has no names, or when the names cannot mean anything else.
    `r_counts` says that R's method stops on another number of columns.
    """
    value = as_value(newdata, copy=False)
    wanted = None if names is None or len(set(names)) < width else names.tolist()
    if isinstance(value, DataFrame) and wanted and set(wanted) <= set(own := value.column_names()):
        if own != wanted:
            departing(_BY_POSITION)
        value = value.take(np.array([own.index(name) for name in wanted]))
    new = numeric_matrix(value, argument, vector_as_row=width > 1)
    error = stops_if(r_counts and new.data.shape[1] != width)
    if wanted and new.column_names is not None and (own := new.column_names.tolist()) != wanted:
        departing(_BY_POSITION)
        if set(wanted) <= set(own):
            return new._replace(data=new.data[:, [own.index(name) for name in wanted]], column_names=names)
        if len(own) != width or any(name in wanted and name != old for name, old in zip(own, wanted)):
            missing = next(name for name in wanted if name not in own)
            raise error(
                f"'{argument}' has no column '{missing}'{suggestion(missing, set(own) - set(wanted))}"
            )
        if warns:
            warn(f"the columns of '{argument}' are named unlike the training set's, and are taken in order")
    if new.data.shape[1] != width:
        raise error(f"'{argument}' has {new.data.shape[1]} columns, but the training set has {width}")
    return new
