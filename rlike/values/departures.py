"""Notice that rlike is about to differ from R on purpose, as docs/differences.md lists.

`rlike check` can then tell the case from a fault, and `--with-r` can leave it to R. Those that a statement's
text gives away are in `rlike.crosscheck.deliberate` instead.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rlike.values.conditions import Unsupported


class Departure(NamedTuple):
    """A way in which rlike differs from R.

    Attributes:
        reason: What R does.
        seen: A regular expression, found in the description of each difference that this accounts for.
        rtol: If given, it accounts only for numbers that agree to this tolerance.
        is_mend: Whether R is wrong here, so that rlike's result stands even with R at hand.
    """

    reason: str
    seen: str = ""
    rtol: float = 0.0
    is_mend: bool = False


class GivingWay(Unsupported):
    """Ends a statement that R is to run instead."""


_listeners: list[tuple[list[Departure], bool]] = []


def departing(reason: str, seen: str = "", rtol: float = 0.0, is_mend: bool = True) -> None:
    """Call this where the input is one on which rlike is known not to give R's result."""
    for noted, gives_way in _listeners:
        if gives_way and not is_mend:
            raise GivingWay(reason)
        if (departure := Departure(reason, seen, rtol, is_mend)) not in noted:
            noted.append(departure)


@contextmanager
def noting_departures(gives_way: bool = False) -> Iterator[list[Departure]]:
    """Collect a block's departures. With `gives_way`, one that mends nothing raises `GivingWay`."""
    _listeners.append(([], gives_way))
    try:
        yield _listeners[-1][0]
    finally:
        _listeners.pop()
