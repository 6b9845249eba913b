"""Python written by hand beside R. Statements need not correspond, so results are compared, not steps."""

from __future__ import annotations

import ast
import contextlib
import copy
import io
import linecache
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import rlike
from rlike.base.io.sink import console_sent_to
from rlike.crosscheck.check.allowances import UNREPEATABLE, Departures, Signs, judged
from rlike.crosscheck.check.in_python import next_uniform
from rlike.crosscheck.check.recording import Recording, Step
from rlike.crosscheck.check.report import SHIFTED, Finding, Kind
from rlike.crosscheck.check.scratch import View
from rlike.crosscheck.comparison import Tolerance, differences, is_data
from rlike.crosscheck.conforming import conformed
from rlike.crosscheck.printouts import PrintedNumbers, line_difference, lines_agree
from rlike.crosscheck.statements import Definitions, assigned_in, called_in, counters_in, read_in
from rlike.crosscheck.workspace import take_stream
from rlike.port.emit.context import identifier
from rlike.syntax.parser import parse
from rlike.values import DataFrame, List
from rlike.values.departures import Departure, noting_departures
from rlike.values.interop.from_python import is_pandas

# A statement that calls only these shows variables, and computes nothing new.
_DISPLAYING = frozenset((
    "print", "cat", "round", "signif", "format", "formatC", "sprintf", "paste", "paste0", "writeLines",
    "head", "tail", "str", "summary", "t", "(", "<-", "=", "$", "kable", "::",
))  # fmt: skip


class PythonStep(NamedTuple):
    """A top-level statement of the Python file, with copies of the variables that it mentions."""

    line: int
    output: str
    values: dict[str, Any]
    next_uniform: float
    error: str | None
    departures: Collection[Departure] = ()


class Run(NamedTuple):
    """`prints_as_r` if the file uses rlike's `print`, as a port does."""

    steps: list[PythonStep]
    first_uniform: float
    prints_as_r: bool


def run_python(path: Path, names: Collection[str], view: View) -> Run:
    """Run a file until it fails, and keep the variables that R has too. Raises SyntaxError."""
    source, filename = path.read_text(encoding="utf-8-sig"), str(path)
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    module, steps, first_uniform = ast.parse(source, filename), [], next_uniform()
    namespace: dict[str, Any] = {"__name__": "__main__", "__file__": filename}
    spelled = {name: identifier(name) for name in names}
    with _as_main(path):
        for node in module.body:
            error, has_left = None, False
            with console_sent_to(io.StringIO()) as output, noting_departures() as departures:
                try:
                    exec(compile(ast.Module([node], []), filename, "exec", dont_inherit=True), namespace)
                except SystemExit as leaving:
                    error, has_left = f"it exits with {leaving.code!r}" if leaving.code else None, True
                except Exception as cause:
                    error = view.as_outside(f"{type(cause).__name__}: {cause}")
            used = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
            is_last = has_left or error is not None or node is module.body[-1]
            values = {
                name: _kept(namespace[own])
                for name, own in spelled.items()
                if own in namespace and (own in used or is_last) and not _is_imported(own, namespace[own])
            }
            printed = view.as_outside(output.getvalue())
            steps.append(PythonStep(node.lineno, printed, values, next_uniform(), error, departures))
            if is_last:
                break
    return Run(steps, first_uniform, namespace.get("print") is rlike.print)


@contextlib.contextmanager
def _as_main(path: Path) -> Iterator[None]:
    """As `python path` has it: modules beside it can be imported, and there are no arguments or input."""
    before = sys.path, sys.argv, sys.stdin
    sys.path, sys.argv, sys.stdin = [str(path.parent), *sys.path], [str(path)], io.StringIO()
    import matplotlib

    # plt.show() must not wait for anyone.
    matplotlib.use("agg")
    try:
        yield
    finally:
        sys.path, sys.argv, sys.stdin = before


def _is_imported(name: str, value: Any) -> bool:
    """After `from rlike import *`, a variable that was never made may seem to be there."""
    return callable(value) and getattr(value, "__name__", None) == name and hasattr(value, "r_export")


def _kept(value: Any) -> Any:
    if is_pandas(value) or isinstance(value, rlike.values.Value):
        return value.copy()
    try:
        return copy.deepcopy(value) if is_data(value) else value
    except (TypeError, copy.Error):
        return value


