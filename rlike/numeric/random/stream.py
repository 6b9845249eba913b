"""R's global random stream.

Uniforms are drawn ahead into a queue, whose length is a power of two. A rejection sampler cannot know how
many it needs, so it looks at them with `peek` and then `skip`s those it used, holding `lock` meanwhile.
"""

from __future__ import annotations

import contextlib
import os
import threading
from collections.abc import Callable, Iterator
from typing import Any, Literal

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.kernels import fastest
from rlike.numeric.execution.threads import blocks, in_threads
from rlike.numeric.random.mersenne_twister import State, Twister, seeded
from rlike.numeric.random.normal_quantile import fill_normals, fine_uniform, normal_quantiles

SampleKind = Literal["Rejection", "Rounding"]

# For a draw that starts at each of some uniforms: its value, and the position after it.
Tabulate = Callable[[Floats], tuple[Floats, Ints]]

_SMALLEST_QUEUE, _USUAL_QUEUE = 1 << 9, 1 << 13
# Requests for up to this many normals share one inversion.
_FEW_NORMALS = 1000
# No tabulated draw uses this many uniforms.
_LONGEST_DRAW = 64
# Reading the state takes as long as making ten thousand numbers.
_LONGEST_UNMARKED = 1 << 19
# Large jobs go in pieces that stay in the processor's cache.
_CACHED_BLOCK = 1 << 14

lock = threading.RLock()


class _Stream:
    def __init__(self) -> None:
        self.sample_kind: SampleKind = "Rejection"
        self.twister: Twister | None = None
        self.restart(None)

    def restart(self, state: State | None) -> None:
        """None leaves it to the system, when the first number is needed."""
        self.is_seeded, self.made = state is not None, 0
        # The generator's states from which the queue was filled, by how many numbers it had made.
        self.marks: list[tuple[int, State]] = []
        self._hold(np.empty(0))
        if state is None:
            self.twister = None
        else:
            self.twister = self.twister or Twister()
            self.twister.state = state

    def _hold(self, queue: Floats) -> None:
        # A memoryview hands out Python floats.
        self.queue, self.numbers, self.used = queue, queue.data, 0
        # For normals that start at even places and at odd ones: the places from and to, and the values.
        self.normals: list[tuple[int, int, Any]] = [(0, 0, None)] * 2
        self.tables: dict[tuple[Any, Any], tuple[int, int, Any]] = {}

    def taken(self) -> int:
        return self.made - len(self.queue) + self.used

    def generate(self, out: Floats) -> None:
        self.twister = self.twister or Twister()
        longest = _LONGEST_UNMARKED if len(out) > _USUAL_QUEUE else 8 * _USUAL_QUEUE
        if not self.marks or self.made - self.marks[-1][0] >= longest:
            self.marks.append((self.made, self.twister.state))
        while len(self.marks) > 1 and self.marks[1][0] <= self.taken():
            del self.marks[0]
        self.twister.fill(out)
        self.made += len(out)

    def require(self, n: int) -> None:
        """Have n uniforms waiting. The queue starts short, as a new seed throws it away."""
        waiting = len(self.queue) - self.used
        if waiting < n:
            least = min(max(2 * len(self.queue), _SMALLEST_QUEUE), _USUAL_QUEUE)
            queue = np.empty(max(1 << (n - 1).bit_length(), least))
            queue[:waiting] = self.queue[self.used :]
            self.generate(queue[waiting:])
            self._hold(queue)

    def take(self, n: int) -> Floats:
        if len(self.queue) - self.used < n < _USUAL_QUEUE:
            self.require(n)
        queued = self.queue[(at := self.used) : at + n]
        self.used = at + (length := len(queued))
        if length == n:
            return queued.copy()
        out = np.empty(n)
        out[: len(queued)] = queued
        self.generate(out[len(queued) :])
        return out

    def invert_ahead(self, n: int) -> tuple[int, int, Any]:
        """Work out the coming normals, at least n. Other draws in between may leave them in step."""
        self.require(2 * n)
        ahead = self.queue[self.used : self.used + _USUAL_QUEUE]
        values = normal_quantiles(fine_uniform(ahead[:-1:2], ahead[1::2]))
        self.normals[self.used & 1] = found = self.used, self.used + 2 * len(values), values.data
        return found


class Exhausted(Exception):
    """A rehearsal needs more uniforms than it was given."""


class _Rehearsal(_Stream):
    """It draws from a given supply. Whoever rehearses may set how many uniforms are `used`."""

    def generate(self, out: Floats) -> None:
        raise Exhausted


_stream, rehearsed = _Stream(), _Rehearsal()


def _after_fork() -> None:
    """Unseeded workers would all repeat their parent's numbers."""
    lock.release()
    if not _stream.is_seeded:
        _stream.restart(None)


if hasattr(os, "register_at_fork"):
    # The lock is held across the fork, so that the child never inherits half a draw.
    os.register_at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=_after_fork)


def seed(value: int | None) -> None:
    """Restart the stream as `set.seed(value)` does; None takes a fresh seed from the system."""
    with lock:
        _stream.restart(Twister().state if value is None else seeded(value))
        _stream.is_seeded = value is not None


def reseed_from_itself() -> None:
    """Seed the stream with its own next number, as R does on choosing a generator."""
    if _stream.is_seeded:
        seed(int(uniforms(1)[0] * (2**32 - 1)))


