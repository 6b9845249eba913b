"""New responses drawn from a fitted model."""

from __future__ import annotations

import contextlib
from typing import Any

import numpy as np

from rlike.language import export
from rlike.modelling.fits import deviance
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.random import stream
from rlike.regression import fields
from rlike.regression.generalised.summary import family_name
from rlike.regression.likelihood import linear_fit
from rlike.stats.count_distributions import rnegbin
from rlike.stats.distributions import rbinom, rnorm, rpois
from rlike.values import Array, DataFrame, Factor, List, Unsupported, Vector
from rlike.values.inputs import as_count, numeric_vector
from rlike.values.types.vector import numbered_labels


@export(generic=True, draws=True)
def simulate(object: Any, nsim: Any = 1, seed: Any = None) -> DataFrame:
    """`nsim` columns of responses from an `lm`, a `glm_nb`, or a gaussian, binomial or poisson `glm`.

    A `seed` is used for these draws alone.

    >>> dim(simulate(lm("dist ~ speed", cars), nsim=3, seed=1))
    [1] 50  3
    """
    fields.refuse_matrix_response(linear_fit(object, "simulate"), "simulate")
    count = as_count(nsim, "nsim", 1)
    require_memory(4 * count * len(fields.numbers(object, "residuals")), f"nsim = {count} responses")
    with (
        contextlib.nullcontext()
        if seed is None
        else stream.set_aside(as_count(seed, "seed", -(2**31), 2**31))
    ):
        columns = (
            _overdispersed(object, count)
            if "negbin" in object.r_class
            else [_draw(object) for _ in range(count)]
        )
    return DataFrame(columns, numbered_labels(count, "sim_"), fields.row_labels(object))


def _overdispersed(fit: List, count: int) -> list[Vector]:
    """All columns in one call, since the gamma draws come before the Poisson ones."""
    means = np.tile(fields.numbers(fit, "fitted.values"), count)
    return list(map(Vector, np.split(rnegbin(len(means), means, fit["theta"]).data, count)))


def _draw(fit: List) -> Vector:
    means = Vector(fields.numbers(fit, "fitted.values"))
    name = family_name(fit) if fields.is_glm(fit) else "gaussian"
    weights = fields.optional_numbers(fit, "prior.weights" if fields.is_glm(fit) else "weights")
    weights = np.ones(len(means)) if weights is None else weights
    if name == "gaussian":
        variance = float(deviance(fit)) / fields.number(fit, "df.residual")
        return rnorm(len(means), means, Vector(np.sqrt(variance / weights)))
    if name == "poisson":
        return rpois(len(means), means)
    if name != "binomial":
        raise Unsupported(f"simulate() does not support the family '{name}'")
    successes, response = (
        numeric_vector(rbinom(len(means), Vector(weights), means)),
        fields.frame(fit).elements[0],
    )
    if isinstance(response, Factor):
        return response.like(successes.astype(np.int32) + 1)
    if isinstance(response, Array) and response.shape[1:] == (2,):
        return Array(np.column_stack([successes, weights - successes]), (None, response.dimnames[1]))
    return Vector(successes / weights)
