"""The generics that values and models answer to. `@method` registers each method, beside its class."""

from __future__ import annotations

import contextlib
import io
from collections.abc import Callable
from typing import Any, NoReturn

from rlike.language import dispatch
from rlike.language.exports import export
from rlike.values.conditions import RError
from rlike.values.types import hooks


def _no_method(generic: str, x: Any) -> NoReturn:
    kind = x.r_class[0] if hasattr(x, "r_class") else type(x).__name__
    raise RError(f"{generic}() has no method for a {kind}")


@export(generic="print")
def render(x: Any, **options: Any) -> str:
    """The text that R's print writes for a value, with its last newline."""
    return f"{x}\n"


@export(generic=True)
def formatted(x: Any) -> list[str]:
    """A vector's elements as R's format writes them, padded to one width."""
    _no_method("format", x)


@export(generic=True, quoting=True, draws=True, rows=("newdata", "object"), traits=("unlabelled",))
def predict(object: Any, *args: Any, **kwargs: Any) -> Any:
    """Apply a fitted model to new data. Each model documents its own arguments and result."""
    _no_method("predict", object)


@export(generic=True, rows=("object",))
def fitted(object: Any, *args: Any, **kwargs: Any) -> Any:
    """A model's fitted values."""
    _no_method("fitted", object)


@export(generic=True)
def summary(object: Any, *args: Any, **kwargs: Any) -> Any:
    """Summarise a vector, factor, matrix, data frame or fitted model."""
    _no_method("summary", object)


def _printed_by(method: Callable[..., Any], *args: Any, **kwargs: Any) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as output:
        method(*args, **kwargs)
    return output.getvalue()


# The library's print methods return their text, where a user's write it.
dispatch.generic_named("print").adapter = _printed_by
hooks.render, hooks.formatted = render, formatted
