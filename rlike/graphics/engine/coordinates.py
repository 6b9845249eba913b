"""The many ways to give a plot its x and y."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from rlike.base.series.ts import time
from rlike.graphics.engine.inputs import Pars, numbers, recycle
from rlike.language import export
from rlike.language.code import Formula, formula_of
from rlike.language.evaluator import masked
from rlike.modelling.model_frame import read_formula
from rlike.numeric.arrays import Floats
from rlike.values import Array, DataFrame, List, RError, RStops, Vector, as_value, warn
from rlike.values.inputs import as_text
from rlike.values.interop.from_python import is_foreign
from rlike.values.times.classes import Moment
from rlike.values.types import storage

_LABELS = ("main", "sub", "xlab", "ylab")


class Coordinates(NamedTuple):
    """Points, with the labels that their axes get by default."""

    x: Floats
    y: Floats
    xlab: str
    ylab: str
    # The dates or times that x and y were, if they were any.
    moments: tuple[Moment | None, Moment | None] = (None, None)

    def on_log_axes(self, is_log: tuple[bool, bool]) -> Coordinates:
        """The same points, with NaN for values that a logarithmic axis cannot show."""
        columns = [self.x, self.y]
        for axis, values in enumerate(columns):
            if is_log[axis] and (count := int((values <= 0).sum())):
                warn(
                    f"{count} of the {'xy'[axis]} values are not positive, so the logarithmic axis omits them"
                )
                columns[axis] = np.where(values > 0, values, storage.NA_DOUBLE)
        return self._replace(x=columns[0], y=columns[1])


def read_xy(x: Any, y: Any, xlab: str = "x", ylab: str = "y", recycles: bool = False) -> Coordinates:
    """R's xy.coords. Without `y`, `x` is two columns, a list with x and y, or heights to plot in turn."""
    if y is None and (isinstance(x, Formula) or (isinstance(x, str) and "~" in x)):
        x, y, _ = formula_xy(x, None, None, {})
    if y is None:
        return _from_one(x, xlab)
    across, up = numbers(x, "x"), numbers(y, "y")
    if len(across) != len(up):
        if not (recycles and len(across) and len(up)):
            raise RError(f"'x' has {len(across)} values but 'y' has {len(up)}")
        across, up = (recycle(values, max(len(across), len(up))) for values in (across, up))
    return Coordinates(across, up, xlab, ylab, (_moment(x), _moment(y)))


def _moment(x: Any) -> Moment | None:
    return value if isinstance(value := as_value(x, copy=False), Moment) else None


def read_plot_formula(formula: str, data: Any, subset: Any, pars: Pars) -> tuple[Any, Pars]:
    """A formula's model frame, keeping NA, and `pars` with any per-row ones cut to the subset."""
    model = read_formula(formula, data, subset, "na.pass")
    scope = formula_of(formula).scope
    # Code for a label is plotmath, not a column.
    pars = {name: x if name in _LABELS else masked(x, data, scope) for name, x in pars.items()}
    if (rows := model.rows) is None:
        return model, pars

    def cut(given: Any) -> Any:
        value = as_value(given) if is_foreign(given) else given
        return value.take(rows) if isinstance(value, Vector) and len(value) == model.n_given else given

    return model, {name: given if name.endswith("lim") else cut(given) for name, given in pars.items()}


def formula_xy(formula: Any, data: Any, subset: Any, pars: Pars) -> tuple[Any, Any, Pars]:
    """The x and y of a formula such as "y ~ x", for adding to a plot."""
    model, pars = read_plot_formula(formula, data, subset, pars)
    if model.response is None or len(model.predictors) > 1:
        raise RError(f"the formula {formula!r} must have one variable on each side")
    if not len(model.predictors):
        return model.response, None, pars
    return model.predictors.elements[0], model.response, pars


def at_formula(draw: Callable[..., None]) -> Callable[..., None]:
    """The formula method of a function that adds to a plot at some x and y."""

    def with_formula(formula: str, data: Any = None, *, subset: Any = None, **pars: Any) -> None:
        x, y, pars = formula_xy(formula, data, subset, pars)
        draw(x, y, **pars)

    return with_formula


@export
def xy_coords(
    x: Any, y: Any = None, xlab: Any = None, ylab: Any = None, log: Any = None, recycle: bool = False
) -> List:
    """The `x` and `y` that a plotting function would draw, and their labels."""
    given = {"xlab": xlab, "ylab": ylab, "log": log}
    xlab, ylab, log = ("" if text is None else as_text(text, name) for name, text in given.items())
    xy = read_xy(x, y, xlab, ylab, recycle).on_log_axes(("x" in log, "y" in log))
    return List({"x": xy.x, "y": xy.y, "xlab": xy.xlab or None, "ylab": xy.ylab or None})


def _from_one(x: Any, text: str) -> Coordinates:
    value = as_value(x)
    columns: Sequence[tuple[str, Any]]
    if isinstance(value, DataFrame):
        columns = value.spread_columns()
    elif isinstance(value, Array) and value.ndim == 2:
        names = value.dimnames[1]
        columns = [
            (f"{text}[,{j + 1}]" if names is None else names[j], Vector(column))
            for j, column in enumerate(value.data.T[:2])
        ]
    elif isinstance(value, List):
        fields = dict(value.named_elements())
        if not {"x", "y"} <= fields.keys():
            raise RStops("'x' is a list, so it must have the elements 'x' and 'y'")
        columns = [(f"{text}${name}", fields[name]) for name in "xy"]
    elif isinstance(value, Vector) and value.r_type == "complex":
        columns = [(f"Re({text})", Vector(value.flat.real)), (f"Im({text})", Vector(value.flat.imag))]
    else:
        columns = [(text, value)]
    if not columns:
        raise RError("'x' has no columns")
    if len(columns) > 1:
        return read_xy(columns[0][1], columns[1][1], columns[0][0], columns[1][0])
    heights = numbers(columns[0][1], "x")
    if "ts" in value.r_class:
        return Coordinates(numbers(time(value), "x"), heights, "Time", columns[0][0])
    return Coordinates(
        np.arange(1.0, len(heights) + 1), heights, "Index", columns[0][0], (None, _moment(columns[0][1]))
    )
