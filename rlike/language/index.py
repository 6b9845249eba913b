"""What the library holds, known without importing it: the comment lines of `rlike/__init__.pyi`."""

from __future__ import annotations

import importlib
import os
from collections import defaultdict
from typing import Any

PUBLIC: Any = importlib.import_module("rlike")
"""The public names, each loaded on first use. R code can name any function, so here the way leads up."""
PYTHON_NAMES: dict[str, dict[str | None, str]] = defaultdict(dict)
"""For an R name that states its spelling or its package: the Python name in each package."""
METHOD_MODULES: dict[str, dict[str, str]] = defaultdict(dict)
"""For a generic: the module that has its method for each class."""
_CLASSES: dict[str, tuple[str, str]] = {}

with open(
    os.path.join(os.path.dirname(os.path.dirname(__file__)), "__init__.pyi"), encoding="utf-8"
) as _stub:
    for _line in _stub:
        match _line.split() if _line[0] == "#" else None:
            case ["#", "function", _r_name, _package, _name]:
                PYTHON_NAMES[_r_name][None if _package == "-" else _package] = _name
            case ["#", "method", _generic, _class, _module]:
                METHOD_MODULES[_generic][_class] = _module
            case ["#", "class", _class, _module, _name]:
                _CLASSES[_class] = _module, _name


def load(module: str) -> Any:
    return importlib.import_module(module, "rlike")


def class_type(r_class: str) -> type | None:
    """The Python class of the library's results of an R class, if it has one."""
    if r_class not in _CLASSES:
        return None
    module, name = _CLASSES[r_class]
    found: type = getattr(load(module), name)
    return found
