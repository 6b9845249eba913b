"""The votes of the k nearest training points, with the tie rules of R's `class::knn`.

The rule is Fix and Hodges's (1951), with the doubt of Ripley (1996, section 6.2). Rows tied with
the k-th nearest vote too. R is seen to limit how many: to 2k - 1, or if that is more, to the most rows that
lie no farther than the k-th nearest in any leading part of the training set. The nearest take those seats.
"""

from __future__ import annotations

import math

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.kernels import fastest, kernel
from rlike.numeric.execution.progress import tracked
from rlike.numeric.execution.row_blocks import block_product
from rlike.numeric.execution.threads import blocks, in_threads
from rlike.numeric.random.random_ties import random_argmax

# Squared distances within this factor of the k-th count as tied with it.
_TIE_FACTOR = 1 + 1e-4
_MOST_COLUMNS_FOR_A_TREE = 5
_PAIRS_WORTH_A_TREE = 2e7
_PAIRS_IN_A_JOB, _PAIRS_IN_THE_CACHE = 2**18, 2**15
# Until the scan is compiled NumPy is quicker: it takes so many terms in the time of an interpreted step.
_MOST_PAIRS_AT_ONCE, _TERMS_IN_A_STEP = 2**22, 100
# Shortening the squared lengths by this much more than covers the rounding of their differences.
_SAFE_SHARE = 1 - 1e-10
# Beyond this power of two the data are rescaled, or squares would overflow or vanish.
_LARGEST_SAFE_EXPONENT = 300


@kernel
def _voters(train: Floats, target: Floats, bounds: Floats, k: int, distances: Floats, ids: Ints) -> Ints:
    """The training rows that vote on `target`. No row is nearer than its bound; the last two are scratch."""
    nearest, kth, found = np.full(k, np.inf), np.inf, 0
    within_kth, seats = k, 2 * k - 1
    for row in range(len(bounds)):
        if bounds[row] > kth * _TIE_FACTOR:
            continue
        distance = 0.0
        for variable in range(len(target)):
            gap = target[variable] - train[row, variable]
            distance += gap * gap
        distances[found], ids[found] = distance, row
        found += 1
        if distance <= kth:
            nearest[nearest.argmax()] = distance
            before, kth = kth, nearest.max()
            within_kth = within_kth + 1 if kth == before and found > k else k
            seats = max(seats, within_kth)
    tied = np.flatnonzero(distances[:found] <= kth * _TIE_FACTOR)
    if len(tied) > seats:
        tied = tied[np.argsort(distances[tied], kind="mergesort")[:seats]]
    return ids[tied]


@kernel
def _scan(train: Floats, classes: Ints, test: Floats, bounds: Floats, k: int, votes: Ints) -> None:
    distances, ids = np.empty(len(train)), np.empty(len(train), np.intp)
    for row in range(len(test)):
        for voter in _voters(train, test[row], bounds[row], k, distances, ids):
            votes[row, classes[voter]] += 1


def _squared_distances(train: Floats, test: Floats) -> Floats:
    distances = np.zeros((len(test), len(train)))
    for new, known in zip(test.T, train.T):
        distances += np.square(new[:, None] - known)
    return distances


def _votes_within_kth(distances: Floats, classes: Ints, class_count: int, k: int) -> tuple[Ints, Ints]:
    """The votes from all the distances, and the rows with more ties than seats, which need the scan."""
    is_voter = distances <= np.partition(distances, k - 1)[:, k - 1 : k] * _TIE_FACTOR
    rows, voters = np.divmod(is_voter.ravel().nonzero()[0], len(classes))
    votes = np.bincount(rows * class_count + classes[voters], minlength=len(distances) * class_count)
    return votes.reshape(-1, class_count), (np.bincount(rows) > 2 * k - 1).nonzero()[0]


def _votes_of_few(train: Floats, classes: Ints, class_count: int, test: Floats, k: int) -> Ints:
    votes, crowded = _votes_within_kth(_squared_distances(train, test), classes, class_count, k)
    if len(crowded):
        votes[crowded] = _votes_by_scan(train, classes, class_count, test[crowded], k)
    return votes


