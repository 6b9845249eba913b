"""Other views of a linear fit: its orthogonal effects, and its coefficients at every level of a factor."""

from __future__ import annotations

import itertools
from typing import Any

import numpy as np

from rlike.base.linalg.qr import qr
from rlike.language import export, method
from rlike.language.generics import render
from rlike.modelling.design import frame_of
from rlike.modelling.fits import resid
from rlike.modelling.terms import label_of
from rlike.printing.cells import number_cells, padded
from rlike.printing.layouts import matrix_layout
from rlike.regression import fields
from rlike.regression.likelihood import linear_fit
from rlike.regression.linear.lm import Lm
from rlike.values import List, RError, Value, Vector
from rlike.values.types.factor import factor_from


@export(generic=True)
def effects(object: Any) -> Vector:
    """The response in the coordinates of a fit's QR decomposition. The first `rank` belong to the terms."""
    found: Vector = fields.required(linear_fit(object, "effects"), "effects").copy()
    assign = np.array(fields.model_matrix(object).assign, np.int32)
    found.attributes |= {"assign": Vector(assign), "class": ("coef",)}
    return found


@method(qr, Lm)
def _decomposition(x: Lm) -> Any:
    return fields.required(x, "qr").copy()


@export
def weighted_residuals(obj: Any, drop0: bool = True) -> Value:
    """The residuals times the roots of their weights, or those of the deviance, in rows that have weight."""
    found: Vector = resid(linear_fit(obj, "weighted_residuals"), type="deviance")
    weights = fields.optional_numbers(obj, "prior.weights" if fields.is_glm(obj) else "weights")
    if weights is None or not drop0:
        return found
    unweighted = fields.frame(obj).row_labels()[weights == 0].tolist()
    return found.take_rows(np.flatnonzero([label not in unweighted for label in fields.first_labels(found)]))  # type: ignore[union-attr]


@export(generic=True)
def dummy_coef(object: Any) -> List:
    """The coefficient of each term at every level of its factors, whatever the contrasts.

    >>> round(dummy_coef(lm("Sepal.Length ~ Species", iris)).Species, 3)
    setosa versicolor  virginica
     0.000      0.930      1.582
    """
    fields.refuse_matrix_response(linear_fit(object, "dummy_coef"), "dummy_coef")
    design, values = fields.design(object), np.nan_to_num(fields.numbers(object, "coefficients"))
    levels = {
        label_of(variable): design.levels.get(label_of(variable)) for variable in design.terms.predictors
    }
    if any(kind.startswith("nmatrix") for label, kind in design.data_classes.items() if label in levels):
        raise RError("dummy_coef() does not support a term with several columns of numbers")
    found = {"(Intercept)": Vector(values[:1].copy(), ["(Intercept)"])} if design.terms.intercept else {}
    for number, (term, name) in enumerate(zip(design.terms.terms, design.terms.labels), 1):
        factors = {label: own for label in map(label_of, term) if (own := levels[label]) is not None}
        cells = [
            cell[::-1]
            for cell in itertools.product(*(range(len(x.levels)) for x in reversed(factors.values())))
        ]
        codes = dict(zip(factors, np.array(cells, np.intp).T))
        columns = {
            label: np.ones(len(cells))
            if own is None
            else own.like(factor_from(codes.get(label, np.zeros(len(cells), np.intp)), own.levels).data)
            for label, own in levels.items()
        }
        matrix = design.model_matrix(frame_of(columns, List()))
        labels = [
            ":".join(own.levels[at] for own, at in zip(factors.values(), cell)) or name for cell in cells
        ]
        found[name] = Vector(matrix.data @ (values * (np.array(matrix.assign) == number)), labels)
    return List(found, attributes={"class": ("dummy_coef",)})


@method(render, "dummy_coef")
def _render(x: List) -> str:
    rows, titles = [], []
    for name, values in x.named_elements():
        shown = [values.r_names.tolist()] * (len(values) > 1) + [padded(number_cells(values.data))]
        rows += shown
        titles += [f"{name}:   ", ""][: len(shown)]
    columns = list(map(list, itertools.zip_longest(*rows, fillvalue="")))
    return "Full coefficients are \n" + matrix_layout(columns, len(rows), titles, [""] * len(columns))
