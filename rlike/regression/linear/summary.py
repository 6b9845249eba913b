"""The summary of a linear model: tests of its coefficients, and how much it explains."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.text.p_values import p_value_cells, symnum
from rlike.language import method
from rlike.language.code import Language
from rlike.language.generics import render, summary
from rlike.modelling.fits import coef
from rlike.modelling.formulas import field_of
from rlike.numeric.arrays import Floats
from rlike.numeric.regression.least_squares import unscaled_covariance
from rlike.numeric.statistics.quantiles import quantiles
from rlike.printing.cells import number_cell, number_cells, padded
from rlike.printing.layouts import matrix_layout
from rlike.regression import fields
from rlike.regression.coefficient_table import coefficient_table, ends_in_p_values, zapped
from rlike.regression.linear.lm import Lm, Mlm
from rlike.regression.linear.problem import without_none
from rlike.stats.distributions import pf, pnorm, pt
from rlike.syntax.tree import Argument, Call, Name, call, is_call
from rlike.values import Array, List, Record, Vector, warn
from rlike.values.inputs import NumericMatrix, shown_digits
from rlike.values.interop.from_python import held
from rlike.values.types import storage
from rlike.values.types.vector import as_labels


class LmSummary(Record):
    """The summary of a linear model.

    Attributes:
        coefficients: Estimates, standard errors, t values and p-values, without the aliased ones.
        residuals: Times the roots of any weights.
        sigma: The residual standard error.
        df: The rank, the residual degrees of freedom, and the number of columns.
        fstatistic: The test against the intercept alone, and its degrees of freedom.
        cov_unscaled: The covariance of the estimates over `sigma` squared.
    """

    R_CLASS = ("summary.lm",)
    call: Language
    residuals: Vector
    coefficients: Array
    aliased: Vector
    sigma: float
    df: Vector
    r_squared: float
    adj_r_squared: float
    fstatistic: Vector
    cov_unscaled: Array


def estimate_fields(fit: List, variance: float, df: float | None) -> tuple[dict[str, Any], Vector, Array]:
    """The fields `coefficients` and `aliased`; `df`; and `cov.unscaled`. With no `df`, tests are by z."""
    values, labels = fields.numbers(fit, "coefficients"), fields.coefficient_labels(fit)
    triangle, columns = fields.triangle_of(fit)
    unscaled = unscaled_covariance(triangle)
    with np.errstate(all="ignore"):
        errors = np.sqrt(unscaled.diagonal() * variance)
        ratios = values[columns] / errors
    sizes = np.abs(ratios)
    p = 2 * (fields.upper_tail(pnorm, sizes) if df is None else fields.upper_tail(pt, sizes, df))
    letter = "z" if df is None else "t"
    headings = ("Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)")
    names = labels[columns]
    table = Array(np.array([values[columns], errors, ratios, p]).T, (names, headings))
    counts = Vector(np.array([len(columns), fields.number(fit, "df.residual"), len(values)], np.int32))
    found = {"coefficients": table, "aliased": Vector(np.isnan(values), labels)}
    return found, counts, Array(unscaled, (names, names))


def correlation_fields(unscaled: Array, symbolic: bool) -> dict[str, Any]:
    spreads = np.sqrt(unscaled.data.diagonal())
    return {
        "correlation": unscaled.with_data(unscaled.data / np.outer(spreads, spreads)),
        "symbolic.cor": symbolic,
    }


@method(summary, Lm)
def summarise_lm(object: Lm, correlation: bool = False, symbolic_cor: bool = False) -> LmSummary:
    df, fitted = fields.number(object, "df.residual"), fields.numbers(object, "fitted.values")
    residuals = object.residuals.with_data(fields.root_weighted(object, fields.numbers(object, "residuals")))
    with np.errstate(all="ignore"):
        variance = (left := np.add.reduce(np.square(residuals.data))) / df
        explained = _explained(object, fitted, left, df)
        is_perfect = len(fitted) > 1 and variance * len(fitted) < fitted.dot(fitted) * 1e-30
    if is_perfect:
        warn("essentially perfect fit: summary may be unreliable")
    estimates, sizes, unscaled = estimate_fields(object, float(variance), df)
    found = copied_fields(object, "call", "terms", "weights")
    found |= {"residuals": residuals, **estimates, "sigma": np.sqrt(variance), "df": sizes}
    found |= explained | {"cov.unscaled": unscaled}
    found |= correlation_fields(unscaled, symbolic_cor) if correlation else {}
    return LmSummary.owning(without_none(found | copied_fields(object, "na.action")))


def copied_fields(fit: List, *names: str) -> dict[str, Any]:
    return {name: None if (x := field_of(fit, name)) is None else held(x) for name in names}


def _explained(fit: Lm, fitted: Floats, left: float, df: float) -> dict[str, Any]:
    """`left` is the residual sum of squares."""
    has_intercept, weights = fields.design(fit).terms.intercept, fields.optional_numbers(fit, "weights")
    if (model_df := fields.number(fit, "rank") - has_intercept) <= 0:
        return {"r.squared": 0.0, "adj.r.squared": 0.0}
    if (offset := fields.optional_numbers(fit, "offset")) is not None:
        fitted = fitted - offset
    if has_intercept:
        fitted = fitted - (
            fitted.sum() / len(fitted) if weights is None else np.average(fitted, weights=weights)
        )
    explained = np.square(fields.root_weighted(fit, fitted)).sum()
    share, test = explained / (explained + left), np.array([explained / model_df / (left / df), model_df, df])
    return {
        "r.squared": share,
        "adj.r.squared": 1 - (1 - share) * ((df + model_df) / df),
        "fstatistic": Vector(test, ("value", "numdf", "dendf")),
    }


def rounded_text(number: float, digits: int) -> str:
    return number_cell(float(f"{number:.{digits}g}") if np.isfinite(number) else number)


def five_numbers_text(residuals: Floats, digits: int, gap: int = 1, zaps: bool = True) -> str:
    five = quantiles(residuals, [0, 0.25, 0.5, 0.75, 1])
    five = zapped(five, digits + 1) if zaps else five
    return render(Vector(five, ("Min", "1Q", "Median", "3Q", "Max")), digits=digits, print_gap=gap)


def estimates_text(x: List, digits: int, stars: Any, legend: bool) -> str:
    """The table of a summary, with a row of NA for each aliased coefficient."""
    aliased, table = fields.numbers(x, "aliased").astype(bool), fields.required(x, "coefficients")
    if not len(aliased):
        return "\nNo Coefficients\n"
    whole = np.full((len(aliased), table.shape[1]), storage.NA_DOUBLE)
    whole[~aliased] = table.doubles()
    note = f" ({aliased.sum()} not defined because of singularities)" if aliased.any() else ""
    matrix = NumericMatrix(whole, fields.required(x, "aliased").r_names, table.dimnames[1])
    return f"\nCoefficients:{note}\n" + coefficient_table(
        matrix, digits, (0, 1), (2,), (), ends_in_p_values(matrix), stars=stars, legend=legend
    )


def correlation_text(x: List, digits: int, symbolic: Any) -> str:
    found = field_of(x, "correlation")
    if found is None or (size := found.shape[0]) < 2:
        return ""
    if field_of(x, "symbolic.cor") if symbolic is None else symbolic:
        body = render(symnum(Array(found.data, (found.dimnames[0], None))))
    else:
        cells = np.array(
            padded(number_cells(np.round(found.data, 2).ravel() + 0.0, digits, nsmall=2)), object
        )
        lower = np.where(np.tri(size, k=-1, dtype=bool), cells.reshape(size, size), "")[1:, :-1]
        labels = found.dimnames[0].tolist()
        body = matrix_layout(lower.T.tolist(), size - 1, labels[1:], labels[:-1], justify="left")
    return f"\nCorrelation of Coefficients:\n{body}"


@method(render, LmSummary)
def _render(
    x: LmSummary, digits: Any = None, symbolic_cor: bool | None = None, signif_stars: Any = None,
    signif_legend: bool = True,
) -> str:  # fmt: skip
    digits, (rank, df, _) = shown_digits(digits), fields.numbers(x, "df").astype(int)
    weights = fields.optional_numbers(x, "weights")
    kind = "Weighted " if weights is not None and np.ptp(weights) else ""
    text = f"\nCall:\n{fields.call_text(x)}\n\n{kind}Residuals:\n"
    if df > 5:
        text += five_numbers_text(fields.numbers(x, "residuals"), digits)
    elif df > 0:
        text += render(x.residuals, digits=digits)
    else:
        text += f"ALL {rank} residuals are 0: no residual degrees of freedom!\n"
    text += estimates_text(x, digits, signif_stars, signif_legend)
    sigma = rounded_text(fields.number(x, "sigma"), digits)
    text += f"\nResidual standard error: {sigma} on {df} degrees of freedom\n"
    if note := fields.deleted_note(x):
        text += f"  ({note})\n"
    if (test := fields.optional_numbers(x, "fstatistic")) is not None:
        share, adjusted = (_brief(fields.number(x, name), digits) for name in ("r.squared", "adj.r.squared"))
        p = p_value_cells(fields.upper_tail(pf, *test), digits)[0]
        text += f"Multiple R-squared:  {share},\tAdjusted R-squared:  {adjusted} \n"
        text += (
            f"F-statistic: {_brief(test[0], digits)} on {number_cell(test[1])} and {number_cell(test[2])} DF,"
        )
        text += f"  p-value: {p}\n"
    return text + correlation_text(x, digits, symbolic_cor) + "\n"


def _brief(number: float, digits: int) -> str:
    """R's formatC(number, digits = digits)."""
    return (f"{number:.{digits}g}" if np.isfinite(number) else number_cell(number)).rjust(digits + 1)


