"""Fitting a linear model by least squares."""

from __future__ import annotations

from typing import Any, ClassVar, TypeVar

import numpy as np

from rlike.base.linalg.qr import Qr
from rlike.language import export, method
from rlike.language.code import Language
from rlike.language.generics import render
from rlike.modelling.design import Design
from rlike.modelling.fits import model_call
from rlike.modelling.formulas import model_matrix, model_response
from rlike.modelling.model_frame import ModelFrame, read_formula
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.threads import in_threads
from rlike.numeric.regression import least_squares
from rlike.numeric.regression.least_squares import Solution
from rlike.printing.cells import number_cells, padded
from rlike.regression import fields
from rlike.regression.linear.problem import (
    Problem,
    checked_offset,
    checked_weights,
    given_problem,
    note_triangle,
    optional_vector,
    require_finite_columns,
    vector_or_none,
    without_none,
)
from rlike.values import Array, DataFrame, Factor, Integer, List, Record, RError, RStops, Vector, as_atomic
from rlike.values.inputs import (
    NumericMatrix,
    as_choice,
    as_number,
    numeric_matrix,
    require_finite,
    shown_digits,
)
from rlike.values.types import storage
from rlike.values.types.deferred import once


class Lm(Record):
    """A linear model. With several responses, the first four fields have a column for each.

    Attributes:
        coefficients: NA for a column that depends on earlier ones.
        residuals: The response less the fitted values, not weighted.
        fitted_values: These include any offset.
        effects: The response in the coordinates of the QR decomposition `qr`.
        rank: The number of coefficients that are not NA.
        assign: The term of each coefficient, and 0 for the intercept.
        model: The variables, in the rows that were used.
    """

    R_CLASS: ClassVar[tuple[str, ...]] = ("lm",)
    coefficients: Vector
    residuals: Vector
    fitted_values: Vector
    effects: Vector
    rank: int
    assign: Vector
    qr: Qr
    df_residual: int
    xlevels: List
    call: Language
    terms: Design
    model: DataFrame


class Mlm(Lm):
    """A linear model of several responses."""

    R_CLASS = ("mlm", "lm")


Fit = TypeVar("Fit", bound=Lm)


@export(quoting=True, scoped=True, masks=("subset", "weights", "offset"), traits=("shows package",))
def lm(
    formula: Any, data: Any = None, subset: Any = None, weights: Any = None, na_action: Any = None,
    method: Any = "qr", model: bool = True, x: bool = False, y: bool = False, qr: bool = True,
    singular_ok: bool = True, contrasts: Any = None, offset: Any = None, tol: Any = 1e-7,
) -> Lm:  # fmt: skip
    """Fit a linear model by least squares.

    Args:
        formula: Such as "y ~ a * b + log(x)". `cbind(y1, y2)` on the left fits several responses.
        data: Where the variables are looked for first.
        subset: The rows to use. Like `weights` and `offset`, it may be R code on the columns, in a string.
        weights: Inversely proportional to the variances. A row of weight 0 is only predicted.
        na_action: What to do with rows that hold NA; by default they are left out.
        method: "qr", or "model.frame" for the variables and no fit.
        model: Whether to keep the model frame.
        x: Whether to keep the model matrix.
        y: Whether to keep the response.
        qr: Whether to keep the decomposition, which most methods need.
        singular_ok: If false, a column that depends on earlier ones is an error.
        contrasts: The codings of factors, in a list under their names.
        offset: A known part of the response.
        tol: A column counts as dependent if less than this share of its length is new.

    Returns:
        An `Lm`, with `coefficients`, `residuals`, `fitted_values`, `effects`, `rank`, `assign`, `qr`,
        `df_residual`, `xlevels`, `call`, `terms` and `model`.

    >>> coef(lm("mpg ~ wt", mtcars))
    (Intercept)          wt
      37.285126   -5.344472
    """
    variables = read_formula(
        formula, data, subset, na_action, weights=weights, offset=offset, contrasts=contrasts,
        drop_unused_levels=True,
    )  # fmt: skip
    if as_choice(method, "method", ("qr", "model.frame")) == "model.frame":
        return variables.as_data_frame()  # type: ignore[return-value]
    fit = fit_frame(variables, model_call("lm", formula), singular_ok, as_number(tol, "tol"))
    response = model_response(fit.model, "numeric") if y else None
    fit = with_chosen_parts(fit, x, model=model, qr=qr)
    if y:
        fit["y"] = response
    return fit


def fit_frame(variables: ModelFrame, call: Language, singular_ok: bool = True, tolerance: float = 1e-7) -> Lm:
    """The linear model of a model frame."""
    response, design = numeric_response(variables), variables.design
    problem = Problem(variables.model_matrix(), variables.frame.row_labels, design.contrasts(), tolerance)
    found, solution = least_squares_fields(
        problem, response, variables.weights, offset := variables.offset, singular_ok
    )
    found |= {"na.action": variables.omitted, "offset": vector_or_none(offset)}
    found |= {"contrasts": problem.contrasts, "xlevels": design.xlevels(), "call": call}
    found |= {"terms": design.copy(), "model": variables.as_data_frame()}
    fit = (Lm if response.data.shape[1] == 1 else Mlm).owning(without_none(found))
    note_triangle(fit, solution)
    return fit


def with_chosen_parts(fit: Fit, x: bool, **is_kept: bool) -> Fit:
    """Add the model matrix `x` if it is wanted, and drop the fields that are not."""
    if x:
        fit["x"] = model_matrix(fit)
    for name in is_kept:
        if not is_kept[name]:
            fit[name] = None
    return fit


