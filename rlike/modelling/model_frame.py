"""The one model frame: a formula's variables, found in `data` or else where the formula was written.

A function that takes a formula starts with `read_formula`, and keeps the `design` of the result.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.base.frames.data_frame import as_data_frame
from rlike.base.vectors.factors import droplevels
from rlike.language.code import Language, as_code, as_node, formula_of
from rlike.language.environments import ABSENT, LIBRARY, DataMask, Environment
from rlike.language.evaluator import as_columns, masked, value_of
from rlike.language.python_scopes import workspace_of
from rlike.modelling.contrasts import as_categories, coding_of
from rlike.modelling.design import OFFSET, WEIGHTS, Design, data_class, frame_of, has_column
from rlike.modelling.design_matrix import DesignMatrix
from rlike.modelling.saved_fits import design_of
from rlike.modelling.stateful import makepredictcall
from rlike.modelling.terms import expand_formula, label_of, names_in
from rlike.numeric.arrays import Bools, Floats, Ints
from rlike.syntax.tree import Call, Name, call
from rlike.values import Array, DataFrame, Factor, List, RError, RStops, Vector, as_value, warn
from rlike.values.indexing.subscripts import locate_within
from rlike.values.inputs import NumericMatrix, as_choice, numeric_vector
from rlike.values.interop.from_python import held, is_pandas
from rlike.values.interop.pandas_index import row_labels
from rlike.values.settings import settings
from rlike.values.types import storage
from rlike.values.types.vector import Labels, positions_from

_NUMBERS = ("double", "integer")
_NA_ACTIONS = ("na.omit", "na.exclude", "na.fail", "na.pass")


@dataclass
class ModelFrame:
    """The variables of a formula as the columns of `frame`, with the response first.

    `omitted` is a fit's field "na.action". `rows` are the 0-based rows that `subset` chose, of `n_given`.
    """

    design: Design
    frame: DataFrame
    omitted: Vector | None = None
    rows: Ints | None = None
    n_given: int = 0

    @property
    def response(self) -> Vector | None:
        """The left side, if there is one. `cbind(a, b)` gives a matrix."""
        return None if self.design.terms.response is None else self.frame.elements[0]

    @property
    def response_label(self) -> str:
        """The text of the left side, or "" if there is none."""
        return "" if self.design.terms.response is None else self.frame.column_names()[0]

    @property
    def predictors(self) -> DataFrame:
        """The variables of the right side that were not subtracted, named by their text."""
        columns = dict(self.frame.named_elements())
        labels = [label_of(variable) for variable in self.design.terms.predictors]
        return self.frame.with_columns([columns[label] for label in labels], labels)

    @property
    def weights(self) -> Floats | None:
        return self.extra(WEIGHTS)

    def extra(self, label: str) -> Floats | None:
        """The numbers in a column whose name is in brackets, if it is there."""
        names = self.frame.column_names()
        return (
            numeric_vector(self.frame.elements[names.index(label)], label[1:-1]) if label in names else None
        )

    @property
    def offset(self) -> Floats | None:
        """The sum of the `offset()` terms and the `offset` argument."""
        return self.design.offset_in(self.frame)

    def matrix(self) -> NumericMatrix:
        """The labelled model matrix, without the column of ones."""
        return self.design.matrix(self.frame)

    def model_matrix(self) -> DesignMatrix:
        """The whole model matrix, as a regression needs it."""
        return self.design.model_matrix(self.frame)

    def as_data_frame(self) -> DataFrame:
        """R's model frame, a fit's field `model`: the variables, with their terms as an attribute."""
        frame = self.frame.restored(self.frame, keeps_attributes=True)
        frame.elements, frame.attributes["terms"] = list(frame.elements), self.design
        if self.omitted is not None:
            frame.attributes["na.action"] = self.omitted
        return frame


def read_formula(
    formula: Any, data: Any = None, subset: Any = None, na_action: Any = None, *, weights: Any = None,
    offset: Any = None, contrasts: Any = None, drop_unused_levels: bool = False,
    extras: dict[str, Any] | None = None,
) -> ModelFrame:  # fmt: skip
    """Evaluate a formula, or that of a fit, in the rows that `subset` and `na_action` leave.

    `subset`, `weights` and `offset` are values, or code on the columns: R text in a string, or a call.
    So are `extras`, more columns under names in brackets. `contrasts` is a named list.
    For `na_action` see `select_rows`.
    """
    if data is None and isinstance(formula, DataFrame) and len(formula):
        formula, data = Language(call("~", Name(formula.column_names()[0]), Name("."))), formula
    elif isinstance(formula, List) and (trained := design_of(formula)) is not None:
        frame = dict(formula.named_elements()).get("model")
        if frame is not None and all(x is None for x in (data, subset, weights, offset, contrasts)):
            return ModelFrame(trained.copy(), frame.with_columns(frame), frame.attributes.get("na.action"))
        formula = trained
    written = formula_of(formula)
    scope = data if isinstance(data, Environment) else written.scope
    data = as_data_frame(data) if isinstance(data, Array) and "table" in data.r_class else data
    source = as_columns(None if isinstance(data, Environment) else data, "data")
    mask = DataMask(source, scope)
    before = written if isinstance(written, Design) else None
    terms = (
        before.terms if before else expand_formula(written.node, None if data is None else mask.own_names())
    )
    design, codes = Design(terms, scope), dict(terms.variables_by_label)
    if before and before.recipes:
        codes = {label: before.recipes.get(variable, variable) for label, variable in codes.items()}
    for label, given in ((WEIGHTS, weights), (OFFSET, offset), *(extras or {}).items()):
        if given is not None:
            codes[label] = as_code(given, label[1:-1])
    design.offset = offset is not None and (codes[OFFSET] if isinstance(offset, str | Language) else True)
    names = terms.names if codes == terms.variables_by_label else names_in(list(codes.values()))
    columns, outside = _sorted_names(*names, mask)
    values = {label: value_of(code, mask) for label, code in codes.items()}
    frame = frame_of({label: x for label, x in values.items() if x is not None or label[0] != "("}, source)
    if not isinstance(source, DataFrame) and terms.response is not None:
        frame = _named_as(frame, as_value(next(iter(values.values())), copy=False))
    _remember(design, frame, values, columns, outside)
    if before:
        design.recipes = before.recipes
    chosen = value_of(as_code(subset, "subset"), mask) if isinstance(subset, str | Language) else subset
    rows = _chosen_rows(frame, chosen)
    kept, omitted = without_missing(frame if rows is None else frame.take_rows(rows), na_action)
    if drop_unused_levels and any(map(_has_unused_levels, kept.elements)):
        kept = kept.with_columns(droplevels(x) if _has_unused_levels(x) else x for x in kept.elements)
    own = {label: x.attributes.get("contrasts") for label, x in values.items() if isinstance(x, Factor)}
    code_factors(design, kept, own, contrasts)
    return ModelFrame(design, kept, omitted, rows, frame.n_rows)


def _has_unused_levels(column: Vector) -> bool:
    if not isinstance(column, Factor):
        return False
    return not np.bincount(column.groups() + 1, minlength=len(column.levels) + 1)[1:].all()


def _sorted_names(
    names: frozenset[str], called: frozenset[str], mask: DataMask
) -> tuple[set[str], dict[str, Any]]:
    """The names that are columns, and the values of the others, less the library's functions."""
    columns = {name for name in names if has_column(mask, name)}
    outside = {name: mask.look_up(name, function=True) for name in called}
    outside |= {name: mask.look_up(name) for name in names - columns}
    kept = {name: held(x) for name, x in outside.items() if x is not ABSENT and not hasattr(x, "r_export")}
    # The formula sees the copies too, so that a large array of NumPy's is copied only once.
    mask.variables.update({name: x for name, x in kept.items() if isinstance(x, Vector | DataFrame)})
    return columns, kept


