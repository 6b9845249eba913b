"""Screens: parts of a page that can be drawn in, and divided again, in any order."""

from __future__ import annotations

import weakref
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rlike.graphics.engine.device import Device
from rlike.graphics.engine.devices import current_device
from rlike.graphics.engine.inputs import numbers
from rlike.graphics.engine.par import changed_parameters, par
from rlike.graphics.engine.window import plot_new
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.values import Integer, RError, Vector
from rlike.values.inputs import as_count, numeric_matrix


@dataclass
class _Screens:
    """Each screen's left, right, bottom and top, as shares of the page."""

    places: dict[int, Floats] = field(default_factory=dict)
    current: int = 0


_of_device: weakref.WeakKeyDictionary[Device, _Screens] = weakref.WeakKeyDictionary()


def _screens() -> _Screens:
    return _of_device.setdefault(current_device(), _Screens())


def _listed(numbers: Any) -> Any:
    return Vector(np.array([*numbers], dtype=np.int32)) if numbers else False


def _choose(number: Any, argument: str = "n") -> int:
    screens, chosen = _screens(), as_count(number, argument)
    if chosen not in screens.places:
        raise RError(f"there is no screen {chosen}: see split_screen()")
    screens.current = chosen
    par(fig=screens.places[chosen], new=True)
    return Integer(chosen)


@export(prints=True)
def split_screen(figs: Any = None, screen: Any = None) -> Any:
    """Divide the page, or a screen, and give the numbers of the new screens.

    `figs` is the rows and columns, or a matrix with each screen's left, right, bottom and top.
    """
    screens = _screens()
    if figs is None:
        return _listed(screens.places)
    parts = numeric_matrix(figs, "figs", vector_as_row=True).data
    if parts.shape == (1, 2):
        rows, columns = (as_count(each, "figs", 1, 200) for each in parts[0])
        cells = np.array([(j, j + 1, rows - i - 1, rows - i) for i in range(rows) for j in range(columns)])
        parts = cells / (columns, columns, rows, rows)
    if parts.shape[1] != 4 or not len(parts) or not ((parts >= 0) & (parts <= 1)).all():
        raise RError("'figs' must be two counts, or have 4 columns of numbers from 0 to 1")
    if screens.places:
        left, right, bottom, top = screens.places[
            _choose(screens.current if screen is None else screen, "screen")
        ]
        parts = parts * np.repeat([right - left, top - bottom], 2) + np.repeat([left, bottom], 2)
    else:
        par(fig=(0, 1, 0, 1))
        with changed_parameters(mar=(0, 0, 0, 0)):
            plot_new()
    new = dict(enumerate(parts, max(screens.places, default=0) + 1))
    screens.places |= new
    _choose(min(new))
    return _listed(new)


@export(invisible=True)
def screen(n: Any) -> int:
    """Send the next plot to a screen."""
    return _choose(n)


@export(invisible=True)
def close_screen(n: Any = None, all_screens: bool = False) -> Any:
    """Forget some screens, or all. Gives those that are left, if any."""
    screens = _screens()
    for number in list(screens.places) if all_screens else numbers(n, "n").tolist():
        screens.places.pop(number, None)
    if not screens.places:
        par(fig=(0, 1, 0, 1), new=False)
        return None
    if screens.current not in screens.places:
        _choose(min(screens.places))
    return _listed(screens.places)
