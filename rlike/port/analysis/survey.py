"""What a script does with each name, wherever it does it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable

from rlike.language.dispatch import splits
from rlike.language.operators import FUNCTIONS
from rlike.port.analysis import library
from rlike.port.analysis.reading import ARROWS, callee_name, parameters_of, root_of, string_of, text_of
from rlike.syntax.tree import Call, Constant, Function, Name, Node, children, is_call, walk

_GROUPS = ("Ops", "Math", "Summary")
_LOOPS = ("for", "while", "repeat")


class Survey:
    """Names are taken as they are spelled, whatever their scope, so each answer errs on the safe side."""

    def __init__(self, statements: Iterable[Node]) -> None:
        self.definitions: dict[str, list[Function]] = defaultdict(list)
        self.functions: list[Function] = []
        self.assignments: Counter[str] = Counter()
        self.parameters: set[str] = set()
        self.superassigned: set[str] = set()
        self.removed: set[str | None] = set()
        self.called: set[str] = set()
        self.argument_names: set[str | None] = set()
        # Variables that on.exit() or a `finally` assigns, after the result has been found.
        self.changed_at_exit: set[str] = set()
        self.generics: set[str] = set()
        # Names that are used other than by calling them, or that stand in strings or formulas.
        self.passed: set[str] = set()
        self.strings: Counter[str] = Counter()
        # Whether it asks for the environment that a function was made in.
        self.opens_closures = False
        for statement in statements:
            self.passed.update(_used_names(statement))
            self._visit(statement, 1)
        self.passed.update(self.strings)
        self.runs_code = any(library.has_trait(name, "runs code") for name in self.called)
        self.catches = any(library.has_trait(name, "catches") for name in self.called)
        self.has_environments = any(map(library.gives_environment, self.called))
        self._names = {id(each): name for name, found in self.definitions.items() for each in found}
        self.methods = {name for name in self.assignments if self._is_method(name)}
        self.with_methods = {generic for name in self.methods for generic, _ in splits(name)}
        self.overloads = not self.with_methods.isdisjoint((*FUNCTIONS, "Ops"))

    def _visit(self, node: Node, times: int) -> None:
        if isinstance(node, Function):
            self.functions.append(node)
            self.parameters.update(each.name or "" for each in node.parameters)
        elif (text := string_of(node)) is not None:
            self.strings[text] += 1
        elif isinstance(node, Call):
            self._visit_call(node, times)
        parts = children(node)
        # The name of a function being defined may stand in quotes.
        for part in parts[2:] if is_call(node, *ARROWS) and isinstance(parts[1], Constant) else parts:
            self._visit(part, 2 if is_call(node, *_LOOPS) else times)

    def _visit_call(self, node: Call, times: int) -> None:
        self.called.add(callee_name(node) or "")
        self.argument_names.update(each.name for each in node.arguments)
        self.opens_closures |= node.name == "environment" and bool(node.operands)
        for each in node.arguments:
            if each.value and (node.name == "on.exit" or each.name == "finally"):
                arrows = (part for part in walk(each.value) if isinstance(part, Call) and part.name in ARROWS)
                self.changed_at_exit.update(root_of(part) or "" for part in arrows)
        if node.name in (*ARROWS, "for") and len(node.operands) > 1 and (root := root_of(node)):
            target, value = node.operands[:2]
            self.assignments[root] += 2 if node.name == "for" else times
            if node.name == "<<-":
                self.superassigned.add(root)
            if isinstance(value, Function) and text_of(target):
                self.definitions[root].append(value)
            self.called.update(f"{part.name}<-" for part in walk(target) if isinstance(part, Call))
        elif node.name == "UseMethod" and node.operands:
            self.generics.add(string_of(node.operands[0]) or "")
        elif node.name in ("rm", "remove"):
            self.removed.update(map(text_of, walk(node)))
        elif node.name == "~":
            self.passed.update(part.name for part in walk(node) if isinstance(part, Name))

    def _is_method(self, name: str) -> bool:
        for generic, r_class in splits(name):
            if generic in self.generics or generic in FUNCTIONS or generic in _GROUPS:
                return True
            # plot.results is usually just a name, unless the script has the class or never calls it.
            entry = library.find(generic) if name in self.definitions or r_class in self.strings else None
            if entry and entry.is_function and library.is_generic_in_r(generic):
                methods = entry.declared.methods
                own = [
                    parameter for each in self.definitions.get(name, ()) for parameter in parameters_of(each)
                ]
                is_usual = "..." in own or (methods is not None and methods.group is None)
                if r_class in self.strings or (is_usual and name not in self.called):
                    return True
        return False

    def methods_of(self, generic: str) -> list[Function]:
        names = (name for name in sorted(self.methods) if name.startswith(f"{generic}."))
        return [each for name in names for each in self.definitions.get(name, ())]

    def name_of(self, function: Function) -> str | None:
        return self._names.get(id(function))

    def has_unseen_callers(self, function: Function) -> bool:
        """Whether it may be called other than by its name in the script's text."""
        name = self.name_of(function)
        if name is None or self.runs_code or name not in self.called:
            return True
        return name in self.passed or name in self.methods

    def may_vary(self, name: str) -> bool:
        return self.assignments[name] + (name in self.parameters) > 1 or name in self.superassigned


def _used_names(node: Node) -> Iterable[str]:
    """The names in code, but for those that are only assigned or called."""
    if isinstance(node, Name):
        yield node.name
    elif isinstance(node, Call):
        parts = children(node)[node.name is not None :]
        is_plain_assignment = node.name in ARROWS and parts and text_of(parts[0])
        for part in parts[1:] if is_plain_assignment else parts[:1] if node.name == "$" else parts:
            yield from _used_names(part)
    else:
        for part in children(node):
            yield from _used_names(part)
