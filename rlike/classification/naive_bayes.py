"""Naive Bayes for numeric and categorical predictors, as in the e1071 package."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.classification.classifier import Classifier, bayes_scores
from rlike.classification.training import Training, as_grouping, formula_and_data, read_training
from rlike.language import call_site, export, method
from rlike.language.call_sites import argument_text, recorded_call
from rlike.language.code import Language, call_from_texts
from rlike.language.generics import predict, render
from rlike.modelling.contrasts import as_categories
from rlike.modelling.design import Design
from rlike.modelling.model_frame import read_formula
from rlike.modelling.saved_fits import design_of
from rlike.numeric.arrays import Bools, Floats
from rlike.numeric.classify.gaussian_classes import (
    log_densities,
    log_priors,
    means_and_deviations,
    posteriors,
)
from rlike.numeric.distributions.multivariate_normal import Gaussian
from rlike.values import Array, DataFrame, Factor, List, RError, Table, Vector, as_value, warn
from rlike.values.departures import departing
from rlike.values.inputs import as_choice, as_finite, as_number, as_positive, numeric_matrix, refuse_arguments
from rlike.values.types import storage
from rlike.values.types.factor import factor_from

# The logarithm of the smallest double.
_UNDERFLOW = -744.0
_THRESHOLD = 0.001


class NaiveBayes(Classifier):
    """A naive Bayes classifier.

    `apriori` counts the classes. `tables` has, for each predictor and class, the mean and standard
    deviation of a number, or the probability of each level of a factor.
    """

    R_CLASS = ("naiveBayes",)
    apriori: Table
    tables: List
    levels: Vector
    isnumeric: Vector
    call: Language
    _predictors: DataFrame
    _classes: Factor
    _design: Design | None = None

    def training_set(self) -> Training:
        if "_predictors" not in vars(self):
            raise RError("a naive Bayes fit from one of R's files does not hold its training data")
        return read_training(self._predictors, self._classes, na_action="na.omit")

    def class_priors(self) -> Floats:
        counts = self.apriori.doubles()
        return np.asarray(counts[counts > 0] / counts.sum())

    def class_gaussians(self) -> list[Gaussian]:
        return _gaussians(self, list(range(len(self.tables))), _THRESHOLD, 0.0)


@export(quoting=True, masks=("subset",), paired=("x", "y"))
def naiveBayes(
    x: Any = None, y: Any = None, laplace: Any = 0, *, formula: Any = None, data: Any = None,
    subset: Any = None, na_action: Any = None,
) -> NaiveBayes:  # fmt: skip
    """Naive Bayes: `naiveBayes(x, y)` or `naiveBayes("class ~ .", data)`.

    Within a class the predictors are independent; numbers are normal, and factors, text and logicals follow
    their counts. NA is left out, in fitting and in predicting.

    `predict(fit, newdata)` gives the classes, and with `type="raw"` the posteriors. A probability or standard
    deviation of at most `eps` is replaced by `threshold`.

    Args:
        x: A matrix or data frame of predictors; or the formula.
        y: The class of each row; or, after a formula, the data.
        laplace: What to add to each count.
        formula: `class ~ predictors`, in place of `x`.
        data: Where the formula's variables are.
        subset: The rows to use.
        na_action: What to do about rows with NA, such as `na_omit`.

    Returns:
        A `NaiveBayes`, with `apriori`, `tables`, `levels`, `isnumeric` and `call`.

    >>> mean(predict(naiveBayes("Species ~ .", iris), iris) == iris.Species)
    0.96
    """
    smoothing = as_finite(laplace, "laplace", 0)
    formula, data = formula_and_data(x, y, formula, data)
    if formula is None:
        refuse_arguments("naiveBayes", subset=subset is not None, na_action=na_action is not None)
        call = recorded_call("naiveBayes.default")
        return _fit(_as_frame(x, "x"), y, argument_text("y"), smoothing, call)
    is_table = isinstance(data, Table)
    model = read_formula(formula, _cases(data) if is_table else data, subset, na_action or "na.pass")
    if model.response is None or any(len(term) > 1 for term in model.design.terms.terms):
        raise RError("the formula must be 'class ~ a + b + ...', with no interactions")
    call = call_from_texts("naiveBayes.default", (("x", "X"), ("y", "Y"), ("laplace", "laplace")))
    if is_table:
        others = [(name, text) for name, text in call_site().matched() if name not in ("x", "formula")]
        arguments = sorted((("data" if name == "y" else name, text) for name, text in others))
        call = call_from_texts("naiveBayes.formula", (("formula", model.design.terms.text), *arguments))
    fit = _fit(model.predictors, model.response, model.response_label if is_table else "Y", smoothing, call)
    fit._design = model.design
    if len(model.design.plain_names()) < len(model.predictors):
        # R keeps no terms. As an attribute they are saved too, so a reloaded fit can transform new data.
        fit.attributes["terms"] = model.design
    return fit


def _cases(table: Table) -> DataFrame:
    """One row for each case that a contingency table counts."""
    counts = table.doubles().ravel()
    if table.axis_names is None or not ((counts >= 0) & (counts == np.round(counts))).all():
        raise RError("a table given as 'data' must hold counts, and name its variables")
    cells = np.unravel_index(np.repeat(np.arange(len(counts)), counts.astype(np.intp)), table.shape)
    return DataFrame(map(factor_from, cells, table.dimnames), table.axis_names)  # type: ignore[arg-type]


def _as_frame(x: Any, argument: str) -> DataFrame:
    value = as_value(x)
    if isinstance(value, List):
        return value if isinstance(value, DataFrame) else DataFrame(value.elements, value.r_names)
    assert isinstance(value, Vector)
    if x is None or value.ndim > 2:
        raise RError(f"'{argument}' must be a matrix or data frame")
    if isinstance(value, Array) and value.ndim == 2:
        return DataFrame(map(Vector, np.ascontiguousarray(value.data.T)), value.dimnames[1])
    return DataFrame({"x": value})


def _fit(predictors: DataFrame, y: Any, y_name: str, laplace: float, call: Language) -> NaiveBayes:
    classes, columns = as_grouping(y, predictors.n_rows, "y"), predictors.spread_columns()
    counts = np.bincount(classes.groups() + 1, minlength=len(classes.levels) + 1)[1:]
    if not counts.any() or not columns:
        raise RError(f"there are no {'rows with a class' if columns else 'predictors'} to learn from")
    names, groups = [name for name, _ in columns], classes.groups()
    tables = []
    for name, column in columns:
        if (factor := as_categories(column)) is None:
            if np.isinf(values := column.doubles()).any():
                raise RError(f"'{name}' has an infinite value in row {np.argmax(np.isinf(values)) + 1}")
            moments = means_and_deviations(values, groups, len(counts))
            if np.isinf(moments).any():
                raise RError(f"the variance of '{name}' is too large for floating point: rescale it")
            tables.append(
                Array(storage.with_na(moments, np.isnan(moments)), (classes.levels, None), (y_name, name))
            )
        else:
            if laplace and column.r_type == "character":
                departing("with 'laplace' on text, the rows of R's naiveBayes tables do not sum to 1")
            shares = _level_shares(factor, classes, laplace)
            tables.append(Table(shares, (classes.levels, factor.levels), (y_name, name)))
    fit = NaiveBayes({
        "apriori": Table(counts, (classes.levels,), (y_name,)),
        "tables": List(tables, names),
        "levels": Vector(classes.levels),
        "isnumeric": Vector(np.array([not isinstance(table, Table) for table in tables]), names),
        "call": call,
    })  # fmt: skip
    fit._predictors, fit._classes, fit._design = predictors.copy(), classes.copy(), None
    return fit


def _level_shares(factor: Factor, classes: Factor, laplace: float) -> Floats:
    shape = len(classes.levels) + 1, len(factor.levels) + 1
    cells = np.ravel_multi_index((classes.groups() + 1, factor.groups() + 1), shape)
    counts = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)[1:, 1:] + laplace
    with np.errstate(invalid="ignore"):
        return np.asarray(counts / counts.sum(axis=1, keepdims=True))


@method(predict, NaiveBayes)
def _predict(
    object: NaiveBayes, newdata: Any, type: Any = "class", threshold: Any = _THRESHOLD, eps: Any = 0
) -> Any:
    wants_classes = as_choice(type, "type", ("class", "raw")) == "class"
    floor, smallest = as_positive(threshold, "threshold"), as_number(eps, "eps")
    count, columns = _new_columns(object, newdata)
    scores = np.full((count, len(object.levels)), -np.inf, order="F")
    scores[:, _has_rows(object)] = _scores(object, columns, count, floor, smallest)
    unknown = np.isnan(scores).any(axis=1)
    if wants_classes:
        return factor_from(np.where(unknown, -1, scores.argmax(axis=1)), object.levels.data)
    return Array(
        np.where(unknown[:, None], storage.NA_DOUBLE, posteriors(scores)), (None, object.levels.data)
    )


def _new_columns(fit: NaiveBayes, newdata: Any) -> tuple[int, dict[int, Vector]]:
    """The number of new rows, and their columns by the position of the table that each belongs to."""
    names, value = [name for name, _ in fit.tables.named_elements()], as_value(newdata)
    if isinstance(value, Vector) and value.ndim == 1 and len(names) > 1:
        value = Array(value.data[None, :], (None, value.r_names))
    frame = _as_frame(value, "newdata")
    if isinstance(value, Vector) and (not isinstance(value, Array) or value.dimnames[-1] is None):
        if len(frame) != len(names):
            raise RError(
                f"'newdata' has {len(frame)} columns without names, but there are {len(names)} predictors"
            )
        return frame.n_rows, dict(enumerate(frame.elements))
    design = fit._design or design_of(fit)
    if design is not None and not set(names) <= set(design.plain_names()):
        departing("R's naiveBayes predicts without a term such as log(a)")
        frame = design.new_frame(frame, keep_text=True)
    given = dict(frame.spread_columns())
    if missing := [name for name in names if name not in given]:
        if len(missing) == len(names):
            raise RError(f"'newdata' has none of the predictors: {', '.join(names)}")
        warn(f"'newdata' lacks {', '.join(missing)}, so only the other predictors are used")
    return frame.n_rows, {place: given[name] for place, name in enumerate(names) if name in given}


def _has_rows(fit: NaiveBayes) -> Bools:
    return np.asarray(fit.apriori.data > 0)


def _scores(fit: NaiveBayes, columns: dict[int, Vector], count: int, threshold: float, eps: float) -> Floats:
    """Log posteriors up to a constant. Sums of logarithms never underflow, as products of densities do."""
    scores = np.tile(log_priors(fit.class_priors()), (count, 1))
    complete = []
    for place, column in columns.items():
        known = ~column.is_na()
        if isinstance(fit.tables.elements[place], Table):
            scores += _log_shares(fit, place, column, threshold, eps)
        elif known.all() and eps <= 0:
            complete.append(place)
        elif known.any():
            scores[known] += _log_normals(fit, {place: column.take(np.flatnonzero(known))}, threshold, eps)
    return (
        scores + _log_normals(fit, {j: columns[j] for j in complete}, threshold, eps) if complete else scores
    )


def _estimates(fit: NaiveBayes, place: int) -> Floats:
    """A predictor's table, for the classes that have rows."""
    table = fit.tables.elements[place]
    if (lacking := np.isnan(table.data).any(axis=1) & _has_rows(fit)).any():
        raise RError(
            f"class '{fit.levels.data[np.argmax(lacking)]}' has too few values of '{table.axis_names[1]}' "
            "to estimate its distribution"
        )
    return np.asarray(table.data[_has_rows(fit)])


