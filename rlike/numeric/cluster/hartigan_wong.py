"""k-means by Hartigan and Wong (1979), Applied Statistics 28, 100-108.

A point leaves a cluster of n points for one of m when that lowers the sum of squares: when
m / (m + 1) times its squared distance to the new centre is less than n / (n - 1) times that to the old.
An optimal-transfer pass tries every cluster for each point and notes the best as the point's rival.
The quick-transfer stage then tries only the rivals, pass after pass, until nothing moves.

What runs for every point takes single arrays, not the whole `Partition`: numba counts a reference to each
array that is handed to a function with a loop, which would nearly double the time.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.cluster.kmeans_centres import Fit, Problem, add_squares, find_means
from rlike.numeric.cluster.nearest_centre import (
    BATCH,
    Batch,
    batch_length,
    guess_rivals,
    list_flagged,
    search_nearest,
    squared_distance,
    take_rows,
)
from rlike.numeric.execution.kernels import lean_kernel

QUICK_PASSES = 50
_STEPS_PER_CALL = 1_000_000_000

# The stages. The last four are the ways to end.
_STARTING, _OPTIMAL, _QUICK, _CONVERGED, _UNCONVERGED, _CYCLING, _EMPTY = range(7)
# Stage, iteration, optimal-transfer steps since a transfer, quick passes, and the last quick transfer.
Course = tuple[int, int, int, int, int]


class Partition(NamedTuple):
    """The clusters as they stand. Steps count the points visited in a stage, from 1."""

    labels: Ints
    rivals: Ints
    centres: Floats
    sizes: Floats
    joining: Floats  # m / (m + 1)
    leaving: Floats  # n / (n - 1)
    live_until: Ints  # the optimal-transfer step by which every point has seen the cluster's last change
    fresh_until: Ints  # the same for quick transfer


class Drift(NamedTuple):
    """Bounds on how far any point's weighted distance to each centre has changed.

    A point cannot prefer its rival before the two centres' `travelled` add up to its `safe_until`.
    """

    safe_until: Floats
    travelled: Floats
    travelled_to_anchor: Floats
    anchors: Floats  # the centres at the start of the pass
    anchor_sizes: Floats
    diameter: float
    rounding: float


def hartigan_wong(problem: Problem, centres: Floats, trace: int = 0) -> Fit:
    """Fit from the given centres, of which there are at least two."""
    x, (n, k) = problem.x, (len(problem.x), len(centres))
    labels, rivals = np.empty(n, np.uint32), np.empty(n, np.uint32)
    live_until, fresh_until = np.zeros(k, np.int64), np.zeros(k, np.int64)
    sizes, joining, leaving, travelled, to_anchor, anchor_sizes, shifts, within = np.ones((8, k))
    state = Partition(labels, rivals, centres, sizes, joining, leaving, live_until, fresh_until)
    drift = Drift(
        np.empty(n), travelled, to_anchor, centres.copy(), anchor_sizes, problem.diameter, problem.rounding
    )
    room = x, state, drift, problem.batch(), shifts
    # Going back to Python now and then lets it show progress and notice Ctrl-C.
    passes = 1 if trace else max(1, _STEPS_PER_CALL // (n * centres.size))
    now = (_STARTING, 1, 0, 0, 0)
    while now[0] < _CONVERGED:
        before, now = now, problem.form(take_passes)(*room, within, problem.iter_max, passes, now)
        problem.after_pass()
        if trace:
            _trace(before, now, state, trace)
    stage, iteration = now[:2]
    if stage == _EMPTY:
        raise ValueError("a starting centre is the nearest to no point: try other centers")
    converged = iteration <= problem.iter_max
    return Fit(state.labels, centres, state.sizes, within, iteration, converged, stage == _CYCLING)


def _trace(before: Course, now: Course, state: Partition, level: int) -> None:
    stage, iteration, idle, quick_passes, last_transfer = now
    if before[0] == _OPTIMAL:
        print(f"KMNS(*, k={len(state.sizes)}): iter={iteration:3d}, indx={idle}")
    elif before[0] == stage == _QUICK:
        step = quick_passes * len(state.labels)
        detail = f", NCP[1:{len(state.sizes)}]=" + "".join(f" {until}" for until in state.fresh_until)
        print(f" QTRAN(): istep={step}, icoun={step - last_transfer}{detail if level > 1 else ''}")


@lean_kernel
def take_passes(
    x: Floats,
    state: Partition,
    drift: Drift,
    batch: Batch,
    shifts: Floats,
    within: Floats,
    iter_max: int,
    passes: int,
    course: Course,
) -> Course:
    """Carry on for up to so many passes over the points. At the end, fill in `within`."""
    stage, iteration, idle, quick_passes, last = course
    n, k = len(x), len(state.centres)
    while passes > 0 and stage < _CONVERGED:
        if stage == _STARTING:
            _assign_two_nearest(x, state, batch, drift.rounding)
        elif stage == _OPTIMAL:
            idle = _optimal_transfer(x, state, batch, shifts, idle, drift.diameter, drift.rounding)
            stage, quick_passes, last = (_CONVERGED if idle == n else _QUICK), 0, 0
        else:
            end = min(quick_passes + passes, QUICK_PASSES)
            last, quick_passes = _quick_transfer(x, state, drift, batch, quick_passes, end, last), end
            if last + n > min(end * n, QUICK_PASSES * n - 1):
                stage = _CYCLING if end == QUICK_PASSES else _QUICK
            elif k == 2:  # with two clusters, the rival is the only choice
                stage = _CONVERGED
            else:
                idle, iteration = 0 if last else idle, iteration + 1
                stage = _OPTIMAL if iteration <= iter_max else _UNCONVERGED
            passes -= last // n
        passes -= 1
        if stage == _STARTING or stage >= _CONVERGED:
            find_means(x, state.labels, state.centres, state.sizes)
        if stage == _STARTING:
            stage = _OPTIMAL
            for cluster in range(k):
                state.live_until[cluster], within[cluster] = n + 1, 0.0
                stage = stage if state.sizes[cluster] else _EMPTY
    if stage >= _CONVERGED:
        add_squares(x, state.labels, state.centres, 1, within)
    return stage, iteration, idle, quick_passes, last


@lean_kernel
def _assign_two_nearest(x: Floats, state: Partition, batch: Batch, rounding: float) -> None:
    """Give each point its nearest centre and, in a second round without that one, its rival."""
    unsure = len(state.centres)
    for start in range(0, len(x), BATCH):
        count = take_rows(batch, start, BATCH, len(x))
        for second_round in range(2):
            for b in range(count):
                batch.excluded[b] = state.labels[start + b] if second_round else -1
            guess_rivals(x, state.centres, state.joining, batch, count)
            found = state.rivals if second_round else state.labels
            for b in range(count):
                found[start + b] = batch.nearest[b] if batch.leads[b] > rounding else unsure
        for row in range(start, start + count):
            if state.labels[row] == unsure or state.rivals[row] == unsure:
                state.labels[row], state.rivals[row], _ = search_nearest(x, row, state.centres)


@lean_kernel
def _optimal_transfer(
    x: Floats, state: Partition, batch: Batch, shifts: Floats, idle: int, diameter: float, rounding: float
) -> int:
    """One pass, cut short once `idle`, the steps since the last transfer, reaches n. Returns `idle`."""
    labels, rivals, centres, sizes, joining, leaving, live_until, fresh_until = state
    n, k = len(x), len(centres)
    for cluster in range(k):
        _resize(state, cluster, sizes[cluster])
        fresh_until[cluster] = 0
    length = batch_length(n, k)
    for start in range(0, n, length):
        count, doubt = take_rows(batch, start, length, n), rounding
        for b in range(count):
            batch.excluded[b] = labels[start + b]
        guess_rivals(x, centres, joining, batch, count)
        for cluster in range(k):
            shifts[cluster] = rounding
        for b in range(count):
            row, step = start + b, start + b + 1
            own = labels[row]
            idle += 1
            if sizes[own] > 1:
                rival = batch.nearest[b]
                if not (batch.leads[b] > doubt and (rival == rivals[row] or step < live_until[own])):
                    rival = _best_rival(x, row, own, int(rivals[row]), centres, joining, live_until)
                rivals[row] = rival
                to_own, to_others = batch.excluded_within[b] + doubt, batch.others_beyond[b] - doubt
                saving = cost = 0.0
                if not (to_others > 0 and to_own * to_own * leaving[own] < to_others * to_others):
                    own_square, square = _two_squares(x, row, centres, own, rival)
                    saving, cost = own_square * leaving[own], square * joining[rival]
                if cost < saving:
                    idle = 0
                    live_until[own] = live_until[rival] = n + step
                    fresh_until[own] = fresh_until[rival] = step
                    _transfer(x, row, state)
                    shifts[own] += _shift(saving, sizes[own], diameter) + rounding
                    shifts[rival] += _shift(cost, sizes[rival] - 1, diameter) + rounding
                    doubt = max(doubt, 2 * shifts[own], 2 * shifts[rival])
            if idle == n:
                return idle
    for cluster in range(k):
        live_until[cluster] -= n
    return idle


@lean_kernel
def _best_rival(
    x: Floats, row: int, own: int, old_rival: int, centres: Floats, joining: Floats, live_until: Ints
) -> int:
    """The cheapest cluster for a point to join. Pairs of unchanged clusters are not retried."""
    step = row + 1
    rival, cost = old_rival, squared_distance(x, row, centres, old_rival) * joining[old_rival]
    own_is_live = step < live_until[own]
    for cluster in range(len(centres)):
        if cluster != own and cluster != old_rival and (own_is_live or step < live_until[cluster]):
            square = squared_distance(x, row, centres, cluster)
            if square < cost / joining[cluster]:
                rival, cost = cluster, square * joining[cluster]
    return rival


@lean_kernel
def _two_squares(x: Floats, row: int, centres: Floats, own: int, rival: int) -> tuple[float, float]:
    """A point's squared distances to two centres: two sums in the time of one."""
    to_own = to_rival = 0.0
    for j in range(x.shape[1]):
        from_own, from_rival = x[row, j] - centres[own, j], x[row, j] - centres[rival, j]
        to_own += from_own * from_own
        to_rival += from_rival * from_rival
    return to_own, to_rival


