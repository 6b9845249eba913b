"""The algebra of model formulas: from text such as "y ~ (a + b)^2 - a" to a response and a list of terms."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from rlike.language.code import parsed
from rlike.stored import storable
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Call, Constant, Name, Node, call, is_call, map_children, walk
from rlike.values import RError, RStops

Term = frozenset[Node]
"""The variables of a main effect (one) or of an interaction (several)."""

_ONE = Constant("double", 1.0)
_MOST_REMEMBERED = 128
_expanded: dict[tuple[int, tuple[str, ...] | None], Terms] = {}


@storable
@dataclass(frozen=True)
class Terms:
    """A formula with its dot and its operators expanded.

    `variables` are the expressions on the right in order of appearance, even those that were subtracted
    again. Each of `terms` lists its variables in that order. `dot` is what a dot stands for.
    """

    text: str
    response: Node | None
    variables: tuple[Node, ...]
    terms: tuple[tuple[Node, ...], ...]
    intercept: bool
    dot: tuple[Node, ...]
    offsets: tuple[Node, ...] = ()
    written: Node | None = field(default=None, compare=False)

    def __getstate__(self) -> dict[str, Any]:
        # A long sum nests too deeply for pickle.
        return {each.name: getattr(self, each.name) for each in fields(self)} | {"written": None}

    def __repr__(self) -> str:
        return self.text

    @functools.cached_property
    def predictors(self) -> list[Node]:
        """The variables that some term uses."""
        used = {variable for term in self.terms for variable in term}
        return [variable for variable in self.variables if variable in used]

    @property
    def all_variables(self) -> list[Node]:
        """The response, and then the variables of the right side."""
        return [*([] if self.response is None else [self.response]), *self.variables]

    @functools.cached_property
    def labels(self) -> list[str]:
        """R's term.labels."""
        return [":".join(map(deparse, term)) for term in self.terms]

    @functools.cached_property
    def variables_by_label(self) -> dict[str, Node]:
        """`all_variables`, under the names of their columns in a model frame."""
        return {label_of(variable): variable for variable in self.all_variables}

    @functools.cached_property
    def names(self) -> tuple[frozenset[str], frozenset[str]]:
        """`names_in` the variables."""
        return names_in(self.all_variables)

    @functools.cached_property
    def layout(self) -> list[tuple[int, list[tuple[str, str, bool]]]]:
        """Each term that has columns, by its number from 1. For each variable in it: the label, the start of
        its columns' names, and whether the term without that variable lies within an earlier one.
        """
        earlier: list[set[Node]] = [set()]
        found = []
        for number, term in enumerate(self.terms, 1):
            if term != (self.response,):
                margins = (any(set(term) - {variable} <= other for other in earlier) for variable in term)
                found.append((number, list(zip(map(label_of, term), map(deparse, term), margins))))
                earlier.append(set(term))
        return found

    def simplified(self) -> Call:
        """The formula as a plain sum of its terms."""
        parts = [functools.reduce(functools.partial(call, ":"), term) for term in self.terms] + [
            *self.offsets
        ]
        right = summed(parts or [_ONE])
        left = [] if self.response is None else [self.response]
        return call("~", *left, right if self.intercept else call("-", right, _ONE))

    def spelled_out(self) -> Call:
        """The formula as it was written, with its dot replaced."""
        formula = self.written or parsed(self.text)
        assert isinstance(formula, Call)
        *left, right = formula.operands
        return call("~", *left, with_dot(right, summed(self.dot))) if self.dot else formula


def variable_names(code: Node) -> list[str]:
    """The names in some code, other than those of functions and of fields."""
    if isinstance(code, Name):
        return [code.name]
    calls = [part for part in walk(code) if isinstance(part, Call)]
    others = {
        id(x) for each in calls for x in (each.function, *(each.operands[1:] if each.name == "$" else ()))
    }
    return [part.name for part in walk(code) if isinstance(part, Name) and id(part) not in others]


def names_in(codes: Sequence[Node]) -> tuple[frozenset[str], frozenset[str]]:
    """The names of the variables in some code, and of the functions that it calls other than operators."""
    called = (x.name for code in codes for x in walk(code) if isinstance(x, Call))
    return (
        frozenset(name for code in codes for name in variable_names(code)),
        frozenset(name for name in called if name and name[0].isalpha()),
    )


def summed(parts: Iterable[Node]) -> Node:
    return functools.reduce(functools.partial(call, "+"), parts)


