"""R's ways to name a colour, and the palette that colour numbers index."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from rlike.graphics.engine.inputs import codes_or_texts, is_text, numbers, recycle, typed
from rlike.language import export
from rlike.numeric.arrays import AnyArray, Floats
from rlike.numeric.geometry.colour_spaces import hcl_to_rgb, hsv_to_rgb
from rlike.values import Array, RError, RStops, Vector
from rlike.values.inputs import as_choice, as_positive, numeric_matrix
from rlike.values.interop.from_python import as_atomic
from rlike.values.types import storage

Rgba = tuple[float, float, float, float]
TRANSPARENT: Rgba = (1.0, 1.0, 1.0, 0.0)

_HEX = re.compile(r"#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")
NAMED_PALETTES = {
    "R4": "black #DF536B #61D04F #2297E6 #28E2E5 #CD0BBC #F5C710 gray62",
    "R3": "black red green3 blue cyan magenta yellow gray",
    "Okabe-Ito": "black #E69F00 #56B4E9 #009E73 #F0E442 #0072B2 #D55E00 #CC79A7 gray60",
}
_palette = NAMED_PALETTES["R4"].split()


def rgba(col: Any, name: str = "col", background: str = "transparent") -> Floats:
    """Colours as rows of red, green, blue and opacity in 0 to 1. Colour 0 is the background."""
    if isinstance(col, str | int | float):
        return np.array([_one_colour(col, name, background)])
    given = codes_or_texts(col, name) if col is not None else np.empty(0)
    if not len(given):
        return np.array([TRANSPARENT])
    if given.dtype == object:
        places: dict[Any, int] = {}
        where: Any = [places.setdefault(text, len(places)) for text in given.tolist()]
        distinct = list(places)
    else:
        codes, where = np.unique(given, return_inverse=True)
        distinct = codes.tolist()
    return np.asarray(np.array([_one_colour(each, name, background) for each in distinct])[where])


def hex_codes(colours: Floats, opacity: Any = None, omit_opaque: bool = False) -> Vector:
    """Rows of red, green and blue in 0 to 1 as R's "#RRGGBB", with "AA" if there is an `opacity`."""
    if opacity is not None and len(colours):
        alpha = _shares(opacity, "alpha")
        length = max(len(colours), len(alpha))
        colours = np.column_stack([recycle(colours, length), recycle(alpha, length, "'alpha'")])
    levels = (255 * np.clip(np.nan_to_num(colours), 0, 1) + 0.5).astype(np.uint8)
    codes = ("#" + row.tobytes().hex().upper() for row in levels)
    return Vector(storage.strings(code[:7] if omit_opaque and code[7:] == "FF" else code for code in codes))


@export
def colors(distinct: bool = False) -> Vector:
    """The 657 colour names that R knows; with `distinct`, only the first name of each colour."""
    named = _named_colours()
    first = {code: name for name, code in reversed(named.items())}
    return Vector(
        storage.strings(name for name, code in named.items() if not distinct or first[code] == name)
    )


@export
def colours(distinct: bool = False) -> Vector:
    """The same as `colors`."""
    return colors(distinct)


@export(invisible=True, shown_for=("nothing",))
def palette(value: Any = None) -> Vector:
    """The colours that `col=1, 2, ...` stand for. Given new ones, sets them and returns the old."""
    before = Vector(storage.strings(_palette))
    if value is None:
        return before
    if not is_text(value):
        raise RError("'value' must be colour names, or the name of a palette")
    if len(as_atomic(value, "value")) == 1:
        chosen = as_choice(value, "value", ["default", *NAMED_PALETTES])
        _palette[:] = NAMED_PALETTES["R4" if chosen == "default" else chosen].split()
    elif len(as_atomic(value, "value")):
        _palette[:] = [colour_name(tuple(row)) for row in rgba(value, "value").tolist()]
    return before


def colour_name(colour: Rgba) -> str:
    """A colour's name if it has one, else its hexadecimal code."""
    code = str(hex_codes(np.array([colour[:3]]), colour[3], omit_opaque=True).data[0])
    names = (name for name, named in _named_colours().items() if named == code)
    return "transparent" if colour[3] == 0 else next(names, code)


@export
def col2rgb(col: Any, alpha: bool = False) -> Array:
    """The red, green and blue of each colour, from 0 to 255, as the columns of a matrix.

    >>> col2rgb("tomato")
          [,1]
    red    255
    green   99
    blue    71
    """
    given = as_atomic(col, "col")
    specs = Vector(given.texts()) if given.has_text else given
    if "0" in specs.texts():
        raise RError("'col' must number colours from 1")
    channels = ["red", "green", "blue", "alpha"][: 4 if alpha else 3]
    levels = np.rint(255 * rgba(specs)[: len(given), : len(channels)]).astype(np.int32)
    return Array(levels.T, (channels, given.r_names))


