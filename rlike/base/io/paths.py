"""File names, and what is found under them."""

from __future__ import annotations

import functools
import os
import re
import tempfile as temporary
from typing import Any

import numpy as np

from rlike.base.io.streams import path_of
from rlike.base.text.arguments import character_vector, text_result, texts_of
from rlike.base.text.pasting import paste, paste0
from rlike.language import export
from rlike.values import NA, RStops, Vector, as_atomic, as_value, warn
from rlike.values.inputs import as_choice, as_flag
from rlike.values.interop.from_python import unboxed
from rlike.values.types.storage import NA_DOUBLE


def plain_path(path: Any) -> Any:
    return os.fspath(path) if isinstance(path, os.PathLike) else path


def texts_of_paths(x: Any, argument: str) -> list[str | None]:
    return [path and os.path.expanduser(path) for path in character_vector(plain_path(x), argument)]


@export
def file_path(*args: Any, fsep: Any = "/") -> Any:
    """Join the parts of paths, element by element."""
    return paste(*map(plain_path, args), sep=fsep, recycle0=True)


@export
def basename(path: Any) -> Any:
    """The last part of each path."""
    return text_result(
        [name and os.path.basename(name.rstrip("/")) for name in texts_of_paths(path, "path")],
        plain_path(path),
    )


@export
def dirname(path: Any) -> Any:
    """Each path without its last part."""
    folders = [
        name and (os.path.dirname(name.rstrip("/") or "/") or ".") for name in texts_of_paths(path, "path")
    ]
    return text_result(folders, plain_path(path))


@export(returns="truth")
def file_exists(*args: Any) -> Any:
    """Whether each path leads to a file or folder."""
    found = [os.path.exists(path or "") for x in args for path in texts_of_paths(x, "...")]
    return unboxed(Vector(np.array(found, dtype=bool)), *map(plain_path, args))


@export(returns="truth")
def dir_exists(paths: Any) -> Any:
    """Whether each path leads to a folder."""
    found = [os.path.isdir(path or "") for path in texts_of_paths(paths, "paths")]
    return unboxed(Vector(np.array(found, dtype=bool)), plain_path(paths))


@export(returns="numbers")
def file_size(*args: Any) -> Any:
    """The number of bytes in each file, and NA where there is none."""
    paths = [path or "" for x in args for path in texts_of_paths(x, "...")]
    sizes = [os.path.getsize(path) if os.path.exists(path) else NA_DOUBLE for path in paths]
    return unboxed(Vector(np.array(sizes, dtype=float)), *map(plain_path, args))


@export(returns="text")
def path_expand(path: Any) -> Any:
    """Each path with a leading ~ written out."""
    return text_result(texts_of_paths(path, "path"), plain_path(path))


@export(returns="text")
def normalizePath(path: Any, winslash: Any = "\\", mustWork: Any = NA) -> Any:
    """Each path made absolute, with no links. One that leads nowhere stays as it is, warns or raises."""
    paths, slash = texts_of_paths(path, "path"), as_choice(winslash, "winslash", ("\\", "/"))
    for absent in (name for name in paths if not os.path.exists(name or "")):
        if as_atomic(mustWork, "mustWork").is_na().all():
            warn(f"there is no '{absent}'")
        elif as_flag(mustWork, "mustWork"):
            raise RStops(f"there is no '{absent}'")
    full = [os.path.realpath(name) if name and os.path.exists(name) else name for name in paths]
    return text_result(
        [name and name.replace("\\", slash) for name in full] if os.name == "nt" else full, plain_path(path)
    )


@export(r_name="file_ext", returns="text")
def file_ext(x: Any) -> Any:
    """The letters and digits after the last dot of each name."""
    endings = [name and "".join(re.findall(r"\.([^\W_]+)\Z", name)) for name in texts_of(plain_path(x))]
    return text_result(endings, plain_path(x))


@export(r_name="file_path_sans_ext", returns="text")
def file_path_sans_ext(x: Any, compression: bool = False) -> Any:
    """Each name without its extension, and with `compression` without a .gz, .bz2 or .xz after that."""
    names = [
        name and (re.sub(r"\.(gz|bz2|xz)\Z", "", name) if compression else name)
        for name in texts_of(plain_path(x))
    ]
    return text_result([name and re.sub(r"(?<=[^.])\.[^\W_]+\Z", "", name) for name in names], plain_path(x))


@export(invisible=True)
def dir_create(path: Any, showWarnings: Any = True, recursive: Any = False) -> bool:
    """Make a folder, with `recursive` its parents too, and say whether that worked."""
    try:
        (os.makedirs if as_flag(recursive, "recursive") else os.mkdir)(path_of(path, "path"))
    except OSError as error:
        if as_flag(showWarnings, "showWarnings"):
            warn(f"cannot make the folder '{error.filename}': {error.strerror}")
        return False
    return True


@functools.cache
def _session_folder() -> temporary.TemporaryDirectory[str]:
    return temporary.TemporaryDirectory(prefix="rlike-", ignore_cleanup_errors=True)


@export
def tempdir() -> str:
    """A private folder that is removed when Python exits."""
    return _session_folder().name


@export
def tempfile(pattern: Any = "file", tmpdir: Any = None, fileext: Any = "") -> Any:
    """Names for new files, by default in `tempdir()`. The files are not created."""
    parts = (tempdir() if tmpdir is None else plain_path(tmpdir), pattern, fileext)
    marks = text_result(
        [os.urandom(6).hex() for _ in range(max(len(as_value(part)) for part in parts))], *parts
    )
    return paste0(parts[0], "/", pattern, marks, fileext)
