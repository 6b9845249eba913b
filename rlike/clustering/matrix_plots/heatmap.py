"""A matrix as colours, with its rows and columns in the order of their dendrograms."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.base.frames.by import reorder
from rlike.base.linalg.margins import rowMeans
from rlike.base.linalg.matrices import t
from rlike.base.linalg.scale import scale as standardised
from rlike.base.vectors.sequences import rev
from rlike.clustering.dist import dist
from rlike.clustering.trees.dendrogram import as_dendrogram, order_dendrogram
from rlike.clustering.trees.hclust import hclust
from rlike.graphics.engine.inputs import default, is_absent, is_logical, numbers, typed
from rlike.graphics.engine.par import changed_parameters, layout, par
from rlike.graphics.engine.window import plot_new
from rlike.graphics.plots.image import image
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.axes import axis
from rlike.graphics.primitives.titles import mtext, title
from rlike.language import export
from rlike.numeric.arrays import Ints
from rlike.values import Array, List, RError, RStops, Vector, as_atomic, as_value
from rlike.values.inputs import as_choice, numeric_matrix
from rlike.values.types.vector import Labels, numbered_labels, positions_from

_SIDE_BAR, _BODY = 0.2, 4


@export(invisible=True, prints=True, calls=True, lazy=("add_expr",))
@typed
def heatmap(
    x: Any, Rowv: Any = None, Colv: Any = None, distfun: Any = dist, hclustfun: Any = hclust,
    reorderfun: Any = reorder, add_expr: Callable[[], Any] | None = None, symm: bool = False,
    revC: bool | None = None, scale: Any = None, na_rm: bool = True, margins: Any = (5, 5),
    ColSideColors: Any = None, RowSideColors: Any = None, cexRow: float | None = None,
    cexCol: float | None = None, labRow: Any = None, labCol: Any = None, main: Any = None, xlab: Any = None,
    ylab: Any = None, keep_dendro: bool = False, **pars: Any,
) -> List:  # fmt: skip
    """Draw `x` with a dendrogram beside it and one above.

    Args:
        x: A matrix or data frame of numbers.
        Rowv, Colv: A dendrogram, weights to reorder one by (by default the means), or NA for none.
            `Colv="Rowv"`, the default with `symm`, treats the columns as the rows.
        scale: Standardise each "row" (the default unless `symm`), each "column", or "none", for the colours.
        ColSideColors, RowSideColors: A colour for each column or row, drawn as a bar.
        pars: Arguments of `image`, such as `col`.

    Returns:
        The orders `rowInd` and `colInd`, and with `keep_dendro` the dendrograms `Rowv` and `Colv`.

    >>> heatmap(USArrests, scale="column").colInd
    [1] 1 4 3 2
    """
    matrix = numeric_matrix(x)
    table, (n, m), (below, beside) = matrix.to_array(), matrix.data.shape, numbers(margins, "margins", 2)
    if min(n, m) < 2:
        raise RStops("'x' must have at least 2 rows and 2 columns")
    if add_expr is not None and not callable(add_expr):
        raise RError("'add_expr' must be a function of no arguments, such as `lambda: abline(h=2.5)`")
    by = as_choice(default(scale, "none" if symm else "row"), "scale", ("row", "column", "none"))
    as_rows = (symm and Colv is None) or (isinstance(Colv, str) and Colv == "Rowv")
    if as_rows and n != m:
        raise RError("'x' must be square for its columns to be ordered as its rows")

    def tree_of(rows: Array, given: Any, argument: str) -> tuple[Any, Ints]:
        if given is not None and is_absent(given):
            return None, np.arange(len(rows.data))
        if given is None or "dendrogram" not in as_value(given).r_class:
            distances = as_function(distfun, "distfun")(rows)
            tree = as_dendrogram(as_function(hclustfun, "hclustfun")(distances))
            if given is None or not is_logical(given) or given:
                weights = rowMeans(rows, na_rm) if given is None or is_logical(given) else given
                tree = as_function(reorderfun, "reorderfun")(tree, weights)
            given = tree
        if len(order := order_dendrogram(given).zero_based()) != len(rows.data):
            raise RError(f"'{argument}' has {len(order)} leaves, where {len(rows.data)} are needed")
        return given, order

    row_tree, rows = tree_of(table, Rowv, "Rowv")
    column_tree, columns = (row_tree, rows) if as_rows else tree_of(t(table), Colv, "Colv")
    shown = table if by == "none" else standardised(table) if by == "column" else t(standardised(t(table)))
    flips = default(revC, as_rows)
    upwards = rows[::-1] if flips else rows
    row_tree = rev(row_tree) if flips and row_tree is not None else row_tree
    with changed_parameters(mfrow=(1, 1), mar=(0, 0, 0, 0), xpd=False):
        _divide_page(row_tree, column_tree, RowSideColors, ColSideColors, main)
        if RowSideColors is not None:
            par(mar=(below, 0, 0, 0.5))
            image(np.arange(n)[None, :], col=_in_order(RowSideColors, upwards, "RowSideColors"), axes=False)
        if ColSideColors is not None:
            par(mar=(0.5, 0, 0, beside))
            image(np.arange(m)[:, None], col=_in_order(ColSideColors, columns, "ColSideColors"), axes=False)
        par(mar=(below, 0, 0, beside))
        cells = shown.data[np.ix_(upwards, columns)].T
        image(np.arange(1, m + 1), np.arange(1, n + 1), cells, axes=False, xlab="", ylab="", **pars)
        _label(1, _names(labCol, matrix.column_names, m).take(columns), cexCol, xlab, below)
        _label(4, _names(labRow, matrix.row_names, n).take(upwards), cexRow, ylab, beside)
        if add_expr is not None:
            add_expr()
        par(mar=(below, 0, 0, 0))
        _draw_tree(row_tree, horiz=True, yaxs="i")
        par(mar=(0, 0, int(main is not None), beside))
        _draw_tree(column_tree, xaxs="i")
        title(main, cex_main=1.5 * 1.2, xpd=None)
    trees = (row_tree, column_tree) if keep_dendro else (None, None)
    return List([positions_from(rows), positions_from(columns), *trees], ["rowInd", "colInd", "Rowv", "Colv"])


def _divide_page(row_tree: Any, column_tree: Any, row_bar: Any, column_bar: Any, main: Any) -> None:
    """Panels in the order of drawing: the side bars, the matrix, and the two trees."""
    widths = [0.05 if row_tree is None else 1, *[_SIDE_BAR] * (row_bar is not None), _BODY]
    top = (0.05 if column_tree is None else 1) + 0.2 * (main is not None)
    heights = [top, *[_SIDE_BAR] * (column_bar is not None), _BODY]
    places = (
        [(-1, 1)] * (row_bar is not None)
        + [(1, -1)] * (column_bar is not None)
        + [(-1, -1), (-1, 0), (0, -1)]
    )
    cells = np.zeros((len(heights), len(widths)))
    for panel, place in enumerate(places, 1):
        cells[place] = panel
    layout(cells, widths, heights, respect=True)


def _in_order(colours: Any, order: Ints, argument: str) -> Vector:
    given = as_atomic(colours, argument)
    if len(given) != len(order):
        raise RError(f"'{argument}' must have {len(order)} colours, but has {len(given)}")
    return given.take(order)


def _names(given: Any, own: Labels, count: int) -> Vector:
    return as_atomic(default(given, default(own, numbered_labels(count))), "labRow or labCol")


def _label(side: int, names: Vector, cex: float | None, heading: Any, margin: float) -> None:
    size = default(cex, 0.2 + 1 / math.log10(len(names)))
    labels = ["" if name is None else name for name in names.texts()]
    axis(side, np.arange(1, len(names) + 1), labels, las=2, line=-0.5, tick=False, cex_axis=size)
    if heading is not None:
        mtext(heading, side, margin - 1.25)


def _draw_tree(tree: Any, **options: Any) -> None:
    if tree is None:
        plot_new()
    else:
        plot(tree, axes=False, leaflab="none", **options)
