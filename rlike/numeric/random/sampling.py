"""Sampling positions from R's stream, with or without replacement and weights."""

from __future__ import annotations

import bisect
import functools
import math
import operator
import sys
from typing import Any

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.kernels import fastest, fastest_together, lean_kernel
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.execution.threads import blocks
from rlike.numeric.random import stream
from rlike.numeric.vectors.sorting import first_equal

# Above this population R redraws repeats instead of shuffling.
_LARGEST_SHUFFLE = 10_000_000
# Above this many sizeable weights R switches to the alias method.
_MOST_WEIGHTS_SEARCHED = 200
_BLOCK = 1 << 15
_FEW = 256
# `cumsum` takes twice as long to start.
_running_sums = np.add.accumulate


def sample_indices(
    n: int, size: int, replace: bool = False, weights: Floats | None = None, redraw: bool | None = None
) -> Ints:
    """`size` positions from 0..n-1: R's `sample.int(n, size, replace, prob, useHash) - 1`."""
    if size > n and not replace:
        raise ValueError(f"'size' is {size}, but without replacement the population offers only {n}")
    if size > 0 and n == 0:
        raise ValueError(f"'size' is {size}, but the population is empty")
    if weights is not None:
        if len(weights) != n:
            raise ValueError(f"'prob' has {len(weights)} weights for a population of {n}")
        return _weighted(np.asarray(weights, dtype=np.float64), size, replace)
    if size == 1 or (replace and 0 < size < 4):
        return np.array([uniform_index(n) for _ in range(size)])
    if replace or not size:
        return _uniform_indices(n, size, 0)
    if redraw or (redraw is None and n > _LARGEST_SHUFFLE and size <= n / 2):
        return _distinct_by_redrawing(n, size)
    if takes_one_uniform(n) and (size <= _FEW or fastest(_resolve_shuffle, size / 2) is _resolve_shuffle):
        return _short_shuffle(n, size)
    require_memory(n, "shuffling this population")
    picks = _uniform_indices(n, size, 1)
    shuffle = fastest_together(_resolve_shuffle, 5 * size)(_resolve_shuffle)
    shuffle(picks, np.zeros(n, dtype=np.int32 if n < 2**31 else np.int64))
    return picks


def sample_index(n: int, replace: bool, weights: Floats | None = None) -> int:
    """The same for one position."""
    if weights is None and n:
        return uniform_index(n)
    if weights is None or not n == len(weights) <= _MOST_WEIGHTS_SEARCHED:
        return sample_indices(n, 1, replace, weights).item()
    items, ends = _remembered_ladder(weights.tobytes())
    return items.item(bisect.bisect_left(ends.data, stream.uniform()))


def uniform_index(n: int) -> int:
    """One position from 0..n-1."""
    if takes_one_uniform(n):
        return stream.one(index_below, limits(n))  # type: ignore[return-value]
    return int(_uniform_indices(n, 1, 0)[0])


def takes_one_uniform(n: int) -> bool:
    """Whether a position below n is drawn by rejection, with one uniform for each try."""
    return n <= 1 << 15 and stream.sample_kind() == "Rejection"


def limits(n: int) -> tuple[int, int]:
    """n, and a mask for the bits of any position below it."""
    return n, (1 << (n - 1).bit_length()) - 1


def index_below(plan: tuple[int, int], supply: Floats, at: int) -> tuple[int, int]:
    """One position, drawn as a sampler draws. It ends past the supply if that is too short."""
    n, mask = plan
    while at < len(supply):
        at += 1
        if (index := int(supply[at - 1] * 65536) & mask) < n:
            return index, at
    return 0, at + 1


def _short_shuffle(n: int, size: int, spare: int = 32) -> Ints:
    """A permutation test or a minibatch, where starting the kernels below would take longer than the work."""
    items: Any = list(range(n)) if n <= 8 * size else np.arange(n).data
    wanted = 5 * size // 2 + spare
    with stream.lock:
        ahead, at = stream.worked_ahead(_listed_tries, None, wanted)
        tries = iter(ahead[at : at + wanted])
        for last, mask in _shuffle_steps(n, size):
            for slot in tries:
                if (slot := slot & mask) <= last:
                    break
            else:
                return _short_shuffle(n, size, wanted)
            items[slot], items[last] = items[last], items[slot]
        stream.skip(wanted - operator.length_hint(tries))
    return np.fromiter(reversed(items), np.int64, size)


@functools.lru_cache(maxsize=32)
def _shuffle_steps(n: int, size: int) -> list[tuple[int, int]]:
    """The last remaining position at each step, and a mask for its bits."""
    return [(last, (1 << last.bit_length()) - 1) for last in range(n - 1, n - 1 - size, -1)]


def _listed_tries(supply: Floats, _: None) -> Any:
    return _tries(supply).tolist()


def _tries(supply: Floats) -> Ints:
    """The 16 bits that R takes from each uniform."""
    return (supply * 65536).astype(np.int64)


