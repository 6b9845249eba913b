"""The tightest part of a cloud of points, by search among small subsets (Rousseeuw and Leroy 1987, ch. 7)."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.threads import blocks, in_threads

_CELLS_AT_ONCE = 1 << 17
_CELLS_TO_CONCENTRATE, _FEWEST_TO_CONCENTRATE = 1 << 20, 10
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
    inverses = np.linalg.inv(roots).transpose(0, 2, 1)
    # One product serves all the subsets.
    maps = np.concatenate([inverses, -inverses @ centers.transpose(0, 2, 1)], axis=2)
    sphered = np.tensordot(maps, np.vstack([x.T, np.ones(len(x))]), 1)
    logs = np.log(np.where(is_flat[:, None], np.inf, pivots)).sum(axis=1)
    return logs, np.einsum("ijk,ijk->ik", sphered, sphered)


def tightest(x: Floats, starts: Ints, count: int, by_volume: bool) -> Tightest:
    """The `count` rows in the smallest ellipsoid, or else those with the least generalised variance."""
    x, width = np.asfortranarray(x - np.median(x, axis=0)), x.shape[1]

    def log_volumes(block: slice) -> Floats:
        logs, distances = ellipsoids(x, starts[block])
        distances.partition(count - 1)
        return np.asarray(logs + width * np.log(width * np.maximum(distances[:, count - 1], 1e-300)))

    volumes = np.concatenate(in_threads(log_volumes, blocks(len(starts), max(1, _CELLS_AT_ONCE // x.size))))
    # Small data can afford to improve every start, and large data only the most promising.
    tries = 1 if by_volume else max(_CELLS_TO_CONCENTRATE // x.size, _FEWEST_TO_CONCENTRATE)
    chosen = np.argsort(volumes, kind="stable")[: min(tries, max(np.isfinite(volumes).sum(), 1))]
    rows = np.argpartition(ellipsoids(x, starts[chosen])[1], count - 1)[:, :count]
    logs = volumes[chosen] if by_volume else _concentrate(x, rows)
    return Tightest(np.sort(rows[logs.argmin()]), float(logs.min()), int(np.isinf(volumes).sum()))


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
