"""Formulas, terms, model frames and model matrices, as users call them."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.programming.code import all_vars
from rlike.language import export, method
from rlike.language.code import Formula, Language, as_code, formula_of, is_formula
from rlike.language.environments import Environment
from rlike.language.evaluator import as_columns, evaluate
from rlike.language.python_scopes import calling_environment
from rlike.modelling.contrasts import as_categories
from rlike.modelling.design import WEIGHTS, Design, with_levels_of
from rlike.modelling.model_frame import code_factors, read_formula
from rlike.modelling.saved_fits import design_of
from rlike.modelling.terms import expand_formula, label_of, summed, with_dot
from rlike.syntax.tree import Call, Name, call
from rlike.values import Array, DataFrame, List, RError, Vector, as_atomic, as_value
from rlike.values.indexing.subscripts import locate_within
from rlike.values.inputs import as_choice, as_text, as_texts
from rlike.values.types.factor import factor_from


def field_of(fit: Any, name: str) -> Any:
    """A field or an attribute of a fit, by its exact name, or else None."""
    if isinstance(fit, List) and fit.r_names is not None and not isinstance(fit, DataFrame):
        names = fit.r_names.tolist()
        if name in names and (found := fit.elements[names.index(name)]) is not None:
            return found
    return getattr(fit, "attributes", {}).get(name)


def _scope(env: Any) -> Environment:
    if env is not None and not isinstance(env, Environment):
        raise RError("'env' must be an environment")
    return env or calling_environment()


@export(generic=True, scoped=True)
def formula(x: Any, env: Any = None, uses: Any = None) -> Formula:
    """A formula that keeps the scope where it is made; or the formula of a fit or of a data frame.

    Python shows an inner function only those outer variables that it mentions. `uses=lambda: (k, j)` is
    a place to mention them.

    >>> formula(women)
    height ~ weight
    """
    design = design_of(x) if isinstance(x, List) else x
    if isinstance(design, Design):
        return Formula(design.node, design.scope)
    if isinstance(value := x if isinstance(x, str) else as_value(x), DataFrame):
        first, *others = map(Name, value.column_names() or [""])
        return Formula(call("~", first, summed(others)) if others else call("~", first), _scope(env))
    if isinstance(value, List):
        stated = field_of(value, "formula")
        if stated is None and isinstance(made_by := field_of(value, "call"), Language):
            stated = made_by["formula"]
        if stated is None:
            raise RError(f"this {value.r_class[0]} has no formula")
        x = stated
    return formula_of(x, "x", _scope(env))


@export(scoped=True)
def as_formula(object: Any, env: Any = None) -> Formula:
    """A string or a call as a formula.

    >>> as_formula(paste("y ~", paste(c("a", "b"), collapse="+")))
    y ~ a + b
    """
    return object if isinstance(object, Formula) else formula(object, env)


@export(scoped=True)
def reformulate(termlabels: Any, response: Any = None, intercept: bool = True, env: Any = None) -> Formula:
    """The formula that is the sum of some terms, given as text."""
    labels = as_texts(termlabels, "termlabels") or ["1"]
    right = formula_of("~" + "+".join(labels) + ("" if intercept else "-1")).node
    assert isinstance(right, Call)
    given = response if response is None or isinstance(response, Language) else as_text(response, "response")
    left = [] if given is None else [as_code(given, "response")]
    return Formula(call("~", *left, *right.operands), _scope(env))


def updated_formula(old: Formula, new: Any) -> Formula:
    """`new` with each dot standing for that side of `old`, as a plain sum of terms."""
    before, after = old.node, formula_of(new, "formula_").node
    assert isinstance(before, Call) and isinstance(after, Call)
    *old_left, old_right = before.operands
    *left, right = after.operands
    left = [with_dot(left[0], old_left[0])] if left and old_left else left or old_left
    terms = expand_formula(call("~", *left, with_dot(right, call("(", old_right))), None)
    return Formula(terms.simplified(), old.scope)


@export(generic=True, scoped=True)
def terms(x: Any, data: Any = None, simplify: bool = False) -> Design:
    """The terms of a formula or a fit. Their attributes are R's, such as "term.labels".

    >>> attr(terms("y ~ a * b"), "term.labels")
    [1] "a"   "b"   "a:b"
    """
    design = design_of(x) or getattr(x, "_design", None) if isinstance(x, List) else x
    if isinstance(design, Design):
        return design
    if isinstance(x, List):
        raise RError(f"this {x.r_class[0]} has no terms")
    written = formula_of(x, "x")
    columns = None if data is None else [name for name, _ in as_columns(data, "data").named_elements()]
    found = expand_formula(written.node, columns)
    return Design(expand_formula(found.simplified(), None) if simplify else found, written.scope)


@method("labels", "terms")
def _labels(object: Design) -> Vector:
    return as_atomic(object.attributes["term.labels"]).copy()


@export
def delete_response(termobj: Any) -> Design:
    """Terms without their left side, for new data."""
    return terms(termobj).without_response()


@export
def drop_terms(termobj: Any, dropx: Any = None, keep_response: bool = False) -> Design:
    """Terms without those whose numbers are `dropx`."""
    design = terms(termobj) if keep_response else delete_response(termobj)
    numbers = np.arange(len(design.terms.terms))
    return design.with_only(
        numbers if dropx is None else np.delete(numbers, locate_within(dropx, len(numbers), None, "term"))
    )


@export(returns="elementwise")
def offset(object: Any) -> Any:
    """In a formula, a variable whose coefficient is fixed at 1."""
    return as_atomic(object, "object")


@export(generic=True, scoped=True, masks=("subset", "weights", "offset"))
def model_frame(
    formula: Any, data: Any = None, subset: Any = None, na_action: Any = None,
    drop_unused_levels: bool = False, xlev: Any = None, *, weights: Any = None, offset: Any = None,
) -> DataFrame:  # fmt: skip
    """The variables of a formula or a fit as a data frame, without the rows that have NA.

    >>> names(model_frame("mpg ~ log(wt) + hp", mtcars))
    [1] "mpg"     "log(wt)" "hp"
    """
    if isinstance(formula, DataFrame):
        formula, data = terms(formula) if "terms" in formula.attributes else "~ .", formula
    elif isinstance(formula, List):
        if data is None and (kept := field_of(formula, "model")) is not None:
            return kept.copy()  # type: ignore[no-any-return]
        if data is None:
            raise RError(f"this {formula.r_class[0]} did not keep its model frame: give 'data'")
        formula, xlev = terms(formula), field_of(formula, "xlevels") if xlev is None else xlev
    model = read_formula(
        formula,
        data,
        subset,
        na_action,
        weights=weights,
        offset=offset,
        drop_unused_levels=drop_unused_levels,
    )
    frame = model.as_data_frame()
    for label, levels in (
        () if xlev is None else List(as_value(xlev), as_value(xlev).r_names).named_elements()
    ):
        if label in frame.column_names() and (new := as_categories(frame[[label]])) is not None:
            old = factor_from(np.empty(0, int), as_texts(levels, "xlev"))
            old.ordered = new.ordered
            frame[[label]] = with_levels_of(old, new, label)
    return frame


@export(generic=True, scoped=True)
def model_matrix(object: Any, data: Any = None, contrasts_arg: Any = None, xlev: Any = None) -> Array:
    """The design matrix of a formula or a fit. Its attribute "assign" has each column's term.

    >>> colnames(model_matrix("~ Species", iris))
    [1] "(Intercept)"       "Speciesversicolor" "Speciesvirginica"
    """
    if not is_formula(object) and isinstance(object, List):
        contrasts_arg = field_of(object, "contrasts") if contrasts_arg is None else contrasts_arg
        object, data = terms(object), model_frame(object, data, xlev=xlev)
    is_frame = isinstance(data, DataFrame) and "terms" in data.attributes
    frame = data if is_frame else model_frame(object, data, xlev=xlev)
    design = terms(object, frame) if is_frame else terms(frame)
    columns, trained = dict(frame.named_elements()), terms(frame).codings
    if absent := [label for label in map(label_of, design.terms.predictors) if label not in columns]:
        raise RError(f"the model frame has no variable '{absent[0]}'")
    design = Design(design.terms, design.scope)
    code_factors(design, frame, trained, contrasts_arg)
    found = design.model_matrix(frame)
    attributes = {"assign": Vector(np.array(found.assign, np.int32)), "contrasts": design.contrasts()}
    kept = {name: value for name, value in attributes.items() if value is not None}
    return Array(found.data, (frame.row_labels(), found.names), attributes=kept)


def _terms_of_frame(data: Any) -> Design:
    if not isinstance(data, DataFrame) or "terms" not in data.attributes:
        raise RError("'data' must be a model frame")
    return terms(data)


@export(returns="nullable")
def model_response(data: Any, type: Any = "any") -> Any:
    """The left side of a model frame, named by its rows."""
    if _terms_of_frame(data).terms.response is None:
        return None
    column = data.elements[0]
    if as_choice(type, "type", ("any", "numeric", "double")) != "any" and as_categories(column) is None:
        column = column.with_data(column.doubles())
    if isinstance(column, Array) and column.shape[1] > 1:
        return Array(column.data, (data.row_labels(), column.dimnames[1]))
    return column.like(column.flat, data.row_labels())


@export(returns="nullable")
def model_weights(x: Any) -> Any:
    """The weights in a model frame, or None."""
    _terms_of_frame(x)
    return x[[WEIGHTS]].copy() if WEIGHTS in x.column_names() else None


@export(returns="nullable")
def model_offset(x: Any) -> Any:
    """The sum of the offsets in a model frame, or None."""
    found = _terms_of_frame(x).offset_in(x)
    return None if found is None else Vector(found)


@export(scoped=True, r_name="get_all_vars")
def get_all_vars(formula: Any, data: Any = None) -> DataFrame:
    """The variables that a formula names, as they are before any function is applied to them."""
    written = terms(formula, data=data)
    names = list(all_vars(written))
    columns = [as_value(evaluate(Name(name), written.scope, data)) for name in names]
    source = as_value(data)
    return DataFrame(columns, names, source.row_names if isinstance(source, DataFrame) else None)
