"""The colour schemes of Cynthia Brewer's ColorBrewer (colorbrewer.org), as RColorBrewer offers them."""

from __future__ import annotations

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rlike.language import export
from rlike.values import DataFrame, RError, Vector, warn
from rlike.values.inputs import as_count, as_text
from rlike.values.spelling import suggestion
from rlike.values.types import storage

EXPORTED = ("brewer_pal_info",)


class Scheme(NamedTuple):
    """`sizes` has the colours for 3, 4 and more classes. A qualitative scheme has only its longest list."""

    category: str
    suits_colour_blind: bool
    sizes: list[list[str]]


def _read_schemes() -> dict[str, Scheme]:
    text = (Path(__file__).parents[2] / "data" / "colorbrewer.txt").read_text(encoding="ascii")
    return {
        name: Scheme(category, flag == "TRUE", [each.replace("#", " #").split() for each in sizes])
        for name, category, flag, *sizes in map(str.split, text.splitlines())
    }


SCHEMES = _read_schemes()
brewer_pal_info = DataFrame(
    {
        "maxcolors": np.array([float(len(each.sizes[-1])) for each in SCHEMES.values()]),
        "category": [each.category for each in SCHEMES.values()],
        "colorblind": [each.suits_colour_blind for each in SCHEMES.values()],
    },
    row_names=storage.strings(SCHEMES),
)


@export(package="RColorBrewer", prints=True)
def brewer_pal(n: Any, name: Any) -> Vector:
    """`n` colours of one of the schemes in `brewer_pal_info`.

    >>> brewer_pal(3, "Set1")
    [1] "#E41A1C" "#377EB8" "#4DAF4A"
    """
    wanted, title = as_count(n, "n"), as_text(name, "name")
    if title not in SCHEMES:
        raise RError(f"'{title}' is not a ColorBrewer scheme{suggestion(title, SCHEMES)}")
    sizes = SCHEMES[title].sizes
    count = min(max(wanted, 3), len(sizes[-1]))
    if count != wanted:
        warn(f"'{title}' has from 3 to {len(sizes[-1])} colours, so {count} are given")
    return Vector(storage.strings(next(each for each in sizes if len(each) >= count)[:count]))
