"""Fitting a generalised linear model."""

from __future__ import annotations

import dataclasses
import sys
from typing import Any, ClassVar

import numpy as np

from rlike.language import export
from rlike.language.code import Formula, Language
from rlike.language.python_scopes import workspace_of
from rlike.modelling.fits import model_call
from rlike.modelling.formulas import field_of
from rlike.modelling.model_frame import ModelFrame, read_formula
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg.lapack import EPSILON
from rlike.numeric.regression import least_squares, scoring
from rlike.numeric.regression.columns import Columns
from rlike.numeric.regression.scoring import Control, Likelihood, Scoring
from rlike.printing.cells import number_cell
from rlike.regression import fields
from rlike.regression.generalised.families import GlmFamily, Kernels, as_family, gaussian, kernels_of
from rlike.regression.generalised.responses import Response, misfit, read_response, starting_means
from rlike.regression.linear.lm import Lm, response_of, with_chosen_parts
from rlike.regression.linear.problem import (
    Problem,
    checked_offset,
    checked_weights,
    given_problem,
    note_triangle,
    optional_vector,
    require_finite_columns,
    vector_or_none,
)
from rlike.values import Array, Integer, List, RError, RStops, Vector, as_atomic, warn
from rlike.values.inputs import as_choice, as_count, as_keywords, as_number
from rlike.values.interop.from_python import held
from rlike.values.types.deferred import deferred, once

_BOTH_OUTCOMES = Response(np.array([0.0, 1.0]), np.ones(2))


class Glm(Lm):
    """A generalised linear model. It has the fields of `lm` and some more.

    Attributes:
        residuals: The working residuals. `residuals(fit)` gives those of the deviance.
        weights: The working weights of the last iteration; `prior_weights` are the given ones.
        fitted_values: The means, of which `linear_predictors` are the link.
        null_deviance: That of the intercept and offset alone, on `df_null` degrees of freedom.
        iter: The number of iterations.
        boundary: Whether a step had to be shortened to stay in the family's range.
    """

    R_CLASS: ClassVar[tuple[str, ...]] = ("glm", "lm")
    family: GlmFamily
    linear_predictors: Vector
    deviance: float
    aic: float
    null_deviance: float
    iter: int
    weights: Vector
    prior_weights: Vector
    df_null: int
    y: Vector
    converged: bool
    boundary: bool


@export
def glm_control(epsilon: Any = 1e-8, maxit: Any = 25, trace: bool = False) -> List:
    """When `glm` stops: at a relative change in deviance under `epsilon`, or after `maxit` iterations."""
    if not as_number(epsilon, "epsilon") > 0:
        raise RError("'epsilon' must be positive")
    return List(
        {"epsilon": as_number(epsilon, "epsilon"), "maxit": as_count(maxit, "maxit", 1), "trace": trace}
    )


def limits_of(control: Any, options: dict[str, Any]) -> List:
    if control is None and not options:
        return _usual_limits().copy()
    return glm_control(**as_keywords(control, "control"), **options)


_usual_limits = once(glm_control)


