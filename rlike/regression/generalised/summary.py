"""Printing and summarising a generalised linear model, and its residuals, likelihood and predictions."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np

from rlike.language import method
from rlike.language.generics import predict, render, summary
from rlike.modelling.fits import naresid, nobs, residuals, weights
from rlike.modelling.formulas import field_of
from rlike.numeric.arrays import Floats
from rlike.printing.cells import number_cell, number_cells, padded
from rlike.regression import fields
from rlike.regression.generalised.families import fixed_dispersion, kernels_of
from rlike.regression.generalised.glm import Glm, response_numbers
from rlike.regression.likelihood import log_likelihood, logLik, sigma
from rlike.regression.linear.lm import coefficients_text
from rlike.regression.linear.predict import partial_residuals, predict_lm
from rlike.regression.linear.summary import (
    copied_fields,
    correlation_fields,
    correlation_text,
    estimate_fields,
    estimates_text,
    five_numbers_text,
    rounded_text,
)
from rlike.regression.uncertainty import scaled_covariance, spread_out, vcov
from rlike.values import Array, Double, Integer, List, Record, Vector, warn
from rlike.values.inputs import as_choice, as_number, as_text, shown_digits

_KEPT = (
    "call", "terms", "family", "deviance", "aic", "contrasts", "df.residual", "null.deviance", "df.null",
    "iter", "na.action",
)  # fmt: skip


class GlmSummary(Record):
    """The summary of a generalised linear model.

    Attributes:
        coefficients: Estimates, standard errors and tests: by z if the dispersion is known, and else by t.
        dispersion: As given, as the family fixes it, or by Pearson's statistic.
        cov_scaled: The covariance of the estimates, which is `cov_unscaled` times the dispersion.
    """

    R_CLASS: ClassVar[tuple[str, ...]] = ("summary.glm",)
    deviance: float
    null_deviance: float
    aic: float
    df_residual: int
    df_null: int
    iter: int
    deviance_resid: Vector
    coefficients: Array
    aliased: Vector
    dispersion: float
    df: Vector
    cov_unscaled: Array
    cov_scaled: Array


def family_name(fit: List) -> str:
    return as_text(fields.required(fields.required(fit, "family"), "family"), "family")


def dispersion_of(fit: List, given: Any = None) -> tuple[float, float | None]:
    """The dispersion, and its degrees of freedom if it had to be estimated."""
    known = (
        fixed_dispersion(fields.required(fit, "family")) if given is None else as_number(given, "dispersion")
    )
    if known is not None:
        return known, None
    working, df = fields.numbers(fit, "weights"), fields.number(fit, "df.residual")
    if not working.all():
        warn("observations with zero weight not used for calculating dispersion")
    squares = (working * np.square(fields.numbers(fit, "residuals")))[working > 0].sum()
    return squares / df if df > 0 else np.nan, df


def residuals_by(fit: List, kind: str) -> Floats:
    """The deviance, Pearson, working or response residuals, in the rows that were fitted."""
    if kind == "working":
        return fields.numbers(fit, "residuals")
    y, mu, prior = (
        response_numbers(fit),
        fields.numbers(fit, "fitted.values"),
        fields.numbers(fit, "prior.weights"),
    )
    variance = kernels_of(fields.required(fit, "family")).variance
    with np.errstate(all="ignore"):
        if kind == "pearson":
            return (y - mu) * np.sqrt(prior / variance.variance(mu))
        if kind == "response":
            return y - mu
        sizes = np.sqrt(np.maximum(variance.dev_resids(y, mu, prior), 0)) * (
            fields.number(fit, "df.residual") > 0
        )
    return np.where(y > mu, sizes, -sizes)


@method(residuals, Glm)
def _residuals(object: Glm, type: Any = "deviance") -> Any:
    kind = as_choice(type, "type", ("deviance", "pearson", "working", "response", "partial"))
    if kind == "partial":
        return partial_residuals(object)
    return naresid(
        field_of(object, "na.action"), Vector(residuals_by(object, kind), fields.row_labels(object))
    )


@method(weights, Glm)
def _weights(object: Glm, type: Any = "prior") -> Any:
    name = "prior.weights" if as_choice(type, "type", ("prior", "working")) == "prior" else "weights"
    return naresid(field_of(object, "na.action"), fields.required(object, name))


@method(nobs, Glm)
def _count(object: Glm) -> int:
    return Integer(np.count_nonzero(fields.numbers(object, "prior.weights")))


@method(logLik, Glm)
def _log_likelihood(object: Glm) -> Vector:
    df = fields.number(object, "rank") + (family_name(object) in ("gaussian", "Gamma", "inverse.gaussian"))
    return log_likelihood(df - fields.number(object, "aic") / 2, df, len(fields.numbers(object, "residuals")))


@method(sigma, Glm)
def _sigma(object: Glm) -> float:
    return Double(np.sqrt(dispersion_of(object)[0]))


@method(vcov, Glm)
def _covariance(object: Glm, complete: bool = True, dispersion: Any = None) -> Array:
    return scaled_covariance(object, dispersion_of(object, dispersion)[0], complete)


@method(vcov, GlmSummary)
def _covariance_in_summary(object: GlmSummary, complete: bool = True) -> Array:
    is_known = fields.numbers(object, "aliased") == 0
    return spread_out(fields.numbers(object, "cov.scaled"), is_known, object.aliased.r_names, complete)  # type: ignore[arg-type]


@method(predict, Glm)
def _predict(
    object: Glm, newdata: Any = None, type: Any = "link", se_fit: bool = False, dispersion: Any = None,
    terms: Any = None, na_action: Any = "na.pass", rankdeficient: Any = "warnif",
) -> Any:  # fmt: skip
    """Linear predictors, means (`type="response"`) or each term's share; with `se_fit`, in a list."""
    kind = as_choice(type, "type", ("link", "response", "terms"))
    if newdata is None and not se_fit and kind != "terms":
        name = "linear.predictors" if kind == "link" else "fitted.values"
        return naresid(field_of(object, "na.action"), fields.required(object, name))
    scale = float(np.sqrt(dispersion_of(object, dispersion)[0])) if se_fit else 1.0
    found = predict_lm(
        object, newdata, se_fit, scale if np.isfinite(scale) else None,
        type="terms" if kind == "terms" else "response", terms=terms, na_action=na_action,
        rankdeficient=rankdeficient,
    )  # fmt: skip
    fit, errors = (found["fit"], found["se.fit"]) if se_fit else (found, None)
    if kind == "response":
        link, eta = kernels_of(object.family).link, fit.doubles()
        with np.errstate(all="ignore"):
            fit = fit.with_data(np.where(np.isnan(eta), eta, link.linkinv(eta)))
            errors = (
                errors if errors is None else fit.with_labels_only(errors.data * np.abs(link.mu_eta(eta)))
            )
    return List({"fit": fit, "se.fit": errors, "residual.scale": scale}) if se_fit else fit


