"""Tests of each term after the others, as in the car package (Fox 2016, sections 8.2 and 9.5)."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export, method
from rlike.language.generics import render, summary
from rlike.modelling.fits import update
from rlike.numeric.arrays import Floats
from rlike.numeric.regression.multivariate_tests import TESTS, relative_eigenvalues, statistic
from rlike.regression import fields
from rlike.regression.anova_table import NA, anova_table, render_anova
from rlike.regression.generalised.summary import dispersion_of
from rlike.regression.likelihood import linear_fit
from rlike.regression.linear.anova import residual_source
from rlike.regression.selection.single_terms import changed_formula, drop1
from rlike.stats.distributions import pchisq, pf
from rlike.values import Array, DataFrame, List, Record, RError, Vector, as_atomic
from rlike.values.inputs import as_choice
from rlike.values.settings import settings
from rlike.values.types import storage

_TYPES = {"II": "II", "2": "II", "III": "III", "3": "III"}


class PartialManova(Record):
    """The sums of squares and products of each term's hypothesis, `SSP`, and of the errors, `SSPE`."""

    R_CLASS = ("Anova.mlm",)
    SSP: List
    SSPE: Array
    df: Vector
    error_df: float
    terms: Vector
    type: str
    test: str


class PartialManovaSummary(PartialManova):
    """The same, printed with its matrices and all four tests."""

    R_CLASS = ("summary.Anova.mlm",)


@export(package="car", scoped=True)
def Anova(mod: Any, type: Any = "II", *, test_statistic: Any = None) -> DataFrame | PartialManova:
    """Test each term of an `lm` or `glm`, whatever the order of the formula.

    Args:
        type: "II" tests a term after those that do not contain it, and "III" after all others.
        test_statistic: For several responses "Pillai", "Wilks", "Hotelling-Lawley" or "Roy". For a `glm`
            "LR" or "Wald", and else "F".

    Returns:
        A table, or for several responses a `PartialManova`, whose `summary` has every test.

    >>> round(Anova(lm("mpg ~ wt + hp", mtcars))["Sum Sq"], 2)
    [1] 252.63  83.27 195.05
    """
    fit, kind = linear_fit(mod, "Anova"), _TYPES.get(" ".join(map(str, as_atomic(type, "type").texts())))
    if kind is None:
        raise RError('\'type\' must be "II" or "III"')
    if np.isnan(fields.numbers(fit, "coefficients")).any():
        raise RError("some coefficients are aliased: leave out the terms that depend on others")
    tests = ("LR", "Wald") if fields.is_glm(fit) else TESTS if "mlm" in fit.r_class else ("F",)
    test, response = (
        as_choice(test_statistic, "test_statistic", tests),
        f"Response: {fields.response_text(fit)}",
    )
    if fields.is_glm(fit):
        heading = f"Analysis of Deviance Table (Type {kind} tests)\n", response
        return (_deviance_tests if test == "LR" else _wald_tests)(fit, kind, heading)
    (labels, df, products), left = _hypotheses(fit, kind), residual_source(fit)
    if not left.df:
        raise RError("the fit has no residual degrees of freedom")
    if "mlm" in fit.r_class:
        names = (fields.response_labels(fit),) * 2
        found = {
            "SSP": List([Array(each, names) for each in products], labels),
            "SSPE": Array(left.products, names),
            "df": Vector(df, labels),
            "error.df": left.df,
            "terms": Vector(storage.strings(labels)),
        }
        return PartialManova(found | {"type": kind, "test": test})
    squares = np.array([each.item() for each in products])
    ratios = squares / df / (left.squares / left.df)
    columns = {
        "Sum Sq": np.append(squares, left.squares),
        "Df": np.append(df, left.df),
        "F value": np.append(ratios, NA),
        "Pr(>F)": np.append(fields.upper_tail(pf, ratios, df, left.df), NA),
    }
    return anova_table(columns, (*labels, "Residuals"), (f"Anova Table (Type {kind} tests)\n", response))


@export(r_name="Manova", package="car", scoped=True)
def car_Manova(mod: Any, type: Any = "II", *, test_statistic: Any = None) -> DataFrame | PartialManova:
    """`Anova` for a fit of several responses."""
    if "mlm" not in linear_fit(mod, "Manova").r_class:
        raise RError("Manova() needs a fit of several responses")
    return Anova(mod, type, test_statistic=test_statistic)


