"""Pictures of Gaussian classifiers: regions, boundaries, densities, ellipses and posteriors.

They take fits of `gaussian_classifier`, `lda`, `qda` and `naiveBayes`. A fit with more variables than the
picture has axes is shown as it would classify from the variables `which` alone.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from rlike.classification.classifier import Classifier, bayes_scores
from rlike.classification.ellipse import radius_holding, two_variables
from rlike.classification.gaussian import GaussianClassifier
from rlike.classification.naive_bayes import NaiveBayes
from rlike.classification.qda import Qda
from rlike.classification.training import Training
from rlike.graphics.colour.colours import adjustcolor
from rlike.graphics.engine.inputs import finite_numbers, styles
from rlike.graphics.engine.par import changed_parameters, par
from rlike.graphics.plots.contour import contour
from rlike.graphics.plots.image import image
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.axes import box
from rlike.graphics.primitives.legend import legend
from rlike.graphics.primitives.points_lines import lines
from rlike.graphics.primitives.shapes import abline
from rlike.language import export, method
from rlike.numeric.arrays import Floats
from rlike.numeric.classify.gaussian_classes import dependent_columns, log_densities, posteriors
from rlike.numeric.distributions.multivariate_normal import Gaussian
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.geometry.ellipses import ellipse_outline
from rlike.numeric.linalg import lapack
from rlike.values import List, RError, Vector
from rlike.values.indexing.subscripts import locate_within
from rlike.values.inputs import as_count, as_flag, numeric_vector, refuse_arguments

_GRID = 300
_LINE_COLOURS = ("black", "darkorange", "purple", "blue", "brown", "gray50")


class _View(NamedTuple):
    """A classifier seen through one or two of its variables."""

    training: Training
    columns: list[int]
    covariances: list[Floats]
    gaussians: list[Gaussian]
    priors: Floats

    @property
    def x(self) -> Floats:
        return self.training.x.data[:, self.columns]

    def scores(self, x: Floats) -> Floats:
        return bayes_scores(x, self.gaussians, self.priors, log_densities(x, self.gaussians))

    def colours(self, col: Any) -> Vector:
        return _class_colours(col, len(self.priors))


def _class_colours(col: Any, count: int) -> Vector:
    return styles(range(2, 9) if col is None else col, "col", count)


def _axis_labels(training: Training, columns: list[int]) -> list[str]:
    names = training.x.column_names
    return [f"Variable {j + 1}" if names is None else names[j] for j in columns]


def _view(fit: Any, which: Any, axes: int) -> _View:
    if not isinstance(fit, Classifier):
        raise RError("the pictures need a fit of gaussian_classifier, lda, qda or naiveBayes")
    training = fit.training_set()
    width, names = training.x.data.shape[1], training.x.column_names
    if width < axes:
        raise RError("this picture needs two variables: for one, use plot_posteriors")
    columns = (
        two_variables(which, width, names)
        if axes == 2
        else locate_within(which, width, names, "variable").tolist()
    )
    if len(set(columns)) != axes:
        raise RError(f"'which' must pick {'two different variables' if axes == 2 else 'one variable'}")
    whole = fit.class_gaussians()
    covariances = [_covariance(each.whitening)[np.ix_(columns, columns)] for each in whole]
    if any(map(dependent_columns, covariances)):
        raise RError("the covariance of the variables 'which' is singular, or too small to draw")
    gaussians = [Gaussian.from_covariance(each.mean[columns], s) for each, s in zip(whole, covariances)]
    return _View(training, columns, covariances, gaussians, fit.class_priors())


def _covariance(whitening: Floats) -> Floats:
    if whitening.ndim == 1:
        return np.diag(whitening**-2.0)
    if whitening.shape[0] != whitening.shape[1]:
        raise RError("the variables of this fit are collinear, so it has no density to draw")
    root = lapack.inverse(whitening, tolerance=0)
    return np.asarray(root.T @ root)


def scatter_classes(
    training: Training, columns: list[int], col: Any = None, pch: Any = None, **options: Any
) -> None:
    """Plot two columns of a training set, with a colour and a symbol for each class."""
    if max(columns) >= training.x.data.shape[1]:
        raise RError("a scatter plot needs two variables")
    count = len(training.labels)
    symbols = styles((16, 17, 15, 18, 3, 4, 8) if pch is None else pch, "pch", count)
    marks: dict[str, Any] = {
        "col": _class_colours(col, count).take(training.classes),
        "pch": symbols.take(training.classes),
    }
    labels: dict[str, Any] = dict(zip(("xlab", "ylab"), _axis_labels(training, columns)))
    plot(*training.x.data[:, columns].T, **labels | marks | options)


def _begin(view: _View, add: Any, col: Any, options: dict[str, Any]) -> dict[str, Any]:
    """Draw the training set, unless adding to a plot. Returns the options that are for the lines."""
    if as_flag(add, "add"):
        return options
    for_lines: dict[str, Any] = {name: options.pop(name) for name in ("lty", "lwd") if name in options}
    scatter_classes(view.training, view.columns, col, **options)
    return for_lines


def _grid(count: int) -> tuple[Floats, Floats, Floats]:
    """Points that cover the plot: the two axes, and all their pairs with the second varying fastest."""
    require_memory(20 * count**2, f"a grid of n = {count} points a side")
    across, up = (
        np.linspace(ends.min(), ends.max(), count) for ends in numeric_vector(par("usr")).reshape(2, 2)
    )
    return across, up, np.column_stack([np.repeat(across, count), np.tile(up, count)])


def _draw_boundaries(view: _View, count: int, **style: Any) -> None:
    across, up, grid = _grid(count)
    scores = view.scores(grid)
    for k in range(1 if len(view.priors) == 2 else len(view.priors)):
        lead = scores[:, k] - np.delete(scores, k, axis=1).max(axis=1)
        if lead.min() < 0 < lead.max():
            contour(across, up, lead.reshape(count, count), levels=0, drawlabels=False, add=True, **style)


@export(r_name="plot_regions", invisible=True)
def plot_regions(
    fit: Any, which: Any = (1, 2), col: Any = None, pch: Any = None, n: Any = _GRID, **options: Any
) -> None:
    """Tint each decision region in its class's colour, with the boundaries and the training set.

    The regions are found on an `n` by `n` grid. Other arguments go to `plot`.
    """
    view, count = _view(fit, which, 2), as_count(n, "n", 2)
    scatter_classes(view.training, view.columns, col, pch, **options)
    across, up, grid = _grid(count)
    winners = view.scores(grid).argmax(axis=1).reshape(count, count)
    tints, breaks = adjustcolor(view.colours(col), 0.2), np.arange(len(view.priors) + 1) - 0.5
    image(across, up, winners, col=tints, breaks=breaks, add=True, useRaster=True)
    _draw_boundaries(view, count)
    box()


@export(r_name="plot_boundaries", invisible=True)
def plot_boundaries(
    fits: Any, which: Any = (1, 2), col: Any = None, add: Any = False, n: Any = _GRID, **options: Any
) -> None:
    """Draw the decision boundaries of one fit, or of a list of fits in the line colours `col`.

    A dict or named list gets a legend. Unless `add` is set, the first fit's training set is drawn first.
    """
    several = List(fits) if isinstance(fits, list | tuple | dict) else fits
    if isinstance(several, Classifier) or not isinstance(several, List):
        several = List([fits])
    views = [_view(fit, which, 2) for fit in several]
    if not views:
        raise RError("'fits' is empty")
    style: dict[str, Any] = {"lwd": 2} | _begin(views[0], add, None, options)
    colours = styles(_LINE_COLOURS if col is None else col, "col", len(views))
    for view, colour in zip(views, colours):
        _draw_boundaries(view, as_count(n, "n", 2), col=colour, **style)
    if several.r_names is not None:
        legend("topleft", legend=Vector(several.r_names), col=colours, bg="white", **style)


@export(r_name="plot_densities", invisible=True)
def plot_densities(
    fit: Any, which: Any = (1, 2), col: Any = None, nlevels: Any = 6, add: Any = False, **options: Any
) -> None:
    """Draw contours of each class's density, at `nlevels` evenly spaced shares of its peak."""
    count = as_count(nlevels, "nlevels", 1, maximum=1000)
    heights = np.arange(1, count + 1) / (count + 1)
    _draw_ellipses(_view(fit, which, 2), np.sqrt(-2 * np.log(heights)).tolist(), col, add, options)


