"""How the columns of a model depend on each other: nearly (`vif`), or exactly (`alias`)."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import numpy as np

from rlike.language import export, method
from rlike.language.code import Language
from rlike.language.generics import render
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack
from rlike.numeric.regression.least_squares import unscaled_covariance
from rlike.printing.cells import padded
from rlike.regression import fields
from rlike.regression.likelihood import linear_fit
from rlike.regression.linear.predict import dependence
from rlike.values import Array, List, RStops, Vector, warn
from rlike.values.inputs import as_choice
from rlike.values.types import storage


@export(generic=True, package="car")
def vif(mod: Any, type: Any = "terms") -> Vector:
    """The factor by which collinearity inflates the variance of each term's coefficient.

    If a term has several columns, the result is a matrix of the generalised factors of Fox and Monette
    (1992), "Generalized collinearity diagnostics".

    >>> round(vif(lm("mpg ~ wt + hp + disp", mtcars)), 2)
      wt   hp disp
    4.84 2.74 7.32
    """
    fields.refuse_matrix_response(linear_fit(mod, "vif"), "vif")
    as_choice(type, "type", ("terms",))
    terms = fields.design(mod).terms
    if np.isnan(fields.numbers(mod, "coefficients")).any():
        raise RStops("there are aliased coefficients in the model: see alias()")
    if len(terms.terms) < 2:
        raise RStops("model contains fewer than 2 terms")
    if not terms.intercept:
        warn("No intercept: vifs may not be sensible.")
    assign = np.array(fields.model_matrix(mod).assign)
    covariance = unscaled_covariance(fields.triangle_of(mod).factor)
    spreads = np.sqrt(covariance.diagonal())
    correlation = covariance / np.outer(spreads, spreads)

    def volume(chosen: Any) -> float:
        return lapack.log_determinant(correlation[np.ix_(chosen, chosen)])[0]

    owns = [assign == number + 1 for number in range(len(terms.terms))]
    factors = np.exp([volume(own) + volume(~own & (assign > 0)) - volume(assign > 0) for own in owns])
    df = np.sum(owns, axis=1)
    if (df == 1).all():
        return Vector(factors, terms.labels)
    table = np.column_stack([factors, df, factors ** (0.5 / df)])
    return Array(table, (terms.labels, ("GVIF", "Df", "GVIF^(1/(2*Df))")))


@export(generic=True)
def alias(object: Any) -> List:
    """The formula `Model`, and in `Complete` each aliased column as a combination of the others."""
    fit = linear_fit(object, "alias")
    found: dict[str, Any] = {"Model": Language(fields.design(fit).node)}
    _, _, pivot, rank = fields.qr_of(fit)
    if 0 < rank < len(pivot):
        labels, weights = fields.coefficient_labels(fit)[pivot], dependence(fit).T
        weights[np.abs(weights) < 1e-6] = 0.0
        found["Complete"] = Array(weights, (labels[rank:], labels[:rank]), attributes={"class": ("alias",)})
    return List(found, attributes={"class": ("listof",)})


def _fractions(values: Floats) -> list[str]:
    return [str(Fraction(value).limit_denominator(2000)) for value in values.tolist()]


@method(render, "alias")
def _render(x: Array) -> str:
    cells = storage.strings(padded(_fractions(x.data.ravel())))
    return render(Array(cells.reshape(x.shape), x.dimnames), quote=False)
