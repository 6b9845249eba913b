"""The primitives that every plot is made of: lines, segments, polygons, symbols and text."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.graphics.engine.canvas import Canvas, dashes
from rlike.graphics.engine.inputs import codes_or_texts, default, numbers, recycle
from rlike.graphics.engine.lettering import Font, Label
from rlike.graphics.engine.parameters import LARGEST_CEX, line_types
from rlike.numeric.arrays import AnyArray, Floats, Ints
from rlike.values import RError, warn

if TYPE_CHECKING:
    from matplotlib.text import Text
    from matplotlib.transforms import Transform

NO_SYMBOL = -1


def draw_line(
    canvas: Canvas, points: Floats, col: Any = None, clipped: bool = True, **properties: Any
) -> None:
    """A line through n x 2 points, broken at NaN, in the first of the canvas's colours and line styles."""
    from matplotlib.lines import Line2D

    lty, width = line_types(canvas.par["lty"])[0], float(canvas.widths(canvas.par["lwd"])[0])
    if lty == "blank":
        return
    ends = {f"{kind}_{name}": style for name, style in canvas.line_ends.items() for kind in ("solid", "dash")}
    colour = tuple(canvas.colours(default(col, canvas.par["col"]))[0])
    look = {"color": colour, "linewidth": width, "linestyle": dashes(lty, width), "marker": "none"}
    canvas.add(Line2D(points[:, 0], points[:, 1], **look | ends | properties), clipped)


def draw_segments(canvas: Canvas, ends: Floats, col: Any = None, is_one_line: bool = False) -> None:
    """Segments with n x 2 x 2 ends. Colours and line styles recycle, unless the segments make one line."""
    from matplotlib.collections import LineCollection

    used = slice(1 if is_one_line else None)
    colours, strokes = (
        canvas.colours(default(col, canvas.par["col"]))[used],
        _strokes(canvas, len(ends), used),
    )
    if any(strokes["linewidths"]):
        canvas.add(LineCollection(list(ends), colors=colours, **strokes))


def _strokes(canvas: Canvas, count: int, used: slice = slice(None)) -> dict[str, Any]:
    """The canvas's line styles, for a collection of `count` things to recycle."""
    types, widths = line_types(canvas.par["lty"])[used], canvas.widths(canvas.par["lwd"])[used].tolist()
    n_styles = min(count, math.lcm(len(types), len(widths)))
    styles = [(types[i % len(types)], widths[i % len(widths)]) for i in range(n_styles)]
    return canvas.line_ends | {
        "linewidths": [0 if lty == "blank" else width for lty, width in styles],
        "linestyles": [dashes(*style) for style in styles],
    }


def draw_polygons(
    canvas: Canvas, outlines: Sequence[Floats] | Floats, fills: Floats, borders: Floats, **properties: Any
) -> None:
    """Polygons, each k x 2, recycling the colours and the canvas's line styles."""
    from matplotlib.collections import PolyCollection

    if len(outlines):
        look = _strokes(canvas, len(outlines)) | properties
        canvas.add(PolyCollection(outlines, facecolors=fills, edgecolors=borders, **look))  # type: ignore[arg-type]