def _in_safe_range(train: Floats, test: Floats) -> tuple[Floats, Floats]:
    exponent = math.frexp(max(train.max(), -train.min(), np.abs(test).max(initial=0)))[1]
    if abs(exponent) > _LARGEST_SAFE_EXPONENT:
        return np.ldexp(train, -exponent), np.ldexp(test, -exponent)
    return train, test


def _votes_by_scan(train: Floats, classes: Ints, class_count: int, test: Floats, k: int) -> Ints:
    """One matrix product bounds the squared distances from below, and few need to be worked out exactly."""
    votes = np.zeros((len(test), class_count), dtype=np.intp)
    train, test, center = np.array(train, order="C"), np.array(test, order="C"), train.mean(axis=0)
    known, new = train - center, test - center
    known_squares, new_squares = (_SAFE_SHARE * np.einsum("ij,ij->i", x, x) for x in (known, new))
    left = np.column_stack([new, new_squares, np.ones(len(new))])
    right = np.ascontiguousarray(np.vstack([-2 * known.T, np.ones(len(known)), known_squares]))
    scan = fastest(_scan, len(test) * (len(train) + 10 * k * train.shape[1]))

    def count_votes(rows: slice) -> None:
        scan(train, classes, test[rows], block_product(right.T, left[rows].T).T, k, votes[rows])

    jobs = blocks(len(test), _PAIRS_IN_A_JOB // len(train) + 8)
    for batch in tracked(blocks(len(jobs), 256), "knn"):
        in_threads(count_votes, jobs[batch])
    return votes


def neighbour_votes(train: Floats, classes: Ints, class_count: int, test: Floats, k: int) -> Ints:
    """For each test row, how many of its k nearest training rows, and their ties, are in each class."""
    train, test = _in_safe_range(train, test)
    pairs = len(train) * len(test)
    if (
        pairs < _MOST_PAIRS_AT_ONCE
        and fastest(_scan, pairs * (train.shape[1] + 4) / _TERMS_IN_A_STEP) is _scan
    ):
        return _votes_of_few(train, classes, class_count, test, k)
    if train.shape[1] > _MOST_COLUMNS_FOR_A_TREE or pairs < _PAIRS_WORTH_A_TREE:
        return _votes_by_scan(train, classes, class_count, test, k)
    from scipy.spatial import KDTree

    tree = KDTree(train, balanced_tree=False)
    found = in_threads(lambda rows: tree.query(test[rows], k + 1), blocks(len(test), 2048))
    distances, ids = (np.concatenate(parts) for parts in zip(*found))
    cells = classes[ids[:, :k]] + class_count * np.arange(len(test))[:, None]
    votes = np.bincount(cells.ravel(), minlength=len(test) * class_count).reshape(len(test), class_count)
    tied = distances[:, k] <= distances[:, k - 1] * _TIE_FACTOR
    votes[tied] = _votes_by_scan(train, classes, class_count, test[tied], k)
    return votes


def left_out_votes(x: Floats, classes: Ints, class_count: int, k: int) -> Ints:
    """`neighbour_votes` of each row among all the others."""
    x, votes = np.asfortranarray(_in_safe_range(x, x)[0]), np.empty((len(x), class_count), np.intp)
    for rows in blocks(len(x), _PAIRS_IN_THE_CACHE // len(x) + 1):
        distances = _squared_distances(x, x[rows])
        np.fill_diagonal(distances[:, rows], np.inf)
        votes[rows], crowded = _votes_within_kth(distances, classes, class_count, k)
        for row in (rows.start + crowded).tolist():
            others = np.arange(len(x)) != row
            votes[row] = _votes_by_scan(x[others], classes[others], class_count, x[[row]], k)
    return votes


def elect(votes: Ints, k: int, least_votes: float) -> tuple[Ints, Floats]:
    """The winning class of each row, or -1 for doubt, and the winner's share of the votes."""
    voters = votes.sum(axis=1)
    doubt = least_votes - 1.0 + voters - k if least_votes > 0 else np.zeros(len(votes))
    # Doubt stands first, as a candidate of its own. Only a class with `least_votes` can tie with it.
    candidates = np.column_stack([np.maximum(doubt, least_votes - 0.5), votes])
    return random_argmax(candidates, 0.0) - 1, np.maximum(votes.max(axis=1), doubt) / voters
