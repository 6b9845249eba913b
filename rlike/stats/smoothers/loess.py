"""Local polynomial regression."""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np

from rlike.base.vectors.names_and_dims import set_dimnames
from rlike.language import export, method
from rlike.language.code import Language
from rlike.language.generics import predict, render, summary
from rlike.modelling.design import Design
from rlike.modelling.fits import model_call, naresid
from rlike.modelling.formulas import field_of
from rlike.modelling.model_frame import read_formula, without_missing
from rlike.modelling.new_rows import matching_columns
from rlike.modelling.saved_fits import required_design
from rlike.numeric.arrays import Bools, Floats
from rlike.numeric.smooth.local import tapered
from rlike.numeric.smooth.loess import Model, Smoother, pseudovalues
from rlike.numeric.smooth.loess_freedom import approximate_deltas, approximate_trace
from rlike.printing.cells import number_cell
from rlike.values import (
    Array,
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
from rlike.values.indexing.subscripts import locate_within
from rlike.values.inputs import (
    NumericMatrix,
    as_choice,
    as_count,
    as_keywords,
    as_positive,
    numeric_matrix,
    numeric_vector,
    refuse_arguments,
    require_finite,
    shown_digits,
)
from rlike.values.types.storage import NA_DOUBLE
from rlike.values.types.vector import Labels


class Loess(Record):
    """A local regression. `enp` is its equivalent number of parameters and `s` the residual scale.

    `trace_hat` is the sum of the leverages, and `one_delta` and `two_delta` give the residual degrees of
    freedom. `robust` has the weights of the last pass, and `divisor` the scale of each predictor.
    """

    R_CLASS = ("loess",)
    n: int
    fitted: Vector
    residuals: Vector
    enp: float
    s: float
    one_delta: float
    two_delta: float
    trace_hat: float
    divisor: Vector
    robust: Vector
    pars: List
    call: Language
    terms: Design
    xnames: Vector
    x: Array
    y: Vector
    weights: Vector


class LoessSummary(Loess):
    R_CLASS = ("summary.loess",)


@export
def loess_control(
    surface: Any = "interpolate", statistics: Any = "approximate", trace_hat: Any = "exact", cell: Any = 0.2,
    iterations: Any = 4, iterTrace: bool = False,
) -> List:  # fmt: skip
    """Settings for `loess`.

    `surface` is "interpolate", between the corners of cells that hold the share `cell` of a span, or
    "direct", which can also extrapolate. `statistics` and `trace_hat` are "approximate" or "exact", and
    `statistics` may be "none". A robust fit makes `iterations` passes.
    """
    refuse_arguments("loess_control", iterTrace=iterTrace)
    return List(
        {
            "surface": as_choice(surface, "surface", ("interpolate", "direct")),
            "statistics": as_choice(statistics, "statistics", ("approximate", "exact", "none")),
            "trace.hat": as_choice(trace_hat, "trace_hat", ("exact", "approximate")),
            "cell": Double(as_positive(cell, "cell")),
            "iterations": Double(as_count(iterations, "iterations", 1, 10_000)),
            "iterTrace": False,
        }
    )


@overload
def loess(
    formula: Any, data: Any = None, weights: Any = None, subset: Any = None, na_action: Any = None,
    model: bool = False, span: Any = None, enp_target: Any = None, degree: Any = 2, parametric: Any = False,
    drop_square: Any = False, normalize: bool = True, family: Any = "gaussian",
    method: Literal["loess"] = "loess", control: Any = None, **controls: Any,
) -> Loess: ...  # fmt: skip
@overload
def loess(*args: Any, **options: Any) -> Any: ...
@export(quoting=True, scoped=True, masks=("subset", "weights"), rows=("data",), traits=("shows package",))
def loess(
    formula: Any, data: Any = None, weights: Any = None, subset: Any = None, na_action: Any = None,
    model: bool = False, span: Any = None, enp_target: Any = None, degree: Any = 2, parametric: Any = False,
    drop_square: Any = False, normalize: bool = True, family: Any = "gaussian", method: Any = "loess",
    control: Any = None, **controls: Any,
) -> Any:  # fmt: skip
    """A smooth surface over one to four predictors. `predict(fit, newdata, se)` evaluates it.

    Args:
        formula: Such as "y ~ x".
        data: Where its variables are.
        weights: A weight for each row.
        subset: The rows to use.
        na_action: What to do about rows with NA.
        model: Whether to keep the model frame.
        span: The share of the points in each neighbourhood, by default 0.75.
        enp_target: Sets the span by the number of parameters wanted.
        degree: That of the local polynomials: 0, 1 or 2.
        parametric: Predictors that are left out of distances, and so are fitted globally.
        drop_square: Predictors whose squares are left out.
        normalize: Whether several predictors are scaled by their trimmed standard deviations.
        family: "gaussian", or "symmetric" to resist outliers.
        method: "model.frame" gives that in place of a fit.
        control: From `loess_control`, whose arguments may also be given here.

    Returns:
        `fitted`, `residuals`, `enp`, `s` and more: see `Loess`.

    >>> round(predict(loess("dist ~ speed", cars), c(10, 20)), 2)
    [1] 21.87 56.46
    """
    frame = read_formula(formula, data, subset, na_action, weights=weights)
    if as_choice(method, "method", ("loess", "model.frame")) != "loess":
        return frame.as_data_frame()
    if frame.response is None or frame.offset is not None:
        raise RError("the formula needs a response, and may not have an offset")
    x, y = _predictors(frame.predictors), numeric_matrix(frame.response, frame.response_label)
    if y.data.shape[1] != 1:
        raise RError("the response must be one column")
    require_finite(x, "data")
    require_finite(y, frame.response_label)
    prior = np.ones(len(x.data)) if frame.weights is None else frame.weights
    if not (np.isfinite(prior).all() and (prior >= 0).all()):
        raise RError("'weights' must be finite and not negative")
    chosen = loess_control(**as_keywords(control, "control") | controls)
    power, kind = as_count(degree, "degree", 0, 2), as_choice(family, "family", ("gaussian", "symmetric"))
    globally, dropped = _chosen(parametric, "parametric", x), _chosen(drop_square, "drop_square", x)
    if globally.all():
        raise RError("specified parametric for all predictors")
    if dropped.any() and (power < 2 or len(dropped) < 2):
        raise RError("'drop_square' needs degree 2 and several predictors")
    if enp_target is not None and span is not None:
        warn("both 'span' and 'enp.target' specified: 'span' will be used")
    elif enp_target is not None:
        span = (
            1.2
            * len(Model(1, power, globally, dropped, None).products())
            / as_positive(enp_target, "enp_target")
        )
    pars = {
        "span": Double(0.75 if span is None else as_positive(span, "span")), "degree": Integer(power),
        "normalize": normalize, "parametric": Vector(globally), "drop.square": Vector(dropped),
        "surface": chosen.surface, "cell": chosen.cell, "family": kind, "trace.hat": chosen.trace_hat,
        "iterations": Integer(chosen.iterations if kind == "symmetric" else 1),
    }  # fmt: skip
    labels = frame.frame.row_labels()
    fields = _fitted_fields(x, y.data[:, 0], prior, List(pars), chosen.statistics, labels) | {
        "call": model_call("loess", formula),
        "terms": frame.design,
        "xnames": Vector(x.column_names, x.column_names),  # type: ignore[arg-type]
        "x": x.to_array(),
        "y": Vector(y.data[:, 0], labels),
        "weights": Vector(prior),
    }
    extras = {"model": frame.as_data_frame() if model else None, "na.action": frame.omitted}
    return Loess(fields | {name: extra for name, extra in extras.items() if extra is not None})


def _predictors(columns: DataFrame) -> NumericMatrix:
    x = numeric_matrix(columns, "data")
    if not 1 <= x.data.shape[1] <= 4:
        raise RStops(f"only 1-4 predictors are allowed, but there are {x.data.shape[1]}")
    return x


def _chosen(given: Any, argument: str, x: NumericMatrix) -> Bools:
    """Which predictors were picked, by name, number or flag."""
    picked = np.zeros(x.data.shape[1], dtype=bool)
    picked[locate_within(as_atomic(given, argument), len(picked), x.column_names, "predictor")] = True
    return picked


def _model(pars: List) -> Model:
    flags = (numeric_vector(each) != 0 for each in (pars.parametric, pars.drop_square))
    cell = None if pars.surface == "direct" else float(pars.cell)
    return Model(float(pars.span), int(pars.degree), next(flags), next(flags), cell)


def _divisors(x: NumericMatrix, normalize: bool) -> Vector:
    n, width = x.data.shape
    if width == 1 or not normalize:
        return Vector(np.ones(1))
    trim = -(-n // 10)
    spreads = np.sort(x.data, axis=0)[trim : n - trim].std(axis=0, ddof=1) if n > 3 else np.zeros(width)
    if not spreads.all():
        raise RError(f"{x.column_label(int(np.argmin(spreads)))} hardly varies, so it cannot be normalized")
    return Vector(spreads, x.column_names)


@np.errstate(all="ignore")
def _fitted_fields(
    x: NumericMatrix, y: Floats, prior: Floats, pars: List, statistics: str, labels: Labels
) -> dict[str, Any]:
    model, (n, width) = _model(pars), x.data.shape
    if n * model.span + 1e-5 < 1 or not n:
        raise RStops(f"span is too small for {n} rows")
    divisor, terms = _divisors(x, bool(pars.normalize)), len(model.products())
    points, trust = x.data / divisor.data, np.ones(n)
    if not np.isfinite(np.ptp(points, axis=0) ** 4).all():
        raise RError("the predictors are too large: rescale them")
    plain = last = Smoother(points, prior, model)
    errors = spread = y - (fit := plain.surface(points, y))
    for _ in range(int(pars.iterations) - 1):
        if cutoff := 6 * float(np.median(np.abs(errors))):
            trust = tapered(np.abs(errors), cutoff, 2)
            last = Smoother(points, prior * trust, model)
            errors = y - (fit := last.surface(points, y))
    if last is not plain:
        pseudo = pseudovalues(fit, errors, prior, trust)
        spread = pseudo - plain.surface(points, pseudo)
    if min(n, n * model.span + 1e-5) < terms + 1:
        warn("span too small.   fewer data values than degrees of freedom.")
    for trouble in sorted(plain.troubles | last.troubles):
        warn(trouble)
    trace = one = two = NA_DOUBLE
    if statistics != "none":
        is_rough = plain.cells and statistics != "exact" and pars.trace_hat != "exact"
        trace = approximate_trace(model.span, width, terms) if is_rough else plain.trace()
        one, two = (
            plain.exact_deltas() if statistics == "exact" else approximate_deltas(trace, n, width, terms)
        )
    numbers = {"enp": one + 2 * trace - n, "s": np.sqrt(prior @ spread**2 / one)}
    numbers |= {"one.delta": one, "two.delta": two, "trace.hat": trace}
    fields = {"n": Integer(n), "fitted": Vector(fit), "residuals": Vector(errors, labels)}
    fields |= {name: Double(number) for name, number in numbers.items()}
    return fields | {"divisor": divisor, "robust": Vector(trust), "pars": pars}


@method(predict, Loess)
def _predict(object: Loess, newdata: Any = None, se: bool = False, na_action: Any = "na.pass") -> Any:
    if newdata is None and not se:
        return naresid(field_of(object, "na.action"), object.fitted)
    old, given = numeric_matrix(object.x), None if newdata is None else as_value(newdata)
    if isinstance(given, List):
        frame = without_missing(required_design(object).new_frame(given), na_action)[0]
        # R is seen to leave exactly two numbered rows without names.
        is_bare = frame.n_rows == 2 and isinstance(given, DataFrame) and given.row_names is None
        new = numeric_matrix(frame, "newdata")._replace(row_names=None if is_bare else frame.row_labels())
    elif given is None:
        new = old._replace(row_names=object.y.r_names)
    else:
        new = matching_columns(given, old.column_names, old.data.shape[1], warns=False)
    model, divisor, prior = (
        _model(object.pars),
        numeric_vector(object.divisor),
        numeric_vector(object.weights),
    )
    known = np.isfinite(new.data).all(axis=1)
    if model.cell is not None:
        known &= ((new.data >= old.data.min(axis=0)) & (new.data <= old.data.max(axis=0))).all(axis=1)
    grid = None if given is None else given.attributes.get("out.attrs")

    def shaped(values: Floats) -> Vector:
        whole = np.full(len(known), NA_DOUBLE)
        whole[known] = values
        if grid is None or np.prod(shape := numeric_vector(grid.dim).astype(int)) != len(whole):
            return Vector(whole, None if model.cell is None else new.row_names)
        labelled = Array(whole.reshape(shape, order="F"))
        return as_atomic(set_dimnames(labelled, grid.dimnames))

    with np.errstate(all="ignore"):
        smoother = Smoother(old.data / divisor, prior * numeric_vector(object.robust), model)
        points = new.data[known] / divisor
        fit = shaped(smoother.surface(points, numeric_vector(object.y)))
        if not se:
            return fit
        if object.pars.family != "gaussian" and smoother.cells:
            smoother = Smoother(old.data / divisor, prior, model)
        errors = object.s * np.sqrt(smoother.variances(points, np.where(prior > 0, 1 / prior, 0)))
    freedom = object.one_delta**2 / object.two_delta
    return List({"fit": fit, "se.fit": shaped(np.asarray(errors)), "residual.scale": object.s, "df": freedom})


@method(summary, Loess)
def _summary(object: Loess) -> LoessSummary:
    return LoessSummary(dict(object.named_elements()))


@method(render, Loess)
def _render(x: Loess, digits: Any = None) -> str:
    shown = shown_digits(digits)
    scale = "Standard Error" if x.pars.family == "gaussian" else "Scale Estimate"
    return (
        f"Call:\n{x.call!r}\n\nNumber of Observations: {x.n} \n"
        f"Equivalent Number of Parameters: {number_cell(round(x.enp, 2))} \n"
        f"Residual {scale}: {number_cell(float(f'{float(x.s):.{shown}g}'))} \n"
    )


@method(render, LoessSummary)
def _render_summary(x: LoessSummary, digits: Any = None) -> str:
    pars = x.pars
    # In a fit that R saved, each of these is a vector of one.
    shown = {name: " ".join(as_atomic(each).texts()) for name, each in pars.named_elements()}
    passes = "" if pars.family == "gaussian" else f"\t    iterations = {shown['iterations']}"
    cell = "" if pars.surface == "direct" else f"\t  cell = {number_cell(pars.cell)}"
    trace = number_cell(round(x.trace_hat, 2))
    return (
        f"{_render(x, digits)}Trace of smoother matrix: {trace}  ({shown['trace.hat']})\n"
        f"\nControl settings:\n  span     :  {number_cell(pars.span)} \n  degree   :  {shown['degree']} \n"
        f"  family   :  {shown['family']}{passes}\n  surface  :  {shown['surface']}{cell}\n"
        f"  normalize:  {shown['normalize']}\n parametric:  {shown['parametric']}\n"
        f"drop.square:  {shown['drop.square']} \n"
    )
