"""Fuzzy clustering, as in the cluster package."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np

from rlike.clustering.dissimilarity import Dissimilarity, read_objects, render_components
from rlike.clustering.pam import checked_square, silhouette_information
from rlike.clustering.pam_result import render_details
from rlike.language import export, method
from rlike.language.call_sites import recorded_call
from rlike.language.code import Language
from rlike.language.generics import render, summary
from rlike.numeric.arrays import Floats
from rlike.numeric.cluster import fuzzy
from rlike.printing.cells import number_cell
from rlike.values import Array, Double, List, Record, RError, RStops, Vector, warn
from rlike.values.inputs import as_choice, as_count, as_finite, as_flag, numeric_matrix, shown_digits
from rlike.values.types import storage


class Fanny(Record):
    """A fuzzy partition. `clustering` has the cluster to which each object belongs most."""

    R_CLASS: ClassVar[tuple[str, ...]] = ("fanny", "partition")
    membership: Array
    coeff: Vector
    """Dunn's coefficient, which is 1 for crisp clusters, and the same rescaled to run from 0."""
    memb_exp: float
    clustering: Vector
    k_crisp: float
    objective: Vector
    convergence: Vector
    diss: Dissimilarity | None
    call: Language
    silinfo: List | None


class FannySummary(Fanny):
    R_CLASS = ("summary.fanny",)


@export(quoting=True, rows=("x",), traits=("shows package",))
def fanny(
    x: Any, k: Any, diss: Any = None, memb_exp: Any = 2, metric: Any = "euclidean", stand: Any = False,
    iniMem_p: Any = None, cluster_only: Any = False, keep_diss: Any = None, keep_data: Any = None,
    maxit: Any = 500, tol: Any = 1e-15,
) -> Fanny:  # fmt: skip
    """Share each object among `k` clusters.

    Args:
        x, diss, stand, keep_diss, keep_data: As for `pam`.
        k: The number of clusters, less than half the number of objects.
        memb_exp: Above 1. The nearer to 1, the crisper the clusters.
        metric: "euclidean", "manhattan", or "SqEuclidean" for fuzzy c-means.
        iniMem_p: The memberships to start from.
        cluster_only: Leave out the silhouettes and the data.
        maxit, tol: The most passes, and the relative change of the criterion at which to stop.

    Returns:
        A `Fanny`, with `membership`, `coeff`, `memb_exp`, `clustering`, `k_crisp`, `objective`,
        `convergence`, `diss`, `call` and `silinfo`.

    >>> round(fanny(c(1, 2, 3, 6, 8, 9), 2).membership[:, 1], 2)
    [1] 0.92 0.96 0.89 0.28 0.04 0.07
    """
    kind, is_brief = (
        as_choice(metric, "metric", ("euclidean", "manhattan", "SqEuclidean")),
        as_flag(cluster_only, "cluster_only"),
    )
    objects = read_objects(x, diss, kind.replace("SqE", "e"), stand)
    if kind == "SqEuclidean" and objects.data is not None:
        objects = objects._replace(triangle=objects.triangle**2, metric=kind)
    n, count = objects.size, as_count(k, "k", 1)
    if count > n // 2 - 1:
        raise RStops(f"'k' must be at most {n // 2 - 1}, for {n} objects")
    exponent, most, tolerance = (
        as_finite(memb_exp, "memb_exp", 1.001, 100),
        as_count(maxit, "maxit"),
        as_finite(tol, "tol", 0),
    )
    square = checked_square(objects.triangle, n)
    shares, criterion, passes = fuzzy.memberships(
        square, _start(iniMem_p, n, count), exponent, most, tolerance
    )
    if passes is None:
        warn(f"fanny has not converged in {most} passes: raise 'maxit'")
    # Clusters are numbered by first appearance.
    order = list(dict.fromkeys([*shares.argmax(axis=1).tolist(), *range(count)]))
    clusters, dunn = np.argsort(order)[shares.argmax(axis=1)], float((shares**2).sum() / n)
    normalized = (count * dunn - 1) / (count - 1) if count > 1 else np.nan
    if normalized < 1e-7:
        warn("the memberships are all very close to 1/k: lower 'memb_exp'")
    fields = {
        "membership": Array(shares[:, order], (objects.labels, None)),
        "coeff": Vector(np.array([dunn, normalized]), ("dunn_coeff", "normalized")),
        "memb.exp": Double(exponent),
        "clustering": Vector(clusters + 1, objects.labels),
        "k.crisp": Double(clusters.max() + 1),
        "objective": Vector(np.array([criterion, tolerance]), ("objective", "tolerance")),
        "convergence": Vector(
            np.array([passes or -1, bool(passes), most]), ("iterations", "converged", "maxit")
        ),
        "diss": objects.kept_dissimilarities(False if is_brief and keep_diss is None else keep_diss),
        "call": recorded_call("fanny"),
    }
    if is_brief:
        return Fanny(fields | objects.kept_data(False if keep_data is None else keep_data))
    widths = silhouette_information(objects.triangle, clusters, objects.labels) if clusters.any() else None
    return Fanny(fields | {"silinfo": widths} | objects.kept_data(keep_data))


def _start(given: Any, n: int, k: int) -> Floats:
    if given is None:
        return fuzzy.block_start(n, k)
    shares = numeric_matrix(given, "iniMem_p").data
    if (
        shares.shape != (n, k)
        or shares.min() < 0
        or not (np.allclose(shares.sum(axis=1), 1) and shares.any(axis=0).all())
    ):
        raise RError(f"'iniMem_p' must be {n} x {k} shares, with no empty column and rows that add up to 1")
    return shares


@method(summary, Fanny)
def _summary(object: Fanny) -> FannySummary:
    return FannySummary(object.elements, object.r_names)


@method(render, Fanny, FannySummary)
def _render(x: Fanny, digits: Any = None) -> str:
    facts = [x.memb_exp, *x.objective.doubles(), *x.convergence.doubles(), len(x.clustering)]
    names = ("m.ship.expon.", "objective", "tolerance", "iterations", "converged", "maxit", "n")
    cells = storage.strings(
        number_cell(float(fact), digits).rjust(shown_digits(digits, fewer=0) + 1) for fact in facts
    )
    crisp = f"k_crisp (= {x.k_crisp:g}) < k !!\n" * (x.k_crisp < x.membership.shape[1])
    return (
        "Fuzzy Clustering object of class 'fanny' :"
        f"{render(Array(cells[:, None], (names, ('',))), quote=False, right=True)}"
        f"Membership coefficients (in %, rounded):\n{render(round(100 * x.membership))}"
        f"Fuzzyness coefficients:\n{render(x.coeff, digits=digits)}"
        f"Closest hard clustering:\n{render(x.clustering)}{crisp}"
        f"{render_details(x, digits) if isinstance(x, FannySummary) else ''}{render_components(x)}"
    )
