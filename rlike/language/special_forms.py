"""The calls whose arguments the evaluator must not simply evaluate: control, assignment and the like."""

from __future__ import annotations

import contextlib
import itertools
import math
from collections.abc import Callable, Iterable
from typing import Any

from rlike.language import dispatch, library, operators
from rlike.language.code import Embedded, Formula, Language, as_argument
from rlike.language.environments import ABSENT, LIBRARY, Environment
from rlike.language.evaluator import (
    CallScope,
    Form,
    Jump,
    Return,
    apply,
    code_of,
    deferred_arguments,
    dots_in,
    hidden,
    special,
    value_of,
)
from rlike.language.matching import MISSING, Signature, named
from rlike.language.python_scopes import workspace_of
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Argument, Call, Constant, Name, Node
from rlike.values import NA, Integer, RError, RStops, Unsupported, Vector, as_value
from rlike.values.conditions import ArgumentError
from rlike.values.inputs import as_flag, as_text


def _invisibly(value: Any) -> Any:
    hidden[0] = value
    return value


def _text(node: Node) -> str:
    if isinstance(node, Name) or (isinstance(node, Constant) and isinstance(node.value, str)):
        return node.name if isinstance(node, Name) else str(node.value)
    raise RError(f"`{deparse(node)}` is not a name")


def _bound(node: Call, *parameters: str, required: int = 0) -> dict[str, Any]:
    """The code given for each parameter. The first `required` must have some."""
    arguments = [(each.name or "", each.value) for each in node.arguments]
    bound, _ = Signature(parameters).bind(arguments, node.name or "")
    if absent := [name for name in parameters[:required] if bound.get(name) is None]:
        raise RError(f"{node.name}() needs '{absent[0]}'")
    return {name: code for name, code in bound.items() if code is not None}


def _takes(fewest: int, most: float) -> Callable[[Form], Form]:
    """Refuse a call with another number of operands, as `call("if")` can build."""

    def guard(form: Form) -> Form:
        def checked(node: Call, scope: Environment) -> Any:
            if not fewest <= (count := len(node.operands)) <= most:
                raise ArgumentError(f"`{node.name}` has too {'few' if count < fewest else 'many'} arguments")
            return form(node, scope)

        return checked

    return guard


@special("{")
def _block(node: Call, scope: Environment) -> Any:
    result = None
    for statement in node.operands:
        result = value_of(statement, scope)
    return result


@special("(")
@_takes(1, 1)
def _brackets(node: Call, scope: Environment) -> Any:
    result = value_of(node.operands[0], scope)
    hidden[0] = MISSING
    return result


@special("invisible")
@_takes(0, 1)
def _invisible(node: Call, scope: Environment) -> Any:
    return _invisibly(_block(node, scope))


@special("~")
@_takes(1, 2)
def _formula(node: Call, scope: Environment) -> Formula:
    return Formula(node, scope)


@special("$")
@_takes(2, 2)
def _field(node: Call, scope: Environment) -> Any:
    return operators.FUNCTIONS["$"](value_of(node.operands[0], scope), _text(node.operands[1]))


@special("::", ":::")
@_takes(2, 2)
def _from_package(node: Call, scope: Environment) -> Any:
    package, name = map(_text, node.operands)
    if (found := library.find(name, (package,))) is None:
        raise Unsupported(f"rlike has no {package}::{name}")
    return found


def _holds(condition: Node, scope: Environment) -> bool:
    return bool(as_value(value_of(condition, scope)))


@special("if")
@_takes(2, 3)
def _if(node: Call, scope: Environment) -> Any:
    condition, consequence, *alternative = node.operands
    if _holds(condition, scope):
        return value_of(consequence, scope)
    return value_of(alternative[0], scope) if alternative else _invisibly(None)


@special("&&", "||")
@_takes(2, 2)
def _short_circuit(node: Call, scope: Environment) -> Any:
    deciding, has_na = node.name == "||", False
    for operand in node.operands:
        value = as_value(value_of(operand, scope))
        if len(value) != 1 or not isinstance(value, Vector) or value.r_type == "character":
            raise RStops(f"each side of {node.name} must be one logical value or number")
        if value.is_na().any():
            has_na = True
        elif bool(value) == deciding:
            return deciding
    return NA if has_na else not deciding