def state() -> State | None:
    """The state of a generator that had drawn nothing ahead; None before any seed or draw."""
    with lock:
        if _stream.twister is None or _stream.taken() == _stream.made:
            return None if _stream.twister is None else _stream.twister.state
        made, mark = next(mark for mark in reversed(_stream.marks) if mark[0] <= _stream.taken())
        twister = Twister()
        twister.state = mark
        twister.advance(_stream.taken() - made)
        return twister.state


def restore(saved: State | None) -> None:
    """Go back to an earlier `state()`."""
    with lock:
        _stream.restart(saved)


@contextlib.contextmanager
def set_aside(value: int | None) -> Iterator[None]:
    """Draw from a stream of its own, with this seed, and leave the global one untouched."""
    global _stream
    with lock:
        kept, _stream = _stream, _Stream()
        try:
            seed(value)
            yield
        finally:
            _stream = kept


@contextlib.contextmanager
def rehearsal(n: int) -> Iterator[Floats]:
    """Draw from the next n uniforms, which it gives, without using them up."""
    global _stream
    with lock:
        rehearsed._hold(peek(n))
        rehearsed.sample_kind = _stream.sample_kind
        kept, _stream = _stream, rehearsed
        try:
            yield _stream.queue
        finally:
            _stream = kept


def sample_kind() -> SampleKind:
    """How uniforms become whole numbers: "Rounding" is the method of R before 3.6."""
    return _stream.sample_kind


def set_sample_kind(kind: SampleKind) -> None:
    """Choose how uniforms become whole numbers. The choice outlasts later seeds."""
    _stream.sample_kind = kind


def peek(n: int) -> Floats:
    """A view of the next n uniforms, which stay in the stream. Do not write to it."""
    with lock:
        _stream.require(n)
        return _stream.queue[_stream.used : _stream.used + n]


def skip(n: int) -> None:
    """Use up n uniforms that `peek` has shown."""
    _stream.used += n


def one(draw: Callable[[Any, Any, int], tuple[float, int]], plan: Any) -> float:
    """One value of a sampler's `draw` kernel, which reads the queue itself."""
    with lock:
        while True:
            if _stream.used < (length := len(_stream.numbers)):
                value, after = draw(plan, _stream.numbers, _stream.used)
                if after <= length:
                    _stream.used = after
                    return value
            _stream.require(length - _stream.used + 1)


def worked_ahead(
    work: Callable[[Floats, Any], Any], setting: Any, n: int, span: int = _USUAL_QUEUE // 4
) -> tuple[Any, int]:
    """What `work` makes of many uniforms at once, among them the next n, and the place of the first of those.

    The caller holds `lock`, and `skip`s the uniforms that it uses.
    """
    start, stop, made = _stream.tables.get((work, setting), (0, 0, None))
    if _stream.used + n > stop:
        _stream.require(n)
        ahead = _stream.queue[(start := _stream.used) : start + max(span, 4 * n)]
        _stream.tables[work, setting] = start, start + len(ahead), (made := work(ahead, setting))
    return made, _stream.used - start


def tabulated(tabulate: Tabulate, n: int) -> Floats:
    """A few draws that use varying numbers of uniforms, looked up among those worked out for many at once."""
    out: list[float] = []
    with lock:
        while len(out) < n:
            (values, ends), first = worked_ahead(_as_views, tabulate, _LONGEST_DRAW, _USUAL_QUEUE)
            at = first
            limit = len(ends)
            for _ in range(n - len(out)):
                if at >= limit:
                    break
                out.append(values[at])
                at = ends[at]
            _stream.used += at - first
    return np.array(out)


def _as_views(supply: Floats, tabulate: Tabulate) -> list[Any]:
    return [each.data for each in tabulate(supply)]


def uniforms(n: int) -> Floats:
    """The next n uniforms on (0, 1): R's `runif(n)`."""
    with lock:
        return _stream.take(n)


def uniform() -> float:
    """The next uniform."""
    with lock:
        stream = _stream
        if stream.used >= len(stream.numbers):
            stream.require(1)
        stream.used = (at := stream.used) + 1
        return stream.numbers[at]


def normal() -> float:
    """The next standard normal."""
    with lock:
        stream = _stream
        start, stop, values = stream.normals[(at := stream.used) & 1]
        if at >= stop:
            (start, stop, values), at = stream.invert_ahead(1), stream.used
        stream.used = at + 2
        return values[at - start >> 1]  # type: ignore[no-any-return]


def normals(n: int) -> Floats:
    """The next n standard normals, by inversion from two uniforms each: R's `rnorm(n)`."""
    if 0 < n <= _FEW_NORMALS:
        with lock:
            start, stop, values = _stream.normals[_stream.used & 1]
            if _stream.used + 2 * n > stop:
                start, stop, values = _stream.invert_ahead(n)
            first = _stream.used - start >> 1
            _stream.used += 2 * n
            return values.obj[first : first + n].copy()  # type: ignore[no-any-return]
    # NumPy takes a sixth of an interpreted step for each.
    fill, out = fastest(fill_normals, n / 6), np.empty(n)
    turn, waiting = threading.Lock(), iter(blocks(n, _CACHED_BLOCK))

    def fill_next(_: int) -> None:
        # Blocks take their uniforms strictly in turn, under our lock; only the inversion runs side by side.
        with turn:
            block = out[next(waiting)]
            supply = _stream.take(2 * len(block))
        if fill is fill_normals:
            block[:] = normal_quantiles(fine_uniform(supply[::2], supply[1::2]))
        else:
            fill(supply, block)

    with lock:
        in_threads(fill_next, range(-(-n // _CACHED_BLOCK)))
    return out
