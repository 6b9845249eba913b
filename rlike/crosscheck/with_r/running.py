"""A run in which R takes each statement that rlike turns out not to manage."""

from __future__ import annotations

import contextlib
import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from rlike.crosscheck.comparison import is_data
from rlike.crosscheck.deliberate import is_refusal
from rlike.crosscheck.statements import Definitions, assigned_in, function_defined_by
from rlike.crosscheck.with_r import bridge
from rlike.crosscheck.with_r.division import KEEPING_STATE, SESSION_CHANGES, divided, drawing_roles
from rlike.crosscheck.with_r.handles import RObject
from rlike.crosscheck.workspace import our_stream, take_stream
from rlike.port.documents.running import Relay
from rlike.port.handover import Handover
from rlike.port.runner import Failure, Script
from rlike.port.translator import Statement, Translation
from rlike.syntax.tree import Node, is_call, walk
from rlike.values import List, RError, Value, warn
from rlike.values.departures import GivingWay, noting_departures

_NO_PLOT = "plot.new has not been called yet"
_NO_PACKAGE = re.compile("could not find function|no package called")


@contextlib.contextmanager
def with_r(
    source: str, namespace: dict[str, Any] | None = None, keeps_going: bool = False
) -> Iterator[Script]:
    """A script to run, which ends by saying how much ran in R. Given a `namespace`, R's lasts too."""
    r_has = bridge.opened().has_package
    parts = divided(source, namespace, is_port=False, keeps_going=keeps_going, r_has=r_has)
    script = _ScriptWithR(*parts, namespace)
    try:
        yield script
    finally:
        sys.stdout.flush()
        sys.stderr.write(script.bridge.tally(among=len(script.statements)) + "\n")
        if namespace is None:
            bridge.close()