def _named_as(frame: DataFrame, response: Any) -> DataFrame:
    """Without a data frame, the rows take the names of the response."""
    labels = response.dimnames[0] if isinstance(response, Array) else response.r_names
    if labels is None and is_pandas(index := response.source_rows()):
        labels = row_labels(index)
    is_usable = labels is not None and len(set(labels)) == frame.n_rows
    return DataFrame(frame.elements, frame.r_names, labels) if is_usable else frame


def _remember(
    design: Design, frame: DataFrame, values: dict[str, Any], columns: set[str], outside: dict[str, Any]
) -> None:
    """Note what new data will need, and let go of the rest of the formula's scope."""
    for name, value in outside.items():
        is_data = isinstance(value, Vector | DataFrame) and value.shape[0] == frame.n_rows
        columns.add(name) if is_data else design.constants.update({name: value})
    workspace = workspace_of(design.scope)
    design.is_global = design.scope is workspace
    own = {} if design.is_global else outside
    local = {name: x for name, x in own.items() if _is_local(name, design.scope, workspace)}
    design.columns, design.scope = frozenset(columns), Environment(local, workspace)
    design.data_classes = {label: data_class(column) for label, column in frame.named_elements()}
    for label, variable in design.terms.variables_by_label.items():
        value = values[label]
        may_have_state = isinstance(variable, Call) and getattr(value, "attributes", None)
        if may_have_state and (recipe := as_node(makepredictcall(value, Language(variable)))) is not variable:
            design.recipes[variable] = recipe


