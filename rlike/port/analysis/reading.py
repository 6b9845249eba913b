"""Reading R's calls: literals, assignments, and which parameter each argument is for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rlike.language.matching import Signature
from rlike.syntax.tree import Argument, Call, Constant, Function, Name, Node, children, is_call, map_children
from rlike.values import RError

ARROWS = ("<-", "=", "<<-")


DOTS = Name("...")


def text_of(node: Node | None) -> str | None:
    """The text of a name or a string."""
    return node.name if isinstance(node, Name) else string_of(node)


def string_of(node: Node | None) -> str | None:
    return node.value if isinstance(node, Constant) and isinstance(node.value, str) else None


def truth_of(node: Node | None) -> bool | None:
    """The value of a literal TRUE, FALSE, T or F."""
    if isinstance(node, Name):
        return {"T": True, "F": False}.get(node.name)
    return node.value if isinstance(node, Constant) and isinstance(node.value, bool) else None


def matched(node: Call, *parameters: str) -> tuple[dict[str, Node], tuple[Argument, ...]]:
    """A call's arguments by parameter, and those left over."""
    pairs = list(zip(parameter_names(node.arguments, list(parameters)), node.arguments))
    given = {name: each.value for name, each in pairs if name and each.value is not None}
    return given, tuple(each for name, each in pairs if name is None)


def root_of(target: Node | None) -> str | None:
    """The variable that an assignment to `target` changes."""
    while isinstance(target, Call):
        target = target.arguments[0].value if target.arguments and target.name else None
    return text_of(target)


def parameter_names(
    arguments: tuple[Argument, ...], signature: Signature | Sequence[str]
) -> list[str | None]:
    """The parameter that each argument goes to; None for the dots, or where only running it can tell."""
    if not isinstance(signature, Signature):
        signature = Signature([*signature, *([] if "..." in signature else ["..."])])
    end = next((at for at, each in enumerate(arguments) if each.value == DOTS), len(arguments))
    known = [(each.name or "", at) for at, each in enumerate(arguments) if each.name or at < end]
    # An argument with a name and no value leaves its parameter to those that go by position.
    known = [(name, at) for name, at in known if arguments[at].value is not None or not name]
    try:
        places = {at: name for name, at in signature.bind(known, "")[0].items()}
    except RError:  # The call fails in the same way when it runs.
        places = {}
    return [places.get(at) for at in range(len(arguments))]


def parameters_of(function: Function) -> list[str]:
    return [each.name or "" for each in function.parameters]


def strings_of(node: Node | None) -> list[str] | None:
    """The texts of a string, or of a c() of strings."""
    texts = list(map(string_of, node.operands if isinstance(node, Call) and node.name == "c" else [node]))
    return None if None in texts else list(map(str, texts))


def unbracketed(node: Node) -> Node:
    while isinstance(node, Call) and node.name == "(" and len(node.operands) == 1:
        node = node.operands[0]
    return node


def callee_name(node: Call) -> str | None:
    """The name of the function called, with or without its package."""
    return text_of(children(node.function)[-1]) if is_call(node.function, "::", ":::") else node.name


def own_parts(node: Node) -> Iterator[Node]:
    """`node` and all in it that runs in the same scope, parents first."""
    pending = [node]
    while pending:
        yield (current := pending.pop())
        if isinstance(current, Call):
            inside = children(current)
            pending.extend(reversed(inside[:2] if current.name in ("$", "@") else inside))


def assigned_names(node: Node) -> list[str]:
    """The variables that code assigns in its own scope."""
    binders = (part for part in own_parts(node) if is_call(part, "<-", "=", "for"))
    return list(dict.fromkeys(filter(None, map(root_of, binders))))


def read_names(node: Node) -> Iterator[str]:
    """The names that code uses as values, rather than as functions or fields."""
    if isinstance(node, Name):
        yield node.name
    elif isinstance(node, Function):
        own = parameters_of(node)
        yield from (name for part in children(node) for name in read_names(part) if name not in own)
    elif isinstance(node, Call) and node.name not in ("::", ":::"):
        parts = children(node)[node.name is not None :]
        for part in parts[:1] if node.name in ("$", "@") else parts:
            yield from read_names(part)


def untyped(node: Node) -> Node:
    """Code for a place where 2L is as good as 2."""
    if isinstance(node, Constant) and node.type == "integer" and isinstance(node.value, int):
        return replace(node, type="double", value=float(node.value))
    if is_call(node, "-") and Constant("integer", 0) in children(node):  # Only a double has a negative zero.
        return node
    return map_children(node, untyped) if is_call(node, "c", "-", "(") else node
