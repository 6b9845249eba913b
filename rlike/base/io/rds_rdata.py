"""R's own binary files. Reading one runs nothing in it."""

from __future__ import annotations

import sys
from collections.abc import MutableMapping
from typing import Any

from rlike.base.io.compression import COMPRESSIONS
from rlike.base.io.serialization.loading import Loader, value_of
from rlike.base.io.serialization.objects import Kind, Stored
from rlike.base.io.serialization.reader import parse
from rlike.base.io.serialization.saving import Saver, stored_form
from rlike.base.io.serialization.writer import serialized
from rlike.base.io.streams import read_bytes, read_text, write_bytes
from rlike.base.text.arguments import words_of
from rlike.language import call_site, export, library
from rlike.language.code import as_code
from rlike.language.environments import ABSENT, Environment
from rlike.language.evaluator import evaluate
from rlike.language.python_scopes import calling_environment, workspace_of
from rlike.syntax.grammar import is_syntactic
from rlike.values import RError, Vector, warn
from rlike.values.conditions import callers_frame
from rlike.values.inputs import as_choice, as_count, as_flag, refuse_arguments
from rlike.values.spelling import python_name
from rlike.values.types import storage


@export(traits=("reads table",))
def readRDS(file: Any) -> Any:
    """The value that `saveRDS` wrote, in R or here, from a path, URL, connection or open binary file."""
    stored, is_workspace = parse(read_bytes(file))
    if is_workspace:
        raise RError("'file' holds named values: use load()")
    return value_of(stored)


def define_all(values: dict[str, Any], envir: Any) -> None:
    """Make variables of values under R's names: in an environment, a dictionary, or the caller's globals."""
    if isinstance(envir, Environment):
        for name, value in values.items():
            envir.set_variable(name, value)
        return
    if not (envir is None or isinstance(envir, MutableMapping)):
        raise RError("'envir' must be an environment or a dictionary")
    variables = {python_name(name): value for name, value in values.items()}
    if len(variables) < len(values) or any(name.startswith("__") for name in variables):
        raise RError(f"the names cannot all be Python variables: {', '.join(values)}")
    (callers_frame().f_globals if envir is None else envir).update(variables)


def _restore_seed(seed: Any) -> None:
    """A whole workspace holds the state of the random stream, and R goes on from there."""
    try:
        library.find("restore.random.seed")(seed)
    except RError as error:
        warn(f"the random stream is not restored from the file: {error}")


def saved_variables(file: Any, verbose: Any = False, restores_seed: bool = True) -> dict[str, Any]:
    """The values in a workspace, under R's names."""
    (stored, is_workspace), loader = parse(read_bytes(file)), Loader()
    if not is_workspace or stored.kind not in (Kind.PAIRLIST, Kind.NULL):
        raise RError("'file' holds one unnamed value: use readRDS()")
    loaded = {name: loader.value(item) for name, item in stored.content or ()}
    if ".Random.seed" in loaded and restores_seed:
        _restore_seed(loaded[".Random.seed"])
    if as_flag(verbose, "verbose"):
        sys.stdout.write("Loading objects:\n" + "".join(f"  {name}\n" for name in loaded))
    return loaded


@export(invisible=True, prints=True)
def load(file: Any, envir: Any = None, verbose: Any = False) -> Vector:
    """Make variables of the values that `save` wrote, and return their R names.

    They go into `envir`, an environment or a dictionary, or else among the caller's globals. In Python a dot
    in a name becomes an underscore.
    """
    loaded = saved_variables(file, verbose, restores_seed=envir is None)
    define_all(loaded, envir)
    return Vector(storage.strings(loaded))


def _write(
    stored: Any, file: Any, is_workspace: bool, version: Any, compress: Any, level: Any = None
) -> None:
    if isinstance(file, str) and not file:
        raise RError("'file' must name a file")
    compression: str | None
    if isinstance(compress, str):
        compression = as_choice(compress, "compress", COMPRESSIONS)
    else:
        compression = "gzip" if as_flag(compress, "compress") else None
    strength = None if level is None else as_count(level, "compression_level", 1, 9)
    try:
        pieces = serialized(
            stored(), 3 if version is None else as_count(version, "version", 2, 3), is_workspace
        )
    except RecursionError:
        raise RError("the value is nested too deeply to be saved") from None
    write_bytes(file, pieces, compression=compression, level=strength)


@export(invisible=True, prints=True, traits=("shows code",))
def saveRDS(
    object: Any, file: Any = "", ascii: bool = False, version: Any = None, compress: Any = True
) -> None:
    """Write one value for `readRDS`, here or in R. `compress` may be "gzip", "bzip2", "xz" or "zstd".

    >>> saveRDS(c(a=1), path := tempfile())
    >>> readRDS(path)
    a
    1
    """
    refuse_arguments("saveRDS", ascii=ascii)
    _write(lambda: stored_form(object), file, False, version, compress)


@export(invisible=True, prints=True, quoting=True, scoped=True)
def save(
    *args: Any, list: Any = None, file: Any = "", ascii: bool = False, version: Any = None,
    envir: Any = None, compress: Any = True, compression_level: Any = None,
) -> None:  # fmt: skip
    """Write variables under their names for `load`, here or in R: `save(x, y, file="both.RData")`.

    They may also be named in quotes, or in `list`.
    """
    refuse_arguments("save", ascii=ascii)
    if not (envir is None or isinstance(envir, Environment)):
        raise RError("'envir' must be an environment")
    scope, saver = envir or calling_environment(), Saver()
    variables = {name: _variable(name, scope) for name in words_of(list)}
    for text, value in zip(call_site().dots(), args):
        if text and is_syntactic(text.replace("_", ".")):
            variables[text] = value if envir is None else _variable(text, scope)
        elif isinstance(value, str):
            variables[value] = _variable(value, scope)
        else:
            raise RError(f"save() takes variables, not {text or 'this value'}: give their names in 'list'")
    _write(
        lambda: Stored(Kind.PAIRLIST, [(name, saver.stored(value)) for name, value in variables.items()]),
        file, True, version, compress, compression_level,
    )  # fmt: skip


def _variable(name: str, scope: Environment) -> Any:
    if (found := scope.look_up(name)) is ABSENT:
        raise RError(f"object '{name}' not found")
    return found


@export(invisible=True, prints=True, scoped=True)
def save_image(file: Any = ".RData", version: Any = None, *, compress: Any = True) -> None:
    """`save` all the global variables."""
    workspace = workspace_of(calling_environment())
    save(list=workspace.own_names(), file=file, version=version, envir=workspace, compress=compress)


@export(scoped=True)
def dget(file: Any) -> Any:
    """The value of the R code that `dput` wrote. The code is run."""
    return evaluate(as_code(f"{{{read_text(file)}\n}}", "file"), Environment(None, calling_environment()))
