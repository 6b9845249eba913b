"""The generic `anova`, and the tables that it and its kind return."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from rlike.language import export, method
from rlike.language.generics import formatted, render
from rlike.numeric.arrays import Floats
from rlike.regression import fields
from rlike.regression.coefficient_table import coefficient_table, ends_in_p_values
from rlike.stats.distributions import pchisq, pf
from rlike.values import DataFrame, List, RError, RStops, Vector, as_atomic, as_value, warn
from rlike.values.inputs import as_choice, numeric_matrix, shown_digits
from rlike.values.types import storage

NA = storage.NA_DOUBLE


@export(generic=True)
def anova(object: Any, *others: Any, **options: Any) -> Any:
    """Test the terms of a fit in their order, or compare several nested fits.

    `test` is "F", "Chisq" or "Cp"; for a `glm` also "LRT" or "Rao"; and for several responses "Pillai",
    "Wilks", "Hotelling-Lawley", "Roy" or "Spherical", of contrasts given as to `mauchly_test`.
    The result is a data frame.

    >>> anova(lm("mpg ~ wt", mtcars), lm("mpg ~ wt + hp", mtcars))["Res.Df"]
    [1] 30 29
    """
    raise RError(f"anova() needs a fitted model, but was given a {as_value(object).r_class[0]}")


def anova_table(
    columns: Mapping[str, Any], rows: Iterable[str] | None, heading: Sequence[str] = ()
) -> DataFrame:
    labels = None if rows is None else storage.strings(rows)
    table = DataFrame({name: Vector(np.asarray(x)) for name, x in columns.items()}, row_names=labels)
    if heading:
        table.attributes["heading"] = Vector(storage.strings(heading))
    table.attributes["class"] = ("anova", "data.frame")
    return table


def after_na(values: Any) -> Floats:
    return np.concatenate([[NA], values])


def chosen_test(test: Any, choices: Sequence[str]) -> str | None:
    """None for no test, which may be asked for as NULL, FALSE or "none"."""
    if test is None or test is False or (name := as_choice(test, "test", ("none", *choices))) == "none":
        return None
    return name


def test_columns(
    test: str | None, change: Floats, df: Floats, scale: float, scale_df: float, left: Floats, n_used: Floats
) -> dict[str, Floats]:
    """Tests of each fall `change` in deviance, on `df`. Cp needs what is `left`, and the parameters used."""
    if test is None:
        return {}
    if test == "Cp":
        return {"Cp": left + 2 * scale * n_used}
    with np.errstate(all="ignore"):
        statistic = change / scale / (df if test == "F" else np.sign(df))
    statistic = np.where(np.isnan(df) | (df == 0) | (statistic < 0), NA, statistic)
    if test == "F":
        return {"F": statistic, "Pr(>F)": fields.upper_tail(pf, statistic, np.abs(df), scale_df)}
    return {"Pr(>Chi)": fields.upper_tail(pchisq, statistic, np.abs(df))}


def comparable(fits: Sequence[Any]) -> list[List]:
    """Those of some fits that have the response of the first. They must have as many rows."""
    for fit in fits:
        if not isinstance(fit, List) or "lm" not in fit.r_class:
            raise RError(f"anova() compares fitted linear models, but was given a {as_value(fit).r_class[0]}")
    responses = [fields.response_text(fit) for fit in fits]
    if others := [text for text in responses if text != responses[0]]:
        warn(f"models with response '{', '.join(others)}' removed because response differs from model 1")
    kept = [fit for fit, text in zip(fits, responses) if text == responses[0]]
    if len({len(fields.numbers(fit, "residuals")) for fit in kept}) > 1:
        raise RStops("models were not all fitted to the same size of dataset")
    return kept


def models_heading(fits: Sequence[List]) -> str:
    width = len(str(len(fits)))
    return "\n".join(
        f"Model {number:{width}}: {fields.formula_text(fit)}" for number, fit in enumerate(fits, 1)
    )


def ratio_tests(
    kind: str, fits: Sequence[List], columns: dict[str, Floats], misfits: Floats, test: Any, df_label: str
) -> DataFrame:
    """The table in which MASS and nnet compare fits. `columns` must include "Resid. df"."""
    models = storage.strings(fields.formula_text(fit, 500).partition(" ~ ")[2] for fit in fits)
    found = {"Model": models, **columns}
    if chosen_test(test, ("Chisq",)):
        df, gains = after_na(-np.diff(columns["Resid. df"])), after_na(-np.diff(misfits))
        found |= {"Test": storage.strings(["", *(f"{i} vs {i + 1}" for i in range(1, len(fits)))])}
        found |= {df_label: df, "LR stat.": gains, "Pr(Chi)": 1 - as_atomic(pchisq(gains, df)).data}
    heading = [f"Likelihood ratio tests of {kind}\n", f"Response: {fields.response_text(fits[0])}"]
    table = anova_table(found, None, heading)
    table.attributes["class"] = ("Anova", "data.frame")
    return table


@method(render, "Anova")
def _render_with_blanks(x: DataFrame) -> str:
    cells = (
        Vector(np.where(column.is_na(), "", storage.strings(formatted(column))))
        if column.has_numbers
        else Vector(column.texts())
        for column in x.elements
    )
    heading = "".join(f"{line}\n" for line in as_atomic(x.attributes.get("heading", [])).texts())
    return heading + render(x.with_columns(cells))


@method(render, "anova")
def render_anova(
    x: DataFrame, digits: Any = None, signif_stars: Any = None, signif_legend: bool = True
) -> str:
    heading = x.attributes.get("heading")
    table, names = numeric_matrix(x), x.column_names()
    has_p = ends_in_p_values(table)
    tests = [j for j, name in enumerate(names) if re.fullmatch("F|Cp|Chisq|. value", name)]
    zap = [
        j for j, name in enumerate(names[: len(names) - has_p]) if j not in tests and not name.endswith("Df")
    ]
    body = coefficient_table(
        table, shown_digits(digits, 2), (), tests, zap, has_p, stars=signif_stars,
        legend=signif_legend, na_print="",
    )  # fmt: skip
    return "".join(f"{line}\n" for line in (() if heading is None else as_atomic(heading).texts())) + body
