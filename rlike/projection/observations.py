"""The data of a component or factor analysis: a formula, a covariance matrix, or new rows to score."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from rlike.base.linalg.arguments import square_matrix
from rlike.base.linalg.scale import numbers_or
from rlike.modelling.design import Design
from rlike.modelling.fits import model_call, naresid
from rlike.modelling.model_frame import read_formula
from rlike.modelling.new_rows import matching_columns
from rlike.numeric.linalg import principal_axes
from rlike.values import NA, Array, DataFrame, List, Record, RError, RStops, Vector, as_atomic, as_value
from rlike.values.indexing.subscripts import locate_within
from rlike.values.inputs import NumericMatrix, one_for_each, require_finite
from rlike.values.types import storage
from rlike.values.types.vector import LabelsLike


class Components(Record):
    """What `prcomp` and `princomp` share: standard deviations, and how the data were standardised."""

    sdev: Vector
    center: Any
    scale: Any
    _design: Design | None = None


class FormulaData:
    """The numeric variables of a one-sided formula, in the rows that `subset` and `na_action` leave."""

    def __init__(self, formula: Any, data: Any, subset: Any, na_action: Any) -> None:
        model = read_formula(formula, data, subset, na_action)
        if model.response is not None:
            raise RStops(f"'formula' must have no left side, but has '{model.response_label}'")
        if model.design.levels:
            label = next(iter(model.design.levels))
            raise RStops(f"the variables must be numeric, but '{label}' is categorical")
        self._formula, self._design = formula, model.design
        self.omitted, self.matrix = model.omitted, model.matrix()

    def record_in(self, fit: Components, scores_field: str) -> None:
        """Give a fit its call and its dropped rows. "na.exclude" puts those back among the scores, as NA."""
        fit["call"], fit._design = model_call(fit.r_class[0], self._formula), self._design
        if self.omitted is None:
            return
        fit["na.action"] = self.omitted
        if (kept := dict(fit.named_elements()).get(scores_field)) is not None:
            fit[scores_field] = naresid(self.omitted, kept)


class Moments(NamedTuple):
    covariance: NumericMatrix
    center: Vector | None
    n_obs: Any


def chosen_rows(matrix: NumericMatrix, subset: Any) -> NumericMatrix:
    if subset is None:
        return matrix
    rows = locate_within(subset, len(matrix.data), matrix.row_names, "row")
    names = None if matrix.row_names is None else storage.take(matrix.row_names, rows)
    return matrix._replace(data=storage.take(matrix.data, rows), row_names=names)


def given_moments(covmat: Any, n_obs: Any = NA) -> Moments:
    """From a covariance matrix, or a list like that of `cov_wt`."""
    value = as_value(covmat)
    fields = {"cov": value, "n.obs": n_obs}
    if isinstance(value, List) and not isinstance(value, DataFrame):
        fields = dict(value.named_elements())
    if not {"cov", "n.obs"} <= fields.keys():
        raise RError("a list given as 'covmat' must have the fields 'cov' and 'n.obs'")
    covariance = square_matrix(fields["cov"], "covmat")
    require_finite(covariance, "covmat")
    if fields.get("center") is None:
        return Moments(covariance, None, fields["n.obs"])
    center = as_atomic(fields["center"], "covmat$center")
    if len(center) == 1:
        # cov_wt(center=False) gives a single zero.
        center = center.take(np.zeros(len(covariance.data), dtype=int))
    one_for_each(center, "covmat$center", len(covariance.data))
    return Moments(covariance, center, fields["n.obs"])


def scores(fit: Components, axes: Array, matrix: NumericMatrix) -> Array:
    """The coordinates of each row on the axes, after the fit's centring and scaling."""
    directions = axes.doubles() / numbers_or(fit.scale, 1.0, matrix)[:, None]
    projected = principal_axes.project(matrix.data, numbers_or(fit.center, 0.0, matrix), directions)
    return Array(projected, (matrix.row_names, axes.dimnames[1]))


def new_scores(fit: Components, axes: Array, newdata: Any) -> Array:
    """The scores of new rows, whose columns are found by name if the fit's had names."""
    value = as_value(newdata, copy=False)
    if not (isinstance(value, DataFrame) or (isinstance(value, Array) and value.ndim == 2)):
        raise RStops(f"'newdata' must be a matrix or a data frame, not a {value.r_class[0]}")
    if fit._design is not None:
        frame = fit._design.new_frame(value)
        return scores(fit, axes, fit._design.matrix(frame, labelled=frame.row_names is not None))
    variables = axes.dimnames[0]
    labels = value.r_names if isinstance(value, DataFrame) else value.dimnames[1]
    for name in () if variables is None else variables:
        if labels is None or name not in labels:
            raise RStops(f"'newdata' has no column '{name}', which the fit had")
    return scores(fit, axes, matching_columns(value, variables, axes.shape[0]))


def importance(sdev: Vector, labels: LabelsLike, decimals: int | None = None) -> Array:
    """The table of each component's standard deviation and share of the variance."""
    deviations = sdev.doubles()
    with np.errstate(all="ignore"):
        variances = (deviations / deviations.max()) ** 2
        shares = variances / variances.sum()
    table = np.array([shares, np.cumsum(shares)])
    rows = ("Standard deviation", "Proportion of Variance", "Cumulative Proportion")
    return Array(
        np.vstack([deviations, table if decimals is None else table.round(decimals)]), (rows, labels)
    )
