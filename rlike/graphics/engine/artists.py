"""A matplotlib collection of plotting symbols that stays fast on huge scatters."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, IdentityTransform

from rlike.numeric.arrays import Floats, Ints

# Up to this many symbols are drawn one by one, in order and at their exact places.
_FEW_SYMBOLS = 2000
_FEWEST_PER_STYLE = 200
# Each run of stamps is this many times shorter than what is still to be drawn.
_RUNS_AHEAD = 32


class Symbols(PathCollection):
    """Plotting symbols. `codes` holds the `pch` of each.

    Rasterising one symbol and stamping it many times is far quicker than drawing each, but takes
    the symbols out of order. Stamping runs that shrink towards the end keeps the order wherever it
    shows: symbols that swap places within a run are covered by the many that come after.
    """

    def __init__(self, paths: list[Path], codes: Ints, **properties: Any) -> None:
        super().__init__(paths, **properties)
        self.codes = codes
        self.set_transform(IdentityTransform())

    def draw(self, renderer: RendererBase) -> None:
        n = len(self.codes)
        styles = self._styles() if n > _FEW_SYMBOLS and self.get_visible() else None
        if styles is None or styles.max() * _FEWEST_PER_STYLE > n:
            super().draw(renderer)
            return
        places = self.get_offset_transform().transform(self.get_offsets())
        if isinstance(renderer, RendererAgg) and not self.get_snap():
            # Agg moves each stamp half a pixel right and down.
            places = places + np.array([-0.5, 0.5])
        start = 0
        while start < n:
            stop = start + 1 + (n - start) // _RUNS_AHEAD
            for style in np.unique(styles[start:stop]):
                members = start + np.flatnonzero(styles[start:stop] == style)
                self._stamp(renderer, int(members[0]), places[members])
            start = stop
        self.stale = False

    def _styles(self) -> Ints:
        """A number for each symbol, shared by those that look the same."""
        looks = (
            self.codes,
            self.get_sizes(),
            self.get_linewidth(),
            self.get_facecolor(),
            self.get_edgecolor(),
        )
        key = np.zeros(len(self.codes))
        # Unrelated irrational weights mix the columns into one that sorts quickly.
        for position, look in enumerate(looks):
            columns = np.asarray(look, dtype=float).reshape(len(look), -1)  # type: ignore[arg-type]
            key += np.resize(
                (columns * np.sin(1 + 4 * position + np.arange(columns.shape[1]))).sum(axis=1), len(key)
            )
        return np.unique(key, return_inverse=True)[1]

    def _stamp(self, renderer: RendererBase, model: int, places: Floats) -> None:
        def of_model(values: Any) -> Any:
            return values[model % len(values)]

        pen = renderer.new_gc()
        pen.set_clip_rectangle(self.get_clip_box() if self.get_clip_on() else None)
        pen.set_foreground(tuple(of_model(self.get_edgecolor())))
        pen.set_linewidth(of_model(self.get_linewidth()))
        pen.set_snap(self.get_snap())
        pen.set_joinstyle("round")
        pen.set_capstyle("round")
        fill = tuple(of_model(self.get_facecolor()))
        scale = Affine2D().scale(np.sqrt(of_model(self.get_sizes())) * renderer.points_to_pixels(1))
        shape = of_model(self.get_paths())
        renderer.draw_markers(pen, shape, scale, Path(places), IdentityTransform(), fill if fill[3] else None)
        pen.restore()
