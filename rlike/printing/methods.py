"""How each kind of value prints."""

from __future__ import annotations

import itertools
from typing import Any, NamedTuple

import numpy as np

from rlike.language import method
from rlike.language.dispatch import users_method
from rlike.language.exports import method_for
from rlike.language.generics import formatted, render
from rlike.numeric.arrays import AnyArray
from rlike.printing.cells import cells, display_width, escaped, label_texts, pad, padded, widest
from rlike.printing.layouts import indexed_layout, matrix_layout, named_layout
from rlike.syntax.grammar import is_syntactic
from rlike.values import (
    Array,
    Classed,
    DataFrame,
    Factor,
    List,
    RError,
    Table,
    Value,
    Vector,
    as_atomic,
    as_value,
)
from rlike.values.inputs import as_count, as_digits, as_text
from rlike.values.settings import settings, using
from rlike.values.types import storage
from rlike.values.types.frame import spread
from rlike.values.types.list_array import ListArray
from rlike.values.types.scalars import SCALARS

_MOST_UNSEEN_CELLS = 200_000


class Style(NamedTuple):
    """The arguments of print.default."""

    quote: bool = True
    right: bool = False
    na_print: str | None = None
    gap: int = 1
    is_verbatim: bool = False

    def cells(self, data: AnyArray) -> list[str]:
        return list(data) if self.is_verbatim else cells(data, quote=self.quote, na_print=self.na_print)

    def justify(self, x: Vector) -> str:
        return "left" if x.r_type == "character" and not self.right else "right"


def _digits(digits: Any) -> int | None:
    return None if digits is None else max(as_digits(digits), 1)


def _width(width: Any) -> int:
    return as_count(settings["width"] if width is None else width, "width", 10)


def _most_entries(given: Any) -> int:
    return as_count(settings["max.print"] if given is None else given, "max")


@method(render, Vector, List, type(None), *SCALARS)
def render_default(
    x: Any, digits: Any = None, quote: bool = True, na_print: str | None = None, print_gap: Any = 1,
    right: bool = False, max: Any = None, width: Any = None,
) -> str:  # fmt: skip
    """R's print.default: the layout of the underlying vector, array or list, and then its attributes."""
    na_text = None if na_print is None else as_text(na_print, "na_print")
    style = Style(quote, right, na_text, as_count(print_gap, "print_gap", maximum=1024))
    with using(digits=_digits(digits), width=_width(width), **{"max.print": _most_entries(max)}):
        return _plain(x, style, "")


def _plain(x: Any, style: Style, path: str) -> str:
    """`path` leads from the outermost list to this value, as in $a[[2]]."""
    if x is None:
        return "NULL\n"
    value = as_value(x)
    if isinstance(value, Vector):
        body = _array(value, style) if isinstance(value, Array) else _vector(value, style)
    elif isinstance(value, ListArray) and value.cell_numbers.ndim > 1:
        briefs = storage.strings(_brief(cell, style) for cell in value)
        shaped = value.cell_numbers.with_data(briefs.reshape(value.cell_numbers.shape, order="F"))
        body = _array(shaped, style._replace(is_verbatim=True))
    else:
        assert isinstance(value, List)
        body = _list(value, style, path)
    return body + _attributes(value, style)


def _brief(cell: Any, style: Style) -> str:
    """A cell of a list matrix: a single value, or else its kind and length."""
    if cell is None or callable(cell):
        return "NULL" if cell is None else "?"
    value = as_value(cell)
    if isinstance(value, Vector) and len(value) == 1 and not isinstance(value, Factor):
        return style.cells(value.flat)[0]
    kind = value.r_class[0] if value.explicit_class else value.r_type.replace("double", "numeric")
    return f"{kind},{len(value)}"


def _part(x: Any, style: Style, path: str) -> str:
    """An element or attribute, through its own method if it has one."""
    return _plain(x, style, path) if method_for(render, x) is render_default else render(x)


def _attributes(x: Value, style: Style) -> str:
    is_matrix = isinstance(x, Array) and x.ndim > 1
    shown: dict[str, Any] = {"names": Vector(x.r_names)} if is_matrix and x.r_names is not None else {}
    shown |= {name: value for name, value in x.attributes.items() if name != "comment"}
    shown["class"] = as_value(x.r_class)
    if x.explicit_class in (None, ("AsIs",)):
        del shown["class"]
    tags = {name: f'attr(,"{name}")' for name in shown}
    return "".join(f"{tags[name]}\n{_part(value, style, tags[name])}" for name, value in shown.items())


def _omitted(count: int, singular: str, plural: str) -> str:
    what = singular if count == 1 else plural
    return f" [ reached 'max' / getOption(\"max.print\") -- omitted {count} {what} ]\n" if count else ""


