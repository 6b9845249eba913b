"""A compact display of what a value is made of."""

from __future__ import annotations

import builtins
import contextlib
import inspect
import io
import itertools
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from rlike.base.programming.function_parts import args
from rlike.base.text.arguments import words_of
from rlike.base.text.formatting import digits_or_none, format
from rlike.base.text.pasting import single_quoted
from rlike.language import export
from rlike.language.code import Formula, Language
from rlike.language.dispatch import users_method
from rlike.language.environments import Environment
from rlike.numeric.vectors.rounding import round_significant
from rlike.printing.cells import cells, display_width, padded
from rlike.values import Array, DataFrame, Factor, List, Value, Vector, as_value
from rlike.values.inputs import as_count, as_flag, as_number, as_text
from rlike.values.interop.from_python import is_foreign
from rlike.values.settings import settings
from rlike.values.times.classes import Duration, Moment
from rlike.values.types import storage
from rlike.values.types.integer64 import Integer64
from rlike.values.types.scalars import SCALARS
from rlike.values.types.tibble import Tibble

_TYPE_NAMES = {"logical": "logi", "integer": "int", "double": "num", "complex": "cplx", "character": "chr"}
# How many elements are shown for each unit of vec_len.
_SHARES = {"logical": 1.5, "integer": 2.5, "double": 1.25, "complex": 0.75}
_ROOM_FOR_LEVELS = 13


class _Style(NamedTuple):
    """`vec_len` is None where text may fill the line, and `give_length` where the caller did not say."""

    max_level: float
    vec_len: float | None
    digits: int
    nchar_max: int
    give_attr: bool
    give_head: bool
    give_length: bool | None
    width: int
    list_len: int
    comp_str: builtins.str
    no_list: bool
    indent: builtins.str = " "
    level: int = 0

    def inner(self) -> _Style:
        vec_len = 4 if self.vec_len is None else self.vec_len
        return self._replace(
            vec_len=vec_len, indent=self.indent + " ..", level=self.level + 1, comp_str="$ ", no_list=False
        )


@export(invisible=True, generic=True, traits=("shows code",))
def str(
    object: Any, max_level: Any = None, vec_len: Any = None, digits_d: Any = 3, nchar_max: Any = 128,
    give_attr: Any = True, give_head: Any = True, give_length: Any = None, width: Any = None,
    comp_str: Any = "$ ", no_list: Any = False, list_len: Any = 99,
) -> None:  # fmt: skip
    """Print the type, size and first elements of a value and of each of its parts.

    >>> rlike.str(c(a=1.5, b=2))
     Named num [1:2] 1.5 2
     - attr(*, "names")= chr [1:2] "a" "b"
    """
    is_unlimited = words_of(max_level) in ([], ["NA"])
    style = _Style(
        np.inf if is_unlimited else as_number(max_level, "max_level"),
        None if vec_len is None else min(as_count(vec_len, "vec_len"), storage.LARGEST_INTEGER),
        digits_or_none(digits_d) or settings["digits"],
        as_count(nchar_max, "nchar_max"),
        as_flag(give_attr, "give_attr"),
        as_flag(give_head, "give_head"),
        None if give_length is None else as_flag(give_length, "give_length"),
        settings["width"] if width is None else as_count(width, "width"),
        as_count(list_len, "list_len"),
        as_text(comp_str, "comp_str"),
        as_flag(no_list, "no_list"),
    )
    sys.stdout.write("".join(_structure(object, style)))


def _structure(x: Any, style: _Style) -> Iterator[builtins.str]:
    if isinstance(x, Language | Environment) or not (isinstance(x, (Value, *SCALARS)) or is_foreign(x)):
        yield _other(x) + "\n"
        if isinstance(x, Formula):
            # R indents these one step further than the attributes of data.
            yield from _listed(
                {".Environment": x.scope} if "terms" not in x.r_class else x.attributes, style.inner()
            )
        return
    value = as_value(x, copy=False)
    if isinstance(value, Moment) and len(value):
        yield _moment(value, style) + "\n"
        return
    if isinstance(value, Vector):
        yield (_factor(value, style) if isinstance(value, Factor) else _vector(value, style)) + "\n"
    else:
        assert isinstance(value, List)
        yield from _list(value, style)
    yield from _listed(_attributes(value), style)


