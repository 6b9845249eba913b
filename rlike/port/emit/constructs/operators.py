"""Operators. Python's own is written wherever it is certain to give R's answer."""

from __future__ import annotations

import math
import operator
from dataclasses import replace

from rlike.base.programming.operators import operate
from rlike.port.analysis import kinds
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import own_parts, read_names, string_of, unbracketed, untyped
from rlike.port.emit import code as python
from rlike.port.emit import fields, laziness, lookup, thunks, variables
from rlike.port.emit.code import Code, Line, code, string
from rlike.port.emit.context import DISCARD, Context, Destination
from rlike.port.emit.forms import Forms
from rlike.syntax.tree import Argument, Call, Constant, Function, Name, Node, call, is_call, walk
from rlike.values.types.storage import parse_number

FORMS = Forms()

ARITHMETIC = {
    "+": ("+", python.SUM),
    "-": ("-", python.SUM),
    "*": ("*", python.PRODUCT),
    "/": ("/", python.PRODUCT),
    "%%": ("%", python.PRODUCT),
    "%/%": ("//", python.PRODUCT),
    "%*%": ("@", python.PRODUCT),
    "^": ("**", python.POWER),
}
_PYTHONS = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": operator.pow,
    "%%": operator.mod, "%/%": operator.floordiv,
}  # fmt: skip
COMPARISONS = ("<", ">", "<=", ">=", "==", "!=")
_CONNECTIVES = {"&": python.BIT_AND, "|": python.BIT_OR}
_FUNCTION_FORMS = {"/": "divide", "^": "power"}
_TRUTH = Kind.SCALAR | kinds.TRUTHS


def _infix(left: Code, symbol: str, right: Code, power: int, kind: Kind) -> Code:
    if power == python.POWER:
        left, right = left.at_least(python.ATOM), right.at_least(python.SIGN)
    else:
        # Python would chain a < b == c.
        left, right = left.at_least(power + (power == python.COMPARISON)), right.at_least(power + 1)
    return code(left, symbol if power == python.POWER else f" {symbol} ", right, power=power, kind=kind)


def _operate(context: Context, left: Code, symbol: str, right: Code, kind: Kind) -> Code:
    kind = kinds.without_plain(kind)
    if symbol in _FUNCTION_FORMS:
        return context.ours(_FUNCTION_FORMS[symbol]).call(left, right, kind=kind)
    return context.ours("operate").call(left, string(symbol), right, kind=kind)


def _holders(left: Kind, right: Kind) -> Kind:
    """What holds the result of an elementwise operation."""
    found = (left | right) & Kind.FRAME
    if (left | right) & (kinds.VALUES | Kind.NULL):
        found |= Kind.ATOMIC
    return found | Kind.SCALAR if left & kinds.SCALARS and right & kinds.SCALARS else found


def _with_methods(context: Context, kind: Kind, operands: Kind) -> Kind:
    """A script's own method for an operator may return anything."""
    return kind | kinds.ARGUMENT if context.survey.overloads and operands & kinds.VALUES else kind


def _is_hostile(kind: Kind) -> bool:
    """Whether Python would refuse it as a number, or find a meaning that R does not have."""
    return (
        bool(kind & Kind.NULL)
        or kind & kinds.HOLDERS == Kind.FUNCTION
        or kinds.may_be_scalar(kind, Kind.TEXT)
    )


def _left_to_python(left: Kind, right: Kind) -> bool:
    """Whether Python's own arithmetic may run. Its floats and bools do not defer to rlike's integers."""
    if left & Kind.PYTHON_FLOAT or kinds.may_be_scalar(left, Kind.LOGICAL):
        return bool(right & kinds.SCALARS)
    return bool(left & Kind.PYTHON_INT and (right & kinds.PLAIN or kinds.may_be_scalar(right, Kind.LOGICAL)))


def _computed(symbol: str, left: Kind, right: Kind) -> float | None:
    """The result for two known numbers, if Python's own arithmetic gives R's."""
    a, b = left.constant, right.constant
    if not (isinstance(a, int | float) and isinstance(b, int | float)) or (symbol == "^" and abs(b) > 1024):
        return None
    try:
        ours, theirs = _PYTHONS[symbol](a, b), operate(a, symbol, b)
    except ArithmeticError:
        return None
    is_exact = isinstance(ours, float) or (isinstance(ours, int) and abs(ours) < 2**53)
    return ours if is_exact and math.isfinite(ours) and repr(float(ours)) == repr(float(theirs)) else None


