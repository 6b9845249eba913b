"""The one evaluator of R code: for formulas, `subset=`, `with`, `eval` and the like.

It sees variables and R functions, and nothing else of Python.
"""

from __future__ import annotations

import importlib
from collections.abc import Callable
from typing import Any

from rlike.language import operators
from rlike.language.call_sites import quoted, unwrapped
from rlike.language.code import (
    Embedded,
    Expression,
    Formula,
    Language,
    as_node,
    from_node,
    variables_named_in,
)
from rlike.language.dispatch import current_generic
from rlike.language.environments import ABSENT, LIBRARY, DataMask, Environment
from rlike.language.literals import value_of_constant
from rlike.language.matching import MISSING, Matcher, Promise, Signature, dots, named
from rlike.language.python_scopes import EVALUATING, calling_environment, workspace_of
from rlike.stored import storable
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Argument, Call, Constant, Function, Name, Node
from rlike.values import Array, DataFrame, List, RError, RStops, Unsupported, Value, Vector, as_value
from rlike.values.spelling import python_name, suggestion

Form = Callable[[Call, Environment], Any]
DOTS = Name("...")
PASSABLE = ("&&", "||", "(", "{", "if", "switch", "invisible")
"""The forms that also serve as functions."""
_NEVER_MASKED = ("data", "main", "sub", "xlab", "ylab")

hidden: list[Any] = [MISSING]
"""The latest result, if it came invisibly, so that the top level should not print it."""
_forms: dict[str, Form] = {}


class Invisible:
    """What a ported function or a deferred argument returns in place of a value that is not to be printed."""

    def __init__(self, value: Any) -> None:
        self.value = value


def handed_back(result: Any) -> Any:
    """The value that ported code has returned, with its visibility noted in `hidden`."""
    is_hidden = type(result) is Invisible
    hidden[0] = result.value if is_hidden else MISSING
    return result.value if is_hidden else result


def special(*names: str) -> Callable[[Form], Form]:
    """Register what a call of these names means. It gets the call unevaluated, and its scope."""

    def register(form: Form) -> Form:
        _forms.update(dict.fromkeys(names, form))
        return form

    return register


class Deferred(Promise):
    """An argument as code, to be evaluated in the scope where it was written."""

    __slots__ = ("is_default", "node", "scope")

    def __init__(self, node: Node, scope: Environment, is_default: bool = False) -> None:
        self._compute = lambda: value_of(node, scope)
        self.node, self.scope, self.is_default = node, scope, is_default

    @property
    def text(self) -> str:  # type: ignore[override]
        return deparse(self.node)


class Return(BaseException):
    """Carries the value of `return()` out to the function call whose scope it is."""

    def __init__(self, value: Any, scope: Environment) -> None:
        self.value, self.scope = value, scope


class Jump(BaseException):
    """`break` or `next`, on its way to the loop."""


def evaluate(code: Any, scope: Environment | None = None, data: Any = None) -> Any:
    """The value of a tree, call, name or expression, with the columns of `data` in front of `scope`."""
    scope = scope or calling_environment()
    scope = scope if data is None else masked_scope(data, scope)
    if isinstance(code, Formula):
        return code
    result = None
    try:
        for part in code if isinstance(code, Expression) else [code]:
            result = value_of(as_node(part), scope) if isinstance(part, Language | Node) else part
    except Return as leaving:
        if leaving.scope is not scope:
            raise
        result = leaving.value
    except Jump as jump:
        raise RError(f"'{jump}' is not inside a loop") from None
    except RecursionError:
        raise RError("functions are nested too deeply") from None
    return _unshared(result)


def _unshared(result: Any) -> Any:
    """The result may be a variable's own value, which an assignment would change later."""
    own = result.copy() if isinstance(result, Value) else result
    if result is hidden[0]:
        hidden[0] = own
    return own


def masked(x: Any, data: Any, scope: Environment | None = None) -> Any:
    """An argument such as `weights`: its value in the data if it is code, and else itself."""
    return evaluate(x, scope, data) if type(x) is Language else x


def masked_scope(data: Any, scope: Environment) -> Environment:
    return data if isinstance(data, Environment) else DataMask(as_columns(data, "data"), scope)


