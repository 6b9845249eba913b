"""Multinomial logistic regression, fitted as a network with no hidden layer."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np

from rlike.base.linalg.matrices import drop
from rlike.base.linalg.solve import ginv
from rlike.classification.nnet import Nnet
from rlike.classification.nnet_training import formula_fields, response_of, trained_fields, winning_classes
from rlike.language import export, method
from rlike.language.generics import predict, render, summary
from rlike.modelling.design import Design
from rlike.modelling.fits import coef, model_call, napredict
from rlike.modelling.formulas import field_of
from rlike.modelling.model_frame import read_formula
from rlike.modelling.saved_fits import required_design
from rlike.modelling.terms import label_of
from rlike.numeric.arrays import Floats
from rlike.numeric.network.criterion import multinomial_information
from rlike.printing.cells import number_cell, number_cells, padded
from rlike.regression.anova_table import anova, ratio_tests
from rlike.regression.likelihood import extractAIC, log_likelihood, logLik
from rlike.regression.uncertainty import chosen_coefficients, confint, tail_labels, vcov
from rlike.stats.distributions import qnorm
from rlike.values import Array, DataFrame, Double, Factor, Integer, RError, RStops, Vector, as_atomic
from rlike.values.inputs import (
    as_choice,
    as_digits,
    as_number,
    confidence_level,
    numeric_vector,
    refuse_arguments,
)
from rlike.values.settings import settings
from rlike.values.types import storage
from rlike.values.types.vector import numbered_labels


class Multinom(Nnet):
    """A multinomial regression. `edf` counts its free coefficients, and `lab` names the classes."""

    R_CLASS: ClassVar[tuple[str, ...]] = ("multinom", "nnet")
    terms: Design
    weights: Vector
    deviance: float
    rank: int
    lab: Vector
    coefnames: Vector
    vcoefnames: Vector
    edf: float
    AIC: float
    _inputs: Floats

    def classes(self) -> Any:
        return as_atomic(self.lev if field_of(self, "lab") is None else self.lab).data

    def term_names(self) -> Any:
        return as_atomic(self.vcoefnames).data


class MultinomSummary(Multinom):
    """The fit, with its `coefficients` and their `standard_errors`."""

    R_CLASS = ("summary.multinom",)
    is_binomial: bool
    digits: int
    coefficients: Vector
    standard_errors: Vector


@export(
    quoting=True,
    scoped=True,
    prints=True,
    masks=("subset", "weights"),
    rows=("data",),
    traits=("shows package",),
)
def multinom(
    formula: Any, data: Any = None, weights: Any = None, subset: Any = None, na_action: Any = None,
    contrasts: Any = None, Hess: bool = False, summ: Any = 0, censored: bool = False, model: bool = False,
    *, Wts: Any = None, decay: Any = 0, maxit: Any = 100, trace: bool = True, MaxNWts: Any = 1000,
    abstol: Any = 1e-4, reltol: Any = 1e-8,
) -> Multinom:  # fmt: skip
    """Multinomial logistic regression, with the first class as the baseline.

    `predict(fit, newdata, type)` gives the "class" or the "probs". `coef`, `summary`, `vcov`, `confint`,
    `anova` and `AIC` work as for other models.

    Args:
        formula: Its response is a factor, or a matrix with a column of counts for each class.
        data: Where its variables are.
        weights: A weight for each row.
        subset: The rows to use.
        na_action: What to do about rows with NA.
        contrasts: A list of codings for factors.
        Hess: Whether to keep the information matrix as `Hessian`.
        summ: Only 0 is supported.
        censored: Whether a matrix response marks the classes that are possible.
        model: Whether to keep the model frame.
        Wts: This and the rest are as for `nnet`.
        decay: The penalty on the sum of the squared weights.
        maxit: The most iterations.
        trace: Whether to print progress.
        MaxNWts: The most weights allowed.
        abstol: A criterion below this ends the search.
        reltol: A relative gain below this ends the search.

    Returns:
        The fields of an `nnet` fit, and `deviance`, `edf` and `AIC`.

    >>> round(coef(multinom("gear ~ wt", mtcars, trace=False)), 1)
      (Intercept)   wt
    4        11.0 -3.5
    5        10.1 -3.4
    """
    refuse_arguments("multinom", summ=as_number(summ, "summ") != 0)
    frame = read_formula(formula, data, subset, na_action, weights=weights, contrasts=contrasts)
    x, (y, levels) = frame.design.matrix(frame.frame, intercept=True), response_of(frame, is_class=True)
    cases, width = np.ones(len(x.data)) if frame.weights is None else frame.weights, y.data.shape[1]
    if levels is None and not censored:
        if not ((totals := y.data.sum(axis=1)) > 0).all():
            raise RStops("some case has no observations")
        y, cases = y._replace(data=y.data / totals[:, None]), cases * totals
    kind = "entropy" if width == 1 else "censored" if censored else "softmax"
    # The intercept is an input, so the biases stay at 0, as does all of the first class.
    free = np.ones((width, x.data.shape[1] + 1), dtype=bool)
    free[:, 0], free[: width > 1] = False, False
    fields = trained_fields(
        x, y, cases, kind, 0, True, free.ravel(), Wts=Wts, decay=decay, maxit=maxit, trace=trace,
        MaxNWts=MaxNWts, abstol=abstol, reltol=reltol,
    )[0]  # fmt: skip
    rank, deviance = _rank(x.data), 2 * fields["value"]
    labels = numbered_labels(width, "") if y.column_names is None else y.column_names
    fields |= {} if levels is None else {"lev": Vector(levels)}
    fields |= {"call": model_call("multinom", formula), "terms": frame.design}
    fields["weights"] = (
        Vector(cases.copy()) if width == 1 else Array(cases[:, None].copy(), (x.row_names, None))
    )
    fields |= {"deviance": Double(deviance), "rank": Integer(rank)} | (
        {"lab": Vector(labels)} if width > 1 else {}
    )
    fields |= dict.fromkeys(("coefnames", "vcoefnames"), as_atomic(x.column_names)) | formula_fields(frame)
    fields |= {"edf": Double(edf := rank * max(width - 1, 1)), "AIC": Double(deviance + 2 * edf)}
    fit = Multinom(fields | ({"model": frame.as_data_frame()} if model else {}))
    fit._inputs = x.data
    if Hess:
        fit[["Hessian"]] = _information(fit)
    return fit


def _rank(x: Floats) -> int:
    products = x.T @ x
    norms = np.sqrt(np.where(products.diagonal() > 0, products.diagonal(), 1))
    return int(np.linalg.matrix_rank(products / np.outer(norms, norms), 1e-13, hermitian=True))


def _information(fit: Multinom) -> Array:
    if (kept := field_of(fit, "Hessian")) is not None:
        return kept  # type: ignore[no-any-return]
    if not hasattr(fit, "_inputs"):
        raise RError("a multinom from a file has standard errors only if it was fitted with Hess = TRUE")
    chances, labels = fit.fitted_values.doubles(), fit.term_names()
    if chances.shape[1] > 1:
        chances, labels = chances[:, 1:], [f"{own}:{term}" for own in fit.classes()[1:] for term in labels]
    return Array(multinomial_information(fit._inputs, chances, numeric_vector(fit.weights)), (labels, labels))


@method(vcov, Multinom)
def _vcov(object: Multinom) -> Array:
    information = _information(object)
    return Array(ginv(information).data, information.dimnames)


@method(coef, Multinom)
def _coef(object: Multinom) -> Vector:
    weights = object.network().matrices(object.wts.doubles())[0]
    return _by_class(object, weights[1 - len(object.classes()) :, 1:])


def _by_class(fit: Multinom, values: Floats) -> Vector:
    """A number for each coefficient, laid out as they are."""
    if fit.n.data[2] == 1:
        return Vector(values.flatten(), fit.term_names())
    return Array(values.reshape(-1, len(fit.term_names())).copy(), (fit.classes()[1:], fit.term_names()))


@method(predict, Multinom)
def _predict(object: Multinom, newdata: Any = None, type: Any = "class") -> Any:
    kind = as_choice(type, "type", ("class", "probs"))
    if newdata is None:
        chances = napredict(field_of(object, "na.action"), object.fitted_values)
    else:
        design = required_design(object)
        chances = object.outputs_for(design.matrix(design.new_frame(newdata, r_checks=True), intercept=True))
    if kind == "probs":
        return drop(chances)
    codes = storage.take(storage.stored(np.arange(1, len(object.classes()) + 1)), winning_classes(chances))
    return Factor(codes, object.classes())


@method(logLik, Multinom)
def _log_likelihood(object: Multinom) -> Vector:
    found = log_likelihood(-object.deviance / 2, object.edf, 0)
    found.attributes["nobs"] = as_atomic(numeric_vector(object.weights).sum())
    return found


@method(extractAIC, Multinom)
def _extract_aic(fit: Multinom, scale: Any = 0, k: Any = 2) -> Vector:
    refuse_arguments("extractAIC", scale=as_number(scale, "scale") != 0)
    return Vector(np.array([fit.edf, fit.deviance + as_number(k, "k") * fit.edf]))


@method(confint, Multinom)
def _confint(object: Multinom, parm: Any = None, level: Any = 0.95) -> Array:
    terms, classes = object.term_names(), object.classes()[1:]
    chosen, level = chosen_coefficients(parm, terms, len(terms)), confidence_level(level)
    reach = float(qnorm((1 + level) / 2)) * np.sqrt(_vcov(object).data.diagonal()).reshape(len(classes), -1)
    centres = _coef(object).data.reshape(reach.shape)
    bounds = np.stack([(centres - reach).T, (centres + reach).T], axis=1)[chosen]
    labels = (terms[chosen], tail_labels(level), classes)
    return Array(bounds[:, :, 0], labels[:2]) if object.n.data[2] == 1 else Array(bounds, labels)


@method(anova, Multinom)
def _anova(object: Multinom, *others: Any, test: Any = "Chisq") -> DataFrame:
    if not others or not all(isinstance(fit, Multinom) for fit in others):
        raise RError('anova() compares two or more "multinom" fits')
    fits: list[Multinom] = sorted([object, *others], key=lambda fit: fit.edf)
    if len({(label_of(required_design(fit).terms.response), len(fit.weights)) for fit in fits}) > 1:
        raise RStops("models were not all fitted to the same response and rows")
    left = len(object.weights) * (len(object.classes()) - 1) - np.array([fit.edf for fit in fits])
    deviances = np.array([fit.deviance for fit in fits])
    columns = {"Resid. df": left, "Resid. Dev": deviances}
    return ratio_tests("Multinomial Models", fits, columns, deviances, test, "   Df")


@method(summary, Multinom)
def _summary(
    object: Multinom, correlation: bool = False, digits: Any = None, Wald_ratios: bool = False
) -> MultinomSummary:
    covariance, estimates = _vcov(object), _coef(object)
    spreads = np.sqrt(covariance.data.diagonal())
    fields = dict(object.named_elements()) | {
        "is.binomial": bool(object.n.data[2] == 1),
        "digits": Integer(settings["digits"] if digits is None else as_digits(digits, minimum=1)),
        "coefficients": estimates,
        "standard.errors": _by_class(object, spreads),
    }
    if Wald_ratios:
        fields["Wald.ratios"] = estimates / fields["standard.errors"]
    if correlation:
        fields["correlation"] = covariance / np.outer(spreads, spreads)
    return MultinomSummary(fields)


def _report(x: Multinom, coefficients: str) -> str:
    return (
        f"Call:\n{x.call!r}\n\nCoefficients:\n{coefficients}\n"
        f"Residual Deviance: {number_cell(x.deviance)} \nAIC: {number_cell(x.AIC)} \n"
    )


@method(render, Multinom)
def _render(x: Multinom, digits: Any = None) -> str:
    return _report(x, render(_coef(x), digits=digits))


@method(render, MultinomSummary)
def _render_summary(x: MultinomSummary, digits: Any = None) -> str:
    shown = x.digits if digits is None else as_digits(digits, minimum=1)
    parts = [x.coefficients, x.standard_errors, field_of(x, "Wald.ratios")]
    parts = [part for part in parts if part is not None]
    if x.is_binomial:
        columns = np.column_stack([as_atomic(part).data for part in parts])
        text = render(
            Array(columns, (x.term_names(), ["Values", "Std. Err.", "Value/SE"][: len(parts)])), digits=shown
        )
    else:
        titles = ("", "\nStd. Errors:\n", "\nValue/SE (Wald statistics):\n")
        text = "".join(title + render(part, digits=shown) for title, part in zip(titles, parts))
    if (correlation := field_of(x, "correlation")) is None or len(correlation) < 2:
        return _report(x, text)
    below, labels = np.tri(correlation.shape[0], k=-1, dtype=bool), correlation.dimnames[0]
    cells = np.full(below.shape, "", dtype=object)
    cells[below] = padded(number_cells(np.round(correlation.data[below], shown)))
    triangle = render(Array(cells[1:, :-1], (labels[1:], labels[:-1])), quote=False)
    return f"{_report(x, text)}\nCorrelation of Coefficients:\n{triangle}"
