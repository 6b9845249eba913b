"""The folders that keep compiled kernels between processes. Any fault here may cost speed only."""

from __future__ import annotations

import contextlib
import functools
import os
import sys
import zlib
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pathlib import Path

_SEAL = "checksum"


def folder_for(name: str, sources: Collection[Callable[..., Any]]) -> Path | None:
    """Where machine code is kept, named so that a change to any of its source functions is noticed."""
    from pathlib import Path  # Most scripts compile nothing, and need not wait for it.

    root, files = _root(), sorted({each.__code__.co_filename for each in sources})
    if root is None or not all(map(os.path.exists, files)):
        return None
    versions = [(file, os.path.getmtime(file), os.path.getsize(file)) for file in files]
    identity = (sys.version, versions, sorted(each.__qualname__ for each in sources))
    # Windows allows a path 260 characters, and numba adds about a hundred.
    return Path(root, f"{name[:16]}-{zlib.crc32(repr(identity).encode()):08x}")


@functools.cache
def _root() -> str | None:
    """The first folder we may write to. With none, kernels are compiled afresh in each process."""
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    beside_source = os.path.join(os.path.dirname(__file__), "__pycache__")
    for parent in filter(None, [os.environ.get("NUMBA_CACHE_DIR"), beside_source, user_cache]):
        root = os.path.join(parent, "rlike-kernels")
        with contextlib.suppress(OSError):
            os.makedirs(root, exist_ok=True)
            if os.access(root, os.W_OK):
                return root
    return None


def seal(folder: Path) -> None:
    """Record what the folder holds. numba has no such check, and damaged machine code would crash."""
    with contextlib.suppress(OSError):
        (folder / _SEAL).write_bytes(_checksum(folder))


def is_intact(folder: Path) -> bool:
    """Whether the folder holds what it held when it was sealed."""
    try:
        return (folder / _SEAL).read_bytes() == _checksum(folder)
    except OSError:
        return False


def discard(folder: Path) -> None:
    import shutil

    shutil.rmtree(folder, ignore_errors=True)


def _checksum(folder: Path) -> bytes:
    return b"%d" % zlib.crc32(b"".join(file.read_bytes() for file in sorted(folder.glob("*/*.nb[ci]"))))
