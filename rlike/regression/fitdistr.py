"""Fitting a distribution by maximum likelihood, as in the MASS package."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.language import export, library, method
from rlike.language.generics import render
from rlike.modelling.fits import coef
from rlike.numeric.arrays import Floats
from rlike.printing.cells import number_cells, padded
from rlike.printing.layouts import matrix_layout
from rlike.regression.likelihood import log_likelihood, logLik
from rlike.regression.uncertainty import vcov
from rlike.stats.distributions import dt
from rlike.stats.inference.htest import labelled
from rlike.stats.optimisers.optim import optim
from rlike.values import Array, Integer, Record, RError, RStops, Vector
from rlike.values.conditions import stops_if
from rlike.values.inputs import (
    as_keywords,
    as_number,
    as_text,
    as_texts,
    finite_matrix,
    numeric_vector,
    refuse_arguments,
)

_DENSITIES = {
    "beta": "dbeta", "cauchy": "dcauchy", "chi-squared": "dchisq", "exponential": "dexp", "f": "df",
    "gamma": "dgamma", "geometric": "dgeom", "log-normal": "dlnorm", "lognormal": "dlnorm",
    "logistic": "dlogis", "negative binomial": "dnbinom", "normal": "dnorm", "poisson": "dpois", "t": "dt",
    "weibull": "dweibull",
}  # fmt: skip
_SEARCH = ("method", "lower", "upper", "control")


class FittedDistribution(Record):
    """The `estimate` of the parameters, with their standard errors `sd` and covariance `vcov`."""

    R_CLASS = ("fitdistr",)
    estimate: Vector
    sd: Vector
    vcov: Array
    loglik: float
    n: int


def _closed_form(density: str, x: Floats) -> dict[str, tuple[Any, Any]] | None:
    """Each estimate, and its variance for one observation."""
    if density in ("dnorm", "dlnorm"):
        y, end = (x, "") if density == "dnorm" else (np.log(x), "log")
        return {f"mean{end}": (y.mean(), y.var()), f"sd{end}": (y.std(), y.var() / 2)}
    mean, chance = x.mean(), 1 / (1 + x.mean())
    return {
        "dexp": {"rate": (1 / mean, 1 / mean**2)},
        "dpois": {"lambda": (mean, mean)},
        "dgeom": {"prob": (chance, chance**2 * (1 - chance))},
    }.get(density)


def _first_guess(density: str, x: Floats) -> dict[str, float] | None:
    """By moments or quartiles, and for the Weibull by Menon (1963), with the constants seen in R."""
    mean, variance, (low, middle, high) = x.mean(), x.var(ddof=1), np.quantile(x, [0.25, 0.5, 0.75])
    shape, by_quartiles = 1.2 / np.log(x).std(ddof=1), {"location": middle, "scale": (high - low) / 2}
    guesses: dict[str, dict[str, Any]] = {
        "dgamma": {"shape": mean**2 / variance, "rate": mean / variance},
        "dnbinom": {"size": mean**2 / (variance - mean) if variance > mean else 100, "mu": mean},
        "dweibull": {"shape": shape, "scale": np.exp(np.log(x).mean() + 0.572 / shape)},
        "dcauchy": by_quartiles,
        "dlogis": by_quartiles,
        "dt": {"m": middle, "s": (high - low) / 2, "df": 10},
    }
    return guesses.get(density)


def _shifted_t(x: Any, m: float, s: float, df: float, log: bool) -> Any:
    return numeric_vector(dt(Vector((x.data - m) / s), df, log=log)) - np.log(s)


@export(package="MASS", calls=True)
@np.errstate(all="ignore")
def fitdistr(x: Any, densfun: Any, start: Any = None, **others: Any) -> FittedDistribution:
    """Estimate the parameters of a distribution.

    Args:
        x: The sample.
        densfun: A density function, or a name such as "normal", "gamma", "weibull" or "negative binomial".
        start: A list of first guesses, which a function, "beta", "chi-squared" and "f" need.
        **others: Parameters to hold fixed, and `method`, `lower`, `upper` or `control` for `optim`.

    Returns:
        `estimate`, `sd`, `vcov`, `loglik` and `n`.

    >>> round(fitdistr(precip, "gamma").estimate, 2)
    shape  rate
     4.73  0.14
    """
    values, name = finite_matrix(x).data.ravel("F"), ""
    if len(values) < 2:
        raise RError("'x' must have at least 2 values")
    if not callable(densfun) and not (name := _DENSITIES.get(as_text(densfun, "densfun").lower(), "")):
        raise RStops(f"'densfun' must be a function or one of {', '.join(_DENSITIES)}")
    density: Callable[..., Any] = (
        _shifted_t if name == "dt" else as_function(library.find(name) if name else densfun, "densfun")
    )
    search = {key: others.pop(key) for key in _SEARCH if key in others}
    takes_log = bool(name) or "log" in inspect.signature(density).parameters

    def misfit(point: Vector) -> float:
        given = dict(zip(point.r_names, point.data.tolist())) | others | ({"log": True} if takes_log else {})  # type: ignore[arg-type]
        found = numeric_vector(density(Vector(values), **given), "the density")
        return -float((found if takes_log else np.log(found)).sum())

    if exact := _closed_form(name, values):
        refuse_arguments("fitdistr", start=start is not None, **dict.fromkeys(search | others, True))
        first = labelled({key: own for key, (own, _) in exact.items()})
    elif guess := as_keywords(start, "start") or _first_guess(name, values):
        first = labelled(
            {
                key: own if start is None else as_number(own, key)
                for key, own in guess.items()
                if key not in others
            }
        )
    else:
        raise RStops("'start' must be a named list for this distribution")
    if not (len(first) and np.isfinite(first.data).all() and np.isfinite(lowest := misfit(first))):
        raise stops_if(
            not exact or name == "dlnorm" and values.min() <= 0 or name == "dexp" and values.min() < 0
        )("the likelihood is 0 or infinite at the start: 'x' may be constant, or out of range")
    if exact:
        covariance = np.diag([variance for _, variance in exact.values()]) / len(values)
    else:
        usual: dict[str, Any] = {"method": "L-BFGS-B" if search.keys() & {"lower", "upper"} else "BFGS"}
        usual |= (
            {"control": {"parscale": (1, first.data[1])}}
            if name == "dgamma" and start is None and len(first) == 2
            else {}
        )
        if (best := optim(first, misfit, hessian=True, **usual | search)).convergence:
            raise RStops("optimization failed")
        first, lowest, covariance = best.par, best.value, np.linalg.pinv(best.hessian.data)
    found = {"estimate": first, "sd": first.with_data(np.sqrt(covariance.diagonal()))}
    found["vcov"] = Array(covariance, (first.r_names,) * 2)
    return FittedDistribution(found | {"loglik": -lowest, "n": Integer(len(values))})


@method(render, FittedDistribution)
def _render(x: FittedDistribution, digits: Any = None) -> str:
    cells = padded(number_cells(np.append(x.estimate.data, x.sd.data), digits))
    columns = [[f" {value} ", f"({error})"] for value, error in zip(cells, cells[len(x.sd) :])]
    labels = as_texts(x.estimate.r_names, "names")
    names = [f"{' ' * max((len(cells[0]) + 4 - len(name)) // 2, 1)}{name} " for name in labels]
    return matrix_layout(columns, 2, ["", ""], names, justify="left")


@method(coef, FittedDistribution)
def _coefficients(object: FittedDistribution, complete: bool = True) -> Vector:
    return object.estimate.copy()


@method(vcov, FittedDistribution)
def _covariance(object: FittedDistribution) -> Array:
    return object.vcov.copy()


@method(logLik, FittedDistribution)
def _log_likelihood(object: FittedDistribution) -> Vector:
    return log_likelihood(object.loglik, len(object.estimate), object.n)