def with_dot(node: Node, meaning: Node, bare: bool = True) -> Node:
    """A side of a formula with its dot replaced, in brackets where it needs them."""
    if node == Name("."):
        return meaning if bare or not is_call(meaning, "+", "-") else call("(", meaning)
    if not any(part == Name(".") for part in walk(node)):
        return node
    # A long sum nests to the left, so walk down it with a loop rather than by recursion.
    steps: list[Call] = []
    while isinstance(node, Call) and node.name in ("+", "-") and len(node.operands) == 2:
        steps.append(node)
        node = node.operands[0]
    if not steps:
        is_bare = not is_call(node, "-", "^", ":", "*", "/", "%in%")
        return map_children(node, lambda part: with_dot(part, meaning, is_bare))
    result = with_dot(node, meaning, steps[-1].name == "+")
    for step in reversed(steps):
        result = call(str(step.name), result, with_dot(step.operands[1], meaning, step.name == "+"))
    return result


def expand_formula(formula: Node, columns: Sequence[str] | None) -> Terms:
    """Expand a formula, in which a dot stands for those of `columns` that are not on its left."""
    # A loop fits one formula many times, and the parser gives it the same tree each time.
    key = id(formula), None if columns is None else tuple(columns)
    if key not in _expanded:
        if len(_expanded) > _MOST_REMEMBERED:
            _expanded.clear()
        _expanded[key] = _expand(formula, columns)
    return _expanded[key]


def _expand(formula: Node, columns: Sequence[str] | None) -> Terms:
    assert isinstance(formula, Call)
    *left, right = formula.operands
    on_the_left = {node for side in left for node in walk(side)}
    dot = None if columns is None else [Name(name) for name in columns if Name(name) not in on_the_left]
    expansion = _Expansion(dot)
    terms = expansion.terms_of(right)
    position = {variable: place for place, variable in enumerate(expansion.variables)}
    offsets = tuple(variable for variable in position if is_call(variable, "offset"))
    kept = sorted((term for term in terms if term.isdisjoint(offsets)), key=len)
    return Terms(
        text=deparse(formula),
        response=left[0] if left else None,
        variables=tuple(variable for variable in position if variable not in left),
        terms=tuple(tuple(sorted(term, key=position.__getitem__)) for term in kept),
        intercept=expansion.intercept,
        dot=tuple(dot or ()),
        offsets=offsets,
        written=formula,
    )


@functools.lru_cache(1024)
def label_of(variable: Node) -> str:
    """The name of a variable's column in a model frame."""
    return variable.name if isinstance(variable, Name) else deparse(variable)


@dataclass
class _Expansion:
    dot: Sequence[Node] | None
    variables: dict[Node, None] = field(default_factory=dict)
    intercept: bool = True

    def terms_of(self, node: Node, negated: bool = False) -> list[Term]:
        # A long sum nests to the left, so walk down it with a loop rather than by recursion.
        steps: list[Call] = []
        while isinstance(node, Call) and node.name in ("+", "-") and len(node.operands) == 2:
            steps.append(node)
            node = node.operands[0]
        terms = dict.fromkeys(self._terms_of_summand(node, negated))
        for step in reversed(steps):
            for term in self.terms_of(step.operands[1], negated != (step.name == "-")):
                if step.name == "+":
                    terms[term] = None
                else:
                    terms.pop(term, None)
        return list(terms)

    def _terms_of_summand(self, node: Node, negated: bool) -> list[Term]:
        if isinstance(node, Constant):
            if node.value not in (0, 1):
                raise RStops(f"{deparse(node)} cannot be a term of a formula: wrap arithmetic in I()")
            self.intercept = bool(node.value) != negated
            return []
        if node == Name("."):
            if self.dot is None:
                raise RError("a formula with '.' needs `data`, whose other columns the dot stands for")
            return self._main_effects(self.dot)
        if not isinstance(node, Call) or not is_call(node, "(", "+", "-", "^", ":", "*", "/", "%in%"):
            return self._main_effects([node])
        first = self.terms_of(node.operands[0], negated != (node.name == "-"))
        if len(node.operands) == 1:
            return [] if node.name == "-" else first
        if node.name == "^":
            return _power(first, node.operands[1])
        return _combine(node.name, first, self.terms_of(node.operands[1], negated))

    def _main_effects(self, variables: Sequence[Node]) -> list[Term]:
        self.variables.update(dict.fromkeys(variables))
        return [frozenset([variable]) for variable in variables]


def _distinct(terms: Iterable[Term]) -> list[Term]:
    return list(dict.fromkeys(terms))


def _combine(operator: str | None, left: list[Term], right: list[Term]) -> list[Term]:
    if operator == "/":
        return _distinct(left + [term.union(*left) for term in right])
    if operator == "%in%":
        return _distinct(term.union(*right) for term in left)
    products = [one | other for one in left for other in right]
    return _distinct(left + right + products if operator == "*" else products)


def _power(terms: list[Term], exponent: Node) -> list[Term]:
    if not (
        isinstance(exponent, Constant) and isinstance(exponent.value, int | float) and exponent.value >= 1
    ):
        raise RStops(f"^{deparse(exponent)} is not an order of interaction: wrap arithmetic in I()")
    result = terms
    for _ in range(int(min(exponent.value, len(terms))) - 1):
        result = _combine(":", terms, result)
    return result