def response_names(fit: List, blank: str = "Y{}") -> list[str]:
    """What each response is called: its column's name, or else its code in `cbind`, or else its number."""
    count, labels = fields.numbers(fit, "coefficients").shape[1], fields.response_labels(fit)
    left = fields.design(fit).terms.response
    if labels is None and isinstance(left, Call) and is_call(left, "cbind") and len(left.operands) == count:
        labels = as_labels(Language(part).text() for part in left.operands)
    return [(labels is not None and labels[j]) or blank.format(j + 1) for j in range(count)]


def one_response(fit: List, j: int, name: str) -> Lm:
    """The fit of one column of a matrix response."""
    found = dict(fit.named_elements())
    for field in ("coefficients", "residuals", "fitted.values", "effects"):
        if field in found:
            found[field] = Vector(found[field].doubles()[:, j], found[field].dimnames[0])
    made, written = getattr(found.get("call"), "node", None), fields.design(fit).node
    if isinstance(made, Call) and isinstance(written, Call):
        own = Argument("formula", call("~", Name(name), written.operands[-1]))
        found["call"] = Language(
            Call(made.function, tuple(own if x.name == "formula" else x for x in made.arguments))
        )
    return Lm(found)


@method(summary, Mlm)
def _summarise_each(object: Mlm, correlation: bool = False, symbolic_cor: bool = False) -> List:
    names = response_names(object)
    each = [
        summarise_lm(one_response(object, j, name), correlation, symbolic_cor) for j, name in enumerate(names)
    ]
    return List(each, [f"Response {name}" for name in names], {"class": ("listof",)})


@method(coef, "listof")
def _coefficients_of_each(object: List) -> List:
    return List([coef(part) for part in object], object.r_names, {"class": ("listof",)})


@method(render, "listof")
def render_each(x: List, **options: Any) -> str:
    return "".join(f"{name} :\n{render(part, **options)}\n" for name, part in x.named_elements())
