"""Quantile-quantile plots."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.shapes import abline
from rlike.language import export
from rlike.language.call_sites import argument_text
from rlike.numeric.arrays import Ints
from rlike.numeric.execution.memory import require_memory
from rlike.stats.distributions import qnorm
from rlike.stats.quantile import quantile, quantile_type
from rlike.values import List, RError, RStops, Vector, as_atomic, as_value
from rlike.values.inputs import as_flag, as_number, numeric_vector, one_for_each, refuse_arguments


@export
def ppoints(n: Any, a: Any = None) -> Vector:
    """The probabilities (i - a) / (n + 1 - 2a) at which to place n sorted values, or those of a vector n.

    The offset `a` is 3/8 for up to 10 values, and 1/2 for more.

    >>> ppoints(3, a=0)
    [1] 0.25 0.50 0.75
    """
    length = len(as_value(n, copy=False))
    count = length if length > 1 else as_number(n, "n")
    offset = (3 / 8 if count <= 10 else 1 / 2) if a is None else as_number(a, "a")
    require_memory(2 * count, f"n = {count:g} probabilities")
    with np.errstate(all="ignore"):
        return Vector((np.arange(1, int(max(count, 0)) + 1) - offset) / (count + 1 - 2 * offset))


@export(invisible=True, generic=True)
def qqnorm(
    y: Any, ylim: Any = None, main: Any = "Normal Q-Q Plot", xlab: Any = "Theoretical Quantiles",
    ylab: Any = "Sample Quantiles", plot_it: Any = True, datax: Any = False, **parameters: Any,
) -> List:  # fmt: skip
    """Plot a sample against normal quantiles, and return the points (x, y) in the order of the data.

    With `datax=True` the sample runs across, and `ylim` and `ylab` go with it.

    >>> qqnorm(c(30, 10, 20), plot_it=False).x
    [1]  0.8694238 -0.8694238  0.0000000
    """
    sample = as_atomic(y, "y")
    values, order = numeric_vector(sample, "y"), _order_of_known(sample, "y")
    scores = values.copy()
    scores[order] = qnorm(ppoints(len(order))).data
    theory = Vector(scores)
    across = as_flag(datax, "datax")
    if as_flag(plot_it, "plot_it"):
        if across:
            plot(values, scores, main=main, xlab=ylab, ylab=xlab, **({"xlim": ylim} | parameters))
        else:
            plot(scores, values, main=main, xlab=xlab, ylab=ylab, ylim=ylim, **parameters)
    return List({"x": sample, "y": theory} if across else {"x": theory, "y": sample})


@export(invisible=True)
def qqline(
    y: Any,
    datax: Any = False,
    distribution: Callable[[Any], Any] = qnorm,
    probs: Any = (0.25, 0.75),
    qtype: Any = 7,
    **parameters: Any,
) -> None:
    """Add the line through two quantiles, by default the quartiles, of a sample and a distribution.

    `distribution` is a quantile function, such as `lambda p: qchisq(p, df=3)`.
    """
    p = Vector(one_for_each(probs, "probs", 2, "points").copy())
    if not callable(distribution):
        raise RError("'distribution' must be a quantile function")
    up = quantile(numeric_vector(y, "y"), p, na_rm=True, type=quantile_type(qtype, "qtype")).doubles()
    across = one_for_each(distribution(p), "distribution", 2, "probabilities")
    if as_flag(datax, "datax"):
        across, up = up, across
    with np.errstate(all="ignore"):
        slope = (up[1] - up[0]) / (across[1] - across[0])
    if not np.isfinite(slope):
        raise RError("the quantiles of 'y' and 'distribution' at 'probs' give no line with a finite slope")
    abline(float(up[0] - slope * across[0]), float(slope), **parameters)


@export(invisible=True, quoting=True)
def qqplot(
    x: Any, y: Any, plot_it: Any = True, xlab: Any = None, ylab: Any = None, *, conf_level: Any = None,
    conf_args: Any = None, **parameters: Any,
) -> List:  # fmt: skip
    """Plot two samples' sorted values against each other, and return the points (x, y).

    The longer sample is thinned by interpolation. Confidence bands are not supported.
    """
    refuse_arguments("qqplot", conf_level=conf_level is not None, conf_args=conf_args is not None)
    samples = {"x": as_atomic(x, "x"), "y": as_atomic(y, "y")}
    across, up = (sample.take(_order_of_known(sample, name)) for name, sample in samples.items())
    count = min(len(across), len(up))
    across, up = _thinned(across, count), _thinned(up, count)
    if as_flag(plot_it, "plot_it"):
        xlab = argument_text("x") if xlab is None else xlab
        ylab = argument_text("y") if ylab is None else ylab
        plot(across, up, xlab=xlab, ylab=ylab, **parameters)
    return List({"x": across, "y": up})


def _order_of_known(sample: Vector, argument: str) -> Ints:
    values = numeric_vector(sample, argument)
    if not (count := np.count_nonzero(~np.isnan(values))):
        raise RStops(f"'{argument}' has no values that are not missing")
    return np.argsort(values, stable=True)[:count]


def _thinned(ordered: Vector, count: int) -> Vector:
    if len(ordered) == count:
        return ordered
    ranks = np.linspace(1, len(ordered), count)
    return Vector(np.interp(ranks, np.arange(1, len(ordered) + 1), ordered.doubles()))
