"""The caller's arguments as R would show them, read from the Python source."""

from __future__ import annotations

import ast
from collections import ChainMap
from collections.abc import Callable, Mapping
from types import CodeType, FrameType, ModuleType
from typing import Any

from rlike.language.call_bytecode import running_call
from rlike.language.index import PUBLIC
from rlike.syntax.deparse import quote_string
from rlike.values.spelling import without_keyword_escape
from rlike.values.types.lists import List
from rlike.values.types.storage import number_text

# Each operator as R writes it, with its precedence there.
_OPERATORS: dict[type, tuple[str, int]] = {
    ast.Or: (" || ", 1), ast.BitOr: (" | ", 1), ast.And: (" && ", 2), ast.BitAnd: (" & ", 2),
    ast.Not: ("!", 3), ast.Invert: ("!", 3),
    ast.Lt: (" < ", 4), ast.LtE: (" <= ", 4), ast.Gt: (" > ", 4), ast.GtE: (" >= ", 4),
    ast.Eq: (" == ", 4), ast.NotEq: (" != ", 4),
    ast.Add: (" + ", 5), ast.Sub: (" - ", 5), ast.Mult: (" * ", 6), ast.Div: ("/", 6),
    ast.MatMult: (" %*% ", 7), ast.Mod: ("%%", 7), ast.FloorDiv: ("%/%", 7),
    ast.Slice: (":", 8), ast.USub: ("-", 9), ast.UAdd: ("+", 9), ast.Pow: ("^", 10),
}  # fmt: skip
DOTS_READERS: dict[CodeType, Callable[[FrameType], list[str | None]]] = {}
"""For the Python function that calls ported ones, how to read the text of their dots from its frame."""
_TIGHTEST = 11
_MOST_REMEMBERED = 2000
Texts = tuple[list[str], dict[str, str]]
# A call in a loop has the same text each time. Code is slow to hash, so it is known by its id, and is held
# here to keep that id its own.
_written: dict[tuple[int, int], tuple[CodeType, str, Texts | None]] = {}


def _call_in(frame: FrameType) -> ast.AST | None:
    import executing

    return executing.Source.executing(frame).node or running_call(frame.f_code, frame.f_lasti)


def package_written(frame: FrameType) -> str | None:
    """The package that a port names, with `qualified`, for the call running in a frame."""
    match _call_in(frame):
        case ast.Call(ast.Call(ast.Name("qualified"), [ast.Constant(str(package)), _])):
            return package
    return None


def argument_texts(frame: FrameType, function: Any) -> Texts | None:
    """The R text of the positional and named arguments of the call running in a frame."""
    place = id(frame.f_code), frame.f_lasti
    _, callee, known = _written.get(place, (None, "", None))
    if known and callee == function.__name__:
        return known
    if not isinstance(call := _call_in(frame), ast.Call):
        return None
    written = call.func
    if isinstance(written, ast.Call) and getattr(written.func, "id", "") in ("any_function", "qualified"):
        written = written.args[-1]
    callee = getattr(written, "id", None) or getattr(written, "attr", "")
    writer = RWriter(frame.f_globals.get("R_NAMES", {}), ChainMap(frame.f_locals, frame.f_globals))
    # The frame may be running map() or the like, which called us with other arguments.
    if callee != function.__name__ and writer.scope.get(callee) is not function:
        return None
    if any(isinstance(x, ast.Starred) for x in call.args):
        return _with_dots(call, frame, writer)
    if known:
        return known
    texts = [*map(writer.text, call.args)], {x.arg: writer.text(x.value) for x in call.keywords if x.arg}
    if place not in _written:
        if len(_written) > _MOST_REMEMBERED:
            _written.clear()
        # How `a.b` is written depends on what `a` is at the time.
        is_fixed = not any(isinstance(node, ast.Attribute) for node in ast.walk(call))
        _written[place] = frame.f_code, callee, texts if is_fixed else None
    return texts


def _with_dots(call: ast.Call, frame: FrameType, writer: RWriter) -> tuple[list[Any], dict[str, Any]] | None:
    """A ported function that passes its dots on passes their text too."""
    outer, spread = frame.f_back, [ast.unparse(x) for x in call.args if isinstance(x, ast.Starred)]
    if outer is None or outer.f_code not in DOTS_READERS or spread != ["*dots"]:
        return None
    known, count = DOTS_READERS[outer.f_code](outer), len(frame.f_locals["dots"])
    names = frame.f_locals.get("named_dots", ())
    if len(known) != count + len(names):
        return None
    parts = (known[:count] if isinstance(x, ast.Starred) else [writer.text(x)] for x in call.args)
    by_name = dict(zip(names, known[count:])) | {x.arg: writer.text(x.value) for x in call.keywords if x.arg}
    return [text for part in parts for text in part], by_name


