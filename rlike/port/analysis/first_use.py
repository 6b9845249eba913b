"""When a function evaluates each of its arguments. R does so at the first use, and Python before the call."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rlike.port.analysis import library
from rlike.port.analysis.effects import Effect, Effects
from rlike.port.analysis.reading import (
    DOTS,
    callee_name,
    own_parts,
    parameter_names,
    parameters_of,
    root_of,
    text_of,
)
from rlike.syntax.tree import Call, Function, Name, Node, call, children, is_call, walk

_NOT_EVALUATING = ("quote", "substitute", "missing", "expression", "::")


@dataclass
class Use:
    """How a parameter is first used."""

    # What the function may have done by then.
    after: Effect = Effect.NONE
    # Its place among the parameters, by first mention, and those that are certainly evaluated before it.
    rank: int = 1000
    follows: frozenset[str] | None = None
    is_certain: bool = False
    # Certain, if loops run at least once and the functions handed to others get called.
    is_likely: bool = False
    # Under a handler of errors or warnings, or while output is diverted.
    is_watched: bool = False
    # In a function that may outlive the call.
    is_kept: bool = False
    # As the function's result, which is then invisible if the argument is.
    is_returned: bool = False
    # By capture.output(), which prints it unless it is invisible.
    is_shown: bool = False


class _Place(NamedTuple):
    after: Effect = Effect.NONE
    is_watched: bool = False
    is_kept: bool = False


class _Done(NamedTuple):
    """The parameters that are certainly, and those that are likely to be, evaluated by now."""

    certain: frozenset[str] = frozenset()
    likely: frozenset[str] = frozenset()

    def either(self, other: _Done) -> _Done:
        return _Done(self.certain & other.certain, self.likely & other.likely)


class FirstUses:
    def __init__(self, effects: Effects) -> None:
        self.effects = effects
        self._known: dict[int, tuple[Function, dict[str, Use]]] = {}

    def of(self, function: Function) -> dict[str, Use]:
        if id(function) not in self._known:
            # A function that calls itself is taken, in that call, to evaluate its arguments at once.
            prompt = {
                name: Use(rank=at, is_certain=True, is_likely=True)
                for at, name in enumerate(parameters_of(function))
            }
            self._known[id(function)] = function, prompt
            self._known[id(function)] = function, _Trace(self, function).finished()
        return self._known[id(function)][1]

    def is_prompt(self, function: Function, name: str) -> bool:
        """Whether a parameter may as well be evaluated on entry, in its turn among the others."""
        uses = self.of(function)
        use, names = uses[name], list(uses)
        is_later = use.after or use.is_watched or use.is_kept or use.is_returned
        is_in_turn = all(
            (uses[own].follows or frozenset()).issuperset(names[:at]) for at, own in enumerate(names)
        )
        return use.is_certain and not is_later and is_in_turn


def _results(node: Node) -> Iterator[Node]:
    """`node`, and the parts of it whose value and visibility may become its own."""
    yield node
    if isinstance(node, Call) and node.name in ("{", "if", "switch", "return", "force", "identity"):
        for part in node.operands[1:] if node.name in ("if", "switch") else node.operands[-1:]:
            yield from _results(part)


class _Trace:
    """Follows a function's body in the order that it runs."""

    def __init__(self, others: FirstUses, function: Function) -> None:
        self.others, self.effects, self.function = others, others.effects, function
        self.uses = {name: Use() for name in parameters_of(function)}
        self.defaults = {each.name: each.value for each in function.parameters}
        self.everything = _Done(frozenset(self.uses), frozenset(self.uses))
        self.so_far, self.done, self.at_exits = Effect.NONE, _Done(), self.everything
        self.overwritten: set[str] = set()
        self.mentions = 0
        returns = [part for part in own_parts(function.body) if is_call(part, "return")]
        self.results = {id(part) for node in (function.body, *returns) for part in _results(node)}

    def finished(self) -> dict[str, Use]:
        self.visit(self.function.body, _Place())
        done = self.done.either(self.at_exits)
        for name, use in self.uses.items():
            is_read = name not in self.overwritten
            use.is_certain, use.is_likely = is_read and name in done.certain, is_read and name in done.likely
        return self.uses

    def visit(self, node: Node, place: _Place) -> None:
        if isinstance(node, Name) and node.name.startswith("..") and node.name[2:].isdigit():
            self.note_result(node, "...")
            self.perhaps(Name("..."), place)
        elif isinstance(node, Name):
            self.note_result(node, node.name)
            self.use(node.name, place)
            self.so_far |= self.effects.of(node)
        elif isinstance(node, Function):
            self.inner_function(node, place._replace(is_kept=True))
        elif isinstance(node, Call) and callee_name(node) not in _NOT_EVALUATING:
            self.visit_call(node, place)
            self.so_far |= self.effects.of_call(node)

    def note_result(self, node: Node, name: str) -> None:
        if id(node) in self.results and name in self.uses and name not in self.done.certain:
            self.uses[name].is_returned = True

    def use(self, name: str, place: _Place) -> None:
        if name not in self.uses or name in self.done.certain:
            return
        use, self.mentions = self.uses[name], self.mentions + 1
        use.after |= self.so_far | place.after
        use.rank = min(use.rank, self.mentions)
        use.follows = self.done.certain if use.follows is None else use.follows & self.done.certain
        use.is_watched |= place.is_watched
        use.is_kept |= place.is_kept
        self.done = _Done(self.done.certain | {name}, self.done.likely | {name})
        if (default := self.defaults.get(name)) is not None:
            self.perhaps(default, place)

    def perhaps(self, node: Node, place: _Place, is_likely: bool = False) -> None:
        before = self.done
        self.visit(node, place)
        self.done = _Done(before.certain, self.done.likely if is_likely else before.likely)

    def inner_function(self, node: Function, place: _Place) -> None:
        before, own = (self.done, self.at_exits, self.so_far), frozenset(parameters_of(node))
        self.done = _Done(self.done.certain | own, self.done.likely)
        for part in children(node):
            self.visit(part, place)
        self.done, self.at_exits = _Done(before[0].certain, self.done.likely), before[1]
        if place.is_kept:
            self.so_far = before[2]

    def branches(self, nodes: list[Node], place: _Place, has_else: bool) -> None:
        start, effect, end = self.done, self.so_far, self.everything if has_else else self.done
        total = effect
        for node in nodes:
            self.done, self.so_far = start, effect
            self.visit(node, place)
            end, total = end.either(self.done), total | self.so_far
        self.done, self.so_far = end, total

    def visit_call(self, node: Call, place: _Place) -> None:
        name, operands = callee_name(node), node.operands
        if name in ("if", "switch", "&&", "||", "ifelse") and operands:
            self.visit(operands[0], place)
            self.branches(operands[1:], place, has_else=name == "if" and len(operands) == 3)
        elif name in ("for", "while") and len(operands) > 1:
            self.visit(operands[-2], place)
            self.perhaps(operands[-1], place, is_likely=True)
        elif name in ("<-", "=", "<<-") and len(operands) == 2:
            self.assignment(node, place)
        elif name in ("$", "@") and operands:
            self.visit(operands[0], place)
        elif name in ("~", "on.exit", "replicate", "bquote"):
            later = (
                place._replace(after=self.effects.of_function(self.function)) if name == "on.exit" else place
            )
            for operand in operands:
                self.perhaps(operand, later, is_likely=True)
        elif name == "...elt":
            self.note_result(node, "...")
            self.perhaps(call("c", *operands, DOTS), place)
        elif name == "UseMethod":
            self.use(next(iter(self.uses), ""), place)
            for parameter in self.uses:
                self.perhaps(Name(parameter), place._replace(after=self.effects.unknown), is_likely=True)
        else:
            self.visit(node.function, place)
            self.arguments(node, place)
        if name in ("return", "stop"):
            if name == "return":
                self.at_exits = self.at_exits.either(self.done)
            self.done = self.everything

    def assignment(self, node: Call, place: _Place) -> None:
        target, value = node.operands
        if isinstance(value, Function) and self.is_only_called(text_of(target)):
            self.inner_function(value, place._replace(after=self.effects.of_function(self.function)))
        else:
            self.visit(value, place)
        if text_of(target) is None:
            self.visit(target, place)
        elif node.name != "<<-" and (name := root_of(node)) in self.uses and name not in self.done.certain:
            # Replacing a default, as in `if (missing(k)) k <- 2`, leaves a given argument to its later uses.
            self.overwritten |= set() if self.defaults[name] or self.asks_if_missing(name) else {name}

    def is_only_called(self, name: str | None) -> bool:
        """Whether an inner function is used only while the outer one runs."""
        calls = [part for part in walk(self.function.body) if isinstance(part, Call)]
        callers = [
            part for part in calls if (entry := library.find(part.name or "")) and entry.calls_at_once()
        ]
        handed = sum(part.operands.count(Name(name or "")) for part in callers)
        uses = sum(part.operands.count(Name(name or "")) for part in calls)
        has_closures = sum(isinstance(part, Function) for part in walk(self.function.body)) > 1
        return name is not None and uses == handed + 1 and not (has_closures and self.gives_function())

    def gives_function(self) -> bool:
        return any(
            isinstance(children(part)[-1], Function)
            for part in walk(self.function.body)
            if is_call(part, "{", "list", "return")
        )

    def asks_if_missing(self, name: str) -> bool:
        return call("missing", Name(name)) in walk(self.function.body)

    def arguments(self, node: Call, place: _Place) -> None:
        definitions = self.effects.survey.definitions.get(node.name or "")
        entry = None if definitions else library.find(callee_name(node) or "")
        uses = self.others.of(definitions[-1]) if definitions else {}
        if definitions:
            targets = parameter_names(node.arguments, list(uses))
            found = [uses.get(target or "...", Use()) for target in targets]
        elif entry and entry.is_function and entry.declared.lazy:
            # Such a function runs its first argument under handlers, and the others only perhaps.
            found = [
                Use(is_certain=not at, is_likely=not at, is_watched=True, is_returned=not at)
                for at in range(len(node.arguments))
            ]
        else:
            is_diverted = callee_name(node) == "capture.output"
            found = [Use(is_certain=True, is_likely=True, is_watched=is_diverted)] * len(node.arguments)
            for name in set(self.uses) - self.done.certain if is_diverted else ():
                self.uses[name].is_shown |= Name(name) in node.operands
        calls_them = entry is not None and entry.is_function and entry.declared.calls
        for argument, use in sorted(zip(node.arguments, found), key=lambda pair: pair[1].rank):
            inner = _Place(
                place.after | use.after, place.is_watched or use.is_watched, place.is_kept or use.is_kept
            )
            reached = [use, *uses.values()] if argument.value == DOTS else [use]
            is_returned = any(each.is_returned for each in reached)
            if is_returned and id(node) in self.results and argument.value is not None:
                self.results.update(map(id, _results(argument.value)))
            if isinstance(argument.value, Function) and calls_them:
                self.inner_function(argument.value, inner)
            elif argument.value is not None and use.is_certain:
                self.visit(argument.value, inner)
            elif argument.value is not None:
                self.perhaps(argument.value, inner, use.is_likely)
