"""Coordinates along a curved sheet or line of points, as first guesses at a code. Cases are columns."""

from __future__ import annotations

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.linalg import lapack
from rlike.numeric.linalg.principal_axes import doubly_centred

_NEIGHBOURS = 7
_PATHS_TO_IMPROVE = 5


def thinned(x: Floats, count: int) -> Floats:
    """The means of at most `count` cells, whose seeds are each the case farthest from the earlier ones."""
    if x.shape[1] <= count:
        return x
    cells, gaps = np.zeros(x.shape[1], dtype=np.intp), np.full(x.shape[1], np.inf)
    squares = (x * x).sum(axis=0)
    for cell in range(count):
        seed = gaps.argmax()
        distances = squares + squares[seed] - 2 * x[:, seed] @ x
        cells[distances < gaps] = cell
        np.minimum(gaps, distances, out=gaps)
    members = cells[:, None] == np.unique(cells)
    return np.asarray(x @ members / members.sum(axis=0))


def along_the_sheet(distances: Floats, size: int) -> Floats:
    """Isomap (Tenenbaum, de Silva and Langford 2000). A spanning tree joins what neighbours leave apart."""
    from scipy.sparse.csgraph import dijkstra, minimum_spanning_tree

    # In these graphs a length of zero means no edge.
    lengths = distances + 1e-6
    near = lengths <= np.sort(lengths)[:, min(_NEIGHBOURS, len(lengths) - 1), None]
    is_edge = near | (minimum_spanning_tree(lengths).toarray() > 0)
    paths = dijkstra(np.where(is_edge, lengths, 0), directed=False)
    return np.asarray(lapack.symmetric_eigen(-doubly_centred(paths**2), size)[1].T)


def along_the_line(distances: Floats) -> Floats:
    """How far each point is along a short path through them all.

    Unlike a graph of neighbours, such a path cuts a closed curve open, and bridges a gap in a coil that is
    wider than the space between its turns.
    """

    def steps(path: Ints) -> Floats:
        return distances[path[..., :-1], path[..., 1:]]

    paths = _greedy_paths(distances)
    promising = paths[np.argsort(steps(paths).sum(axis=1))[:_PATHS_TO_IMPROVE]]
    best = min((_untangled(path, distances) for path in promising), key=lambda path: steps(path).sum())
    travelled = np.r_[0, steps(best).cumsum()][np.argsort(best)]
    return np.asarray((travelled - travelled.mean())[None])


def _greedy_paths(distances: Floats) -> Ints:
    """From each point, the path that always goes to the nearest one not yet seen."""
    starts = np.arange(len(distances))
    visits, barred = [starts], np.zeros_like(distances)
    for _ in starts[1:]:
        barred[starts, visits[-1]] = np.inf
        visits.append((distances[visits[-1]] + barred).argmin(axis=1))
    return np.transpose(visits)


def _untangled(path: Ints, distances: Floats) -> Ints:
    """Shorten a path by reversing stretches (Croes 1958), or by joining its ends and cutting elsewhere."""
    # A point at no distance from any other closes the path, and leaves its ends free.
    padded, tour = np.pad(distances, (0, 1)), np.r_[-1, path, -1]
    while True:
        between = padded[tour][:, tour]
        links = between.diagonal(1)
        gains = np.triu(links[:, None] + links - between[:-1, :-1] - between[1:, 1:], 1)
        first, last = divmod(int(gains.argmax()), len(gains))
        if gains[first, last] > 1e-9:
            tour[first + 1 : last + 1] = tour[last:first:-1]
        elif links.max() > between[1, -2] + 1e-9:
            tour[1:-1] = np.roll(tour[1:-1], -links.argmax())
        else:
            return np.asarray(tour[1:-1])
