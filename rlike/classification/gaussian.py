"""The Gaussian Bayes classifiers, from quadratic to nearest mean, as one family."""

from __future__ import annotations

from dataclasses import dataclass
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
from rlike.classification.training import (
    Training,
    as_priors,
    read_training,
    training_priors,
    warn_of_empty_classes,
)
from rlike.language import export, method
from rlike.language.code import Language
from rlike.language.generics import predict, render
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.classify.covariance_models import STRUCTURES, Structure, regularized
from rlike.numeric.classify.gaussian_classes import (
    ClassMoments,
    dependent_columns,
    leave_one_out_log_densities,
    log_densities,
    log_priors,
    moments_without,
)
from rlike.numeric.distributions.multivariate_normal import LOG_TWO_PI, Gaussian
from rlike.numeric.execution.progress import tracked
from rlike.numeric.mixture.covariances import parameter_count
from rlike.values import Array, Double, Integer, List, RError, Vector
from rlike.values.inputs import as_choice, as_finite, as_flag
from rlike.values.types.vector import Labels

_SMALLEST_INVERTIBLE = 1e-290


@dataclass(frozen=True)
class Estimator:
    """A way to get class covariances from class moments."""

    covariance: str
    unbiased: bool
    to_shared: float = 0.0
    to_spherical: float = 0.0

    @property
    def structure(self) -> Structure:
        return STRUCTURES[self.covariance]

    @property
    def shrinks(self) -> bool:
        return self.to_shared > 0 or self.to_spherical > 0

    @property
    def is_linear(self) -> bool:
        return self.structure.shared or self.to_shared == 1

    def covariances(self, moments: ClassMoments) -> Floats:
        """One matrix per class. With no degrees of freedom it is zero, and so singular."""
        with np.errstate(invalid="ignore", divide="ignore"):
            if self.shrinks:
                estimate = regularized(
                    moments.scatters, moments.divisors(self.unbiased), self.to_shared, self.to_spherical
                )
            else:
                estimate = self.structure.estimate(moments.scatters, moments.divisors(self.unbiased))
        return np.where(np.isfinite(estimate), estimate, 0.0)

    def gaussians(self, moments: ClassMoments) -> list[Gaussian] | None:
        """The classes, or None if one is empty or has a singular covariance."""
        covariances = self.covariances(moments)
        if not moments.sizes.all() or any(map(dependent_columns, covariances)):
            return None
        return list(map(Gaussian.from_covariance, moments.means, covariances))

    def held_out(self, training: Training, moments: ClassMoments, folds: list[Ints] | None = None) -> Floats:
        """Each row's log densities without its fold (by default, itself); NaN if that is singular."""
        x, classes = training.x.data, training.classes
        if folds is None and not self.shrinks and (gaussians := self.gaussians(moments)):
            return leave_one_out_log_densities(
                x, classes, gaussians, moments.divisors(self.unbiased), self.structure
            )
        densities = np.full((len(x), len(moments.sizes)), np.nan)
        for rows in tracked(folds or np.arange(len(x))[:, None], "cross-validation"):
            if gaussians := self.gaussians(moments_without(moments, x[rows], classes[rows])):
                densities[rows] = log_densities(x[rows], gaussians)
        return densities


class GaussianClassifier(Classifier):
    """A Bayes classifier with one Gaussian per class.

    The discriminant of class k is `x' quadratic[, , k] x + linear[k, ] x + constant[k]`, with those three
    in `coefficients`. Where classes share a covariance the quadratic term is common to all, and is None.
    `parameters` counts the free values in the means and in the covariances, before any shrinkage.
    """

    R_CLASS = ("gaussian_classifier",)
    counts: Vector
    means: Array
    covariances: Array
    covariance: str
    method: str
    to_shared: float
    to_spherical: float
    parameters: Vector
    coefficients: List
    lev: Vector
    N: int
    call: Language

    def class_gaussians(self) -> list[Gaussian]:
        means, covariances = self.means.doubles(), self.covariances.doubles().transpose(2, 0, 1)
        if STRUCTURES[self.covariance].form == "full":
            return list(map(Gaussian.from_covariance, means, covariances))
        return list(map(Gaussian.from_variances, means, covariances.diagonal(axis1=1, axis2=2)))


