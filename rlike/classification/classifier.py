"""What the Gaussian classifiers share: their results, their `Call:` line and the top of their printout."""

from __future__ import annotations

from typing import Any, Self

import numpy as np

from rlike.classification.training import Training, read_training
from rlike.language import call_site
from rlike.language.code import Formula, Language, call_from_texts, call_of_parts
from rlike.language.generics import render
from rlike.modelling.saved_fits import call_arguments, design_of
from rlike.numeric.arrays import Floats
from rlike.numeric.classify.gaussian_classes import (
    ClassMoments,
    comparable_log_densities,
    dependent_columns,
    log_priors,
    posteriors,
)
from rlike.numeric.distributions.multivariate_normal import Gaussian
from rlike.numeric.random.random_ties import random_argmax
from rlike.values import Array, DataFrame, Factor, List, Record, RError, Vector, warn
from rlike.values.inputs import NumericMatrix
from rlike.values.interop.from_python import is_pandas
from rlike.values.types import storage
from rlike.values.types.vector import Labels, numbered_labels


class Classifier(Record):
    """A fit that describes each class by a Gaussian, which is all that the pictures need to know."""

    prior: Vector
    _training: Training

    def trained_on(self, training: Training) -> Self:
        self._training = training
        return self

    def training_set(self) -> Training:
        """The rows that were learnt from. A fit from one of R's files has to find them through its call."""
        if "_training" in vars(self):
            return self._training
        if (design := design_of(self)) is not None:
            given = call_arguments(self, "formula", "data", "subset", "na.action")
            given |= {"x": Formula(design.node, design.scope), "grouping": given.get("data")}
        else:
            given = call_arguments(self, "x", "grouping", "subset", "na.action")
        rows = {"subset": given.get("subset"), "na_action": given.get("na.action")}
        return read_training(given.get("x"), given.get("grouping"), **rows)

    def training_for(self, newdata: Any) -> Training:
        """As much of the training set as `newdata` needs: from a file, its classes and columns alone."""
        if "_training" in vars(self) or newdata is None:
            return self.training_set()
        (labels, columns), levels = self["means"].dimnames, self["lev"].texts()
        is_numbered = columns is None or list(columns) == list(numbered_labels(len(columns)))
        no_rows = NumericMatrix(np.empty((0, self["means"].shape[1])), None, None if is_numbered else columns)
        present = np.flatnonzero([level in labels for level in levels])
        return Training(no_rows, np.empty(0, np.intp), levels, present, design_of(self))

    def class_gaussians(self) -> list[Gaussian]:
        raise NotImplementedError

    def class_priors(self) -> Floats:
        return self.prior.doubles()


class Prediction(Record):
    """The result of `predict`, or of `CV=True`: the most probable class of each row, and all posteriors."""

    class_: Factor
    posterior: Array


def bayes_scores(x: Floats, gaussians: list[Gaussian], priors: Floats, densities: Floats) -> Floats:
    """Log posteriors up to a constant, which stay accurate however far a row is from every class."""
    if priors.all():
        return comparable_log_densities(x, gaussians, densities) + log_priors(priors)
    possible, scores = np.flatnonzero(priors), np.full(densities.shape, -np.inf)
    scores[:, possible] = bayes_scores(
        x, [gaussians[k] for k in possible], priors[possible], densities[:, possible]
    )
    return scores


def decide(training: Training, scores: Floats, row_names: Labels, at_random: bool = True) -> dict[str, Any]:
    """The fields `class` and `posterior`. R's own classifiers settle near ties `at_random`."""
    posterior = posteriors(scores)
    unknown = np.isnan(posterior[:, 0])
    winners = random_argmax(posterior) if at_random else np.where(unknown, -1, posterior.argmax(axis=1))
    posterior[unknown] = storage.NA_DOUBLE
    return {
        "class": training.as_classes(winners),
        "posterior": Array(posterior, (row_names, training.labels)),
    }


