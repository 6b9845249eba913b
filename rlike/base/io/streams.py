"""Where text and bytes come from and go to: paths, URLs, connections, open files and the console."""

from __future__ import annotations

import codecs
import io
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rlike.base.io.compression import packing, unpacked
from rlike.base.io.safe_writing import appending, replacing
from rlike.values import RError, RStops
from rlike.values.conditions import warning_listener
from rlike.values.inputs import as_text

URL_SCHEMES = ("http://", "https://", "ftp://", "file://")
_SECONDS_TO_WAIT = 60
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(eq=False)
class Connection:
    """R's connection: a file, URL or text with its encoding, compression and `mode`, "" until it is opened.

    It holds no handle, so one that is never closed loses nothing. While it is open, `buffer` has the text
    that is still to be read, or all that was written to a text connection.
    """

    kind: str
    description: str
    encoding: str = ""
    compression: str | None = None
    level: int | None = None
    member: str | None = None
    mode: str = ""
    buffer: io.StringIO | None = None
    has_written: bool = False
    is_closed: bool = False

    @property
    def r_class(self) -> tuple[str, ...]:
        return (self.kind, "connection")

    def require(self, verb: str) -> None:
        """Raise unless the connection can be used to "read" or "write"."""
        if self.is_closed:
            raise RError("the connection is closed")
        is_source = self.mode.startswith("r") or self.kind in ("url", "unz")
        if is_source != (verb == "read") and (self.mode or is_source):
            raise RError(f"the connection '{self.description}' is not open to {verb}")

    def remaining(self, encoding: Any = "") -> io.StringIO:
        """The text to be read: from where the last reader stopped if the connection is open, else all."""
        self.require("read")
        stream = self.buffer or io.StringIO(_decoded(read_content(self), self.encoding or encoding))
        self.buffer = stream if self.mode else None
        return stream


def path_of(file: Any, argument: str = "file") -> str:
    name = os.fspath(file) if isinstance(file, os.PathLike) else as_text(file, argument)
    return os.path.expanduser(name)


def codec_of(encoding: Any) -> str:
    """Python's name for the encoding given as `fileEncoding`."""
    name = as_text(encoding, "fileEncoding") or "utf-8"
    try:
        codec = codecs.lookup({"UTF-8-BOM": "utf-8", "UCS-2LE": "utf-16-le"}.get(name.upper(), name)).name
        "".encode(codec)
    except LookupError:
        raise RError(f"'fileEncoding' must name a text encoding, but is {name!r}") from None
    return codec


def read_content(file: Any, unpacks: bool = True) -> bytes | str:
    """All that a path, URL, connection or open file holds, by default unpacked if it is compressed."""
    member = None
    if isinstance(file, Connection):
        file.require("read")
        file, member = file.buffer if file.kind == "textConnection" else file.description, file.member
    name = str(getattr(file, "name", "the open file")) if hasattr(file, "read") else path_of(file)
    try:
        content = file.read() if hasattr(file, "read") else _bytes_at(name, member)
        return content if isinstance(content, str) or not unpacks else unpacked(content)
    # The network and zip archives have errors of their own, with no common base.
    except Exception as error:
        # R warns before it stops, and scripts catch that warning.
        if isinstance(error, OSError) and (listener := warning_listener.get()):
            listener(f"cannot open file '{name}': {error.strerror or error}")
        kind = RStops if isinstance(error, FileNotFoundError) else RError
        raise kind(f"cannot read '{name}': {getattr(error, 'strerror', None) or error}") from error


def read_bytes(file: Any, unpacks: bool = True) -> bytes:
    content = read_content(file, unpacks)
    if isinstance(content, str):
        raise RError("'file' must be opened in binary mode")
    return content


def _bytes_at(name: str, member: str | None) -> bytes:
    if member is not None:
        import zipfile

        with zipfile.ZipFile(name) as archive:
            return archive.read(member)
    if not name.startswith(URL_SCHEMES):
        with open(name, "rb") as stream:
            return stream.read()
    import urllib.request

    with urllib.request.urlopen(name, timeout=_SECONDS_TO_WAIT) as response:
        return bytes(response.read())


def read_text(file: Any, encoding: Any = "") -> str:
    """A file's text, with plain newlines and no byte order mark."""
    if isinstance(file, Connection):
        return file.remaining(encoding).read()
    return _decoded(read_content(file), encoding)


def put_back(file: Any, n_characters: int) -> None:
    """Leave the end of what `read_text` gave to the next reader of an open connection."""
    if isinstance(file, Connection) and file.buffer is not None:
        file.buffer.seek(file.buffer.tell() - max(n_characters, 0))


def _decoded(content: bytes | str, encoding: Any) -> str:
    codec = codec_of(encoding)
    if isinstance(content, bytes) and content.startswith(_WORKBOOK_SIGNATURES):
        raise RError("the file is a workbook or a zip archive, not text: see read_excel() and unz()")
    try:
        text = content if isinstance(content, str) else content.decode(codec)
    except UnicodeError as error:
        raise RError(
            f"the file is not {codec} text ({error}): name its encoding with 'fileEncoding', "
            'such as "latin1", "CP1252" or "UTF-16"'
        ) from None
    if "\0" in text:
        raise RError(
            "the file holds zero bytes: it is not text, or needs a 'fileEncoding' such as \"UTF-16LE\""
        )
    return with_plain_newlines(text.removeprefix("\ufeff"))


def with_plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def write_text(file: Any, pieces: Iterable[str], append: bool = False, encoding: Any = "") -> None:
    """Write to a connection, an open file, the console for "", or a path, which a failure spares."""
    if isinstance(file, Connection):
        file.require("write")
        file, encoding = file.buffer or file, file.encoding or encoding
    try:
        if hasattr(file, "write") or not (isinstance(file, Connection) or path_of(file)):
            for piece in pieces:
                (file if hasattr(file, "write") else sys.stdout).write(piece)
        else:
            encoder = codecs.getincrementalencoder(codec_of(encoding))()
            if _adds_to(file, append):
                # No second byte order mark.
                encoder.setstate(0)
            write_bytes(file, map(encoder.encode, pieces), append)
    except UnicodeError as error:
        raise RError(f"the text does not fit the output's encoding, or 'fileEncoding': {error}") from None


def _adds_to(file: Any, append: bool) -> bool:
    if isinstance(file, Connection):
        file, append = file.description, file.has_written or file.mode.startswith("a")
    return append and os.path.exists(path_of(file))


def write_bytes(
    file: Any, pieces: Iterable[Any], append: bool = False, compression: str | None = None,
    level: int | None = None,
) -> None:  # fmt: skip
    """Write to a connection, which has its own compression, an open binary file, or a path."""
    if isinstance(file, io.TextIOBase) or isinstance(file, Connection) and file.buffer is not None:
        raise RError("'file' must be opened in binary mode")
    if isinstance(file, Connection):
        file.require("write")
        write_bytes(file.description, pieces, _adds_to(file, append), file.compression, file.level)
        file.has_written = bool(file.mode)
    elif hasattr(file, "write"):
        packer = packing(file, compression, level)
        for piece in pieces:
            packer.write(piece)
        if packer is not file:
            packer.close()
    else:
        guard = appending if append else replacing
        with guard(path_of(file)) as path, open(path, "ab" if append else "wb") as stream:
            write_bytes(stream, pieces, append, compression, level)