@lean_kernel
def _shift(square: float, smaller_size: float, diameter: float) -> float:
    """The most that one transfer, of a point at this weighted squared distance, changes any other's."""
    return (math.sqrt(square) + diameter / smaller_size) / smaller_size


@lean_kernel
def _quick_transfer(
    x: Floats, state: Partition, drift: Drift, batch: Batch, first: int, end: int, last: int
) -> int:
    """Passes `first` to `end`, or until n steps have gone by since the `last` transfer. Returns `last`."""
    labels, rivals, centres, sizes, joining, leaving, live_until, fresh_until = state
    n, cushion = len(x), 0.0
    if first == 0:
        for row in range(n):
            drift.safe_until[row] = -math.inf
    for done in range(first * n, end * n, n):
        if done >= last + n:
            break
        _drop_anchors(state, drift)
        start, rows = 0, min(n, QUICK_PASSES * n - 1 - done)
        while start < min(rows, last + n - done):
            stop, travel = min(start + BATCH, rows), 0.0
            for b in range(_list_doubtful(state, drift, batch, start, stop, cushion)):
                row = batch.rows[b]
                step = done + row + 1
                if step > last + n:
                    return last
                own, rival = labels[row], rivals[row]
                if sizes[own] <= 1:
                    continue
                own_square, square = _two_squares(x, row, centres, own, rival)
                saving = own_square * leaving[own]
                if not square < saving / joining[rival]:
                    margin = math.sqrt(square * joining[rival]) - math.sqrt(saving) - drift.rounding
                    drift.safe_until[row] = _safe_until(drift, own, rival, margin)
                    continue
                drift.safe_until[row] = -math.inf
                if step < fresh_until[own] or step < fresh_until[rival]:
                    last = step
                    live_until[own] = live_until[rival] = n + 1
                    fresh_until[own] = fresh_until[rival] = step + n
                    _transfer(x, row, state)
                    travel += _track(state, drift, own) + _track(state, drift, rival)
                    if travel > cushion:  # the list no longer holds
                        stop, cushion = row + 1, 2 * travel
                        break
            start, cushion = stop, 0.95 * cushion + drift.rounding
    return last


