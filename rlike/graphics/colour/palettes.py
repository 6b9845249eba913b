"""Sequences of colours."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rlike.graphics.colour.colours import NAMED_PALETTES, gray, hcl, hex_codes, hsv, rgba
from rlike.graphics.engine.inputs import number, numbers, typed
from rlike.language import export
from rlike.numeric.arrays import Floats
from rlike.values import Array, RError, Unsupported, Vector, warn
from rlike.values.inputs import as_choice, as_text
from rlike.values.types import storage

_OKABE_ITO = (
    "black", "orange", "skyblue", "bluishgreen", "yellow", "blue", "vermillion", "reddishpurple", "gray",
)  # fmt: skip


class _Trajectory(NamedTuple):
    """A path through hue, chroma and luminance, as in Zeileis and others (2020), "colorspace"."""

    hue: tuple[float, float]
    chroma: tuple[float, ...]
    luminance: tuple[float, float]
    powers: tuple[float, float]

    def at(self, depth: Floats) -> Floats:
        """Rows of hue, chroma and luminance: the first values at depth 1, and the last at depth 0."""
        chroma = _chroma(self.chroma, depth ** self.powers[0])
        return np.array(
            [_between(self.hue, depth), chroma, _between(self.luminance, depth ** self.powers[1])]
        )


# A chroma with three values peaks at the middle one.
_SEQUENTIAL = {
    "Grays": _Trajectory((0, 0), (0, 0), (10, 98), (1.3, 1.3)),
    "Light Grays": _Trajectory((0, 0), (0, 0), (30, 90), (1.5, 1.5)),
    "Blues 2": _Trajectory((260, 260), (80, 0), (30, 90), (1.5, 1.5)),
    "Blues 3": _Trajectory((245, 245), (50, 75, 0), (20, 98), (0.8, 1.4)),
    "Purples 2": _Trajectory((270, 270), (70, 0), (25, 95), (1.2, 1.2)),
    "Purples 3": _Trajectory((270, 270), (50, 75, 0), (20, 98), (0.9, 1.4)),
    "Reds 2": _Trajectory((10, 10), (85, 0), (25, 95), (1.3, 1.3)),
    "Reds 3": _Trajectory((10, 10), (65, 150, 0), (20, 97), (1.1, 1.3)),
    "Greens 2": _Trajectory((135, 135), (45, 0), (35, 95), (1.3, 1.3)),
    "Greens 3": _Trajectory((135, 135), (35, 70, 0), (25, 98), (1, 1.5)),
    "Oslo": _Trajectory((250, 250), (0, 70, 0), (99, 1), (1, 1)),
    "Purple-Blue": _Trajectory((300, 200), (60, 0), (25, 95), (0.7, 1.3)),
    "Red-Purple": _Trajectory((10, -80), (80, 5), (25, 95), (0.7, 1.3)),
    "Red-Blue": _Trajectory((0, -100), (80, 40), (40, 75), (1, 1)),
    "Purple-Orange": _Trajectory((-83, 20), (65, 18), (32, 90), (0.5, 1)),
    "Blue-Yellow": _Trajectory((265, 80), (60, 10), (25, 95), (0.7, 2)),
    "Green-Yellow": _Trajectory((140, 80), (50, 10), (40, 97), (0.7, 1.8)),
    "Red-Yellow": _Trajectory((10, 85), (80, 10), (25, 95), (0.4, 1.3)),
    "Heat": _Trajectory((0, 90), (80, 30), (30, 90), (0.2, 2)),
    "Heat 2": _Trajectory((0, 90), (100, 30), (50, 90), (0.2, 1)),
    "Terrain": _Trajectory((130, 0), (80, 0), (60, 95), (0.1, 1)),
    "Terrain 2": _Trajectory((130, 30), (65, 0), (45, 90), (0.5, 1.5)),
    "Viridis": _Trajectory((300, 75), (40, 95), (15, 90), (1, 1.1)),
    "Plasma": _Trajectory((-100, 100), (60, 100), (15, 95), (2, 0.9)),
    "Inferno": _Trajectory((-100, 85), (0, 120, 65), (1, 98), (1.1, 0.9)),
    "Rocket": _Trajectory((-70, 60), (0, 130, 10), (2, 97), (0.8, 0.8)),
    "Mako": _Trajectory((325, 130), (0, 70, 18), (2, 95), (1, 1)),
    "YlOrRd": _Trajectory((5, 85), (75, 180, 40), (25, 99), (1.6, 1.3)),
    "YlOrBr": _Trajectory((20, 85), (50, 150, 20), (25, 99), (1.3, 1.5)),
    "OrRd": _Trajectory((0, 60), (90, 135, 10), (25, 97), (1, 1.5)),
    "YlGn": _Trajectory((160, 85), (25, 70, 20), (25, 99), (1.2, 1.6)),
    "YlGnBu": _Trajectory((270, 90), (40, 90, 25), (15, 99), (2, 1.5)),
    "Reds": _Trajectory((0, 35), (65, 150, 5), (20, 97), (1.1, 1.3)),
    "Greens": _Trajectory((135, 115), (35, 70, 5), (25, 98), (1, 1.5)),
    "Blues": _Trajectory((260, 220), (45, 70, 5), (25, 98), (1.2, 1.3)),
    "Purples": _Trajectory((275, 270), (55, 70, 5), (20, 99), (1.3, 1.3)),
    "Oranges": _Trajectory((20, 55), (70, 150, 10), (30, 97), (1.2, 1.3)),
}
# Each side has one of the two hues, and they meet in grey.
_DIVERGING = {
    "Blue-Red": _Trajectory((260, 0), (80, 0), (30, 90), (1.5, 1.5)),
    "Blue-Red 2": _Trajectory((260, 0), (100, 0), (50, 90), (1, 1)),
    "Blue-Red 3": _Trajectory((255, 12), (50, 80, 0), (20, 97), (1, 1.3)),
    "Red-Green": _Trajectory((340, 128), (60, 80, 0), (30, 97), (0.8, 1.5)),
    "Purple-Green": _Trajectory((300, 128), (30, 65, 0), (20, 95), (1, 1.4)),
    "Purple-Brown": _Trajectory((270, 40), (30, 70, 0), (20, 98), (0.8, 1.2)),
    "Green-Brown": _Trajectory((180, 55), (40, 65, 0), (25, 97), (0.8, 1.4)),
    "Green-Orange": _Trajectory((130, 43), (100, 0), (70, 90), (1, 1)),
    "Cyan-Magenta": _Trajectory((180, 330), (59, 0), (75, 95), (1.5, 1.5)),
    "Tropic": _Trajectory((195, 325), (70, 0), (55, 95), (1, 1)),
}
# Each half runs from its own end to the middle.
_TWO_SIDED = {
    "PuOr": (
        _Trajectory((40, 40), (70, 100, 0), (30, 98), (0.6, 1.4)),
        _Trajectory((270, 270), (30, 65, 0), (10, 98), (1.5, 1.3)),
    ),
    "RdBu": (
        _Trajectory((20, 20), (60, 125, 0), (20, 98), (1.4, 1.2)),
        _Trajectory((230, 230), (50, 90, 0), (15, 98), (1.5, 1.5)),
    ),
    "RdGy": (
        _Trajectory((5, 50), (60, 125, 0), (20, 98), (1.2, 1.2)),
        _Trajectory((0, 0), (0, 0), (20, 98), (1.2, 1.2)),
    ),
    "PiYG": (
        _Trajectory((340, 340), (75, 100, 0), (30, 98), (1.3, 1.4)),
        _Trajectory((115, 115), (50, 80, 0), (35, 98), (0.8, 1.5)),
    ),
    "PRGn": (
        _Trajectory((300, 300), (30, 65, 0), (15, 97), (1.3, 1.2)),
        _Trajectory((128, 128), (30, 65, 0), (25, 97), (0.9, 1.5)),
    ),
    "BrBG": (
        _Trajectory((55, 55), (40, 75, 0), (25, 97), (0.8, 1.4)),
        _Trajectory((180, 180), (30, 45, 0), (20, 97), (0.8, 1.4)),
    ),
    "Spectral": (
        _Trajectory((0, 85), (90, 120, 45), (37, 98), (1, 1.2)),
        _Trajectory((270, 85), (65, 45), (37, 98), (1, 1.2)),
    ),
}
# The first and last hue, the chroma and the luminance. With no last hue, hues go round the circle.
_QUALITATIVE = {
    "Pastel 1": (0, None, 35, 85),
    "Dark 2": (0, None, 50, 60),
    "Dark 3": (0, None, 80, 60),
    "Set 2": (0, None, 60, 70),
    "Set 3": (10, None, 50, 80),
    "Warm": (90, -30, 50, 70),
    "Cold": (270, 150, 50, 70),
    "Harmonic": (60, 240, 50, 70),
    "Dynamic": (30, None, 50, 70),
}


@export
def hcl_pals(type: str | None = None) -> Vector:
    """The names of the palettes of `hcl_colors`: all, or those of one type, such as "sequential"."""
    tables = _QUALITATIVE, _SEQUENTIAL, _DIVERGING, _TWO_SIDED
    kinds: dict[str, Any] = dict(zip(("qualitative", "sequential", "diverging", "divergingx"), tables))
    chosen = kinds if type is None else [as_choice(type, "type", list(kinds))]
    return Vector(storage.strings(name for kind in chosen for name in kinds[kind]))


@export
def hcl_colors(
    n: int, palette: str = "viridis", alpha: Any = None, rev: bool = False, fixup: bool = True
) -> Vector:
    """`n` colours of a palette that is even to the eye.

    >>> hcl_colors(3)
    [1] "#4B0055" "#009B95" "#FDE333"
    """
    n, name = _count(n), _palette_name(as_text(palette, "palette"))
    if name in _QUALITATIVE:
        first, last, *shade = _QUALITATIVE[name]
        hues = np.linspace(first, first + 360 * (n - 1) / max(n, 1) if last is None else last, n)
        return _ordered(hcl(hues, shade[0], shade[1], alpha, fixup), rev)
    if name in _SEQUENTIAL:
        hue, chroma, luminance = _SEQUENTIAL[name].at(np.linspace(1, 0, n))
    else:
        side = np.linspace(1, -1, n)
        halves = _TWO_SIDED.get(name) or [_DIVERGING[name]._replace(hue=(h, h)) for h in _DIVERGING[name].hue]
        hue, chroma, luminance = np.where(side > 0, halves[0].at(np.abs(side)), halves[1].at(np.abs(side)))
    return _ordered(hcl(hue, chroma, luminance, alpha, fixup), rev)


@export
@typed
def rainbow(
    n: int,
    s: Any = 1,
    v: Any = 1,
    start: float = 0,
    end: float | None = None,
    alpha: Any = None,
    rev: bool = False,
) -> Vector:
    """`n` hues round the colour wheel, from red."""
    n, start = _count(n), number(start, "start", 0, 1)
    end = max(1, n - 1) / max(n, 1) if end is None else number(end, "end", 0, 1)
    if start == end:
        raise RError("'start' and 'end' must differ")
    return _ordered(hsv(np.linspace(start, end + (start > end), n) % 1, s, v, alpha), rev)


@export
def heat_colors(n: int, alpha: Any = None, rev: bool = False) -> Vector:
    """`n` colours from red through yellow to white."""
    pale = _count(n) // 4
    fading = np.linspace(1 - 1 / (2 * pale), 1 / (2 * pale), pale) if pale else np.empty(0)
    return _joined(
        rev, hsv(np.linspace(0, 1 / 6, _count(n) - pale), 1, 1, alpha), hsv(1 / 6, fading, 1, alpha)
    )


@export
def terrain_colors(n: int, alpha: Any = None, rev: bool = False) -> Vector:
    """`n` colours from green lowlands through yellow to white peaks."""
    low = _count(n) // 2
    green, yellow, white = (4 / 12, 1, 0.65), (2 / 12, 1, 0.9), (0, 0, 0.95)
    lower, upper = np.linspace(green, yellow, low), np.linspace(yellow, white, _count(n) - low + 1)[1:]
    hue, saturation, value = np.vstack([lower, upper]).T
    return _ordered(hsv(hue, saturation, value, alpha), rev)


@export
def topo_colors(n: int, alpha: Any = None, rev: bool = False) -> Vector:
    """`n` colours from deep blue water through green to yellow."""
    third = _count(n) // 3
    water = hsv(np.linspace(43 / 60, 31 / 60, _count(n) - 2 * third), 1, 1, alpha)
    grass = hsv(np.linspace(23 / 60, 11 / 60, third), 1, 1, alpha)
    sand = hsv(np.linspace(10 / 60, 6 / 60, third), np.linspace(1, 0.3, third), 1, alpha)
    return _joined(rev, water, grass, sand)


@export
def cm_colors(n: int, alpha: Any = None, rev: bool = False) -> Vector:
    """`n` colours from cyan through white to magenta."""
    half, is_even = _count(n) // 2, _count(n) % 2 == 0
    cyan = np.linspace(0.5, 0.5 / half if is_even and half else 0, _count(n) - half)
    magenta = np.linspace(0, 0.5, half + 1)[1:]
    return _joined(rev, hsv(6 / 12, cyan, 1, alpha), hsv(10 / 12, magenta, 1, alpha))


@export
@typed
def gray_colors(
    n: int, start: float = 0.3, end: float = 0.9, gamma: float = 2.2, alpha: Any = None, rev: bool = False
) -> Vector:
    """`n` greys from dark to light, corrected for the display's `gamma`."""
    gamma = number(gamma, "gamma", 1e-9)
    ends = number(start, "start", 0, 1) ** gamma, number(end, "end", 0, 1) ** gamma
    return _ordered(gray(np.linspace(*ends, _count(n)) ** (1 / gamma), alpha), rev)


