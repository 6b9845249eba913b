"""Scatterplot matrices."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.inputs import (
    Pars,
    data_matrix,
    default,
    finite_range,
    for_frame,
    number,
    numbers,
    typed,
    without,
)
from rlike.graphics.engine.lettering import Label, as_labels
from rlike.graphics.engine.par import changed_parameters, par
from rlike.graphics.engine.window import log_axes, start_plot
from rlike.graphics.primitives.axes import axis, box
from rlike.graphics.primitives.points_lines import points
from rlike.graphics.primitives.text import text
from rlike.graphics.primitives.titles import mtext
from rlike.language import export, method
from rlike.modelling.model_frame import read_formula
from rlike.numeric.arrays import Floats
from rlike.values import RError, RStops, Vector
from rlike.values.inputs import refuse_arguments
from rlike.values.spelling import python_name
from rlike.values.types.vector import numbered_labels

Panel = Callable[..., Any] | None


@export(generic=True, invisible=True, quoting=True, masks=("subset",))
@typed
def pairs(
    x: Any, labels: Any = None, panel: Panel = points, *unnamed: Any, horInd: Any = None, verInd: Any = None,
    lower_panel: Any = ..., upper_panel: Any = ..., diag_panel: Panel = None, text_panel: Any = ...,
    label_pos: float | None = None, line_main: float = 3, cex_labels: Any = None, font_labels: Any = 1,
    row1attop: bool = True, gap: float = 1, log: str = "", main: Any = None, oma: Any = None, **pars: Any,
) -> None:  # fmt: skip
    """Plot each column of a matrix or data frame against each other one.

    A panel is a function of x, y and the graphical parameters; None leaves its triangle empty.
    `diag_panel` is a function of one column.
    """
    refuse_arguments("pairs", ax=pars.get("ax") is not None, **{"...": bool(unnamed)})
    # Beside unnamed arguments, as from do.call, these keep R's spelling.
    pars = {python_name(name): value for name, value in pars.items()}
    columns, names = _columns(x)
    texts = as_labels(default(labels, names), "labels")
    rows, across = _chosen(horInd, "horInd", len(columns)), _chosen(verInd, "verInd", len(columns))
    lower, upper = (panel if given is ... else given for given in (lower_panel, upper_panel))
    write = text if text_panel is ... else text_panel
    if not all(each is None or callable(each) for each in (lower, upper, diag_panel, write)):
        raise RError("'panel' and each argument that ends in '_panel' must be a function or None")
    shape, alternates = (len(rows), len(across)), lower is not None and upper is not None
    frame, style = Canvas.known(for_frame(pars)), without(pars, "xlim", "ylim", "asp")
    label_height = default(label_pos, 0.5 if diag_panel is None else 5 / 6)

    def draw_cell(row: int, column: int) -> None:
        i, j = rows[row], across[column]
        _start_panel(columns[j], columns[i], pars, log)
        draw = diag_panel if i == j else lower if (i > j) == row1attop else upper
        if draw is not None or i == j:
            box(**frame)
            for side in _sides_with_axes(row, column, shape, row1attop, alternates):
                axis(side, **frame)
        if draw is not None:
            draw(*(Vector(columns[k]) for k in ([j] if i == j else [j, i])), **style)
        if i == j and write is not None and texts:
            _name_panel(write, texts, i, label_height, cex_labels, font_labels)

    oma = default(oma, (4, 4, 4 if main is None else 6, 4))
    with changed_parameters(mfcol=shape, mar=[number(gap, "gap", 0) / 2] * 4, oma=oma):
        for column, row in itertools.product(range(shape[1]), range(shape[0])[:: 1 if row1attop else -1]):
            draw_cell(row, column)
        if main is not None:
            look = {part: Canvas(frame).par[f"{part}_main"] for part in ("cex", "font", "col")}
            mtext(main, side=3, line=line_main, outer=True, at=0.5, **look)


@method(pairs, str)
def _pairs_formula(
    formula: str, data: Any = None, *, subset: Any = None, na_action: Any = "na.pass", **pars: Any
) -> None:
    pairs(read_formula(formula, data, subset, na_action).frame, **pars)


def _columns(x: Any) -> tuple[list[Floats], Any]:
    matrix = data_matrix(x)
    n = matrix.data.shape[1]
    if n < 2:
        raise RStops("'x' must have at least two columns")
    return list(matrix.data.T), default(matrix.column_names, numbered_labels(n, "var "))


def _chosen(given: Any, name: str, n: int) -> list[int]:
    if given is None:
        return list(range(n))
    return [int(number(each, name, 1, n)) - 1 for each in numbers(given, name)]


def _start_panel(x: Floats, y: Floats, pars: Pars, log: str) -> None:
    xlim, ylim = (
        finite_range(values, "x", values > 0 if is_log else None) if pars.get(name) is None else pars[name]
        for values, name, is_log in zip((x, y), ("xlim", "ylim"), log_axes(log))
    )
    start_plot(xlim, ylim, Canvas.known(pars) | {"asp": pars.get("asp")}, log)


def _sides_with_axes(
    row: int, column: int, shape: tuple[int, int], row1attop: bool, alternates: bool
) -> list[int]:
    """Axes alternate between opposite sides of the array, unless one triangle is empty."""
    wanted = {
        3 if row1attop else 1: row == 0 and (column % 2 == 1 or not alternates),
        1 if row1attop else 3: row == shape[0] - 1 and (column % 2 == 0 or not alternates),
        2: column == 0 and (row % 2 == 1 or not alternates),
        4: column == shape[1] - 1 and (row % 2 == 0 or not alternates),
    }
    return [side for side, is_wanted in wanted.items() if is_wanted]


def _name_panel(
    write: Callable[..., Any], texts: list[Label | None], i: int, height: float, cex: Any, font: Any
) -> None:
    canvas = Canvas({})
    if cex is None:
        widest = max(canvas.font().extent(each or Label("")).width for each in texts)
        cex = np.clip(0.9 * canvas.size[0] / max(widest, 1e-9), 0.8, 2)
    if write is text:
        x, y = canvas.from_inches(canvas.size * (0.5, height))
        text(x, y, [texts[i % len(texts)]], cex=cex, font=font)
    else:
        par(usr=(0, 1, 0, 1), xlog=False, ylog=False)
        write(0.5, height, (texts[i % len(texts)] or Label("")).text, cex=cex, font=font)
