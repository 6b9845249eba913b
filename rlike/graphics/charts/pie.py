"""Pie charts."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.engine.inputs import default, element, for_frame, number, typed
from rlike.graphics.engine.lettering import as_labels
from rlike.graphics.engine.window import start_plot
from rlike.graphics.primitives.points_lines import lines
from rlike.graphics.primitives.shapes import polygon
from rlike.graphics.primitives.text import text
from rlike.graphics.primitives.titles import title
from rlike.language import export
from rlike.values import as_atomic
from rlike.values.inputs import as_weights, numeric_vector
from rlike.values.types.vector import numbered_labels

_PASTELS = ("white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk")


@export(invisible=True, prints=True)
@typed
def pie(
    x: Any, labels: Any = None, edges: float = 200, radius: float = 0.8, clockwise: bool = False,
    init_angle: float | None = None, density: Any = None, angle: Any = 45, col: Any = None,
    border: Any = None, lty: Any = None, main: Any = None, ax: Any = None, **pars: Any,
) -> None:  # fmt: skip
    """Draw a slice for each value, labelled by its name, starting `init_angle` degrees from 3 o'clock."""
    sizes, corners = as_weights(x, "x", len(numeric_vector(x))), number(edges, "edges", 1, 1e5)
    names = as_labels(default(labels, default(as_atomic(x).r_names, numbered_labels(len(sizes)))), "labels")
    bounds = np.append(0, np.cumsum(sizes) / sizes.sum())
    start = np.radians(default(init_angle, 90 * clockwise))
    canvas = start_plot((-1, 1), (-1, 1), {"asp": 1, "ax": ax})

    def on_rim(shares: Any) -> Any:
        return radius * np.exp(1j * (start + (-2 if clockwise else 2) * np.pi * shares))

    fills = default(col, _PASTELS if density is None else canvas.par["fg"])
    for i, ends in enumerate(zip(bounds, bounds[1:])):
        outline = np.append(on_rim(np.linspace(*ends, max(int(corners * np.ptp(ends)), 2))), 0)
        style = {"density": density, "angle": angle, "border": border, "col": fills, "lty": lty}
        polygon(outline.real, outline.imag, **{name: element(value, i) for name, value in style.items()})
        if i < len(names) and (name := names[i]) and name.text:
            tick = on_rim(np.mean(ends)) * np.array([1, 1.05, 1.1])
            lines(tick.real[:2], tick.imag[:2])
            text(tick.real[2], tick.imag[2], [name], adj=int(tick.real[2] < 0), **{"xpd": True} | pars)
    title(main=main, **for_frame(pars))
