"""Running a loop's kernel, a bounded number of steps at a time, and undoing an unfinished iteration."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from rlike.numeric.execution.kernels import fastest, lean_kernel
from rlike.numeric.random import stream
from rlike.numeric.random.normal_quantile import fine_uniform, normal_quantiles
from rlike.port.loops import terms
from rlike.port.loops.blocks import STOP
from rlike.port.loops.script import Changes, has_no_methods
from rlike.port.loops.surroundings import Surroundings
from rlike.port.loops.writer import AT, DONE, FUEL, MOST_ARRAYS, NOTED, Variable, Writer
from rlike.values.conditions import warning_listener
from rlike.values.indexing.assignment import make_writable

# The allowance of one call: so many iterations, inner steps, uniforms, and assignments within one iteration.
_FIRST_SIZE, _USUAL_SIZE, _LARGEST_SIZE = 1 << 8, 1 << 14, 1 << 22
# For `fastest`. Twice its usual rate, as these kernels compile in half its usual time.
_STEPS_A_SECOND = 8_000_000
_FILENAME = "<rlike loop>"


class Outcome(NamedTuple):
    """How many iterations are now done, in how many steps of how many lines, and what they assigned.

    `culprit` is the expression that stopped the next iteration, with whether it was moved before the loop.
    """

    done: int
    steps: int
    lines: int
    changes: Changes
    culprit: tuple[Hashable, bool]
    interruption: BaseException | None


class Program:
    """A kernel, and the kinds of value that it was written for."""

    def __init__(self, out: Writer) -> None:
        self._out, self._item_tag, self._size = out, out.around.item_tag, _FIRST_SIZE
        del out.around
        self.is_compilable = out.is_compilable and all(len(x.parts()) == 2 for x in out.variables.values())
        self.is_compilable &= all(x.rank == 0 for x in out.variables.values()) and not out.objects
        self._lines, self._kernel = self._defined(False)
        self._compilable: Any = None
        self._form = None
        self._compile_for(0)

    def _defined(self, is_compiled: bool) -> tuple[list[Any], Any]:
        """Each stop returns its own line number."""
        lines = self._out.source(is_compiled)
        text = "\n".join(line.text.replace(STOP, f"return {at}") for at, line in enumerate(lines, 1))
        # The library must take the interpreted kernel for the script's own code.
        namespace = self._out.namespace | {"__name__": __name__ if is_compiled else "__main__"}
        exec(compile(text, _FILENAME, "exec"), namespace)
        return lines, namespace["loop"]

    def _compile_for(self, steps: float) -> None:
        if self.is_compilable and not self._form:
            self._compilable = self._compilable or lean_kernel(self._defined(True)[1])
            if (form := fastest(self._compilable, steps)) is not self._compilable:
                self._form = form

    def fits(self, around: Surroundings) -> bool:
        return (
            around.item_tag == self._item_tag
            and all(around.kind(path) == kind for path, kind in self._out.kinds.items())
            and (not self._out.calls_library or has_no_methods())
        )

    def run(self, around: Surroundings, items: Any, done: int) -> Outcome:
        """Run iterations after the first `done`, until one is unusual."""
        arrays, lengths = self._arrays_of(around)
        state = [done, 0, 0, 0, *lengths, *self._values_of(around)]
        changes, size, steps, interruption, has_forecast = Changes(), self._size, 0, None, items is None
        changes.yielded = []
        while True:
            started, before = time.process_time(), state[DONE]
            part = np.zeros(size) if items is None else items[before : before + size].astype(float)
            try:
                line = self._call(size, state, part, changes.yielded, arrays)
            except KeyboardInterrupt as error:
                line, interruption = 1, error
            made, seconds = state[DONE] - before, time.process_time() - started
            steps += made + size - state[FUEL]
            if not line and made and size >= _USUAL_SIZE and not has_forecast:
                has_forecast, seconds = True, seconds * (len(items) - before) / made
            self._compile_for(seconds * _STEPS_A_SECOND)
            if line or (items is not None and state[DONE] == len(items)):
                break
            if not made and size == _LARGEST_SIZE:
                break
            if size < _USUAL_SIZE or (made < 16 and size < _LARGEST_SIZE):
                size *= 4
        # The next entry starts with about the allowance that this one needed.
        self._size = _FIRST_SIZE if line else max(size // 4, _FIRST_SIZE)
        self._hand_back(around, state[FUEL + 1 :], changes)
        is_early = line > 1 and self._lines[line - 1].text[4] != " "
        culprit = self._lines[line - 1].site if line else None, is_early
        return Outcome(state[DONE], steps, len(self._lines), changes, culprit, interruption)

    def _arrays_of(self, around: Surroundings) -> tuple[list[Any], list[int]]:
        # Those that change go first, as they may share their storage with others until then.
        for path, each in self._out.arrays.items():
            if each.is_changed:
                make_writable(x := around.value(path), x.r_type)
        arrays, lengths = [], []
        for path, each in self._out.arrays.items():
            x = around.value(path)
            has_room = each.may_grow and x._capacity is not None and not x._is_column
            arrays.append(x._capacity if has_room else x._data)
            lengths += [len(x)] * each.may_grow
        return arrays, lengths

    def _values_of(self, around: Surroundings) -> list[Any]:
        out, values = self._out, []
        for name, each in out.variables.items():
            values += _parts_of(around.value(around.path(name)), each)
        values += [terms.as_number(around.value(path))[0] for path in out.numbers]
        return [*values, *out.constants.values(), *map(around.value, out.objects)]

    def _hand_back(self, around: Surroundings, state: list[Any], changes: Changes) -> None:
        values = iter(state)
        for path, array in self._out.arrays.items():
            if array.may_grow and (length := next(values)) > len(x := around.value(path)):
                x._data = x._capacity[:length]
        for name, each in self._out.variables.items():
            value = next(values)
            tag = next(values) if each.rank == 0 else terms.UNSET if value is terms.ABSENT else each.tag
            labels = next(values) if each.has_labels else ()
            if tag == terms.UNSET:
                continue
            if each.rank is not None:
                make = terms.from_array if each.rank else terms.from_number
                value = None if tag == terms.NULL else make(value, tag, *labels)
            changes[name] = value
            if name in self._out.lessons.assigned_from_afar:
                around.globals[name] = value

    def _call(self, size: int, state: list[Any], items: Any, kept: list[Any], arrays: list[Any]) -> int:
        """One call of the kernel. Whatever happens, it leaves things as they are between two iterations.

        It gives the line that stopped it, or 0 if it used up its items or its allowance.
        """
        state[AT], state[FUEL] = 0, size
        undo: list[Any] = []
        listening = warning_listener.set(_refuse)
        with stream.lock, np.errstate(all="ignore", invalid="raise"):
            try:
                normals = self._coming_normals(size)
                with stream.rehearsal(size * (self._out.draws_uniforms or self._out.draws_normals)) as supply:
                    if self._form:
                        return self._call_compiled(size, state, (items, supply, normals), arrays)
                    views = [each.data for each in (items, supply, normals)]
                    return int(self._kernel(state, *views, undo, None, kept, *(x.data for x in arrays)))
            except stream.Exhausted:
                return 0
            except Exception as error:
                self._form, self.is_compilable = None, self.is_compilable and not self._form
                inner = error.__traceback__ and error.__traceback__.tb_next
                return inner.tb_lineno if inner and inner.tb_frame.f_code is self._kernel.__code__ else 1
            finally:
                warning_listener.reset(listening)
                stream.skip(state[AT])
                for array, index, old in reversed(undo):
                    array[index] = old

    def _coming_normals(self, size: int) -> Any:
        """The normal that starts at each of the next uniforms."""
        if not self._out.draws_normals:
            return np.empty(0)
        if size > _FIRST_SIZE:
            # If nothing else is drawn, none starts at an odd one.
            return _normals_from(stream.peek(size), 1 if self._out.draws_uniforms else 2)
        # A short loop that is entered again and again shares the work.
        normals, at = stream.worked_ahead(_normals_from, 1, size)
        return normals[at : at + size].copy()

    def _call_compiled(self, size: int, state: list[Any], given: tuple[Any, ...], arrays: list[Any]) -> int:
        numbers, places, olds = np.array(state, float), np.empty(size, np.int64), np.empty(size)
        try:
            assert self._form
            return min(int(self._form(numbers, *given, places, olds, 0, *arrays)), 1)
        finally:
            noted, numbers[NOTED] = int(numbers[NOTED]), 0
            state[:] = [int(new) if type(old) is int else new for old, new in zip(state, numbers.tolist())]
            for place, old in zip(places[:noted][::-1].tolist(), olds[:noted][::-1].tolist()):
                arrays[place % MOST_ARRAYS].T.flat[place // MOST_ARRAYS] = old


def _normals_from(supply: Any, step: int) -> Any:
    normals = np.zeros(len(supply))
    normals[:-1:step] = normal_quantiles(fine_uniform(supply[:-1:step], supply[1::step]))
    return normals


def _refuse(warning: str) -> bool:
    raise terms.Refused


def _parts_of(x: Any, variable: Variable) -> list[Any]:
    """A variable's entries in the state. They say that it is unset if its value does not suit the kernel."""
    if variable.rank is None:
        return [x if x is not None and terms.is_data(x) else terms.ABSENT]
    parts: list[Any] = [terms.ABSENT] if variable.rank else [0.0, terms.UNSET]
    layout, labels = terms.layout_of(x), (None,) * (variable.rank or 1)
    if layout and any(layout.labelled):
        if not variable.has_labels:
            return parts
        labels = terms.labels_of(x)
    if not variable.rank:
        parts = list(terms.as_number(x, may_have_name=True))
    elif layout and layout.is_plain and (layout.tag, len(layout.labelled)) == (variable.tag, variable.rank):
        if not variable.width:
            with contextlib.suppress(terms.Refused):
                parts = [terms.as_array(x._data.copy(order="K"))]
        elif len(x) == variable.width:
            parts = [tuple(x._data.tolist())]
    return [*parts, *[labels] * variable.has_labels]
