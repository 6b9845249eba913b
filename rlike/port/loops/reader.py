"""Reading a translated loop, and writing the kernel that does the same.

A branch that cannot be written becomes a stop, so a loop that only now and then prints is still quick.
"""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from rlike.port.loops import ordinary
from rlike.port.loops.blocks import SHORT, STOP
from rlike.port.loops.calls import bound_to, definition, library_name
from rlike.port.loops.expressions import Expressions
from rlike.port.loops.ordinary import Operand
from rlike.port.loops.program import Program
from rlike.port.loops.rules import labels, library, subscripts, vectors
from rlike.port.loops.scopes import RESULT, CallScope, Definition, LoopScope, Scope, is_made_assignable
from rlike.port.loops.script import own_nodes, script_function
from rlike.port.loops.surroundings import Lessons, Outside, Surroundings
from rlike.port.loops.terms import (
    IN_VECTOR,
    INTEGER,
    POSITION,
    Again,
    Boxed,
    Refused,
    Tag,
    Term,
    Unreached,
    layout_of,
)
from rlike.port.loops.writer import Writer

# Python limits how deeply blocks may nest. And a fault in the writer need only cost time.
_FAILURES: tuple[type[Exception], ...] = (Exception,)
# The keywords that `sapply` keeps for itself.
_SAPPLY_OPTIONS = frozenset(("X", "F", "FU", "FUN", "simplify", "USE_NAMES"))


def program_for(node: ast.For | ast.While, around: Surroundings, lessons: Lessons) -> Program | None:
    """None if every iteration would need the translation."""
    while True:
        out = Writer(around, lessons)
        try:
            Reader(out, node).outermost(node)
            return Program(out)
        except Again:
            continue
        except _FAILURES:
            return None


class _Body:
    """The loop, or a function's body, that is being read. `returned` names a flag that a return sets."""

    def __init__(self, scope: Scope, returned: str = "") -> None:
        self.scope, self.returned, self.loops = scope, returned, 0


