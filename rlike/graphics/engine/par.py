"""Querying and setting graphical parameters, and dividing the page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.device import Device
from rlike.graphics.engine.devices import current_device
from rlike.graphics.engine.inputs import codes_or_texts, default, is_logical, is_text, number, numbers
from rlike.graphics.engine.parameters import DEFAULTS, READ_ONLY, checked
from rlike.graphics.engine.regions import Layout, margins
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.values import NA, Integer, List, RError, Unsupported, Vector, warn
from rlike.values.interop.from_python import as_atomic
from rlike.values.spelling import python_name, suggestion
from rlike.values.types import storage

_CM_PER_INCH = 2.54
# Setting a parameter resets those that would otherwise override it.
_RESETS = {
    "mar": ("mai", "pin", "plt"),
    "mai": ("pin", "plt"),
    "pty": ("pin", "plt"),
    "pin": ("plt",),
    "oma": ("omi", "omd"),
    "omi": ("omd",),
    "fin": ("fig",),
}


@export(invisible=True, shown_for=("names", "no.readonly=TRUE"))
def par(*names: Any, no_readonly: bool = False, **values: Any) -> Any:
    """Query or set graphical parameters. Setting returns the old values, which `par` takes back.

    >>> old = par(mfrow=c(1, 2), las=1)
    >>> par("mfrow")
    [1] 1 2
    >>> _ = par(old)
    """
    device = current_device()
    wanted: list[str] = []
    for given in names:
        if isinstance(given, Mapping):
            values = {**given, **values}
        elif isinstance(given, List) and given.r_names is not None:
            values = {**dict(given.named_elements()), **values}
        elif given is not None:
            wanted.extend(given if isinstance(given, List) else as_atomic(given, "...").texts())
    if not wanted and not values:
        others = {*DEFAULTS, *(() if no_readonly else READ_ONLY)} - {"xlog", "ylog"}
        wanted = ["xlog", "ylog", *sorted(others)]
    before = _current(device, wanted)
    for name, value in values.items():
        # One parameter may change the next, as mfrow does cex; R reports each as it was just before its turn.
        before += _current(device, [name])
        _set(device, python_name(name), value)
    if len(wanted) == 1 and not values:
        return before[0]
    return List(before, [_r_name(python_name(name)) for name in (*wanted, *values)])


def _current(device: Device, names: list[str]) -> list[Any]:
    state = _state(device)
    return [_as_r(key, state[key]) if key in state else None for key in map(python_name, names)]


@contextmanager
def changed_parameters(**values: Any) -> Iterator[None]:
    """Set parameters for the length of a block. The size of text comes back too, which `mfrow` changes."""
    before = par([*values, "cex", "mex"])
    par(values)
    try:
        yield
    finally:
        par(before)


@export(invisible=True)
def layout(mat: Any, widths: Any = None, heights: Any = None, respect: Any = False) -> int:
    """Divide the page into panels: `mat` holds the number of the plot that covers each cell."""
    cells = as_atomic(mat, "mat").doubles()
    cells = cells.reshape(len(cells), -1) if cells.size else np.zeros((1, 1))
    used = np.unique(cells[cells != 0])
    if not len(used) or not np.array_equal(used, np.arange(1, len(used) + 1)):
        raise RError("'mat' must hold each of the numbers 1, 2, ... up to its largest, and 0 for gaps")
    if not is_logical(respect):
        raise Unsupported("'respect' must be True or False; a matrix is not supported")
    sizes = _lengths(widths, "widths", cells.shape[1]), _lengths(heights, "heights", cells.shape[0])
    current_device().set_layout(Layout(cells.astype(int), *sizes, bool(respect)))
    return Integer(len(used))


@export
def lcm(x: Any) -> Vector:
    """Lengths in centimetres, for the `widths` and `heights` of `layout`."""
    return Vector(storage.strings(f"{each} cm" for each in as_atomic(x, "x").texts()))


def _lengths(given: Any, name: str, count: int) -> Floats:
    """Relative lengths, with absolute ones as negative inches. Those not given are 1."""
    if given is not None and is_text(given):
        lengths = [
            -number(text.removesuffix("cm"), name, 0) / _CM_PER_INCH
            if text.endswith("cm")
            else number(text, name, 0)
            for text in map(str, codes_or_texts(given, name))
        ]
    else:
        lengths = [number(each, name, 0) for each in numbers(given, name)]
    return np.array([*lengths, *[1.0] * count][:count])


def _r_name(key: str) -> str:
    return key.replace("_", ".")


def _as_r(key: str, value: Any) -> Any:
    if value is None:
        return NA if key == "xpd" else storage.NA_DOUBLE
    if isinstance(value, tuple):
        return Vector(np.array(value))
    return Integer(value) if type(value) is int else value


def _state(device: Device) -> dict[str, Any]:
    """Every parameter, with those that follow from others worked out."""
    state, line = dict(device.par), device.line_height
    page, inner, figure, plot = device.regions()
    if device.axes is not None:
        canvas = Canvas({})
        state.update(usr=canvas.usr, xlog=canvas.is_log[0], ylog=canvas.is_log[1])
    mai = margins(state["mai"], state["mar"], line)
    omi: tuple[float, ...] = (inner.bottom, inner.left, page.top - inner.top, page.right - inner.right)
    if not state["omd"]:
        omi = margins(state["omi"], state["oma"], line)
    cin = (0.75 * device.char_height, device.char_height)
    ends = np.reshape(state["usr"], (2, 2))
    spans = [float(np.ptp(10.0**pair if state[log] else pair)) for pair, log in zip(ends, ("xlog", "ylog"))]
    row, column = np.argwhere(device.layout.cells == device.panel)[0].tolist()
    shape = device.layout.cells.shape
    return state | {
        "cin": cin,
        "cra": tuple(side * device.dpi for side in cin),
        "csi": device.char_height * state["cex"],
        "cxy": tuple(span * side / (room or np.nan) for span, side, room in zip(spans, cin, plot.size)),
        "din": tuple(map(float, page.size)),
        "fig": tuple(figure.shares_of(inner)),
        "fin": figure.size,
        "mai": mai,
        "mar": tuple(side / line for side in mai) if state["mai"] else state["mar"],
        "mfcol": shape,
        "mfg": (row + 1, column + 1, *shape),
        "mfrow": shape,
        "oma": tuple(side / line for side in omi) if state["omi"] or state["omd"] else state["oma"],
        "omd": tuple(inner.shares_of(page)),
        "omi": omi,
        "page": device.figure is None or (device.panel == device.layout.n_panels and not state["new"]),
        "pin": plot.size,
        "plt": tuple(plot.shares_of(figure)),
    }


def _set(device: Device, name: str, given: Any) -> None:
    if name not in DEFAULTS:
        reason = "cannot be set" if name in READ_ONLY else f"is not one of R's{suggestion(name, DEFAULTS)}"
        warn(f"the graphical parameter '{_r_name(name)}' {reason}")
        return
    value, state = checked(name, given), device.par
    if name in ("mfrow", "mfcol"):
        device.set_layout(Layout.regular(value[0], value[1], by_row=name == "mfrow"))
    elif name == "mfg":
        _choose_panel(device, *value)
    elif name in ("usr", "xlog", "ylog"):
        _set_coordinates(device, name, value)
    elif name == "new" and value and device.axes is None:
        warn("par(new=True) has no effect before the first plot")
    else:
        _make_way(device, name, value)
        state[name] = value


def _make_way(device: Device, name: str, value: Any) -> None:
    """Change the parameters that setting this one also changes."""
    state = device.par
    state.update(dict.fromkeys(_RESETS.get(name, ())))
    if name in ("fig", "fin"):
        device.layout, device.panel = Layout.regular(1, 1), 1
    elif name in ("oma", "omi", "omd"):
        device.panel = device.layout.n_panels
    elif name == "fg":
        state["col"] = value
    elif name == "bg":
        state["new"] = False
    elif name in ("tck", "tcl"):
        # One of the two gives the length of ticks, and the other is NA.
        other, usual = ("tcl", -0.5) if name == "tck" else ("tck", -0.01)
        state[other] = default(state[other], usual) if value is None else None


def _choose_panel(device: Device, row: int, column: int) -> None:
    cells = device.layout.cells
    if row > cells.shape[0] or column > cells.shape[1] or not cells[row - 1, column - 1]:
        raise RError(f"'mfg' asks for row {row} and column {column}, where the page has no panel")
    device.choose_panel(int(cells[row - 1, column - 1]))


def _set_coordinates(device: Device, name: str, value: Any) -> None:
    if name == "usr" and (value[0] == value[1] or value[2] == value[3]):
        raise RError("'usr' must give each axis two different ends")
    before = {key: _state(device)[key] for key in ("usr", "xlog", "ylog")}
    device.par[name] = value
    if device.axes is not None and before[name] != value:
        device.set_coordinates(**before | {name: value}, lab=device.par["lab"])
