"""Regression by M-estimation, as in the MASS package: Huber (1981), "Robust Statistics", chapter 7."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.base.linalg.qr import qr
from rlike.language import export, method
from rlike.language.generics import predict, render, summary
from rlike.modelling.fits import model_call
from rlike.modelling.model_frame import read_formula
from rlike.numeric.arrays import Floats
from rlike.numeric.regression import least_squares
from rlike.printing.cells import number_cells, padded
from rlike.regression import fields
from rlike.regression.linear.lm import Lm, fit_frame, least_squares_fields, numeric_response
from rlike.regression.linear.problem import Problem
from rlike.regression.linear.summary import copied_fields, five_numbers_text, rounded_text
from rlike.regression.uncertainty import vcov
from rlike.values import NA, Array, List, RError, Vector, as_atomic, warn
from rlike.values.inputs import (
    as_choice,
    as_count,
    as_flag,
    as_positive,
    numeric_vector,
    one_for_each,
    shown_digits,
)
from rlike.values.types import storage

_NORMAL_MAD = 0.6745


class Rlm(Lm):
    """A robust linear model. It has the fields of `lm`, with the scale `s` and the last weights `w`.

    `stddev` is the factor that turns least squares' unscaled covariance into the standard errors.
    """

    R_CLASS = ("rlm", "lm")
    w: Vector
    s: float
    stddev: float
    conv: Vector
    converged: bool


def _shaped(u: Any, weights: Floats, slopes: Floats, deriv: Any) -> Vector:
    return as_atomic(u).with_labels_only(
        (slopes if as_flag(deriv, "deriv") else weights).reshape(as_atomic(u).shape, order="F")
    )


@export(package="MASS")
def psi_huber(u: Any, k: Any = 1.345, deriv: Any = 0) -> Vector:
    """Huber's weights for scaled residuals `u`, or with `deriv=1` the slopes of `u` times them."""
    sizes = np.abs(numeric_vector(u, "u")) / as_positive(k, "k")
    return _shaped(u, 1 / np.maximum(sizes, 1), (sizes <= 1).astype(float), deriv)


@export(package="MASS")
def psi_bisquare(u: Any, c: Any = 4.685, deriv: Any = 0) -> Vector:
    """Tukey's weights, which are 0 beyond `c`. See `psi_huber`."""
    squares = np.minimum(np.abs(numeric_vector(u, "u")) / as_positive(c, "c"), 1) ** 2
    return _shaped(u, (1 - squares) ** 2, (1 - squares) * (1 - 5 * squares), deriv)


@export(package="MASS", quoting=True, scoped=True, calls=True, masks=("subset",))
def rlm(
    formula: Any, data: Any = None, *, subset: Any = None, na_action: Any = None, psi: Any = psi_huber,
    method: Any = "M", maxit: Any = 20, acc: Any = 1e-4, contrasts: Any = None, **constants: Any,
) -> Rlm:  # fmt: skip
    """Fit a linear model that gives less weight to large residuals, on the scale of their median size.

    Args:
        psi: `psi_huber`, `psi_bisquare` or a function like them. Other keywords, such as `k`, go to it.
        method: Only "M".
        maxit, acc: Stop after so many iterations, or at this relative change in the residuals.
        formula, data, subset, na_action, contrasts: As for `lm`.

    Returns:
        An `Rlm`, with `coefficients`, `residuals`, the scale `s` and the weights `w`.

    >>> round(coef(rlm("dist ~ speed", cars)), 3)
    (Intercept)       speed
        -16.528       3.773
    """
    as_choice(method, "method", ("M",))
    model = read_formula(formula, data, subset, na_action, contrasts=contrasts)
    start, weigh = fit_frame(model, model_call("rlm", formula), singular_ok=False), as_function(psi, "psi")
    fields.refuse_matrix_response(start, "rlm")
    problem, response = Problem(model.model_matrix(), model.frame.row_labels), numeric_response(model)
    errors, changes, tolerance = start.residuals.data, [np.inf], as_positive(acc, "acc")
    for _ in range(most := as_count(maxit, "maxit", 1)):
        if not (scale := np.median(np.abs(errors)) / _NORMAL_MAD):
            raise RError("half of the residuals are 0, so they have no scale")
        weights = one_for_each(
            weigh(Vector(errors / scale), **constants), "the result of psi", len(errors), "rows"
        )
        found, before = least_squares_fields(problem, response, weights, model.offset, False)[0], errors
        errors = found["residuals"].data
        changes.append(np.linalg.norm(errors - before) / np.linalg.norm(before))
        if changes[-1] <= tolerance:
            break
    else:
        warn(f"'rlm' failed to converge in {most} steps")
    n, slopes = len(errors), numeric_vector(weigh(Vector(errors / scale), deriv=1, **constants))
    with np.errstate(all="ignore"):
        spread = np.linalg.norm(
            errors * numeric_vector(weigh(Vector(errors / scale), **constants))
        ) / np.sqrt(start.df_residual)
        stddev = spread * (1 + start.rank * slopes.var(ddof=1) / (n * slopes.mean() ** 2)) / slopes.mean()
    found |= {"df.residual": NA, "weights": np.ones(n), "w": weights, "s": scale, "stddev": stddev}
    found |= {"conv": np.array(changes[1:]), "converged": changes[-1] <= tolerance}
    return Rlm(dict(start.named_elements()) | found)