@special("ifelse")
def _ifelse(node: Call, scope: Environment) -> Any:
    """A side is evaluated only if some element needs it."""
    given, _ = Signature(("test", "yes", "no")).bind(deferred_arguments(node.arguments, scope), "ifelse")
    if sum(x is not MISSING for x in given.values()) < 3:
        raise RError("ifelse() needs 'test', 'yes' and 'no'")
    test = given["test"].force()
    truths = as_value(library.find("as.logical")(test)).data  # type: ignore[attr-defined]
    sides = [given[side].force() if (truths == code).any() else NA for side, code in (("yes", 1), ("no", 0))]
    return library.find("ifelse")(test, *sides)


@special("break", "next")
def _jump(node: Call, scope: Environment) -> Any:
    raise Jump(node.name)


def _loop(rounds: Iterable[Any], body: Node, scope: Environment) -> Any:
    for _ in rounds:
        try:
            value_of(body, scope)
        except Jump as jump:
            if jump.args[0] == "break":
                break
    return _invisibly(None)


@special("for")
@_takes(3, 3)
def _for(node: Call, scope: Environment) -> Any:
    variable, sequence, body = node.operands
    items = as_value(value_of(sequence, scope)).copy()
    return _loop((scope.set_variable(_text(variable), item) for item in items), body, scope)  # type: ignore[func-returns-value]


@special("while")
@_takes(2, 2)
def _while(node: Call, scope: Environment) -> Any:
    return _loop(iter(lambda: _holds(node.operands[0], scope), False), node.operands[1], scope)


@special("repeat")
@_takes(1, 1)
def _repeat(node: Call, scope: Environment) -> Any:
    return _loop(itertools.count(), node.operands[0], scope)


@special("switch")
@_takes(1, math.inf)
def _switch(node: Call, scope: Environment) -> Any:
    selector, cases = as_value(value_of(node.operands[0], scope)), node.arguments[1:]
    if len(selector) != 1 or not isinstance(selector, Vector):
        raise RStops("switch() needs one string or one number")
    if selector.r_type == "character":
        names = [each.name for each in cases]
        start = next((names.index(x) for x in (selector.texts()[0] or "NA", None) if x in names), len(cases))
    else:
        start = len(cases) if selector.is_na().any() else int(selector.doubles().item()) - 1
    chosen = next((each.value for each in cases[start:] if each.value is not None and start >= 0), None)
    return _invisibly(None) if chosen is None else value_of(chosen, scope)


@special("<-", "=", "<<-")
@_takes(2, 2)
def _assignment(node: Call, scope: Environment) -> Any:
    target, value = node.operands[0], value_of(node.operands[1], scope)
    root = target
    while isinstance(root, Call) and root.operands:
        root = root.operands[0]
    name, owner = _text(root), scope
    if node.name == "<<-":
        outer = [each for each in list(scope.and_enclosing())[1:] if each is not LIBRARY]
        owner = next((each for each in outer if each.own_variable(name) is not ABSENT), workspace_of(scope))
    owner.set_variable(name, _replaced(target, value, scope, owner))
    return _invisibly(value)


def _replaced(target: Node, value: Any, scope: Environment, owner: Environment) -> Any:
    """The new value of the variable at the root of `target`, such as the `x` of `names(x)[2]`."""
    if not isinstance(target, Call):
        return value
    inner, *others = target.arguments
    if inner.value is None or (target.name == "$" and len(target.operands) != 2):
        raise RError(f"cannot assign to `{deparse(target)}`")
    whole = (
        value_of(inner.value, scope)
        if isinstance(inner.value, Call)
        else value_of(Name(_text(inner.value)), owner)
    )
    if target.name == "$":
        others = [as_argument(None, _text(target.operands[1]))]
    setter = f"{_text(target.function)}<-"
    if (function := scope.look_up(setter, function=True)) is ABSENT:
        raise Unsupported(f"could not find the function '{setter}'")
    arguments = (Argument(None, Embedded("", whole)), *others, Argument("value", Embedded("", value)))
    return _replaced(inner.value, apply(function, Call(Name(setter), arguments), scope), scope, owner)


