"""Quadratic discriminant analysis, as in the MASS package."""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np

from rlike.classification.classifier import (
    Classifier,
    Prediction,
    bayes_scores,
    class_fields,
    cross_validated,
    decide,
    recorded_call,
    render_heading,
    singular_covariance,
)
from rlike.classification.lda import degrees_lost
from rlike.classification.training import Training, as_priors, read_rows, training_priors
from rlike.language import export, method
from rlike.language.code import Language
from rlike.language.generics import predict, render
from rlike.numeric.arrays import Floats
from rlike.numeric.classify.covariance_models import STRUCTURES
from rlike.numeric.classify.discriminants import class_root, dependent_columns_of_root
from rlike.numeric.classify.gaussian_classes import (
    ClassMoments,
    leave_one_out_log_densities,
    log_densities,
    log_priors,
)
from rlike.numeric.distributions.multivariate_normal import Gaussian, squared_mahalanobis
from rlike.numeric.linalg import lapack
from rlike.values import Array, Integer, RError, RStops, Vector
from rlike.values.inputs import as_choice, as_flag
from rlike.values.types.vector import numbered_labels


class Qda(Classifier):
    """A quadratic discriminant analysis.

    `scaling[:, :, k]` gives class k unit covariance, and `ldet[k]` is the log determinant of its covariance.
    """

    R_CLASS = ("qda",)
    counts: Vector
    means: Array
    scaling: Array
    ldet: Vector
    lev: Vector
    N: int
    call: Language
    _divisors: Floats

    def class_gaussians(self) -> list[Gaussian]:
        whitenings = np.ascontiguousarray(self.scaling.doubles().transpose(2, 0, 1))
        return list(map(Gaussian, self.means.doubles(), whitenings, self.ldet.doubles()))


@overload
def qda(
    x: Any = None, grouping: Any = None, prior: Any = None, method: Any = "moment",
    CV: Literal[False] = False, nu: Any = None, *, formula: Any = None, data: Any = None, subset: Any = None,
    na_action: Any = None,
) -> Qda: ...  # fmt: skip
@overload
def qda(*args: Any, **options: Any) -> Any: ...
@export(quoting=True, draws=True, masks=("subset",), rows=("x", "grouping", "data"), paired=("x", "grouping"))
def qda(
    x: Any = None, grouping: Any = None, prior: Any = None, method: Any = "moment", CV: Any = False,
    nu: Any = None, *, formula: Any = None, data: Any = None, subset: Any = None, na_action: Any = None,
) -> Any:  # fmt: skip
    """Quadratic discriminant analysis: `qda(x, grouping)` or `qda("class ~ .", data)`.

    Each class has a covariance of its own, so it needs more rows than there are variables. `predict(fit,
    newdata, prior, method)` gives `class_` and `posterior`.

    Args:
        x: An n x p matrix or data frame of numbers; or the formula.
        grouping: The class of each row; or, after a formula, the data.
        prior: The probabilities of the classes, in the order of the levels. By default their shares.
        method: "moment" (unbiased) or "mle".
        CV: Give the leave-one-out `class_` and `posterior` in place of the fit.
        nu: For MASS's robust method "t", which is not supported.
        formula: `class ~ predictors`, in place of `x`.
        data: Where the formula's variables are.
        subset: The rows to use.
        na_action: What to do about rows with NA, such as `na_omit`.

    Returns:
        A `Qda`, with `prior`, `counts`, `means`, `scaling`, `ldet`, `lev`, `N` and `call`.

    >>> which(predict(qda("Species ~ .", iris)).class_ != iris.Species)
    [1]  71  84 134
    """
    lost = degrees_lost("qda", method, nu)
    training = read_rows(x, grouping, formula, data, subset, na_action)
    if empty := training.empty_classes():
        raise RStops(f"class '{empty[0]}' has no rows: remove it from the levels with droplevels()")
    training.with_several_classes()
    priors, moments = training_priors(prior, training), training.moments()
    divisors = moments.divisors(lost)
    roots = [_root(training, moments, k) / np.sqrt(divisor) for k, divisor in enumerate(divisors)]
    scaling = np.stack([lapack.triangular_inverse(root) for root in roots], axis=2)
    fields = class_fields(training, moments, priors) | {
        "scaling": Array(scaling, (training.x.column_names, numbered_labels(len(scaling)), training.labels)),
        "ldet": Vector(np.array([2 * np.log(np.abs(root.diagonal())).sum() for root in roots])),
        "lev": Vector(training.levels),
        "N": Integer(len(training.classes)),
        "call": recorded_call("qda", x, training),
    }
    fit = Qda(fields | training.formula_fields()).trained_on(training)
    fit._divisors = divisors
    return (
        cross_validated(training, _held_out(fit) + log_priors(priors), fit.call) if as_flag(CV, "CV") else fit
    )


def _root(training: Training, moments: ClassMoments, k: int) -> Floats:
    if moments.sizes[k] <= moments.means.shape[1]:
        raise singular_covariance(training, k, moments.scatters[k])
    root = class_root(training.x.data, training.classes, moments, k)
    if columns := dependent_columns_of_root(root):
        raise singular_covariance(training, k, moments.scatters[k], columns)
    return root


def _held_out(fit: Qda) -> Floats:
    training = fit.training_set()
    divisors = vars(fit).get("_divisors", fit.counts.doubles() - 1)
    return leave_one_out_log_densities(
        training.x.data, training.classes, fit.class_gaussians(), divisors, STRUCTURES["separate"]
    )


@method(predict, Qda)
def _predict(object: Qda, newdata: Any = None, prior: Any = None, method: Any = "plug-in") -> Prediction:
    rule = as_choice(method, "method", ("plug-in", "predictive", "debiased", "looCV"))
    training, gaussians = object.training_for(newdata), object.class_gaussians()
    priors = object.class_priors() if prior is None else as_priors(prior, training.labels)
    if rule == "looCV" and newdata is not None:
        raise RError("method='looCV' is about the training set, and takes no 'newdata'")
    new = training.read(newdata)
    if rule == "plug-in":
        scores = bayes_scores(new.data, gaussians, priors, log_densities(new.data, gaussians))
    elif rule == "looCV":
        scores = log_priors(priors) + _held_out(object)
    else:
        scores = log_priors(priors) + _adjusted(object, new.data, rule)
    return Prediction(decide(training, scores, new.row_names))


@np.errstate(invalid="ignore", over="ignore")
def _adjusted(fit: Qda, x: Floats, rule: str) -> Floats:
    """Log densities that allow for the parameters being estimates, in the forms R's posteriors follow."""
    sizes, width, gaussians = fit.counts.doubles(), x.shape[1], fit.class_gaussians()
    distances = np.array([squared_mahalanobis(x, each.mean, each.whitening) for each in gaussians]).T
    if rule == "predictive":
        deviance = width * np.log1p(sizes) + sizes * np.log1p(distances / (sizes + 1))
    else:
        from scipy.special import digamma

        halves = (sizes[:, None] - 1 - np.arange(len(sizes))) / 2
        bias = width * np.log((sizes - 1) / 2) - digamma(halves).sum(axis=1)
        deviance = distances * (sizes - width) / (sizes - 1) + bias - width / sizes
    return np.asarray(-(deviance + fit.ldet.doubles()) / 2)


@method(render, Qda)
def _render(x: Qda, digits: Any = None) -> str:
    return render_heading(x, digits)
