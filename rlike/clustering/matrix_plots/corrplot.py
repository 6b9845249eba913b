"""A correlation matrix as a grid of coloured marks, as in Wei and Simko's corrplot package."""

from __future__ import annotations

import itertools
from typing import Any

import numpy as np

from rlike.base.frames.cbind_rbind import rbind
from rlike.base.linalg.as_dist import as_dist
from rlike.base.linalg.decompositions import eigen
from rlike.base.vectors.ordering import order as r_order
from rlike.clustering.matrix_plots.corrplot_cells import draw_key, draw_marks
from rlike.clustering.trees.hclust import cutree, hclust
from rlike.graphics.colour.brewer import SCHEMES
from rlike.graphics.colour.palettes import colorRampPalette
from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.inputs import default, finite_range, is_logical, numbers, typed
from rlike.graphics.engine.par import changed_parameters
from rlike.graphics.engine.window import plot_window, start_plot
from rlike.graphics.primitives.points_lines import points
from rlike.graphics.primitives.shapes import rect
from rlike.graphics.primitives.text import strwidth, text
from rlike.graphics.primitives.titles import title as draw_title
from rlike.language import export
from rlike.numeric.arrays import Bools, Floats, Ints
from rlike.numeric.execution.memory import require_memory
from rlike.printing.cells import number_cell
from rlike.stats.inference.cor_test import cor_test
from rlike.values import Array, DataFrame, List, RError, Vector, as_atomic
from rlike.values.indexing.extraction import field
from rlike.values.inputs import as_choice, as_count, numeric_matrix, numeric_vector
from rlike.values.types import storage
from rlike.values.types.vector import numbered_labels

_METHODS = ("circle", "square", "ellipse", "number", "shade", "color", "pie")
_ORDERS = ("original", "AOE", "FPC", "hclust", "alphabet")


