"""What each family makes of a response: its checks, the means to start from, and its likelihood."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.regression.generalised.families import NEGATIVE_BINOMIAL, Kernels
from rlike.stats.count_distributions import dnbinom
from rlike.stats.distributions import dbinom, dgamma, dpois
from rlike.values import Factor, RError, RStops, Vector, warn
from rlike.values.inputs import numeric_matrix, numeric_vector, require_finite
from rlike.values.types import storage


class Response(NamedTuple):
    """Counts of successes and failures become proportions `y`, with their `trials` in the `weights`.

    `is_binary` is whether each row is a single trial.
    """

    y: Floats
    weights: Floats
    trials: Floats | None = None
    is_binary: bool = False


def read_response(value: Vector, label: str, given_weights: Floats | None, family: Kernels) -> Response:
    is_binomial = family.name.endswith("binomial")
    if isinstance(value, Factor):
        if not is_binomial:
            raise RStops(f"the response '{label}' is a factor, which only a binomial family takes")
        value = Vector(np.where(value.is_na(), np.nan, value.groups() > 0))
    elif is_binomial and value.has_text:
        raise RStops(f"y values must be 0 <= y <= 1, but '{label}' holds text: use factor()")
    table = numeric_matrix(value, label)
    require_finite(table, label)
    if table.data.shape[1] > 1 + is_binomial:
        raise RError(f"the response '{label}' has {table.data.shape[1]} columns, too many for its family")
    y = table.data[:, 0]
    weights = np.ones(len(y)) if given_weights is None else given_weights
    if is_binomial:
        if given_weights is None and table.data.size == len(y) == np.count_nonzero((y == 0) | (y == 1)):
            return Response(y, weights, is_binary=True)
        return _proportions(table.data, weights, warns=family.name == "binomial")
    if (family.name.endswith("poisson") or family.name.startswith(NEGATIVE_BINOMIAL)) and y.min() < 0:
        raise RStops(f"negative values not allowed for the '{family.name}' family")
    if family.name in ("Gamma", "inverse.gaussian") and y.min() <= 0:
        raise RStops(f"non-positive values not allowed for the '{family.name}' family")
    return Response(y, weights)


def _has_fractions(counts: Floats) -> bool:
    return bool(np.abs(counts - np.rint(counts)).max() > 1e-3)


def _proportions(table: Floats, weights: Floats, warns: bool) -> Response:
    if table.shape[1] == 2:
        if table.min() < 0:
            raise RError("the counts of successes and failures cannot be negative")
        if warns and _has_fractions(table):
            warn("non-integer counts in a binomial glm!")
        trials = table.sum(axis=1)
        return Response(table[:, 0] / np.where(trials == 0, 1, trials), weights * trials, trials)
    y = table[:, 0] if weights.all() else np.where(weights == 0, 0.0, table[:, 0])
    if y.min() < 0 or y.max() > 1:
        raise RStops("y values must be 0 <= y <= 1")
    if warns and _has_fractions(weights * y):
        warn("non-integer #successes in a binomial glm!")
    return Response(y, weights)


def starting_means(response: Response, family: Kernels) -> Floats:
    """The response, moved inside the range of the means."""
    y = response.y
    if family.name.endswith("binomial"):
        counts = response.weights if response.trials is None else response.trials
        return (counts * y + 0.5) / (counts + 1)
    if family.name.endswith("poisson"):
        return y + 0.1
    if family.name.startswith(NEGATIVE_BINOMIAL):
        return np.where(y == 0, 1 / 6, y)
    if family.spread == "mu(1-mu)":
        return y.clip(0.001, 0.999)
    return y if family.spread == "constant" else y + 0.1 * (y == 0)


def misfit(response: Response, mu: Floats, deviance: float, kernels: Kernels) -> float:
    """Minus twice the log-likelihood, plus 2 if the dispersion is estimated. NA for a quasi-family."""
    (y, weights, trials, is_binary), family = response, kernels.name
    if family == "binomial":
        if is_binary:
            return deviance
        sizes = trials if trials is not None and trials.max() > 1 else weights
        logs = dbinom(Vector(np.rint(sizes * y)), Vector(np.rint(sizes)), Vector(mu), log=True)
        return float(-2 * (weights / np.where(sizes > 0, sizes, 1)) @ numeric_vector(logs))
    if family == "poisson":
        return float(-2 * weights @ numeric_vector(dpois(Vector(y), Vector(mu), log=True)))
    if family.startswith(NEGATIVE_BINOMIAL):
        shape = 1 / (kernels.variance.variance(np.ones(1)).item() - 1)
        return float(-2 * weights @ numeric_vector(dnbinom(Vector(y), shape, mu=Vector(mu), log=True)))
    total = weights.sum()
    with np.errstate(all="ignore"):
        if family == "gaussian":
            return float(len(y) * (np.log(2 * np.pi * deviance / len(y)) + 1) - np.log(weights).sum() + 2)
        if family == "inverse.gaussian":
            return float(total * (np.log(2 * np.pi * deviance / total) + 1) + 3 * weights @ np.log(y) + 2)
        if family == "Gamma":
            logs = dgamma(Vector(y), total / deviance, scale=Vector(mu * deviance / total), log=True)
            return float(-2 * weights @ numeric_vector(logs) + 2)
    return storage.NA_DOUBLE
