"""Bandwidths for `kde`, as in ks: normal scale rules and plug-in selectors."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.base.vectors.sums import mean
from rlike.density.bandwidth import finite_values
from rlike.language import export
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.linalg import lapack
from rlike.numeric.statistics import moments, plug_in
from rlike.numeric.statistics.bandwidths import standard_deviation
from rlike.numeric.statistics.correlation import scaled_to_unit_variances
from rlike.numeric.statistics.gaussian_kde import symmetric_root
from rlike.stats.covariance import sd
from rlike.stats.optimisers.optim import optim
from rlike.stats.quantile import IQR
from rlike.values import Array, Double, List, RError, RStops, Vector
from rlike.values.conditions import stops_if
from rlike.values.inputs import (
    NumericMatrix,
    as_choice,
    as_count,
    as_flag,
    finite_matrix,
    numeric_matrix,
    refuse_arguments,
    require_finite,
)

_MOST_DIMENSIONS = 6
_BINS = {1: 401, 2: 151, 3: 31, 4: 15}
# Data are binned by default if they have more rows than this.
_MOST_UNBINNED = {1: 1, 2: 500, 3: 1000, 4: 1000}


def sample_matrix(x: Any) -> NumericMatrix:
    """Finite data in few enough dimensions."""
    matrix = finite_matrix(x)
    if (columns := matrix.data.shape[1]) > _MOST_DIMENSIONS:
        raise RError(f"'x' has {columns} columns, but kernel estimates allow at most {_MOST_DIMENSIONS}")
    return matrix


def is_binned(binned: Any, x: Floats) -> bool:
    if binned is None:
        return len(x) > _MOST_UNBINNED.get(x.shape[1], np.inf)
    if as_flag(binned, "binned") and x.shape[1] not in _BINS:
        raise RError(f"'binned' needs at most {len(_BINS)} columns, but 'x' has {x.shape[1]}")
    return as_flag(binned, "binned")


def grid_sizes(given: Any, argument: str, dimensions: int, usual: int | None = None) -> Ints:
    """The number of grid points along each axis; by default, the usual number of bins."""
    sizes = finite_values((usual or _BINS[dimensions]) if given is None else given, argument, 1)
    if len(sizes) not in (1, dimensions) or sizes.min() < 2:
        raise RError(f"'{argument}' must be at least 2 for each of the {dimensions} columns")
    sizes = np.resize(sizes, dimensions)
    require_memory(4 * math.prod((2.5 * sizes).tolist()), f"a grid with this '{argument}'")
    return sizes.astype(np.intp)


def bandwidth_matrix(given: Any, argument: str, dimensions: int) -> Floats:
    require_finite(matrix := numeric_matrix(given, argument), argument)
    if matrix.data.shape != (dimensions, dimensions):
        raise RStops(f"'{argument}' must be a {dimensions} x {dimensions} matrix, to suit the columns of 'x'")
    if not np.allclose(matrix.data, matrix.data.T, rtol=1e-6, atol=0) or not _is_definite(matrix.data):
        raise RError(f"'{argument}' must be symmetric and positive definite")
    return matrix.data.copy()


def _is_definite(matrix: Floats) -> bool:
    if not (np.isfinite(matrix).all() and (matrix.diagonal() > 0).all()):
        return False
    return bool(lapack.symmetric_eigenvalues(scaled_to_unit_variances(matrix))[-1] > 1e-13)


def _covariance(x: Floats) -> Floats:
    if len(x) < 2:
        raise RStops("'x' must have at least 2 rows")
    return moments.means_and_scatter(x)[1] / (len(x) - 1)


@export(returns="scalar")
def hns(x: Any, deriv_order: Any = 0) -> float:
    """The bandwidth that would be best for a density, or its derivative, if `x` were normal."""
    values = finite_values(x, "x", 2)
    share = plug_in.normal_scale(len(values), 1, as_count(deriv_order, "deriv_order"))
    return Double(math.sqrt(share) * standard_deviation(values))


@export
def Hns(x: Any, deriv_order: Any = 0) -> Array:
    """The bandwidth matrix that would be best for a density, or its derivative, if `x` were normal.

    >>> round(diag(Hns(faithful)), 2)
    eruptions   waiting
         0.20     28.53
    """
    matrix = sample_matrix(x)
    share = plug_in.normal_scale(len(matrix.data), matrix.data.shape[1], as_count(deriv_order, "deriv_order"))
    return Array(share * _covariance(matrix.data), (matrix.column_names,) * 2)


@export(returns="scalar")
def hpi(x: Any, nstage: Any = 2, binned: Any = True, bgridsize: Any = None, deriv_order: Any = 0) -> float:
    """The plug-in bandwidth for one variable, after `nstage` pilot estimates on `bgridsize` bins.

    >>> round(hpi(faithful.eruptions), 3)
    0.165
    """
    refuse_arguments(
        "hpi", binned=not as_flag(binned, "binned"), deriv_order=as_count(deriv_order, "deriv_order")
    )
    (bins,) = grid_sizes(bgridsize, "bgridsize", 1)
    return dpik(x, level=as_count(nstage, "nstage", 0, 5), gridsize=int(bins))


@export(package="KernSmooth", returns="scalar")
def dpik(x: Any, scalest: Any = "minim", level: Any = 2, *, gridsize: Any = 401) -> float:
    """The plug-in bandwidth of a normal kernel, after `level` pilot estimates on `gridsize` bins.

    `scalest` measures the spread: "stdev", "iqr", or the lesser of these, "minim".

    >>> round(dpik(faithful.eruptions), 3)
    0.165
    """
    values, rule = finite_values(x, "x", 2), as_choice(scalest, "scalest", ("minim", "stdev", "iqr"))
    # R's last bits decide whether the largest value falls in a bin.
    by_quartiles = IQR(Vector(values)) / 1.349
    deviation = sd(Vector(values))
    spread = {"minim": min(deviation, by_quartiles), "stdev": deviation, "iqr": by_quartiles}[rule]
    if not 0 < spread < np.inf:
        raise stops_if(spread == 0)("the spread of 'x' is zero or too large, so it has no plug-in bandwidth")
    stages, (bins,) = as_count(level, "level", 0, 5), grid_sizes(gridsize, "gridsize", 1)
    return Double(
        spread * plug_in.univariate_bandwidth((values - mean(Vector(values))) / spread, stages, int(bins))
    )


@export
def Hpi(
    x: Any, nstage: Any = 2, pilot: Any = None, pre: Any = "sphere", Hstart: Any = None, binned: Any = None,
    bgridsize: Any = None, amise: Any = False, deriv_order: Any = 0,
) -> Any:  # fmt: skip
    """The plug-in bandwidth matrix for 2 to 6 variables. Without binning, it is within 0.1% of that of ks.

    Args:
        x: A matrix or data frame.
        nstage: The number of pilot estimates, 2 or, with "samse", 1.
        pilot: "samse", the default for two variables, or "dscalar", the default for more.
        pre: Whether to "sphere" the data first, or only "scale" them.
        Hstart: Where to start the search, for the transformed data.
        binned, bgridsize: Whether to bin the data, as is done by default if they are many, and how finely.
        amise: Whether to return a list of the matrix `H` and its estimated error `PI_star`.
        deriv_order: Must be 0.

    >>> signif(Hpi(faithful)[1, :], 2)
    [1] 0.063 0.600
    """
    is_sphered = as_choice(pre, "pre", ("sphere", "scale")) == "sphere"
    refuse_arguments("Hpi", deriv_order=as_count(deriv_order, "deriv_order"))
    return _plug_in(x, nstage, pilot, is_sphered, Hstart, binned, bgridsize, amise, is_diagonal=False)


@export
def Hpi_diag(
    x: Any, nstage: Any = 2, pilot: Any = None, pre: Any = "scale", Hstart: Any = None, binned: Any = None,
    bgridsize: Any = None, amise: Any = False, deriv_order: Any = 0,
) -> Any:  # fmt: skip
    """The best diagonal matrix by the rule of `Hpi`. The data can only be scaled, not sphered."""
    as_choice(pre, "pre", ("scale",))
    refuse_arguments("Hpi_diag", deriv_order=as_count(deriv_order, "deriv_order"))
    return _plug_in(x, nstage, pilot, False, Hstart, binned, bgridsize, amise, is_diagonal=True)


def _plug_in(
    x: Any, nstage: Any, pilot: Any, is_sphered: bool, Hstart: Any, binned: Any, bgridsize: Any, amise: Any,
    is_diagonal: bool,
) -> Any:  # fmt: skip
    data = sample_matrix(x).data
    count, dimensions = data.shape
    if dimensions == 1:
        raise RStops("'x' has one column: use hpi")
    if not _is_definite(covariance := _covariance(data)):
        raise stops_if(not covariance.diagonal().all())(
            "the covariance matrix of 'x' is singular or too large: is a column constant or redundant?"
        )
    units = symmetric_root(covariance) if is_sphered else np.diag(np.sqrt(covariance.diagonal()))
    standard = (data - moments.column_means(data)) @ np.linalg.inv(units)
    bins = grid_sizes(bgridsize, "bgridsize", dimensions) if is_binned(binned, data) else None
    curvature = _curvature(plug_in.Curvature(standard, bins), pilot, nstage, dimensions)
    start = plug_in.normal_scale(count, dimensions) * _covariance(standard)
    if Hstart is not None:
        start = bandwidth_matrix(Hstart, "Hstart", dimensions)
    best = _least_error(curvature, count, start, is_diagonal)
    H = units @ best @ units
    result = Array((H + H.T) / 2)
    if not as_flag(amise, "amise"):
        return result
    return List({"H": result, "PI.star": Double(plug_in.asymptotic_error(best, curvature, count))})


def _curvature(estimator: plug_in.Curvature, pilot: Any, nstage: Any, dimensions: int) -> Floats:
    usual, stages = "samse" if dimensions == 2 else "dscalar", as_count(nstage, "nstage", 1, 2)
    if as_choice(usual if pilot is None else pilot, "pilot", ("samse", "dscalar")) == "samse":
        return estimator.by_samse(stages)
    refuse_arguments("Hpi", nstage=stages == 1)
    return estimator.by_laplacian()


def _least_error(curvature: Floats, count: int, start: Floats, is_diagonal: bool) -> Floats:
    """The search is over the symmetric square root, so that every candidate is a covariance matrix."""
    if is_diagonal and len(start) == 2:
        return plug_in.best_diagonal_of_two(curvature, count)
    rows, columns = np.diag_indices(len(start)) if is_diagonal else np.triu_indices(len(start))

    def squared(entries: Floats) -> Floats:
        root = np.zeros(start.shape)
        root[rows, columns] = root[columns, rows] = entries
        return root @ root

    found = optim(
        symmetric_root(start)[rows, columns],
        lambda at: plug_in.asymptotic_error(squared(at.data), curvature, count),
        method="BFGS",
    )
    return squared(found.par.data)
