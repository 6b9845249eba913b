"""Non-linear least squares: Bates and Watts (1988), "Nonlinear Regression Analysis", section 2.2."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.brent import ROOT_EPSILON
from rlike.numeric.optimise.search import moved
from rlike.numeric.regression import least_squares

Model = Callable[[Floats], Floats]


class Limits(NamedTuple):
    """R's names. `scaleOffset` lets a fit converge although it leaves no residuals."""

    maxiter: int
    tol: float
    minFactor: float
    scaleOffset: float


class Ending(NamedTuple):
    """`offset` is the relative offset, which measures convergence. `failure` is empty on success."""

    parameters: Floats
    squares: float
    slopes: Floats
    iterations: int
    offset: float
    failure: str


def _slopes(model: Model, parameters: Floats, values: Floats) -> Floats:
    steps = ROOT_EPSILON * np.where(parameters == 0, 1, np.abs(parameters))
    slopes = np.empty((len(values), len(steps)), order="F")
    for j, step in enumerate(steps):
        slopes[:, j] = (model(moved(parameters, j, parameters[j] + step)) - values) / step
    return slopes


@np.errstate(all="ignore")
def gauss_newton(
    model: Model, y: Floats, roots: Floats, start: Floats, limits: Limits,
    report: Callable[[float, float, Floats], object] = lambda squares, offset, parameters: None,
) -> Ending:  # fmt: skip
    """Make `model` near `y`. `roots` are those of the weights. A step is halved until it does better."""
    parameters, values, factor, iteration = start, model(start), 1.0, 0
    before = np.inf
    while True:
        errors, slopes = roots * (y - values), roots[:, None] * _slopes(model, parameters, values)
        if not np.isfinite((squares := float(errors @ errors)) + slopes.sum()):
            raise ArithmeticError("Missing value or an infinity produced when evaluating the model")
        solution = least_squares.solve(slopes, errors[:, None])
        along, across = (
            np.square(solution.effects[: len(start)]).sum(),
            np.square(solution.effects[len(start) :]).sum(),
        )
        offset = (
            float(np.sqrt(along / (across + (len(y) - len(start)) * limits.scaleOffset**2))) if along else 0.0
        )
        report(squares, offset, parameters)
        here = Ending(parameters, squares, slopes, iteration, offset, "")
        if solution.rank < len(start):
            return here._replace(
                failure="singular gradient" + " matrix at initial parameter estimates" * (not iteration)
            )
        if offset <= limits.tol:
            return here
        if (iteration := iteration + 1) > limits.maxiter:
            return here._replace(
                offset=before if limits.maxiter else offset,
                failure=f"number of iterations exceeded maximum of {limits.maxiter}",
            )
        while (
            not np.square(
                roots * (y - (values := model(trial := parameters + factor * solution.coefficients[:, 0])))
            ).sum()
            <= squares
        ):
            if (factor := factor / 2) < limits.minFactor:
                return here._replace(
                    failure=f"step factor {factor:g} reduced below 'minFactor' of {limits.minFactor:g}"
                )
        parameters, factor, before = trial, min(2 * factor, 1.0), offset
