"""attach() and detach(): data whose columns R code sees as variables."""

from __future__ import annotations

from typing import Any

from rlike.language import export
from rlike.language.call_sites import argument_text
from rlike.language.python_scopes import search_path
from rlike.values import List, RError, RStops, as_value
from rlike.values.conditions import callers_frame
from rlike.values.inputs import as_text


@export(invisible=True, quoting=True)
def attach(what: Any, name: Any = None) -> None:
    """Let formulas, `get` and other R code see a copy of the columns of some data. Python's names do not."""
    columns = as_value(what).copy()
    if not isinstance(columns, List):
        raise RError("attach() needs a data frame or a list")
    label = argument_text("what") if name is None else as_text(name, "name")
    search_path(callers_frame().f_globals).insert(0, (label, columns))


@export(invisible=True)
def detach(name: Any = None) -> None:
    """Undo the `attach` of the data with this name, or the latest."""
    path, label = search_path(callers_frame().f_globals), None if name is None else as_text(name, "name")
    found = [at for at, (own, _) in enumerate(path) if own and label in (own, None)]
    if not found and label is not None:
        raise RStops(f"'{label}' is not attached")
    if found:
        del path[found[0]]
