"""The variables of a loop, and of each call of a script's function that is written out inside it."""

from __future__ import annotations

import ast
from collections.abc import Hashable
from types import FunctionType
from typing import NoReturn

from rlike.port.loops import ordinary
from rlike.port.loops.blocks import Block, Line
from rlike.port.loops.ordinary import Operand
from rlike.port.loops.rules import elements, labels
from rlike.port.loops.script import own_nodes
from rlike.port.loops.surroundings import Outside, Path
from rlike.port.loops.terms import (
    ABSENT,
    DOUBLE,
    MOST_ELEMENTS,
    NULL,
    UNSET,
    Again,
    Boxed,
    Refused,
    Tag,
    Term,
    as_number,
    is_data,
    layout_of,
)
from rlike.port.loops.writer import Variable, Writer

# The name under which the value of a call or of an `if` is assigned. No script has it.
RESULT = ""
Definition = ast.FunctionDef | ast.Lambda


def is_made_assignable(node: ast.AST) -> bool:
    """Whether this is `x = assignable(x)`, which does nothing to a vector."""
    match node:
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("assignable"), [ast.Name(same)], [])):
            return name == same
    return False


class Targets:
    """The names that some code assigns as a whole, assigns into, and whose fields it assigns into."""

    def __init__(self, node: ast.AST) -> None:
        self.whole: set[str] = set()
        self.in_place: set[str] = set()
        self.fields: set[tuple[str, str]] = set()
        for part in own_nodes(node):
            match part:
                case ast.Assign([ast.Name(name)]) | ast.For(ast.Name(name)) if not is_made_assignable(part):
                    self.whole.add(name)
                case ast.NamedExpr(ast.Name(name)):
                    self.whole.add(name)
                case ast.Subscript(ast.Name(name), _, ast.Store()) | ast.Attribute(
                    ast.Name(name), _, ast.Store()
                ):
                    self.in_place.add(name)
                case ast.Subscript(ast.Attribute(ast.Name(name), field), _, ast.Store()):
                    self.fields.add((name, field))


