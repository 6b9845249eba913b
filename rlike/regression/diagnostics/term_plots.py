"""Plots of one term of a regression at a time, and of influence. All but `termplot` are the car package's."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from rlike.base.vectors.replacing import jitter
from rlike.graphics.colour.colours import rgb
from rlike.graphics.engine.inputs import default, overridden
from rlike.graphics.engine.par import par
from rlike.graphics.plots.boxplot import boxplot
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives import axes
from rlike.graphics.primitives.points_lines import lines, points
from rlike.graphics.primitives.shapes import abline, segments
from rlike.graphics.primitives.titles import mtext
from rlike.language import export
from rlike.language.code import Formula
from rlike.language.generics import predict
from rlike.modelling.contrasts import as_categories
from rlike.modelling.formulas import field_of
from rlike.modelling.model_frame import read_formula
from rlike.modelling.saved_fits import call_arguments
from rlike.modelling.terms import label_of, variable_names
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.regression import least_squares
from rlike.regression import fields
from rlike.regression.diagnostics.influence import Deletions, cooks_distance, hatvalues, rstudent
from rlike.regression.diagnostics.plots import label_rows
from rlike.regression.likelihood import linear_fit
from rlike.regression.selection.single_terms import scope_terms
from rlike.stats.smoothers.lowess import lowess
from rlike.syntax.tree import Name, call
from rlike.values import Array, DataFrame, List, RError, RStops, Vector, as_atomic, warn
from rlike.values.indexing.subscripts import locate_within
from rlike.values.inputs import as_choice, as_flag, as_positive, as_text, numeric_vector, refuse_arguments
from rlike.values.types import storage

_MOST_ACROSS = 3


def _fit(model: Any, function: str) -> List:
    """The fit, without the gaps that `na_exclude` would put in its results."""
    fields.refuse_matrix_response(fit := linear_fit(model, function).copy(), function)
    if field_of(fit, "na.action") is not None:
        fit["na.action"] = None
    return fit


def _carrier(fit: List, number: int) -> tuple[str, Vector]:
    """The variable of a main effect: a factor as it is, and otherwise the first name in its code."""
    design, frame = fields.design(fit), fields.frame(fit)
    (variable,) = design.terms.terms[number]
    name = next((name for name in variable_names(variable) if name in design.columns), label_of(variable))
    if as_categories(column := frame[[label_of(variable)]]) is not None or name == label_of(variable):
        return name, column
    data = call_arguments(fit, "formula", "data").get("data")
    whole = read_formula(Formula(call("~", Name(name)), design.scope), data, na_action="na.pass").frame
    return name, whole.elements[0].take(
        locate_within(Vector(frame.row_labels()), whole.n_rows, whole.row_labels(), "row")
    )


@export(prints=True, invisible=True, scoped=True, draws=True, shown_for=("plot=FALSE",))
def termplot(
    model: Any, *, partial_resid: bool = False, rug: bool = False, terms: Any = None, se: bool = False,
    xlabs: Any = None, ylabs: Any = None, col_term: Any = 2, lwd_term: Any = 1.5, col_se: Any = "orange",
    lty_se: Any = 2, col_res: Any = "gray", pch: Any = 1, smooth: Any = None, ylim: Any = "common",
    ask: bool = False, plot: bool = True, **pars: Any,
) -> Any:  # fmt: skip
    """Plot each main effect of an `lm` or `glm` against its variable.

    Args:
        partial_resid, se, rug: Add the partial residuals, two standard errors, or the variable's values.
        terms: The terms to show, by name or number.
        smooth: A function such as `panel_smooth`, to draw the partial residuals with.
        ylim: "common", "free", or the limits.
        plot: If false, give each term's `x`, `y` and perhaps `se` at the distinct values of its variable.

    >>> round(termplot(lm("Sepal.Length ~ Species", iris), plot=False).Species.y, 2)
    [1] -0.84  0.09  0.74
    """
    fit = _fit(model, "termplot")
    own = fields.design(fit).terms
    labels = storage.strings(own.labels)
    asked = range(len(labels)) if terms is None else locate_within(terms, len(labels), labels, "term")
    if len(chosen := [j for j in asked if len(own.terms[j]) == 1]) < len(asked):
        warn("'model' appears to involve interactions, which termplot() leaves out")
    if not chosen:
        raise RError("there are no main effects to plot")
    found = predict(fit, type="terms", se_fit=True)
    shares, errors = found["fit"].data, found["se.fit"].data
    partial, tables = shares + fields.numbers(fit, "residuals")[:, None], {}
    spans = np.vstack([shares + 2.1 * se * errors, shares - 2.1 * se * errors, *[partial] * partial_resid])
    is_text = as_atomic(ylim, "ylim").has_text
    is_common = is_text and as_choice(ylim, "ylim", ("common", "free")) == "common"
    for at, j in enumerate(chosen):
        name, variable = _carrier(fit, j)
        factor = as_categories(variable)
        x = numeric_vector(variable, name) if factor is None else factor.doubles()
        if len(x) != len(shares):
            raise RError(f"the term '{labels[j]}' is not a function of one variable")
        first = np.unique(x, return_index=True)[1]
        curve = {"x": variable.take(first), "y": shares[first, j]} | ({"se": errors[first, j]} if se else {})
        tables[name] = DataFrame(curve)
        if not plot:
            continue
        shown = spans[:, chosen if is_common else j]
        titles = {"xlab": _title(xlabs, at, name), "ylab": _title(ylabs, at, f"Partial for {labels[j]}")}
        _frame(x, factor, titles | {"ylim": (shown.min(), shown.max()) if is_text else ylim}, pars)
        styles = [
            (0, {"col": col_term, "lwd": lwd_term}),
            *[(k, {"col": col_se, "lty": lty_se}) for k in (2, -2) if se],
        ]
        for reach, style in styles:
            y = shares[first, j] + reach * errors[first, j]
            lines(x[first], y, **style) if factor is None else segments(
                x[first] - 0.4, y, x[first] + 0.4, y, **style
            )
        if partial_resid:
            (smooth if smooth is not None and factor is None else points)(
                x, partial[:, j], col=col_res, pch=pch
            )
        if rug:
            axes.rug(jitter(x))
    return len(chosen) if plot else List(tables, attributes={"constant": found["fit"].attributes["constant"]})


def _title(given: Any, at: int, usual: str) -> Any:
    return usual if given is None else as_atomic(given).texts()[at % max(len(as_atomic(given)), 1)]


def _frame(x: Floats, factor: Any, usual: dict[str, Any], pars: dict[str, Any]) -> None:
    usual |= {} if factor is None else {"xlim": (0.5, len(factor.levels) + 0.5), "xaxt": "n"}
    plot(x, x, type="n", **overridden(usual, pars))
    if factor is not None:
        axes.axis(1, at=np.arange(len(factor.levels)) + 1, labels=Vector(factor.levels))


@contextlib.contextmanager
def _page(count: int, layout: Any, main: Any) -> Iterator[None]:
    """Several panels under one title. A single one takes its place in the present layout."""
    if count == 1 or (layout is not None and as_atomic(layout).is_na().all()):
        yield
        return
    across = min(math.ceil(math.sqrt(count)), _MOST_ACROSS)
    shape = min(math.ceil(count / across), _MOST_ACROSS), across
    before = par(mfrow=default(layout, shape), oma=(0, 0, 1.5, 0), mar=(5.1, 4.1, 1.1, 2.1))
    try:
        yield
        mtext(main, 3, outer=True, cex=1.2)
    finally:
        par(before)


def _scatter(x: Floats, y: Floats, has_grid: bool, usual: dict[str, Any], pars: dict[str, Any]) -> None:
    plot(
        x,
        y,
        panel_first=(lambda: axes.grid(lty=1, equilogs=False)) if has_grid else None,
        **overridden(usual, pars),
    )


def _two_largest(*measures: Floats) -> Ints:
    return np.unique([np.argsort(-np.abs(each), kind="stable")[:2] for each in measures])


@export(package="car", prints=True, invisible=True)
def avPlot(
    model: Any,
    variable: Any,
    id: bool = True,
    col_lines: Any = "blue",
    lwd: Any = 2,
    grid: bool = True,
    **pars: Any,
) -> Array:
    """Plot the response against one column of an `lm`, each less its regression on the other columns.

    >>> dim(avPlot(lm("mpg ~ wt + hp", mtcars), "wt"))
    [1] 32  2
    """
    fit, name = _fit(model, "avPlot"), as_text(variable, "variable")
    refuse_arguments("avPlot", model=fields.is_glm(fit), weights=field_of(fit, "weights") is not None)
    matrix, response = fields.model_matrix(fit), fields.response_text(fit)
    if name not in matrix.names or np.isnan(
        slope := fields.numbers(fit, "coefficients")[j := matrix.names.index(name)]
    ):
        raise RError(f"'{name}' is not a column of the model matrix that has a coefficient")
    x = least_squares.residuals_of(least_squares.solve(np.delete(matrix.data, j, 1), matrix.data[:, [j]]))[
        :, 0
    ]
    y = slope * x + (errors := fields.numbers(fit, "residuals"))
    usual = {
        "xlab": f"{name} | others",
        "ylab": f"{response}  | others",
        "main": f"Added-Variable Plot: {name}",
    }
    _scatter(x, y, grid, usual, pars)
    abline(0, slope, col=col_lines, lwd=lwd)
    if id:
        label_rows(x, y, _two_largest(errors, x - x.mean()), fields.frame(fit).row_labels())
    return Array(np.column_stack([x, y]), (fields.row_labels(fit), (name, response)))


def _chosen_terms(fit: List, terms: Any) -> list[int]:
    labels, wanted = fields.design(fit).terms.labels, scope_terms(fit, terms).values()
    if not wanted or set(wanted) - set(labels):
        raise RError("'terms' must choose some of the terms of the model")
    return [labels.index(label) for label in wanted]


@export(package="car", prints=True, invisible=True, scoped=True)
def avPlots(
    model: Any, terms: Any = "~ .", intercept: bool = False, layout: Any = None, ask: bool = False,
    main: Any = "Added-Variable Plots", **pars: Any,
) -> List:  # fmt: skip
    """An `avPlot` for each column of some `terms`, in the rows and columns of `layout`."""
    fit = _fit(model, "avPlots")
    matrix, wanted = fields.model_matrix(fit), [-1] * intercept + _chosen_terms(fit, terms)
    names = [name for name, number in zip(matrix.names, matrix.assign) if number - 1 in wanted]
    with _page(len(names), layout, main):
        return List({name: avPlot(fit, name, main="", **pars) for name in names})


@export(package="car", prints=True, invisible=True, scoped=True)
def crPlots(
    model: Any, terms: Any = "~ .", layout: Any = None, ask: bool = False,
    main: Any = "Component + Residual Plots", *, line: bool = True, smooth: bool = True, grid: bool = True,
    **pars: Any,
) -> None:  # fmt: skip
    """Plot the partial residuals of each of some `terms`, with their least-squares `line` and a `smooth`."""
    fit = _fit(model, "crPlots")
    own, chosen = fields.design(fit).terms, _chosen_terms(fit, terms)
    if any(len(term) > 1 for term in own.terms):
        raise RStops("C+R plots not available for models with interactions")
    partial = predict(fit, type="terms").data + fields.numbers(fit, "residuals")[:, None]
    with _page(len(chosen), layout, main):
        for j in chosen:
            usual = {"xlab": own.labels[j], "ylab": f"Component+Residual({fields.response_text(fit)})"}
            column, y = fields.frame(fit)[[label_of(own.terms[j][0])]], partial[:, j]
            if (factor := as_categories(column)) is not None:
                groups = {level: y[factor.groups() == at] for at, level in enumerate(factor.levels)}
                boxplot(groups, **overridden(usual, pars))
                continue
            _scatter(
                x := numeric_vector(column if len(column) == len(y) else _carrier(fit, j)[1]),
                y,
                grid,
                usual,
                pars,
            )
            if line and np.ptp(x):
                abline(*np.polyfit(x, y, 1)[::-1], lty=2, lwd=2, col="blue")
            if smooth:
                lines(lowess(x, y, iter=0 if fields.is_glm(fit) else 3), lwd=2, col="magenta")


@export(package="car", prints=True)
def influencePlot(
    model: Any, scale: Any = 10, xlab: Any = "Hat-Values", ylab: Any = "Studentized Residuals",
    id: Any = True, **pars: Any,
) -> DataFrame | None:  # fmt: skip
    """Studentised residuals against leverages, in circles whose areas are Cook's distances.

    The two largest of each are labelled, and returned.

    >>> rownames(influencePlot(lm("dist ~ speed", cars)))
    [1] "1"  "2"  "23" "49"
    """
    rows = Deletions(fit := _fit(model, "influencePlot"), "influencePlot")
    columns = {"StudRes": rstudent(fit), "Hat": hatvalues(fit), "CookD": cooks_distance(fit)}
    y, hat, cooks = (np.nan_to_num(each.data) for each in columns.values())
    if not cooks.any():
        raise RError("the fit is perfect, so it has no residuals to plot")
    plot(hat, y, type="n", xlab=xlab, ylab=ylab, **pars)
    abline(v=np.array([2, 3]) * rows.rank / len(hat), h=(-2, 0, 2), lty=2)
    shares = cooks / cooks.max()
    points(hat, y, cex=as_positive(scale, "scale") * np.sqrt(shares), pch=21, bg=rgb(0, 0, 1, shares / 2))
    if not as_flag(id, "id"):
        return None
    label_rows(hat, y, marked := _two_largest(y, hat, cooks), labels := columns["Hat"].r_names)
    return DataFrame(columns, row_names=labels).take_rows(marked)