class _ScriptWithR(Script):
    def __init__(
        self,
        translation: Translation,
        handovers: Mapping[int, Handover],
        namespace: dict[str, Any] | None = None,
    ) -> None:
        self.bridge = bridge.opened()
        # The variables that have been set, as the imports and the data sets among the globals have not.
        self._own_names = (
            {
                name
                for name, own in translation.variables.items()
                if not bridge.is_librarys(own, (namespace or {}).get(own))
            }
            if namespace
            else set()
        )
        super().__init__(translation, namespace)
        self.bridge.spellings |= translation.variables
        self._certain = {id(self.statements[at]) for at, each in handovers.items() if each.is_certain}
        self._definitions = Definitions()
        self._masks = self.bridge.masks()
        # The statements that have drawn rlike's current plot.
        self._picture: list[bridge.Recipe] = []

    def run(self, statement: Statement) -> Failure | None:
        tree = statement.tree
        calls = self._definitions.calls(tree)
        roles = drawing_roles(calls, tree)
        is_continued = "add" in roles and "start" not in roles and self.bridge.figures.are_current
        if calls & SESSION_CHANGES - {"data"}:
            # A fit made later would read other columns or contrasts than ours did.
            self.bridge.remake(self.bridge.recipes_for(self.bridge.recipes, self.namespace), self.namespace)
        try:
            if id(statement) in self._certain or is_continued or self._needs_r(statement, calls):
                return self._in_r(statement)
            return self._in_python(statement, calls, roles)
        finally:
            self._definitions.note(tree)
            self._own_names |= assigned_in(tree)

    def _needs_r(self, statement: Statement, calls: set[str]) -> bool:
        if function_defined_by(statement.tree):
            return False
        reads = self._definitions.reads(statement.tree)
        found = {name: self.namespace.get(self.bridge.spellings.get(name, name), self) for name in reads}
        # A variable of the script's hides a package's, but only a function hides a function.
        hiding = {
            name
            for name in self._own_names & reads
            if found[name] is not self and (callable(found[name]) or name not in calls)
        }
        is_masked = bool(reads & self._masks - hiding)
        has_handle = any(isinstance(value, RObject) for value in found.values())
        return has_handle or is_masked or bool(calls & {"library", "require"}) or self.bridge.is_unlike_rlike

    def _in_python(
        self, statement: Statement, calls: set[str], roles: set[str], gives_way: bool = True
    ) -> Failure | None:
        tree, can_repeat = statement.tree, not self._may_write(statement, calls)
        inputs = self.bridge.recipes_for(self._definitions.reads(tree), self.namespace)
        before = bridge.Recipe(statement.r, self._copies(statement), our_stream(), inputs, {})
        with (
            noting_departures(gives_way and can_repeat) as departures,
            contextlib.redirect_stdout(Relay(sys.stdout)) as output,
        ):
            failure = super().run(statement)
        if failure is None:
            self._note(before, tree, calls, roles, can_repeat)
            return None
        is_mend = not failure.is_gap and any(each.is_mend for each in departures)
        is_meant = failure.r_stops_too and calls & {"stop", "stopifnot"}
        if is_mend or is_meant or not can_repeat or isinstance(failure.error, BrokenPipeError):
            return failure
        self._undo(before)
        with contextlib.redirect_stdout(Relay(sys.stdout, skipped=output.count)) as again:
            own, failure = failure, self._in_r(statement)
        if failure and isinstance(own.error, GivingWay) and _NO_PACKAGE.search(failure.message):
            self._undo(before)
            with contextlib.redirect_stdout(Relay(sys.stdout, skipped=max(output.count, again.count))):
                return self._in_python(statement, calls, roles, gives_way=False)
        if not failure and is_refusal(tree, own.message):
            warn(f"R ran line {statement.line}, where rlike stops: {own.message}")
        return failure

    def _note(
        self, before: bridge.Recipe, tree: Node, calls: set[str], roles: set[str], can_repeat: bool
    ) -> None:
        """Keep what R may need of a statement that rlike has run."""
        if function_defined_by(tree) or calls & SESSION_CHANGES or is_call(tree, "palette"):
            self.bridge.mirror(before.code, self.namespace, assigned_in(tree))
        elif roles:
            self._picture = [before] if "start" in roles and "add" not in roles else [*self._picture, before]
        elif can_repeat and not calls & KEEPING_STATE:
            for name in assigned_in(tree):
                own = self.bridge.spellings.get(name, name)
                self.bridge.recipes.pop(name, None)
                if not _crosses_as_data(value := self.namespace.get(own)):
                    before.made[own] = value.copy() if isinstance(value, Value) else value
                    self.bridge.recipes[name] = before

    def _undo(self, before: bridge.Recipe) -> None:
        self.namespace.update(before.variables)
        take_stream(before.stream)

    def _copies(self, statement: Statement) -> dict[str, Any]:
        reached = self._definitions.reached_from(statement.tree)
        names = self._definitions.reads(statement.tree).union(*map(assigned_in, reached))
        spelled = (self.bridge.spellings.get(name, name) for name in names)
        found = {own: self.namespace[own] for own in spelled if own in self.namespace}
        return {own: x.copy() if isinstance(x, Value) else x for own, x in found.items()}

    def _may_write(self, statement: Statement, calls: set[str]) -> bool:
        """Whether running a statement again might change a file twice."""
        parts = [part for tree in self._definitions.reached_from(statement.tree) for part in walk(tree)]
        has_file = any(each.name == "file" for part in parts for each in getattr(part, "arguments", ()))
        writers = {name for name in calls if bridge.WRITING.match(name) and (name != "cat" or has_file)}
        # A lone call that fails has written nothing.
        return bool(writers) and not (len(writers) == 1 and is_call(statement.tree, *writers))

    def _in_r(self, statement: Statement) -> Failure | None:
        try:
            reads = () if function_defined_by(statement.tree) else self._definitions.reads(statement.tree)
            self.bridge.run(statement.r, self.namespace, reads)
        except RError as error:
            if _NO_PLOT not in str(error) or not self._picture:
                return Failure(statement.line, str(error), True, error)
            self._redraw_in_r()
            self.bridge.count -= 1
            return self._in_r(statement)
        finally:
            self._masks = self.bridge.masks()
        return None

    def _redraw_in_r(self) -> None:
        """R is to add to a plot that rlike drew, so it draws that first, from the variables of the time."""
        picture, self._picture = self._picture, []
        self.bridge.figures.redraws = True
        for recipe in picture:
            self.bridge.repeat(recipe, self.namespace)


def _crosses_as_data(value: Any) -> bool:
    """Whether R would take a value for its own, as it would not a fit, a function or code."""
    if isinstance(value, List):
        is_plain = value.explicit_class in (None, ("data.frame",))
        return is_plain and all(map(_crosses_as_data, value))
    return is_data(value)
