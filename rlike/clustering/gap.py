"""The gap statistic, for choosing the number of clusters."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.programming.code import expression
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.shapes import arrows
from rlike.language import export, method
from rlike.language.call_sites import recorded_call
from rlike.language.code import Language
from rlike.language.generics import render
from rlike.numeric.arrays import Floats
from rlike.numeric.cluster.gap_statistic import best_position, reference_sets, within_dispersion
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.execution.progress import tracked
from rlike.values import Array, Integer, List, Record, RError, RStops, as_atomic, as_value
from rlike.values.indexing.extraction import field
from rlike.values.inputs import (
    as_choice,
    as_count,
    as_flag,
    as_keywords,
    as_number,
    as_positive,
    finite_matrix,
    numeric_vector,
)
from rlike.values.types import storage

_RULES = ("firstSEmax", "Tibs2001SEmax", "globalSEmax", "firstmax", "globalmax")
_DOTS_IN_A_LINE = 50
_ERROR_BARS = {"col": "red3", "length": 1 / 16, "angle": 90, "code": 3}


class ClusGap(Record):
    """Gap statistics. Row k of `Tab` has log W(k), its mean without clusters, their gap and its error."""

    R_CLASS = ("clusGap",)
    Tab: Array
    call: Language
    spaceH0: str
    n: int
    B: int
    FUNcluster: Callable[..., Any]


@export(quoting=True, draws=True, calls=True, traits=("shows package",))
def clusGap(
    x: Any, FUNcluster: Any, K_max: Any, B: Any = 100, d_power: Any = 1, spaceH0: Any = "scaledPCA",
    verbose: Any = False, **options: Any,
) -> ClusGap:  # fmt: skip
    """Compare how tight 1 to `K_max` clusters are with how tight they are in `B` sets without clusters.

    Args:
        x: A matrix or data frame of numbers.
        FUNcluster: `FUNcluster(x, k, **options)` gives something with a `cluster` field, as `kmeans` and
            `pam` do.
        K_max: The most clusters to try.
        B: The number of reference sets.
        d_power: The power to which distances are raised.
        spaceH0: The reference sets are uniform in a box along the principal axes, or with "original" along
            the variables.
        verbose: Report the progress.
        **options: For `FUNcluster`.

    Returns:
        A `ClusGap`, with `Tab`, `call`, `spaceH0`, `n`, `B` and `FUNcluster`.

    >>> set_seed(1)
    >>> gaps = clusGap(scale(faithful), kmeans, K_max=4, B=10).Tab
    >>> maxSE(gaps[:, "gap"], gaps[:, "SE.sim"])
    2
    """
    data = finite_matrix(x)
    if data.was_vector or len(data.data) < 2:
        raise RStops("'x' must be a matrix or data frame with at least two rows")
    if not callable(FUNcluster):
        raise RStops("'FUNcluster' must be a function, such as kmeans or pam")
    most, repeats, power = as_count(K_max, "K_max", 2), as_count(B, "B", 1), as_positive(d_power, "d_power")
    space, is_verbose = as_choice(spaceH0, "spaceH0", ("scaledPCA", "original")), as_flag(verbose, "verbose")
    call = recorded_call("clusGap")
    require_memory(most * repeats, "a table of 'B' by 'K_max' dispersions")

    def say(text: str) -> None:
        if is_verbose:
            print(text, end="", flush=True)

    def log_dispersions(points: Array) -> Floats:
        partitions = (_clusters(FUNcluster, points, k, options) for k in range(1, most + 1))
        with np.errstate(divide="ignore"):
            return np.log([within_dispersion(points.data, clusters, power) for clusters in partitions])

    say(f"Clustering k = 1,2,..., K.max (= {most}): .. ")
    observed = log_dispersions(Array(data.data.copy(), (data.row_names, data.column_names)))
    say(f'done\nBootstrapping, b = 1,2,..., B (= {repeats})  [one "." per sample]:\n')
    samples, simulated = reference_sets(data.data, space == "scaledPCA"), []
    for done in tracked(range(1, repeats + 1), "clusGap"):
        simulated.append(log_dispersions(Array(next(samples))))
        say(f". {done} \n" if done % _DOTS_IN_A_LINE == 0 or done == repeats else ".")
    return ClusGap({
        "Tab": _table(observed, np.array(simulated)), "call": call, "spaceH0": space,
        "n": Integer(len(data.data)), "B": Integer(repeats), "FUNcluster": FUNcluster,
    })  # fmt: skip


def _clusters(function: Callable[..., Any], points: Array, k: int, options: dict[str, Any]) -> Any:
    count = points.shape[0]
    if k == 1:
        return np.zeros(count, dtype=np.intp)
    result = as_value(function(points.copy(), Integer(k), **options))
    labels = field(result, "cluster") if isinstance(result, List) else None
    if labels is None or len(labels := as_atomic(labels)) != count or labels.is_na().any():
        raise RError(f"'FUNcluster' must return a list whose field `cluster` labels all {count} rows")
    return np.unique(labels.flat, return_inverse=True)[1]


def _table(observed: Floats, simulated: Floats) -> Array:
    repeats, errors = len(simulated), np.full(len(observed), storage.NA_DOUBLE)
    with np.errstate(invalid="ignore"):
        expected = simulated.mean(axis=0)
        if repeats > 1:
            errors = np.sqrt((1 + 1 / repeats) * simulated.var(axis=0, ddof=1))
        columns = np.array([observed, expected, expected - observed, errors])
    return Array(columns.T, (None, ("logW", "E.logW", "gap", "SE.sim")))


@export
def maxSE(f: Any, SE_f: Any, method: Any = "firstSEmax", SE_factor: Any = 1) -> int:
    """The number of clusters that a rule picks from gaps `f` and their standard errors.

    "globalmax" and "firstmax" take the highest and the first peak. "globalSEmax" and "firstSEmax" take the
    first value within `SE_factor` errors of that peak. "Tibs2001SEmax" takes the first within that many
    errors of the next.
    """
    rule, factor = as_choice(method, "method", _RULES), as_number(SE_factor, "SE_factor")
    values, errors = numeric_vector(f, "f"), numeric_vector(SE_f, "SE_f")
    if not len(values) or len(values) != len(errors) or np.isnan(values).any():
        raise RError("'f' and 'SE_f' must have one length, and 'f' must have values and no NA")
    if not (errors >= 0).all() or factor < 0:
        raise RError("'SE_f' and 'SE_factor' must not be negative or NA")
    with np.errstate(invalid="ignore"):
        return Integer(best_position(values, factor * errors, rule) + 1)


@method(render, ClusGap)
def _render(x: ClusGap, method: Any = "firstSEmax", SE_factor: Any = 1, digits: Any = None) -> str:
    rule = as_choice(method, "method", _RULES)
    gaps, errors = (x.Tab[:, name].doubles() for name in ("gap", "SE.sim"))
    best = "NA" if np.isnan(gaps + errors).any() else maxSE(gaps, errors, rule, SE_factor)
    factor = f", SE.factor={as_number(SE_factor, 'SE_factor'):g}" if "SE" in rule else ""
    return (
        f'Clustering Gap statistic ["clusGap"] from call:\n{x.call.text(150)}\n'
        f'B={x.B} simulated reference sets, k = 1..{len(gaps)}; spaceH0="{x.spaceH0}"\n'
        f" --> Number of clusters (method '{rule}'{factor}): {best}\n{render(x.Tab, digits=digits)}"
    )


@method(plot, ClusGap)
def _plot(
    x: ClusGap, type: Any = "b", xlab: Any = "k", ylab: Any = None, main: Any = None, do_arrows: Any = True,
    arrowArgs: Any = None, **options: Any,
) -> None:  # fmt: skip
    """The gaps, with bars of one standard error."""
    gaps, errors = x.Tab.data[:, 2], x.Tab.data[:, 3]
    counts = np.arange(1, len(gaps) + 1)
    heading = x.call.text(40) if main is None and "call" in dict(x.named_elements()) else main
    label = expression("Gap[k]") if ylab is None else ylab
    plot(counts, gaps, type=type, xlab=xlab, ylab=label, main=heading, **options)
    style = as_keywords(_ERROR_BARS if arrowArgs is None else arrowArgs, "arrowArgs")
    if as_flag(do_arrows, "do_arrows"):
        arrows(counts, gaps + errors, counts, gaps - errors, **style)
