"""Walking down a tall matrix in pieces that stay in the processor's cache."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

import numpy as np

from rlike.numeric.arrays import AnyArray, Floats
from rlike.numeric.execution.threads import blocks, in_threads

# A copy or a search of this many values is worth a thread.
CELLS_IN_A_SIMPLE_JOB = 1_000_000
_CELLS_IN_A_BLOCK = 100_000
# Matrix products lose their speed on fewer rows than this, however wide.
_FEWEST_ROWS = 512
_BLOCKS_IN_A_JOB = 8
# BLAS shares a product of more multiplications among its threads, which slows a narrow one down.
# Narrow products are kept below this size, and whole blocks are shared among threads instead.
_LARGEST_UNSHARED_PRODUCT = 400_000
_MOST_NARROW_COLUMNS = 64
_FEWEST_ROWS_IN_A_PIECE = _LARGEST_UNSHARED_PRODUCT // _MOST_NARROW_COLUMNS**2


def rows_in_a_block(columns: int) -> int:
    """How many rows of this width to handle at a time."""
    return max(_CELLS_IN_A_BLOCK // max(columns, 1), _FEWEST_ROWS)


def row_blocks(x: Floats) -> list[slice]:
    """Slices that cover the rows of a matrix in order."""
    return blocks(len(x), rows_in_a_block(x.shape[1]))


def copied(x: AnyArray, order: Literal["K", "F"] = "K") -> AnyArray:
    """`x.copy(order)`, shared among threads if it is large."""
    if x.size <= CELLS_IN_A_SIMPLE_JOB or x.dtype == object:
        return x.copy(order)
    copy = np.empty_like(x, order=order)
    source, target = (x.T, copy.T) if x.flags.f_contiguous else (x, copy)
    cuts = blocks(len(source), max(CELLS_IN_A_SIMPLE_JOB * len(source) // x.size, 1))
    in_threads(lambda cut: np.copyto(target[cut], source[cut]), cuts)
    return copy


def rejoined(parts: Sequence[AnyArray]) -> list[AnyArray]:
    """Matrices that stand side by side, with each run of neighbouring columns of one array as one view."""
    runs = list(parts[:1])
    for part in parts[1:]:
        last = runs[-1]
        if _are_neighbours(last, part):
            shape = len(part), last.shape[1] + part.shape[1]
            whole = part.base.reshape(-1, order="A")  # type: ignore[union-attr]
            start = (last.ctypes.data - whole.ctypes.data) // whole.itemsize
            runs[-1] = whole[start : start + last.size + part.size].reshape(shape, order="F")
        else:
            runs.append(part)
    return runs


def _are_neighbours(left: AnyArray, right: AnyArray) -> bool:
    base = left.base
    return (
        isinstance(base, np.ndarray)
        and base is right.base
        and base.flags.forc
        and base.dtype == left.dtype == right.dtype
        and left.flags.f_contiguous
        and right.flags.f_contiguous
        and left.ctypes.data + left.nbytes == right.ctypes.data
    )


def centred_blocks(x: Floats, center: Floats) -> Iterator[tuple[slice, Floats]]:
    """Each block's rows and `x[rows] - center`. The caller may overwrite a block, but not keep it."""
    step = rows_in_a_block(x.shape[1])
    if len(x) <= step:
        yield slice(0, len(x)), x - center
        return
    # Subtracting equal shapes is one long loop; broadcasting would be a short loop for each row.
    centers = np.empty_like(x[:step], dtype=np.float64)
    centers[:] = center
    buffer = np.empty_like(centers)
    for rows in row_blocks(x):
        block = x[rows]
        yield rows, np.subtract(block, centers[: len(block)], out=buffer[: len(block)])


def sum_over_blocks(work: Callable[[slice, Floats], Floats], x: Floats, center: Floats) -> Floats:
    """The sum of `work(rows, x[rows] - center)` over blocks, whatever the number of threads."""
    job_rows = _BLOCKS_IN_A_JOB * rows_in_a_block(x.shape[1])

    def run(job: slice) -> Floats:
        parts = (
            work(slice(job.start + rows.start, job.start + rows.stop), centred)
            for rows, centred in centred_blocks(x[job], center)
        )
        return sum(parts, start=next(parts))

    if len(x) <= job_rows or x.shape[1] > _MOST_NARROW_COLUMNS:
        return run(slice(0, len(x)))
    first, *others = in_threads(run, blocks(len(x), job_rows))
    return sum(others, start=first)


def map_blocks(work: Callable[[Floats], Floats], x: Floats, center: Floats, out: Floats) -> Floats:
    """Fill `out` with `work(x[rows] - center)`, block by block, and return it."""

    def fill(rows: slice, centred: Floats) -> Floats:
        out[rows] = work(centred)
        return np.zeros(())

    sum_over_blocks(fill, x, center)
    return out


def block_product(block: Floats, matrix: Floats) -> Floats:
    """`block @ matrix`, laid out in memory as `block` is, so that the two can be walked together."""
    by_column = block.strides[0] < block.strides[1]
    product = np.empty((len(block), matrix.shape[1]), order="F" if by_column else "C")
    for pieces, out in zip(_stacks(block, matrix.shape[1]), _stacks(product, block.shape[1])):
        if by_column:
            np.matmul(matrix.T, pieces.mT, out=out.mT)
        else:
            np.matmul(pieces, matrix, out=out)
    return product


def block_crossproduct(block: Floats, other: Floats | None = None) -> Floats:
    """`block.T @ other`, where `other` is by default the block itself."""
    other = block if other is None else other
    pairs = zip(_stacks(block, other.shape[1]), _stacks(other, block.shape[1]))
    first, *rest = ((left.mT @ right).sum(axis=0) for left, right in pairs)
    return np.asarray(sum(rest, start=first))


def _stacks(block: Floats, other_columns: int) -> list[Floats]:
    """Views of a block as a stack of equal pieces too small for BLAS to share, and then of the rest.

    NumPy multiplies a whole stack in one call, during which the other threads have the interpreter.
    """
    height, width = block.shape
    step = _LARGEST_UNSHARED_PRODUCT // max(width * other_columns, 1)
    if height <= step or step < _FEWEST_ROWS_IN_A_PIECE:
        return [block[None]]
    whole = height - height % step
    return [block[:whole].reshape(whole // step, step, width), block[None, whole:]]