@overload
def gaussian_classifier(
    x: Any = None, grouping: Any = None, covariance: Any = "separate", prior: Any = None,
    method: Any = "moment", CV: Literal[False] = False, *, to_shared: Any = 0, to_spherical: Any = 0,
    formula: Any = None, data: Any = None, subset: Any = None, na_action: Any = None,
) -> GaussianClassifier: ...  # fmt: skip
@overload
def gaussian_classifier(*args: Any, **options: Any) -> Any: ...
@export(quoting=True, r_name="gaussian_classifier", masks=("subset",))
def gaussian_classifier(
    x: Any = None, grouping: Any = None, covariance: Any = "separate", prior: Any = None,
    method: Any = "moment", CV: Any = False, *, to_shared: Any = 0, to_spherical: Any = 0,
    formula: Any = None, data: Any = None, subset: Any = None, na_action: Any = None,
) -> Any:  # fmt: skip
    """Fit one Gaussian to each class: `gaussian_classifier(x, grouping)`, or with a formula and data.

    `covariance` is one of

    - "separate": a full matrix for each class (quadratic, as `qda`);
    - "shared": one full matrix (linear, as `lda`);
    - "diagonal": independent variables (naive Bayes);
    - "shared_diagonal": one diagonal matrix;
    - "spherical": one variance for each class;
    - "shared_spherical": one variance in all (with equal priors, the nearest mean).

    `predict(fit, newdata, prior)` gives `class_`, `posterior`, and `scores`: log density plus log prior.
    Ties go to the first class, and no random number is drawn.

    Args:
        x: An n x p matrix or data frame of numbers; or the formula.
        grouping: The class of each row; or, after a formula, the data.
        covariance: See above.
        prior: The probabilities of the classes, matched by name if it has names. By default their shares.
        method: "moment" (unbiased) or "mle".
        CV: Give the leave-one-out `class_` and `posterior` in place of the fit.
        to_shared: From 0 to 1: how far to shrink separate covariances to the pooled one, as in Friedman's
            regularised discriminant analysis.
        to_spherical: From 0 to 1: how far to shrink them to a multiple of the identity.
        formula: `class ~ predictors`, in place of `x`.
        data: Where the formula's variables are.
        subset: The rows to use.
        na_action: What to do about rows with NA, such as `na_omit`.

    Returns:
        A `GaussianClassifier`, with `prior`, `counts`, `means`, `covariances`, `covariance`, `method`,
        `to_shared`, `to_spherical`, `parameters`, `coefficients`, `lev`, `N` and `call`.

    >>> fit = gaussian_classifier("Species ~ .", iris, covariance="shared_spherical")
    >>> sum(predict(fit).class_ != iris.Species)
    11
    """
    estimator = as_estimator(covariance, method, to_shared, to_spherical)
    training = read_training(x, grouping, formula, data, subset, na_action)
    warn_of_empty_classes(training)
    priors = training_priors(prior, training, by_name=True)
    call = recorded_call("gaussian_classifier", x, training)
    fit = fit_gaussians(training, estimator, priors, call)
    if not as_flag(CV, "CV"):
        return fit
    scores = estimator.held_out(training, training.moments()) + log_priors(priors)
    return cross_validated(training, scores, call, at_random=False)


def as_estimator(covariance: Any, method: Any, to_shared: Any = 0, to_spherical: Any = 0) -> Estimator:
    """The arguments that choose an estimator, checked."""
    estimator = Estimator(
        as_choice(covariance, "covariance", tuple(STRUCTURES)),
        as_choice(method, "method", ("moment", "mle")) == "moment",
        as_finite(to_shared, "to_shared", 0, 1),
        as_finite(to_spherical, "to_spherical", 0, 1),
    )
    if estimator.shrinks and estimator.covariance != "separate":
        raise RError(
            "'to_shared' and 'to_spherical' start from covariance='separate'; to_shared=1 is 'shared'"
        )
    return estimator


