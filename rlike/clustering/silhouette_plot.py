"""The silhouette plot: a bar for each object, grouped by cluster."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.programming.code import expression
from rlike.graphics.engine.inputs import overridden
from rlike.graphics.engine.par import par
from rlike.graphics.plots.barplot import barplot
from rlike.graphics.primitives.text import text
from rlike.graphics.primitives.titles import mtext, title
from rlike.numeric.arrays import Floats
from rlike.numeric.cluster.partition_quality import silhouette_order
from rlike.values import Array, Vector, as_atomic
from rlike.values.inputs import as_count, as_flag, numeric_vector
from rlike.values.types import storage


def plot_silhouette(
    x: Array, nmax_lab: Any = 40, max_strlen: Any = 5, main: Any = None, sub: Any = None, xlab: Any = None,
    col: Any = "gray", do_col_sort: Any = None, border: Any = 0, cex_names: Any = None, do_n_k: Any = True,
    do_clus_stat: Any = True, **options: Any,
) -> None:  # fmt: skip
    """`col` has one colour, one for each cluster, or one for each object. Few objects are labelled."""
    order = silhouette_order(x.data[:, 0], x.data[:, 2])
    codes, clusters = np.unique(x.data[order, 0], return_inverse=True)
    widths, colours = x.data[order, 2], as_atomic(col, "col")
    if len(colours) > 1 if do_col_sort is None else as_flag(do_col_sort, "do_col_sort"):
        positions = clusters if len(colours) == len(codes) else order % len(colours)
        colours = colours.take(positions[::-1])
    names = None
    if len(order) < as_count(nmax_lab, "nmax_lab"):
        labels = map(str, order + 1) if x.dimnames[0] is None else x.dimnames[0][order]
        names = Vector(storage.strings(label[: as_count(max_strlen, "max_strlen")] for label in labels)[::-1])
    heights = barplot(
        widths[::-1], space=np.append(0.0, np.diff(clusters[::-1]) / -2), names_arg=names, horiz=True,
        col=colours, border=border,
        axisnames=names is not None, cex_names=par("cex.axis") if cex_names is None else cex_names,
        xlab=expression('"Silhouette width " * s[i]') if xlab is None else xlab,
        **overridden({"las": 1, "xlim": (min(0, widths.min()), 1), "mgp": (2.5, 1, 0)}, options),
    )  # fmt: skip
    call = x.attributes.get("call")
    origin = "" if call is None else f" of {call.text()}".replace("silhouette.default", "")
    subtitle = f"Average silhouette width :  {round(widths.mean(), 2):g}"
    title(
        main=f"Silhouette plot{origin}" if main is None else main, sub=subtitle if sub is None else sub, adj=0
    )
    if as_flag(do_n_k, "do_n_k"):
        mtext(f"n = {len(order)}", adj=0)
        mtext(expression(f"{len(codes)} ~ ~clusters ~ ~C[j]"), adj=1)
    if as_flag(do_clus_stat, "do_clus_stat"):
        _label_clusters(codes, clusters, widths, numeric_vector(heights)[::-1])


def _label_clusters(codes: Floats, clusters: Any, widths: Floats, heights: Floats) -> None:
    mtext(expression('paste(j, " :  ", n[j], " | ", ave[i %in% Cj] ~ ~s[i])'), adj=1.04, line=-1.2)
    for k, code in enumerate(codes):
        members = clusters == k
        label = f"{code:g} :   {members.sum()}  |  {widths[members].mean():.2f}"
        text(1, heights[members].mean(), label, xpd=float("nan"), adj=0.8)
