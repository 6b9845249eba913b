"""Pictures of an autoencoder: its training, its codes, and the curve or surface that it fits."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.graphics.engine.inputs import overridden
from rlike.graphics.plots.pairs import pairs
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.points_lines import lines, points
from rlike.language import method
from rlike.numeric.arrays import Floats
from rlike.projection.autoencoder import Autoencoder, decoded
from rlike.values import RError
from rlike.values.inputs import as_choice, as_texts, numeric_vector

_PICTURES = ("loss", "code", "fit")


@method(plot, Autoencoder)
def _plot(x: Autoencoder, what: Any = _PICTURES, dimens: Any = None, **pars: Any) -> None:
    """Draw each of `what`: the "loss" in training, the "code" of each row, and the "fit" through the data.

    The fit is seen in the two columns that `dimens` numbers, by default the first two.
    """
    pictures = [as_choice(name, "what", _PICTURES) for name in as_texts(what, "what")]
    if dimens is not None and "fit" not in pictures:
        raise RError("'dimens' picks the columns in which the \"fit\" is seen, but 'what' leaves that out")
    for picture in pictures:
        if picture == "loss":
            usual = overridden({"type": "l", "log": "y", "xlab": "Pass over the data", "ylab": "Loss"}, pars)
            plot(np.arange(1, len(x.loss) + 1), x.loss, **usual)
        elif picture == "code":
            _plot_codes(x, pars)
        else:
            _plot_fit(x, _two_columns(dimens, x.data.shape[1]), pars)


def _plot_codes(fit: Autoencoder, pars: dict[str, Any]) -> None:
    code = fit.code.doubles()
    if code.shape[1] == 1:
        plot(np.arange(1, len(code) + 1), code[:, 0], **overridden({"xlab": "Index", "ylab": "Code1"}, pars))
    else:
        (plot if code.shape[1] == 2 else pairs)(fit.code, **pars)


def _two_columns(dimens: Any, width: int) -> list[int]:
    chosen = [1, 2] if dimens is None else numeric_vector(dimens, "dimens").tolist()
    if len(chosen) != 2 or not all(column in range(1, width + 1) for column in chosen):
        raise RError(f"'dimens' must be the numbers of two of the {width} columns")
    return [int(column) - 1 for column in chosen]


def _plot_fit(fit: Autoencoder, columns: list[int], pars: dict[str, Any]) -> None:
    names, code = fit.data.dimnames[1], fit.code.doubles()
    xlab, ylab = (f"Column {j + 1}" if names is None else names[j] for j in columns)
    plot(*fit.data.doubles()[:, columns].T, **overridden({"xlab": xlab, "ylab": ylab, "col": "grey50"}, pars))
    if code.shape[1] > 2:
        points(*decoded(fit, code)[:, columns].T, col=2, pch=20)
        return
    for path in _grid_lines(code):
        lines(*decoded(fit, path)[:, columns].T, col=2, lwd=3 - code.shape[1])


def _grid_lines(code: Floats) -> list[Floats]:
    """Straight paths through the codes of one or two dimensions, each as long as the codes near it reach."""
    if code.shape[1] == 1:
        return [np.linspace(code.min(), code.max(), 400)[:, None]]
    paths = []
    for fixed in (0, 1):
        levels, gap = np.linspace(code[:, fixed].min(), code[:, fixed].max(), 11, retstep=True)
        for level in levels:
            near = code[np.abs(code[:, fixed] - level) <= gap, 1 - fixed]
            if len(near):
                along = np.linspace(near.min(), near.max(), 50)[:, None]
                paths.append(np.insert(along, fixed, level, axis=1))
    return paths
