"""Kernel density estimates in one to six dimensions, as in ks."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.density.bandwidth import finite_values
from rlike.density.bandwidth_matrix import Hpi, bandwidth_matrix, grid_sizes, hpi, is_binned, sample_matrix
from rlike.language import export, method
from rlike.language.generics import predict
from rlike.modelling.new_rows import matching_columns
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.geometry.pretty import pretty_breaks
from rlike.numeric.statistics import gaussian_kde
from rlike.numeric.statistics.gaussian_kde import Lattice
from rlike.stats.quantile import quantile
from rlike.values import Array, Double, List, Record, RError, Vector, as_value, warn
from rlike.values.inputs import (
    NumericMatrix,
    as_flag,
    as_number,
    as_weights,
    numeric_matrix,
    numeric_vector,
    one_for_each,
    refuse_arguments,
    require_finite,
)
from rlike.values.interop.alignment import matched
from rlike.values.types import storage

_GRID_POINTS = {1: 401, 2: 151, 3: 51}


class KernelEstimate(Record):
    """The `estimate` of the density of `x` at `eval_points`, which are the axes of a grid if `gridded`.

    `H` is the kernel's covariance and `h`, for one variable, its deviation. `cont` has the heights that
    enclose 1% to 99% of the data.
    """

    R_CLASS = ("kde",)
    x: Vector
    eval_points: Any
    estimate: Vector
    h: float
    H: Any
    gridded: bool
    binned: bool
    w: Vector
    cont: Vector
    _is_on_grid: bool = True


@export(prints=True)
def kde(
    x: Any, H: Any = None, h: Any = None, gridsize: Any = None, gridtype: Any = None, xmin: Any = None,
    xmax: Any = None, supp: Any = 3.7, eval_points: Any = None, binned: Any = None, bgridsize: Any = None,
    positive: Any = False, adj_positive: Any = None, w: Any = None, compute_cont: Any = True,
    approx_cont: Any = True, unit_interval: Any = False,
) -> KernelEstimate:  # fmt: skip
    """A Gaussian kernel density estimate, for `predict(fit, x=)`, `plot` and `contourLevels`.

    Args:
        x: A vector, or a matrix or data frame of up to 6 columns.
        H, h: The kernel's covariance matrix or, for one variable, its deviation. By default `Hpi` or `hpi`.
        gridsize, bgridsize: The number of grid points along each axis, without and with binning.
        xmin, xmax, supp: The ends of the grid; by default `supp` deviations of the kernel beyond the data.
        eval_points: Points at which to estimate, instead of the grid.
        binned: Whether to bin the data. It is the default for one variable, and for many rows.
        w: Weights of the rows.
        compute_cont, approx_cont: Whether to find the levels `cont`, and whether from the grid.
        gridtype, positive, adj_positive, unit_interval: Not supported.

    Returns:
        `x`, `eval_points`, `estimate`, `H`, `h` for one variable, `names`, `w` and `cont`.

    >>> signif(predict(kde(faithful, H=Hns(faithful)), x=c(2, 55)), 3)
    [1] 0.0168
    """
    refuse_arguments(
        "kde", gridtype=gridtype is not None, positive=as_flag(positive, "positive"),
        adj_positive=adj_positive is not None, unit_interval=as_flag(unit_interval, "unit_interval"),
    )  # fmt: skip
    matrix = sample_matrix(x)
    data, weights, is_line = matrix.data, _weights(w, len(matrix.data)), matrix.data.shape[1] == 1
    bandwidth, bandwidth_fields = _bandwidth(matrix, H, h)
    binned = is_binned(binned, data)
    fields: dict[str, Any] = {
        "x": Vector(data[:, 0].copy()) if is_line else matrix._replace(data=data.copy()).to_array()
    }
    if has_grid := binned or eval_points is None:
        sizes = _sizes(gridsize, bgridsize, binned, len(bandwidth))
        lattice, heights = _on_grid(
            data, weights, bandwidth, sizes, xmin, xmax, as_number(supp, "supp"), binned
        )
    if eval_points is None:
        axes = list(map(Vector, lattice.axes()))
        fields["eval.points"] = axes[0] if is_line else List(axes, matrix.column_names)
        fields["estimate"] = Vector(heights) if is_line else Array(heights)
    else:
        at = _points(eval_points, "eval_points", matrix)
        fields["eval.points"] = as_value(eval_points).copy()
        fields["estimate"] = (
            Vector(_read_off(lattice, heights, at.data))
            if binned
            else Vector(gaussian_kde.exact_density(data, weights, bandwidth, at.data), at.row_names)
        )
    fields |= bandwidth_fields
    if has_grid:
        fields["gridtype"] = Vector(storage.strings(["linear"] * (1 if binned else len(bandwidth))))
    fields |= {
        "gridded": has_grid,
        "binned": binned,
        "names": _names(matrix),
        "w": Vector(weights),
        "type": "kde",
    }
    fit = KernelEstimate(fields)
    fit._is_on_grid = eval_points is None
    if as_flag(compute_cont, "compute_cont") and eval_points is None:
        fit["cont"] = contourLevels(fit, cont=np.arange(1, 100), approx=approx_cont)
    return fit


def _names(matrix: NumericMatrix) -> Vector:
    if matrix.column_names is not None:
        return Vector(matrix.column_names.copy())
    columns = matrix.data.shape[1]
    return Vector(storage.strings(["x"] if columns == 1 else [f"x[, {j + 1}]" for j in range(columns)]))


def _weights(w: Any, count: int) -> Floats:
    weights = as_weights(w, "w", count)
    if not np.isclose(weights.mean(), 1):
        warn("the weights 'w' do not sum to the sample size, and have been scaled to do so")
    return np.asarray(weights / weights.mean())


def _bandwidth(matrix: NumericMatrix, H: Any, h: Any) -> tuple[Floats, dict[str, Any]]:
    """The kernel's covariance, and the fields that report it."""
    dimensions = matrix.data.shape[1]
    if h is not None and (dimensions > 1 or H is not None):
        raise RError("'h' is for one variable, and cannot be given with 'H'")
    if dimensions > 1:
        H = Hpi(matrix.data) if H is None else matched(H, matrix.column_names, "H")
        bandwidth = bandwidth_matrix(H, "H", dimensions)
        return bandwidth, {"H": numeric_matrix(H)._replace(data=bandwidth).to_array()}
    if H is not None:
        h = np.sqrt(bandwidth_matrix(H, "H", 1).item())
    if not 1e-150 < (deviation := as_number(hpi(matrix.data) if h is None else h, "h")) < 1e150:
        raise RError(f"'h' must be positive, with a square that can be held, but is {deviation:g}")
    return np.array([[deviation**2]]), {"h": Double(deviation), "H": Double(deviation**2)}


