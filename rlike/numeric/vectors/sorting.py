"""The members of groups, and finding equal rows."""

from __future__ import annotations

import itertools
from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray, Ints

# Columns of integers, all of one length.
Rows = list[AnyArray]


def members_of_groups(groups: Ints, count: int) -> list[Ints]:
    """The positions in each group, in order. Groups are numbered from 0, and -1 is in none."""
    # NumPy sorts short integers by radix.
    keys = groups if len(groups) < 100 else groups.astype(np.min_scalar_type(-count - 1))
    order = keys.argsort(kind="stable")
    ends = itertools.accumulate(np.bincount(groups + 1, minlength=count + 1).tolist())
    return [order[start:stop] for start, stop in itertools.pairwise(ends)]


def first_equal(rows: Rows) -> Ints:
    """For each row, the position of the first that equals it."""
    size = len(rows[0])
    if size < 100:
        seen: dict[Any, int] = {}
        listed = rows[0].tolist() if len(rows) == 1 else zip(*(column.tolist() for column in rows))
        return np.fromiter(map(seen.setdefault, listed, range(size)), np.intp, size)
    codes = _codes(rows[0])
    for column in rows[1:]:
        codes = _codes(codes * size + _codes(column))
    firsts = np.full(size, size)
    np.minimum.at(firsts, codes, np.arange(size))
    return firsts[codes]


def first_matches(wanted: Rows, table: Rows) -> Ints:
    """For each wanted row, the position of the first equal row in the table, or -1."""
    size = len(table[0])
    found = first_equal([np.concatenate(pair) for pair in zip(table, wanted)])[size:]
    return np.where(found < size, found, -1)


def _codes(column: AnyArray) -> Ints:
    """A number below the column's length for each distinct integer. Labels and counts need no sorting."""
    if len(column) and int(column.max()) - (lowest := int(column.min())) < len(column):
        return np.asarray(np.subtract(column, lowest, dtype=np.int64))
    return np.unique(column, return_inverse=True)[1]