@export(
    quoting=True,
    scoped=True,
    masks=("weights", "subset", "offset", "etastart", "mustart"),
    traits=("shows package",),
)
def glm(
    formula: Any, family: Any = gaussian, data: Any = None, weights: Any = None, subset: Any = None,
    na_action: Any = None, start: Any = None, etastart: Any = None, mustart: Any = None, offset: Any = None,
    control: Any = None, model: bool = True, method: Any = "glm.fit", x: bool = False, y: bool = True,
    singular_ok: bool = True, contrasts: Any = None, **options: Any,
) -> Glm:  # fmt: skip
    """Fit a generalised linear model by Fisher scoring.

    Args:
        family: Such as `binomial`, `"poisson"` or `Gamma(link="log")`.
        weights: Prior weights; for proportions, the numbers of trials.
        start, etastart, mustart: Coefficients, linear predictors or means to start from.
        control: A `glm_control`, whose arguments may also be given here directly.
        method: "glm.fit", or "model.frame" for the variables and no fit.
        formula, data, subset, na_action, offset, model, x, y, singular_ok, contrasts: As for `lm`.

    Returns:
        A `Glm`, with `coefficients`, `residuals`, `fitted_values`, `effects`, `rank`, `assign`, `qr`,
        `df_residual`, `xlevels`, `call`, `terms`, `model`, `family`, `linear_predictors`, `deviance`, `aic`,
        `null_deviance`, `iter`, `weights`, `prior_weights`, `df_null`, `y`, `converged` and `boundary`.

    >>> round(coef(glm("am ~ wt", binomial, mtcars)), 3)
    (Intercept)          wt
         12.040      -4.024
    """
    chosen, limits = as_family(family), limits_of(control, options)
    variables = read_formula(
        formula, data := held(data), subset, na_action, weights=weights, offset=offset, contrasts=contrasts,
        drop_unused_levels=True, extras={"(etastart)": etastart, "(mustart)": mustart},
    )  # fmt: skip
    if as_choice(method, "method", ("glm.fit", "model.frame")) == "model.frame":
        return variables.as_data_frame()  # type: ignore[return-value]
    starts = (optional_vector(start, "start"), variables.extra("(etastart)"), variables.extra("(mustart)"))
    fit = fit_generalised(variables, model_call("glm", formula), chosen, limits, starts, data, singular_ok)
    return with_chosen_parts(fit, x, model=model, y=y)


def fit_generalised(
    variables: ModelFrame, call: Language, family: List, limits: List,
    starts: tuple[Floats | None, ...], data: Any = None, singular_ok: bool = True,
) -> Glm:  # fmt: skip
    """The generalised linear model of a model frame. `starts` are `start`, `etastart` and `mustart`."""
    response, design = response_of(variables), variables.design
    problem = Problem(variables.model_matrix(), variables.frame.row_labels, design.contrasts())
    found, result = _fit(
        problem, response, variables.response_label, variables.weights, variables.offset, starts, family,
        limits, design.terms.intercept, singular_ok,
    )  # fmt: skip
    found |= {"model": variables.as_data_frame()}
    found |= {} if variables.omitted is None else {"na.action": variables.omitted}
    found |= {"call": call, "formula": Formula(design.terms.written or design.node, design.scope)}
    found |= {"terms": design.copy(), "data": workspace_of(design.scope) if data is None else data}
    found |= {"offset": vector_or_none(variables.offset), "control": limits, "method": "glm.fit"}
    fit = Glm.owning(found | {"contrasts": problem.contrasts, "xlevels": design.xlevels()})
    note_triangle(fit, result.solution)
    return fit


@export(paired=("x", "y", "weights"))
def glm_fit(
    x: Any, y: Any, weights: Any = None, start: Any = None, etastart: Any = None, mustart: Any = None,
    offset: Any = None, family: Any = gaussian, control: Any = None, intercept: bool = True,
    singular_ok: bool = True,
) -> List:  # fmt: skip
    """`glm` on a model matrix.

    Args:
        x, y: The model matrix and the response.
        intercept: Says only whether the null model has one.
        weights, start, etastart, mustart, offset, family, control, singular_ok: As for `glm`.

    Returns:
        The fields of `glm` that need no formula, such as `coefficients` and `deviance`.

    >>> round(glm_fit(cbind(1, mtcars.wt), mtcars.am, family=binomial).deviance, 2)
    19.18
    """
    response = as_atomic(y, "y")
    problem = given_problem(x, response, numbered=False)
    starts = tuple(map(optional_vector, (start, etastart, mustart), ("start", "etastart", "mustart")))
    found, _ = _fit(
        problem, response, "y", optional_vector(weights, "weights"), optional_vector(offset, "offset"),
        starts, as_family(family), limits_of(control, {}), intercept, singular_ok,
        refits_null=False,
    )  # fmt: skip
    return List(found)


