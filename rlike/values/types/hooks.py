"""What the containers' special methods call.

Those operations are built on the containers, so they cannot be imported here. `rlike.values` fills them
in when it is imported, and `rlike.language` the last group.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

as_value: Callable[[Any], Any]
held: Callable[[Any], Any]
single_position: Callable[[Any], Any]
to_numpy: Callable[[Any], Any]
to_pandas: Callable[[Any], Any]
arrow_stream: Callable[[Any, Any], Any]
apply_ufunc: Callable[[Any, str, tuple[Any, ...], dict[str, Any]], Any]

get_item: Callable[[Any, Any], Any]
get_from_list: Callable[[Any, Any], Any]
get_undropped: Callable[[Any, Any], Any]
set_in_list: Callable[[Any, Any, Any], None]
set_in_frame: Callable[[Any, Any, Any], None]

binary: Callable[[str, Any, Any], Any]
matrix_product: Callable[[Any, Any], Any]
negative: Callable[[Any], Any]
not_: Callable[[Any], Any]
absolute: Callable[[Any], Any]
rounded: Callable[[Any, Any], Any]

render: Callable[[Any], str]
compact: Callable[[Any], str]
formatted: Callable[[Any], list[str]]

# The classes that have a method for an operator or a subscript.
overloaded: set[str] = set()
# Calls such a method, or gives NotImplemented.
dispatch: Callable[..., Any] = lambda *_, **__: NotImplemented  # noqa: E731
# An argument that was left out, which as a subscript is a blank.
missing: Any = object()
# The List subclass that a class name stands for, or None.
class_type: Callable[[str], Any]
# What the base environment has under an R name, or None.
find_in_library: Callable[[str], Any]
# A function that a workspace takes or loses under a name such as "print.coin" is a method.
as_method: Callable[[str], Callable[[Any], Any]]
forget_methods: Callable[[str], None]


def has_methods(x: Any) -> bool:
    """Whether a list's class has a method for some operator or subscript."""
    return not overloaded.isdisjoint(x.attributes.get("class") or x.R_CLASS)


def by_method(generic: str, *arguments: Any, **named: Any) -> Any:
    """What a class's own method for an operator or subscript gives, or NotImplemented if there is none."""
    for x in arguments[:1] if generic[0] in "[$" else arguments:
        if not overloaded.isdisjoint(getattr(x, "r_class", ())):
            return dispatch(generic, *arguments, **named)
    return NotImplemented
