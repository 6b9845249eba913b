"""Regression for overdispersed counts, as in the MASS package: Lawless (1987)."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export, method
from rlike.language.code import Language
from rlike.language.generics import render, summary
from rlike.modelling.fits import model_call, nobs
from rlike.modelling.model_frame import read_formula
from rlike.numeric import brent
from rlike.numeric.arrays import Floats
from rlike.numeric.distributions.special import scipy_special
from rlike.regression import fields
from rlike.regression.anova_table import anova, comparable, ratio_tests
from rlike.regression.generalised.anova import anova_glm
from rlike.regression.generalised.families import negative_binomial, poisson
from rlike.regression.generalised.glm import Glm, fit_generalised, limits_of
from rlike.regression.generalised.summary import GlmSummary, render_summary, summarise_glm
from rlike.regression.likelihood import extractAIC, log_likelihood, logLik
from rlike.syntax.tree import Name
from rlike.values import DataFrame, RError, RStops, Vector, warn
from rlike.values.inputs import as_choice, as_number, as_positive, refuse_arguments

_SHAPES = (1e-8, 1e8)
_SETTLED = 1e-9
_MOST_ROUNDS = 100


class NegativeBinomial(Glm):
    """A `glm` whose variance is `mu + mu ** 2 / theta`. `twologlik` is twice the log-likelihood."""

    R_CLASS = ("negbin", "glm", "lm")
    theta: float
    SE_theta: float
    twologlik: float


class NegativeBinomialSummary(GlmSummary):
    """The summary of a `glm`, with `theta` and its standard error."""

    R_CLASS = ("summary.negbin", "summary.glm")
    theta: float
    SE_theta: float
    twologlik: float


def _best_shape(y: Floats, mu: Floats, weights: Floats) -> float:
    """The root of the score, or the largest shape if the counts are not overdispersed."""

    def score(log_shape: float) -> float:
        shape, digamma = np.exp(log_shape), scipy_special().digamma
        return float(
            weights @ (digamma(shape + y) - digamma(shape) - np.log1p(mu / shape) + (mu - y) / (mu + shape))
        )

    low, high = np.log(_SHAPES)
    if score(low) <= 0:
        raise RStops("'theta' cannot be estimated: the counts are all 0")
    return (
        _SHAPES[1]
        if weights @ (np.square(y - mu) - y) <= 0 or score(high - 5) > 0
        else float(np.exp(brent.zero(score, low, high - 5, 1e-13)))
    )


@export(
    package="MASS",
    quoting=True,
    scoped=True,
    masks=("weights", "subset"),
    quotes=("link",),
    traits=("shows package",),
)
def glm_nb(
    formula: Any, data: Any = None, weights: Any = None, subset: Any = None, na_action: Any = None, *,
    control: Any = None, method: Any = "glm.fit", contrasts: Any = None, init_theta: Any = None,
    link: Any = "log", **options: Any,
) -> NegativeBinomial:  # fmt: skip
    """Fit a negative binomial `glm`, estimating its coefficients and its shape `theta` in turn.

    Args:
        init_theta: Where to start; by default from a Poisson fit.
        link: "log", "sqrt" or "identity".
        formula, data, weights, subset, na_action, control, method, contrasts: As for `glm`.

    Returns:
        A `NegativeBinomial`: a `Glm` with `theta`, `SE_theta` and `twologlik`.

    >>> round(glm_nb("dist ~ speed", cars).theta, 2)
    9.37
    """
    limits = limits_of(control, options)
    model = read_formula(
        formula, data, subset, na_action, weights=weights, contrasts=contrasts, drop_unused_levels=True
    )
    if as_choice(method, "method", ("glm.fit", "model.frame")) == "model.frame":
        return model.as_data_frame()  # type: ignore[return-value]
    shape = np.inf if init_theta is None else as_positive(init_theta, "init_theta")
    made, eta = model_call("glm.nb", formula), None
    for _ in range(_MOST_ROUNDS):
        family = poisson(link) if shape == np.inf else negative_binomial(shape, link)
        fit = fit_generalised(model, made, family, limits, (None, eta, None))
        y, mu, prior, eta = (
            fields.numbers(fit, name) for name in ("y", "fitted.values", "prior.weights", "linear.predictors")
        )
        if abs((following := _best_shape(y, mu, prior)) / shape - 1) < _SETTLED:
            break
        shape = following
    else:
        warn("alternation limit reached")
    if shape == _SHAPES[1]:
        warn("'theta' grows without limit: the counts vary no more than Poisson counts")
    fit.family["dispersion"] = 1.0
    trigamma = scipy_special().polygamma(1, shape) - scipy_special().polygamma(1, shape + y)
    information = prior @ (trigamma - mu / (shape * (mu + shape)) + (mu - y) / (mu + shape) ** 2)
    made[["init.theta"]], made[["link"]] = float(f"{shape:.10g}"), Language(Name(fit.family.link))
    found = {"call": made, "aic": fit.aic + 2, "theta": shape, "SE.theta": abs(information) ** -0.5}
    return NegativeBinomial(dict(fit.named_elements()) | found | {"twologlik": 2 * fit.rank - fit.aic})


@method(logLik, NegativeBinomial)
def _log_likelihood(object: NegativeBinomial) -> Vector:
    return log_likelihood(object.twologlik / 2, object.rank + 1, nobs(object))


@method(extractAIC, NegativeBinomial)
def _criterion(fit: NegativeBinomial, scale: Any = 0, k: Any = 2) -> Vector:
    refuse_arguments("extractAIC", scale=as_number(scale, "scale") != 0)
    return Vector(np.array([fit.rank, as_number(k, "k") * fit.rank - fit.twologlik]))


@method(summary, NegativeBinomial)
def _summarise(
    object: NegativeBinomial, dispersion: Any = 1, correlation: bool = False
) -> NegativeBinomialSummary:
    own = {name: object[name] for name in ("theta", "SE.theta", "twologlik")}
    return NegativeBinomialSummary(
        dict(summarise_glm(object, dispersion, correlation).named_elements()) | own
    )


@method(render, NegativeBinomialSummary)
def _render_summary(x: NegativeBinomialSummary, **options: Any) -> str:
    decimals = max(2 - int(np.floor(np.log10(x.SE_theta))), 0)
    return (
        f"{render_summary(x, **options)}\n              Theta:  {x.theta:.{decimals}f} \n"
        f"          Std. Err.:  {x.SE_theta:.{decimals}f} \n\n"
        f" 2 x log-likelihood:  {x.twologlik:.{max(decimals, 3)}f} \n"
    )


@method(anova, NegativeBinomial)
def _anova(object: NegativeBinomial, *others: Any, test: Any = "Chisq") -> DataFrame:
    if not others:
        warn("tests made without re-estimating 'theta'")
        return anova_glm(object, test=test)
    fits = sorted(comparable([object, *others]), key=lambda fit: -fit.df_residual)
    if not all(isinstance(fit, NegativeBinomial) for fit in fits):
        raise RError("anova() compares a fit of glm_nb() only with others of its kind")
    shapes, left, heights = np.array([(fit.theta, fit.df_residual, fit.twologlik) for fit in fits]).T
    columns = {"theta": shapes, "Resid. df": left, "   2 x log-lik.": heights}
    return ratio_tests("Negative Binomial Models", fits, columns, -heights, test, "   df")
