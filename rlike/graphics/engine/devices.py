"""Opening, choosing and closing devices."""

from __future__ import annotations

import atexit
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from rlike.graphics.engine.device import Device
from rlike.graphics.engine.inputs import default, is_absent, number, typed
from rlike.graphics.engine.pages import Files, Screen, Unseen, activate
from rlike.graphics.engine.parameters import checked
from rlike.language import export
from rlike.values import RError, Vector
from rlike.values.inputs import as_choice, as_text, refuse_arguments
from rlike.values.settings import settings

# R numbers devices from 2; number 1 is the "null device", which is current when none is open.
_NULL = 1
_MOST_DEVICES = 63
_UNITS_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4}
_MOST_PIXELS = 2**28
_WINDOW = (7.0, 7.0)

# The last entry is the current device.
_open: dict[int, Device] = {}
# Where the pages of devices without a file of their own go; the last entry is in force.
_screens = [(Screen(), _WINDOW)]
_HIDDEN = Unseen()


def current_device() -> Device:
    """The device that drawing goes to, opened if there is none."""
    if not _open:
        dev_new()
    return next(reversed(_open.values()))


@contextmanager
def saving_figures(pattern: str | os.PathLike[str]) -> Iterator[list[Path]]:
    """Save the figures that a block would have shown, to files named like "figures/name-%02d.png".

    Each is saved and released when the next begins. The list that is yielded grows as they are
    saved, and is complete when the block ends, which closes every device the block opened.
    """
    pages = Files(os.fspath(pattern), Path(pattern).suffix[1:] or "png", is_guarded=False)
    with own_devices(pages):
        yield pages.paths


@contextmanager
def own_devices(pages: Screen, size: tuple[float, float] = _WINDOW) -> Iterator[None]:
    """Run a block with no device open at first, and with `pages` in the place of the screen."""
    outside = _open.copy()
    _open.clear()
    _screens.append((pages, size))
    try:
        yield
    finally:
        _screens.pop()
        try:
            graphics_off()
        finally:
            _open.update(outside)


def restart_screen(size: tuple[float, float], keeps_par: bool = False, is_shown: bool = True) -> None:
    """Finish what is on the screen, and draw from now on at another size. Files stay open."""
    pages = _screens[-1][0]
    _screens[-1] = pages, size
    numbers = [each for each, device in _open.items() if device.pages is pages or device.pages is _HIDDEN]
    closed = [_open.pop(each) for each in numbers]
    for device in closed:
        device.close()
    if not _open and (not is_shown or (keeps_par and closed)):
        add_device("pdf", pages if is_shown else _HIDDEN, size, 96, 12, "white")
        if keeps_par and closed:
            current_device().set_layout(closed[-1].layout)
            current_device().par = closed[-1].par


@export(invisible=True)
@typed
def dev_new(
    width: Any = None,
    height: Any = None,
    pointsize: float = 12,
    bg: Any = "white",
    *,
    noRStudioGD: bool = True,
) -> None:
    """Open another window, by default 7 by 7 inches, and keep the figures that are open.

    It is never RStudio's pane, which is all that `noRStudioGD` asks.
    """
    pages, size = _screens[-1]
    # Rscript's default device is a PDF file, and its name is printed when another device closes.
    name = "pdf" if isinstance(pages, Files) else "matplotlib"
    add_device(name, pages, (default(width, size[0]), default(height, size[1])), 96, pointsize, bg)


@export(invisible=True)
@typed
def png(
    filename: Any = "Rplot%03d.png",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    pointsize: float = 12,
    bg: Any = "white",
    res: Any = None,
    *,
    type: Any = "cairo",
    family: str = "",
) -> None:
    """Send figures to PNG files until `dev_off()` or the end of the script.

    With a counter in the name, as in `png("figures/name-%02d.png")`, each figure has its own file.
    """
    as_choice(type, "type", ("cairo", "cairo-png"))
    add_bitmap("png", Files(file_name(filename), "png"), (width, height), units, pointsize, bg, res, family)


@export(invisible=True)
@typed
def jpeg(
    filename: Any = "Rplot%03d.jpeg", width: float = 480, height: float = 480, units: str = "px",
    pointsize: float = 12, quality: int = 75, bg: Any = "white", res: Any = None, *, type: Any = "cairo",
    family: str = "",
) -> None:  # fmt: skip
    """Send figures to JPEG files, as `png` does."""
    as_choice(type, "type", ("cairo",))
    pages = Files(
        file_name(filename), "jpeg", pil_kwargs={"quality": int(number(quality, "quality", 0, 100))}
    )
    add_bitmap("jpeg", pages, (width, height), units, pointsize, bg, res, family)


