"""The cubic smoothing spline."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rlike.graphics.engine.inputs import is_absent
from rlike.language import export, method
from rlike.language.code import Language
from rlike.language.generics import fitted, predict, render
from rlike.modelling.fits import model_call, residuals
from rlike.numeric import brent
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.smooth.penalised import SmoothingProblem, Solution, curve_at, usual_knot_count
from rlike.numeric.statistics.quantiles import quantiles
from rlike.printing.cells import number_cell
from rlike.stats.smoothers.lowess import finite_points
from rlike.values import (
    NA,
    DataFrame,
    Double,
    Integer,
    List,
    Record,
    RError,
    RStops,
    Vector,
    as_atomic,
    as_value,
    warn,
)
from rlike.values.inputs import (
    as_choice,
    as_count,
    as_digits,
    as_flag,
    as_keywords,
    as_number,
    as_positive,
    as_weights,
    numeric_vector,
    refuse_arguments,
)
from rlike.values.types.storage import NA_OF

_SEARCH = {"low": -1.5, "high": 1.5, "tol": 1e-4, "eps": 2e-8, "maxit": 500, "trace": False}


class SmoothSpline(Record):
    """The fit `y` at the distinct `x`, whose data have the mean `yin`, weight `w` and leverage `lev`.

    `lambda_` is the penalty and `spar` its scale-free form. `df` is the sum of the leverages, `cv_crit` the
    cross-validation score, and `pen_crit` the weighted sum of squares about `yin`.
    """

    R_CLASS = ("smooth.spline",)
    x: Vector
    y: Vector
    w: Vector
    yin: Vector
    tol: float
    data: List
    no_weights: bool
    n: int
    lev: Vector
    cv: bool
    cv_crit: float
    pen_crit: float
    crit: float
    df: float
    spar: float
    ratio: float
    lambda_: float
    iparms: Vector
    fit: List
    call: Language


class _Pooled(NamedTuple):
    """One point for each distinct x. `group` is each case's point, and `within` the squares about them."""

    x: Floats
    y: Floats
    weights: Floats
    group: Ints
    within: float


