"""What scripts ask of the machine and of R's session before they begin."""

from __future__ import annotations

import gc as collector
import getpass
import os
import platform
import re
import sys
import time
from typing import Any

import numpy as np

from rlike.base.text.pasting import single_quoted
from rlike.language import export, method
from rlike.language.generics import render
from rlike.language.matching import dots
from rlike.values import Classed, List, RError, Vector, as_atomic, warn
from rlike.values.inputs import as_choice, as_text, as_texts, refuse_arguments
from rlike.values.interop.from_python import unboxed
from rlike.values.types import storage

EXPORTED = ("R_version", "R_version_string", "_Platform")

_FOLLOWED = "4.5.3"
_LOCALE = "C.UTF-8"
_CATEGORIES = ("LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MONETARY", "LC_NUMERIC", "LC_TIME", "LC_MESSAGES")
_ORDERS = {"<": (-1,), "<=": (-1, 0), "==": (0,), "!=": (-1, 1), ">=": (0, 1), ">": (1,)}

R_version_string = Vector(storage.strings([f"rlike, following R version {_FOLLOWED}"]))
R_version = List({"major": _FOLLOWED[0], "minor": _FOLLOWED[2:], "version.string": R_version_string})
_Platform = List(
    {
        "OS.type": "windows" if os.name == "nt" else "unix",
        "file.sep": "/",
        "endian": sys.byteorder,
        "path.sep": os.pathsep,
    }
)


class Version(Classed):
    """Version numbers, which compare part by part."""

    @property
    def r_class(self) -> tuple[str, ...]:
        return ("numeric_version",)

    def operate(self, symbol: str, x: Vector, y: Vector) -> Vector:
        if symbol not in _ORDERS:
            return super().operate(symbol, x, y)
        own, other = (_parts(as_text(Vector(each.texts()), "version")) for each in (x, y))
        return Vector(np.array([(own > other) - (own < other) in _ORDERS[symbol]]))


def _parts(version: str) -> list[int]:
    if not re.fullmatch(r"\d{1,9}([.-]\d{1,9})*", version):
        raise RError(f"{version!r} is not a version number")
    return [int(part) for part in re.split("[.-]", re.sub(r"([.-]0+)+$", "", version))]


@method(render, Version, "numeric_version")
def _render_version(x: Version) -> str:
    return f"[1] {' '.join(map(single_quoted, x.texts()))}\n"


@export
def getRversion() -> Version:
    """The version of R that rlike follows.

    >>> getRversion() >= "3.10.1"
    [1] TRUE
    """
    return Version(storage.strings([_FOLLOWED]))


@export(invisible=True)
def gc(verbose: bool = False, reset: bool = False, full: bool = True) -> None:
    """Free the memory that nothing uses. R's table of memory, which `reset` concerns, is not given."""
    refuse_arguments("gc", verbose=verbose)
    collector.collect(2 * full)


@export(invisible=True)
def warnings() -> None:
    """Prints nothing, since each warning is shown when it arises."""


@export(prints=True, returns="text")
def date() -> str:
    """The date and time as text."""
    return time.asctime()


@export(returns="text")
def Sys_info() -> Vector:
    """The names of the operating system, the machine and the user."""
    system = platform.uname()
    found = (system.system, system.release, system.version, system.node, system.machine, getpass.getuser())
    return Vector(storage.strings(found), ("sysname", "release", "version", "nodename", "machine", "user"))


@export(prints=True, returns="text")
def Sys_getenv(x: Any, unset: Any = "") -> Any:
    """Environment variables, with `unset` for each that is not there."""
    names, otherwise = as_texts(x, "x"), as_atomic(unset, "unset").texts()
    if len(otherwise) != 1:
        raise RError("'unset' must be one string, or NA")
    values = storage.strings(os.environ.get(name, otherwise[0]) for name in names)
    return unboxed(Vector(values, names if len(names) > 1 else None), x)


@export(invisible=True, prints=True, labels=True, traits=("ambient",))
def Sys_setenv(*args: Any, **kwargs: Any) -> Vector:
    """Set environment variables by name."""
    given = {name: as_text(as_atomic(value, name).texts(), name) for name, value in dots(args, kwargs)}
    if not all(re.fullmatch("[^=\0]+", name) and "\0" not in value for name, value in given.items()):
        raise RError("each value needs the name of an environment variable")
    os.environ.update(given)
    return Vector(np.ones(len(given), bool))


@export(returns="text")
def Sys_getlocale(category: Any = "LC_ALL") -> str:
    """The one locale that rlike has: UTF-8 text, with English names and a decimal point."""
    as_choice(category, "category", _CATEGORIES)
    return _LOCALE


@export(prints=True, returns="text")
def Sys_setlocale(category: Any = "LC_ALL", locale: Any = "") -> str:
    """The locale cannot change: any but the present one gives a warning and "", as R's failures do."""
    if (wanted := as_text(locale, "locale")) in ("", Sys_getlocale(category)):
        return _LOCALE
    warn(f"the locale cannot be set to {wanted!r}: text is always UTF-8, and dates are in English")
    return ""
