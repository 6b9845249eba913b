"""Stem-and-leaf displays, after Tukey (1977), Exploratory Data Analysis."""

from __future__ import annotations

import math
import sys
from typing import Any

import numpy as np

from rlike.graphics.engine.inputs import number, typed
from rlike.language import export
from rlike.numeric.execution.memory import require_memory
from rlike.printing.layouts import lines
from rlike.values import RError
from rlike.values.inputs import as_positive, numeric_vector

# Lines cover 1, 2 or 5 times a power of ten: so many leaves' worth, with the stem's power above that one.
_LEAVES_AND_SHIFT = ((10, 0), (20, 0), (5, 1))


def _line_size(spread: float, n: int) -> tuple[int, int]:
    """The leaves that a line covers, and the power of ten of a stem.

    Lines grow a step as the spread passes 1, 2.5 and 5 times a power of ten, and shrink a step above
    25 values and another above 100.
    """
    power = math.floor(math.log10(spread))
    step = 3 * power + int(np.searchsorted([2.5, 5], spread / 10.0**power, side="right"))
    power, place = divmod(step - 1 - (n > 25) - (n > 100), 3)
    leaves, shift = _LEAVES_AND_SHIFT[place]
    return leaves, power + shift


@export(invisible=True, prints=True)
@typed
def stem(x: Any, scale: float = 1, width: float = 80, atom: float = 1e-8) -> None:
    """Print the values as leading digits and leaves. A `scale` of 2 gives about twice the lines.

    >>> stem(c(10, 11, 22, 23, 35))  # doctest: +NORMALIZE_WHITESPACE
      The decimal point is 1 digit(s) to the right of the |
    <BLANKLINE>
      1 | 01
      2 | 23
      3 | 5
    """
    values = numeric_vector(x)
    values = np.sort(values[np.isfinite(values)])
    if not len(values):
        raise RError("'x' has no finite values")
    low, high, room = float(values[0]), float(values[-1]), int(number(width, "width", 0, 1e6))
    spread = number(atom, "atom", 0) + (high - low or abs(low)) / as_positive(scale, "scale")
    if not 1e-300 < spread < 1e300 or max(-low, high) > 1e12 * spread:
        raise RError("'x' has too large or too small a range, at this 'scale', to be shown")
    size, power = _line_size(spread, len(values)) if high > low else (10, math.floor(math.log10(spread)))
    units = np.floor(np.abs(values) * 10.0 ** (1 - power) + 0.5).astype(np.int64)
    # Negative values have lines of their own, numbered from -1, so that "-0" and "0" are both stems.
    line_of = np.where(values < 0, -1 - units // size, units // size)
    require_memory(50 * (line_of[-1] - line_of[0]), "the lines of the display")
    first = math.floor(low * 10.0 ** (1 - power) / size)
    numbers = range(min(line_of[0], first), line_of[-1] + 1)
    stems = [f"-{(-1 - k) * size // 10}" if k < 0 else str(k * size // 10) for k in numbers]
    margin = max(len(str(int(k * size / 10))) for k in (numbers[0], numbers[-1]))
    rows = []
    for label, own in zip(stems, np.split(units % 10, np.searchsorted(line_of, numbers[1:]))):
        leaves = "".join(map(str, own[: max(room - 12, 0)]))
        rows.append(f"  {label:>{margin}} | {leaves}" + f"+{len(own) - room}" * (len(own) > room))
    place = f"{abs(power)} digit(s) to the {'right' if power > 0 else 'left'} of" if power else "at"
    sys.stdout.write(lines(["", f"  The decimal point is {place} the |", "", *rows, ""]))