def _python_agrees(context: Context, symbol: str, left: Kind, right: Kind) -> bool:
    """Whether Python's own arithmetic gives R's result."""
    if kinds.may_be_scalar(left, Kind.LOGICAL) and symbol != "/":
        return symbol in ("+", "-", "*") and kinds.held_only_in(right, kinds.PLAIN)
    if kinds.held_only_in(left | right, kinds.PLAIN) and None not in (left.constant, right.constant):
        return _computed(symbol, left, right) is not None
    # Python's integers stay exact as they grow, and R's numbers do not.
    is_repeated = context.body.loops or context.scope.parent
    may_grow = is_repeated and left & right & Kind.PYTHON_INT
    match symbol:
        case "+" | "-":
            return not (may_grow and left.constant is None and right.constant is None)
        case "*":
            return not (may_grow or left & right & Kind.PYTHON_INT and left & right & Kind.NOT_POSITIVE)
        case "/":
            return not right & Kind.NOT_POSITIVE or bool(right.constant)
        case "^":
            return False
        case "%%" | "%/%":
            return not right & (Kind.NOT_POSITIVE | Kind.PYTHON_FLOAT)
    return True


def _operand(context: Context, node: Node) -> Code:
    return variables.given(context, node, context.expression(node))


@FORMS.add("expression", *ARITHMETIC, counts=(1, 2))
def _arithmetic(context: Context, node: Call) -> Code | None:
    symbol = node.name or ""
    if len(node.operands) == 1:
        # Python's unary plus would not reach a script's method.
        return (
            _signed(context, node)
            if symbol == "-" or (symbol == "+" and not context.survey.overloads)
            else None
        )
    gives_double = symbol in ("/", "^") or any(
        isinstance(x, Constant) and x.type == "double" for x in node.operands
    )
    left, right = (_operand(context, untyped(each) if gives_double else each) for each in node.operands)
    a, b = left.kind, right.kind
    kind = _holders(a, b) | Kind.NUMBER | (a | b) & (Kind.NA | Kind.NOT_POSITIVE)
    if symbol not in ("+", "*", "/"):
        kind |= Kind.NOT_POSITIVE
    if symbol not in ("+", "-", "*") and kind & Kind.NOT_POSITIVE:
        kind |= Kind.NA
    if symbol == "%*%":
        kind = Kind.ATOMIC | kinds.NUMBERS
    kind = _with_methods(context, kind, a | b)
    if symbol == "%%" and _is_hostile(a):  # On a string, % would format.
        return _operate(context, left, symbol, right, kind)
    if not (kinds.is_value(a) or kinds.is_value(b)):
        if _is_hostile(a) or _is_hostile(b):
            return _operate(context, left, symbol, right, kind)
        if _left_to_python(a, b):
            if symbol == "%*%" or not _python_agrees(context, symbol, a, b):
                return _operate(context, left, symbol, right, kind)
            known = _computed(symbol, a, b) if kinds.held_only_in(a | b, kinds.PLAIN) else None
            kind = _with_plain_result(kind, symbol, a, b) if known is None else kinds.of_number(known)
    return _infix(left, ARITHMETIC[symbol][0], right, ARITHMETIC[symbol][1], kind)


def _with_plain_result(kind: Kind, symbol: str, left: Kind, right: Kind) -> Kind:
    if symbol == "/" or (left | right) & Kind.PYTHON_FLOAT:
        kind |= Kind.PYTHON_FLOAT
    if symbol != "/" and not kinds.held_only_in(left, Kind.PYTHON_FLOAT):
        kind |= Kind.PYTHON_INT
    return kind & ~Kind.SCALAR if kinds.held_only_in(left | right, kinds.PLAIN) else kind


