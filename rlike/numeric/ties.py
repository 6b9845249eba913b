"""The column of each row's maximum, with ties settled by R's random stream."""

from __future__ import annotations

import numpy as np

from rlike.numeric import stream
from rlike.numeric.arrays import Floats, Ints

PROBABILITY_TOLERANCE = 1e-5


@np.errstate(invalid="ignore")
def random_argmax(scores: Floats, relative_tolerance: float = PROBABILITY_TOLERANCE) -> Ints:
    """The winning column of each row, or -1 for a row with NaN.

    Each row is read from the left. An entry clearly above the leader takes over; one level with the leader
    costs a draw, even if both lose in the end, and the m-th level entry takes over with chance 1/m.
    """
    columns = np.ascontiguousarray(scores.T)
    complete = ~np.isnan(columns).any(axis=0)
    sizes = np.abs(columns)
    tolerance = relative_tolerance * np.where(np.isfinite(sizes), sizes, 0.0).max(axis=0)
    leader, winners = columns[0], np.zeros(len(scores), dtype=np.intp)
    level_so_far = np.ones(len(scores), dtype=np.int32)
    odds = np.zeros(columns.shape, dtype=np.int32)
    for column, entries in enumerate(columns[1:], start=1):
        ahead = entries > leader + tolerance
        level = (entries >= leader - tolerance) & ~ahead & complete
        leader, winners = np.where(ahead, entries, leader), np.where(ahead, column, winners)
        level_so_far = np.where(ahead, 1, level_so_far + level)
        odds[column] = level_so_far * level
    tied_rows, tied_columns = np.nonzero(odds.T)
    lucky = odds[tied_columns, tied_rows] * stream.uniforms(len(tied_rows)) < 1
    np.maximum.at(winners, tied_rows[lucky], tied_columns[lucky])
    return np.where(complete, winners, -1)