@special("replicate")
def _replicate(node: Call, scope: Environment) -> Any:
    given = _bound(node, "n", "expr", "simplify", required=2)
    body = given.pop("expr")
    options = {name: value_of(each, scope) for name, each in given.items()}
    return library.find("replicate")(expr=lambda: value_of(body, Environment({}, scope)), **options)


# What a function can ask about its own call


def _call_scope(node: Call, scope: Environment) -> CallScope:
    for each in scope.and_enclosing():
        if isinstance(each, CallScope):
            return each
    raise RError(f"{node.name}() works only inside a function")


def _in_function(
    name: str, operands: tuple[int, int] = (0, 3)
) -> Callable[[Callable[[Call, CallScope], Any]], Any]:
    return lambda form: special(name)(
        _takes(*operands)(lambda node, scope: form(node, _call_scope(node, scope)))
    )


@special("return")
@_takes(0, 1)
def _return(node: Call, scope: Environment) -> Any:
    raise Return(_block(node, scope), scope)


@_in_function("missing", (1, 1))
def _missing(node: Call, scope: CallScope) -> bool:
    found = scope.own_variable(_text(node.operands[0]))
    with contextlib.suppress(AttributeError):
        return bool(found.is_default)
    return found is MISSING or (isinstance(found, tuple) and not found)


@_in_function("on.exit")
def _on_exit(node: Call, scope: CallScope) -> None:
    given = _bound(node, "expr", "add", "after")
    add, after = (name in given and as_flag(value_of(given[name], scope), name) for name in ("add", "after"))
    kept, new = scope.on_exit if add else [], [given["expr"]] if "expr" in given else []
    scope.on_exit[:] = kept + new if after or "after" not in given else new + kept
    _invisibly(None)


@_in_function("match.call")
def _match_call(node: Call, scope: CallScope) -> Language:
    bound, dots = scope.function.signature.bind(scope.arguments, "")
    order = [str(each.name) for each in scope.function.r_definition.parameters]
    pairs = [
        pair for name in order for pair in (dots if name == "..." else [(name, bound.get(name, MISSING))])
    ]
    return Language(
        Call(scope.call.function, tuple(as_argument(k, code_of(x)) for k, x in pairs if x is not MISSING))
    )


@_in_function("UseMethod", (1, 2))
def _use_method(node: Call, scope: CallScope) -> Any:
    generic = as_text(value_of(node.operands[0], scope), "generic")
    raise Return(dispatch.use_method(generic, *(named(k, x) if k else x for k, x in scope.arguments)), scope)


@special("NextMethod")
def _next_method(node: Call, scope: Environment) -> Any:
    extra = [each for each in node.arguments if each.name not in (None, "generic", "object") and each.value]
    return dispatch.next_method(**{str(each.name): value_of(each.value or node, scope) for each in extra})


@special("match.arg")
def _match_arg(node: Call, scope: Environment) -> Any:
    given = _bound(node, "arg", "choices", "several.ok", required=1)
    if "choices" not in given:
        defaults = {
            each.name: each.value for each in _call_scope(node, scope).function.r_definition.parameters
        }
        given["choices"] = defaults.get(name := _text(given["arg"]))
        if given["choices"] is None:
            raise RError(f"match.arg() needs 'choices', since '{name}' is not a parameter with a default")
    arguments = tuple(Argument(name, value) for name, value in given.items())
    return apply(library.find("match.arg"), Call(node.function, arguments), scope)


_in_function("nargs")(lambda node, scope: Integer(len(scope.arguments)))
_in_function("sys.call")(lambda node, scope: Language(scope.call))
_in_function("sys.function")(lambda node, scope: scope.function)
special("Recall")(lambda node, scope: apply(_call_scope(node, scope).function, node, scope))
special("...length")(lambda node, scope: Integer(len(dots_in(scope))))
