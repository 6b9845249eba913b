"""One Gaussian per class: moments, Bayes' rule and leave-one-out. Classes are numbered 0..K-1.

A score is a log density plus a log prior, up to a constant for each row.
The rules and their leave-one-out updates are in Ripley (1996), Pattern Recognition and Neural Networks.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.classify.covariance_models import Structure
from rlike.numeric.distributions.multivariate_normal import Gaussian
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.execution.quiet import quiet_context, quietly
from rlike.numeric.linalg import lapack
from rlike.numeric.statistics.moments import means_and_scatter

# Beyond this, the rounding of a log density begins to show in the posterior.
_FAR_LOG_DENSITY = -1e5
# In standard deviations. Farther out only the direction matters, and squares would overflow.
_HORIZON = 1e100
_LEAST_VARIANCE_LEFT = 1e-13
# Up to this many values, starting NumPy's calls costs more than their work.
FEW_VALUES = 4000


class ClassMoments(NamedTuple):
    """Sizes (K,), means (K, p) and sums of products about those means (K, p, p)."""

    sizes: Ints
    means: Floats
    scatters: Floats

    def divisors(self, lost: int) -> Floats:
        """The class sizes, less the degrees of freedom that each loses to its mean."""
        return self.sizes.astype(np.float64) - lost


def take_rows(x: Floats, rows: Ints) -> Floats:
    """`x[rows]`, gathered along the way `x` lies in memory."""
    return x.T.take(rows, axis=1).T if x.flags.f_contiguous else x.take(rows, axis=0)


def class_moments(x: Floats, classes: Ints) -> ClassMoments:
    """The moments of each class. No class may be empty."""
    sizes = np.bincount(classes)
    require_memory(4 * len(sizes) * x.shape[1] ** 2, "the covariance matrices of the classes")
    if len(sizes) * x.size <= 4 * FEW_VALUES:
        moments: ClassMoments = quietly(_moments_together, x, classes, sizes)
        if np.isfinite(moments.scatters).all():
            return moments
    parts = [means_and_scatter(take_rows(x, np.flatnonzero(classes == k))) for k in range(len(sizes))]
    return ClassMoments(sizes, np.array([mean for mean, _ in parts]), np.array([s for _, s in parts]))


def _moments_together(x: Floats, classes: Ints, sizes: Ints) -> ClassMoments:
    """`means_and_scatter` of all classes at once, each with zeros in the rows of the others."""
    members = (classes == np.arange(len(sizes))[:, None]).astype(np.float64)
    shares = members / sizes[:, None]
    means = shares.dot(x)
    means += shares.dot(x - means.take(classes, axis=0))
    centred = x - means.take(classes, axis=0)
    own, shifts = members[:, None] * np.ascontiguousarray(centred.T), shares.dot(centred)
    excess = shifts[:, None] * shifts[:, :, None] * sizes[:, None, None]
    return ClassMoments(sizes, means + shifts, own @ own.mT - excess)


def moments_without(moments: ClassMoments, x: Floats, classes: Ints) -> ClassMoments:
    """The moments that are left when some of the rows they were taken from are removed."""
    sizes, means, scatters = moments.sizes.copy(), moments.means.copy(), moments.scatters.copy()
    for k in np.unique(classes):
        removed = x[classes == k] - means[k]
        sizes[k] -= len(removed)
        shift = -removed.sum(axis=0) / max(sizes[k], 1)
        means[k] += shift
        scatters[k] -= removed.T @ removed + sizes[k] * np.outer(shift, shift)
        # What is left of a column that has become constant is rounding error.
        constant = scatters[k].diagonal() < _LEAST_VARIANCE_LEFT * moments.scatters[k].diagonal()
        scatters[k][constant] = scatters[k][:, constant] = 0.0
    return ClassMoments(sizes, means, scatters)


def means_and_deviations(values: Floats, classes: Ints, class_count: int) -> Floats:
    """One variable's mean and standard deviation (across) in each class (down), without NaN or class -1."""
    if not (known := ~np.isnan(values) & (classes >= 0)).all():
        values, classes = values[known], classes[known]
    sizes = np.bincount(classes, minlength=class_count)
    # Measuring from a member of the class makes a constant's deviation exactly zero.
    members = np.zeros(class_count)
    members[classes] = values
    offsets = values - members[classes]
    with np.errstate(all="ignore"):
        shifts = np.bincount(classes, offsets, class_count) / sizes
        offsets -= shifts[classes]
        variances = np.bincount(classes, offsets * offsets, class_count) / np.maximum(sizes - 1, 0)
    return np.column_stack([members + shifts, np.sqrt(variances)])


def dependent_columns(covariance: Floats) -> list[int]:
    """The first set of columns that make a covariance matrix singular; one column if it is constant."""
    spreads = np.sqrt(covariance.diagonal())
    if not spreads.all():
        return [int(np.argmin(spreads))]
    correlation = covariance / spreads / spreads[:, None]
    try:
        weak = np.flatnonzero(lapack.cholesky(correlation).diagonal() ** 2 < _LEAST_VARIANCE_LEFT)
    except lapack.NotPositiveDefiniteError as error:
        column = error.order - 1
        return dependent_columns(covariance[:column, :column]) or _explaining(correlation, column)
    return _explaining(correlation, int(weak[0])) if weak.size else []


def _explaining(correlation: Floats, column: int) -> list[int]:
    slopes = lapack.solve(correlation[:column, :column], correlation[:column, column], tolerance=0)
    return [*np.flatnonzero(np.abs(slopes) > 1e-6).tolist(), column]


