"""SciPy's compiled routines, without the fifth of a second that importing their packages takes.

`scipy.linalg` and `scipy.special` spend that on array-API support, which a call of LAPACK or of a ufunc does
not need. So the extension module is loaded alone. It is private to SciPy: whatever goes wrong there, or is
missing, the public module serves instead, with the very same routines.
"""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import sys
import threading
from typing import Any

_PACKAGES = ("scipy.integrate", "scipy.linalg", "scipy.special")
# Where a public function only passes its arguments on. `zeta` is Hurwitz's, of two.
_INNER_NAMES = {"zeta": "_zeta"}


class Routines:
    """The attributes of a public module of SciPy, each loaded on first use."""

    def __init__(self, public: str, extension: str) -> None:
        self._public, self._extension = public, extension

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = getattr(alone(self._extension), _INNER_NAMES.get(name, name), None)
        vars(self)[name] = found or getattr(importlib.import_module(self._public), name)
        return vars(self)[name]


_loaded: dict[str, Any] = {}


def alone(extension: str) -> Any:
    """An extension module, imported while empty modules stand in for the packages. None if it cannot be."""
    # Another thread might import a stand-in.
    if extension in _loaded or threading.active_count() > 1 or any(map(sys.modules.get, _PACKAGES)):
        return _loaded.get(extension)
    specs: list[Any] = [importlib.util.find_spec(package) for package in _PACKAGES]
    _loaded[extension] = None
    try:
        sys.modules.update({spec.name: importlib.util.module_from_spec(spec) for spec in specs})
        with contextlib.suppress(Exception):
            _loaded[extension] = importlib.import_module(extension)
    finally:
        # A later import of the packages then runs as if this had not.
        for name in [name for name in sys.modules if name.startswith(_PACKAGES)]:
            del sys.modules[name]
    return _loaded[extension]


blas = Routines("scipy.linalg.blas", "scipy.linalg._fblas")
lapack = Routines("scipy.linalg.lapack", "scipy.linalg._flapack")
special = Routines("scipy.special", "scipy.special._ufuncs")