def control_of(limits: List) -> Control:
    def report(iteration: int | None, deviance: float) -> None:
        if iteration is None:
            sys.stdout.write(f"Step halved: new deviance = {number_cell(deviance)}\n")
        else:
            sys.stdout.write(f"Deviance = {number_cell(deviance)} Iterations - {iteration}\n")

    quiet = Control(fields.number(limits, "epsilon"), int(fields.number(limits, "maxit")), warn)
    return quiet._replace(report=report) if field_of(limits, "trace") else quiet


def maximise(
    x: Columns,
    likelihood: Likelihood,
    eta: Floats,
    family: str,
    control: Control,
    start: Floats | None = None,
) -> Scoring:
    """Run the iterations, with R's warnings."""
    try:
        result = scoring.maximise(x, likelihood, eta, start, control)
    except scoring.ScoringError as error:
        raise RStops(str(error)) from None
    if not result.converged:
        warn("glm.fit: algorithm did not converge")
    if result.on_boundary:
        warn("glm.fit: algorithm stopped at boundary value")
    mu, edge = result.end.mu, 10 * EPSILON
    if family == "binomial" and (mu.min() < edge or mu.max() > 1 - edge):
        warn("glm.fit: fitted probabilities numerically 0 or 1 occurred")
    if family == "poisson" and mu.min() < edge:
        warn("glm.fit: fitted rates numerically 0 occurred")
    return result


@np.errstate(all="ignore")
def first_predictor(response: Response, family: Kernels, means: Floats | None = None) -> Floats:
    if means is None and response.is_binary:
        low, high = family.link.linkfun(starting_means(_BOTH_OUTCOMES, family))
        eta: Floats = np.where(response.y == 1, high, low)
    else:
        eta = family.link.linkfun(starting_means(response, family) if means is None else means)
    if not np.isfinite(eta.sum()):
        raise RStops("cannot find valid starting values: please specify some")
    return eta


def _fit(
    problem: Problem, value: Vector, label: str, weights: Floats | None, offset: Floats | None,
    starts: tuple[Floats | None, ...], family: List, limits: List, has_intercept: bool, singular_ok: bool,
    refits_null: bool = True,
) -> tuple[dict[str, Any], Scoring]:  # fmt: skip
    """The fields of R's glm.fit."""
    x, kernels, control = problem.matrix.columns, kernels_of(family), control_of(limits)
    weights, offset = checked_weights(weights, x.height), checked_offset(offset, x.height)
    response = read_response(value, label, weights, kernels)
    if not (n_used := x.height if response.is_binary else int(np.count_nonzero(response.weights))):
        raise RError("no row has any trials")
    likelihood = Likelihood(
        response.y, response.weights, offset, kernels.link, kernels.variance, response.is_binary
    )
    for given, name, size in zip(starts, ("start", "etastart", "mustart"), (x.width, x.height, x.height)):
        if given is not None and (len(given) != size or not np.isfinite(given).all()):
            raise RStops(f"'{name}' must be {size} finite numbers")
    start, eta, means = starts
    if eta is None and start is not None:
        eta = x.whole @ start + (0.0 if offset is None else offset)
    try:
        eta = first_predictor(response, kernels, means) if eta is None else eta
        result = maximise(
            x, likelihood, eta, kernels.name, control, None if start is None else start[:, None]
        )
    except RError:
        require_finite_columns(problem.matrix)
        raise
    solution, before, end = result.solution, result.before, result.end
    problem.tolerance = control.tolerance
    whole = once(lambda: problem.decompose(before.response[:, None], before.roots))
    effects, qr = problem.decomposition_fields(whole, before.roots, with_attributes=False)
    null = _null_deviance(
        likelihood, end.eta, has_intercept, refits_null and offset is not None, kernels, control
    )
    return {
        "coefficients": problem.coefficients(solution, singular_ok),
        "residuals": problem.by_row(end.residuals),
        "fitted.values": problem.by_row(end.mu),
        "effects": effects,
        "R": deferred(Array, lambda: _square_factor(problem, whole())) if x.width else None,
        "rank": Integer(solution.rank),
        "qr": qr,
        "family": family.copy(),
        "linear.predictors": problem.by_row(end.eta),
        "deviance": end.deviance,
        "aic": misfit(response, end.mu, end.deviance, kernels) + 2 * solution.rank,
        "null.deviance": null,
        "iter": Integer(result.iterations if x.width else 0),
        "weights": problem.by_row(before.weights),
        "prior.weights": problem.by_row(response.weights),
        "df.residual": Integer(n_used - solution.rank),
        "df.null": Integer(n_used - has_intercept),
        "y": problem.by_row(response.y),
        "converged": bool(result.converged),
        "boundary": result.on_boundary or not x.width,
    }, result


