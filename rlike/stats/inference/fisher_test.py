"""Fisher's exact test."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.language import export
from rlike.numeric import brent
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.inference import fixed_margins
from rlike.numeric.inference.fixed_margins import log_factorials
from rlike.stats.inference.arguments import as_level, as_side, p_value_for, tail_areas
from rlike.stats.inference.chisq_test import ALMOST_ONE, counts_from, simulated_title, whole_counts
from rlike.stats.inference.htest import HypothesisTest, interval, labelled
from rlike.values import RError, RStops, warn
from rlike.values.inputs import as_count, as_number, refuse_arguments

_TITLE = "Fisher's Exact Test for Count Data"
_EPSILON = 2.0**-52
# The default of R's uniroot, which the digits that R prints depend on.
_TOLERANCE = _EPSILON**0.25


class _FirstCell:
    """The first cell of a 2 x 2 table with fixed margins: Fisher's non-central hypergeometric law."""

    def __init__(self, table: Ints) -> None:
        (a, b), (c, d) = table.tolist()
        require_memory(8 * (min(a, d) + min(b, c)), "the tables with these margins")
        self.shifts = np.arange(-min(a, d), min(b, c) + 1)
        self._logs = -log_factorials(np.array([a, d])[:, None] + self.shifts).sum(axis=0)
        self._logs -= log_factorials(np.array([b, c])[:, None] - self.shifts).sum(axis=0)

    def probabilities(self, odds_ratio: float) -> Floats:
        """For each of `shifts`, the chance of a count that far above the one seen."""
        if odds_ratio in (0, math.inf):
            return np.asarray(self.shifts == self.shifts[-1 if odds_ratio else 0], dtype=float)
        logs = self._logs + math.log(odds_ratio) * self.shifts
        weights = np.exp(logs - logs.max())
        return np.asarray(weights / weights.sum())

    def odds_ratio_where(self, score: Floats | Ints, target: float) -> float:
        """The odds ratio at which the mean of a score that rises with the count is `target`."""

        def excess(odds_ratio: float) -> float:
            return float(self.probabilities(odds_ratio) @ score) - target

        # Either the ratio or its reciprocal is at most 1.
        if excess(1) > 0:
            return brent.zero(excess, 0.0, 1.0, _TOLERANCE)
        return 1 / brent.zero(lambda inverse: excess(1 / inverse), _EPSILON, 1.0, _TOLERANCE)


@export(quoting=True, draws=True, paired=("x", "y"))
def fisher_test(
    x: Any, y: Any = None, workspace: Any = None, *, hybrid: bool = False, or_: Any = 1,
    alternative: Any = "two.sided", conf_int: bool = True, conf_level: Any = 0.95,
    simulate_p_value: bool = False, B: Any = 2000,
) -> HypothesisTest:  # fmt: skip
    """Test independence in a two-way table, or of two factors, given the margins.

    Args:
        x, y: A table of counts, or two factors.
        hybrid: Not supported.
        workspace: The room that R needs to be given. Here it is found as needed.
        or_, alternative, conf_int, conf_level: For the odds ratio of a 2 x 2 table, which is estimated by
            conditional maximum likelihood.
        simulate_p_value, B: For a larger table, find the p-value from `B` random tables.

    Returns:
        The `p_value`, and for a 2 x 2 table the odds ratio's `estimate` and `conf_int`.

    >>> round(fisher_test(matrix(c(3, 1, 1, 3), 2)).p_value, 4)
    0.4857
    """
    refuse_arguments("fisher_test", hybrid=hybrid)
    counts, name = counts_from(x, y, keeps_levels=True)
    if counts.ndim != 2 or min(counts.shape) < 2:
        raise RStops("'x' must be a table of at least 2 rows and 2 columns, or a factor with 'y' beside it")
    if (np.abs(counts.doubles() - np.round(counts.doubles())) > 1e-8).any():
        warn("'x' has been rounded to whole numbers")
    table, side, title = whole_counts(np.round(counts.doubles())), as_side(alternative), _TITLE
    if table.shape == (2, 2):
        fields = _two_by_two(table, as_number(or_, "or"), side, as_level(conf_level) if conf_int else None)
    elif simulate_p_value:
        replicates = as_count(B, "B", 1)
        fields, title = {"p.value": _simulated(table, replicates)}, title + simulated_title(replicates)
    else:
        try:
            fields = {"p.value": fixed_margins.no_likelier_tables(table)}
        except fixed_margins.TooManyTables:
            raise RError("there are too many tables with these margins: use simulate_p_value=True") from None
    return HypothesisTest(fields | {"alternative": side, "method": title, "data.name": name})


def _two_by_two(table: Ints, null: float, side: str, level: float | None) -> dict[str, Any]:
    if null < 0:
        raise RStops("'or' must not be negative")
    cell = _FirstCell(table)
    shifts, p = cell.shifts, cell.probabilities(null)
    is_least, is_most = shifts[0] == 0, shifts[-1] == 0
    if side == "two.sided":
        p_value = float(p[p <= p[shifts == 0] * (1 + fixed_margins.TIE)].sum())
    else:
        p_value = p_value_for(side, p[shifts <= 0].sum(), p[shifts >= 0].sum())
    fields: dict[str, Any] = {"p.value": min(p_value, 1.0)}
    if level is not None:
        low, high = tail_areas(side, level)
        lower = cell.odds_ratio_where((shifts >= 0).astype(int), low) if low and not is_least else 0
        upper = cell.odds_ratio_where(-(shifts <= 0).astype(int), -high) if high and not is_most else math.inf
        fields["conf.int"] = interval(lower, upper, level)
    estimate = 0.0 if is_least else math.inf if is_most else cell.odds_ratio_where(shifts, 0)
    return fields | {
        "estimate": labelled({"odds ratio": estimate}),
        "null.value": labelled({"odds ratio": null}),
    }


def _simulated(table: Ints, replicates: int) -> float:
    table = table[table.any(axis=1)][:, table.any(axis=0)]
    if min(table.shape) < 2:
        raise RStops("a simulated p-value needs at least 2 rows and 2 columns that are not empty")
    draws = fixed_margins.random_tables(replicates, table.sum(axis=1), table.sum(axis=0))
    as_unlikely = log_factorials(draws).sum(axis=(1, 2)) >= ALMOST_ONE * log_factorials(table).sum()
    return (1 + int(as_unlikely.sum())) / (replicates + 1)
