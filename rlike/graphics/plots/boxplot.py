"""Box plots."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlike.base.frames.grouping import split
from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.inputs import (
    Pars,
    default,
    element,
    finite_range,
    for_frame,
    number,
    numbers,
    overridden,
    recycle,
    typed,
    without,
)
from rlike.graphics.engine.marks import draw_polygons, draw_segments, draw_symbols
from rlike.graphics.engine.window import start_plot
from rlike.graphics.primitives.axes import axis, box, draw_titles
from rlike.graphics.primitives.time_axes import time_axis
from rlike.language import export, method
from rlike.language.matching import named
from rlike.modelling.model_frame import read_formula
from rlike.numeric.arrays import Floats
from rlike.numeric.statistics.whiskers import whiskers
from rlike.values import Array, Integer, List, RError, Vector, as_value, warn
from rlike.values.inputs import as_flag, as_keywords, numeric_matrix, numeric_vector
from rlike.values.interop.from_python import as_atomic
from rlike.values.spelling import python_name
from rlike.values.times.classes import Moment
from rlike.values.types import storage

Groups = list[tuple[str, Vector]]

_PARTS = ("box", "med", "whisk", "staple", "out")
# R's parameters for the parts of a box, such as medlwd and outpch.
_PART_STYLES = (
    *(part + style for part in _PARTS for style in ("lty", "lwd", "col") if part + style != "outlty"),
    *("outpch", "outcex", "outbg", "boxfill", "boxwex", "staplewex"),
)


@export(generic=True, invisible=True, quoting=True, masks=("subset",), shown_for=("plot=FALSE",))
def boxplot(x: Any, *others: Any, **options: Any) -> List:
    """Draw a box for each vector, column, list element, or group of a formula such as "y ~ g".

    Takes R's `range`, `width`, `varwidth`, `notch`, `outline`, `names`, `plot`, `border`, `col`, `log`,
    `horizontal`, `add`, `at`, styles such as `boxwex` and `outpch`, and the arguments of `plot`.
    Returns the `stats`, `n`, `conf`, `out`, `group` and `names` of the boxes.

    >>> boxplot("Sepal.Width ~ Species", iris).out
    [1] 2.3
    """
    options = {python_name(name): value for name, value in options.items()}
    options |= {python_name(each.name): each.value for each in others if isinstance(each, named)}
    unnamed = [each for each in others if not isinstance(each, named)]
    return boxplot_groups(as_groups(List([x, *unnamed]) if unnamed else x), **options)


@method(boxplot, str)
def _boxplot_formula(
    formula: str, data: Any = None, *, subset: Any = None, na_action: Any = None, drop: bool = False,
    sep: str = ".", **options: Any,
) -> List:  # fmt: skip
    groups, titles = formula_groups(formula, data, subset, na_action, sep)
    titles = titles[::-1] if options.get("horizontal") else titles
    kept = [(name, values) for name, values in groups if len(values) or not drop]
    return boxplot_groups(kept, **overridden(dict(zip(("xlab", "ylab"), titles)), options))


@export(r_name="boxplot.stats")
@typed
def boxplot_stats(x: Any, coef: float = 1.5, do_conf: bool = True, do_out: bool = True) -> List:
    """The whisker ends, hinges and median of `x`, with its notch and outliers."""
    summary = whiskers(numeric_vector(x, "x"), number(coef, "coef", 0))
    outliers = as_atomic(x).take(np.flatnonzero(summary.is_outlier)) if do_out else Vector(np.empty(0))
    notch = _with_na(summary.notch) if do_conf else None
    return List({"stats": _with_na(summary.stats), "n": Integer(summary.n), "conf": notch, "out": outliers})


def as_groups(x: Any) -> Groups:
    """A list's elements, a matrix's columns or one vector, each with its name or number."""
    value = as_value(x)
    if isinstance(value, Array) and value.ndim == 2:
        matrix = numeric_matrix(value)
        value = List(map(Vector, matrix.data.T), matrix.column_names)
    elements = list(value.named_elements()) if isinstance(value, List) else [("", value)]
    is_named = any(name for name, _ in elements)
    return [
        (name if is_named else str(i), _group(each, name or "x"))
        for i, (name, each) in enumerate(elements, 1)
    ]


def _group(x: Any, name: str) -> Vector:
    """Numbers, but dates and times stay what they are, for their axis."""
    return x if isinstance(x, Moment) else Vector(numbers(x, name), as_value(x).r_names)


def formula_groups(
    formula: str, data: Any, subset: Any, na_action: Any, sep: str = "."
) -> tuple[Groups, list[str]]:
    """The response of a formula split by its factors, and the titles of the factors and the response."""
    model = read_formula(formula, data, subset, na_action)
    if model.response is None or not len(model.predictors):
        raise RError(f"the formula {formula!r} needs values on its left and groups on its right")
    response = model.response
    values = response if isinstance(response, Moment) else numeric_vector(response, model.response_label)
    groups = split_by(values, model.predictors.elements, sep)
    return groups, [" : ".join(model.predictors.column_names()), model.response_label]


def split_by(values: Floats | Vector, by: Sequence[Any], sep: str = ".") -> Groups:
    """Values for each combination of the levels of some factors, with the first changing fastest."""
    if any(len(each) != len(values) for each in by):
        raise RError("the values and their groups differ in length")
    return list(split(values, List(by), sep=sep).named_elements())


@typed
def boxplot_groups(
    groups: Groups,
    range: float = 1.5,
    names: Any = None,
    plot: bool = True,
    col: Any = "lightgray",
    **options: Any,
) -> List:
    """Summarise groups, and draw them with `bxp`."""
    if not groups:
        raise RError("there are no groups to draw")
    summaries = [whiskers(values.doubles(), number(range, "range", 0)) for _, values in groups]
    outliers = [values.take(np.flatnonzero(each.is_outlier)) for (_, values), each in zip(groups, summaries)]
    out_names = [name for each in outliers for name in default(each.r_names, [""] * len(each))]
    result = List(
        {
            "stats": Array(_with_na(np.column_stack([each.stats for each in summaries]))),
            "n": np.array([each.n for each in summaries], dtype=float),
            "conf": Array(_with_na(np.column_stack([each.notch for each in summaries]))),
            "out": Vector(
                np.concatenate([each.data for each in outliers]), out_names if any(out_names) else None
            ),
            "group": np.repeat(np.arange(1.0, len(groups) + 1), [len(each) for each in outliers]),
            "names": default(names, [name for name, _ in groups]),
        }
    )
    if plot and isinstance(times := groups[0][1], Moment) and as_flag(options.get("axes", True), "axes"):
        side = 2 - as_flag(options.get("horizontal", False), "horizontal")
        without_axis: dict[str, Any] = {"boxfill": col, **options, "xy"[side - 1] + "axt": "n"}
        bxp(result, **without_axis)
        time_axis(side, times, **for_frame(Canvas.known(options)))
    elif plot:
        bxp(result, **{"boxfill": col} | options)
    return result


@export(invisible=True)
@typed
def bxp(
    z: Any, notch: bool = False, width: Any = None, varwidth: bool = False, outline: bool = True,
    notch_frac: float = 0.5, log: str = "", border: Any = None, pars: Any = None,
    frame_plot: bool | None = None, horizontal: bool = False, add: bool = False, at: Any = None,
    show_names: bool | None = None, axes: bool = True, ax: Any = None, **others: Any,
) -> Vector:  # fmt: skip
    """Draw the boxes that `boxplot` has summarised, and return where they stand."""
    z = as_value(z)
    if not isinstance(z, List):
        raise RError("'z' must be a result of boxplot()")
    others = as_keywords(pars, "pars") | others | {"ax": ax}
    general = without(others, *_PART_STYLES)
    stats, notches = numeric_matrix(z.stats, "stats").data, numeric_matrix(z.conf, "conf").data
    n, outliers = stats.shape[1], numbers(z.out, "out")
    places = np.arange(1.0, n + 1) if at is None else numbers(at, "at", n)
    if not add:
        reach = np.concatenate([stats.ravel(), outliers if outline else [], notches.ravel() if notch else []])
        ylim = finite_range(reach, "x") if others.get("ylim") is None else others["ylim"]
        xlim = default(others.get("xlim"), (places.min() - 0.5, places.max() + 0.5))
        across, up = (ylim, xlim) if horizontal else (xlim, ylim)
        start_plot(across, up, general, log)
    if notch and ((notches[0] < stats[1]) | (notches[1] > stats[3])).any():
        warn("some notches reach beyond the hinges: consider notch=False")
    halves = _half_widths(
        places, width, np.sqrt(numbers(z.n, "n")) if varwidth else None, others.get("boxwex")
    )
    styles, common = _part_styles(others, border), Canvas.known(general) | {"ax": ax}
    for i in np.flatnonzero(~np.isnan(stats).any(axis=0)).tolist():
        style = {name: element(value, i) for name, value in styles.items()}
        waist = (notches[:, i], notch_frac) if notch else (stats[[2, 2], i], 1)
        own = outliers[numbers(z.group, "group") == i + 1] if outline else np.empty(0)
        _draw_box(places[i], halves[i], stats[:, i], waist, own, horizontal, style, common)
    if axes:
        if default(show_names, n > 1):
            axis(1 + bool(horizontal), at=places, labels=z.names, **for_frame(general))
        axis(2 - bool(horizontal), **for_frame(general))
    draw_titles(general)
    if default(frame_plot, axes):
        box(**for_frame(general))
    return Vector(places)


def _with_na(values: Floats) -> Floats:
    return storage.with_na(values.copy(), np.isnan(values))


def _half_widths(places: Floats, width: Any, roots: Floats | None, boxwex: Any) -> Floats:
    n = len(places)
    spacing = float(np.quantile(np.diff(np.sort(places)), 0.1)) if n > 1 else 1
    relative = numbers(width, "width", n) if width is not None else roots
    if relative is not None and width is not None and not 0 < relative.max() < np.inf:
        raise RError("'width' must hold finite numbers, some of them positive")
    shares = np.full(n, 0.5 if n == 1 else 1) if relative is None else relative / relative.max()
    return np.asarray(shares * recycle(numbers(default(boxwex, 0.8 * spacing), "boxwex"), n, "'boxwex'") / 2)


def _part_styles(given: Pars, border: Any) -> Pars:
    par = Canvas({}).par
    lty, lwd = given.get("lty"), default(given.get("lwd"), par["lwd"])
    common = {"lty": lty, "lwd": lwd, "col": default(border, par["fg"])}
    usual = {part + name: value for part in _PARTS for name, value in common.items()}
    usual |= {"whisklty": default(lty, "dashed"), "medlwd": 3 * numbers(lwd, "lwd"), "staplewex": 0.5}
    usual |= {"boxfill": None} | {"out" + name: given.get(name) for name in ("pch", "cex", "bg")}
    return usual | {name: value for name, value in given.items() if name in _PART_STYLES}


def _draw_box(
    place: float, half: float, stats: Floats, waist: tuple[Floats, float], outliers: Floats, horizontal: bool,
    style: Pars, pars: Pars,
) -> None:  # fmt: skip
    """One box. `waist` is where its notch begins and ends, and how much of its width the notch leaves."""

    def canvas_for(part: str, **more: Any) -> Canvas:
        own = {name: style.get(part + name) for name in ("lty", "lwd", "col", "pch", "cex", "bg")}
        return Canvas(pars | own | more)

    def points(offsets: Any, levels: Any) -> Floats:
        across, up = np.broadcast_arrays(place + half * np.asarray(offsets), np.asarray(levels))
        return canvas.placed(up, across) if horizontal else canvas.placed(across, up)

    canvas, (low, lower, median, upper, high) = canvas_for("box"), stats
    (notch_start, notch_end), narrow = waist
    side, levels = np.array([1, 1, narrow, 1, 1]), np.array([lower, notch_start, median, notch_end, upper])
    outline = points(np.append(side, -side), np.append(levels, levels[::-1]))
    draw_polygons(canvas, [outline], canvas.colours(style["boxfill"]), canvas.colours(style["boxcol"]))
    draw_segments(canvas_for("med", lend="butt"), points([[-narrow, narrow]], median))
    draw_segments(canvas_for("whisk"), points(0, [[low, lower], [high, upper]]))
    staple = number(style["staplewex"], "staplewex")
    draw_segments(canvas_for("staple"), points([-staple, staple], [[low], [high]]))
    if len(outliers):
        draw_symbols(canvas_for("out"), points(0, outliers))
