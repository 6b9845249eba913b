"""What a ported function can learn of its own call."""

from __future__ import annotations

import ast
import functools
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from rlike.base.programming.code import deparse, deparse1, substitute
from rlike.base.programming.conditions import CALL_READERS
from rlike.language import library
from rlike.language.call_sites import quoted, unwrapped
from rlike.language.call_text import DOTS_READERS, RWriter, argument_texts
from rlike.language.code import PRINT_WIDTH, Language, call_from_texts, from_node, or_verbatim
from rlike.language.dispatch import use_method, users_method
from rlike.language.evaluator import hidden
from rlike.language.matching import MISSING, Matcher, Pairs, Promise, named
from rlike.language.matching import dots as as_pairs
from rlike.language.python_scopes import EVALUATING
from rlike.port.runtime.functions import WRAPPER
from rlike.syntax.tree import Argument, Call, Name, Node, map_children
from rlike.values import List, RError, RStops, Unsupported, as_value
from rlike.values.conditions import is_internal
from rlike.values.inputs import as_flag
from rlike.values.interop.from_python import is_foreign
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


class _UnknownCall(Language):
    """A call that R would make on its own account, such as that of `stop`. It can be kept, but not read."""

    r_type, r_class = "language", ("call",)

    def __init__(self) -> None:
        self.attributes = {}

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name)

    @property
    def node(self) -> Node:  # type: ignore[override]
        raise Unsupported("this sys.call(-1) is a call inside R's own functions, which rlike does not make")


def sys_call(of_caller: bool = False) -> Language | None:
    """The call of the running function as it was written, or R's `sys.call(-1)`: that of its caller."""
    frame = _wrapper_frame()
    if not of_caller:
        return _call_in(frame)
    caller = frame.f_back
    if caller is None or is_internal(caller) or not _is_whole_statement(caller):
        return _UnknownCall()
    if caller.f_locals is caller.f_globals:
        return None
    return _call_in(caller.f_back) if caller.f_back and caller.f_back.f_code is WRAPPER else _UnknownCall()


def _is_whole_statement(frame: FrameType) -> bool:
    """Whether the running call is no argument of another, which in R would have begun already."""
    import executing

    outer = getattr(executing.Source.executing(frame).node, "parent", None)
    while isinstance(outer, ast.Call) and getattr(outer.func, "id", "") in ("as_returned", "invisibly"):
        outer = getattr(outer, "parent", None)
    is_watched, part = False, outer
    while part is not None and not isinstance(part, ast.FunctionDef):
        is_watched, part = is_watched or isinstance(part, ast.With), getattr(part, "parent", None)
    return isinstance(outer, ast.Expr | ast.Assign | ast.Return) and not is_watched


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


def argument_text(parameter: str, one_line: bool = False) -> Any:
    """R's `deparse(substitute(parameter))`, which is several strings for long code, or `deparse1` of it."""
    text = _matched(_wrapper_frame())[0].get(parameter, "")
    if len(text) < PRINT_WIDTH and "\n" not in text and "`" not in text:
        return text
    return (deparse1 if one_line else deparse)(from_node(or_verbatim(text)))


def substituted(template: str, /, *replaced: str, **others: Any) -> Any:
    """R's `substitute(template)` in a function. `others` are for names with no argument, or `replaced`."""
    frame = _wrapper_frame()
    bound, dots = _matched(frame)
    given = others | {
        name: from_node(or_verbatim(text)) for name, text in bound.items() if name not in replaced
    }
    if template == "...()":
        names = [name for name, _ in dots]
        return List((from_node(or_verbatim(text)) for _, text in dots), names if any(names) else None)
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
    given = _wrapper_frame().f_locals
    matcher: Matcher = given["matcher"]
    subject = object
    if subject is MISSING:
        bound, others = matcher.bind(as_pairs(given["args"], given["kwargs"]), generic)
        candidates = [bound[name] for name in matcher.positional[:1] if name in bound]
        subject = unwrapped([*candidates, *(x for _, x in others), *bound.values(), None][0])
        subject = as_value(subject, copy=False) if is_foreign(subject) else subject
    found = users_method(generic, subject)
    if found is None and object is not MISSING:
        raise RStops(f"no applicable method for '{generic}'")
    result = with_same_arguments(found or functools.partial(use_method, generic))
    if found is None and getattr(getattr(library.find(generic), "r_export", None), "invisible", False):
        hidden[0] = result
    return result
