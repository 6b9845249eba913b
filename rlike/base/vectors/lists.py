"""R's list(), alone in a file because it hides Python's."""

from __future__ import annotations

from typing import Any

from rlike.language import export
from rlike.language.matching import dots
from rlike.values import List


@export(labels=True, returns="list", traits=("harmless",))
def list(*values: Any, **named_values: Any) -> List:
    """A list of any values, named or not."""
    pairs = dots(values, named_values)
    names = [name for name, _ in pairs]
    return List([value for _, value in pairs], names if any(names) else None)