def _sizes(gridsize: Any, bgridsize: Any, binned: bool, dimensions: int) -> Ints:
    """Either argument stands in for the other."""
    if bgridsize is not None and (binned or gridsize is None):
        return grid_sizes(bgridsize, "bgridsize", dimensions)
    return grid_sizes(gridsize, "gridsize", dimensions, None if binned else _GRID_POINTS.get(dimensions, 21))


def _on_grid(
    x: Floats,
    weights: Floats,
    bandwidth: Floats,
    sizes: Ints,
    xmin: Any,
    xmax: Any,
    support: float,
    binned: bool,
) -> tuple[Lattice, Floats]:
    if not 0 < support < 1e3:
        raise RError(f"'supp' must be a positive number of deviations, but is {support:g}")
    reach = support * (
        np.sqrt(bandwidth.diagonal()) if binned else gaussian_kde.symmetric_root(bandwidth).diagonal()
    )
    lattice = Lattice.around(x, reach, sizes)
    lattice = Lattice(_ends(xmin, "xmin", lattice.low), _ends(xmax, "xmax", lattice.high), sizes)
    if not (lattice.low < lattice.high).all():
        raise RError("the grid has no width: 'xmin' must be below 'xmax'")
    if not binned:
        # On a line the whole kernel is cheap.
        limit = reach if len(reach) > 1 else reach * np.inf
        return lattice, gaussian_kde.gridded_density(x, weights, bandwidth, lattice, limit)
    if (xmin is not None or xmax is not None) and not (inside := lattice.holds(x)).all():
        if not weights[inside].any():
            raise RError("no points of 'x' lie between 'xmin' and 'xmax'")
        warn("points of 'x' beyond 'xmin' or 'xmax' have been excluded")
        x, weights = x[inside], weights[inside] / weights[inside].mean()
    return lattice, gaussian_kde.binned_density(x, weights, bandwidth, lattice)