@export(invisible=True)
@typed
def pdf(
    file: Any = "Rplots.pdf", width: float = 7, height: float = 7, onefile: bool = True, family: str = "",
    title: str = "R Graphics Output", *, bg: Any = "transparent", pointsize: float = 12,
    paper: Any = "special", useDingbats: bool = False,
) -> None:  # fmt: skip
    """Send figures to the pages of a PDF file, of a size in inches. `pdf(None)` writes nothing."""
    refuse_arguments("pdf", paper=as_text(paper, "paper") != "special", useDingbats=useDingbats)
    metadata = {"Title": as_text(title, "title")}
    pages = Unseen() if file is None else Files(file_name(file), "pdf", bool(onefile), metadata=metadata)
    add_device("pdf", pages, (width, height), 72, pointsize, bg, family)


@export(invisible=True)
@typed
def svg(
    filename: Any = "Rplot%03d.svg",
    width: float = 7,
    height: float = 7,
    pointsize: float = 12,
    *,
    family: str = "",
    bg: Any = "white",
) -> None:
    """Send figures to SVG files, of a size in inches."""
    add_device("svg", Files(file_name(filename), "svg"), (width, height), 72, pointsize, bg, family)


@export
def dev_cur() -> Vector:
    """The number and name of the current device."""
    return _described(list(_open)[-1:] or [_NULL])


@export
def dev_list() -> Vector | None:
    """The numbers and names of the open devices."""
    return _described(sorted(_open)) if _open else None


@export(prints=True)
def dev_set(which: Any = None) -> Vector:
    """Make a device the current one: by default, the next."""
    current_device()
    wanted = int(number(default(which, int(dev_cur()) + 1), "which"))
    chosen = min((each for each in _open if each >= wanted), default=min(_open))
    device = _open[chosen] = _open.pop(chosen)
    if device.figure is not None:
        activate(device.figure)
    return dev_cur()


@export(prints=True)
def dev_off(which: Any = None) -> Vector:
    """Close a device, which finishes its file, and return the device that is then current."""
    _open_knitrs_device()
    current = int(dev_cur())
    chosen = int(number(default(which, current), "which"))
    if chosen == _NULL:
        raise RError("there is no open device to close")
    if chosen in _open:
        _open.pop(chosen).close()
    return dev_set(chosen) if _open and chosen == current else dev_cur()


@export(invisible=True)
def graphics_off() -> None:
    """Close every device."""
    while _open:
        _open.popitem()[1].close()


def _open_knitrs_device() -> None:
    """Each chunk starts with a device open. Ours waits until that shows, in the numbers of the others."""
    if not _open and settings.get("knitr.in.progress"):
        dev_new()


def _described(numbers: list[int]) -> Vector:
    names = [_open[each].name if each in _open else "null device" for each in numbers]
    return Vector(np.array(numbers, dtype=np.int32), names)


def file_name(name: Any) -> str:
    return str(os.fspath(name)) if isinstance(name, os.PathLike) else as_text(name, "filename")


def add_bitmap(
    name: str, pages: Files, size: tuple[float, float], units: str, pointsize: float, bg: Any, res: Any,
    family: str = "",
) -> None:  # fmt: skip
    units = as_choice(units, "units", ["px", *_UNITS_PER_INCH])
    if units != "px" and is_absent(res):
        raise RError("'res' is needed unless 'units' is \"px\"")
    dpi = 72 if is_absent(res) else number(res, "res", 1, 1e6)
    per_inch = _UNITS_PER_INCH.get(units, dpi)
    width, height = number(size[0], "width", 0) / per_inch, number(size[1], "height", 0) / per_inch
    if not 1 <= width * height * dpi**2 <= _MOST_PIXELS:
        raise RError(
            f"'width' and 'height' ask for an image of {width * dpi:.0f} x {height * dpi:.0f} pixels"
        )
    add_device(name, pages, (width, height), dpi, pointsize, bg, family)


def add_device(
    name: str,
    pages: Screen,
    size: tuple[float, float],
    dpi: float,
    pointsize: float,
    bg: Any,
    family: str = "",
) -> None:
    if pages is not _screens[-1][0] and pages is not _HIDDEN:
        _open_knitrs_device()
    if len(_open) >= _MOST_DEVICES:
        raise RError("too many devices are open: close some with dev_off()")
    inches = number(size[0], "width", 0.01, 1000), number(size[1], "height", 0.01, 1000)
    device = Device(name, pages, inches, dpi, number(pointsize, "pointsize", 1), checked("bg", bg))
    device.par["family"] = checked("family", family)
    _open[min(set(range(_NULL + 1, _MOST_DEVICES + 2)) - set(_open))] = device
    if isinstance(pages, Files):
        _close_at_exit()


def _close_at_exit() -> None:
    # Handlers run last first, so matplotlib's own must be registered before ours.
    import matplotlib.pyplot  # noqa: F401

    atexit.unregister(graphics_off)
    atexit.register(graphics_off)
