"""Scatterplot matrices."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.formula import read_formula
from rlike.graphics.axes import axis, box
from rlike.graphics.canvas import Canvas
from rlike.graphics.inputs import (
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
from rlike.graphics.lettering import Label, as_labels
from rlike.graphics.margins import mtext
from rlike.graphics.par import par
from rlike.graphics.series import points
from rlike.graphics.text import text
from rlike.graphics.window import log_axes, start_plot
from rlike.numeric.arrays import Floats
from rlike.values import RError, Vector, export, method
from rlike.values.inputs import refuse_arguments

Panel = Callable[..., Any] | None


@export(generic=True, invisible=True, quoting=True)
@typed
def pairs(
    x: Any,
    labels: Any = None,
    panel: Panel = points,
    *unnamed: Any,
    horInd: Any = None,
    verInd: Any = None,
    lower_panel: Any = ...,
    upper_panel: Any = ...,
    diag_panel: Panel = None,
    text_panel: Any = ...,
    label_pos: float | None = None,
    line_main: float = 3,
    cex_labels: Any = None,
    font_labels: Any = 1,
    row1attop: bool = True,
    gap: float = 1,
    log: str = "",
    main: Any = None,
    oma: Any = None,
    **pars: Any,
) -> None:
    """Plot each column of a matrix or data frame against each other one.

    A panel is a function of x, y and the graphical parameters; None leaves its triangle empty.
    `diag_panel` is a function of one column.
    """
    refuse_arguments("pairs", ax=pars.get("ax") is not None, **{"...": bool(unnamed)})
    columns, names = _columns(x)
    texts = as_labels(default(labels, names), "labels")
    rows, across = (
        _chosen(given, name, len(columns)) for given, name in ((horInd, "horInd"), (verInd, "verInd"))
    )
    panels = {
        -1: panel if upper_panel is ... else upper_panel,
        0: diag_panel,
        1: panel if lower_panel is ... else lower_panel,
    }
    if not all(each is None or each is ... or callable(each) for each in (*panels.values(), text_panel)):
        raise RError("'panel' and each argument that ends in '_panel' must be a function or None")
    oma = default(oma, (4, 4, 4 if main is None else 6, 4))
    before = par("mfrow", "cex", "mex", "mar", "oma")
    par(mfrow=(len(rows), len(across)), mar=[number(gap, "gap", 0) / 2] * 4, oma=oma)
    try:
        for row, i in list(enumerate(rows))[:: 1 if row1attop else -1]:
            for column, j in enumerate(across):
                _start_panel(columns[j], columns[i], pars, log)
                draw = panels[int(np.sign(i - j)) * (1 if row1attop else -1)]
                if draw is None and i != j:
                    continue
                box(**Canvas.known(for_frame(pars)))
                _outer_axes(
                    row,
                    column,
                    (len(rows), len(across)),
                    row1attop,
                    None not in (panels[1], panels[-1]),
                    pars,
                )
                if draw is not None:
                    draw(
                        *map(Vector, [columns[j]] if i == j else [columns[j], columns[i]]),
                        **without(pars, "xlim", "ylim", "asp"),
                    )
                if i == j and text_panel is not None and texts:
                    height = default(label_pos, 0.5 if diag_panel is None else 5 / 6)
                    _name_panel(
                        text if text_panel is ... else text_panel, texts, i, height, cex_labels, font_labels
                    )
        if main is not None:
            style = Canvas(Canvas.known(for_frame(pars))).par
            mtext(
                main,
                3,
                line_main,
                True,
                0.5,
                cex=style["cex_main"],
                font=style["font_main"],
                col=style["col_main"],
            )
    finally:
        par(before)


@method(pairs, str)
def _pairs_formula(
    formula: str, data: Any = None, *, subset: Any = None, na_action: Any = "na.pass", **pars: Any
) -> None:
    pairs(read_formula(formula, data, subset, na_action).frame, **pars)


def _columns(x: Any) -> tuple[list[Floats], Any]:
    matrix = data_matrix(x)
    n = matrix.data.shape[1]
    if n < 2:
        raise RError("'x' must have at least two columns")
    return list(matrix.data.T), default(matrix.column_names, [f"var {j}" for j in range(1, n + 1)])


def _chosen(given: Any, name: str, n: int) -> list[int]:
    return (
        list(range(n))
        if given is None
        else [int(number(each, name, 1, n)) - 1 for each in numbers(given, name)]
    )


def _start_panel(x: Floats, y: Floats, pars: Pars, log: str) -> None:
    xlim, ylim = (
        finite_range(values, "x", values > 0 if is_log else None) if pars.get(name) is None else pars[name]
        for values, name, is_log in zip((x, y), ("xlim", "ylim"), log_axes(log))
    )
    start_plot(xlim, ylim, Canvas.known(pars) | {"asp": pars.get("asp")}, log)


def _outer_axes(
    row: int, column: int, shape: tuple[int, int], row1attop: bool, alternates: bool, pars: Pars
) -> None:
    """Axes alternate between opposite sides of the array, unless one triangle is empty."""
    wanted = {
        3 if row1attop else 1: row == 0 and (column % 2 == 1 or not alternates),
        1 if row1attop else 3: row == shape[0] - 1 and (column % 2 == 0 or not alternates),
        2: column == 0 and (row % 2 == 1 or not alternates),
        4: column == shape[1] - 1 and (row % 2 == 0 or not alternates),
    }
    for side in filter(wanted.__getitem__, wanted):
        axis(side, **Canvas.known(for_frame(pars)))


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