def as_columns(data: Any, argument: str) -> List:
    """Something with named columns, as a list or data frame."""
    source = List() if data is None else as_value(data)
    if isinstance(source, Array) and source.ndim == 2 and source.dimnames[1] is not None:
        return DataFrame(map(Vector, source.data.T), source.dimnames[1], source.dimnames[0])
    if isinstance(source, Vector) and source.ndim == 1 and source.r_names is not None:
        return DataFrame(map(source.like, source.data[:, None]), source.r_names)
    if not isinstance(source, List):
        raise RError(f"'{argument}' must be a data frame, or a list or matrix with names")
    return source


def value_of(node: Node, scope: Environment) -> Any:
    hidden[0] = MISSING
    if isinstance(node, Name):
        return _variable(node.name, scope)
    if isinstance(node, Call):
        name = node.name
        if name is None:
            return apply(value_of(node.function, scope), node, scope)
        function = scope.look_up(name, function=True)
        if function is ABSENT or hasattr(function, "r_export") or name in operators.FUNCTIONS:
            if form := _form_of(name):
                return form(node, scope)
            if function is ABSENT:
                raise Unsupported(f"could not find the function '{name}'")
        return apply(function, node, scope)
    if isinstance(node, Constant | Embedded):
        return value_of_constant(node) if isinstance(node, Constant) else node.value
    if isinstance(node, Function):
        return Closure(node, scope)
    raise RError(f"`{deparse(node)}` is not R code")


def _form_of(name: str) -> Form | None:
    if "{" not in _forms:
        importlib.import_module("rlike.language.special_forms")
    return _forms.get(name)


def form_as_function(name: str) -> Callable[..., Any]:
    """Syntax such as `&&` or `switch`, as the function that R lets one pass around."""

    def call(*args: Any, **kwargs: Any) -> Any:
        given = {f"..{at}": pair for at, pair in enumerate(dots(args, kwargs), 1)}
        scope = Environment(
            {key: x.value if type(x) is quoted else x for key, (_, x) in given.items()}, LIBRARY
        )
        arguments = (
            Argument(label or None, None if x is MISSING else Name(key)) for key, (label, x) in given.items()
        )
        return value_of(Call(Name(name), tuple(arguments)), scope)

    vars(call)["takes_promises"] = True
    return call


def _variable(name: str, scope: Environment) -> Any:
    found = scope.look_up(name)
    if found is MISSING:
        raise RStops(f"argument '{name}' is missing, with no default")
    if found is not ABSENT:
        return found
    if name in PASSABLE:
        return form_as_function(name)
    if name in (".Generic", ".GlobalEnv"):
        return current_generic() if name == ".Generic" else workspace_of(scope)
    if name[:2] == ".." and name[2:].isdigit() and 0 < int(name[2:]) <= len(given := dots_in(scope)):
        return unwrapped(given[int(name[2:]) - 1][1])
    columns = [
        own for each in scope.and_enclosing() if isinstance(each, DataMask) for own in each.own_names()
    ]
    # Python writes a column's dots as underscores.
    if spelled := [own for own in columns if python_name(own) == name]:
        return scope.look_up(spelled[0])
    raise RStops(f"object '{name}' not found{suggestion(name, columns)}")


def dots_in(scope: Environment) -> list[tuple[str, Any]]:
    found = scope.look_up("...")
    if found is ABSENT:
        raise RError("'...' is used outside a function that has it")
    return list(found)


def deferred_arguments(arguments: tuple[Argument, ...], scope: Environment) -> list[tuple[str, Any]]:
    """Each argument's name and promise, with the dots spread out."""
    found: list[tuple[str, Any]] = []
    for each in arguments:
        if each.value == DOTS:
            found += dots_in(scope)
        else:
            found.append((each.name or "", MISSING if each.value is None else Deferred(each.value, scope)))
    return found


def apply(function: Any, node: Call, scope: Environment) -> Any:
    """Call a function with the arguments that `node` has."""
    if not callable(function):
        raise RStops(f"`{deparse(node.function)}` is not a function")
    arguments = deferred_arguments(node.arguments, scope)
    if isinstance(function, Closure):
        return function.run(arguments, node, scope)
    declared = getattr(function, "r_export", None)
    if declared:
        given = _for_library(function, arguments)
    else:
        given = [x if is_ported(function) else unwrapped(x) for _, x in arguments]
    hidden[0] = MISSING
    result = function(*(named(name, x) if name else x for (name, _), x in zip(arguments, given)))
    if declared and declared.invisible:
        hidden[0] = result
    return result