def _vector(x: Vector, style: Style) -> str:
    if not len(x):
        kind = "numeric" if x.r_type == "double" else x.r_type
        return f"{kind}(0)\n" if x.r_names is None else f"named {kind}(0)\n"
    n_shown = len(x) if len(x) <= settings["max.print"] + 1 else settings["max.print"]
    shown = style.cells(x._data[:n_shown])
    if x.r_names is None:
        body = indexed_layout(shown, style.justify(x), style.gap)
    else:
        body = named_layout(shown, label_texts(x.r_names[:n_shown]), style.gap)
    return body + _omitted(len(x) - n_shown, "entry", "entries")


def _array(x: Array, style: Style) -> str:
    if x.ndim == 1:
        return (f"{x.axis_names[0]}\n" if x.axis_names and len(x) else "") + _vector(x, style)
    if x.ndim == 2:
        return "<0 x 0 matrix>\n" if x.shape == (0, 0) else _matrix(x, x._data, style)
    if not len(x):
        return f"<{' x '.join(map(str, x.shape))} array of {x.r_type}>\n"
    sheets = []
    titles = x.axis_names or [""] * x.ndim
    for reverse in itertools.product(*map(range, x.shape[:1:-1])):
        index: tuple[Any, ...] = reverse[::-1]
        places = [
            str(i + 1) if labels is None else (f"{title} = " if x.axis_names else "") + str(labels[i])
            for i, labels, title in zip(index, x.dimnames[2:], titles[2:])
        ]
        sheets.append(f", , {', '.join(places)}\n\n{_matrix(x, x._data[(..., *index)], style)}\n")
    return "".join(sheets)


