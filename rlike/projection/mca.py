"""Multiple correspondence analysis, as in MASS: Venables and Ripley (2002), section 11.4."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.linalg.arguments import failing_as
from rlike.graphics.engine.inputs import element, overridden
from rlike.graphics.plots.eqscplot import eqscplot
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.text import text
from rlike.language import export, method
from rlike.language.call_sites import recorded_call
from rlike.language.code import Language
from rlike.language.generics import predict, render
from rlike.numeric.arrays import Bools
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.linalg import lapack
from rlike.printing.cells import number_cells, padded
from rlike.values import Array, DataFrame, Factor, Integer, Record, RError, RStops, Vector, as_value
from rlike.values.inputs import as_choice, as_count, as_flag, as_texts
from rlike.values.types.vector import numbered_labels


class MultipleCorrespondence(Record):
    """Coordinates of the rows, `rs`, and of the levels, `cs`, of `p` factors. `d` has the singular values."""

    R_CLASS = ("mca",)
    rs: Array
    cs: Array
    fs: Array
    """The weight of each row in placing a further factor."""
    d: Vector
    p: int
    call: Language


@export(package="MASS", quoting=True, rows=("df",), traits=("shows package",))
def mca(df: Any, nf: Any = 2, abbrev: Any = False) -> MultipleCorrespondence:
    """Place the rows of several factors, and their levels, in one picture.

    Args:
        df: A data frame of factors.
        nf: The number of dimensions. The sign of each is arbitrary.
        abbrev: Name a level without its factor.

    Returns:
        A `MultipleCorrespondence`, with `rs`, `cs`, `fs`, `d`, `p` and `call`.

    >>> from rlike import farms
    >>> round(mca(farms).d, 3)
    [1] 0.806 0.745
    """
    frame, is_short = _factors(df, "df"), as_flag(abbrev, "abbrev")
    names = [
        level if is_short else f"{name}.{level}" for name, x in frame.named_elements() for level in x.levels
    ]
    if not (indicators := _indicators(frame, "df")).any(axis=0).all():
        raise RError(
            f"the level '{names[indicators.any(axis=0).argmin()]}' of 'df' is unused: see droplevels"
        )
    p, count = len(frame), as_count(nf, "nf", 1, min(frame.n_rows - 1, len(names) - len(frame)))
    weights = 1 / np.sqrt(p * indicators.sum(axis=0))
    with failing_as("cannot decompose the indicators"):
        left, values, right = lapack.svd(indicators * weights)
    # The first axis is constant.
    kept, axes = slice(1, count + 1), numbered_labels(count)
    labels = (frame.row_labels(), axes)
    return MultipleCorrespondence(
        {
            "rs": Array(left[:, kept] * values[kept] / p, labels),
            "cs": Array((right[kept] * weights).T, (names, axes)),
            "fs": Array(left[:, kept] / values[kept] / p, labels),
            "d": Vector(values[kept]),
            "p": Integer(p),
            "call": recorded_call("mca"),
        }
    )


def _factors(x: Any, argument: str) -> DataFrame:
    frame = as_value(x)
    if not isinstance(frame, DataFrame) or len(frame) < 2 or not all(isinstance(x, Factor) for x in frame):
        raise RStops(f"'{argument}' must be a data frame of two or more factors")
    return frame


def _indicators(frame: DataFrame, argument: str) -> Bools:
    require_memory(4 * frame.n_rows * sum(len(x.levels) for x in frame), f"the indicators of '{argument}'")
    if any(x.is_na().any() for x in frame):
        raise RError(f"'{argument}' has a missing value")
    return np.hstack([x.groups()[:, None] == np.arange(len(x.levels)) for x in frame])


@method(predict, MultipleCorrespondence)
def _predict(object: MultipleCorrespondence, newdata: Any, type: Any = "row") -> Array:
    """The coordinates of new rows, whose factors and levels are those of the fit."""
    as_choice(type, "type", ("row",))
    frame, known = _factors(newdata, "newdata"), as_texts(object.cs.dimnames[0], "object")
    levels = [(level, f"{name}.{level}") for name, x in frame.named_elements() for level in x.levels]
    if len(levels) != len(known) or not all(name in forms for name, forms in zip(known, levels)):
        raise RError("'newdata' must have the factors and levels of the fit, in the same order")
    scores = _indicators(frame, "newdata") @ object.cs.data / object.p
    return Array(scores, (None, object.cs.dimnames[1]))


@method(render, MultipleCorrespondence)
def _render(x: MultipleCorrespondence) -> str:
    values = x.d.doubles()
    correlations, shares = (
        " ".join(padded(number_cells(each)))
        for each in (values.round(3), (100 * values.cumsum() / (x.p - 1)).round(2))
    )
    return (
        f"Call:\n{x.call!r}\n\n"
        f"Multiple correspondence analysis of {x.rs.shape[0]} cases of {int(x.p)} factors\n\n"
        f"Correlations {correlations}  cumulative % explained {shares} \n"
    )


@method(plot, MultipleCorrespondence)
def _plot(x: MultipleCorrespondence, rows: Any = True, col: Any = (1, 2), cex: Any = 1, **pars: Any) -> None:
    """The first two dimensions. `col` and `cex` are for the rows and then the levels."""
    if len(x.d) < 2:
        raise RError("the plot needs two dimensions: fit again with nf=2")
    sides = list(enumerate((x.rs, x.cs)))[not as_flag(rows, "rows") :]
    eqscplot(*x.cs.data[:, :2].T, **overridden({"type": "n", "xlab": "", "ylab": "2"}, pars))
    for i, side in sides:
        text(side.data[:, :2], labels=side.dimnames[0], col=element(col, i), cex=element(cex, i))
