"""What `nnet` and `multinom` share: their targets, their training, and the fields that it gives."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.io.cat import cat
from rlike.base.vectors.factors import as_factor, droplevels
from rlike.language import export
from rlike.modelling.model_frame import ModelFrame
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.network.criterion import Criterion, network_of, outputs
from rlike.numeric.optimise.search import Rules
from rlike.numeric.random import stream
from rlike.numeric.random.random_ties import random_argmax
from rlike.values import Array, Double, Factor, Integer, RError, RStops, Vector, as_atomic, warn
from rlike.values.conditions import stops_if
from rlike.values.inputs import (
    NumericMatrix,
    as_count,
    as_flag,
    as_number,
    as_positive,
    numeric_matrix,
    numeric_vector,
    require_finite,
)
from rlike.values.types.vector import Labels


@export
def class_ind(cl: Any) -> Array:
    """A matrix of 0 and 1, with a column for each class."""
    classes = as_factor(as_atomic(cl, "cl"))
    require_memory(9 * len(classes) * len(classes.levels), "the class indicators")
    marks = classes.data[:, None] == np.arange(1, len(classes.levels) + 1)
    return Array(marks.astype(float), (classes.r_names, classes.levels))


def formula_fields(model: ModelFrame) -> dict[str, Any]:
    fields = {"na.action": model.omitted, "contrasts": model.design.contrasts()}
    return {name: x for name, x in fields.items() if x is not None} | {"xlevels": model.design.xlevels()}


def response_of(model: ModelFrame, is_class: bool = False) -> tuple[NumericMatrix, Labels]:
    """The targets, and the classes if the response has them. Two classes need only one target."""
    if (response := model.response) is None:
        raise RError("the formula needs a response")
    if model.offset is not None:
        raise RError("a network cannot take an offset")
    if not (isinstance(response, Factor) or (response.ndim == 1 and (is_class or response.has_text))):
        return numeric_matrix(response, model.response_label), None
    given = as_factor(response)
    classes = droplevels(given)
    if empty := [f"‘{level}’" for level in given.levels if level not in classes.levels]:
        warn(f"group {empty[0]} is empty" if len(empty) == 1 else f"groups {' '.join(empty)} are empty")
    if len(classes.levels) < 2:
        raise stops_if(is_class or len(given.levels) != 2)("the response needs two or more classes")
    marks = numeric_matrix(class_ind(classes))
    return (
        NumericMatrix(marks.data[:, 1:], None, None) if len(classes.levels) == 2 else marks
    ), classes.levels


def trained_fields(
    x: NumericMatrix, y: NumericMatrix, weights: Any, kind: str, size: int, skip: bool, mask: Any, *,
    Wts: Any = None, rang: Any = 0, decay: Any = 0, maxit: Any = 100, trace: Any = True, MaxNWts: Any = 1000,
    abstol: Any = 1e-4, reltol: Any = 1e-8,
) -> tuple[dict[str, Any], Criterion]:  # fmt: skip
    """The fields that every fitted network has, and what it minimised."""
    cases = _checked_cases(x, y, weights, kind)
    sizes = (x.data.shape[1], size, y.data.shape[1])
    network = network_of(sizes, skip, kind)
    if not (size or skip):
        raise RError("no weights to fit: a 'size' of 0 needs skip=True")
    if (count := network.weight_count) > as_number(MaxNWts, "MaxNWts"):
        raise RStops(f"too many ({count}) weights: raise 'MaxNWts'")
    require_memory(8 * (2 * count**2 + len(cases) * (sum(sizes) + sizes[2])), f"a network of {count} weights")
    free = np.ones(count, dtype=bool) if mask is None else _for_each_weight(mask, "mask", count) != 0
    penalties = _for_each_weight(decay, "decay", count, or_one=True)
    if (penalties < 0).any():
        raise RError("'decay' must not be negative")
    report = cat if as_flag(trace, "trace") else None
    rules = Rules(
        as_count(maxit, "maxit"), as_number(abstol, "abstol"), as_positive(reltol, "reltol", True), report
    )
    if Wts is not None:
        start = _for_each_weight(Wts, "Wts", count)
    else:
        reach = as_positive(rang, "rang", or_zero=True)
        start = 2 * reach * stream.uniforms(count) - reach if reach else np.zeros(count)
    rules.say(f"# weights:  {count}{'' if free.all() else f' ({free.sum()} variable)'}\n")
    with np.errstate(all="ignore"):
        criterion = Criterion(network, kind, x.data, y.data, cases, penalties)
        found = criterion.minimised(start, free, rules)
    if not np.isfinite(found.value):
        raise RError("the criterion is not finite: rescale the data")
    fit, labels = outputs(network, kind, found.x, x.data), (x.row_names, y.column_names)
    sources, units = unit_sources(sizes, skip), 1 + sum(sizes)
    fields = {
        "n": Vector(np.array(sizes, dtype=float)),
        "nunits": Integer(units),
        "nconn": Vector(np.cumsum([0.0] * (sizes[0] + 2) + [len(each) for each in sources])),
        "conn": Vector(np.concatenate(sources, dtype=float)),
        "nsunits": Integer(units) if kind in ("logistic", "entropy") else Double(units - sizes[2]),
        "decay": Vector(penalties),
        "entropy": kind == "entropy",
        "softmax": kind in ("softmax", "censored"),
        "censored": kind == "censored",
        "value": Double(found.value),
        "wts": Vector(found.x),
        "convergence": Integer(found.code),
        "fitted.values": Array(fit, labels),
        "residuals": Array(y.data - fit, labels),
    }
    return fields, criterion


def _checked_cases(x: NumericMatrix, y: NumericMatrix, weights: Any, kind: str) -> Floats:
    """The weight of each row, once the data are known to suit the kind of output."""
    require_finite(x)
    require_finite(y, "y")
    cases = np.ones(len(x.data)) if weights is None else numeric_vector(weights, "weights")
    if not len(x.data) == len(y.data) == len(cases):
        raise RStops("'x', 'y' and 'weights' must have the same number of rows")
    if not (x.data.size and y.data.size):
        raise RError("there are no rows, no inputs or no targets to fit")
    if not (np.isfinite(cases).all() and (cases >= 0).all()):
        raise RError("'weights' must be finite and not negative")
    if kind in ("softmax", "censored") and (y.data.shape[1] < 2 or y.data.min() < 0):
        raise RError("'softmax' needs two or more columns of targets that are not negative")
    if kind == "entropy" and not 0 <= y.data.min() <= y.data.max() <= 1:
        raise RError("'entropy' needs targets from 0 to 1")
    return cases


def _for_each_weight(x: Any, argument: str, count: int, or_one: bool = False) -> Floats:
    numbers = numeric_vector(x, argument)
    if not np.isfinite(numbers).all() or not (len(numbers) == count or (or_one and len(numbers) == 1)):
        raise RError(f"'{argument}' must have a finite value for each of the {count} weights")
    return numbers.copy()


def unit_sources(sizes: tuple[int, ...], skip: bool) -> list[list[int]]:
    """For each hidden and output unit, the units that feed it. Unit 0 is the bias."""
    inputs, hidden = range(1, sizes[0] + 1), range(sizes[0] + 1, sizes[0] + sizes[1] + 1)
    return [[0, *inputs]] * sizes[1] + [[0, *hidden, *(inputs if skip else ())]] * sizes[2]


def winning_classes(chances: Array) -> Any:
    """The 0-based class of each row, or -1 for a row with NA."""
    values = chances.doubles()
    if values.shape[1] > 1:
        return random_argmax(values)
    return np.where(np.isnan(values[:, 0]), -1, values[:, 0] > 0.5)
