"""Variables that the script does not name in its own text: attached, loaded, sourced or computed ones."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rlike.base.programming.variables import as_environment
from rlike.language.environments import ABSENT
from rlike.language.matching import MISSING
from rlike.language.python_scopes import own_environment, search_path
from rlike.port.runtime.session import ATTACHED
from rlike.values import List, Unsupported, Vector
from rlike.values.conditions import callers_frame
from rlike.values.interop.from_python import held
from rlike.values.spelling import python_name
from rlike.values.types import storage


def caller_globals() -> dict[str, Any]:
    """The workspace of the script that is running."""
    workspace: dict[str, Any] = callers_frame().f_globals
    return workspace


def _search_path() -> list[tuple[str, List]]:
    return search_path(caller_globals())


def has_attached_data(workspace: Mapping[str, Any]) -> bool:
    return bool(search_path(dict(workspace)))


def search() -> Vector:
    """The workspace, the attached data and the packages, in the order that R looks in them."""
    packages = [f"package:{name}" for name in ATTACHED]
    labels = [label for label, _ in _search_path() if label]
    return Vector(storage.strings([".GlobalEnv", *labels, *packages[:-1], "Autoloads", packages[-1]]))


def attached_columns() -> Any:
    """The data attached last, for a formula."""
    return _search_path()[0][1] if _search_path() else None


def _is_import(name: str, value: Any) -> bool:
    """Whether a global is only the port's import of a library function."""
    return (
        callable(value)
        and getattr(value, "__name__", "") == name
        and str(value.__module__).startswith("rlike.")
    )


def _look_up(name: str) -> Any:
    own = python_name(name)
    value = caller_globals().get(own, ABSENT)
    if value is not ABSENT and not _is_import(own, value):
        return value
    columns = (
        column for _, data in _search_path() for label, column in data.named_elements() if label == name
    )
    return next(columns, ABSENT)


def find_variable(name: str, otherwise: Any = ABSENT) -> Any:
    """A variable that was loaded, sourced or attached; else the library's `otherwise`."""
    found = _look_up(name)
    if found is ABSENT and otherwise is ABSENT:
        raise Unsupported(
            f"'{name}' is not among the variables attached, loaded or sourced, and rlike has none"
        )
    return otherwise if found is ABSENT else found


def inherited(name: str) -> Any:
    """A copy of a global, to start a function's own variable of the same name."""
    found = _look_up(name)
    return MISSING if found is ABSENT else held(found)


def imported_names(workspace: Mapping[str, Any]) -> list[str]:
    return [name for name, value in workspace.items() if _is_import(name, value)]


def load(file: Any, envir: Any = None, verbose: Any = False) -> Vector:
    """R's load, which here leaves the script's imports alone."""
    from rlike.base.io.rds_rdata import saved_variables

    loaded = saved_variables(file, verbose)
    scope = own_environment() if envir is None else as_environment(envir)
    for name, value in loaded.items():
        scope.set_variable(name, value)
    return Vector(storage.strings(loaded))


def forget(*names: str) -> None:
    """Remove those of some variables that exist."""
    scope = own_environment()
    for name in names:
        if scope.own_variable(name) is not ABSENT:
            scope.remove_variable(name)
