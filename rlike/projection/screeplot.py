"""The variances of principal components, as bars or a line."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.plots.barplot import barplot
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.axes import axis
from rlike.language import export, method
from rlike.language.call_sites import argument_text
from rlike.projection.prcomp import Prcomp
from rlike.projection.princomp import Princomp
from rlike.values import List, RError, Vector, as_atomic, as_value
from rlike.values.inputs import as_choice, as_count, numeric_vector


@export(invisible=True, quoting=True, generic=True)
def screeplot(x: Any, npcs: Any = None, type: Any = "barplot", main: Any = None, **pars: Any) -> None:
    """Plot the variances of the first `npcs` components, by default 10, as a "barplot" or as "lines".

    `plot(fit)` does the same.

    >>> screeplot(prcomp(USArrests, scale=True), type="lines")
    """
    variances = _leading_variances(x, npcs)
    pars = {"main": _title(main), "ylab": "Variances"} | pars
    if as_choice(type, "type", ("barplot", "lines")) == "barplot":
        barplot(variances, **pars)
        return
    places = np.arange(1, len(variances) + 1)
    pars.setdefault("xlab", "")
    pars.setdefault("axes", False)
    plot(places, variances, type="b", **pars)
    axis(2)
    axis(1, at=places, labels=True if variances.r_names is None else variances.r_names)


@method(plot, Prcomp, Princomp)
def _plot(x: Any, main: Any = None, **options: Any) -> None:
    """The `plot` method of principal components: the scree plot, titled with the user's name for the fit."""
    screeplot(x, main=_title(main), **options)


def _title(main: Any) -> Any:
    return argument_text("x") if main is None else main


def _leading_variances(x: Any, npcs: Any) -> Vector:
    fit = as_value(x)
    if not isinstance(fit, List) or fit.field_position("sdev") is None:
        raise RError("'x' must have a field 'sdev', as the results of prcomp and princomp do")
    sdev = as_atomic(fit.sdev, "x$sdev")
    count = min(10, len(sdev)) if npcs is None else as_count(npcs, "npcs", 1)
    if count > len(sdev):
        raise RError(f"'npcs' is {count}, but there are only {len(sdev)} components")
    return Vector(numeric_vector(sdev, "x$sdev") ** 2, sdev.r_names).take(np.arange(count))
