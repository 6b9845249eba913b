"""What the library has under each R name."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

from rlike.language import dispatch, index, operators
from rlike.language.declarations import Export
from rlike.language.index import PUBLIC
from rlike.values.spelling import python_name
from rlike.values.types import hooks

_INFIX = {"%in%": "is_element", "%o%": "outer", "%x%": "kronecker"}
_OURS_ALONE = ("operate", "render", "formatted", "crosscheck", "method")
_HIDING_STATS = frozenset(("dplyr", "tidyverse", "tidymodels", "mosaic"))
_BASIC_CLASSES = ("default", "data.frame", "factor", "table", "formula", "matrix", "character", "numeric")


def python_name_of(r_name: str, packages: Sequence[str] = ()) -> str | None:
    """The public name for an R name. Where several packages have it, the first of `packages` wins."""
    if r_name in ("filter", "lag") and not _HIDING_STATS.isdisjoint(packages):
        return None
    if stated := index.PYTHON_NAMES.get(r_name):
        chosen = [stated[package] for package in packages if package in stated]
        usual = python_name(r_name)
        if chosen or _stated_r_name(usual) is not None or not _is_public(usual):
            return chosen[0] if chosen else usual if usual in stated.values() else next(iter(stated.values()))
        return usual
    name = _INFIX.get(r_name) or python_name(r_name)
    if not _is_public(name) or name in _OURS_ALONE or _stated_r_name(name) not in (None, r_name):
        return None
    return name


def _is_public(name: str) -> bool:
    return name in PUBLIC._MODULE_OF


@functools.cache
def _stated_r_name(name: str) -> str | None:
    return next((r_name for r_name, stated in index.PYTHON_NAMES.items() if name in stated.values()), None)


def find(r_name: str, packages: Sequence[str] = ()) -> Any:
    """The library's function, method, constant or data set of an R name, or else None."""
    if r_name in operators.FUNCTIONS:
        return operators.FUNCTIONS[r_name]
    name = python_name_of(r_name, packages)
    if name is None:
        return _method_named(r_name)
    found = getattr(PUBLIC, name)
    declared = getattr(found, "r_export", None)
    # The spelling must be R's own: readr's read_csv is not read.csv.
    is_other = declared is not None and declared.r_name != r_name and "_" in r_name
    return None if is_other or isinstance(found, type) else found


def _method_named(name: str) -> Any:
    for generic, r_class in dispatch.splits(name):
        if r_class in _BASIC_CLASSES or r_class in index.METHOD_MODULES.get(generic, ()):
            declared = getattr(find(generic), "r_export", None)
            if generic in operators.FUNCTIONS or generic == "print" or (declared and declared.methods):
                found: Any = functools.partial(dispatch.call_method, generic, r_class)
                found.r_export = Export(name, invisible=bool(declared and declared.invisible))
                return found
    return None


hooks.find_in_library = find
