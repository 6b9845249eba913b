"""Error strata, as for split plots and repeated measures.

Nelder (1965), "The analysis of randomized experiments with orthogonal block structure": the data are
rotated so that each term of the error model has rows of its own, and the model is fitted to each set.
"""

from __future__ import annotations

import dataclasses
from typing import Any, NamedTuple

import numpy as np

from rlike.language.code import Formula, Language, formula_of
from rlike.modelling.design import Design
from rlike.modelling.design_matrix import DesignMatrix, design_matrix
from rlike.modelling.formulas import terms
from rlike.modelling.model_frame import ModelFrame
from rlike.modelling.terms import Terms, expand_formula, summed
from rlike.numeric.regression import least_squares
from rlike.numeric.regression.columns import Columns
from rlike.regression.linear.lm import least_squares_fields, numeric_response
from rlike.regression.linear.problem import Problem, require_finite_columns, without_none
from rlike.syntax.tree import Call, call, is_call, walk
from rlike.values import List, RError, warn
from rlike.values.inputs import numeric_matrix

# A column with a smaller sum of squares in a stratum has no part in it.
_NEGLIGIBLE = 1e-5


class ErrorFormula(NamedTuple):
    """The `model` without its `error` term, and a formula with the variables of both."""

    model: Terms
    error: Terms
    whole: Formula


def split_error(formula: Any, data: Any) -> ErrorFormula | None:
    """None if the formula has no `Error()`."""
    written = formula_of(formula)
    if not (
        found := [part for part in walk(written.node) if isinstance(part, Call) and is_call(part, "Error")]
    ):
        return None
    if len(found) > 1 or len(found[0].operands) != 1:
        raise RError("a formula may have only one Error() term, of one argument")
    stated = terms(written, data).terms
    without = dataclasses.replace(stated, terms=tuple(term for term in stated.terms if found[0] not in term))
    model = expand_formula(without.simplified(), None)
    error = dataclasses.replace(
        expand_formula(call("~", found[0].operands[0]), None), intercept=model.intercept
    )
    left = [] if model.response is None else [model.response]
    return ErrorFormula(
        model, error, Formula(call("~", *left, summed([*model.variables, *error.variables])), written.scope)
    )


def fit_strata(parts: ErrorFormula, variables: ModelFrame, made_by: Language) -> List:
    """R's aovlist."""
    response, design = numeric_response(variables), variables.design.with_terms(parts.model)
    matrix = design.model_matrix(variables.frame)
    require_finite_columns(matrix)
    orthogonal = dict.fromkeys(design.codings, "contr.helmert")
    blocks = design_matrix(parts.error, variables.frame, orthogonal, parts.error.intercept)
    require_finite_columns(blocks)
    rotated = least_squares.solve(blocks.data, np.hstack([matrix.data, response.data]))
    if rotated.rank < len(blocks.names):
        warn("Error() model is singular")
    names = ["(Intercept)", *parts.error.labels, "Within"]
    stratum = np.full(len(matrix.data), len(names) - 1)
    stratum[: rotated.rank] = np.array(blocks.assign)[rotated.pivot[: rotated.rank]]
    fits = {}
    for number in np.unique(stratum):
        rows = np.flatnonzero(stratum == number)
        x, y = np.hsplit(rotated.effects[rows], [len(matrix.names)])
        kept = np.flatnonzero(np.square(x).sum(axis=0) > _NEGLIGIBLE)
        own = DesignMatrix(
            Columns.of(x[:, kept]), [matrix.names[j] for j in kept], [matrix.assign[j] for j in kept]
        )
        fits[names[number]] = _fit(
            own, response._replace(data=y), (rows + 1).astype(str).astype(object), design
        )
    attributes = {
        "class": ("aovlist", "listof"),
        "call": made_by,
        "terms": design,
        "xlevels": design.xlevels(),
    }
    strata = List(fits, attributes=attributes)
    strata._model = variables.as_data_frame()
    return strata


def without_strata(strata: List) -> List:
    """The same terms in one stratum. They have the same effects if each lay in just one."""
    design, frame = strata.attributes["terms"], getattr(strata, "_model", None)
    if frame is None:
        raise RError("this fit does not hold its data: fit it again")
    response = numeric_matrix(frame.elements[0], "response")
    fit = _fit(design.model_matrix(frame), response, frame.row_labels(), design)
    fit["model"] = frame
    return fit


def _fit(matrix: DesignMatrix, response: Any, labels: Any, design: Design) -> List:
    found = least_squares_fields(Problem(matrix, lambda: labels), response, None, None, singular_ok=True)[0]
    classes = ("aov", "lm") if response.data.shape[1] == 1 else ("maov", "aov", "mlm", "lm")
    return List(without_none(found) | {"terms": design}, attributes={"class": classes})
