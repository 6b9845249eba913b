"""The covariance of a fit's coefficients, and their confidence intervals."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export, method
from rlike.modelling.fits import coef
from rlike.numeric.arrays import AnyArray, Floats, Ints
from rlike.numeric.regression.least_squares import unscaled_covariance
from rlike.printing.cells import number_cells
from rlike.regression import fields
from rlike.regression.likelihood import no_method
from rlike.regression.linear.anova import residual_source
from rlike.regression.linear.lm import Lm, Mlm
from rlike.regression.linear.summary import LmSummary
from rlike.stats.distributions import qt
from rlike.values import Array, List, RError, as_atomic
from rlike.values.indexing.subscripts import locate_within
from rlike.values.inputs import confidence_level, numeric_matrix
from rlike.values.types import storage


@export(generic=True)
def vcov(object: Any, *args: Any, **kwargs: Any) -> Any:
    """The covariance matrix of a fit's coefficients. `complete=False` leaves out those that are NA.

    >>> round(vcov(lm("mpg ~ wt", mtcars)), 3)
                (Intercept)     wt
    (Intercept)       3.525 -1.006
    wt               -1.006  0.313
    """
    raise no_method("vcov", object)


def spread_out(covariance: Floats, is_known: Any, labels: AnyArray, complete: bool) -> Array:
    """The covariance of the known coefficients, if `complete` with NA for the others."""
    if not complete:
        return Array(covariance, (labels[is_known], labels[is_known]))
    if len(covariance) == len(labels):
        return Array(covariance, (labels, labels))
    whole = np.full((len(labels), len(labels)), storage.NA_DOUBLE)
    whole[np.ix_(is_known, is_known)] = covariance
    return Array(whole, (labels, labels))


def scaled_covariance(fit: List, variance: Any, complete: bool) -> Array:
    triangle, columns = fields.triangle_of(fit)
    return spread_out(
        unscaled_covariance(triangle) * variance, columns, fields.coefficient_labels(fit), complete
    )


@method(vcov, Lm)
def _covariance(object: Lm, complete: bool | None = None) -> Array:
    complete = "aov" not in object.r_class if complete is None else complete
    return scaled_covariance(object, fields.residual_variance(object), complete)


@method(vcov, LmSummary)
def _covariance_in_summary(object: LmSummary, complete: bool = True) -> Array:
    covariance = fields.numbers(object, "cov.unscaled") * fields.number(object, "sigma") ** 2
    return spread_out(covariance, fields.numbers(object, "aliased") == 0, object.aliased.r_names, complete)  # type: ignore[arg-type]


@method(vcov, Mlm)
def _covariance_of_all(object: Mlm, complete: bool = True) -> Array:
    left, within = residual_source(object), scaled_covariance(object, 1.0, complete)
    responses = fields.response_labels(object)
    names = [""] * left.effects.shape[1] if responses is None else responses
    labels = [f"{response}:{own}" for response in names for own in as_atomic(within.dimnames[0]).texts()]
    with np.errstate(all="ignore"):
        return Array(np.kron(left.products / left.df, within.data), (labels, labels))


def chosen_coefficients(parm: Any, labels: Any, count: int) -> Ints:
    return np.arange(count) if parm is None else locate_within(parm, count, labels, "coefficient")


def tail_labels(level: float) -> list[str]:
    return [
        f"{cell} %" for cell in number_cells(np.array([50 * (1 - level), 50 * (1 + level)]), 3, scipen=100)
    ]


def wald_intervals(fit: Any, parm: Any, level: Any, df: float) -> Array:
    """Each estimate give or take a quantile of t times its standard error."""
    level, covariance = confidence_level(level), numeric_matrix(vcov(fit), "vcov(object)")
    estimates = as_atomic(coef(fit), "coef(object)")
    if len(estimates) != len(covariance.data):
        raise RError(
            f"the fit has {len(estimates)} coefficients, but a covariance for {len(covariance.data)}"
        )
    labels = estimates.r_names if estimates.ndim == 1 else covariance.row_names
    chosen = chosen_coefficients(parm, labels, len(estimates))
    reach = float(qt((1 + level) / 2, float(df))) * np.sqrt(covariance.data.diagonal()[chosen])
    bounds = estimates.doubles().ravel("F")[chosen, None] + np.outer(reach, [-1, 1])
    return Array(bounds, (None if labels is None else labels[chosen], tail_labels(level)))


@export(generic=True)
def confint(object: Any, parm: Any = None, level: Any = 0.95) -> Array:
    """Confidence intervals for the coefficients `parm`, given by name or number.

    They are exact for `lm`, and by the profile likelihood for `glm`. `confint_default` gives Wald's.

    >>> round(confint(lm("mpg ~ wt", mtcars), "wt"), 3)
        2.5 % 97.5 %
    wt -6.486 -4.203
    """
    return confint_default(object, parm, level)


@export
def confint_default(object: Any, parm: Any = None, level: Any = 0.95) -> Array:
    """Wald's intervals, which take the estimates to be normal."""
    return wald_intervals(object, parm, level, np.inf)


@method(confint, Lm)
def _exact_intervals(object: Lm, parm: Any = None, level: Any = 0.95) -> Array:
    return wald_intervals(object, parm, level, fields.number(object, "df.residual"))