def log_densities(x: Floats, gaussians: Sequence[Gaussian]) -> Floats:
    """The log density of each row (down) under each class (across)."""
    with np.errstate(over="ignore", invalid="ignore"):
        return np.array([gaussian.log_density(x) for gaussian in gaussians]).T


def comparable_log_densities(x: Floats, gaussians: Sequence[Gaussian], densities: Floats) -> Floats:
    """`densities`, with far rows measured from their best class so that the differences keep their digits.

    Rows of `x` that are not finite give NaN.
    """
    far = np.flatnonzero(~(densities.max(axis=1) > _FAR_LOG_DENSITY))
    if not far.size:
        return densities
    densities = densities.copy()
    densities[far] = np.nan
    far = far[np.isfinite(x[far]).all(axis=1)]
    origin = gaussians[0].mean
    offsets = x[far] - origin
    horizon = _HORIZON / max(np.abs(gaussian.whitening).max() for gaussian in gaussians)
    offsets *= horizon / np.maximum(np.abs(offsets).max(axis=1, keepdims=True), horizon)
    shifted = [gaussian._replace(mean=gaussian.mean - origin) for gaussian in gaussians]
    best, margins = np.zeros(len(far), dtype=np.intp), np.empty((len(far), len(gaussians)))
    for _ in gaussians:
        for k, reference in enumerate(shifted):
            rows = best == k
            margins[rows] = np.array([_log_ratio(offsets[rows], other, reference) for other in shifted]).T
        best = margins.argmax(axis=1)
        if not (margins > 0).any():
            break
    densities[far] = margins
    return densities


def _log_ratio(x: Floats, first: Gaussian, second: Gaussian) -> Floats:
    """The log ratio of two densities, as `(a - b)(a + b)`, in which equal covariances cancel exactly."""
    one, other = (np.diag(w) if w.ndim == 1 else w for w in (first.whitening, second.whitening))
    difference = x @ (one - other) - (first.mean @ one - second.mean @ other)
    total = x @ (one + other) - (first.mean @ one + second.mean @ other)
    return np.asarray(
        -0.5 * ((difference * total).sum(axis=1) + first.log_determinant - second.log_determinant)
    )


def log_priors(priors: Floats) -> Floats:
    """Logarithms, in which a prior of zero rules its class out."""
    return quiet_context().run(np.log, priors)


def posteriors(scores: Floats) -> Floats:
    """Bayes' rule, row by row. A row with NaN stays NaN."""
    by_class = np.array(scores.T, order="C")
    quietly(np.subtract, by_class, by_class.max(axis=0), by_class)
    np.exp(by_class, out=by_class)
    by_class /= by_class.sum(axis=0)
    return by_class.T


def leave_one_out_log_densities(
    x: Floats, classes: Ints, gaussians: Sequence[Gaussian], divisors: Floats, structure: Structure
) -> Floats:
    """Each row's log densities under the classes as estimated without that row.

    Dropping a row changes a scatter matrix by one outer product, so nothing is refitted. A row gives NaN
    if a covariance is singular without it, or if it is the only one of its class.
    """
    sizes, means = np.bincount(classes), np.array([gaussian.mean for gaussian in gaussians])
    result = np.empty((len(x), len(sizes))) if structure.shared else log_densities(x, gaussians)
    for own, size in enumerate(sizes):
        rows = np.flatnonzero(classes == own)
        divisor = divisors.sum() if structure.shared else divisors[own]
        whitening = gaussians[own].whitening / np.sqrt(divisor)
        residuals = (take_rows(x, rows) - means[own]) @ whitening
        changed = np.arange(len(sizes)) if structure.shared else np.array([own])
        with np.errstate(divide="ignore", invalid="ignore"):
            stretches = np.where(changed == own, size / (size - 1), 1.0)
            forms, log_shrinkage = _downdated_forms(
                residuals, size / (size - 1), stretches, (means[own] - means[changed]) @ whitening, structure
            )
            log_determinants = log_shrinkage + whitening.shape[1] * np.log(
                2 * np.pi * divisor / (divisor - 1)
            )
            log_determinants += gaussians[own].log_determinant
            result[rows[:, None], changed] = -0.5 * ((divisor - 1) * forms + log_determinants[:, None])
    return result


def _downdated_forms(
    residuals: Floats, leverage: float, stretches: Floats, gaps: Floats, structure: Structure
) -> tuple[Floats, Floats]:
    """Quadratic forms and log determinants for the scatter `I - leverage * outer(residual, residual)`.

    A row lies at `stretch * residual + gap` from each class mean. The structure restricts the scatter.
    """
    squares = residuals * residuals
    if structure.form == "diagonal":
        left = _unless_singular(1 - leverage * squares)
        forms = [((s * residuals + gap) ** 2 / left).sum(axis=1) for s, gap in zip(stretches, gaps)]
        return np.array(forms).T, np.log(left).sum(axis=1)
    lengths, along_gaps = squares.sum(axis=1, keepdims=True), residuals @ gaps.T
    plain = stretches**2 * lengths + 2 * stretches * along_gaps + (gaps * gaps).sum(axis=1)
    if structure.form == "spherical":
        left = _unless_singular(1 - leverage * lengths / residuals.shape[1])
        return plain / left, residuals.shape[1] * np.log(left[:, 0])
    left = _unless_singular(1 - leverage * lengths)
    return plain + leverage * (stretches * lengths + along_gaps) ** 2 / left, np.log(left[:, 0])


def _unless_singular(share_left: Floats) -> Floats:
    return np.where(share_left > 1e-10, share_left, np.nan)