@export
@typed
def grey_colors(
    n: int, start: float = 0.3, end: float = 0.9, gamma: float = 2.2, alpha: Any = None, rev: bool = False
) -> Vector:
    """The same as `gray_colors`."""
    return gray_colors(n, start, end, gamma, alpha, rev)


@export
@typed
def colorRampPalette(
    colors: Any, bias: float = 1, space: str = "rgb", interpolate: str = "linear", alpha: bool = False
) -> Callable[[int], Vector]:
    """A function of `n` that gives `n` colours running through `colors`."""
    mix = colorRamp(colors, bias, space, interpolate, alpha=True)

    def ramp(n: int) -> Vector:
        levels = np.trunc(mix(np.linspace(0, 1, _count(n))).data) / 255
        return hex_codes(levels[:, :3], levels[:, 3] if alpha else None)

    return ramp


@export
def colorRamp(
    colors: Any, bias: float = 1, space: str = "rgb", interpolate: str = "linear", alpha: bool = False
) -> Callable[[Any], Array]:
    """A function from places between 0 and 1 along `colors` to rows of red, green and blue, up to 255."""
    if as_text(space, "space") != "rgb" or as_text(interpolate, "interpolate") != "linear":
        raise Unsupported("colour ramps need 'space' to be \"rgb\" and 'interpolate' to be \"linear\"")
    stops = rgba(colors, "colors")[:, : 4 if alpha else 3]
    stops = np.repeat(stops, 2, axis=0) if len(stops) == 1 else stops
    places = np.linspace(0, 1, len(stops)) ** number(bias, "bias", 1e-9)

    def mix(x: Any) -> Array:
        at = numbers(x, "x")
        before = np.clip(np.searchsorted(places, at, side="right") - 1, 0, len(stops) - 2)
        share = ((at - places[before]) / np.diff(places)[before])[:, None]
        between = np.where(
            share == 1, stops[before + 1], stops[before] + np.diff(stops, axis=0)[before] * share
        )
        return Array(np.where(((at >= 0) & (at <= 1))[:, None], 255 * between, storage.NA_DOUBLE))

    return mix