@export(quoting=True, paired=("x", "y", "w"), order=("y",), traits=("shows package",))
def smooth_spline(
    x: Any, y: Any = None, w: Any = None, df: Any = None, spar: Any = None, lambda_: Any = None,
    cv: Any = False, all_knots: Any = False, nknots: Any = None, keep_data: bool = True, df_offset: Any = 0,
    penalty: Any = 1, control_spar: Any = None, tol: Any = None, keep_stuff: bool = False,
) -> SmoothSpline:  # fmt: skip
    """A cubic smoothing spline. `predict(fit, x, deriv)` evaluates it, and `lines(fit)` draws it.

    Args:
        x: The predictor, or both variables as for `plot`.
        y: The response.
        w: Weights.
        df: The degrees of freedom wanted. Without this, `spar` or `lambda_`, cross-validation decides.
        spar: The smoothness, usually from 0 to 1.
        lambda_: The penalty itself, for `x` scaled to [0, 1].
        cv: True to leave one out, False for generalised cross-validation, and NA for no score.
        all_knots: True for a knot at each distinct `x`, or the knots themselves, scaled to [0, 1].
        nknots: The number of knots, or a function of the number of distinct `x` that gives it.
        keep_data: Whether the fit keeps the data, which `fitted` and `residuals` need.
        df_offset: Added to the degrees of freedom in generalised cross-validation.
        penalty: The cost of each degree of freedom there.
        control_spar: A list of `low`, `high`, `tol`, `eps` and `maxit` for the search over `spar`.
        tol: Values of `x` this close count as one.
        keep_stuff: Not supported.

    Returns:
        `x`, `y`, `df`, `spar`, `lambda_`, `cv_crit`, `lev` and more: see `SmoothSpline`.

    >>> round(smooth_spline(cars.speed, cars.dist).df, 3)
    2.635
    """
    search = _SEARCH | as_keywords(control_spar, "control_spar")
    refuse_arguments(
        "smooth_spline",
        keep_stuff=keep_stuff,
        control_spar=len(search) > len(_SEARCH) or bool(search["trace"]),
    )
    across, up = finite_points(x, y)
    weights, n = _weights(w, len(across)), len(across)
    closeness = 1e-6 * float(np.ptp(quantiles(across, [0.25, 0.75]))) if tol is None else tol
    points = _pooled(across, up, weights, closeness := as_positive(closeness, "tol"))
    leaves_out = None if is_absent(cv) else as_flag(cv, "cv")
    if leaves_out and len(points.x) < n:
        warn("cross-validation with non-unique 'x' values seems doubtful")
    if spar is not None and lambda_ is not None:
        raise RError("must not specify both 'spar' and 'lambda'")
    is_free, wanted = spar is None and lambda_ is None, _wanted_df(df, len(points.x))
    if leaves_out is None and (is_free or wanted):
        raise RError("'cv' must not be NA unless 'spar' or 'lambda' alone sets the smoothness")
    offset, cost = as_number(df_offset, "df_offset"), as_number(penalty, "penalty")
    span = points.x[-1] - points.x[0]
    knots = _knots(scaled := (points.x - points.x[0]) / span, all_knots, nknots)

    def shrinkage(fit: Solution, count: float) -> Any:
        return np.square(1 - (offset + cost * problem.freedom(fit)) / count)

    def criterion(fit: Solution) -> float:
        if wanted:
            return 3 + (wanted - problem.freedom(fit)) ** 2
        errors, total = problem.residuals(fit), float(weights.sum())
        if leaves_out:
            return float(points.weights @ (errors / (1 - problem.leverages(fit))) ** 2) / len(errors)
        return float((points.within + points.weights @ errors**2) / total / shrinkage(fit, total))

    with np.errstate(all="ignore"):
        problem = SmoothingProblem(scaled, points.y, points.weights, knots)
        if is_free:
            chosen, score, fit, tries = _best_spar(problem, criterion, search)
        else:
            chosen, tries = NA if spar is None else Double(as_number(spar, "spar")), 0
            fit = _solved(
                problem,
                _penalty(problem, chosen) if lambda_ is None else as_positive(lambda_, "lambda", True),
            )
            score = 0.0 if leaves_out is None else criterion(fit)
        smooth, leverages = problem.basis.times(fit.coefficients), problem.leverages(fit)
        errors = up - smooth[points.group]
        if leaves_out:
            errors /= (
                1 - (leverages / np.where(points.weights > 0, points.weights, 1))[points.group] * weights
            )
        cv_score = np.average(errors**2, weights=weights) / (1 if leaves_out else shrinkage(fit, n))
        squares = points.weights @ (points.y - smooth) ** 2
    kind = 3 if wanted else 0 if leaves_out is None else 1 + leaves_out
    curve = {
        "knot": knots,
        "nk": Integer(len(knots) - 4),
        "min": points.x[0],
        "range": span,
        "coef": fit.coefficients,
    }
    return SmoothSpline(
        {
            "x": Vector(points.x),
            "y": Vector(smooth),
            "w": Vector(points.weights),
            "yin": Vector(points.y),
            "tol": Double(closeness),
            "data": List({"x": across, "y": up, "w": 1.0 if w is None else weights}) if keep_data else None,
            "no.weights": w is None,
            "n": Integer(n),
            "lev": Vector(leverages) if kind else NA,
            "cv": leaves_out if kind else NA,
            "cv.crit": Double(cv_score) if kind else NA,
            "pen.crit": Double(squares),
            "crit": Double(score),
            "df": Double(leverages.sum()) if kind else NA,
            "spar": chosen,
            "ratio": Double(problem.ratio) if lambda_ is None else NA,
            "lambda": Double(fit.penalty),
            "iparms": Vector(
                np.array([kind, int(not is_free), tries, 0, NA_OF["integer"]], np.int32),
                ["icrit", "ispar", "iter", "", "errorI"],
            ),
            "auxM": None,
            "fit": List(curve, attributes={"class": ("smooth.spline.fit",)}),
            "call": model_call("smooth.spline"),
        }
    )


def _weights(w: Any, n: int) -> Floats:
    """Those that are positive have a mean of 1."""
    weights = as_weights(w, "w", n, "points")
    return weights * np.count_nonzero(weights) / float(weights.sum())


@np.errstate(all="ignore")
def _pooled(x: Floats, y: Floats, weights: Floats, tolerance: float) -> _Pooled:
    _, firsts, group = np.unique(np.round((x - x.mean()) / tolerance), return_index=True, return_inverse=True)
    if len(firsts) < 4:
        raise RStops("need at least four unique 'x' values")
    totals = np.bincount(group, weights)
    means = np.bincount(group, weights * y) / np.where(totals > 0, totals, 1)
    return _Pooled(x[firsts], means, totals, group, float(weights @ (y - means[group]) ** 2))


def _wanted_df(df: Any, count: int) -> float | None:
    if df is None:
        return None
    if 1 < (wanted := as_number(df, "df")) <= count:
        return wanted
    warn(f"not using invalid df; must have 1 < df <= n := #{{unique x}} = {count}")
    return None


def _knots(x: Floats, all_knots: Any, nknots: Any) -> Floats:
    if len(given := numeric_vector(all_knots, "all_knots")) > 1:
        if not ((np.diff(given) > 0).all() and given[0] <= 0 and 1 <= given[-1] < math.inf > -given[0]):
            raise RError("numeric 'all_knots' must be strictly increasing, and cover [0, 1]")
        return _with_ends_repeated(given)
    if as_flag(all_knots, "all_knots"):
        if nknots is not None:
            warn("'all.knots' is TRUE; 'nknots' specification is disregarded")
        return _with_ends_repeated(x)
    asked = usual_knot_count(len(x)) if nknots is None else nknots(len(x)) if callable(nknots) else nknots
    places = np.linspace(1, len(x), as_count(asked, "nknots", 2, len(x))).astype(np.intp) - 1
    return _with_ends_repeated(x[places])


