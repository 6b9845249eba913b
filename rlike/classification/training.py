"""What every classifier is given: labelled rows to learn from, priors, and later new rows like them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.base.vectors.factors import as_factor
from rlike.language.code import is_formula
from rlike.modelling.design import Design
from rlike.modelling.model_frame import read_formula, select_rows
from rlike.modelling.new_rows import matching_columns
from rlike.numeric.arrays import AnyArray, Floats, Ints
from rlike.numeric.classify.gaussian_classes import ClassMoments, class_moments
from rlike.stored import storable
from rlike.values import (
    Array,
    DataFrame,
    Factor,
    List,
    RError,
    RStops,
    Value,
    Vector,
    as_atomic,
    warn,
)
from rlike.values.conditions import stops_if
from rlike.values.departures import departing
from rlike.values.inputs import NumericMatrix, numeric_matrix, one_for_each, require_finite
from rlike.values.interop.from_python import is_foreign
from rlike.values.types import storage
from rlike.values.types.factor import factor_from
from rlike.values.types.provenance import label
from rlike.values.types.vector import Labels


@storable
@dataclass(frozen=True)
class Training:
    """Complete rows of numbers with their classes. `classes` counts only the levels that are `present`."""

    x: NumericMatrix
    classes: Ints
    levels: AnyArray
    present: Ints
    design: Design | None = None
    # The rows of a formula's data, without columns: their names are written out only when they are needed.
    rows: DataFrame | None = None
    omitted: Vector | None = None

    @property
    def labels(self) -> AnyArray:
        """The name of each class that has rows."""
        return self.levels[self.present]

    def empty_classes(self) -> list[str]:
        if len(self.present) == len(self.levels):
            return []
        return list(np.delete(self.levels, self.present))

    def with_several_classes(self, r_stops: bool = False) -> Training:
        if len(self.present) < 2:
            raise stops_if(r_stops)(f"at least two classes are needed, but every row is '{self.labels[0]}'")
        return self

    def labelled_rows(self) -> NumericMatrix:
        return self.x if self.rows is None else self.x._replace(row_names=self.rows.row_labels())

    def read(self, newdata: Any, r_checks: bool = False) -> NumericMatrix:
        """New rows with the columns of the training set; None means the training set itself."""
        if newdata is None:
            return self.labelled_rows()
        if self.design is not None:
            return self.design.new_matrix(newdata, r_checks)
        return matching_columns(newdata, self.x.column_names, self.x.data.shape[1], r_counts=True)

    def as_classes(self, winners: Ints) -> Factor:
        """A factor with the original levels, from 0-based classes with -1 for NA."""
        return factor_from(np.array([*self.present.tolist(), -1])[winners], self.levels)

    def moments(self) -> ClassMoments:
        moments = class_moments(self.x.data, self.classes)
        if not np.isfinite(moments.scatters).all():
            require_finite(self.labelled_rows(), "x" if self.design is None else "data")
            raise RError("the variances of 'x' are too large for floating point: rescale its columns")
        return moments

    def name_columns(self, columns: Ints | list[int]) -> str:
        return ", ".join(self.x.column_label(j) for j in columns)

    def formula_fields(self) -> dict[str, Any]:
        """The fields that R's fits have only when they were made from a formula."""
        if self.design is None:
            return {}
        levels = {label: Vector(factor.levels) for label, factor in self.design.levels.items()}
        fields = {"terms": self.design, "xlevels": List(levels)}
        return fields if self.omitted is None else fields | {"na.action": self.omitted}


def read_training(*given: Any, **rows: Any) -> Training:
    """`read_rows`, with two classes or more."""
    return read_rows(*given, **rows).with_several_classes()