def _matrix(x: Array, data: AnyArray, style: Style) -> str:
    n_rows, n_columns = data.shape
    n_shown = min(n_rows, settings["max.print"] // max(n_columns, 1)) if n_columns else n_rows
    # Rows that are left out still count towards the digits and widths, up to a point.
    n_judged = n_shown + _MOST_UNSEEN_CELLS // max(n_columns, 1)
    columns = [style.cells(data[:n_judged, j]) for j in range(n_columns)]
    if n_shown < n_rows:
        widths = map(widest, columns)
        columns = [
            [pad(cell, w, style.justify(x)) for cell in own[:n_shown]] for own, w in zip(columns, widths)
        ]
    rows, heads = (None if labels is None else label_texts(labels) for labels in x.dimnames[:2])
    if heads is None and x.r_type == "character":
        # Column numbers stay on the left of text, however that is justified.
        heads = [pad(f"[,{j + 1}]", widest(column), "left") for j, column in enumerate(columns)]
    body = matrix_layout(columns, n_rows, rows, heads, x.axis_names, style.justify(x), style.gap)
    return body + _omitted(n_rows - n_shown, "row", "rows")


def _list(x: List, style: Style, path: str) -> str:
    if not len(x):
        return "list()\n" if x.r_names is None else "named list()\n"
    parts = []
    for position, (name, element) in enumerate(x.named_elements(), 1):
        tag = path + _tag(name, position)
        parts.append(f"{tag}\n{_part(element, style, tag)}\n")
    return "".join(parts)


def _tag(name: str | None, position: int) -> str:
    if name is None:
        return "$<NA>"
    if not name:
        return f"[[{position}]]"
    return f"${name}" if is_syntactic(name) else f"$`{name}`"


@method(render, Factor)
def _render_factor(x: Factor, quote: bool = False, max_levels: Any = None, width: Any = None) -> str:
    texts = x.texts()
    body = _vector(Vector(texts, x.r_names), Style(quote)) if len(x) else f"{x.r_class[0]}()\n"
    others = {name: value for name, value in x.attributes.items() if name != "class"}
    body += _attributes(Vector(texts, attributes=others), Style(quote))
    levels = [escaped(level, quote) if level is not None else "<NA>" for level in x.levels]
    separator = " < " if x.ordered else " "
    if max_levels is None:
        room = _width(width) - 15
        used = np.cumsum([display_width(level) + len(separator) for level in levels])
        n_shown = max(int((used <= room).sum()), 1)
    elif not (n_shown := as_count(max_levels, "max_levels")):
        return body
    if n_shown >= len(levels):
        return f"{body}Levels: {separator.join(levels)}\n"
    kept = [*levels[: max(n_shown - 1, 1)], "...", *levels[-1:] * (n_shown > 1)]
    return f"{body}{len(levels)} Levels: {separator.join(kept)}\n"


@method(render, Table)
def _render_table(
    x: Table,
    digits: Any = None,
    quote: bool = False,
    na_print: str = "",
    zero_print: str = "0",
    right: bool | None = None,
) -> str:
    if not len(x):
        return f"< table of extent {' x '.join(map(str, x.shape))} >\n"
    na_print, zero_print = as_text(na_print, "na_print"), as_text(zero_print, "zero_print")
    is_text = x.r_type == "character"
    if is_text:
        shown = storage.strings(na_print if text is None else text for text in x.flat)
    else:
        shown = storage.strings(padded(cells(x.flat, _digits(digits))))
        shown[storage.is_na(x.flat)] = na_print
        if zero_print != "0":
            shown[x.flat == 0] = zero_print
    text = Array(shown.reshape(x.shape, order="F"), x.dimnames, x.axis_names)
    return _array(text, Style(quote, not is_text if right is None else right))


@method(render, DataFrame)
def _render_frame(
    x: DataFrame,
    digits: Any = None,
    quote: bool = False,
    right: bool = True,
    row_names: Any = True,
    max: Any = None,
) -> str:
    if not len(x):
        return f"data frame with 0 columns and {x.n_rows} row{'' if x.n_rows == 1 else 's'}\n"
    if not x.n_rows:
        return (
            _vector(Vector(storage.strings(x.column_names())), Style(quote=False))
            + "<0 rows> (or 0-length row.names)\n"
        )
    n_shown = min(x.n_rows, _most_entries(max) // len(x))
    shown = x if n_shown == x.n_rows else x.take_rows(np.arange(n_shown))
    names: list[str] = []
    columns: list[list[str]] = []
    with using(digits=_digits(digits)):
        for name, column in shown.named_elements():
            for heading, texts in _shown_columns(name, column, quote):
                names.append(heading)
                columns.append(texts)
    if isinstance(row_names, bool):
        labels = label_texts(shown.row_labels()) if row_names else [""] * n_shown
    else:
        labels = label_texts(as_atomic(row_names, "row_names").texts())
        if len(labels) != x.n_rows:
            raise RError(f"'row_names' has {len(labels)} names for {x.n_rows} rows")
        labels = labels[:n_shown]
    body = matrix_layout(columns, n_shown, labels, label_texts(names), justify="right" if right else "left")
    return body + _omitted(x.n_rows - n_shown, "rows", "rows")


def _column_headings(name: str, column: Vector) -> list[str]:
    """A matrix column's own names follow the frame's name for it, or replace it if there is only one."""
    if not isinstance(column, Array) or column.dimnames[1] is None:
        return [heading for heading, _ in spread(name, column)]
    labels = [f"V{j}" if label == "" else label for j, label in enumerate(column.dimnames[1], 1)]
    return labels if len(labels) == 1 else [f"{name}.{label}" for label in labels]


def _shown_columns(name: str, column: Any, quote: bool) -> list[tuple[str, list[str]]]:
    """The headings and cells of one of a frame's columns, which may hold several."""
    if own := users_method("format", column):
        column = as_value(own(column, digits=None, justify="left"))
    if isinstance(column, DataFrame):
        parts = [part for pair in column.named_elements() for part in _shown_columns(*pair, quote)]
        return parts if len(parts) == 1 else [(f"{name}.{heading}", texts) for heading, texts in parts]
    if isinstance(column, List):
        texts = [_list_cell(cell, "AsIs" in column.r_class) for cell in column]
        return [(name, [escaped(text, quote) for text in texts])]
    if column.has_text:
        texts = cells(column.texts(), quote=quote)
    else:
        # A matrix column has one format for all its parts.
        padded_texts = formatted(column) if isinstance(column, Classed) else padded(cells(column.flat))
        texts = cells(storage.strings(padded_texts), quote=quote)
    height = column.r_size
    return [
        (own, texts[j * height : (j + 1) * height]) for j, own in enumerate(_column_headings(name, column))
    ]


def _list_cell(cell: Any, is_cut: bool) -> str:
    """An element of a list column: its own elements in a row, which `I()` cuts short."""
    if cell is None or callable(cell):
        return "" if is_cut and cell is None else "NULL" if cell is None else repr(cell)
    text = ", ".join(_flat_cells(as_value(cell)))
    return text[:8] + "...." if is_cut and len(text) > 12 else text


def _flat_cells(x: Value) -> list[str]:
    if not isinstance(x, Vector):
        return [text for part in x if not callable(part) for text in _flat_cells(as_value(part))]
    return cells(x.flat, na_print="NA")


@method(formatted, Vector)
def _formatted_vector(x: Vector) -> list[str]:
    return padded(cells(x.flat), Style().justify(x))