def _set_aside(fit: List, kind: str) -> list[list[int]]:
    """For each term, the numbers of the terms that it is not adjusted for."""
    terms = list(map(frozenset, fields.design(fit).terms.terms))
    return [[at for at, other in enumerate(terms, 1) if kind == "II" and term < other] for term in terms]


def _hypotheses(fit: List, kind: str) -> tuple[list[str], Floats, list[Floats]]:
    terms = fields.design(fit).terms
    assign = (
        np.array(fields.model_matrix(fit).assign) if fields.is_glm(fit) else fields.numbers(fit, "assign")
    )
    root, effects = (
        fields.triangle_of(fit)[0],
        fields.columns_of(fields.numbers(fit, "effects"))[: len(assign)],
    )
    aside, labels, products = [[], *_set_aside(fit, kind)], ["(Intercept)", *terms.labels], []
    tested = range(0 if kind == "III" and terms.intercept else 1, len(labels))
    for term in tested:
        # Rotate the fit so that the term's columns come after those that it is adjusted for.
        before = ~np.isin(assign, [term, *aside[term]])
        directions = np.linalg.qr(np.column_stack([root[:, before], root[:, assign == term]]))[0]
        own = directions[:, before.sum() :].T @ effects
        products.append(own.T @ own)
    return [labels[t] for t in tested], np.array([(assign == t).sum() for t in tested], float), products


def _wald_tests(fit: List, kind: str, heading: tuple[str, str]) -> DataFrame:
    labels, df, products = _hypotheses(fit, kind)
    statistics = np.array([each.item() for each in products]) / dispersion_of(fit)[0]
    columns = {"Df": df, "Chisq": statistics, "Pr(>Chisq)": fields.upper_tail(pchisq, statistics, df)}
    return anova_table(columns, labels, heading)


def _deviance_tests(fit: List, kind: str, heading: tuple[str, str]) -> DataFrame:
    labels, rows = fields.design(fit).terms.labels, []
    for label, aside in zip(labels, _set_aside(fit, kind)):
        removed = "".join(f"- {labels[number - 1]}" for number in aside)
        table = drop1(
            update(fit, changed_formula(fit, removed)) if aside else fit, Vector(storage.strings([label]))
        )
        rows.append((np.diff(table["Deviance"].data)[0], table["Df"].doubles()[1]))
    change, df = np.array(rows).reshape(-1, 2).T
    change = change / summary(fit).dispersion
    columns = {"LR Chisq": change, "Df": df, "Pr(>Chisq)": fields.upper_tail(pchisq, change, df)}
    return anova_table(columns, labels, heading)


def _multivariate_tests(
    rows: list[tuple[str, Array, float]], errors: Array, error_df: float
) -> dict[str, Floats]:
    """Each row is a test, and the products and degrees of freedom of a hypothesis."""
    found = [
        (df, *statistic(test, relative_eigenvalues(own.data, errors.data), df, error_df))
        for test, own, df in rows
    ]
    df, value, *approximation = np.array(found).reshape(-1, 5).T
    names = ("Df", "test stat", "approx F", "num Df", "den Df", "Pr(>F)")
    return dict(zip(names, (df, value, *approximation, fields.upper_tail(pf, *approximation))))


def multivariate_table(products: Array, errors: Array, df: float, error_df: float) -> str:
    """All four tests of one hypothesis."""
    columns = _multivariate_tests([(test, products, df) for test in TESTS], errors, error_df)
    return render_anova(anova_table(columns, TESTS), settings["digits"])


@method(render, PartialManova)
def _render(x: PartialManova) -> str:
    columns = _multivariate_tests(
        [(x.test, *each) for each in zip(x.SSP, x.df.doubles())], x.SSPE, x["error.df"]
    )
    heading = f"\nType {x.type} MANOVA Tests: {x.test} test statistic"
    return render_anova(anova_table(columns, x.terms.texts(), (heading,)))


@method(summary, PartialManova)
def _summarise(object: PartialManova) -> PartialManovaSummary:
    return PartialManovaSummary(object.elements, object.r_names)


@method(render, PartialManovaSummary)
def _render_summary(x: PartialManovaSummary) -> str:
    text = f"\nType {x.type} MANOVA Tests:\n\nSum of squares and products for error:\n{render(x.SSPE)}"
    for term, (label, products) in enumerate(x.SSP.named_elements()):
        tests = multivariate_table(products, x.SSPE, x.df.doubles()[term], x["error.df"])
        text += (
            f"\n{'-' * 42}\n \nTerm: {label} \n\nSum of squares and products for the hypothesis:\n"
            f"{render(products)}\nMultivariate Tests: {label}\n{tests}"
        )
    return text