def fit_gaussians(
    training: Training, estimator: Estimator, priors: Floats, call: Language
) -> GaussianClassifier:
    """The classifier for a training set that has been read and checked."""
    moments = training.moments()
    covariances = estimator.covariances(moments)
    for k, covariance in enumerate(covariances):
        if dependent_columns(covariance):
            raise singular_covariance(training, None if estimator.is_linear else k, covariance)
    if covariances.diagonal(axis1=1, axis2=2).min() < _SMALLEST_INVERTIBLE:
        raise RError("the variances of 'x' are too small for floating point: rescale its columns")
    gaussians = list(map(Gaussian.from_covariance, moments.means, covariances))
    columns, (class_count, width) = training.x.column_names, moments.means.shape
    parameters = [moments.means.size, parameter_count(estimator.structure.mclust_name, width, class_count)]
    fields = class_fields(training, moments, priors) | {
        "covariances": Array(covariances.transpose(1, 2, 0), (columns, columns, training.labels)),
        "covariance": estimator.covariance,
        "method": "moment" if estimator.unbiased else "mle",
        "to.shared": Double(estimator.to_shared),
        "to.spherical": Double(estimator.to_spherical),
        "parameters": Vector(np.array(parameters), ("means", "covariances")),
        "coefficients": _coefficients(gaussians, priors, estimator.is_linear, training.labels, columns),
        "lev": Vector(training.levels),
        "N": Integer(len(training.classes)),
        "call": call,
    }
    return GaussianClassifier(fields | training.formula_fields()).trained_on(training)


def _coefficients(
    gaussians: list[Gaussian], priors: Floats, is_linear: bool, labels: Labels, columns: Labels
) -> List:
    means = np.array([each.mean for each in gaussians])
    precisions = np.array([each.whitening @ each.whitening.T for each in gaussians])
    linear = np.einsum("kij,kj->ki", precisions, means)
    constant = log_priors(priors) - (linear * means).sum(axis=1) / 2
    quadratic = None
    if not is_linear:
        constant -= (np.array([each.log_determinant for each in gaussians]) + means.shape[1] * LOG_TWO_PI) / 2
        quadratic = Array(-precisions.transpose(1, 2, 0) / 2, (columns, columns, labels))
    return List(
        {
            "quadratic": quadratic,
            "linear": Array(linear, (labels, columns)),
            "constant": Vector(constant, labels),
        }
    )


@method(predict, GaussianClassifier)
def _predict(object: GaussianClassifier, newdata: Any = None, prior: Any = None) -> Prediction:
    training, gaussians = object.training_set(), object.class_gaussians()
    priors = object.class_priors() if prior is None else as_priors(prior, training.labels, by_name=True)
    new = training.read(newdata)
    densities = log_densities(new.data, gaussians)
    decisions = decide(
        training, bayes_scores(new.data, gaussians, priors, densities), new.row_names, at_random=False
    )
    return Prediction(
        decisions | {"scores": Array(densities + log_priors(priors), (new.row_names, training.labels))}
    )


@method(render, GaussianClassifier)
def _render(x: GaussianClassifier, digits: Any = None) -> str:
    quadratic, linear, constant = x.coefficients
    shrinkage = f", shrunk by {x.to_shared:g} to shared and {x.to_spherical:g} to spherical"
    in_means, in_covariances = x.parameters
    parts = [
        f"Gaussian classifier with {x.covariance.replace('_', ' ')} covariance"
        f"{shrinkage if x.to_shared or x.to_spherical else ''}\n"
        f"Parameters: {in_means} in the means, {in_covariances} in the covariance\n\n"
        f"{render_heading(x, digits)}\n"
    ]
    if quadratic is None:
        shared = Array(x.covariances.data[:, :, 0], x.covariances.dimnames[:2])
        parts.append(f"Shared covariance:\n{render(shared, digits=digits)}\n")
    else:
        parts.append(f"Covariances:\n{render(x.covariances, digits=digits)}")
        parts.append(f"Quadratic terms of the discriminants:\n{render(quadratic, digits=digits)}")
    names = ["(Constant)", *np.asarray(x.means.dimnames[1])]
    terms = Array(np.column_stack([constant.data, linear.data]), (constant.r_names, names))
    title = "Linear discriminants" if quadratic is None else "Linear terms of the discriminants"
    return "".join([*parts, f"{title}:\n{render(terms, digits=digits)}"])