class ByHand:
    """R's recorded run beside a Python file's. `only` limits the comparison to some variables."""

    def __init__(self, recording: Recording, run: Run, rtol: float, only: Collection[str]) -> None:
        self.recording, self.run, self.only = recording, run, only
        self.steps = recording.steps or [Step(0, "")]
        self.last = run.steps[-1] if run.steps else PythonStep(1, "", {}, run.first_uniform, None)
        self.trees = [next(iter(parse(step.code or "NULL", recover=True).statements)) for step in self.steps]
        signs, definitions = Signs(), Definitions()
        self.tolerances = [Tolerance(rtol, signs.are_arbitrary_in(tree)) for tree in self.trees]
        self.departures = list(map(Departures().bearing_on, self.trees))
        # The steps, and so the variables, that come out otherwise in every run.
        self.unrepeatable: set[int | str] = set()
        for at, tree in enumerate(self.trees):
            if definitions.calls(tree) & UNREPEATABLE or read_in(tree) & self.unrepeatable:
                self.unrepeatable |= {at, *assigned_in(tree)}
            definitions.note(tree)
        self.compared: set[str] = set()
        self.lines_compared = 0

    def findings(self) -> list[Finding]:
        found = list(self._variables())
        if not self.only:
            found += self._lines() if self.run.prints_as_r else self._numbers()
            found += self._stream()
        stopped = next((at for at, step in enumerate(self.steps) if step.error is not None), None)
        if self.last.error:
            # What is missing from here on is only the consequence.
            found = [each for each in found if each.python_line]
            made = self.last.values.keys()
            behind = [at for at, step in enumerate(self.steps) if step.values.keys() - made]
            message = f"only Python stops: {self.last.error}"
            if stopped is None or (behind and behind[0] < stopped):
                found.append(self._at([*behind, -1][0], message, self.last.line))
        if stopped is not None:
            side = "both stop" if self.last.error else "only R stops"
            message = f"{side}: {self.steps[stopped].error}"
            found.append(self._at(stopped, message, kind="note" if self.last.error else "difference"))
        return sorted(found, key=lambda each: (each.line, each.kind))

    def _at(
        self, at: int, message: str, python_line: int | None = None, kind: Kind = "difference"
    ) -> Finding:
        step = self.steps[at]
        return Finding(kind, step.line, step.code, message, python_line)

    def _judged(
        self, at: int, compare: Callable[[Tolerance], Iterable[str]], step: PythonStep | None = None
    ) -> list[Finding]:
        """How R's step differs from Python's. Only a port's own departures tell what R has done there."""
        departures = [*self.departures[at], *(step.departures if step and self.run.prints_as_r else ())]
        if self.only:
            # Marked work is excused nothing but its last digits.
            departures = [each for each in departures if each.rtol]
        found = judged(compare, self.tolerances[at], departures)
        return [self._at(at, message, step and step.line, kind) for kind, message in found]

    def _variables(self) -> Iterator[Finding]:
        counters = set[str]().union(*map(counters_in, self.trees))
        for name, value in self.recording.final_values().items():
            if name not in self.only if self.only else name in counters or name in self.unrepeatable:
                continue
            versions = [at for at, step in enumerate(self.steps) if name in step.values]
            # Python may fit a model in its own way. What R takes from the fit is compared.
            is_fit = isinstance(value, List) and not isinstance(value, DataFrame)
            is_spared = is_fit and name in self.steps[versions[-1]].models and not self.only
            is_used = is_spared and any(name in read_in(tree) for tree in self.trees[versions[-1] + 1 :])
            kind: Kind = "note" if is_used or (is_spared and name in self.last.values) else "difference"
            if name not in self.last.values:
                # A variable that data() or load() made is the solution's input, not its result.
                if self.only or any(name in assigned_in(self.trees[at]) for at in versions):
                    yield self._at(versions[-1], f"Python has no variable {identifier(name)}", kind=kind)
            elif not is_data(ours := self.last.values[name]):
                message = f"{name} is a {type(ours).__name__} in Python, which holds no data to compare"
                yield self._at(versions[-1], message, kind=kind)
            else:
                self.compared.add(name)
                if self._messages(name, ours, value, self.tolerances[versions[-1]]):
                    yield from self._first_parting(name, versions)

    def _messages(self, name: str, ours: Any, theirs: Any, tolerance: Tolerance) -> list[str]:
        try:
            return list(differences(conformed(ours, theirs), theirs, tolerance, name))
        except rlike.RError as cause:
            return [f"{name} cannot be compared with R's value: {cause}"]

    def _first_parting(self, name: str, versions: list[int]) -> Iterator[Finding]:
        """A variable that ends up different, at the first of its values that Python never has."""
        own = [step for step in self.run.steps if name in step.values]
        at, since = versions[0], 0
        for earlier, later in zip(versions, versions[1:]):
            theirs = self.steps[earlier].values[name]
            tolerance = self.tolerances[earlier]
            alike = [not self._messages(name, step.values[name], theirs, tolerance) for step in own]
            if any(alike):
                at, since = later, min(len(own) - 1, len(alike) - alike[::-1].index(True))
        # With no value in common, Python may have taken other steps: only the last can be set side by side.
        at = at if since else versions[-1]
        step = own[since] if at != versions[-1] else self._last_change(name, own)
        found = self._judged(
            at, partial(self._messages, name, step.values[name], self.steps[at].values[name]), step
        )
        if at != versions[-1] and all(each.kind == "deliberate" for each in found):
            # That must not hide a fault further on.
            step, at = self._last_change(name, own), versions[-1]
            ending = partial(self._messages, name, step.values[name], self.steps[at].values[name])
            found += self._judged(at, ending, step)
        yield from found

    def _last_change(self, name: str, own: list[PythonStep]) -> PythonStep:
        """The first of the steps from which a variable stays as it ends."""
        final = own[-1]
        for step in reversed(own):
            with contextlib.suppress(rlike.RError):
                if any(differences(step.values[name], own[-1].values[name], Tolerance(0.0), name)):
                    break
            final = step._replace(values=own[-1].values)
        return final

    def _lines(self) -> Iterator[Finding]:
        """The first line of output that differs, and before it those that do so on purpose."""
        shown = [(at, step.output) for at, step in enumerate(self.steps) if not step.is_hidden]
        ours, theirs = _split(list(enumerate(step.output for step in self.run.steps))), _split(shown)
        self.lines_compared = len(theirs)
        ours.reverse()
        theirs.reverse()
        while ours or theirs:
            (count, own), (at, other) = (side.pop() if side else (-1, None) for side in (ours, theirs))
            if own is not None and other is not None and at in self.unrepeatable:
                continue
            step = None if own is None else self.run.steps[count]
            found = self._judged(at, partial(_line_differences, own, other), step)
            yield from found
            if any(each.kind == "difference" for each in found):
                return
            if found:
                # The rest of these two printouts need not be of one length.
                ours, theirs = [x for x in ours if x[0] != count], [x for x in theirs if x[0] != at]

    def _numbers(self) -> Iterator[Finding]:
        """Each result that R only prints must be among the numbers that Python prints."""
        ours = PrintedNumbers("".join(step.output for step in self.run.steps))
        for at, (step, tree) in enumerate(zip(self.steps, self.trees)):
            called = called_in(tree)
            if step.is_hidden or at in self.unrepeatable or called <= _DISPLAYING and self._shows_known(at):
                continue
            self.lines_compared += len(step.output.splitlines())
            found = self._judged(at, partial(ours.lacking, step.output))
            yield from found[:2] if found and found[0].kind == "deliberate" else found[:1]

    def _shows_known(self, at: int) -> bool:
        """Whether all that a statement shows is given, or is compared as a variable."""
        made = {name for step in self.steps[: at + 1] for name in (*step.values, *step.models)}
        return read_in(self.trees[at]) & made <= self.compared

    def _stream(self) -> Iterator[Finding]:
        """The first place that R's stream reaches and Python's never does, if they end apart."""
        reached = {step.next_uniform for step in self.run.steps}
        places = [
            (at, next_uniform())
            for at, step in enumerate(self.steps)
            if step.stream is not None and take_stream(step.stream)
        ]
        # Python that never touches the stream has got its results some other way.
        if reached <= {self.run.first_uniform}:
            return
        if self.last.next_uniform != (places[-1][1] if places else self.run.first_uniform):
            yield self._at(next((at for at, uniform in places if uniform not in reached), -1), SHIFTED)


def _line_differences(ours: str | None, theirs: str | None, tolerance: Tolerance) -> list[str]:
    is_same = ours is not None and theirs is not None and lines_agree(ours, theirs, tolerance)
    return [] if is_same else [line_difference(ours, theirs)]


def _split(outputs: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Each line of output, with the number of the statement that began it."""
    lines: list[tuple[int, str]] = []
    for number, output in outputs:
        for text in output.splitlines(keepends=True):
            first, start = lines.pop() if lines and not lines[-1][1].endswith("\n") else (number, "")
            lines.append((first, start + text))
    return [(number, text.rstrip("\n")) for number, text in lines]
