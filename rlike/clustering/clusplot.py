"""A partition in two dimensions, with an ellipse around each cluster (Pison, Struyf and Rousseeuw, 1999)."""

from __future__ import annotations

import contextlib
import itertools
from typing import Any

import numpy as np

from rlike.base.vectors.factors import group_of_each
from rlike.graphics.engine.inputs import Pars, line_style
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.points_lines import points
from rlike.graphics.primitives.shapes import polygon, segments
from rlike.graphics.primitives.text import text
from rlike.language import export
from rlike.language.call_sites import argument_text
from rlike.language.evaluator import evaluate
from rlike.numeric.arrays import Floats
from rlike.numeric.geometry.ellipses import ellipse_outline, spanning_ellipse
from rlike.numeric.linalg import lapack
from rlike.projection.cmdscale import cmdscale
from rlike.projection.princomp import princomp
from rlike.values import List, RError, Vector, as_atomic
from rlike.values.indexing.extraction import field
from rlike.values.inputs import as_count, as_flag, numeric_matrix, refuse_arguments
from rlike.values.types.dist import Dist
from rlike.values.types.vector import Labels

Ellipse = tuple[Floats, Floats]


@export(quoting=True, invisible=True)
def clusplot(
    x: Any, clus: Any = None, diss: Any = None, *, stand: Any = False, lines: Any = 2, shade: Any = False,
    color: Any = False, labels: Any = 0, plotchar: Any = True, col_p: Any = "dark green", col_txt: Any = None,
    col_clus: Any = None, cex: Any = 1, cex_txt: Any = None, span: Any = True, main: Any = None,
    border: Any = None, **options: Any,
) -> None:  # fmt: skip
    """Draw a `pam` fit, or data with their clusters `clus`, on the first two principal components.

    Each cluster gets its smallest enclosing ellipse; `color` and `shade` show how dense it is. `lines` joins
    the ellipses' centres (1) or edges (2). `labels` names the points (3), the clusters (4) or both (2).
    """
    source = argument_text("x")
    heading = f"CLUSPLOT( {source} )"
    if isinstance(x, List) and "partition" in x.r_class:
        heading, clus = f"clusplot({x.call.text()})", x.clustering
        x = _objects_of(x)
    naming, joining = as_count(labels, "labels"), as_count(lines, "lines")
    refuse_arguments(
        "clusplot", labels=naming not in (0, 2, 3, 4), lines=joining > 2, span=not as_flag(span, "span")
    )
    refuse_arguments("clusplot", diss=diss is not None and as_flag(diss, "diss") != isinstance(x, Dist))
    scores, share, names = _plane(x)
    if as_flag(stand, "stand"):
        scores = scores / np.maximum(scores.std(axis=0, ddof=1), np.finfo(float).tiny)
    factor = group_of_each(Vector(as_atomic(clus, "clus").flat), "clus", len(scores), allows_na=False)
    groups = factor.groups()
    shapes = [_enclosing(scores[groups == k], np.ptp(scores[:, 0])) for k in range(len(factor.levels))]
    outlines = [ellipse_outline(*shape, count=200) for shape in shapes]
    frame: dict[str, Any] = {
        "xlab": "Component 1",
        "ylab": "Component 2",
        "main": heading if main is None else main,
    }
    frame["sub"] = f"These two components explain {round(100 * share, 2):g} % of the point variability."
    extent = np.vstack([scores, *outlines])
    plot(extent[:, 0], extent[:, 1], type="n", **frame | options)
    style = line_style(options)
    densities = np.bincount(groups) / [_relative_area(shape) for _, shape in shapes]
    colours = _colours(densities, as_flag(color, "color"), col_clus)
    for outline, colour, density in zip(outlines, colours, 3 + 37 * densities / densities.sum()):
        polygon(
            outline, density=density if as_flag(shade, "shade") else 0, col=colour, border=border, **style
        )
    for first, second in itertools.combinations(shapes, 2) if joining else ():
        _join(first, second, joining == 2, style)
    points(
        *scores.T, pch=groups % 19 + 1 if as_flag(plotchar, "plotchar") else 1, col=col_p, cex=cex, **style
    )
    size = cex if cex_txt is None else cex_txt
    if naming in (2, 3):
        shown = np.arange(1, len(scores) + 1) if names is None else Vector(names)
        ink = col_p if col_txt is None else col_txt
        text(scores[:, 0], scores[:, 1], shown, pos=3, offset=0.3, col=ink, cex=size)
    if naming in (2, 4):
        tops = np.array([outline[outline[:, 1].argmax()] for outline in outlines])
        text(tops[:, 0], tops[:, 1], Vector(factor.levels), font=4, col=colours, cex=size)


