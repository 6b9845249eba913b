"""What a fit needs to predict, recovered from R's own fields where the fit came from one of R's files."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language.code import Formula, Language
from rlike.language.environments import ABSENT
from rlike.language.evaluator import evaluate
from rlike.modelling.contrasts import coding_of
from rlike.modelling.design import Design
from rlike.modelling.terms import expand_formula, label_of, variable_names
from rlike.values import Factor, List, RError, Vector, as_atomic


def _part(fit: List, name: str) -> Any:
    names = [] if fit.r_names is None else fit.r_names.tolist()
    return fit.attributes.get(name, fit.elements[names.index(name)] if name in names else None)


def required_design(fit: List) -> Design:
    if (found := design_of(fit)) is None:
        raise RError("the fit has no field 'terms', which this needs")
    return found


def design_of(fit: List) -> Design | None:
    """The design of a formula fit, from its fields `terms`, `xlevels` and `contrasts`; None for any other."""
    terms = _part(fit, "terms")
    if isinstance(terms, Design) or not isinstance(terms, Formula):
        return terms if isinstance(terms, Design) else None
    design, facts = Design(expand_formula(terms.node, None), terms.scope), terms.attributes
    if "predvars" in facts:
        pairs = zip(facts["variables"].node.operands, facts["predvars"].node.operands)
        design.recipes = {variable: recipe for variable, recipe in pairs if recipe != variable}
    if "dataClasses" in facts:
        design.data_classes = dict(zip(facts["dataClasses"].r_names, facts["dataClasses"].texts()))
    levels, contrasts = (
        dict((_part(fit, name) or List()).named_elements()) for name in ("xlevels", "contrasts")
    )
    for label in map(label_of, design.terms.predictors):
        kind = design.data_classes.get(label)
        if label in levels or kind == "logical":
            labels = as_atomic(levels.get(label, ["FALSE", "TRUE"])).texts()
            design.levels[label] = Factor(np.empty(0, np.int32), labels, ordered=kind == "ordered")
            design.codings[label] = coding_of(design.levels[label], contrasts.get(label))
    names = {name for variable in design.terms.variables for name in variable_names(variable)}
    design.columns = frozenset(name for name in names if not _is_constant(terms.scope.look_up(name)))
    return design


def _is_constant(value: Any) -> bool:
    """Whether a variable of the formula's scope is a setting, such as a degree, rather than data."""
    return value is not ABSENT and (
        isinstance(value, int | float | str) or isinstance(value, Vector) and len(value) == 1
    )


def call_arguments(fit: List, *names: str) -> dict[str, Any]:
    """Some arguments of a fit's call, evaluated anew, as R does to find the training data of a saved fit.

    The first two may stand without their names. `subset` stays code, to be evaluated in the data.
    """
    given = getattr(getattr(_part(fit, "call"), "node", None), "arguments", ())
    codes = {each.name: each.value for each in given if each.name}
    unnamed = [name for name in names[:2] if name not in codes]
    codes |= dict(zip(unnamed, (each.value for each in given if each.name is None)))
    try:
        found = {name: Language(code) for name, code in codes.items() if name in names and code is not None}
        return {
            name: code if name == "subset" and "data" in found else evaluate(code)
            for name, code in found.items()
        }
    except RError as error:
        raise RError(f"the fit does not hold its training data, and {error}: give 'newdata'") from None
