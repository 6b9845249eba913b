"""How many digits a set of numbers needs, and whether fixed or scientific notation is narrower."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple


class Notation(NamedTuple):
    decimals: int
    scientific: bool

    def write(self, number: float) -> str:
        # Adding zero turns -0.0 into 0.0.
        return f"{number + 0.0:.{self.decimals}{'e' if self.scientific else 'f'}}"


def significant(number: float, digits: int) -> tuple[int, int]:
    """The power of ten of a finite number, and the digits left after rounding and dropping zeros."""
    mantissa, _, exponent = f"{abs(number):.{digits - 1}e}".partition("e")
    return int(exponent), max(len(mantissa.replace(".", "").rstrip("0")), 1)


def common_notation(numbers: Iterable[float], digits: int, penalty: float = 0) -> Notation:
    """The notation that shows every number to `digits` significant digits in the least width.

    Fixed notation wins unless it is more than `penalty` characters wider.
    """
    left = most_digits = 1
    decimals = sign = 0
    exponent_width = 4
    for number in set(numbers):
        if not math.isfinite(number):
            continue
        power, needed = significant(number, max(digits, 1))
        negative = number < 0
        # Rounding may carry into a digit that fixed notation, which keeps all whole digits, lacks.
        carried = digits <= power < 23 and abs(number) < 10.0**power - 0.5
        left = max(left, max(power + 1 - carried, 1) + negative)
        decimals = max(decimals, needed - power - 1)
        most_digits = max(most_digits, needed)
        sign = max(sign, negative)
        if abs(power) >= 100:
            exponent_width = 5
    fixed_width = left + (decimals + 1 if decimals else 0)
    scientific_width = sign + most_digits + (most_digits > 1) + exponent_width
    if fixed_width <= scientific_width + penalty:
        return Notation(decimals, scientific=False)
    return Notation(most_digits - 1, scientific=True)


def number_text(number: float, penalty: float = 0) -> str:
    """A number to 15 significant digits, as `as.character` and `deparse` write it."""
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "Inf" if number > 0 else "-Inf"
    # Between these bounds, fixed notation is never the wider.
    if (1e-3 <= abs(number) <= 99999 or not number) and penalty >= 0:
        return f"{number:.15g}" if number % 1 else str(int(number))
    return common_notation([number], 15, penalty).write(number)
