"""What a model keeps of its formula, so as to read new data as it read the old: R's terms object."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

import numpy as np

from rlike.language import method
from rlike.language.code import PRINT_WIDTH, Formula, Language, can_be_pickled
from rlike.language.environments import ABSENT, DataMask, Environment
from rlike.language.evaluator import as_columns, value_of
from rlike.language.generics import render
from rlike.language.python_scopes import calling_environment, workspace_of
from rlike.modelling.contrasts import Coding, as_categories
from rlike.modelling.design_matrix import DesignMatrix, design_matrix
from rlike.modelling.terms import Terms, expand_formula, label_of, variable_names
from rlike.numeric.arrays import Floats, Ints
from rlike.syntax.tree import Name, Node, call, is_call, walk
from rlike.values import Array, DataFrame, Factor, List, RError, RStops, Vector, as_value
from rlike.values.conditions import stops_if
from rlike.values.indexing.subscripts import locate_within
from rlike.values.inputs import NumericMatrix, numeric_vector
from rlike.values.spelling import python_name, suggestion
from rlike.values.types import storage
from rlike.values.types.factor import factor_from
from rlike.values.types.vector import as_labels

OFFSET, WEIGHTS = "(offset)", "(weights)"


class Design(Formula):
    """A formula's terms, and what was learnt of their variables from the training data.

    Attributes:
        levels: An empty factor with the levels of each categorical predictor.
        codings: The contrasts of each of those.
        columns: The names that stood for data, which new data must have too.
        constants: The other variables and functions that the formula uses, such as the `k` of `I(x > k)`.
        recipes: What replaces a variable that depends on the whole training set, such as `scale(x)`.
        data_classes: The kind of each variable, as R names it.
        offset: The code of an `offset` argument; True if that was given as numbers.
        is_global: The formula was written at top level, so `scope` lacks nothing that R's would have.
    """

    terms: Terms
    levels: dict[str, Factor]
    codings: dict[str, Coding]
    columns: frozenset[str] = frozenset()
    constants: dict[str, Any]
    recipes: dict[Node, Node]
    data_classes: dict[str, str]
    offset: Node | bool = False
    is_global: bool = False

    def __init__(self, terms: Terms, scope: Environment) -> None:
        self.__dict__.update(
            terms=terms, scope=scope, levels={}, codings={}, constants={}, recipes={}, data_classes={}
        )

    @functools.cached_property
    def node(self) -> Node:  # type: ignore[override]
        return self.terms.spelled_out()

    @property
    def r_class(self) -> tuple[str, ...]:
        return "terms", "formula"

    @functools.cached_property
    def attributes(self) -> dict[str, Any]:  # type: ignore[override]
        terms, variables = self.terms, self.terms.all_variables
        labels = storage.strings(terms.labels)
        offsets = np.array([variables.index(variable) + 1 for variable in terms.offsets])
        nothing = Vector(np.empty(0, np.int32))
        found = {
            "variables": Language(call("list", *variables)),
            "offset": Vector(offsets) if terms.offsets else None,
            "factors": Array(_codes(terms), (map(_text, variables), labels)) if terms.terms else nothing,
            "term.labels": Vector(labels),
            "order": Vector(np.array([len(term) for term in terms.terms], np.int32)),
            "intercept": Vector(np.array([int(terms.intercept)])),
            "response": Vector(np.array([int(terms.response is not None)])),
            ".Environment": workspace_of(self.scope),
        }
        if self.data_classes:
            found["predvars"] = Language(call("list", *(self.recipes.get(v, v) for v in variables)))
            found["dataClasses"] = Vector(storage.strings(self.data_classes.values()), self.data_classes)
        return {name: value for name, value in found.items() if value is not None}

    def copy(self) -> Self:
        return self.with_terms(self.terms)

    def with_terms(self, terms: Terms) -> Self:
        """The same training for other terms in these variables, such as a model with one term fewer."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, terms=terms)
        twin.__dict__.pop("node", None), twin.__dict__.pop("attributes", None)
        return twin

    def with_only(self, numbers: Ints) -> Self:
        """The terms at some 0-based places."""
        kept = replace(self.terms, terms=tuple(self.terms.terms[at] for at in numbers))
        return self.with_terms(expand_formula(kept.simplified(), None))

    def __getitem__(self, key: Any) -> Any:
        """As in R, single brackets choose terms, and double ones a part of the formula."""
        if isinstance(key, list | str):
            return super().__getitem__(key)
        return self.with_only(locate_within(key, len(self.terms.terms), None, "term"))

    def without_response(self) -> Self:
        written = call("~", self.terms.spelled_out().operands[-1])
        kept = tuple(term for term in self.terms.terms if self.terms.response not in term)
        return self.with_terms(
            replace(
                self.terms, response=None, terms=kept, dot=(), written=written, text=Language(written).text()
            )
        )

    def model_matrix(self, frame: DataFrame, intercept: bool = True) -> DesignMatrix:
        """The model matrix of a frame, with the term of each column."""
        return design_matrix(self.terms, frame, self.codings, intercept and self.terms.intercept)

    def matrix(self, frame: DataFrame, intercept: bool = False, labelled: bool = True) -> NumericMatrix:
        """The model matrix as labelled numbers, by default without the column of ones."""
        found = self.model_matrix(frame, intercept)
        return NumericMatrix(found.data, frame.row_labels() if labelled else None, as_labels(found.names))

    def offset_in(self, frame: DataFrame) -> Floats | None:
        """The sum of a frame's offsets, from the formula and from the argument, if there are any."""
        if not (self.terms.offsets or OFFSET in frame.column_names()):
            return None
        wanted = (*map(label_of, self.terms.offsets), OFFSET)
        parts = [
            numeric_vector(column, "offset") for label, column in frame.named_elements() if label in wanted
        ]
        return functools.reduce(np.add, parts) if parts else None

    def xlevels(self) -> List:
        """A fit's field `xlevels`: the levels of each predictor that is a factor or text."""
        kept = [label for label in self.levels if self.data_classes.get(label) != "logical"]
        return List([Vector(self.levels[label].levels) for label in kept], kept)

    def contrasts(self) -> List | None:
        """A fit's field `contrasts`."""
        return List(self.codings) if self.codings else None

    def new_frame(self, newdata: Any, keep_text: bool = False, r_checks: bool = False) -> DataFrame:
        """The predictors and offsets of new data. Rows with NA stay; factors get their old levels.

        `r_checks` says that R's method stops on a variable whose type has changed.
        """
        source = as_columns(newdata, "newdata")
        codes = {label_of(v): self.recipes.get(v, v) for v in (*self.terms.predictors, *self.terms.offsets)}
        if self.offset is True:
            raise RError("the offset was given as numbers: write it in the formula, as offset(), to predict")
        codes |= {OFFSET: self.offset} if isinstance(self.offset, Node) else {}
        mask = DataMask(source, Environment(self.constants, self.scope))
        self._require_columns(codes.values(), mask, r_needs_all=not keep_text)
        frame = frame_of({label: value_of(code, mask) for label, code in codes.items()}, source)
        if isinstance(source, DataFrame) and frame.n_rows != source.n_rows:
            raise RError("the formula takes its variables from outside 'newdata': use plain column names")
        columns = (
            frame.elements if keep_text else [self.as_before(*x, r_checks) for x in frame.named_elements()]
        )
        return frame if all(map(operator.is_, columns, frame.elements)) else frame.with_columns(columns)

    def _require_columns(self, codes: Iterable[Node], mask: DataMask, r_needs_all: bool) -> None:
        if self.columns.issubset(mask.variables):
            return
        for code in codes:
            for name in self.columns.intersection(variable_names(code)):
                if not has_column(mask, name):
                    if any(is_call(part, "$", "[", "[[") for part in walk(code)):
                        raise RError(
                            f"the formula takes '{name}' from outside 'newdata': use plain column names"
                        )
                    # R takes a variable of that name from elsewhere, if there is one.
                    is_nowhere = (other := mask.look_up(name)) is ABSENT or callable(other)
                    raise stops_if(r_needs_all and is_nowhere and self.is_global)(
                        f"'newdata' has no column '{name}'{suggestion(name, mask.own_names())}"
                    )

    def plain_names(self) -> list[str]:
        """The predictors that are columns as they stand, with no function applied."""
        return [variable.name for variable in self.terms.predictors if isinstance(variable, Name)]

    def new_matrix(self, newdata: Any, r_checks: bool = False) -> NumericMatrix:
        """The model matrix of new data, with NaN where a variable is NA."""
        return self.matrix(self.new_frame(newdata, r_checks=r_checks))

    def as_before(self, label: str, column: Vector, r_checks: bool) -> Vector:
        """A variable of new data, in the type and levels that it had in training."""
        if label not in self.levels:
            if _is_all_na(column):
                return column.with_labels_only(np.full(column.shape, np.nan))
            if as_categories(column) is not None:
                raise stops_if(r_checks)(
                    f"'{label}' held numbers when the model was fitted, but does not in 'newdata'"
                )
            if label in self.data_classes and _width(self.data_classes[label]) != _width(data_class(column)):
                raise stops_if(r_checks)(
                    f"'{label}' has another number of columns in 'newdata' than it had in training"
                )
            return column
        if (new := as_categories(column)) is None:
            raise stops_if(r_checks)(
                f"'{label}' was categorical when the model was fitted, but holds numbers in 'newdata'"
            )
        return with_levels_of(self.levels[label], new, label)

    def __getstate__(self) -> dict[str, Any]:
        state = {key: x for key, x in self.__dict__.items() if key not in ("scope", "node", "attributes")}
        return state | {"constants": {name: x for name, x in self.constants.items() if can_be_pickled(x)}}

    def _restore(self, state: dict[str, Any]) -> None:
        Design.__init__(self, state["terms"], workspace_of(calling_environment()))
        # Version 1 did not list the columns.
        names = {name for variable in self.terms.variables for name in variable_names(variable)}
        self.__dict__.update(
            {"columns": frozenset(names - set(state["constants"]) - {"pi", "T", "F"})} | state
        )


