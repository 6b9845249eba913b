"""Linear discriminant analysis, as in the MASS package."""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np

from rlike.classification.classifier import (
    Classifier,
    Prediction,
    class_fields,
    cross_validated,
    decide,
    recorded_call,
    render_heading,
)
from rlike.classification.training import (
    Training,
    as_priors,
    read_rows,
    training_priors,
    warn_of_empty_classes,
)
from rlike.language import export, method
from rlike.language.code import Language
from rlike.language.generics import predict, render
from rlike.modelling.fits import coef
from rlike.numeric.arrays import Floats
from rlike.numeric.classify.covariance_models import STRUCTURES
from rlike.numeric.classify.discriminants import canonical_directions, within_class_sphering
from rlike.numeric.classify.gaussian_classes import ClassMoments, leave_one_out_log_densities, log_priors
from rlike.numeric.distributions.multivariate_normal import Gaussian, squared_mahalanobis
from rlike.numeric.linalg import lapack
from rlike.numeric.linalg.principal_axes import project
from rlike.values import Array, Integer, RError, RStops, Vector, warn
from rlike.values.inputs import as_choice, as_count, as_finite, as_flag, refuse_arguments
from rlike.values.types.vector import numbered_labels


class Lda(Classifier):
    """A linear discriminant analysis.

    `scaling` takes a row to its discriminants, which have unit variance within classes. `svd` holds, for
    each of them, the ratio of the standard deviation between classes to that within.
    """

    R_CLASS = ("lda",)
    counts: Vector
    means: Array
    scaling: Array
    lev: Vector
    svd: Vector
    N: int
    call: Language
    _sphering: Floats

    def class_gaussians(self) -> list[Gaussian]:
        if "_sphering" not in vars(self):
            training = self.training_set()
            self._sphering = _sphering(training, training.moments(), self.N - len(self.prior), 1e-4)
        return _sharing(self._sphering, self.means.doubles())


@overload
def lda(
    x: Any = None, grouping: Any = None, prior: Any = None, tol: Any = 1e-4, method: Any = "moment",
    CV: Literal[False] = False, nu: Any = None, *, formula: Any = None, data: Any = None, subset: Any = None,
    na_action: Any = None,
) -> Lda: ...  # fmt: skip
@overload
def lda(*args: Any, **options: Any) -> Any: ...
@export(quoting=True, draws=True, masks=("subset",), rows=("x", "grouping", "data"), paired=("x", "grouping"))
def lda(
    x: Any = None, grouping: Any = None, prior: Any = None, tol: Any = 1e-4, method: Any = "moment",
    CV: Any = False, nu: Any = None, *, formula: Any = None, data: Any = None, subset: Any = None,
    na_action: Any = None,
) -> Any:  # fmt: skip
    """Linear discriminant analysis: `lda(x, grouping)` or `lda("class ~ .", data)`.

    `predict(fit, newdata, prior, dimen, method)` gives `class_`, `posterior` and the discriminants `x`.

    Args:
        x: An n x p matrix or data frame of numbers; or the formula.
        grouping: The class of each row; or, after a formula, the data.
        prior: The probabilities of the classes, in the order of the levels. By default their shares.
        tol: A variable whose standard deviation within classes is below this counts as constant.
        method: "moment" (unbiased) or "mle".
        CV: Give the leave-one-out `class_` and `posterior` in place of the fit.
        nu: For MASS's robust method "t", which is not supported.
        formula: `class ~ predictors`, in place of `x`.
        data: Where the formula's variables are.
        subset: The rows to use.
        na_action: What to do about rows with NA, such as `na_omit`.

    Returns:
        An `Lda`, with `prior`, `counts`, `means`, `scaling`, `lev`, `svd`, `N` and `call`.

    >>> fit = lda("Species ~ .", iris)
    >>> round(fit.svd, 2)
    [1] 48.64  4.58
    >>> mean(predict(fit, iris).class_ == iris.Species)
    0.98
    """
    lost = degrees_lost("lda", method, nu)
    tolerance = as_finite(tol, "tol", 0)
    training = read_rows(x, grouping, formula, data, subset, na_action)
    warn_of_empty_classes(training.with_several_classes(r_stops=not as_flag(CV, "CV")))
    priors, moments = training_priors(prior, training), training.moments()
    call, count, class_count = recorded_call("lda", x, training), len(training.classes), len(priors)
    sphering = _sphering(training, moments, count - lost * class_count, tolerance)
    if as_flag(CV, "CV"):
        gaussians, divisors = _sharing(sphering, moments.means), moments.divisors(lost)
        scores = leave_one_out_log_densities(
            training.x.data, training.classes, gaussians, divisors, STRUCTURES["shared"]
        )
        return cross_validated(training, scores + log_priors(priors), call)
    scaling, spreads = canonical_directions(
        moments.means, priors, sphering, count / (class_count - lost), tolerance
    )
    if not len(spreads):
        raise RError("the classes have the same mean, so no direction tells them apart")
    fields = class_fields(training, moments, priors) | {
        "scaling": Array(scaling, (training.x.column_names, numbered_labels(len(spreads), "LD"))),
        "lev": Vector(training.levels),
        "svd": Vector(spreads),
        "N": Integer(count),
        "call": call,
    }
    fit = Lda(fields | training.formula_fields()).trained_on(training)
    fit._sphering = sphering
    return fit