@lean_kernel
def _list_doubtful(
    state: Partition, drift: Drift, batch: Batch, start: int, stop: int, cushion: float
) -> int:
    """List the rows that are not safe if the centres travel `cushion` further, and count them."""
    labels, rivals, safe_until = (
        state.labels[start:stop],
        state.rivals[start:stop],
        drift.safe_until[start:stop],
    )
    for b in range(stop - start):
        batch.flags[b] = drift.travelled[labels[b]] + drift.travelled[rivals[b]] + cushion >= safe_until[b]
    return list_flagged(batch.flags, stop - start, start, batch.rows, 0)


@lean_kernel
def _safe_until(drift: Drift, own: int, rival: int, margin: float) -> float:
    """The travel that uses up a point's margin. The centres may first go back to their anchors."""
    to_anchors: float = drift.travelled_to_anchor[own] + drift.travelled_to_anchor[rival]
    detour: float = drift.travelled[own] + drift.travelled[rival] - to_anchors
    return to_anchors - detour + margin


@lean_kernel
def _drop_anchors(state: Partition, drift: Drift) -> None:
    for cluster in range(len(state.centres)):
        drift.travelled_to_anchor[cluster] = drift.travelled[cluster]
        drift.anchor_sizes[cluster] = state.sizes[cluster]
        for j in range(state.centres.shape[1]):
            drift.anchors[cluster, j] = state.centres[cluster, j]


