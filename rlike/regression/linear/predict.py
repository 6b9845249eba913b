"""Predictions of a linear model, with their standard errors and intervals."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from rlike.language import method
from rlike.language.code import Language, formula_of, is_formula
from rlike.language.evaluator import masked
from rlike.language.generics import predict
from rlike.modelling.design_matrix import DesignMatrix
from rlike.modelling.fits import naresid, residuals
from rlike.modelling.formulas import field_of
from rlike.modelling.model_frame import without_missing
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack
from rlike.numeric.regression.least_squares import leverages_at
from rlike.regression import fields
from rlike.regression.linear.lm import Lm, Mlm
from rlike.stats.distributions import qt
from rlike.values import Array, Integer, List, RError, RStops, Vector, as_value, warn
from rlike.values.indexing.subscripts import locate_within
from rlike.values.inputs import as_choice, as_number, confidence_level, numeric_vector
from rlike.values.types import storage
from rlike.values.types.vector import Labels, positions_from


class Rows(NamedTuple):
    """The rows to predict. `omitted` are those of the training data that get NA in the result."""

    matrix: DesignMatrix
    offset: Floats | None
    labels: Labels
    omitted: Any = None

    def result(self, data: Floats, columns: Any = None) -> Any:
        if np.isnan(data).any():
            data = np.where(
                np.isnan(data) & np.isnan(self.matrix.data).any(axis=1).reshape(-1, *[1] * (data.ndim - 1)),
                storage.NA_DOUBLE,
                data,
            )
        return naresid(self.omitted, fields.labelled(data, self.labels, columns))


def rows_to_predict(fit: List, newdata: Any, na_action: Any = "na.pass") -> Rows:
    if newdata is None:
        offset, omitted = fields.optional_numbers(fit, "offset"), field_of(fit, "na.action")
        return Rows(fields.model_matrix(fit), offset, fields.row_labels(fit), omitted)
    design = fields.design(fit)
    is_plain = isinstance(given := as_value(newdata, copy=False), Vector) and given.explicit_class is None
    if is_plain and (given.dimnames[-1] if isinstance(given, Array) else given.r_names) is None:
        raise RStops("'newdata' must be a data frame, or a list or matrix with names")
    frame = without_missing(design.new_frame(newdata, r_checks=True), na_action)[0]
    return Rows(design.model_matrix(frame), design.offset_in(frame), frame.row_labels())


def _known_coefficients(fit: List, rows: Rows) -> Floats:
    values = fields.numbers(fit, "coefficients")
    if len(values) != len(rows.matrix.names):
        raise RError(
            f"the fit has {len(values)} coefficients, but the data give {len(rows.matrix.names)} columns"
        )
    return np.where(np.isnan(values), 0.0, values)


def linear_predictor(fit: List, rows: Rows) -> Floats:
    values = rows.matrix.data @ _known_coefficients(fit, rows)
    return values if rows.offset is None else (values.T + rows.offset).T


def dependence(fit: List) -> Floats:
    """The coefficients of each aliased column on the others."""
    factors, _, _, rank = fields.qr_of(fit)
    return lapack.triangular_solve(factors[:rank, :rank], factors[:rank, rank:])


def _not_estimable(fit: List, rows: Rows, tolerance: float) -> Any:
    """The rows that break a dependence among the columns, so that their predictions are arbitrary."""
    _, _, pivot, rank = fields.qr_of(fit)
    if not rank:
        return np.flatnonzero(rows.matrix.data.any(axis=1))
    unseen = np.linalg.qr(np.vstack([-dependence(fit), np.eye(len(pivot) - rank)]))[0]
    x = rows.matrix.data[:, pivot]
    return np.flatnonzero(np.linalg.norm(x @ unseen, axis=1) > tolerance * np.linalg.norm(x, axis=1))


def by_term(fit: List, rows: Rows, variance: float, chosen: Any = None) -> tuple[Array, Array]:
    """Each term's share of the predictions, about its mean in the training data, and its standard error."""
    terms, coefficients = fields.design(fit).terms, _known_coefficients(fit, rows)
    centre = fields.model_matrix(fit).data.mean(axis=0) * terms.intercept
    labels, (triangle, kept) = storage.strings(terms.labels), fields.triangle_of(fit)
    numbers = np.arange(len(labels)) if chosen is None else locate_within(chosen, len(labels), labels, "term")
    shares, errors = np.empty((2, len(rows.matrix.data), len(numbers)))
    for j, number in enumerate(numbers):
        own = np.where(np.array(rows.matrix.assign) == number + 1, rows.matrix.data - centre, 0.0)
        shares[:, j], errors[:, j] = (
            own @ coefficients,
            np.sqrt(leverages_at(own[:, kept], triangle) * variance),
        )
    result = rows.result(shares, labels[numbers])
    result.attributes["constant"] = Vector(np.array([centre @ coefficients]))
    return result, rows.result(errors, labels[numbers])


def _new_weights(fit: List, newdata: Any, weights: Any) -> Floats | float:
    """The weights of future observations, which a prediction interval needs."""
    own = fields.optional_numbers(fit, "weights")
    if newdata is None:
        warn("predictions on current data refer to _future_ responses")
    if weights is not None:
        if is_formula(weights):
            written = formula_of(weights, "weights")
            weights = masked(Language(written.node.operands[-1]), newdata, written.scope)  # type: ignore[attr-defined]
        return numeric_vector(masked(weights, newdata), "weights")
    if own is not None and newdata is None:
        warn("assuming prediction variance inversely proportional to weights used for fitting")
        return own
    if own is not None:
        warn("Assuming constant prediction variance even though model fit is weighted")
    return 1.0


