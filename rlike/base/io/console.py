"""print and options."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from rlike.language import export
from rlike.language.dispatch import method_for, users_method
from rlike.language.generics import render
from rlike.language.matching import dots
from rlike.values import Integer, List, RError, RStops, Unsupported, Vector, as_value
from rlike.values.inputs import as_count, as_digits, as_number, as_text
from rlike.values.interop.from_python import held, is_foreign
from rlike.values.settings import settings, using
from rlike.values.spelling import dotted

_RANGES = {"digits": (1, 22), "width": (10, 10000), "max.print": (1, 2**31)}
# These change results or printing in R, so storing another value without effect would mislead.
_FIXED = {"OutDec": "."}
_DEFAULTS = _FIXED | {
    "na.action": "na.omit",
    "contrasts": Vector(np.array(["contr.treatment", "contr.poly"]), ["unordered", "ordered"]),
    "warn": Integer(0),
    "keep.source": False,
    "useFancyQuotes": True,
    "show.signif.stars": True,
    "prompt": "> ",
    "continue": "+ ",
}


@export(invisible=True, traits=("shows code",))
def print(x: Any, digits: Any = None, **options: Any) -> Any:
    """Print one value as R does. Python's own print does too, except that it shows scalars its own way.

    Vectors and matrices take `quote`, `na_print`, `print_gap`, `right`, `max` and `width`; data frames
    `row_names`; tables `zero_print`; factors `max_levels`.

    >>> _ = rlike.print(100000)
    [1] 1e+05
    """
    value = as_value(x) if is_foreign(x) else x
    if own := users_method("print", value):
        return own(value, **options) if digits is None else own(value, digits=digits, **options)
    if (show := getattr(type(value), "_ipython_display_", None)) and type(sys.stdout).__module__.startswith(
        "ipykernel"
    ):
        show(value)
        return x
    matcher = getattr(method_for(render, value), "matcher", None)
    if digits is not None and matcher is not None and "digits" in matcher.names:
        options["digits"], digits = as_digits(digits), None
    with using(digits=None if digits is None else _checked("digits", digits)):
        sys.stdout.write(render(value, **options))
    return x


@export(invisible=True, traits=("shows code",))
def show(object: Any) -> None:
    """Print a value, as typing its name does."""
    print(object)


def _checked(name: str, value: Any) -> Any:
    if name in _RANGES:
        lowest, highest = _RANGES[name]
        if (count := as_count(value, name, lowest)) > highest:
            raise RStops(f"'{name}' must be at most {highest}")
        return count
    if name in _FIXED and value is not None and list(as_value(value)) != list(as_value(_FIXED[name])):
        raise Unsupported(f"options({name}=) is not supported")
    if name == "contrasts" and (as_value(value).r_type, len(as_value(value))) != ("character", 2):
        raise RError("'contrasts' must name two functions: for unordered and for ordered factors")
    return as_number(value, name) if name == "scipen" else held(value)


@export(invisible=True, labels=True, traits=("ambient",), shown_for=("names",))
def options(*values: Any, **changes: Any) -> List:
    """Set `digits`, `width`, `scipen` or `max_print`, and return the old values.

    Any other option is only stored, for `getOption`.
    """
    pairs: list[tuple[str, Any]] = []
    for name, value in dots(values, changes):
        if not name and isinstance(value, List):
            pairs += value.named_elements()
        elif not name:
            pairs.append((as_text(value, "..."), getOption(value)))
        else:
            pairs.append((dotted(name), value))
    before = List(
        {name: getOption(name) for name in [name for name, _ in pairs] or sorted(_DEFAULTS | settings)}
    )
    settings.update({name: _checked(name, value) for name, value in pairs})
    return before


@export(returns="nullable")
def getOption(x: str, default: Any = None) -> Any:
    """The value of one option."""
    value = held((_DEFAULTS | settings).get(as_text(x, "x")))
    return default if value is None else Integer(value) if x in _RANGES else value
