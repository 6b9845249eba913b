"""A tibble's printout: its first rows, to three digits, in as many columns as fit."""

from __future__ import annotations

import math
import re
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from rlike.language import method
from rlike.language.generics import render
from rlike.printing.cells import display_width, escaped, pad, padded, widest
from rlike.syntax.grammar import is_syntactic
from rlike.values import Factor, Vector
from rlike.values.inputs import as_number
from rlike.values.settings import settings
from rlike.values.types import storage
from rlike.values.types.tibble import Tibble

_DIGITS = 3
_MOST_ROWS, _FIRST_ROWS, _MOST_FOOTER_LINES = 20, 10, 7
_WIDEST_DECIMAL, _SHORTEST_TITLE = 13, 22
_TYPES = {"numeric": "dbl", "integer": "int", "logical": "lgl", "character": "chr", "factor": "fct"}
_TYPES |= {"ordered": "ord", "POSIXct": "dttm", "Date": "date", "difftime": "drtn"}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class _Column(NamedTuple):
    """`brief` is shown where `cells` do not fit. Without it they are cut short."""

    title: str
    kind: str
    cells: list[str]
    justify: str = "left"
    brief: list[str] | None = None

    @property
    def full_width(self) -> int:
        return widest([self.title, self.kind, *self.cells])

    @property
    def least_width(self) -> int:
        title = min(display_width(self.title), _SHORTEST_TITLE)
        return max(title, len(self.kind), min(widest(self.cells), widest(self.brief or ())))

    def lines(self, width: int, title: str) -> list[str]:
        cells = self.brief if self.brief and widest(self.cells) > width else self.cells
        return [pad(_cut(text, width), width, self.justify) for text in (title, self.kind, *cells)]


def _cut(text: str, width: int, mark: str = "…") -> str:
    if display_width(text) <= width:
        return text
    text = text[:width]
    while display_width(text + mark) > width:
        text = text[:-1]
    return text + mark


def _decimal(x: float) -> tuple[str, str]:
    """What is left and right of the point. Zeros at the end are dropped only if nothing follows them."""
    if not math.isfinite(x):
        return "NA" if storage.is_true_na(np.array([x]))[0] else storage.number_text(x), ""
    exact = Decimal(f"{x:.15g}").normalize()
    own = -int(exact.as_tuple().exponent)
    places = max(min(_DIGITS - 1 - exact.adjusted(), own), 0)
    whole, _, fraction = f"{np.round(x, places) + 0:.{places}f}".partition(".")
    return whole, "." * (own > 0) + fraction


def _aligned(numbers: list[float]) -> list[str]:
    parts = list(map(_decimal, numbers))
    left, right = padded([whole for whole, _ in parts]), padded([rest for _, rest in parts], "left")
    return [whole + rest for whole, rest in zip(left, right)]


def _scientific(numbers: list[float]) -> list[str]:
    powers = [
        int(f"{x:.{_DIGITS - 1}e}".partition("e")[2]) if x and math.isfinite(x) else None for x in numbers
    ]
    is_signed = any(power and power < 0 for power in powers)
    sizes = padded(["" if power is None else str(abs(power)) for power in powers])
    tails = ["" if n is None else "e" + "+-"[n < 0] * is_signed + size for n, size in zip(powers, sizes)]
    heads = _aligned([float(Decimal(x).scaleb(-n)) if n else x for x, n in zip(numbers, powers)])
    return [head + tail for head, tail in zip(heads, padded(tails))]


def _column(name: str, x: Any) -> _Column:
    title = name if is_syntactic(name) else f"`{escaped(name)}`"
    kind = f"<{_TYPES.get(x.r_class[0], x.r_class[0])}>"
    if not isinstance(x, Vector) or x.ndim > 1:
        return _Column(title, kind, ["…"] * x.r_size)
    if kind == "<dbl>":
        brief, cells = _scientific(x.data.tolist()), _aligned(x.data.tolist())
        return _Column(title, kind, brief if widest(cells) > _WIDEST_DECIMAL else cells, "right", brief)
    texts = x.texts().tolist()
    if kind == "<chr>" or isinstance(x, Factor):
        is_quoted = any(text is not None and re.search(r'^$|^ | $|[\\"\0-\x1f]', text) for text in texts)
        cells = [" " * is_quoted + "<NA>" if text is None else escaped(text, is_quoted) for text in texts]
        return _Column(title, kind, cells)
    if kind == "<dttm>":
        texts = [text and (text + " 00:00:00")[:19] for text in texts]
    cells = [text or "NA" for text in texts]
    return _Column(title, kind, cells, "right" if kind == "<int>" else "left", cells)


def _widths(columns: list[_Column], room: float) -> list[int]:
    """As many columns as fit at their narrowest, which then widen from the left."""
    widths: list[int] = []
    for column in columns:
        if column.least_width + 1 > room and widths:
            break
        widths.append(column.least_width)
        room -= column.least_width + 1
    for at, column in enumerate(columns[: len(widths)]):
        more = int(min(column.full_width - widths[at], max(room, 0)))
        widths[at], room = widths[at] + more, room - more
    return widths


def _footer(start: str, items: list[str], width: float, most_lines: int) -> list[str]:
    lines = [f"# ℹ {start}"]
    for at, item in enumerate(items, 1):
        item += "," * (at < len(items))
        keeps_room = len(lines) == most_lines and at < len(items)
        if display_width(f"{lines[-1]} {item}") < width - 2 * keeps_room:
            lines[-1] += f" {item}"
        elif len(lines) < most_lines:
            lines.append(f"#   {item}")
        else:
            lines[-1] += " …"
            break
    return lines


def _plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


@method(render, Tibble)
def _render_tibble(x: Tibble, width: Any = None, n: Any = None) -> str:
    room = as_number(settings["width"] if width is None else width, "width")
    usual = x.n_rows if x.n_rows <= _MOST_ROWS else _FIRST_ROWS
    n_shown = int(min(usual if n is None else max(as_number(n, "n"), 0), x.n_rows))
    columns = [_column(*pair) for pair in x.take_rows(np.arange(n_shown)).named_elements()]
    numbers = padded(["", "*" * (x.row_names is not None), *map(str, range(1, n_shown + 1))])
    widths = _widths(columns, room - len(numbers[0])) if n_shown else []
    blocks: list[list[str]] = []
    abbreviated: list[str] = []
    for column, own in zip(columns, widths):
        mark = str(len(abbreviated) + 1).translate(_RAISED)
        is_cut = display_width(column.title) > own
        abbreviated += [f"{mark}\u200b{column.title}"] * is_cut
        blocks.append(
            column.lines(own, _cut(column.title[is_cut and column.title[0] == "`" :], own, "…" + mark))
        )
    footer = [f"# ℹ {_plural(x.n_rows - n_shown, 'more row')}"] * (x.n_rows > n_shown)
    if abbreviated:
        start = f"abbreviated name{'s' * (len(abbreviated) > 1)}:"
        footer += _footer(start, abbreviated, room, _MOST_FOOTER_LINES - len(footer))
    if rest := [f"{column.title} {column.kind}" for column in columns[len(widths) :]]:
        start = _plural(len(rest), "more variable" if n_shown else "variable") + ":"
        footer += _footer(start, rest, room, _MOST_FOOTER_LINES - len(footer))
    body = map(" ".join, zip(numbers, *blocks)) if blocks else ()
    return "\n".join([f"# A tibble: {x.n_rows:,} × {len(x):,}", *body, *footer, ""])
