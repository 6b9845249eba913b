"""The values behind R's options()."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

settings: dict[str, Any] = {"digits": 7, "width": 80, "scipen": 0, "max.print": 99999}


@contextmanager
def using(**changes: Any) -> Iterator[None]:
    """Change options for the length of a block. None leaves an option as it is."""
    before = {name: settings[name] for name in changes}
    settings.update({name: value for name, value in changes.items() if value is not None})
    try:
        yield
    finally:
        settings.update(before)
