"""Log-likelihoods, and the information criteria that are built on them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.language import call_site, export, method
from rlike.language.generics import render
from rlike.modelling.fits import deviance, nobs
from rlike.printing.cells import number_cell, number_cells
from rlike.regression import fields
from rlike.regression.linear.lm import Lm
from rlike.values import DataFrame, Double, Integer, List, RError, Vector, as_atomic, as_value, warn
from rlike.values.inputs import as_digits, as_number, numeric_vector
from rlike.values.interop.from_python import held
from rlike.values.types import storage


def no_method(function: str, object: Any) -> RError:
    return RError(f"{function}() needs a fitted model, and has no method for a {as_value(object).r_class[0]}")


def linear_fit(object: Any, function: str) -> List:
    """An argument that must be an `lm`, or a fit built on one."""
    if not isinstance(object, List) or "lm" not in object.r_class:
        raise no_method(function, object)
    return object


def log_likelihood(value: float, df: float, n_rows: int, n_all: int | None = None) -> Vector:
    """An object of R's class logLik."""
    counts = {"nobs": Integer(n_rows)} if n_all is None else {"nall": Integer(n_all), "nobs": Integer(n_rows)}
    attributes = {name: as_value(x) for name, x in (counts | {"df": float(df)}).items()}
    return Vector(np.array([value]), attributes=attributes | {"class": ("logLik",)})


@export(generic=True)
def logLik(object: Any, *args: Any, **kwargs: Any) -> Any:
    """The maximised log-likelihood of a fit. Its attribute "df" counts the parameters.

    >>> logLik(lm("mpg ~ wt", mtcars))
    'log Lik.' -80.01471 (df=3)
    """
    if "logLik" not in as_value(object).r_class:
        raise no_method("logLik", object)
    return object


@method(logLik, Lm)
def _log_likelihood(object: Lm, REML: bool = False) -> Vector:
    fields.refuse_matrix_response(object, "logLik")
    weights, rank = fields.optional_numbers(object, "weights"), int(fields.number(object, "rank"))
    n_all = len(fields.numbers(object, "residuals")) if weights is None else int(np.count_nonzero(weights))
    n = n_all - rank if REML else n_all
    with np.errstate(all="ignore"):
        value = -n / 2 * (np.log(2 * np.pi * fields.residual_squares(object) / n) + 1)
    value += 0 if weights is None else np.log(weights[weights > 0]).sum() / 2
    value -= np.log(np.abs(fields.triangle_of(object).factor.diagonal())).sum() if REML else 0
    return log_likelihood(float(value), rank + 1, n, n_all)


@method(render, "logLik")
def _render(x: Vector, digits: Any = None) -> str:
    shown = number_cells(x.doubles(), None if digits is None else as_digits(digits, minimum=1))
    return f"'log Lik.' {', '.join(shown)} (df={number_cell(float(x.attributes['df']))})\n"


def _criterion(name: str, fits: tuple[Any, ...], penalty: Callable[[Any, Any], float]) -> Any:
    found = [as_atomic(logLik(fit)) for fit in fits]
    if not all("df" in each.attributes for each in found):
        raise RError(f"{name}() needs a log-likelihood with the attribute 'df'")
    df = np.array([float(each.attributes["df"]) for each in found])
    values = np.array([-2 * float(x) + penalty(fit, x) * own for fit, x, own in zip(fits, found, df)])
    if len(fits) == 1:
        return Double(values[0])
    if len({float(each.attributes["nobs"]) for each in found if "nobs" in each.attributes}) > 1:
        warn("models are not all fitted to the same number of observations")
    texts = [call_site().text("object"), *call_site().dots()]
    is_named = None not in texts and len(set(texts)) == len(fits)
    return DataFrame(
        {"df": Vector(df), name: Vector(values)}, row_names=storage.strings(texts) if is_named else None
    )


@export(generic=True, quoting=True)
def AIC(object: Any, *others: Any, k: Any = 2) -> Any:
    """Akaike's criterion, with a penalty of `k` for each parameter. Several fits give a data frame.

    >>> round(AIC(lm("mpg ~ wt", mtcars)), 4)
    166.0294
    """
    return _criterion("AIC", (object, *others), lambda fit, found: as_number(k, "k"))


@export(generic=True, quoting=True)
def BIC(object: Any, *others: Any) -> Any:
    """Schwarz's criterion: `AIC` with the logarithm of the number of observations as `k`."""

    def penalty(fit: Any, found: Vector) -> float:
        return float(np.log(float(found.attributes["nobs"] if "nobs" in found.attributes else nobs(fit))))

    return _criterion("BIC", (object, *others), penalty)


def squares_criterion(squares: Any, n_rows: int, rank: Any, scale: float, k: float) -> Any:
    """AIC less a constant; with a known variance `scale`, Mallows' Cp."""
    with np.errstate(all="ignore"):
        return (squares / scale - n_rows if scale > 0 else n_rows * np.log(squares / n_rows)) + k * rank


@export(generic=True)
def extractAIC(fit: Any, scale: Any = 0, k: Any = 2) -> Vector:
    """The number of coefficients, and the criterion that `step` compares. For `lm` it lacks a constant."""
    linear_fit(fit, "extractAIC")
    n_rows, penalty = len(fields.numbers(fit, "residuals")), as_number(k, "k")
    used = n_rows - fields.number(fit, "df.residual")
    if fields.is_glm(fit):
        return Vector(np.array([used, fields.number(fit, "aic") + (penalty - 2) * used]))
    values = squares_criterion(fields.residual_squares(fit), n_rows, used, as_number(scale, "scale"), penalty)
    return Vector(np.append(used, values))


def _by_response(fit: List, values: Any) -> Any:
    return Vector(values, fields.response_labels(fit)) if np.ndim(values) else held(float(values))


@method(deviance, Lm)
def _deviance(object: Lm) -> Any:
    return _by_response(
        object,
        fields.number(object, "deviance") if fields.is_glm(object) else fields.residual_squares(object),
    )


@export(generic=True)
def sigma(object: Any) -> Any:
    """The residual standard deviation: for a `glm`, the root of the dispersion."""
    if "nls" not in as_value(object).r_class:
        linear_fit(object, "sigma")
    with np.errstate(all="ignore"):
        values = np.sqrt(numeric_vector(deviance(object)) / fields.number(object, "df.residual"))
    return _by_response(object, values if "mlm" in object.r_class else values[0])
