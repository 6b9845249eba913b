"""Fisher scoring as iteratively reweighted least squares.

Nelder and Wedderburn (1972), "Generalized linear models". A step that leaves the range of the family is
halved until it is back inside.
"""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.execution.threads import blocks, in_threads
from rlike.numeric.regression import least_squares
from rlike.numeric.regression.columns import EVERY_ROW, Columns
from rlike.numeric.regression.least_squares import Solution
from rlike.numeric.regression.links import LARGEST_LOGIT, LINKS, VARIANCES, Link, Variance

# On fewer rows, threads would spend their time queueing for the interpreter.
_ROWS_AT_ONCE = 64_000
# A product of so many probabilities, each at least exp(-LARGEST_LOGIT), cannot underflow.
_FACTORS_IN_A_PRODUCT = 16
_LOGISTIC = LINKS["logit"], VARIANCES["mu(1-mu)"]


class ScoringError(ArithmeticError):
    """The iterations cannot go on."""


class Control(NamedTuple):
    """`report` hears each iteration's number and deviance. A shortened step has no number, and warns."""

    epsilon: float
    most_iterations: int
    warn: Callable[[str], object]
    report: Callable[[int | None, float], object] = lambda iteration, deviance: None

    @property
    def tolerance(self) -> float:
        return min(1e-7, self.epsilon / 1000)


class Point:
    """A linear predictor `eta` and its means `mu`, with the working `residuals`.

    The next regression is of the `response`, with weights whose `roots` are kept.
    """

    deviance: float
    is_valid: bool

    def __init__(self, length: int) -> None:
        self.by_row = np.empty((5, length))
        self.eta, self.mu, self.residuals, self.roots, self.response = self.by_row

    @property
    def weights(self) -> Floats:
        return np.square(self.roots)


class Scoring(NamedTuple):
    """`solution` is the last regression, which started from `before` and led to `end`."""

    solution: Solution
    before: Point
    end: Point
    iterations: int
    converged: bool
    on_boundary: bool


@dataclass(frozen=True)
class Likelihood:
    """The response, prior weights and offset of a model, and its family.

    `is_binary` promises that each row is a single trial.
    """

    y: Floats
    weights: Floats
    offset: Floats | None
    link: Link
    variance: Variance
    is_binary: bool = False

    def at(self, eta: Floats) -> Point:
        return self._point(eta.__getitem__)

    def of(self, x: Columns, coefficients: Floats) -> Point:
        def predictor(rows: slice) -> Floats:
            eta = x.times(coefficients, rows)[:, 0]
            return eta if self.offset is None else eta + self.offset[rows]

        return self._point(predictor)

    def _point(self, predictor: Callable[[slice], Floats]) -> Point:
        point = Point(length := len(self.y))
        if length <= _ROWS_AT_ONCE:
            point.deviance, point.is_valid = self._fill(predictor(EVERY_ROW), EVERY_ROW, point.by_row)
            return point
        fill = (
            self._fill_logistic if self.is_binary and (self.link, self.variance) == _LOGISTIC else self._fill
        )
        deviances, checks = zip(
            *in_threads(
                lambda rows: fill(predictor(rows), rows, point.by_row[:, rows]), blocks(length, _ROWS_AT_ONCE)
            )
        )
        point.deviance, point.is_valid = sum(deviances), all(checks)
        return point

    def _fill(self, eta: Floats, rows: slice, out: Floats) -> tuple[float, bool]:
        """Fill in some rows of a point, and give their deviance and whether they are valid."""
        y, prior = self.y[rows], self.weights[rows]
        out[0], out[1] = eta, (mu := self.link.linkinv(eta))
        slope = self.link.mu_eta(eta)
        residuals = np.divide(y - mu, slope, out[2])
        roots = np.sqrt(prior * (slope * slope) / self.variance.variance(mu), out[3])
        np.add(eta if self.offset is None else eta - self.offset[rows], residuals, out[4])
        if np.count_nonzero(roots) < len(roots):
            out[4, roots == 0] = 0.0
        deviance = np.add.reduce(self.variance.dev_resids(y, mu, prior))
        return float(deviance), self.link.valideta(eta) and self.variance.validmu(mu)

    def _fill_logistic(self, eta: Floats, rows: slice, out: Floats) -> tuple[float, bool]:
        """`_fill` for single trials and the logit, in a third of the time: the weights are the slopes."""
        if not (eta.min() > -LARGEST_LOGIT and eta.max() < LARGEST_LOGIT):
            return self._fill(eta, rows, out)
        y, (_, mu, residuals, roots, response) = self.y[rows], out
        out[0] = eta
        spare = np.exp(eta, mu) + 1
        mu /= spare
        slope = np.divide(mu, spare, spare)
        np.divide(np.subtract(y, mu, residuals), slope, residuals)
        np.sqrt(slope, roots)
        np.add(eta if self.offset is None else eta - self.offset[rows], residuals, response)
        # But for their signs, these are the chances of what was seen.
        chances = np.add(np.subtract(y, 1, spare), mu, spare)
        odd = len(chances) % _FACTORS_IN_A_PRODUCT
        products = np.append(chances[odd:].reshape(_FACTORS_IN_A_PRODUCT, -1).prod(axis=0), chances[:odd])
        return -2 * float(np.log(np.abs(products)).sum()), True


@np.errstate(all="ignore")
def maximise(
    x: Columns, likelihood: Likelihood, eta: Floats, start: Floats | None, control: Control
) -> Scoring:
    """Fit from the linear predictor `eta`. `start` is a column of valid coefficients, if any are known."""
    point, last, on_boundary = likelihood.at(eta), start, False
    if not point.is_valid:
        raise ScoringError("cannot find valid starting values: please specify some")
    for iteration in range(1, control.most_iterations + 1):
        before, solution = point, _regression(x, point, control)
        coefficients = solution.coefficients
        point = likelihood.of(x, coefficients)
        control.report(iteration, point.deviance)
        if not (math.isfinite(point.deviance) and point.is_valid):
            coefficients, point = _shortened(x, likelihood, coefficients, last, point, control)
            control.report(None, point.deviance)
            on_boundary = True
        last = coefficients
        converged = abs(point.deviance - before.deviance) < control.epsilon * (0.1 + abs(point.deviance))
        if converged or not x.width:
            break
    converged = converged or not x.width
    return Scoring(
        solution._replace(coefficients=coefficients), before, point, iteration, converged, on_boundary
    )


def _regression(x: Columns, point: Point, control: Control) -> Solution:
    with contextlib.suppress(np.linalg.LinAlgError):
        solution = least_squares.solve_any(x, point.response[:, None], point.roots, control.tolerance)
        if math.isfinite(sum(solution.coefficients.flat)):
            return solution
    if np.isfinite(point.roots.sum() + point.response.sum()):
        raise ScoringError("cannot decompose the model matrix: its weighted columns overflow")
    raise ScoringError("the variance of a fitted value is 0, or not finite")


def _shortened(
    x: Columns,
    likelihood: Likelihood,
    coefficients: Floats,
    last: Floats | None,
    point: Point,
    control: Control,
) -> tuple[Floats, Point]:
    if last is None:
        raise ScoringError("no valid set of coefficients has been found: please supply starting values")
    control.warn(
        "step size truncated" + (": out of bounds" if np.isfinite(point.deviance) else " due to divergence")
    )
    for _ in range(2 * control.most_iterations):
        coefficients = (coefficients + last) / 2
        point = likelihood.of(x, coefficients)
        if np.isfinite(point.deviance) and point.is_valid:
            return coefficients, point
    raise ScoringError("cannot correct the step size: the fit stays outside the range of the family")