def _text(variable: Node) -> str:
    return Language(variable).text()


def _is_all_na(column: Vector) -> bool:
    # The first number nearly always settles it.
    if column.data.dtype is storage.DOUBLE and column.data.size and not math.isnan(column.data.item(0)):
        return False
    return bool(np.count_nonzero(column.is_na()) == len(column))


def _width(kind: str) -> str:
    return kind.partition("nmatrix.")[2] or "1"


def has_column(mask: DataMask, name: str) -> bool:
    """Whether the data have a column, which is then known by that name even if Python's spelling differs."""
    if name not in mask.variables:
        for own in [own for own in mask.variables if python_name(own) == python_name(name)][:1]:
            mask.variables[name] = mask.variables[own]
    return name in mask.variables


def with_levels_of(old: Factor, new: Factor, label: str) -> Factor:
    position = {level: place for place, level in enumerate(old.levels)}
    groups = np.array([*(position.get(level, -2) for level in new.levels), -1])[new.groups()]
    if (groups == -2).any():
        raise RStops(f"'{label}' has the new level '{new.texts()[np.argmin(groups)]}' in 'newdata'")
    return old.like(factor_from(groups, old.levels).data)


def frame_of(values: dict[str, Any], source: List) -> DataFrame:
    """Evaluated variables as a data frame, with the row names of their source."""
    vectors: list[Vector] = []
    for label, value in values.items():
        if value is None or callable(value):
            raise RError(f"`{label}` does not exist" if value is None else f"object '{label}' not found")
        if not isinstance(column := as_value(value), Vector):
            raise RError(f"'{label}' is a {column.r_class[0]}, but a formula needs vectors or matrices")
        vectors.append(column)
        if column.shape[0] != vectors[0].shape[0]:
            first = f"'{next(iter(values))}' has {vectors[0].shape[0]}"
            raise RStops(f"the variables differ in length: {first} rows and '{label}' has {column.shape[0]}")
    if isinstance(source, DataFrame) and (not vectors or vectors[0].shape[0] == source.n_rows):
        return DataFrame(vectors, list(values), source.row_names, source.n_rows)
    return DataFrame(vectors, list(values))


def data_class(column: Vector) -> str:
    """The kind of a model frame's column, as R's attribute dataClasses names it."""
    if isinstance(column, Factor):
        return "ordered" if column.ordered else "factor"
    if column.r_type in ("character", "logical"):
        return column.r_type
    return f"nmatrix.{column.shape[1]}" if column.ndim == 2 else "numeric"


def _codes(terms: Terms) -> Ints:
    """0 where a term lacks a variable, 1 where an earlier term holds the rest of it, and else 2."""
    row_of = {variable: row for row, variable in enumerate(terms.all_variables)}
    codes = np.zeros((len(row_of), len(terms.terms)), np.int32)
    for column, term in enumerate(terms.terms):
        rows = [row_of[variable] for variable in term]
        for row in rows:
            rest = [other for other in rows if other != row]
            codes[row, column] = 1 if not rest or codes[rest, :column].all(axis=0).any() else 2
    return codes


@method(render, Design, "terms")
def _render(x: Formula) -> str:
    shown = (f'attr(,"{name}")\n{render(value)}' for name, value in x.attributes.items() if name != "class")
    return f"{x.text(PRINT_WIDTH)}\n{''.join(shown)}"
