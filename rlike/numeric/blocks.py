"""Walking down a tall matrix in pieces that stay in the processor's cache."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from rlike.numeric.arrays import Floats

_CELLS_IN_A_BLOCK = 32_768
# Matrix products lose their speed on fewer rows than this, however wide.
_FEWEST_ROWS = 512


def rows_in_a_block(columns: int) -> int:
    """How many rows of this width to handle at a time."""
    return max(_CELLS_IN_A_BLOCK // max(columns, 1), _FEWEST_ROWS)


def row_blocks(x: Floats) -> Iterator[slice]:
    """Slices that cover the rows of a matrix in order."""
    step = rows_in_a_block(x.shape[1])
    return (slice(start, start + step) for start in range(0, len(x), step))


def centred_blocks(x: Floats, center: Floats) -> Iterator[tuple[slice, Floats]]:
    """Each block's rows and `x[rows] - center`. The caller may overwrite a block, but not keep it."""
    step = rows_in_a_block(x.shape[1])
    if len(x) <= step:
        yield slice(None), x - center
        return
    # Subtracting equal shapes is one long loop; broadcasting would be a short loop for each row.
    centers = np.empty_like(x[:step], dtype=np.float64)
    centers[:] = center
    buffer = np.empty_like(centers)
    for rows in row_blocks(x):
        block = x[rows]
        yield rows, np.subtract(block, centers[: len(block)], out=buffer[: len(block)])