def degrees_lost(function: str, method: Any, nu: Any) -> int:
    """The degrees of freedom that estimating a class mean costs: 1 for "moment" and 0 for "mle"."""
    choice = as_choice(method, "method", ("moment", "mle", "mve", "t"))
    refuse_arguments(function, method=choice in ("mve", "t"), nu=nu is not None)
    return int(choice == "moment")


def _sphering(training: Training, moments: ClassMoments, divisor: int, tolerance: float) -> Floats:
    spreads = np.sqrt(moments.scatters.sum(axis=0).diagonal() / (len(training.classes) - 1))
    if (least := spreads[spreads.argmin()]) < tolerance or least == 0:
        constant = np.flatnonzero((spreads < tolerance) | (spreads == 0))
        raise RStops(
            f"within the classes there is no variation above tol = {tolerance:g} in "
            f"{training.name_columns(constant)}: drop what is constant, or rescale what is merely small"
        )
    sphering = within_class_sphering(training.x.data, training.classes, moments, divisor, tolerance)
    if not sphering.shape[1]:
        raise RStops(f"no direction varies by more than tol = {tolerance:g}")
    if sphering.shape[1] < len(spreads):
        warn(f"the {len(spreads)} variables are collinear, and span only {sphering.shape[1]} dimensions")
    return sphering


def _sharing(sphering: Floats, means: Floats) -> list[Gaussian]:
    log_determinant = -lapack.log_determinant(sphering.T @ sphering)[0]
    return [Gaussian(mean, sphering, log_determinant) for mean in means]


@method(predict, Lda)
def _predict(
    object: Lda, newdata: Any = None, prior: Any = None, dimen: Any = None, method: Any = "plug-in"
) -> Prediction:
    rule = as_choice(method, "method", ("plug-in", "predictive", "debiased"))
    training, means, scaling = object.training_for(newdata), object.means.doubles(), object.scaling.doubles()
    priors = object.class_priors() if prior is None else as_priors(prior, training.labels)
    kept = scaling.shape[1] if dimen is None else min(as_count(dimen, "dimen", 1), scaling.shape[1])
    new = training.read(newdata, r_checks=True)
    center = priors @ means
    x, centres = project(new.data, center, scaling), (means - center) @ scaling
    with np.errstate(invalid="ignore", over="ignore"):
        if rule == "predictive":
            scores = _predictive_scores(object, x, centres)
        else:
            scores = (centres[:, :kept] @ x[:, :kept].T).T - (centres[:, :kept] ** 2).sum(axis=1) / 2
        if rule == "debiased":
            freedom = object.N - len(means)
            scores = scores * float((freedom - kept - 1) / freedom) - kept / object.counts.doubles()
        decisions = decide(training, scores + log_priors(priors), new.row_names)
    return Prediction(decisions | {"x": Array(x[:, :kept], (new.row_names, numbered_labels(kept, "LD")))})


def _predictive_scores(fit: Lda, x: Floats, centres: Floats) -> Floats:
    """Student densities, in the form that R's posteriors follow."""
    count, sizes = int(fit.N), fit.counts.doubles()
    stretched, shares = x * np.sqrt(count / (count - len(sizes))), sizes / (sizes + 1)
    distances = np.array(
        [squared_mahalanobis(stretched, centre, np.ones(len(centre))) for centre in centres]
    ).T
    tails = (count - len(sizes) + 1) * np.log1p(distances * shares / count)
    return np.asarray((fit.means.shape[1] * np.log(shares) - tails) / 2)


@method(render, Lda)
def _render(x: Lda, digits: Any = None) -> str:
    scaling = render(x.scaling, digits=digits)
    text = f"{render_heading(x, digits)}\nCoefficients of linear discriminants:\n{scaling}"
    if len(x.svd) == 1:
        return text
    variances = x.svd.doubles() ** 2
    shares = round(Vector(variances / variances.sum(), x.scaling.dimnames[1]), 4)
    return f"{text}\nProportion of trace:\n{render(shares, digits=digits)}"


@method(coef, Lda)
def _coef(object: Lda) -> Array:
    return object.scaling.copy()
