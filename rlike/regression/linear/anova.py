"""The sequential analysis of variance of a linear model, and the comparison of nested ones."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rlike.language import method
from rlike.modelling.formulas import field_of
from rlike.numeric.arrays import AnyArray, Floats
from rlike.regression import fields
from rlike.regression.anova_table import (
    NA,
    after_na,
    anova,
    anova_table,
    chosen_test,
    comparable,
    models_heading,
    test_columns,
)
from rlike.regression.linear.lm import Lm
from rlike.stats.distributions import pf
from rlike.values import DataFrame, List, RError, warn
from rlike.values.inputs import as_number
from rlike.values.types.deferred import is_unread

# Beyond this, the leading effects come from the coefficients, which spares the whole decomposition.
_MOST_ROWS_TO_DECOMPOSE = 20_000
TITLE = "Analysis of Variance Table\n"


class Source(NamedTuple):
    """A term or the residuals: its degrees of freedom, and its effects, with a column for each response."""

    label: str
    df: int
    effects: Floats

    @property
    def squares(self) -> Floats:
        return np.square(self.effects).sum(axis=0)

    @property
    def products(self) -> Floats:
        return self.effects.T @ self.effects


def term_sources(fit: List, intercept: bool = False) -> list[Source]:
    """What each term adds to those before it. A term that adds no column is left out."""
    triangle, kept = fields.triangle_of(fit)
    if not len(kept):
        return []
    assign = fields.numbers(fit, "assign").astype(int)[kept]
    if is_unread(field_of(fit, "effects")) and fields.number(fit, "df.residual") > _MOST_ROWS_TO_DECOMPOSE:
        effects = triangle @ fields.columns_of(fields.numbers(fit, "coefficients"))[kept]
    else:
        effects = fields.columns_of(fields.numbers(fit, "effects"))
    labels = ["(Intercept)", *fields.design(fit).terms.labels]
    return [
        Source(labels[number], int((assign == number).sum()), effects[: len(kept)][assign == number])
        for number in sorted(set(assign.tolist()))
        if number or intercept
    ]


def residual_source(fit: List) -> Source:
    if np.isnan(fields.number(fit, "df.residual")):
        raise RError(f"a fit of {fit.r_class[0]}() has no residual degrees of freedom to test against")
    residuals = fields.root_weighted(fit, fields.columns_of(fields.numbers(fit, "residuals")))
    return Source("Residuals", int(fields.number(fit, "df.residual")), residuals)


def variance_columns(
    terms: Sequence[Source], left: Source | None, response: int = 0, df_type: type = np.int32
) -> dict[str, Any]:
    """The columns of the usual table, with tests if there are residuals."""
    sources = [*terms, left] if left else terms
    df: AnyArray = np.array([x.df for x in sources], df_type)
    squares = np.array([x.squares[response] for x in sources])
    with np.errstate(all="ignore"):
        means = squares / df
        columns = {"Df": df, "Sum Sq": squares, "Mean Sq": means}
        if left is None:
            return columns
        ratios = np.append(means[:-1] / means[-1], NA)
    return columns | {"F value": ratios, "Pr(>F)": fields.upper_tail(pf, ratios, df, left.df)}


@method(anova, Lm)
def _anova(object: Lm, *others: Any, test: Any = "F", scale: Any = 0) -> DataFrame:
    fits = comparable([object, *others])
    if len(fits) > 1:
        return _compare(fits, chosen_test(test, ("F", "Chisq", "LRT", "Cp")), as_number(scale, "scale"))
    terms, left = term_sources(object), residual_source(object)
    if (
        left.squares[0]
        < 1e-10 * np.square(fields.root_weighted(object, fields.numbers(object, "fitted.values"))).sum()
    ):
        warn("ANOVA F-tests on an essentially perfect fit are unreliable")
    heading = (TITLE, f"Response: {fields.response_text(object)}")
    return anova_table(variance_columns(terms, left), (x.label for x in (*terms, left)), heading)


def _compare(fits: list[List], test: str | None, scale: float) -> DataFrame:
    df = np.array([fields.number(fit, "df.residual") for fit in fits])
    squares = np.array([fields.residual_squares(fit) for fit in fits])
    used, gain, largest = after_na(-np.diff(df)), after_na(-np.diff(squares)), int(np.argmin(df))
    scale = scale if scale > 0 else float(fields.residual_variance(fits[largest]))
    n_used = len(fields.numbers(fits[0], "residuals")) - df
    columns = {"Res.Df": df, "RSS": squares, "Df": used, "Sum of Sq": gain}
    columns |= test_columns(test, gain, used, scale, df[largest], squares, n_used)
    return anova_table(columns, map(str, range(1, len(fits) + 1)), (TITLE, models_heading(fits)))
