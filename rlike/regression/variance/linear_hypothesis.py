"""Wald and likelihood-ratio tests of a fit's coefficients, as in the car and lmtest packages."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from rlike.language import export, method
from rlike.language.code import Language
from rlike.language.generics import render
from rlike.modelling.fits import coef, df_residual, nobs, update
from rlike.modelling.formulas import field_of, formula
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack
from rlike.numeric.regression.least_squares import unscaled_covariance
from rlike.regression import fields
from rlike.regression.anova_table import after_na, anova_table
from rlike.regression.coefficient_table import coefficient_table
from rlike.regression.diagnostics.influence import Deletions
from rlike.regression.likelihood import logLik, no_method
from rlike.regression.linear.anova import residual_source
from rlike.regression.uncertainty import vcov
from rlike.regression.variance.partial_tests import multivariate_table
from rlike.stats.distributions import pchisq, pf, pt
from rlike.values import Array, DataFrame, List, Record, RError, RStops, Vector, as_atomic, as_value
from rlike.values.inputs import (
    as_choice,
    as_number,
    as_texts,
    finite_matrix,
    numeric_matrix,
    one_for_each,
    refuse_arguments,
    shown_digits,
)

_SANDWICHES = ("hc3", "hc0", "hc1", "hc2", "hc4")
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


@export(package="car")
def hccm(model: Any, type: Any = "hc3") -> Array:
    """The covariance of an `lm`'s coefficients if the variances differ: see Long and Ervin (2000).

    `type` is "hc0" (White's), "hc1", "hc2", "hc3" or "hc4".

    >>> round(hccm(lm("mpg ~ wt", mtcars))[2, 2], 4)
    0.5448
    """
    rows, kind = Deletions(model, "hccm"), as_choice(type, "type", _SANDWICHES)
    fields.refuse_matrix_response(model, "hccm")
    refuse_arguments("hccm", model=rows.is_glm)
    n, (triangle, kept) = len(rows.hat), fields.triangle_of(model)
    power: Any = {"hc2": 1, "hc3": 2, "hc4": np.minimum(4, n * rows.hat / max(rows.rank, 1))}.get(kind, 0)
    if not rows.df or (np.any(power) and rows.hat.max() == 1):
        raise RError("a row has leverage 1, so its variance cannot be estimated")
    changes = lapack.triangular_solve(triangle, rows.basis.T * (rows.errors / (1 - rows.hat) ** (power / 2)))
    labels = fields.coefficient_labels(model)[kept]
    return Array(changes @ changes.T * (n / rows.df if kind == "hc1" else 1), (labels, labels))


def _estimates(model: Any, given: Any, function: str) -> tuple[Vector, Floats]:
    """The coefficients that are not NA, and their covariance: `given`, made by it, or the usual one."""
    if not isinstance(model, List) or not isinstance(values := coef(model, complete=False), Vector):
        raise no_method(function, model)
    matrix = numeric_matrix(
        vcov(model) if given is None else given(model) if callable(given) else given, "vcov."
    )
    known = ~np.isnan(matrix.data).all(axis=0) if matrix.data.shape == matrix.data.T.shape else None
    if values.r_names is None or known is None or known.sum() != len(values):
        raise RError(f"{function}() needs named coefficients, and a covariance matrix for all {len(values)}")
    return values, matrix.data[np.ix_(known, known)]


def _parsed(text: str, names: list[str]) -> Floats:
    """An equation such as "2 * a - b = 1" as the multiples of the coefficients, and the right side."""
    places = {name.replace(" ", ""): at for at, name in enumerate(names)}
    choices = "|".join(map(re.escape, sorted(places, key=len, reverse=True)))
    term = re.compile(rf"(=?)([-+]*)(?:(?:({_NUMBER})\*?)??({choices})|({_NUMBER}))(?=[-+=]|$)")
    row, side, rest = np.zeros(len(names) + 1), 1, text.replace(" ", "")
    while rest:
        if not (found := term.match(rest)) or (found[1] and side < 0):
            raise RError(f"the hypothesis '{text}' is not an equation in the coefficients {', '.join(names)}")
        side, rest = -1 if found[1] else side, rest[found.end() :]
        size = side * (-1) ** found[2].count("-") * float(found[3] or found[5] or 1)
        row[places.get(found[4], -1)] += size if found[4] else -size
    return row


def _equation(row: Floats, right: float, names: list[str]) -> str:
    def shown(size: float) -> str:
        return str(as_atomic(abs(size)).texts()[0])

    parts = (
        f" {'-' if x < 0 else ' +'} {'' if abs(x) == 1 else shown(x) + ' '}{name}"
        for x, name in zip(row, names)
        if x
    )
    return f"{''.join(parts).removeprefix('  + ').lstrip()} = {'- ' * (right < 0)}{shown(right)}"


def _restrictions(given: Any, rhs: Any, names: list[str], n_responses: int = 1) -> tuple[Floats, Floats]:
    """The hypothesis `left @ coefficients = right`."""
    if as_value(given).r_type == "character":
        refuse_arguments("linearHypothesis", rhs=rhs is not None)
        rows = np.array([_parsed(text, names) for text in as_texts(given, "hypothesis_matrix")], ndmin=2)
        left, right = rows[:, :-1], rows[:, -1:]
    else:
        left = finite_matrix(given, "hypothesis_matrix").data
        left = left.T if getattr(as_value(given), "ndim", 2) == 1 else left
        count = len(left) * n_responses
        sides = np.zeros(count) if rhs is None else one_for_each(rhs, "rhs", count, "hypotheses")
        right = sides.reshape(len(left), -1, order="F")
    if left.shape[1] != len(names):
        raise RStops(f"'hypothesis_matrix' needs a column for each of the {len(names)} coefficients")
    if not np.isfinite(right).all() or np.linalg.matrix_rank(left) < len(left):
        raise RError("the hypotheses must be finite and independent of each other")
    return left, right


def _wald(left: Floats, gap: Floats, covariance: Floats) -> Floats:
    try:
        return np.asarray(gap.T @ lapack.solve(left @ covariance @ left.T, gap, 0))
    except np.linalg.LinAlgError:
        raise RError("the covariance of the hypotheses is singular") from None


class MultivariateHypothesis(Record):
    """The sums of squares and products of a hypothesis, `SSPH`, and of the errors, `SSPE`."""

    R_CLASS = ("linearHypothesis.mlm",)
    SSPH: Array
    SSPE: Array
    df: int
    df_residual: int


@export(package="car", calls=True)
def linearHypothesis(
    model: Any, hypothesis_matrix: Any, rhs: Any = None, test: Any = None, vcov_: Any = None,
    white_adjust: Any = False,
) -> DataFrame | MultivariateHypothesis:  # fmt: skip
    """Wald's test of linear restrictions on the coefficients of a fit.

    Args:
        hypothesis_matrix: Equations such as "a = 2 * b", or a row for each, with its right side in `rhs`.
        test: "F" or "Chisq". The default is "F" for an `lm`.
        vcov_: A covariance matrix of the coefficients, or a function of the fit that gives one.
        white_adjust: True, or a `type` of `hccm`, to use that.

    Returns:
        A table, or for several responses a `MultivariateHypothesis`.

    >>> round(linearHypothesis(lm("mpg ~ wt + hp", mtcars), "wt = 100 * hp")[2, "F"], 4)
    0.2493
    """
    classes = as_value(model).r_class
    if "lm" in classes and np.isnan(fields.numbers(model, "coefficients")).any():
        raise RStops("there are aliased coefficients in the model")
    if "mlm" in classes:
        given = {
            "test": test is not None,
            "vcov_": vcov_ is not None,
            "white_adjust": white_adjust is not False,
        }
        refuse_arguments("linearHypothesis", **given)
        return _of_several_responses(model, hypothesis_matrix, rhs)
    if white_adjust is not False:
        vcov_ = hccm(model, "hc3" if white_adjust is True else white_adjust)
    values, covariance = _estimates(model, vcov_, "linearHypothesis")
    names, is_lm = as_texts(values.r_names, "names"), classes[0] in ("lm", "aov")
    left, right = _restrictions(hypothesis_matrix, rhs, names)
    statistic, count = _wald(left, left @ values.doubles()[:, None] - right, covariance).item(), len(left)
    df = as_number(df_residual(model), "the residual degrees of freedom")
    columns: dict[str, Any] = {"Res.Df": [df + count, df], "Df": after_na([count])}
    if is_lm and vcov_ is None:
        gain = statistic * (squares := fields.residual_squares(model)) / df
        columns = {"Res.Df": [df + count, df], "RSS": [squares + gain, squares], "Df": columns["Df"]}
        columns["Sum of Sq"] = after_na([gain])
    if as_choice(test, "test", ("F", "Chisq") if is_lm else ("Chisq", "F")) == "F":
        name, statistic, p = "F", statistic / count, fields.upper_tail(pf, statistic / count, count, df)
    else:
        name, p = "Chisq", fields.upper_tail(pchisq, statistic, count)
    heading = [
        "\nLinear hypothesis test:",
        *(_equation(row, x.item(), names) for row, x in zip(left, right)),
        "",
    ]
    heading += [f"Model 1: restricted model\nModel 2: {_formula_text(model)}"]
    heading += ["" if vcov_ is None else "\nNote: Coefficient covariance matrix supplied.\n"]
    return anova_table(columns | {name: after_na([statistic]), f"Pr(>{name})": after_na(p)}, "12", heading)


def _formula_text(fit: Any) -> str:
    return Language(formula(fit).node).text(60)


def _of_several_responses(fit: List, hypotheses: Any, rhs: Any) -> MultivariateHypothesis:
    values, errors = fields.numbers(fit, "coefficients"), residual_source(fit)
    left, right = _restrictions(hypotheses, rhs, fields.coefficient_labels(fit).tolist(), values.shape[1])
    products = _wald(left, left @ values - right, unscaled_covariance(fields.triangle_of(fit).factor))
    names = (fields.response_labels(fit),) * 2
    found = {"SSPH": Array(products, names), "SSPE": Array(errors.products, names)}
    return MultivariateHypothesis(found | {"df": len(left), "df.residual": errors.df})


@method(render, MultivariateHypothesis)
def _render_multivariate(x: MultivariateHypothesis) -> str:
    return (
        f"\nSum of squares and products for the hypothesis:\n{render(x.SSPH)}"
        f"\nSum of squares and products for error:\n{render(x.SSPE)}"
        f"\nMultivariate Tests: \n{multivariate_table(x.SSPH, x.SSPE, x.df, x.df_residual)}"
    )


@export(package="lmtest", calls=True)
def coeftest(x: Any, vcov_: Any = None, df: Any = None) -> Array:
    """The table of a fit's coefficients under the covariance `vcov_`, a matrix or a function of the fit.

    The tests are by z if `df` is 0 or infinite, as it is for a `glm`, and else by t.

    >>> round(coeftest(lm("mpg ~ wt", mtcars), hccm)[2, 2], 4)
    0.7381
    """
    values, covariance = _estimates(x, vcov_, "coeftest")
    if df is None and not fields.is_glm(x) and not as_atomic(own := df_residual(x)).is_na().any():
        df = own
    freedom, errors = (
        np.inf if df is None else as_number(df, "df") or np.inf,
        np.sqrt(np.abs(covariance.diagonal())),
    )
    with np.errstate(all="ignore"):
        ratios, letter = values.doubles() / errors, "t" if freedom < np.inf else "z"
    table = np.column_stack(
        [values.doubles(), errors, ratios, 2 * fields.upper_tail(pt, abs(ratios), freedom)]
    )
    headings = ("Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)")
    attributes = {"class": ("coeftest",), "method": as_value(f"{letter} test of coefficients")}
    return Array(table, (values.r_names, headings), attributes=attributes)


@method(render, "coeftest")
def _render_tests(x: Array, digits: Any = None) -> str:
    table = coefficient_table(numeric_matrix(x), shown_digits(digits, 2), (0, 1), (2,), (), True)
    return f"\n{as_texts(x.attributes['method'], 'method')[0]}:\n\n{table}\n"


@export(package="lmtest", scoped=True)
def lrtest(object: Any, *others: Any) -> DataFrame:
    """Likelihood-ratio tests of each fit against the one before, or of one fit against the intercept alone.

    >>> round(lrtest(lm("mpg ~ wt", mtcars))[2, "Chisq"], 2)
    44.73
    """
    if field_of(object, "call") is None:
        raise no_method("lrtest", object)
    fits = [object, *(others or [update(object, ". ~ 1")])]
    found = [as_atomic(logLik(fit)) for fit in fits]
    if len({int(nobs(fit)) for fit in fits}) > 1:
        raise RStops("models were not all fitted to the same size of dataset")
    heights, sizes = np.array([(float(each), float(each.attributes["df"])) for each in found]).T
    df, gains = after_na(np.diff(sizes)), after_na(2 * np.abs(np.diff(heights)))
    p = after_na(np.asarray(pchisq(gains[1:], np.abs(df[1:]), lower_tail=False)))
    columns = {"#Df": sizes, "LogLik": heights, "Df": df, "Chisq": gains, "Pr(>Chisq)": p}
    models = "\n".join(f"Model {number}: {_formula_text(fit)}" for number, fit in enumerate(fits, 1))
    return anova_table(columns, map(str, range(1, len(fits) + 1)), ("Likelihood ratio test\n", models))
