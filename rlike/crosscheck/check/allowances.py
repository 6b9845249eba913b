"""Which statements may differ from R's with nothing wrong: in their signs, from run to run, or on purpose."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rlike.crosscheck.check.report import SHIFTED, Kind
from rlike.crosscheck.comparison import DECOMPOSITIONS, DEFINITE_FIELDS, Tolerance
from rlike.crosscheck.deliberate import listed_for
from rlike.crosscheck.statements import assigned_in, read_in
from rlike.port.analysis.reading import text_of
from rlike.syntax.tree import Name, Node, children, is_call
from rlike.values.departures import Departure

# These depend on the clock or the machine, so two runs of R differ too.
UNREPEATABLE = frozenset((
    "system.time", "Sys.time", "proc.time", "date", "Sys.Date", "Sys.info", "Sys.getpid", "sessionInfo",
    "R.Version", "packageVersion", "gc", "object.size", "file.info", "file.mtime", "tempfile", "tempdir",
    "getwd", "search", "installed.packages",
))  # fmt: skip
# What these give does not depend on the sign of a column.
_SIGNLESS = ("abs", "dist", "nrow", "ncol", "dim", "length", "sd", "table")


class Signs:
    """Follows which variables come from a decomposition, through a script's statements in order."""

    def __init__(self) -> None:
        self._arbitrary = set(DECOMPOSITIONS)

    def are_arbitrary_in(self, tree: Node) -> bool:
        """Whether the statement's results may have other signs. Call this once for each statement."""
        is_arbitrary = self._reaches(tree)
        if is_arbitrary:
            self._arbitrary |= assigned_in(tree)
        elif is_call(tree, "<-", "=") and (name := text_of(children(tree)[1])):
            self.settle([name])
        return is_arbitrary

    def settle(self, names: Iterable[str]) -> None:
        """These variables have R's signs from now on."""
        self._arbitrary -= set(names) - DECOMPOSITIONS

    def _reaches(self, tree: Node) -> bool:
        pending = [tree]
        while pending:
            node = pending.pop()
            parts = children(node)
            if isinstance(node, Name) and node.name in self._arbitrary:
                return True
            is_definite = is_call(node, "$", "[[") and text_of(parts[-1]) in DEFINITE_FIELDS
            if is_definite or is_call(node, *_SIGNLESS):
                continue
            if is_call(node, "<-", "=") and len(parts) == 3 and text_of(parts[1]):
                parts = parts[2:]
            pending += parts[:2] if is_call(node, "$") else parts
        return False


class Departures:
    """Follows which listed differences bear on each statement, through the variables that it reads."""

    def __init__(self) -> None:
        self._carried: dict[str, list[Departure]] = {}

    def bearing_on(self, tree: Node) -> list[Departure]:
        """Call this once for each statement, in order."""
        carried = (each for name in sorted(read_in(tree)) for each in self._carried.get(name, ()))
        found = list(dict.fromkeys((*(row.departure for row in listed_for(tree)), *carried)))
        # One that would account for anything at all ends with its statement.
        self._carried |= dict.fromkeys(assigned_in(tree), [each for each in found if each.seen or each.rtol])
        return found


def judged(
    compare: Callable[[Tolerance], Iterable[str]], tolerance: Tolerance, departures: Sequence[Departure]
) -> list[tuple[Kind, str]]:
    """The differences that `compare` describes: deliberate if the departures account for them all."""
    found = left = list(compare(tolerance))
    used: list[Departure] = []
    loosest = max(departures, key=lambda each: each.rtol, default=Departure(""))
    if found and loosest.rtol > tolerance.rtol:
        left = list(compare(replace(tolerance, rtol=loosest.rtol)))
        used += [loosest] * (left != found)
    accounts = {
        message: [each for each in departures if not each.rtol and re.search(each.seen, message)]
        for message in left
    }
    used += [each for group in accounts.values() for each in group]
    faults = [message for message in left if not accounts[message] and not (used and message == SHIFTED)]
    if faults or not found:
        return [("difference", message) for message in faults]
    return [("deliberate", text) for text in (*dict.fromkeys(each.reason for each in used), *found)]
