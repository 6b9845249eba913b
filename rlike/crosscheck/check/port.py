"""The port beside R, statement by statement. After a difference it takes R's values, and goes on."""

from __future__ import annotations

import difflib
import functools
import io
import math
from collections.abc import Iterator, Sequence
from typing import Any

from rlike.base.io.sink import console_sent_to
from rlike.crosscheck.check.allowances import UNREPEATABLE, Departures, Signs, judged
from rlike.crosscheck.check.in_python import next_uniform
from rlike.crosscheck.check.recording import Recording, Step
from rlike.crosscheck.check.report import SHIFTED, Finding, Kind
from rlike.crosscheck.check.scratch import View
from rlike.crosscheck.comparison import Tolerance, differences, is_data
from rlike.crosscheck.printouts import output_differences
from rlike.crosscheck.statements import Definitions, assigned_in, counters_in, function_defined_by
from rlike.crosscheck.workspace import our_stream, take_stream
from rlike.port.emit.context import identifier
from rlike.port.runner import Failure, Script
from rlike.port.translator import Statement, Translation
from rlike.values import List, Vector
from rlike.values.departures import Departure, noting_departures
from rlike.values.types.scalars import is_scalar

_TIED = Departure("several sets of medoids have the least criterion, and R's solver settles on any of them")


def port_findings(translation: Translation, recording: Recording, view: View, rtol: float) -> list[Finding]:
    follower = _Follower(translation, view, rtol)
    pairs = list(_aligned(translation.statements, recording.steps, view))
    for count, (statements, steps) in enumerate(pairs, 1):
        follower.follow(statements, steps, is_last=count == len(pairs))
    return follower.findings


def _aligned(
    statements: Sequence[Statement], steps: list[Step], view: View
) -> Iterator[tuple[Sequence[Statement], list[Step]]]:
    """Statements with R's steps: one with one, or in groups where knitr read a document otherwise."""
    ours = [" ".join(view.as_outside(each.r).split()) for each in statements]
    theirs = [" ".join(each.code.split()) for each in steps]
    matcher = difflib.SequenceMatcher(None, ours, theirs, autojunk=False)
    for kind, start, end, first, last in matcher.get_opcodes():
        if kind == "equal":
            yield from (([own], [other]) for own, other in zip(statements[start:end], steps[first:last]))
        else:
            yield statements[start:end], steps[first:last]


