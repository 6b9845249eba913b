"""Least squares on a matrix, as textbooks did it before `lm`."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from rlike.base.linalg.qr import qr, qr_coef, qr_qty, qr_resid
from rlike.language import export
from rlike.language.generics import render
from rlike.printing.cells import number_cell
from rlike.stats.distributions import pf, pt
from rlike.values import Array, List, RError, Vector, warn
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_digits, as_number, numeric_matrix, numeric_vector
from rlike.values.types import storage

_SUMMARY = ("Mean Sum Sq", "R Squared", "F-value", "Df 1", "Df 2", "Pr(>F)")


@export(paired=("x", "y", "wt"))
def lsfit(x: Any, y: Any, wt: Any = None, intercept: bool = True, tolerance: Any = 1e-7) -> List:
    """Fit one response to the columns of `x`, leaving out the rows with missing values.

    Args:
        x, y, intercept: The predictors, the response, and whether to add a constant.
        wt: Positive weights.
        tolerance: As `tol` of `qr`.

    Returns:
        The `coefficients`, `residuals`, `wt` if given, `intercept` and `qr`.

    >>> lsfit(cars.speed, cars.dist).coefficients
     Intercept          X
    -17.579095   3.932409
    """
    given, response = numeric_matrix(x), numeric_vector(numeric_matrix(y, "y").data, "y")
    n, width = given.data.shape
    weights = np.ones(n) if wt is None else numeric_vector(wt, "wt")
    if not n == len(response) == len(weights) or (weights <= 0).any():
        raise stops_if(len(response) % max(n, 1) or len(weights) != n)(
            "'y' must have one value, and 'wt' one positive weight, for each row of 'x'"
        )
    numbered = ["X"] if width == 1 else [f"X{j + 1}" for j in range(width)]
    names = ["Intercept"] * intercept + list(numbered if given.column_names is None else given.column_names)
    table = np.column_stack([np.ones((n, int(intercept))), given.data, response]) * np.sqrt(weights)[:, None]
    if not (is_used := ~np.isnan(table).any(axis=1)).all():
        warn(f"{n - is_used.sum()} rows with missing values were left out")
    factors, target = qr(Array(table[is_used, :-1], (None, names)), tolerance), Vector(table[is_used, -1])
    if factors.rank < len(names):
        raise RError("the columns of 'x' are collinear, or more than its rows: use lm()")
    residuals = np.full(n, storage.NA_DOUBLE)
    residuals[is_used] = qr_resid(factors, target).doubles() / np.sqrt(weights[is_used])
    parts = {
        "qt": qr_qty(factors, target),
        **dict(factors.named_elements()),
        "tol": as_number(tolerance, "tolerance"),
    }
    fields = {"coefficients": qr_coef(factors, target), "residuals": Vector(residuals)}
    fields |= {} if wt is None else {"wt": Vector(weights)}
    ordered = {name: parts[name] for name in ("qt", "qr", "qraux", "rank", "pivot", "tol")}
    return List(fields | {"intercept": intercept, "qr": type(factors)(ordered)})


@export(invisible=True)
@np.errstate(all="ignore")
def ls_print(ls_out: Any, digits: Any = 4, print_it: bool = True) -> List:
    """Print the tests of a result of `lsfit`, and give them as `summary` and `coef_table`."""
    if not isinstance(ls_out, List) or None in map(ls_out.field_position, ("qr", "intercept")):
        raise RError("'ls_out' must be a result of lsfit()")
    places, estimates, effects = as_digits(digits), ls_out.coefficients, ls_out.qr.qt.doubles()
    rank, first = len(estimates), int(ls_out.intercept)
    explained, left = (effects[first:rank] ** 2).sum(), (effects[rank:] ** 2).sum()
    df = rank - first, len(effects) - rank
    sigma, f = np.sqrt(left / df[1]), explained / left * df[1] / df[0]
    errors = sigma * np.linalg.norm(np.linalg.inv(np.triu(ls_out.qr.qr.doubles()[:rank])), axis=1)
    t = estimates.doubles() / errors
    table = np.column_stack([estimates.doubles(), errors, t, 2 * np.asarray(pt(-np.abs(t), df[1]))])
    labels = estimates.r_names, ("Estimate", "Std.Err", "t-value", "Pr(>|t|)")
    numbers = sigma, explained / (explained + left), f, *df, pf(f, *df, lower_tail=False)
    texts = [number_cell(round(float(each), places)) for each in numbers]
    if print_it:
        head = "Residual Standard Error={0}\nR-Square={1}\nF-statistic (df={3}, {4})={2}\np-value={5}\n\n"
        sys.stdout.write(head.format(*texts) + render(Array(np.round(table, places), labels)) + "\n\n")
    summary = Array(storage.strings(texts)[None, :], (None, _SUMMARY))
    return List({"summary": summary, "coef.table": List([Array(table, labels)])})
