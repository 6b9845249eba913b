"""Text inside the plot, and the room it takes."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.coordinates import at_formula, read_xy
from rlike.graphics.engine.devices import current_device
from rlike.graphics.engine.inputs import default, is_text, number, numbers, recycle, typed
from rlike.graphics.engine.lettering import Font, Label, as_labels
from rlike.graphics.engine.marks import draw_text
from rlike.graphics.engine.parameters import checked
from rlike.language import export, method
from rlike.language.code import Expression, Language
from rlike.values import RError, Vector
from rlike.values.inputs import as_choice, refuse_arguments
from rlike.values.interop.from_python import unboxed

# For each `pos`, the direction in which the label moves and how it is then aligned.
_POSITIONS = {
    1: ((0, -1), (0.5, 5 / 6)),
    2: ((-1, 0), (1.0, 1 / 3)),
    3: ((0, 1), (0.5, 0.0)),
    4: ((1, 0), (0.0, 1 / 3)),
}


@export(generic=True, invisible=True, quoting=True, masks=("subset", "..."), traits=("unlabelled",))
@typed
def text(
    x: Any, y: Any = None, labels: Any = None, adj: Any = None, pos: Any = None, offset: float = 0.5,
    vfont: Any = None, cex: Any = 1, col: Any = None, font: Any = None, **pars: Any,
) -> None:  # fmt: skip
    """Write labels at points, or below, left of, above or right of them (`pos` 1 to 4).

    A label is literal text unless it comes from `expression` or `bquote`.
    """
    refuse_arguments("text", vfont=vfont is not None)
    if labels is None and y is not None and (isinstance(y, Expression | Language) or is_text(y)):
        y, labels = None, y
    canvas, xy = Canvas(pars), read_xy(x, y, recycles=True)
    texts = as_labels(default(labels, range(1, len(xy.x) + 1)), "labels")
    if not len(xy.x):
        return
    if not texts:
        raise RError("'labels' is empty")
    n = max(len(xy.x), len(texts))
    places = recycle(canvas.placed(xy.x, xy.y), n)
    colours = recycle(canvas.colours(default(col, canvas.par["col"])), n)
    sizes, faces, sides = (
        recycle(values if len(values := numbers(given, name)) else np.array([usual]), n)
        for given, name, usual in ((cex, "cex", 1), (font, "font", canvas.par["font"]), (pos, "pos", 0))
    )
    if pos is not None and not np.isin(sides, list(_POSITIONS)).all():
        raise RError("'pos' must be 1 (below), 2 (left), 3 (above) or 4 (right)")
    distance = number(offset, "offset") * canvas.device.char_height * canvas.device.par["cex"]
    as_given = (0, 0), _alignment(default(adj, canvas.par["adj"]))
    for i in np.flatnonzero(np.isfinite(places).all(axis=1) & (sizes > 0) & np.isfinite(sizes)).tolist():
        if label := texts[i % len(texts)]:
            (across, up), alignment = _POSITIONS.get(sides[i], as_given)
            transform = canvas.shifted(canvas.ax.transData, across * distance, up * distance)
            lettering, rotation = canvas.font(sizes[i], faces[i]), canvas.par["srt"]
            draw_text(canvas, label, tuple(places[i]), transform, lettering, colours[i], alignment, rotation)


method(text, str)(at_formula(text))


@export
def strwidth(s: Any, units: str = "user", cex: Any = None, font: Any = None, *, family: Any = None) -> Any:
    """The width of each label in "user" coordinates, shares of the "figure", or "inches"."""
    return _measured(s, 0, units, cex, font, family)


@export
def strheight(s: Any, units: str = "user", cex: Any = None, font: Any = None, *, family: Any = None) -> Any:
    """The height of each label, in the units of `strwidth`."""
    return _measured(s, 1, units, cex, font, family)


def _measured(s: Any, axis: int, units: str, cex: Any, face: Any, family: Any) -> Any:
    device, units = current_device(), as_choice(units, "units", ("user", "figure", "inches"))
    par = device.par
    size = par["ps"] * par["cex"] * number(default(cex, 1), "cex", 0)
    face = checked("font", default(face, par["font"]))
    family = checked("family", default(family, par["family"]))
    font = Font(size, face, family, par["lheight"])
    inches = np.array([font.extent(label or Label(""))[axis] for label in as_labels(s, "s")], dtype=float)
    if units == "user":
        inches *= Canvas({}).per_inch[axis]
    elif units == "figure":
        inches /= device.regions().figure.size[axis]
    return unboxed(Vector(inches), s)


def _alignment(adj: Any) -> tuple[float, float | None]:
    values = numbers(adj, "adj").tolist()
    if not values:
        raise RError("'adj' is empty")
    return values[0] if np.isfinite(values[0]) else 0.5, values[1] if np.isfinite(values[1:2]).any() else None