class _Follower:
    def __init__(self, translation: Translation, view: View, rtol: float) -> None:
        self.script, self.view, self.rtol = Script(translation), view, rtol
        self.spellings = translation.variables
        self.findings: list[Finding] = []
        self.signs, self.departures, self.definitions = Signs(), Departures(), Definitions()
        # R's variables and stream as they are now, and those variables that the port could not be given.
        self.values: dict[str, Any] = {}
        self.models: set[str] = set()
        self.stream = our_stream()
        self.lost: set[str] = set()
        self.has_quit = self.has_skipped = False

    def follow(self, statements: Sequence[Statement], steps: list[Step], is_last: bool) -> None:
        if self.has_quit and not steps:
            return
        trees = [each.tree for each in statements]
        place = (statements[0].line, statements[0].r) if statements else (steps[0].line, steps[0].code)
        reads = set[str]().union(*map(self.definitions.reads, trees))
        calls = set[str]().union(*map(self.definitions.calls, trees))
        tolerance = Tolerance(self.rtol, any(list(map(self.signs.are_arbitrary_in, trees))))
        changed = self._advance(steps)
        names = set(self.values) if is_last else changed.union(reads, *map(assigned_in, trees))
        needed = set() if any(map(function_defined_by, trees)) else reads & self.lost
        self.lost -= changed
        with noting_departures() as departures:
            output, failure = ("", None) if needed else self._run(statements)
        departures += [each for tree in trees for each in self.departures.bearing_on(tree)]
        departures += [_TIED] * any(map(self._is_tied_optimum, changed))
        found: list[tuple[Kind, str]] = []
        error = next((step.error for step in steps if step.error is not None), None)
        if needed or failure and self.has_skipped and "no plot to add to" in failure.message:
            found = [("note", f"not compared, as the port could not make {min(needed, default='the plot')}")]
        elif failure and failure.is_gap:
            found = [("gap", failure.message)]
        elif failure and error is not None:
            found = [("note", f"both stop here: {error}")]
        elif failure or error is not None:
            side, message = ("Python", failure.message) if failure else ("R", error)
            found = judged(lambda _: [f"only {side} stops: {message}"], tolerance, departures)
        has_run = not found
        if has_run and not calls & UNREPEATABLE:
            counters = set[str]().union(*map(counters_in, trees))
            expected = changed - counters if not trees else changed - counters & set(self.spellings)
            ours = next_uniform()
            shift = [SHIFTED] * (take_stream(self.stream) and next_uniform() != ours)
            compare = functools.partial(self._differences, output, steps, names - self.lost, expected)
            found = judged(lambda allowed: [*compare(allowed), *shift], tolerance, departures)
        self.findings += [Finding(kind, *place, self.view.as_outside(message)) for kind, message in found]
        self.has_skipped |= not has_run
        if found or tolerance.up_to_sign or calls & UNREPEATABLE:
            self._catch_up(names, changed, has_run)
        for tree in trees:
            self.definitions.note(tree)

    def _advance(self, steps: list[Step]) -> set[str]:
        """Move R's side on, and give the variables that it has set."""
        changed: set[str] = set()
        for step in steps:
            for name in (*step.removed, *step.models):
                self.values.pop(name, None)
            self.values |= step.values
            self.models = self.models - step.values.keys() | set(step.models)
            self.stream = self.stream if step.stream is None else step.stream
            changed = changed.union(step.values, step.models).difference(step.removed)
        return changed

    def _run(self, statements: Sequence[Statement]) -> tuple[str, Failure | None]:
        with console_sent_to(io.StringIO()) as output:
            try:
                failures = [failure for each in statements if (failure := self.script.run(each))]
            except SystemExit:
                self.has_quit, failures = True, []
        return self.view.as_outside(output.getvalue()), failures[0] if failures else None

    def _is_tied_optimum(self, name: str) -> bool:
        ours, theirs = self.script.namespace.get(self._own_name(name)), self.values.get(name)
        fits = [x for x in (ours, theirs) if isinstance(x, List) and x.r_class == ("kmedoids",)]
        return len(fits) == 2 and math.isclose(*(float(x["criterion"]) for x in fits), rel_tol=1e-9)

    def _own_name(self, name: str) -> str:
        return self.spellings.get(name) or identifier(name)

    def _differences(
        self, output: str, steps: list[Step], names: set[str], expected: set[str], tolerance: Tolerance
    ) -> Iterator[str]:
        shown = "".join(step.output for step in steps if not step.is_hidden)
        if list(output_differences(output, shown, tolerance)):
            yield from output_differences(output, "".join(step.output for step in steps), tolerance)
        for name in sorted(names & self.values.keys()):
            if (own := self._own_name(name)) in self.script.namespace:
                yield from differences(self.script.namespace[own], self.values[name], tolerance, name)
            elif name in expected:
                yield f"Python has no variable {own}"

    def _catch_up(self, names: set[str], changed: set[str], has_run: bool) -> None:
        """Give the port R's values, so that each later statement is judged on its own."""
        take_stream(self.stream)
        namespace = self.script.namespace
        for name in (names | changed) & (self.values.keys() | self.models):
            own = self._own_name(name)
            ours, theirs = namespace.get(own), self.values.get(name)
            if name in self.models and name in changed and not has_run:
                self.lost.add(name)
            elif name in self.values and (is_data(ours) or name in self.spellings):
                if name not in self.models or isinstance(ours, List | Vector):
                    namespace[own] = _merged(ours, theirs, Tolerance(self.rtol))
                if any(differences(namespace.get(own), theirs, Tolerance(self.rtol), name)):
                    # It has been reported once, and cannot be mended.
                    del self.values[name]
                self.signs.settle({name} - self.models)


def _merged(ours: Any, theirs: Any, tolerance: Tolerance) -> Any:
    """R's contents in our own kind of object, which the rest of the port was written for."""
    if theirs is None or not any(differences(ours, theirs, tolerance, "")):
        return None if theirs is None else ours
    if isinstance(ours, Vector) and isinstance(theirs, Vector) and ours.shape == theirs.shape:
        refilled = ours.with_data(theirs.data)
        if not any(differences(refilled, theirs, tolerance, "")):
            return refilled
    is_model = isinstance(ours, List) and ours.r_class[-1] not in ("list", "data.frame")
    if is_model and ours.r_class == theirs.r_class:
        fields, model = dict(theirs.named_elements()), ours.copy()
        for at, (name, own) in enumerate(ours.named_elements()):
            if name and name in fields:
                model.elements[at] = _merged(own, fields[name], tolerance)
        return model
    is_bare = type(theirs) is Vector and len(theirs) == 1 and theirs.r_names is None and not theirs.attributes
    return theirs.scalar(0) if is_scalar(ours) and is_bare else theirs.copy()
