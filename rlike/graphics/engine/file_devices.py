"""The rarer file formats, and copying a figure from one device to another."""

from __future__ import annotations

import copy
from typing import Any

from rlike.base.apply.lapply import as_function
from rlike.graphics.engine.devices import (
    add_bitmap,
    add_device,
    current_device,
    dev_cur,
    dev_off,
    dev_set,
    file_name,
    pdf,
)
from rlike.graphics.engine.inputs import typed
from rlike.graphics.engine.pages import Files
from rlike.language import export
from rlike.values import Integer, RError, Vector
from rlike.values.inputs import as_choice

_TIFF_COMPRESSIONS = {"none": "raw", "lzw": "tiff_lzw", "zip": "tiff_adobe_deflate", "rle": "packbits"}
_A4_LESS_MARGINS = (7.77, 11.19)


@export(invisible=True)
@typed
def tiff(
    filename: Any = "Rplot%03d.tiff", width: float = 480, height: float = 480, units: str = "px",
    pointsize: float = 12, compression: Any = "none", bg: Any = "white", res: Any = None,
) -> None:  # fmt: skip
    """Send figures to TIFF files, as `png` does."""
    packing = _TIFF_COMPRESSIONS[as_choice(compression, "compression", list(_TIFF_COMPRESSIONS))]
    pages = Files(file_name(filename), "tiff", pil_kwargs={"compression": packing})
    add_bitmap("tiff", pages, (width, height), units, pointsize, bg, res)


@export(invisible=True)
@typed
def postscript(
    file: Any = "Rplot%03d.ps", *, family: str = "", bg: Any = "transparent", width: float = 0,
    height: float = 0, horizontal: bool = True, pointsize: float = 12, paper: Any = "special",
    onefile: bool = False,
) -> None:  # fmt: skip
    """Send each figure to an encapsulated PostScript file. A size of 0 fills an A4 page, which lies
    on its side if `horizontal`."""
    as_choice(paper, "paper", ("special",))
    if onefile:
        raise RError("postscript() writes one figure to a file: for 'onefile', use pdf()")
    page = _A4_LESS_MARGINS[:: -1 if horizontal else 1]
    size = width or page[0], height or page[1]
    add_device("postscript", Files(file_name(file), "eps"), size, 72, pointsize, bg, family)


@export(invisible=True, r_name="cairo_pdf")
def cairo_pdf(filename: Any = "Rplots.pdf", width: Any = 7, height: Any = 7, **options: Any) -> None:
    """The same as `pdf`."""
    pdf(filename, width, height, **options)


@export(prints=True, calls=True)
def dev_copy(device: Any, *args: Any, **options: Any) -> Vector:
    """Open a device with these arguments, and make the current page its first. `dev_off` then saves it."""
    source = current_device()
    if source.figure is None or source.axes not in source.figure.axes:
        raise RError("there is no plot to copy")
    as_function(device, "device")(*args, **options)
    if (target := current_device()) is source:
        raise RError("'device' must be a function that opens a device, such as png")
    target.figure, target.axes = copy.deepcopy((source.figure, source.axes))
    # matplotlib saves at the resolution that a figure was made with.
    target.figure._original_dpi = target.dpi  # type: ignore[attr-defined]
    target.figure.set_dpi(target.dpi)
    target.figure.set_size_inches(*target.size)
    target.par, target.layout, target.panel = dict(source.par), source.layout, source.panel
    return dev_cur()


@export(prints=True, calls=True)
def dev_print(device: Any, *args: Any, **options: Any) -> Vector:
    """Save the current page through another device, and come back to this one."""
    current_device()
    before = dev_cur()
    dev_off(dev_copy(device, *args, **options))
    return dev_set(before)


@export(prints=True)
def dev_copy2pdf(file: Any = "Rplot.pdf", **options: Any) -> Vector:
    """Save the current page as a PDF file, by default of the same size."""
    return dev_print(pdf, file, **dict(zip(("width", "height"), current_device().size)) | options)


@export
def dev_hold(level: Any = 1) -> Integer:
    """Does nothing, as on R's file devices: a page is shown when it is finished."""
    return Integer(0)


@export
def dev_flush(level: Any = 1) -> Integer:
    """Does nothing, as `dev_hold`."""
    return Integer(0)


@export(returns="truth")
def dev_interactive(orNone: bool = False) -> bool:
    """False, as under Rscript."""
    return False