def _square_factor(problem: Problem, solution: least_squares.Solution) -> Array:
    factors = solution.qr.factors
    square, names = np.eye(factors.shape[1]), problem.labels(solution.pivot)
    square[: len(factors)] = factors[: len(square)]
    return Array(np.triu(square), (names, names))


def _null_deviance(
    likelihood: Likelihood,
    eta: Floats,
    has_intercept: bool,
    iterates: bool,
    family: Kernels,
    control: Control,
) -> float:
    y, weights = likelihood.y, likelihood.weights
    if has_intercept and iterates:
        ones = Columns.of(np.ones((len(y), 1)))
        return maximise(ones, likelihood, eta, family.name, control).end.deviance
    if has_intercept and likelihood.is_binary:
        y, weights = _BOTH_OUTCOMES.y, np.array([len(y) - (successes := y.sum()), successes])
    with np.errstate(all="ignore"):
        if has_intercept:
            mu = np.full(len(y), (y * weights).sum() / weights.sum())
        else:
            mu = family.link.linkinv(np.zeros(len(y)) if likelihood.offset is None else likelihood.offset)
        return float(family.variance.dev_resids(y, mu, weights)[weights > 0].sum())


class Refitter:
    """Fits the response of a fit again, on other columns."""

    def __init__(self, fit: List, rows: Any = slice(None)) -> None:
        self.family = kernels_of(fields.required(fit, "family"))
        self.control = control_of(fields.required(fit, "control"))
        y, weights = response_numbers(fit)[rows], fields.numbers(fit, "prior.weights")[rows]
        offset = fields.optional_numbers(fit, "offset")
        self.offset = np.zeros(len(y)) if offset is None else offset[rows]
        self.likelihood = Likelihood(y, weights, self.offset, self.family.link, self.family.variance)
        self.fitted_eta = fields.numbers(fit, "linear.predictors")[rows]

    def __call__(self, x: Floats, eta: Floats | None = None, shift: Floats | float = 0.0) -> Scoring:
        """`shift` is added to the offset."""
        likelihood = dataclasses.replace(self.likelihood, offset=self.offset + shift)
        if eta is None:
            try:
                eta = first_predictor(Response(likelihood.y, likelihood.weights), self.family)
            except RError:
                eta = self.fitted_eta
        return maximise(Columns.of(x), likelihood, eta, self.family.name, self.control)


def response_numbers(fit: List) -> Floats:
    """The field `y`, or else the same from the working residuals."""
    if (y := fields.optional_numbers(fit, "y")) is not None:
        return y
    slope = kernels_of(fields.required(fit, "family")).link.mu_eta(fields.numbers(fit, "linear.predictors"))
    y = fields.numbers(fit, "fitted.values") + fields.numbers(fit, "residuals") * slope
    return np.where(np.abs(y - np.rint(y)) < 1e-12, np.rint(y), y)


def score_statistic(x: Floats, residuals: Floats, weights: Floats) -> float:
    """Rao's statistic for the columns `x`, from the working residuals and weights of a smaller model."""
    solution = least_squares.solve_any(
        Columns.of(x), np.where(weights > 0, residuals, 0.0)[:, None], np.sqrt(weights)
    )
    return float(np.square(solution.effects[: solution.rank]).sum())