class Scope:
    """Variables that only the kernel has. `key` tells them from others when the kernel is written again."""

    def __init__(self, out: Writer, key: Hashable, node: ast.AST | None = None) -> None:
        self.out, self.key, self.targets = out, key, Targets(node or ast.Pass())
        self.variables: dict[str, Variable] = {}
        self.functions: dict[str, Definition] = {}
        # Those that may be read before they have a value, and the block that last assigned each.
        self._doubted: set[str] = set()
        self._births: dict[str, Block] = {}

    def read(self, name: str) -> Operand:
        out, variable = self.out, self.variables[name]
        if variable.latest and variable.latest[1] == out.versions[variable.code]:
            return variable.latest[0]
        code, rank = variable.code, variable.rank
        if rank is not None and out.site in out.lessons.ordinary:
            if variable.width:
                out.lessons.ordinary.remove(out.site)
                self._learn_width(name, 0)
            self._learn(out.lessons.boxed, name)
        if name != RESULT and not (rank != 0 and self.is_new(name)):
            self._doubted.add(name)
            out.require(f"{code}_tag >= 0" if rank == 0 else f"{code} is not {out.python(ABSENT)}")
        if rank is None:
            return self._boxed(name)
        # These are copies, as a function may assign the variable while an expression still needs its value.
        tag = Tag(variable.tag) if rank else Tag(0, out.let(f"{code}_tag"))
        names = out.let(f"{code}_l") if variable.has_labels else ""
        axes = tuple(f"{names}[{axis}]" for axis in range(rank or 1) if names)
        found = Term(out.let(code), tag, rank, may_change=name in self.targets.in_place, labels=axes)
        return elements.of_tuple(out, found, variable.width) if variable.width else found

    def _boxed(self, name: str) -> Term | Boxed:
        code = self.out.let(self.variables[name].code)
        return Boxed(code) if name in self.targets.in_place else ordinary.narrowed(self.out, code)

    def is_new(self, name: str) -> bool:
        """Whether this iteration has surely assigned it, so that a change to it never needs undoing."""
        return self._births.get(name) in self.out.open

    def _learn(self, lesson: set[Hashable], name: str) -> NoReturn:
        lesson.add((self.key, name))
        raise Again

    def _learn_width(self, name: str, width: int) -> NoReturn:
        self.out.lessons.widths[self.key, name] = width
        raise Again

    def _declare(self, name: str, rank: int | None, tag: int, has_labels: bool, width: int = 0) -> Variable:
        out, key = self.out, (self.key, name)
        rank = None if key in out.lessons.boxed else rank
        has_labels = rank is not None and (has_labels or key in out.lessons.labelled)
        width = out.lessons.widths.get(key, width)
        is_short = (
            (rank, tag) == (1, DOUBLE) and 1 < width <= MOST_ELEMENTS and name not in self.targets.in_place
        )
        variable = self.variables[name] = Variable(out.name(), rank, tag, has_labels, width * is_short)
        out.changed(variable.code)
        return variable

    def assign(self, name: str, value: Term | Boxed) -> None:
        out, is_null = self.out, isinstance(value, Boxed) and value.code == "None"
        if (variable := self.variables.get(name)) is None and isinstance(value, Term):
            variable = self._declare(
                name, value.rank, value.tag.known, bool(value.labels), len(value.elements)
            )
        variable = variable or self._declare(name, 0 if is_null and name != RESULT else None, 0, False)
        code, is_changed = variable.code, name in self.targets.in_place
        if variable.rank is None:
            out.emit(f"{code} = {ordinary.copied(out, value)}")
        elif is_null and variable.rank == 0 and name != RESULT:
            out.emit(f"{code}_tag = {NULL}")
        elif isinstance(value, Boxed) or variable.rank != value.rank:
            self._learn(out.lessons.boxed, name)
        else:
            value = self._store(name, variable, value)
        out.changed(code)
        variable.latest = None if is_changed else (value, out.versions[code])
        self._births[name] = out.open[-1]

    def _store(self, name: str, variable: Variable, value: Term) -> Term:
        out, code = self.out, variable.code
        if value.rank and variable.tag != value.tag.known:
            self._learn(out.lessons.boxed, name)
        if value.labels and not variable.has_labels:
            self._learn(out.lessons.labelled, name)
        if len(value.elements) not in (0, variable.width) and (self.key, name) not in out.lessons.widths:
            self._learn_width(name, 0 if variable.width else len(value.elements))
        value = out.held(value)._replace(
            tag=Tag(value.tag.known, value.tag.unknown and out.let(value.tag.unknown)),
            labels=tuple(map(out.let, value.labels)),
        )
        if not value.rank:
            out.emit(f"{code} = {out.known(value)}; {code}_tag = {value.tag}")
        elif variable.width:
            value = self._shortened(name, variable.width, value)
            out.emit(f"{code} = {elements.as_tuple(out, value)}")
        elif name in self.targets.in_place:
            out.emit(f"{code} = {value.code}.copy(order='K')")
        else:
            value = value._replace(code=out.let(value.code + ".copy(order='K')" * value.may_change))
            out.emit(f"{code} = {value.code}")
        if variable.has_labels:
            names = [labels.of_axis(value, axis) for axis in range(value.rank or 1)]
            out.emit(f"{code}_l = {', '.join(names)},")
        return value._replace(may_be_nan=False, may_change=False)

    def _shortened(self, name: str, width: int, value: Term) -> Term:
        """If the value keeps having another length, or NA, the variable will hold arrays."""
        out, site = self.out, (self.key, name)
        if site in out.lessons.ordinary or len(value.elements) not in (0, width):
            self._learn_width(name, 0)
        with out.serving(site):
            found = value._replace(elements=tuple(elements.of_length(out, value, width)))
            out.require(" and ".join(f"{each} == {each}" for each in found.elements))
        if value.elements or value.may_change:
            return found._replace(code=elements.array_of(out, elements.as_tuple(out, found)))
        return found

    def changing(self, node: ast.AST) -> list[str]:
        """The kernel's names for those of these variables that some code may change."""
        targets = Targets(node)
        return [x.code for name, x in self.variables.items() if name in targets.whole | targets.in_place]

    def owner(self, name: str) -> Scope:
        """The scope in which to assign a name."""
        return self

    def function(self, name: str) -> tuple[Definition, Scope] | None:
        """A function that is defined within the loop, and the scope that it sees."""
        return (self.functions[name], self) if name in self.functions else None

    def is_missing(self, name: str) -> bool:
        """Whether a parameter has neither an argument nor, as yet, its default."""
        raise Refused