def _unscaled(fit: Rlm) -> Array:
    x, labels = fields.model_matrix(fit).data, fields.coefficient_labels(fit)
    return Array(
        least_squares.unscaled_covariance(least_squares.solve(x, x[:, :0]).triangle), (labels, labels)
    )


@method(vcov, Rlm)
def _covariance(object: Rlm) -> Array:
    return (unscaled := _unscaled(object)).with_data(unscaled.data * object.stddev**2)


@method(predict, Rlm)
def _predict(object: Rlm, newdata: Any = None, scale: Any = None, **options: Any) -> Any:
    """Standard errors are those of least squares, with `s` as the scale."""
    plain = Lm(dict(object.named_elements()) | {"qr": qr(fields.model_matrix(object).data), "weights": None})
    return predict(plain, newdata, scale=object.s if scale is None else scale, **options)


@method(render, Rlm)
def _render(x: Rlm, digits: Any = None) -> str:
    count, n = len(x.conv), len(x.residuals)
    state = (
        f"Converged in {count} iterations" if x.converged else f"Ran {count} iterations without convergence"
    )
    note = f"  ({text})\n" if (text := fields.deleted_note(x)) else ""
    return (
        f"Call:\n{fields.call_text(x)}\n{state}\n\nCoefficients:\n{render(x.coefficients, digits=digits)}"
        f"\nDegrees of freedom: {n} total; {n - x.rank} residual\n{note}"
        f"Scale estimate: {rounded_text(x.s, 3)} \n"
    )


@method(summary, Rlm)
def _summarise(object: Rlm) -> List:
    values, unscaled, rank = object.coefficients, _unscaled(object), object.rank
    errors = np.sqrt(unscaled.data.diagonal()) * object.stddev
    table = np.column_stack([values.data, errors, values.data / errors])
    found = copied_fields(object, "call", "na.action", "residuals")
    found |= {
        "coefficients": Array(table, (values.r_names, ("Value", "Std. Error", "t value"))),
        "sigma": object.s,
    }
    found |= {
        "stddev": object.stddev,
        "df": np.array([rank, len(object.residuals) - rank, rank]),
        "r.squared": NA,
    }
    return List(found | {"cov.unscaled": unscaled}, attributes={"class": ("summary.rlm",)})


@method(render, "summary.rlm")
def _render_summary(x: List, digits: Any = None) -> str:
    digits, table = shown_digits(digits), x.coefficients
    cells = storage.strings(padded(number_cells(table.data.round(digits).ravel()))).reshape(table.shape)
    return (
        f"\nCall: {fields.call_text(x)}\nResiduals:\n"
        f"{five_numbers_text(x.residuals.data, digits, zaps=False)}"
        f"\nCoefficients:\n{render(table.with_data(cells), quote=False)}"
        f"\nResidual standard error: {rounded_text(x.sigma, digits)} on {x.df.data[1]} degrees of freedom\n"
    ) + (f"  ({note})\n" if (note := fields.deleted_note(x)) else "")
