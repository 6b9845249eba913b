"""How well two partitions agree."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.vectors.factors import as_factor
from rlike.language import export
from rlike.numeric.arrays import Ints
from rlike.numeric.cluster.partition_quality import adjusted_rand_index, rand_index
from rlike.numeric.execution.memory import require_memory
from rlike.values import Array, Double, List, RError, Vector, as_atomic
from rlike.values.departures import departing
from rlike.values.inputs import as_flag
from rlike.values.types.vector import positions_from


@export(paired=("x", "y"))
def adjustedRandIndex(x: Any, y: Any) -> float:
    """The agreement of two labellings: 1 if they make the same groups, and 0 on average by chance.

    Objects with NA in either are left out.

    >>> adjustedRandIndex(c(1, 1, 2, 2), c("b", "b", "a", "a"))
    1.0
    """
    first, second = _labellings(x, y)
    return Double(adjusted_rand_index(first, second) if len(first) else "nan")


@export(paired=("x", "y"))
def randIndex(x: Any, y: Any = None, correct: Any = True, original: Any = None) -> Vector:
    """The adjusted (`correct`) and the `original` Rand index of two labellings, or of their table.

    >>> randIndex(table(c(1, 1, 2, 2), c(1, 1, 1, 2)), original=True)
    ARI  RI
    0.0 0.5
    """
    if y is None:
        counts = x.doubles() if isinstance(x, Array) and x.ndim == 2 else np.array(-1.0)
        if not ((counts >= 0) & (counts == np.floor(counts))).all() or not counts.sum() < 1e9:
            raise RError("'x' must be a two-way table of counts, or come with the labels 'y'")
        x, y = (np.repeat(cells.ravel(), counts.astype(int).ravel()) for cells in np.indices(counts.shape))
    first, second = _labellings(x, y)
    if len(first) < 2:
        raise RError("the Rand index needs at least 2 objects")
    adjusts = as_flag(correct, "correct")
    indices = {"ARI": adjusted_rand_index(first, second)} if adjusts else {}
    if not adjusts if original is None else as_flag(original, "original"):
        indices["RI"] = rand_index(first, second)
    return Vector(np.array(list(indices.values()), dtype=float), list(indices))


@export(package="mclust", paired=("classification", "class_"))
def classError(classification: Any, class_: Any) -> List:
    """The `misclassified` objects and the `errorRate`, once clusters are best paired with the true classes.

    If two classes are commonest in the same cluster, or the reverse, each cluster takes its commonest class.

    >>> classError(c(2, 2, 1, 1), c("a", "a", "a", "b")).errorRate
    0.25
    """
    found, true = _labellings(classification, class_)
    if not len(found) or len(found) < len(as_atomic(class_, "class_")):
        raise RError("'classification' and 'class_' must have labels, and no missing ones")
    require_memory((found.max() + 1.0) * (true.max() + 1), "the table of 'classification' by 'class_'")
    counts = np.zeros((found.max() + 1, true.max() + 1))
    np.add.at(counts, (found, true), 1)
    partners, favourites = counts.argmax(axis=1), counts.argmax(axis=0)
    if len(partners) > len(favourites):
        if len(set(favourites)) == len(favourites):
            partners[:], partners[favourites] = -1, np.arange(len(favourites))
        else:
            departing("where classes share their commonest cluster, R may pair them otherwise", is_mend=False)
    is_wrong = partners[found] != true
    return List(
        {"misclassified": positions_from(np.flatnonzero(is_wrong)), "errorRate": Double(is_wrong.mean())}
    )


@export(package="e1071")
@np.errstate(all="ignore")
def classAgreement(tab: Any, match_names: bool = False) -> List:
    """A two-way table's share on the `diag`, Cohen's `kappa`, and `rand` index, with `crand` the adjusted.

    With `match_names`, the diagonal is where the row and the column have one name.
    """
    rand = randIndex(tab, original=True).data
    shares = tab.doubles() / tab.doubles().sum()
    is_pair = np.equal.outer(*map(np.arange, shares.shape))
    if match_names and all(labels is not None for labels in tab.dimnames):
        is_pair = np.equal.outer(*tab.dimnames).astype(bool)
    found, by_chance = shares[is_pair].sum(), np.outer(shares.sum(axis=1), shares.sum(axis=0))[is_pair].sum()
    fields = {
        "diag": found,
        "kappa": (found - by_chance) / (1 - by_chance),
        "rand": rand[1],
        "crand": rand[0],
    }
    return List({name: Double(value) for name, value in fields.items()})


def _labellings(x: Any, y: Any) -> tuple[Ints, Ints]:
    first, second = (
        as_factor(as_atomic(labels, name, copy=False)).groups() for labels, name in ((x, "x"), (y, "y"))
    )
    if len(first) != len(second):
        raise RError(f"'x' has {len(first)} labels, but 'y' has {len(second)}")
    known = (first >= 0) & (second >= 0)
    return first[known], second[known]
