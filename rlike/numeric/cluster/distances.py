"""Distances between all pairs of rows, as the lower triangle of their matrix, column after column.

Each distance adds its terms from the first variable to the last, so that ties fall as they do in R.
The loops run across many pairs at once, which the compiler turns into vector instructions.
"""

from __future__ import annotations

import functools
import math
import sys

import numpy as np

from rlike.numeric.arrays import AnyArray, Floats
from rlike.numeric.execution.kernels import NOT_SIGN, fastest_together, lean_kernel
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.execution.progress import Progress
from rlike.numeric.execution.threads import blocks, in_threads

METHODS = ("euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski")
_EUCLIDEAN, _MAXIMUM, _MANHATTAN, _CANBERRA, _BINARY, _MINKOWSKI = range(6)

_TERMS_IN_A_JOB = 8_000_000
_FEW_TERMS = 50_000
_PAIRS_AT_ONCE = 512
_TINY = sys.float_info.min


def pairwise(x: Floats, method: str = "euclidean", power: float = 2.0, missing: float = math.nan) -> Floats:
    """The distances between the rows of `x`; `missing` for a pair with no variable to compare."""
    n, p = x.shape
    pairs = n * (n - 1) // 2
    require_memory(pairs, f"the distances between {n:,} rows")
    if not p:
        return np.full(pairs, missing)
    if method == "minkowski" and power in (1, 2):
        method = "manhattan" if power == 1 else "euclidean"
    code, out = METHODS.index(method), np.empty(pairs)
    complete = code in (_EUCLIDEAN, _MAXIMUM, _MANHATTAN) and bool(np.isfinite(x).all())
    if complete and 0 < pairs * p <= _FEW_TERMS:
        return _all_at_once(x, code)
    # Columns of zeros change no distance between complete rows, and let the loop take two at a time.
    columns = np.zeros((p + p % 2 * complete, n))
    columns[:p] = x.T
    kernel = _fill_complete if complete else _fill_skipping
    # These kernels compile quickly, so their steps count for more.
    fill = fastest_together(kernel, (2 if complete else 6) * pairs * (p + 2))(kernel)
    jobs = blocks(n - 1, max(_TERMS_IN_A_JOB // max(n * p, 1), 16))

    def run(rows: slice) -> None:
        extras = () if complete else (np.empty(_PAIRS_AT_ONCE), np.float64(power), missing)
        fill(columns, code, rows.start, rows.stop, out, *extras)
        progress.advance()

    with Progress("dist", len(jobs)) as progress, np.errstate(all="ignore"):
        in_threads(run, jobs)
    return out


@np.errstate(all="ignore")
def _all_at_once(x: Floats, method: int) -> Floats:
    """What `_fill_complete` gives, for a job too small to be worth compiling."""
    earlier, later = _pairs(len(x))
    gaps = x.T.take(later, axis=1)
    gaps -= x.T.take(earlier, axis=1)
    terms = np.square(gaps, out=gaps) if method == _EUCLIDEAN else np.abs(gaps, out=gaps)
    if method == _MAXIMUM:
        return np.asarray(terms.max(axis=0))
    # NumPy adds rows in order, but not the numbers of a single column.
    totals: Floats = terms.sum(axis=0) if len(x) > 2 else terms.cumsum(axis=0)[-1]
    return np.sqrt(totals) if method == _EUCLIDEAN else totals


@functools.lru_cache(maxsize=8)
def _pairs(n: int) -> tuple[AnyArray, ...]:
    """The two rows of each distance."""
    return np.triu_indices(n, 1)


def to_square(triangle: AnyArray, n: int) -> Floats:
    """The symmetric matrix, with a zero diagonal, that has this lower triangle."""
    require_memory(n * n + len(triangle), f"a {n:,} x {n:,} matrix of distances")
    square = np.zeros((n, n))
    if len(triangle) <= _FEW_TERMS // 10:
        square[_pairs(n)] = square.T[_pairs(n)] = triangle
        return square
    for row, part in enumerate(_parts(n)):
        square[row, row + 1 :] = triangle[part]
    # Mirroring a band at a time keeps both sides in the cache.
    for band in blocks(n, 64):
        corner = square[band, band]
        np.copyto(corner, corner.T.copy(), where=np.tri(len(corner), dtype=bool))
        square[band.stop :, band] = square[band, band.stop :].T
    return square


def lower_triangle(matrix: AnyArray) -> AnyArray:
    """The elements below the diagonal of a square matrix, column after column."""
    n = len(matrix)
    triangle = np.empty(n * (n - 1) // 2, dtype=matrix.dtype)
    for column, part in enumerate(_parts(n)):
        triangle[part] = matrix[column + 1 :, column]
    return triangle


def _parts(n: int) -> list[slice]:
    return [slice(_offset(row, n), _offset(row + 1, n)) for row in range(n - 1)]


@lean_kernel
def _offset(row: int, n: int) -> int:
    """Where the distances from a row to the later ones begin."""
    return row * n - row * (row + 1) // 2


@lean_kernel
def _fill_complete(columns: Floats, method: int, first: int, end: int, out: Floats) -> None:
    """Euclidean, Manhattan or maximum distances from rows `first` to `end`, when every value is finite."""
    p, n = columns.shape
    for start in range(first + 1, n, _PAIRS_AT_ONCE):
        stop = min(start + _PAIRS_AT_ONCE, n)
        for row in range(first, min(end, stop - 1)):
            other, shift = max(start, row + 1), _offset(row, n) - row - 1
            totals = out[shift + other : shift + stop]
            for b in range(len(totals)):
                totals[b] = 0.0
            for pair in range(p // 2):
                _add_two_columns(columns, 2 * pair, row, other, method, totals)
            if method == _EUCLIDEAN:
                for b in range(len(totals)):
                    totals[b] = math.sqrt(totals[b])


@lean_kernel
def _add_two_columns(columns: Floats, j: int, row: int, other: int, method: int, totals: Floats) -> None:
    left, right = columns[j, row], columns[j + 1, row]
    other &= NOT_SIGN
    if method == _EUCLIDEAN:
        for b in range(len(totals)):
            u, v = columns[j, other + b] - left, columns[j + 1, other + b] - right
            totals[b] = totals[b] + u * u + v * v
    elif method == _MANHATTAN:
        for b in range(len(totals)):
            totals[b] = totals[b] + abs(columns[j, other + b] - left) + abs(columns[j + 1, other + b] - right)
    else:
        for b in range(len(totals)):
            u, v = abs(columns[j, other + b] - left), abs(columns[j + 1, other + b] - right)
            larger = u if u > v else v
            totals[b] = larger if larger > totals[b] else totals[b]


@lean_kernel
def _fill_skipping(
    columns: Floats,
    method: int,
    first: int,
    end: int,
    out: Floats,
    used: Floats,
    power: float,
    missing: float,
) -> None:
    """Distances by any method, leaving out the variables that a pair cannot be compared on."""
    p, n = columns.shape
    for start in range(first + 1, n, _PAIRS_AT_ONCE):
        stop = min(start + _PAIRS_AT_ONCE, n)
        for row in range(first, min(end, stop - 1)):
            other, shift = max(start, row + 1), _offset(row, n) - row - 1
            totals = out[shift + other : shift + stop]
            for b in range(len(totals)):
                totals[b] = used[b] = 0.0
            for j in range(p):
                _add_column(columns, j, row, other, method, power, totals, used)
            for b in range(len(totals)):
                totals[b] = _distance(totals[b], used[b], p, method, power) if used[b] else missing


@lean_kernel
def _add_column(
    columns: Floats, j: int, row: int, other: int, method: int, power: float, totals: Floats, used: Floats
) -> None:
    own = columns[j, row]
    other &= NOT_SIGN
    if method == _BINARY:
        for b in range(len(totals) if math.isfinite(own) else 0):
            value = columns[j, other + b]
            known = abs(value) < math.inf
            totals[b] += 1.0 if known & ((own == 0) != (value == 0)) else 0.0
            # Two zeros count for nothing, but do make the distance 0 rather than missing.
            used[b] += (_TINY if (own == 0) & (value == 0) else 1.0) if known else 0.0
    elif method == _CANBERRA:
        for b in range(len(totals)):
            gap, size = abs(own - columns[j, other + b]), abs(own) + abs(columns[j, other + b])
            known = (size > _TINY) & (gap == gap)
            totals[b] += (1.0 if gap == size else gap / size) if known else 0.0
            used[b] += 1.0 if known else 0.0
    elif method == _MINKOWSKI:
        for b in range(len(totals)):
            gap = abs(own - columns[j, other + b])
            if gap == gap:
                totals[b] += gap**power
                used[b] += 1.0
    else:
        for b in range(len(totals)):
            gap, total = abs(own - columns[j, other + b]), totals[b]
            term = gap * gap if method == _EUCLIDEAN else gap
            updated = (term if term > total else total) if method == _MAXIMUM else total + term
            totals[b] = updated if gap == gap else total
            used[b] += 1.0 if gap == gap else 0.0


@lean_kernel
def _distance(total: float, used: float, p: int, method: int, power: float) -> float:
    if method == _MAXIMUM:
        return total
    if method == _BINARY:
        return total / used
    scaled = total / (used / p)
    if method == _MINKOWSKI:
        return float(scaled ** (1 / power))
    return math.sqrt(scaled) if method == _EUCLIDEAN else scaled