@export(r_name="plot_ellipses", invisible=True)
def plot_ellipses(
    fit: Any, which: Any = (1, 2), col: Any = None, level: Any = 0.95, add: Any = False, **options: Any
) -> None:
    """Draw for each class the ellipses of equal Mahalanobis distance that hold the shares `level` of it."""
    _draw_ellipses(
        _view(fit, which, 2), list(map(radius_holding, numeric_vector(level, "level"))), col, add, options
    )


def _draw_ellipses(view: _View, radii: list[float], col: Any, add: Any, options: dict[str, Any]) -> None:
    outlines = [
        (ellipse_outline(gaussian.mean, covariance, radius), colour)
        for gaussian, covariance, colour in zip(view.gaussians, view.covariances, view.colours(col))
        for radius in radii
    ]
    if not as_flag(add, "add"):
        everything = np.vstack([view.x, *(outline for outline, _ in outlines)])
        options = dict(zip(("xlim", "ylim"), zip(everything.min(axis=0), everything.max(axis=0)))) | options
    style = _begin(view, add, col, options)
    for outline, colour in outlines:
        lines(*outline.T, col=colour, **style)


@export(r_name="plot_posteriors", invisible=True)
def plot_posteriors(
    fit: Any, which: Any = 1, col: Any = None, xlim: Any = None, main: Any = None, **options: Any
) -> None:
    """Along one variable, draw the class likelihoods above the posteriors, with the boundaries dashed."""
    refuse_arguments("plot_posteriors", ax="ax" in options)
    view = _view(fit, which, 1)
    colours = view.colours(col)
    reach = [each.mean[0] + side * 3.5 / each.whitening.item() for each in view.gaussians for side in (-1, 1)]
    ends = (min(reach), max(reach)) if xlim is None else finite_numbers(xlim, "xlim", 2)
    line = np.linspace(ends[0], ends[-1], 4 * _GRID)
    scores = view.scores(line[:, None])
    changes = np.flatnonzero(np.diff(scores.argmax(axis=1)))
    panels = {
        "Likelihood": np.exp(log_densities(line[:, None], view.gaussians)),
        "Posterior": posteriors(scores),
    }
    with changed_parameters(mfrow=(2, 1), mar=(4.1, 4.1, 2.6, 2.1)):
        for title, curves in panels.items():
            is_top = title == "Likelihood"
            labels: dict[str, Any] = {
                "xlab": _axis_labels(view.training, view.columns)[0],
                "ylab": title,
                "main": main if is_top else None,
            }
            plot(ends, (0, curves.max()), type="n", **labels | options)
            for curve, colour in zip(curves.T, colours):
                lines(line, curve, col=colour, lwd=2)
            abline(v=(line[changes] + line[changes + 1]) / 2, lty=2)
            if is_top:
                legend("topright", legend=Vector(view.training.labels), col=colours, lwd=2, bg="white")


@method(plot, GaussianClassifier, NaiveBayes, Qda)
def _plot(x: Classifier, **options: Any) -> None:
    """The decision regions, or for one variable the likelihoods and posteriors."""
    (plot_posteriors if x.training_set().x.data.shape[1] == 1 else plot_regions)(x, **options)
