"""Housekeeping. None of it installs or downloads anything."""

from __future__ import annotations

import os
from typing import Any, NoReturn

from rlike.base.io.safe_writing import change_folder
from rlike.base.io.streams import path_of
from rlike.values import Array, Vector, warn
from rlike.values.inputs import as_number, as_text
from rlike.values.types import storage

AT_START = ("stats", "graphics", "grDevices", "utils", "datasets", "methods", "base")
PACKAGES = (
    *AT_START,
    "magrittr",
    "MASS",
    "boot",
    "class",
    "clue",
    "cluster",
    "dbscan",
    "e1071",
    "ellipse",
    "mclust",
    "mvtnorm",
    "readxl",
    "tools",
    "car",
    "lmtest",
    "leaps",
    "corrplot",
    "scatterplot3d",
    "RColorBrewer",
    "knitr",
    "rmarkdown",
    "splines",
    "ks",
    "KernSmooth",
    "nnet",
    "flexclust",
    "ICSNP",
    "biotools",
    "mvnormtest",
)
ATTACHED = list(AT_START)
_BROUGHT = {"car": ("carData",)}


def library(package: Any, *args: Any, **options: Any) -> Vector:
    """Loads nothing, as all that rlike has is always at hand. Gives the packages that R would list."""
    name = as_text(package, "package")
    ATTACHED[:0] = [each for each in (name, *_BROUGHT.get(name, ())) if each not in ATTACHED]
    return Vector(storage.strings(ATTACHED))


def require(package: Any, *args: Any, **options: Any) -> bool:
    """Loads nothing. Tells whether rlike stands in for the package."""
    from rlike.base.datasets import catalogue

    name = as_text(package, "package")
    return name in PACKAGES or bool(catalogue.entries(name))


def install_packages(*args: Any, **options: Any) -> None:
    """Installs nothing."""


def installed_packages(*args: Any, **options: Any) -> Array:
    """The packages that rlike stands in for."""
    return Array(storage.strings(PACKAGES)[:, None], (PACKAGES, ["Package"]))


def interactive() -> bool:
    """False, as under Rscript."""
    return False


def getwd() -> str:
    """The working directory."""
    return os.getcwd().replace(os.sep, "/")


def setwd(dir: Any) -> str:
    """Change the working directory, and give the old one.

    A folder that is not there only warns, but from then on no file that is already here may be changed.
    """
    before = getwd()
    folder = path_of(dir, "dir")
    if not change_folder(folder):
        warn(f"there is no folder {folder!r}, so this one stays, and no file in it is overwritten")
    return before


def quit(save: Any = "default", status: Any = 0) -> NoReturn:
    """End the script. The workspace is never saved."""
    raise SystemExit(int(as_number(status, "status")))
