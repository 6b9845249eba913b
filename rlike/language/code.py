"""Code as a value: calls, names, formulas and expressions, each over a syntax tree."""

from __future__ import annotations

import functools
import itertools
import pickle
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Self

import numpy as np

from rlike.language.environments import ABSENT, LIBRARY, Environment, forced
from rlike.language.literals import constant_of, literal_of, value_of_constant
from rlike.language.matching import MISSING
from rlike.language.python_scopes import calling_environment
from rlike.syntax.deparse import deparse
from rlike.syntax.lexer import tokens
from rlike.syntax.parser import MAX_DEPTH, parse_expression
from rlike.syntax.tree import (
    Argument,
    Call,
    Constant,
    Function,
    Name,
    Node,
    RSyntaxError,
    Verbatim,
    call,
    walk,
)
from rlike.values import List, RError, RStops, Value, as_value
from rlike.values.indexing.extraction import field as field_of
from rlike.values.interop.from_python import held
from rlike.values.spelling import without_keyword_escape
from rlike.values.types import storage
from rlike.values.types.vector import Labels

PRINT_WIDTH = 60
_OWN_CLASSES = ("if", "while", "for", "(", "{", "<-", "=")


@dataclass(frozen=True, eq=False)
class Embedded(Verbatim):
    """A value inside code, such as the vector that `bquote` put there."""

    value: Any = field(default=None)

    def spelled(self) -> Node:
        return literal_of(self.value)

    def __eq__(self, other: object) -> bool:
        return self is other

    __hash__ = object.__hash__


class Language(Value):
    """A call or a name. `x[[1]]` is a call's function, and the later elements are its arguments."""

    # The values of a fit's arguments, which no pickle keeps.
    given: Mapping[str, Any] = MappingProxyType({})
    # In `match.call()[-1]` an argument stands where the function did, and keeps its name.
    _first_name = ""

    def __init__(self, node: Node, attributes: dict[str, Any] | None = None) -> None:
        self.node, self.attributes = node, attributes or {}

    @property
    def r_type(self) -> str:
        return "symbol" if isinstance(self.node, Name) else "language"

    @property
    def r_class(self) -> tuple[str, ...]:
        head = getattr(self.node, "name", None)
        own = "name" if isinstance(self.node, Name) else head if head in _OWN_CLASSES else "call"
        return self.attributes.get("class") or (str(own),)

    @property
    def r_names(self) -> Labels:  # type: ignore[override]
        names = [self._first_name, *(argument.name or "" for argument in getattr(self.node, "arguments", ()))]
        return storage.strings(names) if any(names) else None

    def text(self, width: int | None = None) -> str:
        """The code on one line, or broken where R breaks it at that width."""
        return deparse(self.node, width)

    def texts(self) -> Any:
        """Its parts as as.character gives them."""
        parts = [getattr(part, "node", part) for part in self]
        return storage.strings(
            x if isinstance(x, str) else x.name if isinstance(x, Name) else deparse(as_node(x)) for x in parts
        )

    def parts(self) -> List:
        """R's as.list."""
        if isinstance(self.node, Function):
            return List([Language(Name("function")), formals_of(self.node), from_node(self.node.body), None])
        if not isinstance(self.node, Call):
            return List([Language(self.node)])
        nodes = [self.node.function, *(argument.value for argument in self.node.arguments)]
        return List(map(from_node, nodes), self.r_names)

    def with_node(self, node: Node) -> Language:
        """Other code of the same kind."""
        return Language(node)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, attributes=dict(self.attributes))
        return twin

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return len(self.node.arguments) + 1 if isinstance(self.node, Call) else len(self.parts())

    def __iter__(self) -> Iterator[Any]:
        return iter(self.parts())

    def _subscriptable(self) -> List:
        if isinstance(self.node, Name):
            raise RStops("a name cannot be subscripted")
        return self.parts()

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return field_of(self.parts(), key)
        found = self._subscriptable()[key]
        is_several = type(found) is List and not isinstance(key, list)
        if not is_several:
            return found
        if not len(found):
            return None
        part = self.with_node(call_of_parts(found))
        part._first_name = next(found.named_elements())[0]
        return part

    def __setitem__(self, key: Any, value: Any) -> None:
        parts = self._subscriptable()
        parts[key if isinstance(key, list | str) or isinstance(value, List | None) else [key]] = value
        self.node, self._first_name = call_of_parts(parts), next(parts.named_elements())[0]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name in ("node", "attributes") or (found := self[name]) is None:
            raise AttributeError(name)
        return found

    def __setattr__(self, name: str, value: Any) -> None:
        if type(self) is not Language or name[0] == "_" or name in ("node", "attributes", "given"):
            super().__setattr__(name, value)
        else:
            self[self._subscriptable().own_spelling(without_keyword_escape(name))] = value

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Language):
            return self.text() == other.text()
        return bool((self.node.name if isinstance(self.node, Name) else self.text()) == other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __getstate__(self) -> dict[str, Any]:
        has_values = any(isinstance(part, Verbatim) for part in walk(self.node))
        return {"code": self.node if has_values or isinstance(self.node, Name) else self.text()} | {
            "attributes": self.attributes
        }

    def _restore(self, state: dict[str, Any]) -> None:
        if "function" in state:  # Version 1 kept a call's arguments as text.
            state = {"code": call_from_texts(state["function"], state["arguments"]).node, "attributes": {}}
        code = state["code"]
        self.node, self.attributes = parsed(code) if isinstance(code, str) else code, state["attributes"]


class Formula(Language):
    """A formula, with the scope where it was written. Where one is wanted, a string serves too."""

    def __init__(self, node: Node, scope: Environment) -> None:
        super().__init__(node)
        self.scope = scope

    @property
    def r_class(self) -> tuple[str, ...]:
        return self.attributes.get("class") or ("formula",)

    def with_node(self, node: Node) -> Language:
        return Formula(node, self.scope) if getattr(node, "name", None) == "~" else Language(node)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"variables": variables_named_in(self.node, self.scope)}

    def _restore(self, state: dict[str, Any]) -> None:
        super()._restore(state)
        self.scope = Environment(state["variables"], LIBRARY)


