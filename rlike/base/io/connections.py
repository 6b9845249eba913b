"""R's connections: file, gzfile, url, textConnection and the console's own."""

from __future__ import annotations

import io
import os
import sys
from typing import Any

from rlike.base.io.streams import URL_SCHEMES, Connection, codec_of, path_of, with_plain_newlines, write_text
from rlike.base.text.arguments import character_vector
from rlike.language import export
from rlike.language.python_scopes import calling_environment, workspace_of
from rlike.values import RError, RStops, Unsupported, Vector
from rlike.values.inputs import as_choice, as_count, as_text
from rlike.values.types import storage

_MODES = ("r", "rt", "rb", "w", "wt", "wb", "a", "at", "ab")


def _connection(kind: str, description: Any, mode: Any, encoding: Any, **more: Any) -> Connection:
    name, codec = path_of(description, "description"), as_text(encoding, "encoding")
    if name in ("", "clipboard"):
        raise Unsupported(f"a connection to {name!r} is not supported: 'description' must name a file")
    codec = "" if codec == "native.enc" else codec_of(codec)
    con = Connection("url" if name.startswith(URL_SCHEMES) else kind, name, codec, **more)
    if as_text(mode, "open"):
        open(con, mode)
    return con


@export
def file(description: Any = "", open: Any = "", *, encoding: Any = "native.enc") -> Any:
    """A connection to a file, which is unpacked on reading if it is compressed.

    Once it is open, as with `open="r"`, `"w"` or `"a"`, each call goes on where the last one stopped.
    """
    if path_of(description, "description") == "stdin":
        return sys.stdin
    return _connection("file", description, open, encoding)


@export
def url(description: Any, open: Any = "", *, encoding: Any = "native.enc") -> Connection:
    """A connection for reading from an http, https, ftp or file address."""
    if not as_text(description, "description").startswith(URL_SCHEMES):
        raise RError(f"'description' must start with one of {', '.join(URL_SCHEMES)}")
    return _connection("url", description, open, encoding)


def _compressed(kind: str, description: Any, mode: Any, encoding: Any, compression: Any) -> Connection:
    method = {"gzfile": "gzip", "bzfile": "bzip2", "xzfile": "xz"}[kind]
    level = as_count(compression, "compression", int(method == "bzip2"), 9)
    return _connection(kind, description, mode, encoding, compression=method, level=level)


@export
def gzfile(
    description: Any, open: Any = "", encoding: Any = "native.enc", compression: Any = 6
) -> Connection:
    """`file`, but what is written is compressed with gzip."""
    return _compressed("gzfile", description, open, encoding, compression)


@export
def bzfile(
    description: Any, open: Any = "", encoding: Any = "native.enc", compression: Any = 9
) -> Connection:
    """`file`, but what is written is compressed with bzip2."""
    return _compressed("bzfile", description, open, encoding, compression)


@export
def xzfile(
    description: Any, open: Any = "", encoding: Any = "native.enc", compression: Any = 6
) -> Connection:
    """`file`, but what is written is compressed with xz."""
    return _compressed("xzfile", description, open, encoding, compression)


@export
def unz(description: Any, filename: Any, open: Any = "", encoding: Any = "native.enc") -> Connection:
    """A connection for reading one file of a zip archive."""
    return _connection("unz", description, open, encoding, member=as_text(filename, "filename"))


@export
def gzcon(con: Any) -> Connection:
    """A connection that is unpacked on reading, as any is, and compressed with gzip on writing."""
    _checked(con).compression = "gzip"
    return _checked(con)


class _Lines(io.StringIO):
    """Text whose complete lines are kept in a global variable."""

    def __init__(self, variable: str) -> None:
        super().__init__()
        self._variable, self._workspace = variable, workspace_of(calling_environment())
        self._lines: list[str] = []
        self._rest = ""
        self.write("")

    def write(self, text: str) -> int:
        *complete, self._rest = (self._rest + text).split("\n")
        self._lines += complete
        if complete or not text:
            self._workspace.set_variable(self._variable, Vector(storage.strings(self._lines)))
        return super().write(text)

    def finish(self) -> None:
        if self._rest:
            self.write("\n")


@export(scoped=True)
def textConnection(object: Any, open: Any = "r") -> Connection:
    r"""A connection that reads some lines of text or, for "w", keeps what is written to it.

    The lines written are in `textConnectionValue(con)`, and in any global variable that `object` names.

    >>> readLines(textConnection("a\nb"))
    [1] "a" "b"
    """
    mode = as_choice(as_text(open, "open") or "r", "open", _MODES)
    if mode[0] == "a" and object is not None:
        raise Unsupported("a text connection cannot append to a variable")
    if mode[0] == "w" and object is not None:
        return Connection("textConnection", "text", mode=mode, buffer=_Lines(as_text(object, "object")))
    lines = character_vector(object, "object") if mode[0] == "r" else []
    text = with_plain_newlines("".join(("NA" if line is None else line) + "\n" for line in lines))
    return Connection("textConnection", "text", mode=mode, buffer=io.StringIO(text))


@export
def textConnectionValue(con: Any) -> Vector:
    """The complete lines that were written to a text connection."""
    if _checked(con).buffer is None or con.mode.startswith("r"):
        raise RError("'con' must be a text connection that is open for writing")
    return Vector(storage.strings(con.buffer.getvalue().split("\n")[:-1]))


def _checked(con: Any) -> Connection:
    if not isinstance(con, Connection):
        raise RError("'con' must be a connection")
    if con.is_closed:
        raise RError("the connection is closed")
    return con


@export(invisible=True)
def open(con: Any, open: Any = "r") -> None:
    """Open a connection to read ("r"), write ("w") or append ("a")."""
    mode = as_choice(open, "open", _MODES)
    if _checked(con).mode:
        raise RError("the connection is open already")
    con.require("read" if mode[0] == "r" else "write")
    place = con.description if mode[0] == "r" else os.path.dirname(con.description) or "."
    if con.kind != "url" and not os.path.exists(place):
        raise RStops(f"cannot open '{con.description}': there is no '{place}'")
    con.mode = mode
    if con.kind != "url":
        # It must not move with the working directory.
        con.description = os.path.abspath(con.description)


@export
def isOpen(con: Any, rw: Any = "") -> bool:
    """Whether a connection is open, or with `rw` open to "read" or "write"."""
    mode = _checked(con).mode
    if not (mode and as_text(rw, "rw")):
        return bool(mode)
    return (as_choice(rw, "rw", ("read", "write")) == "read") == (mode[0] == "r")


@export(invisible=True, generic=True)
def close(con: Any) -> None:
    """Be done with a connection."""
    if _checked(con).mode.startswith(("w", "a")) and not con.has_written:
        write_text(con, [])
    if isinstance(con.buffer, _Lines):
        con.buffer.finish()
    con.is_closed, con.buffer = True, None


@export(invisible=True)
def flush(con: Any) -> None:
    """Send on what was written to the console. A connection to a file holds nothing back."""
    if hasattr(con, "flush"):
        con.flush()
    else:
        _checked(con)


@export
def stdin() -> Any:
    """Standard input, for `readLines` and `scan`."""
    return sys.stdin


@export
def stdout() -> Any:
    """Standard output, for `cat` and `writeLines`."""
    return sys.stdout


@export
def stderr() -> Any:
    """Standard error, for `cat` and `writeLines`."""
    return sys.stderr