def cross_validated(training: Training, scores: Floats, call: Language, at_random: bool = True) -> Prediction:
    """The result of `CV=True`, from leave-one-out scores."""
    if (lost := np.flatnonzero(np.isnan(scores).any(axis=1))).size:
        warn(
            f"leave-one-out gives NA for {len(lost)} of the rows: without row {lost[0] + 1}, class "
            f"'{training.labels[training.classes[lost[0]]]}' is empty or a covariance is singular"
        )
    decisions = decide(training, scores, training.labelled_rows().row_names, at_random)
    from_formula = training.formula_fields()
    terms = {"terms": from_formula.pop("terms")} if from_formula else {}
    return Prediction(decisions | terms | {"call": call} | from_formula)


def class_fields(training: Training, moments: ClassMoments, priors: Floats) -> dict[str, Any]:
    """The fields `prior`, `counts` and `means`."""
    columns = training.x.column_names
    return {
        "prior": Vector(priors, training.labels),
        "counts": Vector(moments.sizes, training.labels),
        "means": Array(
            moments.means,
            (training.labels, numbered_labels(moments.means.shape[1]) if columns is None else columns),
        ),
    }


def singular_covariance(
    training: Training, owner: int | None, covariance: Floats, columns: list[int] | None = None
) -> RError:
    """The error for the covariance of class `owner`, or for the shared one, with its cause and remedies."""
    columns = columns or dependent_columns(covariance)
    whose = (
        "the shared covariance" if owner is None else f"the covariance of class '{training.labels[owner]}'"
    )
    count = len(training.classes) if owner is None else int((training.classes == owner).sum())
    spare = count - (len(training.labels) if owner is None else 1)
    if spare == 0 or (spare < len(covariance) and len(columns) != 1):
        cause = f"{count} row{'s are' if count > 1 else ' is'} too few for {len(covariance)} variables"
    else:
        cause = training.name_columns(columns) + (" is constant" if len(columns) == 1 else " are collinear")
    remedies = [
        *([] if owner is None else ["pool the classes (lda, or covariance='shared')"]),
        *(["assume independence (covariance='diagonal')"] if len(columns) != 1 else []),
        "shrink (to_spherical=)",
    ]
    return RError(
        f"{whose} is singular: {cause}. With gaussian_classifier you can {', '.join(remedies)}; "
        "or reduce the dimension (drop columns, or use prcomp)"
    )


def recorded_call(function: str, x: Any, training: Training) -> Language:
    """The running call as MASS records it: only the arguments of the method that R picks gain names."""
    site = call_site()
    texts, by_name = dict(site.matched()), site.named_arguments()
    if training.design is not None:
        given = [name for name in ("formula", "x", "grouping", "data") if name in texts]
        # Where the source cannot be read, an argument's text is the name of its parameter.
        leading = ["data" if (text := texts.pop(name)) == name != "x" else text for name in given]
        written = training.design.terms.text if leading[0] in ("data", "x") else leading[0]
        first = list(zip(("formula", "data"), [written, *leading[1:]]))
    else:
        own = ["x"] if isinstance(x, DataFrame) or is_pandas(x) else ["x", "grouping"]
        first = [(name, texts.pop(name)) for name in own]
    is_last = len(first) == 2 or training.design is not None
    last = [(name, texts.pop(name)) for name in ("subset", "na.action") if name in texts and is_last]
    positional = [("", text) for name, text in texts.items() if name not in by_name]
    return call_from_texts(
        function, (*first, *positional, *((n, texts[n]) for n in by_name if n in texts), *last)
    )


def render_heading(fit: Any, digits: Any) -> str:
    """The call, the priors and the means."""
    parts = fit.call.parts()
    call = Language(call_of_parts(List(parts, ["", "", *[name for name, _ in parts.named_elements()][2:]])))
    return (
        f"Call:\n{call}\n\nPrior probabilities of groups:\n{render(fit.prior, digits=digits)}"
        f"\nGroup means:\n{render(fit.means, digits=digits)}"
    )
