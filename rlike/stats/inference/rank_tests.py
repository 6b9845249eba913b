"""Tests of several samples by their ranks: Kruskal and Wallis's, and Friedman's."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.vectors.factors import factor
from rlike.language import export, method
from rlike.language.call_sites import argument_text
from rlike.language.code import formula_of
from rlike.modelling.formulas import as_formula
from rlike.modelling.model_frame import read_formula
from rlike.numeric.arrays import Floats
from rlike.numeric.statistics.ranks import average_ranks
from rlike.stats.inference.arguments import chi_squared_p_value, data_name, of_groups, several_samples
from rlike.stats.inference.htest import HypothesisTest, htest
from rlike.values import Factor, RError, RStops, Vector
from rlike.values.inputs import numeric_matrix, numeric_vector


def _result(who: str, statistic: float, df: float, name: str) -> HypothesisTest:
    return htest(
        statistic={f"{who} chi-squared": statistic},
        parameter={"df": df},
        p_value=chi_squared_p_value(statistic, df),
        method=f"{who} rank sum test",
        data_name=name,
    )


@export(generic=True, quoting=True, scoped=True, masks=("subset",), paired=("x", "g"))
@np.errstate(all="ignore")
def kruskal_test(x: Any, g: Any = None) -> HypothesisTest:
    """Test by ranks that groups have the same location.

    Args:
        x, g: Values and their groups, a list of samples, or "y ~ group" and its data.

    Returns:
        The chi-squared `statistic`, its degrees of freedom `parameter` and the `p_value`.

    >>> round(kruskal_test("Ozone ~ Month", airquality).p_value, 7)
    6.9e-06
    """
    samples, name = several_samples(Vector(x.data) if isinstance(x, Factor) else x, g)
    sizes, ranks = np.array([*map(len, samples)]), average_ranks(np.concatenate(samples))
    centred = ranks - (len(ranks) + 1) / 2
    between = (np.add.reduceat(centred, np.cumsum(sizes) - sizes) ** 2 / sizes).sum()
    return _result("Kruskal-Wallis", (len(ranks) - 1) * between / (centred @ centred), len(samples) - 1, name)


method(kruskal_test, str)(of_groups(kruskal_test))


@export(generic=True, quoting=True, scoped=True, masks=("subset",), paired=("y", "groups", "blocks"))
def friedman_test(y: Any, groups: Any = None, blocks: Any = None) -> HypothesisTest:
    """Test that treatments rank alike within blocks.

    Args:
        y, groups, blocks: Values with the treatment and block of each, a matrix with a row for each block, or
            "y ~ group | block" and its data.

    Returns:
        The chi-squared `statistic`, its degrees of freedom `parameter` and the `p_value`.

    >>> round(friedman_test(as_matrix(iris[1:3, 1:4])).p_value, 4)
    0.0293
    """
    if groups is None and blocks is None:
        return _friedman(numeric_matrix(y, "y").data, data_name("y"))
    return _friedman(_by_block(y, groups, blocks), f"{argument_text('y')}, {data_name('groups', 'blocks')}")


@method(friedman_test, str)
def _friedman_formula(
    formula: str, data: Any = None, subset: Any = None, na_action: Any = None
) -> HypothesisTest:
    text = formula_of(formula).text()
    model = read_formula(
        as_formula(text.replace("|", "+"), formula_of(formula).scope), data, subset, na_action
    )
    if "|" not in text or model.response is None or len(model.predictors) != 2:
        raise RError("the formula must be of the form y ~ groups | blocks")
    return _friedman(_by_block(model.response, *model.predictors), " and ".join(model.frame.column_names()))


def _by_block(y: Any, groups: Any, blocks: Any) -> Floats:
    values, rows, columns = numeric_vector(y, "y"), factor(blocks), factor(groups)
    shape = len(rows.levels), len(columns.levels)
    if not len(values) == len(rows) == len(columns) or rows.is_na().any() or columns.is_na().any():
        raise RError("'groups' and 'blocks' must each have a label for every value of 'y'")
    cells = rows.groups() * shape[1] + columns.groups()
    if not len(np.unique(cells)) == len(cells) == shape[0] * shape[1]:
        raise RStops("each group must occur exactly once in each block")
    return values[np.argsort(cells)].reshape(shape)


@np.errstate(all="ignore")
def _friedman(table: Floats, name: str) -> HypothesisTest:
    table, k = table[~np.isnan(table).any(axis=1)], table.shape[1]
    if k < 2 or not len(table):
        raise RError("the test needs at least 2 groups, and a block with no missing value")
    centred = np.array([*map(average_ranks, table)]) - (k + 1) / 2
    return _result("Friedman", (k - 1) * (centred.sum(axis=0) ** 2).sum() / (centred**2).sum(), k - 1.0, name)