def _log_shares(fit: NaiveBayes, place: int, column: Vector, threshold: float, eps: float) -> Floats:
    shares = _estimates(fit, place).T
    # The last row is for NA and for levels never seen, which say nothing.
    logs = np.vstack([np.log(np.where(shares <= max(eps, 0), threshold, shares)), np.zeros(shares.shape[1])])
    position = {level: row for row, level in enumerate(fit.tables.elements[place].dimnames[1])}
    factor = as_grouping(column, len(column), "newdata")
    return np.asarray(
        logs[np.array([*(position.get(level, -1) for level in factor.levels), -1])[factor.groups()]]
    )


def _gaussians(fit: NaiveBayes, places: list[int], threshold: float, eps: float) -> list[Gaussian]:
    means, deviations = np.array([_estimates(fit, place) for place in places]).T
    deviations = np.where(deviations <= max(eps, 0), threshold, deviations)
    return [Gaussian(mean, 1 / sd, 2 * np.log(sd).sum()) for mean, sd in zip(means, deviations)]


def _log_normals(fit: NaiveBayes, columns: dict[int, Vector], threshold: float, eps: float) -> Floats:
    names = [fit.tables.elements[place].axis_names[1] for place in columns]
    x = numeric_matrix(DataFrame(columns.values(), names), "newdata").data
    gaussians = _gaussians(fit, list(columns), threshold, eps)
    densities = log_densities(x, gaussians)
    if densities.min(initial=0) < _UNDERFLOW:
        departing("R's naiveBayes takes a density that underflows as 0.001, and rlike works in logs")
    if eps > 0:
        return np.where(densities <= np.log(eps), np.log(threshold), densities)
    return bayes_scores(x, gaussians, np.ones(len(gaussians)), densities)


@method(render, NaiveBayes)
def _render(x: NaiveBayes) -> str:
    shares = x.apriori.with_data(x.apriori.data / x.apriori.data.sum())
    return (
        f"\nNaive Bayes Classifier for Discrete Predictors\n\nCall:\n{x.call}\n\nA-priori probabilities:\n"
        f"{render(shares)}\nConditional probabilities:\n"
    ) + "".join(f"{render(table)}\n" for table in x.tables)
