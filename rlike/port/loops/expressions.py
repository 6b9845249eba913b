"""Reading the expressions of a translated loop: each by a rule if there is one, or else by the library."""

from __future__ import annotations

import ast
import contextlib
import functools
import operator
from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rlike.language.call_sites import quoted
from rlike.language.call_text import RWriter
from rlike.port.loops import ordinary
from rlike.port.loops.calls import RULES, bound, by_rule, library_name
from rlike.port.loops.ordinary import Operand
from rlike.port.loops.rules import operators, subscripts, texts
from rlike.port.loops.rules.subscripts import Span
from rlike.port.loops.scopes import RESULT, Scope
from rlike.port.loops.surroundings import Outside
from rlike.port.loops.terms import (
    IN_VECTOR,
    INTEGER,
    LOGICAL,
    WHOLE,
    Boxed,
    Refused,
    Tag,
    Term,
    constant,
    layout_of,
    literal,
)
from rlike.port.loops.writer import Pinned, Writer
from rlike.values.operators.arithmetic import OPERATORS
from rlike.values.types.scalars import Text

_OPERATORS: dict[type, tuple[str, Any]] = {
    ast.Add: ("+", operator.add), ast.Sub: ("-", operator.sub), ast.Mult: ("*", operator.mul),
    ast.Div: ("/", operator.truediv), ast.Pow: ("^", operator.pow), ast.Mod: ("%%", operator.mod),
    ast.FloorDiv: ("%/%", operator.floordiv), ast.MatMult: ("%*%", operator.matmul),
    ast.BitAnd: ("&", operator.and_), ast.BitOr: ("|", operator.or_), ast.Lt: ("<", operator.lt),
    ast.LtE: ("<=", operator.le), ast.Gt: (">", operator.gt), ast.GtE: (">=", operator.ge),
    ast.Eq: ("==", operator.eq), ast.NotEq: ("!=", operator.ne),
}  # fmt: skip
_SYMBOLS = {symbol for symbol, _ in _OPERATORS.values()}
_LITERALS: dict[Tag, type] = {Tag(LOGICAL): bool, Tag(WHOLE): int}
_EXTENTS = {"length": None, "nrow": 0, "ncol": 1}
_UNARY: dict[Any, tuple[Any, Any]] = {
    ast.USub: (operators.negative, operator.neg), ast.Invert: (operators.not_, operator.invert),
}  # fmt: skip


