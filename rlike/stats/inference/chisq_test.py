"""Chi-squared tests on counts: Pearson's and McNemar's."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.frames.contingency_tables import counted
from rlike.base.vectors.coercion import as_matrix
from rlike.base.vectors.factors import as_factor, factor
from rlike.language import export
from rlike.language.call_sites import argument_text
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.inference.fixed_margins import random_tables
from rlike.printing.cells import number_cell
from rlike.stats.inference.arguments import chi_squared_p_value, data_name
from rlike.stats.inference.htest import HypothesisTest, htest, labelled
from rlike.stats.sample import sample_int
from rlike.values import Array, DataFrame, List, RError, RStops, Vector, as_atomic, as_value, warn
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_count, numeric_vector, one_for_each
from rlike.values.types import storage

# A simulated statistic that differs from the observed one by rounding alone is as extreme.
ALMOST_ONE = 1 - 64 * 2.0**-52


def counts_from(x: Any, y: Any, keeps_levels: bool = False) -> tuple[Vector, str]:
    """Counts given as such, or those of two factors, and what to call the data."""
    value = as_value(x, copy=False)
    value = as_matrix(value) if isinstance(value, DataFrame) else as_atomic(value)
    if value.ndim > 2:
        raise RError(f"'x' must be a vector or a two-way table, but has {value.ndim} dimensions")
    if y is None or (value.ndim == 2 and min(value.shape) > 1):
        numbers = numeric_vector(value)
        if not (np.isfinite(numbers).all() and (numbers >= 0).all()):
            raise stops_if(not (numbers >= 0).all())(
                "'x' must hold counts that are finite, and neither missing nor negative"
            )
        return value.copy(), data_name("x")
    other = as_atomic(y, "y")
    if len(value) != len(other):
        raise RStops(f"'x' has {len(value)} values but 'y' has {len(other)}")
    known = np.flatnonzero(~(storage.is_na(value.flat) | storage.is_na(other.flat)))
    factors = [(as_factor if keeps_levels else factor)(each.take(known)) for each in (value, other)]
    if min(len(each.levels) for each in factors) < 2:
        raise RStops("'x' and 'y' must each have at least 2 levels")
    titles = [text if len(text) <= 30 else "" for text in map(argument_text, "xy")]
    return counted(factors, titles), data_name("x", "y")


def whole_counts(counts: Floats) -> Ints:
    if counts.sum() > storage.LARGEST_INTEGER:
        raise RError("the counts are too large")
    return counts.astype(np.intp)


def simulated_title(replicates: int) -> str:
    return f" with simulated p-value\n\t (based on {number_cell(replicates)} replicates)"


def warn_if_sparse(expected: Floats) -> None:
    if (expected < 5).any():
        warn("the chi-squared approximation may be incorrect, as some expected counts are below 5")


@export(quoting=True, draws=True, paired=("x", "y", "p"))
@np.errstate(all="ignore")
def chisq_test(
    x: Any, y: Any = None, correct: bool = True, p: Any = None, rescale_p: bool = False,
    simulate_p_value: bool = False, B: Any = 2000,
) -> HypothesisTest:  # fmt: skip
    """Test independence in a two-way table or of two factors, or the fit of counts to probabilities.

    Args:
        x, y: Counts, in a vector or a table; or two factors.
        correct: Use Yates' correction in a 2 x 2 table.
        p, rescale_p: The probabilities, by default equal. With `rescale_p` they need not sum to 1.
        simulate_p_value, B: Find the p-value from `B` random tables.

    Returns:
        The `statistic`, its degrees of freedom `parameter`, the `p_value`, and for each cell `observed`,
        `expected`, `residuals` and `stdres`.

    >>> round(chisq_test(c(20, 15, 25)).p_value, 4)
    0.2865
    """
    observed, name = counts_from(x, y)
    if observed.ndim == 2 and min(observed.shape) < 2:
        observed = Vector(observed.flat)
    counts, replicates = observed.doubles(), as_count(B, "B", 1) if simulate_p_value else 0
    if not (n := counts.sum()) > 0:
        raise RStops("at least one count in 'x' must be positive")
    df: float
    if counts.ndim == 2:
        if p is not None:
            raise RError("'p' is for a vector of counts, and 'x' is a two-way table")
        rows, columns = counts.sum(axis=1), counts.sum(axis=0)
        expected, title = np.outer(rows, columns) / n, "Pearson's Chi-squared test"
        variances, df = (
            expected * np.outer(1 - rows / n, 1 - columns / n),
            (len(rows) - 1) * (len(columns) - 1),
        )
        labels = (
            Array(expected, observed.dimnames, observed.axis_names)
            if isinstance(observed, Array)
            else observed
        )
        if replicates and not expected.all():
            warn("a p-value cannot be simulated when a row or column is empty")
            replicates = 0
    else:
        shares = _probabilities(p, len(counts), rescale_p)
        expected, title, df = n * shares, "Chi-squared test for given probabilities", len(counts) - 1.0
        variances, labels = expected * (1 - shares), Vector(expected, observed.r_names)
    gaps = np.abs(counts - expected)
    if correct and not replicates and counts.shape == (2, 2) and (yates := min(0.5, gaps.min())) > 0:
        gaps, title = gaps - yates, title + " with Yates' continuity correction"
    statistic = (gaps**2 / expected).sum()
    if replicates:
        draws = _random_counts(replicates, counts, expected)
        simulated = ((draws - expected) ** 2 / expected).reshape(replicates, -1).sum(axis=1)
        p_value = (1 + np.count_nonzero(simulated >= ALMOST_ONE * statistic)) / (replicates + 1)
        title += simulated_title(replicates)
    else:
        p_value = chi_squared_p_value(statistic, df)
        warn_if_sparse(expected)
    return htest(
        statistic={"X-squared": statistic},
        parameter=Vector(storage.missing("logical", 1), ["df"]) if replicates else labelled({"df": df}),
        p_value=float(p_value),
        method=title,
        data_name=name,
        observed=observed,
        expected=labels,
        residuals=observed.with_data((counts - expected) / np.sqrt(expected)),
        stdres=observed.with_data((counts - expected) / np.sqrt(variances)),
    )


def _probabilities(p: Any, k: int, rescales: bool) -> Floats:
    if k < 2:
        raise RStops("'x' must have at least 2 counts")
    shares = np.full(k, 1 / k) if p is None else one_for_each(p, "p", k, "counts")
    if not ((shares >= 0).all() and 0 < shares.sum() < np.inf):
        raise RStops("'p' must hold probabilities that are finite, and neither missing nor negative")
    if abs(shares.sum() - 1) <= 2.0**-26:
        return shares
    if not rescales:
        raise RStops(f"'p' must sum to 1, but sums to {shares.sum():g}: see 'rescale_p'")
    return np.asarray(shares / shares.sum())


def _random_counts(replicates: int, counts: Floats, expected: Floats) -> Ints:
    if counts.ndim == 2:
        return random_tables(replicates, whole_counts(counts.sum(axis=1)), whole_counts(counts.sum(axis=0)))
    n, k = int(counts.sum()), len(counts)
    require_memory(3 * replicates * (n + k), f"{replicates} samples of {n}")
    cells = sample_int(k, replicates * n, True, expected / counts.sum()).zero_based().reshape(replicates, n)
    return np.bincount(
        (cells + k * np.arange(replicates)[:, None]).ravel(), minlength=replicates * k
    ).reshape(-1, k)


@export(quoting=True, paired=("x", "y"))
@np.errstate(all="ignore")
def mcnemar_test(x: Any, y: Any = None, correct: bool = True) -> HypothesisTest:
    """Test that a square table is symmetric.

    Args:
        x, y: A square table, or two paired factors.
        correct: Use a continuity correction in a 2 x 2 table.

    Returns:
        The chi-squared `statistic`, its degrees of freedom `parameter` and the `p_value`.

    >>> round(mcnemar_test(matrix(c(20, 5, 15, 10), 2)).p_value, 4)
    0.0442
    """
    table, name = counts_from(x, y, keeps_levels=True)
    if table.ndim != 2 or table.shape[0] != table.shape[1] or len(table) < 4:
        raise RStops("'x' must be a square table of at least 2 rows, or a factor with as many levels as 'y'")
    counts, upper = table.doubles(), np.triu_indices(table.shape[0], 1)
    gaps = np.abs(counts - counts.T)[upper]
    is_corrected = bool(correct and len(gaps) == 1 and gaps.any())
    statistic = ((gaps - is_corrected) ** 2 / (counts + counts.T)[upper]).sum()
    return htest(
        statistic={"McNemar's chi-squared": statistic},
        parameter={"df": float(len(gaps))},
        p_value=chi_squared_p_value(statistic, len(gaps)),
        method="McNemar's Chi-squared test" + " with continuity correction" * is_corrected,
        data_name=name,
    )


@export(draws=True)
def r2dtable(n: Any, r: Any, c: Any) -> List:
    """Random tables with the row totals `r` and the column totals `c`."""
    rows, columns = numeric_vector(r, "r"), numeric_vector(c, "c")
    if min(len(rows), len(columns)) < 2 or not (np.append(rows, columns) >= 0).all():
        raise RStops("'r' and 'c' must each hold at least 2 counts")
    margins = whole_counts(rows), whole_counts(columns)
    if margins[0].sum() != margins[1].sum():
        raise RStops("'r' and 'c' must have the same sum")
    return List(map(Array, random_tables(as_count(n, "n"), *margins)))
