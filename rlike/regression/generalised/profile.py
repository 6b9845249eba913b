"""Confidence intervals by the profile likelihood: Venables and Ripley (2002), "Modern Applied Statistics
with S", section 8.4.

Each coefficient is held at some values about its estimate while the others are fitted again. The ends of
the interval are where the signed root of the rise in deviance, interpolated, reaches a normal quantile.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.programming.signals import message
from rlike.language import method
from rlike.numeric.arrays import Floats
from rlike.numeric.regression.least_squares import unscaled_covariance
from rlike.numeric.smooth.cubics import interpolating
from rlike.regression import fields
from rlike.regression.anova_table import NA
from rlike.regression.generalised.glm import Glm, Refitter
from rlike.regression.generalised.summary import dispersion_of, family_name
from rlike.regression.uncertainty import chosen_coefficients, confint, tail_labels
from rlike.stats.distributions import qnorm, qt
from rlike.values import Array, RError, RStops, Vector
from rlike.values.inputs import as_choice, confidence_level

_STEPS_TO_THE_END = 5
_MOST_STEPS = 9
# A refit may beat the fit by this much through rounding alone.
_SLACK = 1e-3


@method(confint, Glm)
def _profile_intervals(object: Glm, parm: Any = None, level: Any = 0.95, *, test: Any = "LRT") -> Vector:
    as_choice(test, "test", ("LRT",))
    level, labels = confidence_level(level), fields.coefficient_labels(object)
    chosen = chosen_coefficients(parm, labels, len(labels))
    message("Waiting for profiling to be done...")
    profiler, cutoff = _Profiler(object, level), float(qnorm((1 + level) / 2))
    ends = np.array([profiler.ends(int(j), cutoff) for j in chosen]).reshape(-1, 2)
    return (
        Vector(ends[0], tail_labels(level))
        if len(ends) == 1
        else Array(ends, (labels[chosen], tail_labels(level)))
    )


class _Profiler:
    def __init__(self, fit: Glm, level: float) -> None:
        triangle, self.columns = fields.triangle_of(fit)
        self.x, self.refit = fields.model_matrix(fit).data[:, self.columns], Refitter(fit)
        self.estimates, self.deviance = (
            fields.numbers(fit, "coefficients")[self.columns],
            fields.number(fit, "deviance"),
        )
        self.dispersion, is_normal = dispersion_of(fit)[0], family_name(fit) in ("binomial", "poisson")
        self.errors = np.sqrt(unscaled_covariance(triangle).diagonal() * self.dispersion)
        if not np.isfinite(self.errors).all():
            raise RError("the dispersion cannot be estimated without residual degrees of freedom")
        # The profile goes some way past the ends that are wanted.
        self.reach = float(
            qt(1 - (1 - level) / 8, np.inf if is_normal else max(len(self.x) - len(fit.coefficients), 1))
        )

    def ends(self, column: int, cutoff: float) -> Floats:
        if column not in self.columns:
            return np.full(2, NA)
        j = self.columns.tolist().index(column)
        values, roots = np.array([*self._side(j, -1)[::-1], (self.estimates[j], 0.0), *self._side(j, 1)]).T
        grid = np.linspace(values[0], values[-1], 3 * len(values))
        curve = interpolating(values, roots, "fmm").at(grid)
        order = np.argsort(curve, kind="stable")
        return np.asarray(np.interp([-cutoff, cutoff], curve[order], grid[order], left=NA, right=NA))

    def _side(self, j: int, sign: int) -> list[tuple[float, float]]:
        others, eta, points = np.delete(self.x, j, axis=1), self.refit.fitted_eta, []
        for step in range(1, _MOST_STEPS + 1):
            value = self.estimates[j] + sign * step * self.reach / _STEPS_TO_THE_END * self.errors[j]
            end = self.refit(others, eta, self.x[:, j] * value).end
            eta, rise = end.eta, (end.deviance - self.deviance) / self.dispersion
            if rise < -_SLACK:
                raise RStops("profiling has found a better solution, so original fit had not converged")
            points.append((value, sign * np.sqrt(max(rise, 0.0))))
            if rise >= self.reach**2:
                break
        return points
