"""Householder's QR one column at a time: Dongarra, Bunch, Moler and Stewart (1979), "LINPACK Users' Guide",
chapter 9.

With the vector operations in that order, a small problem has R's last bits. They show, because the sums of
squares of a textbook's balanced design often lie exactly between two printed values.
"""

from __future__ import annotations

import math

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.execution.scipy_routines import blas

# Beyond this, a call for each pair of columns costs more than the whole of LAPACK's routine.
MOST_COLUMNS = 32


def decompose(matrix: Floats, width: int) -> tuple[Floats, Floats]:
    """R with the reflectors below it, and the leading element of each reflector.

    Only the first `width` columns give reflectors. Any others end as `Q.T` times what they were.
    """
    rows, dot, add_multiple = len(matrix), blas.ddot, blas.daxpy
    factors, leading = np.array(matrix, order="F"), np.zeros(width)
    flat = factors.ravel("F")
    for j in range(min(rows - 1, width)):
        start, length = j * rows + j, rows - j
        if not (size := blas.dnrm2(flat, length, start)):
            continue
        size = math.copysign(size, flat.item(start) or 1.0)
        blas.dscal(1 / size, flat, length, start)
        flat[start] = leading[j] = head = 1 + flat.item(start)
        for other in range(start + rows, flat.size, rows):
            add_multiple(
                flat, flat, length, -dot(flat, flat, length, start, 1, other) / head, start, 1, other
            )
        flat[start] = -size
    return factors, leading


def reflect(factors: Floats, leading: Floats, count: int, right: Floats, transpose: bool) -> Floats:
    """`Q @ right`, or `Q.T @ right`, for the first `count` reflectors."""
    rows = len(factors)
    result, order = np.array(right, float, order="F"), range(min(count, rows - 1))
    flat = result.ravel("F")
    for j in order if transpose else reversed(order):
        if head := leading.item(j):
            reflector = factors[j:, j].copy()
            reflector[0] = head
            for start in range(j, flat.size, rows):
                step = -blas.ddot(reflector, flat, rows - j, 0, 1, start) / head
                blas.daxpy(reflector, flat, rows - j, step, 0, 1, start)
    return result


def back_substitute(triangle: Floats, right: Floats) -> Floats:
    """Solve an upper triangular system by columns. No diagonal element may be 0."""
    size = len(triangle)
    result, columns = np.array(right, float, order="F"), triangle.ravel("F")
    flat = result.ravel("F")
    for start in range(0, flat.size, size):
        for j in reversed(range(size)):
            flat[start + j] = value = flat.item(start + j) / columns.item(j * size + j)
            if j:
                blas.daxpy(columns, flat, j, -value, j * size, 1, start)
    return result
