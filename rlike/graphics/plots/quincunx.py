"""Galton's board, on which balls that bounce at random pile up into a bell curve."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.colour.colours import colors
from rlike.graphics.engine.animation import options, play
from rlike.graphics.engine.inputs import Pars, styles
from rlike.graphics.engine.par import changed_parameters
from rlike.graphics.engine.window import start_plot
from rlike.graphics.primitives.points_lines import points
from rlike.graphics.primitives.shapes import rect
from rlike.language import export
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.random import stream
from rlike.numeric.random.sampling import sample_indices
from rlike.values import Vector, warn
from rlike.values.inputs import as_count


@export(invisible=True, draws=True)
def quincunx(
    balls: int = 200,
    layers: int = 15,
    pch_layers: Any = 2,
    pch_balls: Any = 19,
    col_balls: Any = None,
    cex_balls: Any = 2,
) -> Vector:
    """Animate balls falling through a triangle of pegs, and return how many land at each place.

    It plays in a notebook or an interactive window, and `saveGIF` records it. It runs for
    `ani_options("nmax")` frames; the last ball lands in frame `balls + layers - 2`.

    >>> set_seed(42)
    >>> before = ani_options(nmax=24)
    >>> sum(quincunx(balls=20, layers=6))
    20
    >>> _ = ani_options(before)
    """
    balls, layers = as_count(balls, "balls", 1), as_count(layers, "layers", 2)
    require_memory(3 * (balls + layers) * layers, "the paths of the balls")
    n_frames = int(options["nmax"])
    if n_frames != balls + layers - 2:
        warn(f"the last ball lands in frame {balls + layers - 2}: set ani_options(nmax={balls + layers - 2})")
    goes_right = stream.uniforms(balls * (layers - 2)).reshape(balls, layers - 2) >= 0.5
    paths = np.cumsum(np.column_stack([np.full(balls, (layers + 1) / 2), goes_right - 0.5]), axis=1)
    if col_balls is None:
        col_balls = colors().take(sample_indices(len(colors()), balls, replace=True))
    looks = {"pch": pch_balls, "col": col_balls, "cex": cex_balls}
    with changed_parameters(mfrow=(2, 1), mar=(1, 0.1, 0.1, 0.1)):
        _animate(paths, n_frames, pch_layers, {k: styles(x, k + "_balls", balls) for k, x in looks.items()})
    places, counts = np.unique(paths[:, -1], return_counts=True)
    return Vector(counts, Vector(places).texts())


def _animate(paths: Floats, n_frames: int, pch_layers: Any, looks: dict[str, Vector]) -> None:
    balls, layers = len(paths), paths.shape[1] + 1
    bins: Ints = paths[:, -1].astype(np.intp)
    board = start_plot((1, layers), (1, layers), {}).ax
    depth, peg = np.tril_indices(layers)
    points((layers + 1 - depth) / 2 + peg, layers - depth, pch=pch_layers)
    pile = start_plot((1, layers), (0, np.bincount(bins).max()), {}).ax
    n_still = len(board.collections)

    def draw_frame(frame: int) -> None:
        for mark in [*board.collections[n_still:], *pile.collections]:
            mark.remove()
        falling = np.arange(max(0, frame - layers + 1), min(frame, balls))
        steps = frame - 1 - falling
        style: Pars = {name: x.take(falling) for name, x in looks.items()}
        points(paths[falling, steps], layers - 1 - steps, ax=board, **style)
        if landed := max(0, frame - layers + 2):
            heights = np.bincount(bins[:landed], minlength=layers)[1:]
            rect(np.arange(1, layers), 0, np.arange(2, layers + 1), heights, col="lightgray", ax=pile)

    play(n_frames, draw_frame)
