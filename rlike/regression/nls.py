"""Non-linear regression."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from rlike.base.programming.signals import message
from rlike.base.vectors.building import unlist
from rlike.language import export, method
from rlike.language.code import Formula, Language, formula_of
from rlike.language.environments import ABSENT, DataMask, Environment
from rlike.language.evaluator import as_columns, value_of
from rlike.language.generics import fitted, predict, render, summary
from rlike.modelling.fits import coef, model_call, naresid, residuals
from rlike.modelling.formulas import field_of
from rlike.modelling.model_frame import read_formula
from rlike.modelling.terms import summed, variable_names
from rlike.numeric import brent
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack
from rlike.numeric.regression.gauss_newton import Limits, Model, gauss_newton
from rlike.numeric.regression.least_squares import unscaled_covariance
from rlike.printing.cells import number_cell
from rlike.regression import fields
from rlike.regression.anova_table import NA, after_na, anova, anova_table
from rlike.regression.coefficient_table import coefficient_table
from rlike.regression.likelihood import log_likelihood, logLik
from rlike.regression.linear.problem import checked_weights, without_none
from rlike.regression.linear.summary import copied_fields, rounded_text
from rlike.regression.uncertainty import chosen_coefficients, confint, tail_labels, vcov
from rlike.stats.distributions import pf, pt, qt
from rlike.syntax.tree import Call, Name, call
from rlike.values import Array, DataFrame, Integer, List, Record, RError, RStops, Vector, as_value, warn
from rlike.values.inputs import (
    as_choice,
    as_count,
    as_finite,
    as_keywords,
    as_positive,
    confidence_level,
    finite_matrix,
    numeric_matrix,
    numeric_vector,
    shown_digits,
)

_MOST_PROFILE_STEPS = 30


class Nls(Record):
    """A non-linear regression.

    Attributes:
        parameters: The estimates in the shape of `start`; `coefficients` has them as one vector.
        cov_unscaled: Their covariance over the residual variance.
        model: The variables, in the rows that were used.
        convInfo: `isConv`, the iterations `finIter`, the relative offset `finTol` and a `stopMessage`.
    """

    R_CLASS = ("nls",)
    coefficients: Vector
    parameters: List
    fitted_values: Vector
    residuals: Vector
    deviance: float
    df_residual: int
    cov_unscaled: Array
    convInfo: List
    formula: Formula
    model: DataFrame
    call: Language
    control: List


@export
def nls_control(
    maxiter: Any = 50,
    tol: Any = 1e-5,
    minFactor: Any = 1 / 1024,
    *,
    warnOnly: bool = False,
    scaleOffset: Any = 0,
) -> List:
    """`nls` ends at a relative offset under `tol`, and fails at `maxiter` or a step under `minFactor`."""
    found = {"maxiter": as_count(maxiter, "maxiter"), "tol": as_positive(tol, "tol")}
    found |= {
        "minFactor": as_positive(minFactor, "minFactor"),
        "scaleOffset": as_finite(scaleOffset, "scaleOffset", 0),
    }
    return List(found | {"warnOnly": warnOnly})


def _sides(written: Formula) -> tuple[Any, Any]:
    assert isinstance(written.node, Call)
    if len(written.node.operands) < 2:
        raise RError("the formula needs a response on its left side")
    return written.node.operands[0], written.node.operands[1]


def _split(shapes: List, values: Floats) -> dict[str, Vector]:
    parts = np.split(values, np.cumsum([len(as_value(each)) for each in shapes])[:-1])
    return {name: Vector(part.copy()) for (name, _), part in zip(shapes.named_elements(), parts)}


def _model_of(written: Formula, shapes: List, data: List, n_rows: int | None) -> Model:
    """The right side of the formula as a function of the parameters."""
    right, mask = _sides(written)[1], DataMask(data, written.scope)

    def values(parameters: Floats) -> Floats:
        found = numeric_vector(value_of(right, Environment(_split(shapes, parameters), mask)), "the model")
        if n_rows is not None and len(found) not in (1, n_rows):
            raise RError(f"the model gives {len(found)} values for {n_rows} rows")
        return found if n_rows is None else np.resize(found, n_rows)

    return values


@export(quoting=True, scoped=True, prints=True, masks=("subset", "weights"), traits=("shows package",))
def nls(
    formula: Any, data: Any = None, start: Any = None, control: Any = None, algorithm: Any = "default",
    trace: bool = False, subset: Any = None, weights: Any = None, na_action: Any = None,
) -> Nls:  # fmt: skip
    """Fit a non-linear model by least squares, with Gauss-Newton steps.

    Args:
        formula: Such as "y ~ a * exp(b * x)". Its right side is arithmetic, not terms.
        start: The first guess at each parameter, under its name.
        control: An `nls_control`.
        algorithm: Only "default".
        trace: Print the sum of squares and the parameters at each step.
        data, subset, weights, na_action: As for `lm`.

    Returns:
        An `Nls`, with `coefficients`, `fitted_values`, `residuals`, `deviance` and `convInfo`.

    >>> round(coef(nls("dist ~ a * speed^b", cars, dict(a=1, b=1))), 3)
        a     b
    0.590 1.549
    """
    as_choice(algorithm, "algorithm", ("default",))
    written, limits = formula_of(formula), nls_control(**as_keywords(control, "control"))
    mask, left = DataMask(as_columns(data, "data"), written.scope), _sides(written)[0]
    seen = {name: mask.look_up(name) for name in variable_names(written.node)}
    if start is None:
        start = {name: 1.0 for name, value in seen.items() if value is ABSENT or callable(value)}
        warn(f"No starting values specified for some parameters: starting {', '.join(start)} at 1")
    shapes = List(given := as_value(start), given.r_names)
    if shapes.r_names is None or (unused := set(shapes.r_names) - set(seen)):
        raise RError(
            "'start' must name parameters of the formula"
            + ("" if shapes.r_names is None else f", but has '{min(unused)}'")
        )
    first, height = unlist(shapes), len(numeric_vector(value_of(left, mask), "the response"))
    others = {name: value_of(Name(name), mask) for name in seen if name not in shapes.r_names}
    columns = [Name(name) for name, x in others.items() if not callable(x) and as_value(x).r_size == height]
    variables = read_formula(
        Formula(call("~", summed(columns or [left])), written.scope), data, subset, na_action, weights=weights
    )
    constants = {name: x for name, x in others.items() if Name(name) not in columns}
    written, frame = Formula(written.node, Environment(constants, written.scope)), variables.frame
    y = finite_matrix(value_of(left, DataMask(frame, written.scope)), "the response").data.ravel("F")
    prior = checked_weights(variables.weights, len(y))
    roots, model = (
        np.ones(len(y)) if prior is None else np.sqrt(prior),
        _model_of(written, shapes, frame, len(y)),
    )
    try:
        end = gauss_newton(
            model, y, roots, finite_matrix(first, "start").data[:, 0], _limits(limits), *[_report] * trace
        )
    except ArithmeticError as error:
        raise RStops(str(error)) from None
    if end.failure and (not limits.warnOnly or end.failure.startswith("singular")):
        raise RStops(end.failure)
    if end.failure:
        warn(end.failure)
    values, names = model(end.parameters), first.r_names
    rows = frame.elements[0] if frame.elements[0].shape == y.shape else Vector(y)
    state = {"isConv": not end.failure, "finIter": Integer(end.iterations), "finTol": end.offset}
    found = {
        "coefficients": Vector(end.parameters, names), "parameters": List(_split(shapes, end.parameters)),
        "fitted.values": rows.with_labels_only(values), "residuals": rows.with_labels_only(y - values),
        "deviance": end.squares,
        "df.residual": Integer(np.count_nonzero(roots) - len(first)),
        "cov.unscaled": Array(unscaled_covariance(lapack.qr_triangle(end.slopes)), (names, names)),
        "convInfo": List(state | {"stopMessage": end.failure or "converged"}), "weights": prior,
        "na.action": variables.omitted, "formula": written, "model": frame,
        "call": model_call("nls", formula), "control": limits,
    }  # fmt: skip
    return Nls(without_none(found))


def _limits(control: List) -> Limits:
    return Limits(*(control[name] for name in Limits._fields))


def _report(squares: float, offset: float, parameters: Floats) -> None:
    sys.stdout.write(f"{squares:<#11.7g} ({offset:.2e}): par = ({' '.join(map(number_cell, parameters))})\n")


def _by_row(fit: Nls, values: Vector, label: str) -> Vector:
    found: Vector = naresid(field_of(fit, "na.action"), values)
    found.attributes["label"] = as_value(label)
    return found


@method(coef, Nls)
def _coefficients(object: Nls) -> Vector:
    # A fit that R saved keeps them inside functions. The default method would give NULL.
    return object.coefficients.copy()


@method(fitted, Nls)
def _fitted(object: Nls) -> Vector:
    return _by_row(object, object.fitted_values, "Fitted values")


@method(residuals, Nls)
def _residuals(object: Nls, type: Any = "response") -> Vector:
    if as_choice(type, "type", ("response", "pearson")) == "response":
        return _by_row(object, object.residuals, "Residuals")
    scaled = fields.root_weighted(object, object.residuals.data) / np.sqrt(fields.residual_variance(object))
    return _by_row(object, object.residuals.with_data(scaled), "Standardized residuals")


@method(predict, Nls)
def _predict(object: Nls, newdata: Any = None) -> Vector:
    if newdata is None:
        return (known := _fitted(object)).with_labels_only(known.data)
    data, needed = as_columns(newdata, "newdata"), variable_names(_sides(object.formula)[1])
    if absent := [
        name
        for name in object.model.column_names()
        if name in needed and name not in dict(data.named_elements())
    ]:
        raise RError(f"'newdata' has no column '{absent[0]}'")
    return Vector(_model_of(object.formula, object.parameters, data, None)(object.coefficients.data))


@method(vcov, Nls)
def _covariance(object: Nls) -> Array:
    return object.cov_unscaled.with_data(object.cov_unscaled.data * fields.residual_variance(object))


@method(logLik, Nls)
def _log_likelihood(object: Nls) -> Vector:
    n, weights = object.df_residual + len(object.coefficients), fields.optional_numbers(object, "weights")
    with np.errstate(all="ignore"):
        value = -n / 2 * (np.log(2 * np.pi * object.deviance / n) + 1)
    value += 0 if weights is None else np.log(weights[weights > 0]).sum() / 2
    return log_likelihood(value, len(object.coefficients) + 1, n, n)


def _ending(x: List, digits: int) -> str:
    state = x["convInfo"]
    return (
        f"\nNumber of iterations {'to convergence' if state.isConv else 'till stop'}: {int(state.finIter)} "
        f"\nAchieved convergence tolerance: {number_cell(state.finTol, digits)}\n"
        + ("" if state.isConv else f"Reason stopped: {state.stopMessage}\n")
    )  # fmt: skip


@method(render, Nls)
def _render(x: Nls, digits: Any = None) -> str:
    digits, weights = shown_digits(digits), fields.optional_numbers(x, "weights")
    data = dict(x.call.parts().named_elements()).get("data")
    kind = "weighted " if weights is not None and np.ptp(weights) else ""
    return (
        f"Nonlinear regression model\n  model: {x.formula.text()}\n"
        f"   data: {'parent.frame()' if data is None else data.text()}\n"
        f"{render(x.coefficients, digits=digits)}"
        f" {kind}residual sum-of-squares: {number_cell(x.deviance, digits)}\n"
    ) + _ending(x, digits)


@method(summary, Nls)
@np.errstate(all="ignore")
def _summarise(object: Nls) -> List:
    values, errors = object.coefficients, np.sqrt(_covariance(object).data.diagonal())
    p = 2 * fields.upper_tail(pt, np.abs(values.data / errors), object.df_residual)
    headings = ("Estimate", "Std. Error", "t value", "Pr(>|t|)")
    table = Array(np.column_stack([values.data, errors, values.data / errors, p]), (values.r_names, headings))
    found = {"formula": object.formula, "residuals": fields.root_weighted(object, object.residuals.data)}
    found |= {
        "sigma": np.sqrt(fields.residual_variance(object)),
        "df": np.array([len(values), object.df_residual]),
    }
    found |= copied_fields(object, "cov.unscaled", "call", "convInfo", "control", "na.action")
    return List(found | {"coefficients": table, "parameters": table}, attributes={"class": ("summary.nls",)})


@method(render, "summary.nls")
def _render_summary(x: List, digits: Any = None, signif_stars: Any = None) -> str:
    digits, note = shown_digits(digits), f"  ({text})\n" if (text := fields.deleted_note(x)) else ""
    table = coefficient_table(
        numeric_matrix(x.coefficients), digits, (0, 1), (2,), (), True, stars=signif_stars
    )
    return (
        f"\nFormula: {x.formula.text(60)}\n\nParameters:\n{table}\nResidual standard error: "
        f"{rounded_text(x.sigma, digits)} on {x.df.data[1]} degrees of freedom\n{_ending(x, digits)}{note}\n"
    )


@method(anova, Nls)
@np.errstate(all="ignore")
def _anova(object: Nls, *others: Any) -> DataFrame:
    fits = [object, *others]
    if not others or not all(
        isinstance(fit, Nls) and len(fit.residuals) == len(object.residuals) for fit in others
    ):
        raise RError("anova() compares two or more fits of nls() to the same rows")
    df, squares = np.array([(fit.df_residual, fit.deviance) for fit in fits]).T
    used, gains = -np.diff(df), -np.diff(squares)
    larger = np.arange(len(used)) + (used > 0)
    ratios = np.where(used == 0, NA, gains / used / (squares / df)[larger])
    columns = {"Res.Df": df, "Res.Sum Sq": squares, "Df": after_na(used), "Sum Sq": after_na(gains)}
    columns |= {
        "F value": after_na(ratios),
        "Pr(>F)": after_na(fields.upper_tail(pf, ratios, abs(used), df[larger])),
    }
    models = "\n".join(f"Model {number}: {fit.formula.text(60)}" for number, fit in enumerate(fits, 1))
    return anova_table(columns, map(str, range(1, len(fits) + 1)), ("Analysis of Variance Table\n", models))


def _profile_end(fit: Nls, j: int, step: float, target: float) -> float:
    """Where the least sum of squares, with one parameter held, has risen to `target`; NA if it does not."""
    model = _model_of(fit.formula, fit.parameters, fit.model, len(fit.residuals))
    y, rest = fit.fitted_values.data + fit.residuals.data, np.delete(fit.coefficients.data, j)
    roots = fields.root_weighted(fit, np.ones(len(y)))

    def excess(value: float) -> float:
        nonlocal rest
        end = gauss_newton(
            lambda others: model(np.insert(others, j, value)), y, roots, rest, _limits(fit.control)
        )
        if end.failure:
            raise ArithmeticError(end.failure)
        rest = end.parameters
        return end.squares - target

    values = fit.coefficients.data[j] + step * np.arange(_MOST_PROFILE_STEPS)
    try:
        inside, outside = next(pair for pair in zip(values, values[1:]) if excess(pair[1]) >= 0)
        return brent.zero(excess, inside, outside, abs(step) * 1e-9)
    except (ArithmeticError, StopIteration):
        return NA


@method(confint, Nls)
def _profile_intervals(object: Nls, parm: Any = None, level: Any = 0.95) -> Vector:
    level, names = confidence_level(level), fields.coefficient_labels(object)
    chosen, reach = (
        chosen_coefficients(parm, names, len(names)),
        float(qt((1 + level) / 2, object.df_residual)),
    )
    message("Waiting for profiling to be done...")
    steps = reach / 4 * np.sqrt(_covariance(object).data.diagonal())
    target = object.deviance + reach**2 * float(fields.residual_variance(object))
    ends = np.array(
        [[_profile_end(object, int(j), sign * steps[j], target) for sign in (-1, 1)] for j in chosen]
    )
    labels = [label.replace(" ", "") for label in tail_labels(level)]
    return Vector(ends[0], labels) if len(ends) == 1 else Array(ends.reshape(-1, 2), (names[chosen], labels))