@lean_kernel
def _track(state: Partition, drift: Drift, cluster: int) -> float:
    """Allow for a centre's move from its anchor and the change in its weights. Returns the increase."""
    share = 1 / state.sizes[cluster]
    moved = math.sqrt(squared_distance(state.centres, cluster, drift.anchors, cluster)) * (1 + share)
    reweighted = 2 * drift.diameter * abs(share - 1 / drift.anchor_sizes[cluster])
    before: float = drift.travelled[cluster]
    after = drift.travelled[cluster] = drift.travelled_to_anchor[cluster] + moved + reweighted
    return max(after - before, 0.0)


@lean_kernel
def _transfer(x: Floats, row: int, state: Partition) -> None:
    """Move a point to its rival cluster; the cluster it leaves becomes its rival."""
    old, new, centres = state.labels[row], state.rivals[row], state.centres
    old_size, new_size = state.sizes[old], state.sizes[new]
    for j in range(x.shape[1]):
        centres[old, j] = (centres[old, j] * old_size - x[row, j]) / (old_size - 1)
        centres[new, j] = (centres[new, j] * new_size + x[row, j]) / (new_size + 1)
    _resize(state, old, old_size - 1)
    _resize(state, new, new_size + 1)
    state.labels[row], state.rivals[row] = new, old


@lean_kernel
def _resize(state: Partition, cluster: int, size: float) -> None:
    state.sizes[cluster] = size
    state.joining[cluster] = size / (size + 1)
    state.leaving[cluster] = size / (size - 1) if size > 1 else math.inf
