"""Nearest-neighbour classification, as in the class package."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.classification.training import as_grouping
from rlike.language import export
from rlike.modelling.new_rows import matching_columns
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.classify.knn import elect, left_out_votes, neighbour_votes
from rlike.values import Factor, RError, RStops, Vector, warn
from rlike.values.inputs import (
    NumericMatrix,
    as_count,
    as_flag,
    as_number,
    finite_matrix,
    refuse_arguments,
    require_finite,
)
from rlike.values.types.factor import factor_from


@export(draws=True, rows=("test",), paired=("train", "cl"))
def knn(
    train: Any, test: Any, cl: Any, k: Any = 1, l: Any = 0, prob: Any = False, use_all: Any = True  # noqa: E741
) -> Factor:  # fmt: skip
    """Classify each row of `test` by a vote among its `k` nearest rows of `train`, whose classes are `cl`.

    Rows tied with the k-th vote too, and tied votes are settled by R's random stream. With fewer than `l`
    votes the answer is NA. `prob=True` adds the winner's share of the votes as the attribute "prob".

    Args:
        train, test: The known rows, and those to classify.
        cl: The class of each known row.
        k, l, prob: The number of neighbours, the least votes to decide, and whether to give the share.
        use_all: Only True is supported.

    Returns:
        A factor with the class of each row of `test`.

    >>> knn(cbind(c(1, 2, 8, 9)), cbind(c(3, 7)), c("low", "low", "high", "high"), k=3)
    [1] low  high
    Levels: high low
    """
    refuse_arguments("knn", use_all=not as_flag(use_all, "use_all"))
    known = finite_matrix(train, "train")
    new = matching_columns(test, known.column_names, known.data.shape[1], "test", warns=False, r_counts=True)
    classes, count, least = _checked(known, cl, k, l, len(known.data))
    require_finite(new, "test")
    groups = classes.groups()
    votes = neighbour_votes(known.data, groups, int(groups.max()) + 1, new.data, count)
    return _decided(*elect(votes, count, least), classes, prob)


@export(draws=True, rows=("train",), paired=("train", "cl"))
def knn_cv(
    train: Any, cl: Any, k: Any = 1, l: Any = 0, prob: Any = False, use_all: Any = True  # noqa: E741
) -> Factor:  # fmt: skip
    """Leave-one-out cross-validation: `knn` of each row among all the others.

    >>> which(knn_cv(iris[:, 1:4], iris.Species) != iris.Species)
    [1]  71  73  84 107 120 134
    """
    refuse_arguments("knn_cv", use_all=not as_flag(use_all, "use_all"))
    known = finite_matrix(train, "train")
    if len(known.data) < 2:
        raise RError("'train' needs at least two rows")
    classes, count, least = _checked(known, cl, k, l, len(known.data) - 1)
    groups = classes.groups()
    votes = left_out_votes(known.data, groups, int(groups.max()) + 1, count)
    return _decided(*elect(votes, count, least), classes, prob)


def _checked(known: NumericMatrix, cl: Any, k: Any, least: Any, voters: int) -> tuple[Factor, int, int]:
    """The classes, the number of neighbours and the fewest votes that may win."""
    classes, count = as_grouping(cl, len(known.data), "cl"), as_count(k, "k", 1)
    if (groups := classes.groups()).min() < 0:
        raise RStops(f"'cl' is NA in row {np.argmin(groups) + 1}")
    if count > voters:
        warn(f"k = {count}, but there are only {voters} training rows: all of them vote")
    return classes, min(count, voters), int(min(max(as_number(least, "l"), 0), voters + 1))


def _decided(winners: Ints, shares: Floats, classes: Factor, prob: Any) -> Factor:
    result = factor_from(winners, classes.levels)
    if as_flag(prob, "prob"):
        result.attributes["prob"] = Vector(shares)
    return result