class RWriter:
    """Writes a Python expression in R's syntax. `renamed` gives the R names that differ from Python's."""

    def __init__(self, renamed: Mapping[str, str], scope: Mapping[str, Any]) -> None:
        self.renamed, self.scope = renamed, scope

    def text(self, node: ast.AST, at_least: int = 0) -> str:
        operator, operands = self._operation(node)
        if operator not in _OPERATORS:
            return self._atom(node)
        symbol, precedence = _OPERATORS[operator]
        if len(operands) == 1:
            text = symbol + self.text(operands[0], precedence)
        else:
            first, later = (
                (precedence + 1, precedence - 1) if operator is ast.Pow else (precedence, precedence + 1)
            )
            text = symbol.join([self.text(operands[0], first), *(self.text(x, later) for x in operands[1:])])
        return f"({text})" if precedence < at_least else text

    def _operation(self, node: ast.AST) -> tuple[type | None, list[ast.expr]]:
        match node:
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                return type(operator), [left, right]
            case ast.UnaryOp(sign, operand):
                return type(sign), [operand]
            case ast.BoolOp(connective, operands):
                return type(connective), operands
            case ast.Slice(ast.expr() as start, ast.expr() as stop) | ast.Call(
                ast.Name("seq"), [start, stop], []
            ):
                return ast.Slice, [start, stop]
        return None, []

    def _name(self, name: str) -> str:
        return self.renamed.get(name) or without_keyword_escape(name)

    def _is_rlike(self, name: str) -> bool:
        return self.scope.get(name) is PUBLIC

    def _atom(self, node: ast.AST) -> str:
        match node:
            case ast.Name(name):
                return self._name(name)
            case ast.Constant(value):
                return _constant(value)
            case ast.Attribute(ast.Name(owner), name) if self._is_rlike(owner):
                return name
            # A port lists there the columns that its script names without their data.
            case ast.Attribute(ast.Name(owner), name) if f"{owner}.{name}" in self.renamed:
                return self.renamed[f"{owner}.{name}"]
            case ast.Attribute(ast.Name(owner), name) if isinstance(self.scope.get(owner), ModuleType):
                return f"{owner}.{name}"
            case ast.Attribute(ast.Name(owner), name) if isinstance(self.scope.get(owner), List):
                return f"{self._name(owner)}${self.scope[owner].own_spelling(self._name(name))}"
            case ast.Attribute(owner, name):
                return f"{self.text(owner, _TIGHTEST)}${self._name(name)}"
            case ast.Subscript(ast.Attribute(owner, "nodrop"), key):
                return f"{self.text(owner, _TIGHTEST)}[{self.text(key)}, drop = FALSE]"
            case ast.Subscript(owner, ast.List(keys)):
                return f"{self.text(owner, _TIGHTEST)}[[{', '.join(map(self.text, keys))}]]"
            case ast.Subscript(owner, key):
                return f"{self.text(owner, _TIGHTEST)}[{self.text(key)}]"
            case ast.Tuple(items):
                return ", ".join(map(self.text, items))
            case ast.List(items):
                return f"c({', '.join(map(self.text, items))})"
            case ast.Slice():
                return ""
            case ast.Call(ast.Name("quoted"), [_, ast.Constant(str(text))]):
                return text
            case ast.Call(ast.Name("Integer"), [ast.Constant(int(number))]):
                return f"{number}L"
            case ast.Call(ast.Name("named"), [_, value]) | ast.Call(
                ast.Name("later"), [ast.Lambda(body=value)]
            ):
                return self.text(value)
            case ast.Call():
                return self._call(node)
        return ast.unparse(node)

    def _call(self, call: ast.Call) -> str:
        match call.func:
            case ast.Attribute(ast.Name(module), name) if self._is_rlike(module):
                function = getattr(self.scope[module], name, None)
            case _:
                function = self.scope.get(getattr(call.func, "id", ""))
        is_ours = hasattr(function, "r_export")
        name = function.r_export.r_name if is_ours and function else self.text(call.func, _TIGHTEST)
        arguments = [self.text(x) for x in call.args]
        for keyword in call.keywords:
            label = self._name(keyword.arg or "...")
            arguments.append(f"{label.replace('_', '.') if is_ours else label} = {self.text(keyword.value)}")
        return f"{name}({', '.join(arguments)})"


def _constant(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "NULL" if value is None else str(value).upper()
    if isinstance(value, int | float):
        return number_text(float(value))
    if isinstance(value, str):
        # A formula is a string in Python, but bare in R.
        return value if "~" in value else quote_string(value)
    return repr(value)
