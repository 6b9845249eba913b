"""What a ported function can learn of its own call."""

from __future__ import annotations

import ast
import functools
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from rlike.base.programming.code import substitute
from rlike.base.programming.conditions import CALL_READERS
from rlike.language.call_sites import quoted
from rlike.language.call_text import DOTS_READERS, RWriter, argument_texts
from rlike.language.code import Language, call_from_texts, from_node, or_verbatim
from rlike.language.dispatch import use_method, users_method
from rlike.language.matching import MISSING, Matcher, Pairs, Promise, named
from rlike.language.python_scopes import EVALUATING
from rlike.port.runtime.functions import WRAPPER
from rlike.syntax.tree import Argument, Call, Name, Node, map_children
from rlike.values import List, RError
from rlike.values.conditions import is_internal
from rlike.values.inputs import as_flag
from rlike.values.types.scalars import Integer


def _wrapper_frame() -> FrameType:
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_code is not WRAPPER:
        frame = frame.f_back
    if frame is None:
        raise RError("this works only inside a function")
    return frame


def _r_name(frame: FrameType, name: str) -> str:
    renamed: dict[str, str] = frame.f_locals["function"].__globals__.get("R_NAMES", {})
    return renamed.get(name, name)


def _origin(frame: FrameType) -> tuple[FrameType | None, Any]:
    """The user's frame that made a call, and the function it named, which for a method is the generic."""
    caller, callee = frame.f_back, frame.f_locals["function"]
    while caller is not None and is_internal(caller):
        if caller.f_globals["__name__"] not in _PASSING_ON:
            return None, None
        callee = caller.f_locals.get("public") or callee
        caller = caller.f_back
    outer = caller and caller.f_back
    is_method = caller and caller is not frame.f_back and "UseMethod" in caller.f_code.co_names
    if is_method and outer and outer.f_code is WRAPPER:
        return _origin(outer)
    return caller, callee


_PASSING_ON = ("rlike.language.dispatch", "rlike.language.exports", "rlike.modelling.fits", __name__)


def _written(frame: FrameType) -> Pairs:
    """Each argument's name and R text."""
    args, kwargs = frame.f_locals["args"], frame.f_locals["kwargs"]
    caller, callee = _origin(frame)
    found = argument_texts(caller, callee) if caller else None
    texts, by_name = found or ([], {})
    unknown = ["X[[i]]", *["..."] * len(args)]
    pairs = [(x.name, x.value) if isinstance(x, named) else ("", x) for x in args]
    pairs += [(_r_name(frame, name), x) for name, x in kwargs.items()]
    sources = [*(texts if len(texts) == len(args) else unknown[: len(args)]), *map(by_name.get, kwargs)]
    return [
        (name, (x.text if isinstance(x, quoted | Promise) else None) or text or "...")
        for (name, x), text in zip(pairs, sources)
    ]


def _matched(frame: FrameType) -> tuple[dict[str, str], Pairs]:
    matcher: Matcher = frame.f_locals["matcher"]
    return matcher.bind(_written(frame), "")


def _name_called(frame: FrameType) -> str:
    if frame.f_back is not None and frame.f_back.f_code in EVALUATING:
        return str(frame.f_back.f_locals["node"].name or "FUN")
    return _r_name(frame, frame.f_locals["function"].__name__) if _origin(frame)[0] else "FUN"


def _call_in(frame: FrameType) -> Language:
    name, written, caller = _name_called(frame), _written(frame), frame.f_back
    if caller and not is_internal(caller):
        import executing

        # A function that is kept in a list or a variable goes by that name here.
        node, function = executing.Source.executing(caller).node, frame.f_locals["function"]
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) != function.__name__:
            writer = RWriter(caller.f_globals.get("R_NAMES", {}), caller.f_globals)
            return Language(or_verbatim(writer.text(node)))
    return call_from_texts(name, [("", "X[[i]]"), ("", "...")] if name == "FUN" else written)


def _texts_of_dots(frame: FrameType) -> list[str | None]:
    # Only the library's own calls, as lapply's, are written X[[i]].
    unknown = ("...", "X[[i]]") if _origin(frame)[0] else ("...",)
    return [None if text in unknown else text for _, text in _matched(frame)[1]]


CALL_READERS[WRAPPER], DOTS_READERS[WRAPPER] = _call_in, _texts_of_dots


def sys_call() -> Language:
    """The call of the running function, as it was written."""
    return _call_in(_wrapper_frame())


def match_call(expand_dots: Any = True) -> Language:
    """The call of the running function, with each argument under its full name, or the dots as a list."""
    frame = _wrapper_frame()
    matcher: Matcher = frame.f_locals["matcher"]
    bound, dots = _matched(frame)
    pairs = [(_r_name(frame, name), bound[name]) for name in matcher.names if name in bound]
    leading = sum(name in bound for name in matcher.positional)
    if not dots or as_flag(expand_dots, "expand_dots"):
        return call_from_texts(_name_called(frame), [*pairs[:leading], *dots, *pairs[leading:]])
    call = call_from_texts(_name_called(frame), [*pairs[:leading], ("...", "NULL"), *pairs[leading:]])
    names = [name for name, _ in dots]
    call[["..."]] = List((from_node(or_verbatim(text)) for _, text in dots), names if any(names) else None)
    return call


def nargs() -> Integer:
    """How many arguments the running function was given."""
    given = _wrapper_frame().f_locals
    return Integer(len(given["args"]) + len(given["kwargs"]))


def argument_text(parameter: str) -> str:
    """R's `deparse(substitute(parameter))`."""
    return _matched(_wrapper_frame())[0].get(parameter, "")


def substituted(template: str, /, *replaced: str, **others: Any) -> Any:
    """R's `substitute(template)` in a function. `others` are for names with no argument, or `replaced`."""
    frame = _wrapper_frame()
    bound, dots = _matched(frame)
    given = others | {
        name: from_node(or_verbatim(text)) for name, text in bound.items() if name not in replaced
    }
    values = List({_r_name(frame, name): x for name, x in given.items()})
    return substitute(Language(_with_dots(or_verbatim(template), dots)), values)


def _with_dots(node: Node, dots: Pairs) -> Node:
    node = map_children(node, lambda part: _with_dots(part, dots))
    if not isinstance(node, Call):
        return node
    spread = [Argument(name or None, or_verbatim(text)) for name, text in dots]
    parts = [spread if each.value == Name("...") else [each] for each in node.arguments]
    return Call(node.function, tuple(each for part in parts for each in part))


def with_same_arguments(function: Callable[..., Any]) -> Any:
    """Call a function with the arguments that the running one was given."""
    given = _wrapper_frame().f_locals
    return function(*given["args"], **given["kwargs"])


def UseMethod(generic: str, object: Any = MISSING) -> Any:
    """Call the method for the class of the first argument, or of `object`, with the same arguments."""
    if object is MISSING:
        return with_same_arguments(functools.partial(use_method, generic))
    found = users_method(generic, object)
    if found is None:
        raise RError(f"no applicable method for '{generic}'")
    return with_same_arguments(found)
