"""Finished cells laid out in lines that fit the console."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rlike.printing.cells import display_width, pad, padded, widest
from rlike.values.settings import settings


def lines(texts: Iterable[str]) -> str:
    return "".join(text + "\n" for text in texts)


def indexed_layout(cells: Sequence[str], justify: str = "right", gap: int = 1) -> str:
    """Cells in lines that each start with the position of their first, such as [11]."""
    cells = [" " * gap + cell for cell in padded(cells, justify)]
    label_width = len(f"[{len(cells)}]")
    per_line = max((settings["width"] - label_width) // max(widest(cells[:1]), 1), 1)
    starts = range(0, len(cells), per_line)
    return lines(f"[{i + 1}]".rjust(label_width) + "".join(cells[i : i + per_line]) for i in starts)


def named_layout(cells: Sequence[str], names: Sequence[str], gap: int = 1) -> str:
    """Cells under their names."""
    width = max(widest(cells), widest(names))
    per_line = max(settings["width"] // max(width + gap, 1), 1)
    return lines(
        "".join(pad(text, width) + " " * gap for text in texts[i : i + per_line])
        for i in range(0, len(cells), per_line)
        for texts in (names, cells)
    )


def matrix_layout(
    columns: Sequence[Sequence[str]],
    n_rows: int,
    row_labels: Sequence[str] | None = None,
    column_labels: Sequence[str] | None = None,
    axis_names: Sequence[str] | None = None,
    justify: str = "right",
    gap: int = 1,
) -> str:
    """Columns of cells under their labels, in as many blocks as the width needs."""
    if row_labels is None:
        # R leaves room for one more row than there is.
        row_labels = [f"[{i + 1},]".rjust(len(f"[{n_rows + 1},]")) for i in range(n_rows)] or ["    "]
    if column_labels is None:
        column_labels = [f"[,{j + 1}]" for j in range(len(columns))]
    corner, margin = "", widest(row_labels)
    if axis_names is not None:
        corner = axis_names[0]
        indent = max(display_width(corner) - margin, 2)
        row_labels, margin = [" " * indent + label for label in row_labels], margin + indent
    height = len(columns[0]) if columns else n_rows
    stub = [pad(label, margin, "left") for label in (corner, *row_labels[:height])]
    bodies = [
        [" " * gap + cell for cell in padded([label, *column], justify)]
        for label, column in zip(column_labels, columns)
    ]
    title = [] if axis_names is None else [" " * margin + axis_names[1]]
    blocks = _blocks([display_width(body[0]) for body in bodies], margin)
    return "".join(lines([*title, *map("".join, zip(stub, *bodies[block]))]) for block in blocks)


def _blocks(widths: list[int], margin: int) -> Iterator[slice]:
    start, used = 0, margin
    for j, width in enumerate(widths):
        if j > start and used + width >= settings["width"]:
            yield slice(start, j)
            start, used = j, margin
        used += width
    yield slice(start, len(widths))
