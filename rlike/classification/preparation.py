"""Whitening and imputation: fitted on training data, and applied to any data by `predict`."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export, method
from rlike.language.generics import predict, render
from rlike.modelling.new_rows import matching_columns
from rlike.numeric.classify.gaussian_classes import dependent_columns
from rlike.numeric.classify.preprocessing import fill_by_regression, whitening_matrix
from rlike.numeric.linalg.principal_axes import project
from rlike.numeric.statistics import exact_covariance, moments
from rlike.values import Array, DataFrame, Record, RError, Vector, as_value
from rlike.values.inputs import (
    NumericMatrix,
    as_choice,
    finite_matrix,
    numeric_matrix,
    require_finite,
)
from rlike.values.types.value import numbered_labels


class Whitening(Record):
    """A transformation to unit covariance: `(x - center) %*% scaling`."""

    R_CLASS = ("whitening",)
    center: Vector
    scaling: Array
    method: str


class Imputation(Record):
    """A rule for filling NA. For regression, `center` and `cov` are those of the complete rows."""

    R_CLASS = ("imputation",)
    center: Vector
    cov: Array | None
    method: str


@export
def whitening(x: Any, method: Any = "pca") -> Whitening:
    """Learn the transformation that gives `x` zero means and unit covariance; `predict` applies it.

    Euclidean distances between whitened rows are Mahalanobis distances between the originals.

    Args:
        x: A matrix or data frame of numbers.
        method: "pca" gives scaled principal components, and "zca" the whitened variables that stay closest to
            the original ones.

    Returns:
        A `Whitening`, with `center`, `scaling` and `method`.

    >>> x = iris[:, 1:4]
    >>> round(diag(var(predict(whitening(x), x))), 10)
    PC1 PC2 PC3 PC4
      1   1   1   1
    """
    kind = as_choice(method, "method", ("pca", "zca"))
    data = finite_matrix(x)
    count, width = data.data.shape
    if count <= width:
        raise RError(f"whitening needs more rows than columns, but 'x' is {count} x {width}")
    center, covariance = _center_and_covariance(data)
    if columns := dependent_columns(covariance):
        fault = "is constant" if len(columns) == 1 else "are collinear"
        raise RError(f"'x' cannot be whitened: {', '.join(map(data.column_label, columns))} {fault}")
    names = data.column_names if kind == "zca" else numbered_labels(width, "PC")
    scaling = Array(whitening_matrix(covariance, symmetric=kind == "zca"), (data.column_names, names))
    return Whitening({"center": Vector(center, data.column_names), "scaling": scaling, "method": kind})


def _center_and_covariance(x: NumericMatrix) -> tuple[Any, Any]:
    center, scatter = moments.means_and_scatter(x.data)
    if not np.isfinite(scatter).all():
        raise RError("the variances of 'x' are too large for floating point: rescale its columns")
    exact = exact_covariance.of_columns(x.data)
    return center, scatter / (len(x.data) - 1) if exact is None else exact


@method(predict, Whitening)
def _whiten(object: Whitening, newdata: Any) -> Array:
    new = matching_columns(newdata, object.center.r_names, len(object.center))
    white = project(new.data, object.center.doubles(), object.scaling.doubles())
    return Array(white, (new.row_names, object.scaling.dimnames[1]))


@method(render, Whitening)
def _render_whitening(x: Whitening, digits: Any = None) -> str:
    center, scaling = render(x.center, digits=digits), render(x.scaling, digits=digits)
    return f"Whitening by {x.method.upper()}\n\nCenter:\n{center}\nScaling:\n{scaling}"


@export
def imputation(x: Any, method: Any = "mean") -> Imputation:
    """Learn from `x` how to fill NA in its numeric columns; `predict` fills any data of that form.

    Args:
        x: A matrix or data frame. Its factor and text columns are left as they are.
        method: "mean" uses each column's mean. "regression" predicts the gaps in a row from its other values,
            by least squares on the complete rows of `x`.

    Returns:
        An `Imputation`, with `center`, `cov` and `method`.

    >>> rule = imputation(airquality, "regression")
    >>> round(predict(rule, airquality)[6, "Solar.R"], 1)
    194.9
    """
    kind = as_choice(method, "method", ("mean", "regression"))
    value = as_value(x, copy=False)
    if isinstance(value, DataFrame):
        value = value.take(np.flatnonzero([not (isinstance(c, Vector) and c.has_text) for c in value]))
    data = numeric_matrix(value, "x")
    known, names = ~np.isnan(data.data), data.column_names
    zero_filled = np.where(known, data.data, 0.0)
    require_finite(data._replace(data=zero_filled), "x")
    if not data.data.size:
        raise RError("'x' has no numbers to learn from")
    if not known.any(axis=0).all():
        raise RError(f"{data.column_label(int(np.argmin(known.any(axis=0))))} of 'x' is all NA")
    if kind == "mean":
        means = zero_filled.sum(axis=0) / known.sum(axis=0)
        return Imputation({"center": Vector(means, names), "cov": None, "method": kind})
    complete = data.data[known.all(axis=1)]
    if len(complete) <= complete.shape[1]:
        raise RError(
            f"regression on {complete.shape[1]} columns needs more complete rows than {len(complete)}"
        )
    center, covariance = _center_and_covariance(data._replace(data=complete))
    return Imputation(
        {"center": Vector(center, names), "cov": Array(covariance, (names, names)), "method": kind}
    )


@method(predict, Imputation)
def _impute(object: Imputation, newdata: Any) -> Any:
    names, center, value = object.center.r_names, object.center.doubles(), as_value(newdata)
    new = matching_columns(value, names, len(center))
    require_finite(new._replace(data=np.where(np.isnan(new.data), 0.0, new.data)), "newdata")
    if object.cov is None:
        filled = np.where(np.isnan(new.data), center, new.data)
    else:
        filled = fill_by_regression(new.data, center, object.cov.doubles())
    if isinstance(value, DataFrame) and new.column_names is not None:
        columns = dict(zip(new.column_names, map(Vector, filled.T)))
        if columns.keys() <= set(value.column_names()):
            return value.with_columns(columns.get(name, column) for name, column in value.named_elements())
    if new.was_vector:
        return Vector(filled.ravel(), new.row_names if len(center) == 1 else new.column_names)
    return Array(filled, (new.row_names, new.column_names))


@method(render, Imputation)
def _render_imputation(x: Imputation, digits: Any = None) -> str:
    title = (
        "Imputation by means"
        if x.cov is None
        else "Imputation by regression, around the means of complete rows"
    )
    return f"{title}:\n{render(x.center, digits=digits)}"
