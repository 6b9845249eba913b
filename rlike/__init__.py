"""R's multivariate statistics in Python: R's numbers, R's printout and R's pictures, with no R.

Every public name loads its module on first use. `__init__.pyi` says which module that is, for this
file and for editors alike.
"""

import builtins as _builtins
import copyreg as _copyreg
import gc as _gc
import importlib as _importlib
import os as _os
import sys as _sys
import types as _types

with open(_os.path.join(_os.path.dirname(__file__), "__init__.pyi"), encoding="utf-8") as _stub:
    _MODULE_OF = {words[3]: words[1] for words in map(str.split, _stub) if words[:1] == ["from"]}

__version__ = "0.1.0"
# Programs import these from the standard library, or use them for their own values, so `*` leaves them alone.
_BY_NAME_ONLY = (
    "cycle", "date", "end", "fractions", "frequency", "gc", "load_ipython_extension", "readline", "start",
    "stderr", "stdin", "stdout", "time", "unlink", "warnings", "window",
)  # fmt: skip
__all__ = [name for name in _MODULE_OF if not hasattr(_builtins, name) and name not in _BY_NAME_ONLY]
# A program that has frozen objects of its own has more than this, and they must stay so.
_FROZEN_BY_PYTHON = 1000


def _load(module):
    """Nothing that an import makes is garbage, so the collector waits meanwhile."""
    was_collecting = _gc.isenabled()
    _gc.disable()
    try:
        return _importlib.import_module(module, __name__)
    finally:
        # What a module makes lasts. Moving it to the oldest generation spares two searches for garbage.
        if was_collecting and _gc.get_count()[0] > 10_000 and _gc.get_freeze_count() <= _FROZEN_BY_PYTHON:
            _gc.freeze()
            _gc.unfreeze()
        if was_collecting:
            _gc.enable()


def _data_set(name):
    """The data sets that `*` leaves out are found by name. Python also asks for submodules not yet loaded."""
    place = _os.path.join(__path__[0], name)
    is_module = name.startswith("_") or _os.path.exists(place) or _os.path.exists(place + ".py")
    if not is_module and (entry := _importlib.import_module("rlike.base.datasets.catalogue").find(name)):
        return entry.value()
    raise AttributeError(f"module 'rlike' has no attribute '{name}'")


class _Package(_types.ModuleType):
    def __getattr__(self, name):
        if name not in _MODULE_OF:
            return _data_set(name)
        found = getattr(_load(_MODULE_OF[name]), name)
        # Each user of a data set gets a copy, so that assigning to one leaves the original alone.
        if isinstance(found, _Value):
            return found.copy()
        self.__dict__[name] = found
        return found

    def __setattr__(self, name, value):
        # numeric, density and crosscheck are subpackages too, but users mean the functions.
        if not (name in _MODULE_OF and isinstance(value, _types.ModuleType)):
            super().__setattr__(name, value)

    def __dir__(self):
        return sorted(_MODULE_OF)


_sys.modules[__name__].__class__ = _Package
# joblib sends a function to its workers with the modules it uses, and knows only plain modules.
_copyreg.pickle(_Package, lambda package: (_importlib.import_module, (package.__name__,)))
_Value = _load(".values").Value
_load(".printing")
