"""The numeric columns that stand for a formula's terms: variables, coded factors, and their products."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from rlike.modelling.contrasts import DEFAULT_CONTRASTS, Coding, as_categories, coding_matrix
from rlike.modelling.terms import Terms
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.regression.columns import Columns
from rlike.values import Array, DataFrame, Factor, RError, RStops, Vector
from rlike.values.conditions import warn
from rlike.values.inputs import numeric_vector


class DesignMatrix(NamedTuple):
    """A model matrix. `assign` has each column's term, from 1, and 0 for the intercept."""

    columns: Columns
    names: list[str]
    assign: list[int]

    @property
    def data(self) -> Floats:
        """The matrix in column order. It shares no memory with the variables."""
        return self.columns.whole


class _Part(NamedTuple):
    data: Floats
    names: list[str]


def design_matrix(
    terms: Terms, frame: DataFrame, codings: Mapping[str, Coding], with_ones: bool
) -> DesignMatrix:
    values = dict(frame.named_elements())
    if len(terms.layout) < len(terms.terms):
        warn("the response appeared on the right-hand side and was dropped")
    parts = [np.ones((frame.n_rows, 1))] if with_ones else []
    names, assign = ["(Intercept)"] * with_ones, [0] * with_ones
    spans_the_mean = terms.intercept
    for number, variables in terms.layout:
        factors = []
        for label, prefix, has_margin in variables:
            if label not in values:
                raise RError(f"the formula has '{label}' on both sides, so it cannot be used on new data")
            if (factor := as_categories(values[label])) is None:
                factors.append(_numeric_columns(prefix, values[label]))
                continue
            # A level can be left out only if the term without this factor is there to stand for it.
            coding = codings.get(label, DEFAULT_CONTRASTS[factor.ordered])
            factors.append(_factor_columns(prefix, factor, coding if spans_the_mean and has_margin else None))
            spans_the_mean = True
        data, own = functools.reduce(_products, factors)
        parts.append(data)
        names += own
        assign += [number] * len(own)
    return DesignMatrix(Columns(parts, frame.n_rows), names, assign)


def _named_columns(label: str, data: Floats, names: object) -> _Part:
    suffixes = names if isinstance(names, np.ndarray) else range(1, data.shape[1] + 1)
    return _Part(data, [f"{label}{suffix}" for suffix in suffixes])


def _numeric_columns(label: str, value: Vector) -> _Part:
    if not isinstance(value, Array) or value.ndim == 1 or value.shape[1] == 1:
        plain = value if type(value) is Vector and not value.attributes else Vector(value.flat)
        return _Part(numeric_vector(plain, label)[:, None], [label])
    if value.r_type in ("character", "complex"):
        raise RError(f"'{label}' must be numeric, but is {value.r_type}")
    return _named_columns(label, value.doubles(), value.dimnames[1])


def _factor_columns(label: str, factor: Factor, coding: Coding | None) -> _Part:
    """With no coding, each level has a column."""
    count, groups = len(factor.levels), factor.groups()
    if count < 2:
        raise RStops(f"'{label}' needs at least two levels to be a predictor, but has {count}")
    require_memory(2 * count * (len(groups) + count), f"a column for each of the {count} levels of '{label}'")
    matrix = Array(np.eye(count), (None, factor.levels)) if coding is None else coding_matrix(coding, factor)
    by_level = np.full((matrix.shape[1], count + 1), np.nan)
    by_level[:, :count] = matrix.doubles().T
    return _named_columns(label, by_level.take(groups, axis=1).T, matrix.dimnames[1])


def _products(first: _Part, second: _Part) -> _Part:
    """Every product of a column from each, with the first varying fastest."""
    names = [f"{name}:{other}" for other in second.names for name in first.names]
    require_memory(2 * len(names) * len(first.data), "the columns of an interaction")
    products = np.multiply(second.data.T[:, None], first.data.T, order="C")
    return _Part(products.reshape(len(names), len(first.data)).T, names)
