"""Ridge regression, as in the MASS package: Hoerl and Kennard (1970)."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from rlike.graphics.engine.inputs import overridden
from rlike.graphics.plots.matplot import matplot
from rlike.graphics.plots.plot import plot
from rlike.language import export, method
from rlike.language.generics import render
from rlike.modelling.fits import coef
from rlike.modelling.model_frame import read_formula
from rlike.numeric.linalg import lapack
from rlike.printing.cells import number_cell, number_cells, padded
from rlike.regression import fields
from rlike.regression.linear.lm import numeric_response
from rlike.values import Array, Integer, Record, RError, RStops, Vector, as_value
from rlike.values.inputs import numeric_vector, require_finite


class Ridge(Record):
    """`coef` is for predictors less `xm` and over `scales`, with a column for each `lambda_`.

    `GCV` is generalised cross-validation. `kHKB` and `kLW` are two other choices of the penalty.
    """

    R_CLASS = ("ridgelm",)
    coef: Vector
    scales: Vector
    Inter: int
    lambda_: Vector
    ym: float
    xm: Vector
    GCV: Vector
    kHKB: float
    kLW: float


@export(package="MASS", scoped=True, masks=("subset",))
def lm_ridge(
    formula: Any,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
    lambda_: Any = 0,
    *,
    contrasts: Any = None,
) -> Ridge:
    """Least squares with penalties `lambda_` on the squared coefficients of the scaled predictors.

    Args:
        lambda_: One penalty, or several.
        formula, data, subset, na_action, contrasts: As for `lm`.

    Returns:
        A `Ridge`, with `scales`, `GCV`, `kHKB` and `kLW`. `coef(fit)` is in the units of the data.

    >>> round(coef(lm_ridge("mpg ~ wt", mtcars, lambda_=2)), 3)
               wt
    36.274 -5.030
    """
    model, penalties = (
        read_formula(formula, data, subset, na_action, contrasts=contrasts),
        numeric_vector(lambda_, "lambda"),
    )
    y, table, has_mean = numeric_response(model).data, model.matrix(), model.design.terms.intercept
    require_finite(table)
    if not (len(penalties) and np.isfinite(penalties).all() and y.shape[1] == 1 and table.data.shape[1]):
        raise RError("lm_ridge() needs one response, some predictors, and finite values of 'lambda'")
    y = y[:, 0] - (0 if model.offset is None else model.offset)
    (n, width), means, mean = table.data.shape, table.data.mean(axis=0) * has_mean, y.mean() * has_mean
    if not (scales := np.sqrt(np.square(table.data - means).mean(axis=0))).all():
        raise RStops(f"{table.column_label(int(scales.argmin()))} is constant")
    left, sizes, right = lapack.svd((table.data - means) / scales)
    effects, squares = left.T @ (y - mean), np.square(sizes)[:, None]
    with np.errstate(all="ignore"):
        shares, rest = squares / (squares + penalties), np.square(y - mean - left @ effects).sum()
        values = right.T @ (sizes[:, None] * effects[:, None] / (squares + penalties))
        errors = (rest + np.square((1 - shares) * effects[:, None]).sum(axis=0)) / (
            n - shares.sum(axis=0)
        ) ** 2
        spread = (width - 2) * rest / np.float64(n - width - has_mean)
        choices = {"kHKB": spread / np.square(effects / sizes).sum(), "kLW": spread * n / (effects @ effects)}
    names, labels = table.column_names, padded(number_cells(penalties))
    found: dict[str, Any] = {
        "coef": Array(values, (names, labels)) if len(labels) > 1 else Vector(values[:, 0], names)
    }
    found |= {"scales": Vector(scales, names), "Inter": Integer(has_mean), "lambda": Vector(penalties.copy())}
    return Ridge(found | {"ym": mean, "xm": Vector(means, names), "GCV": Vector(errors, labels)} | choices)


@method(coef, Ridge)
def _coefficients(object: Ridge) -> Vector:
    values = fields.columns_of(object.coef.doubles()).T / object.scales.data
    names = fields.first_labels(object.coef).tolist()  # type: ignore[union-attr]
    if object.Inter:
        values, names = np.column_stack([object.ym - values @ object.xm.data, values]), ["", *names]
    return Array(values, (object.GCV.r_names, names)) if len(values) > 1 else Vector(values[0], names)


@method(render, Ridge)
def _render(x: Ridge, digits: Any = None) -> str:
    return render(_coefficients(x), digits=digits)


@method(plot, Ridge)
def _plot(x: Ridge, **pars: Any) -> None:
    usual = {"type": "l", "xlab": "x$lambda", "ylab": "t(x$coef)"}
    matplot(x.lambda_, fields.columns_of(x.coef.doubles()).T, **overridden(usual, pars))


@export(r_name="select", package="MASS", invisible=True)
def select_ridge(obj: Any) -> None:
    """MASS's `select`: print three choices of the penalty of an `lm_ridge`."""
    if not isinstance(obj, Ridge):
        raise RError(f"select() needs a fit of lm_ridge(), but was given a {as_value(obj).r_class[0]}")
    best = obj.lambda_.data[np.nan_to_num(obj.GCV.data, nan=np.inf).argmin()]
    sys.stdout.write(
        f"modified HKB estimator is {number_cell(obj.kHKB)} \n"
        f"modified L-W estimator is {number_cell(obj.kLW)} \n"
        f"smallest value of GCV  at {number_cell(best)} \n"
    )
