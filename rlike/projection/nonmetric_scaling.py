"""Scaling by minimising a stress: isoMDS, its Shepard diagram, and sammon."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.io.cat import cat
from rlike.base.linalg.arguments import square_matrix
from rlike.language import export
from rlike.language.call_sites import recorded_call
from rlike.numeric.arrays import Floats
from rlike.numeric.cluster.distances import lower_triangle
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.execution.threads import one_blas_thread
from rlike.numeric.optimise.descent import variable_metric
from rlike.numeric.optimise.search import Rules
from rlike.numeric.projection.kruskal import Stress
from rlike.numeric.projection.sammon import sammon_map
from rlike.projection.cmdscale import cmdscale
from rlike.values import Array, Double, List, Record, RError, RStops, Vector
from rlike.values.departures import departing
from rlike.values.inputs import (
    as_count,
    as_flag,
    as_number,
    as_positive,
    numeric_matrix,
    numeric_vector,
    require_finite,
)
from rlike.values.types.dist import Dist
from rlike.values.types.vector import Labels

# A stress below this, in percent, is a perfect fit.
_NO_STRESS = 0.01

_POINTS_WORTH_THREADS = 1500


class Configuration(Record):
    """The fitted `points`, one in each row, and their `stress`."""

    points: Array
    stress: float


@export(prints=True, rows=("d",))
def isoMDS(
    d: Any, y: Any = None, k: Any = 2, maxit: Any = 50, trace: Any = True, tol: Any = 1e-3, p: Any = 2
) -> Configuration:
    """Kruskal's non-metric scaling: points whose distances are in nearly the same order as `d`.

    Args:
        d: Positive dissimilarities, as a `dist` or a symmetric matrix. Missing ones are left out.
        y: The points to start from; by default those of `cmdscale`.
        k: The number of dimensions.
        maxit, tol: The most steps, and the relative gain below which to stop.
        trace: Whether to print the stress every 5 steps.
        p: The power of the Minkowski distance between points.

    Returns:
        `points`, and `stress` in percent.

    >>> round(isoMDS(eurodist, trace=False).stress, 1)
    7.5
    """
    rules = Rules(as_count(maxit, "maxit"), _NO_STRESS, as_number(tol, "tol"), _reporter(trace), every=5)
    dissimilarities, count, labels = _dissimilarities(d)
    if np.isnan(dissimilarities).any():
        departing("R's isoMDS counts a missing dissimilarity as the largest")
    threads = one_blas_thread if count < _POINTS_WORTH_THREADS else contextlib.nullcontext
    with threads():
        start = _start(d, y, k, dissimilarities, count).ravel(order="F")
    require_memory(
        2 * len(start) ** 2 + (8 + len(start) / count) * len(dissimilarities), "scaling this many points"
    )
    stress = Stress(dissimilarities, count, as_positive(p, "p"))
    with np.errstate(all="ignore"), threads():
        if not np.isfinite(initial := stress(start)):
            raise RError("the starting points 'y' coincide, or their distances are too large to hold")
        found = variable_metric(stress, stress.gradient, start, initial, rules)
    points = Array(found.x.reshape(count, -1, order="F"), (labels, None))
    return Configuration({"points": points, "stress": Double(found.value)})


@export
def Shepard(d: Any, x: Any, p: Any = 2) -> List:
    """The sorted dissimilarities `x`, the distances `y` between the points, and their monotone fit `yf`.

    >>> diagram = Shepard(eurodist, cmdscale(eurodist))
    >>> plot(diagram)
    >>> lines(diagram.x, diagram.yf, type="S")
    """
    points, dissimilarities = numeric_matrix(x), numeric_vector(d, "d")
    require_finite(points)
    count = len(points.data)
    if len(dissimilarities) == count**2:
        dissimilarities = lower_triangle(square_matrix(d, "d").data)
    if len(dissimilarities) != count * (count - 1) // 2 or count < 2 or not points.data.size:
        raise RError(
            f"'d' must have a value for each pair of the {count} rows of 'x', but has {len(dissimilarities)}"
        )
    stress = Stress(dissimilarities, count, as_positive(p, "p"))
    with np.errstate(all="ignore"):
        stress(points.data.ravel(order="F"))
    return List(
        {"x": Vector(stress.dissimilarities), "y": Vector(stress.distances), "yf": Vector(stress.fitted)}
    )


@export(prints=True, quoting=True, rows=("d",), traits=("shows package",))
def sammon(
    d: Any, y: Any = None, k: Any = 2, niter: Any = 100, trace: Any = True, magic: Any = 0.2, tol: Any = 1e-4
) -> Configuration:
    """Sammon's mapping: points whose distances are close to `d`, the small ones above all.

    Args:
        d: Positive distances, as a `dist` or a symmetric matrix. Missing ones are left out.
        y: Distinct points to start from; by default those of `cmdscale`.
        k: The number of dimensions.
        niter, tol: The most steps, and the gain over 10 steps below which to stop.
        trace: Whether to print the stress every 10 steps.
        magic: The first step's length, as a share of Newton's.

    Returns:
        `points`, `stress` and `call`.

    >>> round(sammon(eurodist, trace=False).stress, 3)
    0.009
    """
    steps, length, tolerance = as_count(niter, "niter"), as_positive(magic, "magic"), as_number(tol, "tol")
    distances, count, labels = _dissimilarities(d)
    if np.isinf(distances).any():
        raise RStops("'d' has an infinite distance")
    start = _start(d, y, k, distances, count)
    if len(np.unique(start, axis=0)) < count:
        raise RStops("the starting points 'y' have duplicates")
    with np.errstate(all="ignore"):
        points, stress = sammon_map(distances, start, steps, length, tolerance, _reporter(trace))
    return Configuration(
        {"points": Array(points, (labels, None)), "stress": Double(stress), "call": recorded_call("sammon")}
    )


def _dissimilarities(d: Any) -> tuple[Floats, int, Labels]:
    """The lower triangle, the number of objects and their labels."""
    if isinstance(d, Dist):
        values, count, labels = d.doubles(), d.n_objects, d.labels
    else:
        matrix = square_matrix(d, "d")
        if not np.allclose(matrix.data, matrix.data.T, rtol=1e-8, atol=0, equal_nan=True):
            raise RError("'d' must be a result of dist() or a symmetric matrix")
        values, count, labels = lower_triangle(matrix.data), len(matrix.data), matrix.row_names
    if np.isnan(values).all():
        raise RStops("'d' has no distances that are not missing")
    if (faults := np.flatnonzero(values <= 0)).size:
        first, second = (ends[faults[0]] + 1 for ends in np.triu_indices(count, 1))
        raise RStops(f"zero or negative distance between objects {first} and {second}")
    return values, count, labels


def _start(d: Any, y: Any, k: Any, dissimilarities: Floats, count: int) -> Floats:
    if y is None and not np.isfinite(dissimilarities).all():
        raise RStops("'d' has missing or infinite values, so give the starting points 'y'")
    points = numeric_matrix(cmdscale(d, k) if y is None else y, "y")
    require_finite(points, "y")
    if points.data.shape != (wanted := (count, as_count(k, "k", 1))):
        raise RError(
            "the starting points 'y' must be {} x {}, to suit 'd' and 'k', but are {} x {}".format(
                *wanted, *points.data.shape
            )
        )
    return points.data.copy()


def _reporter(trace: Any) -> Callable[[str], None]:
    return cat if as_flag(trace, "trace") else lambda text: None
