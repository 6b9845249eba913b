"""Many draws at once from a sampler that turns one uniform into one small count.

Such a sampler is a staircase in its uniform. Bisection finds each step from the sampler itself, so a
lookup gives exactly its draws.
"""

from __future__ import annotations

import bisect
import functools

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.random import stream
from rlike.numeric.random.rejection import Sampler

# Uniforms are multiples of one over this, but for the one that stands in for zero.
_GRID = 2**32
# Finding the steps takes about as long as so many draws. Longer jobs are better compiled.
_DRAWS_BEFORE_TABLE, _MOST_DRAWS = 2000, 1_000_000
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


_staircase = functools.lru_cache(256)(_Staircase)


def counts_by_table(sampler: Sampler, n: int, *parameters: float) -> Floats:
    """`sampler.many`, for single parameters at which it inverts the distribution function."""
    staircase = _staircase(sampler, parameters)
    staircase.wanted += n
    if staircase.wanted > _DRAWS_BEFORE_TABLE and n <= _MOST_DRAWS:
        starts, counts = staircase.steps
        with stream.lock:
            found = counts[starts.searchsorted(stream.peek(n), "right")]
            if not n or found.item(found.argmin()) != _UNSETTLED:
                stream.skip(n)
                return found
    return sampler.many(n, *parameters)
