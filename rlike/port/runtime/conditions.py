"""What stands in a port where the R code cannot run."""

from __future__ import annotations

from typing import NoReturn

from rlike.values import RStops, Unsupported


def unsupported(message: str) -> NoReturn:
    """Stands where R code could not be carried over."""
    raise Unsupported(message)


def not_found(name: str, is_function: bool = False) -> NoReturn:
    """Stands where R code uses a variable or a function that nothing defines."""
    raise RStops(f'could not find function "{name}"' if is_function else f"object '{name}' not found")


def syntax_error(reason: str) -> NoReturn:
    """Stands where the script is not R code."""
    raise RStops(f"this is not R code: {reason}")
