"""The analysis of deviance: of the terms of a generalised linear model in turn, or of nested fits."""

from __future__ import annotations

import itertools
from typing import Any, NamedTuple

import numpy as np

from rlike.language import method
from rlike.numeric.arrays import Floats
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
from rlike.regression.generalised.glm import Glm, Refitter, score_statistic
from rlike.regression.generalised.summary import dispersion_of, family_name
from rlike.values import DataFrame, List, RError, warn
from rlike.values.inputs import as_text

_TITLE = "Analysis of Deviance Table\n"


class _Stage(NamedTuple):
    """One of the nested models, with its working residuals and weights."""

    df: float
    deviance: float
    residuals: Floats
    weights: Floats


def _stage_of(fit: List) -> _Stage:
    df, deviance = fields.number(fit, "df.residual"), fields.number(fit, "deviance")
    return _Stage(df, deviance, fields.numbers(fit, "residuals"), fields.numbers(fit, "weights"))


@method(anova, Glm)
def anova_glm(object: Glm, *others: Any, dispersion: Any = None, test: Any = None) -> DataFrame:
    fits = comparable([object, *others])
    if not all(map(fields.is_glm, fits)):
        raise RError("anova() cannot compare a glm with an lm: fit both with glm()")
    largest = min(fits, key=lambda fit: fields.number(fit, "df.residual"))
    scale, scale_df = dispersion_of(largest, dispersion)
    name = (
        ("Chisq" if scale_df is None else "F")
        if test is None
        else chosen_test(test, ("Rao", "LRT", "Chisq", "F", "Cp"))
    )
    if name == "F" and scale_df is None:
        reason = f"a '{family_name(largest)}' family" if dispersion is None else "a fixed dispersion"
        warn(f"using F test with {reason} is inappropriate")
    if len(fits) > 1:
        stages, rows = list(map(_stage_of, fits)), [str(number + 1) for number in range(len(fits))]
        matrices = (fields.model_matrix(fit).data for fit in fits)
        heading = [_TITLE, models_heading(fits)]
    else:
        matrix = fields.model_matrix(object)
        x, assign = matrix.data, matrix.assign
        rows = ["NULL", *fields.design(object).terms.labels]
        matrices = (x[:, np.array(assign) <= number] for number in range(len(rows)))
        stages = _sequence(object, x, assign, len(rows) - 1, refits_null=name == "Rao")
        link = as_text(fields.required(object.family, "link"), "link")
        heading = [
            f"{_TITLE}\nModel: {family_name(object)}, link: {link}\n\n"
            f"Response: {fields.response_text(object)}\n\nTerms added sequentially (first to last)\n\n"
        ]
    df, left = np.array([stage.df for stage in stages]), np.array([stage.deviance for stage in stages])
    used, gain = after_na(-np.diff(df)), after_na(-np.diff(left))
    if len(fits) > 1:
        columns: dict[str, Any] = {"Resid. Df": df, "Resid. Dev": left, "Df": used, "Deviance": gain}
    else:
        gain = np.where(gain < 0, 0.0, gain)
        columns = {"Df": used, "Deviance": gain, "Resid. Df": df, "Resid. Dev": left}
    if name == "Rao":
        gain = columns["Rao"] = np.array(
            [NA, *itertools.starmap(_score, itertools.pairwise(zip(stages, matrices)))]
        )
    n_used = len(stages[0].residuals) - df
    columns |= test_columns(name, gain, used, scale, np.inf if scale_df is None else scale_df, left, n_used)
    return anova_table(columns, rows, heading)


def _sequence(fit: Glm, x: Floats, assign: list[int], n_terms: int, refits_null: bool) -> list[_Stage]:
    refit, whole = Refitter(fit), _stage_of(fit)
    n_used = whole.df + fields.number(fit, "rank")
    stages = [whole._replace(df=fields.number(fit, "df.null"), deviance=fields.number(fit, "null.deviance"))]
    for number in range(0 if refits_null else 1, n_terms):
        result = refit(x[:, np.array(assign) <= number])
        stage = _Stage(
            n_used - result.solution.rank, result.end.deviance, result.end.residuals, result.before.weights
        )
        stages[number:] = [stage]
    return [*stages, whole] if n_terms else stages


def _score(first: tuple[_Stage, Floats], second: tuple[_Stage, Floats]) -> float:
    """Rao's statistic, negative if the second model is the smaller."""
    is_growing = first[0].df >= second[0].df
    (smaller, _), (_, x) = (first, second) if is_growing else (second, first)
    return score_statistic(x, smaller.residuals, smaller.weights) * (1 if is_growing else -1)