def _part(x: Any, style: _Style) -> Iterator[builtins.str]:
    if (own := users_method("str", x)) is None:
        yield from _structure(x, style)
        return
    with contextlib.redirect_stdout(io.StringIO()) as output:
        own(x)
    yield output.getvalue()


def _listed(attributes: dict[builtins.str, Any], style: _Style) -> Iterator[builtins.str]:
    for name, attribute in attributes.items() if style.give_attr else ():
        yield f'{style.indent}- attr(*, "{name}")='
        yield from _structure(attribute, style.inner()._replace(give_length=style.give_length))


def _other(x: Any) -> builtins.str:
    if x is None:
        return " NULL"
    if isinstance(x, Language):
        classes = f"Class{'es' * (len(x.r_class) > 1)} {', '.join(map(repr, x.r_class))} "
        return f"{classes if isinstance(x, Formula) else ''} {x.r_type} {x.text()}"
    if isinstance(x, Environment):
        return f"<environment: {x.printed_name()}> "
    if inspect.isfunction(x) or hasattr(x, "r_definition"):
        return repr(args(x)).removesuffix("NULL").rstrip().replace("function(", "function (", 1) + "  "
    return f" {type(x).__name__} {x!r}"


def _attributes(x: Value) -> dict[builtins.str, Any]:
    """Those that the first line does not cover."""
    shown: dict[builtins.str, Any] = {}
    if isinstance(x, Array) and x.has_dimnames:
        labels = [None if labels is None else Vector(labels) for labels in x.dimnames]
        shown["dimnames"] = List(labels, x.axis_names)
    if isinstance(x, Vector) and x.r_names is not None and not (isinstance(x, Array) and x.ndim == 1):
        shown["names"] = Vector(x.r_names)
    shown |= {name: value for name, value in x.attributes.items() if name != "class"}
    if "ts" in x.r_class:
        shown.pop("tsp", None)
    if isinstance(x, List) and not isinstance(x, DataFrame) and x.explicit_class:
        shown["class"] = as_value(x.r_class)
    return shown


def _list(x: List, style: _Style) -> Iterator[builtins.str]:
    inner = style.inner()
    if isinstance(x, Tibble):
        yield f"tibble [{x.n_rows:,} × {len(x):,}] (S3: {'/'.join(x.r_class)})\n"
    elif isinstance(x, DataFrame):
        ending = "s" * (len(x) != 1) + ":" * bool(len(x))
        others = ", ".join(single_quoted(name) for name in x.r_class if name != "data.frame")
        yield f"Classes {others} and " * bool(others)
        yield f"'data.frame':\t{x.n_rows} obs. of  {len(x)} variable{ending}\n"
        inner = inner._replace(give_length=bool(style.give_length))
    elif not len(x):
        yield " list()\n" if x.r_names is None else " Named list()\n"
    else:
        yield "" if style.no_list else f"List of {len(x)}\n"
        inner = inner._replace(
            give_length=style.give_head if style.give_length is None else style.give_length
        )
    if style.level >= style.max_level:
        return
    names = padded(["NA" if name is None else name for name, _ in x.named_elements()], "left")
    for name, element in zip(names[: style.list_len], x):
        yield f"{style.indent}{style.comp_str}{name}:"
        yield from _part(element, inner)
    if len(x) > style.list_len:
        yield f"{style.indent} [list output truncated]\n"


def _extent(x: Vector, style: _Style) -> builtins.str:
    """What follows the type: the dimensions or the length."""
    if isinstance(x, Array):
        ranges = ", ".join(f"1:{n}" if n > 1 else "1" if n else "0 " for n in x.shape)
        return f"{' ' * bool(len(x))}[{ranges}{'(1d)' * (x.ndim == 1)}]"
    if style.give_length is False:
        return " " * (len(x) > 1)
    return f" [1:{len(x)}]" if len(x) > 1 else "" if len(x) else "(0)"


def _ids(x: Integer64, style: _Style) -> builtins.str:
    n_shown = 2 * int(style.vec_len or 4)
    extent = " " if style.give_length is False else f" [1:{len(x)}]"
    texts = ["NA" if text is None else text for text in x.texts()[:n_shown]]
    return f"integer64{extent} " * style.give_head + " ".join(texts) + " ..." * (len(x) > n_shown) + " "