@export
@typed
def rgb(
    red: Any,
    green: Any = None,
    blue: Any = None,
    alpha: Any = None,
    names: Any = None,
    maxColorValue: float = 1,
) -> Vector:
    """Colours from their red, green and blue, which may also be the three columns of `red`.

    >>> rgb(1, 0, 0, 0.5)
    [1] "#FF000080"
    """
    if green is None and blue is None:
        table = numeric_matrix(red, "red").data
        if table.shape[1] < 3:
            raise RError("'red' needs three columns when 'green' and 'blue' are not given")
        red, green, blue = table.T[:3]

    as_positive(maxColorValue, "maxColorValue")

    def share(x: Any, name: str) -> Floats:
        values = numbers(x, name)
        return _shares((np.trunc(values) if maxColorValue == 255 else values) / maxColorValue, name)

    channels = _side_by_side(share(red, "red"), share(green, "green"), share(blue, "blue"))
    codes = hex_codes(channels.T, None if alpha is None else share(alpha, "alpha"))
    return Vector(codes.data, None if names is None else as_atomic(names, "names").texts())


@export
def gray(level: Any, alpha: Any = None) -> Vector:
    """Greys, from black at `level` 0 to white at 1."""
    return hex_codes(np.repeat(_shares(level, "level")[:, None], 3, axis=1), alpha)


@export
def grey(level: Any, alpha: Any = None) -> Vector:
    """The same as `gray`."""
    return gray(level, alpha)


@export
def hsv(h: Any = 1, s: Any = 1, v: Any = 1, alpha: Any = None) -> Vector:
    """Colours from hue, saturation and value, each from 0 to 1."""
    return hex_codes(hsv_to_rgb(*_side_by_side(_shares(h, "h"), _shares(s, "s"), _shares(v, "v"))), alpha)


@export
def hcl(h: Any = 0, c: Any = 35, l: Any = 85, alpha: Any = None, fixup: bool = True) -> Vector:  # noqa: E741
    """Colours from hue in degrees, chroma and luminance. Without `fixup`, impossible ones are NA."""
    hue, chroma, luminance = _side_by_side(numbers(h, "h"), numbers(c, "c"), numbers(l, "l"))
    if (chroma < 0).any() or (luminance < 0).any() or (luminance > 100).any():
        raise RError("'c' must not be negative, and 'l' must lie between 0 and 100")
    channels = hcl_to_rgb(
        np.nan_to_num(hue, posinf=0, neginf=0), np.nan_to_num(chroma, posinf=0).clip(max=1e6), luminance
    )
    levels = np.trunc(255 * channels + 0.5)
    is_lost = np.isnan(luminance) | (((levels < 0) | (levels > 255)).any(axis=1) & (not fixup))
    codes = hex_codes(channels, alpha).data
    return Vector(storage.with_na(codes, recycle(is_lost, len(codes))))


@export
@typed
def adjustcolor(
    col: Any,
    alpha_f: float = 1,
    red_f: float = 1,
    green_f: float = 1,
    blue_f: float = 1,
    offset: Any = (0, 0, 0, 0),
    transform: Any = None,
) -> Vector:
    """Colours with their channels scaled; most often `adjustcolor(col, 0.5)`, to see through them."""
    matrix = (
        np.diag([red_f, green_f, blue_f, alpha_f])
        if transform is None
        else numeric_matrix(transform, "transform").data
    )
    if matrix.shape != (4, 4):
        raise RError("'transform' must be a 4 x 4 matrix")
    channels = np.clip(col2rgb(col, alpha=True).data.T / 255 @ matrix.T + numbers(offset, "offset", 4), 0, 1)
    return hex_codes(channels[:, :3], channels[:, 3])


def _one_colour(spec: str | float | None, name: str, background: str) -> Rgba:
    if isinstance(spec, str):
        if not spec.isdecimal():
            return _spelled_colour(spec, name)
        spec = int(spec)
    if spec is None or not abs(float(spec)) < np.inf:
        return TRANSPARENT
    index = int(spec)
    if index < 0:
        raise RStops(f"'{name}' has the negative colour number {index}")
    return _spelled_colour(_palette[(index - 1) % len(_palette)] if index else background, name)


@lru_cache(maxsize=4096)
def _spelled_colour(text: str, name: str) -> Rgba:
    if text in ("NA", "transparent"):
        return TRANSPARENT
    code = text if text.startswith("#") else _named_colours().get(text.lower().replace(" ", ""), "")
    if not _HEX.fullmatch(code):
        raise RStops(f"'{name}' has {text!r}, which is neither a name in colors() nor a code like '#FF8800'")
    digits = code[1:] if len(code) > 5 else "".join(2 * digit for digit in code[1:])
    red, green, blue, opacity = bytes.fromhex(digits.ljust(8, "F"))
    return red / 255, green / 255, blue / 255, opacity / 255


@cache
def _named_colours() -> dict[str, str]:
    words = Path(__file__).with_name("colour_names.txt").read_text(encoding="ascii").split()
    return dict(zip(words[::2], words[1::2]))


def _shares(x: Any, name: str) -> Floats:
    values = numbers(x, name)
    if not ((values >= 0) & (values <= 1)).all():
        raise RError(f"'{name}' has a value that is missing or outside its range")
    return values


def _side_by_side(*columns: Floats) -> AnyArray:
    length = max(map(len, columns)) if all(map(len, columns)) else 0
    return np.array([recycle(column, length) for column in columns])
