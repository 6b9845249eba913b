"""Many tests at once: adjusted p-values, and comparisons of every pair of groups."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.text.p_values import p_value_cells
from rlike.language import export, method
from rlike.language.generics import render
from rlike.numeric.arrays import Floats
from rlike.numeric.vectors.summation import average
from rlike.stats.inference.arguments import (
    as_side,
    data_name,
    pooled_variance,
    sample_of,
    split_values,
)
from rlike.stats.inference.proportion_tests import prop_test, successes_and_trials
from rlike.stats.inference.t_test import t_p_value, t_test
from rlike.stats.inference.wilcox_test import wilcox_test
from rlike.values import Array, Record, RError, Vector, as_atomic
from rlike.values.inputs import as_choice, as_count, numeric_matrix, numeric_vector, shown_digits
from rlike.values.interop.from_python import unboxed
from rlike.values.types import storage
from rlike.values.types.vector import numbered_labels

EXPORTED = ("p_adjust_methods",)
_METHODS = ("holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none")
p_adjust_methods = Vector(storage.strings(_METHODS))


@export(rows=("p",))
def p_adjust(p: Any, method: Any = "holm", n: Any = None) -> Any:
    """P-values adjusted for `n` comparisons, by one of `p_adjust_methods`. NA is not counted.

    >>> p_adjust(c(0.01, 0.02, 0.04), "BH")
    [1] 0.03 0.03 0.04
    """
    values, how = numeric_vector(p, "p").copy(), as_choice(method, "method", _METHODS)
    known = np.flatnonzero(~np.isnan(values))
    count = len(known) if n is None else as_count(n, "n", len(known), storage.LARGEST_INTEGER)
    rising = known[np.argsort(values[known], kind="stable")]
    if count > 1 and len(known) and how != "none":
        with np.errstate(all="ignore"):
            values[rising] = np.minimum(_adjusted(values[rising], how, count), 1)
    return unboxed(Vector(values, as_atomic(p).r_names), p)


def _adjusted(p: Floats, how: str, n: int) -> Floats:
    """For rising p: Holm (1979), Hochberg (1988), Benjamini and Hochberg (1995), and Yekutieli (2001)."""
    rank = np.arange(1, len(p) + 1)
    if how == "bonferroni":
        return n * p
    if how == "holm":
        return np.maximum.accumulate((n + 1 - rank) * p)
    if how == "hommel":
        return _hommel(np.append(p, np.ones(n - len(p))))[: len(p)]
    factors = n + 1 - rank if how == "hochberg" else n / rank
    if how == "BY":
        factors = factors * (1 / np.arange(1, n + 1)).sum()
    return np.minimum.accumulate((factors * p)[::-1])[::-1]


def _hommel(p: Floats) -> Floats:
    """Hommel (1988): the largest Simes p-value of any set of hypotheses that holds this one.

    Of each size, the worst set is this one with the largest others.
    """
    adjusted = p.copy()
    for size in range(2, len(p) + 1):
        of_others = (size * p[1 - size :] / np.arange(2, size + 1)).min()
        adjusted = np.maximum(adjusted, np.minimum(size * np.minimum(p, p[-size]), of_others))
    return adjusted


class PairwiseTests(Record):
    """R's `pairwise.htest`. `p_value` is a matrix, with the adjusted p-values in its lower triangle."""

    R_CLASS = ("pairwise.htest",)
    method: str
    data_name: str
    p_value: Array
    p_adjust_method: str


def _pairwise(
    samples: dict[str, Floats],
    compare: Callable[[Floats, Floats], tuple[float, str]],
    adjustment: Any,
    name: str | None = None,
) -> PairwiseTests:
    """`compare` gives a p-value and the name of the test."""
    how, names = as_choice(adjustment, "p_adjust_method", _METHODS), list(samples)
    if len(names) < 2:
        raise RError(f"'g' must have at least 2 groups, but has {len(names)}")
    pairs = list(itertools.combinations(range(len(names)), 2))
    p_values, titles = zip(*(compare(samples[names[j]], samples[names[i]]) for i, j in pairs))
    table, (columns, rows) = storage.missing("double", (len(names) - 1,) * 2), np.transpose(pairs)
    table[rows - 1, columns] = p_adjust(np.array(p_values), how).data
    p_value = Array(table, (names[1:], names[:-1]))
    return PairwiseTests(
        {
            "method": titles[0],
            "data.name": name or data_name("x", "g"),
            "p.value": p_value,
            "p.adjust.method": how,
        }
    )