def variables_named_in(node: Node, scope: Environment) -> dict[str, Any]:
    """All that some code needs of its scope, less the library and any function that cannot be pickled."""
    found = {}
    outer = list(itertools.takewhile(lambda each: each is not LIBRARY, scope.and_enclosing()))
    for name in {part.name for part in walk(node) if isinstance(part, Name)}:
        value = next((x for each in outer if (x := each.own_variable(name)) is not ABSENT), ABSENT)
        if value is not ABSENT and can_be_pickled(value := forced(value)):
            found[name] = value
    return found


def can_be_pickled(value: Any) -> bool:
    try:
        is_ours = isinstance(value, Value | np.ndarray) or hasattr(value, "r_definition")
        return is_ours or bool(pickle.dumps(value))
    except (pickle.PicklingError, AttributeError, TypeError):
        return False


class Expression(List):
    """A vector of code: calls, names and constants."""

    R_CLASS = ("expression",)

    @property
    def r_type(self) -> str:
        return "expression"

    def _restore(self, state: dict[str, Any]) -> None:
        # Version 1 kept bare trees.
        elements = [from_node(each) if isinstance(each, Node) else each for each in state["elements"]]
        self.__dict__.update(state, elements=elements)

    def take(self, positions: Any) -> Expression:
        taken = super().take(positions)
        return Expression(taken.elements, taken.r_names)


def as_node(value: Any) -> Node:
    """A value as a part of some code."""
    if isinstance(value, Language | Node):
        return value.node if isinstance(value, Language) else value
    return constant_of(value) or Embedded("", held(value))


def from_node(node: Node | None) -> Any:
    """A part of some code as a value: a constant is itself, and an empty argument is the empty name."""
    if isinstance(node, Constant):
        return value_of_constant(node)
    return node.value if isinstance(node, Embedded) else Language(node or Name(""))