def draw_symbols(canvas: Canvas, points: Floats) -> None:
    """Symbols at n x 2 points, recycling the canvas's `pch`, `col`, `bg`, `cex` and `lwd`."""
    from rlike.graphics.engine.artists import Symbols
    from rlike.graphics.engine.markers import DOT, RADIUS, marker

    par, n = canvas.par, len(points)
    codes, sizes = recycle(symbol_codes(par["pch"]), n), numbers(par["cex"], "cex")
    sizes = recycle(sizes if len(sizes) else np.ones(1), n)
    shown = np.isfinite(points).all(axis=1) & (codes != NO_SYMBOL) & (sizes > 0) & np.isfinite(sizes)
    if sizes.max(initial=0, where=shown) > LARGEST_CEX:
        raise RError(f"'cex' must be at most {LARGEST_CEX}")
    if not shown.any():
        return

    def per_symbol(values: AnyArray) -> AnyArray:
        return values if len(values) == 1 else recycle(values, n)[shown]

    distinct, kinds = np.unique(codes[shown], return_inverse=True)
    face = canvas.font(face=recycle(numbers(par["font"], "font"), 1, "'font'")[0]).face
    markers = [marker(code, face, par["family"]) for code in distinct.tolist()]
    kinds = kinds if len(markers) > 1 else kinds[:1]
    fill = np.array([each.fill for each in markers])[kinds, None]
    col, bg = per_symbol(canvas.colours(par["col"])), per_symbol(canvas.colours(par["bg"], "bg"))
    is_outlined = np.array([each.is_outlined for each in markers])[kinds]
    # A dot is a square of 0.01 inch whatever the font, but whole pixels, which stay sharp.
    dpi, is_dot = canvas.device.dpi, distinct[kinds] == DOT
    units = np.where(is_dot, max(round(0.01 * dpi), 1) * 72 / dpi, RADIUS * canvas.font().size)
    symbols = Symbols(
        [markers[kind].path for kind in kinds.tolist()],
        codes[shown],
        sizes=_collapsed((units * sizes[shown]) ** 2),
        offsets=points[shown],
        offset_transform=canvas.ax.transData,
        facecolors=np.where(fill == "col", col, np.where(fill == "bg", bg, 0)),
        edgecolors=np.where(is_outlined[:, None], col, 0),
        linewidths=per_symbol(canvas.widths(par["lwd"])) * (not is_dot.all()),
        snap=True if is_dot.all() else None,
        **canvas.line_ends,
    )
    canvas.add(symbols)


def symbol_codes(pch: Any) -> Ints:
    """Symbols as R's numbers 0 to 25 or the Unicode numbers of characters, and -1 for none."""
    given = codes_or_texts(pch, "pch")
    if given.dtype == object:
        return np.array([ord(text[0]) if text and text[0] > " " else NO_SYMBOL for text in given] or [1])
    codes = np.where(np.isfinite(given), np.abs(given), NO_SYMBOL).clip(max=0x110000).astype(int)
    unknown = ((codes > 25) & (codes < 32)) | (codes >= 0xD800)
    if unknown.any():
        warn(f"'pch' {codes[unknown][0]} is not a symbol, so nothing is drawn for it")
    return np.where(unknown | (codes == 32), NO_SYMBOL, codes) if len(codes) else np.array([1])


def draw_text(
    canvas: Canvas, label: Label, place: tuple[float, float], transform: Transform, font: Font,
    colour: Floats, adj: tuple[float, float | None], rotation: float = 0, clipped: bool = True,
    slot: Text | None = None,
) -> None:  # fmt: skip
    """One label, with the point `adj` of its box at `place`. A vertical `adj` of None centres the ink.

    It is written into `slot`, such as the title of the Axes, if that is still empty.
    """
    from matplotlib.text import Text

    if not label.text or font.size <= 0:
        return
    alignment = {0: "left", 0.5: "center", 1: "right"}.get(adj[0])
    along, rise = 0.0, 0.0
    if alignment is None or adj[1] != 0 or label.is_math:
        width, height, ascent, depth = font.extent(label)
        along = 0 if alignment else -adj[0] * width
        rise = (depth - ascent) / 2 if adj[1] is None else depth * label.is_math - adj[1] * height
    shift = complex(along, rise) * np.exp(1j * math.radians(rotation))
    text = slot if slot is not None and not slot.get_text() else canvas.add(Text(), clipped)
    text.set_text(label.text)
    text.set_position(place)
    text.set_transform(canvas.shifted(transform, shift.real, shift.imag))
    text.set_fontproperties(font.properties())
    text.set_color(tuple(colour))
    text.set_rotation(rotation)
    text.set_rotation_mode("anchor")
    text.set_horizontalalignment(alignment or "left")  # type: ignore[arg-type]
    text.set_verticalalignment("baseline")
    text.set_linespacing(1.2 * font.lheight)
    text.set_parse_math(label.is_math)
    text.set_usetex(False)
    canvas.touch()


def upright_angle(run: float, rise: float) -> float:
    """The angle in degrees at which text follows a direction without being upside down."""
    return (math.degrees(math.atan2(rise, run)) + 90) % 180 - 90


def _collapsed(values: Floats) -> Floats:
    """One value if all are the same, which matplotlib draws faster."""
    return values[:1] if (values == values[0]).all() else values
