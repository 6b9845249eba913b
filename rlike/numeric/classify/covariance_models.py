"""The six covariance structures that have a closed-form estimate.

Every estimator takes `scatters`, of shape (classes, p, p), and `weights`, of shape (classes,), and returns
one covariance matrix per class. The weights are the divisors: class sizes give maximum likelihood, sizes
less one give the unbiased estimate, and summed responsibilities give the M step of a mixture.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from rlike.numeric.arrays import Floats

Form = Literal["full", "diagonal", "spherical"]


@dataclass(frozen=True)
class Structure:
    """A constraint on the class covariances: their form, and whether the classes share one matrix."""

    form: Form
    shared: bool
    mclust_name: str

    def estimate(self, scatters: Floats, weights: Floats) -> Floats:
        """One covariance matrix per class."""
        if self.shared:
            common = _restrict(scatters.sum(axis=0, keepdims=True) / weights.sum(), self.form)
            return np.repeat(common, len(weights), axis=0)
        return _restrict(scatters / weights[:, None, None], self.form)


STRUCTURES = {
    "separate": Structure("full", shared=False, mclust_name="VVV"),
    "shared": Structure("full", shared=True, mclust_name="EEE"),
    "diagonal": Structure("diagonal", shared=False, mclust_name="VVI"),
    "shared_diagonal": Structure("diagonal", shared=True, mclust_name="EEI"),
    "spherical": Structure("spherical", shared=False, mclust_name="VII"),
    "shared_spherical": Structure("spherical", shared=True, mclust_name="EII"),
}


def regularized(scatters: Floats, weights: Floats, to_shared: float, to_spherical: float) -> Floats:
    """Friedman's (1989) estimate: blend each class with the pool, then with a sphere of the same trace."""
    blended_scatters = (1 - to_shared) * scatters + to_shared * scatters.sum(axis=0)
    blended_weights = (1 - to_shared) * weights + to_shared * weights.sum()
    blended = blended_scatters / blended_weights[:, None, None]
    return np.asarray((1 - to_spherical) * blended + to_spherical * _restrict(blended, "spherical"))


def _restrict(covariances: Floats, form: Form) -> Floats:
    if form == "full":
        return covariances
    variances = np.diagonal(covariances, axis1=1, axis2=2)
    if form == "spherical":
        variances = variances.mean(axis=1, keepdims=True)
    restricted = np.zeros_like(covariances)
    diagonal = np.arange(covariances.shape[1])
    restricted[:, diagonal, diagonal] = variances
    return restricted
