"""What a kernel has no rule for, it asks of the library, as the translation would.

That serves for any operator, subscript or function that has no effect but on the random stream. A warning
stops the kernel. The kind of each result is learnt from running it, so that the rules can take over again.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Hashable
from typing import Any

import rlike
from rlike.port import runtime
from rlike.port.loops import terms
from rlike.port.loops.blocks import STOP
from rlike.port.loops.rules import labels
from rlike.port.loops.script import has_no_methods
from rlike.port.loops.surroundings import Lessons, Outside
from rlike.port.loops.terms import UNSET, Boxed, Layout, Refused, Tag, Term, Unreached
from rlike.port.loops.writer import MOST_COPIED, Writer
from rlike.values import DataFrame
from rlike.values.interop.from_python import held

Operand = Term | Boxed | Outside

_PURE_MODULES = (
    "rlike.base.vectors.", "rlike.base.linalg.", "rlike.base.text.", "rlike.base.frames.",
    "rlike.base.apply.", "rlike.base.programming.operators", "rlike.stats.", "rlike.clustering.dist",
)  # fmt: skip
# These look behind the stream's numbers, or at who calls them.
_IMPURE = ("RNGkind", "random_seed", "data_frame", "as_data_frame")
_PURE_RUNTIME = (
    runtime.divide, runtime.power, runtime.negative, runtime.colon, runtime.boxed, runtime.subscriptable,
    runtime.copy_of, runtime.as_value, runtime.assignable, runtime.listed, runtime.or_empty,
    rlike.Integer,
)  # fmt: skip


def is_pure(function: Any) -> bool:
    """Whether its result is all that it makes, given what it `calls` and `draws`."""
    if not (declared := getattr(function, "r_export", None)):
        return function in _PURE_RUNTIME
    return (
        function.__module__.startswith(_PURE_MODULES)
        and function.__name__ not in _IMPURE
        and not (declared.prints or declared.quotes or declared.lazy)
        # A test reads variables only through a formula, and a kernel has none.
        and (not declared.scoped or ".inference." in function.__module__)
    )


def boxed(out: Writer, x: Operand) -> str:
    """Code for the value as the library holds it."""
    if isinstance(x, Boxed):
        return x.code
    if x in out.originals:
        return out.originals[x]
    if isinstance(x, Outside):
        value = out.outside(x.path)
        if x.changed_fields or (callable(value) and not (is_pure(value) and not takes_function(value))):
            raise Refused
        if not x.is_changed:
            return out.object(x.path)
        if terms.layout_of(value) is None:
            out.changed(*{out.object(x.path)}.difference(out.versions))
            name = out.let(out.object(x.path))
            out.changing_frames.update([name] * isinstance(value, DataFrame))
            return name
        x = out.loaded(x.path, x.is_changed)
    return out.let(copied(out, x))


def copied(out: Writer, x: Operand) -> str:
    """Code for such a value that nothing else holds."""
    if not isinstance(x, Term):
        return f"{out.python(held)}({boxed(out, x)})"
    if x.may_change:
        out.require(f"{x.code}.size <= {MOST_COPIED}")
    make, code = (terms.from_array, x.code) if x.rank else (terms.from_number, out.known(x))
    return f"{out.python(make)}({', '.join((code, str(x.tag), *x.labels))})"


def takes_function(function: Any) -> bool:
    return hasattr(function, "r_export") and bool(function.r_export.calls)


def evaluated(out: Writer, code: str, draws: bool = False) -> Term | Boxed:
    """The value of some code on boxed operands."""
    use_library(out)
    # While we held a column's storage, each assignment into the frame would have to copy it.
    may_hold = out.changing_frames.isdisjoint(re.findall(r"\w+", code))
    return narrowed(out, out.drawn(code) if draws else out.let(code), may_hold)


def use_library(out: Writer) -> None:
    if not has_no_methods():
        raise Refused
    out.calls_library, out.is_compilable = True, False


def narrowed(out: Writer, code: str, may_hold: bool = True) -> Term | Boxed:
    """A boxed value as a number or an array, if this expression has always given one of a kind."""
    observe = f"{out.python(functools.partial(_observe, out.lessons, out.site))}({code})"
    if out.site not in out.lessons.kinds:
        out.emit(observe, STOP)
        out.is_learning = True
        raise Unreached
    if (kind := out.lessons.kinds[out.site]) is None:
        raise Refused
    (tag, layout), otherwise = kind, f"{observe}; {STOP}"
    if tag != UNSET:
        has_name = bool(layout and layout.labelled[0])
        pair = out.let(f"{out.python(terms.as_number)}({code}, {has_name})")
        out.require(f"{pair}[1] >= 0", otherwise)
        number = Term(out.let(f"{pair}[0]"), Tag(0, f"{pair}[1]"))
        return labels.on(number, f"getattr({code}, 'r_names', None)") if has_name else number
    out.require(f"{out.python(terms.is_data)}({code})", otherwise)
    if layout is None or not may_hold:
        return Boxed(code)
    # If it only goes back to the library, it is never unpacked.
    data = out.offer(f"{out.python(functools.partial(_storage_of, out.lessons, out.site, layout))}({code})")
    axes = [f"{out.python(terms.labels_of)}({code})[{axis}]" for axis in range(len(layout.labelled))]
    found = [each if is_labelled else labels.NONE for each, is_labelled in zip(axes, layout.labelled)]
    array = labels.on(Term(data, Tag(layout.tag), len(axes)), *found)
    if not layout.is_plain:
        return Boxed(code, bare=array)
    out.originals[array] = code
    return array


def _storage_of(lessons: Lessons, site: Hashable, expected: Layout, x: Any) -> Any:
    if (layout := terms.layout_of(x)) is expected or _shared(layout, expected) == expected:
        return terms.as_array(x.data)
    _observe(lessons, site, x)
    raise Refused


@functools.cache
def _shared(a: Layout | None, b: Layout | None) -> Layout | None:
    if not (a and b) or (a.tag, len(a.labelled)) != (b.tag, len(b.labelled)):
        return None
    return terms.one_layout(a.tag, tuple(map(max, a.labelled, b.labelled)), a.is_plain and b.is_plain)


def _observe(lessons: Lessons, site: Hashable, x: Any) -> None:
    """Widen what is known of an expression, to take in this value. A number and an array may be one thing."""
    tag, layout = terms.as_number(x, may_have_name=True)[1], terms.layout_of(x)
    old_tag, old = lessons.kinds.get(site) or (tag, layout)
    if tag != UNSET and old_tag != UNSET:
        kind: Any = 0, max(old, layout, key=lambda each: bool(each and each.labelled[0]))
    else:
        kind = (UNSET, _shared(old, layout)) if terms.is_data(x) else None
    if lessons.kinds.get(site, ()) != kind:
        lessons.kinds[site] = kind
        lessons.count += 1
