"""How a series, such as a Markov chain, is correlated with its own past and with another's."""

from __future__ import annotations

import itertools
import math
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.base.series.ts import clock_of
from rlike.base.text.pasting import single_quoted
from rlike.graphics.engine.inputs import default, overridden
from rlike.graphics.engine.par import changed_parameters
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.shapes import abline
from rlike.language import export, method
from rlike.language.call_sites import argument_text
from rlike.language.generics import render
from rlike.numeric.arrays import Floats
from rlike.printing.cells import cells, padded
from rlike.printing.layouts import matrix_layout
from rlike.stats.distributions import pchisq, qnorm
from rlike.stats.inference.htest import HypothesisTest, labelled
from rlike.values import Array, DataFrame, Integer, Record, RError, RStops, Vector, as_value, warn
from rlike.values.inputs import as_choice, as_count, as_digits, as_finite, numeric_matrix
from rlike.values.types import storage

_TITLES = {
    "correlation": ("Autocorrelations", "ACF"),
    "covariance": ("Autocovariances", "ACF (cov)"),
    "partial": ("Partial autocorrelations", "Partial ACF"),
}


class Autocorrelations(Record):
    """`acf[k, i, j]` relates series `i` to series `j` at the time `lag[k, i, j]` before."""

    R_CLASS = ("acf",)
    acf: Array
    type: str
    n_used: int
    lag: Array
    series: str
    snames: Vector | None


def _series(x: Any, na_action: Any = None, argument: str = "x") -> tuple[Floats, Any, float]:
    """The columns, their names, and the observations in a unit of time."""
    given = x if na_action is None else as_function(na_action, "na_action")(x)
    matrix = numeric_matrix(given, argument)
    if not matrix.data.size or na_action is None and np.isnan(matrix.data).any():
        raise RError(f"'{argument}' needs values, with none missing unless 'na_action' is na.pass")
    per_unit = 1 if isinstance(as_value(given, copy=False), DataFrame) else clock_of(given).frequency
    return matrix.data, matrix.column_names, per_unit


@np.errstate(all="ignore")
def _lagged_products(x: Floats, lag_max: Any, is_scaled: bool, demean: bool = True) -> Floats:
    n, width = x.shape
    last = max(int(10 * math.log10(n / width)), 0) if lag_max is None else as_count(lag_max, "lag_max")
    is_known = ~np.isnan(x)
    x, known = np.where(is_known, x - demean * np.nansum(x, 0) / is_known.sum(0), 0), is_known * 1.0
    lags = range(min(last, n - 1) + 1)
    sums = np.array([x[k:].T @ x[: n - k] / (known[k:].T @ known[: n - k] + k) for k in lags])
    spread = np.sqrt(np.diag(sums[0]))
    return np.clip(sums / np.outer(spread, spread), -1, 1) if is_scaled else sums


def _result(values: Floats, kind: str, n: int, lags: Floats, series: str, names: Any) -> Autocorrelations:
    fields = {"acf": Array(values), "type": kind, "n.used": Integer(n), "lag": Array(lags), "series": series}
    return Autocorrelations(fields | {"snames": None if names is None else Vector(storage.strings(names))})


def _drawn(result: Autocorrelations, is_wanted: bool, pars: dict[str, Any]) -> Autocorrelations:
    if is_wanted:
        _plot(result, **pars)
    elif pars:
        warn(f"nothing is drawn, so '{next(iter(pars))}' has no effect")
    return result


def _partial(correlations: Floats) -> Floats:
    """The recursion of Durbin (1960), The fitting of time-series models."""
    weights, partial = np.empty(0), []
    for k in range(1, len(correlations)):
        past = correlations[1:k]
        partial.append(last := (correlations[k] - weights @ past[::-1]) / (1 - weights @ past))
        weights = np.append(weights - last * weights[::-1], last)
    return np.array(partial)


@export(quoting=True, invisible=True, shown_for=("plot=FALSE",))
def acf(
    x: Any, lag_max: Any = None, type: Any = "correlation", plot: bool = True, na_action: Any = None,
    demean: bool = True, **pars: Any,
) -> Autocorrelations:  # fmt: skip
    """The correlation of a series with itself at each lag, or that of each pair of columns.

    Args:
        lag_max: The last lag, by default 10 log10(rows / columns).
        type: "correlation", "covariance" or, for one series, "partial".
        pars: For the plot: `ci`, the coverage of the band for white noise, `ci_col`, and those of `plot`.

    >>> round(acf(rlike.lh, 2, plot=False).acf[:, 1, 1], 3)
    [1] 1.000 0.576 0.182
    """
    kind, (data, names, per_unit) = as_choice(type, "type", list(_TITLES)), _series(x, na_action)
    values = _lagged_products(data, lag_max, kind != "covariance", demean)
    signs = np.where(np.tri(data.shape[1], k=-1), -1, 1)
    lags = np.multiply.outer(np.arange(len(values)), signs) / per_unit
    if kind == "partial":
        if data.shape[1] > 1 or len(values) < 2:
            raise RStops("partial autocorrelations need one series, and a 'lag_max' of at least 1")
        with np.errstate(all="ignore"):
            values, lags = _partial(values.ravel())[:, None, None], lags[1:]
    return _drawn(_result(values, kind, len(data), lags, argument_text("x"), names), plot, pars)


