"""A scatterplot in which points that coincide grow petals."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.coordinates import formula_xy, read_xy
from rlike.graphics.engine.inputs import default, typed
from rlike.graphics.plots.scatterplot import scatterplot
from rlike.graphics.primitives.points_lines import points
from rlike.graphics.primitives.shapes import segments
from rlike.language import export, method
from rlike.language.call_sites import argument_text
from rlike.language.code import formula_of


@export(generic=True, invisible=True, quoting=True, paired=("x", "y"))
@typed
def sunflowerplot(
    x: Any, y: Any = None, *, add: bool = False, pch: Any = 16, cex: float = 0.8, cex_fact: float = 1.5,
    col: Any = None, size: float = 1 / 8, seg_col: Any = 2, seg_lwd: Any = 1.5, **pars: Any,
) -> None:  # fmt: skip
    """Draw a petal `size` inches long for each of the points at one place (Cleveland and McGill 1984)."""
    xy = read_xy(x, y, argument_text("x"), argument_text("y"))
    if not add:
        scatterplot(xy, "x", type="n", **pars)
    pairs = np.column_stack([xy.x, xy.y])
    places, counts = np.unique(pairs[np.isfinite(pairs).all(axis=1)], axis=0, return_counts=True)
    points(*places.T, pch=pch, cex=np.where(counts > 1, cex / (cex_fact or 1), cex), col=default(col, 1))
    if len(crowded := np.flatnonzero(counts > 1)):
        canvas, centres = Canvas({}), np.repeat(places[crowded], counts[crowded], axis=0)
        angles = 2 * np.pi * np.concatenate([np.arange(count) / count for count in counts[crowded]])
        tips = canvas.from_inches(
            canvas.to_inches(centres) + size * np.column_stack([np.sin(angles), np.cos(angles)])
        )
        segments(centres[:, 0], centres[:, 1], tips[:, 0], tips[:, 1], col=seg_col, lwd=seg_lwd)


@method(sunflowerplot, str)
def _of_formula(formula: str, data: Any = None, *, subset: Any = None, **pars: Any) -> None:
    x, y, pars = formula_xy(formula, data, subset, pars)
    up, _, across = formula_of(formula).text().partition(" ~ ")
    titled: dict[str, Any] = {"xlab": across, "ylab": up} | pars
    sunflowerplot(x, y, **titled)
