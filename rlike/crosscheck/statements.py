"""What a statement's text says of the names that it uses and sets."""

from __future__ import annotations

from collections.abc import Iterator

from rlike.port.analysis.reading import root_of, text_of
from rlike.syntax.tree import Call, Constant, Function, Name, Node, children, is_call, walk

_ARROWS = ("<-", "=", "<<-")


def strings_in(tree: Node) -> set[str]:
    return {part.value for part in walk(tree) if isinstance(part, Constant) and isinstance(part.value, str)}


def function_called_by(node: Node) -> str | None:
    """The function's name, if this is a call by name, with or without its package."""
    if not isinstance(node, Call):
        return None
    return text_of(children(node.function)[-1] if is_call(node.function, "::") else node.function)


def called_in(tree: Node) -> set[str]:
    return {name for part in walk(tree) if (name := function_called_by(part))}


def read_in(tree: Node) -> set[str]:
    """The names whose values it may need: not fields, parameters, or what it only assigns."""
    found: set[str] = set()
    pending: list[tuple[Node, frozenset[str]]] = [(tree, frozenset())]
    while pending:
        node, hidden = pending.pop()
        parts = children(node)
        if isinstance(node, Name):
            found |= {node.name} - hidden
        elif isinstance(node, Function):
            hidden |= {each.name or "" for each in node.parameters}
        elif is_call(node, "$", "@"):
            parts = parts[:2]
        elif is_call(node, *_ARROWS, "for") and len(parts) > 1 and text_of(parts[1]):
            del parts[1]
        pending += [(part, hidden) for part in parts]
    return found


def _bindings(tree: Node) -> Iterator[Call]:
    """Assignments and loops that may set a variable of the workspace."""
    pending = [(tree, False)]
    while pending:
        node, is_inside = pending.pop()
        if isinstance(node, Call) and is_call(node, *(("<<-",) if is_inside else (*_ARROWS, "for", "%<>%"))):
            yield node
        is_inside = is_inside or isinstance(node, Function) or is_call(node, "local", "within", "quote")
        pending += [(part, is_inside) for part in children(node)]


def assigned_in(tree: Node) -> set[str]:
    return {name for each in _bindings(tree) if (name := root_of(each))}


def counters_in(tree: Node) -> set[str]:
    return {name for each in _bindings(tree) if each.name == "for" and (name := root_of(each))}


def function_defined_by(tree: Node) -> str | None:
    """The name in `name <- function(...) ...`."""
    parts = children(tree)
    return text_of(parts[1]) if is_call(tree, *_ARROWS) and isinstance(parts[-1], Function) else None


def package_loaded_by(tree: Node) -> str | None:
    """The package in a plain `library(name)` or `require(name)`."""
    parts = children(tree)
    return text_of(parts[1]) if is_call(tree, "library", "require") and len(parts) == 2 else None


class Definitions:
    """The script's functions so far, since a call does whatever the function's body does."""

    def __init__(self) -> None:
        self.trees: dict[str, Node] = {}

    def note(self, tree: Node) -> None:
        if name := function_defined_by(tree):
            self.trees[name] = tree

    def reached_from(self, tree: Node) -> list[Node]:
        """A statement, and the definition of each function that it may come to call."""
        found, known = [tree], set[str]()
        for each in found:
            # A method is reached through the name of its class.
            classes = strings_in(each)
            methods = {name for name in self.trees if "." in name and name.partition(".")[2] in classes}
            new = (read_in(each) & self.trees.keys() | methods) - known
            known |= new
            found += [self.trees[name] for name in sorted(new)]
        return found

    def reads(self, tree: Node) -> set[str]:
        reached = self.reached_from(tree)
        return set().union(*map(read_in, reached), filter(None, map(function_defined_by, reached[1:])))

    def calls(self, tree: Node) -> set[str]:
        """Nothing, for a statement that only defines a function."""
        return set() if function_defined_by(tree) else set().union(*map(called_in, self.reached_from(tree)))
