"""How much covariance to estimate: the structures, and degrees of shrinkage, compared by cross-validation."""

from __future__ import annotations

import itertools
from typing import Any

import numpy as np

from rlike.classification.gaussian import Estimator, as_estimator
from rlike.classification.training import Training, read_training, training_priors, warn_of_empty_classes
from rlike.language import export
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.classify.covariance_models import STRUCTURES
from rlike.numeric.classify.gaussian_classes import log_densities, log_priors
from rlike.numeric.mixture.covariances import parameter_count
from rlike.numeric.random.sampling import sample_indices
from rlike.values import DataFrame, RError, Vector
from rlike.values.inputs import as_count, numeric_vector
from rlike.values.types import storage

_SIMPLEST_FIRST = ("shared_spherical", "spherical", "shared_diagonal", "diagonal", "shared", "separate")


@export(quoting=True, r_name="compare_covariances", draws=True)
def compare_covariances(
    x: Any = None, grouping: Any = None, prior: Any = None, method: Any = "moment", folds: Any = None, *,
    formula: Any = None, data: Any = None, subset: Any = None, na_action: Any = None,
) -> DataFrame:  # fmt: skip
    """The six structures of `gaussian_classifier`, with their covariance parameters and error rates.

    Cross-validation leaves out one row at a time, or each of `folds` random parts that keep the class
    shares. Priors stay those of the whole set. An error rate is NA where a covariance is singular.

    >>> compare_covariances("Species ~ .", iris)
                     parameters training.error   cv.error
    shared_spherical          1     0.07333333 0.08000000
    spherical                 3     0.08000000 0.08666667
    shared_diagonal           4     0.04000000 0.04000000
    shared                   10     0.02000000 0.02000000
    diagonal                 12     0.04000000 0.04666667
    separate                 30     0.02000000 0.02666667
    """
    training = read_training(x, grouping, formula, data, subset, na_action)
    size = training.x.data.shape[1], len(training.labels)
    counts = {name: parameter_count(STRUCTURES[name].mclust_name, *size) for name in _SIMPLEST_FIRST}
    names = sorted(counts, key=counts.__getitem__)
    errors = _error_rates(training, [as_estimator(name, method) for name in names], prior, folds)
    parameters = Vector(np.array([counts[name] for name in names]))
    return DataFrame({"parameters": parameters} | errors, row_names=storage.strings(names))


@export(quoting=True, r_name="compare_shrinkage", draws=True)
def compare_shrinkage(
    x: Any = None, grouping: Any = None, to_shared: Any = (0, 0.5, 1), to_spherical: Any = (0, 0.5, 1),
    prior: Any = None, method: Any = "moment", folds: Any = 10, *, formula: Any = None, data: Any = None,
    subset: Any = None, na_action: Any = None,
) -> DataFrame:  # fmt: skip
    """The error rates of `gaussian_classifier` for every pair of `to_shared` and `to_spherical`.

    All pairs are judged on the same random `folds`; None leaves out one row at a time.
    """
    training = read_training(x, grouping, formula, data, subset, na_action)
    pairs = itertools.product(
        numeric_vector(to_spherical, "to_spherical"), numeric_vector(to_shared, "to_shared")
    )
    estimators = [as_estimator("separate", method, shared, spherical) for spherical, shared in pairs]
    grid = {
        "to.shared": Vector(np.array([each.to_shared for each in estimators])),
        "to.spherical": Vector(np.array([each.to_spherical for each in estimators])),
    }
    return DataFrame(grid | _error_rates(training, estimators, prior, folds))


def _error_rates(
    training: Training, estimators: list[Estimator], prior: Any, folds: Any
) -> dict[str, Vector]:
    warn_of_empty_classes(training)
    priors, moments = training_priors(prior, training, by_name=True), training.moments()
    parts = None if folds is None else _stratified_folds(training.classes, as_count(folds, "folds", 2))

    def error_rate(densities: Floats) -> float:
        winners = (densities + log_priors(priors)).argmax(axis=1)
        return storage.NA_DOUBLE if np.isnan(densities).any() else float((winners != training.classes).mean())

    rates = np.full((2, len(estimators)), storage.NA_DOUBLE)
    for place, estimator in enumerate(estimators):
        if gaussians := estimator.gaussians(moments):
            rates[0, place] = error_rate(log_densities(training.x.data, gaussians))
            rates[1, place] = error_rate(estimator.held_out(training, moments, parts))
    return {"training.error": Vector(rates[0]), "cv.error": Vector(rates[1])}


def _stratified_folds(classes: Ints, count: int) -> list[Ints]:
    """Shuffle the rows, sort them by class, and deal them out."""
    if count > len(classes):
        raise RError(f"'folds' is {count}, but there are only {len(classes)} rows")
    shuffled = sample_indices(len(classes), len(classes))
    by_class = shuffled[np.argsort(classes[shuffled], kind="stable")]
    return [by_class[fold::count] for fold in range(count)]