@export(quoting=True, paired=("x", "g"))
@np.errstate(all="ignore")
def pairwise_t_test(
    x: Any, g: Any, p_adjust_method: Any = "holm", pool_sd: bool | None = None, paired: bool = False,
    alternative: Any = "two.sided", **options: Any,
) -> PairwiseTests:  # fmt: skip
    """A t test for each pair of groups.

    Args:
        x, g: Values and their groups.
        p_adjust_method: As `method` of `p_adjust`.
        pool_sd: Whether one standard deviation serves all, as it does unless `paired`.
        paired, alternative: These and any other arguments go to `t_test`.

    Returns:
        The matrix `p_value`, and the `p_adjust_method`.

    >>> round(pairwise_t_test(iris.Sepal_Width, iris.Species).p_value[2, 2], 4)
    0.0031
    """
    samples, side = split_values(x, g), as_side(alternative)
    if not (not paired if pool_sd is None else pool_sd):
        title = "paired t tests" if paired else "t tests with non-pooled SD"
        options |= {"paired": paired, "alternative": side}
        return _pairwise(samples, lambda a, b: (t_test(a, b, **options).p_value, title), p_adjust_method)
    if paired or options:
        raise RError(f"'{'paired' if paired else next(iter(options))}' needs pool_sd=False")
    samples = {level: sample_of(values, f"group {level}") for level, values in samples.items()}
    pooled, df = pooled_variance(samples.values())

    def compare(a: Floats, b: Floats) -> tuple[float, str]:
        t = (average(a) - average(b)) / np.sqrt(pooled * (1 / len(a) + 1 / len(b)))
        return t_p_value(t, df, side), "t tests with pooled SD"

    return _pairwise(samples, compare, p_adjust_method)


@export(quoting=True, paired=("x", "g"))
def pairwise_wilcox_test(
    x: Any, g: Any, p_adjust_method: Any = "holm", paired: bool = False, **options: Any
) -> PairwiseTests:
    """A Wilcoxon test for each pair of groups.

    Args:
        x, g, p_adjust_method: As for `pairwise_t_test`.
        paired: This and any other arguments go to `wilcox_test`.

    Returns:
        The matrix `p_value`, and the `p_adjust_method`.

    >>> round(pairwise_wilcox_test(iris.Sepal_Width, iris.Species).p_value[2, 2], 4)
    0.0046
    """

    def compare(a: Floats, b: Floats) -> tuple[float, str]:
        result = wilcox_test(a, b, paired=paired, **options)
        return result.p_value, result.method

    return _pairwise(split_values(x, g), compare, p_adjust_method)


@export(quoting=True)
def pairwise_prop_test(x: Any, n: Any = None, p_adjust_method: Any = "holm", **options: Any) -> PairwiseTests:
    """`prop_test` for each pair of proportions.

    Args:
        x, n: As for `prop_test`, which also gets any other arguments.
        p_adjust_method: As `method` of `p_adjust`.

    Returns:
        The matrix `p_value`, and the `p_adjust_method`.

    >>> round(pairwise_prop_test(c(15, 10, 5), c(30, 30, 30)).p_value[2, 1], 4)
    0.0411
    """
    successes, trials, name = successes_and_trials(x, n)
    labels = numeric_matrix(x).row_names
    counts = dict(
        zip(numbered_labels(len(trials)) if labels is None else labels, np.column_stack([successes, trials]))
    )

    def compare(a: Floats, b: Floats) -> tuple[float, str]:
        return prop_test(*np.column_stack([a, b]), **options).p_value, "Pairwise comparison of proportions"

    return _pairwise(counts, compare, p_adjust_method, name)


@method(render, PairwiseTests)
def _render_pairwise(x: PairwiseTests, digits: Any = None) -> str:
    shown = shown_digits(digits, fewer=5, least=1)
    cells = storage.strings(p_value_cells(x.p_value.flat, shown, na_form="-"))
    table = render(x.p_value.with_data(cells.reshape(x.p_value.shape, order="F")), quote=False)
    return (
        f"\n\tPairwise comparisons using {x.method} \n\ndata:  {x.data_name} \n\n{table}"
        f"\nP value adjustment method: {x.p_adjust_method} \n"
    )
