"""The distributions of test statistics: Wilcoxon's signed rank and rank sum, and Tukey's range.

They follow the conventions of `rlike.stats.distributions`.
"""

from __future__ import annotations

from typing import Any

from rlike.language import export
from rlike.numeric.distributions.rank_sums import RANK_SUM, SIGNED_RANK
from rlike.numeric.distributions.studentized_range import STUDENTIZED_RANGE
from rlike.stats.vectorised.draws import draws_of
from rlike.stats.vectorised.formulas import density_of, probability_of, quantile_of
from rlike.values import Vector


@export(returns="elementwise")
def dsignrank(x: Any, n: Any, log: Any = False) -> Any:
    """Signed rank probabilities."""
    return density_of(SIGNED_RANK, x, log, n=n)


@export(returns="elementwise")
def psignrank(q: Any, n: Any, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Signed rank distribution function.

    Above n = 1000 it gives NaN with a warning, as do `dsignrank` and `qsignrank`.
    """
    return probability_of(SIGNED_RANK, q, lower_tail, log_p, n=n)


@export(returns="elementwise")
def qsignrank(p: Any, n: Any, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Signed rank quantiles."""
    return quantile_of(SIGNED_RANK, p, lower_tail, log_p, n=n)


@export(draws=True)
def rsignrank(nn: Any, n: Any) -> Vector:
    """Signed rank random numbers."""
    return draws_of(SIGNED_RANK, nn, n=n)


@export(returns="elementwise")
def dwilcox(x: Any, m: Any, n: Any, log: Any = False) -> Any:
    """Rank sum (Mann-Whitney) probabilities."""
    return density_of(RANK_SUM, x, log, m=m, n=n)


@export(returns="elementwise")
def pwilcox(q: Any, m: Any, n: Any, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Rank sum (Mann-Whitney) distribution function.

    Above about 400 in each sample it gives NaN with a warning, as do `dwilcox` and `qwilcox`.
    """
    return probability_of(RANK_SUM, q, lower_tail, log_p, m=m, n=n)


@export(returns="elementwise")
def qwilcox(p: Any, m: Any, n: Any, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Rank sum (Mann-Whitney) quantiles."""
    return quantile_of(RANK_SUM, p, lower_tail, log_p, m=m, n=n)


@export(draws=True)
def rwilcox(nn: Any, m: Any, n: Any) -> Vector:
    """Rank sum (Mann-Whitney) random numbers."""
    return draws_of(RANK_SUM, nn, m=m, n=n)


@export(returns="elementwise")
def ptukey(q: Any, nmeans: Any, df: Any, nranges: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Studentized range distribution function."""
    return probability_of(STUDENTIZED_RANGE, q, lower_tail, log_p, nmeans=nmeans, df=df, nranges=nranges)


@export(returns="elementwise")
def qtukey(p: Any, nmeans: Any, df: Any, nranges: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Studentized range quantiles. `nmeans` are compared, with `df` degrees of freedom for their deviation.

    >>> round(qtukey(0.95, 3, 10), 3)
    3.877
    """
    return quantile_of(STUDENTIZED_RANGE, p, lower_tail, log_p, nmeans=nmeans, df=df, nranges=nranges)