def _signed(context: Context, node: Call) -> Code:
    value = context.expression(node.operands[0])
    kind = value.kind & (kinds.HOLDERS | Kind.NA) | Kind.NUMBER | Kind.NOT_POSITIVE
    kind, known = _with_methods(context, kind, value.kind), value.kind.constant
    # Python's integers have no negative zero.
    may_be_zero = (
        node.name == "-" and value.kind & Kind.PYTHON_INT and value.kind & Kind.NOT_POSITIVE and not known
    )
    if isinstance(known, int | float) and kinds.held_only_in(kind, kinds.PLAIN) and not may_be_zero:
        kind = kinds.of_number(-known if node.name == "-" else known)
    if may_be_zero or _is_hostile(value.kind) or kinds.may_be_scalar(value.kind, Kind.LOGICAL):
        kind = kinds.without_plain(kind) & ~Kind.NULL
        value = context.ours("negative").call(value, kind=kind)
        return value if node.name == "-" else code("-", value, power=python.SIGN, kind=kind)
    return code(node.name or "", value.at_least(python.SIGN), power=python.SIGN, kind=kind)


def _compares_alike(node: Call, left: Kind, right: Kind) -> bool:
    if (left | right) & Kind.NULL:
        return False
    if not (_is_hostile(left) or _is_hostile(right)):
        return True
    # R compares a number with text as text, and orders text by the locale.
    words = [text for text in map(string_of, node.operands) if text is not None]
    is_word = any(parse_number(word) is None and word not in ("TRUE", "FALSE") for word in words)
    is_untold = not (
        left & right & Kind.NUMBER or (left | right) & Kind.NUMBER and not (left | right) & Kind.UNTOLD
    )
    return node.name in ("==", "!=") and (kinds.has_only(left | right, Kind.TEXT) or (is_word and is_untold))


def _present(context: Context, value: Code) -> Code:
    """An operand that is never None, where Python would carry on with one."""
    if not value.kind & Kind.ABSENT or value.kind & Kind.NULL:
        return value
    return context.ours("or_empty").call(value, kind=value.kind.without(Kind.ABSENT))


@FORMS.add("expression", *COMPARISONS, counts=(2,))
def _comparison(context: Context, node: Call) -> Code:
    left, right = (_operand(context, untyped(each)) for each in node.operands)
    kind = _holders(left.kind, right.kind) & ~Kind.FRAME | kinds.TRUTHS | (left.kind | right.kind) & Kind.NA
    kind = _with_methods(context, kind, left.kind | right.kind)
    # Python would ask the right side for the mirror image of the comparison, which a method can tell.
    if context.survey.overloads and right.kind & kinds.VALUES and not left.kind & Kind.NULL:
        return _operate(context, left, node.name or "", right, kind)
    if node.name in ("==", "!="):
        left, right = _present(context, left), _present(context, right)
    is_natural = kinds.is_value(left.kind) or kinds.is_value(right.kind)
    if "None" in (str(left), str(right)) or not (is_natural or _compares_alike(node, left.kind, right.kind)):
        return _operate(context, left, node.name or "", right, kind)
    return _infix(left, node.name or "", right, python.COMPARISON, kind)


@FORMS.add("expression", *_CONNECTIVES, counts=(2,))
def _connective(context: Context, node: Call) -> Code:
    symbol = node.name or ""
    left, right = (context.expression(each) for each in node.operands)
    both = left.kind | right.kind
    kind = _holders(left.kind, right.kind) & ~Kind.FRAME | kinds.TRUTHS | both & Kind.NA
    if kinds.is_value(left.kind) or kinds.is_value(right.kind) or kinds.has_only(both, Kind.LOGICAL):
        return _infix(left, symbol, right, _CONNECTIVES[symbol], kind)
    return _operate(context, left, symbol, right, kind)


@FORMS.add("expression", "!", counts=(1,))
def _negation(context: Context, node: Call) -> Code:
    return _negated(context, context.expression(node.operands[0]))


def _negated(context: Context, value: Code) -> Code:
    kind = _holders(value.kind, value.kind) & ~Kind.FRAME | kinds.TRUTHS | value.kind & Kind.NA
    if kinds.is_value(value.kind):
        return code("~", value.at_least(python.SIGN), power=python.SIGN, kind=kind)
    if value.kind | _TRUTH == _TRUTH:
        return _not(value)
    return context.ours("not_").call(value, kind=kind)


def _not(value: Code) -> Code:
    if value.power == python.COMPARISON and " is " in value.parts:
        return replace(value, parts=tuple(" is not " if part == " is " else part for part in value.parts))
    return code("not ", value.at_least(python.COMPARISON + 1), power=python.NOT, kind=_TRUTH)


