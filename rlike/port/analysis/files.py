"""What the files that a script names hold. They are only read: porting runs nothing."""

from __future__ import annotations

import contextlib
import functools
import io
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from rlike.port.analysis import library
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import string_of
from rlike.syntax.parser import parse
from rlike.syntax.tree import Call, Node, RSyntaxError
from rlike.values import RError

# A larger file would make porting slow, and the port is right without knowing it.
_MOST_BYTES = 5_000_000


class Folder:
    """The folder that a script will run in."""

    def __init__(self, path: Path | None, strings: Counter[str]) -> None:
        self.path, self._strings = path, strings
        self.table = functools.cache(self._table)
        self.variables = functools.cache(self._variables)
        self.script = functools.cache(self._script)

    def _read(self, name: str, reader: Callable[[Path], Any]) -> Any:
        # A script that names a file twice may write it first.
        if self.path is None or "://" in name or self._strings[name] > 1:
            return None
        with contextlib.suppress(OSError, RError, RSyntaxError, ValueError), _quietly():
            path = self.path / name
            if path.is_file() and path.stat().st_size <= _MOST_BYTES:
                return reader(path)
        return None

    def _table(self, reader: str, name: str, options: tuple[tuple[str, Any], ...]) -> Kind | None:
        """The kind of what a function such as read.csv gives."""
        entry = library.find(reader) if library.has_trait(reader, "reads table") else None
        found = entry and self._read(name, lambda path: entry.value(str(path), **dict(options)))
        return None if found is None else library.kind_of(found)

    def _variables(self, name: str) -> dict[str, Kind] | None:
        """What a saved workspace holds."""
        from rlike.base.io.rds_rdata import saved_variables

        found = self._read(name, lambda path: saved_variables(str(path)))
        return found and {name: library.kind_of(value) for name, value in found.items()}

    def _script(self, name: str) -> tuple[Node, ...] | None:
        found: tuple[Node, ...] | None = self._read(
            name, lambda path: parse(path.read_text(encoding="utf-8-sig")).statements
        )
        return found

    def sourced_by(self, statements: tuple[Node, ...]) -> dict[str, tuple[Node, ...]]:
        """The readable files that top-level statements source by name, and those that these source."""
        found: dict[str, tuple[Node, ...]] = {}
        pending = list(statements)
        while pending:
            name = sourced_name(pending.pop())
            if name is not None and name not in found and (script := self.script(name)) is not None:
                found[name] = script
                pending += script
        return found


def sourced_name(node: Node) -> str | None:
    is_source = isinstance(node, Call) and node.name == "source" and node.operands
    return string_of(node.operands[0]) if isinstance(node, Call) and is_source else None


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """The reader's remarks belong to the run."""
    with warnings.catch_warnings(), contextlib.redirect_stderr(io.StringIO()):
        warnings.simplefilter("ignore")
        yield