@export
def palette_colors(
    n: Any = None, palette: Any = "Okabe-Ito", alpha: Any = None, recycle: bool = False, names: bool = False
) -> Vector:
    """The first `n` colours of a palette that `palette()` knows. Only Okabe and Ito's have `names`."""
    chosen = as_choice(palette, "palette", list(NAMED_PALETTES))
    colours = rgba(NAMED_PALETTES[chosen].split())
    count = len(colours) if n is None else _count(n)
    if count > len(colours) and not recycle:
        warn(f"the palette {chosen} has only {len(colours)} colours")
    places = np.arange(count if recycle else min(count, len(colours))) % len(colours)
    codes = hex_codes(colours[places, :3], alpha)
    if names and chosen == "Okabe-Ito":
        codes.r_names = storage.strings(_OKABE_ITO[at] for at in places)
    return codes


def _count(n: Any) -> int:
    return max(0, int(number(n, "n", highest=1e7)))


def _palette_name(wanted: str) -> str:
    def plain(name: str) -> str:
        return "".join(filter(str.isalnum, name.lower()))

    for name in hcl_pals():
        if plain(name) == plain(wanted):
            return str(name)
    raise RError(f"'palette' is {wanted!r}, which is not among those of hcl_pals()")


def _between(ends: tuple[float, ...], depth: Floats) -> Floats:
    """The last end at depth 0, and the first at depth 1."""
    return ends[-1] - (ends[-1] - ends[0]) * depth


def _chroma(stops: tuple[float, ...], depth: Floats) -> Floats:
    if len(stops) == 2:
        return _between(stops, depth)
    first, peak, last = stops
    peak_depth = 1 / (1 + (peak - first) / (peak - last))
    return np.interp(depth, [0, peak_depth, 1], [last, peak, first])


def _ordered(colours: Vector, rev: bool) -> Vector:
    return Vector(colours.data[::-1]) if rev else colours


def _joined(rev: bool, *parts: Vector) -> Vector:
    return _ordered(Vector(np.concatenate([part.data for part in parts])), rev)
