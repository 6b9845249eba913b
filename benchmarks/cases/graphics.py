"""Drawing and saving a 480 x 480 PNG. The answer compared is the plot's limits."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import rlike
from benchmarks.case import Case, Peer

# matplotlib's nearest markers to pch 1 to 3, and the first colours of R's palette.
MARKERS = ("o", "^", "+")
COLOURS = np.array(["black", "#DF536B", "#61D04F", "#2297E6"])


def in_r(code: str) -> str:
    return f"file <- tempfile(); png(file); {code}; usr <- par('usr'); dev.off(); unlink(file); usr"


def with_rlike(draw: Callable[..., None]) -> Callable[..., Any]:
    def run(**inputs: Any) -> Any:
        with tempfile.TemporaryDirectory() as folder:
            rlike.png(Path(folder, "figure.png"))
            draw(**inputs)
            usr = rlike.par("usr")
            rlike.dev_off()
        return usr

    return run


def with_matplotlib(name: str, draw: Callable[..., None]) -> Peer:
    def run(**inputs: Any) -> None:
        import matplotlib.pyplot as plt

        figure, ax = plt.subplots(figsize=(480 / 72, 480 / 72), dpi=72)
        draw(ax, **inputs)
        ax.set(xlabel="x", ylabel="y")
        with tempfile.TemporaryDirectory() as folder:
            figure.savefig(Path(folder, "figure.png"))
        plt.close(figure)

    return Peer(name, run)


def spokes(x: Any, y: Any) -> None:
    x, y = rlike.as_vector(x), rlike.as_vector(y)
    rlike.plot(x, y)
    for j in range(1, len(x) + 1):
        rlike.segments(x[j], y[j], 0, 0, col=4)


def spokes_in_a_loop(ax: Any, x: Any, y: Any) -> None:
    ax.scatter(x, y, facecolors="none", edgecolors="black")
    for j in range(len(x)):
        ax.plot([x[j], 0], [y[j], 0], color=COLOURS[3])


def spokes_at_once(ax: Any, x: Any, y: Any) -> None:
    from matplotlib.collections import LineCollection

    ax.scatter(x, y, facecolors="none", edgecolors="black")
    ax.add_collection(LineCollection([[point, (0, 0)] for point in zip(x, y)], colors=COLOURS[3]))


def cloud(rng: np.random.Generator, n: int = 100_000) -> dict[str, Any]:
    x, y = rng.standard_normal((2, n))
    return {"x": x, "y": y, "col": rng.integers(1, 5, n), "pch": rng.integers(1, 4, n)}


def scatter_by_symbol(ax: Any, x: Any, y: Any, col: Any, pch: Any) -> None:
    from matplotlib.colors import to_rgba_array

    for code, marker in enumerate(MARKERS, 1):
        own = pch == code
        colours = to_rgba_array(COLOURS)[col[own] - 1]
        look = {"c": colours} if marker == "+" else {"facecolors": "none", "edgecolors": colours}
        ax.scatter(x[own], y[own], marker=marker, **look)


CASES = [
    Case(
        "a loop of 320 segments, saved",
        lambda rng: {"x": rng.standard_normal(320), "y": rng.standard_normal(320)},
        with_rlike(spokes),
        in_r("plot(x, y); for (j in 1:320) segments(x[j], y[j], 0, 0, col = 4)"),
        peers=[
            with_matplotlib("matplotlib, in a loop", spokes_in_a_loop),
            with_matplotlib("matplotlib, one collection", spokes_at_once),
        ],
    ),
    Case(
        "a scatter of 100,000 colours and symbols, saved",
        cloud,
        with_rlike(lambda x, y, col, pch: rlike.plot(x, y, col=col, pch=pch)),
        in_r("plot(x, y, col = col, pch = pch)"),
        peers=[with_matplotlib("matplotlib", scatter_by_symbol)],
    ),
]