def _objects_of(fit: List) -> Any:
    """What a fit kept or else, as in R, the dissimilarities that its call names."""
    if (kept := fit.diss if field(fit, "data") is None else fit.data) is not None:
        return kept
    with contextlib.suppress(RError):
        if isinstance(named := evaluate(fit.call[[2]]), Dist):
            return named
    raise RError("this fit kept neither its data nor its dissimilarities: give those, and its clustering")


def _plane(x: Any) -> tuple[Floats, float, Labels]:
    """Two coordinates for each object, the share of the variability that they keep, and the objects' names.

    The projections are those of Pison, Struyf and Rousseeuw (1999), as R's help page specifies them.
    """
    if isinstance(x, Dist):
        _require_extent(float(np.max(x.data, initial=0)))
        scaling = cmdscale(x, min(2, x.n_objects - 1), add=True)
        scores, share, names = scaling.points.to_numpy(), scaling.GOF.data[0], x.labels
    else:
        table = numeric_matrix(x, "x")
        scores, share, names = _gaps_filled(table.data), 1.0, table.row_names
        _require_extent(float(np.ptp(scores, axis=0).max()))
        if scores.shape[1] > 1:
            fit = princomp(scores, cor=scores.shape[1] > 2)
            variances = fit.sdev.data**2
            scores, share = np.asarray(fit.scores)[:, :2], variances[:2].sum() / variances.sum()
    return np.pad(scores, [(0, 0), (0, 2 - scores.shape[1])]), float(share), names


def _gaps_filled(values: Floats) -> Floats:
    """A missing value is drawn at the median of its variable."""
    gaps = np.isnan(values)
    if not values.size or np.isinf(values).any() or gaps.all(axis=0).any():
        raise RError("'x' must have finite values in every column, and no infinite ones")
    return np.where(gaps, np.nanmedian(values, axis=0), values)


def _require_extent(extent: float) -> None:
    if not 1e-60 < extent < 1e60:
        raise RError(
            f"the objects in 'x' span {extent:g}, which is too little or too much to draw ellipses in"
        )


def _enclosing(members: Floats, extent: float) -> Ellipse:
    """The spanning ellipse, kept wide enough to be seen around one point or a line."""
    center, shape = spanning_ellipse(members)
    is_flat = np.prod(lapack.symmetric_eigenvalues(shape)) <= 1e-12 * np.trace(shape) ** 2
    return center, shape + is_flat * np.eye(2) * (extent / 90) ** 2


def _relative_area(shape: Floats) -> float:
    return float(np.sqrt(max(np.prod(lapack.symmetric_eigenvalues(shape)), 1e-300)))


def _colours(densities: Floats, by_density: bool, given: Any) -> Vector:
    palette = as_atomic(((2, 4, 6, 3) if by_density else 5) if given is None else given, "col_clus")
    ranks = np.argsort(np.argsort(densities)) if by_density else np.arange(len(densities))
    if by_density and len(densities) > len(palette):
        ranks = ranks * len(palette) // len(densities)
    return palette.take(ranks % max(len(palette), 1))


def _join(first: Ellipse, second: Ellipse, edge_to_edge: bool, style: Pars) -> None:
    """Draw along the line between two centres, unless the ellipses overlap on it."""
    step = second[0] - first[0]
    if not step.any():
        return
    inside = [float(step @ lapack.solve(shape, step, tolerance=0)) ** -0.5 for _, shape in (first, second)]
    if sum(inside) < 1:
        start, end = first[0], second[0]
        if edge_to_edge:
            start, end = start + inside[0] * step, end - inside[1] * step
        segments(start[0], start[1], end[0], end[1], col=6, **style)
