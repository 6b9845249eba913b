"""The powers that make one or several responses most nearly normal, as in the car package."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.text.p_values import p_value_cells
from rlike.language import export, method
from rlike.language.call_sites import argument_text
from rlike.language.code import is_formula
from rlike.language.generics import render, summary
from rlike.modelling.fits import coef
from rlike.modelling.model_frame import ModelFrame, read_formula
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg.ordered_qr import ordered_qr, times_q
from rlike.printing.cells import number_cell
from rlike.regression import fields
from rlike.regression.linear.lm import numeric_response
from rlike.regression.linear.problem import require_finite_columns
from rlike.stats.distributions import pchisq
from rlike.stats.optimisers.nlminb import nlminb
from rlike.stats.optimisers.optim import optimHess
from rlike.values import Array, DataFrame, List, Record, RError, Vector, as_value
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_choice, numeric_matrix, one_for_each, refuse_arguments
from rlike.values.types import storage

# In order of preference.
_ROUND_POWERS = (1, 0, -1, 0.5, 0.33, -0.5, -0.33, 2, -2)
_LARGEST_POWER = 3


class PowerTransform(Record):
    """The powers `lambda_`, simpler ones nearby in `roundlam`, and the observed information `hessian`."""

    R_CLASS = ("powerTransform",)
    value: float
    hessian: Array
    lambda_: Vector
    roundlam: Vector


@np.errstate(all="ignore")
def _powers(logs: Floats, powers: Floats) -> Floats:
    return np.where(np.abs(powers) <= 1e-6, logs, np.expm1(powers * logs) / powers)


def _logs(y: Floats, argument: str) -> Floats:
    if (y <= 0).any() or np.isinf(y).any():
        raise stops_if((y <= 0).any())(f"'{argument}' must be finite and strictly positive")
    return np.log(y)


@export(package="car", rows=("U",))
def bcPower(U: Any, lambda_: Any, jacobian_adjusted: bool = False) -> Vector | DataFrame:
    """`(U ** lambda_ - 1) / lambda_` for each column, or its logarithm where `lambda_` is 0.

    >>> bcPower(c(1, 4), 0.5)
    [1] 0 2
    """
    table, given = numeric_matrix(U, "U"), as_value(U)
    logs, powers = _logs(table.data, "U"), one_for_each(lambda_, "lambda", table.data.shape[1])
    changed = _powers(logs, powers) * (
        np.exp((1 - powers) * np.nanmean(logs, axis=0)) if jacobian_adjusted else 1
    )
    if table.was_vector:
        return Vector(changed[:, 0], table.row_names)
    stems = [f"Z{j + 1}" for j in range(len(powers))] if table.column_names is None else table.column_names
    names = [f"{stem}^{number_cell(round(power, 2))}" for stem, power in zip(stems, powers)]
    return (
        given.with_columns(changed.T, names)
        if isinstance(given, DataFrame)
        else Array(changed, (table.row_names, names))
    )


@export(package="car", quoting=True, scoped=True)
def powerTransform(object: Any, data: Any = None, *, family: Any = "bcPower") -> PowerTransform:
    """Estimate Box and Cox's powers for some columns, or for the responses of a formula or an `lm`.

    See Velilla (1993), "A note on the multivariate Box-Cox transformation to normality".

    Args:
        object, data: Positive columns, a formula and its data, or a fit.
        family: Only "bcPower".

    Returns:
        A `PowerTransform`, with `lambda_` and `roundlam`.
        Its `summary` has intervals, and tests of logarithms and of no change.

    >>> round(powerTransform("dist ~ speed", cars).lambda_, 3)
       Y1
    0.431
    """
    as_choice(family, "family", ("bcPower",))
    if is_formula(object) or "lm" in as_value(object).r_class:
        model = (
            read_formula(object, data)
            if is_formula(object)
            else ModelFrame(fields.design(object), fields.frame(object))
        )
        refuse_arguments("powerTransform", weights=model.weights is not None, offset=model.offset is not None)
        require_finite_columns(matrix := model.model_matrix())
        (y, _, labels, _), x = numeric_response(model), matrix.data
    else:
        refuse_arguments("powerTransform", data=data is not None)
        y, _, labels, was_vector = numeric_matrix(object, "object")
        y, labels = (
            y[~np.isnan(y).any(axis=1)],
            storage.strings([argument_text("object")]) if was_vector else labels,
        )
        x = np.ones((len(y), 1))
    logs, width = _logs(y, "the response"), y.shape[1]
    if not width or len(y) <= x.shape[1] + width:
        raise RError("there are too few rows to estimate the powers")
    # Dividing by the geometric mean makes the Jacobian of every power 1.
    logs, qr = logs - logs.mean(axis=0), ordered_qr(x, 1e-7)

    def misfit(powers: Any) -> float:
        left = times_q(qr, _powers(logs, np.asarray(powers)), transpose=True)[qr.rank :]
        return float(len(y) / 2 * np.linalg.slogdet(left.T @ left / len(y))[1])

    if not np.isfinite(misfit(np.ones(width))):
        raise RError("a response is constant, or depends exactly on the others")
    best = nlminb(np.ones(width), misfit, lower=-_LARGEST_POWER, upper=_LARGEST_POWER)
    hessian, names = (
        optimHess(best.par, misfit),
        [f"Y{j + 1}" for j in range(width)] if labels is None else labels,
    )
    pairs = zip(best.par.data, _reach(hessian))
    rounded = [next((x for x in _ROUND_POWERS if abs(x - own) <= reach), own) for own, reach in pairs]
    found = {"value": best.objective, "hessian": hessian, "lambda": Vector(best.par.data, names)}
    found["roundlam"] = Vector(np.array(rounded, float), names)
    return PowerTransform(
        found | {"LRT": np.array([2 * (misfit(np.full(width, k)) - best.objective) for k in (0.0, 1.0)])}
    )


@np.errstate(all="ignore")
def _reach(hessian: Array) -> Floats:
    return np.asarray(1.96 * np.sqrt(np.linalg.pinv(hessian.data).diagonal()))


@method(coef, PowerTransform)
def _coefficients(object: PowerTransform, round: bool = False) -> Vector:
    return (object.roundlam if round else object.lambda_).copy()


@method(render, PowerTransform)
def _render(x: PowerTransform) -> str:
    return f"Estimated transformation parameter{'s' * (len(x.lambda_) > 1)} \n{render(x.lambda_)}"


@method(summary, PowerTransform)
def _summarise(object: PowerTransform) -> List:
    own, reach, count = object.lambda_.data, _reach(object.hessian), len(object.lambda_)
    table = np.column_stack([own, object.roundlam.data.round(2), own - reach, own + reach])
    result = Array(
        table, (object.lambda_.r_names, ("Est Power", "Rounded Pwr", "Wald Lwr Bnd", "Wald Upr Bnd"))
    )
    p = [p_value_cells(fields.upper_tail(pchisq, each, count), 5)[0] for each in object["LRT"].data]
    rows = storage.strings(f"LR test, lambda = ({' '.join(k * count)})" for k in "01")
    tests = DataFrame({"LRT": object["LRT"], "df": [count] * 2, "pval": p}, row_names=rows)
    label = (
        f"bcPower {'Transformation to Normality' if count == 1 else 'Transformations to Multinormality'} \n"
    )
    return List(
        {"label": label, "result": result, "tests": tests}, attributes={"class": ("summary.powerTransform",)}
    )


@method(render, "summary.powerTransform")
def _render_summary(x: List) -> str:
    logs, none = (
        ("parameter is equal to 0\n (log transformation)", "transformation is")
        if x.result.shape[0] == 1
        else ("parameters are equal to 0\n (all log transformations)", "transformations are")
    )
    return (
        f"{x.label}{render(x.result.with_data(x.result.data.round(4)))}"
        f"\nLikelihood ratio test that transformation {logs}\n{render(x.tests[1, :])}"
        f"\nLikelihood ratio test that no {none} needed\n{render(x.tests[2, :])}"
    )