@method(summary, Glm)
def summarise_glm(
    object: Glm, dispersion: Any = None, correlation: bool = False, symbolic_cor: bool = False
) -> GlmSummary:
    variance, df = dispersion_of(object, dispersion)
    estimates, sizes, unscaled = estimate_fields(object, variance, df)
    found = copied_fields(object, *_KEPT)
    if found["na.action"] is None:
        del found["na.action"]
    found |= {"deviance.resid": _residuals(object), **estimates, "dispersion": variance, "df": sizes}
    found |= {"cov.unscaled": unscaled, "cov.scaled": unscaled.with_data(unscaled.data * variance)}
    return GlmSummary.owning(found | (correlation_fields(unscaled, symbolic_cor) if correlation else {}))


def _deleted_line(x: List) -> str:
    return f"  ({note})\n" if (note := fields.deleted_note(x)) else ""


@method(render, Glm)
def _render(x: Glm, digits: Any = None) -> str:
    digits = shown_digits(digits)
    has_any = len(fields.numbers(x, "coefficients"))
    body = f"Coefficients:\n{coefficients_text(x, digits)}" if has_any else "No coefficients\n\n"
    null, left, aic = (
        rounded_text(fields.number(x, name), digits) for name in ("null.deviance", "deviance", "aic")
    )
    total, residual = (int(fields.number(x, name)) for name in ("df.null", "df.residual"))
    return (
        f"\nCall:  {fields.call_text(x)}\n\n{body}\n"
        f"Degrees of Freedom: {total} Total (i.e. Null);  {residual} Residual\n"
        f"{_deleted_line(x)}Null Deviance:\t    {null} \nResidual Deviance: {left} \tAIC: {aic}\n"
    )


@method(render, GlmSummary)
def render_summary(
    x: GlmSummary, digits: Any = None, symbolic_cor: bool | None = None, signif_stars: Any = None,
    show_residuals: bool = False, signif_legend: bool = True,
) -> str:  # fmt: skip
    digits = shown_digits(digits)
    text = f"\nCall:\n{fields.call_text(x)}\n"
    if show_residuals:
        values = fields.numbers(x, "deviance.resid")
        is_long = fields.number(x, "df.residual") > 5
        shown = (
            five_numbers_text(values[~np.isnan(values)], digits, gap=2)
            if is_long
            else render(x.deviance_resid, digits=digits, print_gap=2)
        )
        text += f"\nDeviance Residuals: \n{shown}"
    text += estimates_text(x, digits, signif_stars, signif_legend)
    dispersion = number_cell(fields.number(x, "dispersion"))
    text += f"\n(Dispersion parameter for {family_name(x)} family taken to be {dispersion})\n\n"
    deviances = np.array([fields.number(x, name) for name in ("null.deviance", "deviance")])
    df = padded([str(int(fields.number(x, name))) for name in ("df.null", "df.residual")])
    for name, value, own in zip(
        ("    Null", "Residual"), padded(number_cells(deviances, max(5, digits + 1))), df
    ):
        text += f"{name} deviance: {value}  on {own}  degrees of freedom\n"
    text += f"{_deleted_line(x)}AIC: {number_cell(fields.number(x, 'aic'), max(4, digits + 1))}\n"
    text += f"\nNumber of Fisher Scoring iterations: {int(fields.number(x, 'iter'))}\n"
    return text + correlation_text(x, digits, symbolic_cor) + "\n"
