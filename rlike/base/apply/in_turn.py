"""The order of calls in `sapply`, `apply` and `replicate`, where a script's runner may take some over."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from rlike.language.matching import Arguments

# Given the arguments of `remaining`, each gives the positions that it leaves to the caller, or else None.
shortcuts: list[Callable[..., Iterable[int] | None]] = []


def remaining(
    function: Any, results: list[Any], count: int, source: Any = None, dots: Arguments | None = None
) -> Iterable[int]:
    """The positions for which the caller must call `function` and append to `results`. The rest are added.

    The function takes each element of a vector `source` or each row of a matrix, and then the `dots`.
    """
    for shortcut in shortcuts:
        if (positions := shortcut(function, results, count, source, dots or ((), {}))) is not None:
            return positions
    return range(count)
