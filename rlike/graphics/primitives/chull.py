"""The convex hull of points in the plane."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.engine.coordinates import read_xy
from rlike.language import export
from rlike.numeric.geometry.outlines import convex_hull
from rlike.values import Positions, RStops
from rlike.values.types.vector import positions_from


@export
def chull(x: Any, y: Any = None) -> Positions:
    """The positions of the points that are corners of their convex hull, clockwise.

    Of points that coincide, the first is taken.

    >>> chull(c(0, 2, 1, 1), c(0, 0, 1, 3))
    [1] 2 1 4
    """
    xy = read_xy(x, y, recycles=True)
    if not np.isfinite(xy.x).all() or not np.isfinite(xy.y).all():
        raise RStops("'x' and 'y' must be finite")
    if not len(xy.x):
        return positions_from(np.empty(0, dtype=int))
    corners = convex_hull(xy.x, xy.y)
    points = np.column_stack([xy.x[corners], xy.y[corners]])
    across, up = (points - points.mean(axis=0)).T
    return positions_from(corners[np.argsort(np.arctan2(up, -across), kind="stable")])