def _ramp(name: Any, argument: str, category: str, n: Any) -> Vector:
    names = [name for name, scheme in SCHEMES.items() if scheme.category == category]
    colours = list(SCHEMES[as_choice(name, argument, names)].sizes[-1])
    if category == "div":
        colours[len(colours) // 2] = "#FFFFFF"
    return as_atomic(colorRampPalette(colours)(n))


@export(package="corrplot")
def COL1(sequential: Any = "Oranges", n: Any = 200) -> Vector:
    """`n` colours along a sequential ColorBrewer scheme."""
    return _ramp(sequential, "sequential", "seq", n)


@export(package="corrplot")
def COL2(diverging: Any = "RdBu", n: Any = 200) -> Vector:
    """`n` colours along a diverging ColorBrewer scheme, through white."""
    return _ramp(diverging, "diverging", "div", n)


def _ordering(corr: Array, how: str, linkage: Any) -> Ints:
    """By the angle of the first two eigenvectors (Friendly 2002), by the first, by a tree or by name."""
    if corr.shape[0] != corr.shape[1] or corr.is_na().any():
        raise RError(f"the order '{how}' needs a square 'corr' with no missing values")
    if how == "hclust":
        return hclust(as_dist(1 - corr), linkage).order.zero_based()
    if how == "alphabet":
        return r_order(corr.dimnames[0]).zero_based()
    first, second = eigen(corr).vectors.data[:, [0, min(1, len(corr.data) - 1)]].real.T
    with np.errstate(all="ignore"):
        return np.argsort(
            first if how == "FPC" else np.arctan(second / first) + np.pi * (first <= 0), kind="stable"
        )


@export(package="corrplot")
def cor_mtest(mat: Any, **options: Any) -> List:
    """`cor_test` of each pair of columns: matrices of `p`, `lowCI` and `uppCI`, for `corrplot(p_mat=)`."""
    matrix = numeric_matrix(mat, "mat")
    require_memory(3 * (count := matrix.data.shape[1]) ** 2, "the tests of 'mat'")
    tables = np.where(np.eye(count), np.array([0, 1, 1])[:, None, None], storage.NA_DOUBLE)
    for i, j in itertools.combinations(range(count), 2):
        test = cor_test(Vector(matrix.data[:, i]), Vector(matrix.data[:, j]), **options)
        found = np.r_[test.p_value, numeric_vector(field(test, "conf.int"), "conf.int")]
        tables[: len(found), i, j] = tables[: len(found), j, i] = found
    return List([Array(table, (matrix.column_names,) * 2) for table in tables], ("p", "lowCI", "uppCI"))


@export(invisible=True, prints=True, package="corrplot")
@typed
def corrplot(
    corr: Any, method: Any = "circle", type: Any = "full", col: Any = None, col_lim: Any = None,
    is_corr: bool = True, bg: Any = "white", title: Any = "", add: bool = False, diag: bool = True,
    outline: Any = False, mar: Any = (0, 0, 0, 0), addgrid_col: Any = None, addCoef_col: Any = None,
    addCoefasPercent: bool = False, order: Any = "original", hclust_method: Any = "complete",
    addrect: Any = None, rect_col: Any = "black", rect_lwd: Any = 2, tl_pos: Any = None, tl_cex: float = 1,
    tl_col: Any = "red", tl_offset: float = 0.4, tl_srt: float = 90, cl_pos: Any = None,
    cl_length: Any = None, cl_cex: float = 0.8, cl_ratio: float = 0.15, *, number_cex: float = 1,
    number_font: Any = 2, number_digits: Any = None, p_mat: Any = None, sig_level: float = 0.05,
    insig: Any = "pch", pch: Any = 4, pch_col: Any = "black", pch_cex: float = 3, na_label: Any = "?",
    na_label_col: Any = "black", **pars: Any,
) -> List:  # fmt: skip
    """Draw each correlation as a mark whose colour, and mostly size or shape, shows its value.

    Args:
        corr: A correlation matrix.
        method: "circle", "square", "ellipse", "number", "shade", "color" or "pie".
        type: "full", "upper" or "lower".
        is_corr: If False, any matrix is drawn, scaled to its range or to `col_lim`.
        order: "original", "AOE", "FPC", "alphabet", or "hclust" with `addrect` boxes round the clusters.
        tl_pos, cl_pos: Where the names ("lt", "ld", "td", "l", "d", "n") and the key ("r", "b", "n") go.
        addCoef_col: Write the values on the marks in this colour.
        p_mat, insig: P-values, and what a cell above `sig_level` gets: "pch", "blank", "p-value" or "n".

    Returns:
        The matrix as drawn, `corr`, and where each value went, `corrPos`.

    >>> drawn = corrplot(cor(mtcars), order="hclust")
    """
    method, type = as_choice(method, "method", _METHODS), as_choice(type, "type", ("full", "lower", "upper"))
    insig = as_choice(insig, "insig", ("pch", "p-value", "blank", "n"))
    matrix, how = numeric_matrix(corr, "corr"), as_choice(order, "order", _ORDERS)
    (n, m), (low, high) = matrix.data.shape, finite_range(matrix.data, "corr")
    if is_corr and max(-low, high) > 1 + 1e-8:
        raise RError("'corr' has values outside -1 to 1: use is_corr=False")
    names = default(matrix.row_names, numbered_labels(n)), default(matrix.column_names, numbered_labels(m))
    p = np.zeros((n, m)) if p_mat is None else numeric_matrix(p_mat, "p_mat").data
    if p.shape != (n, m):
        raise RError("'p_mat' must have the shape of 'corr'")
    table = Array(matrix.data.copy(), names)
    if how != "original":
        k = _ordering(table, how, hclust_method)
        table, p = Array(table.data[np.ix_(k, k)], [each[k] for each in names]), p[np.ix_(k, k)]
    limits = numbers(default(col_lim, (-1, 1) if is_corr else (low, high)), "col_lim", 2)
    if not (limits[0] <= low + 1e-8 and high - 1e-8 <= limits[1] and 0 < np.ptp(limits) < np.inf):
        raise RError("'col_lim' must be a range that covers the values of 'corr'")
    is_signed = is_corr or limits[0] < 0 < limits[1]
    colours = as_atomic(default(col, COL2() if is_signed else COL1("YlOrBr")), "col")
    if not len(colours):
        raise RError("'col' is empty")
    span = np.array([-1, 1]) * (1 if is_corr else np.abs(limits).max()) if is_signed else limits

    def colour_numbers(values: Floats) -> Ints:
        return (
            np.asarray((values - span[0]) / np.ptp(span) * len(colours))
            .astype(np.intp)
            .clip(0, len(colours) - 1)
        )

    i, j = np.indices((n, m))
    is_drawn = {"full": i >= 0, "lower": i >= j, "upper": i <= j}[type] & (diag | (i != j))
    j, i = np.nonzero(is_drawn.T)
    if not len(i):
        raise RError("no cell is left to draw")
    x, y, values, doubts = j + 1.0, n - i + 0.0, table.data[i, j], p[i, j] > sig_level
    names_at = _place(tl_pos, "tl_pos", {"full": "lt", "lower": "ld", "upper": "td"}[type], "lt ld td l d n")
    key_at = _place(cl_pos, "cl_pos", "b" if type == "lower" else "r", "r b n")
    grid = np.array([[x.min(), x.max()], [y.min(), y.max()]]) + np.array([-0.5, 0.5])
    key_depth = cl_ratio * np.ptp(grid[int(key_at == "b")])
    with changed_parameters(mar=mar):
        if not add:
            room = np.array([[0, key_depth * (key_at == "r")], [-key_depth * (key_at == "b"), 0]])
            _open(grid + 1.15 * room, table, names_at, tl_cex, tl_srt)
        rect(x - 0.5, y - 0.5, x + 0.5, y + 0.5, col=bg, border=False)
        shown = ~np.isnan(values) & ~(doubts & (insig == "blank"))
        fills = colours.take(colour_numbers(values[shown]))
        if method != "number" and shown.any():
            sizes = values / span[1] if is_signed else (values - span[0]) / np.ptp(span)
            border = ("black" if outline else fills) if is_logical(outline) else outline
            draw_marks(method, (x + 1j * y)[shown], sizes[shown].clip(-1, 1), fills, border)
        if method == "number" or addCoef_col is not None:
            digits = as_count(default(number_digits, 2 * (not addCoefasPercent)), "number_digits", maximum=15)
            texts = _number_texts(values[shown] * (100 if addCoefasPercent else 1), digits)
            _write(x, y, shown, texts, col=default(addCoef_col, fills), cex=number_cex, font=number_font)
        _write(x, y, np.isnan(values), na_label, col=na_label_col, cex=number_cex, font=number_font)
        if addgrid_col is not None or method not in ("color", "shade"):
            rect(x - 0.5, y - 0.5, x + 0.5, y + 0.5, border=default(addgrid_col, "grey"))
        if insig == "pch":
            points(x[doubts], y[doubts], pch=pch, col=pch_col, cex=pch_cex, lwd=2)
        elif insig == "p-value":
            _write(x, y, doubts, [number_cell(round(each, 2)) for each in p[i, j][doubts]], col=pch_col)
        if key_at != "n":
            first, last = colour_numbers(limits)
            count = as_count(
                default(cl_length, len(colours) + 1 if len(colours) <= 20 else 11), "cl_length", 1, 1000
            )
            start, depth = (grid[0, 1], key_depth) if key_at == "r" else (grid[1, 0], -key_depth)
            used = colours.take(np.arange(first, last + 1))
            draw_key(
                used,
                limits,
                tuple(grid[int(key_at == "r")]),
                start + 0.13 * depth,
                depth,
                key_at == "r",
                count,
                cl_cex,
            )
        _draw_names(
            table, i, j, names_at, tl_offset, tl_srt, {"col": tl_col, "cex": tl_cex, "xpd": True} | pars
        )
        draw_title(title, **pars)
        if addrect is not None and how == "hclust" and type == "full":
            groups = cutree(
                hclust(as_dist(1 - table), hclust_method), as_count(addrect, "addrect", 1, n)
            ).flat
            cuts = np.flatnonzero(np.diff(groups, prepend=0, append=0))
            rect(
                cuts[:-1] + 0.5,
                n - cuts[:-1] + 0.5,
                cuts[1:] + 0.5,
                n - cuts[1:] + 0.5,
                border=rect_col,
                lwd=rect_lwd,
            )
    rows, columns = (as_atomic(each) for each in table.dimnames)
    places = {"xName": columns.take(j), "yName": rows.take(i), "x": x, "y": y, "corr": values}
    places |= {} if p_mat is None else {"p.value": p[i, j]}
    return List({"corr": table, "corrPos": DataFrame(places), "arg": List({"type": type})})


@export(invisible=True, prints=True, package="corrplot")
def corrplot_mixed(
    corr: Any, lower: Any = "number", upper: Any = "circle", tl_pos: Any = "d", diag: Any = "n",
    bg: Any = "white", addgrid_col: Any = "grey", lower_col: Any = None, upper_col: Any = None,
    **options: Any,
) -> List:  # fmt: skip
    """`corrplot` with one method below the diagonal and another above. `diag` gives it to "l", "u" or "n"."""
    owner = as_choice(diag, "diag", ("n", "l", "u"))
    options |= {"bg": bg, "addgrid_col": addgrid_col}
    above = corrplot(corr, upper, "upper", upper_col, tl_pos="lt" if tl_pos == "lt" else "n", **options)
    options |= {"add": True, "cl_pos": "n"}
    if owner != "u":
        places = np.arange(1, min(above.corr.shape) + 1)
        rows = len(above.corr.data) + 1 - places
        rect(places - 0.5, rows - 0.5, places + 0.5, rows + 0.5, col=bg, border=addgrid_col)
    names_at = "n" if tl_pos == "lt" else tl_pos
    below = corrplot(corr, lower, "lower", lower_col, diag=owner == "l", tl_pos=names_at, **options)
    return List({"corr": above.corr, "corrPos": rbind(above.corrPos, below.corrPos)})


def _place(given: Any, argument: str, usual: str, choices: str) -> str:
    if is_logical(given):
        return usual if given else "n"
    return as_choice(default(given, usual), argument, choices.split())


def _number_texts(values: Floats, digits: int) -> list[str]:
    decimals = 0 if (values == np.round(values)).all() else digits
    return [f"{round(value, decimals) + 0.0:.{decimals}f}" for value in values]


def _write(x: Floats, y: Floats, where: Bools, labels: Any, **pars: Any) -> None:
    if where.any():
        text(x[where], y[where], labels, **pars)


def _open(limits: Floats, table: Array, names_at: str, cex: float, srt: float) -> None:
    """Square cells, as large as leaves room for the names on the left and above."""
    canvas = start_plot(limits[0], limits[1], {})
    left, above = (
        float(np.max(numbers(strwidth(names, "inches", cex), "tl_cex"))) + 0.15 for names in table.dimnames
    )
    inches = np.array(
        [
            left * (names_at not in "dn"),
            (above * abs(np.sin(np.radians(srt))) + 0.1) * (names_at in ("lt", "ld", "td")),
        ]
    )
    per_inch = (np.ptp(limits, axis=1) / np.maximum(canvas.size - inches - 0.2, canvas.size / 4)).max()
    room = np.array([[-inches[0] - 0.1, 0.1], [-0.1, inches[1] + 0.1]])
    xlim, ylim = limits + per_inch * room
    plot_window(xlim, ylim, asp=1, xaxs="i", yaxs="i")


def _draw_names(
    table: Array, i: Ints, j: Ints, where: str, offset: float, srt: float, style: dict[str, Any]
) -> None:
    n, (row_names, column_names) = len(table.data), map(as_atomic, table.dimnames)
    rows, columns = np.unique(i), np.unique(j)
    if where == "d":
        places = np.arange(min(table.shape))
        text(places + 1, n - places, row_names.take(places), **style)
    elif where != "n":
        starts = [j[i == row].min() if where == "td" else j.min() for row in rows]
        text(np.add(starts, 0.5), n - rows, row_names.take(rows), pos=2, offset=offset, **style)
    if where in ("lt", "ld", "td"):
        tops = [i[j == column].min() if where == "ld" else i.min() for column in columns]
        canvas = Canvas({})
        gap = offset * canvas.device.char_height * canvas.per_inch[1]
        adj = (0, 0.5) if srt else (0.5, 0)
        text(
            columns + 1, n + 0.5 + gap - np.array(tops), column_names.take(columns), srt=srt, adj=adj, **style
        )