def as_argument(name: str | None, value: Any) -> Argument:
    node = None if value is MISSING else as_node(value)
    return Argument(name or None, None if node == Name("") else node)


def call_of_parts(parts: List) -> Call:
    """R's as.call."""
    if not len(parts):
        raise RError("a call needs a function, but the list is empty")
    (_, function), *arguments = parts.named_elements()
    return Call(as_node(function), tuple(as_argument(name, value) for name, value in arguments))


def formals_of(function: Function) -> List | None:
    parameters = function.parameters
    return List({str(each.name): from_node(each.value) for each in parameters}) if parameters else None


def call_from_texts(
    function: str, arguments: Iterable[tuple[str, str]], package: str | None = None
) -> Language:
    """A call, from the name ("" for none) and the text of each argument."""
    return Language(_call_from_texts(function, tuple(arguments), package))


@functools.lru_cache(128)
def _call_from_texts(function: str, arguments: tuple[tuple[str, str], ...], package: str | None) -> Call:
    callee: Node = Name(function)
    if package:
        callee = Call(Name("::"), (Argument(None, Name(package)), Argument(None, callee)))
    return Call(callee, tuple(Argument(name or None, or_verbatim(x)) for name, x in arguments))


def or_verbatim(text: str) -> Node:
    try:
        return parsed(text)
    except RSyntaxError:
        # Python such as a lambda has no spelling in R.
        return Verbatim(text)


@functools.lru_cache(512)
def parsed(text: str) -> Node:
    """One R expression. A formula may be a longer sum than the parser allows elsewhere."""
    first, *rest = _summands(text)
    tree = parse_expression(first)
    if not rest or not isinstance(tree, Call) or tree.name != "~":
        return parse_expression(text) if rest else tree
    *left, right = tree.operands
    for summand in rest:
        right = call(summand[0], right, parse_expression(summand[1:]))
    return call("~", *left, right)


def _summands(formula: str) -> list[str]:
    """A sum too long for the parser, cut before each of its signs. A shorter formula stays whole."""
    if len(formula) < MAX_DEPTH:
        return [formula]
    cuts, depth, on_the_right, follows_operand = [], 0, False, False
    for token in tokens(formula):
        if token.kind in ("+", "-") and on_the_right and follows_operand and not depth:
            cuts.append(token.span.start)
        on_the_right |= token.kind == "~"
        depth += {"(": 1, "[": 1, "[[": 2, ")": -1, "]": -1}.get(token.kind, 0)
        follows_operand = token.kind in ("leaf", ")", "]")
    if len(cuts) < MAX_DEPTH // 2:
        return [formula]
    return [formula[start:end] for start, end in itertools.pairwise([0, *cuts, len(formula)])]


def as_code(x: Any, argument: str) -> Node:
    """An argument that is code: R text in a string, or a call or a name. Anything else stands for itself."""
    if not isinstance(x, str):
        return as_node(x)
    try:
        return parsed(x)
    except RSyntaxError as error:
        raise RError(f"'{argument}' is not R code: {error.reason}") from None


def is_formula(x: Any) -> bool:
    """Whether it stands where a formula may: a string does."""
    return isinstance(x, str | Formula)


def formula_of(x: Any, argument: str = "formula", scope: Environment | None = None) -> Formula:
    """A formula from a string or a call. It belongs to `scope`, by default the caller's."""
    if isinstance(x, Formula):
        return x
    if isinstance(x, Language):
        node, text = x.node, x.text()
    else:
        given = [x] if isinstance(x, str) else as_value(x)
        if not len(given) or not all(isinstance(line, str) for line in given):
            raise RError(f"'{argument}' must be a formula, such as 'y ~ x'")
        try:
            node = parsed(text := " ".join(given))
        except RSyntaxError as error:
            raise RError(f"the formula {text!r} cannot be read: {error.reason}") from None
    if not (isinstance(node, Call) and node.name == "~"):
        raise RError(f"{text!r} is not a formula: it needs a '~', as in 'y ~ x'")
    return Formula(node, scope or calling_environment())
