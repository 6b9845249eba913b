"""What the hooks and the kernels both know of a running script."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from types import FrameType, FunctionType
from typing import Any

from rlike.language import dispatch
from rlike.port.runtime.functions import WRAPPER

# Where a loop runs: a frame, or else the global and the local variables.
Place = FrameType | tuple[dict[str, Any], dict[str, Any]]


class Changes(dict[str, Any]):
    """The variables that a kernel's iterations assigned."""

    yielded: list[Any]


def script_function(x: Any) -> FunctionType | None:
    """A function that the runner defined, out of its `r_function` if it has one."""
    own = vars(x)["__wrapped__"] if type(x) is FunctionType and x.__code__ is WRAPPER else x
    return own if type(own) is FunctionType and own.__code__.co_filename.startswith("<rlike ") else None


def has_no_methods() -> bool:
    """The library might call a script's methods, and they might do anything."""
    return not any(generic.users for generic in dispatch._generics.values())


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """A node and its parts, but not those of the functions that it defines."""
    yield node
    for part in ast.iter_child_nodes(node):
        if not isinstance(part, ast.FunctionDef | ast.Lambda | ast.comprehension):
            yield from own_nodes(part)
