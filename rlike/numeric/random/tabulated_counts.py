"""Many draws at once from a sampler that turns one uniform into one small count.

Such a sampler is a staircase in its uniform. Bisection finds each step from the sampler itself, so a
lookup gives exactly its draws.
"""

from __future__ import annotations

import bisect
import functools

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.execution.threads import blocks
from rlike.numeric.random import stream
from rlike.numeric.random.rejection import Sampler

# Uniforms are multiples of one over this, but for the one that stands in for zero.
_GRID = 2**32
# Finding the steps takes about as long as so many draws.
_DRAWS_BEFORE_TABLE = 2000
_BLOCK, _CELLS = 1 << 14, 1 << 10
# In place of a count, where the sampler would take a second uniform.
_UNSETTLED = -1.0


class _Staircase:
    def __init__(self, sampler: Sampler, parameters: tuple[float, ...]) -> None:
        self._sampler, self._parameters, self.wanted = sampler, parameters, 0

    @functools.cached_property
    def steps(self) -> tuple[Floats, Floats]:
        """The uniform at which each step starts, and the counts: one before the first step, then its own."""
        plan = self._sampler.prepare(self._parameters)

        def count_at(place: int) -> float:
            count, used = self._sampler.draw(plan, np.array([place / _GRID, 0.5]).data, 0)  # type: ignore[arg-type]
            return count if used == 1 else _UNSETTLED

        starts, counts, place = [], [_UNSETTLED], 1
        while place < _GRID:
            starts.append(place / _GRID)
            counts.append(count_at(place))
            place = bisect.bisect(range(_GRID), False, place, key=lambda at: count_at(at) != counts[-1])
        return np.array(starts), np.array(counts)

    @functools.cached_property
    def guide(self) -> Floats:
        """The count in each of many equal cells of the unit interval, unless a step falls inside it."""
        starts, counts = self.steps
        places = starts.searchsorted(np.arange(_CELLS + 1) / _CELLS, "right")
        return np.where(places[:-1] == places[1:], counts[places[1:]], _UNSETTLED)

    def counts_at(self, uniforms: Floats) -> Floats:
        starts, counts = self.steps
        if len(uniforms) < _CELLS:
            return counts[starts.searchsorted(uniforms, "right")]
        found = self.guide[(uniforms * _CELLS).astype(np.intp)]
        doubtful = np.flatnonzero(found == _UNSETTLED)
        found[doubtful] = counts[starts.searchsorted(uniforms[doubtful], "right")]
        return found


_staircase = functools.lru_cache(256)(_Staircase)


def counts_by_table(sampler: Sampler, n: int, *parameters: float) -> Floats:
    """`sampler.many`, for single parameters at which it inverts the distribution function."""
    staircase = _staircase(sampler, parameters)
    staircase.wanted += n
    if staircase.wanted <= _DRAWS_BEFORE_TABLE or not n:
        return sampler.many(n, *parameters)
    if n > _BLOCK:
        sizes = [part.stop - part.start for part in blocks(n, _BLOCK)]
        return np.concatenate([counts_by_table(sampler, size, *parameters) for size in sizes])
    with stream.lock:
        (counts, is_settled), at = stream.worked_ahead(_counts_ahead, staircase, n)
        found: Floats = counts[at : at + n].copy()
        if not is_settled and found.item(found.argmin()) == _UNSETTLED:
            return sampler.many(n, *parameters)
        stream.skip(n)
    return found


def _counts_ahead(uniforms: Floats, staircase: _Staircase) -> tuple[Floats, bool]:
    counts = staircase.counts_at(uniforms)
    return counts, counts.item(counts.argmin()) != _UNSETTLED