class Expressions(ABC):
    out: Writer

    @property
    @abstractmethod
    def scope(self) -> Scope: ...

    @abstractmethod
    def branches(self, test: str, yes: Callable[[], bool], no: Callable[[], bool]) -> bool: ...

    @abstractmethod
    def own_call(self, node: ast.Call) -> Term | Boxed | None:
        """The value of a call that runs a function of the script's. None for any other."""

    def value(self, node: ast.expr) -> Operand:
        out = self.out
        with out.serving((self.scope.key, node)):
            x = self._value(node)
            return out.held(x) if isinstance(x, Term) and (x.rank or out.is_invariant(x.code)) else x

    def loaded(self, x: Operand) -> Term:
        if isinstance(x, Boxed):
            raise Refused
        return self.out.loaded(x.path, x.is_changed) if isinstance(x, Outside) else x

    def term(self, node: ast.expr) -> Term:
        return self.loaded(self.value(node))

    def whole(self, x: Operand) -> Term | Boxed:
        with contextlib.suppress(Refused), self.out.attempt():
            return self.loaded(x)
        return Boxed(ordinary.boxed(self.out, x))

    def truth(self, node: ast.expr) -> str:
        out, x = self.out, self.whole(self.value(node))
        if isinstance(x, Term):
            return out.truth(x)
        ordinary.use_library(out)
        return out.let(f"bool({x.code})")

    def array(self, x: Operand) -> Pinned | Term:
        if isinstance(x, Outside):
            return self.out.pinned(x.path, x.is_changed)
        if isinstance(x, Boxed) or not x.rank:
            raise Refused
        return x

    def either(self, by_rule: Callable[[], Any], by_library: Callable[[], Term | Boxed]) -> Any:
        if self.out.site not in self.out.lessons.ordinary:
            with contextlib.suppress(Refused), self.out.attempt():
                return by_rule()
        return by_library()

    def applied(self, rule: Callable[..., Term], function: Any, *nodes: ast.expr) -> Any:
        """An operator, given its rule and its function in Python."""
        operands = list(map(self.value, nodes))
        return self.either(lambda: rule(*operands), lambda: self.in_library(function, operands, {}))

    def binary(self, symbol: str, x: Operand, y: Operand) -> Term:
        if symbol in ("==", "!=") and texts.may_be_text(self.out, x) and texts.may_be_text(self.out, y):
            return texts.compared(self.out, symbol, x, y)
        load = self.multiplicand if symbol == "%*%" else self.loaded
        return operators.binary(symbol, self.out, load(x), load(y))

    def multiplicand(self, x: Operand) -> Term:
        """A product drops the attributes that `scale` leaves."""
        if isinstance(x, Outside):
            return self.out.loaded(x.path, x.is_changed, drops_attributes=True)
        return x.bare if isinstance(x, Boxed) and x.bare else self.loaded(x)

    def _value(self, node: ast.expr) -> Any:
        out = self.out
        match node:
            case ast.Constant(None):
                return Boxed("None")
            case ast.Constant(str(text)) if "~" not in text:  # A formula would read the script's variables.
                return Boxed(out.python(Text(text)), text)
            case ast.Constant(value):
                return literal(value)
            case ast.Name(name):
                return self.scope.read(name)
            case ast.NamedExpr(ast.Name(name), value):
                self.scope.owner(name).assign(name, self.whole(self.value(value)))
                return self.scope.read(name)
            case ast.Attribute(owner, name):
                found = self.value(owner)
                return self.field(found, name) or self.in_library(getattr, [found, self.text(name)], {})
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if type(op) in _OPERATORS:
                symbol, function = _OPERATORS[type(op)]
                return self.applied(functools.partial(self.binary, symbol), function, left, right)
            case ast.UnaryOp(ast.Not(), operand):
                return Term(f"(not {self.truth(operand)})", Tag(LOGICAL), is_bool=True)
            case ast.UnaryOp(sign, operand) if type(sign) in _UNARY:
                rule, function = _UNARY[type(sign)]
                return self.applied(lambda x: rule(out, self.loaded(x)), function, operand)
            case ast.BoolOp(connective, [first, *rest]):
                return self.connective(isinstance(connective, ast.And), first, rest)
            case ast.IfExp(test, yes, no):
                return self.choice(self.truth(test), lambda: self.value(yes), lambda: self.value(no))
            case ast.Subscript():
                return self.subscript(node)
            case ast.Call(ast.Attribute(owner, "copy"), [], []):
                return self.whole(self.value(owner))  # Assignment copies.
            case ast.Call():
                return self.own_call(node) or self.call(node)
        raise Refused

    def text(self, text: str) -> Boxed:
        return Boxed(self.out.python(text))

    def field(self, owner: Operand, name: str) -> Outside | None:
        if not isinstance(owner, Outside) or owner.is_changed:
            return None
        path = (*owner.path, ("field", name))
        return Outside(path, name in owner.changed_fields) if self.out.around.kind(path) else None

    def choice(self, test: str, yes: Callable[[], Operand], no: Callable[[], Operand]) -> Operand:
        result = Scope(self.out, self.out.site)

        def take(side: Callable[[], Operand]) -> bool:
            result.assign(RESULT, self.whole(side()))
            return True

        self.branches(test, lambda: take(yes), lambda: take(no))
        return result.read(RESULT)

    def connective(self, is_and: bool, left: ast.expr, rest: Sequence[ast.expr]) -> Operand:
        """Python's `and` and `or`, which give one of their operands."""
        if not rest:
            return self.value(left)
        first = self.out.held(self.term(left))
        test = f"{'' if is_and else 'not '}{self.out.truth(first)}"
        site = self.out.site

        def others() -> Operand:
            with self.out.serving((site, len(rest))):
                return self.connective(is_and, rest[0], rest[1:])

        return self.choice(test, others, lambda: first)

    def keys(self, node: ast.expr) -> list[Any]:
        """The value of each subscript."""
        match node:
            case ast.List([key]):
                return [self.value(key)]
            case ast.Tuple(parts) if len(parts) == 1 or any(isinstance(x, ast.List) for x in parts):
                raise Refused
            case ast.Tuple(parts):
                return [key for part in parts for key in self.keys(part)]
            case ast.Slice(None, None, None):
                return [None]
            case ast.Slice(ast.expr() as start, ast.expr() as stop, None):
                return [Span(self.value(start), self.value(stop))]
        return [self.value(node)]

    def plain_key(self, key: Any) -> subscripts.Key:
        if isinstance(key, Span):
            return Span(*map(self.loaded, key))
        return key and (texts.one(self.out, key) if texts.may_be_text(self.out, key) else self.loaded(key))

    def boxed_keys(self, node: ast.expr, keys: list[Any]) -> str:
        def code(key: Any) -> str:
            return ":".join(map(code, key)) if isinstance(key, Span) else ordinary.boxed(self.out, key)

        index = ", ".join(":" if key is None else code(key) for key in keys)
        return f"[[{index}]]" if isinstance(node, ast.List) else f"[{index}]"

    def subscript(self, node: ast.Subscript) -> Any:
        out, drops = self.out, getattr(node.value, "attr", "") != "nodrop"
        owner = self.value(node.value if drops else node.value.value)  # type: ignore[attr-defined]
        keys = self.keys(node.slice)

        def by_rule() -> Term:
            plain = list(map(self.plain_key, keys))
            match node.slice, plain:
                case ast.UnaryOp(ast.USub()), [Term(rank=0) as key]:
                    return subscripts.all_but(out, self.loaded(owner), key)
            array = self.array(owner)
            for axis, part in enumerate(getattr(node.slice, "elts", ())[: subscripts.rank_of(array)]):
                if isinstance(node.slice, ast.Tuple) and isinstance(getattr(part, "op", None), ast.USub):
                    plain[axis] = subscripts.others(out, plain[axis], subscripts.extent_of(array, axis))
            if len(plain) == 1 < subscripts.rank_of(array):
                array, plain = subscripts.flattened(out, self.loaded(owner), plain[0])
            return subscripts.read(out, array, plain, isinstance(node.slice, ast.List), drops)

        def by_library() -> Term | Boxed:
            whole = ordinary.boxed(out, owner) + ".nodrop" * (not drops)
            return ordinary.evaluated(out, whole + self.boxed_keys(node.slice, keys))

        return self.either(by_rule, by_library)

    def function(self, node: ast.expr) -> tuple[Any, Outside]:
        found = self.value(node) if isinstance(node, ast.Name | ast.Attribute) else None
        if not isinstance(found, Outside) or not callable(function := self.out.outside(found.path)):
            raise Refused
        return function, found

    def extent(self, name: str, x: Operand) -> Term:
        array, axis = self.array(x), _EXTENTS[name]
        rank = subscripts.rank_of(array)
        if axis is not None and rank < 2:
            raise Refused
        if isinstance(array, Term) and array.elements:
            return constant(len(array.elements), INTEGER)
        extents = [subscripts.extent_of(array, each) for each in (range(rank) if axis is None else [axis])]
        return Term(f"({' * '.join(extents)} + 0.0)", Tag(INTEGER))

    def argument(self, node: ast.expr) -> Operand:
        """R warns of NaN even in an argument that is never used."""
        x = self.value(node)
        if isinstance(x, Term) and x.may_be_nan and not x.rank:
            return x._replace(code=self.out.known(x), may_be_nan=False)
        return self.out.held(x) if isinstance(x, Term) else x

    def call(self, node: ast.Call) -> Any:
        function = self.function(node.func)[0]
        match name := library_name(function), node.args, node.keywords:
            case ("force", [only], []) | ("required", [only, _], []):
                return self.value(only)
            case "and_then" | "or_else", [left, ast.Lambda(body=right)], []:
                test = f"{'not ' * (name == 'or_else')}{self.out.truth(self.term(left))}"
                decided = literal(name == "or_else")
                return self.choice(test, lambda: self.as_truth(right), lambda: decided)
            case "lazy_ifelse", [test, ast.Lambda(body=yes), ast.Lambda(body=no)], []:
                return self.lazy_ifelse(self.term(test), yes, no)
        args = list(map(self.argument, node.args))
        kwargs = {each.arg or "*": self.argument(each.value) for each in node.keywords}
        return self.either(
            lambda: self.ruled(function, name, args, kwargs),
            lambda: self.library_call(function, node, args, kwargs),
        )

    def lazy_ifelse(self, test: Term, yes: ast.expr, no: ast.expr) -> Operand:
        out, ifelse = self.out, RULES["ifelse"]
        if not test.rank:
            sides = [lambda x=x: ifelse(out, test, *[self.term(x)] * 2) for x in (yes, no)]
            return self.choice(out.truth(test), *sides)
        # Both sides are evaluated only if both are needed.
        out.require(f"0 < {out.python(np.count_nonzero)}({out.known(test)}) < {test.code}.size")
        return ifelse(out, test, out.held(self.term(yes)), self.term(no))

    def as_truth(self, node: ast.expr) -> Term:
        return Term(self.out.truth(self.term(node)), Tag(LOGICAL), is_bool=True)

    def ruled(self, function: Any, name: str | None, args: list[Operand], kwargs: dict[str, Operand]) -> Any:
        match name, args, bool(kwargs):
            case "length" | "nrow" | "ncol", [x], False:
                return self.extent(name, x)
            case "copy_of", [x], False:
                return self.loaded(x)
            case "boxed", [Outside() as x], False if layout_of(self.out.outside(x.path)):
                return x
            case "boxed", [x], False:
                x = self.loaded(x)
                return x if x.rank else x._replace(tag=x.tag | IN_VECTOR, constant=None)
            case "operate", [x, Boxed(text=symbol), y], False if symbol in _SYMBOLS:
                return self.binary(symbol, x, y)
            case "sample", [x, *others], _ if texts.may_be_text(self.out, x):
                if getattr(kwargs.get("size", others and others[0]), "constant", None) != 1:
                    raise Refused
                strings, count = texts.population(self.out, x)
                return texts.chosen(self.out, strings, self.ruled(function, name, [count, *others], kwargs))
            case "field", [x, Boxed(text=str(key))], False if "_" not in key and (
                found := self.field(x, key)
            ):
                return found
        terms = {key: self.loaded(x) for key, x in kwargs.items()}
        return by_rule(self.out, function, list(map(self.loaded, args)), terms)

    def library_call(
        self, function: Any, node: ast.Call, args: list[Operand], kwargs: dict[str, Operand]
    ) -> Term | Boxed:
        if not ordinary.is_pure(function):
            raise Refused
        if ordinary.takes_function(function):
            # Only a function can be told to be harmless, or the symbol of an operator.
            called = bound(function.__wrapped__, args, kwargs).get("FUN")
            is_function = isinstance(called, Outside) and callable(self.out.outside(called.path))
            is_default = called is None and function.__name__ in ("outer", "sweep")
            if not (is_function or is_default or getattr(called, "text", "") in OPERATORS):
                raise Refused
        if not (hasattr(function, "r_export") and function.r_export.quoting):
            return self.in_library(function, args, kwargs)
        nodes = [*node.args, *(each.value for each in node.keywords)]
        # How `a.b` is written depends on what `a` is at the time.
        if any(isinstance(part, ast.Attribute) for each in nodes for part in ast.walk(each)):
            raise Refused
        variables = self.out.around.globals
        texts = list(map(RWriter(variables.get("R_NAMES", {}), ChainMap(variables)).text, nodes))
        return self.in_library(function, args, kwargs, functools.partial(_with_texts, function, texts))

    def in_library(
        self, function: Any, args: list[Any], kwargs: dict[str, Any], instead: Any = None
    ) -> Term | Boxed:
        out, is_export = self.out, hasattr(function, "r_export")

        def code(x: Operand) -> str:
            # The library is quickest on Python's own literals.
            if is_export and isinstance(x, Term) and x.constant is not None and x.tag in _LITERALS:
                return repr(_LITERALS[x.tag](x.constant))
            return ordinary.boxed(out, x)

        given = [*map(code, args), *(f"**{{{out.python(key)}: {code(x)}}}" for key, x in kwargs.items())]
        others = [out.outside(x.path) for x in (*args, *kwargs.values()) if isinstance(x, Outside)]
        draws = any(callable(x) and hasattr(x, "r_export") and x.r_export.draws for x in (function, *others))
        return ordinary.evaluated(out, f"{out.python(instead or function)}({', '.join(given)})", draws)


def _with_texts(function: Any, texts: list[str], /, *args: Any, **kwargs: Any) -> Any:
    by_name = {key: quoted(x, text) for (key, x), text in zip(kwargs.items(), texts[len(args) :])}
    return function(*map(quoted, args, texts), **by_name)