def read_rows(
    x: Any, grouping: Any, formula: Any = None, data: Any = None, subset: Any = None, na_action: Any = None
) -> Training:
    """The training set of a call in either form, `(x, grouping)` or `(formula, data)`."""
    formula, data = formula_and_data(x, grouping, formula, data)
    if formula is not None:
        model = read_formula(formula, data, subset, na_action)
        if model.response is None:
            raise RError("the formula needs the classes on its left, as in 'class ~ .'")
        matrix = model.design.matrix(model.frame, labelled=False)
        rows = model.frame.with_columns([], [])
        return _labelled(matrix, model.response, model.design, rows, model.omitted)
    matrix = numeric_matrix(x, "x")
    groups = as_grouping(grouping, len(matrix.data), "grouping")
    if subset is not None or na_action is not None:
        frame = DataFrame({"x": Array(matrix.data), "grouping": groups}, row_names=matrix.row_names)
        kept = select_rows(frame, subset, "na.pass" if na_action is None else na_action)
        names: Labels = None if matrix.row_names is None else kept.row_labels()
        matrix, groups = NumericMatrix(kept.x.data, names, matrix.column_names), kept.grouping
    elif not isinstance(x, Value):
        matrix = matrix._replace(data=matrix.data.copy(order="K"))
    return _labelled(matrix, groups)


def formula_and_data(x: Any, grouping: Any, formula: Any, data: Any) -> tuple[Any, Any]:
    """The formula and its data, wherever they were passed; None for a call with a matrix."""
    given = [argument for argument in (formula, x, grouping, data) if argument is not None]
    if not given or not is_formula(given[0]):
        if formula is not None:
            raise RError("'formula' must be a string or a formula, such as 'class ~ .'")
        if data is not None:
            raise RError("'data' goes with a formula, but the first argument is not one")
        return None, None
    if len(given) > 2:
        raise RError("a formula is followed by 'data' alone: give the other arguments by name")
    return given[0], given[1] if len(given) == 2 else None


def as_grouping(grouping: Any, count: int, argument: str) -> Factor:
    """A class for each of `count` rows."""
    if grouping is None:
        raise RStops(f"'{argument}' is needed: the class of each row")
    given = as_atomic(grouping, argument)
    groups: Factor = as_factor(given)
    if given.has_numbers and (is_foreign(grouping) or given._origin):
        # Classes that came from NumPy or pandas as numbers go back as numbers.
        groups = groups.copy()
        firsts = np.unique(groups.groups(), return_index=True)[1][-len(groups.levels) :]
        keys = given.take(firsts).to_numpy().tolist()
        groups.levels = storage.strings(map(label, groups.levels, keys))
    if len(groups) != count:
        raise RError(f"there are {count} rows, but '{argument}' has length {len(groups)}")
    return groups


def _labelled(x: NumericMatrix, grouping: Vector, *from_formula: Any) -> Training:
    if not x.data.size:
        raise RStops(f"there are no {'predictors' if len(x.data) else 'complete rows'} to learn from")
    factor = as_grouping(grouping, len(x.data), "grouping")
    groups = factor.groups()
    if groups[lowest := groups.argmin()] < 0:
        raise RStops(f"'grouping' is NA in row {lowest + 1}")
    present = np.bincount(groups).nonzero()[0]
    classes = groups if len(present) == len(factor.levels) else present.searchsorted(groups)
    return Training(x, classes, factor.levels, present, *from_formula)


def warn_of_empty_classes(training: Training) -> None:
    if empty := training.empty_classes():
        warn(f"classes with no rows are left out: {', '.join(empty)}")


def as_priors(prior: Any, labels: AnyArray, by_name: bool = False) -> Floats:
    """One probability for each class. R takes them by position, whatever their names."""
    values = one_for_each(prior, "prior", len(labels), "classes").copy()
    if not (values >= 0).all() or round(values.sum(), 5) != 1:
        raise RStops(
            f"'prior' must be probabilities that sum to 1, but is {', '.join(f'{p:g}' for p in values)}"
        )
    names = as_atomic(prior).r_names
    if names is None or names.tolist() == labels.tolist():
        return values
    if by_name:
        if set(names) != set(labels):
            raise RError(f"the names of 'prior' must be the classes: {', '.join(labels)}")
        return values[[names.tolist().index(label) for label in labels]]
    if set(names) & set(labels):
        warn(f"'prior' is matched by position, not by its names: the order is {', '.join(labels)}")
    return values


def training_priors(prior: Any, training: Training, by_name: bool = False) -> Floats:
    """The priors of the classes that have rows; by default their shares of the rows."""
    if prior is None:
        return np.bincount(training.classes) / len(training.classes)
    priors = as_priors(prior, training.levels, by_name)[training.present]
    if not priors.any():
        raise RError("'prior' gives no probability to any class that has rows")
    if len(priors) == len(training.levels):
        return priors
    departing("without an empty class, R's priors do not sum to 1")
    return priors / priors.sum()
