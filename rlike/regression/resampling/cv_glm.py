"""Cross-validation of a generalised linear model."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.language import export
from rlike.language.call_sites import recorded_call
from rlike.language.generics import predict
from rlike.modelling.fits import update
from rlike.numeric.random.sampling import sample_indices
from rlike.regression import fields
from rlike.regression.likelihood import linear_fit
from rlike.regression.resampling.boot import current_seed, require_parameters
from rlike.values import DataFrame, List, RError, RStops, Vector, as_atomic, as_value, warn
from rlike.values.inputs import as_count, as_number


def _squared_error(y: Vector, predicted: Vector) -> float:
    return float(np.square(y.data - predicted.data).mean())


@export(quoting=True, scoped=True, calls=True, draws=True, package="boot", traits=("shows package",))
def cv_glm(data: Any, glmfit: Any, cost: Any = None, K: Any = None) -> List:
    """Estimate the error of prediction by fitting a model again without each of `K` random groups.

    Args:
        data: The data frame that the model was fitted to.
        glmfit: A `glm`.
        cost: A function of the responses and their predictions; by default the mean squared error.
        K: By default each row is a group.

    Returns:
        `K`, and in `delta` the estimate and the same with the correction for bias of Davison and Hinkley
        (1997), equation 6.48.

    >>> round(cv_glm(cars, glm("dist ~ speed", data=cars)).delta, 1)
    [1] 246.4 246.2
    """
    if not fields.is_glm(linear_fit(glmfit, "cv_glm")):
        raise RError("'glmfit' must be a glm: with its default family, glm() fits what lm() does")
    if not isinstance(rows := as_value(data), DataFrame):
        raise RStops("'data' must be the data frame that the model was fitted to")
    y, n = as_atomic(fields.required(glmfit, "y")), rows.n_rows
    if len(y) != n:
        raise RError(f"'data' has {n} rows, but the model was fitted to {len(y)}: leave out the others first")
    loss = _squared_error if cost is None else as_function(cost, "cost")
    require_parameters(loss, "cost", "the responses", "their predictions")
    count, seed = _group_count(n if K is None else as_count(K, "K", 2, n), n), current_seed()
    groups = sample_indices(count * math.ceil(n / count), n) % count
    estimate, correction = (
        0.0,
        as_number(loss(y.copy(), fields.required(glmfit, "fitted.values").copy()), "cost"),
    )
    for group in np.unique(groups):
        inside = np.flatnonzero(groups == group)
        fit = update(glmfit, data=rows.take_rows(np.flatnonzero(groups != group)))
        predicted, share = predict(fit, rows, type="response"), len(inside) / n
        estimate += share * as_number(loss(y.take(inside), predicted.take(inside)), "cost")
        correction -= share * as_number(loss(y.copy(), predicted), "cost")
    delta = Vector(np.array([estimate, estimate + correction]))
    return List({"call": recorded_call("cv.glm"), "K": count, "delta": delta, "seed": seed})


def _group_count(wanted: int, n: int) -> int:
    """The nearest number of groups that can be about equal in size."""
    possible = np.rint(n / np.arange(1, max(n // 2, 1) + 1))
    count = int(possible[np.argmin(np.abs(possible - wanted))])
    if count != wanted:
        warn(f"'K' has been set to {count}")
    return count