def response_of(variables: ModelFrame) -> Vector:
    if (response := variables.response) is None:
        raise RError("the formula needs a response on its left side")
    if not variables.frame.n_rows:
        raise RStops("0 (non-NA) cases: no rows are left to fit")
    terms, weights = variables.design.terms, variables.weights
    if not (terms.intercept or terms.terms) or (weights is not None and not weights.all()):
        _refuse_non_finite(variables.frame.spread_columns())
    return response


def _refuse_non_finite(columns: list[tuple[str, Any]]) -> None:
    """R overlooks such values in a row of no weight or a model of no terms, so this is not its error."""
    for label, column in columns:
        is_double = isinstance(column, Vector) and column.r_type == "double"
        if is_double and len(faults := np.argwhere(~np.isfinite(column.data))):
            raise RError(f"'{label}' is not finite in row {faults[0, 0] + 1}")


def numeric_response(variables: ModelFrame) -> NumericMatrix:
    response = response_of(variables)
    if type(response) is Vector and response.r_type == "double" and np.isfinite(response.data).all():
        return NumericMatrix(response.data[:, None], None, None)
    label = variables.response_label
    if isinstance(response, Factor):
        raise RError(f"the response '{label}' is a factor: use as_numeric(), or glm() with a binomial family")
    plain = response if isinstance(response, Array) or response.has_text else Vector(response.data)
    found = numeric_matrix(plain, label)
    require_finite(found, label)
    return found


def least_squares_fields(
    problem: Problem,
    response: NumericMatrix,
    weights: Floats | None,
    offset: Floats | None,
    singular_ok: bool,
) -> tuple[dict[str, Any], Solution]:
    """The fields of R's lm.fit or lm.wfit."""
    x, problem.responses = problem.matrix.columns, response.column_names
    weights, offset = checked_weights(weights, x.height), checked_offset(offset, x.height)
    y = response.data if offset is None else response.data - offset[:, None]
    roots = None if weights is None else np.sqrt(weights)
    whole = once(lambda: problem.decompose(y, roots))
    try:
        solution = least_squares.solve_any(x, y, roots, problem.tolerance) if x.is_tall else whole()
    except np.linalg.LinAlgError as error:
        require_finite_columns(problem.matrix)
        raise RError(f"cannot decompose the model matrix: {error}") from None
    solution = least_squares.refined(solution, x, y, roots)
    if x.is_tall:
        residuals = np.concatenate(
            in_threads(lambda rows: y[rows] - x.times(solution.coefficients, rows), x.jobs)
        )
    elif roots is None:
        residuals = least_squares.residuals_of(solution)
    elif roots.all():
        residuals = least_squares.residuals_of(solution) / roots[:, None]
    else:
        residuals = y - x.times(solution.coefficients)
        residuals[roots > 0] = least_squares.residuals_of(solution) / roots[roots > 0, None]
    effects, qr = problem.decomposition_fields(whole, weights, y.shape[1])
    fitted, rank = (
        {"fitted.values": problem.by_row(response.data - residuals)},
        {"rank": Integer(solution.rank)},
    )
    found: dict[str, Any] = {
        "coefficients": problem.coefficients(solution, singular_ok),
        "residuals": problem.by_row(residuals),
    }
    if weights is None:
        found |= {"effects": effects, **rank, **fitted}
    else:
        found |= {**fitted, "effects": effects, "weights": Vector(weights), **rank}
    n_used = x.height if weights is None else int(np.count_nonzero(weights))
    return found | {
        "assign": problem.assign(),
        "qr": qr,
        "df.residual": Integer(n_used - solution.rank),
    }, solution


@export(paired=("x", "y", "w"))
def lm_wfit(
    x: Any, y: Any, w: Any, offset: Any = None, method: Any = "qr", tol: Any = 1e-7, singular_ok: bool = True
) -> List:
    """`lm_fit` with weights `w`."""
    as_choice(method, "method", ("qr",))
    value = as_atomic(y, "y")
    problem, response = given_problem(x, value, as_number(tol, "tol")), numeric_matrix(value, "y")
    weights, known = optional_vector(w, "w"), optional_vector(offset, "offset")
    if weights is not None and not weights.all():
        _refuse_non_finite(
            [("x", Array(problem.matrix.data)), ("y", value), ("offset", vector_or_none(known))]
        )
    require_finite(response, "y")
    return List(least_squares_fields(problem, response, weights, known, singular_ok)[0])


@export(paired=("x", "y"))
def lm_fit(
    x: Any, y: Any, offset: Any = None, method: Any = "qr", tol: Any = 1e-7, singular_ok: bool = True
) -> List:
    """Least squares on a model matrix.

    Args:
        x, y: The model matrix, to which no intercept is added, and the response.
        offset, method, tol, singular_ok: As for `lm`.

    Returns:
        The fields of `lm` that need no formula, such as `coefficients` and `residuals`.

    >>> lm_fit(cbind(1, c(1, 2, 3)), c(2, 4, 7)).coefficients
            x1         x2
    -0.6666667  2.5000000
    """
    return lm_wfit(x, y, None, offset, method, tol, singular_ok)


def coefficients_text(fit: List, digits: int) -> str:
    """The coefficients in one format, two spaces apart."""
    values = fields.required(fit, "coefficients")
    cells = storage.strings(padded(number_cells(values.doubles().ravel(), digits)))
    return render(values.with_labels_only(cells.reshape(values.shape)), quote=False, print_gap=2)


@method(render, Lm)
def _render(x: Lm, digits: Any = None) -> str:
    has_any = len(fields.numbers(x, "coefficients"))
    body = f"Coefficients:\n{coefficients_text(x, shown_digits(digits))}" if has_any else "No coefficients\n"
    return f"\nCall:\n{fields.call_text(x)}\n\n{body}\n"