def _with_ends_repeated(knots: Floats) -> Floats:
    return knots.take(np.arange(-3, len(knots) + 3), mode="clip")


def _penalty(problem: SmoothingProblem, spar: Any) -> float:
    return float(problem.ratio * np.power(16.0, 6 * spar - 2))


def _solved(problem: SmoothingProblem, penalty: float) -> Solution:
    try:
        if np.isfinite((fit := problem.solved(penalty)).coefficients).all():
            return fit
    except np.linalg.LinAlgError:
        pass
    raise RError(f"the smoothing parameter is too small or too large for these data: lambda is {penalty:g}")


def _best_spar(
    problem: SmoothingProblem, criterion: Callable[[Solution], float], search: dict[str, Any]
) -> tuple[Any, float, Solution, int]:
    """The best `spar`, its score, a fit and the number of tries. As in R, the fit is that of the last try."""
    scores, latest = {}, list[Solution]()

    def score(spar: float) -> float:
        try:
            latest[:] = [_solved(problem, _penalty(problem, spar))]
            scores[spar] = criterion(latest[0])
        except RError:
            scores[spar] = math.inf
        return scores[spar]

    low, high = as_number(search["low"], "low"), as_number(search["high"], "high")
    if not 0 < high - low < math.inf:
        raise RError("in 'control_spar', 'low' must be below 'high'")
    tolerances = as_positive(search["tol"], "tol"), as_positive(search["eps"], "eps")
    best = brent.minimum(score, low, high, *tolerances, as_count(search["maxit"], "maxit", 1))
    fit = latest[0] if latest else _solved(problem, _penalty(problem, best))
    return Double(best), scores[best], fit, len(scores)


@method(predict, SmoothSpline)
def _predict(object: SmoothSpline, x: Any = None, deriv: Any = 0) -> List:
    at, order = as_value(object.x if x is None else x), as_count(deriv, "deriv", 0, 3)
    curve, span = object.fit, float(object.fit.range)

    def heights(column: Any) -> Vector:
        with np.errstate(all="ignore"):
            scaled = (numeric_vector(column) - float(curve.min)) / span
            found = curve_at(numeric_vector(curve.knot), numeric_vector(curve.coef), scaled, order)
        value = as_atomic(column)
        return value.with_data((found / span**order).reshape(value.shape, order="F"))

    return List(
        {"x": at, "y": at.with_columns(map(heights, at)) if isinstance(at, DataFrame) else heights(at)}
    )


@method(fitted, SmoothSpline)
def _fitted(object: SmoothSpline) -> Vector:
    if object.data is None:
        raise RError("need result of smooth_spline(keep_data=True)")
    return Vector(object.y.data[_groups(object)])


@method("hatvalues", SmoothSpline)
def _leverages(model: SmoothSpline) -> Vector:
    if model.data is None or is_absent(model.cv):
        raise RError("need result of smooth_spline(keep_data=True) whose 'cv' is not NA")
    return Vector(model.lev.data[_groups(model)])


def _groups(fit: SmoothSpline) -> Ints:
    x = numeric_vector(fit.data.x)
    return np.unique(np.round((x - x.mean()) / float(fit.tol)), return_inverse=True)[1]


@method(residuals, SmoothSpline)
def _residuals(object: SmoothSpline, type: Any = "working") -> Vector:
    kind = as_choice(type, "type", ("working", "response", "deviance", "pearson"))
    errors = -_fitted(object).data + numeric_vector(object.data.y)
    return Vector(
        errors * np.sqrt(numeric_vector(object.data.w)) if kind in ("deviance", "pearson") else errors
    )


@method(render, SmoothSpline)
def _render(x: SmoothSpline, digits: Any = None) -> str:
    def shown(number: Any) -> str:
        return "NA" if is_absent(number) else number_cell(number, digits and as_digits(digits, minimum=1))

    is_fixed, tries = x.iparms.data[1:3]
    text = (
        f"Call:\n{x.call!r}\n\nSmoothing Parameter  spar= {shown(x.spar)}  lambda= {shown(x.lambda_)}"
        f"{'' if is_fixed else f' ({tries} iterations)'}\nEquivalent Degrees of Freedom (Df): {shown(x.df)}\n"
        f"Penalized Criterion ({'' if x.no_weights else 'weighted '}RSS): {shown(x.pen_crit)}\n"
    )
    return text if is_absent(x.cv) else f"{text}{'PRESS(l.o.o. CV)' if x.cv else 'GCV'}: {shown(x.cv_crit)}\n"
