"""The tightest part of a cloud of points, by search among small subsets (Rousseeuw and Leroy 1987, ch. 7)."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.threads import blocks

_CELLS_AT_ONCE = 1 << 20
_LEAST_UNEXPLAINED = 1e-14


class Tightest(NamedTuple):
    rows: Ints
    criterion: float
    singular_count: int


def ellipsoids(x: Floats, subsets: Ints) -> tuple[Floats, Floats]:
    """For each subset of rows, the log determinant of its covariance and the squared distance of every row.

    A subset that lies in a plane gets an infinite determinant.
    """
    members = x[subsets]
    centers = members.mean(axis=1, keepdims=True)
    centred = (members - centers) / np.sqrt(subsets.shape[1] - 1)
    roots = np.linalg.qr(centred, mode="r")
    pivots = roots.diagonal(axis1=1, axis2=2) ** 2
    is_flat = (pivots <= _LEAST_UNEXPLAINED * (centred**2).sum(axis=1)).any(axis=1)
    roots[is_flat] = np.eye(x.shape[1])
    sphered = (x - centers) @ np.linalg.inv(roots)
    logs = np.log(np.where(is_flat[:, None], np.inf, pivots)).sum(axis=1)
    return logs, np.einsum("ijk,ijk->ij", sphered, sphered)


def tightest(x: Floats, starts: Ints, count: int, by_volume: bool) -> Tightest:
    """The `count` rows in the smallest ellipsoid, or else those with the least generalised variance."""
    best, least, singular_count = np.arange(count), np.inf, 0
    for block in blocks(len(starts), max(1, _CELLS_AT_ONCE // x.size)):
        logs, distances = ellipsoids(x, starts[block])
        singular_count += int(np.isinf(logs).sum())
        logs, distances = logs[np.isfinite(logs)], distances[np.isfinite(logs)]
        rows = np.argpartition(distances, count - 1)[:, :count]
        if by_volume:
            reach = np.take_along_axis(distances, rows[:, -1:], axis=1)[:, 0]
            logs += x.shape[1] * np.log(x.shape[1] * reach)
        else:
            logs = _concentrate(x, rows)
        if len(logs) and logs.min() < least:
            best, least = np.sort(rows[logs.argmin()]), float(logs.min())
    return Tightest(best, least, singular_count)


def _concentrate(x: Floats, rows: Ints) -> Floats:
    """Move each set to its nearest rows while its determinant falls (Rousseeuw and van Driessen 1999)."""
    logs, active, trial = np.full(len(rows), np.inf), np.arange(len(rows)), rows
    while len(active):
        lower, distances = ellipsoids(x, trial)
        gains = lower < logs[active] - 1e-12
        active = active[gains]
        logs[active], rows[active] = lower[gains], trial[gains]
        trial = np.argpartition(distances[gains], rows.shape[1] - 1)[:, : rows.shape[1]]
    return logs