@export(quoting=True, invisible=True, shown_for=("plot=FALSE",))
def pacf(
    x: Any, lag_max: Any = None, plot: bool = True, na_action: Any = None, **pars: Any
) -> Autocorrelations:
    """The correlation at each lag that the shorter lags leave unexplained."""
    result = acf(x, lag_max, "partial", False, na_action)
    result.series = argument_text("x")
    return _drawn(result, plot, pars)


@export(quoting=True, invisible=True, shown_for=("plot=FALSE",))
def ccf(
    x: Any, y: Any, lag_max: Any = None, type: Any = "correlation", plot: bool = True, **pars: Any
) -> Autocorrelations:
    """The correlation of `x` at time t + lag with `y` at time t."""
    kind = as_choice(type, "type", ("correlation", "covariance"))
    (first, _, per_unit), (second, _, _) = _series(x), _series(y, None, "y")
    if first.shape[1] > 1 or first.shape != second.shape or clock_of(x) != clock_of(y):
        raise RError("'x' and 'y' must be single series over the same times: see window()")
    both = _lagged_products(np.hstack([first, second]), lag_max, kind == "correlation")
    values = np.append(both[:0:-1, 1, 0], both[:, 0, 1])[:, None, None]
    lags = np.arange(1 - len(both), len(both))[:, None, None] / per_unit
    name = f"{argument_text('x')} & {argument_text('y')}"
    return _drawn(_result(values, kind, len(first), lags, "X", [name]), plot, pars)


def _names(x: Autocorrelations) -> list[str]:
    return [f"Series {j + 1}" for j in range(x.acf.shape[1])] if x.snames is None else list(x.snames)


@method(render, Autocorrelations)
def _render(x: Autocorrelations, digits: Any = 3) -> str:
    title = f"\n{_TITLES[x.type][0]} of series {single_quoted(x.series)}, by lag\n\n"
    shown, names = as_digits(digits, minimum=1), _names(x)
    values = x.acf.doubles() if x.type == "covariance" else np.round(x.acf.doubles(), shown)
    lags = np.reshape(padded(cells(x.lag.doubles().ravel(), 3)), values.shape)
    if len(names) == 1:
        labels = [lag.strip() for lag in lags.ravel().tolist()]
        return title + render(Vector(values.ravel(), labels), digits=shown)
    texts = np.reshape(padded(cells(values.ravel(), shown)), values.shape)
    for j, name in enumerate(names):
        columns = [list(map("{} ({})".format, texts[:, i, j], lags[:, i, j])) for i in range(len(names))]
        title += (
            f", , {name}\n\n{matrix_layout(columns, len(lags), [''] * len(lags), names, justify='left')}\n"
        )
    return title


@method(plot, Autocorrelations)
def _plot(x: Autocorrelations, ci: Any = 0.95, ci_col: Any = "blue", ylim: Any = None, **pars: Any) -> None:
    values, lags, names = x.acf.doubles(), x.lag.doubles(), _names(x)
    reach = qnorm((1 + as_finite(ci, "ci", 0, 1)) / 2) / math.sqrt(x.n_used) * (x.type != "covariance")
    band = [-reach, reach] if reach else []
    heights = np.append(values[np.isfinite(values)], band)
    limits = default(ylim, [heights.min(), heights.max()] if len(heights) else [-1, 1])
    with changed_parameters(
        **{"mfrow": values.shape[1:], "mar": (3.2, 2.4, 3, 0.8)} if len(names) > 1 else {}
    ):
        for i, j in itertools.product(range(len(names)), repeat=2):
            own = names[i] if i == j else f"{names[i]} & {names[j]}"
            main = f"Series  {x.series}" if x.snames is None and len(names) == 1 else own
            usual = {"type": "h", "xlab": "Lag", "ylab": _TITLES[x.type][1], "main": main}
            plot(lags[:, i, j], values[:, i, j], ylim=limits, **overridden(usual, pars))
            abline(h=0)
            abline(h=band, col=ci_col, lty=2)


@export(quoting=True)
def Box_test(x: Any, lag: Any = 1, type: Any = "Box-Pierce", fitdf: Any = 0) -> HypothesisTest:
    """Test that the first autocorrelations are all zero: Box and Pierce (1970), or Ljung and Box (1978)."""
    is_ljung, (data, _, _) = as_choice(type, "type", ("Box-Pierce", "Ljung-Box")) == "Ljung-Box", _series(x)
    if data.shape[1] > 1 or len(data) < 2:
        raise RError("'x' must be one series of at least 2 values")
    n, last = len(data), as_count(lag, "lag", 1, len(data) - 1)
    weights = (n + 2) / (n - np.arange(1, last + 1)) if is_ljung else 1
    statistic = n * (weights * _lagged_products(data, last, True).ravel()[1:] ** 2).sum()
    df = last - as_finite(fitdf, "fitdf")
    return HypothesisTest(
        {
            "statistic": labelled({"X-squared": statistic}),
            "parameter": labelled({"df": df}),
            "p.value": pchisq(statistic, df, lower_tail=False),
            "method": "Box-Ljung test" if is_ljung else "Box-Pierce test",
            "data.name": argument_text("x"),
        }
    )
