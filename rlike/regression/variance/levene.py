"""Levene's test of equal variances, as in the car package."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.language import call_site, export
from rlike.language.code import is_formula
from rlike.modelling.model_frame import ModelFrame, read_formula
from rlike.regression import fields
from rlike.regression.anova_table import NA, anova_table
from rlike.stats.distributions import pf
from rlike.stats.inference.arguments import response_and_groups, sample_of, split_values
from rlike.values import DataFrame, List, RError, RStops, Vector
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_number


@export(package="car", quoting=True, scoped=True, calls=True)
@np.errstate(all="ignore")
def leveneTest(y: Any, group: Any = None, center: Any = None, *, data: Any = None) -> DataFrame:
    """Test equal variances by the distances from each group's centre (Brown and Forsythe 1974).

    Args:
        y, group, data: Values and their groups, a formula and its data, or an `lm`.
        center: A function for a group's centre, by default its median.

    Returns:
        A table with the columns `Df`, "F value" and "Pr(>F)".

    >>> round(leveneTest("Sepal.Width ~ Species", iris)[1, 3], 4)
    0.5555
    """
    is_fit = isinstance(y, List) and "lm" in y.r_class
    if is_fit or is_formula(y):
        given = group if data is None else data
        model = ModelFrame(fields.design(y), fields.frame(y)) if is_fit else read_formula(y, given)
        if any(column.r_type in ("double", "integer") and column.has_numbers for column in model.predictors):
            raise RStops("the groups must be factors, not numbers")
        y, group, _ = response_and_groups(model, crosses=True)
    elif data is not None:
        raise RError("'data' goes with a formula, but the first argument is not one")
    middle = as_function("median" if center is None else center, "center")
    samples = [each for own in split_values(y, group, "y").values() if len(each := sample_of(own, "y", 0))]
    distances = [np.abs(each - as_number(middle(Vector(each)), "the result of center")) for each in samples]
    df = np.array([len(samples) - 1, sum(map(len, samples)) - len(samples)], np.int32)
    if df.min() < 1:
        raise stops_if(df[0] < 1)("the test needs at least 2 groups, and more values than groups")
    overall = np.concatenate(distances).mean()
    between = sum(len(each) * (each.mean() - overall) ** 2 for each in distances)
    ratio = between / df[0] / (sum(len(each) * each.var() for each in distances) / df[1])
    columns = {"Df": df, "F value": [ratio, NA], "Pr(>F)": [pf(ratio, df[0], df[1], lower_tail=False), NA]}
    name = "median" if center is None else call_site().text("center") or "center"
    return anova_table(
        columns, ("group", " "), (f"Levene's Test for Homogeneity of Variance (center = {name})",)
    )
