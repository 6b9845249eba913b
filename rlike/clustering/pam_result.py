"""The result of `pam`: its fields, printout, summary and plot."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np

from rlike.base.frames.summary import summary
from rlike.clustering.clusplot import clusplot
from rlike.clustering.dissimilarity import Dissimilarity, render_components
from rlike.clustering.silhouette import silhouette
from rlike.graphics.plots.plot import plot
from rlike.language import method
from rlike.language.code import Language
from rlike.language.generics import render
from rlike.values import Array, Factor, List, Positions, Record, RError, Vector
from rlike.values.indexing.extraction import field
from rlike.values.inputs import as_flag, numeric_vector, refuse_arguments
from rlike.values.types import storage


class Pam(Record):
    """A partition around medoids.

    Attributes:
        medoids: The medoids' rows; for dissimilarities, their labels or positions.
        id_med: The medoids' positions.
        clustering: Each object's cluster, numbered by first appearance.
        objective: The mean dissimilarity to the nearest medoid, after the build and after the swaps.
        isolation: "L*" for a cluster narrower than its distance to the rest, "L" if that holds for each
            member, and else "no".
        clusinfo: Each cluster's size, largest and mean dissimilarity to its medoid, diameter and separation.
        silinfo: The silhouette `widths`, `clus_avg_widths` and `avg_width`; None for one cluster.
    """

    R_CLASS: ClassVar[tuple[str, ...]] = ("pam", "partition")
    medoids: Vector
    id_med: Positions
    clustering: Vector
    objective: Vector
    isolation: Factor
    clusinfo: Array
    silinfo: List | None
    diss: Dissimilarity | None
    call: Language


class PamSummary(Pam):
    """A `Pam` that prints in full."""

    R_CLASS = ("summary.pam",)


def _render_common(x: Pam, digits: Any) -> str:
    if isinstance(x.medoids, Array):
        rows, columns = x.medoids.dimnames
        names = ["ID", *([""] * x.medoids.shape[1] if columns is None else columns)]
        medoids = Array(np.column_stack([x.id_med.data, x.medoids.data]), (rows, names))
    else:
        medoids = Array(
            np.column_stack([storage.coerce(x.id_med.data, x.medoids.r_type), x.medoids.data]),
            (None, ("ID", "")),
        )
    return (
        f"Medoids:\n{render(medoids, digits=digits)}Clustering vector:\n{render(x.clustering)}"
        f"Objective function:\n{render(x.objective, digits=digits)}"
    )


@method(render, Pam)
def _render(x: Pam, digits: Any = None) -> str:
    return _render_common(x, digits) + render_components(x)


@method(summary, Pam)
def _summary(object: Pam) -> PamSummary:
    return PamSummary(object.elements, object.r_names)


@method(render, PamSummary)
def _render_summary(x: PamSummary, digits: Any = None) -> str:
    def isolated(kind: str) -> str:
        return render(Vector(np.asarray(x.isolation.r_names)[x.isolation.texts() == kind]), quote=False)

    text = (
        f"{_render_common(x, digits)}\nNumerical information per cluster:\n"
        f"{render(x.clusinfo, digits=digits)}"
        f"\nIsolated clusters:\n L-clusters: {isolated('L')} L*-clusters: {isolated('L*')}"
    )
    return text + render_details(x, digits) + render_components(x)


def render_details(x: List, digits: Any) -> str:
    """The silhouettes and the dissimilarities of a partition, if it kept them."""
    text = ""
    if field(x, "silinfo") is not None:
        widths, by_cluster, overall = (render(part, digits=digits) for part in x.silinfo)
        text += (
            f"\nSilhouette plot information:\n{widths}Average silhouette width per cluster:\n{by_cluster}"
            f"Average silhouette width of total data set:\n{overall}"
        )
    if x.diss is not None:
        text += "\n" + render(summary(x.diss), digits=digits)
    return text


@method(plot, "partition")
def _plot(
    x: List, ask: Any = False, which_plots: Any = None, nmax_lab: Any = 40, max_strlen: Any = 5,
    data: Any = None, dist: Any = None, main: Any = None, **options: Any,
) -> None:  # fmt: skip
    """The clusplot (1), where the data or dissimilarities are at hand, and the silhouette plot (2)."""
    refuse_arguments("plot", ask=as_flag(ask, "ask"))
    source = next((each for each in (data, dist, field(x, "data"), x.diss) if each is not None), None)
    possible = [number for number, needs in ((1, source), (2, field(x, "silinfo"))) if needs is not None]
    wanted = possible if which_plots is None else numeric_vector(which_plots, "which_plots").tolist()
    if not wanted or not set(wanted) <= set(possible):
        raise RError("'which_plots' can be 1 given the data or 'dist', and 2 for more than one cluster")
    for number in wanted:
        if number == 1:
            heading = f"clusplot({x.call.text()})" if main is None else main
            clusplot(source, x.clustering, main=heading, **options)
        else:
            own_options = {} if 1 in wanted else options
            plot(silhouette(x), nmax_lab=nmax_lab, max_strlen=max_strlen, main=main, **own_options)