def _tries_below(supply: Floats, n: int) -> tuple[Ints, Ints]:
    """The places of the tries that succeed, and their values."""
    tries = _tries(supply) & limits(n)[1]
    return (places := (tries < n).nonzero()[0]), tries[places]


def _distinct_by_redrawing(n: int, size: int) -> Ints:
    """Sample without replacement by drawing again after each repeat, in memory independent of n."""
    picks: Ints = np.empty(0, dtype=np.int64)
    while len(picks) < size:
        picks = np.concatenate([picks, _uniform_indices(n, size - len(picks), 0)])
        picks = picks[first_equal([picks]) == np.arange(len(picks))]
    return picks


def _uniform_indices(n: int, size: int, shrink: int) -> Ints:
    """Draw i is uniform on 0..n - shrink * i - 1."""
    if stream.sample_kind() == "Rounding":
        return ((n - shrink * np.arange(size)) * _rounding_uniforms(n, size)).astype(np.int64)
    if size > _BLOCK:
        require_memory(size, "the sample")
    if shrink or not (size and takes_one_uniform(n)):
        return _indices_by_rejection(n, size, shrink, np.empty(0))
    # A bootstrap's case: the tries have one uniform each and one limit, so they are judged together.
    if size <= _BLOCK:
        with stream.lock:
            (places, values), at = stream.worked_ahead(_tries_below, n, 5 * size // 2 + 32)
            if (stop := size + (first := bisect.bisect_left(places.data, at))) <= len(places):
                stream.skip(places.item(stop - 1) + 1 - at)
                return np.array(values[first:stop])
    elif fastest(_fill_by_rejection, size / 10) is _fill_by_rejection:
        return np.concatenate(
            [_uniform_indices(n, part.stop - part.start, 0) for part in blocks(size, _BLOCK)]
        )
    return _indices_by_rejection(n, size, shrink, np.empty(0))


def _indices_by_rejection(n: int, size: int, shrink: int, coins: Floats) -> Ints:
    """Unless `coins` is empty, it receives one more uniform drawn after each index."""
    out, done = np.empty(size, dtype=np.int64), 0
    fill = fastest_together(_fill_by_rejection, 8 * size)(_fill_by_rejection)
    while done < size:
        with stream.lock:
            supply = stream.peek(min(2 * (size - done) + 8, _BLOCK))
            filled, used = fill(supply, n - shrink * done, shrink, out[done:], coins[done:])
            stream.skip(used)
        done += filled
    return out


def _rounding_uniforms(n: int, size: int) -> Floats:
    if n < 2**31:
        return stream.uniforms(size)
    pairs = stream.uniforms(2 * size)
    return (np.floor(2.0**25 * pairs[::2]) + pairs[1::2]) / 2.0**25


@lean_kernel
def _fill_by_rejection(supply: Floats, n: int, shrink: int, out: Ints, coins: Floats) -> tuple[int, int]:
    """Build numbers from 16 bits a uniform and keep those below n. Returns (filled, uniforms used)."""
    bits = filled = used = 0
    while (1 << bits) < n:
        bits += 1
    mask, wanted, last, has_coins = (1 << bits) - 1, len(out), len(supply) - bits // 16 - 1, len(coins) > 0
    while filled < wanted and used < last:
        value = int(supply[used] * 65536) & mask
        used += 1
        if bits >= 16:
            for _ in range(bits // 16):
                value = ((value << 16) | int(supply[used] * 65536)) & mask
                used += 1
        if value < n:
            out[filled] = value
            if has_coins:
                coins[filled] = supply[used]
                used += 1
            filled, n = filled + 1, n - shrink
            if n <= (mask + 1) >> 1:
                bits, mask = bits - 1, mask >> 1
    return filled, used


@lean_kernel
def _resolve_shuffle(picks: Ints, moved_by: Ints) -> None:
    """Turn picks among the remaining items into items; the last remaining one fills each gap.

    Slot i holds item i + moved_by[i], so a small sample never touches most of a large population.
    """
    last = len(moved_by) - 1
    for i in range(len(picks)):
        slot = picks[i]
        picks[i] = slot + moved_by[slot]
        moved_by[slot] = last + moved_by[last] - slot
        last -= 1


def _probabilities(weights: Floats, needed: int) -> Floats:
    # Both argmin and argmax stop at a NaN.
    lowest, highest = weights.item(weights.argmin()), weights.item(weights.argmax())
    if not -math.inf < lowest <= highest < math.inf:
        raise ValueError("'prob' holds a missing or infinite weight")
    if lowest < 0:
        raise ValueError("'prob' holds a negative weight")
    positive = len(weights) if lowest else np.count_nonzero(weights)
    if positive < max(needed, 1):
        raise ValueError(f"'prob' has {positive} positive weights, too few for this sample")
    if highest > sys.float_info.max / len(weights):
        weights = weights * 2.0**-64
    # A running sum rounds as R's does; NumPy's pairwise sum would not.
    return weights / _running_sums(weights)[-1:]


def _weighted(weights: Floats, size: int, replace: bool) -> Ints:
    n = len(weights)
    if n <= _MOST_WEIGHTS_SEARCHED and (replace or size == 1):
        items, ends = _remembered_ladder(weights.tobytes())
        return items[ends.searchsorted(stream.uniforms(size))]
    p = _probabilities(weights, 1 if replace else size)
    if replace and np.count_nonzero(n * p > 0.1) > _MOST_WEIGHTS_SEARCHED:
        return _by_alias(p, size)
    p, items = _ladder(p)
    if replace:
        return items[p[:-1].cumsum().searchsorted(stream.uniforms(size))]
    out, items = np.empty(size, dtype=np.int64), items.copy()
    fastest_together(_draw_and_remove, n * size)(_draw_and_remove)(p, items, stream.uniforms(size), out)
    return out


def weighted_index(weights: Floats, uniform: float) -> int:
    """The one position that a uniform chooses among a few weights."""
    if len(weights) > _MOST_WEIGHTS_SEARCHED:
        raise ValueError("too many weights to search")
    items, ends = _remembered_ladder(weights.tobytes())
    return items.item(bisect.bisect_left(ends.data, uniform))


def _ladder(p: Floats) -> tuple[Floats, Ints]:
    """The probabilities, heaviest first, and their items."""
    items = p.argsort()[::-1]
    ordered = p[items]
    # Any sort will do unless there are ties. Zeros may tie, as they are never drawn.
    if np.count_nonzero(ordered[1:][ordered[1:] == ordered[:-1]]):
        items, steps = np.arange(len(p)), 4 * len(p) * len(p).bit_length()
        fastest_together(_heapsort_descending, steps)(_heapsort_descending)(p.copy(), items)
    return ordered, items


@functools.lru_cache(maxsize=256)
def _remembered_ladder(weights: bytes) -> tuple[Ints, Floats]:
    """The items, heaviest first, and where all but the last end. A Markov chain has the same few weights."""
    ordered, items = _ladder(_probabilities(np.frombuffer(weights), 1))
    return items, _running_sums(ordered[:-1])


@lean_kernel
def _heapsort_descending(keys: Floats, items: Ints) -> None:
    """Heapsort, because the order in which it leaves tied weights decides the sample."""
    n = len(keys)
    for root in range(n // 2 - 1, -1, -1):
        _sift_down(keys, items, root, n)
    for end in range(n - 1, 0, -1):
        keys[0], keys[end] = keys[end], keys[0]
        items[0], items[end] = items[end], items[0]
        _sift_down(keys, items, 0, end)


@lean_kernel
def _sift_down(keys: Floats, items: Ints, parent: int, end: int) -> None:
    key, item = keys[parent], items[parent]
    while 2 * parent + 1 < end:
        child = 2 * parent + 1
        if child + 1 < end and keys[child] > keys[child + 1]:
            child += 1
        if key <= keys[child]:
            break
        keys[parent], items[parent] = keys[child], items[child]
        parent = child
    keys[parent], items[parent] = key, item


@lean_kernel
def _draw_and_remove(p: Floats, items: Ints, uniforms: Floats, out: Ints) -> None:
    """Search the weights, heaviest first, and set each one drawn to zero."""
    total = 1.0
    for i in range(len(out)):
        chosen, mass, target = 0, 0.0, total * uniforms[i]
        for j in range(len(p)):
            if p[j] > 0:
                chosen, mass = j, mass + p[j]
                if mass >= target:
                    break
        out[i], total, p[chosen] = items[chosen], total - p[chosen], 0.0


def _by_alias(p: Floats, size: int) -> Ints:
    """Walker's alias method, as in Ripley (1987), Stochastic Simulation, section 3.3."""
    n = len(p)
    share, alias = n * p, np.arange(n)
    light = share < 1
    order = np.concatenate([np.flatnonzero(light), np.flatnonzero(~light)[::-1]])
    fastest(_fill_aliases, 8 * n)(share, alias, order, int(light.sum()))
    if stream.sample_kind() == "Rounding":
        scaled = n * stream.uniforms(size)
        cell = scaled.astype(np.int64)
        return np.where(scaled < share[cell] + cell, cell, alias[cell])
    coins = np.empty(size)
    cells = _indices_by_rejection(n, size, 0, coins)
    return np.where(coins < share[cells], cells, alias[cells])


@lean_kernel
def _fill_aliases(share: Floats, alias: Ints, order: Ints, first_heavy: int) -> None:
    """Top up each light cell from a heavy one, which may become light in its turn."""
    for k in range(len(order) - 1):
        if first_heavy == 0 or first_heavy == len(order):
            return
        light, heavy = order[k], order[first_heavy]
        alias[light] = heavy
        share[heavy] += share[light] - 1
        if share[heavy] < 1:
            first_heavy += 1