def _vector(x: Vector, style: _Style) -> builtins.str:
    if isinstance(x, Integer64):
        return _ids(x, style)
    r_class = f"'{x.r_class[0]}' " if x.explicit_class else ""
    kind = "Named " * (x.r_names is not None and not isinstance(x, Array)) + _TYPE_NAMES[x.r_type]
    head = f" {r_class}{kind}{_extent(x, style)} "
    if "ts" in x.r_class and "tsp" in x.attributes:
        first, last = (
            words_of(format(time, digits=style.digits))[0] for time in list(x.attributes["tsp"])[:2]
        )
        head = f" Time-Series{_extent(x, style)} from {first} to {last}: "
    if x.r_type == "character":
        return head * style.give_head + _strings(x, style, len(head))
    if isinstance(x, Duration):
        n_shown = int(style.vec_len or 4)
        return head * style.give_head + " ".join(words_of(x)[:n_shown]) + " ..." * (len(x) > n_shown)
    return head * style.give_head + _numbers(x, style)


def _moment(x: Moment, style: _Style) -> builtins.str:
    head = f" {x.r_class[0]}{f'[1:{len(x)}]' * (style.give_length is not False)}, format: "
    texts = format(x.take(np.arange(min(len(x), style.width))))
    return head + _strings(texts, style._replace(vec_len=2) if style.level else style, 0)


def _strings(x: Vector, style: _Style, used: int) -> builtins.str:
    first = x.flat[: max(style.width, int(style.vec_len or 0))]
    if style.vec_len is None:
        ends = np.cumsum([3 + display_width("NA" if text is None else text) for text in first])
        n_shown = max(int((ends < style.width - 3 - used).sum()), 1)
    else:
        n_shown = int(style.vec_len)
    shown = [_cut(cell, style.nchar_max) for cell in cells(first[:n_shown], quote=True)]
    return " ".join(shown) + " ..." * (len(x) > n_shown)


def _cut(quoted: builtins.str, limit: int) -> builtins.str:
    mark = '"| __truncated__'
    if display_width(quoted) <= limit:
        return quoted
    ends = itertools.accumulate(map(display_width, quoted[:limit]))
    return quoted[: max(sum(end <= limit - len(mark) for end in ends), 1)] + mark


def _numbers(x: Vector, style: _Style) -> builtins.str:
    vec_len = 4 if style.vec_len is None else style.vec_len
    n_shown = round(vec_len * _SHARES[x.r_type])
    if x.r_type == "double" and _are_short(x.flat[: round(vec_len * _SHARES["integer"])], style.digits):
        n_shown = round(vec_len * _SHARES["integer"])
    first = Vector(x.flat[:n_shown])
    shown = words_of(format(first, trim=True, digits=style.digits, drop0trailing=True))
    return " ".join(shown) + " ..." * (len(x) > n_shown)


def _are_short(numbers: Any, digits: int) -> bool:
    """Whether the digits shown are all that the numbers have, so that there is room for more of them."""
    sizes = np.abs(numbers[~np.isnan(numbers) & (numbers != 0)])
    if not ((sizes > 1e-10) & (sizes < 1e10)).all():
        return False
    return bool((np.abs(sizes - round_significant(sizes, np.array(digits))) <= 9e-16 * sizes).all())


def _factor(x: Factor, style: _Style) -> builtins.str:
    n_levels, separator = len(x.levels), "<" if x.ordered else ","
    first = cells(x.levels[:_ROOM_FOR_LEVELS], quote=True)
    ends = itertools.accumulate(1 + display_width(level) for level in first)
    n_shown = min(sum(end <= _ROOM_FOR_LEVELS for end in ends) + 1, n_levels)
    levels = separator.join(
        [_cut(level, style.nchar_max) for level in first[:n_shown]] + [".."] * (n_shown < n_levels)
    )
    kind = "Ord.factor" if x.ordered else "Factor"
    head = f" {kind} w/ {n_levels} level{'s' * (n_levels != 1)}{' ' * bool(n_levels)}{levels}: "
    return head * style.give_head + _numbers(Vector(x.data), style)