def _ends(given: Any, argument: str, usual: Floats) -> Floats:
    return usual if given is None else finite_values(one_for_each(given, argument, len(usual)), argument, 1)


def _points(given: Any, argument: str, sample: NumericMatrix) -> NumericMatrix:
    if (dimensions := sample.data.shape[1]) > 1:
        points = matching_columns(given, sample.column_names, dimensions, argument)
    elif (points := numeric_matrix(given, argument)).data.shape[1] != 1:
        raise RError(f"'{argument}' must have one column, as the data do")
    require_finite(points, argument)
    return points


def _read_off(lattice: Lattice, heights: Floats, at: Floats) -> Floats:
    """As in ks, a curve keeps its last height beyond the grid, and a surface is zero there."""
    values = lattice.interpolated(heights, at)
    return values if heights.ndim == 1 else values * lattice.holds(at)


def grid_axes(fit: KernelEstimate) -> list[Floats] | None:
    """The axes of the estimate's grid, or None if it was made at chosen points."""
    if not fit._is_on_grid:
        return None
    return list(map(numeric_vector, fit.eval_points.elements if fit.x.ndim > 1 else [fit.eval_points]))


def _density_at(fit: KernelEstimate, at: Floats, approximate: bool = True) -> Floats:
    if not approximate or (axes := grid_axes(fit)) is None:
        return gaussian_kde.exact_density(
            numeric_matrix(fit.x).data, fit.w.doubles(), numeric_matrix(fit.H).data, at
        )
    heights = fit.estimate.doubles()
    low, high = np.array([axis[[0, -1]] for axis in axes]).T
    return _read_off(Lattice(low, high, np.array(heights.shape)), heights, at)


@method(predict, KernelEstimate)
def _predict(object: KernelEstimate, *, x: Any) -> Vector:
    return Vector(_density_at(object, _points(x, "x", numeric_matrix(object.x)).data))


@export
def contourLevels(x: Any, prob: Any = None, cont: Any = None, approx: Any = True) -> Vector:
    """Heights of a `kde` above which lie `cont` percent of the data, or below which lies a share `prob`.

    With neither, round heights. `approx=False` uses the exact estimate at the data, and not the grid.

    >>> signif(contourLevels(kde(faithful, H=Hns(faithful)), cont=50), 3)
       50%
    0.0146
    """
    if not isinstance(x, KernelEstimate):
        raise RError("'x' must be a result of kde()")
    if prob is None and cont is None:
        return Vector(pretty_breaks(x.estimate.doubles().min(), x.estimate.doubles().max(), 5))
    if prob is not None and cont is not None:
        raise RError("give 'prob' or 'cont', not both")
    shares = numeric_vector(prob, "prob") if cont is None else (100 - numeric_vector(cont, "cont")) / 100
    if not ((shares >= 0) & (shares <= 1)).all():
        raise RError("'prob' must be from 0 to 1, and 'cont' from 0 to 100")
    return quantile(Vector(_density_at(x, numeric_matrix(x.x).data, as_flag(approx, "approx"))), shares)
