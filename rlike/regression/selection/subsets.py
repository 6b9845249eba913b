"""The best sets of predictors of each size, as in the leaps package."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.colour.colours import gray
from rlike.graphics.engine.inputs import default
from rlike.graphics.engine.par import par
from rlike.graphics.plots.image import image
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.axes import axis, box
from rlike.language import call_site, export, method
from rlike.language.code import Language, call_from_texts, is_formula
from rlike.language.generics import render, summary
from rlike.modelling.fits import coef
from rlike.modelling.model_frame import read_formula
from rlike.numeric.linalg import lapack
from rlike.numeric.regression import least_squares, subset_search
from rlike.regression.linear.lm import numeric_response
from rlike.regression.linear.problem import checked_weights, optional_vector
from rlike.values import Array, Integer, List, Record, RError, Vector
from rlike.values.inputs import (
    as_choice,
    as_count,
    finite_matrix,
    numeric_vector,
    refuse_arguments,
    require_finite,
)
from rlike.values.types import storage

_MOST_FOR_EXHAUSTIVE = 50


class Subsets(Record):
    """The result of a search. `summary` gives the subsets and their criteria, and `coef` their coefficients.

    `triangle` is the factor R of the columns `xnames` and the response, and `nn` is the number of rows.
    """

    R_CLASS = ("regsubsets",)
    xnames: Vector
    nn: int
    nbest: int
    method: str
    intercept: bool
    which: Array
    ress: Vector
    triangle: Array
    call: Language | None


@export(package="leaps", quoting=True, scoped=True, masks=("weights", "subset"))
def regsubsets(
    x: Any, data: Any = None, weights: Any = None, nbest: Any = 1, nvmax: Any = 8, *, intercept: bool = True,
    method: Any = "exhaustive", really_big: bool = False, subset: Any = None, y: Any = None,
) -> Subsets:  # fmt: skip
    """Find the subsets of predictors that leave the least sum of squares.

    Args:
        x, data, y: A formula and its data; or a matrix and the response.
        weights, subset: As for `lm`.
        intercept: Whether every model has one.
        nbest: How many subsets to keep of each size.
        nvmax: The largest size, or None for all.
        method: "exhaustive", "forward" or "backward".
        really_big: Allow an exhaustive search among more than 50 columns.

    Returns:
        `Subsets`, with the columns `xnames` and `which` of them each subset has. Its `summary` adds `rsq`,
        `rss`, `adjr2`, `cp`, `bic` and `outmat`.

    >>> round(coef(regsubsets("mpg ~ .", mtcars), 2), 2)
    (Intercept)         cyl          wt
          39.69       -1.51       -3.19
    """
    way, count = (
        as_choice(method, "method", ("exhaustive", "backward", "forward")),
        as_count(nbest, "nbest", 1),
    )
    if is_formula(x):
        model = read_formula(x, data, subset, weights=weights)
        refuse_arguments("regsubsets", y=y is not None, offset=model.offset is not None)
        table, response, weights = model.matrix(), numeric_response(model).data, model.weights
        intercept = intercept and model.design.terms.intercept
        require_finite(table)
    else:
        refuse_arguments("regsubsets", subset=subset is not None)
        table, response = finite_matrix(x), finite_matrix(default(y, data), "y").data
    n, width = table.data.shape
    if response.shape != (n, 1) or not width:
        raise RError("regsubsets() needs some predictors, and one response for each of their rows")
    if way == "exhaustive" and width > _MOST_FOR_EXHAUSTIVE and not really_big:
        raise RError(f"an exhaustive search of {width} columns will be slow: it needs really_big=True")
    names = ["(Intercept)"] * intercept + list(
        default(table.column_names, [f"x{j + 1}" for j in range(width)])
    )
    both = np.column_stack([np.ones((n, int(intercept))), table.data, response])
    if (prior := checked_weights(optional_vector(weights, "weights"), n)) is not None:
        both *= np.sqrt(prior)[:, None]
    if (whole := least_squares.solve_beside(both, len(names))).rank < len(names) or n <= len(names):
        cause = (
            "there are too few rows"
            if n <= len(names)
            else f"'{names[whole.pivot[-1]]}' depends on the others"
        )
        raise RError(f"the model with all the predictors cannot be fitted: {cause}")
    triangle, largest = (
        lapack.qr_triangle(both),
        width if nvmax is None else min(as_count(nvmax, "nvmax", 1), width),
    )
    found = subset_search.best_subsets(triangle[intercept:, intercept:], largest, count, way)
    chosen = np.array([[True] * intercept + [j in columns for j in range(width)] for _, columns in found])
    fields = {
        "xnames": names,
        "nn": Integer(n),
        "nbest": Integer(count),
        "method": way,
        "intercept": intercept,
    }
    fields |= {"which": Array(chosen, ([str(len(columns)) for _, columns in found], names))}
    fields |= {"ress": [squares for squares, _ in found], "triangle": triangle}
    return Subsets(fields | {"call": _call_as_written() if is_formula(x) else None})


def _call_as_written() -> Language:
    texts, named = dict(call_site().matched()), call_site().named_arguments()
    unnamed = [("", text) for name, text in texts.items() if name not in named]
    return call_from_texts("regsubsets.formula", [*unnamed, *((name, texts[name]) for name in named)])


@method(coef, Subsets)
def _coefficients(object: Subsets, id: Any) -> Vector | List:
    def of_subset(number: float) -> Vector:
        own = np.append(object.which.data[as_count(number, "id", 1, len(object.ress)) - 1] > 0, False)
        solution = least_squares.solve(object.triangle.data[:, own], object.triangle.data[:, -1:])
        return Vector(solution.coefficients[:, 0], object.xnames.data[own[:-1]])

    found = list(map(of_subset, numeric_vector(id, "id")))
    return found[0] if len(found) == 1 else List(found)


@method(summary, Subsets)
@np.errstate(all="ignore")
def _summarise(object: Subsets) -> List:
    n, left, chosen, skipped = object.nn, object.ress.data, object.which.data > 0, int(object.intercept)
    effects, sizes = np.square(object.triangle.data[:, -1]), chosen.sum(axis=1)
    share = left / effects[skipped:].sum()
    places = np.arange(len(sizes)) - np.searchsorted(sizes, sizes) + 1
    rows = [f"{size - skipped}  ( {place} )" for size, place in zip(sizes, places)]
    marks = storage.strings(" *")[chosen[:, skipped:].astype(int)]
    found = {
        "which": object.which, "rsq": 1 - share, "rss": left,
        "adjr2": 1 - share * (n - skipped) / (n - sizes),
        "cp": left / effects[-1] * (n - chosen.shape[1]) - n + 2 * sizes,
        "bic": n * np.log(share) + sizes * np.log(n),
        "outmat": Array(marks, (rows, object.xnames.data[skipped:])), "obj": object,
    }  # fmt: skip
    return List(found, attributes={"class": ("summary.regsubsets",)})


@method(render, Subsets)
def _render(x: Subsets) -> str:
    names = x.xnames.data[int(x.intercept) :]
    forced = Array(np.zeros((len(names), 2), bool), (names, ("Forced in", "Forced out")))
    return (
        "Subset selection object\n" + ("" if x.call is None else f"Call: {x.call!r}\n")
        + f"{len(names)} Variables {' (and intercept)' * x.intercept}\n{render(forced)}"
        + f"{x.nbest} subsets of each size up to {x.which.data[-1].sum() - x.intercept}\n"
        + f"Selection Algorithm: {x.method}\n"
    )  # fmt: skip


@method(render, "summary.regsubsets")
def _render_summary(x: List) -> str:
    return render(x.obj) + render(x.outmat)


@method(plot, Subsets)
def _plot(
    x: Subsets, labels: Any = None, main: Any = None, scale: Any = "bic", col: Any = None, **pars: Any
) -> None:
    """A row for each subset, with the best by `scale` at the top: "bic", "Cp", "adjr2" or "r2"."""
    name = as_choice(scale, "scale", ("bic", "Cp", "adjr2", "r2"))
    values = _summarise(x)[{"Cp": "cp", "r2": "rsq"}.get(name, name)].data
    badness = -values if name.endswith("r2") else values
    order, (height, width) = np.argsort(-badness, kind="stable"), x.which.shape
    before = par(mar=(7.1, 5.1, 6.1, 3.1))
    try:
        shades = np.where(x.which.data > 0, badness[:, None], np.nan)[order].T
        colours = default(col, gray(np.linspace(0, 0.9, 10)))
        image(
            np.arange(width) + 1,
            np.arange(height) + 1,
            shades,
            xaxt="n",
            yaxt="n",
            xlab="",
            ylab=name,
            col=colours,
            main=main,
            **pars,
        )
        axis(1, at=np.arange(width) + 1, labels=default(labels, x.xnames), las=2)
        axis(
            2,
            at=np.arange(height) + 1,
            labels=[f"{float(f'{value:.2g}'):g}" for value in values[order]],
            las=2,
        )
        box()
    finally:
        par(before)