class LoopScope(Scope):
    """The variables where the loop runs."""

    def __init__(self, out: Writer, node: ast.AST) -> None:
        super().__init__(out, None, node)
        self.variables = out.variables
        self.targets.whole |= out.lessons.assigned_from_afar
        self.targets.in_place |= out.lessons.changed_from_afar
        if self.targets.whole & out.lessons.changed_from_afar:
            raise Refused

    def read(self, name: str) -> Operand:
        targets, path = self.targets, self.out.around.path(name)
        fields = frozenset(field for owner, field in targets.fields if owner == name)
        if fields and name in targets.whole | targets.in_place:
            raise Refused
        if name not in targets.whole:
            return Outside(path, name in targets.in_place, fields)
        if name not in self.variables:
            value = self.out.around.value(path)
            layout = layout_of(value)
            has_labels = bool(layout and any(layout.labelled))
            if as_number(value, may_have_name=True)[1] != UNSET and name not in targets.in_place:
                self._declare(name, 0, 0, has_labels)
            elif layout and layout.is_plain:
                self._declare(name, len(layout.labelled), layout.tag, has_labels, len(value))
            elif value is not None and is_data(value):
                self._declare(name, None, 0, False)
            else:
                self.out.lessons.awaited.update([path] * (value is None))
                raise Refused
        return super().read(name)


class CallScope(Scope):
    """The variables of one call. A parameter that the function never assigns just stands for its argument.

    The function is either found outside the loop, at a path, or else defined inside it, in a scope.
    """

    def __init__(
        self, loop: Scope, key: Hashable, node: Definition, home: tuple[FunctionType, Path] | Scope
    ) -> None:
        super().__init__(loop.out, key, node)
        self.node, self._loop, self._home = node, loop, home
        self.given: set[str] = set()
        self.arguments: dict[str, Operand] = {}
        parts = list(own_nodes(node))
        self._globals = {name for part in parts if isinstance(part, ast.Global) for name in part.names}
        self._own = {part.arg for part in parts if isinstance(part, ast.arg)} | self.targets.whole
        self._own -= self._globals
        self._start = self.out.open[-1], len(self.out.open[-1].lines)
        if self.targets.fields or any(isinstance(part, ast.Nonlocal) for part in parts):
            raise Refused
        lessons = self.out.lessons
        for lesson, names in (
            (lessons.assigned_from_afar, self.targets.whole),
            (lessons.changed_from_afar, self.targets.in_place),
        ):
            if not (names := names - self._own) <= self._globals or not all(map(self._is_loops, names)):
                raise Refused
            if not names <= lesson:
                lesson |= names
                raise Again

    def _is_loops(self, name: str) -> bool:
        """Whether the global variable of this name is the one that the loop means by it."""
        return self.out.around.path(name) == (("global", name),)

    def owner(self, name: str) -> Scope:
        return self if name in self._own else self._loop

    def function(self, name: str) -> tuple[Definition, Scope] | None:
        if name in self.functions or name in self._own or not isinstance(self._home, Scope):
            return super().function(name)
        return self._home.function(name)

    def read(self, name: str) -> Operand:
        if name in self.variables:
            return super().read(name)
        if name in self.arguments:
            return self.arguments[name]
        if name in self._own or name in self.functions or name == RESULT:
            raise Refused
        if isinstance(self._home, Scope) and name not in self._globals:
            return self._home.read(name)
        if isinstance(self._home, Scope) or name not in self._home[0].__code__.co_freevars:
            return self._loop.read(name) if self._is_loops(name) else Outside((("global", name),))
        # A cell may be the very variable that the loop assigns.
        targets = self._loop.targets
        if name in targets.whole | targets.in_place | {owner for owner, _ in targets.fields}:
            raise Refused
        return Outside((*self._home[1], ("cell", name)))

    def is_missing(self, name: str) -> bool:
        if name not in self.given and name in self.variables:
            raise Refused
        return name not in self.given

    def close(self) -> None:
        """Have each call start without the values of the one before."""
        block, at = self._start
        for each in map(self.variables.__getitem__, self._doubted):
            unset = f"0.0; {each.code}_tag = {UNSET}" if each.rank == 0 else self.out.python(ABSENT)
            block.lines.insert(at, Line(f"{each.code} = {unset}", None))
