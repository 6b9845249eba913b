"""The one way in which rlike changes a file: wholly or not at all, and never in the wrong folder."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from typing import NamedTuple

from rlike.values import RError, RStops


class _Astray(NamedTuple):
    """A script that meant to work in `wanted` is in `actual`, and has since made the files in `made`."""

    wanted: str
    actual: str
    made: set[str]


_astray: _Astray | None = None


def change_folder(folder: str) -> bool:
    """Change the working directory, or else guard the files of the one that stays. Says which it did."""
    global _astray
    before, is_there = _guard(), os.path.isdir(folder)
    if is_there:
        os.chdir(folder)
    if is_there and (before is None or os.path.isabs(folder)):
        _astray = None
    else:
        _astray = (before or _Astray(folder, "", set()))._replace(actual=os.getcwd())
    return is_there


def _guard() -> _Astray | None:
    return _astray if _astray is not None and _astray.actual == os.getcwd() else None


def permit_change(name: str) -> None:
    """Refuse to change a file that is only in reach because a `setwd` failed, where R would have stopped."""
    if (guard := _guard()) is None:
        return
    path = os.path.realpath(name)
    if not os.path.lexists(name):
        guard.made.add(path)
    is_here = not os.path.isabs(name) or os.path.join(name, "").startswith(os.path.join(guard.actual, ""))
    if is_here and path not in guard.made:
        raise RError(
            f"'{name}' is left as it is, because setwd() found no folder {guard.wanted!r}: "
            "mend or remove that call"
        )


@contextlib.contextmanager
def _reporting(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RStops(f"cannot write '{name}': {error.strerror or error}") from error


@contextlib.contextmanager
def appending(name: str) -> Iterator[str]:
    """The path to add to. After a failure the file is cut back to what it was."""
    permit_change(name)
    size = os.path.getsize(name) if os.path.isfile(name) else None
    with _reporting(name):
        try:
            yield name
        except BaseException:
            if size is not None and os.path.getsize(name) != size:
                os.truncate(name, size)
            raise


@contextlib.contextmanager
def replacing(name: str | os.PathLike[str], is_guarded: bool = True) -> Iterator[str]:
    """The path of a draft beside the file, which takes its place once the block has ended well.

    `is_guarded` is false for a file whose place does not depend on the script's working directory.
    """
    import shutil
    import tempfile

    name = os.fspath(name)
    if is_guarded:
        permit_change(name)
    with _reporting(name):
        if os.path.exists(name) and not (os.path.isfile(name) and os.access(name, os.W_OK)):
            # A device or pipe cannot be replaced, and a read-only file must refuse.
            yield name
            return
        target = os.path.realpath(name)
        with tempfile.TemporaryDirectory(prefix=".rlike-", dir=os.path.dirname(target)) as folder:
            draft = os.path.join(folder, "draft")
            yield draft
            if os.path.exists(target):
                shutil.copymode(target, draft)
            os.replace(draft, target)
