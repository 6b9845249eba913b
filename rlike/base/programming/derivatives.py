"""Symbolic derivatives, by the rules of calculus, tidied as far as R's output shows them to be."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import Any

from rlike.base.programming.function_parts import args
from rlike.language import export
from rlike.language.code import Expression, Language, as_node, formula_of, from_node, is_formula, parsed
from rlike.language.evaluator import Closure
from rlike.language.python_scopes import own_environment
from rlike.syntax.deparse import deparse, quote_string
from rlike.syntax.tree import (
    Argument,
    Call,
    Constant,
    Function,
    Name,
    Node,
    call,
    is_call,
    map_children,
    walk,
)
from rlike.values import RError
from rlike.values.inputs import as_text, as_texts

_ZERO, _ONE, _TWO = (Constant("double", float(value)) for value in range(3))


def _is_number(node: Node, value: float) -> bool:
    return isinstance(node, Constant) and node.value == value


def _negated(node: Node) -> Node | None:
    """The `a` of `-a`."""
    return (
        node.operands[0] if isinstance(node, Call) and node.name == "-" and len(node.operands) == 1 else None
    )


def _minus(a: Node) -> Node:
    return a if _is_number(a, 0) else _negated(a) or call("-", a)


def _sum(a: Node, b: Node) -> Node:
    if _is_number(a, 0) or _is_number(b, 0):
        return b if _is_number(a, 0) else a
    if (positive := _negated(a)) is not None:
        return _difference(b, positive)
    return call("+", a, b) if (positive := _negated(b)) is None else _difference(a, positive)


def _difference(a: Node, b: Node) -> Node:
    if _is_number(a, 0) or _is_number(b, 0):
        return a if _is_number(b, 0) else _minus(b)
    if (positive := _negated(a)) is not None:
        return _minus(_sum(positive, b))
    return call("-", a, b) if (positive := _negated(b)) is None else call("+", a, positive)


def _signed(combine: Callable[[Node, Node], Node], symbol: str, a: Node, b: Node) -> Node:
    """A product or quotient, with any sign moved to the front."""
    if (positive := _negated(a)) is not None:
        return _minus(combine(positive, b))
    return call(symbol, a, b) if (positive := _negated(b)) is None else _minus(combine(a, positive))


def _product(a: Node, b: Node) -> Node:
    if _is_number(a, 0) or _is_number(b, 0):
        return _ZERO
    return b if _is_number(a, 1) else a if _is_number(b, 1) else _signed(_product, "*", a, b)


def _quotient(a: Node, b: Node) -> Node:
    return a if _is_number(a, 0) or _is_number(b, 1) else _signed(_quotient, "/", a, b)


def _power(a: Node, b: Node) -> Node:
    return a if _is_number(b, 1) else _ONE if _is_number(b, 0) else call("^", a, b)


# For f(u), with du the derivative of u.
_CHAIN_RULES: dict[str, Callable[[Node, Node], Node]] = {
    "exp": lambda u, du: _product(call("exp", u), du),
    "expm1": lambda u, du: _product(call("exp", u), du),
    "log": lambda u, du: _quotient(du, u),
    "log1p": lambda u, du: _quotient(du, _sum(_ONE, u)),
    "log2": lambda u, du: _quotient(du, _product(u, call("log", _TWO))),
    "log10": lambda u, du: _quotient(du, _product(u, call("log", Constant("double", 10.0)))),
    "sin": lambda u, du: _product(call("cos", u), du),
    "cos": lambda u, du: _minus(_product(call("sin", u), du)),
    "tan": lambda u, du: _quotient(du, _power(call("cos", u), _TWO)),
    "sinh": lambda u, du: _product(call("cosh", u), du),
    "cosh": lambda u, du: _product(call("sinh", u), du),
    "tanh": lambda u, du: _quotient(du, _power(call("cosh", u), _TWO)),
    "asin": lambda u, du: _quotient(du, call("sqrt", _difference(_ONE, _power(u, _TWO)))),
    "acos": lambda u, du: _minus(_quotient(du, call("sqrt", _difference(_ONE, _power(u, _TWO))))),
    "atan": lambda u, du: _quotient(du, _sum(_ONE, _power(u, _TWO))),
    "pnorm": lambda u, du: _product(call("dnorm", u), du),
    "dnorm": lambda u, du: _minus(_product(_product(u, call("dnorm", u)), du)),
    "gamma": lambda u, du: _product(du, _product(call("gamma", u), call("digamma", u))),
    "lgamma": lambda u, du: _product(du, call("digamma", u)),
    "digamma": lambda u, du: _product(du, call("trigamma", u)),
}


def _derivative(node: Node, name: str) -> Node:
    if not isinstance(node, Call):
        return _ONE if node == Name(name) else _ZERO
    parts = node.operands
    slopes = [_derivative(part, name) for part in parts]
    match node.name, parts, slopes:
        case "(" | "+", [_], [du]:
            return du
        case "-", [_], [du]:
            return _minus(du)
        case "+" | "-", [_, _], [du, dv]:
            return _sum(du, dv) if node.name == "+" else _difference(du, dv)
        case "*", [u, v], [du, dv]:
            return _sum(_product(du, v), _product(u, dv))
        case "/", [u, v], [du, dv]:
            return _difference(_quotient(du, v), _quotient(_product(u, dv), _power(v, _TWO)))
        case "^", [u, Constant(value=int() | float() as k) as v], [du, _]:
            return _product(v, _product(du, _power(u, Constant("double", k - 1.0))))
        case "^", [u, v], [du, dv]:
            in_base = _product(_power(u, _difference(v, _ONE)), _product(v, du))
            return _sum(in_base, _product(node, _product(call("log", u), dv)))
        case "sqrt", [u], _:
            return _derivative(call("^", u, Constant("double", 0.5)), name)
        case str(function), [u], [du] if function in _CHAIN_RULES:
            return _CHAIN_RULES[function](u, du)
    raise RError(f"`{deparse(node)}` is not in the table of derivatives")


class _Steps:
    """The distinct calls in some code, each in terms of the earlier ones, which go by `.expr1` and so on."""

    def __init__(self) -> None:
        self.names: dict[Node, Name] = {}

    def add(self, node: Node) -> Node:
        if not isinstance(node, Call):
            return node
        if node.name == "(":
            return self.add(node.operands[0])
        step = call(str(node.name), *map(self.add, node.operands))
        return self.names.setdefault(step, Name(f".expr{len(self.names) + 1}"))

    def shared(self, results: list[Node]) -> tuple[list[Node], list[Node]]:
        """Assignments of the steps that serve more than once, and the results with the others inside."""
        uses = Counter(part for node in (*self.names, *results) for part in walk(node))
        inlined: dict[Node, Node] = {}

        def filled(node: Node) -> Node:
            return inlined.get(node) or map_children(node, filled)

        for step, name in self.names.items():
            if uses[name] < 2:
                inlined[name] = filled(step)
        kept: list[Node] = [
            call("<-", name, _with_brackets(filled(step)))
            for step, name in self.names.items()
            if uses[name] > 1
        ]
        return kept, [_with_brackets(filled(node)) for node in results]


def _with_brackets(node: Node) -> Node:
    """R also brackets a product that is negated, or that follows another factor."""
    node = map_children(node, _with_brackets)
    if (positive := _negated(node)) is not None and is_call(positive, "*", "/"):
        return call("-", call("(", positive))
    return node


@export
def D(expr: Any, name: Any) -> Any:
    """The derivative of a call or an expression with respect to a variable.

    >>> D(quote("sin(x)^2"), "x")
    2 * (cos(x) * sin(x))
    """
    return from_node(_with_brackets(_derivative(_code(expr), as_text(name, "name"))))


def _code(expr: Any) -> Node:
    code = expr.elements[0] if isinstance(expr, Expression) and len(expr) else expr
    if not isinstance(code, Language | int | float):
        raise RError("'expr' must be a call or an expression")
    return as_node(code)


@export(scoped=True)
def deriv(expr: Any, namevec: Any, function_arg: Any = None, hessian: bool = False) -> Any:
    """Code for the value of `expr`, with the attribute "gradient" and maybe "hessian".

    `expr` may be a one-sided formula.
    `function_arg`, TRUE, names or a function to copy them from, makes it a function.
    """
    node = _code(formula_of(expr, "expr").parts().elements[-1] if is_formula(expr) else expr)
    names, steps = as_texts(namevec, "namevec"), _Steps()
    if not names:
        raise RError("'namevec' must name at least one variable")
    labels = list(map(quote_string, names))
    targets, results = [[".value"]], [steps.add(node)]
    for i, name in enumerate(names):
        slope = _derivative(node, name)
        targets.append([f".grad[, {labels[i]}]"])
        results.append(steps.add(slope))
        for j in range(i, len(names)) if hessian else ():
            targets.append(
                [*dict.fromkeys(f".hessian[, {labels[a]}, {labels[b]}]" for a, b in ((j, i), (i, j)))]
            )
            results.append(steps.add(_derivative(slope, names[j])))
    lines, results = steps.shared(results)
    for places, result in zip(targets, results):
        for place in places:
            result = call("<-", parsed(place), result)
        lines.append(result)
    kinds = {"grad": "gradient"} | ({"hessian": "hessian"} if hessian else {})
    first = len(lines) - len(results) + 1
    extent, listed = f", {len(names)}L", f", c({', '.join(labels)})"
    lines[first:first] = [
        parsed(f".{own} <- array(0, c(length(.value){extent * rank}), list(NULL{listed * rank}))")
        for rank, own in enumerate(kinds, 1)
    ]
    lines += [parsed(f'attr(.value, "{name}") <- .{own}') for own, name in kinds.items()]
    block = call("{", *lines, Name(".value"))
    if function_arg is None or function_arg is False:
        return Expression([Language(block)])
    if callable(function_arg):
        model = args(function_arg).r_definition
        return Closure(Function(model.parameters, block), own_environment())
    parameters = names if isinstance(function_arg, bool) else as_texts(function_arg, "function_arg")
    return Closure(Function(tuple(Argument(name, None) for name in parameters), block), own_environment())


@export(scoped=True)
def deriv3(expr: Any, namevec: Any, function_arg: Any = None, hessian: bool = True) -> Any:
    """`deriv`, with the Hessian by default."""
    return deriv(expr, namevec, function_arg, hessian)