class Reader(Expressions):
    def __init__(self, out: Writer, node: ast.AST) -> None:
        self.out, self._bodies = out, [_Body(LoopScope(out, node))]
        self._last: set[ast.stmt] = set(_last_of(getattr(node, "body", [])))

    @property
    def scope(self) -> Scope:
        return self._bodies[-1].scope

    def outermost(self, node: ast.For | ast.While) -> None:
        out = self.out
        with contextlib.suppress(Unreached):
            if isinstance(node, ast.For):
                assert isinstance(node.target, ast.Name) and out.around.item_tag is not None
                out.emit(f"{(item := out.name())} = item")
                self.scope.assign(node.target.id, Term(item, Tag(out.around.item_tag)))
            else:
                out.emit(f"if not {self.truth(node.test)}: {STOP}")
            self.statements(node.body)

    def statements(self, nodes: list[ast.stmt]) -> bool:
        """Returns whether their end can be reached."""
        try:
            return all(map(self.statement, nodes))
        except Refused:
            # What the kernel is about to learn may be all that is lacking.
            if not self.out.is_learning:
                raise
            self.out.emit(STOP)
            raise Unreached from None

    def statement(self, node: ast.stmt) -> bool:
        out, body = self.out, self._bodies[-1]
        match node:
            case ast.Assign([ast.Name(name)], value) if is_made_assignable(node):
                if isinstance(x := self.value(value.args[0]), Boxed):  # type: ignore[attr-defined]
                    self.scope.owner(name).assign(name, self.whole(self.value(value)))
                elif not (isinstance(x, Outside) and hasattr(out.outside(x.path), "elements")):
                    self.array(x)
            case ast.Assign([ast.Name()], ast.Call(ast.Name("inherited"))) if body.returned:
                pass  # The variable stays unset, so reading it before it is assigned is a stop.
            case ast.Assign([ast.Name(name)], value):
                self.scope.owner(name).assign(name, self.whole(self.value(value)))
            case ast.Assign([ast.Subscript() | ast.Attribute() as target], value):
                self.replace(target, self.argument(value), node in self._last and len(self._bodies) == 1)
            case ast.If(ast.Compare(ast.Name(name), [ast.Is()], [ast.Name("MISSING")]), yes, no):
                return self.statements(yes if self.scope.is_missing(name) else no)
            case ast.If(test, yes, no):
                truth = self.truth(test)
                return self.branches(truth, lambda: self.statements(yes), lambda: self.statements(no))
            case ast.For(ast.Name(), _, _, []) | ast.While(_, _, []):
                self.inner_loop(node)
                return not _is_endless(node)
            case ast.Continue():
                out.jump("continue")
                return False
            case ast.Break():
                # The translation itself leaves its loop.
                out.jump("break" if body.loops else STOP)
                return False
            case ast.Return(value) if body.returned:
                self.scope.assign(RESULT, self.returned(value))
                out.jump(f"{body.returned} = True; break")
                return False
            case ast.Expr(ast.Yield(ast.expr() as value)):
                # Nothing undoes this, so it must end an iteration.
                out.emit(f"kept.append({ordinary.copied(out, self.value(value))})")
            case ast.FunctionDef():
                self.define(node)
            case ast.Pass() | ast.Global() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                self.argument(value)
            case _:
                raise Refused
        return True

    def replace(self, target: ast.Subscript | ast.Attribute, new: Operand, is_last: bool) -> None:
        """Assign into something. What the library assigns cannot be undone, so that must never be needed."""
        out, root = self.out, getattr(target.value, "value", target.value)
        if not isinstance(root, ast.Name) or isinstance(target.value, ast.Subscript):
            raise Refused
        owner, x, name = self.scope.owner(root.id), self.value(target.value), root.id
        keys = self.keys(target.slice) if isinstance(target, ast.Subscript) else []
        is_outside = isinstance(x, Outside)
        if not (x.is_changed if isinstance(x, Outside) else root is target.value):
            raise Refused
        if isinstance(x, Boxed) or (isinstance(x, Outside) and not layout_of(out.outside(x.path))):
            if not (is_last if is_outside else owner.is_new(name)):
                raise Refused
            ordinary.use_library(out)
            whole, value = ordinary.boxed(out, x), ordinary.copied(out, new)
            if isinstance(target, ast.Subscript):
                out.emit(f"{whole}{self.boxed_keys(target.slice, keys)} = {value}")
            else:
                out.emit(f"setattr({whole}, {out.python(target.attr)}, {value})")
        else:
            array, plain = self.array(x), list(map(self.plain_key, keys))
            if keys and isinstance(target.slice, ast.List) and not subscripts.is_one(plain[0]):  # type: ignore[union-attr]
                raise Refused
            subscripts.assign(out, array, plain, self.loaded(new), not is_outside and owner.is_new(name))
            out.changed(*[array.code] * is_outside)
        out.changed(*[] if is_outside else [owner.variables[name].code])

    def branches(self, test: str, yes: Callable[[], bool], no: Callable[[], bool]) -> bool:
        out, depth, loops = self.out, len(self._bodies), self._bodies[-1].loops
        ends: list[Any] = []
        for head, write in ((f"if {test}", yes), ("else", no)):
            with out.block(head):
                try:
                    with out.attempt():
                        ends.append(write())
                except (Refused, Unreached) as error:
                    ends.append(type(error))
                    del self._bodies[depth:]
                    self._bodies[-1].loops = loops
                    out.emit(STOP)
        if not {True, False} & set(ends):
            raise Unreached if Unreached in ends else Refused
        return True in ends

    @contextlib.contextmanager
    def repeating(self, head: str, node: ast.AST) -> Iterator[None]:
        """The body of an inner loop."""
        out, body, depth = self.out, self._bodies[-1], len(self._bodies)
        changing = self.scope.changing(node) + [name for name in out.versions if name[0] == "a"]
        changing += [x.code for name, x in out.variables.items() if name in out.lessons.assigned_from_afar]
        body.loops += 1
        with out.block(head, changing), contextlib.suppress(Unreached):
            out.require("(fuel := fuel - 1) > 0", SHORT)
            yield
        body.loops -= 1
        del self._bodies[depth:]

    def inner_loop(self, node: ast.For | ast.While) -> None:
        out, body = self.out, self._bodies[-1]
        head, item, _ = self.items(node.iter) if isinstance(node, ast.For) else ("while True", None, None)
        with self.repeating(head, node):
            if isinstance(node, ast.While):
                out.jump(f"if not {self.truth(node.test)}: break")
            elif isinstance(node.target, ast.Name) and item:
                self.scope.owner(node.target.id).assign(node.target.id, self.narrowed(item, node.target))
            self.statements(node.body)
        if body.returned and any(isinstance(part, ast.Return) for part in ast.walk(node)):
            out.jump(f"if {body.returned}: break")

    def narrowed(self, item: Term | Boxed, target: ast.Name) -> Term | Boxed:
        """An element of a list is learnt about as the library's results are."""
        with self.out.serving((self.scope.key, target)):
            return ordinary.narrowed(self.out, item.code) if isinstance(item, Boxed) else item

    def items(self, node: ast.expr) -> tuple[str, Term | Boxed, str]:
        """The head of a `for` loop, its item, and the names of the items."""
        out, step = self.out, self.out.name(len(self.out.open))
        item, span = Term(f"({step} + 0.0)", Tag(INTEGER)), ""
        if isinstance(node, ast.Call) and not node.keywords and isinstance(node.func, ast.Name):
            match library_name(self.function(node.func)[0]), node.args:
                case "seq", [start, stop]:
                    first, last = (
                        out.let(f"trunc({library.whole(out, self.term(x))})") for x in (start, stop)
                    )
                    by = out.let(f"1 if {first} <= {last} else -1")
                    span = f"{first}, {last} + {by}, {by}"
                case "seq_len", [length]:
                    span = f"1, {library.count(out, self.term(length))} + 1"
                case "seq_along", [along]:
                    span = f"1, trunc({self.extent('length', self.value(along)).code}) + 1"
        if span:
            return f"for {step} in range({span})", item, labels.NONE
        if isinstance(values := self.whole(self.value(node)), Boxed):
            ordinary.use_library(out)
            return f"for {step} in [*{values.code}]", Boxed(step), labels.NONE
        if values.rank != 1:
            raise Refused
        tag = values.tag | IN_VECTOR * bool(values.tag.known & POSITION)
        item = Term(f"({step} * 1.0)", tag, may_be_nan=True)
        return f"for {step} in {values.code}.tolist()", item, labels.of_axis(values, 0)

    def define(self, node: ast.FunctionDef) -> None:
        """In the loop itself, it must have been defined by an earlier iteration, so that nothing changes."""
        if len(self._bodies) == 1:
            found = script_function(self.out.outside(self.out.around.path(node.name)))
            if not found or definition(found).lineno != node.lineno or found.__name__ != node.name:
                raise Refused
        if node.name in self.scope.functions or node.name in self.scope.targets.whole:
            raise Refused
        self.scope.functions[node.name] = node

    def own_function(self, node: ast.expr) -> tuple[Definition, Any] | None:
        """The definition of a script's function, and where it finds its other variables."""
        if isinstance(node, ast.Lambda):
            return node, self.scope
        if not isinstance(node, ast.Name) or (found := self.scope.function(node.id)):
            return found if isinstance(node, ast.Name) else None
        function, place = self.function(node)
        if (own := script_function(function)) and own.__globals__ is not self.out.around.globals:
            raise Refused
        return own and (definition(own), (own, place.path))

    def own_call(self, node: ast.Call) -> Term | Boxed | None:
        if own := self.own_function(node.func):
            return self.inlined(*own, *self.by_values(node.args, node.keywords))
        match library_name(self.function(node.func)[0]), node.args, node.keywords:
            case "sapply", [source, function, *others], options if own := self.own_function(function):
                if any(each.arg is None or each.arg in _SAPPLY_OPTIONS for each in options):
                    raise Refused
                head, item, names = self.items(source)
                args, kwargs = self.by_values(others, options)
                return self.mapped(head, own, lambda: [self.checked(item), *args], names, kwargs)
            case "replicate", [times, function], [] if own := self.own_function(function):
                count = library.count(self.out, self.term(times))
                return self.mapped(f"for _ in range({count})", own, list, labels.NONE)
            case "apply", [source, ast.Constant(int(1 | 2 as margin)), function], [] if (
                own := self.own_function(function)
            ):
                x, step = self.term(source), self.out.name(len(self.out.open))
                if x.rank != 2 or x.may_change:
                    raise Refused
                part = labels.on(Term(step, x.tag, 1), labels.of_axis(x, 2 - margin))
                head = f"for {step} in {self.out.python(np.ascontiguousarray)}({x.code}{'.T' * (margin - 1)})"
                return self.mapped(head, own, lambda: [part], labels.of_axis(x, margin - 1))
        return None

    def by_values(
        self, args: list[ast.expr], keywords: list[ast.keyword]
    ) -> tuple[list[Any], dict[str, Any]]:
        return list(map(self.by_value, args)), {x.arg or "*": self.by_value(x.value) for x in keywords}

    def by_value(self, node: ast.expr) -> Operand:
        """A function that assigns into a global array must not change its own argument."""
        x = self.argument(node)
        is_at_risk = isinstance(x, Outside) and x.path[0][1] in self.out.lessons.changed_from_afar
        return self.loaded(x) if is_at_risk else x

    def checked(self, item: Term | Boxed) -> Term:
        if isinstance(item, Boxed):
            raise Refused
        return item._replace(code=self.out.known(item), may_be_nan=False)

    def mapped(
        self, head: str, own: Any, arguments: Callable[[], list[Any]], names: str, kwargs: Any = None
    ) -> Term:
        """The vector of what a function gives at each turn of a loop, if that is one number with no name."""
        out, tag = self.out, None
        out.emit(f"{(results := out.name())} = []")
        with self.repeating(head, ast.Pass()):
            x = self.loaded(self.inlined(own[0], own[1], arguments(), kwargs or {}))
            if x.rank < 2 and x.labels:
                out.require(f"{x.labels[0]} is None")
            out.require_bits(x.tag, POSITION, are_set=False)
            tag = vectors.array_tag(out, x.tag)
            out.emit(f"{results}.append({out.one(x)})")
        out.require(results)
        if tag is None:
            raise Unreached
        return labels.on(vectors.new_array(out, results, tag), names)

    def returned(self, node: ast.expr | None) -> Term | Boxed:
        match node:
            case ast.Call(ast.Name("invisibly" | "as_returned"), given, []):
                return self.returned(given[0] if given else None)
        return self.whole(self.argument(node)) if node else Boxed("None")

    def inlined(
        self, node: Definition, home: Any, args: list[Operand], kwargs: dict[str, Operand]
    ) -> Term | Boxed:
        out, given = self.out, bound_to(node, args, kwargs)
        if any(getattr(body.scope, "node", None) is node for body in self._bodies):
            raise Refused
        parameters = [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
        for name, default in zip(reversed(parameters), reversed(node.args.defaults)):
            if name not in given and getattr(default, "id", "") != "MISSING":
                # A variable may have changed since the function was defined.
                if any(isinstance(part, ast.Name) for part in ast.walk(default)):
                    raise Refused
                given[name] = self.value(default)
        scope = CallScope(self._bodies[0].scope, out.site, node, home)
        for name, x in given.items():
            scope.given.add(name)
            if name in scope.targets.whole | scope.targets.in_place:
                scope.assign(name, self.whole(x))
            else:
                scope.arguments[name] = x
        body: list[ast.stmt] = [ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body
        self._bodies.append(_Body(scope, returned=out.name()))
        try:
            return self._result(scope, body)
        finally:
            scope.close()
            del self._bodies[[each.scope for each in self._bodies].index(scope) :]

    def _result(self, scope: CallScope, body: list[ast.stmt]) -> Term | Boxed:
        out = self.out
        match body:
            case [*steps, ast.Return(last)] if not any(
                isinstance(part, ast.Return) for step in steps for part in own_nodes(step)
            ):
                if not self.statements(steps):
                    raise Unreached
                return self.returned(last)
        out.emit(f"{self._bodies[-1].returned} = False")
        with out.block("while True"), contextlib.suppress(Unreached):
            self.statements([*body, ast.Return(None)])
        if RESULT not in scope.variables:
            raise Unreached
        return self.whole(scope.read(RESULT))


def _is_endless(node: ast.For | ast.While) -> bool:
    """Whether only a `return` can leave it."""
    is_repeat = isinstance(node, ast.While) and getattr(node.test, "value", None) is True
    return is_repeat and not any(isinstance(part, ast.Break) for part in ast.walk(node))


def _last_of(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements after which an iteration does nothing more."""
    for node in body[-1:]:
        yield from (*_last_of(node.body), *_last_of(node.orelse)) if isinstance(node, ast.If) else [node]
