"""Letting the loops of a translation hand some of their iterations to a kernel."""

from __future__ import annotations

import ast
import copy
import itertools
import sys
from collections.abc import Iterator
from types import CodeType
from typing import Any

from rlike.port.loops.script import Changes, Place, own_nodes
from rlike.values import Positions, Vector
from rlike.values.types import storage

# A script's own names never start with an underscore.
_REGISTRY, _STEP = "__loops__", "__step__"
# Writing a kernel costs as much as some hundred iterations, and entering it as much as a few of usual length.
_STEPS_BEFORE_WRITING, _FEW_STEPS, _USUAL_LINES = 100, 10, 100
_MOST_PROGRAMS, _MOST_LESSONS = 4, 40


class Loop:
    """One loop of a script, with the kernels written for it so far."""

    def __init__(self, node: ast.For | ast.While) -> None:
        self._node = node
        self._programs: list[Any] = []
        self._chances = _MOST_PROGRAMS
        # Iterations to leave to the translation before the next try. The first gives variables their kinds.
        self._pause = self._patience = 1
        self._seen = self._learnt = 0
        self._lessons: Any = None
        self._culprit: Any = None

    def over(self, items: Any) -> Any:
        """What a `for` loop takes in turn: its own items, and `Changes` in place of those already run."""
        return self.taking(items, sys._getframe(1))

    def taking(self, items: Any, place: Place) -> Any:
        is_plain = type(items) in (Vector, Positions) and not items.attributes
        if not (is_plain and items.r_type in ("double", "integer") and (self._programs or self._chances)):
            return items
        if self._pause >= len(items):
            self._pause, self._seen = self._pause - len(items), self._seen + len(items)
            return items
        return items if storage.has_na(items.data) else self._steps(place, items.copy(), len(items))

    def forever(self) -> Iterator[Any]:
        """The same for a `while` loop."""
        if not (self._programs or self._chances):
            return itertools.repeat(None)
        self._pause = max(self._pause, _FEW_STEPS)
        return self._steps(sys._getframe(1), None, sys.maxsize)

    def _steps(self, place: Place, items: Any, count: int) -> Iterator[Any]:
        done = 0
        while done < count:
            stop = min(done + self._pause, count) if self._programs or self._chances else count
            self._pause, self._seen = max(self._pause - (stop - done), 0), self._seen + stop - done
            yield from itertools.repeat(None, stop - done) if items is None else _part(items, done, stop)
            done = stop
            if done == count:
                return
            ahead = 0 if items is None else count - done
            if self._seen + ahead < _STEPS_BEFORE_WRITING and not self._programs:
                self._pause = _STEPS_BEFORE_WRITING - self._seen
                continue
            outcome = self._try(place, items, done)
            if outcome and outcome.done > done:
                done = outcome.done
                yield outcome.changes
            if outcome and outcome.interruption:
                raise outcome.interruption
            is_short = not outcome or outcome.steps < _FEW_STEPS
            if outcome and is_short and done < count:
                if outcome.culprit == self._culprit:
                    self._lessons.blame(*outcome.culprit)
                self._culprit = outcome.culprit
            if self._is_out_of_date():
                continue
            has_paid = not is_short and outcome.steps * outcome.lines >= _FEW_STEPS * _USUAL_LINES
            self._patience = 1 if has_paid else 4 * self._patience
            self._pause = 0 if done == count and self._patience == 1 else self._patience

    def _is_out_of_date(self) -> bool:
        """Drop the kernels if something has been learnt since they were written."""
        lessons = self._lessons
        if lessons.count == self._learnt or self._learnt >= _MOST_LESSONS:
            return False
        self._chances, self._learnt = self._chances + len(self._programs), lessons.count
        self._programs.clear()
        return True

    def _try(self, place: Place, items: Any, done: int) -> Any:
        from rlike.port.loops.reader import program_for
        from rlike.port.loops.surroundings import Lessons, Surroundings

        self._lessons = self._lessons or Lessons()
        around = Surroundings(place, items)
        if self._lessons.awaited:
            self._lessons.note_arrivals(around)
            self._is_out_of_date()
        program = next((each for each in self._programs if each.fits(around)), None)
        if program is None and self._chances:
            self._chances -= 1
            if (program := program_for(self._node, around, self._lessons)) is not None:
                self._programs.append(program)
        return program and program.run(around, None if items is None else items.data, done)


def _part(items: Vector, start: int, stop: int) -> Vector:
    return type(items)(items.data[start:stop])


class _Hooking(ast.NodeTransformer):
    def __init__(self, loops: list[Loop]) -> None:
        self._loops = loops

    def visit_For(self, node: ast.For) -> Any:
        if not isinstance(node.target, ast.Name) or node.orelse:
            return self.generic_visit(node)
        hooked = self._hooked(node, node.target.id, "over()")
        hooked.iter.args = [node.iter]
        return hooked

    def visit_While(self, node: ast.While) -> Any:
        if node.orelse:
            return self.generic_visit(node)
        hooked = self._hooked(node, _STEP, "forever()")
        test = ast.If(node.test, [ast.Pass()], [ast.Break()])
        hooked.body.insert(1, ast.fix_missing_locations(ast.copy_location(test, node)))
        return hooked

    def _hooked(self, node: ast.For | ast.While, step: str, items: str) -> Any:
        names = sorted(assigned_names(node), key=lambda name: name == step)
        lines = [
            f"for {step} in {_REGISTRY}[{len(self._loops)}].{items}:",
            f"  if {step}.__class__ is {_REGISTRY}.Changes:",
            *(f"    if {name!r} in {step}: {name} = {step}[{name!r}]" for name in names),
            "    continue",
        ]
        self._loops.append(Loop(node))
        hooked: Any = ast.parse("\n".join(lines)).body[0]
        for part in ast.walk(hooked):
            ast.copy_location(part, node)
        # The loop keeps the original for its reader.
        hooked.body += [self.visit(copy.deepcopy(each) if _has_loop(each) else each) for each in node.body]
        return hooked


class _Loops(list[Loop]):
    Changes = Changes


def _has_loop(node: ast.AST) -> bool:
    return any(isinstance(part, ast.For | ast.While) for part in ast.walk(node))


def assigned_names(node: ast.AST) -> set[str]:
    return {x.id for x in own_nodes(node) if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}


def compiled(python: str, filename: str, namespace: dict[str, Any]) -> CodeType:
    """The code of some translated statements, to run in `namespace`."""
    if "for " not in python and "while " not in python:
        return compile(python, filename, "exec", dont_inherit=True)
    tree = _Hooking(namespace.setdefault(_REGISTRY, _Loops())).visit(ast.parse(python, filename))
    return compile(tree, filename, "exec", dont_inherit=True)