@FORMS.add("expression", "&&", "||", counts=(2,))
def _short_circuit(context: Context, node: Call, is_condition: bool = False) -> Code:
    first, second = node.operands
    left = _present(context, context.expression(first))
    word, power = ("and", python.AND) if node.name == "&&" else ("or", python.OR)
    # Python cannot step over an NA on the left, as R does when the right side settles the answer.
    is_safe = not _is_hostile(left.kind) and (not left.kind & Kind.NA or _missing_together(first, second))
    if is_condition and is_safe:
        with context.perhaps():
            return _infix(left, word, condition(context, second), power, _TRUTH)
    later, right = thunks.delayed(context, second)
    if right is not None and left.kind | right.kind | _TRUTH == _TRUTH:
        return _infix(left, word, right, power, _TRUTH)
    if (
        is_condition
        and right is not None
        and _is_harmless_test(context, second, right)
        and not _is_hostile(left.kind)
    ):
        # With the sure side first, an NA on the other matters only where it does in R.
        if not right.kind & Kind.NA and not laziness.effect_of(context, first) and not _may_raise(first):
            return _infix(right, word, left, power, _TRUTH)
        symbol = (node.name or "")[0]
        return _infix(left, symbol, right, _CONNECTIVES[symbol], left.kind | right.kind)
    kind = _TRUTH | (left.kind | (right.kind if right else Kind.NA)) & Kind.NA
    return context.ours("and_then" if word == "and" else "or_else").call(left, later, kind=kind)


@FORMS.add("statement", "&&", "||")
def _guard(context: Context, node: Call, destination: Destination) -> list[Line]:
    """`ok || return(0)` is an `if`, since Python cannot leave from inside an expression."""
    first, second = node.operands
    if destination is not DISCARD or not any(
        is_call(x, "return", "next", "break") for x in own_parts(second)
    ):
        return destination.take(context, context.expression(node))
    truth = call(node.name or "", first, Constant("logical", node.name == "&&"), span=first.span)
    is_settled = call("isFALSE" if node.name == "&&" else "isTRUE", truth)
    return context.statement(call("if", call("!", is_settled), second, span=node.span), destination)


def _is_harmless_test(context: Context, node: Node, value: Code) -> bool:
    """Whether the right side of && is one truth value that may as well be found when it is not needed."""
    is_one_truth = kinds.held_only_in(value.kind, Kind.SCALAR) and kinds.has_only(value.kind, Kind.LOGICAL)
    names = (name for name in read_names(node) if name in context.variables(context.scope))
    is_ready = all(context.scope.is_set(name) for name in names)
    return (
        is_one_truth
        and is_ready
        and not laziness.effect_of(context, node)
        and not lookup.may_fail(context, node)
    )


def _may_raise(node: Node) -> bool:
    quiet = ("[", "(", "abs", "-", "+", "*", "/", *COMPARISONS)
    return any(isinstance(part, Call) and part.name not in quiet for part in walk(node))


def _missing_together(first: Node, second: Node) -> bool:
    """Whether both sides compare the same thing with a constant, as `x > 0 && x < 1` does."""
    subjects = []
    for side in (first, second):
        if not (isinstance(side, Call) and side.name in COMPARISONS):
            return False
        subjects.append(
            [each for each in side.operands if not isinstance(each, Constant) or each.value is None]
        )
    is_steady = all(
        part.name in ("[", "[[", "$") for each in subjects[0] for part in walk(each) if isinstance(part, Call)
    )
    return subjects[0] == subjects[1] and len(subjects[0]) == 1 and is_steady


def condition(context: Context, node: Node) -> Code:
    """The test of an `if` or `while`, where an NA is an error in both languages."""
    node = context.rewritten(node)
    if isinstance(node, Call) and context.is_form(node):
        if node.name == "(":
            return condition(context, node.operands[0])
        if node.name in ("&&", "||"):
            return _short_circuit(context, node, is_condition=True)
        if node.name == "!":
            inner = context.expression(node.operands[0])
            return _negated(context, inner) if _is_hostile(inner.kind) else _not(_present(context, inner))
    value = context.expression(node)
    if _is_hostile(value.kind) or value.kind & kinds.LISTS and not value.kind & Kind.ATOMIC:
        return context.ours("as_value").call(value)
    return _present(context, value)