def _is_local(name: str, scope: Environment, workspace: Environment) -> bool:
    owner = next((each for each in scope.and_enclosing() if each.own_variable(name) is not ABSENT), LIBRARY)
    return owner is not LIBRARY and owner != workspace


def code_factors(design: Design, frame: DataFrame, own_codings: dict[str, Any], contrasts: Any) -> None:
    """Note each factor's levels and contrasts: those in the list `contrasts`, its own, or the option's."""
    if contrasts is None and all(type(x) is Vector and x.r_type in _NUMBERS for x in frame.elements):
        return
    given = List() if contrasts is None else as_value(contrasts)
    if not isinstance(given, List) or (len(given) and given.r_names is None):
        raise RError("'contrasts' must be a list, named by the factors")
    stated, columns = dict(given.named_elements()), dict(frame.named_elements())
    used = set(map(label_of, design.terms.predictors))
    for label in map(label_of, design.terms.variables):
        if label not in columns or (factor := as_categories(columns[label])) is None:
            continue
        if label in used:
            design.levels[label] = factor.like(factor.data[:0])
        own = own_codings.get(label)
        if isinstance(own, Array) and own.shape[0] != len(factor.levels):
            warn(f"contrasts dropped from factor {label} due to missing levels")
            own = None
        if label in stated or not isinstance(own, Array):
            own = coding_of(factor, stated.pop(label, own))
        design.codings[label] = own
    for label in stated:
        if label in columns:
            raise RError(f"contrasts apply only to factors, but '{label}' is not one")
        warn(f"variable '{label}' is absent, its contrast will be ignored")


def _chosen_rows(frame: DataFrame, subset: Any) -> Ints | None:
    if subset is None:
        return None
    names: Labels = frame.row_labels() if as_value(subset, copy=False).r_type == "character" else None
    return locate_within(subset, frame.n_rows, names, "row")


def select_rows(frame: DataFrame, subset: Any, na_action: Any) -> DataFrame:
    """The rows that `subset` picks and `na_action` keeps.

    `na_action` is a function of a data frame, or "na.omit", "na.exclude", "na.fail" or "na.pass". By default
    it is the option "na.action".
    """
    rows = _chosen_rows(frame, masked(subset, None))
    return without_missing(frame if rows is None else frame.take_rows(rows), na_action)[0]


def without_missing(frame: DataFrame, na_action: Any) -> tuple[DataFrame, Vector | None]:
    """The rows that `na_action` keeps, and a fit's "na.action" field: those that it drops, if any."""
    action = settings.get("na.action") if na_action is None else na_action
    name = getattr(getattr(action, "r_export", None), "r_name", action)
    if callable(action) and name not in _NA_ACTIONS:
        kept = action(frame)
        if not isinstance(kept, DataFrame):
            raise RError("'na_action' must return the data frame it is given, or some of its rows")
        known = set(kept.row_labels())
        return kept, _omitted(frame, np.array([label not in known for label in frame.row_labels()]), "omit")
    name = (
        name if isinstance(name, str) and name in _NA_ACTIONS else as_choice(name, "na_action", _NA_ACTIONS)
    )
    lost = None
    for label, column in () if name == "na.pass" else frame.named_elements():
        if (own := _rows_with_na(column)) is not None:
            if name == "na.fail":
                raise RStops(f"'{label}' has a missing value in row {np.argmax(own) + 1}")
            lost = own if lost is None else lost | own
    return (
        (frame, None)
        if lost is None
        else (frame.take_rows(np.flatnonzero(~lost)), _omitted(frame, lost, name[3:]))
    )


def _rows_with_na(column: Vector) -> Bools | None:
    if type(column) in (Vector, Array) and not storage.has_na(column.data):
        return None
    lost = column.is_na()
    return (lost if lost.ndim == 1 else lost.any(axis=1)) if lost.any() else None


def _omitted(frame: DataFrame, lost: Bools, action: str) -> Vector | None:
    rows = np.flatnonzero(lost)
    if not len(rows):
        return None
    omitted = positions_from(
        rows,
        storage.coerce(
            storage.stored(rows + 1) if frame.row_names is None else frame.row_names[rows], "character"
        ),
    )
    omitted.attributes["class"] = (action,)
    return omitted