EVALUATING.add(apply.__code__)


def is_ported(function: Any) -> bool:
    """Whether it is a script's own function, which forces its arguments and may ask for their text."""
    return hasattr(function, "takes_promises")


def _passed(argument: Any, with_text: bool) -> Any:
    value = unwrapped(argument)
    return quoted(value, deparse(argument.node)) if with_text and isinstance(argument, Deferred) else value


def _for_library(function: Any, arguments: list[tuple[str, Any]]) -> list[Any]:
    """The arguments as a library function declares that it wants them: as values, code or promises."""
    declared = function.r_export
    if not (declared.quotes or declared.masks or declared.lazy):
        return [_passed(x, declared.quoting) for _, x in arguments]
    matcher = Matcher(function)
    matcher.takes_any_name = True
    bound, _ = matcher.bind([(name, at) for at, (name, _) in enumerate(arguments)], function.__name__)
    parameter_at = {at: name for name, at in bound.items()}
    # A generic's data mask is that of its formula method.
    has_mask = not declared.methods or (arguments and isinstance(unwrapped(arguments[0][1]), Formula | List))
    given = []
    for at, (name, x) in enumerate(arguments):
        parameter = parameter_at.get(at) or (name if name in declared.masks else "...")
        is_code = isinstance(x, Deferred) and not isinstance(x.node, Constant)
        is_masked = parameter in declared.masks and (name or parameter != "...") and name not in _NEVER_MASKED
        if isinstance(x, Deferred) and (parameter in declared.quotes or (is_code and is_masked and has_mask)):
            given.append(Language(x.node))
        else:
            given.append(x if parameter in declared.lazy else _passed(x, declared.quoting))
    return given


class CallScope(Environment):
    """The variables of one call of a `Closure`, and what is known of that call."""

    function: Closure
    call: Call
    caller: Environment
    arguments: list[tuple[str, Any]]
    on_exit: list[Node]


@storable
class Closure:
    """A function that the evaluator made of R code, with the scope it was made in."""

    __name__ = "function"

    def __init__(self, definition: Function, scope: Environment) -> None:
        self.r_definition, self.scope = definition, scope
        self.signature = Signature([str(each.name) for each in definition.parameters])

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        spelled = {python_name(name): name for name in self.signature.names}
        arguments = [(x.name, x.value) if isinstance(x, named) else ("", x) for x in args]
        arguments += [(spelled.get(name, name), x) for name, x in kwargs.items()]
        arguments = [(name, x.value if isinstance(x, quoted) else x) for name, x in arguments]
        written = tuple(Argument(name or None, Embedded("", x)) for name, x in arguments)
        return self.run(arguments, Call(Name("FUN"), written), calling_environment())

    def run(self, arguments: list[tuple[str, Any]], call: Call, caller: Environment) -> Any:
        bound, others = self.signature.bind(arguments, call.name or "function")
        scope = CallScope(bound, self.scope)
        scope.__dict__.update(function=self, call=call, caller=caller, arguments=arguments, on_exit=[])
        for each in self.r_definition.parameters:
            if each.name == "...":
                bound["..."] = tuple(others)
            elif bound.get(name := str(each.name), MISSING) is MISSING:
                bound[name] = MISSING if each.value is None else Deferred(each.value, scope, is_default=True)
        try:
            return evaluate(self.r_definition.body, scope)
        finally:
            result_if_hidden = hidden[0]
            for node in scope.on_exit:
                value_of(node, scope)
            hidden[0] = result_if_hidden

    def __getstate__(self) -> dict[str, Any]:
        own = {each.name for each in self.r_definition.parameters}
        used = variables_named_in(self.r_definition, self.scope)
        return {"code": self.r_definition, "variables": {k: x for k, x in used.items() if k not in own}}

    def _restore(self, state: dict[str, Any]) -> None:
        Closure.__init__(self, state["code"], Environment(state["variables"], LIBRARY))

    def __repr__(self) -> str:
        return deparse(self.r_definition, 60)


def code_of(argument: Any) -> Any:
    """What `substitute` puts for a variable: the code of an argument, or else the value."""
    return from_node(argument.node) if isinstance(argument, Deferred) else unwrapped(argument)