@FORMS.add("expression", "is.null", counts=(1,))
def _is_null(context: Context, node: Call) -> Code | None:
    value = variables.given(context, node.operands[0], context.expression(fields.lenient(node.operands[0])))
    is_literal = value.kind.constant is not None and not any(read_names(node.operands[0]))
    if isinstance(unbracketed(node.operands[0]), Constant) or (
        is_literal and not laziness.effect_of(context, node) and kinds.held_only_in(value.kind, kinds.PLAIN)
    ):
        return code(str(value.kind == Kind.NULL), kind=_TRUTH)
    return code(value.at_least(python.BIT_OR), " is ", "None", power=python.COMPARISON, kind=_TRUTH)


@FORMS.add("rewrite", *ARITHMETIC)
def _after_return(context: Context, node: Call) -> Node | None:
    """In `return (a + b) / 2` the function has returned before the division."""
    first: Node = node
    while isinstance(first, Call) and first.name in ARITHMETIC and first.operands:
        first = first.operands[0]
    if not is_call(first, "return"):
        return None
    context.report(
        node, "warning", "return", "what follows return(...) is not used: put it inside the brackets"
    )
    return first


@FORMS.add("rewrite", "%||%", counts=(2,))
def _null_default(context: Context, node: Call) -> Node:
    value = Name(context.temporary("value", node))
    choice = call("if", call("is.null", value), node.operands[1], value, span=node.span)
    return call(
        "{", call("<-", value, fields.lenient(node.operands[0]), span=node.span), choice, span=node.span
    )


@FORMS.add("expression", ":", counts=(2,))
def _range(context: Context, node: Call) -> Code:
    start, stop = (context.expression(untyped(each)) for each in node.operands)
    kind = Kind.ATOMIC | Kind.NUMBER | (start.kind | stop.kind) & Kind.NOT_POSITIVE
    is_long = any(each.kind & kinds.HOLDERS and not each.kind & kinds.SCALARS for each in (start, stop))
    is_long |= any(each.kind & kinds.TYPES == Kind.TEXT for each in (start, stop))
    return context.ours("colon" if is_long else "seq").call(start, stop, kind=kind)


@FORMS.add("rewrite", "seq")
def _up_to_one(context: Context, node: Call) -> Node | None:
    """Only seq(n) by itself means 1:n. Beside an empty argument n is `from`, and `to` is 1."""
    if len(node.arguments) < 2 or any(each.value is not None for each in node.arguments[1:]):
        return None
    if node.arguments[0].name not in (None, "from"):
        return None
    return replace(node, arguments=(node.arguments[0], Argument("to", Constant("double", 1.0))))


@FORMS.add("rewrite", "c")
def _integers(context: Context, node: Call) -> Node | None:
    """c(1L, 2L, 3L) is plain numbers, made integers once."""
    numbers = [
        each.operands[0] if isinstance(each, Call) and each.name == "-" and len(each.operands) == 1 else each
        for each in node.operands
    ]
    is_integer = [
        isinstance(each, Constant) and each.type == "integer" and each.value is not None for each in numbers
    ]
    are_numbers = all(isinstance(each, Constant) and each.type != "character" for each in numbers)
    if sum(is_integer) < 2 or not are_numbers or any(each.name for each in node.arguments):
        return None
    has_double = any(isinstance(each, Constant) and each.type in ("double", "complex") for each in numbers)
    return untyped(node) if has_double else call("as.integer", untyped(node), span=node.span)


@FORMS.add("rewrite", "%>%", counts=(2,))
def _magrittr_pipe(context: Context, node: Call) -> Node:
    value, target = node.operands
    dot = Name(".")
    if not isinstance(target, Call) or is_call(target, "(", "::"):
        return Call(target, (Argument(None, value),), span=node.span)
    if not is_call(target, "{") and dot not in target.operands:
        first = dot if any(dot in walk(each) for each in target.operands if not is_call(each, "~")) else value
        target = replace(target, arguments=(Argument(None, first), *target.arguments))
        if first is value:
            return target
    step = Function((Argument(".", None),), target, span=target.span)
    return Call(step, (Argument(None, value),), span=node.span)