@method(predict, Lm)
def predict_lm(
    object: Lm, newdata: Any = None, se_fit: bool = False, scale: Any = None, df: Any = np.inf,
    interval: Any = "none", level: Any = 0.95, type: Any = "response", terms: Any = None,
    na_action: Any = "na.pass", pred_var: Any = None, weights: Any = None, rankdeficient: Any = "warnif",
    tol: Any = 1e-6,
) -> Any:  # fmt: skip
    """Predictions, or with an `interval` the matrix of fit, lwr and upr; with `se_fit`, these in a list."""
    interval = as_choice(interval, "interval", ("none", "confidence", "prediction"))
    is_by_term = as_choice(type, "type", ("response", "terms")) == "terms"
    rows = rows_to_predict(object, newdata, na_action)
    values = linear_predictor(object, rows)
    doubtful = (
        None
        if newdata is None
        else _doubtful_rows(object, rows, values, rankdeficient, as_number(tol, "tol"))
    )
    if not (se_fit or is_by_term or interval != "none"):
        return _marked(rows.result(values), doubtful)
    variance = float(fields.residual_variance(object)) if scale is None else as_number(scale, "scale") ** 2
    df = Integer(fields.number(object, "df.residual")) if scale is None else as_number(df, "df")
    fit: Vector
    errors: Vector
    if is_by_term:
        fit, errors = by_term(object, rows, variance, terms)
    else:
        triangle, kept = fields.triangle_of(object)
        spreads = np.sqrt(leverages_at(rows.matrix.data[:, kept], triangle) * variance)
        fit, errors = rows.result(values), rows.result(spreads)
    bounds = {}
    if interval != "none":
        extra: Any = 0.0
        if interval == "prediction":
            new_weights = _new_weights(object, newdata, weights)
            extra = variance / new_weights if pred_var is None else numeric_vector(pred_var, "pred_var")
            if np.size(extra) not in (1, len(values)):
                raise RError(
                    f"'weights' or 'pred_var' must have one value, or one for each of {len(values)} rows"
                )
            extra = rows.result(np.broadcast_to(extra, values.shape)).data
        reach = float(qt((1 + confidence_level(level)) / 2, df)) * np.sqrt(errors.data.T**2 + extra).T
        bounds = {"lwr": fit.with_data(fit.data - reach), "upr": fit.with_data(fit.data + reach)}
        if not is_by_term:
            table = np.column_stack([fit.data, *(bound.data for bound in bounds.values())])
            fit, bounds = Array(table, (fit.r_names, ("fit", "lwr", "upr"))), {}
    fit = _marked(fit, doubtful)
    if not (se_fit or bounds):
        return fit
    if newdata is None and not is_by_term and field_of(object, "weights") is None:
        errors = (
            Vector(errors.data) if rows.omitted is None or "exclude" not in rows.omitted.r_class else errors
        )
    if len(values) == 1 and not is_by_term:
        errors = Vector(errors.data)
    return List({"fit": fit, "se.fit": errors, **bounds, "df": df, "residual.scale": np.sqrt(variance)})


def _doubtful_rows(fit: List, rows: Rows, values: Floats, action: Any, tolerance: float) -> Vector | None:
    """Deal with new rows that a fit with aliased columns cannot predict. It may put NA in `values`."""
    action = as_choice(action, "rankdeficient", ("warnif", "simple", "non-estim", "NA", "NAwarn"))
    if fields.number(fit, "rank") == len(rows.matrix.names):
        return None
    if action == "simple":
        warn("prediction from a rank-deficient fit may be misleading")
        return None
    if not len(doubtful := _not_estimable(fit, rows, tolerance)):
        return None
    if action in ("warnif", "NAwarn"):
        warn("prediction from rank-deficient fit; some new rows cannot be estimated")
    if action.startswith("NA"):
        values[doubtful] = storage.NA_DOUBLE
        return None
    return positions_from(doubtful, None if rows.labels is None else rows.labels[doubtful])


def _marked(result: Vector, doubtful: Vector | None) -> Vector:
    if doubtful is not None:
        result.attributes["non-estim"] = doubtful
    return result


@method(predict, Mlm)
def _predict_each(object: Mlm, newdata: Any = None, na_action: Any = "na.pass") -> Any:
    rows = rows_to_predict(object, newdata, na_action)
    return rows.result(linear_predictor(object, rows), fields.response_labels(object))


def partial_residuals(fit: List) -> Array:
    """The residuals plus each term's share."""
    rows = rows_to_predict(fit, None)
    shares = by_term(fit, rows, 1.0)[0]
    return shares.with_data(shares.data + rows.result(fields.numbers(fit, "residuals")).data[:, None])


@method(residuals, Lm)
def _residuals(object: Lm, type: Any = "working") -> Any:
    kind = as_choice(type, "type", ("working", "response", "deviance", "pearson", "partial"))
    if kind == "partial":
        fields.refuse_matrix_response(object, "residuals")
        return partial_residuals(object)
    own = fields.required(object, "residuals")
    if kind in ("deviance", "pearson"):
        own = own.with_data(fields.root_weighted(object, own.doubles()))
    return naresid(field_of(object, "na.action"), own)
