"""How a command gives up."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rlike.port.documents.running import R_STOPS, UNSUPPORTED
from rlike.port.documents.sources import WrongEncoding
from rlike.syntax.tree import RSyntaxError


class Refusal(Exception):
    """Ends the command with a message and an exit status."""

    def __init__(self, message: str, status: int = UNSUPPORTED) -> None:
        super().__init__(message)
        self.status = status


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"rlike: cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise Refusal(f"rlike: cannot read {path}: it is not UTF-8 text; save it as UTF-8") from None
    except RSyntaxError as error:
        status = UNSUPPORTED if isinstance(error, WrongEncoding) else R_STOPS
        raise Refusal(f"{path}:{error.line}: error: {error.reason}", status) from None
