"""Simple correspondence analysis of a two-way table."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.frames.contingency_tables import table
from rlike.base.linalg.arguments import failing_as, require_finite_entries
from rlike.base.vectors.coercion import as_matrix
from rlike.graphics.engine.inputs import overridden
from rlike.graphics.engine.par import par
from rlike.graphics.plots.plot import plot
from rlike.graphics.plots.symbols import symbols
from rlike.graphics.primitives.points_lines import points
from rlike.graphics.primitives.text import text
from rlike.language import export, method
from rlike.language.generics import render
from rlike.modelling.model_frame import read_formula
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.threads import one_blas_thread
from rlike.numeric.linalg import lapack
from rlike.printing.cells import number_cells, padded
from rlike.projection.biplot import biplot
from rlike.values import Array, Factor, Record, RError, Vector, warn
from rlike.values.inputs import as_choice, as_count, as_number, numeric_matrix
from rlike.values.types.vector import numbered_labels

_MOST_CATEGORIES_FOR_SVD = 100


class Correspondence(Record):
    """The canonical correlations `cor` of the table `Freq`, and its row and column scores."""

    R_CLASS = ("correspondence",)
    cor: Vector
    rscore: Vector
    cscore: Vector
    Freq: Array


@export(generic=True)
def corresp(x: Any, nf: Any = 1) -> Correspondence:
    """Scores for the rows and columns of a table that make the two as correlated as they can be.

    Args:
        x: A matrix, data frame or table of counts. Two factors, or "~ a + b" and `data`, are tabulated.
        nf: How many sets of scores to find. The sign of each is arbitrary.

    Returns:
        `cor`; `rscore` and `cscore`, which are matrices if `nf` is above 1; and the table, `Freq`.
        `biplot` shows the first two sets, scaled for `type` "symmetric", "rows" or "columns".

    >>> from rlike import caith
    >>> round(corresp(caith, nf=2).cor, 3)
    [1] 0.446 0.173
    """
    frequencies = _labelled_table(x)
    counts, count = frequencies.doubles(), as_count(nf, "nf", 1, min(frequencies.shape))
    if (counts < 0).any() or (counts != np.floor(counts)).any():
        warn("negative or non-integer entries in table")
    if min(counts.sum(axis=0).min(), counts.sum(axis=1).min()) <= 0:
        raise RError("empty row or column in table")
    with failing_as("cannot decompose the table"):
        # Greenacre (1984), Theory and Applications of Correspondence Analysis, chapter 4.
        shares = counts / counts.sum()
        rows, columns = shares.sum(axis=1), shares.sum(axis=0)
        expected = np.outer(rows, columns)
        left, correlations, right = _leading_axes((shares - expected) / np.sqrt(expected), count)
    rscore, cscore = (
        Array(scores[:, :count], (labels, None)) if count > 1 else Vector(scores[:, 0].copy(), labels)
        for scores, labels in zip(
            (left / np.sqrt(rows)[:, None], (right / np.sqrt(columns)).T), frequencies.dimnames
        )
    )
    return Correspondence(
        {"cor": Vector(correlations[:count]), "rscore": rscore, "cscore": cscore, "Freq": frequencies}
    )


def _leading_axes(x: Floats, count: int) -> tuple[Floats, Floats, Floats]:
    """At least `count` singular values and vectors. Those of a large table come from its cross-products."""
    if min(x.shape) > _MOST_CATEGORIES_FOR_SVD:
        tall = x if len(x) >= x.shape[1] else x.T
        with one_blas_thread():
            squares, short = lapack.symmetric_eigen(tall.T @ tall, count)
        # Squaring loses the digits of the small ones.
        if squares[-1] > 1e-4 * squares[0] > 0:
            long = tall @ short / (values := np.sqrt(squares))
            return (long, values, short.T) if tall is x else (short, values, long.T)
    return lapack.svd(x)


@method(corresp, Factor)
def _of_factors(x: Factor, y: Any, nf: Any = 1) -> Correspondence:
    return corresp(table(x=x, y=y), nf)


@method(corresp, str)
def _of_formula(formula: Any, data: Any = None, nf: Any = 1) -> Correspondence:
    model = read_formula(formula, data)
    if model.response is not None or len(model.predictors) != 2:
        raise RError("the formula must have no left side, and two factors on its right")
    return corresp(table(model.predictors), nf)


def _labelled_table(x: Any) -> Array:
    """A copy, with names for its rows, columns and sides."""
    matrix = numeric_matrix(x)
    if matrix.was_vector:
        raise RError("'x' must be a two-way table, but is a vector")
    require_finite_entries(matrix, "x")
    counts = as_matrix(x).copy()
    if not counts.has_dimnames:
        labels = map(numbered_labels, counts.shape, ("R ", "C "))
        counts.dimnames, counts.axis_names = tuple(labels), ("Row", "Col")
    elif counts.axis_names is None or not all(counts.axis_names):
        counts.axis_names = ("Row", "Column")
    return counts


@method(render, Correspondence)
def _render(x: Correspondence, **options: Any) -> str:
    correlations = " ".join(padded(number_cells(x.cor.doubles(), **options)))
    return f"First canonical correlation(s): {correlations} \n" + "".join(
        f"\n {title} scores:\n{render(scores)}"
        for title, scores in zip(x.Freq.axis_names or (), (x.rscore, x.cscore))
    )


@method(biplot, Correspondence)
def _biplot(x: Correspondence, type: Any = "symmetric", **options: Any) -> None:
    kind = as_choice(type, "type", ("symmetric", "rows", "columns"))
    if len(x.cor) < 2:
        raise RError("a biplot needs two sets of scores: fit again with nf=2")
    sides = []
    for scores, is_scaled in ((x.rscore, kind != "columns"), (x.cscore, kind != "rows")):
        matrix = numeric_matrix(scores)
        scaled = matrix.data[:, :2] * (x.cor.doubles()[:2] if is_scaled else 1)
        sides.append(Array(scaled, (matrix.row_names, ("", ""))))
    biplot(*sides, **overridden({"var_axes": False}, options))
    points(0, 0, pch=3, cex=3)


@method(plot, Correspondence)
def _plot(x: Correspondence, scale: Any = 1, **options: Any) -> None:
    if len(x.cor) > 1:
        return _biplot(x, **options)
    across, up = x.cscore.doubles(), x.rscore.doubles()
    cells_x, cells_y = np.repeat(across, len(up)), np.tile(up, len(across))
    frame: dict[str, Any] = {"xlim": _beyond(across, 0.2), "ylim": _beyond(up, 0.2), "pch": 3}
    frame.update(zip(("ylab", "xlab"), x.Freq.axis_names or ()))
    plot(cells_x, cells_y, **overridden(frame, options))
    radii = np.sqrt(x.Freq.doubles().ravel(order="F").clip(0))
    largest = float(par("pin").doubles().min()) / 20 * as_number(scale, "scale")
    symbols(cells_x, cells_y, circles=radii, inches=largest, add=True)
    text(across, np.full(len(across), _beyond(up, 0.1)[0]), labels=x.cscore.r_names)
    text(np.full(len(up), _beyond(across, 0.1)[0]), up, labels=x.rscore.r_names, adj=1)


def _beyond(scores: Floats, share: float) -> Floats:
    """Their range, widened at each end by a share of itself."""
    margin = share * np.ptp(scores)
    return np.array([scores.min() - margin, scores.max() + margin])
