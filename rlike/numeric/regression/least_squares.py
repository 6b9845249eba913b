"""Least squares with R's treatment of dependent columns: they move to the end and get no coefficient."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.row_blocks import block_crossproduct, block_product, rows_in_a_block
from rlike.numeric.execution.threads import blocks, in_threads
from rlike.numeric.linalg import householder, lapack
from rlike.numeric.linalg.ordered_qr import OrderedQr, ordered_qr_beside, times_q
from rlike.numeric.regression.columns import Columns

# Cross-products lose the square of the condition number, so this keeps 12 digits.
_LARGEST_SAFE_CONDITION = 100.0
# Squares outside this range may have overflowed, or lost digits to underflow.
_SAFE_SQUARES = (1e-250, 1e250)
# Rounding costs digits if less than this share of some column's length is new.
_LEAST_SAFE_NOVELTY = 0.01
# Blocks of rows gather less error than one long reflection, and refining would double their time.
_LEAST_SAFE_NOVELTY_IF_TALL = 1e-4


class Solution(NamedTuple):
    """`coefficients` has a column for each response, and zeros for the columns past `rank` in `pivot`.

    `effects` is `Q.T @ y`. `novelty` is the least share of an independent column's length that is new.
    """

    coefficients: Floats
    pivot: Ints
    rank: int
    effects: Floats
    qr: OrderedQr
    novelty: float

    @property
    def triangle(self) -> Floats:
        """The factor R of the independent columns."""
        return self.qr.triangle

    @property
    def residual_effects(self) -> Floats:
        return self.effects[self.rank :]


def solve(x: Floats, y: Floats, tolerance: float = 1e-7) -> Solution:
    """Regress each column of `y` on `x`, by Householder reflections."""
    return solve_beside(Columns.of(x).weighted(y, None), x.shape[1], tolerance)


def solve_beside(both: Floats, width: int, tolerance: float = 1e-7) -> Solution:
    """Regress each later column on the first `width`."""
    qr, effects, novelty = ordered_qr_beside(both, width, tolerance)
    coefficients, rank = np.zeros((width, effects.shape[1])), qr.rank
    if rank:
        is_small = max(rank, effects.shape[1]) <= householder.MOST_COLUMNS and novelty > 0
        substitute = householder.back_substitute if is_small else lapack.triangular_solve
        coefficients[qr.pivot[:rank]] = substitute(qr.factors[:rank, :rank], effects[:rank])
    return Solution(coefficients, qr.pivot, rank, effects, qr, novelty)


def residuals_of(solution: Solution) -> Floats:
    """What the columns leave of `y`, without the cancellation of subtracting the fitted values."""
    effects = solution.effects.copy()
    effects[: solution.rank] = 0.0
    return times_q(solution.qr, effects)


def solve_any(x: Columns, y: Floats, root_weights: Floats | None, tolerance: float = 1e-7) -> Solution:
    """Weighted least squares. For a tall `x`, `effects` and `qr` are those of a few equivalent rows.

    Well-conditioned columns go by Cholesky's method, and others by the blockwise QR of Demmel, Grigori,
    Hoemmen and Langou (2012), "Communication-optimal parallel and sequential QR and LU factorizations".
    """
    if not x.is_tall:
        both = x.weighted(y, root_weights)
    elif (root := _by_cholesky(x, y, root_weights)) is not None:
        both = root
    else:
        both = lapack.qr_triangle(np.vstack(_by_blocks(lapack.qr_triangle, x, y, root_weights)))
    return solve_beside(both, x.width, tolerance)


def _by_blocks(work: Callable[[Floats], Floats], x: Columns, y: Floats, roots: Floats | None) -> list[Floats]:
    cuts = blocks(x.height, rows_in_a_block(x.width))
    with np.errstate(all="ignore"):
        return in_threads(lambda rows: work(x.weighted(y, roots, rows)), cuts)


def _by_cholesky(x: Columns, y: Floats, roots: Floats | None) -> Floats | None:
    """A column far from zero, such as a year, is nearly the intercept, and is safe once that is taken out."""
    products = x.cross_products(y, roots)
    if (root := _safe_root(products)) is not None or not _SAFE_SQUARES[0] < products[0, 0] < _SAFE_SQUARES[1]:
        return root
    shifts = np.append(0.0, products[0, 1:] / products[0, 0])

    def about_first(both: Floats) -> Floats:
        both -= np.multiply.outer(shifts, both[:, 0]).T
        return block_crossproduct(both)

    if (root := _safe_root(np.triu(np.sum(_by_blocks(about_first, x, y, roots), axis=0)))) is not None:
        root[0] += root[0, 0] * shifts
    return root


def _safe_root(products: Floats) -> Floats | None:
    squares = products.diagonal()
    if not np.all((squares > _SAFE_SQUARES[0]) & (squares < _SAFE_SQUARES[1])):
        return None
    lengths = np.sqrt(squares)
    values = lapack.symmetric_eigenvalues(products.T / np.outer(lengths, lengths))
    return lapack.cholesky(products) if values[0] < values[-1] * _LARGEST_SAFE_CONDITION**2 else None


def refined(solution: Solution, x: Columns, y: Floats, root_weights: Floats | None) -> Solution:
    """The solution, with the digits back that nearly dependent columns have cost its coefficients.

    This is a step of the corrected seminormal equations of Bjorck (1987), "Stability analysis of the method
    of seminormal equations for linear least squares problems", with the gradient in higher precision.
    """
    if solution.novelty >= (_LEAST_SAFE_NOVELTY_IF_TALL if x.is_tall else _LEAST_SAFE_NOVELTY):
        return solution
    parts = np.concatenate(
        _by_blocks(lambda both: _gradient(both, solution.coefficients), x, y, root_weights)
    )
    if not (solution.novelty and np.isfinite(parts.sum())):
        return solution
    kept, triangle = solution.pivot[: solution.rank], solution.triangle
    gradient = np.apply_along_axis(math.fsum, 0, parts)[kept]
    coefficients = solution.coefficients.copy()
    coefficients[kept] += lapack.triangular_solve(
        triangle, lapack.triangular_solve(triangle, gradient, transpose=True)
    )
    return solution._replace(coefficients=coefficients)


def _gradient(both: Floats, coefficients: Floats) -> Floats:
    """Two matrices that add up to `x.T @ (y - x @ coefficients)`, with some five more digits than a double.

    Each factor is split into a part so coarse that sums of its products are exact, and a rest too small for
    its rounding to matter (Ozaki, Ogita, Oishi and Rump 2012).
    """
    x, y = both[:, : len(coefficients)], both[:, len(coefficients) :]
    bits = (52 - max(x.shape).bit_length()) // 2
    units = _column_units(x)
    x /= units
    coefficients = coefficients * units[:, None]
    coarse = _to_bits(x, 1.0, bits)
    rest, leading = x - coarse, _to_bits(coefficients, _column_units(coefficients), bits)
    first = y - block_product(coarse, leading)
    second = block_product(coarse, coefficients - leading) + block_product(rest, coefficients)
    large = _to_bits(left := first - second, _column_units(left), bits)
    small = block_crossproduct(coarse, (first - large) - second) + block_crossproduct(rest, left)
    return np.stack([block_crossproduct(coarse, large), small]) * units[:, None]


def _column_units(x: Floats) -> Floats:
    """For each column, a power of 2 above all its values."""
    return np.ldexp(1.0, np.frexp(np.maximum(x.max(axis=0), -x.min(axis=0)))[1])


def _to_bits(x: Floats, units: Floats | float, bits: int) -> Floats:
    """Rounded to multiples of `units / 2**bits`."""
    shift = units * 1.5 * 2.0 ** (52 - bits)
    return (x + shift) - shift


def unscaled_covariance(triangle: Floats) -> Floats:
    """The inverse of the cross-products of the independent columns."""
    return lapack.cholesky_inverse(triangle) if len(triangle) else triangle


def leverages_at(x: Floats, triangle: Floats) -> Floats:
    """The diagonal of `x @ unscaled_covariance(triangle) @ x.T`. Rows with NaN give NaN."""
    if not x.size:
        return np.zeros(len(x))
    return np.square(lapack.triangular_solve(triangle, x.T, transpose=True)).sum(axis=0)
